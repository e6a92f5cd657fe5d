//! Constructors for the schema's structs, which cannot be written as literals outside this crate.

use alloc::vec::Vec;

use crate::VersionRange;
use crate::encoding::{DescribeAs, Int};
use crate::schema::{
    Enum, Field, Flags, LazySchema, Length, Literal, Magic, Presence, Schema, Struct, Variant,
};

pub use crate::__with_default as with_default;
#[cfg(feature = "inspect")]
pub use crate::inspect::defaults::{HasDefault, LacksDefault, Probe};

/// Adds the `Default` of `$ty`, if it has one, to its `Struct` or `Enum`.
#[cfg(feature = "inspect")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_default {
    ($ty:ty, $schema:expr) => {
        $schema.__with_default(|| {
            #[allow(unused_imports)]
            use $crate::__private::{HasDefault as _, LacksDefault as _};
            (&$crate::__private::Probe::<$ty>::NEW).find_default()
        })
    };
}

/// Only the feature `inspect` has a use for defaults.
#[cfg(not(feature = "inspect"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_default {
    ($ty:ty, $schema:expr) => {
        $schema
    };
}

type Text = &'static str;

#[must_use]
pub const fn schema_of<E: DescribeAs<T>, T: ?Sized>() -> &'static Schema {
    E::SCHEMA
}

#[must_use]
pub const fn structure(
    name: Text,
    doc: Text,
    transparent: bool,
    magic: &'static [Magic],
    fields: &'static [Field],
) -> Struct {
    Struct {
        name,
        doc,
        transparent,
        magic,
        fields,
        #[cfg(feature = "inspect")]
        default: || None,
    }
}

#[must_use]
pub const fn field(name: Text, doc: Text, schema: LazySchema) -> Field {
    Field {
        name,
        doc,
        versions: VersionRange::ALL,
        magic: &[],
        presence: Presence::Always,
        cases: &[],
        schema,
    }
}

/// Adds what few fields have.
#[must_use]
pub const fn refined(
    field: Field,
    versions: VersionRange,
    magic: &'static [Magic],
    presence: Presence,
    cases: &'static [(VersionRange, LazySchema)],
) -> Field {
    Field { versions, magic, presence, cases, ..field }
}

#[must_use]
pub const fn magic(value: Literal, schema: &'static Schema, versions: VersionRange) -> Magic {
    Magic { value, schema, versions }
}

#[must_use]
pub const fn raw_bytes(len: usize) -> Schema {
    Schema::Bytes(Length::Fixed(len))
}

#[must_use]
pub const fn enumeration(name: Text, doc: Text, ignore_case: bool, variants: &'static [Variant]) -> Enum {
    Enum {
        name,
        doc,
        ignore_case,
        variants,
        #[cfg(feature = "inspect")]
        default: || None,
    }
}

#[must_use]
pub const fn variant(name: Text, doc: Text, tags: &'static [(Literal, VersionRange)]) -> Variant {
    Variant { name, doc, tags, other_numbers: false, other_names: false, magic: &[], fields: &[] }
}

/// Adds what a plain named value lacks.
#[must_use]
pub const fn with_body(
    variant: Variant,
    (other_numbers, other_names): (bool, bool),
    magic: &'static [Magic],
    fields: &'static [Field],
) -> Variant {
    Variant { other_numbers, other_names, magic, fields, ..variant }
}

#[must_use]
pub const fn flag_set(name: Text, doc: Text, named: fn() -> Vec<(Text, i128)>) -> Flags {
    Flags { name, doc, named }
}

#[must_use]
pub const fn flags_schema<I: Int>(flags: &'static Flags) -> Schema {
    Schema::Flags(I::NUMBER, flags)
}
