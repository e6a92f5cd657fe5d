//! What a schema comes to at one version.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::words::type_name;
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

    /// The fields that have a value, which reserved ones don't.
    pub(in crate::inspect) fn values_at(
        self,
        version: Option<Version>,
    ) -> impl Iterator<Item = &'static Field> {
        self.fields_at(version).filter(|field| !is_reserved(field))
    }

    /// The field that stands for the whole, in a newtype or a transparent struct.
    pub(in crate::inspect) fn sole_field(self, version: Option<Version>) -> Option<&'static Field> {
        let mut fields = self.values_at(version);
        let field = fields.next().filter(|_| fields.next().is_none())?;
        (self.may_stand_for_owner(field) && field.presence == Presence::Always).then_some(field)
    }

    fn may_stand_for_owner(self, field: &Field) -> bool {
        let is_unnamed = field.name.starts_with(|char: char| char.is_ascii_digit());
        is_unnamed || self.transparent && !is_reserved(field)
    }

    /// As [`sole_field`](Self::sole_field), if no constant, size or padding goes with it.
    pub(in crate::inspect) fn bare_field(self, version: Option<Version>) -> Option<&'static Field> {
        let has_magic = !self.magic.is_empty() || self.fields.iter().any(|field| !field.magic.is_empty());
        let is_unplaced = |field: &Field| !matches!(field.schema(version), Schema::Aligned(..));
        let is_bare = !has_magic && self.framing.is_none() && !self.fields_at(version).any(is_reserved);
        self.sole_field(version).filter(|field| is_bare && is_unplaced(field))
    }

    /// Whether a trace would call the field `site`.
    pub(in crate::inspect) fn has_site(self, field: &Field, site: &str) -> bool {
        fn after<'a>(rest: &'a str, name: &str) -> Option<&'a str> {
            rest.strip_prefix('.')?.strip_prefix(name)
        }

        let mut rest = site.strip_prefix(self.owner);
        if let Some(variant) = self.variant {
            rest = rest.and_then(|rest| after(rest, variant));
        }
        rest.is_some_and(|rest| match rest {
            "" => self.may_stand_for_owner(field),
            _ => after(rest, field.name) == Some(""),
        })
    }
}

/// Whether a field stands for the zeros of `reserved` or of `align(N, origin)`.
pub(in crate::inspect) fn is_reserved(field: &Field) -> bool {
    matches!(field.source, Some(Source::Reserved))
}

/// Whether a form has no value of its own, but that of the form inside it.
pub(in crate::inspect) fn is_wrapper(schema: &Schema, version: Option<Version>) -> bool {
    match schema {
        Schema::Optional(_) | Schema::Sized(..) | Schema::Repeated(..) | Schema::Nullable(..) => true,
        Schema::Padded(..) | Schema::Aligned(..) | Schema::GivenSize(_) | Schema::EitherOrder(..) => true,
        Schema::Target(..) | Schema::Lazy(_) | Schema::InRun(_) => true,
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
    match schema {
        Schema::String(length) | Schema::Bytes(length) | Schema::List(length, _) => {
            matches!(length, Length::Terminated(_))
        }
        Schema::Text(_, text) => may_fill_width(text),
        _ => false,
    }
}

/// Whether a tag is a bit field, so that its variant goes on in the same run.
pub(in crate::inspect) fn is_in_bits(form: TagForm) -> bool {
    matches!(form, TagForm::Int(tag) if tag.is_bit_field())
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
        | Schema::EitherOrder(_, inner)
        | Schema::Target(_, inner)
        | Schema::Lazy(inner)
        | Schema::Text(_, inner)
        | Schema::InRun(inner) => core::slice::from_ref(inner),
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
