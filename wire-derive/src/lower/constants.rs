//! Version ranges and tags, as constant expressions.
//!
//! Any part that isn't a literal goes in a `const` block. The schema takes references to these values, and without
//! that the compiler would not make one such as `u32::from_be_bytes(*b"IHDR")` static.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, RangeLimits};

use super::expression::is_untyped_arithmetic;
use crate::attr::{self, Keyed, Range, TagKind, integer};
use crate::model::Type;
use crate::tokens::pointing_at;

/// A `VersionRange`.
#[derive(Clone)]
pub(crate) struct Versions {
    range: TokenStream,
    is_all: bool,
}

impl Versions {
    pub(crate) fn of(range: &Range) -> Self {
        let version = |Keyed { value, .. }: &Keyed<Expr>| match integer(value) {
            Some(_) => quote!(_w::Version::new(#value)),
            None => quote_spanned!(value.span()=> const { _w::version::Bound(#value).version() }),
        };
        let (since, until) = (range.since.iter().map(version), range.until.iter().map(version));
        let is_all = range.key().is_none();
        Self { range: quote!(_w::VersionRange::ALL #(.with_since(#since))* #(.with_until(#until))*), is_all }
    }

    pub(crate) fn is_all(&self) -> bool {
        self.is_all
    }

    /// Whether `__version` is in the range, unless it always is.
    pub(crate) fn test(&self) -> Option<TokenStream> {
        (!self.is_all).then(|| quote!(#self.contains(__version)))
    }

    /// Runs `statements` only at these versions.
    pub(crate) fn guard(&self, statements: TokenStream) -> TokenStream {
        match self.test() {
            Some(test) => quote!(if #test { #statements }),
            None => statements,
        }
    }
}

impl ToTokens for Versions {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.range.to_tokens(tokens);
    }
}

pub(crate) struct Tag {
    pub(crate) kind: TagKind,
    /// An `i128` or a `&str`.
    pub(crate) value: TokenStream,
    /// The value, if it is a literal.
    pub(crate) number: Option<i128>,
    pub(crate) name: Option<String>,
    pub(crate) versions: Versions,
}

impl Tag {
    pub(crate) fn of(tag: &attr::Tag, ty: &Type<'_>) -> Self {
        let (expr, number, name) = (&tag.expr, tag.number(), tag.name());
        let byte_len =
            ty.attrs.oneof.as_ref().and_then(|oneof| oneof.value.byte_len()).map(Literal::u32_unsuffixed);
        let value = match (tag.kind, number) {
            (TagKind::Name, _) if name.is_some() => quote!(#expr),
            (TagKind::Name, _) => quote_spanned!(pointing_at(expr)=> const { #expr }),
            (TagKind::Number, Some(number)) => Literal::i128_unsuffixed(number).into_token_stream(),
            // The value of `!0` or `1 << 31` depends on its type.
            (TagKind::Number, None) if tag.is_discriminant => {
                let repr = ty.repr();
                quote!(const { _w::identity::<_w::#repr>(#expr) as _w::i128 })
            }
            (TagKind::Number, None) if byte_len.is_some() => {
                quote_spanned!(pointing_at(expr)=> const { _w::tags::of_bytes::<#byte_len>(&#expr) })
            }
            (TagKind::Number, None) => {
                let number = wide(expr);
                quote!(const { #number })
            }
        };
        Self { kind: tag.kind, value, number, name, versions: Versions::of(&tag.range) }
    }

    /// Whether `__tag` is this tag, at `__version`.
    pub(crate) fn test(&self) -> TokenStream {
        let (value, guard) = (&self.value, self.versions.test().into_iter());
        let is_equal = match self.kind {
            TagKind::Number => quote!(__tag == #value),
            TagKind::Name => quote!(_w::tags::is_name(__tag, #value)),
        };
        quote!(#is_equal #(&& #guard)*)
    }

    /// Whether `__tag` is this name in any letter case, at `__version`.
    pub(crate) fn test_in_any_case(&self) -> TokenStream {
        let (value, guard) = (&self.value, self.versions.test().into_iter());
        quote!(__tag.eq_ignore_ascii_case(#value.as_bytes()) #(&& #guard)*)
    }

    /// `(Literal, VersionRange)`.
    pub(crate) fn with_versions(&self) -> TokenStream {
        let Self { value, versions, .. } = self;
        match self.kind {
            TagKind::Number => quote!((_w::Literal::Int(#value), #versions)),
            TagKind::Name => quote!((_w::Literal::Name(#value), #versions)),
        }
    }
}

/// A tag such as `2..=9`, or one of several alternatives.
pub(crate) struct TagRange {
    /// Each is an `i128`, and inside the range.
    pub(crate) first: TokenStream,
    pub(crate) last: TokenStream,
    pub(crate) versions: Versions,
}

impl TagRange {
    pub(crate) fn of(tag: &attr::Tag, ty: &Type<'_>) -> Self {
        let Some(range) = tag.bounds() else {
            let Tag { value, versions, .. } = Tag::of(tag, ty);
            return Self { first: value.clone(), last: value, versions };
        };
        let first = range.start.as_deref().map_or_else(|| quote!(_w::i128::MIN), wide);
        let last = match (range.end.as_deref().map(wide), range.limits) {
            (Some(end), RangeLimits::HalfOpen(_)) => quote!(#end - 1),
            (end, _) => end.unwrap_or_else(|| quote!(_w::i128::MAX)),
        };
        Self {
            first: quote!(const { #first }),
            last: quote!(const { #last }),
            versions: Versions::of(&tag.range),
        }
    }

    /// Whether `__tag` is in the range, at any version.
    pub(super) fn holds_tag(&self) -> TokenStream {
        let Self { first, last, .. } = self;
        quote!((#first..=#last).contains(&__tag))
    }
}

/// `(i128, i128, VersionRange)`.
impl ToTokens for TagRange {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { first, last, versions } = self;
        tokens.extend(quote!((#first, #last, #versions)));
    }
}

/// An integer of any type, as an `i128`.
pub(super) fn wide(expr: &Expr) -> TokenStream {
    // A cast would leave `1 << 31` an `i32`.
    if is_untyped_arithmetic(expr) {
        return quote!(_w::identity::<_w::i128>(#expr));
    }
    quote_spanned!(pointing_at(expr)=> (#expr) as _w::i128)
}
