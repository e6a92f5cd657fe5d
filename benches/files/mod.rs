//! Whole files, as the tests describe them and as binrw does. Both read the same values and write the same bytes.

mod binrw_truetype;
mod binrw_zip;
#[allow(dead_code, reason = "only fonts with outlines are timed")]
#[path = "../../tests/files/formats/truetype.rs"]
mod truetype;
#[path = "../../tests/files/formats/zip.rs"]
mod zip;

use std::hint::black_box;
use std::io::Cursor;

use wire_core::{Config, Encode, from_slice, to_vec};

use crate::random::Random;
use crate::timing::{Job, encoding, job, nanos};

const ARCHIVE: &[u8] = include_bytes!("../../tests/data/files/plain.zip");
const FONT: &[u8] = include_bytes!("../../tests/data/files/tiny.ttf");

/// An archive of so many copies of the sample's deflated file.
fn archive(count: usize) -> Vec<u8> {
    let names: Vec<_> = (0..count).map(|index| format!("org/example/shapes/Shape{index}.class")).collect();
    let mut archive: zip::Archive<'_> = from_slice(ARCHIVE).unwrap();
    let model = archive.entries.swap_remove(1);
    archive.entries =
        names.iter().map(|name| zip::Entry { name: name.as_bytes(), ..model.clone() }).collect();
    to_vec(&archive).unwrap()
}

/// The ends and the flags of a glyph with two contours and short steps, and the number of its points.
fn outline(random: &mut Random) -> ([u8; 4], Vec<u8>, usize) {
    let (mut flags, mut points) = (Vec::new(), 0);
    for _ in 0..random.int(10..40) {
        let repeats = random.maybe(10, |random| random.pick(&[1, 2, 3]));
        flags.push(random.pick(&[0x36, 0x37]) | if repeats.is_some() { truetype::REPEATS } else { 0 });
        flags.extend(repeats);
        points += 1 + repeats.unwrap_or(0);
    }
    ([0, 4, 0, points - 1], flags, points.into())
}

/// The sample with so many more glyphs, of about 30 points each.
fn font(count: usize) -> Vec<u8> {
    let mut random = Random::new();
    let outlines: Vec<_> = (0..count).map(|_| outline(&mut random)).collect();
    let mut font: truetype::Font<'_> = from_slice(FONT).unwrap();
    font.glyphs.0.extend(outlines.iter().map(|(ends, flags, points)| {
        let steps = &[9; 160][..*points];
        let outline = truetype::Outline::Simple { ends, instructions: &[0; 12], flags, x: steps, y: steps };
        truetype::Slot { glyph: Some(truetype::Glyph { bounds: [0, 0, 500, 700], outline }) }
    }));
    to_vec(&font).unwrap()
}

/// Prints a row, after checking that each writes back the `bytes` that it has read.
fn row(
    name: &str,
    bytes: &[u8],
    decoders: [Job<'_>; 2],
    ours: &impl Encode,
    binrw: impl Fn(&mut Cursor<&mut Vec<u8>>),
) {
    let mut written = Vec::new();
    binrw(&mut Cursor::new(&mut written));
    assert!(written == bytes && to_vec(ours).unwrap() == bytes, "{name}");
    let encoders = [
        encoding(|out| Config::new().encode(black_box(ours), out).unwrap()),
        encoding(|out| binrw(&mut Cursor::new(out))),
    ];
    print!("{name:28}");
    for [ours, binrw] in [nanos(decoders), nanos(encoders)] {
        print!("{:11.2}{:8.2}x", ours / 1000.0, binrw / ours);
    }
    println!();
}

/// The time to read the middle one of three files from an archive of a gigabyte, over that from one of two kilobytes.
fn one_file() -> f64 {
    let [small, large] = [1 << 10, 1 << 29].map(|len| {
        let zeros = vec![0; len];
        let mut archive: zip::Archive<'_> = from_slice(ARCHIVE).unwrap();
        for index in [0, 2] {
            archive.entries[index].file.load().unwrap().contents =
                zip::Contents::Packed { method: 8, crc: 0, size: 0, bytes: &zeros };
        }
        to_vec(&archive).unwrap()
    });
    let read = |bytes: &[u8]| {
        let archive: zip::Archive<'_> = from_slice(black_box(bytes)).unwrap();
        black_box(archive.entries[1].file.read().unwrap());
    };
    let [small, large] = nanos([job(|| read(&small)), job(|| read(&large))]);
    large / small
}

pub fn run() {
    println!("{:28}{:>11}{:>9}{:>11}{:>9}", "", "decode µs", "binrw", "encode µs", "binrw");
    for count in [3, 100, 10_000] {
        let bytes = &archive(count);
        let ours = || from_slice::<zip::Archive<'_>>(black_box(bytes)).unwrap();
        let binrw = || binrw_zip::read(black_box(bytes)).unwrap();
        let theirs = binrw();
        let write = |out: &mut Cursor<&mut Vec<u8>>| binrw_zip::write(&theirs, bytes, out).unwrap();
        row(&format!("ZIP of {count} files"), bytes, [job(ours), job(binrw)], &ours(), write);
    }
    for count in [0, 3000] {
        let bytes = &font(count);
        let ours = || from_slice::<truetype::Font<'_>>(black_box(bytes)).unwrap();
        let binrw = || binrw_truetype::read(black_box(bytes)).unwrap();
        let theirs = binrw();
        let write = |out: &mut Cursor<&mut Vec<u8>>| binrw_truetype::write(&theirs, bytes, out).unwrap();
        row(&format!("TrueType of {} glyphs", count + 4), bytes, [job(ours), job(binrw)], &ours(), write);
    }
    println!("\nOne file of 1 GiB of ZIP takes {:.2} times as long as one of 2 KiB.", one_file());
}
