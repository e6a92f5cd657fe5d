//! MQTT's CONNECT and PUBLISH.
//!
//! The peers have less to do: they take the remaining length as one byte and write it as it is stored, and their
//! strings are unchecked bytes. binrw also leaves the flags packed.

use binrw::binrw;
use deku::{DekuRead, DekuWrite};
use wire_core::Wire;

pub const CONNECT: &[u8] =
    b"\x10\x23\x00\x04MQTT\x04\xce\x00\x3c\x00\x05probe\x00\x03w/t\x00\x03bye\x00\x02al\x00\x02pw";
pub const PUBLISH: &[u8] = b"\x32\x28\x00\x14sensors/kitchen/temp\x00\x0a{\"celsius\":21.5}";

/// `S` is the type of its strings, and `B` that of its bytes.
#[derive(Wire, Debug, PartialEq)]
pub struct Ours<S, B> {
    #[wire(bits = 4)]
    kind: u8,
    #[wire(bits = 1)]
    is_duplicate: bool,
    #[wire(bits = 2)]
    qos: u8,
    #[wire(bits = 1)]
    retain: bool,
    #[wire(sized = varuint, oneof(from = *kind), pass(*qos))]
    body: Body<S, B>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = u8), context(qos: u8))]
pub enum Body<S, B> {
    #[wire(tag = 1, magic("MQTT", len = u16), magic(4u8))]
    Connect {
        #[wire(bits = 1)]
        has_user: bool,
        #[wire(bits = 1)]
        has_password: bool,
        #[wire(bits = 3)]
        will_options: u8,
        #[wire(bits = 1)]
        has_will: bool,
        #[wire(bits = 2)]
        session_options: u8,
        keep_alive: u16,
        #[wire(len = u16)]
        client: S,
        #[wire(when = has_will, some, len = u16)]
        will_topic: Option<S>,
        #[wire(when = has_will, some, len = u16)]
        will_message: Option<B>,
        #[wire(when = has_user, some, len = u16)]
        user: Option<S>,
        #[wire(when = has_password, some, len = u16)]
        password: Option<B>,
    },
    #[wire(tag = 3)]
    Publish {
        #[wire(len = u16)]
        topic: S,
        #[wire(when = *qos > 0, some)]
        id: Option<u16>,
        #[wire(rest)]
        payload: B,
    },
}

#[derive(DekuRead, DekuWrite, Debug, PartialEq)]
pub struct Deku {
    #[deku(bits = 4)]
    kind: u8,
    #[deku(bits = 1)]
    is_duplicate: bool,
    #[deku(bits = 2)]
    qos: u8,
    #[deku(bits = 1)]
    retain: bool,
    length: u8,
    #[deku(ctx = "*kind, *qos, *length")]
    body: DekuBody,
}

#[derive(DekuRead, DekuWrite, Debug, PartialEq)]
#[deku(ctx = "kind: u8, qos: u8, length: u8", id = "kind")]
enum DekuBody {
    #[deku(id = 1)]
    Connect {
        #[deku(magic = b"\x00\x04MQTT\x04", bits = 1)]
        has_user: bool,
        #[deku(bits = 1)]
        has_password: bool,
        #[deku(bits = 3)]
        will_options: u8,
        #[deku(bits = 1)]
        has_will: bool,
        #[deku(bits = 2)]
        session_options: u8,
        #[deku(endian = "big")]
        keep_alive: u16,
        client: Counted,
        #[deku(cond = "*has_will")]
        will_topic: Option<Counted>,
        #[deku(cond = "*has_will")]
        will_message: Option<Counted>,
        #[deku(cond = "*has_user")]
        user: Option<Counted>,
        #[deku(cond = "*has_password")]
        password: Option<Counted>,
    },
    #[deku(id = 3)]
    Publish {
        topic: Counted,
        #[deku(cond = "qos > 0", endian = "big")]
        id: Option<u16>,
        #[deku(count = "u16::from(length) - topic.len - if qos > 0 { 4 } else { 2 }")]
        payload: Vec<u8>,
    },
}

#[binrw]
#[brw(big)]
#[derive(DekuRead, DekuWrite, Debug, PartialEq)]
struct Counted {
    #[deku(endian = "big")]
    len: u16,
    #[br(count = len)]
    #[deku(count = "len")]
    bytes: Vec<u8>,
}

#[binrw]
#[brw(big)]
#[derive(Debug, PartialEq)]
pub struct Binrw {
    header: u8,
    length: u8,
    #[br(args(header, length))]
    body: BinrwBody,
}

#[binrw]
#[br(import(header: u8, length: u8), return_unexpected_error)]
#[derive(Debug, PartialEq)]
enum BinrwBody {
    #[br(pre_assert(header >> 4 == 3))]
    Publish {
        topic: Counted,
        #[br(if(header & 6 != 0))]
        id: Option<u16>,
        #[br(count = u16::from(length) - topic.len - if id.is_some() { 4 } else { 2 })]
        payload: Vec<u8>,
    },
    #[br(pre_assert(header >> 4 == 1))]
    Connect {
        #[brw(magic = b"\x00\x04MQTT\x04")]
        flags: u8,
        keep_alive: u16,
        client: Counted,
        #[br(if(flags & 4 != 0))]
        will_topic: Option<Counted>,
        #[br(if(flags & 4 != 0))]
        will_message: Option<Counted>,
        #[br(if(flags & 0x80 != 0))]
        user: Option<Counted>,
        #[br(if(flags & 0x40 != 0))]
        password: Option<Counted>,
    },
}
