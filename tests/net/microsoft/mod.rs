//! A mock of all the services of a sign-in, on one port of loopback.
//!
//! It shares no code with `bedrock_net::sign_in`, and checks each field and signature of a request. npm's prismarine-auth
//! gets through it too, in `tests/interop/sign-in.js`.

mod checks;
mod services;

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use bedrock_packets::bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{HeaderMap, Response};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::time::Instant;

/// The only client id that it knows.
pub const CLIENT_ID: &str = "mock-client";
pub const USER_CODE: &str = "ABCD1234";
pub const NAME: &str = "Alex";
pub const XUID: &str = "2535400000000001";
/// Every token that it issues has this in it, but for the multiplayer token.
pub const SECRET: &str = "s3cr3t";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Discovery,
    Code,
    Poll,
    Refresh,
    Device,
    Sisu,
    PlayFab,
    Session,
    Multiplayer,
    /// A listener's two requests for the issuer's key.
    Keys,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    pub headers: HeaderMap,
    pub body: String,
    pub came: Instant,
}

#[derive(Clone, Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Value,
}

impl Reply {
    pub fn new(status: u16, body: Value) -> Self {
        Self { status, headers: Vec::new(), body }
    }

    pub fn with_header(mut self, name: &'static str, value: impl ToString) -> Self {
        self.headers.push((name, value.to_string()));
        self
    }

    pub fn oauth_error(code: &str) -> Self {
        Self::new(400, json!({ "error": code }))
    }

    pub fn xbox_error(code: u64) -> Self {
        Self::new(401, json!({})).with_header("x-err", code)
    }

    pub fn playfab_error(code: u32) -> Self {
        Self::new(400, json!({ "code": 400, "status": "BadRequest", "errorCode": code }))
    }
}

type Edit = Box<dyn FnOnce(&mut Reply) + Send>;

#[derive(Default)]
pub struct State {
    url: String,
    /// By how many seconds the services' clock is ahead of this machine's.
    pub ahead: i64,
    /// While this is set, nobody enters the code.
    pub is_unattended: bool,
    /// The name and the XUID of whoever enters the next code.
    pub account: (&'static str, &'static str),
    pub requests: Vec<(Step, Request)>,
    /// What was wrong with each request that it refused.
    pub faults: Vec<String>,
    /// The tokens that it has issued and not taken back.
    tokens: HashMap<String, services::Issued>,
    issued: usize,
    edits: HashMap<Step, VecDeque<Edit>>,
}

impl State {
    fn now(&self) -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs().checked_add_signed(self.ahead).unwrap()
    }
}

#[derive(Clone)]
pub struct Microsoft {
    state: Arc<Mutex<State>>,
    /// While a test holds this, a refresh takes effect, but its reply doesn't leave.
    pub refresh_gate: Arc<tokio::sync::Mutex<()>>,
}

impl Microsoft {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let state = State { url, account: (NAME, XUID), ..State::default() };
        let mock = Self { state: Mutex::new(state).into(), refresh_gate: Arc::default() };
        let serving = mock.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let mock = serving.clone();
                let service = service_fn(move |request| mock.clone().respond(request));
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
            }
        });
        mock
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn url(&self) -> String {
        self.state().url.clone()
    }

    /// The steps that were asked for since the last call, without a listener's.
    pub fn take_steps(&self) -> Vec<Step> {
        self.state().requests.drain(..).map(|(step, _)| step).filter(|step| *step != Step::Keys).collect()
    }

    pub fn count(&self, step: Step) -> usize {
        self.state().requests.iter().filter(|(other, _)| *other == step).count()
    }

    /// Waits until a step has been asked for.
    pub async fn asked_for(&self, step: Step) {
        while self.count(step) == 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    /// Changes one reply of a step: the next that no earlier call changes. The request still has its effect.
    pub fn edit(&self, step: Step, edit: impl FnOnce(&mut Reply) + Send + 'static) {
        self.state().edits.entry(step).or_default().push_back(Box::new(edit));
    }

    pub fn replace(&self, step: Step, other: Reply) {
        self.edit(step, |reply| *reply = other);
    }

    /// Takes back the tokens of a kind: `refresh`, `access`, `device` or `session`.
    pub fn revoke(&self, kind: &str) {
        self.state().tokens.retain(|_, issued| issued.kind != kind);
    }

    async fn respond(self, request: hyper::Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let (head, body) = request.into_parts();
        let body = body.collect().await.map(|body| body.to_bytes()).unwrap_or_default();
        let request = Request {
            method: head.method.to_string(),
            path: head.uri.path().to_owned(),
            headers: head.headers,
            body: String::from_utf8(body.into()).unwrap(),
            came: Instant::now(),
        };
        let step = services::step_of(&request);
        let reply = step.map_or(Reply::new(404, Value::Null), |step| self.answer(step, request));
        if step == Some(Step::Refresh) {
            drop(self.refresh_gate.lock().await);
        }
        let date = httpdate::fmt_http_date(SystemTime::UNIX_EPOCH + Duration::from_secs(self.state().now()));
        let mut response = Response::builder().status(reply.status).header("date", date);
        for (name, value) in reply.headers {
            response.headers_mut().unwrap().insert(name, value.parse().unwrap());
        }
        Ok(response.header("content-type", "application/json").body(reply.body.to_string().into()).unwrap())
    }

    fn answer(&self, step: Step, request: Request) -> Reply {
        let mut state = self.state();
        let mut reply = state.serve(step, &request).unwrap_or_else(|(fault, reply)| {
            state.faults.push(format!("{step:?}: {fault}"));
            reply.with_header("x-fault", fault.escape_default())
        });
        state.requests.push((step, request));
        if let Some(edit) = state.edits.entry(step).or_default().pop_front() {
            edit(&mut reply);
        }
        reply
    }
}
