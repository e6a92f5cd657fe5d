//! RakNet: a constant by name, 24-bit numbers, a range of tags, and frames whose header decides their fields.

use std::net::Ipv4Addr;

use wire_core::Wire;

use crate::samples::{is, samples};

const OFFLINE: [u8; 16] = *b"\x00\xff\xff\x00\xfe\xfe\xfe\xfe\xfd\xfd\xfd\xfd\x12\x34\x56\x78";

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = u8))]
enum Datagram {
    #[wire(tag = 0x01)]
    Ping {
        time: u64,
        #[wire(magic(OFFLINE))]
        client: u64,
    },
    #[wire(tag = 0x1c)]
    Pong {
        time: u64,
        server: u64,
        #[wire(magic(OFFLINE), len = u16)]
        status: String,
    },
    #[wire(tag = 0x05, magic(OFFLINE))]
    OpenConnection1 {
        protocol: u8,
        #[wire(rest)]
        padding: Vec<u8>,
    },
    #[wire(tag = 0x07, magic(OFFLINE))]
    OpenConnection2 { server: Address, mtu: u16, client: u64 },
    #[wire(tag = 0xc0)]
    Ack(#[wire(len = u16)] Vec<Acked>),
    #[wire(tag = 0x80..=0x8f)]
    Frames {
        flags: u8,
        #[wire(as = u24le)]
        sequence: u32,
        #[wire(rest)]
        frames: Vec<Frame>,
    },
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, magic(4u8))]
struct Address {
    #[wire(via = Inverted)]
    ip: Ipv4Addr,
    port: u16,
}

#[derive(Wire)]
struct Inverted(Ipv4Addr);

impl From<Ipv4Addr> for Inverted {
    fn from(ip: Ipv4Addr) -> Self {
        Self(!ip)
    }
}

impl From<Inverted> for Ipv4Addr {
    fn from(Inverted(ip): Inverted) -> Self {
        !ip
    }
}

#[derive(Wire, Debug, PartialEq)]
#[wire(le, oneof(tag = u8))]
enum Acked {
    #[wire(tag = 0)]
    Range(#[wire(as = u24)] u32, #[wire(as = u24)] u32),
    #[wire(tag = 1)]
    Single(#[wire(as = u24)] u32),
}

#[derive(Wire, Debug, Default, PartialEq)]
#[wire(be)]
struct Frame {
    #[wire(bits = 3)]
    reliability: u8,
    #[wire(bits = 1, computed = split.is_some())]
    is_split: bool,
    #[wire(bits = 4)]
    reserved: u8,
    #[wire(computed = 8 * body.len())]
    bit_length: u16,
    #[wire(when = matches!(reliability, 2..=4 | 6 | 7), some, as = u24le)]
    reliable_index: Option<u32>,
    #[wire(when = matches!(reliability, 1 | 4), some, as = u24le)]
    sequence_index: Option<u32>,
    #[wire(when = matches!(reliability, 1 | 3 | 4 | 7), some)]
    order: Option<Order>,
    #[wire(when = is_split, some)]
    split: Option<Split>,
    #[wire(count = bit_length / 8)]
    body: Vec<u8>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(le)]
struct Order {
    #[wire(as = u24)]
    index: u32,
    channel: u8,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
struct Split {
    count: u32,
    id: u16,
    index: u32,
}

#[test]
fn offline_messages() {
    let [ping, pong, first, second, ..] = samples::<6>("raknet");
    is(&ping, &Datagram::Ping { time: 1000, client: 7 });
    is(&pong, &Datagram::Pong { time: 1000, server: 9, status: "MCPE;hi".into() });
    is(&first, &Datagram::OpenConnection1 { protocol: 11, padding: vec![0; 5] });
    let server = Address { ip: Ipv4Addr::new(192, 0, 2, 9), port: 19132 };
    is(&second, &Datagram::OpenConnection2 { server, mtu: 1400, client: 7 });
}

#[test]
fn acks_and_frames() {
    let [.., ack, frames] = samples::<6>("raknet");
    is(&ack, &Datagram::Ack(vec![Acked::Range(1, 3), Acked::Single(65543)]));

    let unreliable = Frame { bit_length: 16, body: vec![0xfe, 1], ..Frame::default() };
    let ordered = Frame {
        reliability: 3,
        is_split: true,
        bit_length: 24,
        reliable_index: Some(5),
        order: Some(Order { index: 6, channel: 1 }),
        split: Some(Split { count: 2, id: 3, index: 1 }),
        body: vec![0xfe, 2, 3],
        ..Frame::default()
    };
    is(&frames, &Datagram::Frames { flags: 0x80, sequence: 0x03_0201, frames: vec![unreliable, ordered] });
}
