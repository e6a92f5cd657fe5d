//! Items, and the registry that gives their ids.

mod user_data;

pub use user_data::*;
