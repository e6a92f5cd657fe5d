//! How much a decode allocates: little for the usual packets, and within the budget for any.

use bedrock_packets::actor::{SetActorData, UpdateAttributes};
use bedrock_packets::inventory::InventoryContent;
use bedrock_packets::movement::{Input, MoveActorDelta, MovePlayer, PlayerAuthInput};
use bedrock_packets::terrain::LevelChunk;
use bedrock_packets::{Codec, Error, ErrorKind, Packet, PacketType, Version};
use bytes::Bytes;
use wire_core::Wire;
use wire_tests::heap::measure;
use wire_tests::{hex, workloads};

/// Room for the error: its message, and its path at the depth limit.
pub const ERROR_SIZE: usize = 16 << 10;

fn server() -> Codec {
    Codec::server(Version::V2168)
}

/// As from a batch. The first clone of a `Bytes` allocates its reference count.
pub fn shared(bytes: impl Into<Bytes>) -> Bytes {
    let bytes = bytes.into();
    drop(bytes.clone());
    bytes
}

fn allocations<T: PacketType + Wire>(name: &str) -> usize {
    let bytes = shared(workloads().into_iter().find(|sample| sample.name == name).unwrap().bytes);
    let typed = measure(|| server().decode_as::<T>(&bytes).map(drop).unwrap()).1.allocations;
    assert_eq!(measure(|| server().decode(&bytes).unwrap()).1.allocations, typed, "{name} as a `Packet`");
    typed
}

#[test]
fn frequent_packets_allocate_once_at_most() {
    assert_eq!(allocations::<PlayerAuthInput>("player_auth_input"), 0);
    assert_eq!(allocations::<MovePlayer>("move_player"), 0);
    assert_eq!(allocations::<MoveActorDelta>("move_actor_delta"), 0);
    assert_eq!(allocations::<LevelChunk>("level_chunk"), 0);
    assert_eq!(allocations::<SetActorData>("set_actor_data"), 1);
    assert_eq!(allocations::<UpdateAttributes>("update_attributes"), 1);
    assert_eq!(allocations::<InventoryContent>("inventory_content"), 1);
}

#[test]
fn every_input_at_once_allocates_nothing() {
    let packet = PlayerAuthInput::default()
        .with_inputs((0..66).map(Input::Other).collect::<bedrock_packets::movement::InputSet>());
    let bytes = shared(server().to_bytes(&packet).unwrap());
    let (found, usage) = measure(|| {
        server().decode_as::<PlayerAuthInput>(&bytes).unwrap().inputs.contains(Input::InternalUpdate)
    });
    assert_eq!((found, usage.allocations), (true, 0));
}

#[test]
fn a_packet_is_cheap_to_move() {
    assert!(size_of::<Packet>() <= 256, "{} bytes", size_of::<Packet>());
}

#[test]
fn encoding_into_a_used_buffer_allocates_nothing() {
    let mut out = Vec::with_capacity(64 << 10);
    for sample in workloads() {
        let packet = server().decode(&sample.bytes).unwrap();
        assert_eq!(
            measure(|| server().encode(&packet, &mut out).unwrap()).1.allocations,
            0,
            "{}",
            sample.name
        );
    }
}

fn varuint(value: usize) -> Vec<u8> {
    let groups = (usize::BITS - (value | 1).leading_zeros()).div_ceil(7);
    (0..groups).map(|group| (value >> (7 * group)) as u8 & 0x7f | u8::from(group + 1 < groups) << 7).collect()
}

/// `start`, then a list of `count` times `item`, then `end`.
fn list(start: &str, count: usize, item: &[u8], end: &str) -> Bytes {
    shared([&hex(start)[..], &varuint(count), &item.repeat(count), &hex(end)].concat())
}

fn refusal(bytes: &Bytes, most_heap: usize) -> Error {
    let (error, usage) = measure(|| server().decode(bytes).unwrap_err());
    assert!(usage.peak <= most_heap + ERROR_SIZE, "{} bytes before {error}", usage.peak);
    error
}

#[test]
fn a_huge_count_fails_before_any_allocation() {
    // A string, bytes, a list of structs, of strings and of numbers, a sized value, NBT lists, and inputs.
    let auth_input = format!("9001 {} 01", "00".repeat(32));
    for start in ["68", "9b01 00", "d202", "5c", "8701", "5e", &auth_input] {
        let error = refusal(&shared(hex(&format!("{start} ffffffff0f"))), 0);
        assert_eq!(error.kind(), ErrorKind::UnexpectedEnd, "{error}");
    }
    for item_type in ["01", "0a", "09"] {
        refusal(&shared(hex(&format!("77 0900 {item_type} feffffff0f"))), 0);
    }
}

#[test]
fn millions_of_empty_strings_exceed_the_heap_limit() {
    assert_eq!(
        refusal(&list("5c", 4_000_000, &[0], ""), 0).to_string(),
        "PurchaseReceipt.receipts at byte 5: 160000000 bytes of heap exceed the heap limit of 33554432"
    );
}

#[test]
fn lists_of_lists_share_one_budget() {
    // Each request has a thousand actions of two bytes, and no list is large by itself.
    let request = list("00", 1000, &[7, 9], "00 00000000");
    let error = refusal(&list("9301", 4000, &request, ""), server().limits().heap());
    assert!(
        error.path().starts_with("ItemStackRequest.requests[") && error.message().contains("heap limit"),
        "{error}"
    );
}

#[test]
fn lossy_strings_count_towards_the_budget() {
    let text = list("", 100_000, &[0xff], "");
    let error = refusal(&list("5c", 150, &text, ""), server().limits().heap());
    assert!(error.message().contains("heap limit"), "{error}");
}

/// A ClientboundDataStore whose value is `depth` lists, or maps, inside one another.
fn nested_value(depth: usize, level: &str) -> Bytes {
    shared(hex(&format!("ca02 01 01 00 00 00000000 {} 00000000", level.repeat(depth))))
}

#[test]
fn data_store_values_stop_at_the_depth_limit() {
    for level in ["05000000 01", "06000000 01 00"] {
        // The packet's own list of changes is the first level.
        server().decode(&nested_value(127, level)).unwrap();
        for depth in [128, 100_000] {
            let error = refusal(&nested_value(depth, level), 64 << 10);
            assert_eq!(error.message(), "nesting of 129 exceeds the depth limit of 128");
        }
    }
}

#[test]
fn data_store_values_at_the_depth_limit_fit_a_small_stack() {
    let work = || {
        let client = Codec::client(Version::V2168);
        for level in ["05000000 01", "06000000 01 00"] {
            let bytes = nested_value(511, level);
            let packet = client.decode(&bytes).unwrap();
            assert_eq!(client.to_bytes(&packet).unwrap(), bytes);
            let mut walked = packet.clone();
            walked.map_unique_ids(|id| id);
            walked.fit(Version::V2225, |loss| panic!("{loss}")).unwrap();
            assert!(walked == packet);
            assert!(format!("{packet:?}").contains("Null"));
            assert_eq!(
                client.decode(&nested_value(512, level)).unwrap_err().kind(),
                ErrorKind::LimitExceeded
            );
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn peak_memory_grows_linearly_with_a_list() {
    let peak = |count| {
        let bytes = list("27 01", count, &[4, 4, 4, 1, b'a'], "00 00 00");
        measure(|| server().decode(&bytes).unwrap()).1.peak
    };
    assert_eq!(peak(1000), 10 * peak(100));
}
