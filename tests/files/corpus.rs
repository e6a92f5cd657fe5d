//! Reads every file of these formats under the folders in `WIRE_FILES`, which are listed as in `PATH`.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Read;
use std::path::Path;
use std::{env, fs};

use flate2::read::DeflateDecoder;
use walkdir::WalkDir;
use wire_core::{from_slice, to_vec};

use crate::formats::{class, elf, tar, tiff, truetype, zip};

/// A flag of a ZIP archive's entry.
const ENCRYPTED: u16 = 1;

type Outcome = Result<(), Box<dyn Error>>;
type Check = fn(&[u8]) -> Outcome;

/// Decodes, encodes and decodes again, with the default limits.
macro_rules! round_trip {
    ($ty:ty) => {
        |bytes| {
            let value: $ty = from_slice(bytes)?;
            let written = to_vec(&value).map_err(|error| format!("encoding: {error}"))?;
            same(from_slice::<$ty>(&written)? == value)
        }
    };
}

fn same(is_same: bool) -> Outcome {
    if is_same { Ok(()) } else { Err("it is read back as another value".into()) }
}

fn zip_round_trip(bytes: &[u8]) -> Outcome {
    let archive: zip::Archive<'_> = from_slice(bytes)?;
    let written = to_vec(&archive).map_err(|error| format!("encoding: {error}"))?;
    let again: zip::Archive<'_> = from_slice(&written)?;
    for (first, second) in archive.entries.iter().zip(&again.entries) {
        same(first.name == second.name && first.file.read()? == second.file.read()?)?;
    }
    same(archive.entries.len() == again.entries.len())
}

/// The format that a file's first bytes claim, and its check.
fn format_of(start: &[u8]) -> Option<(&'static str, Check)> {
    Some(match start {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => ("ZIP", zip_round_trip),
        [0x7f, b'E', b'L', b'F', ..] => ("ELF", round_trip!(elf::Elf<'_>)),
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => ("TIFF", round_trip!(tiff::Tiff<'_>)),
        // A Mach-O file for several machines starts alike, and goes on with their small count.
        [0xca, 0xfe, 0xba, 0xbe, _, _, 0, 45..=255, ..] => ("class", round_trip!(class::Class<'_>)),
        [0, 1, 0, 0, 0, 1..=255, _, _, _, _, _, _, b'A'..=b'z', ..] | [b'O', b'T', b'T', b'O', 0, ..] => {
            ("TrueType", round_trip!(truetype::File<'_>))
        }
        _ if start.get(257..262) == Some(b"ustar") => ("tar", round_trip!(tar::Archive<'_>)),
        _ => return None,
    })
}

#[derive(Default)]
struct Tally {
    passed: BTreeMap<&'static str, usize>,
    refusals: Vec<String>,
}

impl Tally {
    /// Checks a file, and the files in it if it is a ZIP archive.
    fn check(&mut self, path: &Path, bytes: &[u8]) {
        let Some((format, check)) = format_of(bytes) else { return };
        if let Err(error) = check(bytes) {
            return self.refusals.push(format!("{format}: {}: {error}", path.display()));
        }
        *self.passed.entry(format).or_default() += 1;
        if format == "ZIP" {
            let entries = from_slice::<zip::Archive<'_>>(bytes).unwrap().entries;
            for entry in entries.iter().filter(|entry| entry.flags & ENCRYPTED == 0) {
                let path = path.join(&*String::from_utf8_lossy(entry.name));
                self.check_contents(&path, &entry.file.read().unwrap().contents);
            }
        }
    }

    /// Passes over a file that is packed by another method than deflate.
    fn check_contents(&mut self, path: &Path, contents: &zip::Contents<'_>) {
        let mut unpacked = Vec::new();
        match *contents {
            zip::Contents::Stored(bytes) => self.check(path, bytes),
            zip::Contents::Packed { method: 8, crc, bytes, .. } => {
                match DeflateDecoder::new(bytes).read_to_end(&mut unpacked) {
                    Ok(_) if crc32fast::hash(&unpacked) == crc => self.check(path, &unpacked),
                    _ => self.refusals.push(format!("ZIP: {}: it doesn't unpack to its CRC", path.display())),
                }
            }
            zip::Contents::Packed { .. } => {}
        }
    }
}

#[test]
#[ignore = "needs WIRE_FILES"]
fn every_file_is_read_and_written_back() {
    let folders = env::var_os("WIRE_FILES").expect("WIRE_FILES must name the folders to read");
    let mut tally = Tally::default();
    for entry in env::split_paths(&folders).flat_map(WalkDir::new).map(Result::unwrap) {
        if entry.file_type().is_file() {
            let mut start = Vec::new();
            fs::File::open(entry.path()).unwrap().take(512).read_to_end(&mut start).unwrap();
            if format_of(&start).is_some() {
                tally.check(entry.path(), &fs::read(entry.path()).unwrap());
            }
        }
    }
    println!("{:?}", tally.passed);
    assert!(tally.refusals.is_empty(), "{} refusals:\n{}", tally.refusals.len(), tally.refusals.join("\n"));
    assert!(!tally.passed.is_empty(), "the folders hold no file of these formats");
}
