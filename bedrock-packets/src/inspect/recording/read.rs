//! Reads a recording, and tells a cut from damage, and finds the records after damage.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};
use std::iter::{self, FusedIterator};
use std::mem;
use std::time::{Duration, UNIX_EPOCH};

use bytes::{Buf, Bytes};
use wire_core::from_slice;

use super::error::{Place, RecordingError, RecordingErrorKind as Kind};
use super::format::{self, ENDING, Frame, HAS_CONNECTION, Head, MAGIC, REDACTED, SPREAD, START, Start};
use super::{Ending, Entry, Record};
use crate::Version;

type Result<T> = std::result::Result<T, RecordingError>;

/// The packets of a file, in order. It buffers its input, and holds one record at a time.
///
/// It reads on after an error of the [kind](Kind) `Damaged` or `UnsupportedVersion`, and ends after any other. A file
/// that a crash cut short gives all its whole records, and then `CutShort`.
#[derive(Debug)]
pub struct Recording<R> {
    input: BufReader<R>,
    /// How many zeros `has_only_zeros` took from the input, which are still to be read.
    zeros: u64,
    /// Of the record that is being read, or is read next.
    pub(super) place: Place,
    /// How many bytes have been read.
    position: u64,
    /// The head of the next record, if a search has read it.
    found: Vec<u8>,
    /// The newest format that the header or a record has had.
    format: u32,
    version: Option<Version>,
    has_ended: bool,
}

impl<R: Read> Recording<R> {
    /// Reads nothing yet. If the input is no recording, the first item says so.
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::new(input),
            zeros: 0,
            place: Place::default(),
            position: 0,
            found: Vec::new(),
            format: 0,
            version: None,
            has_ended: false,
        }
    }

    /// Gives every record this version in place of its own, which this release then need not know.
    #[must_use]
    pub fn with_version(self, version: Version) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Gives the endings of connections too, each in its place among the packets.
    pub fn entries(mut self) -> impl FusedIterator<Item = Result<Entry>> {
        iter::from_fn(move || self.next_entry()).fuse()
    }

    pub(super) fn next_entry(&mut self) -> Option<Result<Entry>> {
        if self.has_ended {
            return None;
        }
        let item = self.read_entry().transpose();
        match item.as_ref().map(|item| item.as_ref().map_err(RecordingError::kind)) {
            Some(Ok(_) | Err(Kind::Damaged | Kind::UnsupportedVersion)) => {
                let offset = self.position - self.found.len() as u64;
                self.place = Place { record: self.place.record + 1, offset };
            }
            _ => self.has_ended = true,
        }
        item
    }

    fn read_start(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        self.fill(&mut bytes, Start::LEN)?;
        let start = from_slice::<Start>(&bytes).ok();
        if let Some(Start { magic: MAGIC, format: format @ 1..=2 }) = start {
            self.format = format;
            self.place = Place { record: 1, offset: Start::LEN as u64 };
            return Ok(());
        }
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        let (magic, number) = bytes.split_at(bytes.len().min(MAGIC.len()));
        let is_begun = MAGIC.starts_with(magic) && matches!(number, [] | [1..=2]);
        let is_mangled = bytes.windows(7).any(|word| word == b"BEDROCK") && !bytes.starts_with(&MAGIC);
        Err(match start {
            _ if is_begun && self.has_only_zeros()? => self.cut_short(),
            Some(Start { magic: MAGIC, format }) => {
                let message = format_args!(
                    "the recording has format {format}, and this release reads only formats 1 to {}",
                    START.format
                );
                self.place.error(Kind::UnsupportedFormat, message)
            }
            _ if is_mangled => self.place.error(
                Kind::NotARecording,
                "the file's first bytes aren't quite those of a recording; was it copied as text?",
            ),
            _ => self.place.error(Kind::NotARecording, "the file isn't a recording"),
        })
    }

    fn read_entry(&mut self) -> Result<Option<Entry>> {
        if self.place.record == 0 {
            self.read_start()?;
        }
        let mut bytes = mem::take(&mut self.found);
        let missing = Head::LEN - bytes.len();
        // Most packets fit, and longer ones grow it only as their bytes arrive.
        bytes.reserve(128);
        match self.fill(&mut bytes, missing)? {
            true => {}
            false if bytes.is_empty() => return Ok(None),
            false => return Err(self.cut_short()),
        }
        let head: Head = match from_slice(&bytes) {
            Ok(head) => head,
            Err(_) if self.is_cut(&bytes)? => return Err(self.cut_short()),
            Err(error) => return Err(self.pass_damaged_head(bytes, error.message())?),
        };
        if head.len > head.max_len() {
            let cause = format_args!("{} bytes exceed the limit of {}", head.len, head.max_len());
            return Err(self.pass_damaged_head(bytes, cause)?);
        }
        if head.format() < self.format {
            return Err(self.pass_damaged_head(bytes, "a record of format 1 stands among those of format 2")?);
        }
        self.format = head.format();
        if !self.fill(&mut bytes, head.len as usize + Frame::TAIL_LEN)? {
            return Err(self.cut_short());
        }
        let bytes = Bytes::from(bytes);
        match from_slice::<Frame<'_>>(&bytes) {
            Ok(frame) => self.entry(&head, bytes.slice_ref(frame.body)).map(Some),
            Err(_) if self.is_cut(&bytes)? => Err(self.cut_short()),
            Err(error) => Err(self.damaged(error.message())),
        }
    }

    fn entry(&self, head: &Head, mut body: Bytes) -> Result<Entry> {
        let time = UNIX_EPOCH + Duration::from_nanos(head.time);
        let direction = head.direction().ok_or_else(|| self.damaged("the direction is unknown"))?;
        if head.has(SPREAD) {
            body = format::gather(&body).ok_or_else(|| self.damaged("the body isn't in half bytes"))?.into();
        }
        let connection = if head.has(HAS_CONNECTION) { body.try_get_u64_le() } else { Ok(0) };
        let connection = connection.map_err(|_| self.damaged("the connection's number is missing"))?;
        if head.has(ENDING) {
            let reason =
                String::from_utf8(body.into()).map_err(|_| self.damaged("the reason isn't UTF-8"))?;
            return Ok(Entry::Ending(Ending { time, connection, direction, reason }));
        }
        let version = self.version.map_or_else(|| self.version_of(head), Ok)?;
        let is_redacted = head.has(REDACTED);
        Ok(Entry::Packet(Record { time, connection, direction, version, bytes: body, is_redacted }))
    }

    /// Moves on to the next record, and returns the error for this one.
    ///
    /// A head that can be repaired tells where the next record starts. Otherwise that takes a search, which is safe only
    /// in format 2: a packet of format 1 may hold bytes that pass for a record.
    fn pass_damaged_head(&mut self, mut bytes: Vec<u8>, cause: impl Display) -> Result<RecordingError> {
        if let Some(head) = Head::repair(&bytes).filter(|head| head.len <= head.max_len()) {
            self.format = self.format.max(head.format());
            self.fill(&mut bytes, head.len as usize + Frame::TAIL_LEN)?;
            return Ok(self.damaged(cause));
        }
        if self.format == 1 {
            self.has_ended = true;
            return Ok(
                self.damaged(format_args!("{cause}; in format 1, the records after it cannot be found"))
            );
        }
        loop {
            bytes.remove(0);
            if !self.fill(&mut bytes, 1)? {
                return Ok(self.damaged(format_args!("{cause}; no record follows")));
            }
            if format::is_head(&bytes) {
                self.found = bytes;
                let next = self.position - Head::LEN as u64;
                return Ok(self.damaged(format_args!("{cause}; the next record is at byte {next}")));
            }
        }
    }

    fn version_of(&self, head: &Head) -> Result<Version> {
        let wanted = wire_core::Version::new(head.protocol).with_revision(head.revision);
        let found = Version::ALL.iter().find(|version| version.to_wire() == wanted);
        found.copied().ok_or_else(|| {
            let message = format_args!("protocol {wanted} isn't supported by this release");
            self.place.error(Kind::UnsupportedVersion, message)
        })
    }

    /// Appends `len` bytes, and says whether the input had them all.
    fn fill(&mut self, bytes: &mut Vec<u8>, len: usize) -> Result<bool> {
        let read = io::repeat(0).take(self.zeros).chain(&mut self.input).take(len as u64).read_to_end(bytes);
        let read = read.map_err(|error| self.place.io(error))?;
        self.zeros = self.zeros.saturating_sub(read as u64);
        self.position += read as u64;
        Ok(read == len)
    }

    /// Whether bytes that don't decode run into zeros that last to the end of the file.
    fn is_cut(&mut self, bytes: &[u8]) -> Result<bool> {
        Ok(bytes.ends_with(&[0]) && self.has_only_zeros()?)
    }

    /// Looks ahead. The zeros that it passes are counted, and are read again later.
    fn has_only_zeros(&mut self) -> Result<bool> {
        loop {
            let count = match self.input.fill_buf() {
                Ok([]) => return Ok(true),
                Ok([1..=u8::MAX, ..]) => return Ok(false),
                Ok(bytes) => bytes.iter().take_while(|&&byte| byte == 0).count(),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
                Err(error) => return Err(self.place.io(error)),
            };
            self.input.consume(count);
            self.zeros += count as u64;
        }
    }

    fn cut_short(&self) -> RecordingError {
        let part = if self.place.record == 0 { "its header" } else { "this record" };
        self.place.error(Kind::CutShort, format_args!("the recording was cut short in {part}"))
    }

    fn damaged(&self, cause: impl Display) -> RecordingError {
        self.place.error(Kind::Damaged, format_args!("the recording is damaged: {cause}"))
    }
}

impl<R: Read> Iterator for Recording<R> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        loop {
            match self.next_entry()? {
                Ok(Entry::Packet(record)) => return Some(Ok(record)),
                Ok(Entry::Ending(_)) => {}
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl<R: Read> FusedIterator for Recording<R> {}
