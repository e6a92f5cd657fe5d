//! The biomes of a column.

use wire_core::{Decode, Encode, Error, ErrorKind, Reader, Result, Writer};

use super::Storage;
use crate::nbt::budget::push_charged;
use crate::types::ids::id;

id! {
    /// A biome, by its number.
    BiomeId(i32) as varint
}

/// The header that stands for a copy of the storage below.
const SAME_AS_BELOW: u8 = 0xff;

/// A biome storage for each sub-chunk of a column, counted from the bottom.
///
/// Decoding takes all the bytes left, as suits a cache blob.
#[derive(Clone, Debug, Default)]
pub struct Biomes {
    /// `None` is the same as below, and never comes first.
    storages: Vec<Option<Storage<BiomeId>>>,
}

impl Biomes {
    /// One biome throughout `count` sub-chunks.
    #[must_use]
    pub fn filled(count: usize, biome: BiomeId) -> Self {
        Self { storages: (0..count).map(|index| (index == 0).then(|| Storage::filled(biome))).collect() }
    }

    /// The number of sub-chunks.
    #[must_use]
    pub fn len(&self) -> usize {
        self.storages.len()
    }

    /// Whether it covers no sub-chunk.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.storages.is_empty()
    }

    /// The biomes of a sub-chunk.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<&Storage<BiomeId>> {
        self.storages.get(..=index)?.iter().rev().find_map(Option::as_ref)
    }

    /// The biomes of a sub-chunk, to change them. Those of the others stay as they are.
    #[must_use]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Storage<BiomeId>> {
        for index in [index, index.saturating_add(1)] {
            if let Some(None) = self.storages.get(index) {
                *self.storages.get_mut(index)? = self.get(index).cloned();
            }
        }
        self.storages.get_mut(index)?.as_mut()
    }

    /// The biomes of each sub-chunk, from the bottom.
    pub fn iter(&self) -> impl Iterator<Item = &Storage<BiomeId>> {
        self.storages.iter().scan(None, |below, storage| {
            *below = storage.as_ref().or(*below);
            *below
        })
    }

    /// Reads `count` storages, or with `None` all that are left.
    pub(super) fn read(count: Option<usize>, reader: &mut Reader<'_>) -> Result<Self> {
        let mut storages = Vec::new();
        while count.map_or(!reader.rest().is_empty(), |count| storages.len() < count) {
            let index = storages.len();
            let storage = read_storage(index, reader).map_err(|error| error.within_item(index))?;
            push_charged(&mut storages, storage, reader)?;
        }
        Ok(Self { storages })
    }
}

fn read_storage(index: usize, reader: &mut Reader<'_>) -> Result<Option<Storage<BiomeId>>> {
    match (reader.rest(), index) {
        ([SAME_AS_BELOW, ..], 0) => {
            let error = Error::new(ErrorKind::Invalid, "the lowest biomes refer to those below them");
            Err(error.at(reader.position()))
        }
        ([SAME_AS_BELOW, ..], _) => reader.read_bytes(1).map(|_| None),
        _ => reader.read().map(Some),
    }
}

impl Encode for Biomes {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.storages.iter().try_for_each(|storage| match storage {
            Some(storage) => storage.encode(writer),
            None => writer.write(&SAME_AS_BELOW),
        })
    }
}

impl Decode<'_> for Biomes {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        Self::read(None, reader).map_err(|error| error.within("Biomes"))
    }
}

impl PartialEq for Biomes {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
