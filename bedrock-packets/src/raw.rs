//! A packet's header, and a packet whose body is left as bytes.

use bytes::Bytes;
use wire_core::encoding::{As, VarUint};
use wire_core::{Config, Error, ErrorKind, Reader, Result, Writer};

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
    sender: SubClient,
    target: SubClient,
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

    #[inline]
    fn bits(self) -> u16 {
        self.id | u16::from(self.sender.0) << 10 | u16::from(self.target.0) << 12
    }

    /// The size of the header as it is written.
    pub(crate) fn len(self) -> usize {
        if self.bits() < 0x80 { 1 } else { 2 }
    }
}

/// A packet's header and its undecoded body: what a batch yields, and what a proxy forwards.
///
/// [`Codec::decode_raw`](crate::Codec::decode_raw) decodes it, and [`Codec::encode`](crate::Codec::encode) writes
/// it as it is. It alone keeps the two sub-client fields of split screen.
///
/// ```
/// use bedrock_packets::RawPacket;
///
/// let packet = RawPacket::from_bytes(vec![0x81, 0x09, 0x01].into())?;
/// assert_eq!((packet.id(), packet.sender().index(), &packet.body()[..]), (129, 1, &[1][..]));
/// # Ok::<(), bedrock_packets::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RawPacket {
    pub(crate) header: Header,
    body: Bytes,
}

impl RawPacket {
    /// A packet from and for the primary player. An id above 1023 fails when it is encoded.
    #[inline]
    #[must_use]
    pub fn new(id: u16, body: impl Into<Bytes>) -> Self {
        Self { header: Header::new(id), body: body.into() }
    }

    /// Splits a packet into its header and its body, without copying.
    ///
    /// # Errors
    ///
    /// If the header is missing or malformed.
    #[inline]
    pub fn from_bytes(mut bytes: Bytes) -> Result<Self> {
        let (header, header_len) = {
            let mut reader = Reader::new(&bytes, &Config::new());
            (Header::read(&mut reader)?, reader.position())
        };
        bytes::Buf::advance(&mut bytes, header_len);
        Ok(Self { header, body: bytes })
    }

    pub(crate) fn from_parts(header: Header, body: Bytes) -> Self {
        Self { header, body }
    }

    /// The packet id. Compare it with a type's [`ID`](crate::PacketType::ID).
    #[inline]
    #[must_use]
    pub fn id(&self) -> u16 {
        self.header.id
    }

    /// The split-screen player who sent it.
    #[inline]
    #[must_use]
    pub fn sender(&self) -> SubClient {
        self.header.sender
    }

    /// The split-screen player whom it is for.
    #[inline]
    #[must_use]
    pub fn target(&self) -> SubClient {
        self.header.target
    }

    /// The bytes after the header.
    #[inline]
    #[must_use]
    pub fn body(&self) -> &Bytes {
        &self.body
    }

    /// Sets the split-screen player who sent it.
    #[must_use]
    pub fn with_sender(mut self, sender: SubClient) -> Self {
        self.header.sender = sender;
        self
    }

    /// Sets the split-screen player whom it is for.
    #[must_use]
    pub fn with_target(mut self, target: SubClient) -> Self {
        self.header.target = target;
        self
    }
}
