//! The settings of one encode or decode, and the entry points that use them.

use alloc::vec::Vec;

use bytes::Bytes;

use crate::error::{ByteCount, MAX_REPORTED};
use crate::write::cursor::{self, Settings};
use crate::write::slices;
use crate::{Buffer, Decode, Encode, Error, ErrorKind, Reader, Result, Version, Writer};

/// What one decode may use, whatever its input claims.
///
/// Lists and strings have no cap of their own: the bytes left and the heap budget bound them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    heap: usize,
    depth: u32,
    empty_items: u32,
}

impl Limits {
    /// 32 MiB of heap, a depth of 128 and 1,024 empty items.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self { heap: 32 << 20, depth: 128, empty_items: 1024 }
    }

    /// Sets how many bytes one decode may allocate in all.
    #[inline]
    #[must_use]
    pub const fn with_heap(self, bytes: usize) -> Self {
        Self { heap: bytes, ..self }
    }

    /// Sets how many lists, maps and boxes may lie inside one another. Each level takes stack, so a large item
    /// takes one more level for each 512 bytes of its `size_of`. Only the largest on the way down is exempt.
    #[inline]
    #[must_use]
    pub const fn with_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// Sets how many list items that take no bytes one decode may produce in all.
    #[inline]
    #[must_use]
    pub const fn with_empty_items(self, count: u32) -> Self {
        Self { empty_items: count, ..self }
    }

    /// The heap budget, in bytes.
    #[inline]
    #[must_use]
    pub const fn heap(&self) -> usize {
        self.heap
    }

    /// The deepest nesting allowed.
    #[inline]
    #[must_use]
    pub const fn depth(&self) -> u32 {
        self.depth
    }

    /// The most list items that take no bytes.
    #[inline]
    #[must_use]
    pub const fn empty_items(&self) -> u32 {
        self.empty_items
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

/// The version, limits and tolerance with which to encode and decode.
///
/// ```
/// use wire_core::{Config, Wire};
///
/// #[derive(Wire)]
/// struct Ping {
///     id: u8,
///     #[wire(since = 2)]
///     urgent: bool,
/// }
///
/// let ping = Ping { id: 7, urgent: true };
/// assert_eq!(Config::new().with_version(1).to_vec(&ping)?, [7]);
/// assert_eq!(Config::new().with_version(2).to_vec(&ping)?, [7, 1]);
/// # Ok::<(), wire_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Config {
    version: Version,
    limits: Limits,
    strict: bool,
    truncating: bool,
    checking: bool,
    lossy: bool,
}

impl Config {
    /// No version, the default [`Limits`], and not strict, truncating, checking or lossy.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self {
            version: Version::NONE,
            limits: Limits::new(),
            strict: false,
            truncating: false,
            checking: false,
            lossy: false,
        }
    }

    /// Sets the version, which types with `since`, `until` or `case` need.
    #[inline]
    #[must_use]
    pub fn with_version(self, version: impl Into<Version>) -> Self {
        Self { version: version.into(), ..self }
    }

    /// Sets the limits.
    #[inline]
    #[must_use]
    pub const fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// In strict mode, what is otherwise tolerated is an error: padded varints, bools above 1, invalid UTF-8,
    /// unknown enum values and flags, names in another letter case, floats that aren't finite, copies of a `repeat`
    /// that differ, padding that isn't zeros, and the keys of a `BTreeMap` or a `BTreeSet` out of order.
    #[inline]
    #[must_use]
    pub const fn with_strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Whether a varint too wide for its type keeps its low bits, where it would be an error. Lengths are
    /// never truncated, and strict mode overrides this.
    #[inline]
    #[must_use]
    pub const fn with_truncating_varints(self, truncating: bool) -> Self {
        Self { truncating, ..self }
    }

    /// Whether every encode and decode refuses the first value that [`check`](Self::check) would report.
    #[inline]
    #[must_use]
    pub const fn with_checking(self, checking: bool) -> Self {
        Self { checking, ..self }
    }

    /// Whether encoding leaves out a `lossless` field that the version lacks, like any other.
    #[inline]
    #[must_use]
    pub const fn with_lossy(self, lossy: bool) -> Self {
        Self { lossy, ..self }
    }

    /// The version, if one was set.
    #[inline]
    #[must_use]
    pub const fn version(&self) -> Option<Version> {
        self.version.unless_none()
    }

    /// The limits.
    #[inline]
    #[must_use]
    pub const fn limits(&self) -> Limits {
        self.limits
    }

    /// Whether strict mode is on.
    #[inline]
    #[must_use]
    pub const fn is_strict(&self) -> bool {
        self.strict
    }

    /// Whether wide varints are truncated.
    #[inline]
    #[must_use]
    pub const fn is_truncating_varints(&self) -> bool {
        self.truncating && !self.strict
    }

    /// Whether each `range` and `rule` is checked.
    #[inline]
    #[must_use]
    pub const fn is_checking(&self) -> bool {
        self.checking
    }

    /// Decodes a whole buffer. Long strings and blobs share the buffer, where [`decode_slice`] copies them.
    ///
    /// [`decode_slice`]: Self::decode_slice
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or has bytes left over.
    #[inline]
    pub fn decode<'de, T: Decode<'de>>(&self, input: &'de Bytes) -> Result<T> {
        Reader::shared(input, self).read_to_end()
    }

    /// Decodes a whole slice. To get the bytes after a value, use [`decode_prefix`](Self::decode_prefix).
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or has bytes left over.
    #[inline]
    pub fn decode_slice<'de, T: Decode<'de>>(&self, input: &'de [u8]) -> Result<T> {
        Reader::read_slice(input, self)
    }

    /// Decodes a value from the start of a slice, and returns the bytes after it too. It is as fast as
    /// [`decode_slice`](Self::decode_slice).
    ///
    /// ```
    /// let (value, rest) = wire_core::Config::new().decode_prefix::<u16>(&[1, 0, 0xaa])?;
    /// assert_eq!((value, rest), (1, &[0xaa][..]));
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or is incomplete, which [`Error::needed`] tells apart.
    #[inline]
    pub fn decode_prefix<'de, T: Decode<'de>>(&self, input: &'de [u8]) -> Result<(T, &'de [u8])> {
        let mut reader = Reader::new(input, self);
        reader.read_prefix().map(|value| (value, reader.rest()))
    }

    /// Appends a value to a `Vec<u8>` or a `BytesMut`.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version. The buffer is then as it was.
    #[inline]
    pub fn encode<T: Encode + ?Sized>(&self, value: &T, out: &mut impl Buffer) -> Result<()> {
        self.write(out, |writer| value.encode(writer))
    }

    /// Encodes a value into a new vector.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version.
    #[inline]
    pub fn to_vec<T: Encode + ?Sized>(&self, value: &T) -> Result<Vec<u8>> {
        cursor::collect(self.settings(), |writer| value.encode(writer))
    }

    /// Encodes a value at the start of a slice, without allocating, and returns its length. The bytes after it
    /// stay as they were.
    ///
    /// ```
    /// let mut out = [0xff; 4];
    /// assert_eq!(wire_core::Config::new().encode_to_slice("Al", &mut out)?, 3);
    /// assert_eq!(out, [2, b'A', b'l', 0xff]);
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version, or the slice is too short. The slice may then hold a
    /// part of it.
    pub fn encode_to_slice<T: Encode + ?Sized>(&self, value: &T, out: &mut [u8]) -> Result<usize> {
        let len = slices::write(out, self.settings(), |writer| value.encode(writer))?;
        if len > out.len() {
            let message = format_args!("the value takes {}, but the slice has {}", ByteCount(len), out.len());
            return Err(Error::new(ErrorKind::LimitExceeded, message).at(out.len()));
        }
        Ok(len)
    }

    /// How many bytes a value takes. It runs the encoder and counts, so it costs about as much as encoding.
    ///
    /// It allocates only for a value of more than 512 bytes whose codec [reads back](Writer::written) what it wrote,
    /// as a list with a `terminator` and a number with a `null` do.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version.
    pub fn encoded_len<T: Encode + ?Sized>(&self, value: &T) -> Result<usize> {
        self.count(|writer| value.encode(writer))
    }

    pub(crate) fn count(&self, write: impl Fn(&mut Writer<'_>) -> Result<()>) -> Result<usize> {
        slices::write(&mut [0; 512], self.settings(), write)
    }

    /// Checks that a value can be encoded, and that each of its fields is within its `range` and keeps its `rule`.
    ///
    /// # Errors
    ///
    /// The first field that doesn't, with its path, its value and the bound. Up to 19 more are its
    /// [`others`](Error::others), and finding each costs one more pass over the value.
    pub fn check<T: Encode + ?Sized>(&self, value: &T) -> Result<()> {
        // A path is gathered as the error unwinds, so each pass can report only one.
        let pass = |excused| {
            let write = |writer: &mut Writer<'_>| {
                writer.cursor.output.excused.set(excused);
                value.encode(writer)
            };
            slices::write(&mut [0; 512], self.with_checking(true).settings(), write).err()
        };
        let Some(first) = pass(0) else { return Ok(()) };
        let mut others = Vec::new();
        for error in (1..).take(MAX_REPORTED - 1).map_while(pass) {
            // What cannot be encoded at all fails every pass alike.
            if error == *others.last().unwrap_or(&first) {
                break;
            }
            others.push(error);
        }
        Err(first.with_others(others))
    }

    /// Copies a decoded value, so that it shares no buffer. Use it on a value that you keep for long: each long
    /// [`Str`](crate::Str), [`Blob`](crate::Blob) or `Bytes` in it would keep all of the input alive.
    ///
    /// The copy is made by encoding and decoding, so a field that isn't on the wire gets its default.
    ///
    /// ```
    /// use wire_core::{Config, Str};
    ///
    /// let input = [&[40][..], &[b'a'; 40]].concat().into();
    /// let shared: Str = Config::new().decode(&input)?;
    /// let kept = Config::new().detach(&shared)?;
    /// drop(shared);
    /// assert!(input.is_unique() && kept.len() == 40);
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version, or nests deeper than the depth limit. The heap limit,
    /// strict mode and checking don't apply.
    pub fn detach<T: Encode + for<'de> Decode<'de>>(&self, value: &T) -> Result<T> {
        let lenient =
            self.with_limits(self.limits.with_heap(usize::MAX)).with_strict(false).with_checking(false);
        lenient.decode_slice(&lenient.to_vec(value)?)
    }

    /// Appends whatever `write` writes.
    ///
    /// # Errors
    ///
    /// Those of `write`. The buffer is then as it was.
    #[inline]
    pub fn write(
        &self,
        out: &mut impl Buffer,
        write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
    ) -> Result<()> {
        cursor::append(out, self.settings(), write)
    }

    #[inline]
    fn settings(&self) -> Settings {
        Settings { version: self.version, is_checking: self.checking, is_lossy: self.lossy }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for Config {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Config")
            .field("version", &self.version())
            .field("limits", &self.limits)
            .field("strict", &self.strict)
            .field("truncating_varints", &self.truncating)
            .field("checking", &self.checking)
            .field("lossy", &self.lossy)
            .finish()
    }
}
