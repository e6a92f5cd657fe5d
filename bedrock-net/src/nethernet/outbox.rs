//! Gathers a peer's datagrams, so that one system call can send many.

use std::collections::VecDeque;
use std::net::SocketAddr;

/// The most that UDP carries over IPv4. The kernel takes no more in one call, even if it is to be split.
const MAX_BURST: usize = 65_507;

/// Datagrams for one address, end to end. Each has `size` bytes, except that the last may have fewer.
pub(super) struct Burst {
    pub(super) remote: SocketAddr,
    pub(super) size: usize,
    pub(super) contents: Vec<u8>,
}

impl Burst {
    fn takes(&self, remote: SocketAddr, len: usize) -> bool {
        self.remote == remote
            && len <= self.size
            && self.contents.len().is_multiple_of(self.size)
            && self.contents.len() + len <= MAX_BURST
    }
}

/// The datagrams that are yet to be sent, in their order.
#[derive(Default)]
pub(super) struct Outbox(VecDeque<Burst>);

impl Outbox {
    pub(super) fn push(&mut self, remote: SocketAddr, datagram: &[u8]) {
        match self.0.back_mut() {
            Some(last) if last.takes(remote, datagram.len()) => {
                // A lone datagram gets only its own room, and a burst is moved only once.
                last.contents.reserve_exact(MAX_BURST - last.contents.len());
                last.contents.extend_from_slice(datagram);
            }
            _ => self.0.push_back(Burst { remote, size: datagram.len().max(1), contents: datagram.to_vec() }),
        }
    }

    pub(super) fn pop(&mut self) -> Option<Burst> {
        self.0.pop_front()
    }
}
