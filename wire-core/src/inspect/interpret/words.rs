//! Wire forms in a few words, for dumps, reference pages and diffs.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::layout::{Body, VARUINT, is_reserved};
use crate::Version;
use crate::error::ByteCount;
use crate::schema::{Field, Length, Number, NumberForm, Offset, Schema, Source, TagForm, Target, TextForm};
use crate::write::targets::Origin;

/// A wire form in a few words, such as `array<optional<Easing as string>>`.
pub(in crate::inspect) fn type_name(schema: &Schema, version: Option<Version>) -> String {
    name_within(schema, version, 8)
}

/// The form of a field. Reserved bytes are only told by their number.
pub(in crate::inspect) fn field_type(field: &Field, version: Option<Version>) -> String {
    match *field.schema(version) {
        Schema::Padded(size, _) if is_reserved(field) => ByteCount(size).to_string(),
        ref schema => type_name(schema, version),
    }
}

/// What follows a field's type: its `max`, the expressions that place it, and where its value comes from.
pub(in crate::inspect) fn remarks(field: &Field, version: Option<Version>) -> String {
    let max = field.case(version).max.map(|max| format!("  (a length of at most {max})"));
    let expressions =
        field.expressions_at(version).map(|(key, expression)| format!("  (`{key} = {expression}`)"));
    let source = field.source.and_then(|source| match source {
        Source::Computed(expression, _) => Some(format!("  (always `{expression}`)")),
        Source::Checksum(words) => Some(format!("  (the checksum {words})")),
        Source::Reserved => None,
    });
    max.into_iter().chain(expressions).chain(source).collect()
}

/// A field's ranges and its rule. They restrict its values, and are no part of its wire form.
pub(in crate::inspect) fn bounds(field: &Field, version: Option<Version>) -> String {
    let ranges =
        field.case(version).ranges.iter().map(|(path, range)| format!("  ({path}in the range {range})"));
    ranges.chain(field.rule.map(|rule| format!("  (the rule `{rule}`)"))).collect()
}

/// A newtype can contain itself, so only `newtypes` of them are opened.
fn name_within(schema: &Schema, version: Option<Version>, newtypes: u32) -> String {
    let name = |schema: &Schema| name_within(schema, version, newtypes);
    let length = |length: Length| match length {
        Length::Prefix(VARUINT) => String::new(),
        Length::Prefix(prefix) => format!(" ({prefix} length)"),
        Length::Fixed(len) => format!("[{len}]"),
        Length::FixedPrefix(prefix, len) => format!("[{len}] ({prefix} length)"),
        Length::Rest => " (to the end)".into(),
        Length::Given => " (length from earlier fields)".into(),
        Length::Terminated(terminator) => format!(" (up to {terminator})"),
        Length::Until => " (until an item meets a condition)".into(),
    };
    match *schema {
        Schema::Bool => "bool".into(),
        Schema::Int(number) => number.to_string(),
        Schema::Float(Number { bits, form, .. }) => {
            let order = if form == NumberForm::BigEndian { " (big-endian)" } else { "" };
            format!("{}{order}", if bits == 32 { "float" } else { "double" })
        }
        Schema::String(len) => format!("string{}", length(len)),
        Schema::Bytes(len) => format!("bytes{}", length(len)),
        Schema::List(len, item) => format!("array<{}>{}", name(item), length(len)),
        Schema::Optional(value) => format!("optional<{}>", name(value)),
        Schema::Tuple(items) => {
            format!("({})", items.iter().map(|item| name(item)).collect::<Vec<_>>().join(", "))
        }
        Schema::Sized(prefix, value) => format!("sized<{}>{}", name(value), length(Length::Prefix(prefix))),
        Schema::Repeated(times, value) => format!("repeat<{}, {times}>", name(value)),
        Schema::Struct(ty) => match Body::of_struct(ty).bare_field(version).filter(|_| newtypes > 0) {
            Some(field) => {
                format!("{} as {}", ty.name, name_within(field.schema(version), version, newtypes - 1))
            }
            None => ty.name.into(),
        },
        Schema::Enum(TagForm::Int(tag), ty) => format!("{} as {tag}", ty.name),
        Schema::Enum(TagForm::Name, ty) => format!("{} as string", ty.name),
        Schema::Enum(TagForm::Given, ty) => format!("{} (tag from earlier fields)", ty.name),
        Schema::Enum(TagForm::InTurn, ty) => format!("{} (variants tried in turn)", ty.name),
        Schema::Flags(bits, ty) => format!("{} as {bits}", ty.name),
        Schema::Custom(custom) => custom.name.into(),
        Schema::BoolAs(number) => format!("bool as {number}"),
        Schema::Nullable(null, value) => format!("nullable<{}> (none is {null})", name(value)),
        Schema::Padded(size, value) => format!("{} (padded to {})", name(value), ByteCount(size)),
        Schema::Aligned(align, value) => format!("{} (aligned to {align})", name(value)),
        Schema::GivenSize(value) => format!("sized<{}> (size from earlier fields)", name(value)),
        Schema::EitherOrder(big, little) => match (name(big), name(little)) {
            (big, little) if big == little => little,
            (_, little) => format!("{little} (or big-endian, by the data)"),
        },
        Schema::Target(target, value) => format!("{} ({})", name(value), whereabouts(target)),
        Schema::Lazy(value) => format!("lazy<{}>", name(value)),
        Schema::Gap(align) => format!("zeros up to an offset that is a multiple of {align}"),
        Schema::Text(TextForm::Utf16, units) => format!("UTF-16 as {}", name(units)),
        Schema::Text(TextForm::Digits(digits), text) => format!("{digits} as {}", name(text)),
        Schema::InRun(value) => format!("{} (in the run of bits)", name(value)),
    }
}

/// How the target of an offset is found.
fn whereabouts(target: &Target) -> String {
    let place = match target.offset {
        Offset::Given { is_computed: true, .. } => "at a computed offset".into(),
        Offset::Given { is_computed: false, .. } => "at an offset from earlier fields".into(),
        Offset::Pointer { form, is_relative: false } => format!("behind a {form} pointer"),
        Offset::Pointer { form, is_relative: true } => format!("behind a relative {form} pointer"),
    };
    let align = if target.align > 1 { format!(", aligned to {}", target.align) } else { String::new() };
    let group = if target.group > 0 { format!(", in group {}", target.group) } else { String::new() };
    match target.offset {
        Offset::Given { null: Some(null), .. } => format!("{place}{align}{group}; none is {null}"),
        _ => place + &align + &group,
    }
}

/// What `origin` says of a struct or a variant.
pub(in crate::inspect) fn origin_text(origin: Origin) -> String {
    let mut text = String::from("offsets count from here");
    if origin.find_last.is_some() {
        text += "; the fields come after their targets";
    }
    if origin.takes_rest {
        text += "; the value runs to the end of the input";
    }
    if origin.align > 1 {
        text += &format!("; zeros fill it up to a multiple of {} bytes", origin.align);
    }
    text
}
