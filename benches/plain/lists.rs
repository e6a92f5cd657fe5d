//! Arrays, lists, terminated strings and maps.

use std::collections::{BTreeMap, HashMap, VecDeque};

use wire_core::Wire;

use super::{Many, count, counted, print, put_count, ratios, rows, take};
use crate::random::Random;

fn bytes(len: usize, random: &mut Random) -> Vec<u8> {
    (0..len).map(|_| random.int(32..127) as u8).collect()
}

#[derive(Wire, PartialEq, Debug)]
struct Key<T>(u8, T);

fn arrays<const N: usize>() {
    let array: [u8; N] = bytes(N, &mut Random::new()).try_into().unwrap();
    let write = |id: u8, array: &[u8], out: &mut Vec<u8>| {
        out.push(id);
        out.extend_from_slice(array);
    };
    let read = |input: &mut &[u8]| Some(Key(take::<1>(input)?[0], take::<N>(input)?));
    print(&format!("[u8; {N}]"), ratios(&Key(1, array), read, |key, out| write(key.0, &key.1, out)));
    let read = |input: &mut &[u8]| {
        let id = take::<1>(input)?[0];
        Some(Key(id, Box::<[u8; N]>::try_from(input.split_off(..N)?.to_vec()).ok()?))
    };
    let boxed = ratios(&Key(1, Box::new(array)), read, |key, out| write(key.0, &*key.1, out));
    print(&format!("Box<[u8; {N}]>"), boxed);
}

#[derive(Wire, PartialEq, Debug)]
struct Line(#[wire(terminator = b"\r\n")] String);

#[derive(Wire, PartialEq, Debug)]
struct Ended(#[wire(terminator = 0)] Vec<u8>);

fn terminated() {
    rows(
        "Terminated bytes",
        |size, random| Ended(bytes(size, random)),
        |input: &mut &[u8]| Some(Ended(input[..memchr::memchr(0, input)?].to_vec())),
        |Ended(bytes), out| {
            assert!(memchr::memchr(0, bytes).is_none());
            out.extend_from_slice(bytes);
            out.push(0);
        },
    );
    let find = |bytes: &[u8]| memchr::memchr_iter(b'\r', bytes).find(|&at| bytes.get(at + 1) == Some(&b'\n'));
    rows(
        "Terminated string",
        |size, random| Line(String::from_utf8(bytes(size, random)).unwrap()),
        |input: &mut &[u8]| Some(Line(str::from_utf8(&input[..find(input)?]).ok()?.into())),
        |Line(text), out| {
            assert!(find(text.as_bytes()).is_none());
            out.extend_from_slice(text.as_bytes());
            out.extend_from_slice(b"\r\n");
        },
    );
}

#[derive(Wire, Clone, Copy, PartialEq, Debug)]
#[wire(oneof(tag = u8))]
enum Suit {
    Clubs = 1,
    Diamonds = 2,
    Hearts = 3,
    Spades = 4,
}

#[derive(Wire, PartialEq, Debug)]
struct Queue(#[wire(len = u32)] VecDeque<u8>);

fn small_items() {
    rows(
        "Bools",
        |size, random| Many((0..size).map(|_| random.chance(50)).collect()),
        |input: &mut &[u8]| Some(Many(counted(input)?.iter().map(|&byte| byte != 0).collect())),
        |Many(items), out| {
            put_count(items.len(), out);
            out.extend(items.iter().map(|&item| u8::from(item)));
        },
    );
    let suit = |tag| match tag {
        1 => Suit::Clubs,
        2 => Suit::Diamonds,
        3 => Suit::Hearts,
        _ => Suit::Spades,
    };
    rows(
        "Unit enums",
        |size, random| Many((0..size).map(|_| suit(random.int(1..5) as u8)).collect()),
        |input: &mut &[u8]| {
            let tags = counted(input)?;
            let are_known = tags.iter().fold(true, |all, tag| all & (1..=4).contains(tag));
            are_known.then(|| Many(tags.iter().map(|&tag| suit(tag)).collect()))
        },
        |Many(items), out| {
            put_count(items.len(), out);
            out.extend(items.iter().map(|&item| item as u8));
        },
    );
    rows(
        "VecDeque<u8>",
        |size, random| Queue(bytes(size, random).into()),
        |input: &mut &[u8]| Some(Queue(counted(input)?.to_vec().into())),
        |Queue(items), out| {
            put_count(items.len(), out);
            out.extend_from_slice(items.as_slices().0);
            out.extend_from_slice(items.as_slices().1);
        },
    );
}

#[derive(Wire, PartialEq, Debug)]
struct Sorted(#[wire(len = u32)] BTreeMap<u32, u32>);

#[derive(Wire, PartialEq, Debug)]
struct Hashed(#[wire(len = u32)] HashMap<u32, u32>);

fn maps() {
    fn make<M: FromIterator<(u32, u32)>>(size: usize, random: &mut Random) -> M {
        (0..size).map(|_| (random.bits() as u32, random.bits() as u32)).collect()
    }

    fn read<M: FromIterator<(u32, u32)>>(input: &mut &[u8]) -> Option<M> {
        let len = count(input)? * 8;
        let pairs = input.split_off(..len)?.as_chunks().0.iter().map(|pair| u64::from_le_bytes(*pair));
        Some(pairs.map(|pair| (pair as u32, (pair >> 32) as u32)).collect())
    }

    fn write<'a>(map: impl ExactSizeIterator<Item = (&'a u32, &'a u32)>, out: &mut Vec<u8>) {
        put_count(map.len(), out);
        map.for_each(|(&key, &value)| out.extend((u64::from(key) | u64::from(value) << 32).to_le_bytes()));
    }

    rows(
        "BTreeMap",
        |size, random| Sorted(make(size, random)),
        |input: &mut &[u8]| read(input).map(Sorted),
        |Sorted(map), out| write(map.iter(), out),
    );
    rows(
        "HashMap",
        |size, random| Hashed(make(size, random)),
        |input: &mut &[u8]| read(input).map(Hashed),
        |Hashed(map), out| write(map.iter(), out),
    );
}

#[derive(Wire, PartialEq, Debug)]
struct Varints(#[wire(len = u32, each(varuint))] Vec<u32>);

/// It has no branch on a value's length, and accepts padded values.
fn read_varints(input: &mut &[u8]) -> Option<Varints> {
    let next = |input: &mut &[u8]| {
        let word = match input.first_chunk() {
            Some(word) => u64::from_le_bytes(*word),
            None => input.iter().rev().fold(u64::MAX, |word, &byte| word << 8 | u64::from(byte)),
        };
        let len = (!word & 0x80_8080_8080).trailing_zeros() as usize / 8 + 1;
        *input = input.get(len..).filter(|_| len <= 5)?;
        let word = word & !(u64::MAX << (8 * len));
        (0..5).fold(0, |value, at| value | word >> at & 0x7f << (7 * at)).try_into().ok()
    };
    let count = count(input)?;
    let mut values = Vec::with_capacity(count);
    for _ in 0..count {
        values.push(next(input)?);
    }
    Some(Varints(values))
}

fn write_varints(Varints(values): &Varints, out: &mut Vec<u8>) {
    put_count(values.len(), out);
    let mut end = out.len();
    out.resize(end + values.len() * 5 + 8, 0);
    for &value in values {
        let word = (0..5).fold(0, |word, at| word | u64::from(value) << at & 0x7f << (8 * at));
        let last = (word | 1).ilog2() / 8;
        out[end..end + 8].copy_from_slice(&(word | 0x8080_8080 & !(u64::MAX << (8 * last))).to_le_bytes());
        end += last as usize + 1;
    }
    out.truncate(end);
}

fn varints() {
    for (name, bits) in
        [("Varints of 1 to 5 bytes", 1..33), ("Varints of 2 bytes", 14..15), ("Varints of 1 byte", 7..8)]
    {
        let value = |random: &mut Random| (random.bits() | 1 << 63) >> (64 - random.int(bits.clone()));
        let make = |size, random: &mut Random| Varints((0..size).map(|_| value(random) as u32).collect());
        // A branch predictor would learn the lengths in a list of the usual size.
        for size in [24, 400_000] {
            print(
                &format!("{name}, {size}"),
                ratios(&make(size, &mut Random::new()), read_varints, write_varints),
            );
        }
    }
}

pub fn run() {
    arrays::<32>();
    arrays::<256>();
    arrays::<4096>();
    terminated();
    small_items();
    maps();
    varints();
}
