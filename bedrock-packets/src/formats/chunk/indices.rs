//! 4,096 small numbers, packed into words.

use wire_core::encoding::{Rest, Seq};
use wire_core::{Reader, Result, Writer};

/// The cells of a sub-chunk.
pub(super) const CELLS: usize = 4096;

/// The widths that the game reads, in bits.
pub(super) const WIDTHS: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 8, 16];

/// An index never spans two words, so the widths 3, 5 and 6 leave two bits of each unused.
#[derive(Clone)]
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

    fn new(bits: u8, words: Vec<u32>) -> Self {
        assert!(words.len() == word_count(bits), "the words are read or made for this width");
        let per_word = per_word(bits);
        Self { bits, per_word, reciprocal: u16::MAX / u16::from(per_word) + 1, words }
    }

    /// `bits` must be one of `WIDTHS`.
    pub(super) fn read(bits: u8, reader: &mut Reader<'_>) -> Result<Self> {
        let bytes = reader.read_bytes(word_count(bits) * 4)?;
        reader.charge(bytes.len())?;
        Ok(Self::new(bits, bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect()))
    }

    pub(super) fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_as::<Seq<Rest>, _>(&self.words)
    }

    pub(super) fn bits(&self) -> u8 {
        self.bits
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
        #[expect(clippy::expect_used, reason = "the capacity is at most 4,096")]
        let index = u32::try_from(index).expect("an index is below the capacity");
        if let Some(word) = self.words.get_mut(word) {
            *word = *word & !(mask << shift) | index << shift;
        }
    }

    /// The first cell whose index is `len` or more.
    pub(super) fn find_at_least(&self, len: usize) -> Option<usize> {
        let (bits, mask) = (usize::from(self.bits), self.mask());
        let limit = u32::try_from(len).ok().filter(|limit| *limit <= mask)?;
        // One slot of every word at a time is a loop that vectorises. Slots past the last cell can give a false
        // alarm, which the search then dismisses.
        let exceeds =
            |slot| self.words.iter().fold(false, |seen, word| seen | (word >> (slot * bits) & mask >= limit));
        if !(0..self.per_word.into()).any(exceeds) {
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

    #[inline]
    fn mask(&self) -> u32 {
        (1 << self.bits) - 1
    }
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

fn per_word(bits: u8) -> u8 {
    32 / bits.max(1)
}

fn word_count(bits: u8) -> usize {
    if bits == 0 { 0 } else { CELLS.div_ceil(per_word(bits).into()) }
}
