//! What a schema comes to at one version.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::error::ByteCount;
use crate::schema::bounds::TagRanges;
use crate::schema::{
    Enum, Field, Framing, Length, Literal, Magic, Number, NumberForm, Presence, Schema, Source, Struct,
    TagForm, Variant,
};
use crate::{Version, VersionRange};

/// The usual length prefix, which type names leave unsaid. Names under a string tag have it too.
pub(in crate::inspect) const VARUINT: Number = Number::new(32, false, NumberForm::Variable);

pub(in crate::inspect) fn applies(versions: VersionRange, version: Option<Version>) -> bool {
    version.is_none_or(|version| versions.contains(version))
}

/// The constants and fields of a struct or a variant.
#[derive(Clone, Copy)]
pub(in crate::inspect) struct Body {
    owner: &'static str,
    variant: Option<&'static str>,
    transparent: bool,
    pub(in crate::inspect) magic: &'static [Magic],
    pub(in crate::inspect) fields: &'static [Field],
    pub(in crate::inspect) framing: &'static Framing,
}

impl Body {
    pub(in crate::inspect) fn of_struct(ty: &Struct) -> Self {
        Self {
            owner: ty.name,
            variant: None,
            transparent: ty.transparent,
            magic: ty.magic,
            fields: ty.fields,
            framing: ty.framing,
        }
    }

    pub(in crate::inspect) fn of_variant(ty: &Enum, variant: &Variant) -> Self {
        let Variant { magic, fields, framing, .. } = *variant;
        Self { owner: ty.name, variant: Some(variant.name), transparent: false, magic, fields, framing }
    }

    pub(in crate::inspect) fn fields_at(
        self,
        version: Option<Version>,
    ) -> impl Iterator<Item = &'static Field> + Clone {
        self.fields.iter().filter(move |field| applies(field.versions, version))
    }

    /// The field that stands for the whole, in a newtype or a transparent struct.
    pub(in crate::inspect) fn sole_field(self, version: Option<Version>) -> Option<&'static Field> {
        let mut fields = self.fields_at(version);
        let field = fields.next().filter(|_| fields.next().is_none())?;
        let is_unnamed = field.name.starts_with(|char: char| char.is_ascii_digit());
        ((self.transparent || is_unnamed) && field.presence == Presence::Always).then_some(field)
    }

    /// As [`sole_field`](Self::sole_field), if no constant, size or padding goes with it.
    pub(in crate::inspect) fn bare_field(self, version: Option<Version>) -> Option<&'static Field> {
        let has_magic = !self.magic.is_empty() || self.fields.iter().any(|field| !field.magic.is_empty());
        let is_unplaced = |field: &Field| !matches!(field.schema(version), Schema::Aligned(..));
        self.sole_field(version)
            .filter(|field| !has_magic && *self.framing == Framing::NONE && is_unplaced(field))
    }

    /// Whether a trace would call the field `site`.
    pub(in crate::inspect) fn has_site(self, field: &Field, site: &str) -> bool {
        let mut steps = site.split('.');
        steps.next() == Some(self.owner)
            && self.variant.is_none_or(|variant| steps.next() == Some(variant))
            && steps.next().is_none_or(|name| name == field.name)
    }
}

/// Whether a form has no value of its own, but that of the form inside it.
pub(in crate::inspect) fn is_wrapper(schema: &Schema, version: Option<Version>) -> bool {
    match schema {
        Schema::Optional(_) | Schema::Sized(..) | Schema::Repeated(..) | Schema::Nullable(..) => true,
        Schema::Padded(..) | Schema::Aligned(..) | Schema::GivenSize(_) | Schema::EitherOrder(..) => true,
        Schema::Struct(ty) => Body::of_struct(ty).sole_field(version).is_some(),
        _ => false,
    }
}

/// Whether the outermost string or list of a form takes its length from a `count`.
pub(in crate::inspect) fn is_counted(schema: &'static Schema) -> bool {
    match *schema {
        Schema::String(length) | Schema::Bytes(length) | Schema::List(length, _) => length == Length::Given,
        Schema::Tuple(_) => false,
        _ => inner_forms(schema).any(is_counted),
    }
}

/// Whether a form inside a `pad_to` goes without its terminator where it fills the width.
pub(in crate::inspect) fn may_fill_width(schema: &Schema) -> bool {
    matches!(schema, Schema::String(length) | Schema::Bytes(length) | Schema::List(length, _) if matches!(length, Length::Terminated(_)))
}

/// The variant that a tag chooses, if it has a known one.
pub(in crate::inspect) fn known_variant(
    ty: &'static Enum,
    version: Option<Version>,
    is_tag: impl Fn(Literal) -> bool,
) -> Option<&'static Variant> {
    let has_tag = |variant: &&Variant| {
        variant.tags.iter().any(|&(tag, versions)| applies(versions, version) && is_tag(tag))
    };
    ty.variants.iter().find(has_tag)
}

pub(in crate::inspect) fn named_variant(
    ty: &'static Enum,
    version: Option<Version>,
    found: &[u8],
) -> Option<&'static Variant> {
    known_variant(ty, version, |tag| match tag {
        Literal::Name(name) if ty.ignore_case => name.as_bytes().eq_ignore_ascii_case(found),
        Literal::Name(name) => name.as_bytes() == found,
        _ => false,
    })
}

/// The variant whose range has a tag.
pub(in crate::inspect) fn ranged_variant(
    ty: &'static Enum,
    version: Option<Version>,
    tag: i128,
) -> Option<&'static Variant> {
    ty.variants.iter().find(|variant| variant.tag_ranges(version).any(|range| range.contains(&tag)))
}

/// A tag as it was written.
pub(in crate::inspect) fn tag_text(ty: &Enum, tag: Literal) -> String {
    match (tag, ty.bytes_form) {
        (Literal::Int(number), Some(form)) => form.show(number).to_string(),
        _ => tag.to_string(),
    }
}

/// A variant's range of tags as it was written, if it has one that applies.
pub(in crate::inspect) fn range_text(
    variant: &Variant,
    form: TagForm,
    version: Option<Version>,
) -> Option<String> {
    let applies = form != TagForm::Name && variant.tag_ranges(version).next().is_some();
    applies.then(|| TagRanges(variant.tag_ranges).to_string())
}

/// The variant that keeps unknown tags.
pub(in crate::inspect) fn other_variant(ty: &'static Enum, form: TagForm) -> Option<&'static Variant> {
    let keeps =
        |variant: &&Variant| if form == TagForm::Name { variant.other_names } else { variant.other_numbers };
    ty.variants.iter().find(keeps)
}

/// What JSON calls a variant. Under a string tag it is the name on the wire, so that no unknown name can be
/// taken for a variant, now or once there are more.
pub(in crate::inspect) fn json_name(
    variant: &Variant,
    form: TagForm,
    version: Option<Version>,
) -> &'static str {
    if let Some(Literal::Name(name)) = variant.tag(form, version) { name } else { variant.name }
}

/// The name of a derived type.
pub(in crate::inspect) fn rust_name(schema: &Schema) -> Option<&'static str> {
    match schema {
        Schema::Struct(ty) => Some(ty.name),
        Schema::Enum(_, ty) => Some(ty.name),
        Schema::Flags(_, ty) => Some(ty.name),
        Schema::EitherOrder(_, little) => rust_name(little),
        _ => None,
    }
}

/// A wire form in a few words, such as `array<optional<Easing as string>>`.
pub(in crate::inspect) fn type_name(schema: &Schema, version: Option<Version>) -> String {
    name_within(schema, version, 8)
}

/// What follows a field's type: its `max`, and where its value comes from.
pub(in crate::inspect) fn remarks(field: &Field, version: Option<Version>) -> String {
    let max = field.case(version).max.map(|max| format!("  (a length of at most {max})"));
    let source = field.source.map(|source| match source {
        Source::Computed(expression, _) => format!("  (always `{expression}`)"),
        Source::Checksum(words) => format!("  (the checksum {words})"),
    });
    max.into_iter().chain(source).collect()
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
    }
}

/// The forms that a form with no name of its own is made of.
pub(in crate::inspect) fn inner_forms(schema: &'static Schema) -> impl Iterator<Item = &'static Schema> {
    match schema {
        Schema::List(_, inner)
        | Schema::Optional(inner)
        | Schema::Sized(_, inner)
        | Schema::Repeated(_, inner)
        | Schema::Nullable(_, inner)
        | Schema::Padded(_, inner)
        | Schema::Aligned(_, inner)
        | Schema::GivenSize(inner)
        | Schema::EitherOrder(_, inner) => core::slice::from_ref(inner),
        Schema::Tuple(items) => items,
        _ => &[],
    }
    .iter()
    .copied()
}

/// Tells derived types apart. A constant may lie at several addresses, and two modules may use one name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::inspect) struct Identity {
    pub(in crate::inspect) name: &'static str,
    doc: &'static str,
    /// Each field or variant, with the types that it holds.
    members: Vec<(&'static str, String)>,
    /// An enum has other tags under a string than under a number.
    is_named: bool,
}

impl Identity {
    pub(in crate::inspect) fn of(schema: &Schema, version: Option<Version>) -> Option<Self> {
        let holds = |field: &Field| type_name(field.schema(version), version);
        let (name, doc, members) = match schema {
            Schema::Struct(ty) => {
                (ty.name, ty.doc, ty.fields.iter().map(|field| (field.name, holds(field))).collect())
            }
            Schema::Enum(_, ty) => {
                let member = |variant: &Variant| (variant.name, variant.fields.iter().map(holds).collect());
                (ty.name, ty.doc, ty.variants.iter().map(member).collect())
            }
            Schema::Flags(_, ty) => {
                (ty.name, ty.doc, ty.flags().map(|(name, _)| (name, String::new())).collect())
            }
            _ => return None,
        };
        Some(Self { name, doc, members, is_named: matches!(schema, Schema::Enum(TagForm::Name, _)) })
    }

    /// The same for an enum under either form of tag.
    pub(in crate::inspect) fn of_any_tag(self) -> Self {
        Self { is_named: false, ..self }
    }
}
