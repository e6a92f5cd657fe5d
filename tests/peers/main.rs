//! Runs binrw and deku beside `#[derive(Wire)]` on each row of `wire-core/docs/binrw-and-deku.md`.
//!
//! A case is a test that is named after the first cell of its row. Its types carry the attributes of each library, so
//! that the values can be compared as they are.

mod bits;
mod compare;
mod context;
mod defaults;
mod derived;
mod enums;
mod functions;
mod layout;
mod lists;
mod order;
mod page;
mod presence;
