//! Fetches the keys that sign online tokens.

use std::fmt::{self, Display};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bedrock_packets::Version;
use bedrock_packets::login::{KeySet, Verifier};
use serde_json::Value;
use tokio::time::Instant;

use crate::error::excerpt;
use crate::task::{Compiled, lock};
use crate::web::Web;
use crate::{Error, ErrorKind, Result};

pub(crate) const DISCOVERY: &str = "https://client.discovery.minecraft-services.net";
/// Where the discovery document describes the game's authorization service.
pub(crate) const AUTHORIZATION: &str = "/result/serviceEnvironments/auth/prod";
/// What the discovery service is known to name.
const GAME_ISSUER: &str = "https://authorization.franchise.minecraft-services.net/";
pub(crate) const MAX_DOCUMENT: usize = 1 << 20;

/// The service that issues online tokens, and the keys last fetched from it. Its clones share those keys.
///
/// The default is the game's own, found through Microsoft's discovery service. Nothing is fetched until a
/// [`Listener`](crate::Listener) that checks accounts binds, or you call [`refresh`](Self::refresh). Setting anything
/// gives an issuer that has no keys yet.
#[derive(Clone)]
pub struct Issuer {
    settings: Arc<Settings>,
    cache: Arc<Cache>,
}

#[derive(Clone, Debug)]
struct Settings {
    source: Source,
    refetch_interval: Duration,
    max_age: Duration,
    timeout: Duration,
}

/// The step at which fetching starts. Each gives the address for the next.
#[derive(Clone, Debug)]
enum Source {
    Discovery { url: String, fallback: Option<String> },
    Issuer(String),
    Keys { issuer: String, url: String },
}

#[derive(Default)]
struct Cache {
    keys: Mutex<Option<Keys>>,
    /// The last fetch. It is locked during a fetch, so that others wait for that one.
    attempt: Arc<tokio::sync::Mutex<Option<Attempt>>>,
}

struct Attempt {
    ended: Instant,
    outcome: Result<()>,
    /// How many in a row have failed, with this one.
    failures: u32,
}

struct Keys {
    issuer: String,
    verifier: Verifier,
    fetched: Instant,
}

impl Default for Issuer {
    fn default() -> Self {
        Self::from_discovery_or(discovery_url(DISCOVERY), GAME_ISSUER)
    }
}

impl Issuer {
    /// The issuer that a discovery document at this URL names. While that cannot be had, the issuer that it last named
    /// serves.
    #[must_use]
    pub fn from_discovery(url: impl Into<String>) -> Self {
        Self::from_source(Source::Discovery { url: url.into(), fallback: None })
    }

    /// As [`from_discovery`](Self::from_discovery), but if the document has never been had, the issuer [`at`](Self::at)
    /// the URL `fallback` serves.
    #[must_use]
    pub fn from_discovery_or(url: impl Into<String>, fallback: impl Into<String>) -> Self {
        Self::from_source(Source::Discovery { url: url.into(), fallback: Some(fallback.into()) })
    }

    /// The issuer whose OpenID configuration is under this URL, which may end with a slash or not.
    #[must_use]
    pub fn at(url: impl Into<String>) -> Self {
        Self::from_source(Source::Issuer(url.into()))
    }

    /// The issuer whose tokens have exactly this `iss`, and whose JSON Web Key Set is at `url`.
    #[must_use]
    pub fn from_keys(issuer: impl Into<String>, url: impl Into<String>) -> Self {
        Self::from_source(Source::Keys { issuer: issuer.into(), url: url.into() })
    }

    /// Sets the least time from one fetch to the next, since anyone can send a token with an unknown key. The default
    /// is 30 s. A fetch that failed may be repeated sooner: after 1 s, and twice as late after each further failure.
    #[must_use]
    pub fn with_refetch_interval(self, refetch_interval: Duration) -> Self {
        Self::new(Settings { refetch_interval, ..Arc::unwrap_or_clone(self.settings) })
    }

    /// Sets the age at which keys are fetched again when they are next used. They stay in use until that succeeds. The
    /// default is an hour.
    #[must_use]
    pub fn with_max_age(self, max_age: Duration) -> Self {
        Self::new(Settings { max_age, ..Arc::unwrap_or_clone(self.settings) })
    }

    /// Sets how long each request may take. The default is 5 s.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self::new(Settings { timeout, ..Arc::unwrap_or_clone(self.settings) })
    }

    fn from_source(source: Source) -> Self {
        let [refetch_interval, max_age, timeout] = [30, 3600, 5].map(Duration::from_secs);
        Self::new(Settings { source, refetch_interval, max_age, timeout })
    }

    fn new(settings: Settings) -> Self {
        Self { settings: settings.into(), cache: Arc::default() }
    }

    /// A verifier with the keys at hand. It never waits: keys that are too old are fetched in the background.
    ///
    /// A [`Listener`](crate::Listener) does this itself. On another transport, call [`refresh`](Self::refresh) first,
    /// and again when a login fails with `UnknownKey`.
    ///
    /// # Panics
    ///
    /// If keys are due, and this is called outside a tokio runtime.
    #[must_use]
    pub fn verifier(&self) -> Verifier {
        let keys = lock(&self.cache.keys);
        let Some(keys) = &*keys else { return Verifier::online("", KeySet::default()) };
        if keys.fetched.elapsed() >= self.settings.max_age {
            let issuer = self.clone();
            tokio::spawn(async move { issuer.refresh().await });
        }
        keys.verifier.clone()
    }

    /// Fetches the keys. If the last fetch ended within the refetch interval, or is under way, this has its outcome
    /// instead.
    ///
    /// # Errors
    ///
    /// If a document cannot be fetched or read. The keys at hand then stay in use.
    pub async fn refresh(&self) -> Result<()> {
        self.fetch_unless_recent().await
    }

    fn fetch_unless_recent(&self) -> Compiled<'_, Result<()>> {
        Box::pin(async {
            let asked = Instant::now();
            let mut attempt = self.cache.attempt.clone().lock_owned().await;
            if let Some(Attempt { ended, outcome, failures }) = &*attempt {
                let interval = self.settings.refetch_interval;
                let pause = if outcome.is_ok() { interval } else { interval.min(backoff(*failures)) };
                if *ended > asked || ended.elapsed() < pause {
                    return outcome.clone();
                }
            }
            let issuer = self.clone();
            // In a task, so that a caller who gives up cannot get around the interval.
            let fetch = tokio::spawn(async move {
                let outcome = issuer.fetch().await.map_err(unavailable);
                let outcome = outcome.inspect_err(|error| tracing::warn!("{error}"));
                let earlier = attempt.as_ref().map_or(0, |attempt| attempt.failures);
                let failures = if outcome.is_ok() { 0 } else { earlier.saturating_add(1) };
                *attempt = Some(Attempt { ended: Instant::now(), outcome: outcome.clone(), failures });
                outcome
            });
            fetch.await.map_err(unavailable)?
        })
    }

    async fn fetch(&self) -> Result<()> {
        let (issuer, url) = match &self.settings.source {
            Source::Discovery { url, fallback } => self.discover(url, fallback.as_deref()).await?,
            Source::Issuer(name) => self.read_configuration(name).await?,
            Source::Keys { issuer, url } => (issuer.clone(), url.clone()),
        };
        let keys = KeySet::from_jwks(&self.get(&url).await?.to_string());
        let verifier = Verifier::online(&issuer, keys.map_err(|error| bad_document(&url, error))?);
        *lock(&self.cache.keys) = Some(Keys { issuer, verifier, fetched: Instant::now() });
        Ok(())
    }

    /// Gives the issuer's name, and the URL of its keys.
    async fn discover(&self, url: &str, fallback: Option<&str>) -> Result<(String, String)> {
        let path = &format!("{AUTHORIZATION}/issuer");
        let failure = match self.get(url).await.and_then(|document| string_at(&document, path, url)) {
            Ok(name) => return self.read_configuration(&name).await,
            Err(failure) => failure,
        };
        let last = lock(&self.cache.keys).as_ref().map(|keys| keys.issuer.clone());
        let Some(known) = last.as_deref().or(fallback) else { return Err(failure) };
        tracing::warn!("discovery failed, so the issuer {known} is asked: {failure}");
        let outcome = self.read_configuration(known).await;
        outcome.map_err(|error| {
            Error::caused(error.kind(), format_args!("{failure}, and the known issuer failed too"), error)
        })
    }

    /// Gives the issuer's name as its tokens spell it, and the URL of its keys.
    async fn read_configuration(&self, name: &str) -> Result<(String, String)> {
        let base = name.trim_end_matches('/');
        let url = format!("{base}/.well-known/openid-configuration");
        let document = self.get(&url).await?;
        // Tokens spell the issuer as this document does, with or without the last slash.
        let issuer = string_at(&document, "/issuer", &url)?;
        if issuer.trim_end_matches('/') != base {
            return Err(bad_document(
                &url,
                format_args!("it is that of another issuer, {}", excerpt(&issuer)),
            ));
        }
        Ok((issuer, string_at(&document, "/jwks_uri", &url)?))
    }

    async fn get(&self, url: &str) -> Result<Value> {
        let reply = Web { size: MAX_DOCUMENT, time: self.settings.timeout }.get(url).await?;
        if !reply.status.is_success() {
            return Err(bad_document(url, format_args!("the status is {}", reply.status)));
        }
        serde_json::from_slice(&reply.body)
            .map_err(|error| bad_document(url, format_args!("not JSON: {error}")))
    }
}

/// The URL of the document in which the discovery service at `base` names the game's other services.
pub(crate) fn discovery_url(base: &str) -> String {
    let (base, game) = (base.trim_end_matches('/'), Version::newest_release().game_version());
    format!("{base}/api/v1.0/discovery/MinecraftPE/builds/{game}")
}

/// How long to wait after so many failures in a row: 1 s after the first, and at most about a minute.
pub(crate) fn backoff(failures: u32) -> Duration {
    Duration::from_secs(1 << failures.saturating_sub(1).min(6))
}

pub(crate) fn string_at(document: &Value, path: &str, url: &str) -> Result<String> {
    let text = document.pointer(path).and_then(Value::as_str).map(str::to_owned);
    text.ok_or_else(|| bad_document(url, format_args!("it has no string at {path}")))
}

pub(crate) fn bad_document(url: &str, why: impl Display) -> Error {
    Error::malformed(format_args!("{url}: {why}"))
}

fn unavailable(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::caused(ErrorKind::Issuer, "cannot fetch the issuer's keys", cause)
}

impl fmt::Debug for Issuer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Issuer").field("source", &self.settings.source).finish_non_exhaustive()
    }
}
