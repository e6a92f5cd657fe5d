//! Bytes to packets and back, for one side of a connection at one version.

use bytes::Bytes;
use wire_core::{Buffer, Config, Decode, Error, ErrorKind, Limits, Reader, Result};

use super::body::Checks;
use super::header::Header;
use super::packet::Packet;
use super::packet_type::{Direction, EncodePacket, PacketType, Whole};
use super::raw::{HeapShare, RawPacket};
use super::shields::Shields;
use crate::Version;

/// Encodes and decodes packets at one version. It holds no state, and is cheap to copy.
///
/// A packet's bytes are its header and then its body, as they lie inside a batch.
#[derive(Clone, Copy, Debug)]
pub struct Codec {
    config: Config,
    checks: Checks,
    pub(super) shields: Option<Shields>,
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
        Self {
            config: config.with_version(version),
            checks: Checks { version, sends, checks_direction: false, heap: config.limits().heap() },
            shields: None,
        }
    }

    /// Sets the version.
    #[must_use]
    pub fn with_version(self, version: Version) -> Self {
        Self { config: self.config.with_version(version), checks: Checks { version, ..self.checks }, ..self }
    }

    /// Sets the limits for decoding one packet.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self {
            config: self.config.with_limits(limits),
            checks: Checks { heap: limits.heap(), ..self.checks },
            ..self
        }
    }

    /// Strict mode, for anti-cheat: decoding fails on what is otherwise tolerated, and the error says what and
    /// where. That is padded varints, bools above 1, invalid UTF-8, unknown values, flags and packet ids, names in
    /// another letter case, floats that aren't finite, and packets in the wrong direction.
    #[must_use]
    pub fn with_strict(self, strict: bool) -> Self {
        Self { config: self.config.with_strict(strict), ..self }
    }

    /// Whether every encode and decode refuses the first value that [`check`](Self::check) would report. It is off by
    /// default, in strict mode too. A [`RawPacket`] is encoded unchecked.
    #[must_use]
    pub fn with_checking(self, checking: bool) -> Self {
        Self { config: self.config.with_checking(checking), ..self }
    }

    /// Whether decoding refuses a packet that only this side sends. Strict mode always does.
    #[must_use]
    pub fn with_direction_check(self, checks_direction: bool) -> Self {
        Self { checks: Checks { checks_direction, ..self.checks }, ..self }
    }

    /// The version.
    #[inline]
    #[must_use]
    pub fn version(&self) -> Version {
        self.checks.version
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
        self.read_packet(&mut Reader::shared(bytes, &self.config))
    }

    /// As [`decode`](Self::decode), for a packet of a batch.
    #[cfg(feature = "batch")]
    #[inline]
    pub(crate) fn decode_within(
        &self,
        batch: &Bytes,
        packet: std::ops::Range<usize>,
        share: HeapShare,
    ) -> Result<Packet> {
        self.read_packet(&mut Reader::shared_part(batch, packet, &self.config_within(share))?)
    }

    /// Decodes a packet that may have bytes after its last field, and returns those too.
    ///
    /// # Errors
    ///
    /// If the packet is malformed, exceeds a limit, or doesn't exist at this version.
    #[inline]
    pub fn decode_prefix(&self, bytes: &Bytes) -> Result<(Packet, Bytes)> {
        let mut reader = Reader::shared(bytes, &self.config).with_leftovers();
        let packet = self.read_packet(&mut reader);
        let rest =
            if reader.available().is_empty() { Bytes::new() } else { bytes.slice_ref(reader.available()) };
        // With `?` above, the packet would be moved twice.
        packet.map(|packet| (packet, rest))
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
        self.checks.read_body::<T, T>(&mut reader)
    }

    /// Decodes the body of a raw packet. Offsets in errors count its header too. A packet from a batch also keeps
    /// within its share of that batch's heap.
    ///
    /// # Errors
    ///
    /// As for [`decode`](Self::decode).
    #[inline]
    pub fn decode_raw(&self, packet: &RawPacket) -> Result<Packet> {
        Packet::read(&self.checks, packet.header, &mut self.body_reader(packet))
    }

    /// Decodes the body of a raw packet of a known type, which may be one of your own.
    ///
    /// # Errors
    ///
    /// As for [`decode_as`](Self::decode_as).
    #[inline]
    pub fn decode_raw_as<'de, T: PacketType + Decode<'de>>(&self, packet: &'de RawPacket) -> Result<T> {
        expect_id::<T>(packet.id())?;
        self.checks.read_body::<T, T>(&mut self.body_reader(packet))
    }

    /// Appends a packet to a `BytesMut` or a `Vec<u8>`. Fields that this version lacks are left out.
    ///
    /// # Errors
    ///
    /// If this version lacks the packet or a value in it, or a length doesn't fit its prefix. The buffer is then
    /// as it was.
    #[inline]
    pub fn encode<P: EncodePacket + ?Sized>(&self, packet: &P, out: &mut impl Buffer) -> Result<()> {
        match self.shields {
            None => self.config.write(out, |writer| packet.write_packet(writer)),
            Some(shields) => self.config.write(out, |writer| (shields.write)(self, &Whole(packet), writer)),
        }
    }

    /// Encodes a packet into a new buffer.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode).
    pub fn to_bytes<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<Bytes> {
        if self.shields.is_none() {
            return self.config.to_vec(&Whole(packet)).map(Bytes::from);
        }
        let mut bytes = Vec::new();
        self.encode(packet, &mut bytes).map(|()| bytes.into())
    }

    /// Encodes a packet once, to send it many times or to address it to a split-screen player.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode).
    pub fn to_raw<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<RawPacket> {
        RawPacket::from_bytes(self.to_bytes(packet)?)
    }

    /// Decodes a packet, lets `change` alter it, and encodes it again, from and for the same split-screen players.
    ///
    /// # Errors
    ///
    /// Those of [`decode_raw`](Self::decode_raw), of `change` and of [`encode`](Self::encode).
    pub fn rewrite(
        &self,
        packet: &RawPacket,
        change: impl FnOnce(&mut Packet) -> Result<()>,
    ) -> Result<RawPacket> {
        let mut decoded = self.decode_raw(packet)?;
        change(&mut decoded)?;
        Ok(self.to_raw(&decoded)?.with_sender(packet.sender()).with_target(packet.target()))
    }

    /// Checks a packet against the bounds that the game puts on its values at this version. A peer may drop the
    /// connection over one that breaks them. A [`RawPacket`] isn't looked into.
    ///
    /// ```
    /// use bedrock_packets::text::Text;
    /// use bedrock_packets::{Codec, Version};
    ///
    /// let error = Codec::server(Version::V2225).check(&Text::system("")).unwrap_err();
    /// assert_eq!(error.path(), "Text.body.Plain.message");
    /// assert_eq!(error.message(), "the length 0 is outside the range 1..=65536");
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`](ErrorKind::OutOfBounds), with the first such field's path, its value and the bound, and with up
    /// to 19 more as its [`others`](Error::others). Or the reason why the packet cannot be encoded at all.
    pub fn check<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<()> {
        self.config.check(&Whole(packet))
    }

    /// Copies a decoded packet, so that it shares no buffer. Use it on a packet that you keep for long: each long
    /// string, blob or NBT in it would keep its whole batch alive. For a packet's own type or any part of one, use
    /// `codec.config().detach(&value)`.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode). A packet that this codec decoded has none.
    pub fn detach(&self, packet: &Packet) -> Result<Packet> {
        let lenient = self.lenient();
        lenient.read_packet(&mut Reader::new(&lenient.to_bytes(packet)?, &lenient.config))
    }

    /// A codec that writes a packet just as it is, and reads back whatever it wrote.
    pub(super) fn lenient(&self) -> Self {
        let lenient = self.with_limits(self.limits().with_heap(usize::MAX)).with_strict(false);
        Self { shields: None, ..lenient.with_direction_check(false).with_checking(false) }
    }

    #[cfg(feature = "inspect")]
    pub(crate) fn checks(&self) -> &Checks {
        &self.checks
    }

    #[inline(always)]
    fn read_packet(&self, reader: &mut Reader<'_>) -> Result<Packet> {
        let header = Header::read(reader)?;
        Packet::read(&self.checks, header, reader)
    }

    #[inline]
    fn body_reader<'de>(&self, packet: &'de RawPacket) -> Reader<'de> {
        Reader::shared(packet.body(), &self.config_within(packet.heap_share)).with_offset(packet.header.len())
    }

    #[inline]
    fn config_within(&self, share: HeapShare) -> Config {
        let limits = self.config.limits();
        self.config.with_limits(limits.with_heap(share.within(limits.heap())))
    }
}

#[inline]
pub(crate) fn expect_id<T: PacketType>(id: u16) -> Result<()> {
    #[cold]
    fn mismatch(found: u16, expected: u16, name: &'static str) -> Error {
        Error::new(ErrorKind::BadMagic, format_args!("expected the packet id {expected}, found {found}"))
            .at(0)
            .within(name)
    }

    if id == T::ID { Ok(()) } else { Err(mismatch(id, T::ID, T::NAME)) }
}
