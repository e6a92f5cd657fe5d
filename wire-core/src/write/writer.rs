//! Where a codec puts its bytes.

use core::fmt;

use super::cursor::Cursor;
use super::slices;
use crate::{Error, ErrorKind, Result, Version};

/// Where an [`Encode`](crate::Encode) implementation puts its bytes. [`Config::write`](crate::Config::write) lends one.
pub struct Writer<'a> {
    pub(crate) cursor: Cursor<'a>,
}

impl Writer<'_> {
    /// The version being written, if one was set.
    #[inline]
    #[must_use]
    pub fn version(&self) -> Option<Version> {
        self.cursor.output.settings.version.unless_none()
    }

    /// How many bytes this writer has written.
    #[inline]
    #[must_use]
    pub fn position(&self) -> usize {
        self.cursor.position()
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

    /// Replaces bytes that were written earlier. Those that were only counted need no change.
    #[inline]
    pub(crate) fn overwrite(&mut self, position: usize, bytes: &[u8]) {
        if let Some(old) = self.cursor.written_from(position).and_then(|later| later.get_mut(..bytes.len())) {
            old.copy_from_slice(bytes);
        }
    }

    /// The bytes that this writer has written, as for a checksum or a search for an earlier name. The size of a
    /// `sized` value that is still being written reads as zeros.
    ///
    /// # Errors
    ///
    /// If they were only counted, as by [`encoded_len`](crate::encoded_len). Pass the error on: the value is then
    /// encoded again, into a buffer that keeps them.
    pub fn written(&mut self) -> Result<&[u8]> {
        self.written_from(0)
    }

    #[inline]
    pub(crate) fn written_from(&mut self, position: usize) -> Result<&[u8]> {
        self.cursor.written_from(position).map(|written| &*written).ok_or_else(slices::not_kept)
    }

    /// Overwrites bytes that were written earlier, as for an offset that is known only later.
    ///
    /// ```
    /// let mut out = Vec::new();
    /// wire_core::Config::new().write(&mut out, |writer| {
    ///     writer.write_bytes(b"?abc");
    ///     let end = writer.position() as u8;
    ///     writer.patch(0, &[end])
    /// })?;
    /// assert_eq!(out, b"\x04abc");
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If they would reach past what has been written.
    pub fn patch(&mut self, position: usize, bytes: &[u8]) -> Result<()> {
        let (end, written) = (position.saturating_add(bytes.len()), self.position());
        if end > written {
            let message = format_args!("a patch ends at byte {end}, but the output at byte {written}");
            return Err(Error::new(ErrorKind::OutOfRange, message).at(position));
        }
        self.overwrite(position, bytes);
        Ok(())
    }

    #[inline]
    pub(crate) fn is_checking(&self) -> bool {
        self.cursor.output.settings.is_checking
    }

    /// Whether a value that is outside its `range` or breaks its `rule` may pass, since a check has reported it.
    #[inline]
    pub(crate) fn take_excuse(&self) -> bool {
        let excused = &self.cursor.output.excused;
        excused.replace(excused.get().saturating_sub(1)) > 0
    }

    /// Writes so many zeros.
    pub(crate) fn write_zeros(&mut self, mut count: usize) {
        while count > 0 {
            self.cursor.put_prefix(&[0; 64], count);
            count = count.saturating_sub(64);
        }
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
