//! A shuffled stream of 8,000 varied packets, through `Packet`.

use std::hint::black_box;

use bedrock_packets::{Codec, Packet, Version};
use bytes::Bytes;

use crate::random::Random;
use crate::timing::{Job, encoding, job, nanos};
use crate::traffic;

const PACKETS: usize = 8000;

/// Each packet is decoded by the side that it is meant for, as strict mode demands.
fn decoding<'a>(strict: bool, packets: &[Packet], encoded: &'a [Bytes]) -> Job<'a> {
    let sides = [Codec::client, Codec::server].map(|side| side(Version::V2168).with_strict(strict));
    let receivers: Vec<usize> =
        packets.iter().map(|it| matches!(it, Packet::PlayerAuthInput(_)).into()).collect();
    job(move || {
        for (bytes, &side) in encoded.iter().zip(&receivers) {
            black_box(&black_box(&sides[side]).decode(bytes).unwrap());
        }
    })
}

pub fn run() {
    let (codec, mut random) = (Codec::server(Version::V2168), Random::new());
    let packets: Vec<Packet> = (0..PACKETS).map(|_| traffic::packet(&mut random)).collect();
    let encoded: Vec<Bytes> = packets.iter().map(|packet| codec.to_bytes(packet).unwrap()).collect();
    let times = nanos([
        decoding(false, &packets, &encoded),
        decoding(true, &packets, &encoded),
        encoding(|out| packets.iter().for_each(|packet| black_box(&codec).encode(packet, out).unwrap())),
        job(|| packets.iter().for_each(|packet| _ = black_box(black_box(&codec).to_bytes(packet).unwrap()))),
    ]);
    for (name, time) in ["decode", "decode strictly", "encode", "to_bytes"].into_iter().zip(times) {
        println!("{name:18}{:8.1} ns a packet", time / PACKETS as f64);
    }
}
