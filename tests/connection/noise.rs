//! A writer stores a batch that looks like noise, and compresses any other.

use std::fs;

use bedrock_packets::RawPacket;
use bedrock_packets::batch::Compression;
use wire_tests::corpus;

use crate::batch::{all, message, noise, reader, writer};

const STORED: u8 = 0xff;

/// The marker of a batch with this body, which a reader must get back.
fn marker(compression: Compression, body: &[u8]) -> u8 {
    let packets = [RawPacket::new(9, body.to_vec())];
    let message = message(&mut writer(compression), &packets);
    assert!(all(reader().read(&message).unwrap()) == packets, "{} bytes", body.len());
    message[1]
}

fn is_compressed(body: &[u8]) -> bool {
    marker(Compression::Deflate, body) != STORED
}

#[test]
fn noise_is_stored_and_marked_so() {
    for len in (1015..1035).chain([5000, 131_072, 300_001]) {
        for compression in [Compression::Deflate, Compression::Snappy] {
            assert_eq!(marker(compression, &noise(len)), STORED, "{len}");
        }
    }
}

#[test]
fn a_tenth_that_compresses_is_found_anywhere_in_noise() {
    for len in [4000, 30_000, 200_000] {
        for tenth in 0..10 {
            let mut body = noise(len);
            let part = &mut body[tenth * len / 10..][..len / 10];
            part.iter_mut().for_each(|byte| *byte = b'a' + *byte % 4);
            assert!(is_compressed(&body), "{len}, {tenth}");
        }
    }
}

#[test]
fn noise_that_repeats_is_compressed() {
    for len in [601, 2003, 9001, 25_013] {
        assert!(is_compressed(&noise(len).repeat(2)), "{len}");
    }
}

#[test]
fn an_opaque_skin_of_random_colors_is_compressed() {
    for side in [32, 64, 128] {
        let mut pixels = noise(4 * side * side);
        pixels.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 0xff);
        assert!(is_compressed(&pixels), "{side}");
    }
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn real_packets_and_terrain_are_compressed() {
    let mut count = 0;
    for folder in ["captures", "chunks"] {
        let entries = walkdir::WalkDir::new(corpus().join(folder)).into_iter().map(Result::unwrap);
        for entry in entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "bin")) {
            for piece in fs::read(entry.path()).unwrap().chunks(4096).filter(|piece| piece.len() >= 1024) {
                assert!(is_compressed(piece), "{}", entry.path().display());
                count += 1;
            }
        }
    }
    assert!(count > 200, "{count}");
}
