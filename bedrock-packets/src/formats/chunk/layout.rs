//! What a column's payload doesn't say about its world.

use std::ops::Range;

use wire_core::{Error, ErrorKind, Result};

use crate::BlockId;

/// A dimension's heights and the id of air, neither of which is in a payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The lowest and the highest sub-chunk.
    pub(super) bottom: i8,
    pub(super) top: i8,
    air: BlockId,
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
            return Ok(Self { bottom, top, air });
        }
        let message = format_args!("the heights {start}..{end} aren't whole sub-chunks within -2048..2048");
        Err(Error::new(ErrorKind::OutOfRange, message))
    }

    /// The heights `-64..320`.
    #[must_use]
    pub const fn overworld(air: BlockId) -> Self {
        Self { bottom: -4, top: 19, air }
    }

    /// The heights `0..128`.
    #[must_use]
    pub const fn nether(air: BlockId) -> Self {
        Self { bottom: 0, top: 7, air }
    }

    /// The heights `0..256`.
    #[must_use]
    pub const fn end(air: BlockId) -> Self {
        Self { bottom: 0, top: 15, air }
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

    /// The number of sub-chunks.
    pub(super) fn len(&self) -> usize {
        self.index_of(self.top) + 1
    }

    /// The place of the sub-chunk `y`, counted from the bottom.
    pub(super) fn index_of(&self, y: i8) -> usize {
        y.abs_diff(self.bottom).into()
    }

    /// The sub-chunk that holds blocks at `height`.
    pub(super) fn section_at(&self, height: i32) -> Option<i8> {
        i8::try_from(height >> 4).ok().filter(|y| (self.bottom..=self.top).contains(y))
    }

    pub(super) fn require_section_at(&self, height: i32) -> Result<i8> {
        self.section_at(height).ok_or_else(|| {
            let message = format_args!("the height {height} is outside the dimension's {:?}", self.heights());
            Error::new(ErrorKind::OutOfRange, message)
        })
    }
}
