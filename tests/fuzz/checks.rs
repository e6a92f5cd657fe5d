//! What the fuzz targets check beyond "no panic".

#[path = "../support/heap.rs"]
pub mod heap;

use std::fmt::Debug;

use bedrock_packets::bytes::Bytes;
use bedrock_packets::{Codec, Limits, Version};
use wire_core::{Config, Reader, Result};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

/// Small, so that short inputs can reach it.
pub const BUDGET: usize = 64 << 10;
/// Room for an error: its message, and its path at the depth limit.
const ERROR_SIZE: usize = 48 << 10;

/// Chooses a version, a side and strict mode by one byte.
pub fn codec(choice: u8) -> Codec {
    let version = Version::ALL.get(usize::from(choice & 7)).copied().unwrap_or(Version::V2168);
    let codec = if choice & 8 == 0 { Codec::server(version) } else { Codec::client(version) };
    codec.with_limits(codec.limits().with_heap(BUDGET)).with_strict(choice & 0x30 == 0x30)
}

/// The same codec with no heap limit. What was just written may need a little more than what was read.
pub fn unbounded(codec: Codec) -> Codec {
    codec.with_limits(Limits::with_heap(codec.limits(), usize::MAX))
}

/// Copies the input into an allocation of its exact size, so that the sanitizer sees any read past its end.
pub fn shared(input: &[u8]) -> Bytes {
    let bytes = Bytes::copy_from_slice(input);
    drop(bytes.clone());
    bytes
}

/// Runs `work`, which may hold at most `limit` bytes and an error.
pub fn within<T>(limit: usize, work: impl FnOnce() -> T) -> T {
    let (result, usage) = heap::measure(work);
    assert!(usage.peak <= limit + ERROR_SIZE, "{} bytes held, with a limit of {limit}", usage.peak);
    result
}

/// Checks that reading stays within the budget, that what was read can be printed and written, and that a
/// second round trip changes nothing.
pub fn round_trip<T: Debug>(
    choice: u8,
    input: &[u8],
    read: impl Fn(&mut Reader<'_>) -> Result<T>,
    write: impl Fn(&T, &Config) -> Result<Vec<u8>>,
) -> Option<T> {
    let config = *codec(choice).config();
    let value = within(BUDGET, || read(&mut Reader::new(input, &config))).ok()?;
    let first = write(&value, &config).expect("what decodes must encode");
    let again = read(&mut Reader::new(&first, unbounded(codec(choice)).config()))
        .expect("what was written must decode");
    assert_eq!(write(&again, &config).unwrap(), first, "{value:?}");
    Some(value)
}
