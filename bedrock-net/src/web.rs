//! HTTP requests with a bound on their time and on the size of the reply.

use std::net::SocketAddr;
use std::time::Duration;
use std::{io, iter};

use bytes::Bytes;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::Incoming;
use hyper::header::CONTENT_TYPE;
use hyper::http::request::Builder;
use hyper::{Request, StatusCode};
use hyper_rustls::HttpsConnectorBuilder;
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpInfo;
use hyper_util::rt::TokioExecutor;

use crate::limits::within;
use crate::{Error, ErrorKind, Limit, Result};

pub(crate) const SDP: &str = "application/sdp";

#[derive(Clone, Copy)]
pub(crate) struct Web {
    pub(crate) size: usize,
    pub(crate) time: Duration,
}

pub(crate) struct Reply {
    pub(crate) status: StatusCode,
    #[cfg(feature = "sign-in")]
    pub(crate) headers: hyper::HeaderMap,
    pub(crate) body: Bytes,
    /// The two ends of the TCP connection.
    pub(crate) local: SocketAddr,
    pub(crate) remote: SocketAddr,
}

impl Web {
    pub(crate) async fn get(self, url: &str) -> Result<Reply> {
        self.exchange(url, Request::get(url), Bytes::new()).await
    }

    pub(crate) async fn post_sdp(self, url: &str, sdp: String) -> Result<Reply> {
        self.exchange(url, Request::post(url).header(CONTENT_TYPE, SDP), sdp.into()).await
    }

    pub(crate) async fn exchange(self, url: &str, request: Builder, body: Bytes) -> Result<Reply> {
        let request = request.header("user-agent", concat!("bedrock-net/", env!("CARGO_PKG_VERSION")));
        let request =
            request.body(Full::new(body)).map_err(|error| Error::caused(ErrorKind::Setting, url, error))?;
        let connector = HttpsConnectorBuilder::new()
            .with_provider_and_webpki_roots(rustls::crypto::aws_lc_rs::default_provider())
            .map_err(|error| Error::io("cannot set up TLS", error))?;
        let client =
            Client::builder(TokioExecutor::new()).build(connector.https_or_http().enable_http1().build());
        within(Limit::RequestTime, self.time, url, async {
            let (head, body) =
                client.request(request).await.map_err(|error| failed(url, &error))?.into_parts();
            let ends =
                head.extensions.get::<HttpInfo>().ok_or_else(|| Error::io(url, "it came over no socket"))?;
            let body = read_body(body, self.size, url).await?;
            Ok(Reply {
                status: head.status,
                #[cfg(feature = "sign-in")]
                headers: head.headers,
                body,
                local: ends.local_addr(),
                remote: ends.remote_addr(),
            })
        })
        .await
    }
}

/// hyper's own message says only at which step it failed, so this takes that of the first cause.
fn failed(url: &str, error: &(dyn std::error::Error + 'static)) -> Error {
    let root = iter::successors(Some(error), |error| (*error).source()).last().unwrap_or(error);
    let kind = root.downcast_ref().map_or(io::ErrorKind::Other, io::Error::kind);
    Error::io(url, io::Error::new(kind, root.to_string()))
}

/// `what` names the request or the reply in an error.
pub(crate) async fn read_body(body: Incoming, limit: usize, what: &str) -> Result<Bytes> {
    let too_large = || {
        Error::exceeded(
            Limit::RequestSize,
            format_args!("{what}: its body exceeds the size limit of {limit} bytes"),
        )
    };
    if hyper::body::Body::size_hint(&body).lower() > limit as u64 {
        return Err(too_large());
    }
    match Limited::new(body, limit).collect().await {
        Ok(body) => Ok(body.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => Err(too_large()),
        Err(error) => Err(Error::io(what, error)),
    }
}
