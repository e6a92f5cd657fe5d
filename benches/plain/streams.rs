//! A stream in a `BufReader` or a `BytesMut`, beside the same messages in slices, and beside `BufRead::lines`.

use std::hint::black_box;
use std::io::{BufRead, BufReader};

use bytes::BytesMut;
use wire_core::{Config, StreamCodec, Wire};

use super::word;
use crate::random::Random;
use crate::timing::{Job, job, nanos};

const MESSAGES: i32 = 2000;

/// It takes 56 bytes.
#[derive(Wire)]
struct Sample {
    id: u64,
    time: u64,
    kind: u8,
    is_valid: bool,
    channel: u16,
    position: [f32; 3],
    #[wire(len = u8)]
    sensor: wire_core::Blob,
}

#[derive(Wire)]
struct Line(#[wire(terminator = b"\n")] String);

fn row<T: Wire>(name: &str, bytes: &[u8], floor: Job<'_>) {
    let config = Config::new();
    let all = |next: &mut dyn FnMut() -> usize| assert_eq!(next(), MESSAGES as usize);
    let [floor, ours @ ..] = nanos([
        floor,
        job(|| {
            let (mut codec, mut input) = (StreamCodec::<T>::new(config), BufReader::new(bytes));
            all(&mut || std::iter::from_fn(|| codec.read_from(&mut input).unwrap()).map(black_box).count());
        }),
        job(|| {
            let mut input = BufReader::new(bytes);
            (0..MESSAGES).for_each(|_| _ = black_box(config.read_from::<T>(&mut input).unwrap()));
        }),
        job(|| {
            let (mut codec, mut buffer, mut count) = (StreamCodec::<T>::new(config), BytesMut::new(), 0);
            for piece in bytes.chunks(8 << 10) {
                buffer.extend_from_slice(piece);
                count += std::iter::from_fn(|| codec.take(&mut buffer).unwrap()).map(black_box).count();
            }
            all(&mut || count);
        }),
    ]);
    println!("{name:40}{}", ours.map(|time| format!("{:20.2}", time / floor)).concat());
}

pub fn run() {
    let mut random = Random::new();
    println!("{:40}{:>20}{:>20}{:>20}", "time", "`read_from`", "on a `Config`", "`take`");
    let samples = random.list(MESSAGES..MESSAGES + 1, |random| {
        let (id, time, position) = (random.bits(), random.bits(), [(); 3].map(|()| random.float(0.0..9.0)));
        let sensor = [7; 23].into();
        wire_core::to_vec(&Sample { id, time, kind: 1, is_valid: true, channel: 9, position, sensor })
            .unwrap()
    });
    let bytes = samples.concat();
    let each = |bytes: &[u8]| _ = black_box(wire_core::from_slice::<Sample>(bytes).unwrap());
    row::<Sample>(
        "56-byte messages, over `from_slice`",
        &bytes,
        job(|| bytes.chunks(black_box(56)).for_each(each)),
    );

    let lines =
        random.list(MESSAGES..MESSAGES + 1, |random| random.list(1..8, word).join(" ") + "\n").concat();
    let floor = job(|| BufReader::new(lines.as_bytes()).lines().map(black_box).count());
    row::<Line>("Lines, over `lines`", lines.as_bytes(), floor);
}
