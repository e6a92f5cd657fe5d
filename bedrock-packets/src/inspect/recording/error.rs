//! Why a recording, or one record of it, cannot be read.

use std::fmt::{self, Display};
use std::io;

/// Why a recording, or one record of it, cannot be read. The message includes the cause.
pub struct RecordingError {
    kind: RecordingErrorKind,
    place: Place,
    cause: Cause,
}

enum Cause {
    Io(io::Error),
    Message(String),
}

/// The class of a [`RecordingError`]. The message has the particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordingErrorKind {
    /// The file stops inside its header or a record, or has only zeros from there on, as after a crash. No whole
    /// record was lost.
    CutShort,
    /// A record's bytes were changed. Reading goes on with the next record that can be found.
    Damaged,
    /// The file is something else.
    NotARecording,
    /// The file is in a format that this release doesn't know.
    UnsupportedFormat,
    /// A record is at a version that this release doesn't know. Reading goes on with the next.
    UnsupportedVersion,
    /// Another recorder is adding to the file.
    InUse,
    /// The file could not be read or written.
    Io,
}

/// A record's number, which is 0 for the file's header, and the offset of its first byte.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) record: u64,
    pub(super) offset: u64,
}

impl Place {
    #[cold]
    pub(super) fn error(self, kind: RecordingErrorKind, message: impl Display) -> RecordingError {
        RecordingError { kind, place: self, cause: Cause::Message(message.to_string()) }
    }

    #[cold]
    pub(super) fn io(self, error: io::Error) -> RecordingError {
        RecordingError { kind: RecordingErrorKind::Io, place: self, cause: Cause::Io(error) }
    }
}

impl RecordingError {
    /// The class of the error.
    #[must_use]
    pub fn kind(&self) -> RecordingErrorKind {
        self.kind
    }

    /// The number of the record, from 1, or `None` for the file's header.
    #[must_use]
    pub fn record(&self) -> Option<u64> {
        Some(self.place.record).filter(|&record| record > 0)
    }

    /// Where in the file that record starts.
    #[must_use]
    pub fn offset(&self) -> u64 {
        self.place.offset
    }

    /// The error of the file, if the kind is `Io`.
    #[must_use]
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.cause {
            Cause::Io(error) => Some(error),
            Cause::Message(_) => None,
        }
    }
}

impl Display for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(record) = self.record() {
            write!(f, "record {record} at byte {}: ", self.offset())?;
        }
        match &self.cause {
            Cause::Io(error) => error.fmt(f),
            Cause::Message(message) => message.fmt(f),
        }
    }
}

impl fmt::Debug for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.kind)
    }
}

impl std::error::Error for RecordingError {}
