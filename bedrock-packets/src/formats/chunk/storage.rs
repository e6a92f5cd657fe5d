//! A palette, and an index into it for each cell of a sub-chunk.

use std::fmt;
use std::ops::Range;

use super::indices::{CELLS, Indices};
use super::state::State;
use super::tally::Tally;
use super::{BiomeId, census};
use crate::nbt::Compound;
use crate::{BlockId, BlockPos};

/// What a [`Storage`] can hold: [`BlockId`] or [`BiomeId`]. It cannot be implemented elsewhere.
pub trait PaletteId: Copy + Eq + Default + sealed::Number {}

mod sealed {
    pub trait Number {
        /// Whether a palette may hold NBT in place of the numbers.
        const HAS_STATES: bool;

        fn from_wire(number: i32) -> Self;
        fn to_wire(self) -> i32;
    }
}

impl PaletteId for BlockId {}
impl PaletteId for BiomeId {}

impl sealed::Number for BlockId {
    const HAS_STATES: bool = true;

    fn from_wire(number: i32) -> Self {
        Self(number.cast_unsigned())
    }

    fn to_wire(self) -> i32 {
        self.0.cast_signed()
    }
}

impl sealed::Number for BiomeId {
    const HAS_STATES: bool = false;

    fn from_wire(number: i32) -> Self {
        Self(number)
    }

    fn to_wire(self) -> i32 {
        self.0
    }
}

/// A block or a biome for each of 16 by 16 by 16 cells.
///
/// It is written with the width and the palette that it was read with. Two are equal if their cells are.
///
/// A palette of blocks may come as NBT states instead of numbers. Each block is then its
/// [hash](super::block_hash), even in a world whose ids are indices, and keeps its [`state`](Self::state). The
/// states are written back unless a block without one is [`set`](Self::set); then all are written as numbers.
#[derive(Clone)]
pub struct Storage<T> {
    /// Each is below the palette's length.
    pub(super) indices: Indices,
    pub(super) palette: Vec<T>,
    /// The NBT of each entry. It is empty if the palette came as numbers.
    pub(super) states: Vec<Option<State>>,
    /// There is one once a full palette has had to take a new value, and until the palette or many cells change.
    tally: Option<Box<Tally>>,
    /// By a value's hash, the index at which it was last found. A search is dear mostly because its length can't be
    /// predicted, and a hint that is right saves that.
    hints: [u8; HINTS],
}

const HINTS: usize = 64;

impl<T: PaletteId> Storage<T> {
    /// The same value in every cell, which takes no bits.
    #[must_use]
    pub fn filled(value: T) -> Self {
        Self::new(Indices::for_palette(1), vec![value])
    }

    /// The values of all cells, in the order of [`iter`](Self::iter). It is many times as fast as setting each.
    ///
    /// ```
    /// use bedrock_packets::BlockId;
    /// use bedrock_packets::chunk::Storage;
    ///
    /// let (x, y, z) = (1, 2, 3);
    /// let mut cells = [BlockId(0); 4096];
    /// cells[x << 8 | z << 4 | y] = BlockId(7);
    /// let storage = Storage::from_cells(&cells);
    /// assert_eq!(storage.get([1, 2, 3]), BlockId(7));
    /// assert_eq!(storage.to_cells(), cells);
    /// ```
    #[must_use]
    pub fn from_cells(cells: &[T; CELLS]) -> Self {
        let mut indices = [0; CELLS];
        let palette = census::take(cells, &mut indices);
        Self::new(Indices::packed(&indices, palette.len()), palette)
    }

    /// The values of all cells, in the order of [`iter`](Self::iter), and several times as fast.
    #[must_use]
    pub fn to_cells(&self) -> [T; CELLS] {
        self.indices.look_up(&self.palette)
    }

    /// The value at the low four bits of each coordinate.
    #[inline]
    #[must_use]
    pub fn get(&self, pos: impl Into<BlockPos>) -> T {
        self.cell(cell_of(pos.into()))
    }

    /// Sets the value at the low four bits of each coordinate. In a full palette a new value takes the place of an
    /// unused one, and the indices widen if there is none.
    #[inline]
    pub fn set(&mut self, pos: impl Into<BlockPos>, value: T) {
        let cell = cell_of(pos.into());
        #[expect(clippy::indexing_slicing, reason = "the remainder is below the length")]
        let hint = usize::from(self.hints[census::hash(value) % HINTS]);
        if self.palette.get(hint) == Some(&value) {
            self.point(cell, hint)
        } else {
            self.set_unhinted(cell, value)
        }
    }

    /// The values of all cells in the order of the wire: y changes fastest, then z, then x.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        (0..CELLS).map(|cell| self.cell(cell))
    }

    /// The values that cells can refer to. Some may be unused.
    #[must_use]
    pub fn palette(&self) -> &[T] {
        &self.palette
    }

    /// The bits that a cell takes: 0 to 6, 8 or 16.
    #[must_use]
    pub fn bits(&self) -> u8 {
        self.indices.bits()
    }

    /// Drops the palette's unused entries, and narrows the indices to fit.
    pub fn compact(&mut self) {
        self.repack(0);
    }

    pub(super) fn new(indices: Indices, palette: Vec<T>) -> Self {
        Self { indices, palette, states: Vec::new(), tally: None, hints: [0; HINTS] }
    }

    /// A storage to [read over](Self::read_over), and good for nothing else, since it has no palette.
    pub(super) fn unread() -> Self {
        Self::new(Indices::for_palette(1), Vec::new())
    }

    /// About how many bytes it is written in, and no fewer unless it has states.
    pub(super) fn size_hint(&self) -> usize {
        self.indices.size() + 5 * self.palette.len() + 8
    }

    /// Sets every cell at `heights`, which are the world's, aren't empty and lie within one sub-chunk.
    pub(super) fn fill(&mut self, heights: Range<i32>, value: T) {
        if heights.len() == 16 {
            *self = Self::filled(value);
            return;
        }
        let lowest = cell_of([0, heights.start, 0].into());
        // Two of the cells are made the same first, so that even a palette with an entry for every cell has room.
        self.indices.set(lowest, self.indices.get(lowest + 16));
        let index = census::position(&self.palette, value).unwrap_or_else(|| self.add(value));
        self.indices.fill(lowest..lowest + heights.len(), index);
        self.tally = None;
    }

    #[inline]
    #[expect(clippy::indexing_slicing, reason = "each index is below the palette's length")]
    fn cell(&self, cell: usize) -> T {
        self.palette[self.indices.get(cell)]
    }

    /// Makes a cell refer to an entry of the palette.
    #[inline]
    fn point(&mut self, cell: usize, index: usize) {
        if let Some(tally) = &mut self.tally {
            tally.move_cell(self.indices.get(cell), index);
        }
        self.indices.set(cell, index);
    }

    #[inline(never)]
    fn set_unhinted(&mut self, cell: usize, value: T) {
        let is_new = self.tally.as_ref().is_some_and(|tally| tally.rules_out(value));
        let found = if is_new { None } else { census::position(&self.palette, value) };
        let own = self.indices.get(cell);
        let Some(index) = found.or_else(|| self.replace_spare(own, value)) else {
            let index = self.add(value);
            return self.indices.set(cell, index);
        };
        if let (Some(hint), Ok(index)) = (self.hints.get_mut(census::hash(value) % HINTS), index.try_into()) {
            *hint = index;
        }
        if index != own {
            self.point(cell, index);
        }
    }

    /// If the palette is full, puts a value in the place of an entry that only the cell whose entry is `own` refers to,
    /// or that none does.
    #[inline(always)]
    fn replace_spare(&mut self, own: usize, value: T) -> Option<usize> {
        if self.tally.is_none() {
            self.start_tally();
        }
        let tally = self.tally.as_mut()?;
        let index = tally.find_spare(own)?;
        tally.replace(std::mem::replace(self.palette.get_mut(index)?, value), value);
        if let Some(state) = self.states.get_mut(index) {
            *state = None;
        }
        Some(index)
    }

    /// Only a full palette needs a tally, and one of a single entry has none to spare.
    #[inline(never)]
    fn start_tally(&mut self) {
        if self.palette.len() == self.indices.capacity() && self.bits() > 0 {
            self.tally = Some(Tally::new(&self.palette, &self.unpacked_indices()));
        }
    }

    /// Puts a value at the end of the palette, and returns its index. The other entries may move. Fewer entries than
    /// there are cells must be in use.
    #[inline(never)]
    fn add(&mut self, value: T) -> usize {
        if self.palette.len() == self.indices.capacity() {
            self.repack(1);
            assert!(self.palette.len() < self.indices.capacity(), "repacking makes room for one more entry");
        }
        self.palette.push(value);
        if !self.states.is_empty() {
            self.states.push(None);
        }
        self.palette.len() - 1
    }

    fn unpacked_indices(&self) -> [u16; CELLS] {
        self.indices.look_up(&(0..).take(self.palette.len()).collect::<Vec<_>>())
    }

    /// Keeps the entries in use, at the least width that has room for `more`.
    fn repack(&mut self, more: usize) {
        const UNSEEN: u16 = u16::MAX;

        if self.bits() == 0 {
            self.indices = Indices::for_palette(1 + more);
            return;
        }
        let mut new_index = vec![UNSEEN; self.palette.len()];
        let (mut palette, mut states) = (Vec::with_capacity(self.palette.len() + more), Vec::new());
        let mut cells = self.unpacked_indices();
        let mut unread = cells.iter().map(|old| usize::from(*old));
        #[expect(clippy::indexing_slicing, reason = "each index is below the palette's length")]
        for next in (0..).take(self.palette.len()) {
            let Some(old) = unread.find(|old| new_index[*old] == UNSEEN) else { break };
            new_index[old] = next;
            palette.push(self.palette[old]);
            states.extend(self.states.get_mut(old).map(Option::take));
        }
        if (0..).zip(&new_index).any(|(old, new)| *new != old && *new != UNSEEN) {
            cells = self.indices.look_up(&new_index);
        }
        let indices = Indices::packed(&cells, palette.len() + more);
        *self = Self { states, ..Self::new(indices, palette) };
    }
}

impl Storage<BlockId> {
    /// The NBT of the block at the low four bits of each coordinate, if it came as a state: a compound of `name`,
    /// `states` and usually `version`.
    #[must_use]
    pub fn state(&self, pos: impl Into<BlockPos>) -> Option<&Compound> {
        let state = self.states.get(self.indices.get(cell_of(pos.into())))?;
        state.as_ref().map(|state| &state.nbt)
    }

    /// The entries of the palette that came as states, each with its hash.
    pub fn states(&self) -> impl Iterator<Item = (BlockId, &Compound)> {
        self.palette
            .iter()
            .zip(&self.states)
            .filter_map(|(block, state)| Some((*block, &state.as_ref()?.nbt)))
    }

    /// Replaces each entry of the palette by what `map` makes of it, and so every block, without touching the cells. An
    /// entry that changes loses its state.
    pub fn map_block_ids(&mut self, mut map: impl FnMut(BlockId) -> BlockId) {
        self.tally = None;
        if self.states.is_empty() {
            return self.palette.iter_mut().for_each(|block| *block = map(*block));
        }
        for (index, block) in self.palette.iter_mut().enumerate() {
            let old = std::mem::replace(block, map(*block));
            if let Some(state) = self.states.get_mut(index).filter(|_| old != *block) {
                *state = None;
            }
        }
    }

    /// Drops the states, so that the palette is written as their hashes.
    pub fn clear_states(&mut self) {
        self.states = Vec::new();
    }
}

#[inline]
fn cell_of(pos: BlockPos) -> usize {
    ((pos.x & 15) << 8 | (pos.z & 15) << 4 | pos.y & 15).cast_unsigned() as usize
}

impl<T: PaletteId> PartialEq for Storage<T> {
    fn eq(&self, other: &Self) -> bool {
        if self.palette == other.palette && self.indices == other.indices {
            return true;
        }
        let (ours, theirs) = (self.to_cells(), other.to_cells());
        ours.iter().zip(&theirs).fold(true, |is_same, (ours, theirs)| is_same & (ours == theirs))
    }
}

impl<T: PaletteId> Eq for Storage<T> {}

impl<T: fmt::Debug> fmt::Debug for Storage<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Storage")
            .field("bits", &self.indices.bits())
            .field("palette", &self.palette)
            .finish_non_exhaustive()
    }
}
