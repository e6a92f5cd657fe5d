//! WAV: chunks inside a chunk, each padded to an even size.

use wire_core::Wire;
use wire_tests::hex;

use crate::samples::{is, samples};

#[derive(Wire, Debug, PartialEq)]
#[wire(magic(b"RIFF"), sized = u32)]
struct Wav(#[wire(magic(b"WAVE"), rest)] Vec<Padded>);

#[derive(Wire, Debug, PartialEq)]
#[wire(align = 2)]
struct Padded(Chunk);

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = [u8; 4]), sized = u32)]
enum Chunk {
    #[wire(tag = b"fmt ")]
    Format {
        encoding: u16,
        channels: u16,
        rate: u32,
        #[wire(computed = rate * u32::from(*frame_size))]
        bytes_per_second: u32,
        frame_size: u16,
        sample_bits: u16,
    },
    #[wire(tag = b"data")]
    Samples(#[wire(rest)] Vec<i16>),
    #[wire(other)]
    Other([u8; 4], #[wire(rest)] Vec<u8>),
}

#[test]
fn three_samples() {
    let [bytes] = samples("wav");
    let format = Chunk::Format {
        encoding: 1,
        channels: 1,
        rate: 8000,
        bytes_per_second: 16000,
        frame_size: 2,
        sample_bits: 16,
    };
    is(&bytes, &Wav(vec![Padded(format), Padded(Chunk::Samples(vec![1, -2, 3]))]));
}

/// By the RIFF specification, a chunk's size leaves out its pad byte, and that of the file counts it.
#[test]
fn a_chunk_of_an_odd_size() {
    let chunks = vec![Padded(Chunk::Other(*b"note", vec![7])), Padded(Chunk::Samples(vec![]))];
    is(&hex("52494646 16000000 57415645 6e6f7465 01000000 07 00 64617461 00000000"), &Wav(chunks));
}
