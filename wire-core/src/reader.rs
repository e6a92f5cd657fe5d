//! The input side of a codec: the bytes left, and what is left of the limits.

use core::fmt::{self, Display};

use bytes::Bytes;

use crate::encoding::{DecodeAs, Int};
use crate::error::ByteCount;
use crate::trace::Recorder;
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
    end: usize,
    source: Option<&'de Bytes>,
    config: Config,
    used: Used,
    /// Whether decoding in place has given up once. It is not tried again, so that retries cannot multiply.
    is_exact: bool,
    /// The value of the `count` expression of the field being read.
    pub(crate) given_count: usize,
    pub(crate) recorder: Recorder,
}

/// How much of each limit is taken.
#[derive(Clone, Copy)]
struct Used {
    heap: usize,
    depth: u32,
    empty_items: u32,
}

impl<'de> Reader<'de> {
    /// Reads a slice. Owned values copy what they keep.
    #[inline]
    #[must_use]
    pub fn new(input: &'de [u8], config: &Config) -> Self {
        Self {
            rest: input,
            end: input.len(),
            source: None,
            config: *config,
            used: Used { heap: 0, depth: 0, empty_items: 0 },
            is_exact: config.is_strict(),
            given_count: 0,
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
    #[inline]
    pub fn read_to_end_into<T: Decode<'de> + Into<U>, U>(&mut self) -> Result<U> {
        let (input, end, used) = (self.rest, self.end, self.used);
        if !self.is_exact
            && !self.recorder.is_on()
            && let Some(mut value) = T::placeholder()
        {
            if let Some(rest @ []) = value.__fill(input, self) {
                self.rest = rest;
                return Ok(value.into());
            }
            (self.rest, self.end, self.used, self.is_exact) = (input, end, used, true);
        }
        self.read_exactly_to_end::<T, U>()
    }

    #[inline(never)]
    fn read_exactly_to_end<T: Decode<'de> + Into<U>, U>(&mut self) -> Result<U> {
        let value = T::decode(self)?;
        self.expect_end().map(|()| value.into())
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
        self.rest = inside;
        self.end -= after.len();
        let value = read(self)?;
        self.expect_end()?;
        self.rest = after;
        self.end += after.len();
        Ok(value)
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

    /// Takes `bytes` from the heap budget. Call it before allocating.
    ///
    /// # Errors
    ///
    /// If the budget has less left.
    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        self.try_charge(bytes).ok_or_else(|| self.over_budget(bytes))
    }

    #[inline]
    pub(crate) fn try_charge(&mut self, bytes: usize) -> Option<()> {
        (bytes <= self.config.limits().heap() - self.used.heap).then(|| self.used.heap += bytes)
    }

    /// How many more levels the depth limit allows.
    #[inline]
    #[must_use]
    pub fn depth_left(&self) -> u32 {
        self.config.limits().depth() - self.used.depth
    }

    /// Runs `read` one level deeper. A codec that can call itself must go through here.
    ///
    /// # Errors
    ///
    /// Those of `read`, or if the depth limit is reached.
    #[inline]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend()?;
        let result = read(self);
        self.ascend();
        result
    }

    #[inline]
    pub(crate) fn descend(&mut self) -> Result<()> {
        self.try_descend().ok_or_else(|| self.too_deep())
    }

    #[inline]
    pub(crate) fn try_descend(&mut self) -> Option<()> {
        (self.depth_left() > 0).then(|| self.used.depth += 1)
    }

    #[inline]
    pub(crate) fn ascend(&mut self) {
        self.used.depth -= 1;
    }

    /// Reports something odd at `offset` that only strict mode refuses.
    ///
    /// # Errors
    ///
    /// In strict mode, always.
    #[inline]
    pub fn tolerate(&self, offset: usize, kind: ErrorKind, message: impl Display) -> Result<()> {
        if self.config.is_strict() { Err(Error::new(kind, message).at(offset)) } else { Ok(()) }
    }

    /// Counts a list item that took no bytes.
    pub(crate) fn count_empty_item(&mut self) -> Result<()> {
        let limit = self.config.limits().empty_items();
        if self.used.empty_items >= limit {
            let seen = u64::from(limit) + 1;
            let message =
                format_args!("{seen} list items of zero bytes exceed the empty-items limit of {limit}");
            return Err(Error::new(ErrorKind::LimitExceeded, message).at(self.position()));
        }
        self.used.empty_items += 1;
        Ok(())
    }

    /// Turns bytes that this reader returned into an owned buffer: a share of the input if it can be shared.
    #[inline]
    pub(crate) fn share(&mut self, bytes: &'de [u8]) -> Result<Bytes> {
        match self.source {
            Some(source) => Ok(source.slice_ref(bytes)),
            None => self.copy(bytes),
        }
    }

    fn copy(&mut self, bytes: &[u8]) -> Result<Bytes> {
        self.charge(bytes.len())?;
        Ok(Bytes::copy_from_slice(bytes))
    }

    #[inline]
    pub(crate) fn unexpected_end(&self, needed: usize) -> Error {
        Error::unexpected_end(needed, self.rest.len(), self.position())
    }

    #[cold]
    fn left_over(&self) -> Error {
        let left = ByteCount(self.rest.len());
        let message = format_args!("{left} left over after the last field");
        Error::new(ErrorKind::TrailingBytes, message).at(self.position())
    }

    #[cold]
    fn over_budget(&self, bytes: usize) -> Error {
        let (total, limit) = (self.used.heap.saturating_add(bytes), self.config.limits().heap());
        let message = format_args!("{total} bytes of heap exceed the heap limit of {limit}");
        Error::new(ErrorKind::LimitExceeded, message).at(self.position())
    }

    #[cold]
    fn too_deep(&self) -> Error {
        let limit = self.config.limits().depth();
        let message = format_args!("nesting of {} exceeds the depth limit of {limit}", u64::from(limit) + 1);
        Error::new(ErrorKind::LimitExceeded, message).at(self.position())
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
