//! IPv4 with UDP: lengths that count their headers, and checksums that lie inside what they cover.

use std::net::Ipv4Addr;

use wire_core::{ErrorKind, Wire};

use crate::dns::{self, Message, Name};
use crate::samples::{is, samples};

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
struct Packet {
    #[wire(bits = 4)]
    version: u8,
    #[wire(bits = 4, computed = 5 + size!(options) / 4)]
    header_words: u8,
    #[wire(bits = 6)]
    dscp: u8,
    #[wire(bits = 2)]
    ecn: u8,
    #[wire(computed = 20 + size!(options) + size!(payload))]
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
    #[wire(computed = tag!(payload))]
    protocol: u8,
    #[wire(checksum(with = |header| internet_sum(&[header]), over = ..=options))]
    checksum: u16,
    source: Ipv4Addr,
    destination: Ipv4Addr,
    #[wire(size = (header_words - 5) * 4, rest)]
    options: Vec<u8>,
    #[wire(size = total_length - u16::from(*header_words) * 4, oneof(from = *protocol), pass(*source, *destination))]
    payload: Payload,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = u8), context(source: Ipv4Addr, destination: Ipv4Addr))]
enum Payload {
    #[wire(tag = 17)]
    Udp {
        source_port: u16,
        destination_port: u16,
        #[wire(computed = 8 + size!(data))]
        length: u16,
        #[wire(checksum(with = |datagram| udp_sum(source, destination, datagram), over = ..))]
        checksum: u16,
        #[wire(size = length - 8)]
        data: Message<Name>,
    },
    #[wire(other)]
    Other(u8, #[wire(rest)] Vec<u8>),
}

/// RFC 1071. Only the last part may have an odd length.
fn internet_sum(parts: &[&[u8]]) -> u16 {
    let words = parts
        .iter()
        .flat_map(|part| part.chunks(2))
        .map(|pair| u16::from_be_bytes([pair[0], *pair.get(1).unwrap_or(&0)]));
    !words.fold(0_u16, |sum, word| sum.checked_add(word).unwrap_or_else(|| sum.wrapping_add(word) + 1))
}

fn udp_sum(source: &Ipv4Addr, destination: &Ipv4Addr, datagram: &[u8]) -> u16 {
    let length = (datagram.len() as u16).to_be_bytes();
    internet_sum(&[&source.octets(), &destination.octets(), &[0, 17], &length, datagram])
}

/// The sample, with nothing in the fields that the encoder works out.
fn unfinished() -> Packet {
    Packet {
        version: 4,
        header_words: 0,
        dscp: 0,
        ecn: 0,
        total_length: 0,
        id: 0x1234,
        reserved: false,
        dont_fragment: true,
        more_fragments: false,
        fragment_offset: 0,
        ttl: 64,
        protocol: 0,
        checksum: 0,
        source: Ipv4Addr::new(192, 0, 2, 1),
        destination: Ipv4Addr::new(198, 51, 100, 2),
        options: vec![],
        payload: Payload::Udp {
            source_port: 50000,
            destination_port: 53,
            length: 0,
            checksum: 0,
            data: dns::query(),
        },
    }
}

#[test]
fn a_dns_query_in_udp() {
    let [bytes] = samples("ipv4");
    let payload = Payload::Udp {
        source_port: 50000,
        destination_port: 53,
        length: 41,
        checksum: 0x4693,
        data: dns::query(),
    };
    is(
        &bytes,
        &Packet {
            header_words: 5,
            total_length: 61,
            protocol: 17,
            checksum: 0x3c45,
            payload,
            ..unfinished()
        },
    );
}

#[test]
fn nobody_keeps_a_length_or_a_checksum() {
    let [bytes] = samples("ipv4");
    assert_eq!(wire_core::to_vec(&unfinished()).unwrap(), bytes);
}

#[test]
fn each_checksum_notices_a_changed_byte() {
    let [bytes] = samples("ipv4");
    for (index, path, offset) in [(8, "Packet.checksum", 10), (41, "Packet.payload.Udp.checksum", 26)] {
        let mut damaged = bytes.to_vec();
        damaged[index] ^= 1;
        let error = wire_core::from_slice::<Packet>(&damaged).unwrap_err();
        assert_eq!(
            (error.kind(), error.path().as_str(), error.offset()),
            (ErrorKind::BadChecksum, path, Some(offset))
        );
    }
}
