//! Where actors are, and how players move.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod actor;
mod auth_input;
mod input;
mod player;

pub use actor::*;
pub use auth_input::*;
pub use input::*;
pub use player::*;
