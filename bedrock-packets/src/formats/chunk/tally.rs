//! What a full palette needs to know to take a new value in the place of an old one.

use super::indices::CELLS;
use super::{PaletteId, census};

/// Counts the cells that refer to each entry of a palette, and the entries that have each hash.
#[derive(Clone)]
pub(super) struct Tally {
    uses: Vec<u16>,
    /// It is false only if every entry is in use.
    may_have_unused: bool,
    /// Its length is a power of two.
    hashes: Vec<u16>,
}

/// With so many hashes for each entry, few new values have the hash of an old one.
const HASHES_PER_ENTRY: usize = 16;

#[expect(clippy::indexing_slicing, reason = "each entry of the palette and each hash has a count")]
impl Tally {
    #[cold]
    pub(super) fn new<T: PaletteId>(palette: &[T], indices: &[u16; CELLS]) -> Box<Self> {
        // Neighbouring cells are often the same, so they take turns at four counters, which can work at once.
        let mut counters = vec![[0; 4]; palette.len()];
        for &indices in indices.as_chunks::<4>().0 {
            indices.into_iter().enumerate().for_each(|(turn, index)| counters[usize::from(index)][turn] += 1);
        }
        let uses = counters.iter().map(|counters| counters.iter().sum()).collect();
        let hashes = vec![0; palette.len().next_power_of_two() * HASHES_PER_ENTRY];
        let mut tally = Box::new(Self { uses, may_have_unused: true, hashes });
        for value in palette {
            let slot = tally.slot_of(*value);
            tally.hashes[slot] += 1;
        }
        tally
    }

    /// Whether the palette is sure not to have a value, which saves a search.
    #[inline]
    pub(super) fn rules_out(&self, value: impl PaletteId) -> bool {
        self.hashes[self.slot_of(value)] == 0
    }

    /// An entry that no cell refers to, or else the entry `own` if only one cell does.
    #[inline]
    pub(super) fn find_spare(&mut self, own: usize) -> Option<usize> {
        // An entry that is unused already goes first, so that a cell can change back without a new one.
        if self.may_have_unused {
            match census::position(&self.uses, 0) {
                None => self.may_have_unused = false,
                unused => return unused,
            }
        }
        (self.uses[own] == 1).then_some(own)
    }

    /// Notes that a cell has gone from one entry to another.
    #[inline]
    pub(super) fn move_cell(&mut self, from: usize, to: usize) {
        let uses = self.uses.as_mut_slice();
        uses[to] += 1;
        uses[from] -= 1;
        if uses[from] == 0 {
            self.may_have_unused = true;
        }
    }

    /// Notes that an entry has a new value.
    #[inline]
    pub(super) fn replace<T: PaletteId>(&mut self, old: T, new: T) {
        let (old, new) = (self.slot_of(old), self.slot_of(new));
        let hashes = self.hashes.as_mut_slice();
        hashes[old] -= 1;
        hashes[new] += 1;
    }

    #[inline]
    fn slot_of(&self, value: impl PaletteId) -> usize {
        (census::mix(value) >> 16) as usize & (self.hashes.len() - 1)
    }
}
