//! Shares one UDP socket among many peers.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::SocketAddr;
use std::slice;
use std::sync::{Arc, Mutex};

use is::stun::StunMessage;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::outbox::Burst;
use super::socket::{Path, Socket};
use crate::Result;
use crate::task::lock;

/// Datagrams that may wait for one peer's task: about one SCTP window. More are dropped, and no other peer waits.
const INBOX: usize = 1024;
/// No WebRTC stack sends a larger datagram.
pub(super) const MAX_ROUTED: usize = 2048;
/// How many addresses one peer may be heard from.
const MAX_PATHS: usize = 32;

pub(super) type Datagram = (Path, Vec<u8>);

/// The socket, and the task that reads it. Both last until the listener and all its connections are gone.
pub(crate) struct Router {
    socket: Arc<Socket>,
    table: Arc<Mutex<Table>>,
    reader: JoinSet<()>,
}

#[derive(Default)]
struct Table {
    /// For ICE's requests, which name the peer that they are for.
    by_name: HashMap<String, mpsc::Sender<Datagram>>,
    /// For all else, from the addresses that have passed a check.
    ///
    /// An address has up to two peers, the oldest and the newest that it has sent a check for, and both get its
    /// datagrams. So a client that rejoins from the same port is heard while its last connection has yet to time out,
    /// and a peer that forges another's address takes nothing from it.
    by_address: HashMap<SocketAddr, Vec<mpsc::Sender<Datagram>>>,
    /// A dialer's one peer, which is sent replies before any address has passed.
    only: Option<mpsc::Sender<Datagram>>,
}

impl Table {
    fn find(&self, from: SocketAddr, datagram: &[u8]) -> Option<&[mpsc::Sender<Datagram>]> {
        match &self.only {
            Some(only) => Some(slice::from_ref(only)),
            None if is_check(datagram) => self.by_name.get(addressee(datagram)?).map(slice::from_ref),
            None => self.by_address.get(&from).map(Vec::as_slice),
        }
    }
}

/// Whether a datagram is for ICE and not for DTLS, which RFC 7983 tells by its first byte.
pub(super) fn is_check(datagram: &[u8]) -> bool {
    matches!(datagram, [..=3, ..])
}

/// Our ICE user name, if a datagram is a STUN message that has one.
pub(crate) fn addressee(datagram: &[u8]) -> Option<&str> {
    Some(StunMessage::parse(datagram).ok()?.username()?.split_once(':')?.0)
}

impl Router {
    pub(crate) fn bind(address: SocketAddr) -> Result<Arc<Self>> {
        let (socket, table) = (Arc::new(Socket::bind(address)?), Arc::new(Mutex::new(Table::default())));
        let mut reader = JoinSet::new();
        reader.spawn(read(socket.clone(), table.clone()));
        Ok(Arc::new(Self { socket, table, reader }))
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.socket.address()
    }

    /// Drops a handle. If it is the last, the port is free when this returns.
    pub(crate) async fn release(self: Arc<Self>) {
        if let Some(mut router) = Arc::into_inner(self) {
            router.reader.shutdown().await;
        }
    }
}

async fn read(socket: Arc<Socket>, table: Arc<Mutex<Table>>) {
    let route = |path: Path, datagram: &[u8]| {
        if datagram.len() > MAX_ROUTED {
            return;
        }
        for inbox in lock(&table).find(path.remote, datagram).unwrap_or_default() {
            if let Ok(place) = inbox.try_reserve() {
                place.send((path, datagram.to_vec()));
            }
        }
    };
    socket.for_each(route).await;
}

/// One peer's share of the sockets.
pub(crate) struct Route {
    /// A listener has one. A dialer has one for each family of addresses that it uses.
    routers: Vec<Arc<Router>>,
    name: Option<String>,
    sender: mpsc::Sender<Datagram>,
    pub(super) inbox: mpsc::Receiver<Datagram>,
    /// The addresses that have passed a check, each with the local address that it last sent to.
    paths: Vec<Path>,
}

impl Route {
    /// For one of a listener's peers, whose requests have our ICE user name `name`.
    pub(super) fn named(router: Arc<Router>, name: String) -> Self {
        let route = Self::new(vec![router.clone()], Some(name.clone()));
        lock(&router.table).by_name.insert(name, route.sender.clone());
        route
    }

    /// For a dialer's peer, which has its sockets to itself.
    pub(super) fn only(routers: Vec<Arc<Router>>) -> Self {
        let route = Self::new(routers, None);
        for router in &route.routers {
            lock(&router.table).only = Some(route.sender.clone());
        }
        route
    }

    fn new(routers: Vec<Arc<Router>>, name: Option<String>) -> Self {
        let (sender, inbox) = mpsc::channel(INBOX);
        Self { routers, name, sender, inbox, paths: Vec::new() }
    }

    /// Notes that a signed check came on a path, and tells whether the peer may use it.
    pub(super) fn claim(&mut self, path: Path) -> bool {
        let is_full = self.paths.len() >= MAX_PATHS;
        match self.paths.iter_mut().find(|known| known.remote == path.remote) {
            Some(known) => *known = path,
            None if is_full => return false,
            None => self.paths.push(path),
        }
        for router in &self.routers {
            let mut table = lock(&router.table);
            let peers = table.by_address.entry(path.remote).or_default();
            if !peers.iter().any(|peer| peer.same_channel(&self.sender)) {
                peers.truncate(1);
                peers.push(self.sender.clone());
            }
        }
        true
    }

    pub(super) fn knows(&self, remote: SocketAddr) -> bool {
        self.paths.iter().any(|known| known.remote == remote)
    }

    pub(super) async fn send(&self, Burst { remote, size, contents }: Burst) {
        let known = self.paths.iter().find(|known| known.remote == remote);
        let of_its_family = self.routers.iter().find(|router| router.address().is_ipv4() == remote.is_ipv4());
        if let Some(router) = of_its_family.or(self.routers.first()) {
            router.socket.send(known.copied().unwrap_or(Path { remote, local: None }), &contents, size).await;
        }
    }

    /// Leaves the sockets. The ports that nobody else uses are free when this returns.
    pub(super) async fn release(self) {
        let routers = self.routers.clone();
        drop(self);
        for router in routers {
            router.release().await;
        }
    }
}

impl Drop for Route {
    fn drop(&mut self) {
        for router in &self.routers {
            let mut table = lock(&router.table);
            if let Some(name) = &self.name {
                table.by_name.remove(name);
            }
            for path in &self.paths {
                if let Entry::Occupied(mut peers) = table.by_address.entry(path.remote) {
                    peers.get_mut().retain(|peer| !peer.same_channel(&self.sender));
                    if peers.get().is_empty() {
                        peers.remove();
                    }
                }
            }
        }
    }
}
