//! Lets a stream go on in the lists of hand-written codecs, so that a value takes linear time however it arrives.

use wire_core::{Error, Reader, Result};

/// Passes over one item.
pub(crate) trait Skip: Fn(&mut Reader<'_>) -> Result<()> + Copy + Send + Sync + 'static {}

impl<F: Fn(&mut Reader<'_>) -> Result<()> + Copy + Send + Sync + 'static> Skip for F {}

/// Passes over `count` items.
pub(crate) fn skip_items(count: usize, reader: &mut Reader<'_>, skip: impl Skip) -> Result<()> {
    for index in 0..count {
        let start = reader.position();
        skip(reader).map_err(|error| resume_items(error, start, count - index, reader, skip))?;
    }
    Ok(())
}

/// Takes the error of the item at `start`, where that and the later ones are `left` in all.
#[cold]
pub(crate) fn resume_items(
    error: Error,
    start: usize,
    left: usize,
    reader: &mut Reader<'_>,
    skip: impl Skip,
) -> Error {
    reader.resume_with(error, start, move |reader| skip_items(left, reader, skip))
}
