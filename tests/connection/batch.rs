//! Framing and compression.

use bedrock_packets::batch::{
    self, BatchErrorKind, BatchLimits, BatchReader, BatchWriter, Compression, Key, Packets, Transport,
};
use bedrock_packets::connection::{PlayStatus, Status};
use bedrock_packets::{Codec, ErrorKind, Packet, RawPacket, SubClient, Version};
use proptest::prelude::*;
use wire_tests::{heap, hex};

pub fn codec() -> Codec {
    Codec::server(Version::V2168)
}

/// A server's reader once compression is agreed.
pub fn reader() -> BatchReader {
    let mut reader = BatchReader::server(Transport::RakNet);
    reader.enable_compression();
    reader
}

/// A writer that compresses all that it can.
pub fn writer(compression: Compression) -> BatchWriter {
    let mut writer = BatchWriter::new(Transport::RakNet);
    writer.enable_compression(compression, 1);
    writer
}

pub fn set_time(time: u8) -> RawPacket {
    RawPacket::new(10, vec![time * 2])
}

pub fn all(packets: Packets) -> Vec<RawPacket> {
    packets.map(Result::unwrap).collect()
}

pub fn message(writer: &mut BatchWriter, packets: &[RawPacket]) -> Vec<u8> {
    packets.iter().for_each(|packet| writer.push(&codec(), packet).unwrap());
    writer.flush().unwrap().to_vec()
}

/// Bytes that don't compress.
pub fn noise(len: usize) -> Vec<u8> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(1), next).map(|state| state.to_be_bytes()[0]).take(len).collect()
}

#[test]
fn each_batch_has_its_own_marker() {
    let mut reader = reader();
    for batch in ["fe ff 02 0a 00", "fe 01 03 08 02 0a 00", "fe 00 63 e2 62 00 00"] {
        assert_eq!(all(reader.read(&hex(batch)).unwrap()), [set_time(0)], "{batch}");
        assert_eq!(all(batch::split(&hex(batch), BatchLimits::server()).unwrap()), [set_time(0)]);
        assert_eq!(all(batch::split(&hex(batch)[1..], BatchLimits::server()).unwrap()), [set_time(0)]);
    }
}

#[test]
fn the_prefix_and_the_marker_depend_on_the_transport_and_the_step() {
    for (transport, has_marker, bytes) in [
        (Transport::RakNet, false, "fe 02 0a 00"),
        (Transport::RakNet, true, "fe ff 02 0a 00"),
        (Transport::NetherNet, false, "02 0a 00"),
        (Transport::NetherNet, true, "ff 02 0a 00"),
    ] {
        let (mut reader, mut writer) = (BatchReader::server(transport), BatchWriter::new(transport));
        if has_marker {
            reader.enable_compression();
            writer.enable_compression(Compression::Deflate, 256);
        }
        assert_eq!(message(&mut writer, &[set_time(0)]), hex(bytes));
        assert_eq!(all(reader.read(&hex(bytes)).unwrap()), [set_time(0)]);
    }
}

#[test]
fn empty_things() {
    assert_eq!(reader().read(&hex("fe ff")).unwrap().len(), 0);
    let error = reader().read(&hex("fe ff 00")).unwrap().next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "packet 0 of the batch: Packet.header at byte 0: 1 byte needed, 0 left");
    assert_eq!(writer(Compression::Deflate).flush(), None);
    assert!(writer(Compression::Deflate).flush_shared().is_none());
}

#[test]
fn a_bad_batch_is_refused_with_its_cause_and_the_next_is_read() {
    use BatchErrorKind::{Corrupt, Malformed, UnsupportedCompression};

    let mut reader = reader();
    for (batch, kind, cause) in [
        ("", Malformed, "found an empty message"),
        ("ff 02 0a 00", Malformed, "expected 0xfe to start a batch, found 0xff"),
        ("fe", Malformed, "ends before its compression marker"),
        ("fe 02 00", UnsupportedCompression, "marker 0x02"),
        ("fe 00", Corrupt, "cut short"),
        ("fe 00 63 e2 62", Corrupt, "at byte 3: it is cut short"),
        ("fe 00 63 e2 62 00 00 aa bb", Corrupt, "2 more follow its end"),
        ("fe 00 07", Corrupt, "deflate"),
        ("fe 01", Corrupt, "snappy"),
        ("fe 01 04 08 02 0a 00", Corrupt, "snappy"),
    ] {
        let error = reader.read(&hex(batch)).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{batch}: {error:?}");
        assert_eq!(all(reader.read(&hex("fe 00 63 e2 62 00 00")).unwrap()), [set_time(0)]);
    }
}

#[test]
fn a_bad_packet_comes_with_its_bytes_and_the_others_decode() {
    let batch = hex("fe ff  05 02 00000000  03 02 0000  03 80 80 01  05 02 00000003  09 0a 00");
    let results: Vec<_> = reader().read(&batch).unwrap().decode(&codec()).collect();
    let status = |status| Ok(Packet::from(PlayStatus::default().with_status(status)));
    assert_eq!(results.len(), 5);
    assert_eq!((&results[0], &results[3]), (&status(Status::LoginSuccess), &status(Status::PlayerSpawn)));
    for (index, bytes, kind, path) in [
        (1, "02 0000", ErrorKind::UnexpectedEnd, "PlayStatus.status"),
        (2, "80 80 01", ErrorKind::OutOfRange, "Packet.header"),
        (4, "09 0a 00", ErrorKind::UnexpectedEnd, "Packet.length"),
    ] {
        let error = results[index].as_ref().unwrap_err();
        assert_eq!((error.index(), error.bytes()), (index, &hex(bytes)));
        assert_eq!((error.error().kind(), error.error().path().as_str()), (kind, path));
    }
}

#[test]
fn typed_and_raw_packets_share_a_batch_and_a_failed_one_leaves_no_trace() {
    let mut writer = writer(Compression::Stored);
    writer.push(&codec(), &PlayStatus::default().with_status(Status::PlayerSpawn)).unwrap();
    writer.push(&codec(), &RawPacket::new(1024, vec![1])).unwrap_err();
    writer.push(&codec(), &RawPacket::new(129, vec![1]).with_sender(SubClient::new(1).unwrap())).unwrap();
    assert_eq!((writer.pending_packets(), writer.pending_bytes()), (2, 10));
    assert_eq!(writer.flush().unwrap(), hex("fe ff 05 02 00000003 03 81 09 01"));
    assert_eq!((writer.pending_packets(), writer.pending_bytes()), (0, 0));
}

#[test]
fn a_length_takes_as_many_bytes_as_it_needs() {
    for (len, prefix) in [(127, "7f"), (128, "80 01"), (16_383, "ff 7f"), (16_384, "80 80 01")] {
        let packets = [set_time(0), RawPacket::new(9, noise(len - 1)), set_time(1)];
        let expected =
            [&hex("fe ff 02 0a 00")[..], &hex(prefix), &[9], &noise(len - 1), &hex("02 0a 02")].concat();
        assert_eq!(message(&mut writer(Compression::Stored), &packets), expected);
        assert_eq!(all(reader().read(&expected).unwrap()), packets);
    }
}

#[test]
fn a_batch_is_compressed_from_the_threshold_up_if_that_helps() {
    let marker = |compression, threshold, body: Vec<u8>| {
        let mut writer = BatchWriter::new(Transport::RakNet);
        writer.enable_compression(compression, threshold);
        message(&mut writer, &[RawPacket::new(9, body)])[1]
    };
    for (compression, expected) in [(Compression::Deflate, 0), (Compression::Snappy, 1)] {
        assert_eq!(marker(compression, 100, vec![0; 98]), expected);
        assert_eq!(marker(compression, 100, vec![0; 97]), 0xff);
        assert_eq!(marker(compression, 0, vec![0; 98]), 0xff);
        assert_eq!(marker(compression, 100, noise(500)), 0xff);
    }
}

#[test]
fn a_higher_level_gives_a_smaller_batch() {
    let packets = [RawPacket::new(9, noise(20_000).iter().map(|byte| byte % 4).collect::<Vec<_>>())];
    let mut writer = writer(Compression::Deflate);
    let sizes = [0, 1, 200].map(|level| {
        writer.set_compression_level(level);
        let message = message(&mut writer, &packets);
        assert_eq!(all(reader().read(&message).unwrap()), packets);
        message.len()
    });
    assert!(sizes[0] > sizes[1] && sizes[1] > sizes[2], "{sizes:?}");
}

#[test]
fn packets_that_are_kept_survive_later_batches() {
    for compression in [Compression::Deflate, Compression::Snappy, Compression::Stored] {
        let (mut reader, mut writer) = (reader(), writer(compression));
        let batch = |time| vec![set_time(time); 50];
        let kept = [1, 2, 3].map(|time| all(reader.read(&message(&mut writer, &batch(time))).unwrap()));
        assert_eq!(kept, [1, 2, 3].map(batch));
    }
}

#[test]
fn forwarding_allocates_nothing_once_the_buffers_have_grown() {
    let key = Key::from_bytes([1; 32]);
    for compression in [Compression::Deflate, Compression::Snappy, Compression::Stored] {
        let (mut source, mut reader, mut sink) = (writer(compression), reader(), writer(compression));
        source.enable_encryption(&key);
        reader.enable_encryption(&key);
        sink.enable_encryption(&key);
        let packets: Vec<_> =
            (0..64).map(|index| RawPacket::new(19, vec![index; 3 * usize::from(index)])).collect();
        let allocations = [(); 3].map(|()| {
            let message = message(&mut source, &packets);
            let ((), usage) = heap::measure(|| {
                reader
                    .read(&message)
                    .unwrap()
                    .for_each(|packet| sink.push(&codec(), &packet.unwrap()).unwrap());
                assert!(sink.flush() == Some(&message));
            });
            usage.allocations
        });
        assert_eq!(allocations[1..], [0, 0], "{compression:?}");
    }
}

#[test]
fn the_halves_work_in_different_threads() {
    let (mut reader, mut writer) = (reader(), writer(Compression::Deflate));
    let message = std::thread::spawn(move || message(&mut writer, &[set_time(5)])).join().unwrap();
    let packets = std::thread::spawn(move || reader.read(&message).unwrap()).join().unwrap();
    assert_eq!(all(packets), [set_time(5)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_batches_come_back(
        compression in prop::sample::select(&[Compression::Deflate, Compression::Snappy, Compression::Stored][..]),
        batches in prop::collection::vec(prop::collection::vec((0..1024_u16, 0..3000_usize, 1..255_u8), 1..6), 1..5),
    ) {
        let (mut reader, mut writer) = (reader(), writer(compression));
        for batch in batches {
            let packet = |&(id, len, spread): &(u16, usize, u8)| {
                RawPacket::new(id, noise(len).iter().map(|byte| byte % spread).collect::<Vec<_>>())
            };
            let packets: Vec<_> = batch.iter().map(packet).collect();
            prop_assert_eq!(all(reader.read(&message(&mut writer, &packets)).unwrap()), packets);
        }
    }
}
