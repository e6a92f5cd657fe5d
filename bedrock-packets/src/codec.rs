//! Bytes to packets and back, for one side of a connection at one version.

use bytes::Bytes;
use wire_core::encoding::{Rest, Seq};
use wire_core::{Buffer, Config, Decode, Error, ErrorKind, Limits, Reader, Result};

use crate::packet::check_version;
use crate::raw::Header;
use crate::{Direction, EncodePacket, Packet, PacketType, RawPacket, Version};

/// Encodes and decodes packets at one version. It holds no state, and is cheap to copy.
///
/// A packet's bytes are its header and then its body, as they lie inside a batch.
#[derive(Clone, Copy, Debug)]
pub struct Codec {
    config: Config,
    version: Version,
    /// The direction in which this side sends.
    sends: Direction,
    checks_direction: bool,
}

impl Codec {
    /// For a server, which reads what anyone may send: 32 MiB of heap for a packet, and nesting of 128.
    #[inline]
    #[must_use]
    pub fn server(version: Version) -> Self {
        let limits = Limits::new().with_heap(32 << 20).with_depth(128);
        Self::new(version, Direction::Clientbound, Config::new().with_limits(limits))
    }

    /// For a client, which reads what a server sends: 256 MiB of heap for a packet, and nesting of 512. Like the
    /// game, it keeps the low bits of a varint that is too wide for its field.
    #[inline]
    #[must_use]
    pub fn client(version: Version) -> Self {
        let limits = Limits::new().with_heap(256 << 20).with_depth(512);
        Self::new(
            version,
            Direction::Serverbound,
            Config::new().with_limits(limits).with_truncating_varints(true),
        )
    }

    #[inline]
    fn new(version: Version, sends: Direction, config: Config) -> Self {
        Self { config: config.with_version(version), version, sends, checks_direction: false }
    }

    /// Sets the version.
    #[must_use]
    pub fn with_version(self, version: Version) -> Self {
        Self { config: self.config.with_version(version), version, ..self }
    }

    /// Sets the limits for decoding one packet.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { config: self.config.with_limits(limits), ..self }
    }

    /// Strict mode, for anti-cheat: decoding fails on what is otherwise tolerated, and the error says what and
    /// where. That is padded varints, bools above 1, invalid UTF-8, unknown values, flags and packet ids, names in
    /// another letter case, floats that aren't finite, and packets in the wrong direction.
    #[must_use]
    pub fn with_strict(self, strict: bool) -> Self {
        Self { config: self.config.with_strict(strict), ..self }
    }

    /// Whether decoding refuses a packet that only this side sends. Strict mode always does.
    #[must_use]
    pub fn with_direction_check(self, checks_direction: bool) -> Self {
        Self { checks_direction, ..self }
    }

    /// The version.
    #[inline]
    #[must_use]
    pub fn version(&self) -> Version {
        self.version
    }

    /// The limits for decoding one packet.
    #[must_use]
    pub fn limits(&self) -> Limits {
        self.config.limits()
    }

    /// The version, limits and tolerance, to encode or decode a part of a packet with.
    #[inline]
    #[must_use]
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Decodes a packet. One with an unknown id becomes [`Packet::Unknown`].
    ///
    /// # Errors
    ///
    /// If the packet is malformed, exceeds a limit, has bytes left over, or doesn't exist at this version.
    #[inline]
    pub fn decode(&self, bytes: &Bytes) -> Result<Packet> {
        let mut reader = Reader::shared(bytes, &self.config);
        let header = Header::read(&mut reader)?;
        Packet::read(self, header, &mut reader, Tail::Refuse)
    }

    /// Decodes a packet that may have bytes after its last field, and returns those too.
    ///
    /// # Errors
    ///
    /// If the packet is malformed, exceeds a limit, or doesn't exist at this version.
    pub fn decode_prefix(&self, bytes: &Bytes) -> Result<(Packet, Bytes)> {
        let mut reader = Reader::shared(bytes, &self.config);
        let header = Header::read(&mut reader)?;
        let packet = Packet::read(self, header, &mut reader, Tail::Leave)?;
        Ok((packet, bytes.slice_ref(reader.rest())))
    }

    /// Decodes a packet of a known type, which may be one of your own.
    ///
    /// # Errors
    ///
    /// As for [`decode`](Self::decode), or if the header has another id.
    #[inline]
    pub fn decode_as<'de, T: PacketType + Decode<'de>>(&self, bytes: &'de Bytes) -> Result<T> {
        let mut reader = Reader::shared(bytes, &self.config);
        expect_id::<T>(Header::read(&mut reader)?.id)?;
        self.read_body::<T, T>(&mut reader, Tail::Refuse)
    }

    /// Decodes the body of a raw packet. Offsets in errors count its header too.
    ///
    /// # Errors
    ///
    /// As for [`decode`](Self::decode).
    #[inline]
    pub fn decode_raw(&self, packet: &RawPacket) -> Result<Packet> {
        Packet::read(self, packet.header, &mut self.body_reader(packet), Tail::Refuse)
    }

    /// Decodes the body of a raw packet of a known type, which may be one of your own.
    ///
    /// # Errors
    ///
    /// As for [`decode_as`](Self::decode_as).
    #[inline]
    pub fn decode_raw_as<'de, T: PacketType + Decode<'de>>(&self, packet: &'de RawPacket) -> Result<T> {
        expect_id::<T>(packet.id())?;
        self.read_body::<T, T>(&mut self.body_reader(packet), Tail::Refuse)
    }

    /// Appends a packet to a `BytesMut` or a `Vec<u8>`. Fields that this version lacks are left out.
    ///
    /// # Errors
    ///
    /// If this version lacks the packet or a value in it, or a length doesn't fit its prefix. The buffer is then
    /// as it was.
    #[inline]
    pub fn encode<P: EncodePacket + ?Sized>(&self, packet: &P, out: &mut impl Buffer) -> Result<()> {
        self.config.write(out, |writer| packet.write_packet(writer))
    }

    /// Encodes a packet into a new buffer.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode).
    pub fn to_bytes<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<Bytes> {
        let mut out = Vec::new();
        self.encode(packet, &mut out)?;
        Ok(out.into())
    }

    /// Encodes a packet once, to send it many times or to address it to a split-screen player.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode).
    pub fn to_raw<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<RawPacket> {
        RawPacket::from_bytes(self.to_bytes(packet)?)
    }

    #[inline]
    pub(crate) fn body_reader<'de>(&self, packet: &'de RawPacket) -> Reader<'de> {
        Reader::shared(packet.body(), &self.config).with_offset(packet.header.len())
    }

    /// Reads the body of a `T`, into a `T` or a `Packet`.
    #[inline]
    pub(crate) fn read_body<'de, T: PacketType + Decode<'de> + Into<R>, R>(
        &self,
        reader: &mut Reader<'de>,
        tail: Tail,
    ) -> Result<R> {
        check_version::<T>(Some(self.version.to_wire()))?;
        if T::DIRECTION != Direction::Both
            && (self.checks_direction || self.config.is_strict())
            && T::DIRECTION == self.sends
        {
            return Err(wrong_direction(T::NAME, T::DIRECTION));
        }
        match tail {
            Tail::Refuse => reader.read_to_end_into::<T, R>().map_err(|error| named(error, T::NAME)),
            Tail::Leave => T::decode(reader).map(T::into),
        }
    }
}

/// What to do about bytes after a packet's last field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tail {
    Refuse,
    Leave,
}

/// Keeps the body of a packet whose id has no type.
#[cold]
pub(crate) fn read_unknown(header: Header, reader: &mut Reader<'_>) -> Result<RawPacket> {
    let unknown =
        reader.tolerate(0, ErrorKind::UnknownValue, format_args!("unknown packet id {}", header.id));
    unknown.map_err(|error| error.within("Packet.header"))?;
    Ok(RawPacket::from_parts(header, reader.read_as::<Seq<Rest>, _>()?))
}

#[inline]
fn expect_id<T: PacketType>(id: u16) -> Result<()> {
    #[cold]
    fn mismatch(found: u16, expected: u16, name: &'static str) -> Error {
        Error::new(ErrorKind::BadMagic, format_args!("expected the packet id {expected}, found {found}"))
            .at(0)
            .within(name)
    }

    if id == T::ID { Ok(()) } else { Err(mismatch(id, T::ID, T::NAME)) }
}

/// Bytes left over belong to no field, so that error has no path yet.
#[cold]
fn named(error: Error, name: &'static str) -> Error {
    if error.path().is_empty() { error.within(name) } else { error }
}

#[cold]
fn wrong_direction(name: &'static str, direction: Direction) -> Error {
    let sender = if direction == Direction::Clientbound { "server" } else { "client" };
    Error::new(ErrorKind::WrongDirection, format_args!("only a {sender} sends this packet"))
        .at(0)
        .within(name)
}
