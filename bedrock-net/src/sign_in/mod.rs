//! Signs in to a Microsoft account, so that a bot can join servers that check accounts.
//!
//! ```no_run
//! use bedrock_net::sign_in::SignIn;
//!
//! # async fn join(client_id: String) -> bedrock_net::Result<()> {
//! let sign_in = SignIn::new(client_id, "tokens.json", |code| eprintln!("{code}"));
//! let bot = bedrock_net::connect("127.0.0.1:19132", sign_in.credentials().await?).await?;
//! # Ok(())
//! # }
//! ```
//!
//! This has only been tried against a mock, never against Microsoft's services. Realms and friends' worlds aren't
//! covered.

mod chain;
mod client;
mod denial;
mod game;
mod microsoft;
mod token_file;
mod xbox;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bedrock_packets::login::{Credentials, KeyPair};
pub use denial::Denial;
pub use game::Account;
pub use microsoft::DeviceCode;

use crate::issuer::{DISCOVERY, discovery_url};
use crate::{Issuer, Result};

/// A sign-in to one account, whose tokens are kept in a file. Clones, and other processes, may use that file at once.
///
/// Each service's URL is a setting, to which the paths of its requests are added. It must start with `https://`, or
/// with `http://` and a loopback IP address. That holds too for the URL that the discovery service names.
#[derive(Clone)]
pub struct SignIn {
    client_id: String,
    token_file: PathBuf,
    show: Arc<dyn Fn(&DeviceCode) + Send + Sync>,
    discovery_url: String,
    microsoft_url: String,
    device_url: String,
    sisu_url: String,
    /// Unless these two are set, they follow from the discovery document.
    playfab_url: Option<String>,
    game_url: Option<String>,
    device_type: String,
    device_version: String,
    timeout: Duration,
}

impl SignIn {
    /// A sign-in as the application with this OAuth client id. Nothing is read or fetched yet.
    ///
    /// `show` is called whenever a person must enter a code: the first time, and if Microsoft has revoked the sign-in.
    /// The folder of `token_file` must exist. Whoever can read that file can play as the account.
    #[must_use]
    pub fn new(
        client_id: impl Into<String>,
        token_file: impl Into<PathBuf>,
        show: impl Fn(&DeviceCode) + Send + Sync + 'static,
    ) -> Self {
        Self {
            client_id: client_id.into(),
            token_file: token_file.into(),
            show: Arc::new(show),
            discovery_url: DISCOVERY.into(),
            microsoft_url: "https://login.live.com".into(),
            device_url: "https://device.auth.xboxlive.com".into(),
            sisu_url: "https://sisu.xboxlive.com".into(),
            playfab_url: None,
            game_url: None,
            device_type: "Android".into(),
            device_version: "13".into(),
            timeout: Duration::from_secs(30),
        }
    }

    /// Sets the device that Xbox is told of, such as `Nintendo` and `0.0.0`. It should be the one that the client id is
    /// for. The default is `Android` and `13`.
    #[must_use]
    pub fn with_device(self, device_type: impl Into<String>, version: impl Into<String>) -> Self {
        Self { device_type: device_type.into(), device_version: version.into(), ..self }
    }

    /// Sets how long each request may take. The default is 30 s.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets the URL of the service that names the game's others. The default is
    /// `https://client.discovery.minecraft-services.net`.
    #[must_use]
    pub fn with_discovery_url(self, url: impl Into<String>) -> Self {
        Self { discovery_url: url.into(), ..self }
    }

    /// Sets the URL of the service that gives codes and refreshes the sign-in. The default is `https://login.live.com`.
    #[must_use]
    pub fn with_microsoft_url(self, url: impl Into<String>) -> Self {
        Self { microsoft_url: url.into(), ..self }
    }

    /// Sets the URL of Xbox's service for devices. The default is `https://device.auth.xboxlive.com`.
    #[must_use]
    pub fn with_device_url(self, url: impl Into<String>) -> Self {
        Self { device_url: url.into(), ..self }
    }

    /// Sets the URL of SISU, which is Xbox's service for accounts. The default is `https://sisu.xboxlive.com`.
    #[must_use]
    pub fn with_sisu_url(self, url: impl Into<String>) -> Self {
        Self { sisu_url: url.into(), ..self }
    }

    /// Sets the URL of PlayFab. The default is `https://TITLE.playfabapi.com`, with the title that the discovery service
    /// names.
    #[must_use]
    pub fn with_playfab_url(self, url: impl Into<String>) -> Self {
        Self { playfab_url: Some(url.into()), ..self }
    }

    /// Sets the URL of the game's service that issues multiplayer tokens. By default the discovery service names it.
    #[must_use]
    pub fn with_game_url(self, url: impl Into<String>) -> Self {
        Self { game_url: Some(url.into()), ..self }
    }

    /// Sets the URLs of all six services to this one, such as that of a mock. It will be sent the tokens.
    #[must_use]
    pub fn with_services_at(self, url: impl Into<String>) -> Self {
        let url = &url.into();
        let xbox = self.with_microsoft_url(url).with_device_url(url).with_sisu_url(url);
        xbox.with_discovery_url(url).with_playfab_url(url).with_game_url(url)
    }

    /// Gives a new key and a new multiplayer token, for one join. It signs in or refreshes older tokens as needed.
    ///
    /// It may wait for as long as a code lasts, which is usually 15 minutes, also if another process shows that code.
    /// Dropping the future gives up the code. A request for a refresh token that is under way is finished and saved in a
    /// task of its own.
    ///
    /// # Errors
    ///
    /// The kind is [`SignIn`](crate::ErrorKind::SignIn) if a person must act, [`File`](crate::ErrorKind::File) if the
    /// token file cannot be used, and [`Setting`](crate::ErrorKind::Setting) if a URL cannot. Trying again mends none
    /// of those. Any other kind means that a service failed, and may work later.
    pub async fn credentials(&self) -> Result<Credentials> {
        let key = KeyPair::generate()?;
        Ok(Credentials::online(chain::multiplayer_token(self, &key).await?, key))
    }

    /// Signs in as [`credentials`](Self::credentials) does, and tells whose account it is.
    ///
    /// # Errors
    ///
    /// If a person must act, the token file or a URL cannot be used, or a service fails.
    pub async fn account(&self) -> Result<Account> {
        Account::named_in(&chain::multiplayer_token(self, &KeyPair::generate()?).await?)
    }

    /// The issuer that this sign-in's discovery service names, with which a listener verifies such accounts.
    #[must_use]
    pub fn issuer(&self) -> Issuer {
        Issuer::from_discovery(discovery_url(&self.discovery_url)).with_timeout(self.timeout)
    }
}

impl fmt::Debug for SignIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SignIn")
            .field("client_id", &self.client_id)
            .field("token_file", &self.token_file)
            .finish_non_exhaustive()
    }
}
