//! The file that keeps an account's tokens. The manual's page on signing in has its format, which every later release must read.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::time::{Instant, sleep};

use super::xbox::Device;
use crate::error::{Fault, excerpt};
use crate::task::compute;
use crate::{Error, Result, file};

const FORMAT: u64 = 1;
/// Twice as long as a code usually lasts, for which another process may hold the lock.
const LOCK_TIME: Duration = Duration::from_secs(30 * 60);
const LOCK_POLL: Duration = Duration::from_millis(100);

/// None of these types has `Debug`, so that nothing can print a token by mistake.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tokens {
    format: u64,
    client_id: String,
    pub(super) refresh_token: String,
    pub(super) access_token: Option<Token>,
    pub(super) device: Device,
    pub(super) session: Option<Token>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Token {
    pub(super) value: String,
    /// In seconds since 1970, by the services' clock.
    pub(super) expires: u64,
}

impl Tokens {
    /// A new device, and no account yet.
    pub(super) fn new(client_id: &str) -> Result<Self> {
        Ok(Self {
            format: FORMAT,
            client_id: client_id.to_owned(),
            refresh_token: String::new(),
            access_token: None,
            device: Device::generate()?,
            session: None,
        })
    }

    /// Drops all that can be fetched again without a person.
    pub(super) fn expire(&mut self) {
        (self.access_token, self.device.token, self.session) = (None, None, None);
    }
}

/// The right to read and write a token file. It lasts until the last clone is dropped.
#[derive(Clone)]
pub(super) struct TokenFile {
    path: PathBuf,
    _lock: Arc<File>,
}

impl TokenFile {
    /// Each save replaces the file, so the lock is on another beside it. That one is never deleted, since a process that
    /// had opened it would then lock a file that the next one cannot see.
    pub(super) async fn lock(path: &Path) -> Result<Self> {
        // A link and its target are one file, with one lock.
        let resolved = fs::canonicalize(path).or_else(|_| path::absolute(path));
        let path = resolved.map_err(|error| Error::file(path, error))?;
        let mut lock_path = path.clone();
        lock_path.as_mut_os_string().push(".lock");

        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let lock = options.write(true).create(true).open(&lock_path);
        let (lock, started) = (lock.map_err(|error| Error::file(&lock_path, error))?, Instant::now());
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(Self { path, _lock: lock.into() }),
                Err(TryLockError::Error(error)) => return Err(Error::file(&lock_path, error)),
                Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_TIME => sleep(LOCK_POLL).await,
                Err(TryLockError::WouldBlock) => {
                    let why = format!("another sign-in has held it for {} minutes", LOCK_TIME.as_secs() / 60);
                    return Err(Error::file(&lock_path, why));
                }
            }
        }
    }

    /// Gives `None` only if there is no file, so one that cannot be used is never replaced.
    pub(super) async fn load(&self, client_id: &str) -> Result<Option<Tokens>> {
        let (this, client_id) = (self.clone(), client_id.to_owned());
        compute(move || {
            if !this.path.try_exists().map_err(|error| this.error(error))? {
                return Ok(None);
            }
            let tokens = this.parse(&file::read_text(&this.path)?)?;
            if tokens.client_id != client_id {
                let (found, given) = (excerpt(&tokens.client_id), excerpt(&client_id));
                return Err(this.error(format!(
                    "its tokens are for the client id {found}, not {given}: give that id, or another file"
                )));
            }
            #[cfg(unix)]
            this.make_private().map_err(|error| this.error(format!("others may read it: {error}")))?;
            Ok(Some(tokens))
        })
        .await
    }

    pub(super) async fn save(&self, tokens: &Tokens) -> Result<()> {
        let this = self.clone();
        let text = serde_json::to_string_pretty(tokens).map_err(|error| self.error(error))? + "\n";
        compute(move || {
            this.write(&text).map_err(|error| this.error(format!("cannot save the tokens: {error}")))
        })
        .await
    }

    /// serde's messages quote values, so only their places are told.
    fn parse(&self, text: &[u8]) -> Result<Tokens> {
        let damaged = |why: &dyn Display| {
            self.error(format!("it is damaged, or no token file, since {why}: delete it to sign in again"))
        };
        let wrong = |what, error: serde_json::Error| {
            damaged(&format_args!("it has {what} at line {}, column {}", error.line(), error.column()))
        };
        let document: Value = serde_json::from_slice(text).map_err(|error| wrong("bad JSON", error))?;
        match document.get("format").and_then(Value::as_u64) {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => {
                let why = format!(
                    "it has format {format}, and this release reads only {FORMAT}: use a newer release"
                );
                return Err(self.error(why));
            }
            _ => return Err(damaged(&"its `format` isn't a version number")),
        }
        let tokens: Tokens =
            serde_json::from_slice(text).map_err(|error| wrong("a wrong, unknown or missing key", error))?;
        tokens.device.key().map_err(|error| damaged(&error))?;
        Ok(tokens)
    }

    /// A copy of the file may have lost its permissions.
    #[cfg(unix)]
    fn make_private(&self) -> io::Result<()> {
        use std::os::unix::fs::PermissionsExt;

        if fs::metadata(&self.path)?.permissions().mode() & 0o077 != 0 {
            fs::set_permissions(&self.path, PermissionsExt::from_mode(0o600))?;
            tracing::warn!("others could read {:?}, so it is now for its owner alone", self.path);
        }
        Ok(())
    }

    fn write(&self, text: &str) -> io::Result<()> {
        file::write_beside(&self.path, text.as_bytes())?.persist(&self.path)?;
        // Otherwise a power cut could bring back the old file, whose refresh token is used up.
        #[cfg(unix)]
        File::open(self.path.parent().unwrap_or(&self.path))?.sync_all()?;
        Ok(())
    }

    fn error(&self, cause: impl Into<Fault>) -> Error {
        Error::file(&self.path, cause)
    }
}
