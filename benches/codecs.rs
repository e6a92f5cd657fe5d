//! One struct under each general codec, in that codec's own default format.

use std::hint::black_box;
use std::io::Cursor;

use binrw::{BinRead, BinWrite};
use borsh::{BorshDeserialize, BorshSerialize};
use deku::{DekuContainerRead, DekuRead, DekuWrite, DekuWriter};
use prost::Message;
use serde::{Deserialize, Serialize};
use wincode::{SchemaRead, SchemaWrite};
use wire_core::{Config, Str, Wire};

use crate::timing::{Job, encoding, job, nanos};

#[derive(
    Wire,
    Serialize,
    Deserialize,
    BorshSerialize,
    BorshDeserialize,
    SchemaRead,
    SchemaWrite,
    Message,
    PartialEq,
)]
struct Player {
    #[prost(uint64, tag = "1")]
    id: u64,
    #[prost(string, tag = "2")]
    name: String,
    #[prost(float, tag = "3")]
    health: f32,
    #[prost(bool, tag = "4")]
    online: bool,
    #[prost(message, repeated, tag = "5")]
    items: Vec<Item>,
    #[prost(uint32, repeated, tag = "6")]
    scores: Vec<u32>,
}

#[derive(
    Wire,
    Serialize,
    Deserialize,
    BorshSerialize,
    BorshDeserialize,
    SchemaRead,
    SchemaWrite,
    Message,
    PartialEq,
)]
struct Item {
    #[prost(uint32, tag = "1")]
    id: u32,
    #[prost(string, tag = "2")]
    name: String,
    #[prost(float, tag = "3")]
    wear: f32,
}

/// The same, with our string type.
#[derive(Wire, Debug, PartialEq)]
struct StrPlayer {
    id: u64,
    name: Str,
    health: f32,
    online: bool,
    items: Vec<StrItem>,
    scores: Vec<u32>,
}

#[derive(Wire, Debug, PartialEq)]
struct StrItem {
    id: u32,
    name: Str,
    wear: f32,
}

/// The same bytes as binrw and deku describe them: lengths are fields, and strings are unchecked bytes.
#[derive(BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
#[brw(little)]
struct CountedPlayer {
    id: u64,
    name_len: u8,
    #[br(count = name_len)]
    #[deku(count = "name_len")]
    name: Vec<u8>,
    health: f32,
    online: u8,
    item_count: u8,
    #[br(count = item_count)]
    #[deku(count = "item_count")]
    items: Vec<CountedItem>,
    score_count: u8,
    #[br(count = score_count)]
    #[deku(count = "score_count")]
    scores: Vec<u32>,
}

#[derive(BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
struct CountedItem {
    id: u32,
    name_len: u8,
    #[br(count = name_len)]
    #[deku(count = "name_len")]
    name: Vec<u8>,
    wear: f32,
}

fn player() -> Player {
    let names = ["diamond_sword", "bread", "torch", "oak_planks", "iron_pickaxe", "enchanted_golden_apple"];
    let item = |(id, name): (u32, _)| Item { id: 300 + id, name: format!("minecraft:{name}"), wear: 0.25 };
    Player {
        id: 2_535_412_345_678_901,
        name: "Steve_the_Miner".into(),
        health: 17.5,
        online: true,
        items: (0..12).zip(names.iter().cycle()).map(item).collect(),
        scores: (0..16).map(|index| index * 1000).collect(),
    }
}

/// A decoding job and an encoding job, after checking that they agree.
fn jobs<'a, T: PartialEq + std::fmt::Debug + 'a>(
    value: T,
    decode: impl Fn(&[u8]) -> T + 'a,
    encode: impl Fn(&T, &mut Vec<u8>) + 'a,
) -> [Job<'a>; 2] {
    let mut bytes = Vec::new();
    encode(&value, &mut bytes);
    assert_eq!(decode(&bytes), value);
    [job(move || decode(black_box(&bytes))), encoding(move |out| encode(black_box(&value), out))]
}

fn ours<T: Wire + PartialEq + std::fmt::Debug + 'static>(value: T) -> [Job<'static>; 2] {
    jobs(
        value,
        |bytes| wire_core::from_slice(bytes).unwrap(),
        |value, out| Config::new().encode(value, out).unwrap(),
    )
}

pub fn run() {
    let bytes = wire_core::to_vec(&player()).unwrap();
    let counted = || CountedPlayer::read(&mut Cursor::new(&bytes)).unwrap();
    let peers = [
        (
            "binrw",
            jobs(
                counted(),
                |bytes| BinRead::read(&mut Cursor::new(bytes)).unwrap(),
                |value, out| value.write(&mut Cursor::new(out)).unwrap(),
            ),
        ),
        (
            "deku",
            jobs(
                counted(),
                |bytes| CountedPlayer::from_bytes((bytes, 0)).unwrap().1,
                |value, out| value.to_writer(&mut deku::writer::Writer::new(Cursor::new(out)), ()).unwrap(),
            ),
        ),
        (
            "prost",
            jobs(
                player(),
                |bytes| Message::decode(bytes).unwrap(),
                |value, out| Message::encode(value, out).unwrap(),
            ),
        ),
        (
            "postcard",
            jobs(
                player(),
                |bytes| postcard::from_bytes(bytes).unwrap(),
                |value, out| *out = postcard::to_extend(value, std::mem::take(out)).unwrap(),
            ),
        ),
        (
            "borsh",
            jobs(
                player(),
                |bytes| borsh::from_slice(bytes).unwrap(),
                |value, out| borsh::to_writer(out, value).unwrap(),
            ),
        ),
        (
            "wincode",
            jobs(
                player(),
                |bytes| wincode::deserialize(bytes).unwrap(),
                |value, out| wincode::serialize_into(out, value).unwrap(),
            ),
        ),
    ];
    println!(
        "{:10}{:>11}{:>9}{:>9}{:>13}{:>9}{:>9}",
        "", "decode ns", "/ Str", "/ String", "encode ns", "/ Str", "/ String"
    );
    for (name, [decode, encode]) in peers {
        let [decode_str, encode_str] = ours(wire_core::from_slice::<StrPlayer>(&bytes).unwrap());
        let [decode_string, encode_string] = ours(player());
        print!("{name:10}");
        for [peer, str, string] in
            [nanos([decode, decode_str, decode_string]), nanos([encode, encode_str, encode_string])]
        {
            print!("{peer:11.0}{:8.2}x{:8.2}x  ", peer / str, peer / string);
        }
        println!();
    }
}
