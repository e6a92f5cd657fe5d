//! NBT, item user data and chunk payloads.

mod chunk;
mod chunk_oddities;
mod chunk_states;
mod corpus;
mod limits;
mod nbt_tree;
mod nbt_view;
mod nbt_wire;
mod properties;
mod streams;
mod user_data;

use bedrock_packets::{Codec, Version};
use wire_core::Config;
use wire_tests::heap;

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

fn server() -> Config {
    *Codec::server(Version::V2168).config()
}

fn client() -> Config {
    *Codec::client(Version::V2168).config()
}

fn strict() -> Config {
    server().with_strict(true)
}

/// A count or a palette entry: zigzag, then LEB128.
fn varint(value: i32) -> Vec<u8> {
    let mut folded = (value << 1 ^ value >> 31).cast_unsigned();
    let mut bytes = Vec::new();
    while folded >= 0x80 {
        bytes.push(folded as u8 | 0x80);
        folded >>= 7;
    }
    bytes.push(folded as u8);
    bytes
}
