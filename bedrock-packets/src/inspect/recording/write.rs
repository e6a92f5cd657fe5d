//! Writes a recording, or adds to one.

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use wire_core::Config;

use super::connections::Connections;
use super::error::{Place, RecordingError, RecordingErrorKind as Kind};
use super::format::{self, ENDING, Frame, HAS_CONNECTION, Head, MAX_PACKET, REDACTED, SPREAD, START};
use super::{Ending, Entry, Record, Recording, tokens};
use crate::Version;

/// Writes records, each in one call of `write_all`.
#[derive(Debug)]
pub struct Recorder<W> {
    output: W,
    connections: Connections,
    keeps_tokens: bool,
    /// Whether the output may end in part of a record. Another after it would turn that cut into damage.
    has_failed: bool,
}

impl<W: Write> Recorder<W> {
    /// Starts a recording by writing its header.
    ///
    /// # Errors
    ///
    /// Those of the output.
    pub fn new(mut output: W) -> io::Result<Self> {
        Config::new().write_to(&START, &mut output)?;
        Ok(Self::resume(output, Connections::default()))
    }

    fn resume(output: W, connections: Connections) -> Self {
        Self { output, connections, keeps_tokens: false, has_failed: false }
    }

    /// Whether tokens and keys are written. By default the tokens of the login, the keys of packs, purchase receipts,
    /// party cookies and the tokens of online audio are left empty, and the record says so. Of such a packet that
    /// doesn't decode, only the header is kept. Names, XUIDs, skins, addresses and chat stay in. The manual's page on
    /// recordings lists each field.
    #[must_use]
    pub fn with_tokens(self, keeps_tokens: bool) -> Self {
        Self { keeps_tokens, ..self }
    }

    /// A number for a new connection, from 1 up. No record of the file has it, and no earlier call gave it.
    pub fn next_connection(&mut self) -> u64 {
        self.connections.take_next()
    }

    /// Adds a packet.
    ///
    /// # Errors
    ///
    /// `InvalidInput`, with nothing written, if the packet has more than 64 MiB or the time isn't between the years
    /// 1970 and 2554. Otherwise those of the output, after which every write fails.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        let redacted = if self.keeps_tokens { None } else { tokens::remove(&record.bytes, record.version) };
        let head = Head {
            time: nanoseconds(record.time)?,
            protocol: record.version.protocol(),
            revision: record.version.to_wire().revision(),
            flags: if record.is_redacted || redacted.is_some() { REDACTED } else { 0 },
            ..Head::new(record.direction)
        };
        self.write_frame(head, record.connection, redacted.as_ref().unwrap_or(&record.bytes))
    }

    /// Adds the end of a connection.
    ///
    /// # Errors
    ///
    /// `InvalidInput`, with nothing written, if the reason has more than 64 MiB or the time isn't between the years
    /// 1970 and 2554. Otherwise those of the output, after which every write fails.
    pub fn write_ending(&mut self, ending: &Ending) -> io::Result<()> {
        let head = Head { time: nanoseconds(ending.time)?, flags: ENDING, ..Head::new(ending.direction) };
        self.write_frame(head, ending.connection, ending.reason.as_bytes())
    }

    fn write_frame(&mut self, mut head: Head, connection: u64, content: &[u8]) -> io::Result<()> {
        if self.has_failed {
            return Err(io::Error::other("an earlier record could not be written"));
        }
        if content.len() > MAX_PACKET as usize {
            return Err(invalid(format!("{} bytes exceed a record's limit of {MAX_PACKET}", content.len())));
        }
        let mut body = Vec::new();
        if connection != 0 {
            head.flags |= HAS_CONNECTION;
            body.extend(connection.to_le_bytes());
        }
        body.extend_from_slice(content);
        let mut frame = encode(head, &body)?;
        // A player can put a record into a packet, where a reader that searches after damage would find it.
        if frame.windows(Head::LEN).skip(1).any(format::is_head) {
            head.flags |= SPREAD;
            frame = encode(head, &format::spread(&body))?;
        }
        self.connections.note(connection);
        self.output.write_all(&frame).inspect_err(|_| self.has_failed = true)
    }

    /// Flushes the output. A record that is still in a buffer is lost in a crash.
    ///
    /// # Errors
    ///
    /// Those of the output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl Recorder<BufWriter<File>> {
    /// Goes on at the end of a recording, or starts one in an empty file. It first reads the file through, and cuts off
    /// a last record that a crash left unfinished. The file must be open for reading and writing. It stays
    /// locked until the recorder is dropped. A file of format 1 keeps its records, and gains records of format 2.
    ///
    /// ```no_run
    /// use std::fs::File;
    ///
    /// use bedrock_packets::recording::Recorder;
    ///
    /// let file = File::options().read(true).write(true).create(true).truncate(false).open("play.rec")?;
    /// let recorder = Recorder::append(file)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file has another recorder, is something else, is in a newer format, or is damaged. It is then as it was.
    pub fn append(mut file: File) -> Result<Self, RecordingError> {
        let start = Place::default();
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => start.error(Kind::InUse, "another recorder is adding to the file"),
            TryLockError::Error(error) => start.io(error),
        })?;
        file.rewind().map_err(|error| start.io(error))?;
        // Any version will do. With one, records at unknown versions tell their connections too.
        let mut recording = Recording::new(&file).with_version(Version::V2168);
        let mut connections = Connections::default();
        while let Some(entry) = recording.next_entry() {
            match entry {
                Ok(Entry::Packet(record)) => connections.note(record.connection),
                Ok(Entry::Ending(ending)) => connections.note(ending.connection),
                Err(error) if error.kind() == Kind::CutShort => {}
                Err(error) => return Err(error),
            }
        }
        let end = recording.place;
        Self::resume_at(file, end.offset, connections).map_err(|error| end.io(error))
    }

    fn resume_at(mut file: File, offset: u64, connections: Connections) -> io::Result<Self> {
        if file.metadata()?.len() > offset {
            file.set_len(offset)?;
        }
        file.seek(SeekFrom::Start(offset))?;
        if offset == 0 {
            Config::new().write_to(&START, &mut file)?;
        }
        Ok(Self::resume(BufWriter::new(file), connections))
    }
}

fn encode(head: Head, body: &[u8]) -> io::Result<Vec<u8>> {
    let head = Head { len: body.len().try_into().map_err(io::Error::other)?, ..head };
    Ok(Config::new().to_vec(&Frame { head, body, checksum: 0, end: () })?)
}

fn nanoseconds(time: SystemTime) -> io::Result<u64> {
    let nanoseconds = time.duration_since(UNIX_EPOCH).ok().and_then(|time| time.as_nanos().try_into().ok());
    nanoseconds.ok_or_else(|| invalid("a record's time must be from 1970 to 2554".into()))
}

fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message)
}
