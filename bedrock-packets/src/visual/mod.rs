//! Particles, weather, fog, lighting and shapes drawn in the world.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod environment;
mod event;
mod event_kind;
mod graphics;
mod shape;

pub use environment::*;
pub use event::*;
pub use event_kind::*;
pub use graphics::*;
pub use shape::*;
