//! Batches. The first byte chooses the transport, the compression to write with, and encryption.

#![no_main]

use bedrock_packets::batch::{BatchLimits, BatchReader, BatchWriter, Compression, Key, Transport};
use bedrock_packets::{Codec, RawPacket, Version};
use wire_fuzz::{BUDGET, within};

/// The inflater's own state.
const STATE: usize = 64 << 10;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let transport = if choice & 1 == 0 { Transport::RakNet } else { Transport::NetherNet };
    let new_reader = || {
        let mut reader = BatchReader::new(transport, BatchLimits::server().with_size(4 * BUDGET));
        reader.enable_compression();
        reader
    };
    let (mut reader, key) = (new_reader(), Key::from_bytes([7; 32]));
    let Ok(packets) = within(4 * BUDGET + STATE + input.len(), || reader.read(input)) else { return };
    let (whole, packets): (_, Vec<RawPacket>) = (packets.clone(), packets.flatten().collect());

    let mut writer = BatchWriter::new(transport);
    writer.enable_compression(
        [Compression::Stored, Compression::Snappy, Compression::Deflate, Compression::Stored]
            [usize::from(choice >> 1 & 3)],
        1,
    );
    if choice & 8 != 0 {
        writer.enable_encryption(&key);
        reader.enable_encryption(&key);
    }
    packets.iter().for_each(|packet| writer.push(&Codec::server(Version::V2207), packet).unwrap());
    if let Some(message) = writer.flush() {
        assert_eq!(reader.read(message).unwrap().map(Result::unwrap).collect::<Vec<_>>(), packets);
    }
    writer.push_batch(whole);
    let forwarded = writer.flush().map(|message| reader.read(message).unwrap()).unwrap_or_default();
    assert_eq!(forwarded.flatten().collect::<Vec<_>>(), packets);

    let mut encrypted = new_reader();
    encrypted.enable_encryption(&key);
    assert!(encrypted.read(input).is_err(), "a batch with no key passed the checksum");
});
