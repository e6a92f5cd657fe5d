//! Parses `#[wire(..)]`: first into keys with values, then by place into what they mean.
//!
//! Each module uses only those before it: `forms`, `foreign`, `keys`, `item`, `values`, then one for each key that has
//! parts, `encoding` with `conflicts`, and the three places. Only `extra` and `field` use each other.

mod checksum;
mod conflicts;
mod container;
mod encoding;
mod extra;
mod field;
mod foreign;
mod forms;
mod functions;
mod item;
mod keys;
mod magic;
mod prefix;
mod targets;
mod text;
mod values;
mod variant;
mod visit;

pub(crate) use checksum::{Checksum, Over};
pub(crate) use container::{Direction, Order, Parameter, TypeAttrs};
pub(crate) use encoding::{Encoding, Leaf, Length};
pub(crate) use extra::Extra;
pub(crate) use field::FieldAttrs;
pub(crate) use forms::{Int, NumberForm, TagForm, TagKind};
pub(crate) use functions::{Condition, Functions, Via};
pub(crate) use item::{Keyed, conflict, doc_comment};
pub(crate) use magic::{Magic, MagicValue};
pub(crate) use prefix::{Prefix, PrefixForm};
pub(crate) use targets::Origin;
pub(crate) use text::Text;
pub(crate) use values::{Range, byte_string, integer, number_of};
pub(crate) use variant::{Tag, VariantAttrs};
pub(crate) use visit::Visiting;
