//! The blocks and biomes inside the packets that carry terrain.
//!
//! A server builds a [`Column`] and sends it in a `LevelChunk`; a bot decodes the payload again.
//!
//! ```
//! use bedrock_packets::chunk::{BiomeId, Column, Layout, block_hash};
//! use bedrock_packets::nbt::Compound;
//!
//! let block = |name| block_hash(name, &Compound::new());
//! let (air, stone, gold) = (block("minecraft:air")?, block("minecraft:stone")?, block("minecraft:gold_block")?);
//! let layout = Layout::overworld(air);
//!
//! let mut column = Column::new(layout, BiomeId(1));
//! column.fill(-64..4, stone)?;
//! column.set_block([8, 4, 8], gold)?;
//! let (sub_chunk_count, payload) = (column.sub_chunk_count(), column.to_payload()?);
//!
//! let column = Column::decode(&payload, sub_chunk_count, layout)?;
//! assert_eq!(column.block([0, 3, 15]), Some(stone));
//! assert_eq!(column.block([8, 4, 8]), Some(gold));
//! assert_eq!(column.block([8, 200, 8]), Some(air));
//! # Ok::<(), bedrock_packets::Error>(())
//! ```
//!
//! A [`BlockId`](crate::BlockId) is an index into the game's palette or, if `StartGame` says so, a
//! [`block_hash`]; payloads hold both alike. Neither is the same at every version: a block that gains a state
//! changes its hash.
//!
//! Positions may be the world's, because only their low four bits choose a place across a column or inside a
//! sub-chunk.
//!
//! | Bytes | Read as | Written by |
//! |---|---|---|
//! | A `LevelChunk`'s payload | [`Column`] | [`Column::to_payload`] |
//! | The same, if the client is to request the sub-chunks | [`Column`], with a count of 0 | [`Column::to_biome_payload`] |
//! | The same, with the cache on | [`Column`], after joining its blobs and the payload | [`Column::to_blobs`], [`Column::to_cached_payload`] |
//! | An entry of a `SubChunk` | [`SubChunkPayload`] | its `Encode` |
//! | The same, with the cache on | [`BlockActors`] | its `Encode` |
//! | A cache blob | [`Section`] or [`Biomes`] | their `Encode`, and [`blob_id`] |
//! | A sub-chunk in a world's database | [`Section::decode_disk`] | [`Section::to_disk`] |
//!
//! ```
//! use bedrock_packets::chunk::SubChunkPayload;
//! use bedrock_packets::{BlockId, wire_core};
//!
//! let payload: SubChunkPayload = wire_core::from_slice(&[9, 1, 0xfc, 1, 14])?;
//! assert_eq!(payload.section.y, Some(-4));
//! assert_eq!(payload.section.block([3, -60, 5]), Some(BlockId(7)));
//! # Ok::<(), bedrock_packets::Error>(())
//! ```

mod biomes;
mod block_actors;
mod census;
mod column;
mod disk;
mod flat_biomes;
mod hash;
mod indices;
mod layout;
mod palette;
mod payload;
mod section;
mod state;
mod storage;
mod tail;
mod tally;

pub use biomes::{BiomeId, Biomes};
pub use block_actors::BlockActors;
pub use column::Column;
pub use hash::{blob_id, block_hash};
pub use layout::Layout;
pub(crate) use section::map_sections;
pub use section::{Section, SubChunkPayload};
pub use storage::{PaletteId, Storage};
