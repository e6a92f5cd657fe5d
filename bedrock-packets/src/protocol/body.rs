//! Reads the body of a packet whose type is known.

use wire_core::encoding::{Rest, Seq};
use wire_core::{Decode, Error, ErrorKind, Reader, Result};

use super::header::Header;
use super::packet_type::{Direction, PacketType, check_version};
use super::raw::RawPacket;
use crate::Version;

/// What a codec checks a packet's type against, and needs to word an error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checks {
    pub(super) version: Version,
    /// The direction in which this side sends.
    pub(super) sends: Direction,
    pub(super) checks_direction: bool,
    /// The codec's own heap limit. A reader has a lower one if its packet has only a share of a batch's.
    pub(super) heap: usize,
}

impl Checks {
    /// Reads the body of a `T`, into a `T` or a `Packet`.
    #[inline(always)]
    pub(crate) fn read_body<'de, T: PacketType + Decode<'de> + Into<R>, R>(
        &self,
        reader: &mut Reader<'de>,
    ) -> Result<R> {
        self.admit::<T>(reader)?;
        reader.read_to_end_into::<T, R>().map_err(|error| self.explain(error, T::NAME, reader))
    }

    /// Checks that a `T` exists at this version, and may come from the peer.
    #[inline]
    pub(super) fn admit<T: PacketType>(&self, reader: &Reader<'_>) -> Result<()> {
        check_version::<T>(Some(self.version.to_wire()))?;
        if const { !matches!(T::DIRECTION, Direction::Both) }
            && (self.checks_direction || reader.config().is_strict())
            && T::DIRECTION == self.sends
        {
            return Err(wrong_direction(T::NAME, T::DIRECTION));
        }
        Ok(())
    }

    #[cold]
    fn explain(&self, mut error: Error, name: &'static str, reader: &Reader<'_>) -> Error {
        let heap = reader.config().limits().heap();
        if error.kind() == ErrorKind::LimitExceeded && heap < self.heap {
            error = error.with_note(format_args!("the packet's share of its batch's heap is {heap} bytes"));
        }
        // Bytes left over belong to no field, so that error has no path yet.
        if error.path().is_empty() { error.within(name) } else { error }
    }
}

/// Keeps the body of a packet whose id has no type.
#[cold]
pub(super) fn read_unknown(header: Header, reader: &mut Reader<'_>) -> Result<RawPacket> {
    let unknown =
        reader.tolerate(0, ErrorKind::UnknownValue, format_args!("unknown packet id {}", header.id));
    unknown.map_err(|error| error.within("Packet.header"))?;
    Ok(RawPacket::from_parts(header, reader.read_as::<Seq<Rest>, _>()?))
}

#[cold]
fn wrong_direction(name: &'static str, direction: Direction) -> Error {
    let sender = if direction == Direction::Clientbound { "server" } else { "client" };
    Error::new(ErrorKind::WrongDirection, format_args!("only a {sender} sends this packet"))
        .at(0)
        .within(name)
}
