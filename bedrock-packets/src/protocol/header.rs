//! What comes before each packet's body.

use wire_core::encoding::{As, VarUint};
use wire_core::{Error, ErrorKind, Reader, Result, Writer};

use crate::types::varint;

/// Which of the up to four split-screen players on a connection a packet is from or for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SubClient(u8);

impl SubClient {
    /// The player who made the connection, and the only one without split screen.
    pub const PRIMARY: Self = Self(0);

    /// The player with an index from 0 to 3.
    #[must_use]
    pub const fn new(index: u8) -> Option<Self> {
        if index < 4 { Some(Self(index)) } else { None }
    }

    /// The index, from 0 to 3.
    #[must_use]
    pub const fn index(self) -> u8 {
        self.0
    }
}

/// The varuint before each packet: ten bits of id, then two for the sender and two for the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) id: u16,
    pub(super) sender: SubClient,
    pub(super) target: SubClient,
}

impl Header {
    const MAX_ID: u16 = 0x3ff;

    #[inline]
    pub(crate) const fn new(id: u16) -> Self {
        Self { id, sender: SubClient::PRIMARY, target: SubClient::PRIMARY }
    }

    #[inline]
    pub(crate) fn read(reader: &mut Reader<'_>) -> Result<Self> {
        match reader.read_as::<As<u32, VarUint>, u32>() {
            Ok(bits @ ..0x4000) => Ok(Self {
                id: (bits & 0x3ff) as u16,
                sender: SubClient((bits >> 10 & 3) as u8),
                target: SubClient((bits >> 12 & 3) as u8),
            }),
            other => Err(Self::malformed(other)),
        }
    }

    #[cold]
    fn malformed(read: Result<u32>) -> Error {
        let too_wide = |bits| {
            Error::new(ErrorKind::OutOfRange, format_args!("the header {bits:#x} is wider than 14 bits"))
        };
        read.map_or_else(|error| error, too_wide).at(0).within("Packet.header")
    }

    #[inline]
    pub(crate) fn write(self, writer: &mut Writer<'_>) -> Result<()> {
        #[cold]
        fn too_large(id: u16) -> Error {
            let message = format_args!("the packet id {id} is above {}", Header::MAX_ID);
            Error::new(ErrorKind::OutOfRange, message).within("Packet.header")
        }

        if self.id > Self::MAX_ID {
            return Err(too_large(self.id));
        }
        writer.write_as::<VarUint, u16>(&self.bits())
    }

    pub(super) fn encoded(self) -> varint::Encoded {
        varint::Encoded::unsigned(self.bits().into())
    }

    #[inline]
    fn bits(self) -> u16 {
        self.id | u16::from(self.sender.0) << 10 | u16::from(self.target.0) << 12
    }

    /// The size of the header as it is written.
    #[inline]
    pub(crate) fn len(self) -> usize {
        varint::len(self.bits().into())
    }
}
