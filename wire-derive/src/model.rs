//! The type being derived, with its attributes parsed.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{Data, DeriveInput, Member, Meta, Token};

use crate::attr::{FieldAttrs, Magic, Range, Tag, TagKind, TypeAttrs, VariantAttrs, doc_comment};
use crate::errors::Errors;
use crate::tokens::{find_name, find_variable, replace_lifetimes, replace_self, text};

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
    /// In an `other` variant, and in one with a range or alternatives, the first holds the tag.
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
        self.payloads().flatten().filter(|field| field.attrs.skip.is_none())
    }

    /// The fields after the tag, for the struct or for each variant.
    pub(crate) fn payloads(&self) -> impl Iterator<Item = &[Field<'a>]> {
        let own = if let Body::Struct(fields) = &self.body { Some(fields.as_slice()) } else { None };
        own.into_iter().chain(self.variants().iter().map(Variant::payload))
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

    /// Whether `tokens` name one of the type's lifetimes, or the type itself if it has any.
    pub(crate) fn borrows(&self, tokens: &TokenStream) -> bool {
        let mut lifetimes = self.input.generics.lifetimes().map(|param| &param.lifetime.ident);
        lifetimes.any(|name| find_name(tokens, name).is_some() || self.is_named_in(tokens))
    }

    /// Spells out `Self`, and puts the lifetime `'name` in place of each of the type's own.
    pub(crate) fn with_lifetime(&self, tokens: TokenStream, name: &str) -> TokenStream {
        let (ident, generics) = (&self.input.ident, &self.input.generics);
        let arguments = generics.split_for_impl().1;
        let turbofish = arguments.as_turbofish();
        let lifetimes: Vec<_> = generics.lifetimes().map(|param| &param.lifetime.ident).collect();
        replace_lifetimes(replace_self(tokens, &quote!(#ident #turbofish)), &lifetimes, name)
    }

    /// Whether any expression names `field`, which is one of the `fields` of the struct or of a variant.
    pub(crate) fn names(&self, field: &Field<'_>, fields: &[Field<'_>]) -> bool {
        let of_fields = fields.iter().flat_map(|other| other.attrs.all_expressions());
        of_fields.chain(self.attrs.big_if().map(|(_, expr)| expr)).any(|expr| field.named_in(expr).is_some())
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
        let tags = self
            .variants()
            .iter()
            .flat_map(|variant| variant.attrs.tags.iter().chain(&variant.attrs.tag_ranges));
        let tags = tags.map(|tag| &*tag.range);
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

    /// The kind of tag that its first field keeps, if it does.
    pub(crate) fn kept_tag(&self) -> Option<TagKind> {
        self.other().or(self.attrs.tag_ranges.first().map(|_| TagKind::Number))
    }

    /// The fields that follow the tag.
    pub(crate) fn payload(&self) -> &[Field<'a>] {
        self.fields.get(usize::from(self.kept_tag().is_some())..).unwrap_or_default()
    }
}

impl Field<'_> {
    pub(crate) fn is_called(&self, name: &Ident) -> bool {
        self.input.ident.as_ref().is_some_and(|ident| ident.unraw() == name.unraw())
    }

    /// Where an expression names it, if it does.
    pub(crate) fn named_in(&self, tokens: impl ToTokens) -> Option<Ident> {
        find_variable(tokens, self.input.ident.as_ref()?)
    }
}

/// The runs of neighbouring bit fields. A `magic` starts a new one.
pub(crate) fn bit_runs<'f, 'a>(fields: &'f [Field<'a>]) -> Vec<Vec<&'f Field<'a>>> {
    let on_wire: Vec<_> = fields.iter().filter(|field| field.attrs.skip.is_none()).collect();
    let is_bits = |field: &Field<'_>| field.attrs.bits().is_some();
    let groups = on_wire.chunk_by(|a, b| is_bits(a) && is_bits(b) && b.attrs.magic.is_empty());
    groups.filter(|run| run.iter().all(|field| is_bits(field))).map(<[_]>::to_vec).collect()
}

/// Bits that a run has at some versions and on some condition. A `case` adds what it differs by, modulo 8.
pub(crate) struct Width<'f> {
    pub(crate) bits: u32,
    pub(crate) range: &'f Range,
    /// That of the field, which a `case` may reach beyond.
    pub(crate) within: &'f Range,
}

/// The widths of a run, for each `when` that its fields have. Each of those lists must add up to whole bytes.
pub(crate) fn widths<'f>(run: &[&'f Field<'_>]) -> BTreeMap<Option<String>, Vec<Width<'f>>> {
    let mut widths = BTreeMap::<_, Vec<_>>::new();
    for attrs in run.iter().map(|field| &field.attrs) {
        let (own, within) = (attrs.bits().map_or(0, |(_, bits)| bits), &attrs.range);
        let list = widths.entry(attrs.when.as_ref().map(|when| text(&when.value))).or_default();
        list.push(Width { bits: own, range: within, within });
        for (range, encoding) in attrs.cases.iter().map(|case| &case.value) {
            let bits = encoding.inside_some().unwrap_or(encoding).bits().map_or(own, |(_, bits)| bits);
            list.push(Width { bits: (64 + bits - own) % 8, range, within });
        }
    }
    widths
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
