//! Every packet of Minecraft Bedrock Edition's network protocol, in one set of types for all supported versions.
//!
//! ```
//! use bedrock_packets::actor::{ActorData, SetActorData};
//! use bedrock_packets::bytes::BytesMut;
//! use bedrock_packets::{Codec, Packet, Version};
//!
//! let codec = Codec::server(Version::from_protocol(2207)?);
//! let packet = SetActorData::default().with_actor(7).with_data(ActorData::new().with_name_tag("Bob"));
//!
//! let mut out = BytesMut::new();
//! codec.encode(&packet, &mut out)?;
//! assert_eq!(out, b"\x27\x07\x01\x04\x04\x04\x03Bob\0\0\0"[..]);
//!
//! let Packet::SetActorData(decoded) = codec.decode(&out.freeze())? else { panic!() };
//! assert_eq!(decoded.data.name_tag(), Some("Bob"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Codec`] turns bytes into a [`Packet`] and back. The packets live in modules by domain. Their structs can
//! gain fields, so build one from `default()` and its `with_` setters, or from one of its constructors.
//!
//! [The guide](manual::guide) goes from an empty crate to a packet of your own.
//! The [`manual`] also has pages on [the packets](manual::packets), [packets of your own](manual::custom_packets),
//! [versions](manual::versions), [batches and the login](manual::connections), [the inspector](manual::inspector) and
//! [recordings](manual::recordings).
//!
//! | Feature | Adds |
//! |---|---|
//! | `batch` | Batch framing, compression and encryption |
//! | `libdeflate` | The same, with a faster deflater in C |
//! | `login` | The login, for both sides |
//! | `aws-lc-rs` | The same, with faster P-384 in C |
//! | `forms` | Readers of forms, and of the responses to them |
//! | `inspect` | Annotated dumps of packets |
//! | `serde` | Those, and packets as JSON |
//! | `cli` | The `bedrock-inspect` binary |
//! | `mint` | Conversions between the vector types and those of `mint` |
//!
//! Nothing here opens a file or a socket. This project is not affiliated with Mojang or Microsoft.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

// The layers, lowest first. Each uses only those before it, except that `RawUserData` names its view.
mod types;

mod formats;

mod packets;

mod protocol;

mod link;

mod inspect;

#[cfg(not(doctest))]
pub mod manual;

pub use {bytes, uuid, wire_core};

pub use wire_core::{Blob, Error, ErrorKind, Limits, List, Loss, Result, Str};

pub use formats::{chunk, nbt};
#[cfg(feature = "serde")]
pub use inspect::json;
pub use inspect::recording;
#[cfg(feature = "batch")]
pub use link::batch;
#[cfg(feature = "login")]
pub use link::login;
pub use packets::{
    actor, biome, block, camera, command, connection, crafting, debug, education, inventory, item, map,
    movement, pack, player, score, service, sound, structure, terrain, text, ui, visual, world,
};
pub use protocol::codec::Codec;
pub use protocol::header::SubClient;
pub use protocol::info::PacketInfo;
pub use protocol::malformed::MalformedPacket;
pub use protocol::packet::Packet;
pub use protocol::packet_type::{Direction, EncodePacket, PacketType};
pub use protocol::raw::RawPacket;
pub use types::encoding;
pub use types::ids::{BlockId, Dimension, ItemAndAux, ItemId, RuntimeId, UniqueId, WideItemId};
pub use types::math::{BlockPos, ChunkPos, Color, Rotation, Vec2, Vec3};
pub use types::version::{UnsupportedVersion, Version};
