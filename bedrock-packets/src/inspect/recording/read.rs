//! Reads a recording, and tells a cut from damage.

use std::fmt::Display;
use std::io::{BufReader, Read};
use std::iter::FusedIterator;
use std::time::{Duration, UNIX_EPOCH};

use bytes::Bytes;
use wire_core::from_slice;

use super::Record;
use super::error::{Place, RecordingError, RecordingErrorKind as Kind};
use super::format::{Frame, Head, MAGIC, MAX_PACKET, REDACTED, START, Start};
use crate::Version;

type Result<T> = std::result::Result<T, RecordingError>;

/// The records of a file, in order. It buffers its input, and holds one record at a time.
///
/// It ends after an error of any [kind](Kind) but `UnsupportedVersion`. A file that a crash cut short gives all its
/// whole records, and then `CutShort`.
#[derive(Debug)]
pub struct Recording<R> {
    input: BufReader<R>,
    /// Of what is read next.
    pub(super) place: Place,
    version: Option<Version>,
    has_ended: bool,
}

impl<R: Read> Recording<R> {
    /// Reads nothing yet. If the input is no recording, the first item says so.
    pub fn new(input: R) -> Self {
        Self { input: BufReader::new(input), place: Place::default(), version: None, has_ended: false }
    }

    /// Gives every record this version in place of its own, which this release then need not know.
    #[must_use]
    pub fn with_version(self, version: Version) -> Self {
        Self { version: Some(version), ..self }
    }

    fn read_start(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        self.fill(&mut bytes, Start::LEN)?;
        let start = from_slice::<Start>(&bytes).ok();
        if start == Some(START) {
            self.place = Place { record: 1, offset: Start::LEN as u64 };
            return Ok(());
        }
        let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let mut expected = MAGIC.into_iter().chain(START.format.to_le_bytes());
        let is_begun = bytes.iter().take(written).all(|&byte| expected.next() == Some(byte));
        let is_mangled = bytes.windows(7).any(|word| word == b"BEDROCK") && !bytes.starts_with(&MAGIC);
        Err(match start {
            _ if is_begun && self.has_only_zeros()? => self.cut_short(),
            Some(Start { magic: MAGIC, format }) => {
                let message = format_args!(
                    "the recording has format {format}, and this release reads only format {}",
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

    fn read_record(&mut self) -> Result<Option<Record>> {
        if self.place.record == 0 {
            self.read_start()?;
        }
        // Most packets fit, and longer ones grow it only as their bytes arrive.
        let mut bytes = Vec::with_capacity(128);
        match self.fill(&mut bytes, Head::LEN)? {
            true => {}
            false if bytes.is_empty() => return Ok(None),
            false => return Err(self.cut_short()),
        }
        let head: Head = from_slice(&bytes).or_else(|error| self.refuse(&bytes, error.message()))?;
        if head.len > MAX_PACKET {
            return Err(self.damaged(format_args!("{} bytes exceed the limit of {MAX_PACKET}", head.len)));
        }
        if !self.fill(&mut bytes, head.len as usize + Frame::TAIL_LEN)? {
            return Err(self.cut_short());
        }
        let bytes = Bytes::from(bytes);
        let frame: Frame<'_> = from_slice(&bytes).or_else(|error| self.refuse(&bytes, error.message()))?;
        let version = self.version.map_or_else(|| self.version_of(&head), Ok);
        self.place = Place { record: self.place.record + 1, offset: self.place.offset + bytes.len() as u64 };
        Ok(Some(Record {
            time: UNIX_EPOCH + Duration::from_nanos(head.time),
            direction: head.direction,
            version: version?,
            bytes: bytes.slice_ref(frame.packet),
            is_redacted: head.flags & REDACTED != 0,
        }))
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
        let read = self.input.by_ref().take(len as u64).read_to_end(bytes);
        Ok(read.map_err(|error| self.place.io(error))? == len)
    }

    /// Fails on bytes that don't decode. That is a cut if they run into zeros that last to the end of the file.
    fn refuse<T>(&mut self, bytes: &[u8], cause: &str) -> Result<T> {
        let is_cut = bytes.ends_with(&[0]) && self.has_only_zeros()?;
        Err(if is_cut { self.cut_short() } else { self.damaged(cause) })
    }

    fn has_only_zeros(&mut self) -> Result<bool> {
        let other = self.input.by_ref().bytes().find(|byte| !matches!(byte, Ok(0)));
        Ok(other.transpose().map_err(|error| self.place.io(error))?.is_none())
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
        if self.has_ended {
            return None;
        }
        let item = self.read_record().transpose();
        self.has_ended = match &item {
            Some(Ok(_)) => false,
            Some(Err(error)) => error.kind() != Kind::UnsupportedVersion,
            None => true,
        };
        item
    }
}

impl<R: Read> FusedIterator for Recording<R> {}
