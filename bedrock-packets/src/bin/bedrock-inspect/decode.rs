//! `decode`: finds the packets in each kind of input.

use std::io::{self, BufRead, Read};

use bedrock_packets::bytes::Bytes;
use bedrock_packets::recording::{Entry, Recording, RecordingErrorKind};
use bedrock_packets::{Codec, Direction, Packet, RawPacket, Version};

use crate::args::Decode;
use crate::batches;
use crate::console::Console;
use crate::input::{self, Kind};
use crate::paste::{Fit, Paste, Pastes};
use crate::printer::Printer;

const CAPTURE: &str = "A capture from the wire is encrypted, so its packets cannot be read; \
                       record them at one end of the connection, or in a proxy";

pub(crate) fn run(args: &Decode, console: &mut Console) -> io::Result<()> {
    let (kind, input) = input::identify(input::open(args.file.as_deref(), console)?)?;
    let mut printer = Printer::new(args, console);
    let misuse = |message| Err(io::Error::other(message));
    match kind {
        Kind::Capture => return console.fail("input", format_args!("this is a pcap file. {CAPTURE}")),
        Kind::Recording if args.batch || args.base64 || args.id.is_some() => {
            misuse("the input is a recording, which takes no --batch, --base64 or --id")
        }
        Kind::Recording => recording(&mut printer, input),
        _ if args.direction.is_some() => misuse("--direction needs a recording, and the input isn't one"),
        _ if !args.connection.is_empty() => misuse("--connection needs a recording, and the input isn't one"),
        _ if args.binary => message(&mut printer, "input", input::read_all(input)?.into()),
        Kind::RawBatch => return console.fail("input", "this looks like a raw batch; pass --binary --batch"),
        Kind::Other => text(&mut printer, input),
    }?;
    printer.finish()
}

fn recording(printer: &mut Printer<'_>, input: impl Read) -> io::Result<()> {
    let mut recording = Recording::new(input);
    if let Some(version) = printer.args.protocol {
        recording = recording.with_version(version);
    }
    let args = printer.args;
    let is_chosen = |connection, direction: Direction| {
        (args.connection.is_empty() || args.connection.contains(&connection))
            && args.direction.is_none_or(|way| direction == way.into())
    };
    let mut unsupported = 0_u64;
    for (number, entry) in (1_u64..).zip(recording.entries()) {
        match entry {
            Ok(Entry::Packet(record)) if is_chosen(record.connection, record.direction) => {
                printer.packet(&format!("record {number}"), record.bytes.clone(), Some(&record))?;
            }
            Ok(Entry::Ending(ending)) if is_chosen(ending.connection, ending.direction) => {
                printer.ending(&format!("record {number}"), &ending)?;
            }
            Ok(_) => {}
            Err(error) => match error.kind() {
                RecordingErrorKind::CutShort => printer.console.note(error),
                RecordingErrorKind::Io => return Err(io::Error::other(error)),
                RecordingErrorKind::UnsupportedVersion => {
                    unsupported += 1;
                    if unsupported == 1 {
                        printer
                            .console
                            .fail("input", format_args!("{error}; pass --protocol to try another"))?;
                    }
                }
                _ => printer.console.fail("input", error)?,
            },
        }
        printer.console.flush()?;
    }
    if unsupported > 1 {
        printer.console.note(format_args!("{unsupported} records at unsupported versions were left out"));
    }
    Ok(())
}

fn text(printer: &mut Printer<'_>, input: Box<dyn BufRead>) -> io::Result<()> {
    let args = printer.args;
    let (mut pastes, is_plain) = (Pastes::new(input, args), args.id.is_none() && args.format.is_none());
    while let Some(Paste { place, bytes, maybe_part_of }) = pastes.next(|bytes| fit(args, bytes))? {
        match bytes {
            Ok(bytes) if is_plain && input::is_ip_packet(&bytes) && fit(args, &bytes) != Fit::Known => {
                printer.console.fail(place, format_args!("this is an IP packet. {CAPTURE}"))?;
            }
            Ok(bytes) => message(printer, &place.to_string(), bytes.into())?,
            Err(cause) => printer.console.fail(place, cause)?,
        }
        printer.console.flush()?;
        if let Some(lines) = maybe_part_of {
            printer.console.note(format_args!("if {lines} are one packet, pass --format wrapped"));
        }
    }
    Ok(())
}

/// Whether what a line holds decodes at some version.
fn fit(args: &Decode, bytes: &[u8]) -> Fit {
    let packet = match args.id {
        Some(id) => Ok(RawPacket::new(id, bytes.to_vec())),
        None if args.batch => {
            let is_whole = batches::split(bytes).is_ok_and(|mut packets| packets.all(|it| it.is_ok()));
            return if is_whole { Fit::Known } else { Fit::Malformed };
        }
        None => RawPacket::from_bytes(bytes.to_vec().into()),
    };
    let decode = |&version| Codec::client(version).decode_raw(packet.as_ref().ok()?).ok();
    match Version::ALL.iter().find_map(decode) {
        Some(Packet::Unknown(_)) => Fit::Unknown,
        Some(_) => Fit::Known,
        None => Fit::Malformed,
    }
}

/// Handles what one line holds: a packet, a body or a batch.
fn message(printer: &mut Printer<'_>, place: &str, bytes: Bytes) -> io::Result<()> {
    if let Some(id) = printer.args.id {
        return raw(printer, place, &RawPacket::new(id, bytes));
    }
    if !printer.args.batch {
        return printer.packet(place, bytes, None);
    }
    let packets = match batches::split(&bytes) {
        Ok(packets) => packets,
        Err(error) => return printer.console.fail(place, error),
    };
    if packets.len() == 0 {
        printer.console.note(format_args!("{place}: the batch has no packets"));
    }
    packets.enumerate().try_for_each(|(index, packet)| {
        let place = format!("{place}, packet {}", index + 1);
        match packet {
            Ok(packet) => raw(printer, &place, &packet),
            Err(error) => printer.console.fail(place, error.error()),
        }
    })
}

fn raw(printer: &mut Printer<'_>, place: &str, packet: &RawPacket) -> io::Result<()> {
    // A raw packet is written the same at every version.
    match Codec::client(Version::V2168).to_bytes(packet) {
        Ok(bytes) => printer.packet(place, bytes, None),
        Err(error) => printer.console.fail(place, error),
    }
}
