//! The bytes left to read.

use alloc::boxed::Box;
use core::fmt::{self, Display};
use core::mem::ManuallyDrop;
use core::ops::Range;

use bytes::Bytes;

use super::budget::Used;
use super::edge::{Edge, Reliance};
use super::resume::Points;
use super::targets::Scope;
use super::trace::Trace;
use crate::error::ByteCount;
use crate::{Config, Error, ErrorKind, Result, Version};

/// The most bytes that a string or a blob keeps by itself. A longer one shares the input, if it can.
pub(crate) const MAX_COPIED: usize = 32;

/// Where a [`Decode`](crate::Decode) implementation gets its bytes.
///
/// One reader is one decode: everything read from it shares one heap budget and one depth counter. After an
/// error its position is unspecified.
///
/// ```
/// use wire_core::{Config, Reader};
///
/// let mut reader = Reader::new(&[1, 0, 0xaa], &Config::new());
/// assert_eq!(reader.read::<u16>()?, 1);
/// assert_eq!(reader.rest(), [0xaa]);
/// # Ok::<(), wire_core::Error>(())
/// ```
pub struct Reader<'de> {
    pub(crate) rest: &'de [u8],
    /// The offset at which `rest` ends.
    pub(super) end: usize,
    /// All of the input, and the offset of its start.
    pub(super) whole: (&'de [u8], usize),
    pub(crate) edge: Edge,
    pub(crate) scope: Scope,
    pub(super) source: Option<&'de Bytes>,
    config: Config,
    pub(super) used: Used,
    /// Whether the in-place decoder is ruled out. It is while either decoder has a value in hand, so that no byte is
    /// decoded more than twice however calls nest, and while a trace is recorded.
    pub(crate) is_exact: bool,
    pub(crate) allows_leftovers: bool,
    /// The most that an `f32`'s bits may be without their sign. With it, strict mode costs no branch of its own.
    pub(crate) f32_limit: u32,
    /// The offsets at which an item of a list could be taken for its terminator.
    guarded: Range<usize>,
    // The call that puts one of these two here takes it out again, so a reader costs nothing to drop.
    pub(super) trace: Option<ManuallyDrop<Box<Trace>>>,
    /// There is a list only if the input is the start of a stream, which more bytes may follow.
    pub(super) points: Option<ManuallyDrop<Points>>,
}

/// What a reader goes back to if the in-place decoder gives up.
pub(crate) struct Start<'de> {
    rest: &'de [u8],
    end: usize,
    used: Used,
    edge: Edge,
    is_outermost: bool,
}

impl<'de> Reader<'de> {
    /// Reads a slice. Owned values copy what they keep.
    #[inline]
    #[must_use]
    pub fn new(input: &'de [u8], config: &Config) -> Self {
        Self {
            rest: input,
            end: input.len(),
            whole: (input, 0),
            edge: Edge::of_whole_input(),
            scope: Scope::NONE,
            source: None,
            config: *config,
            used: Used::NOTHING,
            is_exact: false,
            allows_leftovers: false,
            f32_limit: if config.is_strict() { f32::MAX.to_bits() << 1 } else { u32::MAX },
            guarded: 0..0,
            trace: None,
            points: None,
        }
    }

    /// Reads a buffer that long [`Str`](crate::Str)s and [`Blob`](crate::Blob)s will share.
    #[inline]
    #[must_use]
    pub fn shared(input: &'de Bytes, config: &Config) -> Self {
        let mut reader = Self::new(input, config);
        reader.source = Some(input);
        reader
    }

    /// As [`shared`](Self::shared), for a part of the buffer, such as one message of many. Offsets count from the
    /// part's start. It saves the reference count that a `Bytes` of its own would take.
    ///
    /// ```
    /// use wire_core::{Config, Reader};
    ///
    /// let buffer = vec![9, 1, 0, 9].into();
    /// assert_eq!(Reader::shared_part(&buffer, 1..3, &Config::new())?.read_to_end(), Ok(1_u16));
    /// let error = Reader::shared_part(&buffer, 1..5, &Config::new()).err().unwrap();
    /// assert_eq!(error.message(), "the range 1..5 is not within the buffer's 4 bytes");
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the range is not within the buffer.
    #[inline]
    pub fn shared_part(buffer: &'de Bytes, range: Range<usize>, config: &Config) -> Result<Self> {
        #[cold]
        fn outside(range: Range<usize>, len: usize) -> Error {
            let message = format_args!("the range {range:?} is not within the buffer's {len} bytes");
            Error::new(ErrorKind::OutOfRange, message)
        }

        let part = buffer.get(range.clone()).ok_or_else(|| outside(range, buffer.len()))?;
        let mut reader = Self::new(part, config);
        reader.source = Some(buffer);
        Ok(reader)
    }

    /// Counts offsets as if `offset` bytes came before the input, for input cut from a larger message.
    #[inline]
    #[must_use]
    pub fn with_offset(mut self, offset: usize) -> Self {
        self.end = offset.saturating_add(self.rest.len());
        self.whole = (self.rest, self.position());
        self
    }

    /// Lets [`read_to_end`](Self::read_to_end) and [`read_to_end_into`](Self::read_to_end_into) leave bytes at the end
    /// of the input, so that one compiled decoder serves callers who want those and callers who don't.
    #[inline]
    #[must_use]
    pub fn with_leftovers(self) -> Self {
        Self { allows_leftovers: true, ..self }
    }

    /// Whether a value that must take all the bytes may stop where `rest` is left.
    #[inline]
    pub(crate) fn may_end_at(&self, rest: &[u8]) -> bool {
        rest.is_empty() || self.allows_leftovers && !self.edge.is_framed
    }

    /// The settings of this decode.
    #[inline]
    #[must_use]
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The version being read, if one was set.
    #[inline]
    #[must_use]
    pub fn version(&self) -> Option<Version> {
        self.config.version()
    }

    /// The offset of the next byte.
    #[inline]
    #[must_use]
    pub fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    /// All the bytes not yet read, up to the end of the input or of the `sized` field around them.
    ///
    /// Outside a size, a [stream](crate::StreamCodec) has them all only once it has ended, so it waits until then.
    /// To look ahead without that, use [`available`](Self::available).
    #[inline]
    #[must_use]
    pub fn rest(&self) -> &'de [u8] {
        self.rely_on(Reliance::End);
        self.rest
    }

    /// The bytes not yet read, as far as they have arrived. On a stream more may follow, so the value that you decode
    /// must not depend on how many there are: if they are too few to decide, [`require`](Self::require) more.
    #[inline]
    #[must_use]
    pub fn available(&self) -> &'de [u8] {
        self.rest
    }

    /// Begins a run of the in-place decoder on a whole value, and rules it out for anything inside that.
    #[inline]
    pub(crate) fn begin_in_place(&mut self) -> Start<'de> {
        self.is_exact = true;
        let (rest, end, used, edge) = (self.rest, self.end, self.used, self.edge.clone());
        Start { rest, end, used, edge, is_outermost: self.open_outermost() }
    }

    /// Ends that run, which has left the bytes `rest`, and tells whether it went well. If not, the reader is as it was.
    #[inline]
    pub(crate) fn end_in_place(&mut self, start: Start<'de>, rest: Option<&'de [u8]>, to_end: bool) -> bool {
        self.is_exact = false;
        match self.close_outermost(start.is_outermost, rest) {
            Some(rest) if !to_end || self.may_end_at(rest) => {
                self.rest = rest;
                true
            }
            _ => {
                (self.rest, self.end, self.used, self.edge) = (start.rest, start.end, start.used, start.edge);
                false
            }
        }
    }

    /// Reads `len` bytes.
    ///
    /// # Errors
    ///
    /// If fewer are left.
    #[inline]
    pub fn read_bytes(&mut self, len: usize) -> Result<&'de [u8]> {
        match self.rest.split_at_checked(len) {
            Some((bytes, rest)) => {
                self.rest = rest;
                Ok(bytes)
            }
            None => Err(self.unexpected_end(len)),
        }
    }

    #[inline]
    pub(crate) fn read_array<const N: usize>(&mut self) -> Result<[u8; N]> {
        match self.rest.split_first_chunk() {
            Some((bytes, rest)) => {
                self.rest = rest;
                Ok(*bytes)
            }
            None => Err(self.unexpected_end(N)),
        }
    }

    /// Runs `read` on the next `len` bytes alone, all of which it must take. Limits and offsets carry on.
    ///
    /// # Errors
    ///
    /// Those of `read`, or if `len` bytes aren't there, or if `read` leaves some.
    pub fn read_sized<T>(&mut self, len: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (inside, after) = self.rest.split_at_checked(len).ok_or_else(|| self.unexpected_end(len))?;
        let was_framed = self.enter_frame(after);
        self.rest = inside;
        let value = read(self).and_then(|value| self.expect_end().map(|()| value));
        if value.is_ok() {
            self.rest = after;
            self.leave_frame(after, was_framed);
        }
        value
    }

    /// [`read_sized`](Self::read_sized) for the in-place decoder.
    #[inline]
    pub(crate) fn fill_sized(
        &mut self,
        len: usize,
        input: &'de [u8],
        fill: impl FnOnce(&'de [u8], &mut Self) -> Option<&'de [u8]>,
    ) -> Option<&'de [u8]> {
        let (inside, after) = input.split_at_checked(len)?;
        let was_framed = self.enter_frame(after);
        fill(inside, self).filter(|left| left.is_empty())?;
        self.leave_frame(after, was_framed);
        Some(after)
    }

    #[inline]
    fn enter_frame(&mut self, after: &[u8]) -> bool {
        self.end -= after.len();
        core::mem::replace(&mut self.edge.is_framed, true)
    }

    #[inline]
    fn leave_frame(&mut self, after: &[u8], was_framed: bool) {
        self.end += after.len();
        self.edge.is_framed = was_framed;
    }

    /// Checks that every byte has been read.
    ///
    /// # Errors
    ///
    /// If some are left; the message has the count.
    #[inline]
    pub fn expect_end(&self) -> Result<()> {
        if !self.rest.is_empty() {
            return Err(self.left_over());
        }
        self.rely_on(Reliance::NextByte);
        Ok(())
    }

    /// Reports something odd at `offset` that only strict mode refuses.
    ///
    /// # Errors
    ///
    /// In strict mode, always. Otherwise for `NotCanonical` where an item of a list with a `terminator` starts.
    #[inline]
    pub fn tolerate(&self, offset: usize, kind: ErrorKind, message: impl Display) -> Result<()> {
        let is_refused = match kind {
            ErrorKind::NotCanonical => self.wants_canonical(offset),
            _ => self.config.is_strict(),
        };
        if is_refused { Err(Error::new(kind, message).at(offset)) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn wants_canonical(&self, offset: usize) -> bool {
        self.config.is_strict() || self.guarded.contains(&offset)
    }

    /// Reads an item whose first `len` bytes must be canonical. Written back, they might be its list's terminator.
    pub(crate) fn guarding<T>(&mut self, len: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        let (start, outer) = (self.position(), self.guarded.clone());
        self.guarded = start..start.saturating_add(len).max(outer.end);
        let item = read(self);
        self.guarded = outer;
        item
    }

    /// Turns bytes that this reader returned into an owned buffer. Long ones share the input if it can be shared.
    /// Short ones never do, since they would keep all of it alive.
    #[inline]
    pub(crate) fn share(&mut self, bytes: &'de [u8]) -> Result<Bytes> {
        match self.source {
            Some(source) if bytes.len() > MAX_COPIED => Ok(source.slice_ref(bytes)),
            _ => self.copy(bytes),
        }
    }

    fn copy(&mut self, bytes: &[u8]) -> Result<Bytes> {
        self.charge(bytes.len())?;
        Ok(Bytes::copy_from_slice(bytes))
    }

    #[cold]
    pub(crate) fn left_over(&self) -> Error {
        let left = ByteCount(self.rest.len());
        let message = format_args!("{left} left over after the last field");
        Error::new(ErrorKind::TrailingBytes, message).at(self.position())
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("position", &self.position())
            .field("left", &self.rest.len())
            .field("config", &self.config)
            .finish_non_exhaustive()
    }
}
