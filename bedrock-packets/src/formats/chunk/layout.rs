//! What a column's payload doesn't say about its world.

use std::ops::Range;

use wire_core::{Error, ErrorKind, Result};

use crate::BlockId;

/// A dimension's heights, the id of air and the form of the biomes, none of which a payload states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The lowest and the highest sub-chunk.
    pub(super) bottom: i8,
    pub(super) top: i8,
    pub(super) air: BlockId,
    has_flat_biomes: bool,
}

impl Layout {
    /// For a dimension whose blocks lie at `heights`.
    ///
    /// # Errors
    ///
    /// If the range is empty, or its ends aren't multiples of 16 from -2,048 to 2,048.
    pub fn new(heights: Range<i32>, air: BlockId) -> Result<Self> {
        let Range { start, end } = heights;
        if start < end
            && (start | end) & 15 == 0
            && let (Ok(bottom), Ok(top)) = (i8::try_from(start >> 4), i8::try_from((end >> 4) - 1))
        {
            return Ok(Self::between(bottom, top, air));
        }
        let message = format_args!("the heights {start}..{end} aren't whole sub-chunks within -2048..2048");
        Err(Error::new(ErrorKind::OutOfRange, message))
    }

    /// The heights `-64..320`.
    #[must_use]
    pub const fn overworld(air: BlockId) -> Self {
        Self::between(-4, 19, air)
    }

    /// The heights `0..128`.
    #[must_use]
    pub const fn nether(air: BlockId) -> Self {
        Self::between(0, 7, air)
    }

    /// The heights `0..256`.
    #[must_use]
    pub const fn end(air: BlockId) -> Self {
        Self::between(0, 15, air)
    }

    /// Sets whether the biomes are 256 bytes, each for all heights at one place. They are in a world whose base
    /// game version is 1.17.40 or older, where the overworld has the heights `0..256`.
    #[must_use]
    pub const fn with_flat_biomes(self, has_flat_biomes: bool) -> Self {
        Self { has_flat_biomes, ..self }
    }

    /// Whether the biomes are [flat](Self::with_flat_biomes).
    #[must_use]
    pub fn has_flat_biomes(&self) -> bool {
        self.has_flat_biomes
    }

    /// The heights at which blocks can lie.
    #[must_use]
    pub fn heights(&self) -> Range<i32> {
        i32::from(self.bottom) * 16..(i32::from(self.top) + 1) * 16
    }

    /// The block that fills what a payload leaves out.
    #[must_use]
    pub fn air(&self) -> BlockId {
        self.air
    }

    const fn between(bottom: i8, top: i8, air: BlockId) -> Self {
        Self { bottom, top, air, has_flat_biomes: false }
    }

    /// The number of sub-chunks.
    pub(super) fn len(&self) -> usize {
        self.index_of(self.top) + 1
    }

    /// The place of the sub-chunk `y`, counted from the bottom.
    #[inline]
    pub(super) fn index_of(&self, y: i8) -> usize {
        y.abs_diff(self.bottom).into()
    }

    /// The sub-chunk that holds blocks at `height`.
    #[inline]
    pub(super) fn section_at(&self, height: i32) -> Option<i8> {
        i8::try_from(height >> 4).ok().filter(|y| (self.bottom..=self.top).contains(y))
    }

    #[inline]
    pub(super) fn require_section_at(&self, height: i32) -> Result<i8> {
        self.section_at(height).ok_or_else(|| {
            let message = format_args!("the height {height} is outside the dimension's {:?}", self.heights());
            Error::new(ErrorKind::OutOfRange, message)
        })
    }
}
