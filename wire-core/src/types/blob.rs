//! Bytes that are kept in place when they are few.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use bytes::Bytes;

use super::inline::{CAPACITY, Inline};
use super::overwrite;
use crate::{Reader, Result};

/// Immutable bytes that are cheap to decode.
///
/// It derefs to `&[u8]`. Up to 32 bytes are kept in place. More share the buffer that they were decoded from and
/// keep all of it alive, so [detach](crate::Config::detach) a blob that you store for long.
#[derive(Clone)]
pub struct Blob(Repr);

#[derive(Clone)]
enum Repr {
    Inline(Inline),
    Shared(Bytes),
}

impl Blob {
    /// No bytes.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self(Repr::Inline(Inline::EMPTY))
    }

    /// Wraps a constant without allocating.
    #[inline]
    #[must_use]
    pub const fn from_static(bytes: &'static [u8]) -> Self {
        Self(match Inline::new(bytes) {
            Some(inline) => Repr::Inline(inline),
            None => Repr::Shared(Bytes::from_static(bytes)),
        })
    }

    #[inline]
    pub(crate) fn as_inline(&self) -> Option<&Inline> {
        if let Repr::Inline(inline) = &self.0 { Some(inline) } else { None }
    }

    /// Overwrites an empty blob with the first `len` bytes of the input.
    #[inline]
    pub(crate) fn fill<'de>(
        &mut self,
        len: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Option<&'de [u8]> {
        match Inline::load(input, len) {
            Some((inline, rest)) => {
                overwrite(self, Self(Repr::Inline(inline)));
                Some(rest)
            }
            None if len == 0 => Some(input),
            None => self.fill_long_or_last(len, input, reader),
        }
    }

    #[inline(never)]
    fn fill_long_or_last<'de>(
        &mut self,
        len: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Option<&'de [u8]> {
        let (bytes, rest) = input.split_at_checked(len)?;
        match &mut self.0 {
            Repr::Inline(inline) if len <= CAPACITY => inline.set(bytes)?,
            repr => overwrite(repr, Repr::Shared(reader.share(bytes).ok()?)),
        }
        Some(rest)
    }
}

impl Reader<'_> {
    /// Reads `len` bytes as an owned value, without allocating if they are few or the input can be shared.
    ///
    /// # Errors
    ///
    /// If fewer are left, or a copy exceeds the heap budget.
    #[inline]
    pub fn read_blob(&mut self, len: usize) -> Result<Blob> {
        match Inline::load(self.rest, len) {
            Some((inline, rest)) => {
                self.rest = rest;
                Ok(Blob(Repr::Inline(inline)))
            }
            None => self.read_long_or_last_blob(len),
        }
    }

    /// Runs `check`, and returns the bytes that it read as [`read_blob`](Self::read_blob) would. This is how a
    /// format is validated now and parsed later.
    ///
    /// # Errors
    ///
    /// Those of `check`, or if a copy exceeds the heap budget.
    #[inline]
    pub fn capture(&mut self, check: impl FnOnce(&mut Self) -> Result<()>) -> Result<Blob> {
        let before = self.rest;
        check(self)?;
        debug_assert!(self.rest.len() <= before.len());
        let len = before.len().saturating_sub(self.rest.len());
        self.rest = before;
        self.read_blob(len)
    }

    #[inline(never)]
    fn read_long_or_last_blob(&mut self, len: usize) -> Result<Blob> {
        let bytes = self.read_bytes(len)?;
        Ok(Blob(match Inline::new(bytes) {
            Some(inline) => Repr::Inline(inline),
            None => Repr::Shared(self.share(bytes)?),
        }))
    }
}

impl Default for Blob {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Blob {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Repr::Inline(inline) => inline.as_bytes(),
            Repr::Shared(bytes) => bytes,
        }
    }
}

impl AsRef<[u8]> for Blob {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl From<&[u8]> for Blob {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        Self(Inline::new(bytes).map_or_else(|| Repr::Shared(Bytes::copy_from_slice(bytes)), Repr::Inline))
    }
}

impl<const N: usize> From<[u8; N]> for Blob {
    #[inline]
    fn from(bytes: [u8; N]) -> Self {
        bytes.as_slice().into()
    }
}

impl<const N: usize> From<&[u8; N]> for Blob {
    fn from(bytes: &[u8; N]) -> Self {
        bytes.as_slice().into()
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Inline::new(&bytes).map_or_else(|| Repr::Shared(bytes.into()), Repr::Inline))
    }
}

impl From<Bytes> for Blob {
    fn from(bytes: Bytes) -> Self {
        Self(Repr::Shared(bytes))
    }
}

impl From<Blob> for Bytes {
    fn from(blob: Blob) -> Self {
        match blob.0 {
            Repr::Inline(inline) => Self::copy_from_slice(inline.as_bytes()),
            Repr::Shared(bytes) => bytes,
        }
    }
}

impl PartialEq for Blob {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Blob {}

impl PartialEq<[u8]> for Blob {
    fn eq(&self, other: &[u8]) -> bool {
        **self == *other
    }
}

impl<const N: usize> PartialEq<[u8; N]> for Blob {
    fn eq(&self, other: &[u8; N]) -> bool {
        **self == *other
    }
}

impl Hash for Blob {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "b\"{}\"", self.escape_ascii())
    }
}
