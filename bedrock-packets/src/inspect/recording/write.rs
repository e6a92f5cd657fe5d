//! Writes a recording, or adds to one.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::time::UNIX_EPOCH;

use wire_core::Config;

use super::error::{Place, RecordingError, RecordingErrorKind as Kind};
use super::format::{Frame, Head, MAX_PACKET, REDACTED, START};
use super::{Record, Recording, tokens};

/// Writes records, each in one call of `write_all`.
#[derive(Debug)]
pub struct Recorder<W> {
    output: W,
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
        Ok(Self::resume(output))
    }

    fn resume(output: W) -> Self {
        Self { output, keeps_tokens: false, has_failed: false }
    }

    /// Whether tokens and keys are written. By default the tokens of the login, the keys of packs, purchase receipts,
    /// party cookies and the tokens of online audio are left empty, and the record says so. Of such a packet that
    /// doesn't decode, only the header is kept. Names, XUIDs, skins, addresses and chat stay in. The manual's page on
    /// recordings lists each field.
    #[must_use]
    pub fn with_tokens(self, keeps_tokens: bool) -> Self {
        Self { keeps_tokens, ..self }
    }

    /// Adds a record.
    ///
    /// # Errors
    ///
    /// `InvalidInput`, with nothing written, if the packet has more than 64 MiB or the time isn't between the years
    /// 1970 and 2554. Otherwise those of the output, after which every write fails.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        if self.has_failed {
            return Err(io::Error::other("an earlier record could not be written"));
        }
        let invalid = |message: String| io::Error::new(io::ErrorKind::InvalidInput, message);
        let redacted = if self.keeps_tokens { None } else { tokens::remove(&record.bytes, record.version) };
        let packet = redacted.as_ref().unwrap_or(&record.bytes);
        let len = u32::try_from(packet.len()).ok().filter(|&len| len <= MAX_PACKET).ok_or_else(|| {
            invalid(format!("a packet of {} bytes exceeds a record's limit of {MAX_PACKET}", packet.len()))
        })?;
        let time =
            record.time.duration_since(UNIX_EPOCH).ok().and_then(|time| time.as_nanos().try_into().ok());
        let head = Head {
            len,
            time: time.ok_or_else(|| invalid("a record's time must be from 1970 to 2554".into()))?,
            protocol: record.version.protocol(),
            revision: record.version.to_wire().revision(),
            direction: record.direction,
            flags: if record.is_redacted || redacted.is_some() { REDACTED } else { 0 },
            checksum: 0,
        };
        let frame = Frame { head, packet, checksum: 0, end: () };
        Config::new().write_to(&frame, &mut self.output).inspect_err(|_| self.has_failed = true)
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
    /// a last record that a crash left unfinished. The file must be open for reading and writing, and have no other
    /// recorder.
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
    /// If the file is something else, is in a newer format, or is damaged. It is then as it was.
    pub fn append(mut file: File) -> Result<Self, RecordingError> {
        file.rewind().map_err(|error| Place::default().io(error))?;
        let mut recording = Recording::new(&file);
        let mut errors = recording.by_ref().filter_map(Result::err);
        if let Some(error) =
            errors.find(|error| !matches!(error.kind(), Kind::CutShort | Kind::UnsupportedVersion))
        {
            return Err(error);
        }
        let end = recording.place;
        Self::resume_at(file, end.offset).map_err(|error| end.io(error))
    }

    fn resume_at(mut file: File, offset: u64) -> io::Result<Self> {
        if file.metadata()?.len() > offset {
            file.set_len(offset)?;
        }
        file.seek(SeekFrom::Start(offset))?;
        if offset == 0 {
            Config::new().write_to(&START, &mut file)?;
        }
        Ok(Self::resume(BufWriter::new(file)))
    }
}
