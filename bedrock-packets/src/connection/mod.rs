//! Joining and leaving a server.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod handshake;
mod reason;
mod session;

pub use handshake::*;
pub use reason::*;
pub use session::*;
