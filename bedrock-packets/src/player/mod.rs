//! Players: who they are, what they may do, and what they do.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod ability;
mod action;
mod list;
mod skin;
mod state;

pub use ability::*;
pub use action::*;
pub use list::*;
pub use skin::*;
pub use state::*;
