//! The type being derived, with its attributes parsed.

use proc_macro2::{Ident, Span, TokenStream};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{Data, DeriveInput, Member, Meta, Token};

use crate::attr::{FieldAttrs, Magic, Range, Tag, TagKind, TypeAttrs, VariantAttrs, doc_comment};
use crate::errors::Errors;
use crate::tokens::find_name;

pub(crate) struct Type<'a> {
    pub(crate) input: &'a DeriveInput,
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) attrs: TypeAttrs,
    pub(crate) body: Body<'a>,
}

pub(crate) enum Body<'a> {
    Struct(Vec<Field<'a>>),
    Enum(Vec<Variant<'a>>),
    Union,
}

pub(crate) struct Variant<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) discriminant: Option<&'a syn::Expr>,
    /// `Type.Variant`.
    pub(crate) site: String,
    pub(crate) doc: String,
    pub(crate) attrs: VariantAttrs,
    /// In an `other` variant, the first holds the tag.
    pub(crate) fields: Vec<Field<'a>>,
}

pub(crate) struct Field<'a> {
    pub(crate) input: &'a syn::Field,
    pub(crate) index: usize,
    pub(crate) member: Member,
    pub(crate) name: String,
    /// How errors and traces name it: `Type.field`, or as its owner if it stands for it.
    pub(crate) site: String,
    pub(crate) doc: String,
    pub(crate) attrs: FieldAttrs,
}

impl<'a> Type<'a> {
    pub(crate) fn parse(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let attrs = TypeAttrs::parse(&input.attrs, errors);
        let name = input.ident.unraw().to_string();
        let body = match &input.data {
            Data::Struct(data) => {
                Body::Struct(fields(&data.fields, &name, attrs.transparent.is_some(), errors))
            }
            Data::Enum(data) => {
                let kind = attrs.oneof.as_ref().map_or(TagKind::Number, |oneof| oneof.value.kind());
                Body::Enum(
                    data.variants
                        .iter()
                        .map(|variant| Variant::parse(variant, &name, kind, errors))
                        .collect(),
                )
            }
            Data::Union(_) => Body::Union,
        };
        Self { input, name, doc: doc_comment(&input.attrs), attrs, body }
    }

    pub(crate) fn variants(&self) -> &[Variant<'a>] {
        if let Body::Enum(variants) = &self.body { variants } else { &[] }
    }

    /// The fields of the struct, or of every variant, that have an encoding.
    pub(crate) fn encoded_fields(&self) -> impl Iterator<Item = &Field<'a>> {
        let own = if let Body::Struct(fields) = &self.body { fields.as_slice() } else { &[] };
        own.iter()
            .chain(self.variants().iter().flat_map(Variant::payload))
            .filter(|field| field.attrs.skip.is_none())
    }

    /// The type of an enum's discriminants.
    pub(crate) fn repr(&self) -> Ident {
        let lists = self.input.attrs.iter().filter(|attr| attr.path().is_ident("repr"));
        let hints = lists
            .filter_map(|attr| attr.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok());
        let mut names = hints.flatten().filter_map(|hint| hint.path().get_ident().map(Ident::to_string));
        let integer = names.find(|name| name.starts_with(['u', 'i']));
        Ident::new(integer.as_deref().unwrap_or("isize"), Span::call_site())
    }

    /// Whether `tokens` name one of the type's type or const parameters, or a generic type itself.
    pub(crate) fn is_generic(&self, tokens: &TokenStream) -> bool {
        let generics = &self.input.generics;
        let consts = generics.const_params().map(|param| &param.ident);
        let mut names = generics.type_params().map(|param| &param.ident).chain(consts);
        names.any(|name| find_name(tokens, name).is_some() || self.is_named_in(tokens))
    }

    /// Whether `tokens` name the type itself.
    pub(crate) fn is_named_in(&self, tokens: &TokenStream) -> bool {
        let names = [&self.input.ident, &Ident::new("Self", Span::call_site())];
        names.iter().any(|name| find_name(tokens, name).is_some())
    }

    /// The constants on the type and on its variants.
    pub(crate) fn outer_magic(&self) -> impl Iterator<Item = &Magic> {
        self.attrs.magic.iter().chain(self.variants().iter().flat_map(|variant| &variant.attrs.magic))
    }

    /// Every range that is not all versions. One that several tags share comes once.
    pub(crate) fn ranges(&self) -> Vec<&Range> {
        let tags = self.variants().iter().flat_map(|variant| &variant.attrs.tags).map(|tag| &*tag.range);
        let fields = self.encoded_fields().flat_map(|field| field.attrs.ranges());
        let mut ranges: Vec<_> =
            tags.chain(fields).chain(self.outer_magic().map(|magic| &magic.range)).collect();
        ranges.retain(|range| range.key().is_some());
        ranges.dedup_by(|a, b| std::ptr::eq(*a, *b));
        ranges
    }

    /// Whether the enum can be written under tags of this kind.
    pub(crate) fn has_tags(&self, kind: TagKind) -> bool {
        self.attrs.oneof.as_ref().is_some_and(|oneof| oneof.value.kind() == kind)
            || self.variants().iter().any(|variant| variant.tags(kind).next().is_some())
    }
}

impl<'a> Variant<'a> {
    fn parse(input: &'a syn::Variant, owner: &str, own_kind: TagKind, errors: &mut Errors) -> Self {
        let site = format!("{owner}.{}", input.ident.unraw());
        let attrs = VariantAttrs::parse(input, own_kind, errors);
        let is_newtype = matches!(&input.fields, syn::Fields::Unnamed(fields) if fields.unnamed.len() == 1);
        let fields = fields(&input.fields, &site, is_newtype, errors);
        let discriminant = input.discriminant.as_ref().map(|(_, expr)| expr);
        Self { ident: &input.ident, discriminant, site, doc: doc_comment(&input.attrs), attrs, fields }
    }

    pub(crate) fn tags(&self, kind: TagKind) -> impl Iterator<Item = &Tag> {
        self.attrs.tags.iter().filter(move |tag| tag.kind == kind)
    }

    pub(crate) fn other(&self) -> Option<TagKind> {
        self.attrs.other.as_ref().map(|other| other.value)
    }

    /// The fields that follow the tag.
    pub(crate) fn payload(&self) -> &[Field<'a>] {
        self.fields.get(usize::from(self.other().is_some())..).unwrap_or_default()
    }
}

fn fields<'a>(
    fields: &'a syn::Fields,
    owner: &str,
    stand_for_owner: bool,
    errors: &mut Errors,
) -> Vec<Field<'a>> {
    let field = |(index, (input, member)): (usize, (&'a syn::Field, Member))| {
        let name = input.ident.as_ref().map_or_else(|| index.to_string(), |ident| ident.unraw().to_string());
        let site = if stand_for_owner { owner.to_owned() } else { format!("{owner}.{name}") };
        let attrs = FieldAttrs::parse(&input.attrs, errors);
        Field { input, index, member, name, site, doc: doc_comment(&input.attrs), attrs }
    };
    fields.iter().zip(fields.members()).enumerate().map(field).collect()
}
