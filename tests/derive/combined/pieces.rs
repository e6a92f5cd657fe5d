//! A stream, in any pieces, gives the values and the error that a slice gives.

use std::cell::Cell;
use std::fmt::Debug;
use std::io::{self, BufReader, Read};
use std::iter::{self, Cycle};
use std::slice;

use bytes::BytesMut;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use wire_core::{Config, Decode, Encode, Result, StreamCodec};

use super::dice::{Roll, run, values};
use crate::expect::at;

/// Checks streams of encoded values, half of which then have bytes changed, added or cut off.
pub fn check_values<T: Roll + Encode + for<'de> Decode<'de> + PartialEq>(waits: bool) {
    let damage = (0..3, any::<Index>(), prop_oneof![3 => 0..4_u8, 1 => any::<u8>()]);
    let damages = prop_oneof![Just(Vec::new()), vec(damage, 1..3)];
    let inputs = (1..=3_u32, vec(values::<T>(), 1..6), damages).prop_map(|(version, values, damages)| {
        let encoded = values.iter().filter_map(|value| at(version).to_vec(value).ok());
        let mut bytes: Vec<u8> = encoded.flatten().collect();
        for (kind, place, byte) in damages {
            match (kind, place.index(bytes.len() + 1)) {
                (0, place) if place < bytes.len() => bytes[place] = byte,
                (1, place) => bytes.insert(place, byte),
                (_, place) => bytes.truncate(place),
            }
        }
        (version, bytes)
    });
    check::<T>(inputs, waits);
}

/// Checks streams of small numbers, for a type that has no encoder.
pub fn check_bytes<T: for<'de> Decode<'de> + PartialEq + Debug>(waits: bool) {
    check::<T>((Just(1), vec(0..5_u8, 0..16)), waits);
}

/// Unless the type `waits`, each value must also come out as soon as its last byte has come in.
fn check<T>(inputs: impl Strategy<Value = (u32, Vec<u8>)>, waits: bool)
where
    T: for<'de> Decode<'de> + PartialEq + Debug,
{
    let with_values = Cell::new(0);
    run(300, (inputs, vec(prop_oneof![1..3_usize, 1..20_usize], 1..4)), |((version, bytes), sizes)| {
        let config = at(version);
        let (expected, ends) = from_slice::<T>(config, &bytes);
        with_values.set(with_values.get() + u32::from(!ends.is_empty()));
        let pieces = || Pieces { bytes: &bytes, sizes: sizes.iter().cycle() };
        // The limit on a frame is lifted, because a slice has none.
        let codec = || StreamCodec::<T>::new(config).with_max_frame(usize::MAX);

        let (taken, arrived) = take(codec(), pieces());
        prop_assert_eq!(&taken, &expected, "through `take`");
        for (end, arrived) in iter::zip(&ends, arrived) {
            prop_assert!(waits || arrived < *end, "the value that ends at {} came out late", end);
        }

        let (mut reading, mut input) = (codec(), BufReader::new(pieces()));
        let read = until_error(|| reading.read_from(&mut input).map_err(|error| error.downcast().unwrap()));
        prop_assert_eq!(&read, &expected, "through `read_from`");

        // A config can't keep bytes that a decoder looked ahead at, so it may fail, but it may not skip them.
        let mut input = BufReader::new(pieces());
        for (value, end) in iter::zip(expected.iter().flatten(), ends) {
            match config.read_from::<T>(&mut input) {
                Err(_) if waits => break,
                read => prop_assert_eq!(read.as_ref().ok(), Some(value), "through `Config::read_from`"),
            }
            prop_assert_eq!(
                [input.buffer(), input.get_ref().bytes].concat(),
                &bytes[end..],
                "left by `Config::read_from`"
            );
        }
        Ok(())
    });
    assert!(with_values.get() >= 30, "only {} streams had a value", with_values.get());
}

/// Collects values up to the end or the first error, after which a stream can't go on.
fn until_error<T>(mut next: impl FnMut() -> Result<Option<T>>) -> Vec<Result<T>> {
    let mut results = Vec::new();
    while !matches!(results.last(), Some(Err(_))) {
        let Some(result) = next().transpose() else { break };
        results.push(result);
    }
    results
}

/// What a slice gives, and the offset at which each of its values ends.
fn from_slice<T: for<'de> Decode<'de>>(config: Config, bytes: &[u8]) -> (Vec<Result<T>>, Vec<usize>) {
    let (mut rest, mut ends) = (bytes, Vec::new());
    let results = until_error(|| {
        if rest.is_empty() {
            return Ok(None);
        }
        let (value, after) = config.decode_prefix(rest)?;
        rest = after;
        ends.push(bytes.len() - rest.len());
        Ok(Some(value))
    });
    (results, ends)
}

/// What `take` and `take_last` give, and for each result how many bytes had come before the latest piece.
fn take<T: for<'de> Decode<'de>>(
    mut codec: StreamCodec<T>,
    mut pieces: Pieces<'_>,
) -> (Vec<Result<T>>, Vec<usize>) {
    let (total, mut buffer, mut has_ended) = (pieces.bytes.len(), BytesMut::new(), false);
    let (mut before, mut arrived) = (0, Vec::new());
    let results = until_error(|| {
        loop {
            let value = if has_ended { codec.take_last(&mut buffer)? } else { codec.take(&mut buffer)? };
            if value.is_some() || has_ended {
                arrived.push(before);
                return Ok(value);
            }
            before = total - pieces.bytes.len();
            let mut piece = [0; 20];
            let len = pieces.read(&mut piece).unwrap();
            buffer.extend_from_slice(&piece[..len]);
            has_ended = len == 0;
        }
    });
    (results, arrived)
}

/// Gives out its bytes in pieces of these sizes.
struct Pieces<'a> {
    bytes: &'a [u8],
    sizes: Cycle<slice::Iter<'a, usize>>,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(*self.sizes.next().unwrap());
        self.bytes.read(&mut buffer[..len])
    }
}
