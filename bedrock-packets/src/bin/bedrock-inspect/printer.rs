//! Prints each packet that `decode` finds and its filters let through.

use std::io;

use bedrock_packets::bytes::Bytes;
use bedrock_packets::json::Document;
use bedrock_packets::recording::{Ending, Record};
use bedrock_packets::wire_core::inspect::Dump;
use bedrock_packets::{Codec, Direction, PacketInfo, RawPacket, SubClient, Version};

use crate::annotate::annotate;
use crate::args::Decode;
use crate::console::{BOLD, Console, FAINT};
use crate::summary::Summary;
use crate::{batches, versions};

pub(crate) struct Printer<'a> {
    pub(crate) args: &'a Decode,
    pub(crate) console: &'a mut Console,
    has_printed: bool,
    /// The versions that the last note said fit.
    noted: Vec<Version>,
    summary: Option<Summary>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(args: &'a Decode, console: &'a mut Console) -> Self {
        Self {
            args,
            console,
            has_printed: false,
            noted: Vec::new(),
            summary: args.summary.then(Summary::default),
        }
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.summary.map_or(Ok(()), |summary| summary.print(self.console))
    }

    pub(crate) fn packet(&mut self, place: &str, bytes: Bytes, record: Option<&Record>) -> io::Result<()> {
        let raw = RawPacket::from_bytes(bytes.clone()).ok();
        let id = raw.as_ref().map(RawPacket::id);
        let is_among = |ids: &[u16]| id.is_some_and(|id| ids.contains(&id));
        if is_among(&self.args.skip) || !self.args.packet.is_empty() && !is_among(&self.args.packet) {
            return Ok(());
        }
        if let Some(summary) = &mut self.summary {
            summary.add(id, bytes.len());
            return Ok(());
        }
        let info = id.and_then(PacketInfo::by_id);
        let recorded =
            record.map(|record| record.direction).filter(|&direction| direction != Direction::Both);
        let direction = recorded.or(info.map(PacketInfo::direction));
        if info.is_none() && raw.is_some() && record.is_none() && self.looks_like_batch(&bytes) {
            self.console.note(format_args!("{place}: if this is a batch, pass --batch"));
        }
        let (version, fits) = match record.map(|record| record.version).or(self.args.protocol) {
            Some(version) => (version, None),
            None => {
                let (best, fits) = self.try_each(direction, &bytes);
                (best, Some(fits))
            }
        };
        let codec = self.codec(version, direction);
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
            self.title(place, raw.as_ref(), bytes.len(), version, fits.as_deref(), record)?;
            let mut dump = codec.with_checking(self.args.check).dump(&bytes);
            if let Some(raw) = &raw {
                dump = annotate(dump, raw, &codec);
            }
            let style = self.console.style().with_full(self.args.full);
            write!(self.console, "{}", dump.display(style))?;
            match dump.error() {
                Some(error) => error.clone(),
                None => return Ok(()),
            }
        };
        let hint = self.hint(version, direction, &bytes, record.is_some());
        self.console.fail(place, format_args!("{error}{hint}"))
    }

    /// Beside JSON an ending is a note, so that `encode` still takes every line of the output.
    pub(crate) fn ending(&mut self, place: &str, ending: &Ending) -> io::Result<()> {
        if self.summary.is_some() || !self.args.packet.is_empty() {
            return Ok(());
        }
        let Ending { connection, reason, .. } = ending;
        let what = match ending.direction {
            Direction::Serverbound => format!("the client closed connection {connection}"),
            Direction::Clientbound => format!("the server closed connection {connection}"),
            _ => format!("connection {connection} ended"),
        };
        if self.args.json {
            self.console.note(format_args!("{place}: {what}: {reason:?}"));
            return Ok(());
        }
        self.heading(place, &format!("{}: {reason:?}", self.console.paint(BOLD, what)))?;
        writeln!(self.console, "{}", humantime::format_rfc3339_micros(ending.time))
    }

    /// Has a client's limits, the larger ones, and is on the side that receives the packet.
    fn codec(&self, version: Version, direction: Option<Direction>) -> Codec {
        let client = Codec::client(version).with_strict(self.args.strict);
        match direction {
            Some(Direction::Serverbound) if self.args.strict => {
                Codec::server(version).with_strict(true).with_limits(client.limits())
            }
            _ => client,
        }
    }

    /// Returns the newest of the versions that get furthest, and all that fit.
    fn try_each(&self, direction: Option<Direction>, bytes: &Bytes) -> (Version, Vec<Version>) {
        let reach = |version| match self.codec(version, direction).decode(bytes) {
            Ok(_) => (usize::MAX, version),
            Err(error) => (error.offset().unwrap_or(0), version),
        };
        let reached: Vec<_> = Version::ALL.iter().copied().map(reach).collect();
        #[expect(clippy::expect_used, reason = "the list of versions is a constant")]
        let &(_, best) = reached.iter().max().expect("at least one version is supported");
        (
            best,
            reached
                .into_iter()
                .filter(|&(reach, _)| reach == usize::MAX)
                .map(|(_, version)| version)
                .collect(),
        )
    }

    fn hint(
        &self,
        version: Version,
        direction: Option<Direction>,
        bytes: &Bytes,
        is_recorded: bool,
    ) -> String {
        match self.try_each(direction, bytes).1.as_slice() {
            [] if is_recorded => String::new(),
            [] if self.looks_like_batch(bytes) => "; if this is a batch, pass --batch".into(),
            [] if self.args.protocol.is_none() => format!(" (at {}; no version fits)", version.to_wire()),
            fits if fits.is_empty() || fits.contains(&version) => String::new(),
            fits => format!("; it fits {}", versions::join(fits)),
        }
    }

    fn looks_like_batch(&self, bytes: &[u8]) -> bool {
        !self.args.batch && self.args.id.is_none() && batches::looks_like_one(bytes)
    }

    fn heading(&mut self, place: &str, text: &str) -> io::Result<()> {
        if std::mem::replace(&mut self.has_printed, true) {
            writeln!(self.console)?;
        }
        let place = self.console.paint(FAINT, format_args!("{place}:"));
        writeln!(self.console, "{place} {text}")
    }

    fn title(
        &mut self,
        place: &str,
        raw: Option<&RawPacket>,
        len: usize,
        version: Version,
        fits: Option<&[Version]>,
        record: Option<&Record>,
    ) -> io::Result<()> {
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
        self.heading(place, &facts.join(", "))?;
        if let Some(record) = record {
            write!(self.console, "{}", humantime::format_rfc3339_micros(record.time))?;
            if record.connection != 0 {
                write!(self.console, ", connection {}", record.connection)?;
            }
            let way = match record.direction {
                Direction::Clientbound => ", clientbound",
                Direction::Serverbound => ", serverbound",
                _ => "",
            };
            let redacted = if record.is_redacted { ", tokens left out" } else { "" };
            writeln!(self.console, "{way}{redacted}")?;
        }
        match fits {
            Some([]) => writeln!(self.console, "fits no version; this one gets furthest"),
            Some(fits) => writeln!(self.console, "fits {}", versions::join(fits)),
            None => Ok(()),
        }
    }
}
