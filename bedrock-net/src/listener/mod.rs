//! Accepts players over NetherNet.

mod candidates;
mod gate;
mod http;
mod key_file;
mod lan;
mod nonces;
mod quota;
mod reverse_proxy;
mod settings;
mod upkeep;

use std::net::SocketAddr;
use std::sync::Arc;
use std::{fmt, io};

use bedrock_packets::login::{KeyPair, Player, PublicKey};
use candidates::Candidates;
use gate::{Arrival, Gate};
use lan::Lan;
use reverse_proxy::ReverseProxies;
use settings::KeySource;
pub use settings::{Admission, Settings};
use tokio::net::{TcpListener, TcpSocket, ToSocketAddrs};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use crate::address::resolve;
use crate::nethernet::router::Router;
use crate::task::{Compiled, compute};
use crate::{Connection, Error, ErrorKind, Result, ServerStatus};

/// Room for a crowd that connects at once, as after a restart.
const BACKLOG: u32 = 1024;

/// Accepts players over NetherNet. The [crate's page](crate) has an example.
///
/// Signalling and logins go on in the background. Dropping the listener ends those, and leaves the connections that it
/// has handed over open.
pub struct Listener {
    gate: Arc<Gate>,
    arrivals: mpsc::UnboundedReceiver<Arrival>,
    address: SocketAddr,
    game_address: SocketAddr,
    lan_address: Option<SocketAddr>,
    tasks: JoinSet<()>,
}

impl Listener {
    /// Binds `address` twice: on TCP for signalling, and on UDP for the game. The game expects port 19132. With port 0,
    /// each gets a free one.
    ///
    /// If the settings check accounts, the issuer's keys are fetched in the background from now on.
    ///
    /// # Errors
    ///
    /// If a socket cannot be bound, the key file cannot be read or made, a public address is none to send to,
    /// a public name cannot be resolved, or a reverse proxy isn't an address or a network.
    pub async fn bind(address: impl ToSocketAddrs, settings: Settings) -> Result<Self> {
        let bad_address = |error| Error::caused(ErrorKind::Setting, "the address to listen on", error);
        Self::start(resolve(address).await.map_err(bad_address)?, settings).await
    }

    fn start(wanted: SocketAddr, settings: Settings) -> Compiled<'static, Result<Self>> {
        Box::pin(async move {
            let reverse_proxies = ReverseProxies::parse(&settings.reverse_proxies)?;
            let (tcp, address) = bind_tcp(wanted)
                .map_err(|error| Error::io(format_args!("cannot bind TCP {wanted}"), error))?;
            let router = Router::bind(settings.game_address.unwrap_or(wanted))?;
            let game_address = router.address();
            let candidates = Candidates::new(&settings, game_address).await?;
            let key = match settings.key.clone() {
                KeySource::New => KeyPair::generate()?,
                KeySource::File(path) => compute(move || key_file::load_or_create(&path)).await?,
                KeySource::Given(key) => *key,
            };
            let (sender, arrivals) = mpsc::unbounded_channel();
            let gate = Arc::new(Gate::new(settings, key, router, candidates, sender));
            let lan = match gate.settings.lan_address {
                Some(address) => Some(Lan::bind(address, gate.clone()).await?),
                None => None,
            };
            let lan_address = lan.as_ref().map(|lan| lan.address);

            let mut tasks = JoinSet::new();
            tasks.spawn(http::serve(tcp, address, gate.clone(), reverse_proxies));
            if gate.settings.admission.checks_accounts() && gate.settings.proxies.is_none() {
                tasks.spawn(upkeep::fetch_keys(gate.clone(), address));
            }
            if !gate.settings.public_names.is_empty() {
                tasks.spawn(upkeep::follow_names(gate.clone(), address));
            }
            if let Some(lan) = lan {
                tasks.spawn(lan.serve());
            }
            Ok(Self { gate, arrivals, address, game_address, lan_address, tasks })
        })
    }

    /// The next player who has logged in, under the key of its offer. It is safe to cancel.
    ///
    /// No peer can make this fail: refusals go to [`Settings::with_refusal_hook`]. It gives `None` only after
    /// [`close`](Self::close).
    pub async fn accept(&mut self) -> Option<(Connection, Player)> {
        self.arrivals.recv().await.map(|(connection, player, _pending)| (connection, player))
    }

    /// Stops taking players, ends the logins under way, and frees the ports. [`accept`](Self::accept) still gives those
    /// who have logged in.
    ///
    /// Players share the game's UDP port, so if there are any, that is free only once the last connection has closed.
    pub async fn close(&mut self) {
        self.arrivals.close();
        self.tasks.shutdown().await;
        self.gate.close().await;
    }

    /// Changes what the server list shows, and how many players may join.
    pub fn set_status(&self, status: ServerStatus) {
        self.gate.set_status(status);
    }

    /// The TCP address that players join.
    #[must_use]
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// The UDP address of the game's socket.
    #[must_use]
    pub fn game_addr(&self) -> SocketAddr {
        self.game_address
    }

    /// The UDP address of LAN discovery, if it is on.
    #[must_use]
    pub fn lan_addr(&self) -> Option<SocketAddr> {
        self.lan_address
    }

    /// The public half of the server's key, for [`Dialer::with_server_key`](crate::Dialer::with_server_key).
    #[must_use]
    pub fn public_key(&self) -> PublicKey {
        self.gate.key.public_key()
    }

    /// The server's key, with which a [`Proxy`](crate::proxy::Proxy) can vouch for its players.
    #[must_use]
    pub fn key(&self) -> KeyPair {
        self.gate.key.clone()
    }
}

fn bind_tcp(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows it would let another program take the port.
    socket.set_reuseaddr(!cfg!(windows))?;
    socket.bind(address)?;
    let address = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, address))
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener").field("address", &self.address).finish_non_exhaustive()
    }
}
