//! Vectors that are charged to the heap budget before they allocate.

use wire_core::{Reader, Result};

pub(crate) fn reserve_charged<T>(count: usize, reader: &mut Reader<'_>) -> Result<Vec<T>> {
    reader.charge(count.saturating_mul(size_of::<T>()))?;
    Ok(Vec::with_capacity(count))
}

/// Appends to a vector whose final length is unknown.
#[inline]
pub(crate) fn push_charged<T>(items: &mut Vec<T>, item: T, reader: &mut Reader<'_>) -> Result<()> {
    make_room(items, reader)?;
    items.push(item);
    Ok(())
}

/// Makes room for one more item in a vector whose final length is unknown.
#[inline]
pub(super) fn make_room<T>(items: &mut Vec<T>, reader: &mut Reader<'_>) -> Result<()> {
    if items.len() == items.capacity() {
        // The old and the new allocation can be alive together, so each is charged in full.
        let capacity = items.len().saturating_mul(2).max(4);
        reader.charge(capacity.saturating_mul(size_of::<T>()))?;
        items.reserve_exact(capacity - items.len());
    }
    Ok(())
}
