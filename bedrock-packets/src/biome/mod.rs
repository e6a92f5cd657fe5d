//! Biomes, and the rules by which a client can generate terrain itself.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod definition;
mod generation;
mod surface;

pub use definition::*;
pub use generation::*;
pub use surface::*;
