//! Reading back what the encoder has just written.
//!
//! An expression and a `validate` function must see a value as a decoder will. That is the value itself, unless
//! [`Findings`] says that some part was changed as it was written: left out, say, or `computed` anew. Only then does
//! the encoder decode its own output.

use core::cell::Cell;

use crate::encoding::bits::Partial;
use crate::write::Findings;
use crate::{Blob, Config, Limits, Reader, Result, Version, Writer};

/// Notes that a part which was just written may be read back as another value.
#[inline]
pub fn note(is_changed: bool, found: Findings<'_>) {
    found.note_change(is_changed);
}

/// Runs `write`, and returns its bytes if it changed anything.
#[inline]
pub fn whole(
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    write: impl FnOnce(&mut Writer<'_>, Findings<'_>) -> Result<()>,
) -> Result<Option<Written>> {
    let watch = Watch::begin(None, writer, found);
    write(writer, found)?;
    if watch.end(found) { watch.written(None, writer).map(Some) } else { Ok(None) }
}

/// A value that is being written.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    start: usize,
    /// How many bits of its first byte belong to earlier fields.
    taken: u32,
    /// Whether anything before it was changed.
    was_changed: bool,
}

/// What was written for a value. The value that is read from it may borrow from it.
#[derive(Debug)]
pub struct Written {
    bytes: Blob,
    watch: Watch,
    config: Config,
}

impl Watch {
    /// `bits` is the run that the value is a field of, if any.
    #[inline]
    pub fn begin(bits: Option<&Cell<Partial>>, writer: &Writer<'_>, found: Findings<'_>) -> Self {
        let taken = bits.map_or(0, |bits| bits.get().taken);
        Self { start: writer.position(), taken, was_changed: found.is_changed.take() }
    }

    /// Tells whether any part of the value was changed.
    #[inline]
    pub fn end(self, found: Findings<'_>) -> bool {
        let is_changed = found.is_changed.get();
        found.note_change(self.was_changed);
        is_changed
    }

    /// Copies the value's bytes. The last bits of a bit field may not have reached the writer yet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn written(self, bits: Option<&Cell<Partial>>, writer: &mut Writer<'_>) -> Result<Written> {
        let version = writer.cursor.output.settings.version;
        let pending = bits.map(Cell::get).filter(|partial| partial.taken > 0).map(|partial| partial.byte);
        Ok(Written::new(self, writer.written_from(self.start)?, pending, version))
    }
}

impl Written {
    #[cold]
    fn new(watch: Watch, bytes: &[u8], pending: Option<u8>, version: Version) -> Self {
        let bytes = pending.map_or_else(|| bytes.into(), |last| [bytes, &[last]].concat().into());
        // The value is in memory already, so it needs no limits.
        let limits = Limits::new().with_heap(usize::MAX).with_depth(u32::MAX).with_empty_items(u32::MAX);
        Self { bytes, watch, config: Config::new().with_version(version).with_limits(limits) }
    }

    /// Runs `read` on the bytes. It is given the run of bit fields as it was before them.
    #[cold]
    pub fn read<'a, T>(
        &'a self,
        read: impl FnOnce(&Cell<Partial>, &mut Reader<'a>) -> Result<T>,
    ) -> Result<T> {
        let Watch { start, taken, .. } = self.watch;
        let mut reader = Reader::new(&self.bytes, &self.config).with_offset(start);
        let byte = if taken > 0 { reader.read()? } else { 0 };
        read(&Cell::new(Partial { byte, taken }), &mut reader).map_err(|error| error.with_needed(None))
    }
}
