//! A header with bit fields and a checksum, shown as a dump.

use std::net::Ipv4Addr;

use wire_core::inspect::Inspector;
use wire_core::{Config, ErrorKind, Result, Wire};

/// IPv4, from RFC 791.
#[derive(Wire, Debug)]
#[wire(be)]
struct Header {
    #[wire(bits = 4)]
    version: u8,
    #[wire(bits = 4, computed = 5 + options.len())]
    words: u8,
    service: u8,
    total_length: u16,
    id: u16,
    #[wire(bits = 1)]
    reserved: bool,
    #[wire(bits = 1)]
    dont_fragment: bool,
    #[wire(bits = 1)]
    more_fragments: bool,
    #[wire(bits = 13)]
    fragment_offset: u16,
    ttl: u8,
    protocol: u8,
    /// It covers the whole header, with zeros in its own place.
    #[wire(checksum(with = internet_sum, over = ..))]
    checksum: u16,
    source: Ipv4Addr,
    destination: Ipv4Addr,
    #[wire(count = words - 5)]
    options: Vec<u32>,
}

fn internet_sum(bytes: &[u8]) -> u16 {
    let sum: u32 = bytes.as_chunks().0.iter().map(|&word| u32::from(u16::from_be_bytes(word))).sum();
    let folded = (sum & 0xffff) + (sum >> 16);
    !(folded + (folded >> 16)) as u16
}

const BYTES: &[u8] = b"\x45\x00\x00\x3d\x12\x34\x40\x00\x40\x11\x3c\x45\xc0\x00\x02\x01\xc6\x33\x64\x02";

fn main() -> Result<()> {
    let inspector = Inspector::of::<Header>(&Config::new());
    println!("{}", inspector.dump(BYTES));

    // A router counts the time to live down. The encoder works the checksum out again.
    let mut header: Header = wire_core::from_slice(BYTES)?;
    header.ttl -= 1;
    let mut bytes = wire_core::to_vec(&header)?;
    assert_eq!(bytes[8..12], [0x3f, 0x11, 0x3d, 0x45]);

    // One bit flips on the way.
    bytes[19] ^= 1;
    let dump = inspector.dump(&bytes);
    println!("{dump}");
    assert_eq!(dump.error().map(|error| error.kind()), Some(ErrorKind::BadChecksum));

    header.fragment_offset = 1 << 13;
    println!("{}", wire_core::to_vec(&header).unwrap_err());
    Ok(())
}
