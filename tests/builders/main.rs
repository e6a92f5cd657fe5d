//! What a server builds: commands, forms, sub-chunks, skins and lists.

mod commands;
mod conversions;
mod forms;
mod skins;
mod sub_chunks;

use bedrock_packets::{Codec, EncodePacket, Version};
use wire_tests::{heap, hex};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

fn assert_passes(packet: &impl EncodePacket) {
    for &version in Version::ALL {
        assert_eq!(Codec::server(version).check(packet), Ok(()));
    }
}

/// `expected` is worked out from the layouts, at 2168.
fn assert_bytes(packet: &impl EncodePacket, expected: &str) {
    assert_eq!(Codec::server(Version::V2168).to_bytes(packet).unwrap(), hex(expected));
    assert_passes(packet);
}
