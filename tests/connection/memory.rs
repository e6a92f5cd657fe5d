//! What a batch may cost to decode, and what is still held once it is done with.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bedrock_packets::batch::{BatchLimits, BatchWriter, Compression, Key, Packets};
use bedrock_packets::nbt::{Compound, RawNbt};
use bedrock_packets::text::Text;
use bedrock_packets::{Codec, ErrorKind, Limits, Packet, PacketType, RawPacket, Str};
use wire_core::schema::Schema;
use wire_core::{Describe, Encode, Writer};
use wire_tests::heap::measure;
use wire_tests::hex;

use crate::batch::{all, codec, message, noise, reader, set_time, writer};

const MIB: usize = 1 << 20;

/// A PurchaseReceipt of 4,000 strings that aren't UTF-8.
fn receipts(extra: &[u8]) -> RawPacket {
    RawPacket::new(92, [&hex("a0 1f")[..], &[1, 0xff].repeat(4000), extra].concat())
}

fn stored(packets: &[RawPacket]) -> Vec<u8> {
    message(&mut writer(Compression::Stored), packets)
}

#[test]
fn the_packets_of_a_batch_share_one_heap_budget() {
    for extra in [&[][..], &[0]] {
        let packets = reader().read(&stored(&vec![receipts(extra); 2048])).unwrap();
        let (decoded, usage) = measure(|| packets.clone().decode(&codec()).collect::<Vec<_>>());
        assert!(usage.peak < BatchLimits::server().heap() && usage.allocations < 20 * 2048, "{usage:?}");
        assert!(decoded.iter().all(Result::is_err));
        // 32 MiB over 2,048 packets is 16 KiB, less what is lost to rounding.
        let error = decoded[2047].as_ref().unwrap_err().error();
        let (cause, note) = error.message().split_once("; ").unwrap();
        assert!(cause.starts_with("160000 bytes of heap exceed the heap limit of 163"), "{error}");
        assert!(note.starts_with("the packet's share of its batch's heap is 163"), "{error}");
        assert_eq!(&codec().decode_raw(&all(packets)[0].detach()).unwrap_err(), error);
    }
}

#[test]
fn a_heavy_packet_among_light_ones_decodes() {
    let heavy = RawPacket::new(92, [&hex("80 80 10")[..], &[0; 1 << 18]].concat());
    let packets = [vec![set_time(2), heavy], vec![set_time(1); 2046]].concat();
    let decoded = reader().read(&stored(&packets)).unwrap().decode(&codec());
    assert_eq!(decoded.map(Result::unwrap).count(), 2048);
}

#[test]
fn the_budget_can_be_set_and_a_lone_packet_has_the_codecs_limit() {
    let mut reader = reader();
    reader.set_limits(BatchLimits::server().with_heap(1000));
    let mut first = |count, codec: Codec| {
        let packets = reader.read(&stored(&vec![receipts(&[]); count])).unwrap();
        packets.decode(&codec).next().unwrap().map(drop).map_err(|error| error.error().kind())
    };
    assert_eq!(first(1, codec()), Ok(()));
    assert_eq!(first(2, codec()), Err(ErrorKind::LimitExceeded));
    assert_eq!(first(1, codec().with_limits(Limits::new().with_heap(1000))), Err(ErrorKind::LimitExceeded));
}

#[test]
fn counting_stops_one_past_the_packet_limit() {
    let error = reader().read(&[&hex("fe ff")[..], &[0x80, 0].repeat(100_000)].concat()).unwrap_err();
    assert_eq!(error.to_string(), "2049 packets or more in a batch exceed the packet limit of 2048");
}

/// How many bytes stay allocated for what `keep` makes of a batch of a MiB that starts with `first`.
fn held<T>(first: RawPacket, keep: impl FnOnce(Packets) -> T) -> usize {
    let message = stored(&[first, RawPacket::new(900, vec![0; MIB])]);
    // The first read makes the state that the thread's readers share.
    drop(reader().read(&message));
    measure(|| keep(reader().read(&message).unwrap())).1.held.try_into().unwrap()
}

fn first(packets: Packets) -> Packet {
    packets.decode(&codec()).next().unwrap().unwrap()
}

fn chat(message: &[u8]) -> RawPacket {
    codec().to_raw(&Text::chat("Alex", Str::from_wire_bytes(message))).unwrap()
}

#[test]
fn short_values_never_keep_their_batch_alive() {
    for packet in [chat(&[0xff]), chat(&[0xff; 32]), chat(b"hi"), RawPacket::new(1023, vec![7; 32])] {
        assert!(held(packet, first) < 1024);
    }
    assert!(held(chat(&[b'a'; 33]), first) > MIB);
}

#[test]
fn any_value_can_be_detached_from_its_batch() {
    let nbt = RawNbt::try_from(Compound::new().with("name", "a".repeat(40))).unwrap();
    let block_actor = RawPacket::new(56, [&[0, 0, 0], nbt.as_bytes()].concat());
    for packet in
        [chat(&[b'a'; 33]), chat(&[0xff; 33]), block_actor.clone(), RawPacket::new(1023, vec![7; 33])]
    {
        let strict = codec().with_strict(true);
        let expected = codec().decode_raw(&packet).unwrap();
        assert_eq!(strict.detach(&expected).unwrap(), expected);
        assert!(held(packet.clone(), |packets| strict.detach(&first(packets)).unwrap()) < 1024);
        assert!(held(packet, |mut packets| packets.next().unwrap().unwrap().detach()) < 1024);
    }
    let only_the_nbt = |packets| {
        let Packet::BlockActorData(packet) = first(packets) else { panic!() };
        let kept = codec().config().detach(&packet.data).unwrap();
        assert_eq!(kept, nbt);
        kept
    };
    assert!(held(block_actor, only_the_nbt) < 1024);
}

#[test]
fn drained_packets_let_go_of_their_batch() {
    let drain = |mut packets: Packets| {
        assert!(packets.nth(1).is_some());
        packets
    };
    assert_eq!(held(set_time(1), drain), 0);
}

#[test]
fn a_writer_does_not_keep_the_room_for_a_large_batch() {
    // Deflate's own state, and the most that is kept for the next batch.
    let kept = 768 << 10;
    let zeros = RawPacket::new(900, vec![0; 4 * MIB]);
    let (_, usage) = measure(|| {
        let mut writer = writer(Compression::Deflate);
        writer.push(&codec(), &zeros).unwrap();
        assert!(writer.flush().is_some());
        writer
    });
    assert!(usage.held < kept, "{usage:?}");

    // A message that stays large is lent to the caller until the writer is used again.
    let large = RawPacket::new(900, noise(4 * MIB));
    for pushes in [false, true] {
        let (_, usage) = measure(|| {
            let mut writer = writer(Compression::Stored);
            message(&mut writer, std::slice::from_ref(&large));
            if pushes {
                writer.push(&codec(), &set_time(1)).unwrap()
            } else {
                assert!(writer.flush().is_none())
            }
            writer
        });
        assert!(usage.held < kept, "{usage:?}");
    }
}

#[test]
fn an_idle_player_costs_under_16_kib() {
    let (key, large) = (Key::from_bytes([1; 32]), [RawPacket::new(900, noise(4000).repeat(25))]);
    // It goes idle by sending little, or by a flush with nothing to send.
    for sends_little in [false, true] {
        let player = || {
            let (mut reader, mut writer) = (reader(), writer(Compression::Deflate));
            reader.enable_encryption(&key);
            writer.enable_encryption(&key);
            assert_eq!(all(reader.read(&message(&mut writer, &large)).unwrap()), large);
            if sends_little {
                message(&mut writer, &[set_time(1)]);
            } else {
                assert!(writer.flush().is_none());
            }
            Box::new((reader, writer))
        };
        // The first player makes the state that the thread's players share.
        drop(player());
        let (_, usage) = measure(player);
        assert!(usage.held < 16 << 10, "{usage:?}");
    }
}

#[test]
fn a_writer_can_flush_while_its_thread_ends() {
    struct LastWords(BatchWriter, std::sync::mpsc::Sender<Vec<u8>>);

    impl Drop for LastWords {
        fn drop(&mut self) {
            self.1.send(message(&mut self.0, &vec![set_time(1); 100])).unwrap();
        }
    }

    thread_local!(static PLAYER: std::cell::Cell<Option<LastWords>> = const { std::cell::Cell::new(None) });
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(|| {
        // The thread's compressors are made after this, and so are dropped before it.
        PLAYER.set(Some(LastWords(writer(Compression::Deflate), sender)));
        message(&mut writer(Compression::Deflate), &vec![set_time(2); 100]);
    });
    assert_eq!(all(reader().read(&receiver.recv().unwrap()).unwrap()), vec![set_time(1); 100]);
}

#[test]
fn a_panic_while_encoding_leaves_the_batch_as_it_was() {
    struct Broken;

    impl Encode for Broken {
        fn encode(&self, writer: &mut Writer<'_>) -> wire_core::Result<()> {
            // The second write makes the buffer grow.
            writer.write_bytes(&[7; 100]);
            writer.write_bytes(&[7; 1000]);
            panic!("broken")
        }
    }
    impl Describe for Broken {
        const SCHEMA: &'static Schema = u8::SCHEMA;
    }
    impl PacketType for Broken {
        const ID: u16 = 900;
    }

    let mut writer = writer(Compression::Stored);
    writer.push(&codec(), &set_time(1)).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| writer.push(&codec(), &Broken))).is_err());
    assert_eq!(message(&mut writer, &[set_time(2)]), hex("fe ff 02 0a 02 02 0a 04"));

    let mut out = vec![1, 2];
    assert!(catch_unwind(AssertUnwindSafe(|| codec().encode(&Broken, &mut out))).is_err());
    assert_eq!(out, [1, 2]);
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn the_official_servers_packets_fit_their_shares_of_the_fullest_batch() {
    let client = Codec::client(codec().version());
    let captures = wire_tests::captures();
    let mut packets: Vec<_> =
        captures.iter().map(|it| RawPacket::from_bytes(it.bytes.clone()).unwrap()).collect();
    packets.resize(65_536, RawPacket::new(900, vec![0; 990]));
    let batch = bedrock_packets::batch::split(&stored(&packets), BatchLimits::client()).unwrap();
    assert_eq!(batch.decode(&client).take(captures.len()).map(Result::unwrap).count(), 10);
}
