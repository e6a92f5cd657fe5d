//! Reading back what the encoder has just written.
//!
//! An expression and a `validate` function must see a value as a decoder will. That is the value itself, unless
//! [`Findings`] says that some part was changed as it was written: left out, say, or `computed` anew. Only then does
//! the encoder decode its own output. Where there is no decoder, a part that is known to be changed is an error.
//!
//! A value with offsets cannot be read from its own bytes alone. It is read from all the bytes of the pass before, and
//! taken as it is until a pass has made those.

use core::cell::Cell;

use crate::encoding::bits::Partial;
use crate::error::Site;
use crate::write::layout::{Image, Purpose};
use crate::write::{Changes, Findings};
use crate::{Blob, Config, Error, ErrorKind, Limits, Reader, Result, Version, Writer};

/// Notes a field that isn't written. Even if it `is_default`, a decoder is asked where there is one, unless its type
/// `is_exact`. `PartialEq` may overlook a difference that an expression can see.
#[inline]
pub fn left_out(is_default: bool, is_exact: bool, found: Findings<'_>) {
    if !is_exact {
        found.note_possible_change();
    }
    found.note_change(!is_default);
}

/// Notes an `other` variant, which is read back as another if its tag `is_known`.
#[inline]
pub fn other(is_known: impl FnOnce() -> bool, found: Findings<'_>) {
    // The test has an arm for each variant. In line, it would make the enum's encoder too large to be inlined itself.
    #[cold]
    #[inline(never)]
    fn ask(is_known: impl FnOnce() -> bool) -> bool {
        is_known()
    }

    if found.is_watched() {
        found.note_change(ask(is_known));
    }
}

/// Runs `write`, and returns its bytes if it changed anything. `run` is the run of bit fields that the value lies in.
#[inline]
pub fn whole(
    run: Option<&Cell<Partial>>,
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    write: impl FnOnce(&mut Writer<'_>, Findings<'_>) -> Result<()>,
) -> Result<Option<Written>> {
    let mut watch = Watch { purpose: Purpose::Check, ..Watch::begin(run, writer, found) };
    write(writer, found)?;
    if watch.end(found) { watch.written(run, writer).map(Some) } else { Ok(None) }
}

/// Runs `write` for a type that has a `validate` function and no decoder.
#[inline]
pub fn unchanged(
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    site: Site,
    write: impl FnOnce(&mut Writer<'_>, Findings<'_>) -> Result<()>,
) -> Result<()> {
    let mut watch = Watch::begin(None, writer, found);
    write(writer, found)?;
    watch.end(found);
    watch.refuse_change("`validate`").map_err(|error| error.within(site))
}

/// A value that is being written.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    start: usize,
    /// How many bits of its first byte belong to earlier fields.
    taken: u32,
    /// How many offsets had been asked for before it.
    asked: usize,
    purpose: Purpose,
    /// The changes before the value, and once the watch has ended, those in it.
    changes: Changes,
}

/// What was written for a value. The value that is read from it may borrow from it.
#[derive(Debug)]
pub struct Written {
    /// `None` if a later pass will have them.
    bytes: Option<Blob>,
    /// Where the value starts, if the bytes are all those that its offsets count in.
    offset: Option<usize>,
    /// Whether a later pass will read the value again.
    is_pending: bool,
    watch: Watch,
    config: Config,
}

impl Watch {
    /// `bits` is the run that the value is a field of, if any.
    #[inline]
    pub fn begin(bits: Option<&Cell<Partial>>, writer: &Writer<'_>, found: Findings<'_>) -> Self {
        let taken = bits.map_or(0, |bits| bits.get().taken);
        Self {
            start: writer.position(),
            taken,
            asked: asked(writer),
            purpose: Purpose::FeedBack,
            changes: found.take_changes(),
        }
    }

    /// As [`begin`](Self::begin), for a value that is read back whether it is changed or not.
    #[inline]
    #[must_use]
    pub fn at(writer: &Writer<'_>) -> Self {
        Self {
            start: writer.position(),
            taken: 0,
            asked: asked(writer),
            purpose: Purpose::Check,
            changes: Changes::default(),
        }
    }

    #[inline]
    pub(super) fn start(self) -> usize {
        self.start
    }

    /// Tells whether any part of the value may have been changed.
    #[inline]
    pub fn end(&mut self, found: Findings<'_>) -> bool {
        self.changes = found.add_changes(self.changes);
        self.changes.any()
    }

    /// For a value that has no decoder: fails if `viewer` has seen something else than what was written.
    #[inline]
    pub fn refuse_change(self, viewer: &str) -> Result<()> {
        #[cold]
        fn changed(viewer: &str) -> Error {
            let message = format_args!(
                "{viewer} cannot see the value as it is written, since it has no decoder; give each `computed` field \
                 and checksum in it its result, each absent field its default, and no `other` variant a known tag"
            );
            Error::new(ErrorKind::Invalid, message)
        }

        if self.changes.is_certain { Err(changed(viewer).at(self.start)) } else { Ok(()) }
    }

    /// Copies the value's bytes. The last bits of a bit field may not have reached the writer yet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn written(self, bits: Option<&Cell<Partial>>, writer: &mut Writer<'_>) -> Result<Written> {
        if asked(writer) != self.asked {
            return self.in_image(writer);
        }
        let version = writer.cursor.output.settings.version;
        let pending = bits.map(Cell::get).filter(|partial| partial.taken > 0).map(|partial| partial.byte);
        Ok(Written::copied(self, writer.written_from(self.start)?, pending, version))
    }

    /// Finds the value among all the bytes that its offsets count in.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn in_image(self, writer: &Writer<'_>) -> Result<Written> {
        let image = writer.scopes().image_at(self.start, self.purpose)?;
        Ok(Written::in_image(self, image, writer.cursor.output.settings.version))
    }
}

#[inline]
fn asked(writer: &Writer<'_>) -> usize {
    writer.any_layout(|layout| layout.asked()).unwrap_or(0)
}

impl Written {
    #[cold]
    fn copied(watch: Watch, bytes: &[u8], pending: Option<u8>, version: Version) -> Self {
        let bytes = pending.map_or_else(|| bytes.into(), |last| [bytes, &[last]].concat().into());
        Self::new(watch, Some(bytes), version)
    }

    #[cold]
    fn in_image(watch: Watch, image: Option<Image>, version: Version) -> Self {
        let Some(Image { bytes, offset, is_provisional }) = image else {
            return Self::new(watch, None, version);
        };
        let written = Self::new(watch, Some(bytes.into()), version);
        // An offset that was written from a stale field may lead anywhere.
        Self { offset: Some(offset), is_pending: is_provisional, ..written }.within_limits()
    }

    fn new(watch: Watch, bytes: Option<Blob>, version: Version) -> Self {
        // The value is in memory already, so it needs no limits.
        let limits = Limits::new().with_heap(usize::MAX).with_depth(u32::MAX).with_empty_items(u32::MAX);
        let config = Config::new().with_version(version).with_limits(limits);
        Self { is_pending: bytes.is_none(), bytes, offset: None, watch, config }
    }

    /// For bytes that may be read as something else than what was written.
    pub(super) fn within_limits(self) -> Self {
        let len = self.bytes.as_ref().map_or(0, |bytes| bytes.len());
        let limits = Limits::new()
            .with_heap(len.saturating_mul(1024).saturating_add(Limits::new().heap()))
            .with_depth(512);
        Self { config: self.config.with_limits(limits), ..self }
    }

    #[must_use]
    pub fn is_pending(&self) -> bool {
        self.is_pending
    }

    /// Runs `read` on the bytes, and gives it the run of bit fields as it was before them. While they are pending, a
    /// failure gives the default.
    #[cold]
    pub fn read<'a, T: Default>(
        &'a self,
        read: impl FnOnce(&Cell<Partial>, &mut Reader<'a>) -> Result<T>,
    ) -> Result<T> {
        let Watch { start, taken, .. } = self.watch;
        let Some(bytes) = &self.bytes else { return Ok(T::default()) };
        let mut reader = Reader::new(bytes, &self.config);
        match self.offset {
            Some(offset) => {
                reader.open_outermost();
                reader.rest = bytes.get(offset..).unwrap_or_default();
            }
            None => reader = reader.with_offset(start),
        }
        let byte = if taken > 0 { reader.read()? } else { 0 };
        let after_first_byte = Some(reader.position());
        match read(&Cell::new(Partial { byte, taken }), &mut reader) {
            Err(_) if self.is_pending => Ok(T::default()),
            Err(error) if taken > 0 && error.offset() == after_first_byte => Err(error.unplaced().at(start)),
            result => result,
        }
        .map_err(|error| error.with_needed(None))
    }

    /// As [`read`](Self::read), for a decoder that is tied to the `run` that the value was written in.
    #[cold]
    pub fn read_in_run<'a>(
        &'a self,
        run: Option<&Cell<Partial>>,
        read: impl FnOnce(&mut Reader<'a>) -> Result<()>,
    ) -> Result<()> {
        self.read(|before, reader| {
            let run = run.unwrap_or(before);
            let after = run.replace(before.get());
            let result = read(reader);
            run.set(after);
            result
        })
    }
}

/// Checks that a `value` which was read back from its own bytes has taken them all. An `until` list may end sooner, if
/// an item was changed.
pub fn is_all_read<T>(value: Option<T>, written: &Written, reader: &Reader<'_>) -> Result<Option<T>> {
    if value.is_none() || written.offset.is_some() || reader.rest.is_empty() {
        return Ok(value);
    }
    Err(Error::new(ErrorKind::Invalid, "as it is written, an earlier item meets the `until` condition"))
}
