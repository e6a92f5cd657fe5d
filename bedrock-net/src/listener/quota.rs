//! Counts what peers hold, in all or by their address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use crate::task::lock;
use crate::{Error, Limit, Result};

/// Holders by network, or all under `None`.
type Counts = Mutex<HashMap<Option<IpAddr>, usize>>;

pub(super) struct Quota {
    limit: Limit,
    /// What is counted, in the plural.
    what: &'static str,
    counts: Arc<Counts>,
}

/// One place in a quota, until it is dropped.
pub(super) struct Place {
    counts: Arc<Counts>,
    network: Option<IpAddr>,
}

impl Quota {
    pub(super) fn new(limit: Limit, what: &'static str) -> Self {
        Self { limit, what, counts: Arc::default() }
    }

    /// Takes one of `max` places.
    pub(super) fn take(&self, max: usize) -> Result<Place> {
        self.take_in(None, max)
    }

    /// Takes one of the `max` places of an address. One subscriber has a whole IPv6 /64.
    pub(super) fn take_for(&self, address: IpAddr, max: usize) -> Result<Place> {
        let network = match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        };
        self.take_in(Some(network), max)
    }

    /// How many places [`take`](Self::take) has given out.
    pub(super) fn taken(&self) -> usize {
        lock(&self.counts).get(&None).copied().unwrap_or_default()
    }

    /// Fails if one more than `taken` would be too many.
    pub(super) fn check(&self, taken: usize, max: usize) -> Result<()> {
        if taken < max {
            return Ok(());
        }
        Err(Error::exceeded(
            self.limit,
            format_args!("{} {} exceed the limit of {max}", taken + 1, self.what),
        ))
    }

    fn take_in(&self, network: Option<IpAddr>, max: usize) -> Result<Place> {
        let mut counts = lock(&self.counts);
        self.check(counts.get(&network).copied().unwrap_or_default(), max)?;
        *counts.entry(network).or_default() += 1;
        Ok(Place { counts: self.counts.clone(), network })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        match counts.get_mut(&self.network) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = counts.remove(&self.network),
        }
    }
}
