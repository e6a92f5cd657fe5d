//! How [`Str`] and [`Blob`](crate::Blob) keep short contents in place, and `Str`'s promise of UTF-8.
//!
//! This is one of the crate's two modules with `unsafe`.

#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::string::String;

use bytes::Bytes;

use crate::{ErrorKind, Reader, Result, Writer};

const CAPACITY: usize = 32;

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
    pub(crate) fn new(bytes: &[u8]) -> Option<Self> {
        let mut inline = Self { len: Len::new(bytes.len())?, ..Self::EMPTY };
        inline.block.get_mut(..bytes.len())?.copy_from_slice(bytes);
        Some(inline)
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
/// from and keeps all of it alive, so copy one that you store for long: `Str::from(text.as_str())`.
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
    Shared(Bytes),
    Lossy(Box<Lossy>),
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
        Self(Repr::Shared(Bytes::from_static(text.as_bytes())))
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

    /// For strings that are long, aren't ASCII, or lie near the end of the input.
    #[inline(never)]
    fn read_checked(reader: &mut Reader<'_>, len: usize) -> Result<Self> {
        let bytes = reader.read_bytes(len)?;
        if !bytes.is_ascii() && core::str::from_utf8(bytes).is_err() {
            return Self::read_lossy(reader, bytes);
        }
        Ok(Self(match Inline::new(bytes) {
            Some(inline) => Repr::Inline(inline),
            None => Repr::Shared(reader.share(bytes)?),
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
        Self(Repr::Lossy(Box::new(Lossy { text, original })))
    }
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
        Self(Inline::new(bytes).map_or_else(|| Repr::Shared(Bytes::copy_from_slice(bytes)), Repr::Inline))
    }
}

impl From<String> for Str {
    fn from(text: String) -> Self {
        Self(Inline::new(text.as_bytes()).map_or_else(|| Repr::Shared(text.into()), Repr::Inline))
    }
}
