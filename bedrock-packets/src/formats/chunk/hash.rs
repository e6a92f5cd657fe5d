//! The hashes that name block states and cache blobs.

use std::collections::BTreeMap;

use twox_hash::XxHash64;
use wire_core::{Result, Str};

use crate::BlockId;
use crate::nbt::{Compound, Flavor, TagType, to_blob};

/// The id of a block state in a world whose block ids are hashes. It needs no palette.
///
/// A hash isn't the same at every version: a block that gains a state changes its hash, as fences, stairs and panes
/// did after 1.26.45.
///
/// `states` must have all the block's states, in any order, with the game's types: Byte for a flag, Int for a
/// number and String for a word.
///
/// ```
/// use bedrock_packets::chunk::block_hash;
/// use bedrock_packets::nbt::Compound;
///
/// let deepslate = block_hash("minecraft:deepslate", &Compound::new().with("pillar_axis", "y"))?;
/// assert_eq!(deepslate.0, 994_207_970);
/// # Ok::<(), bedrock_packets::Error>(())
/// ```
///
/// # Errors
///
/// If the name or the states can't be written as little-endian NBT.
pub fn block_hash(name: &str, states: &Compound) -> Result<BlockId> {
    // The game reserves this id.
    if name == "minecraft:unknown" {
        return Ok(BlockId((-2_i32).cast_unsigned()));
    }
    let mut sorted = BTreeMap::new();
    sorted.extend(states.iter().map(|(key, value)| (key, value)));
    // `{name: name, states: sorted}`, written without a copy of the tree.
    let bytes = to_blob(|writer| {
        let flavor = Flavor::LittleEndian;
        writer.write(&TagType::COMPOUND.0)?;
        flavor.write_str(&Str::new(), writer)?;
        flavor.write_entry(&"name".into(), &name.into(), writer)?;
        writer.write(&TagType::COMPOUND.0)?;
        flavor.write_str(&"states".into(), writer)?;
        sorted.iter().try_for_each(|(key, value)| flavor.write_entry(key, value, writer))?;
        writer.write(&[TagType::END.0; 2])
    })?;
    Ok(BlockId(fnv_1a(&bytes)))
}

fn fnv_1a(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}

/// The id by which a client caches a blob: its XXH64, with a seed of 0.
#[must_use]
pub fn blob_id(blob: &[u8]) -> u64 {
    XxHash64::oneshot(0, blob)
}
