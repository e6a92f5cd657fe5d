//! Where a column's surface lies.

use super::HeightsKind;
use crate::BlockId;
use crate::chunk::Column;

/// For each place as `[z][x]`, the height just above its highest block, or the dimension's bottom if it has none.
#[derive(Clone, Debug)]
pub(super) struct Heights([[i32; 16]; 16]);

impl Heights {
    /// Looks only at the first layer, and at blocks other than air for which `counts` is true.
    pub(super) fn new(column: &Column, mut counts: impl FnMut(BlockId) -> bool) -> Self {
        let layout = column.layout();
        let mut counts = |block| block != layout.air() && counts(block);
        let mut heights = [[layout.heights().start; 16]; 16];
        let mut layers: Vec<_> =
            column.sections().filter_map(|(y, section)| Some((y, section.layers.first()?))).collect();
        layers.sort_unstable_by_key(|(y, _)| *y);

        for (y, layer) in layers.into_iter().rev() {
            if !layer.palette().iter().any(|block| counts(*block)) {
                continue;
            }
            let floor = i32::from(y) * 16;
            for (place, height) in
                (0..).zip(heights.as_flattened_mut()).filter(|(_, height)| **height <= floor)
            {
                if let Some(top) = (0..16).rfind(|&y| counts(layer.get([place & 15, y, place >> 4]))) {
                    *height = floor + top + 1;
                }
            }
        }
        Self(heights)
    }

    /// The height map of the sub-chunk `y`, which must be in the dimension.
    #[allow(clippy::cast_possible_truncation, reason = "it is clamped to -1..=16")]
    pub(super) fn within(&self, y: i32) -> (HeightsKind, Option<[[i8; 16]; 16]>) {
        let map = self.0.map(|row| row.map(|height| (height - y * 16).clamp(-1, 16) as i8));
        if map == [[16; 16]; 16] {
            (HeightsKind::AllTooHigh, None)
        } else if map == [[-1; 16]; 16] {
            (HeightsKind::AllTooLow, None)
        } else {
            (HeightsKind::HasData, Some(map))
        }
    }
}
