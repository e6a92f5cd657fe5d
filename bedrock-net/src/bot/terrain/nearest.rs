//! Finds a block by its name.

use std::collections::HashSet;

use bedrock_packets::chunk::Storage;
use bedrock_packets::{BlockId, BlockPos};

use super::Terrain;
use crate::error::excerpt;
use crate::{Error, ErrorKind, Result};

/// A position, after the square of its distance. Of two as near, the first by x, y and z counts.
type Ranked = (u128, [i32; 3]);

impl Terrain {
    /// The known block with this name that is nearest to a position, in any of its states. It searches only the
    /// sub-chunks that have the block, nearest first.
    ///
    /// # Errors
    ///
    /// If the [states](Self::states) have no such block, so that it would never be found.
    pub fn nearest(&self, name: &str, from: impl Into<BlockPos>) -> Result<Option<BlockPos>> {
        let ids: HashSet<BlockId> = self.states().states_of(name).map(|state| state.id).collect();
        if ids.is_empty() {
            let name = excerpt(name);
            let message =
                format_args!("the bot's game data has no block {name}; a name is like \"minecraft:stone\"");
            return Err(Error::new(ErrorKind::Setting, message));
        }
        let from = <[i32; 3]>::from(from.into());
        let rank = |position: [i32; 3]| -> Ranked {
            (position.iter().zip(from).map(|(a, b)| u128::from(a.abs_diff(b)).pow(2)).sum(), position)
        };

        // Each with the least distance that one of its blocks can have.
        let mut candidates = Vec::new();
        for (corner, storage, air) in self.sub_chunks() {
            if storage.map_or(&[air][..], Storage::palette).iter().any(|id| ids.contains(id)) {
                let ([x, y, z], [from_x, from_y, from_z]) = (corner, from);
                let closest = [from_x.clamp(x, x + 15), from_y.clamp(y, y + 15), from_z.clamp(z, z + 15)];
                candidates.push((rank(closest), corner, storage));
            }
        }
        candidates.sort_unstable_by_key(|(closest, ..)| *closest);

        let mut best: Option<Ranked> = None;
        for (closest, [x, y, z], storage) in candidates {
            if best.is_some_and(|best| best.0 < closest.0) {
                break;
            }
            let found = storage.map_or(Some(closest), |storage| {
                let wanted = Vec::from_iter(storage.palette().iter().filter(|id| ids.contains(id)));
                let cells = (0..).zip(storage.to_cells()).filter(|(_, id)| wanted.contains(&id));
                cells.map(|(cell, _)| rank([x + (cell >> 8), y + (cell & 15), z + (cell >> 4 & 15)])).min()
            });
            best = best.into_iter().chain(found).min();
        }
        Ok(best.map(|(_, position)| position.into()))
    }

    /// The least corner of each known sub-chunk, its blocks unless it is empty, and the id of air.
    fn sub_chunks(&self) -> impl Iterator<Item = ([i32; 3], Option<&Storage<BlockId>>, BlockId)> {
        let chunks = self.chunks.keys().filter_map(|position| {
            let chunk = self.chunk(*position)?;
            Some((position.x.checked_mul(16)?, position.z.checked_mul(16)?, chunk, chunk.column.as_ref()?))
        });
        chunks.flat_map(|(x, z, chunk, column)| {
            column.layout().heights().step_by(16).filter_map(move |height| {
                let y = i8::try_from(height >> 4).ok().filter(|y| !chunk.awaited.contains(y))?;
                let storage = column.section(y).and_then(|section| section.layers.first());
                Some(([x, height, z], storage, column.layout().air()))
            })
        })
    }
}
