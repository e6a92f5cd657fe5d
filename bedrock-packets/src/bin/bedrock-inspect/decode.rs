//! `decode`.

use std::io;

use bedrock_packets::batch::{self, BatchLimits};
use bedrock_packets::bytes::Bytes;
use bedrock_packets::json::Document;
use bedrock_packets::wire_core::inspect::Dump;
use bedrock_packets::{Codec, Direction, PacketInfo, RawPacket, SubClient, Version};

use crate::args::Decode;
use crate::console::{BOLD, Console, FAINT};
use crate::records::{self, Records};
use crate::{hex, versions};

pub(crate) fn run(args: &Decode, console: &mut Console) -> io::Result<()> {
    let input = records::open(args.file.as_deref(), console)?;
    let mut decoder = Decoder { args, console, has_printed: false, noted: Vec::new() };
    if args.binary {
        return decoder.message("input", records::read_all(input)?.into());
    }
    let mut records = Records::new(input);
    while let Some(record) = records.next()? {
        let place = format!("line {}", record.line);
        let text = record.text.map_err(|cause| format!("{cause}; for raw bytes, pass --binary"));
        match text.and_then(|text| if args.base64 { hex::parse_base64(&text) } else { hex::parse(&text) }) {
            Ok(bytes) => decoder.message(&place, bytes.into())?,
            Err(cause) => decoder.console.fail(place, cause)?,
        }
        decoder.console.flush()?;
    }
    Ok(())
}

struct Decoder<'a> {
    args: &'a Decode,
    console: &'a mut Console,
    has_printed: bool,
    /// The versions that the last note said fit.
    noted: Vec<Version>,
}

impl Decoder<'_> {
    /// Handles what one line holds: a packet, a body or a batch.
    fn message(&mut self, place: &str, bytes: Bytes) -> io::Result<()> {
        if let Some(id) = self.args.id {
            return self.raw(place, &RawPacket::new(id, bytes));
        }
        if !self.args.batch {
            return self.packet(place, bytes);
        }
        let packets = match batch::split(&bytes, BatchLimits::client()) {
            Ok(packets) => packets,
            Err(error) => return self.console.fail(place, error),
        };
        if packets.len() == 0 {
            self.console.note(format_args!("{place}: the batch has no packets"));
        }
        packets.enumerate().try_for_each(|(index, packet)| {
            let place = format!("{place}, packet {}", index + 1);
            match packet {
                Ok(packet) => self.raw(&place, &packet),
                Err(error) => self.console.fail(place, error.error()),
            }
        })
    }

    fn raw(&mut self, place: &str, packet: &RawPacket) -> io::Result<()> {
        // A raw packet is written the same at every version.
        match Codec::client(Version::V2168).to_bytes(packet) {
            Ok(bytes) => self.packet(place, bytes),
            Err(error) => self.console.fail(place, error),
        }
    }

    fn packet(&mut self, place: &str, bytes: Bytes) -> io::Result<()> {
        let raw = RawPacket::from_bytes(bytes.clone()).ok();
        let info = raw.as_ref().and_then(|raw| PacketInfo::by_id(raw.id()));
        if info.is_none() && raw.is_some() && self.looks_like_batch(&bytes) {
            self.console.note(format_args!("{place}: if this is a batch, pass --batch"));
        }
        let (version, fits) = match self.args.protocol {
            Some(version) => (version, None),
            None => {
                let (best, fits) = self.try_each(info, &bytes);
                (best, Some(fits))
            }
        };
        let codec = self.codec(version, info);
        let error = if self.args.json {
            if let Some(fits) = fits.filter(|fits| !fits.is_empty() && *fits != self.noted) {
                let (all, used) = (versions::join(&fits), version.to_wire());
                self.console.note(format_args!("from {place} on, the packets fit {all}; using {used}"));
                self.noted = fits;
            }
            match Document::from_bytes(&codec, bytes.clone()) {
                Ok(document) => {
                    writeln!(self.console, "{document}")?;
                    let dump = self.args.check.then(|| codec.with_checking(true).dump(&bytes));
                    let error = dump.as_ref().and_then(Dump::error);
                    return error.map_or(Ok(()), |error| self.console.fail(place, error));
                }
                Err(error) => error,
            }
        } else {
            self.title(place, raw.as_ref(), bytes.len(), version, fits.as_deref())?;
            let dump = codec.with_checking(self.args.check).dump(&bytes);
            let style = self.console.style().with_full(self.args.full);
            write!(self.console, "{}", dump.display(style))?;
            match dump.error() {
                Some(error) => error.clone(),
                None => return Ok(()),
            }
        };
        let hint = self.hint(version, info, &bytes);
        self.console.fail(place, format_args!("{error}{hint}"))
    }

    /// Has a client's limits, the larger ones, and is on the side that receives the packet.
    fn codec(&self, version: Version, info: Option<&PacketInfo>) -> Codec {
        let client = Codec::client(version).with_strict(self.args.strict);
        match info.map(PacketInfo::direction) {
            Some(Direction::Serverbound) if self.args.strict => {
                Codec::server(version).with_strict(true).with_limits(client.limits())
            }
            _ => client,
        }
    }

    /// Returns the newest of the versions that get furthest, and all that fit.
    fn try_each(&self, info: Option<&PacketInfo>, bytes: &Bytes) -> (Version, Vec<Version>) {
        let reach = |version| match self.codec(version, info).decode(bytes) {
            Ok(_) => (usize::MAX, version),
            Err(error) => (error.offset().unwrap_or(0), version),
        };
        let reached: Vec<_> = Version::ALL_WITH_REVISIONS.iter().copied().map(reach).collect();
        let best = reached.iter().max().map_or(Version::V2168, |&(_, version)| version);
        (
            best,
            reached
                .into_iter()
                .filter(|&(reach, _)| reach == usize::MAX)
                .map(|(_, version)| version)
                .collect(),
        )
    }

    fn hint(&self, version: Version, info: Option<&PacketInfo>, bytes: &Bytes) -> String {
        match self.try_each(info, bytes).1.as_slice() {
            [] if self.looks_like_batch(bytes) => "; if this is a batch, pass --batch".into(),
            [] if self.args.protocol.is_none() => format!(" (at {}; no version fits)", version.to_wire()),
            fits if fits.is_empty() || fits.contains(&version) => String::new(),
            fits => format!("; it fits {}", versions::join(fits)),
        }
    }

    fn looks_like_batch(&self, bytes: &[u8]) -> bool {
        !self.args.batch && self.args.id.is_none() && matches!(bytes, [0xfe, 0x00 | 0x01 | 0xff, ..])
    }

    fn title(
        &mut self,
        place: &str,
        raw: Option<&RawPacket>,
        len: usize,
        version: Version,
        fits: Option<&[Version]>,
    ) -> io::Result<()> {
        if std::mem::replace(&mut self.has_printed, true) {
            writeln!(self.console)?;
        }
        let mut facts = Vec::new();
        if let Some(raw) = raw {
            let name = PacketInfo::by_id(raw.id()).map_or("unknown packet", PacketInfo::name);
            facts.push(format!("{} (id {})", self.console.paint(BOLD, name), raw.id()));
            for (word, player) in [("from", raw.sender()), ("to", raw.target())] {
                facts.extend(
                    (player != SubClient::PRIMARY).then(|| format!("{word} sub-client {}", player.index())),
                );
            }
        }
        facts.push(format!("{len} byte{}", if len == 1 { "" } else { "s" }));
        facts.push(format!("protocol {version}"));
        let place = self.console.paint(FAINT, format_args!("{place}:"));
        writeln!(self.console, "{place} {}", facts.join(", "))?;
        match fits {
            Some([]) => writeln!(self.console, "fits no version; this one gets furthest"),
            Some(fits) => writeln!(self.console, "fits {}", versions::join(fits)),
            None => Ok(()),
        }
    }
}
