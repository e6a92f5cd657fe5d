//! The error, and the path that it gathers on its way out.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

/// The result of encoding or decoding.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a value could not be encoded or decoded, and where.
///
/// It prints as `CameraSpline.splines[0].control_points[3].y at byte 41: 4 bytes needed, 2 left`.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    offset: Option<usize>,
    /// Innermost first.
    steps: Vec<Step>,
    needed: Option<usize>,
    /// Whether the limit that was exceeded is a field's own `max`, and not one of the whole decode.
    is_over_max: bool,
    /// Whether it comes from bytes that were read out of order, so that those in order may all be there.
    is_out_of_order: bool,
    /// The targets that an exceeded limit has come out of, innermost first.
    targets: Vec<Target>,
    others: Vec<Error>,
}

/// A value at an offset.
#[derive(Clone, PartialEq, Eq)]
struct Target {
    start: usize,
    type_name: &'static str,
    /// Where its offset lies.
    pointer: usize,
    /// How many steps of the path lie inside it.
    steps: usize,
}

/// The most that one check reports: an error and its [`others`](Error::others).
pub(crate) const MAX_REPORTED: usize = 20;

/// How errors and traces name a place in a derived type: `Type`, `Type.field` or `Type.Variant.field`.
pub(crate) type Site = &'static str;

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Only the outermost step of a path shows its type.
    Site(Site),
    Item(usize),
}

/// The class of an [`Error`]. The message has the particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ends inside a value, or a length claims more than is left.
    UnexpectedEnd,
    /// Bytes follow the last field.
    TrailingBytes,
    /// A number or a length doesn't fit its type or its prefix.
    OutOfRange,
    /// A string isn't UTF-8, in a type that requires it or in strict mode.
    InvalidUtf8,
    /// A tag has no variant to go to. In strict mode, also an unknown value or flag that could be kept.
    UnknownValue,
    /// A constant, or a copy of a tag or of a `repeat` field, has another value.
    BadMagic,
    /// One of the [`Limits`](crate::Limits), or a field's `max`, is exceeded.
    LimitExceeded,
    /// The type differs between versions, and none was given.
    VersionRequired,
    /// The value doesn't exist at this version.
    NotInVersion,
    /// Strict mode: a padded varint, a bool above 1, or anything else that would be written differently.
    NotCanonical,
    /// Strict mode: a float is NaN or infinite.
    NotFinite,
    /// A message came from a side that doesn't send it.
    WrongDirection,
    /// The value breaks a rule of its type, such as its `validate` function.
    Invalid,
    /// A `checksum` isn't that of the bytes.
    BadChecksum,
    /// A value is outside its `range` or breaks its `rule`.
    OutOfBounds,
}

impl Error {
    /// Makes an error with no place yet. Returned from a field's codec, it gains the field's path, and the
    /// offset that the codec had reached unless [`at`](Self::at) gives a better one.
    #[cold]
    #[must_use]
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.to_string(),
            offset: None,
            steps: Vec::new(),
            needed: None,
            is_over_max: false,
            is_out_of_order: false,
            targets: Vec::new(),
            others: Vec::new(),
        }))
    }

    /// The error for a value that is longer than its field's `max`.
    #[cold]
    pub(crate) fn over_max(message: impl Display) -> Self {
        let mut error = Self::new(ErrorKind::LimitExceeded, message);
        error.0.is_over_max = true;
        error
    }

    /// Sets the byte offset, unless the error already has one.
    #[cold]
    #[must_use]
    pub fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// Puts a place in front of the path: `"Type"` or `"Type.field"`. Hand-written codecs call it on the way
    /// out, as derived ones do.
    #[cold]
    #[must_use]
    pub fn within(mut self, place: &'static str) -> Self {
        self.0.steps.push(Step::Site(place));
        self
    }

    /// Puts a list index in front of the path.
    #[cold]
    #[must_use]
    pub fn within_item(mut self, index: usize) -> Self {
        self.0.steps.push(Step::Item(index));
        self
    }

    /// Adds to the message what the codec that failed could not know, such as where a limit came from.
    #[cold]
    #[must_use]
    pub fn with_note(mut self, note: impl Display) -> Self {
        // Writing to a `String` cannot fail.
        _ = write!(self.0.message, "; {note}");
        self
    }

    /// The class of the error.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where the failing value starts, counted from the start of the input or of what was being written.
    #[must_use]
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// The way to the failing field, such as `CameraSpline.splines[0].name`. Empty outside any derived type.
    #[must_use]
    pub fn path(&self) -> String {
        render_path(self.0.steps.iter().rev().copied())
    }

    /// If the input is only incomplete, at least how many more bytes it needs. `None` if more input cannot help.
    ///
    /// A value that runs past the end of a `sized` field is malformed, whatever follows that field. So is a length
    /// above its `max`, or one that the heap limit could never allow.
    ///
    /// ```
    /// #[derive(wire_core::Wire, Debug)]
    /// struct Frame(#[wire(sized = u8)] u32);
    ///
    /// assert_eq!(wire_core::from_slice::<Frame>(&[4, 0]).unwrap_err().needed(), Some(3));
    /// assert_eq!(wire_core::from_slice::<Frame>(&[1, 0]).unwrap_err().needed(), None);
    /// ```
    #[must_use]
    pub fn needed(&self) -> Option<usize> {
        self.0.needed
    }

    /// What else [`Config::check`](crate::Config::check) or a dump found in the same value, by rising offset. They
    /// print after this error.
    #[must_use]
    pub fn others(&self) -> &[Self] {
        &self.0.others
    }

    pub(crate) fn with_others(mut self, others: Vec<Self>) -> Self {
        self.0.others = others;
        self
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Puts steps, innermost first, in front of the path.
    pub(crate) fn within_steps(mut self, steps: impl Iterator<Item = Step>) -> Self {
        self.0.steps.extend(steps);
        self
    }

    pub(crate) fn with_needed(mut self, needed: Option<usize>) -> Self {
        self.0.needed = needed;
        self
    }

    /// Whether the decode as a whole has exceeded a limit, so that no other form is worth trying.
    pub(crate) fn is_over_budget(&self) -> bool {
        self.0.kind == ErrorKind::LimitExceeded && !self.0.is_over_max
    }

    pub(crate) fn out_of_order(mut self) -> Self {
        self.0.is_out_of_order = true;
        self
    }

    /// Whether its path ends in the field that it names first, and doesn't lead into a part of that.
    pub(crate) fn is_of_one_field(&self) -> bool {
        self.0.steps.iter().rev().skip(1).all(|step| matches!(step, Step::Site(site) if !site.contains('.')))
    }

    pub(crate) fn is_out_of_order(&self) -> bool {
        self.0.is_out_of_order
    }

    /// Notes that the error has come out of a target. Offsets that go in a circle exceed a limit in the end, and the
    /// error then meets the same target again on its way out. It keeps the path of just one round.
    #[cold]
    pub(crate) fn out_of_target(mut self, start: usize, type_name: &'static str, pointer: usize) -> Self {
        if !self.is_over_budget() {
            return self.out_of_order();
        }
        let Details { message, offset, steps, targets, .. } = &mut *self.0;
        if let Some(index) =
            targets.iter().rposition(|inner| (inner.start, inner.type_name) == (start, type_name))
        {
            targets.drain(..index);
            let (inside, back) = targets.first().map_or((0, pointer), |inner| (inner.steps, inner.pointer));
            steps.drain(..inside);
            targets.iter_mut().for_each(|inner| inner.steps -= inside);
            *message = alloc::format!("the offsets go in a circle, back to the value at byte {start}");
            *offset = Some(back);
        }
        targets.push(Target { start, type_name, pointer, steps: steps.len() });
        self
    }

    /// Takes over the place of another error.
    pub(crate) fn in_place_of(mut self, other: Self) -> Self {
        (self.0.offset, self.0.steps) = (other.0.offset, other.0.steps);
        self
    }

    /// Takes away the byte offset.
    pub(crate) fn unplaced(mut self) -> Self {
        self.0.offset = None;
        self
    }
}

/// Joins steps, outermost first.
pub(crate) fn render_path(steps: impl Iterator<Item = Step>) -> String {
    let mut path = String::new();
    for step in steps {
        match step {
            Step::Site(site) if path.is_empty() => path.push_str(site),
            Step::Site(site) => path.extend(site.find('.').and_then(|dot| site.get(dot..))),
            // Writing to a `String` cannot fail.
            Step::Item(index) => _ = write!(path, "[{index}]"),
        }
    }
    path
}

/// Prints `1 byte` or `2 bytes`.
pub(crate) struct ByteCount(pub(crate) usize);

impl Display for ByteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} byte{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.path().as_str(), self.0.offset) {
            ("", None) => {}
            ("", Some(offset)) => write!(f, "at byte {offset}: ")?,
            (path, None) => write!(f, "{path}: ")?,
            (path, Some(offset)) => write!(f, "{path} at byte {offset}: ")?,
        }
        f.write_str(&self.0.message)?;
        self.0.others.iter().try_for_each(|other| write!(f, "; also {other}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.0.kind)
    }
}

impl core::error::Error for Error {}

/// Incomplete input becomes `UnexpectedEof`, and any other error `InvalidData`. The error stays inside, for
/// [`downcast`](std::io::Error::downcast).
#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        use std::io::ErrorKind::{InvalidData, UnexpectedEof};
        Self::new(if error.needed().is_some() { UnexpectedEof } else { InvalidData }, error)
    }
}
