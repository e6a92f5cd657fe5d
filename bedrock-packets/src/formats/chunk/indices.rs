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
    words: Vec<u32>,
}

impl Indices {
    /// All zero, at the least width that can address a palette of `len`.
    pub(super) fn for_palette(len: usize) -> Self {
        let bits = WIDTHS.into_iter().find(|bits| len <= 1 << bits).unwrap_or(16);
        Self { bits, words: vec![0; word_count(bits)] }
    }

    /// `bits` must be one of `WIDTHS`.
    pub(super) fn read(bits: u8, reader: &mut Reader<'_>) -> Result<Self> {
        let bytes = reader.read_bytes(word_count(bits) * 4)?;
        reader.charge(bytes.len())?;
        Ok(Self { bits, words: bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect() })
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
        debug_assert!(self.bits == 0 || word < self.words.len());
        self.words.get(word).map_or(0, |word| (word >> shift & self.mask()) as usize)
    }

    /// `index` must be below the capacity.
    #[inline]
    pub(super) fn set(&mut self, cell: usize, index: usize) {
        let ((word, shift), mask) = (self.locate(cell), self.mask());
        debug_assert!(index < self.capacity() && (self.bits == 0 || word < self.words.len()));
        if let (Some(word), Ok(index)) = (self.words.get_mut(word), u32::try_from(index)) {
            *word = *word & !(mask << shift) | index << shift;
        }
    }

    /// The first cell whose index is `len` or more.
    pub(super) fn find_at_least(&self, len: usize) -> Option<usize> {
        let (bits, mask) = (usize::from(self.bits), self.mask());
        let limit = u32::try_from(len).ok().filter(|limit| *limit <= mask)?;
        let per_word = per_word(self.bits);
        // One slot of every word at a time is a loop that vectorises. Slots past the last cell can give a false
        // alarm, which the search then dismisses.
        let exceeds =
            |slot| self.words.iter().fold(false, |seen, word| seen | (word >> (slot * bits) & mask >= limit));
        if !(0..per_word).any(exceeds) {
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
        // Constant divisors become multiplications.
        let (word, slot) = match self.bits {
            3 => (cell / 10, cell % 10),
            5 => (cell / 6, cell % 6),
            6 => (cell / 5, cell % 5),
            bits => return (cell * usize::from(bits) / 32, cell * usize::from(bits) % 32),
        };
        (word, slot * usize::from(self.bits))
    }

    #[inline]
    fn mask(&self) -> u32 {
        (1 << self.bits) - 1
    }
}

fn per_word(bits: u8) -> usize {
    32 / usize::from(bits.max(1))
}

fn word_count(bits: u8) -> usize {
    if bits == 0 { 0 } else { CELLS.div_ceil(per_word(bits)) }
}
