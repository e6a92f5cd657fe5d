//! NBT, the game's format for loosely typed data.

mod raw;

pub use raw::{RawCompound, RawNbt};
