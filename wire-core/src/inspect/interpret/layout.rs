//! What a schema comes to at one version.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::schema::{
    Enum, Field, Length, Literal, Magic, Number, NumberForm, Presence, Schema, Struct, TagForm, Variant,
};
use crate::{Version, VersionRange};

/// The usual length prefix, which type names leave unsaid. Names under a string tag have it too.
pub(in crate::inspect) const VARUINT: Number = Number { bits: 32, signed: false, form: NumberForm::Variable };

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
}

impl Body {
    pub(in crate::inspect) fn of_struct(ty: &Struct) -> Self {
        Self {
            owner: ty.name,
            variant: None,
            transparent: ty.transparent,
            magic: ty.magic,
            fields: ty.fields,
        }
    }

    pub(in crate::inspect) fn of_variant(ty: &Enum, variant: &Variant) -> Self {
        let (magic, fields) = (variant.magic, variant.fields);
        Self { owner: ty.name, variant: Some(variant.name), transparent: false, magic, fields }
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

    /// As [`sole_field`](Self::sole_field), if no constant goes with it.
    pub(in crate::inspect) fn bare_field(self, version: Option<Version>) -> Option<&'static Field> {
        let has_magic = !self.magic.is_empty() || self.fields.iter().any(|field| !field.magic.is_empty());
        self.sole_field(version).filter(|_| !has_magic)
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
        Schema::Optional(_) | Schema::Sized(..) | Schema::Repeated(..) => true,
        Schema::Struct(ty) => Body::of_struct(ty).sole_field(version).is_some(),
        _ => false,
    }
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
        _ => None,
    }
}

/// A wire form in a few words, such as `array<optional<Easing as string>>`.
pub(in crate::inspect) fn type_name(schema: &Schema, version: Option<Version>) -> String {
    name_within(schema, version, 8)
}

/// What follows a field's type if it has a `max`.
pub(in crate::inspect) fn max_note(field: &Field, version: Option<Version>) -> String {
    field.case(version).max.map(|max| format!("  (a length of at most {max})")).unwrap_or_default()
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
        Schema::Flags(bits, ty) => format!("{} as {bits}", ty.name),
        Schema::Custom(custom) => custom.name.into(),
    }
}

/// The forms that a form with no name of its own is made of.
pub(in crate::inspect) fn inner_forms(schema: &'static Schema) -> impl Iterator<Item = &'static Schema> {
    match schema {
        Schema::List(_, inner)
        | Schema::Optional(inner)
        | Schema::Sized(_, inner)
        | Schema::Repeated(_, inner) => core::slice::from_ref(inner),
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
