//! The camera: presets, instructions, paths and aim assist.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod aim_assist;
mod easing;
mod instruction;
mod preset;
mod spline;

pub use aim_assist::*;
pub use easing::*;
pub use instruction::*;
pub use preset::*;
pub use spline::*;
