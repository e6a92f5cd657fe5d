//! What a bot knows, from packets with no I/O and over connections.

mod actors;
mod connected;
mod damaged;
mod items;
mod real_terrain;
mod terrain;

use bedrock_net::bot::Sight;
use bedrock_net::{GameData, Result};
use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, Packet, Version};

/// A sight that is shown packets as they come off the wire.
struct Fed(Sight);

impl Fed {
    fn new() -> Self {
        Self::start(Sight::new(GameData::built_in()), StartGame::default())
    }

    fn start(sight: Sight, start: StartGame) -> Self {
        let mut fed = Self(sight);
        fed.feed(start);
        fed
    }

    /// Gives the replies, which must pass the game's checks, and the outcome.
    fn try_feed(&mut self, packet: impl Into<Packet>) -> (Vec<Packet>, Result<()>) {
        let (codec, mut replies) = (Codec::client(Version::V2225), Vec::new());
        let packet = codec.decode(&codec.to_bytes(&packet.into()).unwrap()).unwrap();
        let outcome = self.0.receive(&packet, &mut replies);
        replies.iter().for_each(|reply| codec.check(reply).unwrap());
        (replies, outcome)
    }

    #[track_caller]
    fn feed(&mut self, packet: impl Into<Packet>) -> Vec<Packet> {
        let (replies, outcome) = self.try_feed(packet);
        outcome.unwrap();
        replies
    }

    /// The name of a block, without `minecraft:`.
    fn name(&self, position: [i32; 3]) -> Option<&str> {
        Some(self.0.terrain().block(position)?.name.trim_start_matches("minecraft:"))
    }
}

/// The same bytes in every run.
fn scrambled(len: u64) -> Vec<u8> {
    (0..len).map(|index| bedrock_packets::chunk::blob_id(&index.to_le_bytes()) as u8).collect()
}
