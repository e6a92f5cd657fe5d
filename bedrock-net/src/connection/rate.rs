//! How fast a peer may make us inflate.

use tokio::time::Instant;

use crate::{Error, Limit, Result};

/// How many seconds' worth may come at once.
const BURST: u128 = 4;
const NANOS: u128 = 1_000_000_000;

/// A leaky bucket.
pub(super) struct Rate {
    per_second: usize,
    /// In billionths of a byte, so that many short waits add up to as much as one long one.
    level: u128,
    updated: Instant,
}

impl Rate {
    pub(super) fn new(per_second: usize) -> Self {
        Self { per_second, level: 0, updated: Instant::now() }
    }

    pub(super) fn charge(&mut self, bytes: usize) -> Result<()> {
        let (now, rate) = (Instant::now(), self.per_second as u128);
        let leaked = (now - self.updated).as_nanos().saturating_mul(rate);
        self.level = self.level.saturating_sub(leaked) + bytes as u128 * NANOS;
        self.updated = now;
        if self.level <= BURST * rate * NANOS {
            return Ok(());
        }
        let burst = self.level / NANOS;
        let message = format_args!(
            "a burst of {burst} inflated bytes exceeds {BURST} seconds at the rate limit of {rate}"
        );
        Err(Error::exceeded(Limit::InflateRate, message))
    }
}
