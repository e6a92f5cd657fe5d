//! The checks of `validate` on tags and versions that aren't literals, left for the compiler to evaluate.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::attr::{Keyed, Tag, TagForm, TagKind};
use crate::lower::{self, Versions};
use crate::model::Type;
use crate::tokens::replace_self;

pub(super) fn constants(ty: &Type<'_>) -> TokenStream {
    let mut constants = TokenStream::new();
    let mut assert = |at: Span, condition: TokenStream, message: &str| {
        if !ty.is_generic(&condition) {
            let condition = replace_self(condition, &ty.input.ident);
            constants.extend(quote_spanned!(at=> const _: () = ::core::assert!(#condition, #message);));
        }
    };
    for range in ty.ranges().into_iter().filter(|range| range.literal().is_none()) {
        if let (Some(until), versions) = (&range.until, Versions::of(range)) {
            let message = "no version is in this range: `since` is inclusive and `until` is exclusive";
            assert(until.value.span(), quote!(#versions.overlaps(_w::VersionRange::ALL)), message);
        }
    }
    for cases in ty.encoded_fields().map(|field| &field.attrs.cases) {
        for (index, Keyed { key, value: (range, _) }) in cases.iter().enumerate() {
            let earlier = cases.iter().take(index).map(|earlier| &earlier.value.0);
            for earlier in earlier.filter(|earlier| earlier.literal().and(range.literal()).is_none()) {
                let (versions, earlier) = (Versions::of(range), Versions::of(earlier));
                let message = "this `case` overlaps an earlier one; give each its own versions";
                assert(key.span(), quote!(!#versions.overlaps(#earlier)), message);
            }
        }
    }
    let is_literal = |tag: &Tag| tag.is_literal() && tag.range.literal().is_some();
    let tags: Vec<_> = ty.variants().iter().flat_map(|variant| &variant.attrs.tags).collect();
    let literal = |tag| lower::Tag::of(tag, ty).with_versions();
    let ignore_case = ty.attrs.ignore_case.is_some();
    for (index, &tag) in tags.iter().enumerate().filter(|(_, tag)| !is_literal(tag)) {
        // Of two that aren't literals, the later one is reported.
        let others = tags.iter().enumerate().filter(|&(at, other)| at < index || is_literal(other));
        let (own, others) = (literal(tag), others.map(|(_, other)| literal(other)));
        let message = "another variant has this tag at some of the same versions; give each its own";
        assert(
            tag.expr.span(),
            quote!(!_w::tags::clashes_with_any(#own, &[#(#others),*], #ignore_case)),
            message,
        );
        if let (Some(TagForm::Int(form)), TagKind::Number) =
            (ty.attrs.oneof.as_ref().map(|oneof| oneof.value), tag.kind)
        {
            let (int, value) = (lower::int(form), lower::Tag::of(tag, ty).value);
            let message = format!("this tag doesn't fit `{}`; choose another form in `oneof`", form.name);
            assert(tag.expr.span(), quote!(_w::tags::tag_fits::<#int>(#value)), &message);
        }
    }
    constants
}
