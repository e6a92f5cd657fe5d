//! The ends of runs of bit fields whose length the macro cannot know.

use core::cell::Cell;

use crate::encoding::bits::Partial;
pub use crate::encoding::bits::{HIGH_FIRST, LOW_BYTE_FIRST, LOW_FIRST};
pub use crate::encoding::nested_bits::{BitStruct, HasTag, InRun};
use crate::encoding::oneof::Tag;
use crate::error::Site;
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// Whether the run stands between two bytes.
#[inline]
fn is_whole(run: &Cell<Partial>) -> bool {
    run.get().taken == 0
}

/// Checks that a run has ended on a byte. `position` is that of the reader or the writer.
#[inline]
pub fn end(run: &Cell<Partial>, position: usize, site: Site) -> Result<()> {
    #[cold]
    fn uneven(taken: u32) -> Error {
        let message =
            format_args!("the bit fields stop {taken} of 8 bits into a byte, where whole bytes must go on");
        Error::new(ErrorKind::Invalid, message)
    }

    if is_whole(run) { Ok(()) } else { Err(uneven(run.get().taken).at(position).within(site)) }
}

/// Passes over the bits that fill the last byte. Only strict mode requires them to be zeros.
#[inline]
pub fn read_padding(run: &Cell<Partial>, is_lsb_first: bool, reader: &Reader<'_>, site: Site) -> Result<()> {
    let Partial { byte, taken } = run.take();
    let padding = if is_lsb_first { byte >> taken } else { byte << taken };
    if taken == 0 || padding == 0 {
        return Ok(());
    }
    let start = reader.position().saturating_sub(1);
    reader
        .tolerate(start, ErrorKind::NotCanonical, "the padding isn't zeros")
        .map_err(|error| error.within(site))
}

/// Fills the last byte with zeros.
#[inline]
pub fn write_padding(run: &Cell<Partial>, writer: &mut Writer<'_>) {
    let Partial { byte, taken } = run.take();
    if taken > 0 {
        writer.write_array([byte]);
    }
}

/// The position that a reader has at this point of the run. It takes a byte with its first bit, and a writer puts it
/// out with its last.
#[inline]
#[must_use]
pub fn position(run: &Cell<Partial>, writer: &Writer<'_>) -> usize {
    writer.position() + usize::from(!is_whole(run))
}

/// The state of the run that a tag lies in, if it lies in one.
#[inline]
pub fn state(tag: &impl Tag) -> Option<Partial> {
    tag.run().map(Cell::get)
}

/// Puts that run back to an earlier [`state`].
#[inline]
pub fn restore(tag: &impl Tag, state: Option<Partial>) {
    if let Some((run, state)) = tag.run().zip(state) {
        run.set(state);
    }
}

/// Adds up the bits past whole bytes, unless some aren't known.
#[must_use]
pub const fn spare(mut parts: &[Option<u32>]) -> Option<u32> {
    let mut sum = 0;
    while let [first, rest @ ..] = parts {
        let Some(bits) = first else { return None };
        (sum, parts) = (sum + *bits, rest);
    }
    Some(sum % 8)
}

/// The spare bits that all variants have in common.
#[must_use]
pub const fn common(variants: &[Option<u32>]) -> Option<u32> {
    match variants {
        [] => Some(0),
        [only] => *only,
        [first, rest @ ..] => match (*first, common(rest)) {
            (Some(own), Some(others)) if own == others => Some(own),
            _ => None,
        },
    }
}
