//! Requests to the services, and their clock.
//!
//! A reply may repeat a token anywhere, so an error quotes no text of it: only numbers, and words that we know.

use std::fmt::Display;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use hyper::header::{ACCEPT, AGE, AsHeaderName, CONTENT_TYPE, DATE};
use hyper::http::request::Builder;
use hyper::{HeaderMap, Request, StatusCode, Uri};
use serde_json::Value;
use tokio::time::Instant;

use super::Denial;
use super::token_file::Token;
use crate::error::excerpt;
use crate::issuer::{MAX_DOCUMENT, bad_document, string_at};
use crate::task::lock;
use crate::web::Web;
use crate::{Error, ErrorKind, Result};

/// Its clones share the clock.
#[derive(Clone)]
pub(super) struct Client {
    web: Web,
    /// The time that the last reply stated, and when that came. Until one does, it is the local time.
    clock: Arc<Mutex<(u64, Instant)>>,
}

pub(super) struct Answer {
    pub(super) url: String,
    pub(super) status: StatusCode,
    headers: HeaderMap,
    /// It is null if the body isn't JSON.
    pub(super) body: Value,
}

impl Client {
    pub(super) fn new(timeout: Duration) -> Self {
        let clock = Mutex::new((unix_time(SystemTime::now()), Instant::now()));
        Self { web: Web { size: MAX_DOCUMENT, time: timeout }, clock: clock.into() }
    }

    /// The services' time, in seconds since 1970.
    pub(super) fn now(&self) -> u64 {
        let (stated, came) = *lock(&self.clock);
        stated + came.elapsed().as_secs()
    }

    pub(super) async fn get(&self, url: &str) -> Result<Answer> {
        self.send(url, Request::get(url), String::new()).await
    }

    pub(super) async fn post_form(&self, url: &str, fields: &[(&str, impl AsRef<str>)]) -> Result<Answer> {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.send(url, Request::post(url).header(CONTENT_TYPE, "application/x-www-form-urlencoded"), body)
            .await
    }

    pub(super) async fn post_json(
        &self,
        url: &str,
        headers: &[(&str, &str)],
        body: &Value,
    ) -> Result<Answer> {
        let request = Request::post(url).header(CONTENT_TYPE, "application/json");
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        self.send(url, request, body.to_string()).await
    }

    async fn send(&self, url: &str, request: Builder, body: String) -> Result<Answer> {
        check_url(url)?;
        let reply = self.web.exchange(url, request.header(ACCEPT, "application/json"), body.into()).await?;
        let body = serde_json::from_slice(&reply.body).unwrap_or_default();
        let answer = Answer { url: url.to_owned(), status: reply.status, headers: reply.headers, body };
        if let Some(date) = answer.header(DATE).and_then(|date| httpdate::parse_http_date(date).ok()) {
            // A reply from a cache has the date of its making, and its age since.
            let age = answer.header(AGE).and_then(|age| age.parse::<u32>().ok()).unwrap_or(0);
            *lock(&self.clock) = (unix_time(date) + u64::from(age), Instant::now());
        }
        tracing::debug!("{url:?} answered {}", answer.status);
        Ok(answer)
    }
}

impl Answer {
    pub(super) fn header(&self, name: impl AsHeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// Fails unless the status is one of success. A caller looks for the denials that it knows first.
    pub(super) fn success(self) -> Result<Self> {
        match self.status {
            status if status.is_success() => Ok(self),
            StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => Err(self.unavailable()),
            status if status.is_client_error() => Err(self.denied(Denial::Other)),
            _ => Err(self.unavailable()),
        }
    }

    pub(super) fn unavailable(&self) -> Error {
        Error::new(ErrorKind::Io, format_args!("{} answered {}: try again later", self.url, self.status))
    }

    pub(super) fn denied(&self, denial: Denial) -> Error {
        denial.because(format_args!("{} answered {}", self.url, self.status))
    }

    pub(super) fn denied_with(&self, code: impl Display, denial: Denial) -> Error {
        denial.because(format_args!("{} answered with the error {code}", self.url))
    }

    pub(super) fn string(&self, path: &str) -> Result<String> {
        let text = string_at(&self.body, path, &self.url)?;
        if text.is_empty() {
            return Err(bad_document(&self.url, format_args!("it has an empty string at {path}")));
        }
        Ok(text)
    }

    pub(super) fn number(&self, path: &str) -> Result<u64> {
        let number = self.body.pointer(path).and_then(Value::as_u64);
        number.ok_or_else(|| bad_document(&self.url, format_args!("it has no whole number at {path}")))
    }

    /// The token at one path, which expires at the time at the other.
    pub(super) fn token(&self, path: &str, expiry_path: &str) -> Result<Token> {
        let value = self.string(path)?;
        let expiry = humantime::parse_rfc3339(&self.string(expiry_path)?)
            .map_err(|_| bad_document(&self.url, format_args!("it has no time in UTC at {expiry_path}")))?;
        Ok(Token { value, expires: unix_time(expiry) })
    }
}

pub(super) fn url(base: &str, path: &str) -> String {
    format!("{}{path}", base.trim_end_matches('/'))
}

/// Refuses a URL on the way to which others could read a token. A name such as `localhost` could resolve to anything.
pub(super) fn check_url(url: &str) -> Result<()> {
    let is_loopback =
        |host: &str| host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    let is_safe = url.parse().is_ok_and(|uri: Uri| match uri.scheme_str() {
        Some("https") => true,
        Some("http") => uri.host().is_some_and(is_loopback),
        _ => false,
    });
    if is_safe {
        return Ok(());
    }
    let rule = "it must be an https:// URL, or an http:// one with a loopback IP address";
    Err(Error::new(ErrorKind::Setting, format_args!("cannot sign in at {}: {rule}", excerpt(url))))
}

fn unix_time(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}
