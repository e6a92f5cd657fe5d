//! The type being derived, with its attributes parsed.

use std::borrow::Cow;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Data, DeriveInput, Member, Meta, Token};

use crate::attr::{Extra, FieldAttrs, Magic, Range, Tag, TagKind, TypeAttrs, VariantAttrs, doc_comment};
use crate::errors::Errors;
use crate::tokens::{find_name, find_variable, queries, replace_lifetimes, replace_self};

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
    pub(crate) input: Cow<'a, syn::Field>,
    /// Its place among all the fields, of any role.
    pub(crate) index: usize,
    pub(crate) role: Role,
    pub(crate) name: String,
    /// How errors and traces name it: `Type.field`, or as its owner if it stands for it.
    pub(crate) site: String,
    pub(crate) doc: String,
    pub(crate) attrs: FieldAttrs,
}

/// What a field on the wire is in the Rust type.
#[derive(Clone)]
pub(crate) enum Role {
    Member(Member),
    /// The whole value, in a type with `via`.
    Whole,
    /// Nothing, but expressions can name it.
    Temp,
    /// Nothing but zeros.
    Reserved,
}

impl<'a> Type<'a> {
    pub(crate) fn parse(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let mut attrs = TypeAttrs::parse(&input.attrs, errors);
        let name = input.ident.unraw().to_string();
        if let Some(whole) = attrs.whole.take() {
            let body = Body::Struct(Vec::from_iter(Field::whole(input, &name, whole, errors)));
            return Self { input, name, doc: doc_comment(&input.attrs), attrs, body };
        }
        let body = match &input.data {
            Data::Struct(data) => {
                Body::Struct(fields(&data.fields, &name, attrs.transparent.is_some(), errors))
            }
            Data::Enum(data) => {
                let parse = |(place, variant)| Variant::parse(variant, place, &name, &attrs, errors);
                Body::Enum(data.variants.iter().enumerate().map(parse).collect())
            }
            Data::Union(_) => Body::Union,
        };
        Self { input, name, doc: doc_comment(&input.attrs), attrs, body }
    }

    pub(crate) fn variants(&self) -> &[Variant<'a>] {
        if let Body::Enum(variants) = &self.body { variants } else { &[] }
    }

    /// Whether it has `via`, and so is written as one field.
    pub(crate) fn is_converted(&self) -> bool {
        self.encoded_fields().any(|field| matches!(field.role, Role::Whole))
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
    fn parse(
        input: &'a syn::Variant,
        place: usize,
        owner: &str,
        outer: &TypeAttrs,
        errors: &mut Errors,
    ) -> Self {
        let site = format!("{owner}.{}", input.ident.unraw());
        let own_kind = outer.oneof.as_ref().map_or(TagKind::Number, |oneof| oneof.value.kind());
        let mut attrs = VariantAttrs::parse(input, own_kind, errors);
        if outer.is_in_turn() {
            attrs.take_turn(place, errors);
        }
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
    /// The one field of a type with `via`.
    fn whole(input: &DeriveInput, name: &str, attrs: FieldAttrs, errors: &mut Errors) -> Option<Self> {
        let inner: Vec<_> = match &input.data {
            Data::Struct(data) => data.fields.iter().flat_map(|field| &field.attrs).collect(),
            Data::Enum(data) => {
                let fields = data.variants.iter().flat_map(|variant| &variant.fields);
                data.variants.iter().flat_map(|it| &it.attrs).chain(fields.flat_map(|it| &it.attrs)).collect()
            }
            Data::Union(data) => data.fields.named.iter().flat_map(|field| &field.attrs).collect(),
        };
        for attr in inner.into_iter().filter(|attr| attr.path().is_ident("wire")) {
            errors.on(attr, "this has no effect, since the type's `via` is its whole wire form; remove it");
        }
        let input =
            syn::Field::parse_unnamed.parse2(Ident::new("Self", input.ident.span()).into_token_stream());
        Some(Self {
            input: Cow::Owned(input.ok()?),
            index: 0,
            role: Role::Whole,
            name: "0".to_owned(),
            site: name.to_owned(),
            doc: String::new(),
            attrs,
        })
    }

    fn extra(Extra { key, temp, attrs, .. }: Extra, owner: &str) -> Option<Self> {
        let (input, role, name) = match temp {
            Some((name, ty)) => {
                (syn::Field::parse_named.parse2(quote!(#name: #ty)), Role::Temp, name.unraw().to_string())
            }
            None => {
                let unit = quote_spanned!(key.span()=> ());
                (syn::Field::parse_unnamed.parse2(unit), Role::Reserved, "reserved".to_owned())
            }
        };
        let site = format!("{owner}.{name}");
        Some(Self { input: Cow::Owned(input.ok()?), index: 0, role, name, site, doc: String::new(), attrs })
    }

    /// Whether the encoder chooses where its `at` leads, since one of the `fields` is computed from that.
    pub(crate) fn is_placed(&self, fields: &[Field<'_>]) -> bool {
        let asked = fields.iter().flat_map(|other| &other.attrs.computed).flat_map(|it| queries(&it.value));
        asked
            .filter(|query| query.name == "offset")
            .filter_map(|query| query.field())
            .any(|name| self.is_called(&name))
    }

    pub(crate) fn is_called(&self, name: &Ident) -> bool {
        self.input.ident.as_ref().is_some_and(|ident| ident.unraw() == name.unraw())
    }

    /// Where an expression names it, if it does.
    pub(crate) fn named_in(&self, tokens: impl ToTokens) -> Option<Ident> {
        find_variable(tokens, self.input.ident.as_ref()?)
    }
}

fn fields<'a>(
    fields: &'a syn::Fields,
    owner: &str,
    stand_for_owner: bool,
    errors: &mut Errors,
) -> Vec<Field<'a>> {
    let mut all = Vec::new();
    for (place, (input, member)) in fields.iter().zip(fields.members()).enumerate() {
        let name = input.ident.as_ref().map_or_else(|| place.to_string(), |ident| ident.unraw().to_string());
        let site = if stand_for_owner { owner.to_owned() } else { format!("{owner}.{name}") };
        let mut attrs = FieldAttrs::parse(&input.attrs, errors);
        let (after, before): (Vec<_>, Vec<_>) = attrs.extras.drain(..).partition(|extra| extra.is_after);
        let doc = doc_comment(&input.attrs);
        all.extend(before.into_iter().filter_map(|extra| Field::extra(extra, owner)));
        all.push(Field {
            input: Cow::Borrowed(input),
            index: 0,
            role: Role::Member(member),
            name,
            site,
            doc,
            attrs,
        });
        all.extend(after.into_iter().filter_map(|extra| Field::extra(extra, owner)));
    }
    // A trace tells by a field's name whether its `when` held, so such a field cannot share that with another.
    let conditional =
        all.iter_mut().filter(|it| matches!(it.role, Role::Reserved) && it.attrs.when.is_some());
    for (number, field) in (1..).zip(conditional) {
        field.name = format!("reserved_{number}");
        field.site = format!("{owner}.{}", field.name);
    }
    all.into_iter().enumerate().map(|(index, field)| Field { index, ..field }).collect()
}
