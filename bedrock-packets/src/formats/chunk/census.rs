//! Finds the palette of 4,096 values, and each one's index in it.

use std::collections::HashMap;

use super::PaletteId;
use super::indices::CELLS;

/// The slots of the table of recent values. Real palettes are much shorter, so few values share one.
const SLOTS: usize = 1024;
/// Up to this length, searching the palette is quicker than keeping a map of it.
const SHORT: usize = 64;

/// The values in the order in which they first occur, and the index of each cell.
pub(super) fn take<T: PaletteId>(cells: &[T; CELLS], indices: &mut [u16; CELLS]) -> Vec<T> {
    let [first, ..] = *cells;
    let mut palette = Palette { values: Vec::with_capacity(16), later: HashMap::new() };
    let (mut recent, mut recent_indices) = ([first; SLOTS], [palette.index_of(first); SLOTS]);
    #[allow(clippy::indexing_slicing, reason = "the remainder is below the length")]
    let mut index_of = |value: T| {
        let slot = hash(value) % SLOTS;
        if recent[slot] != value {
            (recent[slot], recent_indices[slot]) = (value, palette.index_of(value));
        }
        recent_indices[slot]
    };
    // Eight at a time, since the loop's own counting would be a third of the work.
    for (values, indices) in cells.as_chunks::<8>().0.iter().zip(indices.as_chunks_mut::<8>().0) {
        values.iter().zip(indices).for_each(|(value, index)| *index = index_of(*value));
    }
    palette.values
}

/// Ten bits that depend on all of a value's.
#[inline]
pub(super) fn hash<T: PaletteId>(value: T) -> usize {
    (mix(value) >> 22) as usize
}

/// Mixes a value's bits into the high ones.
#[inline]
pub(super) fn mix<T: PaletteId>(value: T) -> u32 {
    value.to_wire().cast_unsigned().wrapping_mul(0x9e37_79b1)
}

/// The first place of `wanted`. The items are compared in groups, each of which takes a few vector instructions.
#[inline(never)]
pub(super) fn position<T: Copy + Eq>(items: &[T], wanted: T) -> Option<usize> {
    let has_it = |group: &[T; 16]| group.iter().fold(false, |seen, item| seen | (*item == wanted));
    let start = 16 * items.as_chunks().0.iter().take_while(|group| !has_it(group)).count();
    Some(start + items.get(start..)?.iter().position(|item| *item == wanted)?)
}

struct Palette<T> {
    values: Vec<T>,
    /// The indices of the values after the first `SHORT`.
    later: HashMap<i32, usize>,
}

impl<T: PaletteId> Palette<T> {
    /// Adds the value if it is new.
    #[cold]
    #[allow(clippy::cast_possible_truncation, reason = "there are no more values than cells")]
    fn index_of(&mut self, value: T) -> u16 {
        let next = self.values.len();
        let index = match self.values.iter().take(SHORT).position(|known| *known == value) {
            Some(index) => index,
            None if next < SHORT => next,
            None => *self.later.entry(value.to_wire()).or_insert(next),
        };
        if index == next {
            self.values.push(value);
        }
        index as u16
    }
}
