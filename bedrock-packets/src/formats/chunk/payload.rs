//! A column's wire forms.

use std::collections::BTreeSet;

use wire_core::encoding::{As, Seq};
use wire_core::{Blob, Config, Error, ErrorKind, Reader, Result, Writer};

use super::{Biomes, Column, Layout, Section, flat_biomes, tail};
use crate::nbt::budget::reserve_charged;
use crate::nbt::{to_blob, to_blob_of};

impl Column {
    /// Decodes a `LevelChunk`'s payload within the default [`Limits`](crate::Limits). `sub_chunk_count` is the
    /// packet's.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn decode(payload: &[u8], sub_chunk_count: u32, layout: Layout) -> Result<Self> {
        Self::read(&mut Reader::new(payload, &Config::new()), sub_chunk_count, layout)
    }

    /// Reads a payload that takes all the bytes left, with the reader's limits and tolerance.
    ///
    /// Unless the reader is strict, it takes these as a client does, and they are written back in the usual form:
    ///
    /// | Payload | Read as |
    /// |---|---|
    /// | It ends before the biomes do | The last storage for those that are missing; with none, biome 0 |
    /// | It has too many biome storages, up to 32 in all | Without those above the dimension |
    /// | It ends before the count of border blocks | No border blocks |
    /// | Sub-chunks have the same y | The one whose turn it is from the bottom, or else the first; the others are empty |
    ///
    /// # Errors
    ///
    /// If it is malformed, exceeds a limit or doesn't fit the layout.
    pub fn read(reader: &mut Reader<'_>, sub_chunk_count: u32, layout: Layout) -> Result<Self> {
        let sections = read_sections(sub_chunk_count as usize, layout, reader)
            .map_err(|error| error.within("Column.sections"))?;
        let after_sections = reader.rest();
        let explain = |error| flat_biomes::explain(error, layout, after_sections);
        let biomes = read_biomes(layout, reader).map_err(|error| explain(error.within("Column.biomes")))?;
        let (border_blocks, block_actors) = tail::read(layout, reader).map_err(explain)?;
        Ok(Self { layout, sections, biomes, border_blocks, block_actors })
    }

    /// How many sub-chunks [`to_payload`](Self::to_payload) writes, which the packet must say.
    #[must_use]
    #[allow(clippy::cast_possible_truncation, reason = "a layout has at most 256")]
    pub fn sub_chunk_count(&self) -> u32 {
        self.sections.len() as u32
    }

    /// Encodes the payload of a `LevelChunk` that carries the blocks itself.
    ///
    /// # Errors
    ///
    /// If there are more than 255 layers or border blocks, a flat biome isn't 0 to 255, or a block actor's NBT
    /// fails to encode.
    pub fn to_payload(&self) -> Result<Blob> {
        let sections: usize = self.sections().map(|(_, section)| section.size_hint()).sum();
        to_blob_of(sections + self.biomes.size_hint(), |writer| {
            (0..self.sections.len()).try_for_each(|index| self.write_section(index, writer))?;
            self.write_biomes(writer)?;
            self.write_border_blocks(writer)?;
            self.write_block_actors(writer)
        })
    }

    /// Encodes the payload of a `LevelChunk` whose sub-chunks the client is to request: the biomes and the
    /// border blocks.
    ///
    /// # Errors
    ///
    /// If there are more than 255 border blocks, or a flat biome isn't 0 to 255.
    pub fn to_biome_payload(&self) -> Result<Blob> {
        to_blob_of(self.biomes.size_hint(), |writer| {
            self.write_biomes(writer)?;
            self.write_border_blocks(writer)
        })
    }

    /// Encodes the blobs for a client's cache: one for each sub-chunk, then one of the biomes.
    ///
    /// # Errors
    ///
    /// If a sub-chunk has more than 255 layers, or a flat biome isn't 0 to 255.
    pub fn to_blobs(&self) -> Result<Vec<Blob>> {
        let sections = self.sections().enumerate().map(|(index, (_, section))| {
            to_blob_of(section.size_hint(), |writer| self.write_section(index, writer))
        });
        sections.chain([to_blob_of(self.biomes.size_hint(), |writer| self.write_biomes(writer))]).collect()
    }

    /// Encodes what [`to_blobs`](Self::to_blobs) leaves for the payload: the border blocks and the block actors.
    ///
    /// # Errors
    ///
    /// If there are more than 255 border blocks, or a block actor's NBT fails to encode.
    pub fn to_cached_payload(&self) -> Result<Blob> {
        to_blob(|writer| {
            self.write_border_blocks(writer)?;
            self.write_block_actors(writer)
        })
    }

    fn write_section(&self, index: usize, writer: &mut Writer<'_>) -> Result<()> {
        #[expect(clippy::indexing_slicing, reason = "the callers count up to the number of sub-chunks")]
        let (_, section) = &self.sections[index];
        writer.write(section).map_err(|error| error.within_item(index).within("Column.sections"))
    }

    fn write_biomes(&self, writer: &mut Writer<'_>) -> Result<()> {
        let written = if self.layout.has_flat_biomes() {
            self.biomes.write_flat(writer)
        } else {
            writer.write(&self.biomes)
        };
        written.map_err(|error| error.within("Column.biomes"))
    }

    fn write_border_blocks(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer
            .write_as::<Seq<As<u8>>, _>(&self.border_blocks)
            .map_err(|error| error.within("Column.border_blocks"))
    }

    fn write_block_actors(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&self.block_actors).map_err(|error| error.within("Column.block_actors"))
    }
}

fn read_sections(count: usize, layout: Layout, reader: &mut Reader<'_>) -> Result<Vec<(i8, Section)>> {
    if count > layout.len() {
        let message = format_args!("{count} sub-chunks exceed the dimension's {}", layout.len());
        return Err(Error::new(ErrorKind::OutOfRange, message).at(reader.position()));
    }
    let mut sections: Vec<(i8, Section)> = reserve_charged(count, reader)?;
    let mut has_repeats = false;
    for (index, next) in (layout.bottom..=layout.top).take(count).enumerate() {
        let start = reader.position();
        let place = |error: Error| error.at(start).within_item(index);
        let section: Section = reader.read().map_err(place)?;
        let y = section.y.unwrap_or(next);
        layout.require_section_at(i32::from(y) * 16).map_err(place)?;
        if sections.iter().any(|(other, _)| *other == y) {
            let message = format_args!("a second sub-chunk has the y {y}");
            reader.tolerate(start, ErrorKind::Invalid, message).map_err(place)?;
            has_repeats = true;
        }
        sections.push((y, section));
    }
    if has_repeats {
        empty_repeats(&mut sections, layout);
    }
    Ok(sections)
}

/// Leaves one sub-chunk at each y. A client fills its heights in turn, and takes a sub-chunk with another y for
/// empty, so the one whose turn it is stays, or else the first. The others become air at a y that is free.
#[expect(clippy::indexing_slicing, reason = "the loop takes as many turns as there are sub-chunks")]
fn empty_repeats(sections: &mut [(i8, Section)], layout: Layout) {
    let mut taken: BTreeSet<i8> = sections.iter().map(|(y, _)| *y).collect();
    for (index, turn) in (layout.bottom..=layout.top).take(sections.len()).enumerate().rev() {
        let (y, _) = sections[index];
        let has = |index: usize, y| sections.get(index).is_some_and(|(other, _)| *other == y);
        if y == turn || !(0..index).chain([layout.index_of(y)]).any(|other| has(other, y)) {
            continue;
        }
        let free = [turn].into_iter().chain(layout.bottom..=layout.top).find(|y| taken.insert(*y));
        #[expect(clippy::expect_used, reason = "there are no more sub-chunks than heights")]
        let free = free.expect("a repeated y leaves another one free");
        sections[index] = (free, Section::new(free));
    }
}

fn read_biomes(layout: Layout, reader: &mut Reader<'_>) -> Result<Biomes> {
    if layout.has_flat_biomes() && !tail::is_bare(reader.rest()) {
        Biomes::read_flat(layout.len(), reader)
    } else {
        Biomes::read(layout.len(), reader)
    }
}
