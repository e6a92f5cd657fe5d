//! The bytes left to read.

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ops::Range;

use bytes::Bytes;

use super::budget::Used;
use super::edge::Edge;
use super::in_place::{Asker, Filled};
use super::trace::Recorder;
use crate::encoding::{Args, DecodeAs, Int};
use crate::error::ByteCount;
use crate::types::inline::CAPACITY;
use crate::{Config, Decode, Error, ErrorKind, Result, Version};

/// Where a [`Decode`] implementation gets its bytes.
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
    source: Option<&'de Bytes>,
    config: Config,
    pub(super) used: Used,
    /// Whether the in-place decoder is ruled out: after it has given up once, and while it runs.
    /// So however calls of `read_to_end` nest, no byte is decoded more than twice.
    is_exact: bool,
    /// The most that an `f32`'s bits may be without their sign. With it, strict mode costs no branch of its own.
    pub(crate) f32_limit: u32,
    /// See [`Args`].
    pub(crate) lent_count: Option<usize>,
    /// The offsets at which an item of a list could be taken for its terminator.
    guarded: Range<usize>,
    pub(crate) recorder: Recorder,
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
            edge: Edge::WHOLE_INPUT,
            source: None,
            config: *config,
            used: Used::NOTHING,
            is_exact: false,
            f32_limit: if config.is_strict() { f32::MAX.to_bits() << 1 } else { u32::MAX },
            lent_count: None,
            guarded: 0..0,
            recorder: Recorder::OFF,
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

    /// Counts offsets as if `offset` bytes came before the input, for input cut from a larger message.
    #[inline]
    #[must_use]
    pub fn with_offset(mut self, offset: usize) -> Self {
        self.end = offset.saturating_add(self.rest.len());
        self.whole = (self.rest, self.position());
        self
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

    /// The bytes not yet read.
    #[inline]
    #[must_use]
    pub fn rest(&self) -> &'de [u8] {
        self.rest
    }

    /// Reads a value in its own encoding.
    ///
    /// # Errors
    ///
    /// Those of the type's [`Decode`].
    #[inline]
    pub fn read<T: Decode<'de>>(&mut self) -> Result<T> {
        T::decode(self)
    }

    /// Reads a value in the encoding `E`, as in `reader.read_as::<VarUint, u32>()`.
    ///
    /// # Errors
    ///
    /// Those of the encoding.
    #[inline]
    pub fn read_as<E: DecodeAs<'de, T>, T>(&mut self) -> Result<T> {
        E::decode(self)
    }

    /// Reads a length or a count in the form `I`. Unlike a value, it is never truncated. It is only a claim:
    /// check it against the bytes left before allocating.
    ///
    /// # Errors
    ///
    /// If it is malformed or negative.
    #[inline]
    pub fn read_length<I: Int>(&mut self) -> Result<usize> {
        I::read_len(self)
    }

    /// Reads `count` items in the encoding `E`, as a built-in list does: the count is checked against the bytes left
    /// and the limits before anything is allocated, and an error has the item's index.
    ///
    /// # Errors
    ///
    /// Those of the encoding, or if the count exceeds the input or a limit.
    pub fn read_items<E: DecodeAs<'de, T>, T>(&mut self, count: usize) -> Result<Vec<T>> {
        if count == 0 { Ok(Vec::new()) } else { E::__decode_items(count, Args::NONE, self) }
    }

    /// Reads a value that other bytes may follow, as fast as [`read_to_end`](Self::read_to_end). It is for a whole
    /// message; inside a codec, use [`read`](Self::read).
    ///
    /// # Errors
    ///
    /// Those of the type's [`Decode`].
    #[inline]
    pub fn read_prefix<T: Decode<'de>>(&mut self) -> Result<T> {
        self.read_message::<T, T, false>(Self::read_message_exactly::<T, T, false>)
    }

    /// Reads a value that must take all the bytes left. This is the fastest way to decode.
    ///
    /// # Errors
    ///
    /// Those of the type's [`Decode`], or if bytes are left over.
    #[inline]
    pub fn read_to_end<T: Decode<'de>>(&mut self) -> Result<T> {
        self.read_to_end_into::<T, T>()
    }

    /// As [`read_to_end`](Self::read_to_end), but makes the value where it will stay inside a `U`, such as an
    /// enum of messages, and so saves moving it.
    ///
    /// # Errors
    ///
    /// Those of the type's [`Decode`], or if bytes are left over.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_to_end_into<T: Decode<'de> + Into<U>, U>(&mut self) -> Result<U> {
        self.read_message::<T, U, true>(Self::read_message_exactly::<T, U, true>)
    }

    /// As `Reader::new(input, config).read_to_end()`. The exact decoder gets a reader of its own, so that the first
    /// need not exist in memory at all if the type is small.
    #[inline]
    pub(crate) fn read_slice<T: Decode<'de>>(input: &'de [u8], config: &Config) -> Result<T> {
        #[inline(never)]
        fn exactly<'de, T: Decode<'de>>(input: &'de [u8], config: &Config, is_exact: bool) -> Result<T> {
            Reader { is_exact, ..Reader::new(input, config) }.read_message_exactly::<T, T, true>()
        }

        Self::new(input, config).read_message::<T, T, true>(|first| exactly(input, config, first.is_exact))
    }

    /// Tries the in-place decoder, and then runs `exactly`.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_message<T: Decode<'de> + Into<U>, U, const TO_END: bool>(
        &mut self,
        exactly: impl FnOnce(&mut Self) -> Result<U>,
    ) -> Result<U> {
        let (input, end, used, edge) = (self.rest, self.end, self.used, self.edge);
        if !self.is_exact
            && !self.recorder.is_on()
            && let Some(mut value) = T::__placeholder(Asker::Decoder)
        {
            self.is_exact = true;
            if let Some(rest) = value.__fill(input, self)
                && (!TO_END || rest.is_empty())
            {
                (self.rest, self.is_exact) = (rest, false);
                return Ok(value.into());
            }
            (self.rest, self.end, self.used, self.edge) = (input, end, used, edge);
        }
        exactly(self)
    }

    #[inline(never)]
    fn read_message_exactly<T: Decode<'de> + Into<U>, U, const TO_END: bool>(&mut self) -> Result<U> {
        let value = T::decode(self).map_err(|error| self.vouch_for(error))?;
        if TO_END { self.expect_end().map(|()| value.into()) } else { Ok(value.into()) }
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
        fill: impl FnOnce(&'de [u8], &mut Self) -> Filled<'de>,
    ) -> Filled<'de> {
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
        if self.rest.is_empty() { Ok(()) } else { Err(self.left_over()) }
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
            Some(source) if bytes.len() > CAPACITY => Ok(source.slice_ref(bytes)),
            _ => self.copy(bytes),
        }
    }

    fn copy(&mut self, bytes: &[u8]) -> Result<Bytes> {
        self.charge(bytes.len())?;
        Ok(Bytes::copy_from_slice(bytes))
    }

    #[cold]
    fn left_over(&self) -> Error {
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
