//! The registries of a join, encoded and compressed once for all players.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::sync::Mutex;

use bedrock_packets::batch::{BatchWriter, Compression, SharedBatch, Transport};
use bedrock_packets::{Codec, EncodePacket, Version};

use crate::task::lock;
use crate::{GameData, Result, Sender};

/// The batches of one [`GameData`], for each kind of connection that has joined.
#[derive(Default)]
pub(super) struct Registries(Mutex<HashMap<(Version, Compression), Batches>>);

/// What goes before `StartGame`, and what goes after it.
#[derive(Clone)]
pub(super) struct Batches {
    pub(super) before: Vec<SharedBatch>,
    pub(super) after: Vec<SharedBatch>,
}

impl Registries {
    /// Players who join while the batches are being made wait for them.
    pub(super) fn batches(&self, data: &GameData, to: &Sender) -> Result<Batches> {
        let (codec, compression) = (to.codec(), to.compression());
        Ok(match lock(&self.0).entry((codec.version(), compression)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => {
                let after: [&dyn EncodePacket; _] =
                    [&data.items, &data.biomes, &data.actors, &data.creative_content];
                let batches = Batches {
                    before: compress(&[&data.jigsaw_structures, &data.voxel_shapes], codec, compression)?,
                    after: compress(&after, codec, compression)?,
                };
                place.insert(batches).clone()
            }
        })
    }
}

/// Makes a batch of each packet. That happens once, so it can take more effort than usual.
fn compress(
    packets: &[&dyn EncodePacket],
    codec: &Codec,
    compression: Compression,
) -> Result<Vec<SharedBatch>> {
    let (mut writer, mut batches) = (BatchWriter::new(Transport::NetherNet), Vec::new());
    writer.enable_compression(compression, 1);
    writer.set_compression_level(6);
    for packet in packets {
        writer.push(codec, *packet)?;
        batches.extend(writer.flush_shared());
    }
    Ok(batches)
}

impl fmt::Debug for Registries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registries").finish_non_exhaustive()
    }
}
