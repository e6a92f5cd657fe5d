//! The hand-written formats, from a stream that gives a byte at a time.

use std::cell::Cell;

use bedrock_packets::BlockId;
use bedrock_packets::chunk::{Section, Storage};
use bedrock_packets::movement::InputSet;
use bedrock_packets::nbt::{RawCompound, RawNbt};
use bytes::BytesMut;
use wire_core::{Decode, Encode, Reader, Result, StreamCodec};

use crate::chunk::packed;
use crate::{client, varint};

thread_local! {
    static STARTS: Cell<usize> = const { Cell::new(0) };
}

/// A value that counts how often it is decoded from its start.
struct Counted<T>(T);

impl<'de, T: Decode<'de>> Decode<'de> for Counted<T> {
    fn decode(reader: &mut Reader<'de>) -> Result<Self> {
        STARTS.set(STARTS.get() + 1);
        reader.read().map(Self)
    }
}

#[track_caller]
fn starts_over_seldom<T: Encode + for<'de> Decode<'de>>(bytes: &[u8]) {
    let (mut codec, mut buffer) = (StreamCodec::<Counted<T>>::new(client()), BytesMut::new());
    STARTS.set(0);
    let taken = bytes.iter().filter_map(|&byte| {
        buffer.extend_from_slice(&[byte]);
        codec.take(&mut buffer).unwrap()
    });
    let written: Vec<_> = taken.map(|value| client().to_vec(&value.0).unwrap()).collect();
    let from_slice: T = client().decode_slice(bytes).unwrap();
    assert_eq!(written, [client().to_vec(&from_slice).unwrap()]);
    assert!(STARTS.get() < 20, "{} starts for {} bytes", STARTS.get(), bytes.len());
}

#[test]
fn nbt_goes_on_where_it_stopped() {
    let entries = b"\x08\x01a\x02hi".repeat(500);
    let compounds = [b"\x09\x01b\x0a", &*varint(500), &b"\x03\x01c\x07\x00".repeat(500)].concat();
    let ints = [b"\x0b\x01d", &*varint(500), &[0x80, 1].repeat(500)].concat();
    let root = [b"\x0a\x00", &*entries, &compounds, &ints, &[0]].concat();
    starts_over_seldom::<RawNbt>(&root);
    starts_over_seldom::<RawCompound>(&root[2..]);
}

#[test]
fn a_palette_goes_on_where_it_stopped() {
    let storage = packed(16, |cell| cell % 1000, &Vec::from_iter(0..1000));
    starts_over_seldom::<Storage<BlockId>>(&storage);
    starts_over_seldom::<Section>(&[&[9, 2, 0], &*storage, &storage].concat());
}

#[test]
fn a_set_of_inputs_goes_on_where_it_stopped() {
    starts_over_seldom::<InputSet>(&[&[100][..], &[0x90, 1].repeat(100)].concat());
}
