//! Forms, the HUD and other screens.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod data_driven;
mod form;
mod hud;
mod screen;

pub use data_driven::*;
pub use form::*;
pub use hud::*;
pub use screen::*;
