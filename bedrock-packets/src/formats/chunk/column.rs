//! A whole chunk, from the bottom of its dimension to the top.

use std::ops::Range;

use wire_core::Result;

use super::{BiomeId, Biomes, BlockActors, Layout, Section};
use crate::{BlockId, BlockPos};

/// What a `LevelChunk` carries: 16 by 16 blocks at every height, their biomes and their block actors.
///
/// A sub-chunk that it doesn't have reads as air, be it empty or not yet requested.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub(super) layout: Layout,
    /// In the order of the wire, each with its height. No height occurs twice.
    pub(super) sections: Vec<(i8, Section)>,
    /// As many as the layout has sub-chunks.
    pub(super) biomes: Biomes,
    /// A byte for each place that has an Education Edition border block.
    pub border_blocks: Vec<u8>,
    /// The NBT of its signs, chests and the like.
    pub block_actors: BlockActors,
}

impl Column {
    /// All air, in one biome.
    #[must_use]
    pub fn new(layout: Layout, biome: BiomeId) -> Self {
        Self {
            layout,
            sections: Vec::new(),
            biomes: Biomes::filled(layout.len(), biome),
            border_blocks: Vec::new(),
            block_actors: BlockActors::new(),
        }
    }

    /// Its heights, and its air.
    #[must_use]
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The block at `pos`, unless that is above or below the dimension.
    #[inline]
    #[must_use]
    pub fn block(&self, pos: impl Into<BlockPos>) -> Option<BlockId> {
        self.block_in_layer(0, pos)
    }

    /// As [`block`](Self::block), in any layer. Layer 1 holds the water in waterlogged blocks.
    #[inline]
    #[must_use]
    pub fn block_in_layer(&self, layer: u8, pos: impl Into<BlockPos>) -> Option<BlockId> {
        let pos = pos.into();
        let section = self.section(self.layout.section_at(pos.y)?);
        let storage = section.and_then(|section| section.layers.get(usize::from(layer)));
        Some(storage.map_or(self.layout.air(), |storage| storage.get(pos)))
    }

    /// Sets the block at `pos`.
    ///
    /// # Errors
    ///
    /// If that is above or below the dimension.
    #[inline]
    pub fn set_block(&mut self, pos: impl Into<BlockPos>, block: BlockId) -> Result<()> {
        self.set_block_in_layer(0, pos, block)
    }

    /// As [`set_block`](Self::set_block), in any layer.
    ///
    /// # Errors
    ///
    /// If `pos` is above or below the dimension.
    #[inline]
    pub fn set_block_in_layer(&mut self, layer: u8, pos: impl Into<BlockPos>, block: BlockId) -> Result<()> {
        let pos = pos.into();
        let (y, bottom) = (pos.y >> 4, i32::from(self.layout.bottom));
        // Nearly always the sub-chunk is in its usual place, and has the layer.
        if let Some((found, section)) = self.sections.get_mut((y - bottom).cast_unsigned() as usize)
            && i32::from(*found) == y
            && let Some(storage) = section.layers.get_mut(usize::from(layer))
        {
            storage.set(pos, block);
            return Ok(());
        }
        self.insert_block(layer, pos, block)
    }

    #[inline(never)]
    fn insert_block(&mut self, layer: u8, pos: BlockPos, block: BlockId) -> Result<()> {
        let air = self.layout.air();
        self.section_or_insert(pos.y)?.layer_or_insert(layer, air).set(pos, block);
        Ok(())
    }

    /// Sets every block of the first layer at `heights`.
    ///
    /// # Errors
    ///
    /// If they reach above or below the dimension. Nothing is then changed.
    pub fn fill(&mut self, heights: Range<i32>, block: BlockId) -> Result<()> {
        if heights.is_empty() {
            return Ok(());
        }
        let (layout, air) = (self.layout, self.layout.air());
        for y in layout.require_section_at(heights.start)?..=layout.require_section_at(heights.end - 1)? {
            let floor = i32::from(y) * 16;
            let part = heights.start.max(floor)..heights.end.min(floor + 16);
            self.section_or_insert(floor)?.layer_or_insert(0, air).fill(part, block);
        }
        Ok(())
    }

    /// Replaces every block by what `map` makes of it, through the palettes. The layout's air is mapped too.
    pub fn map_block_ids(&mut self, mut map: impl FnMut(BlockId) -> BlockId) {
        self.layout.air = map(self.layout.air);
        self.sections.iter_mut().for_each(|(_, section)| section.map_block_ids(&mut map));
    }

    /// The biome at `pos`, unless that is above or below the dimension.
    #[must_use]
    pub fn biome(&self, pos: impl Into<BlockPos>) -> Option<BiomeId> {
        let pos = pos.into();
        Some(self.biomes.get(self.layout.index_of(self.layout.section_at(pos.y)?))?.get(pos))
    }

    /// Sets the biome at `pos`. If the biomes are [flat](Layout::with_flat_biomes), that is at every height.
    ///
    /// # Errors
    ///
    /// If that is above or below the dimension.
    pub fn set_biome(&mut self, pos: impl Into<BlockPos>, biome: BiomeId) -> Result<()> {
        let pos = pos.into();
        let index = self.layout.index_of(self.layout.require_section_at(pos.y)?);
        if self.layout.has_flat_biomes() {
            self.biomes.set_flat(pos, biome);
        } else {
            #[expect(clippy::expect_used, reason = "the index is inside the layout")]
            let storage = self.biomes.get_mut(index).expect("a column has biomes for each sub-chunk");
            storage.set(pos, biome);
        }
        Ok(())
    }

    /// The biomes of all its sub-chunks.
    #[must_use]
    pub fn biomes(&self) -> &Biomes {
        &self.biomes
    }

    /// The sub-chunk at the height `y`, counted in sub-chunks, if it has one.
    #[inline]
    #[must_use]
    pub fn section(&self, y: i8) -> Option<&Section> {
        self.sections.get(self.find(y)?).map(|(_, section)| section)
    }

    /// Its sub-chunks in the order of the wire, each with its height in sub-chunks.
    pub fn sections(&self) -> impl ExactSizeIterator<Item = (i8, &Section)> {
        self.sections.iter().map(|(y, section)| (*y, section))
    }

    /// Puts a sub-chunk, such as one that was requested, at the height `y` in sub-chunks. That becomes its own
    /// `y`.
    ///
    /// # Errors
    ///
    /// If `y` is above or below the dimension.
    pub fn set_section(&mut self, y: i8, section: Section) -> Result<()> {
        *self.section_or_insert(i32::from(y) * 16)? = Section { y: Some(y), ..section };
        Ok(())
    }

    #[inline]
    fn find(&self, y: i8) -> Option<usize> {
        let usual = self.layout.index_of(y);
        match self.sections.get(usual) {
            Some((found, _)) if *found == y => Some(usual),
            _ => self.sections.iter().position(|(found, _)| *found == y),
        }
    }

    /// The sub-chunk that holds blocks at `height`. A payload has no gaps, so missing ones below come with it.
    fn section_or_insert(&mut self, height: i32) -> Result<&mut Section> {
        let y = self.layout.require_section_at(height)?;
        let index = self.find(y).unwrap_or_else(|| {
            for missing in self.layout.bottom..=y {
                if self.find(missing).is_none() {
                    self.sections.push((missing, Section::new(missing)));
                }
            }
            self.sections.len() - 1
        });
        #[allow(clippy::indexing_slicing, reason = "the sub-chunk was just found or added")]
        Ok(&mut self.sections[index].1)
    }
}
