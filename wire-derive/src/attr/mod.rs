//! Parses `#[wire(..)]`: first into keys with values, then by place into what they mean.
//!
//! Each module uses only those before it: `forms`, `keys`, `item`, `values`, `encoding`, `magic`, and then the three
//! places.

mod container;
mod encoding;
mod field;
mod forms;
mod item;
mod keys;
mod magic;
mod values;
mod variant;

pub(crate) use container::TypeAttrs;
pub(crate) use encoding::{Encoding, Leaf};
pub(crate) use field::FieldAttrs;
pub(crate) use forms::{Int, NumberForm, TagForm, TagKind};
pub(crate) use item::{Keyed, doc_comment};
pub(crate) use magic::{Magic, MagicValue};
pub(crate) use values::{Range, integer};
pub(crate) use variant::{Tag, VariantAttrs};
