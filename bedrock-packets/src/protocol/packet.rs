//! The [`Packet`] enum, made from the table.

use wire_core::{Error, ErrorKind, Loss, Reader, Result, Visit, Writer};

use super::body::{Checks, read_unknown};
use super::header::Header;
use super::malformed::MalformedPacket;
use super::packet_type::{
    EncodePacket, PacketType, Whole, WritePacket, check_version, send_through_pointers,
};
use super::raw::RawPacket;
use super::table::with_table;
use crate::Version;

type Read = fn(&Checks, &mut Reader<'_>) -> Result<Packet>;

macro_rules! packets {
    ($($id:literal $module:ident::$name:ident $(in $boxed:ident)?, $($rest:ident $($version:literal)?),+;)*) => {
        /// Any packet. Large ones are boxed, and `From` makes it from each packet's type. `TryFrom` takes
        /// that out again, or gives the `Packet` back as its error.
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
            /// A packet that didn't decode. A [`Codec`](crate::Codec) gives an error for it, and a connection of
            /// bedrock-net gives this. Its id is 0 if its header is malformed too.
            Malformed(Box<MalformedPacket>),
        }

        impl Packet {
            /// The id in the header.
            #[must_use]
            pub fn id(&self) -> u16 {
                match self {
                    $(Self::$name(_) => $id,)*
                    Self::Unknown(packet) => packet.id(),
                    Self::Malformed(packet) => packet.id().unwrap_or(0),
                }
            }

            /// The name of the variant.
            #[must_use]
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => stringify!($name),)*
                    Self::Unknown(_) => "Unknown",
                    Self::Malformed(_) => "Malformed",
                }
            }

            /// Calls `visitor` on each `T` in the packet, as [`Visit`] does. An `Unknown` one has none.
            pub fn visit<T: 'static>(&mut self, mut visitor: impl FnMut(&mut T)) {
                self.visit_fields(&mut visitor);
            }

            fn visit_fields<T: 'static>(&mut self, visitor: &mut dyn FnMut(&mut T)) {
                match self {
                    $(Self::$name(packet) => packet.visit(visitor),)*
                    Self::Unknown(_) | Self::Malformed(_) => {}
                }
            }

            pub(super) fn can_hold<T: 'static>(id: u16) -> bool {
                match id {
                    $($id => crate::$module::$name::can_hold::<T>(),)*
                    _ => false,
                }
            }

            #[inline]
            pub(super) fn fit_fields(&mut self, version: Version, report: &mut dyn FnMut(Loss<'_>)) -> Result<()> {
                match self {
                    $(Self::$name(packet) => fit(packet, version, report),)*
                    Self::Unknown(_) | Self::Malformed(_) => Ok(()),
                }
            }

            #[inline]
            pub(crate) fn read(checks: &Checks, header: Header, reader: &mut Reader<'_>) -> Result<Self> {
                match READERS.get(usize::from(header.id)) {
                    Some(Some(read)) => read(checks, reader),
                    _ => read_unknown(header, reader).map(Self::Unknown),
                }
            }
        }

        /// By id, the function that reads a packet.
        #[allow(clippy::indexing_slicing, reason = "it runs in the compiler")]
        static READERS: [Option<Read>; *[$($id),*].last().unwrap() + 1] = {
            let mut readers: [Option<Read>; _] = [None; _];
            $(readers[$id] = Some(read::<crate::$module::$name>);)*
            readers
        };

        /// The place of each variant in `WRITERS`.
        enum Index {
            $($name,)*
            Unknown,
            Malformed,
        }

        /// One call through this table costs less than a call and then a jump.
        static WRITERS: [fn(&Packet, &mut Writer<'_>) -> Result<()>; Index::Malformed as usize + 1] = [
            $(packets!(@writer $name),)*
            packets!(@writer Unknown),
            packets!(@writer Malformed),
        ];

        impl WritePacket for Packet {
            #[inline]
            #[allow(clippy::indexing_slicing, reason = "the table has a place for each index")]
            fn write_packet(&self, writer: &mut Writer<'_>) -> Result<()> {
                let index = match self {
                    $(Self::$name(_) => Index::$name,)*
                    Self::Unknown(_) => Index::Unknown,
                    Self::Malformed(_) => Index::Malformed,
                };
                WRITERS[index as usize](self, writer)
            }

            #[inline]
            fn typed_id(&self) -> Option<u16> {
                (!matches!(self, Self::Unknown(_) | Self::Malformed(_))).then(|| self.id())
            }
        }

        $(
            impl From<crate::$module::$name> for Packet {
                #[inline]
                fn from(packet: crate::$module::$name) -> Self {
                    Self::$name($($boxed::new)?(packet))
                }
            }

            impl TryFrom<Packet> for crate::$module::$name {
                type Error = Packet;

                #[inline]
                fn try_from(packet: Packet) -> Result<Self, Packet> {
                    if let Packet::$name(it) = packet { Ok(packets!(@unbox it $($boxed)?)) } else { Err(packet) }
                }
            }
        )*
    };
    // Not a closure, whose call through a pointer would be one more function to optimize.
    (@writer $name:ident) => {{
        fn write_variant(packet: &Packet, writer: &mut Writer<'_>) -> Result<()> {
            if let Packet::$name(packet) = packet { write(packet, writer) } else { wrong_writer() }
        }
        write_variant
    }};
    (@payload Box $ty:ty) => { Box<$ty> };
    (@payload $ty:ty) => { $ty };
    (@unbox $packet:ident Box) => { *$packet };
    (@unbox $packet:ident) => { $packet };
}
with_table!(packets);

impl EncodePacket for Packet {}
send_through_pointers!(Packet);

fn read<T: PacketType + for<'de> wire_core::Decode<'de> + Into<Packet>>(
    checks: &Checks,
    reader: &mut Reader<'_>,
) -> Result<Packet> {
    checks.read_body::<T, Packet>(reader)
}

#[inline(always)]
fn write<T: WritePacket>(packet: &T, writer: &mut Writer<'_>) -> Result<()> {
    // `Writer::write` is what keeps the cursor in registers.
    writer.write(&Whole(packet))
}

fn fit<T: PacketType + Visit>(
    packet: &mut T,
    version: Version,
    report: &mut dyn FnMut(Loss<'_>),
) -> Result<()> {
    check_version::<T>(Some(version.to_wire()))?;
    wire_core::fit(packet, version, report)
}

/// `WRITERS` is in the order of `Index`, so no writer is given another variant than its own.
#[cold]
#[inline(never)]
fn wrong_writer() -> Result<()> {
    Err(Error::new(ErrorKind::Invalid, "the packet was given to the writer of another packet"))
}

impl From<RawPacket> for Packet {
    fn from(packet: RawPacket) -> Self {
        Self::Unknown(packet)
    }
}

impl From<MalformedPacket> for Packet {
    fn from(packet: MalformedPacket) -> Self {
        Self::Malformed(packet.into())
    }
}
