//! Actors: every player, mob, item and projectile in the world.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod attribute;
mod data;
mod event;
mod flag;
mod key;
mod kind;
mod link;
mod property;
mod spawn;

pub use attribute::*;
pub use data::*;
pub use event::*;
pub use flag::*;
pub use key::*;
pub use kind::*;
pub use link::*;
pub use property::*;
pub use spawn::*;
