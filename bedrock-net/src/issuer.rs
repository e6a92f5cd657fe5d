//! Fetches the keys that sign online tokens.

use std::fmt::{self, Display};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bedrock_packets::Version;
use bedrock_packets::login::{KeySet, Verifier};
use serde_json::Value;

use crate::error::excerpt;
use crate::task::lock;
use crate::web::Web;
use crate::{Error, ErrorKind, Result};

const DISCOVERY: &str =
    "https://client.discovery.minecraft-services.net/api/v1.0/discovery/MinecraftPE/builds/";
const MAX_DOCUMENT: usize = 1 << 20;

/// The service that issues online tokens, and the keys last fetched from it. Its clones share those keys.
///
/// The default is the game's own, found through Microsoft's discovery service. Nothing is fetched until an online
/// token arrives or you call [`refresh`](Self::refresh). Setting anything gives an issuer that has no keys yet.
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
    Discovery(String),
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
}

struct Keys {
    verifier: Verifier,
    fetched: Instant,
}

impl Default for Issuer {
    fn default() -> Self {
        Self::from_discovery(format!("{DISCOVERY}{}", Version::newest_release().game_version()))
    }
}

impl Issuer {
    /// The issuer that a discovery document at this URL names.
    #[must_use]
    pub fn from_discovery(url: impl Into<String>) -> Self {
        Self::from_source(Source::Discovery(url.into()))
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
    /// is 30 s.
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
        let asked = Instant::now();
        let mut attempt = self.cache.attempt.clone().lock_owned().await;
        if let Some(Attempt { ended, outcome }) = &*attempt
            && (*ended > asked || ended.elapsed() < self.settings.refetch_interval)
        {
            return outcome.clone();
        }
        let issuer = self.clone();
        // In a task, so that a caller who gives up cannot get around the interval.
        let fetch = tokio::spawn(async move {
            let outcome = issuer.fetch().await.map_err(unavailable);
            let outcome = outcome.inspect_err(|error| tracing::warn!("{error}"));
            *attempt = Some(Attempt { ended: Instant::now(), outcome: outcome.clone() });
            outcome
        });
        fetch.await.map_err(unavailable)?
    }

    async fn fetch(&self) -> Result<()> {
        let mut source = self.settings.source.clone();
        let verifier = loop {
            source = match source {
                Source::Discovery(url) => {
                    let path = "/result/serviceEnvironments/auth/prod/issuer";
                    Source::Issuer(string_at(&self.get(&url).await?, path, &url)?)
                }
                Source::Issuer(name) => self.read_configuration(name.trim_end_matches('/')).await?,
                Source::Keys { issuer, url } => {
                    let keys = KeySet::from_jwks(&self.get(&url).await?.to_string());
                    break Verifier::online(&issuer, keys.map_err(|error| bad_document(&url, error))?);
                }
            };
        };
        *lock(&self.cache.keys) = Some(Keys { verifier, fetched: Instant::now() });
        Ok(())
    }

    async fn read_configuration(&self, base: &str) -> Result<Source> {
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
        Ok(Source::Keys { issuer, url: string_at(&document, "/jwks_uri", &url)? })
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

fn string_at(document: &Value, path: &str, url: &str) -> Result<String> {
    let text = document.pointer(path).and_then(Value::as_str).map(str::to_owned);
    text.ok_or_else(|| bad_document(url, format_args!("it has no string at {path}")))
}

fn bad_document(url: &str, why: impl Display) -> Error {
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
