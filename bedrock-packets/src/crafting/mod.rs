//! Recipes and enchanting.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod enchanting;
mod recipe;
mod selection;

pub use enchanting::*;
pub use recipe::*;
pub use selection::*;
