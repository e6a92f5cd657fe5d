//! An IPv4 header with no options. None of the three works out its checksum.

use std::net::Ipv4Addr;

use binrw::binrw;
use deku::{DekuRead, DekuWrite};
use wire_core::Wire;

pub const HEADER: &[u8] = b"\x45\x00\x00\x3d\x12\x34\x40\x00\x40\x11\x3c\x45\xc0\x00\x02\x01\xc6\x33\x64\x02";

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
pub struct Ours {
    #[wire(bits = 4)]
    version: u8,
    #[wire(bits = 4)]
    header_words: u8,
    #[wire(bits = 6)]
    dscp: u8,
    #[wire(bits = 2)]
    ecn: u8,
    length: u16,
    id: u16,
    #[wire(bits = 3)]
    flags: u8,
    #[wire(bits = 13)]
    offset: u16,
    ttl: u8,
    protocol: u8,
    checksum: u16,
    source: Ipv4Addr,
    destination: Ipv4Addr,
}

#[derive(DekuRead, DekuWrite, Debug, PartialEq)]
#[deku(endian = "big")]
pub struct Deku {
    #[deku(bits = 4)]
    version: u8,
    #[deku(bits = 4)]
    header_words: u8,
    #[deku(bits = 6)]
    dscp: u8,
    #[deku(bits = 2)]
    ecn: u8,
    length: u16,
    id: u16,
    #[deku(bits = 3)]
    flags: u8,
    #[deku(bits = 13)]
    offset: u16,
    ttl: u8,
    protocol: u8,
    checksum: u16,
    source: Ipv4Addr,
    destination: Ipv4Addr,
}

/// binrw has no bit fields, so these are shifts by hand, which don't check that a value fits.
#[binrw]
#[brw(big)]
#[derive(Debug, PartialEq)]
pub struct Binrw {
    #[br(temp)]
    #[bw(calc = version << 4 | header_words)]
    first: u8,
    #[br(calc = first >> 4)]
    #[bw(ignore)]
    version: u8,
    #[br(calc = first & 0xf)]
    #[bw(ignore)]
    header_words: u8,
    #[br(temp)]
    #[bw(calc = dscp << 2 | ecn)]
    service: u8,
    #[br(calc = service >> 2)]
    #[bw(ignore)]
    dscp: u8,
    #[br(calc = service & 3)]
    #[bw(ignore)]
    ecn: u8,
    length: u16,
    id: u16,
    #[br(temp)]
    #[bw(calc = u16::from(*flags) << 13 | offset)]
    fragment: u16,
    #[br(calc = (fragment >> 13) as u8)]
    #[bw(ignore)]
    flags: u8,
    #[br(calc = fragment & 0x1fff)]
    #[bw(ignore)]
    offset: u16,
    ttl: u8,
    protocol: u8,
    checksum: u16,
    #[br(map = Ipv4Addr::from_bits)]
    #[bw(map = |address| address.to_bits())]
    source: Ipv4Addr,
    #[br(map = Ipv4Addr::from_bits)]
    #[bw(map = |address| address.to_bits())]
    destination: Ipv4Addr,
}
