//! Parses `#[wire(..)]`: first into keys with values, then by place into what they mean.

mod container;
mod encoding;
mod field;
mod item;
mod keys;
mod values;
mod variant;

pub(crate) use container::TypeAttrs;
pub(crate) use encoding::{Encoding, Leaf};
pub(crate) use field::FieldAttrs;
pub(crate) use item::{Keyed, doc_comment};
pub(crate) use values::{Form, Int, Magic, MagicValue, Range, TagForm, integer};
pub(crate) use variant::{Tag, TagKind, VariantAttrs};
