//! What a dump shows beyond a packet's wire form. JSON has none of it.

mod chunk_view;
mod names;
mod terrain;
mod tokens;

use bedrock_packets::command::AvailableCommands;
use bedrock_packets::connection::{Login, ServerToClientHandshake, SubClientLogin};
use bedrock_packets::movement::ClientMovementPredictionSync;
use bedrock_packets::terrain::{ClientCacheMissResponse, LevelChunk, SubChunk};
use bedrock_packets::wire_core::inspect::Dump;
use bedrock_packets::{Codec, Packet, PacketType, RawPacket};

/// `codec` isn't checking, so a value that is out of bounds hides nothing.
pub(crate) fn annotate<'de>(dump: Dump<'de>, packet: &RawPacket, codec: &Codec) -> Dump<'de> {
    match packet.id() {
        Login::ID | SubClientLogin::ID | ServerToClientHandshake::ID => tokens::open(dump),
        ClientMovementPredictionSync::ID => names::flag_set(dump),
        AvailableCommands::ID | LevelChunk::ID | SubChunk::ID | ClientCacheMissResponse::ID => {
            match codec.decode_raw(packet) {
                Ok(Packet::AvailableCommands(commands)) => names::arguments(dump, &commands),
                Ok(Packet::LevelChunk(chunk)) => terrain::level_chunk(dump, &chunk, codec.config()),
                Ok(Packet::SubChunk(chunk)) => terrain::sub_chunk(dump, &chunk, codec.config()),
                Ok(Packet::ClientCacheMissResponse(_)) => terrain::blobs(dump, codec.config()),
                _ => dump,
            }
        }
        _ => names::actor_flags(dump),
    }
}
