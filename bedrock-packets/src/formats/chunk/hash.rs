//! The hashes that name block states and cache blobs.

use twox_hash::XxHash64;
use wire_core::{Result, Str};

use crate::BlockId;
use crate::nbt::{Compound, Flavor, Tag, TagType, to_blob};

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
    // The hash is that of `{name: name, states: sorted}` as little-endian NBT.
    let hash = const { Fnv::START.bytes(&[TagType::COMPOUND.0, 0, 0]) };
    let hash = match hash.key(TagType::STRING, b"name").and_then(|hash| hash.string(name.as_bytes())) {
        Some(hash) => hash,
        None => hash.written(&"name".into(), &name.into())?,
    };
    let hash = hash.bytes(b"\x0a\x06\0states");
    let hash = if states.iter().is_sorted_by(|a, b| a.0.wire_bytes() < b.0.wire_bytes()) {
        states.iter().try_fold(hash, Fnv::entry)?
    } else {
        // Of duplicate keys the last counts, so it is put first.
        let mut sorted = Vec::from_iter(states.iter().rev());
        sorted.sort_by_key(|(key, _)| key.wire_bytes());
        sorted.dedup_by_key(|(key, _)| key.wire_bytes());
        sorted.into_iter().try_fold(hash, Fnv::entry)?
    };
    Ok(BlockId(hash.bytes(&[TagType::END.0; 2]).0))
}

/// The FNV-1a hash of the bytes so far.
#[derive(Clone, Copy)]
struct Fnv(u32);

impl Fnv {
    const START: Self = Self(0x811c_9dc5);

    const fn bytes(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            (self.0, bytes) = ((self.0 ^ *byte as u32).wrapping_mul(0x0100_0193), rest);
        }
        self
    }

    /// Adds an entry of a compound. One of the three types that the game's states have is hashed where it lies.
    #[inline]
    fn entry(self, (key, value): &(Str, Tag)) -> Result<Self> {
        let usual = self.key(value.tag_type(), key.wire_bytes()).and_then(|hash| match value {
            Tag::Byte(flag) => Some(hash.bytes(&flag.to_le_bytes())),
            Tag::Int(number) => Some(hash.bytes(&number.to_le_bytes())),
            Tag::String(word) => hash.string(word.wire_bytes()),
            _ => None,
        });
        usual.map_or_else(|| self.written(key, value), Ok)
    }

    fn key(self, tag_type: TagType, key: &[u8]) -> Option<Self> {
        self.bytes(&[tag_type.0]).string(key)
    }

    fn string(self, text: &[u8]) -> Option<Self> {
        Some(self.bytes(&u16::try_from(text.len()).ok()?.to_le_bytes()).bytes(text))
    }

    /// Adds any entry, or tells why it can't be written.
    #[cold]
    fn written(self, key: &Str, value: &Tag) -> Result<Self> {
        to_blob(|writer| Flavor::LittleEndian.write_entry(key, value, writer)).map(|bytes| self.bytes(&bytes))
    }
}

/// The id by which a client caches a blob: its XXH64, with a seed of 0.
#[must_use]
pub fn blob_id(blob: &[u8]) -> u64 {
    XxHash64::oneshot(0, blob)
}
