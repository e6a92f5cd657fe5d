//! Remembers the offers that proxies have forwarded, so that one which was overheard cannot take a player's places.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use bedrock_packets::login::Forwarding;
use tokio::time::Instant;

use crate::{Error, ErrorKind, Result};

/// Longer than a token is valid, from its earliest moment to its last and with the verifier's leeway.
const KEPT: Duration = Forwarding::VALIDITY.saturating_mul(3);

/// Only a trusted proxy can add one, so they grow with the joins of the last minutes.
#[derive(Default)]
pub(super) struct Nonces {
    seen: HashSet<u128>,
    by_age: VecDeque<(Instant, u128)>,
}

impl Nonces {
    pub(super) fn spend(&mut self, nonce: u128) -> Result<()> {
        while let Some(&(time, old)) = self.by_age.front()
            && time.elapsed() > KEPT
        {
            self.by_age.pop_front();
            self.seen.remove(&old);
        }
        if !self.seen.insert(nonce) {
            return Err(Error::new(ErrorKind::Login, "the proxy's offer has come before, so it is a replay"));
        }
        self.by_age.push_back((Instant::now(), nonce));
        Ok(())
    }
}
