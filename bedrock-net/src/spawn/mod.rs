//! The way from the login to the spawn, for both sides.

mod client;
mod download;
mod pack;
mod server;
mod upload;
mod view;
mod world;

use bedrock_packets::PacketType;
use bedrock_packets::connection::DisconnectReason;
pub use client::{JoinOptions, Joined};
pub use pack::ResourcePack;
pub use view::View;
use wire_core::Decode;
pub use world::World;

use crate::limits::within;
use crate::{Connection, ErrorKind, Limit, Limits, Result, Sender};

impl Connection {
    /// Waits for a packet of one type, unless it came early, and holds any others for the program.
    async fn expect<T: PacketType + for<'de> Decode<'de>>(&mut self) -> Result<T> {
        let raw = match self.receiver.reclaim(T::ID) {
            Some(early) => early,
            None => self.receiver.expect(&[T::ID]).await?,
        };
        Ok(self.codec().decode_raw_as(&raw)?)
    }
}

/// Bounds the time of a step. A step that fails leaves the peer halfway, so it ends the connection.
async fn step<T>(
    sender: Sender,
    limits: Limits,
    what: &str,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    within(Limit::SpawnTime, limits.spawn_time, what, work).await.map_err(|error| {
        let reason = match error.kind() {
            ErrorKind::Exceeded(Limit::SpawnTime) => DisconnectReason::Timeout,
            ErrorKind::Malformed | ErrorKind::Packet => DisconnectReason::BadPacket,
            _ => DisconnectReason::Disconnected,
        };
        sender.fail(reason, error)
    })
}
