//! The hashes that name block states and cache blobs.

use std::collections::BTreeMap;

use wire_core::Result;

use crate::BlockId;
use crate::nbt::{Compound, Flavor};

/// The id of a block state in a world whose block ids are hashes. It needs no palette, and holds for as long as
/// the block keeps its name and states.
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
    sorted.extend(states.iter().cloned());
    let state = Compound::new().with("name", name).with("states", Compound::from_iter(sorted));
    Ok(BlockId(fnv_1a(&Flavor::LittleEndian.to_vec(&state.into())?)))
}

fn fnv_1a(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}

const PRIME_1: u64 = 0x9e37_79b1_85eb_ca87;
const PRIME_2: u64 = 0xc2b2_ae3d_27d4_eb4f;
const PRIME_3: u64 = 0x1656_67b1_9e37_79f9;
const PRIME_4: u64 = 0x85eb_ca77_c2b2_ae63;
const PRIME_5: u64 = 0x27d4_eb2f_1656_67c5;

/// The id by which a client caches a blob: its XXH64, with a seed of 0.
#[must_use]
pub fn blob_id(blob: &[u8]) -> u64 {
    let (stripes, rest) = blob.as_chunks();
    let (words, rest) = rest.as_chunks();
    let (halves, bytes) = rest.as_chunks();

    let mut hash = if stripes.is_empty() { PRIME_5 } else { hash_stripes(stripes) };
    hash = hash.wrapping_add(blob.len() as u64);
    for word in words {
        hash ^= round(0, u64::from_le_bytes(*word));
        hash = hash.rotate_left(27).wrapping_mul(PRIME_1).wrapping_add(PRIME_4);
    }
    for half in halves {
        hash ^= u64::from(u32::from_le_bytes(*half)).wrapping_mul(PRIME_1);
        hash = hash.rotate_left(23).wrapping_mul(PRIME_2).wrapping_add(PRIME_3);
    }
    for byte in bytes {
        hash ^= u64::from(*byte).wrapping_mul(PRIME_5);
        hash = hash.rotate_left(11).wrapping_mul(PRIME_1);
    }
    hash = (hash ^ hash >> 33).wrapping_mul(PRIME_2);
    hash = (hash ^ hash >> 29).wrapping_mul(PRIME_3);
    hash ^ hash >> 32
}

fn hash_stripes(stripes: &[[u8; 32]]) -> u64 {
    let mut lanes = [PRIME_1.wrapping_add(PRIME_2), PRIME_2, 0, PRIME_1.wrapping_neg()];
    for stripe in stripes {
        for (lane, word) in lanes.iter_mut().zip(stripe.as_chunks().0) {
            *lane = round(*lane, u64::from_le_bytes(*word));
        }
    }
    let rotated = lanes.iter().zip([1, 7, 12, 18]).map(|(lane, bits)| lane.rotate_left(bits));
    let merge = |hash: u64, lane| (hash ^ round(0, lane)).wrapping_mul(PRIME_1).wrapping_add(PRIME_4);
    lanes.into_iter().fold(rotated.fold(0, u64::wrapping_add), merge)
}

fn round(lane: u64, word: u64) -> u64 {
    lane.wrapping_add(word.wrapping_mul(PRIME_2)).rotate_left(31).wrapping_mul(PRIME_1)
}
