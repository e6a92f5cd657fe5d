//! The table of packets, from which the [`Packet`] enum is made.

use wire_core::{Reader, Result, VersionRange, Writer};

use crate::codec::{Tail, read_unknown};
use crate::packet::WritePacket;
use crate::raw::Header;
use crate::{Codec, Direction, PacketInfo, PacketType, RawPacket};

macro_rules! packets {
    ($($id:literal $module:ident::$name:ident $(in $boxed:ident)?, $direction:ident $(, since $since:literal)?;)*) => {
        /// Any packet. Large ones are boxed, and `From` makes it from each packet's type.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "the frequent ones stay unboxed, so that they don't allocate")]
        pub enum Packet {
            $(
                #[doc = concat!("Id ", $id, ".")]
                $name(packets!(@payload $($boxed)? crate::$module::$name)),
            )*
            /// A packet whose id isn't the game's, or is newer than this release.
            Unknown(RawPacket),
        }

        impl Packet {
            /// The id in the header.
            #[must_use]
            pub fn id(&self) -> u16 {
                match self {
                    $(Self::$name(_) => $id,)*
                    Self::Unknown(packet) => packet.id(),
                }
            }

            /// The name of the variant.
            #[must_use]
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => stringify!($name),)*
                    Self::Unknown(_) => "Unknown",
                }
            }

            pub(crate) fn read(codec: &Codec, header: Header, reader: &mut Reader<'_>, tail: Tail) -> Result<Self> {
                match header.id {
                    $($id => read::<crate::$module::$name>(codec, reader, tail),)*
                    _ => read_unknown(header, reader).map(Self::Unknown),
                }
            }
        }

        impl WritePacket for Packet {
            fn write_packet(&self, writer: &mut Writer<'_>) -> Result<()> {
                match self {
                    $(Self::$name(packet) => write::<crate::$module::$name>(packet, writer),)*
                    Self::Unknown(packet) => write(packet, writer),
                }
            }
        }

        pub(crate) const INFOS: &[PacketInfo] = &[$(PacketInfo::of::<crate::$module::$name>()),*];

        $(
            impl PacketType for crate::$module::$name {
                const ID: u16 = $id;
                const NAME: &'static str = stringify!($name);
                const DIRECTION: Direction = Direction::$direction;
                $(const VERSIONS: VersionRange = VersionRange::ALL.with_since(wire_core::Version::new($since));)?
            }

            impl From<crate::$module::$name> for Packet {
                #[inline]
                fn from(packet: crate::$module::$name) -> Self {
                    Self::$name($($boxed::new)?(packet))
                }
            }
        )*
    };
    (@payload Box $ty:ty) => { Box<$ty> };
    (@payload $ty:ty) => { $ty };
}

// Each packet gets a function of its own, so that the dispatch is a jump and needs no stack.

#[inline(never)]
fn read<T: PacketType + for<'de> wire_core::Decode<'de> + Into<Packet>>(
    codec: &Codec,
    reader: &mut Reader<'_>,
    tail: Tail,
) -> Result<Packet> {
    codec.read_body(reader, tail, T::into)
}

#[inline(never)]
fn write<T: WritePacket>(packet: &T, writer: &mut Writer<'_>) -> Result<()> {
    packet.write_packet(writer)
}

impl From<RawPacket> for Packet {
    fn from(packet: RawPacket) -> Self {
        Self::Unknown(packet)
    }
}

packets! {
    39 actor::SetActorData, Clientbound;
    338 camera::CameraSpline, Clientbound;
}
