//! Single blocks and their block actors.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod interaction;
mod shape;
mod update;

pub use interaction::*;
pub use shape::*;
pub use update::*;
