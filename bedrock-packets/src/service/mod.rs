//! What lies around the game: the store, parties, matchmaking and presence.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod social;
mod store;

pub use social::*;
pub use store::*;
