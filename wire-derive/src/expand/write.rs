//! Emits the encoder of a whole type: its methods, its tag and its validation.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::write_fields::{value_of, write_steps};
use super::{bind_form, or_return, require_version};
use crate::attr::TagKind;
use crate::lower::{Arm, Body, Codec, Context, Other, Purpose, Shape, Slot, Tag};

/// The items of the impl of `Encode` or `EncodeWith`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let (name, order) = (&codec.ty.name, &codec.order);
    let body = match &codec.shape {
        Shape::Flags { form, set } => {
            quote!(_w::write::flags::<#set, #order>(self, _w::PhantomData::<#form>, __writer, #name))
        }
        Shape::Struct(_) if codec.shares_bits => {
            let (context, arguments) = (codec.context_type(), codec.outside_any_run());
            quote!(<Self as _w::EncodeNumbered<#context>>::encode_numbered::<__O>(self, #arguments, __writer, __found))
        }
        Shape::Struct(body) => {
            let itself = codec.ty.with_lifetime(quote!(Self), "_");
            let decode = match &codec.context {
                Some(Context { loan, .. }) => {
                    quote!(<#itself as _w::DecodeWith<'_, #loan>>::__decode::<__O>(_w::Lent(__context), __reader))
                }
                None => quote!(<#itself as _w::Decode<'_>>::__decode::<__O>(__reader)),
            };
            validated(codec, write_struct(codec, body), &quote!(_w::None), &decode)
        }
        Shape::Enum { encoding, args, .. } => {
            let args = args.value(Purpose::Encode, &|expression| value_of(expression, name));
            quote!(<#encoding as _w::EncodeAs<Self, _>>::__encode::<#order>(self, #args, __writer, __found))
        }
    };
    let part = method(&quote!(__encode), &codec.context_parameter(), &body);
    let (whole, call) = match &codec.context {
        Some(Context { ty: context, .. }) => (
            quote!(encode_with(&self, __context: #context, __writer: &mut _w::Writer<'_>)),
            quote!(_w::write_whole::<_w::encoding::Passed, Self, _>(self, _w::Lent(__context), __writer)),
        ),
        None => (
            quote!(encode(&self, __writer: &mut _w::Writer<'_>)),
            quote!(_w::write_whole::<_w::encoding::Plain, Self, ()>(self, (), __writer)),
        ),
    };
    quote! {
        #[inline]
        fn #whole -> _w::Result<()> { #call }
        #part
    }
}

/// The method that writes an enum or flags under one kind of tag.
pub(super) fn tagged(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    let (name, context) = (&codec.ty.name, codec.context_type());
    let run = if kind == TagKind::Number { quote!(_w::Tag::run(&__form)) } else { quote!(_w::None) };
    let decode = super::decode_tagged(&codec.ty.with_lifetime(quote!(Self), "_"), kind, &quote!(__O));
    let body = match &codec.shape {
        Shape::Flags { set, .. } => quote!(_w::write::flags::<#set, __O>(self, __form, __writer, #name)),
        Shape::Struct(body) => validated(codec, write_struct(codec, body), &run, &decode),
        Shape::Enum { .. } => validated(codec, write_enum(codec, kind, &decode), &run, &decode),
    };
    match kind {
        TagKind::Number => {
            method(&quote!(encode_numbered), &quote!(__form: impl _w::Tag, __context: #context,), &body)
        }
        TagKind::Name => method(&quote!(encode_named), &quote!(__context: #context,), &body),
    }
}

fn write_struct(codec: &Codec<'_>, body: &Body<'_>) -> TokenStream {
    let (reserve, pattern, steps) = (reserve(body), body.with_locals(), write_steps(codec, &body.steps));
    quote!(#reserve let #pattern = self; #steps _w::Ok(()))
}

/// The item of the impl of `Tagged`.
pub(super) fn tag(codec: &Codec<'_>) -> TokenStream {
    let version = require_version(codec, &quote!(__any_version));
    let tags = tags_by_variant(codec);
    quote! {
        #[inline]
        #[allow(unreachable_code)]
        fn tag(&self, __any_version: _w::Option<_w::Version>) -> _w::Result<_w::i128> {
            #version
            _w::Ok(match self { #tags })
        }
    }
}

/// The arms of a `match` that gives each variant's number.
fn tags_by_variant(codec: &Codec<'_>) -> TokenStream {
    let arms = codec.shape.arms().iter().map(|arm| {
        let pattern = arm.body.with_locals();
        let tag = lacks_tag(arm, TagKind::Number).unwrap_or_else(|| tag_of(arm, TagKind::Number));
        quote!(#pattern => #tag,)
    });
    arms.collect()
}

fn method(name: &TokenStream, first_parameters: &TokenStream, body: &TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn #name<__O: _w::Order>(
            &self,
            #first_parameters
            __writer: &mut _w::Writer<'_>,
            __found: _w::Findings<'_>,
        ) -> _w::Result<()> {
            #body
        }
    }
}

/// Binds `__version`, and runs `write` and the `validate` function, where the type has them.
///
/// If the value is changed as it is written, `decode` reads it back, which validates it as a reader will. Only then is
/// it known what a `computed` field holds, so a type with one isn't validated beforehand. `run` is the run of bit
/// fields that the value lies in, as an `Option`.
fn validated(codec: &Codec<'_>, write: TokenStream, run: &TokenStream, decode: &TokenStream) -> TokenStream {
    let (name, version) = (&codec.ty.name, require_version(codec, &quote!(__writer.version())));
    let Some(verdict) = codec.verdict(&quote!(self)) else { return quote!(#version #write) };
    let check = or_return(&quote!(_w::read::validated(#verdict, __start, #name)));
    let (before, after) = if codec.has_sources() { (None, Some(check)) } else { (Some(check), None) };
    let write = quote!(|__writer, __found| { #write });
    let write = match codec.decodes {
        true => quote! {
            let __reread = _w::reread::whole(#run, __writer, __found, #write)?;
            if let _w::Some(__written) = __reread {
                return __written.read_in_run(#run, |__reader| #decode.map(|_| ()));
            }
        },
        false => quote!(_w::reread::unchanged(__writer, __found, #name, #write)?;),
    };
    quote!(#version let __start = __writer.position(); #before #write #after _w::Ok(()))
}

fn reserve(body: &Body<'_>) -> Option<TokenStream> {
    let fields = body.fields().count();
    (fields > 0).then(|| quote!(_w::write::reserve::<#fields>(__writer);))
}

/// `decode` reads the enum under the tag `__form`.
fn write_enum(codec: &Codec<'_>, kind: TagKind, decode: &TokenStream) -> TokenStream {
    let (name, arms) = (&codec.ty.name, codec.shape.arms());
    if arms.is_empty() {
        return quote!(match *self {});
    }
    let write_tag = |tag: &TokenStream| match kind {
        TagKind::Number => quote!(_w::write::number_tag::<__O>(#tag, __form, __writer, #name)),
        TagKind::Name => quote!(_w::write::name_tag(#tag, __writer)),
    };
    // Named values share one write, so that choosing the tag becomes a table or nothing at all.
    let has_known_tag = |arm: &Arm<'_>| {
        arm.other.as_ref().is_none_or(|other| (other.kind, kind) == (TagKind::Number, TagKind::Number))
    };
    let shares_write = codec.shape.is_bare() && arms.iter().any(has_known_tag) && !codec.is_in_turn;
    let cases = arms.iter().enumerate().map(|(place, arm)| {
        let (pattern, mut steps) = (arm.body.with_locals(), write_steps(codec, &arm.body.steps));
        if codec.is_in_turn && codec.decodes && place > 0 {
            let (earlier, site) = (arms.iter().take(place).map(|arm| &arm.name), arm.body.site);
            let read = quote!(&|__form, __reader| #decode.map(|_| ()));
            let check = or_return(
                &quote!(_w::turns::rule_out(&[#(#earlier),*], __turn, __writer, __found, #site, #read)),
            );
            let count = Literal::usize_unsuffixed(place);
            steps = quote! {
                let __turn = _w::reread::Watch::at(__writer);
                #steps
                if !_w::turns::all_mismatch::<Self, __O>(#count, __turn, __writer) { #check }
            };
        }
        let body = match (lacks_tag(arm, kind), &arm.other) {
            (Some(error), _) => error,
            (None, Some(Other { kind: TagKind::Name, slot: Slot { ty, local, .. }, .. })) => {
                let write = or_return(&quote!(<#ty as _w::tags::OtherName<'_>>::write(#local, __writer)));
                quote!({ #write #steps return _w::Ok(()); })
            }
            _ if shares_write => tag_of(arm, kind),
            _ => {
                let (reserve, write) = (reserve(&arm.body), or_return(&write_tag(&tag_of(arm, kind))));
                quote!({ #reserve #write #steps _w::Ok(()) })
            }
        };
        quote!(#pattern => #body,)
    });
    let choice = quote!(match self { #(#cases)* });
    let prelude: TokenStream = bind_form(codec, kind).into_iter().chain(check_other(codec, kind)).collect();
    if !shares_write {
        return quote!(#prelude #choice);
    }
    let (tag, write) = (tag_table(arms, kind).unwrap_or(choice), write_tag(&quote!(__tag)));
    quote!(#prelude let __tag = #tag; #write)
}

/// Looks at an `other` variant that may hold the tag of another. If both are nothing but a tag, it is read back as that
/// one. Otherwise the bytes after the tag would be misread, so it is an error.
fn check_other(codec: &Codec<'_>, kind: TagKind) -> Option<TokenStream> {
    let (Other { slot: Slot { ty, local, .. }, .. }, body) = codec.shape.other(kind)?;
    let (pattern, site) = (body.with_locals(), body.site);
    let (mut refusals, mut changes) = (TokenStream::new(), TokenStream::new());
    for arm in codec.shape.arms() {
        let Some(known) = known_tags(codec, arm, kind) else { continue };
        if arm.body.steps.is_empty() && body.steps.is_empty() {
            changes.extend(quote!(#known => true,));
        } else {
            let owner = &arm.name;
            refusals.extend(quote!(#known => return _w::Err(_w::tags::taken(#owner, #site)),));
        }
    }
    let tag = match kind {
        TagKind::Number => quote!(<#ty as _w::tags::OtherNumber>::number(#local)),
        TagKind::Name => quote!(<#ty as _w::tags::OtherName<'_>>::name(#local).as_bytes()),
    };
    let refuse = (!refusals.is_empty()).then(|| quote!(match __tag { #refusals _ => {} }));
    let note = (!changes.is_empty())
        .then(|| quote!(_w::reread::other(move || match __tag { #changes _ => false }, __found);));
    Some(quote! {
        #[allow(irrefutable_let_patterns)]
        if let #pattern = self { let __tag = #tag; #refuse #note }
    })
}

/// A pattern and a guard for each `__tag` that a decoder takes for this variant, if it has any.
fn known_tags(codec: &Codec<'_>, arm: &Arm<'_>, kind: TagKind) -> Option<TokenStream> {
    if kind == TagKind::Number || !codec.ignore_case {
        return arm.tag_pattern(kind);
    }
    let tests: Vec<_> = arm.tags(kind).map(Tag::test_in_any_case).collect();
    (!tests.is_empty()).then(|| quote!(_ if #(#tests)||*))
}

/// The number of a named value, if each has one small literal at every version. With the `other` variant set
/// apart and narrow numbers, the compiler turns the `match` into arithmetic and not into a jump for each variant.
fn tag_table(arms: &[Arm<'_>], kind: TagKind) -> Option<TokenStream> {
    let (mut cases, mut other, mut next) = (TokenStream::new(), None, 0);
    for arm in arms {
        let number = match (&arm.other, arm.tags(TagKind::Number).collect::<Vec<_>>().as_slice()) {
            (None, [Tag { number, versions, .. }]) if versions.is_all() => i64::try_from((*number)?).ok()?,
            (Some(Other { kind: TagKind::Number, ranges, .. }), _) if ranges.is_empty() => {
                let (pattern, tag) = (arm.body.with_locals(), tag_of(arm, kind));
                other = Some(quote!(if let #pattern = self { #tag } else));
                next
            }
            _ => return None,
        };
        let path = &arm.body.path;
        cases.extend(quote!(#path { .. } => #number,));
        next = number.wrapping_add(1);
    }
    (kind == TagKind::Number && arms.len() > 1)
        .then(|| quote!(#other { _w::i128::from(match self { #cases }) }))
}

/// Returns an error, if the variant keeps a tag of the other kind.
fn lacks_tag(arm: &Arm<'_>, kind: TagKind) -> Option<TokenStream> {
    let (form, site) = (if kind == TagKind::Name { "name" } else { "number" }, arm.body.site);
    arm.other
        .as_ref()
        .filter(|other| other.kind != kind)
        .map(|_| quote!(return _w::Err(_w::tags::no_such_tag(#form, #site))))
}

/// The variant's tag at `__version`. It returns an error if there is none.
fn tag_of(arm: &Arm<'_>, kind: TagKind) -> TokenStream {
    if let Some(other @ Other { slot: Slot { ty, local, .. }, ranges, .. }) = &arm.other {
        let (tag, site) = (quote!(<#ty as _w::tags::OtherNumber>::number(#local)), arm.body.site);
        let Some(versions) = other.versions() else { return tag };
        let (holds, exists) = (other.holds_tag(), versions.test().into_iter());
        return quote!({
            #(if !#exists { return _w::Err(_w::version::lacks(__version, &[#versions], #site)); })*
            let __tag = #tag;
            if #holds { __tag } else { return _w::Err(_w::tags::outside_ranges(__tag, &[#(#ranges),*], #site)) }
        });
    }
    let tags: Vec<_> = arm.tags(kind).collect();
    let (site, ranges) = (arm.body.site, tags.iter().map(|tag| &tag.versions));
    let missing = quote!(return _w::Err(_w::version::lacks(__version, &[#(#ranges),*], #site)));
    tags.iter().rev().fold(missing, |otherwise, Tag { value, versions, .. }| match versions.test() {
        Some(test) => quote!(if #test { #value } else { #otherwise }),
        None => value.clone(),
    })
}
