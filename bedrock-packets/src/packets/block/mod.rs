//! Single blocks and their block actors.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod interaction;
mod shape;
mod update;

pub use interaction::{
    AnvilDamage, BlockPickRequest, LecternUpdate, OpenSign, PlayerToggleCrafterSlotRequest,
};
pub use shape::{VoxelShape, VoxelShapes};
pub use update::{
    BlockActorData, BlockChange, BlockEvent, BlockTransition, UpdateBlock, UpdateBlockSynced, UpdateFlags,
    UpdateSubChunkBlocks,
};
