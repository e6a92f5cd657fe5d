//! Mapping the ids in any packet.

use wire_core::{Error, ErrorKind, Result};

use super::info::{Answers, PacketInfo};
use super::packet::Packet;
use super::packet_type::PacketType;
use crate::chunk::map_sections;
use crate::terrain::{ClientCacheMissResponse, LevelChunk, SubChunk};
use crate::visual::LevelEventKind;
use crate::{BlockId, ItemId, RuntimeId, UniqueId};

impl Packet {
    /// Replaces each runtime id of an actor by what `map` makes of it. It also sees the 0 that stands for no actor.
    ///
    /// ```
    /// use bedrock_packets::actor::TakeItemActor;
    /// use bedrock_packets::{Packet, RuntimeId};
    ///
    /// let mut packet = Packet::from(TakeItemActor::default().with_item(7).with_taker(1));
    /// packet.map_runtime_ids(|id| RuntimeId(id.0 + 1));
    /// assert_eq!(packet, TakeItemActor::default().with_item(8).with_taker(2).into());
    /// ```
    pub fn map_runtime_ids(&mut self, mut map: impl FnMut(RuntimeId) -> RuntimeId) {
        self.visit(|id| *id = map(*id));
    }

    /// Replaces each unique id of an actor by what `map` makes of it, in actor data too.
    /// It also sees the -1 and the 0 that stand for no actor. The ids of maps stay, and so does all NBT.
    pub fn map_unique_ids(&mut self, mut map: impl FnMut(UniqueId) -> UniqueId) {
        self.visit(|id| *id = map(*id));
    }

    /// Replaces each item id by what `map` makes of it, except for the 0 of an empty slot. Items that go by name stay.
    pub fn map_item_ids(&mut self, mut map: impl FnMut(ItemId) -> ItemId) {
        self.visit(|id| *id = map(*id));
    }

    /// Replaces each block id by what `map` makes of it: in fields, in items that place a block, in actor data, in the
    /// events, particles and sounds of blocks, and in the palettes of terrain.
    ///
    /// A `ParticleCrackBlock` has only 24 bits for its block, beside a face. If the new id needs more, as a hash does,
    /// the event becomes that of its face, such as `ParticleCrackBlockUp`.
    ///
    /// # Errors
    ///
    /// If terrain is malformed, or comes as blobs for the client's cache, whose ids are hashes of their bytes. Also if
    /// a `ParticleCrackBlock` has no face in its top byte. The packet is then as it was.
    pub fn map_block_ids(&mut self, mut map: impl FnMut(BlockId) -> BlockId) -> Result<()> {
        if let Self::LevelEvent(event) = self
            && event.kind == LevelEventKind::ParticleCrackBlock
        {
            return event.map_cracked_block(&mut map);
        }
        self.map_terrain(&mut map)?;
        self.visit(|id| *id = map(*id));
        Ok(())
    }

    fn map_terrain(&mut self, map: &mut dyn FnMut(BlockId) -> BlockId) -> Result<()> {
        match self {
            Self::LevelChunk(column) if !column.cache_enabled => {
                column.payload = map_sections(&column.payload, column.sub_chunk_count, map)
                    .map_err(|error| error.within("LevelChunk.payload"))?;
            }
            Self::SubChunk(packet) if !packet.cache_enabled => {
                // None is replaced until all are mapped.
                let mut changes = Vec::new();
                for (index, entry) in packet.entries.iter_mut().enumerate() {
                    let Some(payload) = entry.payload.as_mut().filter(|it| !it.is_empty()) else { continue };
                    let mapped = map_sections(payload, 1, map).map_err(|error| {
                        error.within("SubChunkEntry.payload").within_item(index).within("SubChunk.entries")
                    })?;
                    changes.push((payload, mapped));
                }
                for (payload, mapped) in changes {
                    *payload = mapped;
                }
            }
            Self::ClientCacheMissResponse(packet) if !packet.blobs.is_empty() => {
                let message =
                    "blocks in the client's cache cannot be mapped; tell the server that it has none";
                return Err(Error::new(ErrorKind::Invalid, message).within("ClientCacheMissResponse.blobs"));
            }
            _ => {}
        }
        Ok(())
    }
}

// These are `#[inline]` so that the walks are compiled only into programs that ask for them.
impl PacketInfo {
    /// Whether [`Packet::map_runtime_ids`] or [`Packet::map_unique_ids`] can find an id in it. If not, a proxy that
    /// maps them can forward it raw.
    #[inline]
    #[must_use]
    pub fn holds_actor_ids(&self) -> bool {
        static ANSWERS: Answers = Answers::new();
        ANSWERS.get(self.id(), |info| {
            Packet::can_hold::<RuntimeId>(info.id()) || Packet::can_hold::<UniqueId>(info.id())
        })
    }

    /// Whether [`Packet::map_item_ids`] can find an id in it.
    #[inline]
    #[must_use]
    pub fn holds_item_ids(&self) -> bool {
        static ANSWERS: Answers = Answers::new();
        ANSWERS.get(self.id(), |info| Packet::can_hold::<ItemId>(info.id()))
    }

    /// Whether [`Packet::map_block_ids`] can find an id in it, or refuse it.
    #[inline]
    #[must_use]
    pub fn holds_block_ids(&self) -> bool {
        static ANSWERS: Answers = Answers::new();
        matches!(self.id(), LevelChunk::ID | SubChunk::ID | ClientCacheMissResponse::ID)
            || ANSWERS.get(self.id(), |info| Packet::can_hold::<BlockId>(info.id()))
    }
}
