//! Finds a block by its name.

use bedrock_packets::chunk::Storage;
use bedrock_packets::{BlockId, BlockPos, ChunkPos};

use super::Terrain;
use super::chunk::Chunk;
use crate::error::excerpt;
use crate::{Error, ErrorKind, Result};

/// A position, after the square of its distance. Of two as near, the first by x, y and z counts.
type Ranked = (u128, [i32; 3]);

impl Terrain {
    /// The known block with this name that is nearest to a position, in any of its states. It searches the
    /// nearest chunks first, so it takes longest if there is none.
    ///
    /// # Errors
    ///
    /// If the [states](Self::states) have no such block, so that it would never be found.
    pub fn nearest(&self, name: &str, from: impl Into<BlockPos>) -> Result<Option<BlockPos>> {
        let mut ids = Vec::from_iter(self.states().states_of(name).map(|state| state.id.0));
        if ids.is_empty() {
            let name = excerpt(name);
            let message = format_args!(
                "the bot's game data has no block {name}: give a whole name such as \"minecraft:stone\", \
                 and data that has it, as from `GameData::from_cloudburst`"
            );
            return Err(Error::new(ErrorKind::Setting, message));
        }
        ids.sort_unstable();
        let mut search = Search { ids, from: from.into().into(), best: None };

        let corners = self
            .chunks
            .keys()
            .filter_map(|chunk| Some([chunk.x.checked_mul(16)?, search.from[1], chunk.z.checked_mul(16)?]));
        let mut corners = Vec::from_iter(corners.map(|corner| (search.closest_in(corner), corner)));
        corners.sort_unstable_by_key(|((distance, _), _)| *distance);
        for (closest, [x, _, z]) in corners {
            if search.is_beyond_best(closest) {
                break;
            }
            if let Some(chunk) = self.chunk(ChunkPos::new(x >> 4, z >> 4)) {
                search.look_in(chunk, x, z);
            }
        }
        Ok(search.best.map(|(_, position)| position.into()))
    }
}

struct Search {
    /// The hashes of the block's states, sorted.
    ids: Vec<u32>,
    from: [i32; 3],
    best: Option<Ranked>,
}

impl Search {
    fn look_in(&mut self, chunk: &Chunk, x: i32, z: i32) {
        let Some(column) = &chunk.column else { return };
        let (heights, air) = (column.layout().heights(), column.layout().air());
        // From the sub-chunk at the searcher's height down, and then up.
        let split = self.from[1].clamp(heights.start, heights.end - 1) >> 4;
        let order = (heights.start >> 4..=split).rev().chain(split + 1..heights.end >> 4);
        for y in order.filter_map(|y| i8::try_from(y).ok()).filter(|y| !chunk.awaited.contains(y)) {
            let corner = [x, i32::from(y) * 16, z];
            let closest = self.closest_in(corner);
            if self.is_beyond_best(closest) {
                continue;
            }
            let storage = column.section(y).and_then(|section| section.layers.first());
            let found = match storage.map_or(&[air][..], Storage::palette) {
                palette if !palette.iter().any(|id| self.wants(*id)) => None,
                [_] => Some(closest),
                _ => storage.and_then(|storage| self.nearest_cell(storage, corner)),
            };
            self.best = self.best.into_iter().chain(found).min();
        }
    }

    fn nearest_cell(&self, storage: &Storage<BlockId>, [x, y, z]: [i32; 3]) -> Option<Ranked> {
        let cells = (0..).zip(storage.to_cells()).filter(|(_, id)| self.wants(*id));
        cells.map(|(cell, _)| self.rank([x + (cell >> 8), y + (cell & 15), z + (cell >> 4 & 15)])).min()
    }

    fn wants(&self, id: BlockId) -> bool {
        self.ids.binary_search(&id.0).is_ok()
    }

    fn is_beyond_best(&self, (distance, _): Ranked) -> bool {
        self.best.is_some_and(|(best, _)| best < distance)
    }

    /// The nearest place in the cube of 16 that has this least corner.
    fn closest_in(&self, [x, y, z]: [i32; 3]) -> Ranked {
        let within = |from: i32, least: i32| from.clamp(least, least.saturating_add(15));
        let [from_x, from_y, from_z] = self.from;
        self.rank([within(from_x, x), within(from_y, y), within(from_z, z)])
    }

    fn rank(&self, position: [i32; 3]) -> Ranked {
        let squares = position.iter().zip(self.from).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2));
        (squares.map(u128::from).sum(), position)
    }
}
