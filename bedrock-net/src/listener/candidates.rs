//! Chooses the addresses at which a player is told to reach the game's socket.

use std::collections::HashSet;
use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::Settings;
use crate::address::Address;
use crate::nethernet::sdp;
use crate::task::{compute, lock};
use crate::{Error, ErrorKind, Result};

/// How long an answer waits for the name that its player typed. The game itself waits about ten seconds.
const TYPED_NAME_TIME: Duration = Duration::from_secs(2);
const PUBLIC_NAME_TIME: Duration = Duration::from_secs(15);
/// How many of the names that players typed are resolved at once. Each takes a thread.
const MAX_LOOKUPS: usize = 16;
/// How many addresses of each family are offered for one name, and for the interfaces.
const MAX_OF_A_FAMILY: usize = 4;

/// How an offer came.
pub(super) enum Signalling {
    /// To our address `local`, from a player who typed `host`.
    Http { local: SocketAddr, host: Option<Address> },
    /// From the network on which our address is `local`.
    Lan { local: IpAddr },
}

pub(super) struct Candidates {
    game: SocketAddr,
    takes_ipv4: bool,
    /// What the settings give as IP addresses.
    public: Vec<SocketAddr>,
    /// What they give as names, each with the addresses that it last had.
    named: Vec<(Address, Mutex<Vec<SocketAddr>>)>,
    lookups: Arc<Semaphore>,
}

impl Candidates {
    /// `game` is where the game's socket is bound.
    pub(super) async fn new(settings: &Settings, game: SocketAddr) -> Result<Self> {
        settings.public_addresses.iter().try_for_each(|address| sdp::candidate(*address).map(drop))?;
        let mut named = Vec::new();
        for name in &settings.public_names {
            let name = Address::parse(name)?;
            let found = resolve_public(&name).await?;
            named.push((name, Mutex::new(found)));
        }
        Ok(Self {
            game,
            takes_ipv4: game.is_ipv4() || (game.ip().is_unspecified() && is_dual_stack()?),
            public: settings.public_addresses.clone(),
            named,
            lookups: Arc::new(Semaphore::new(MAX_LOOKUPS)),
        })
    }

    /// Resolves the public names again. One that fails keeps the addresses that it had.
    pub(super) async fn refresh(&self, report: impl Fn(&Error)) {
        for (name, addresses) in &self.named {
            match resolve_public(name).await {
                Ok(found) => *lock(addresses) = found,
                Err(error) => report(&error),
            }
        }
    }

    /// The addresses for one player's answer, the likeliest first.
    pub(super) async fn choose(&self, player: IpAddr, signalling: &Signalling) -> Result<Vec<SocketAddr>> {
        let mut chosen = match signalling {
            Signalling::Lan { local } => vec![self.reached_at(*local)],
            Signalling::Http { local, host } if self.public.is_empty() && self.named.is_empty() => {
                self.guess(player, *local, host.as_ref()).await?
            }
            Signalling::Http { .. } => {
                let named = self.named.iter().flat_map(|(_, addresses)| lock(addresses).clone());
                self.public.iter().copied().chain(named).collect()
            }
        };
        let mut seen = HashSet::new();
        chosen.retain(|address| seen.insert(*address));
        Ok(chosen)
    }

    /// Only this player is told, so its `Host` can mislead nobody else. A player on the internet cannot use our private
    /// addresses, and must not learn them, least of all by making us resolve the names of our own network.
    async fn guess(
        &self,
        player: IpAddr,
        local: SocketAddr,
        host: Option<&Address>,
    ) -> Result<Vec<SocketAddr>> {
        let own = self.reached_at(local.ip());
        let may_know = |address: &SocketAddr| !is_public(player) || is_public(address.ip());
        let mut typed = match host {
            Some(host) => match host.to_string().parse() {
                Ok(address) => vec![address],
                Err(_) => self.resolve_typed(host, |it| self.serves(it) && may_know(it)).await,
            },
            None => Vec::new(),
        };
        // If both sockets have one port, a forwarded port is likely to be one too.
        if own.port() != local.port() {
            typed.iter_mut().for_each(|address| address.set_port(own.port()));
        }
        typed.retain(|address| sdp::candidate(*address).is_ok());

        let is_own_useful = self.serves(&own) && (may_know(&own) || typed.is_empty());
        let interfaces = self.interfaces().await?.into_iter().filter(|it| self.serves(it) && may_know(it));
        Ok(is_own_useful.then_some(own).into_iter().chain(typed).chain(a_few(interfaces)).collect())
    }

    /// A name that fails gives nothing: the player may have it from a file or a network of its own.
    async fn resolve_typed(&self, name: &Address, keep: impl Fn(&SocketAddr) -> bool) -> Vec<SocketAddr> {
        let lookup = async {
            let turn = self.lookups.clone().acquire_owned().await.map_err(io::Error::other)?;
            resolve(name, turn).await
        };
        match timeout(TYPED_NAME_TIME, lookup).await.unwrap_or_else(|late| Err(late.into())) {
            Ok(found) => a_few(found.into_iter().filter(keep)),
            Err(error) => {
                tracing::debug!("cannot resolve {name}, which a player typed: {error}");
                Vec::new()
            }
        }
    }

    /// Where else a wildcard socket is. On Windows, the game cannot reach a loopback address.
    async fn interfaces(&self) -> Result<Vec<SocketAddr>> {
        if !self.game.ip().is_unspecified() {
            return Ok(Vec::new());
        }
        // A sandbox may forbid the listing, and the other addresses still serve.
        let all = compute(|| Ok(if_addrs::get_if_addrs())).await?;
        let all = all.inspect_err(|error| tracing::debug!("cannot list the interfaces: {error}"));
        let usable = all
            .into_iter()
            .flatten()
            .filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local());
        Ok(usable.map(|interface| SocketAddr::new(interface.ip(), self.game.port())).collect())
    }

    /// Where the game's socket is for a peer whose offer came to our address `local`.
    fn reached_at(&self, local: IpAddr) -> SocketAddr {
        let is_wildcard = self.game.ip().is_unspecified();
        if is_wildcard { SocketAddr::new(local.to_canonical(), self.game.port()) } else { self.game }
    }

    fn serves(&self, address: &SocketAddr) -> bool {
        if address.is_ipv4() { self.takes_ipv4 } else { self.game.is_ipv6() }
    }
}

async fn resolve_public(name: &Address) -> Result<Vec<SocketAddr>> {
    let found = timeout(PUBLIC_NAME_TIME, resolve(name, ())).await.unwrap_or_else(|late| Err(late.into()));
    let found = a_few(found.map_err(|error| {
        Error::caused(ErrorKind::Setting, format_args!("cannot resolve the public name {name}"), error)
    })?);
    found.iter().try_for_each(|address| sdp::candidate(*address).map(drop))?;
    Ok(found)
}

/// The system's resolver cannot be stopped, so `held` is kept until it returns, even if nobody waits any more.
async fn resolve(name: &Address, held: impl Send + 'static) -> io::Result<Vec<SocketAddr>> {
    let name = name.to_string();
    let lookup = tokio::task::spawn_blocking(move || {
        let _held = held;
        name.to_socket_addrs().map(Vec::from_iter)
    });
    lookup.await?
}

fn a_few(addresses: impl IntoIterator<Item = SocketAddr>) -> Vec<SocketAddr> {
    let (ipv4, ipv6): (Vec<_>, Vec<_>) = addresses.into_iter().partition(SocketAddr::is_ipv4);
    [ipv4, ipv6].into_iter().flat_map(|family| family.into_iter().take(MAX_OF_A_FAMILY)).collect()
}

/// Whether this system lets a socket on `[::]` take IPv4 too. Linux usually does, and Windows doesn't.
fn is_dual_stack() -> io::Result<bool> {
    Ok(!Socket::new(Domain::IPV6, Type::DGRAM, None)?.only_v6()?)
}

/// Whether an address is of the internet at large, and not of this machine, a LAN or a private network such as a VPN.
pub(super) fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => {
            // 100.64.0.0/10, of RFC 6598.
            let is_shared = matches!(address.octets(), [100, 64..128, ..]);
            !(address.is_private() || address.is_link_local() || address.is_loopback() || is_shared)
        }
        IpAddr::V6(address) => {
            !(address.is_unique_local() || address.is_unicast_link_local() || address.is_loopback())
        }
    }
}
