//! How fast a peer may make us inflate.

use tokio::time::Instant;

use super::queue::Queued;
use crate::{Error, Limit, Result};

/// How many seconds' worth may come at once.
const BURST: u128 = 4;
const NANOS: u128 = 1_000_000_000;

/// A leaky bucket, which goes by the time at which a batch arrived, however late the program reads it. Its amounts are
/// in billionths of a byte, so that many short waits add up to as much as one long one.
pub(super) struct Rate {
    per_second: usize,
    level: u128,
    /// The largest batch since the bucket was last empty. It isn't held against the peer, since one batch is for the
    /// limit on a batch's size to judge.
    largest: u128,
    /// What the peer could have sent while a full queue held it back, and may now make up for.
    credit: u128,
    updated: Instant,
}

impl Rate {
    pub(super) fn new(per_second: usize) -> Self {
        Self { per_second, level: 0, largest: 0, credit: 0, updated: Instant::now() }
    }

    pub(super) fn charge(&mut self, bytes: usize, arrival: &Queued) -> Result<()> {
        let (rate, amount) = (self.per_second as u128, bytes as u128 * NANOS);
        self.level =
            self.level.saturating_sub((arrival.since - self.updated).as_nanos().saturating_mul(rate));
        self.largest = if self.level == 0 { amount } else { self.largest.max(amount) };
        self.level += amount;
        self.credit = self.credit.saturating_add(arrival.full_for.as_nanos().saturating_mul(rate));
        self.updated = arrival.since;

        let excess = self.level.saturating_sub(BURST * rate * NANOS + self.largest);
        if excess <= self.credit {
            self.credit -= excess;
            self.level -= excess;
            return Ok(());
        }
        let burst = self.level / NANOS;
        let message = format_args!(
            "a burst of {burst} inflated bytes exceeds {BURST} seconds at the rate limit of {rate}"
        );
        Err(Error::exceeded(Limit::InflateRate, message))
    }
}
