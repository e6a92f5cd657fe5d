//! How [`Str`] and [`Blob`](crate::Blob) keep short contents in place, and `Str`'s promise of UTF-8.

#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::string::String;
use core::mem::ManuallyDrop;

use bytes::Bytes;

use super::overwrite;
use crate::read::MAX_COPIED;
use crate::{ErrorKind, Reader, Result, Writer};

pub(crate) const CAPACITY: usize = MAX_COPIED;

/// A length from 0 to `CAPACITY`. The other values of its word tell the variants of enclosing enums apart, so
/// that a string is five words, and is written with whole-word stores that later loads can forward from.
#[derive(Clone, Copy)]
#[repr(usize)]
#[rustfmt::skip]
#[allow(dead_code, reason = "made by `transmute`")]
enum Len {
    L0, L1, L2, L3, L4, L5, L6, L7, L8, L9, L10, L11, L12, L13, L14, L15, L16,
    L17, L18, L19, L20, L21, L22, L23, L24, L25, L26, L27, L28, L29, L30, L31, L32,
}

const _: () = assert!(Len::L32 as usize == CAPACITY);

impl Len {
    #[inline]
    const fn new(len: usize) -> Option<Self> {
        // SAFETY: `Len` is a `usize` with a variant for each value up to `CAPACITY`.
        if len <= CAPACITY { Some(unsafe { core::mem::transmute::<usize, Self>(len) }) } else { None }
    }
}

/// Up to `CAPACITY` bytes. What follows them in the block is whatever followed them in the input.
#[derive(Clone, Copy)]
pub(crate) struct Inline {
    len: Len,
    block: [u8; CAPACITY],
}

impl Inline {
    pub(crate) const EMPTY: Self = Self { len: Len::L0, block: [0; CAPACITY] };

    #[inline]
    pub(crate) const fn new(bytes: &[u8]) -> Option<Self> {
        let mut inline = Self::EMPTY;
        if inline.set(bytes).is_some() { Some(inline) } else { None }
    }

    /// Takes the bytes, if they fit.
    #[inline]
    pub(crate) const fn set(&mut self, bytes: &[u8]) -> Option<()> {
        let Some(len) = Len::new(bytes.len()) else { return None };
        self.len = len;
        self.block.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
        Some(())
    }

    /// Takes the first `len` bytes of `input` with one fixed load, if a whole block is there to load.
    #[inline]
    pub(crate) fn load(input: &[u8], len: usize) -> Option<(Self, &[u8])> {
        Some((Self { len: Len::new(len)?, block: *input.first_chunk()? }, input.get(len..)?))
    }

    #[inline]
    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.block.get(..self.len as usize).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn write(&self, writer: &mut Writer<'_>) {
        writer.cursor.put_prefix(&self.block, self.len as usize);
    }

    /// Tests the whole block at once, under a mask that hides the bytes after `len`.
    #[inline]
    fn is_ascii(&self) -> bool {
        const MASKS: [[u8; CAPACITY]; 2] = [[0x80; CAPACITY], [0; CAPACITY]];
        let window = MASKS.as_flattened().get(CAPACITY - self.len as usize..);
        let Some(mask) = window.and_then(<[u8]>::first_chunk::<CAPACITY>) else { return false };
        let words = self.block.as_chunks().0.iter().zip(mask.as_chunks().0);
        words.fold(0, |high, (word, mask)| high | u64::from_ne_bytes(*word) & u64::from_ne_bytes(*mask)) == 0
    }
}

/// An immutable string that is cheap to decode and loses nothing.
///
/// It derefs to `&str`. Up to 32 bytes are kept in place. A longer string shares the buffer that it was decoded
/// from and keeps all of it alive, so [detach](crate::Config::detach) one that you store for long.
///
/// Input that isn't UTF-8 reads with U+FFFD in place of the bad bytes, and is written back as it came. Two
/// `Str`s compare by those original bytes; a `Str` and a `str` compare by the text.
///
/// ```
/// use wire_core::Str;
///
/// let text: Str = wire_core::from_slice(&[2, b'a', 0xa7])?;
/// assert_eq!(text, "a\u{fffd}");
/// assert_eq!(wire_core::to_vec(&text)?, [2, b'a', 0xa7]);
/// # Ok::<(), wire_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Str(Repr);

/// Invariant: the contents of `Inline` and `Shared` are UTF-8.
#[derive(Clone)]
enum Repr {
    Inline(Inline),
    Shared(ManuallyDrop<Bytes>),
    Lossy(ManuallyDrop<Box<Lossy>>),
}

/// By hand, so that the usual case is one comparison, and small enough to inline.
impl Drop for Repr {
    #[inline]
    fn drop(&mut self) {
        #[inline(never)]
        fn release(repr: &mut Repr) {
            // SAFETY: this runs once, from `drop`, and nothing uses the value afterwards.
            unsafe {
                match repr {
                    Repr::Inline(_) => {}
                    Repr::Shared(bytes) => ManuallyDrop::drop(bytes),
                    Repr::Lossy(lossy) => ManuallyDrop::drop(lossy),
                }
            }
        }

        if !matches!(self, Self::Inline(_)) {
            release(self);
        }
    }
}

impl Repr {
    #[inline]
    const fn shared(bytes: Bytes) -> Self {
        Self::Shared(ManuallyDrop::new(bytes))
    }
}

#[derive(Clone)]
struct Lossy {
    text: String,
    original: Bytes,
}

impl Str {
    /// The empty string.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self(Repr::Inline(Inline::EMPTY))
    }

    /// Wraps a constant without copying it.
    #[inline]
    #[must_use]
    pub const fn from_static(text: &'static str) -> Self {
        Self(Repr::shared(Bytes::from_static(text.as_bytes())))
    }

    /// Copies bytes that may not be UTF-8. They are kept as they are.
    #[must_use]
    pub fn from_wire_bytes(bytes: &[u8]) -> Self {
        core::str::from_utf8(bytes).map_or_else(|_| Self::lossy(Bytes::copy_from_slice(bytes)), Self::from)
    }

    /// The text, with U+FFFD in place of bytes that aren't UTF-8.
    #[inline]
    #[must_use]
    pub fn as_str(&self) -> &str {
        let bytes = match &self.0 {
            Repr::Inline(inline) => inline.as_bytes(),
            Repr::Shared(bytes) => bytes,
            Repr::Lossy(lossy) => return &lossy.text,
        };
        // SAFETY: `Repr`'s invariant. Only this module makes a `Repr`: from a `str`, or after checking.
        unsafe { core::str::from_utf8_unchecked(bytes) }
    }

    /// The bytes as they were read and will be written.
    #[inline]
    #[must_use]
    pub fn wire_bytes(&self) -> &[u8] {
        match &self.0 {
            Repr::Inline(inline) => inline.as_bytes(),
            Repr::Shared(bytes) => bytes,
            Repr::Lossy(lossy) => &lossy.original,
        }
    }

    /// Whether the bytes are UTF-8, so that the text shows them exactly.
    #[inline]
    #[must_use]
    pub fn is_utf8(&self) -> bool {
        !matches!(self.0, Repr::Lossy(_))
    }

    #[inline]
    pub(crate) fn as_inline(&self) -> Option<&Inline> {
        if let Repr::Inline(inline) = &self.0 { Some(inline) } else { None }
    }

    /// Reads the next `len` bytes as a string.
    #[inline]
    pub(crate) fn read(reader: &mut Reader<'_>, len: usize) -> Result<Self> {
        match Inline::load(reader.rest, len) {
            Some((inline, rest)) if inline.is_ascii() => {
                reader.rest = rest;
                Ok(Self(Repr::Inline(inline)))
            }
            _ => Self::read_checked(reader, len),
        }
    }

    /// Overwrites an empty string with the first `len` bytes of the input.
    #[inline]
    pub(crate) fn fill<'de>(
        &mut self,
        len: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Option<&'de [u8]> {
        match Inline::load(input, len) {
            Some((inline, rest)) if inline.is_ascii() => {
                overwrite(self, Self(Repr::Inline(inline)));
                Some(rest)
            }
            _ if len == 0 => Some(input),
            _ => self.fill_checked(len, input, reader),
        }
    }

    #[inline(never)]
    fn fill_checked<'de>(
        &mut self,
        len: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Option<&'de [u8]> {
        let (bytes, rest) = input.split_at_checked(len)?;
        if !is_utf8(bytes) {
            // Such a string is dear to build, and an input of many must not have them built twice.
            return None;
        }
        match &mut self.0 {
            Repr::Inline(inline) if len <= CAPACITY => inline.set(bytes)?,
            repr => overwrite(repr, Repr::shared(reader.share(bytes).ok()?)),
        }
        Some(rest)
    }

    /// For strings that are long, aren't ASCII, or lie near the end of the input.
    #[inline(never)]
    fn read_checked(reader: &mut Reader<'_>, len: usize) -> Result<Self> {
        let bytes = reader.read_bytes(len)?;
        if !is_utf8(bytes) {
            return Self::read_lossy(reader, bytes);
        }
        Ok(Self(match Inline::new(bytes) {
            Some(inline) => Repr::Inline(inline),
            None => Repr::shared(reader.share(bytes)?),
        }))
    }

    #[cold]
    fn read_lossy<'de>(reader: &mut Reader<'de>, bytes: &'de [u8]) -> Result<Self> {
        reader.tolerate(reader.position() - bytes.len(), ErrorKind::InvalidUtf8, "the string isn't UTF-8")?;
        reader.charge(size_of::<Lossy>() + lossy_pieces(bytes).map(str::len).sum::<usize>())?;
        reader.share(bytes).map(Self::lossy)
    }

    fn lossy(original: Bytes) -> Self {
        let mut text = String::with_capacity(lossy_pieces(&original).map(str::len).sum());
        text.extend(lossy_pieces(&original));
        Self(Repr::Lossy(ManuallyDrop::new(Box::new(Lossy { text, original }))))
    }
}

#[inline]
fn is_utf8(bytes: &[u8]) -> bool {
    if bytes.len() > 128 && bytes.is_ascii() {
        return true;
    }
    // Most strings are ASCII, or are so after a leading `§` code. That end is cut off a word at a time.
    let is_ascii = |word: &[u8; 8]| u64::from_ne_bytes(*word) & 0x8080_8080_8080_8080 == 0;
    let mut start = bytes;
    while let Some((before, last)) = start.split_last_chunk()
        && is_ascii(last)
    {
        start = before;
    }
    start.len() < 8 && bytes.first_chunk().is_some_and(is_ascii)
        || start.is_ascii()
        || core::str::from_utf8(start).is_ok()
}

/// What `String::from_utf8_lossy` would join, so that its size is known before allocating.
fn lossy_pieces(bytes: &[u8]) -> impl Iterator<Item = &str> {
    bytes
        .utf8_chunks()
        .flat_map(|chunk| [chunk.valid(), if chunk.invalid().is_empty() { "" } else { "\u{fffd}" }])
}

impl From<&str> for Str {
    #[inline]
    fn from(text: &str) -> Self {
        let bytes = text.as_bytes();
        Self(Inline::new(bytes).map_or_else(|| Repr::shared(Bytes::copy_from_slice(bytes)), Repr::Inline))
    }
}

impl From<String> for Str {
    fn from(text: String) -> Self {
        Self(Inline::new(text.as_bytes()).map_or_else(|| Repr::shared(text.into()), Repr::Inline))
    }
}

/// As `str::from_utf8`, and quicker for short ASCII.
#[inline]
pub(crate) fn as_text(bytes: &[u8]) -> Option<&str> {
    // SAFETY: the bytes have just been found to be UTF-8.
    is_utf8(bytes).then(|| unsafe { core::str::from_utf8_unchecked(bytes) })
}
