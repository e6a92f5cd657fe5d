//! Constructors for the schema's structs, which cannot be written as literals outside this crate.

use super::check::FlagSet;
pub use crate::encoding::describe::{Described, InOrder, SchemaIn, outline, schema as part};
use crate::encoding::describe::{Survey, schema, schema_of};
pub use crate::encoding::int::number;
use crate::encoding::{DescribeAs, Int, Order};
pub use crate::schema::bounds::{Bounds, pack};
pub use crate::schema::{Absent, Case, Framing, Property, Source};
use crate::schema::{
    Enum, Expression, Field, Flags, LazySchema, Literal, Magic, Number, NumberForm, Presence, Schema, Struct,
    TagForm, Variant,
};
use crate::{Describe, VersionRange};

pub use crate::__with_default as with_default;
#[cfg(feature = "inspect")]
pub use crate::inspect::interpret::defaults::{FindDefault, HasDefault, LacksDefault, Probe};

/// Adds the `Default` of `$ty`, if it has one, to its `Struct` or `Enum`.
#[cfg(feature = "inspect")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_default {
    ($ty:ty, $schema:expr) => {
        $schema.__with_default(
            &const {
                $crate::__private::schema::FindDefault(|| {
                    #[allow(unused_imports)]
                    use $crate::__private::schema::{HasDefault as _, LacksDefault as _};
                    (&$crate::__private::schema::Probe::<$ty>::NEW).find_default()
                })
            },
        )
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

/// The schema of a field.
#[must_use]
pub const fn of<E: DescribeAs<T>, T: ?Sized, O: Order>() -> &'static Schema {
    const { schema::<E, T, O>() }
}

/// Whether a field holds a derived type that declares no byte order, and whose bytes depend on one.
#[must_use]
pub const fn is_unclear<E: DescribeAs<T>, T: ?Sized>() -> bool {
    schema::<E, T, Survey>().is_open()
}

/// The value of `schema = ..`, which describes `T` in one byte order only.
#[must_use]
pub const fn given<T: Describe, O: Order>(given: &'static Schema) -> &'static Schema {
    assert!(
        !(matches!(O::Inherited::FORM, Some(NumberForm::BigEndian))
            && schema_of(T::__schema::<Survey>).is_open()),
        "a type with `schema` cannot take its byte order from `cascade`; add `le` or `be` to it"
    );
    given
}

/// Tells an enum's variants from the enum under its own tag, in an impl of `SchemaIn`.
#[derive(Debug)]
pub enum Variants {}

/// An enum's variants, before the form of its tag is known.
#[must_use]
pub const fn untagged(variants: &'static Enum) -> Schema {
    Schema::Enum(TagForm::Given, variants)
}

/// The outline of a size in front of a struct or a variant.
#[must_use]
pub const fn size<I: Int, O: Order>() -> Schema {
    Schema::Int(number::<I, O>())
}

#[must_use]
pub const fn structure(
    name: Text,
    doc: Text,
    transparent: bool,
    magic: &'static [Magic],
    fields: &'static [Field],
) -> Struct {
    Struct { transparent, ..Struct::new(name, fields).with_doc(doc).with_magic(magic) }
}

#[must_use]
pub const fn framed_struct(structure: Struct, framing: &'static Framing) -> Struct {
    Struct { framing, ..structure }
}

/// A field that is always there, in one encoding.
#[must_use]
pub const fn field(name: Text, doc: Text, schema: LazySchema) -> Field {
    Field::new(name, schema).with_doc(doc)
}

/// Any field. It has the versions of its `own` encoding, which applies outside its `cases`.
#[must_use]
pub const fn full_field(
    name: Text,
    doc: Text,
    magic: &'static [Magic],
    presence: Presence,
    is_trailing: bool,
    own: Case,
    cases: &'static [Case],
) -> Field {
    Field {
        name,
        doc,
        versions: own.versions,
        magic,
        presence,
        is_trailing,
        source: None,
        expressions: &[],
        rule: None,
        own,
        cases,
    }
}

#[must_use]
pub const fn with_source(field: Field, source: &'static Source) -> Field {
    Field { source: Some(source), ..field }
}

#[must_use]
pub const fn with_expressions(field: Field, expressions: &'static [Expression]) -> Field {
    Field { expressions, ..field }
}

#[must_use]
pub const fn with_rule(field: Field, rule: Text) -> Field {
    Field { rule: Some(rule), ..field }
}

#[must_use]
pub const fn magic(value: Literal, hex_digits: u8, schema: &'static Schema, versions: VersionRange) -> Magic {
    Magic { value, schema, versions, hex_digits }
}

#[must_use]
pub const fn enumeration(name: Text, doc: Text, ignore_case: bool, variants: &'static [Variant]) -> Enum {
    Enum { ignore_case, ..Enum::new(name, variants).with_doc(doc) }
}

#[must_use]
pub const fn with_byte_tags(enumeration: Enum, form: Number) -> Enum {
    Enum { bytes_form: Some(form), ..enumeration }
}

#[must_use]
pub const fn variant(name: Text, doc: Text, tags: &'static [(Literal, VersionRange)]) -> Variant {
    Variant::new(name, tags, &[]).with_doc(doc)
}

#[must_use]
pub const fn framed_variant(variant: Variant, framing: &'static Framing) -> Variant {
    Variant { framing, ..variant }
}

#[must_use]
pub const fn with_tag_ranges(variant: Variant, tag_ranges: &'static [(i128, i128, VersionRange)]) -> Variant {
    Variant { tag_ranges, ..variant }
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
pub const fn flag_set<F: FlagSet>(name: Text, doc: Text) -> Flags {
    Flags { name, doc, named: F::named }
}

#[must_use]
pub const fn flags<I: Int, O: Order>(flags: &'static Flags) -> Schema {
    Schema::Flags(number::<I, O>(), flags)
}
