//! A proxy that stands between players and several servers, and moves a player from one to another.
//!
//! A [`Proxy`] makes a [`Session`] of each player, which does all the work. A program that passes packets on by itself
//! can use its parts, which do no I/O: a [`Scene`], and an [`IdMap`](crate::IdMap).

mod bridge;
mod front;
mod games;
mod registries;
mod scene;
mod session;

pub use front::Proxy;
pub use scene::{Fate, Scene};
pub use session::{Event, Session};

use crate::{Error, ErrorKind};

/// One of a session's two peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Side {
    Player,
    Server,
}

impl Side {
    fn other(self) -> Self {
        if self == Self::Player { Self::Server } else { Self::Player }
    }
}

/// A player cannot take a server's world without joining anew.
fn incompatible(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Incompatible, format_args!("the player cannot play on this server: {why}"))
}
