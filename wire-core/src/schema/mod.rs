//! A type's wire form as a constant, for tools that print, document or convert it.
//!
//! ```
//! use wire_core::schema::Schema;
//! use wire_core::{Describe, Wire};
//!
//! #[derive(Wire)]
//! struct Ping {
//!     /// Echoed by the peer.
//!     id: u8,
//! }
//!
//! let Schema::Struct(ping) = Ping::SCHEMA else { panic!() };
//! assert_eq!((ping.fields[0].name, ping.fields[0].doc), ("id", "Echoed by the peer."));
//! ```

pub(crate) mod bounds;
mod build;
mod compare;
pub(crate) mod number;
mod sentinel;
mod targets;
pub(crate) mod text;

use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::ops::RangeInclusive;

pub use number::{Number, NumberForm};
pub use sentinel::Sentinel;
pub use targets::{Offset, Target};
pub use text::{Digits, TextForm};

pub(crate) use number::Short;

use crate::quote::{Numeral, Quoted};
use crate::write::targets::Origin;
use crate::{Version, VersionRange, Writer};

/// A wire form.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Schema {
    /// One byte, 0 or 1.
    Bool,
    /// An integer.
    Int(Number),
    /// An IEEE 754 float.
    Float(Number),
    /// Text; the length counts bytes.
    String(Length),
    /// Bytes with no structure.
    Bytes(Length),
    /// Items of one form; the length counts items.
    List(Length, &'static Schema),
    /// A bool, then the value if it is true.
    Optional(&'static Schema),
    /// Values one after another.
    Tuple(&'static [&'static Schema]),
    /// A length in bytes, then the value.
    Sized(Number, &'static Schema),
    /// One value, written so many times.
    Repeated(usize, &'static Schema),
    /// Named or numbered fields.
    Struct(&'static Struct),
    /// A tag, then that variant's fields.
    Enum(TagForm, &'static Enum),
    /// An integer whose bits have names.
    Flags(Number, &'static Flags),
    /// A form that only its own codec knows.
    Custom(&'static Custom),
    /// A bool as a number, 0 or 1.
    BoolAs(Number),
    /// These bytes for no value, or else the value.
    Nullable(Sentinel, &'static Schema),
    /// The value, then zeros up to so many bytes in all.
    Padded(usize, &'static Schema),
    /// Zeros until the offset in the struct or the variant is a multiple of this, then the value.
    Aligned(usize, &'static Schema),
    /// A value whose size in bytes comes from earlier fields.
    GivenSize(&'static Schema),
    /// The first form if the data says that it is big-endian, and otherwise the second.
    EitherOrder(&'static Schema, &'static Schema),
    /// A value that lies at an offset.
    Target(&'static Target, &'static Schema),
    /// A value that is read only on request, and so takes all the input that is left.
    Lazy(&'static Schema),
    /// Zeros until the offset from where offsets count is a multiple of this.
    Gap(usize),
    /// A value that is spelled as text, and the form of that text.
    Text(TextForm, &'static Schema),
    /// A struct or an enum whose bit fields go on in the run around it.
    InRun(&'static Schema),
}

/// How the length of a string or a list is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// From a number before it.
    Prefix(Number),
    /// From its type; nothing is written.
    Fixed(usize),
    /// From its type, and written before it all the same.
    FixedPrefix(Number, usize),
    /// It runs to the end of the input.
    Rest,
    /// From earlier fields, by a `count` expression.
    Given,
    /// It runs up to these bytes.
    Terminated(Sentinel),
    /// It ends with the item that meets a condition.
    Until,
}

/// How an enum's tag is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TagForm {
    /// As a number.
    Int(Number),
    /// As a string.
    Name,
    /// Not at all: it is a number from earlier fields.
    Given,
    /// Not at all: the variants are tried in turn. Each has its place among them as its number.
    InTurn,
}

/// A struct.
#[derive(Debug)]
#[non_exhaustive]
pub struct Struct {
    /// The Rust name.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// Whether it stands for its one field.
    pub transparent: bool,
    /// Constants before the first field.
    pub magic: &'static [Magic],
    /// The fields in wire order, less those with `skip`, and with those of `temp` and `reserved`.
    pub fields: &'static [Field],
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) framing: &'static Framing,
    /// How to find its `Default`.
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) default: &'static Hooks,
}

/// What goes around the fields of a struct or a variant.
#[doc(hidden)]
#[derive(Debug)]
pub struct Framing {
    /// The form of `sized`.
    pub size: Option<Number>,
    /// The value of `align`, or 1.
    pub align: usize,
    /// What `origin` says. It has the value of `align` in place of the field above.
    pub origin: Option<Origin>,
    /// Whether the type has `bits`, so that zeros fill its last byte where it lies in no run.
    pub pads_bits: bool,
    /// The `when` of a variant.
    pub when: Option<&'static str>,
}

impl Framing {
    /// Nothing around the fields.
    pub const NONE: Self = Self { size: None, align: 1, origin: None, pads_bits: false, when: None };

    #[cfg(feature = "inspect")]
    pub(crate) fn is_none(&self) -> bool {
        matches!(self, Self { size: None, align: 1, origin: None, pads_bits: false, when: None })
    }
}

/// A field of a struct or a variant.
#[derive(Debug)]
#[non_exhaustive]
pub struct Field {
    /// The Rust name, or the index in a tuple.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// The versions that have the field.
    pub versions: VersionRange,
    /// Constants before the field. Each has versions of its own.
    pub magic: &'static [Magic],
    /// Whether it is there, at the versions that have it.
    pub presence: Presence,
    /// Whether the input may end before it. `presence` says so too, unless the field also has a `when`.
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) is_trailing: bool,
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) source: Option<&'static Source>,
    /// Each key whose expression places the field, such as `count`, with that expression.
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) expressions: &'static [Expression],
    /// The expression of `rule`.
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) rule: Option<&'static str>,
    /// The encoding that applies outside every one of the `cases`.
    pub(crate) own: Case,
    pub(crate) cases: &'static [Case],
}

impl Field {
    /// The field's form at a version. With no version, the form that applies outside every `case`.
    #[must_use]
    pub fn schema(&self, version: Option<Version>) -> &'static Schema {
        (self.case(version).schema)()
    }

    pub(crate) fn case(&self, version: Option<Version>) -> &Case {
        let case = version.and_then(|version| self.cases.iter().find(|case| case.versions.contains(version)));
        case.unwrap_or(&self.own)
    }

    /// The keys that place the field at a version, each with its expression.
    #[cfg(feature = "inspect")]
    pub(crate) fn expressions_at(
        &self,
        version: Option<Version>,
    ) -> impl Iterator<Item = (&'static str, &'static str)> {
        let case =
            version.and_then(|version| self.cases.iter().position(|case| case.versions.contains(version)));
        let chosen = case.map_or(0, |index| index + 1);
        let applying =
            self.expressions.iter().filter(move |(.., encoding)| encoding.is_none_or(|it| it == chosen));
        applying.map(|&(key, expression, _)| (key, expression))
    }
}

/// A key, its expression, and the encoding that it lies in, if any: 0 is the field's own, and the cases count from 1.
pub(crate) type Expression = (&'static str, &'static str, Option<usize>);

/// One of a field's encodings.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub versions: VersionRange,
    pub schema: LazySchema,
    /// The value of `max`.
    pub max: Option<usize>,
    /// Each `range`, with the keys that it lies in, such as `each `.
    pub ranges: &'static [(&'static str, bounds::Bounds)],
    pub absent: Absent,
}

/// Where the encoder takes a field's value from, if not from the field.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// The expression of `computed`. If it is just a property of one field, that and the field's name.
    Computed(&'static str, Option<(Property, &'static str)>),
    /// What the checksum covers, in words.
    Checksum(&'static str),
    /// Zeros that are no field of the Rust type, and have no value in JSON.
    Reserved,
}

/// What the schema's writer can find out about a field as it writes it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Len,
    Size,
    Tag,
    IsSome,
}

/// How to write a `trailing` field that JSON leaves out, so that it decodes as if the input had ended before it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Absent {
    /// As the default of its type, like any other field. It is all that is known of a generic field.
    TypeDefault,
    /// With this function, which writes the field's own default. If that fails, as `None` does, the output ends.
    Default(fn(&mut Writer<'_>) -> crate::Result<()>),
    /// By ending the output.
    End,
}

/// Functions that only the module `inspect` has the types for.
pub(crate) type Hooks = dyn Any + Send + Sync;

/// A function, so that a type can contain itself.
pub(crate) type LazySchema = fn() -> &'static Schema;

/// Whether a field is on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// Always.
    Always,
    /// If this Rust expression over earlier fields holds.
    When(&'static str),
    /// Always written, but the input may end before it.
    Trailing,
}

/// A constant that is written and checked, and is no field.
#[derive(Debug)]
#[non_exhaustive]
pub struct Magic {
    /// The constant.
    pub value: Literal,
    /// Its wire form.
    pub schema: &'static Schema,
    /// The versions that have it.
    pub versions: VersionRange,
    /// How many digits a number was written with in hex, or 0 if it was decimal.
    pub(crate) hex_digits: u8,
}

/// Prints the constant as it was written: `0x1234` stays hex.
impl fmt::Display for Magic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Literal::Int(number) => Numeral { number, hex_digits: self.hex_digits }.fmt(f),
            other => other.fmt(f),
        }
    }
}

/// The value of a tag or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Literal {
    /// A number.
    Int(i128),
    /// A string.
    Name(&'static str),
    /// Raw bytes.
    Bytes(&'static [u8]),
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => write!(f, "{value}"),
            Self::Name(name) => Quoted::Whole(name).fmt(f),
            Self::Bytes(bytes) => write!(f, "b\"{}\"", bytes.escape_ascii()),
        }
    }
}

/// An enum.
#[derive(Debug)]
#[non_exhaustive]
pub struct Enum {
    /// The Rust name.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// Whether names are read in any letter case.
    pub ignore_case: bool,
    /// The variants, as declared.
    pub variants: &'static [Variant],
    /// The form of its own tag, if that is a byte string.
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) bytes_form: Option<Number>,
    /// How to find its `Default`.
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) default: &'static Hooks,
}

/// A variant of an enum.
#[derive(Debug)]
#[non_exhaustive]
pub struct Variant {
    /// The Rust name.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// Its numbers and names, each with the versions at which it applies.
    pub tags: &'static [(Literal, VersionRange)],
    /// Whether it holds numbers that no other variant has.
    pub other_numbers: bool,
    /// Whether it holds names that no other variant has.
    pub other_names: bool,
    /// Constants after the tag.
    pub magic: &'static [Magic],
    /// The fields after those. An unknown tag is not one of them.
    pub fields: &'static [Field],
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) framing: &'static Framing,
    /// The first and the last of each range. They all have the same versions.
    pub(crate) tag_ranges: &'static [(i128, i128, VersionRange)],
}

impl Variant {
    /// The numbers that the variant keeps in its first field at a version, if its tag is a range or has alternatives.
    /// With no version, at any.
    pub fn tag_ranges(&self, version: Option<Version>) -> impl Iterator<Item = RangeInclusive<i128>> {
        let applies = move |versions: &VersionRange| version.is_none_or(|version| versions.contains(version));
        self.tag_ranges
            .iter()
            .filter(move |(.., versions)| applies(versions))
            .map(|&(first, last, _)| first..=last)
    }

    /// The variant's tag in one form at a version, if it has one there. With no version, its first in that form.
    #[must_use]
    pub fn tag(&self, form: TagForm, version: Option<Version>) -> Option<Literal> {
        let applies = |(tag, range): &&(Literal, VersionRange)| {
            matches!(tag, Literal::Name(_)) == (form == TagForm::Name)
                && version.is_none_or(|version| range.contains(version))
        };
        self.tags.iter().find(applies).map(|&(tag, _)| tag)
    }
}

/// A derived set of flags.
#[derive(Debug)]
#[non_exhaustive]
pub struct Flags {
    /// The Rust name.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    pub(crate) named: fn() -> Vec<(&'static str, i128)>,
}

impl Flags {
    /// Each flag's name and bits.
    pub fn flags(&self) -> impl Iterator<Item = (&'static str, i128)> {
        (self.named)().into_iter()
    }
}

/// The schema of a hand-written codec that no other [`Schema`] describes.
///
/// `V` is the type of its view. A reference to a `Custom` with any view converts to the one that a schema holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Custom<V: ?Sized = Hooks> {
    /// What to call the form, such as `uuid`.
    pub name: &'static str,
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) view: V,
}

impl Custom<()> {
    /// A form known by its name alone.
    #[must_use]
    pub const fn new(name: &'static str) -> Self {
        Self { name, view: () }
    }
}
