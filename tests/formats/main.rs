//! NBT, item data and chunks.
