//! The biomes of a column.

use wire_core::{Decode, Encode, Error, ErrorKind, Reader, Result, Writer};

use super::palette::LOW_BIT_CLEAR;
use super::{Storage, tail};
use crate::nbt::budget::{push_charged, reserve_charged};
use crate::types::ids::id;

id! {
    /// A biome, by its number.
    BiomeId(i32) as varint
}

/// The header that stands for a copy of the storage below.
const SAME_AS_BELOW: u8 = 0xff;
/// That header with its low bit clear.
const SAME_AS_BELOW_CLEAR: u8 = 0xfe;

const NONE_BELOW: &str = "the lowest biomes refer to those below them";

/// A biome storage for each sub-chunk of a column, counted from the bottom.
///
/// Decoding takes all the bytes left, as suits a cache blob.
#[derive(Clone, Debug, Default)]
pub struct Biomes {
    /// `None` is the same as below, and never comes first.
    pub(super) storages: Vec<Option<Storage<BiomeId>>>,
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
    #[inline]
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

    /// About how many bytes they are written in.
    pub(super) fn size_hint(&self) -> usize {
        self.storages.iter().map(|storage| storage.as_ref().map_or(1, Storage::size_hint)).sum()
    }

    /// Reads the `count` storages of a column, which may have fewer. The rest then repeat the last, and biome 0
    /// stands in for a lowest one that is missing.
    pub(super) fn read(count: usize, reader: &mut Reader<'_>) -> Result<Self> {
        let mut storages = reserve_charged(count, reader)?;
        while storages.len() < count && !tail::is_bare(reader.rest()) {
            let (index, start) = (storages.len(), reader.position());
            let storage = read_storage(reader).map_err(|error| error.within_item(index))?;
            if index == 0 && storage.is_none() {
                reader
                    .tolerate(start, ErrorKind::Invalid, NONE_BELOW)
                    .map_err(|error| error.within_item(0))?;
            }
            storages.push(storage);
        }
        if storages.len() < count {
            let message = format_args!("the biomes end after {} of {count} sub-chunks", storages.len());
            reader.tolerate(reader.position(), ErrorKind::NotCanonical, message)?;
        }
        storages.resize(count, None);
        if let Some(lowest @ None) = storages.first_mut() {
            reader.charge(size_of::<BiomeId>())?;
            *lowest = Some(Storage::filled(BiomeId(0)));
        }
        Ok(Self { storages })
    }
}

/// Reads a storage, or `None` for the same as below.
pub(super) fn read_storage(reader: &mut Reader<'_>) -> Result<Option<Storage<BiomeId>>> {
    match reader.rest() {
        [SAME_AS_BELOW, ..] => reader.read_bytes(1).map(|_| None),
        [SAME_AS_BELOW_CLEAR, ..] => {
            reader.tolerate(reader.position(), ErrorKind::NotCanonical, LOW_BIT_CLEAR)?;
            reader.read_bytes(1).map(|_| None)
        }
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
        let mut storages = Vec::new();
        while !reader.rest().is_empty() {
            let (index, start) = (storages.len(), reader.position());
            let place = |error: Error| error.at(start).within_item(index).within("Biomes");
            let storage = read_storage(reader).map_err(place)?;
            if index == 0 && storage.is_none() {
                return Err(place(Error::new(ErrorKind::Invalid, NONE_BELOW)));
            }
            push_charged(&mut storages, storage, reader).map_err(|error| error.within("Biomes"))?;
        }
        Ok(Self { storages })
    }
}

impl PartialEq for Biomes {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
