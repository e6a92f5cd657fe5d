//! The biomes of old worlds: a byte for each of 16 by 16 places, with x changing fastest.

use wire_core::{Error, ErrorKind, Reader, Result, Writer};

use super::indices::{CELLS, Indices};
use super::{BiomeId, Biomes, Layout, Storage, tail};
use crate::BlockPos;
use crate::nbt::budget::reserve_charged;

const PLACES: usize = 256;

/// Flat biomes are the lowest storage, which all the others repeat.
impl Biomes {
    #[expect(clippy::indexing_slicing, reason = "there are 256 places, and as many values of a byte")]
    pub(super) fn read_flat(count: usize, reader: &mut Reader<'_>) -> Result<Self> {
        let bytes = reader.read_bytes(PLACES)?;
        let mut palette: Vec<BiomeId> = reserve_charged(PLACES, reader)?;
        let (mut is_used, mut index_of) = ([false; 256], [0; 256]);
        bytes.iter().for_each(|byte| is_used[usize::from(*byte)] = true);
        for (index, biome) in (0..).zip((0..=u8::MAX).filter(|biome| is_used[usize::from(*biome)])) {
            index_of[usize::from(biome)] = index;
            palette.push(BiomeId(biome.into()));
        }

        // An index takes at most a byte.
        reader.charge(CELLS)?;
        let mut cells = [0; CELLS];
        for (place, pillar) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let (x, z) = (place >> 4, place & 15);
            pillar.fill(index_of[usize::from(bytes[z << 4 | x])]);
        }
        let indices = Indices::packed(&cells, palette.len());
        let mut storages = reserve_charged(count, reader)?;
        storages.push(Some(Storage::new(indices, palette)));
        storages.resize(count, None);
        Ok(Self { storages })
    }

    pub(super) fn write_flat(&self, writer: &mut Writer<'_>) -> Result<()> {
        #[expect(clippy::expect_used, reason = "a layout has at least one sub-chunk")]
        let storage = self.get(0).expect("a column has biomes for its lowest sub-chunk");
        (0..16).flat_map(|z| (0..16).map(move |x| (x, z))).try_for_each(|(x, z)| {
            let BiomeId(biome) = storage.get([x, 0, z]);
            let byte = u8::try_from(biome).map_err(|_| {
                let message =
                    format_args!("the biome {biome} at x {x}, z {z} is outside a flat biome's 0 to 255");
                Error::new(ErrorKind::OutOfRange, message)
            })?;
            writer.write(&byte)
        })
    }

    pub(super) fn set_flat(&mut self, pos: BlockPos, biome: BiomeId) {
        let lowest = self.storages.first_mut().and_then(Option::as_mut);
        #[expect(clippy::expect_used, reason = "a layout has at least one sub-chunk")]
        let storage = lowest.expect("a column has biomes for its lowest sub-chunk");
        (0..16).for_each(|y| storage.set([pos.x, y, pos.z], biome));
    }
}

/// Adds the likely cause to an error, if the bytes after the sub-chunks look like flat biomes that the layout
/// doesn't expect.
pub(super) fn explain(error: Error, layout: Layout, after_sections: &[u8]) -> Error {
    let looks_flat = after_sections.get(PLACES..).is_some_and(tail::is_usual);
    if looks_flat && !layout.has_flat_biomes() && error.kind() != ErrorKind::LimitExceeded {
        return error
            .with_note("the biomes may be an old world's 256 bytes, which need `Layout::with_flat_biomes`");
    }
    error
}
