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
//! | Feature | Adds |
//! |---|---|
//! | `batch` | Batch framing, compression and encryption |
//! | `login` | The login, for both sides |
//! | `serde` | Packets as JSON, and annotated dumps |
//! | `cli` | The `bedrock-inspect` binary |
//! | `mint` | Conversions between the vector types and those of `mint` |
//!
//! Nothing here does I/O. This project is not affiliated with Mojang or Microsoft.

#![forbid(unsafe_code)]

mod codec;
pub mod encoding;
mod ids;
mod math;
mod packet;
mod raw;
mod table;
mod version;
mod views;

#[cfg(feature = "batch")]
pub mod batch;
pub mod chunk;
#[cfg(feature = "serde")]
pub mod json;
#[cfg(feature = "login")]
pub mod login;
pub mod nbt;

pub mod actor;
pub mod biome;
pub mod block;
pub mod camera;
pub mod command;
pub mod connection;
pub mod crafting;
pub mod debug;
pub mod education;
pub mod inventory;
pub mod item;
pub mod map;
pub mod movement;
pub mod pack;
pub mod player;
pub mod score;
pub mod service;
pub mod sound;
pub mod structure;
pub mod terrain;
pub mod text;
pub mod ui;
pub mod visual;
pub mod world;

pub use {bytes, uuid, wire_core};

pub use wire_core::{Blob, Error, ErrorKind, Limits, List, Result, Str};

pub use codec::Codec;
pub use ids::{BlockId, Dimension, RuntimeId, UniqueId};
pub use math::{BlockPos, ChunkPos, Color, Rotation, Vec2, Vec3};
pub use packet::{Direction, EncodePacket, PacketInfo, PacketType};
pub use raw::{RawPacket, SubClient};
pub use table::Packet;
pub use version::{UnsupportedVersion, Version};
