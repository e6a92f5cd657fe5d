//! Signalling over HTTP: the status, and an answer for each offer.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bedrock_packets::login::LoginErrorKind;
use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{CONTENT_TYPE, HOST, HeaderValue, X_CONTENT_TYPE_OPTIONS};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, timeout};

use super::candidates::Signalling;
use super::gate::Gate;
use super::quota::{Place, Quota, Room};
use super::reverse_proxy::ReverseProxies;
use crate::address::Address;
use crate::error::excerpt;
use crate::limits::too_slow;
use crate::nethernet::socket::canonical;
use crate::web::{SDP, read_body};
use crate::{Error, ErrorKind, Limit, Result};

/// How a TLS handshake starts, and no HTTP method does.
const TLS_HANDSHAKE: u8 = 0x16;
/// A fatal `handshake_failure`. The game tries HTTPS first, and a reply in plain text can keep it from falling back.
const TLS_ALERT: [u8; 7] = [0x15, 0x03, 0x01, 0x00, 0x02, 0x02, 0x28];
/// The least that hyper takes as a limit on the head of a request.
const MIN_HEAD: usize = 8 << 10;
const DRAIN_TIME: Duration = Duration::from_secs(1);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
const TEXT: &str = "text/plain; charset=utf-8";

type Reply = Response<Full<Bytes>>;

/// What the requests share.
struct Server {
    gate: Arc<Gate>,
    reverse_proxies: ReverseProxies,
    all: Quota,
    by_address: Quota,
}

impl Server {
    /// A reverse proxy speaks for many, so it may take every place. Its players are counted once they are known.
    fn take_places(&self, from: SocketAddr) -> Result<[Place; 2]> {
        let limits = &self.gate.settings.limits;
        let for_one =
            if self.reverse_proxies.include(from.ip()) { usize::MAX } else { limits.requests_per_address };
        let first = self.by_address.take(from.ip(), Room::for_each(for_one))?;
        Ok([first, self.all.take(from.ip(), Room::shared(limits.requests, for_one))?])
    }
}

pub(super) async fn serve(
    listener: TcpListener,
    address: SocketAddr,
    gate: Arc<Gate>,
    reverse_proxies: ReverseProxies,
) {
    let server = Arc::new(Server {
        gate: gate.clone(),
        reverse_proxies,
        all: Quota::new(Limit::Requests, "open requests"),
        by_address: Quota::new(Limit::RequestsPerAddress, "open requests"),
    });
    loop {
        let (stream, from) = match listener.accept().await {
            Ok((stream, from)) => (stream, canonical(from)),
            Err(error) => {
                // Such as too many open files, which passes as requests end.
                gate.report(address, &Error::io("cannot accept a connection", error));
                tokio::time::sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        match server.take_places(from) {
            Ok(places) => {
                let server = server.clone();
                tokio::spawn(async move {
                    handle(stream, from, &server).await;
                    drop(places);
                });
            }
            Err(error) => gate.report(from, &error),
        }
    }
}

async fn handle(mut stream: TcpStream, from: SocketAddr, server: &Server) {
    let gate = &server.gate;
    let local = match stream.local_addr() {
        Ok(local) => local,
        Err(error) => return gate.report(from, &Error::io("the request", error)),
    };
    let exchange = Exchange { server, from, local, start: Instant::now() };
    if let Err(error) = exchange.run(&mut stream).await {
        gate.report(from, &error);
    }
    // Closing with bytes unread resets the connection, and the peer may then lose the reply.
    _ = stream.shutdown().await;
    let mut rest = stream.take(gate.settings.limits.request_size as u64);
    _ = timeout(DRAIN_TIME, tokio::io::copy(&mut rest, &mut tokio::io::sink())).await;
}

/// One TCP connection, which carries one request.
struct Exchange<'a> {
    server: &'a Server,
    from: SocketAddr,
    local: SocketAddr,
    start: Instant,
}

impl Exchange<'_> {
    async fn run(&self, stream: &mut TcpStream) -> Result<()> {
        let mut first = [0];
        let peeked = timeout(self.time_left(), stream.peek(&mut first)).await.map_err(|_| self.too_slow())?;
        if !matches!(peeked, Ok(1)) {
            // Such as a probe of the port.
            return Ok(());
        }
        if first == [TLS_HANDSHAKE] {
            return stream.write_all(&TLS_ALERT).await.map_err(|error| Error::io("cannot refuse TLS", error));
        }
        let max_head = self.server.gate.settings.limits.request_size.max(MIN_HEAD);
        let service = service_fn(|request| async { Ok::<_, Infallible>(self.respond(request).await) });
        let served = http1::Builder::new()
            .keep_alive(false)
            // A client that leaves must not cancel its offer halfway, and so free its places while the work goes on.
            .half_close(true)
            .max_buf_size(max_head)
            .timer(TokioTimer::new())
            .header_read_timeout(self.time_left())
            .serve_connection(TokioIo::new(stream), service);
        served.await.map_err(|error| {
            if error.is_timeout() {
                self.too_slow()
            } else if error.is_parse_too_large() {
                let message =
                    format_args!("the request: its head exceeds the size limit of {max_head} bytes");
                Error::exceeded(Limit::RequestSize, message)
            } else {
                Error::caused(ErrorKind::Malformed, "the request", error)
            }
        })
    }

    async fn respond(&self, request: Request<Incoming>) -> Reply {
        // After the slash comes the client's own id, which means nothing to us.
        match (request.method(), request.uri().path().strip_prefix("/v1/join")) {
            (&Method::GET, Some("" | "/")) => {
                reply(StatusCode::OK, "application/json", self.server.gate.status().to_json())
            }
            (&Method::POST, Some(id)) if id.starts_with('/') => {
                let player = self.server.reverse_proxies.player(self.from, request.headers());
                let from = *player.as_ref().unwrap_or(&self.from);
                match async { self.answer(player?, request).await }.await {
                    Ok(answer) => reply(StatusCode::OK, SDP, answer),
                    Err(error) => {
                        self.server.gate.report(from, &error);
                        refusal(&error)
                    }
                }
            }
            (method, _) => {
                let line = excerpt(&format!("{method} {}", request.uri().path()));
                self.server
                    .gate
                    .report(self.from, &Error::malformed(format_args!("nothing is served for {line}")));
                reply(StatusCode::NOT_FOUND, TEXT, String::new())
            }
        }
    }

    async fn answer(&self, player: SocketAddr, request: Request<Incoming>) -> Result<String> {
        let Server { gate, by_address, .. } = self.server;
        let room = Room::for_each(gate.settings.limits.requests_per_address);
        let _place = (player != self.from).then(|| by_address.take(player.ip(), room)).transpose()?;
        let host = request.headers().get(HOST).and_then(|host| Address::parse(host.to_str().ok()?).ok());
        let body = read_body(request.into_body(), gate.settings.limits.request_size, "the request");
        let body = timeout(self.time_left(), body).await.map_err(|_| self.too_slow())??;
        let sdp = String::from_utf8_lossy(&body);
        // The game is said to post each candidate too, and to give up if the reply has a body.
        if sdp.starts_with("candidate:") {
            return Ok(String::new());
        }
        let signalling = Signalling::Http { local: self.local, host };
        gate.answer(gate.reserve_request(player)?, &sdp, signalling).await
    }

    fn time_left(&self) -> Duration {
        self.server.gate.settings.limits.request_time.saturating_sub(self.start.elapsed())
    }

    fn too_slow(&self) -> Error {
        too_slow(Limit::RequestTime, self.server.gate.settings.limits.request_time, "the request")
    }
}

/// The game shows 401 as not signed in, 403 as not allowed and 503 as full.
fn refusal(error: &Error) -> Reply {
    let is_signed_out = error.login().is_some_and(|error| error.kind() == LoginErrorKind::NotAllowed);
    let status = match error.kind() {
        ErrorKind::NoIdentity => StatusCode::UNAUTHORIZED,
        ErrorKind::Login if is_signed_out => StatusCode::UNAUTHORIZED,
        ErrorKind::Login => StatusCode::FORBIDDEN,
        ErrorKind::Malformed => StatusCode::BAD_REQUEST,
        ErrorKind::Exceeded(Limit::RequestSize) => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorKind::Exceeded(Limit::RequestTime) => StatusCode::REQUEST_TIMEOUT,
        ErrorKind::Exceeded(Limit::ConnectionsPerAddress | Limit::RequestsPerAddress) => {
            StatusCode::TOO_MANY_REQUESTS
        }
        ErrorKind::Exceeded(_) => StatusCode::SERVICE_UNAVAILABLE,
        // The particulars of our own troubles are none of the client's business.
        ErrorKind::Issuer => {
            return reply(StatusCode::BAD_GATEWAY, TEXT, "accounts cannot be checked now".to_owned());
        }
        _ => return reply(StatusCode::INTERNAL_SERVER_ERROR, TEXT, String::new()),
    };
    reply(status, TEXT, error.to_string())
}

fn reply(status: StatusCode, content_type: &'static str, body: String) -> Reply {
    let mut reply = Response::new(Full::from(body));
    *reply.status_mut() = status;
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    reply.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    reply
}
