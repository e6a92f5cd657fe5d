//! The world as a whole: its settings, time, rules and dimensions.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod dimension;
mod rules;
mod settings;
mod start;
mod time;

pub use dimension::*;
pub use rules::*;
pub use settings::*;
pub use start::*;
pub use time::*;
