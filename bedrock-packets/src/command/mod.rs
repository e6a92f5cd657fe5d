//! Commands: declaring them, running them, and command blocks.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod argument;
mod registry;
mod run;

pub use argument::*;
pub use registry::*;
pub use run::*;
