//! Shuffled streams of 8,000 packets, through `Packet`: the frequent types of a busy server, and all types alike.

use std::collections::BTreeMap;
use std::hint::black_box;

use bedrock_packets::batch::{BatchReader, BatchWriter, Transport};
use bedrock_packets::{Codec, Packet, Version};
use bytes::Bytes;

use crate::random::Random;
use crate::timing::{Job, encoding, job, nanos};
use crate::traffic;

const PACKETS: usize = 8000;
const PER_BATCH: usize = 50;
const VECTORS: &str = include_str!("../tests/data/vectors.jsonl");

/// Each packet is decoded by the side that it is meant for, as strict mode demands.
fn by_receiver<'a>(strict: bool, packets: &[Packet], encoded: &'a [Bytes]) -> Job<'a> {
    let sides = [Codec::client, Codec::server].map(|side| side(Version::V2168).with_strict(strict));
    let receivers: Vec<usize> =
        packets.iter().map(|it| matches!(it, Packet::PlayerAuthInput(_)).into()).collect();
    job(move || {
        for (bytes, &side) in encoded.iter().zip(&receivers) {
            black_box(&black_box(&sides[side]).decode(bytes).unwrap());
        }
    })
}

/// Each type is as likely as any other, with one of the values that the tests made from its layout.
fn of_all_types(codec: &Codec, random: &mut Random) -> Vec<Packet> {
    let mut by_id = BTreeMap::<u16, Vec<Packet>>::new();
    for line in VECTORS.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let hex = row["hex"].as_str().unwrap();
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
        if row["protocols"].as_array().unwrap().contains(&2168.into()) {
            let packet = codec.decode(&bytes.collect()).unwrap();
            by_id.entry(packet.id()).or_default().push(packet);
        }
    }
    let types: Vec<_> = by_id.into_values().collect();
    let mut below = |len: usize| random.bits() as usize % len;
    let packet = |_| {
        let values = &types[below(types.len())];
        values[below(values.len())].clone()
    };
    (0..PACKETS).map(packet).collect()
}

fn row(name: &str, codec: &Codec, packets: &[Packet]) {
    let encoded: Vec<Bytes> = packets.iter().map(|packet| codec.to_bytes(packet).unwrap()).collect();
    let batch = |packets: &[Packet]| {
        let mut writer = BatchWriter::new(Transport::NetherNet);
        packets.iter().for_each(|packet| writer.push(codec, packet).unwrap());
        writer.flush().unwrap().to_vec()
    };
    let (batches, mut reader) =
        (Vec::from_iter(packets.chunks(PER_BATCH).map(batch)), BatchReader::client(Transport::NetherNet));
    let [copy, times @ ..] = nanos([
        job(|| encoded.iter().for_each(|bytes| _ = black_box(bytes.to_vec()))),
        job(|| encoded.iter().for_each(|bytes| _ = black_box(&black_box(codec).decode(bytes).unwrap()))),
        job(|| {
            for batch in &batches {
                reader.read(batch).unwrap().decode(codec).for_each(|it| _ = black_box(&it.unwrap()));
            }
        }),
        encoding(|out| packets.iter().for_each(|packet| black_box(codec).encode(packet, out).unwrap())),
        job(|| packets.iter().for_each(|packet| _ = black_box(black_box(codec).to_bytes(packet).unwrap()))),
    ]);
    let cell = |time: f64| format!("{:9.1} ns{:6.1}x", time / PACKETS as f64, time / copy);
    println!("{name:12}{}", times.map(cell).concat());
}

pub fn run() {
    let (codec, mut random) = (Codec::client(Version::V2168), Random::new());
    let mixed: Vec<Packet> = (0..PACKETS).map(|_| traffic::packet(&mut random)).collect();
    println!("The time for a packet, and that over the time to copy its bytes into a new vector.\n");
    println!(
        "{:12}{}",
        "",
        ["decode", "from batches", "encode", "to_bytes"].map(|it| format!("{it:>19}")).concat()
    );
    row("Mixed", &codec, &mixed);
    row("All types", &codec, &of_all_types(&codec, &mut random));

    let encoded: Vec<Bytes> = mixed.iter().map(|packet| codec.to_bytes(packet).unwrap()).collect();
    let [lenient, strict] =
        nanos([by_receiver(false, &mixed, &encoded), by_receiver(true, &mixed, &encoded)]);
    println!("\nStrict mode takes {:.2} times as long to decode the mixed stream.", strict / lenient);
}
