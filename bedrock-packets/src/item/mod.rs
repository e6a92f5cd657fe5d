//! Items, and the registries that describe them.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod registry;
mod stack;
mod usage;
mod user_data;

pub use registry::*;
pub use stack::*;
pub use usage::*;
pub use user_data::*;
