//! Diagnostics, telemetry, scripts and tests.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod achievement;
mod memory;
mod performance;
mod telemetry;
mod tools;

pub use achievement::*;
pub use memory::*;
pub use performance::*;
pub use telemetry::*;
pub use tools::*;
