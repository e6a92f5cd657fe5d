//! What a listener keeps up to date in the background.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::gate::Gate;
use crate::issuer::backoff;

const NAME_INTERVAL: Duration = Duration::from_secs(30);

/// Fetches the issuer's keys before a player needs them, and tries until it has them.
///
/// Only the first failure is reported, since a server may be offline for good. Each player who is refused for the lack
/// of keys is reported too.
pub(super) async fn fetch_keys(gate: Arc<Gate>, listener: SocketAddr) {
    let mut failures = 0u32;
    while let Err(error) = gate.settings.issuer.refresh().await {
        if failures == 0 {
            gate.report(listener, &error);
        }
        failures = failures.saturating_add(1);
        sleep(backoff(failures)).await;
    }
}

/// Follows the public names as their addresses change.
pub(super) async fn follow_names(gate: Arc<Gate>, listener: SocketAddr) {
    loop {
        sleep(NAME_INTERVAL).await;
        gate.candidates.refresh(|error| gate.report(listener, error)).await;
    }
}
