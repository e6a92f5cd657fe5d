//! How a listener is set up.

use std::fmt;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use bedrock_packets::login::{KeyPair, PublicKey, ServerLogin};

use crate::{Error, Issuer, Limits, ServerStatus, Tap};

/// Who may join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Admission {
    /// Only players whose account the [`Issuer`] vouches for.
    #[default]
    Accounts,
    /// Those, and self-signed players under any name. The player's `Identity` tells them apart.
    AccountsAndSelfSigned,
    /// Anyone under any name. The issuer is never asked, and nobody counts as verified.
    Anyone,
}

impl Admission {
    pub(super) fn checks_accounts(self) -> bool {
        match self {
            Self::Accounts | Self::AccountsAndSelfSigned => true,
            Self::Anyone => false,
        }
    }

    pub(super) fn takes_self_signed(self) -> bool {
        match self {
            Self::Accounts => false,
            Self::AccountsAndSelfSigned | Self::Anyone => true,
        }
    }
}

/// How a [`Listener`](crate::Listener) is set up. By default it verifies accounts, has [`Limits::server`], isn't
/// listed on the LAN, and makes a new key at each start.
#[derive(Clone)]
pub struct Settings {
    pub(super) status: ServerStatus,
    pub(super) admission: Admission,
    pub(super) issuer: Issuer,
    pub(super) proxies: Option<Vec<PublicKey>>,
    pub(super) reverse_proxies: Vec<String>,
    pub(super) key: KeySource,
    pub(super) game_address: Option<SocketAddr>,
    pub(super) public_addresses: Vec<SocketAddr>,
    pub(super) public_names: Vec<String>,
    pub(super) lan_address: Option<SocketAddr>,
    pub(super) limits: Limits,
    pub(super) tap: Option<Tap>,
    pub(super) adjust_login: Arc<dyn Fn(ServerLogin) -> ServerLogin + Send + Sync>,
    pub(super) on_refusal: Arc<OnRefusal>,
}

type OnRefusal = dyn Fn(SocketAddr, &Error) + Send + Sync;

#[derive(Clone, Debug)]
pub(super) enum KeySource {
    New,
    File(PathBuf),
    Given(Box<KeyPair>),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            status: ServerStatus::default(),
            admission: Admission::default(),
            issuer: Issuer::default(),
            proxies: None,
            reverse_proxies: Vec::new(),
            key: KeySource::New,
            game_address: None,
            public_addresses: Vec::new(),
            public_names: Vec::new(),
            lan_address: None,
            limits: Limits::server(),
            tap: None,
            adjust_login: Arc::new(|login| login),
            on_refusal: Arc::new(|address, error| tracing::info!("refused {address}: {error}")),
        }
    }
}

impl Settings {
    /// Sets what the server list shows, and how many players may join.
    #[must_use]
    pub fn with_status(self, status: ServerStatus) -> Self {
        Self { status, ..self }
    }

    /// Sets who may join.
    #[must_use]
    pub fn with_admission(self, admission: Admission) -> Self {
        Self { admission, ..self }
    }

    /// Sets who vouches for accounts.
    #[must_use]
    pub fn with_issuer(self, issuer: Issuer) -> Self {
        Self { issuer, ..self }
    }

    /// Takes only the players that a [proxy](crate::proxy::Proxy) with one of these keys forwards, and refuses all who
    /// come around it. The issuer is never asked.
    ///
    /// A player whom the proxy verified is verified here. Whether the others may join is up to the
    /// [admission](Self::with_admission). The bounds for one address, and
    /// [`Connection::peer_addr`](crate::Connection::peer_addr), go by the player's own address.
    #[must_use]
    pub fn with_proxies(self, keys: impl IntoIterator<Item = PublicKey>) -> Self {
        Self { proxies: Some(keys.into_iter().collect()), ..self }
    }

    /// Names the HTTP reverse proxies before this listener, each as an IP address or a network such as `10.0.0.0/8`.
    ///
    /// A request from one of them counts as that of the last other address in its `X-Forwarded-For`, and an offer without
    /// that header is refused. From anywhere else the header is ignored.
    #[must_use]
    pub fn with_reverse_proxies(self, networks: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { reverse_proxies: networks.into_iter().map(Into::into).collect(), ..self }
    }

    /// Keeps the server's key in a file, which is made if it is missing: a P-384 key in unencrypted PKCS #8 PEM.
    ///
    /// The game asks a player to trust each new key, so without this it asks again after every restart.
    #[must_use]
    pub fn with_key_file(self, path: impl Into<PathBuf>) -> Self {
        Self { key: KeySource::File(path.into()), ..self }
    }

    /// Sets a key that you keep in some other way than a file.
    #[must_use]
    pub fn with_key(self, key: KeyPair) -> Self {
        Self { key: KeySource::Given(key.into()), ..self }
    }

    /// Binds the game's UDP socket here, and not at the address of the signalling.
    #[must_use]
    pub fn with_game_address(self, address: SocketAddr) -> Self {
        Self { game_address: Some(address), ..self }
    }

    /// Sets where players reach the game's UDP socket, behind NAT or in a container. No other address is then offered,
    /// except over LAN discovery.
    ///
    /// Without any, and without public names, a player is offered the address that its request arrived at, the address
    /// or name that it typed, and by a wildcard socket those of the interfaces.
    #[must_use]
    pub fn with_public_addresses(self, addresses: impl IntoIterator<Item = SocketAddr>) -> Self {
        Self { public_addresses: addresses.into_iter().collect(), ..self }
    }

    /// Sets public addresses by name, each as `HOST` or `HOST:PORT`, with the UDP port 19132 by default. They are offered
    /// beside those of [`with_public_addresses`](Self::with_public_addresses).
    ///
    /// The names are resolved when the listener binds and then every 30 s, so an address that changes is followed.
    #[must_use]
    pub fn with_public_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { public_names: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Answers LAN discovery at this UDP address. The game broadcasts to port 7551, which only `0.0.0.0:7551` hears.
    ///
    /// Only private, link-local and loopback addresses are answered.
    #[must_use]
    pub fn with_lan(self, address: SocketAddr) -> Self {
        Self { lan_address: Some(address), ..self }
    }

    /// Sets what a peer may cost.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Shows every packet of every connection to a tap, also of those whose login fails.
    #[must_use]
    pub fn with_tap(self, tap: Tap) -> Self {
        Self { tap: Some(tap), ..self }
    }

    /// Adjusts each player's login: its versions, aliases, compression and batch limits.
    ///
    /// It is also called once when the listener binds, to learn which version the server list should show.
    ///
    /// ```
    /// use bedrock_net::Settings;
    /// use bedrock_packets::Version;
    ///
    /// let settings = Settings::default().with_login(|login| login.with_alias(2300, Version::V2225));
    /// ```
    #[must_use]
    pub fn with_login(self, adjust: impl Fn(ServerLogin) -> ServerLogin + Send + Sync + 'static) -> Self {
        Self { adjust_login: Arc::new(adjust), ..self }
    }

    /// Calls `hook` with the address and the cause whenever a request, an offer or a login is refused or fails. It must
    /// not block. By default they are logged, at the level info.
    ///
    /// The listener's own troubles come with its own address: the issuer's keys cannot be fetched at the start, a
    /// public name no longer resolves, or no connection can be accepted.
    #[must_use]
    pub fn with_refusal_hook(self, hook: impl Fn(SocketAddr, &Error) + Send + Sync + 'static) -> Self {
        Self { on_refusal: Arc::new(hook), ..self }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("admission", &self.admission)
            .field("key", &self.key)
            .field("public_addresses", &self.public_addresses)
            .field("public_names", &self.public_names)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
