//! The way from the login to the spawn, for both sides.

mod client;
mod download;
mod pack;
mod registries;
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
use crate::{Connection, ErrorKind, Limit, Result};

impl Connection {
    /// Waits for a packet of one type, unless it came early, and holds any others for the program.
    async fn expect<T: PacketType + for<'de> Decode<'de>>(&mut self) -> Result<T> {
        let raw = match self.receiver.reclaim(T::ID) {
            Some(early) => early,
            None => self.receiver.expect(&[T::ID]).await?,
        };
        Ok(self.codec().decode_raw_as(&raw)?)
    }

    /// Runs one step, for a bounded time. A step that fails leaves the peer halfway, so it ends the connection.
    async fn step<T>(&mut self, what: &str, work: impl AsyncFnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let time = self.receiver.limits.spawn_time;
        let mut error = match within(Limit::SpawnTime, time, what, work(self)).await {
            Ok(done) => return Ok(done),
            Err(error) => error,
        };
        // A send can find the connection ended while the peer's `Disconnect` is still unread, and that says more.
        if error.kind() == ErrorKind::Closed {
            error = self.receiver.expect(&[]).await.err().unwrap_or(error);
        }
        let reason = match error.kind() {
            ErrorKind::Exceeded(Limit::SpawnTime) => DisconnectReason::Timeout,
            ErrorKind::Malformed | ErrorKind::Packet => DisconnectReason::BadPacket,
            _ => DisconnectReason::Disconnected,
        };
        Err(self.sender().fail(reason, error))
    }
}
