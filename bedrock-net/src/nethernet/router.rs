//! Shares one UDP socket among many peers.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use str0m::ice::StunMessage;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::socket::{Path, Socket};
use crate::Result;
use crate::task::lock;

/// Datagrams that may wait for one peer's task: about one SCTP window. More are dropped, and no other peer waits.
const INBOX: usize = 1024;
/// str0m reads nothing larger.
const MAX_ROUTED: usize = 2000;
/// How many addresses one peer may be heard from.
const MAX_PATHS: usize = 32;

pub(super) type Datagram = (Path, Vec<u8>);

/// The socket, and the task that reads it. Both last until the listener and all its connections are gone.
pub(crate) struct Router {
    socket: Arc<Socket>,
    table: Arc<Mutex<Table>>,
    _reader: JoinSet<()>,
}

#[derive(Default)]
struct Table {
    /// For ICE's requests, which name the peer that they are for.
    by_name: HashMap<String, mpsc::Sender<Datagram>>,
    /// For all else, from the addresses that have passed a check.
    by_address: HashMap<SocketAddr, mpsc::Sender<Datagram>>,
    /// A dialer's one peer, which is sent replies before any address has passed.
    only: Option<mpsc::Sender<Datagram>>,
}

impl Table {
    fn find(&self, from: SocketAddr, datagram: &[u8]) -> Option<&mpsc::Sender<Datagram>> {
        self.only.as_ref().or_else(|| match datagram {
            [0 | 1, ..] => self.by_name.get(addressee(datagram)?),
            _ => self.by_address.get(&from),
        })
    }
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
        Ok(Arc::new(Self { socket, table, _reader: reader }))
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.socket.address()
    }
}

async fn read(socket: Arc<Socket>, table: Arc<Mutex<Table>>) {
    let route = |path: Path, datagram: &[u8]| {
        if datagram.len() <= MAX_ROUTED
            && let Some(inbox) = lock(&table).find(path.remote, datagram)
            && let Ok(place) = inbox.try_reserve()
        {
            place.send((path, datagram.to_vec()));
        }
    };
    socket.for_each(route).await;
}

/// One peer's share of the socket.
pub(crate) struct Route {
    router: Arc<Router>,
    name: Option<String>,
    sender: mpsc::Sender<Datagram>,
    pub(super) inbox: mpsc::Receiver<Datagram>,
    /// The addresses that are ours in the table, each with the local address that it last sent to.
    paths: Vec<Path>,
}

impl Route {
    /// For one of a listener's peers, whose requests have our ICE user name `name`.
    pub(super) fn named(router: Arc<Router>, name: String) -> Self {
        let route = Self::new(router, Some(name.clone()));
        lock(&route.router.table).by_name.insert(name, route.sender.clone());
        route
    }

    /// For a dialer's peer, which has the socket to itself.
    pub(super) fn only(router: Arc<Router>) -> Self {
        let route = Self::new(router, None);
        lock(&route.router.table).only = Some(route.sender.clone());
        route
    }

    fn new(router: Arc<Router>, name: Option<String>) -> Self {
        let (sender, inbox) = mpsc::channel(INBOX);
        Self { router, name, sender, inbox, paths: Vec::new() }
    }

    /// Notes that the peer was heard on a path, and tells whether it may use it. An address belongs to the first peer
    /// that used it, so that another cannot take it over with a forged datagram.
    pub(super) fn claim(&mut self, path: Path) -> bool {
        if let Some(known) = self.paths.iter_mut().find(|known| known.remote == path.remote) {
            *known = path;
            return true;
        }
        match lock(&self.router.table).by_address.entry(path.remote) {
            Entry::Vacant(entry) if self.paths.len() < MAX_PATHS => {
                entry.insert(self.sender.clone());
                self.paths.push(path);
                true
            }
            _ => false,
        }
    }

    pub(super) fn has_heard(&self) -> bool {
        !self.paths.is_empty()
    }

    pub(super) async fn send(&self, remote: SocketAddr, datagram: &[u8]) {
        let known = self.paths.iter().find(|known| known.remote == remote);
        self.router.socket.send(known.copied().unwrap_or(Path { remote, local: None }), datagram).await;
    }
}

impl Drop for Route {
    fn drop(&mut self) {
        let mut table = lock(&self.router.table);
        if let Some(name) = &self.name {
            table.by_name.remove(name);
        }
        for path in &self.paths {
            table.by_address.remove(&path.remote);
        }
    }
}
