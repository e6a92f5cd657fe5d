//! What makes a type a packet.

use std::rc::Rc;
use std::sync::Arc;

use wire_core::schema::Schema;
use wire_core::{Describe, Encode, Error, ErrorKind, Result, VersionRange, Writer};

use super::header::Header;
use super::malformed::MalformedPacket;
use super::raw::RawPacket;

/// Who sends a packet. It is advice: the game sends a few the other way, so only a
/// [`Codec`](crate::Codec) that is asked to will check it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// From the server to a client.
    Clientbound,
    /// From a client to the server.
    Serverbound,
    /// Either way, or not known to be only one way.
    Both,
}

/// A type that is the body of a packet. Implement it to send one of your own through a [`Codec`](crate::Codec).
///
/// ```
/// use bedrock_packets::{Codec, PacketType, Version};
///
/// #[derive(wire_core::Wire)]
/// struct Latency {
///     #[wire(varuint)]
///     millis: u32,
/// }
///
/// impl PacketType for Latency {
///     const ID: u16 = 900;
/// }
///
/// let codec = Codec::server(Version::V2207);
/// let bytes = codec.to_bytes(&Latency { millis: 40 })?;
/// assert_eq!(bytes, [0x84, 0x07, 40][..]);
/// assert_eq!(codec.decode_as::<Latency>(&bytes)?.millis, 40);
/// # Ok::<(), bedrock_packets::Error>(())
/// ```
pub trait PacketType: Encode + Describe {
    /// The id in the header, at most 1023. The game leaves 200 to 299 to others, and has none above 400 so far.
    const ID: u16;
    /// The name in errors. By default, that of the type.
    const NAME: &'static str = match Self::SCHEMA {
        Schema::Struct(schema) => schema.name,
        Schema::Enum(_, schema) => schema.name,
        _ => "Packet",
    };
    /// Who may send it, where a codec checks that.
    const DIRECTION: Direction = Direction::Both;
    /// Who sends it in ordinary play. It is narrower than `DIRECTION` if the game would also take it the other way.
    const USUAL_DIRECTION: Direction = Self::DIRECTION;
    /// The versions that have it.
    const VERSIONS: VersionRange = VersionRange::ALL;
}

/// Anything that can be sent: a [`PacketType`], a [`Packet`](crate::Packet) or a [`RawPacket`], or a pointer to one.
/// It cannot be implemented directly.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a packet",
    note = "to give a `#[derive(Wire)]` type a packet id, implement `bedrock_packets::PacketType` for it"
)]
pub trait EncodePacket: WritePacket {}

#[diagnostic::do_not_recommend]
impl<T: PacketType> EncodePacket for T {}
impl EncodePacket for RawPacket {}

pub(super) use sealed::WritePacket;

mod sealed {
    pub trait WritePacket {
        /// Writes the header, then the body.
        fn write_packet(&self, writer: &mut wire_core::Writer<'_>) -> wire_core::Result<()>;

        /// The id, unless the packet is raw.
        fn typed_id(&self) -> Option<u16>;
    }
}

/// A packet with its header, as a value.
pub(super) struct Whole<'a, T: ?Sized>(pub(super) &'a T);

impl<T: WritePacket + ?Sized> Encode for Whole<'_, T> {
    const IS_ENVELOPE: bool = true;

    #[inline(always)]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.0.write_packet(writer)
    }
}

/// So that a packet with no size of its own can become a `dyn WritePacket`.
impl<T: WritePacket + ?Sized> WritePacket for Whole<'_, T> {
    #[inline]
    fn write_packet(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.0.write_packet(writer)
    }

    #[inline]
    fn typed_id(&self) -> Option<u16> {
        self.0.typed_id()
    }
}

impl<T: PacketType> WritePacket for T {
    #[inline(always)]
    fn write_packet(&self, writer: &mut Writer<'_>) -> Result<()> {
        check_version::<T>(writer.version())?;
        Header::new(T::ID).write(writer)?;
        self.encode(writer)
    }

    #[inline]
    fn typed_id(&self) -> Option<u16> {
        Some(T::ID)
    }
}

impl WritePacket for RawPacket {
    #[inline]
    fn write_packet(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.header.write(writer)?;
        writer.write_bytes(self.body());
        Ok(())
    }

    #[inline]
    fn typed_id(&self) -> Option<u16> {
        None
    }
}

impl WritePacket for Box<MalformedPacket> {
    fn write_packet(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_bytes(&self.bytes);
        Ok(())
    }

    fn typed_id(&self) -> Option<u16> {
        None
    }
}

/// Makes the pointers to a `$packet` sendable, for a type that is no `PacketType`.
macro_rules! send_through_pointers {
    ($packet:ty) => {
        send_through_pointers!(@each &$packet, &mut $packet, Box<$packet>, std::rc::Rc<$packet>, std::sync::Arc<$packet>);
    };
    (@each $($pointer:ty),*) => {$(
        impl EncodePacket for $pointer {}

        impl WritePacket for $pointer {
            #[inline]
            fn write_packet(&self, writer: &mut Writer<'_>) -> Result<()> {
                (**self).write_packet(writer)
            }

            #[inline]
            fn typed_id(&self) -> Option<u16> {
                (**self).typed_id()
            }
        }
    )*};
}
pub(super) use send_through_pointers;

send_through_pointers!(RawPacket);

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: PacketType> PacketType for $pointer {
            const ID: u16 = T::ID;
            const NAME: &'static str = T::NAME;
            const DIRECTION: Direction = T::DIRECTION;
            const USUAL_DIRECTION: Direction = T::USUAL_DIRECTION;
            const VERSIONS: VersionRange = T::VERSIONS;
        }
    )*};
}
pointers!(&T, &mut T, Box<T>, Rc<T>, Arc<T>);

#[inline]
pub(super) fn check_version<T: PacketType>(version: Option<wire_core::Version>) -> Result<()> {
    #[cold]
    fn missing(version: wire_core::Version, name: &'static str, versions: VersionRange) -> Error {
        let message = format_args!("version {version} lacks the packet `{name}`, which exists {versions}");
        Error::new(ErrorKind::NotInVersion, message).at(0).within(name)
    }

    if const { T::VERSIONS.since().is_some() || T::VERSIONS.until().is_some() }
        && let Some(version) = version.filter(|&version| !T::VERSIONS.contains(version))
    {
        return Err(missing(version, T::NAME, T::VERSIONS));
    }
    Ok(())
}
