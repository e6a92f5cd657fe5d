//! Opens the input, and tells from its first bytes what it is.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use bedrock_packets::recording::MAGIC;

use crate::console::Console;
use crate::paste::hex;

/// Room for the largest batch that a client takes, as hex with spaces.
pub(crate) const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Recording,
    /// pcap or pcapng.
    Capture,
    /// A batch without compression, whose `fe ff` would pass for the byte order mark of UTF-16.
    RawBatch,
    Other,
}

/// How the kinds but `Other` start. Of a recording it is the part that a copy as text leaves alone.
const STARTS: [&[u8]; 7] = [
    MAGIC.split_at(8).0,
    b"\xd4\xc3\xb2\xa1",
    b"\xa1\xb2\xc3\xd4",
    b"\x4d\x3c\xb2\xa1",
    b"\xa1\xb2\x3c\x4d",
    b"\n\r\r\n",
    b"\xfe\xff",
];

/// Opens a file, or standard input for none or `-`.
pub(crate) fn open(path: Option<&Path>, console: &mut Console) -> io::Result<Box<dyn BufRead>> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            console.note("reading standard input, one packet a line");
        }
        return Ok(Box::new(io::stdin().lock()));
    };
    let opened =
        File::open(path).map(BufReader::new).and_then(|mut file| file.fill_buf().map(drop).map(|()| file));
    let file = opened.map_err(|error| {
        let is_data =
            path.to_str().is_some_and(|text| text.starts_with('{') || hex::parse(text, None).is_ok());
        let hint = if is_data { "; a packet goes on standard input" } else { "" };
        io::Error::other(format!("cannot read {path:?}: {error}{hint}"))
    })?;
    Ok(Box::new(file))
}

/// Gives the input back whole. It waits for no more bytes than it needs, since someone may be typing them.
pub(crate) fn identify(mut input: Box<dyn BufRead>) -> io::Result<(Kind, Box<dyn BufRead>)> {
    let mut head = Vec::new();
    let is_open = |head: &[u8]| STARTS.iter().any(|start| start.iter().zip(head).all(|(a, b)| a == b));
    while head.len() < 12 && is_open(&head) && input.by_ref().take(1).read_to_end(&mut head)? > 0 {}
    let kind = match head[..] {
        [0x89, _, ..] if is_open(&head) => Kind::Recording,
        [0xd4 | 0xa1 | 0x4d, _, _, _, 2, 0, ..] | [0xa1, _, _, _, 0, 2, ..] => Kind::Capture,
        [b'\n', .., 0x4d, 0x3c, 0x2b, 0x1a] | [b'\n', .., 0x1a, 0x2b, 0x3c, 0x4d] => Kind::Capture,
        [0xfe, 0xff, 1..=0xff, ..] => Kind::RawBatch,
        _ => Kind::Other,
    };
    Ok((kind, Box::new(io::Cursor::new(head).chain(input))))
}

/// Whether bytes are an IP packet of their own length, alone or in an Ethernet frame, as a capture shows it.
pub(crate) fn is_ip_packet(bytes: &[u8]) -> bool {
    let is_whole = |packet: &[u8]| match *packet {
        [0x45, _, high, low, ..] => {
            packet.len() >= 28 && packet.len() == usize::from(u16::from_be_bytes([high, low]))
        }
        [0x60..=0x6f, _, _, _, high, low, ..] => {
            packet.len() == usize::from(u16::from_be_bytes([high, low])) + 40
        }
        _ => false,
    };
    matches!(bytes.get(12..), Some([0x08, 0x00, packet @ ..] | [0x86, 0xdd, packet @ ..]) if is_whole(packet))
        || is_whole(bytes)
}

pub(crate) fn read_all(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(io::Error::other(too_long("input"))) } else { Ok(bytes) }
}

pub(crate) fn too_long(what: &str) -> String {
    format!("the {what} is longer than {} MiB", MAX_BYTES >> 20)
}
