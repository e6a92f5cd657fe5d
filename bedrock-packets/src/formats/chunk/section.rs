//! The blocks of one sub-chunk.

use wire_core::{Blob, Config, Decode, Encode, Error, ErrorKind, Reader, Result, Writer};

use super::{BlockActors, Storage};
use crate::nbt::budget::reserve_charged;
use crate::nbt::{Flavor, to_blob_of};
use crate::types::resume::resume_items;
use crate::{BlockId, BlockPos};

const ONE_LAYER: u8 = 1;
const WITHOUT_Y: u8 = 8;
const WITH_Y: u8 = 9;

/// The blocks of a sub-chunk, a cube of 16.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// Its height, counted in sub-chunks. Format 9 has it, and 1 and 8 don't. Without it, 8 is written.
    pub y: Option<i8>,
    /// The first holds the blocks, and the second the water in waterlogged ones. A missing layer is all air.
    pub layers: Vec<Storage<BlockId>>,
}

impl Section {
    /// All air, at the height `y` in sub-chunks.
    #[must_use]
    pub const fn new(y: i8) -> Self {
        Self { y: Some(y), layers: Vec::new() }
    }

    /// Adds a layer after those that it has.
    #[must_use]
    pub fn with_layer(mut self, layer: Storage<BlockId>) -> Self {
        self.layers.push(layer);
        self
    }

    /// The block in the first layer, if there is a layer.
    #[must_use]
    pub fn block(&self, pos: impl Into<BlockPos>) -> Option<BlockId> {
        Some(self.layers.first()?.get(pos))
    }

    /// A layer, to change it. It and those before it are filled with `air` if they are missing.
    pub fn layer_or_insert(&mut self, layer: u8, air: BlockId) -> &mut Storage<BlockId> {
        let layer = usize::from(layer);
        if self.layers.len() <= layer {
            self.layers.resize_with(layer + 1, || Storage::filled(air));
        }
        #[allow(clippy::indexing_slicing, reason = "the layer was just made sure of")]
        &mut self.layers[layer]
    }

    /// Replaces every block by what `map` makes of it, through the palettes.
    pub fn map_block_ids(&mut self, mut map: impl FnMut(BlockId) -> BlockId) {
        self.layers.iter_mut().for_each(|layer| layer.map_block_ids(&mut map));
    }

    /// Reads the form for the network or, with `LittleEndian`, the one for disks.
    pub(super) fn read(flavor: Flavor, reader: &mut Reader<'_>) -> Result<Self> {
        let (count, y) = read_header(reader).map_err(|error| error.within("Section"))?;
        let layers =
            read_layers(count.into(), flavor, reader).map_err(|error| error.within("Section.layers"))?;
        Ok(Self { y, layers })
    }

    /// About how many bytes it is written in.
    pub(super) fn size_hint(&self) -> usize {
        3 + self.layers.iter().map(Storage::size_hint).sum::<usize>()
    }

    pub(super) fn write_with(
        &self,
        writer: &mut Writer<'_>,
        mut write_layer: impl FnMut(&Storage<BlockId>, &mut Writer<'_>) -> Result<()>,
    ) -> Result<()> {
        let count = u8::try_from(self.layers.len()).map_err(|_| {
            let count = self.layers.len();
            let message = format_args!("{count} layers exceed the 255 that can be written");
            Error::new(ErrorKind::OutOfRange, message).within("Section.layers")
        })?;
        write_header(count, self.y, writer)?;
        self.layers.iter().enumerate().try_for_each(|(index, layer)| {
            write_layer(layer, writer).map_err(|error| error.within_item(index).within("Section.layers"))
        })
    }
}

impl Encode for Section {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.write_with(writer, Storage::encode)
    }
}

impl Decode<'_> for Section {
    const MIN_SIZE: usize = 2;

    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        Self::read(Flavor::Network, reader)
    }
}

fn read_header(reader: &mut Reader<'_>) -> Result<(u8, Option<i8>)> {
    let start = reader.position();
    match reader.read()? {
        ONE_LAYER => {
            reader.tolerate(start, ErrorKind::NotCanonical, "the sub-chunk has the old format 1")?;
            Ok((1, None))
        }
        WITHOUT_Y => Ok((reader.read()?, None)),
        WITH_Y => Ok((reader.read()?, Some(reader.read()?))),
        format => {
            let message = format_args!("the sub-chunk's format is {format}, not 1, 8 or 9");
            Err(Error::new(ErrorKind::UnknownValue, message).at(start))
        }
    }
}

fn write_header(count: u8, y: Option<i8>, writer: &mut Writer<'_>) -> Result<()> {
    match y {
        Some(y) => writer.write(&(WITH_Y, count, y)),
        None => writer.write(&(WITHOUT_Y, count)),
    }
}

/// Maps the blocks of the sub-chunks that a payload starts with, and keeps the rest of it. The layers pass through one
/// storage in turn, so that they allocate next to nothing.
pub(crate) fn map_sections(
    payload: &[u8],
    count: u32,
    map: &mut dyn FnMut(BlockId) -> BlockId,
) -> Result<Blob> {
    let (mut reader, mut layer) = (Reader::new(payload, &Config::new()), Storage::unread());
    let mut map_section = |reader: &mut Reader<'_>, writer: &mut Writer<'_>| {
        let (count, y) = read_header(reader).map_err(|error| error.within("Section"))?;
        write_header(count, y, writer)?;
        (0..count.into()).try_for_each(|index| {
            let place = |error: Error| error.within_item(index).within("Section.layers");
            layer.read_over(Flavor::Network, reader).map_err(place)?;
            layer.map_block_ids(&mut *map);
            layer.encode(writer).map_err(place)
        })
    };
    // The new ids may be longer.
    to_blob_of(payload.len() + payload.len() / 8, |writer| {
        for index in 0..count as usize {
            map_section(&mut reader, writer).map_err(|error| error.within_item(index))?;
        }
        writer.write_bytes(reader.rest());
        Ok(())
    })
}

fn read_layers(count: usize, flavor: Flavor, reader: &mut Reader<'_>) -> Result<Vec<Storage<BlockId>>> {
    let mut layers = reserve_charged(count, reader)?;
    for index in 0..count {
        let start = reader.position();
        layers.push(Storage::read(flavor, reader).map_err(|error| {
            let skip = move |reader: &mut Reader<'_>| Storage::<BlockId>::read(flavor, reader).map(drop);
            resume_items(error.within_item(index), start, count - index, reader, skip)
        })?);
    }
    Ok(layers)
}

/// The payload of an entry of a `SubChunk` packet, with the cache off. Decoding takes all the bytes left.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SubChunkPayload {
    /// The blocks.
    pub section: Section,
    /// The block actors among them.
    pub block_actors: BlockActors,
}

impl SubChunkPayload {
    /// Sets [`section`](Self::section).
    #[must_use]
    pub fn with_section(self, section: impl Into<Section>) -> Self {
        Self { section: section.into(), ..self }
    }

    /// Sets [`block_actors`](Self::block_actors).
    #[must_use]
    pub fn with_block_actors(self, block_actors: impl Into<BlockActors>) -> Self {
        Self { block_actors: block_actors.into(), ..self }
    }
}

impl Encode for SubChunkPayload {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&self.section).map_err(|error| error.within("SubChunkPayload.section"))?;
        writer.write(&self.block_actors).map_err(|error| error.within("SubChunkPayload.block_actors"))
    }
}

impl Decode<'_> for SubChunkPayload {
    const MIN_SIZE: usize = Section::MIN_SIZE;

    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self {
            section: reader.read().map_err(|error| error.within("SubChunkPayload.section"))?,
            block_actors: reader.read().map_err(|error| error.within("SubChunkPayload.block_actors"))?,
        })
    }
}
