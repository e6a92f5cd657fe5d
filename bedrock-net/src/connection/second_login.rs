//! Keeps a player from logging in another through its proxy, for whom the server would take the proxy to vouch.

use bedrock_packets::PacketType;
use bedrock_packets::connection::{Login, SubClientLogin};

use super::batch::Item;
use crate::{Error, ErrorKind, Result};

pub(crate) fn is_login(id: u16) -> bool {
    matches!(id, Login::ID | SubClientLogin::ID)
}

pub(crate) fn refusal() -> Error {
    Error::new(ErrorKind::Refused, "a second player cannot join through the first's connection")
}

/// A packet whose header is malformed is refused too, since a more lenient server could read it as a login.
pub(super) fn check(mut packets: impl Iterator<Item = Item>) -> Result<()> {
    packets.try_for_each(|item| match item {
        Ok(raw) if is_login(raw.id()) => Err(refusal()),
        Err(error) if !error.bytes().is_empty() => Err(error.into()),
        _ => Ok(()),
    })
}
