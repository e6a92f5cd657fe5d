//! Connects to a server.

use std::fmt::Display;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::SystemTime;

use bedrock_packets::Version;
use bedrock_packets::batch::{BatchLimits, Transport};
use bedrock_packets::connection::Transfer;
use bedrock_packets::login::{ClientData, ClientLogin, Credentials, PublicKey};

use crate::address::Address;
use crate::connection::login::log_in;
use crate::connection::pipe::Pipe;
use crate::connection::stream;
use crate::error::excerpt;
use crate::nethernet::router::Router;
use crate::nethernet::session::{Offering, Session};
use crate::nethernet::socket::address_toward;
use crate::nethernet::{BAD_IDENTITY, peer, sdp};
use crate::task::{Compiled, compute};
use crate::web::{Reply, Web};
use crate::{
    Connection, Error, ErrorKind, Limits, MessageStream, Pong, Result, ServerStatus, Tap, ping, random,
};

/// Logs in to a server over NetherNet, with the defaults of a [`Dialer`].
///
/// # Errors
///
/// If the server cannot be reached, refuses, or speaks no supported version.
pub async fn connect(address: impl Display, credentials: Credentials) -> Result<Connection> {
    Dialer::new(credentials).connect(address).await
}

/// How a bot or a proxy logs in to a server. It takes the server's own version unless it is given one.
#[derive(Clone, Debug)]
pub struct Dialer {
    credentials: Credentials,
    version: Option<Version>,
    /// `None` unless it is a proxy's.
    proxy: Option<Preference>,
    protocol: Option<u32>,
    client_data: Option<ClientData>,
    server_key: Option<PublicKey>,
    limits: Limits,
    batch_limits: BatchLimits,
    tap: Option<Tap>,
}

/// A proxy's wish to speak its player's version, so that nothing needs translating.
#[derive(Clone, Debug)]
pub(crate) struct Preference {
    pub(crate) version: Version,
    /// A server that names one of these is spoken to in that, and not asked for the other.
    pub(crate) except_at: Vec<Version>,
}

impl Dialer {
    /// A dialer with [`Limits::client`] and the default [`ClientData`].
    #[must_use]
    pub fn new(credentials: Credentials) -> Self {
        Self {
            credentials,
            version: None,
            proxy: None,
            protocol: None,
            client_data: None,
            server_key: None,
            limits: Limits::client(),
            batch_limits: BatchLimits::client(),
            tap: None,
        }
    }

    /// Speaks this version. Otherwise it is the one in the server's status or, without one, the newest supported
    /// version that is no preview.
    #[must_use]
    pub fn with_version(self, version: Version) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Makes it a proxy's dialer, whose connections also refuse to carry a second login.
    pub(crate) fn for_proxy(self, preference: Preference) -> Self {
        Self { proxy: Some(preference), ..self }
    }

    /// Announces this protocol number, whichever version is spoken. A proxy passes on that of its player.
    #[must_use]
    pub fn with_protocol(self, protocol: u32) -> Self {
        Self { protocol: Some(protocol), ..self }
    }

    /// Sets the client data, which is sent as it is. A proxy passes on that of its player.
    #[must_use]
    pub fn with_client_data(self, client_data: ClientData) -> Self {
        Self { client_data: Some(client_data), ..self }
    }

    /// Logs in only to a server that has this key. Over plain HTTP, nothing else shows who answered.
    #[must_use]
    pub fn with_server_key(self, key: PublicKey) -> Self {
        Self { server_key: Some(key), ..self }
    }

    /// Sets what the server may cost.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets what each of the server's batches may hold.
    #[must_use]
    pub fn with_batch_limits(self, batch_limits: BatchLimits) -> Self {
        Self { batch_limits, ..self }
    }

    /// Shows every packet of the connection to a tap, also if the login fails.
    #[must_use]
    pub fn with_tap(self, tap: Tap) -> Self {
        Self { tap: Some(tap), ..self }
    }

    /// Speaks the version that a status names, such as that of a [`ping`](crate::ping). This is for
    /// [`connect_over`](Self::connect_over), which has no status of its own to go by.
    ///
    /// # Errors
    ///
    /// If this crate lacks that version.
    pub fn with_version_of(self, status: &ServerStatus) -> Result<Self> {
        Ok(self.with_version(version_in(status)?))
    }

    /// Logs in over NetherNet.
    ///
    /// The address is `HOST`, `HOST:PORT` or `[IPV6]:PORT`, and the port 19132 by default. For a server that has a
    /// certificate, put `https://` before it; the default port is then 443.
    ///
    /// # Errors
    ///
    /// If the server cannot be reached, refuses, speaks no supported version, or has a wrong identity or none.
    pub async fn connect(self, address: impl Display) -> Result<Connection> {
        self.dial(Address::parse(&address.to_string())?).await
    }

    /// Logs in to the server that a `Transfer` names. Nothing follows one unless you call this.
    ///
    /// The old server chose that address, which may be on your own network, and the new one is shown your credentials.
    /// So check it first, unless you trust the old server.
    ///
    /// # Errors
    ///
    /// If the address isn't a host's, or the server there cannot be [connected to](Self::connect).
    pub async fn follow(self, transfer: &Transfer) -> Result<Connection> {
        self.dial(Address::of(transfer)?).await
    }

    fn dial(self, address: Address) -> Compiled<'static, Result<Connection>> {
        Box::pin(async move {
            let web = Web { size: self.limits.request_size, time: self.limits.request_time };
            let status = match ping::get_status(&address, web).await {
                Ok(status) => status,
                Err(error) => return Err(explain_absence(&address, error).await),
            };
            let (version, other) = self.versions_for(&status.body)?;
            // The interface that reached the server's TCP port is taken to reach its UDP port.
            let mut local = status.local;
            local.set_port(0);
            match other {
                // A server may close before its refusal of the version has arrived, so any failure counts as one.
                Some(other) => match self.clone().dial_at(version, &address, local, web).await {
                    Err(_) => self.dial_at(other, &address, local, web).await,
                    connected => connected,
                },
                None => self.dial_at(version, &address, local, web).await,
            }
        })
    }

    /// The version to speak to a server with this status, and another to try if it doesn't take that.
    fn versions_for(&self, status: &[u8]) -> Result<(Version, Option<Version>)> {
        let (preference, status) = match (self.version, &self.proxy) {
            (Some(version), _) => return Ok((version, None)),
            (None, None) => return Ok((version_in(&ServerStatus::from_json(status)?)?, None)),
            (None, Some(preference)) => (preference, ServerStatus::from_json(status)?),
        };
        Ok(match version_in(&status).ok().filter(|_| status.protocol != 0) {
            Some(named) if preference.except_at.contains(&named) => (named, None),
            named => (preference.version, named.filter(|named| *named != preference.version)),
        })
    }

    fn dial_at(
        self,
        version: Version,
        address: &Address,
        local: SocketAddr,
        web: Web,
    ) -> Compiled<'_, Result<Connection>> {
        Box::pin(async move {
            let router = Router::bind(local)?;
            let (credentials, local) = (self.credentials.clone(), router.address());
            let (offering, offer) = compute(move || {
                let (offering, offer) = Offering::new(local)?;
                Ok((offering, credentials.sign_offer(&offer, SystemTime::now())?))
            })
            .await?;
            let reply = web.post_sdp(&format!("{}/{}", address.join_url(), random::id()?), offer).await?;
            let (remote, expected) = (reply.remote, self.server_key.clone());
            let mut session = compute(move || accept_answer(offering, &reply, expected.as_ref())).await?;
            let mut routers = vec![router];
            if let Some(other) = bind_other_family(local, &session.remote_addresses()) {
                session.add_local_address(other.address())?;
                routers.push(other);
            }

            let pipe = peer::dial(session, routers, &self.limits);
            self.log_in(pipe, Transport::NetherNet, version, address.to_string(), Some(remote)).await
        })
    }

    /// Logs in over a transport of your own. `transport` says how its batches are framed and encrypted.
    ///
    /// # Errors
    ///
    /// If the login fails or takes too long, or a server key is set: only NetherNet's signalling can show one.
    pub async fn connect_over(self, stream: impl MessageStream, transport: Transport) -> Result<Connection> {
        let address = stream.peer_addr();
        let pipe = stream::drive(stream, &self.limits);
        if self.server_key.is_some() {
            return Err(Error::new(ErrorKind::Setting, "a server's key can be checked only over NetherNet"));
        }
        let preferred = self.proxy.as_ref().map(|preference| preference.version);
        let version = self.version.or(preferred).unwrap_or_else(Version::newest_release);
        let name = address.map(|address| address.to_string()).unwrap_or_default();
        self.log_in(pipe, transport, version, name, address).await
    }

    /// `name` is the server's address as the user gave it.
    fn log_in(
        self,
        pipe: Pipe,
        transport: Transport,
        version: Version,
        name: String,
        address: Option<SocketAddr>,
    ) -> Compiled<'static, Result<Connection>> {
        let usual = || ClientData::default().with("ServerAddress", name);
        let login = ClientLogin::new(transport, version, self.credentials)
            .with_protocol(self.protocol.unwrap_or(version.protocol()))
            .with_client_data(self.client_data.unwrap_or_else(usual))
            .with_limits(self.batch_limits);
        Box::pin(async move {
            let (connection, ()) = log_in(pipe, login, address, self.limits, self.tap.as_ref()).await?;
            if self.proxy.is_some() {
                connection.sender().refuse_logins();
            }
            Ok(connection)
        })
    }
}

/// Says so if a server that has no status over HTTP has one over RakNet.
async fn explain_absence(address: &Address, error: Error) -> Error {
    match ping::over_raknet(address).await {
        Ok(Pong { status, .. }) => {
            let context = format_args!(
                "{address} serves only RakNet, at protocol {}, which needs `Dialer::connect_over` and a RakNet \
                 library",
                status.protocol
            );
            Error::caused(ErrorKind::Unsupported, context, error)
        }
        Err(_) => error,
    }
}

/// A server may signal over IPv6 and offer only IPv4 for the game, or the reverse. A host that has no route in that
/// family gets no socket for it.
fn bind_other_family(local: SocketAddr, remotes: &[SocketAddr]) -> Option<Arc<Router>> {
    let mut others = remotes.iter().filter(|remote| remote.is_ipv4() != local.is_ipv4());
    let ip = others.find_map(|remote| address_toward(*remote).ok())?;
    sdp::candidate((ip, 1).into()).and_then(|_| Router::bind((ip, 0).into())).ok()
}

fn version_in(status: &ServerStatus) -> Result<Version> {
    if status.protocol == 0 {
        return Ok(Version::newest_release());
    }
    Version::from_protocol(status.protocol)
        .map(|version| version.refine(&status.version))
        .map_err(|error| Error::caused(ErrorKind::Unsupported, "the server's version", error))
}

fn accept_answer(offering: Offering, reply: &Reply, expected: Option<&PublicKey>) -> Result<Session> {
    let answer = String::from_utf8_lossy(&reply.body);
    let refused =
        |how| Err(Error::new(ErrorKind::Refused, format_args!("the server refused the offer {how}")));
    if !reply.status.is_success() {
        return refused(format!("with {}: {}", reply.status, excerpt(&answer)));
    }
    // The official server refuses with the status 200, and a code as the body.
    match answer.trim().parse::<u32>() {
        Ok(code @ BAD_IDENTITY) => {
            return refused(format!("with the code {code}: it doesn't take this identity"));
        }
        Ok(code) => return refused(format!("with the code {code}")),
        Err(_) => {}
    }
    let key = PublicKey::from_answer(&answer)?;
    let key = key.ok_or_else(|| Error::new(ErrorKind::NoIdentity, "the server's answer has no identity"))?;
    if expected.is_some_and(|expected| *expected != key) {
        let message = format!("the server has the key {}, not the expected one", key.to_base64());
        return Err(Error::new(ErrorKind::WrongServer, message));
    }
    offering.accept(&answer)
}
