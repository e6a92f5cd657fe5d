//! A sub-chunk as a world's database holds it.

use wire_core::{Blob, Config, Error, ErrorKind, Reader, Result, Writer};

use super::state::State;
use super::{Section, Storage};
use crate::BlockId;
use crate::nbt::{Compound, Flavor, to_blob};

impl Section {
    /// Decodes the form for disks, whose palettes hold little-endian NBT, within the default
    /// [`Limits`](crate::Limits). Each block is its [hash](super::block_hash), and keeps its
    /// [state](Storage::state).
    ///
    /// # Errors
    ///
    /// As for [`read_disk`](Self::read_disk), or if bytes are left over.
    pub fn decode_disk(input: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(input, &Config::new());
        let section = Self::read_disk(&mut reader)?;
        reader.expect_end().map_err(|error| error.within("Section"))?;
        Ok(section)
    }

    /// Reads the form for disks, with the reader's limits and tolerance.
    ///
    /// # Errors
    ///
    /// If it is malformed or exceeds a limit.
    pub fn read_disk(reader: &mut Reader<'_>) -> Result<Self> {
        Self::read(Flavor::LittleEndian, reader)
    }

    /// Encodes the form for disks. `state_of` gives the compound of `name`, `states` and `version` for each block
    /// in use that didn't come with its [state](Storage::state).
    ///
    /// ```
    /// use bedrock_packets::chunk::{Section, Storage, block_hash};
    /// use bedrock_packets::nbt::Compound;
    ///
    /// let stone = block_hash("minecraft:stone", &Compound::new())?;
    /// let state = Compound::new().with("name", "minecraft:stone").with("states", Compound::new());
    /// let section = Section::new(-4).with_layer(Storage::filled(stone));
    ///
    /// let saved = section.to_disk(|block| (block == stone).then(|| state.clone()))?;
    /// assert_eq!(Section::decode_disk(&saved)?, section);
    /// # Ok::<(), bedrock_packets::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a block is left without a state, a state has no name or fails to encode, or there are more than 255
    /// layers.
    pub fn to_disk(&self, mut state_of: impl FnMut(BlockId) -> Option<Compound>) -> Result<Blob> {
        to_blob(|writer| self.write_with(writer, |layer, writer| write_layer(layer, &mut state_of, writer)))
    }
}

fn write_layer(
    layer: &Storage<BlockId>,
    state_of: &mut dyn FnMut(BlockId) -> Option<Compound>,
    writer: &mut Writer<'_>,
) -> Result<()> {
    if layer.has_all_states() {
        return layer.write_states(Flavor::LittleEndian, writer);
    }
    let mut layer = layer.clone();
    layer.compact();
    layer.states.resize(layer.palette.len(), None);
    for (block, slot) in layer.palette.iter().zip(&mut layer.states).filter(|(_, slot)| slot.is_none()) {
        let state = state_of(*block).map(State::new).ok_or_else(|| {
            Error::new(ErrorKind::UnknownValue, format_args!("no state was given for the block {}", block.0))
        })?;
        // What can't be hashed couldn't be read back.
        state
            .hash()
            .map_err(|error| error.with_note(format_args!("it was given for the block {}", block.0)))?;
        *slot = Some(state);
    }
    layer.write_states(Flavor::LittleEndian, writer)
}
