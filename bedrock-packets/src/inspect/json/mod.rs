//! Packets as JSON, in the format of `bedrock-inspect`. Needs the feature `serde`.
//!
//! ```
//! use bedrock_packets::json::Document;
//! use bedrock_packets::{Codec, Version};
//!
//! let document = Document::from_bytes(&Codec::client(Version::V2207), vec![0x0a, 0x54].into())?;
//! assert_eq!(document.to_string(), r#"{"protocol":2207,"packet":"SetTime","fields":{"time":42}}"#);
//!
//! let typed: Document = r#"{"protocol": 2193, "packet": "SetTime"}"#.parse()?;
//! assert_eq!(typed.bytes(), &[0x0a, 0][..]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The format is a stored one: what a release prints, every later release reads as the same bytes. The manual's page
//! on the inspector describes it. [`wire_core::json`] has the same format for types of your own.

mod formats;
mod read;

use std::fmt;
use std::str::FromStr;

use bytes::Bytes;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wire_core::inspect::Value;
pub use wire_core::inspect::ValueError;
use wire_core::{Error, Reader, Result};

use crate::inspect::views::packet::inspect;
use crate::protocol::header::Header;
use crate::{Codec, EncodePacket, Packet, PacketInfo, RawPacket, Version};

/// One packet at one version, as bytes and as JSON. It prints as one line, and has `Serialize` and `Deserialize`.
///
/// The manual's page on the inspector has its keys. `FromStr` and `Deserialize` have a client's limits, and need the
/// key `protocol`.
#[derive(Clone)]
pub struct Document {
    codec: Codec,
    bytes: Bytes,
    json: Value,
}

impl Document {
    /// Decodes a packet's header and body.
    ///
    /// # Errors
    ///
    /// As for [`Codec::decode`], or if the packet has too many fields for the heap limit.
    pub fn from_bytes(codec: &Codec, bytes: Bytes) -> Result<Self> {
        let Decoded { raw, fields, canonical } = decode(codec, &bytes)?;
        let number = |key, number: u32| (key, Value::Int(number.into()));
        let unless_zero = |key, value: u32| (value != 0).then(|| number(key, value));
        let version = codec.version().to_wire();
        let needs_format = formats::differs_from_first(raw.id(), codec.version(), &fields);
        let (name, body) = match PacketInfo::by_id(raw.id()) {
            Some(info) => (("packet", Value::Text(info.name().into())), ("fields", fields)),
            None => (number("id", raw.id().into()), ("body", Value::Bytes(raw.body().to_vec()))),
        };
        let keys = [
            Some(number("protocol", version.protocol())),
            unless_zero("revision", version.revision().into()),
            needs_format.then(|| number("format", formats::NEWEST.into())),
            Some(name),
            unless_zero("sender", raw.sender().index().into()),
            unless_zero("target", raw.target().index().into()),
            Some(body),
            (canonical != bytes).then(|| ("original", Value::Bytes(bytes.to_vec()))),
        ];
        let json = Value::Map(keys.into_iter().flatten().map(|(key, value)| (key.into(), value)).collect());
        Ok(Self { codec: *codec, bytes, json })
    }

    /// Encodes a [`Packet`], a [`RawPacket`] or one packet's own type.
    ///
    /// # Errors
    ///
    /// As for [`Codec::encode`] and [`from_bytes`](Self::from_bytes).
    pub fn from_packet<P: EncodePacket + ?Sized>(codec: &Codec, packet: &P) -> Result<Self> {
        Self::from_bytes(codec, codec.to_bytes(packet)?)
    }

    /// Reads JSON with the limits and tolerance of a codec. The codec's version counts only if the JSON has none.
    ///
    /// # Errors
    ///
    /// If the text isn't JSON, isn't a packet of its version, or exceeds a limit.
    pub fn parse(codec: &Codec, text: &str) -> Result<Self, ValueError> {
        read::document(wire_core::json::parse(text, codec.limits())?, Some(codec))
    }

    /// The version of the bytes and of the fields.
    #[must_use]
    pub fn version(&self) -> Version {
        self.codec.version()
    }

    /// The header and the body.
    #[must_use]
    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// The typed packet, which has no sub-client fields.
    ///
    /// # Errors
    ///
    /// As for [`Codec::decode`].
    pub fn to_packet(&self) -> Result<Packet> {
        self.codec.decode(&self.bytes)
    }
}

struct Decoded {
    raw: RawPacket,
    fields: Value,
    /// What the header and the fields encode to.
    canonical: Bytes,
}

fn decode(codec: &Codec, bytes: &Bytes) -> Result<Decoded> {
    let mut reader = Reader::new(bytes, codec.config());
    let header = Header::read(&mut reader)?;
    inspect(codec, header, |inspector| {
        let fields = inspector.with_header(reader.position()).to_value(bytes)?;
        let body = inspector.to_bytes(&fields).map_err(|error| Error::new(error.kind(), error))?;
        let canonical = codec.to_bytes(&RawPacket::from_parts(header, body.into()))?;
        Ok(Decoded { raw: RawPacket::from_parts(header, bytes.slice_ref(reader.rest())), fields, canonical })
    })
}

/// Documents are equal if their versions and their bytes are.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.version() == other.version() && self.bytes == other.bytes
    }
}

impl Eq for Document {}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.json.fmt(f)
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Document({self})")
    }
}

impl FromStr for Document {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        read::document(wire_core::json::parse(text, Codec::client(Version::V2168).limits())?, None)
    }
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read::document(Value::deserialize(deserializer)?, None).map_err(serde::de::Error::custom)
    }
}
