//! Each feature beside the plain Rust that does the same, through each way to call it. Each figure is our time over
//! that of the plain code, for a small input and a large one.

mod features;
mod json;
mod lists;
mod pointers;
mod streams;

use std::fmt::Debug;
use std::hint::black_box;

use bytes::Bytes;
use wire_core::{Config, Reader, Wire};

use crate::random::Random;
use crate::timing::{encoding, job, nanos};

/// How many items a small input and a large one have.
const SIZES: [usize; 2] = [24, 20_000];

/// Reads a value from the start of the input, and moves past it.
trait Read<T>: Fn(&mut &[u8]) -> Option<T> + Copy {}

impl<T, F: Fn(&mut &[u8]) -> Option<T> + Copy> Read<T> for F {}

fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    let (bytes, rest) = input.split_first_chunk()?;
    *input = rest;
    Some(*bytes)
}

/// A count as a `u32`, which is at most the bytes left.
fn count(input: &mut &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(take(input)?) as usize).filter(|&count| count <= input.len())
}

/// Bytes behind such a count.
fn counted<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let len = count(input)?;
    input.split_off(..len)
}

fn put_count(count: usize, out: &mut Vec<u8>) {
    out.extend((count as u32).to_le_bytes());
}

/// The ratios for one value: four ways to decode it, and three to encode it.
fn ratios<T: Wire + PartialEq + Debug>(
    value: &T,
    read: impl Read<T>,
    write: impl Fn(&T, &mut Vec<u8>) + Copy,
) -> [f64; 7] {
    let (config, mut bytes) = (Config::new(), Vec::new());
    write(value, &mut bytes);
    let (shared, mut slice) = (Bytes::from(bytes.clone()), bytes.clone());
    assert_eq!(config.to_vec(value).unwrap(), bytes);
    assert_eq!(&config.decode_slice::<T>(&bytes).unwrap(), value);
    assert_eq!(&read(&mut bytes.as_slice()).unwrap(), value);
    let input = || black_box(bytes.as_slice());
    let [plain, ours @ ..] = nanos([
        job(|| read(&mut input())),
        job(|| config.decode_slice::<T>(input())),
        job(|| config.decode::<T>(black_box(&shared))),
        job(|| config.decode_prefix::<T>(input())),
        job(|| Reader::new(input(), &config).read::<T>()),
    ]);
    let [a, b, c, d] = ours.map(|time| time / plain);
    let [plain, encode, to_slice, plain_vec, to_vec] = nanos([
        encoding(|out| write(black_box(value), out)),
        encoding(|out| config.encode(black_box(value), out).unwrap()),
        job(|| config.encode_to_slice(black_box(value), black_box(&mut slice))),
        job(|| {
            let mut out = Vec::with_capacity(bytes.len());
            write(black_box(value), &mut out);
            out
        }),
        job(|| config.to_vec(black_box(value))),
    ]);
    [a, b, c, d, encode / plain, to_slice / plain, to_vec / plain_vec]
}

fn print(name: &str, ratios: [f64; 7]) {
    println!("{name:44}{}", ratios.map(|ratio| format!("{ratio:10.2}")).concat());
}

/// Prints a row for each size. `make` is given the number of items.
fn rows<T: Wire + PartialEq + Debug>(
    name: &str,
    mut make: impl FnMut(usize, &mut Random) -> T,
    read: impl Read<T>,
    write: impl Fn(&T, &mut Vec<u8>) + Copy,
) {
    for size in SIZES {
        print(&format!("{name}, {size}"), ratios(&make(size, &mut Random::new()), read, write));
    }
}

#[derive(Wire, PartialEq, Debug)]
struct Many<T>(#[wire(len = u32)] Vec<T>);

/// The same for lists of what `make` makes.
fn list_rows<T: Wire + PartialEq + Debug>(
    name: &str,
    make: impl Fn(&mut Random) -> T,
    read: impl Read<T>,
    write: impl Fn(&T, &mut Vec<u8>) + Copy,
) {
    rows(
        name,
        |size, random| Many((0..size).map(|_| make(random)).collect()),
        |input: &mut &[u8]| {
            let count = count(input)?;
            let mut items = Vec::with_capacity(count);
            for _ in 0..count {
                items.push(read(input)?);
            }
            Some(Many(items))
        },
        |Many(items), out| {
            put_count(items.len(), out);
            items.iter().for_each(|item| write(item, out));
        },
    );
}

fn word(random: &mut Random) -> String {
    random.list(3..24, |random| char::from(random.int(97..123) as u8)).into_iter().collect()
}

fn heading() {
    let ways = ["slice", "Bytes", "prefix", "Reader", "encode", "to slice", "to_vec"];
    println!("{:44}{}", "time over plain Rust's", ways.map(|way| format!("{way:>10}")).concat());
}

pub fn lists() {
    heading();
    lists::run();
}

pub fn features() {
    heading();
    features::run();
}

pub use json::run as json;
pub use pointers::run as boxes;
pub use streams::run as streams;
