//! Passing a batch on to another connection.

use bedrock_packets::batch::{
    self, BatchLimits, BatchReader, BatchWriter, Compression, Key, Packets, Transport,
};
use wire_tests::hex;

use crate::batch::{all, codec, message, reader, set_time, writer};

/// Two SetTime packets in a deflate block that is stored, which our writer never makes.
const FOREIGN: &str = "00 01 0600 f9ff 020a02 020a04";

fn split(text: &str) -> Packets {
    batch::split(&hex(text), BatchLimits::client()).unwrap()
}

fn flushed(mut writer: BatchWriter) -> Vec<u8> {
    writer.flush().unwrap().to_vec()
}

#[test]
fn a_batch_that_was_looked_at_keeps_its_compressed_bytes_across_transports_and_keys() {
    let (key, packets) = (Key::from_bytes([7; 32]), split(FOREIGN));
    assert_eq!(all(packets.clone()), [set_time(1), set_time(2)]);
    let mut encrypted = writer(Compression::Deflate);
    encrypted.enable_encryption(&key);
    encrypted.push_batch(packets);
    assert_eq!((encrypted.pending_packets(), encrypted.pending_bytes()), (2, 6));

    let mut reader = reader();
    reader.enable_encryption(&key);
    let mut plain = BatchWriter::new(Transport::NetherNet);
    plain.enable_compression(Compression::Deflate, 256);
    plain.push_batch(reader.read(encrypted.flush().unwrap()).unwrap());
    assert_eq!(plain.flush().unwrap(), hex(FOREIGN));
    assert_eq!(message(&mut plain, &[set_time(3)]), hex("ff 020a06"));
}

#[test]
fn a_batch_that_changed_is_written_anew() {
    let with = |work: fn(&mut BatchWriter, Packets)| {
        let mut writer = writer(Compression::Deflate);
        work(&mut writer, split(FOREIGN));
        all(reader().read(&flushed(writer)).unwrap())
    };
    let shortened = with(|writer, mut packets| {
        packets.next();
        writer.push_batch(packets);
    });
    let followed = with(|writer, packets| {
        writer.push_batch(packets);
        writer.push(&codec(), &set_time(3)).unwrap();
    });
    let doubled =
        with(|writer, packets| [packets.clone(), packets].into_iter().for_each(|it| writer.push_batch(it)));
    assert_eq!(shortened, [2].map(set_time));
    assert_eq!(followed, [1, 2, 3].map(set_time));
    assert_eq!(doubled, [1, 2, 1, 2].map(set_time));
}

#[test]
fn a_peer_gets_only_the_compression_that_it_agreed_to() {
    let mut never = BatchWriter::new(Transport::RakNet);
    never.enable_compression(Compression::Deflate, 0);
    let unmarked = BatchWriter::new(Transport::RakNet);
    for (mut writer, start) in [(writer(Compression::Snappy), "feff"), (never, "feff"), (unmarked, "fe")] {
        writer.push_batch(split(FOREIGN));
        assert_eq!(flushed(writer), hex(&format!("{start} 020a02 020a04")));
    }

    let mut compressing = writer(Compression::Deflate);
    compressing.push_batch(split(&format!("ff {}", "020a02".repeat(99))));
    let message = flushed(compressing);
    assert!(message[1] == 0 && message.len() < 99);
}

#[test]
fn a_malformed_length_is_not_passed_on_to_swallow_the_next_packet() {
    for (text, kept) in [("00 01 0500 faff 020a02 7f0a", &[1, 3][..]), ("ff 7f0a", &[3])] {
        let mut writer = BatchWriter::new(Transport::RakNet);
        writer.push_batch(split(text));
        assert_eq!(writer.pending_packets(), kept.len() - 1);
        let sent = message(&mut writer, &[set_time(3)]);
        let packets = BatchReader::server(Transport::RakNet).read(&sent).unwrap();
        assert_eq!(all(packets), Vec::from_iter(kept.iter().copied().map(set_time)));
    }

    let mut writer = writer(Compression::Deflate);
    writer.push_batch(split("00 01 0500 faff 020a02 7f0a"));
    assert_eq!(flushed(writer), hex("fe ff 020a02"));
}
