//! 4,096 small numbers, packed into words.

use std::ops::Range;

use wire_core::encoding::{Rest, Seq};
use wire_core::{Reader, Result, Writer};

/// The cells of a sub-chunk.
pub(super) const CELLS: usize = 4096;

/// The widths that the game reads, in bits.
pub(super) const WIDTHS: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 8, 16];

/// An index never spans two words, so the widths 3, 5 and 6 leave two bits of each unused.
#[derive(Clone, PartialEq)]
pub(super) struct Indices {
    bits: u8,
    /// How many indices a word holds, and 65,536 over that, to divide by multiplying.
    per_word: u8,
    reciprocal: u16,
    /// Enough for every cell, or none at a width of 0, where every index is 0.
    words: Vec<u32>,
}

/// Calls a function that has the bits of an index and the indices in a word as constants, so that its loops unroll.
macro_rules! at_width {
    ($bits:expr, $function:ident $arguments:tt) => {
        match $bits {
            0 | 1 => $function::<1, 32, _> $arguments,
            2 => $function::<2, 16, _> $arguments,
            3 => $function::<3, 10, _> $arguments,
            4 => $function::<4, 8, _> $arguments,
            5 => $function::<5, 6, _> $arguments,
            6 => $function::<6, 5, _> $arguments,
            8 => $function::<8, 4, _> $arguments,
            _ => $function::<16, 2, _> $arguments,
        }
    };
}

impl Indices {
    /// All zero, at the least width that can address a palette of `len`.
    #[inline]
    pub(super) fn for_palette(len: usize) -> Self {
        #[expect(clippy::expect_used, reason = "a palette has no more entries than there are cells")]
        let bits = WIDTHS.into_iter().find(|bits| len <= 1 << bits).expect("16 bits address any palette");
        Self::new(bits, vec![0; word_count(bits)])
    }

    /// Each of `cells` must be below `len`.
    pub(super) fn packed(cells: &[u16; CELLS], len: usize) -> Self {
        let mut indices = Self::for_palette(len);
        at_width!(indices.bits, pack(cells, &mut indices.words));
        indices
    }

    #[inline]
    fn new(bits: u8, words: Vec<u32>) -> Self {
        let Width { per_word, reciprocal, word_count, .. } = Width::of(bits);
        assert!(words.len() == usize::from(word_count), "the words are read or made for this width");
        Self { bits, per_word, reciprocal, words }
    }

    /// Replaces the indices, in the memory that they have. `bits` must be one of `WIDTHS`.
    pub(super) fn read_over(&mut self, bits: u8, reader: &mut Reader<'_>) -> Result<()> {
        let bytes = reader.read_bytes(word_count(bits) * 4)?;
        reader.charge(bytes.len())?;
        let mut words = std::mem::take(&mut self.words);
        copy_words(bytes.as_chunks().0, &mut words);
        *self = Self::new(bits, words);
        Ok(())
    }

    pub(super) fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_as::<Seq<Rest>, _>(&self.words)
    }

    pub(super) fn bits(&self) -> u8 {
        self.bits
    }

    /// The bytes that they are written in.
    pub(super) fn size(&self) -> usize {
        self.words.len() * 4
    }

    /// The longest palette that this width can have.
    pub(super) fn capacity(&self) -> usize {
        CELLS.min(1 << self.bits)
    }

    #[inline]
    pub(super) fn get(&self, cell: usize) -> usize {
        let (word, shift) = self.locate(cell);
        self.words.get(word).map_or(0, |word| (word >> shift & self.mask()) as usize)
    }

    /// For each cell, the entry of `table` at its index.
    #[inline]
    pub(super) fn look_up<T: Copy + Default>(&self, table: &[T]) -> [T; CELLS] {
        #[expect(
            clippy::indexing_slicing,
            reason = "the table is as long as a palette, which is never empty"
        )]
        let mut cells = [table[0]; CELLS];
        at_width!(self.bits, unpack(&self.words, table, &mut cells));
        cells
    }

    /// `index` must be below the capacity.
    #[inline]
    pub(super) fn set(&mut self, cell: usize, index: usize) {
        let ((word, shift), mask) = (self.locate(cell), self.mask());
        let index = narrow(index);
        if let Some(word) = self.words.get_mut(word) {
            *word = *word & !(mask << shift) | index << shift;
        }
    }

    /// Sets the cells whose y is one of `heights`, which lie within 0 to 16. `index` must be below the capacity.
    pub(super) fn fill(&mut self, heights: Range<usize>, index: usize) {
        // The heights come round every 16 cells, and so after 16 words at the latest.
        let mut masks = [0; 16];
        for cell in (0..usize::from(self.per_word)).flat_map(|row| heights.clone().map(move |y| row * 16 + y))
        {
            let (word, shift) = self.locate(cell);
            if let Some(mask) = masks.get_mut(word) {
                *mask |= self.mask() << shift;
            }
        }
        // The last word is left to `set`, since it may have slots past the last cell, which stay as they came.
        let indices = self.in_every_slot(narrow(index));
        let Some((_, whole)) = self.words.split_last_mut() else { return };
        for words in whole.chunks_mut(16) {
            words.iter_mut().zip(&masks).for_each(|(word, mask)| *word = *word & !mask | indices & mask);
        }
        for cell in
            (whole.len() * usize::from(self.per_word)..CELLS).filter(|cell| heights.contains(&(cell % 16)))
        {
            self.set(cell, index);
        }
    }

    /// The first cell whose index is `len` or more.
    pub(super) fn find_at_least(&self, len: usize) -> Option<usize> {
        let excess =
            u32::try_from((1_usize << self.bits).checked_sub(len)?).ok().filter(|excess| *excess > 0)?;
        // Adding the excess to an index carries out of its top bit just if the index is too large, so one sum checks
        // a whole word. Slots past the last cell can give a false alarm, which the search then dismisses.
        let (addend, tops) = (self.in_every_slot(excess), self.in_every_slot(self.mask().div_ceil(2)));
        // The carry follows from the top bits of the index, the excess and the sum. That of the excess is known.
        let words = self.words.iter();
        let carries = if addend & tops == 0 {
            words.fold(0, |seen, word| seen | word & !word.wrapping_add(addend))
        } else {
            words.fold(0, |seen, word| seen | word | !word.wrapping_add(addend))
        };
        if carries & tops == 0 {
            return None;
        }
        (0..CELLS).find(|cell| self.get(*cell) >= len)
    }

    /// The offset in bytes of the word that holds `cell`.
    pub(super) fn offset_of(&self, cell: usize) -> usize {
        self.locate(cell).0 * 4
    }

    #[inline]
    fn locate(&self, cell: usize) -> (usize, usize) {
        let word = (cell * usize::from(self.reciprocal)) >> 16;
        let slot = cell - word * usize::from(self.per_word);
        (word, slot * usize::from(self.bits))
    }

    /// A word whose indices are all the same.
    fn in_every_slot(&self, index: u32) -> u32 {
        index * Width::of(self.bits).ones
    }

    #[inline]
    fn mask(&self) -> u32 {
        (1 << self.bits) - 1
    }
}

/// In a function of its own the compiler knows that the two don't overlap, and makes the loop one copy.
#[inline(never)]
fn copy_words(from: &[[u8; 4]], to: &mut Vec<u32>) {
    to.clear();
    to.reserve_exact(from.len());
    to.extend(from.iter().map(|word| u32::from_le_bytes(*word)));
}

fn pack<const BITS: usize, const PER_WORD: usize, T: Copy + Into<u32>>(
    cells: &[T; CELLS],
    words: &mut [u32],
) {
    let word_of = |cells: &[T]| {
        cells.iter().enumerate().fold(0, |word, (slot, &cell)| word | cell.into() << (slot * BITS))
    };
    let (whole, last) = cells.as_chunks::<PER_WORD>();
    words.iter_mut().zip(whole).for_each(|(word, cells)| *word = word_of(cells));
    if let Some(word) = words.get_mut(whole.len()) {
        *word = word_of(last);
    }
}

fn unpack<const BITS: usize, const PER_WORD: usize, T: Copy + Default>(
    words: &[u32],
    table: &[T],
    cells: &mut [T; CELLS],
) {
    let entry = |index: usize| table.get(index).copied().unwrap_or_default();
    // A table with an entry for every number of so many bits needs no check of each index. Where two indices fit a
    // byte, it has every pair, which halves the lookups.
    match BITS {
        ..=4 => {
            let mut pairs = [[T::default(); 2]; 256];
            for (both, pair) in pairs.iter_mut().enumerate().take(1 << (2 * BITS)) {
                *pair = [entry(both % (1 << BITS)), entry(both >> BITS)];
            }
            spread(words, 2 * BITS, PER_WORD / 2, &pairs, cells.as_chunks_mut().0);
        }
        5..=8 => spread(words, BITS, PER_WORD, &std::array::from_fn::<_, 256, _>(entry), cells),
        _ => spread(words, BITS, PER_WORD, table, cells),
    }
}

/// Looks up `per_word` numbers of so many `bits` from each word.
#[inline(always)]
#[expect(clippy::indexing_slicing, reason = "the table has an entry for each number that a cell holds")]
fn spread<T: Copy>(words: &[u32], bits: usize, per_word: usize, table: &[T], out: &mut [T]) {
    let from_word = |word: u32, out: &mut [T]| {
        for (place, slot) in out.iter_mut().enumerate() {
            *slot = table[word as usize >> (place * bits) & ((1 << bits) - 1)];
        }
    };
    let (last, mut whole) = (words.get(out.len() / per_word), out.chunks_exact_mut(per_word));
    words.iter().zip(&mut whole).for_each(|(word, out)| from_word(*word, out));
    last.into_iter().zip([whole.into_remainder()]).for_each(|(word, out)| from_word(*word, out));
}

#[inline]
#[expect(clippy::expect_used, reason = "the capacity is at most 4,096")]
fn narrow(index: usize) -> u32 {
    u32::try_from(index).expect("an index is below the capacity")
}

/// The quotients that follow from a width. They are worked out in advance, since a storage is read in the time of a few
/// dozen divisions.
#[derive(Clone, Copy)]
struct Width {
    per_word: u8,
    reciprocal: u16,
    word_count: u16,
    /// A word whose indices are all 1.
    ones: u32,
}

#[expect(clippy::indexing_slicing, reason = "no width is above 16")]
impl Width {
    const ALL: [Self; 17] = {
        let mut all = [Self { per_word: 32, reciprocal: 2048, word_count: 0, ones: 0 }; _];
        let mut bits = 1_u8;
        while bits <= 16 {
            let per_word = 32 / bits;
            all[bits as usize] = Self {
                per_word,
                reciprocal: u16::MAX / per_word as u16 + 1,
                word_count: 4096_u16.div_ceil(per_word as u16),
                ones: (u32::MAX >> (32 % bits)) / ((1 << bits) - 1),
            };
            bits += 1;
        }
        all
    };

    #[inline]
    fn of(bits: u8) -> Self {
        Self::ALL[usize::from(bits)]
    }
}

#[inline]
fn word_count(bits: u8) -> usize {
    Width::of(bits).word_count.into()
}
