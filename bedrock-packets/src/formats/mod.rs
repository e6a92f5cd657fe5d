//! The formats that packets carry as bytes.

pub mod chunk;
pub mod nbt;
