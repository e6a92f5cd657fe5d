//! NBT, the game's format for loosely typed data.
//!
//! Packets hold NBT as a [`RawNbt`] or a [`RawCompound`]: bytes that were checked but not parsed, because most
//! handlers never look inside. Parsing gives a tree of [`Tag`]s, and a [`CompoundView`] reads a few keys without one.
//!
//! ```
//! use bedrock_packets::nbt::{Compound, RawNbt, Tag, TagList};
//!
//! let sign = Compound::new()
//!     .with("id", "Sign")
//!     .with("FrontText", Compound::new().with("Text", "Hello").with("IgnoreLighting", false))
//!     .with("Pos", TagList::from([1.5_f32, 64.0]));
//! let mut raw = RawNbt::try_from(&sign)?;
//!
//! raw.edit(|sign| sign.compound_or_insert("FrontText").insert("Text", "Bye\n"))?;
//!
//! let sign = raw.to_compound()?;
//! assert_eq!(sign.get_str("id"), Some("Sign"));
//! assert_eq!(sign.get_path(&["Pos", "1"]), Some(&Tag::Float(64.0)));
//! assert_eq!(
//!     sign.to_string(),
//!     r#"{id: "Sign", FrontText: {Text: "Bye\n", IgnoreLighting: 0b}, Pos: [1.5f, 64.0f]}"#,
//! );
//! # Ok::<(), bedrock_packets::Error>(())
//! ```
//!
//! The tree loses nothing. It keeps the order of keys, duplicate keys, the root's name, the type of an empty list,
//! the bits of a NaN and strings that aren't UTF-8, and two trees are equal when they encode to the same bytes.
//!
//! `Display` and `Debug` print in the style of SNBT, with control characters escaped; `{:#}` indents. [`Flavor`]
//! reads and writes NBT outside packets: little-endian, as in structure files, or big-endian, as Java programs write it.

pub(crate) mod budget;
mod check;
mod compound;
mod flavor;
mod index;
mod list;
mod raw;
mod read;
mod root;
mod scan;
mod snbt;
mod tag;
mod tag_type;
mod view;
mod write;

pub use compound::Compound;
pub use flavor::Flavor;
pub use list::TagList;
pub use raw::{RawCompound, RawNbt};
pub use root::Root;
pub use tag::Tag;
pub use tag_type::TagType;
pub use view::{CompoundView, TagView};
pub(crate) use write::{to_blob, to_blob_of};
