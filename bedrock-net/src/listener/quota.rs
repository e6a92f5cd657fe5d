//! Counts what peers hold, in all and by their address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use crate::task::lock;
use crate::{Error, Limit, Result};

pub(super) struct Quota {
    limit: Limit,
    /// What is counted, in the plural.
    what: &'static str,
    counts: Arc<Mutex<Counts>>,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_network: HashMap<IpAddr, usize>,
}

/// How many places a quota has, and how many of them one address may hold.
#[derive(Clone, Copy)]
pub(super) struct Room {
    all: usize,
    for_one: usize,
}

impl Room {
    /// So many places for each address.
    pub(super) fn for_each(for_one: usize) -> Self {
        Self { all: usize::MAX, for_one }
    }

    /// So many places in all, of which one address leaves a tenth to the others, unless the operator has lifted its
    /// bound `per_address` altogether.
    pub(super) fn shared(all: usize, per_address: usize) -> Self {
        Self { all, for_one: if per_address == usize::MAX { all } else { all - all / 10 } }
    }
}

/// One place in a quota, until it is dropped.
pub(super) struct Place {
    counts: Arc<Mutex<Counts>>,
    network: IpAddr,
}

impl Quota {
    pub(super) fn new(limit: Limit, what: &'static str) -> Self {
        Self { limit, what, counts: Arc::default() }
    }

    pub(super) fn take(&self, address: IpAddr, room: Room) -> Result<Place> {
        let (mut counts, network) = (lock(&self.counts), network_of(address));
        self.check_in(&counts, network, room)?;
        counts.all += 1;
        *counts.by_network.entry(network).or_default() += 1;
        Ok(Place { counts: self.counts.clone(), network })
    }

    /// Fails if [`take`](Self::take) would.
    pub(super) fn check(&self, address: IpAddr, room: Room) -> Result<()> {
        self.check_in(&lock(&self.counts), network_of(address), room)
    }

    pub(super) fn taken(&self) -> usize {
        lock(&self.counts).all
    }

    fn check_in(&self, counts: &Counts, network: IpAddr, room: Room) -> Result<()> {
        let (what, own) = (self.what, counts.by_network.get(&network).copied().unwrap_or_default());
        let message = if counts.all >= room.all {
            format!("{} {what} exceed the limit of {}", counts.all + 1, room.all)
        } else if own >= room.for_one {
            format!("{} {what} from one address exceed the limit of {}", own + 1, room.for_one)
        } else {
            return Ok(());
        };
        Err(Error::exceeded(self.limit, message))
    }
}

/// One subscriber has a whole IPv6 /64.
fn network_of(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.all -= 1;
        match counts.by_network.get_mut(&self.network) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = counts.by_network.remove(&self.network),
        }
    }
}
