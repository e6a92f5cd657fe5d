//! Where a codec puts its bytes.

use core::fmt;

use super::cursor::{self, Cursor};
use crate::encoding::{EncodeAs, Int};
use crate::{Encode, Result, Version};

/// Where an [`Encode`] implementation puts its bytes. [`Config::write`](crate::Config::write) lends one.
pub struct Writer<'a> {
    pub(crate) cursor: Cursor<'a>,
}

impl Writer<'_> {
    /// The version being written, if one was set.
    #[inline]
    #[must_use]
    pub fn version(&self) -> Option<Version> {
        self.cursor.output.version.unless_none()
    }

    /// How many bytes this writer has written.
    #[inline]
    #[must_use]
    pub fn position(&self) -> usize {
        self.cursor.position()
    }

    /// Writes a value in its own encoding.
    ///
    /// # Errors
    ///
    /// Those of the value's [`Encode`].
    #[inline]
    pub fn write<T: Encode + ?Sized>(&mut self, value: &T) -> Result<()> {
        cursor::in_registers(self, |writer| value.encode(writer))
    }

    /// Writes a value in the encoding `E`, as in `writer.write_as::<VarUint, _>(&300u32)`.
    ///
    /// # Errors
    ///
    /// Those of the encoding.
    #[inline]
    pub fn write_as<E: EncodeAs<T>, T: ?Sized>(&mut self, value: &T) -> Result<()> {
        E::encode(value, self)
    }

    /// Writes bytes as they are, with no length.
    #[inline]
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        self.cursor.put_slice(bytes);
    }

    #[inline]
    pub(crate) fn write_array<const N: usize>(&mut self, bytes: [u8; N]) {
        self.cursor.put_prefix(&bytes, N);
    }

    /// Writes whatever `write` writes, behind its length in bytes as an `I`.
    ///
    /// Inside `write`, [`position`](Self::position) counts a length of fixed width, so it is the position that a
    /// reader will have. A varint's width isn't known yet and counts as one byte, which is right up to a length of
    /// 127, or 63 if it is signed.
    ///
    /// # Errors
    ///
    /// Those of `write`, or if the length doesn't fit an `I`.
    pub fn write_sized<I: Int>(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let start = self.position();
        self.cursor.put_prefix(&[0; 8], I::MIN_BYTES);
        write(self)?;
        let end = self.position();
        // The length is written last, and then moved into the gap that was left for it.
        I::write_len(end - start - I::MIN_BYTES, self).map_err(|error| error.at(start))?;
        let width = self.position() - end;
        self.cursor.edit_from(start, |written| {
            let extra = width - I::MIN_BYTES;
            let length_start = written.len() - width;
            written.copy_within(length_start..length_start + I::MIN_BYTES, 0);
            if extra > 0
                && let Some(after_gap) = written.get_mut(I::MIN_BYTES..)
            {
                after_gap.rotate_right(extra);
            }
            written.len() - I::MIN_BYTES
        });
        Ok(())
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer")
            .field("position", &self.position())
            .field("version", &self.version())
            .finish_non_exhaustive()
    }
}
