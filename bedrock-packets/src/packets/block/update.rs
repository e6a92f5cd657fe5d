//! Changes to blocks.

use bitflags::bitflags;
use wire_core::Wire;
use wire_core::encoding::VarUint;

use crate::encoding::Unsigned;
use crate::nbt::RawNbt;
use crate::{BlockId, BlockPos, UniqueId};

/// Sets one block. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateBlock {
    pub position: BlockPos,
    /// To remove a block, send the id of air. A sign's text and other NBT follow in a [`BlockActorData`].
    pub block: BlockId,
    pub flags: UpdateFlags,
    /// Each place holds two blocks. Layer 0 is the block itself, and layer 1 the water in a waterlogged one.
    #[wire(varuint)]
    pub layer: u32,
}

impl Default for UpdateBlock {
    fn default() -> Self {
        Self {
            position: BlockPos::default(),
            block: BlockId::default(),
            flags: UpdateFlags::NETWORK,
            layer: 0,
        }
    }
}

bitflags! {
    /// What the client does when a block changes. `NETWORK` alone is usual.
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[wire(le, flags(varuint), visit)]
    pub struct UpdateFlags: u32 {
        const NEIGHBORS = 1;
        const NETWORK = 1 << 1;
        const NO_GRAPHIC = 1 << 2;
        /// Sources differ: PrismarineJS has this bit, and gophertunnel and PocketMine the one below it.
        const PRIORITY = 1 << 4;
    }
}

/// Sets a block at the moment that an actor, such as falling sand, appears or lands. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateBlockSynced {
    pub position: BlockPos,
    pub block: BlockId,
    pub flags: UpdateFlags,
    #[wire(varuint)]
    pub layer: u32,
    #[wire(with = Unsigned<VarUint>)]
    pub actor: UniqueId,
    #[wire(oneof(tag = varuint64))]
    pub transition: BlockTransition,
}

impl Default for UpdateBlockSynced {
    fn default() -> Self {
        Self {
            position: BlockPos::default(),
            block: BlockId::default(),
            flags: UpdateFlags::NETWORK,
            layer: 0,
            actor: UniqueId(0),
            transition: BlockTransition::default(),
        }
    }
}

/// Whether a block turns into an actor, or an actor into a block.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum BlockTransition {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    BlockToActor,
    #[wire(tag = 2)]
    ActorToBlock,
    #[wire(other)]
    Other(u64),
}

/// Sets many blocks of one sub-chunk. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateSubChunkBlocks {
    pub position: BlockPos,
    pub blocks: Vec<BlockChange>,
    /// Those of layer 1.
    pub extra_blocks: Vec<BlockChange>,
}

/// One block of an [`UpdateSubChunkBlocks`].
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BlockChange {
    pub position: BlockPos,
    pub block: BlockId,
    pub flags: UpdateFlags,
    /// As in [`UpdateBlockSynced`], or 0.
    #[wire(with = Unsigned<VarUint>)]
    pub actor: UniqueId,
    pub transition: BlockTransition,
}

impl Default for BlockChange {
    fn default() -> Self {
        Self {
            position: BlockPos::default(),
            block: BlockId::default(),
            flags: UpdateFlags::NETWORK,
            actor: UniqueId(0),
            transition: BlockTransition::default(),
        }
    }
}

/// Animates a block, as when a chest opens. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BlockEvent {
    pub position: BlockPos,
    #[wire(varint)]
    pub kind: i32,
    #[wire(varint)]
    pub value: i32,
}

/// Sets the NBT of a block actor. The client sends it when a sign is edited.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BlockActorData {
    pub position: BlockPos,
    pub data: RawNbt,
}
