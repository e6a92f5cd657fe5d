//! Containers, and moving items between them.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod container;
mod equipment;
mod options;
mod request;
mod response;
mod section;
mod transaction;

pub use container::*;
pub use equipment::*;
pub use options::*;
pub use request::*;
pub use response::*;
pub use section::*;
pub use transaction::*;
