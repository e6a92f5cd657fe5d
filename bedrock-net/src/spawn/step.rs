//! Runs one call on the way to the spawn, for as long as it makes progress.

use std::mem;
use std::time::Duration;

use bedrock_packets::PacketType;
use bedrock_packets::connection::DisconnectReason;
use bedrock_packets::login::Player;
use bedrock_packets::player::Platform;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use wire_core::Decode;

use crate::{Connection, Error, ErrorKind, Limit, Result, Sender};

/// What a connection keeps for its spawn.
#[derive(Debug, Default)]
pub(crate) struct SpawnState {
    /// The player's, on a server.
    pub(super) platform: Platform,
    /// Whether a call has begun and not returned.
    is_halfway: bool,
}

impl SpawnState {
    pub(crate) fn of(player: &Player) -> Self {
        Self { platform: player.client_data.platform(), is_halfway: false }
    }
}

/// Told whenever the peer has brought a step nearer to its end, which a packet that it may repeat at will doesn't.
#[derive(Default)]
pub(super) struct Progress(Notify);

impl Progress {
    pub(super) fn note(&self) {
        self.0.notify_one();
    }

    /// Returns once there has been none for `time`.
    async fn stalled(&self, sender: &Sender, time: Duration) {
        loop {
            let quiet = async {
                // The peer cannot answer what it doesn't have yet, so a queue that drains is progress too.
                if timeout(time, sender.ready()).await.is_ok() {
                    sleep(time).await;
                }
            };
            tokio::select! {
                biased;
                () = self.0.notified() => {}
                () = quiet => return,
            }
        }
    }
}

impl Connection {
    /// Waits for a packet of one type, unless it came early, and holds any others for the program.
    pub(super) async fn expect<T: PacketType + for<'de> Decode<'de>>(
        &mut self,
        progress: &Progress,
    ) -> Result<T> {
        let raw = match self.receiver.reclaim(T::ID) {
            Some(early) => early,
            None => self.receiver.expect(&[T::ID]).await?,
        };
        progress.note();
        Ok(self.codec().decode_raw_as(&raw)?)
    }

    /// Runs one step. A step that fails leaves the peer halfway, so it ends the connection.
    pub(super) async fn step<T>(
        &mut self,
        what: &str,
        work: impl AsyncFnOnce(&mut Self, &Progress) -> Result<T>,
    ) -> Result<T> {
        let (sender, time, progress) =
            (self.sender().clone(), self.receiver.limits.spawn_time, Progress::default());
        let outcome = if mem::replace(&mut self.spawn.is_halfway, true) {
            Err(Error::new(
                ErrorKind::Setting,
                format_args!("{what} cannot follow a call that was cancelled"),
            ))
        } else {
            tokio::select! {
                outcome = work(self, &progress) => outcome,
                () = progress.stalled(&sender, time) => {
                    let message = format_args!("{what} stalled for longer than the limit of {time:?}");
                    Err(Error::exceeded(Limit::SpawnTime, message))
                }
            }
        };
        self.spawn.is_halfway = false;
        let mut error = match outcome {
            Ok(done) => return Ok(done),
            Err(error) => error,
        };
        // A send can find the connection ended while the peer's last word is still unread, and that says more.
        if error.kind() == ErrorKind::Closed {
            error = self.next_unless_refused(&[]).await.err().unwrap_or(error);
        }
        let reason = match error.kind() {
            ErrorKind::Exceeded(Limit::SpawnTime) => DisconnectReason::Timeout,
            ErrorKind::Malformed | ErrorKind::Packet => DisconnectReason::BadPacket,
            _ => DisconnectReason::Disconnected,
        };
        Err(sender.fail(reason, error))
    }
}
