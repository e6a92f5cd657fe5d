//! The checks that only the compiler can make: on contexts, and on tags, versions and bits that aren't literals.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::attr::{Keyed, Parameter, Tag, TagForm, TagKind};
use crate::lower::{self, ByteOrder, Codec, TagRange, Versions, int};
use crate::model::Type;
use crate::runs::{Width, is_open, widths};

/// Takes a place, a constant condition, and the message for when that is false.
type Assert<'a> = &'a mut dyn FnMut(Span, TokenStream, &str);

pub(super) fn constants(codec: &Codec<'_>) -> TokenStream {
    let (ty, mut constants) = (codec.ty, TokenStream::new());
    let mut assert = |at: Span, condition: TokenStream, message: &str| {
        if !ty.is_generic(&condition) {
            let condition = ty.with_lifetime(condition, "static");
            constants.extend(quote_spanned!(at=> const _: () = ::core::assert!(#condition, #message);));
        }
    };
    versions(ty, &mut assert);
    tags(ty, &mut assert);
    tag_ranges(ty, &mut assert);
    bits(ty, &mut assert);
    orders(codec, &mut assert);
    contexts(ty, &mut assert);
    constants.extend(sentinels(codec));
    constants
}

fn versions(ty: &Type<'_>, assert: Assert<'_>) {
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
}

fn tags(ty: &Type<'_>, assert: Assert<'_>) {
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
            let (int, value) = (int(form, ByteOrder::Little), lower::Tag::of(tag, ty).value);
            let message = format!("this tag doesn't fit `{}`; choose another form in `oneof`", form.name);
            assert(tag.expr.span(), quote!(_w::tags::tag_fits::<#int>(#value)), &message);
        }
    }
}

fn tag_ranges(ty: &Type<'_>, assert: Assert<'_>) {
    let singles = ty.variants().iter().flat_map(|variant| variant.tags(TagKind::Number)).map(|tag| {
        let lower::Tag { value, versions, .. } = lower::Tag::of(tag, ty);
        quote!((#value, #value, #versions))
    });
    let mut others: Vec<_> = singles.collect();
    for tag in ty.variants().iter().flat_map(|variant| &variant.attrs.tag_ranges) {
        let range @ TagRange { first, last, .. } = &TagRange::of(tag, ty);
        assert(tag.expr.span(), quote!(#first <= #last), "no tag is in this range");
        let message = "some of these tags are taken already; give each variant its own, or use `other` for what is left";
        assert(tag.expr.span(), quote!(true #(&& !_w::tags::overlap(#range, #others))*), message);
        others.push(quote!(#range));
    }
}

fn bits(ty: &Type<'_>, assert: Assert<'_>) {
    for run in ty.closed_runs() {
        let Some(key) = run.last().and_then(|field| field.attrs.bits_key()) else { continue };
        for widths in widths(ty, &run).into_values() {
            let is_versioned = widths.iter().any(|width| width.range.key().is_some());
            if !is_open(ty, &run) && widths.iter().all(|width| width.range.literal().is_some()) {
                continue;
            }
            let widths = widths.iter().map(|Width { bits, remainder, range, within }| {
                let (range, within) = (Versions::of(range), Versions::of(within));
                quote!((_w::bits::spare(&[_w::Some(#bits), #remainder]), #range, #within))
            });
            let when = if is_versioned { "at some version " } else { "" };
            let message = &format!(
                "{when}these bit fields stop inside a byte; add `reserved(bits = ..)`, or correct a width"
            );
            assert(key.span(), quote!(_w::version::fill_whole_bytes(&[#(#widths),*])), message);
        }
    }
}

/// In a big-endian type without `cascade`, a nested type must declare its byte order if its bytes depend on one.
fn orders(codec: &Codec<'_>, assert: Assert<'_>) {
    let message = format!(
        "this field holds a type that declares no byte order, and its bytes depend on one; add `cascade` to `{}` to \
         hand its order down, or `le` or `be` to the type inside",
        codec.ty.name
    );
    for field in codec.shape.fields() {
        for case in field.all_cases().filter(|case| case.may_be_unclear) {
            let described = &case.described;
            assert(field.slot.ty.span(), quote!(!_w::schema::is_unclear::<#described>()), &message);
        }
    }
}

/// An expression may run more than once for one value, so a context must lend it nothing to change.
fn contexts(ty: &Type<'_>, assert: Assert<'_>) {
    let message = "this context may hold a `Cell` or a `RefCell`, and an expression that changes one gives wrong values, \
                   since it can run more than once; change the value after decoding instead. If nothing is changed, \
                   write `&AssertUnwindSafe<T>` for `&T`, or add `+ Sync` to a `dyn` type";
    for Parameter { ty: lent, .. } in ty.attrs.context() {
        let has = quote!(_w::probe::Has::<#lent>);
        assert(lent.span(), quote!(#has::SYNC || #has::UNWIND_SAFE), message);
    }
}

/// Makes the compiler work out each `null` and `terminator`, so that `cargo check` reports one that doesn't fit. The
/// error itself lies in wire-core, so a second constant makes the compiler point at the field too.
fn sentinels(codec: &Codec<'_>) -> TokenStream {
    let mut constants = TokenStream::new();
    for field in codec.shape.fields() {
        for case in field.all_cases().filter(|case| case.has_sentinel && !case.is_generic) {
            let described = codec.ty.with_lifetime(case.described.clone(), "static");
            let at_field = quote_spanned!(field.slot.ty.span()=> __FORM);
            constants.extend(quote! {
                const _: &_w::Schema = {
                    const __FORM: &_w::Schema = _w::schema::of::<#described, _w::Little>();
                    #at_field
                };
            });
        }
    }
    constants
}
