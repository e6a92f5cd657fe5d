//! Translating packets beside decoding and encoding them, and mapping the blocks of a column beside a copy.

use std::hint::black_box;

use bedrock_packets::terrain::LevelChunk;
use bedrock_packets::{BlockId, Codec, Packet, RawPacket, Version};

use crate::random::Random;
use crate::terrain::{self, row};
use crate::timing::job;
use crate::traffic;

const FROM: Version = Version::V2168;
const TO: Version = Version::V2259;

fn translate(name: &str, packets: &[&Packet]) {
    let codec = Codec::server(FROM).with_direction_check(false);
    let packets: Vec<RawPacket> = packets.iter().map(|packet| codec.to_raw(*packet).unwrap()).collect();
    let ours = job(|| packets.iter().for_each(|raw| _ = black_box(codec.translate(raw, TO).unwrap())));
    let again = |raw| codec.to_raw(&codec.decode_raw(raw).unwrap()).unwrap();
    let floor = job(|| packets.iter().for_each(|raw| _ = black_box(again(raw))));
    row(&format!("Translating {name}"), packets.len(), ours, "a decode and an encode", floor);
}

fn map_blocks() {
    let (kind, column) = terrain::column();
    let chunk = LevelChunk::of(&column).unwrap();
    let payload = chunk.payload.clone();
    let mut packet = Packet::from(chunk);
    let ours = job(|| packet.map_block_ids(|id| BlockId(id.0 ^ 1)).unwrap());
    row(&format!("`map_block_ids` on a {kind} column"), 1, ours, "a copy", job(|| payload.to_vec()));
}

pub fn run() {
    let packets = Random::new().list(3000..3001, traffic::packet);
    for name in ["PlayerAuthInput", "MoveActorDelta", "AddActor", "InventoryContent"] {
        translate(&format!("`{name}`"), &Vec::from_iter(packets.iter().filter(|it| it.name() == name)));
    }
    translate("the mixed stream", &Vec::from_iter(&packets));
    map_blocks();
}
