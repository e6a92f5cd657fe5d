//! Emits the encoder.

use proc_macro2::TokenStream;
use quote::quote;

use super::presence;
use crate::attr::TagKind;
use crate::lower::{
    Arm, Body, Case, Codec, Constant, ConstantValue, Expression, Field, Other, Shape, Slot, Step, Tag,
};

/// The items of the impl of `Encode`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let name = &codec.ty.name;
    let body = match &codec.shape {
        Shape::Flags { form, set } => quote!(_w::write::flags::<#form, #set>(self, __writer, #name)),
        Shape::Struct(body) => {
            let (prelude, reserve, pattern, steps) =
                (prelude(codec), reserve(body), body.with_locals(), write_steps(body));
            quote!(#prelude #reserve let #pattern = self; #steps _w::Ok(()))
        }
        Shape::Enum { encoding, .. } => {
            quote!(<#encoding as _w::EncodeAs<Self>>::__encode_part(self, _w::Args::NONE, __writer, __end))
        }
    };
    let part = method(&quote!(__encode_part), &body);
    quote! {
        #[inline]
        fn encode(&self, __writer: &mut _w::Writer<'_>) -> _w::Result<()> { _w::write::whole(self, __writer) }
        #part
    }
}

/// The method that writes an enum under one kind of tag.
pub(super) fn tagged(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    let name = match kind {
        TagKind::Number => quote!(encode_numbered<__I: _w::Int>),
        TagKind::Name => quote!(encode_named),
    };
    method(&name, &write_enum(codec, kind))
}

fn method(name: &TokenStream, body: &TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn #name(&self, __writer: &mut _w::Writer<'_>, __end: &mut _w::End) -> _w::Result<()> { #body }
    }
}

/// Returns the error of a `Result<()>`, if it has one.
fn or_return(result: &TokenStream) -> TokenStream {
    quote!(if let _w::Err(__error) = #result { return _w::Err(__error); })
}

/// Binds `__version` and runs the `validate` function, where the type has them.
fn prelude(codec: &Codec<'_>) -> TokenStream {
    let name = &codec.ty.name;
    let version = codec.is_versioned.then(|| {
        quote! {
            let __version = match _w::version::require(__writer.version(), #name) {
                _w::Ok(__value) => __value,
                _w::Err(__error) => return _w::Err(__error),
            };
        }
    });
    let validation = codec.verdict(&quote!(self));
    let validation = validation
        .map(|verdict| or_return(&quote!(_w::read::validated(#verdict, __writer.position(), #name))));
    quote!(#version #validation)
}

fn reserve(body: &Body<'_>) -> Option<TokenStream> {
    let fields = body.steps.iter().filter(|step| matches!(step, Step::Field(_))).count();
    (fields > 0).then(|| quote!(_w::write::reserve::<#fields>(__writer);))
}

fn write_enum(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    let (name, prelude, arms) = (&codec.ty.name, prelude(codec), codec.shape.arms());
    if arms.is_empty() {
        return quote!(match *self {});
    }
    let write_tag = |tag: &TokenStream| match kind {
        TagKind::Number => quote!(_w::write::number_tag::<__I>(#tag, __writer, #name)),
        TagKind::Name => quote!(_w::write::name_tag(#tag, __writer)),
    };
    // Named values share one write, so that choosing the tag becomes a table or nothing at all.
    let has_known_tag = |arm: &Arm<'_>| {
        arm.other.as_ref().is_none_or(|other| (other.kind, kind) == (TagKind::Number, TagKind::Number))
    };
    let shares_write = codec.shape.is_bare() && arms.iter().any(has_known_tag);
    let cases = arms.iter().map(|arm| {
        let (site, pattern, steps) = (arm.body.site, arm.body.with_locals(), write_steps(&arm.body));
        let body = match &arm.other {
            Some(other) if other.kind != kind => {
                let form = if kind == TagKind::Name { "name" } else { "number" };
                quote!(return _w::Err(_w::tags::no_such_tag(#form, #site)))
            }
            Some(Other { kind: TagKind::Name, slot: Slot { ty, local, .. } }) => {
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
    if !shares_write {
        return quote!(#prelude #choice);
    }
    let (tag, write) = (tag_table(arms, kind).unwrap_or(choice), write_tag(&quote!(__tag)));
    quote!(#prelude let __tag = #tag; #write)
}

/// The number of a named value, if each has one small literal at every version. With the `other` variant set
/// apart and narrow numbers, the compiler turns the `match` into arithmetic and not into a jump for each variant.
fn tag_table(arms: &[Arm<'_>], kind: TagKind) -> Option<TokenStream> {
    let (mut cases, mut other, mut next) = (TokenStream::new(), None, 0);
    for arm in arms {
        let number = match (&arm.other, arm.tags(TagKind::Number).collect::<Vec<_>>().as_slice()) {
            (None, [Tag { number, versions, .. }]) if versions.is_all() => i64::try_from((*number)?).ok()?,
            (Some(Other { kind: TagKind::Number, .. }), _) => {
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

/// The variant's tag at `__version`. It returns an error if there is none.
fn tag_of(arm: &Arm<'_>, kind: TagKind) -> TokenStream {
    if let Some(Other { slot: Slot { ty, local, .. }, .. }) = &arm.other {
        return quote!(<#ty as _w::tags::OtherNumber>::number(#local));
    }
    let tags: Vec<_> = arm.tags(kind).collect();
    let (site, ranges) = (arm.body.site, tags.iter().map(|tag| &tag.versions));
    let missing = quote!(return _w::Err(_w::version::lacks(__version, &[#(#ranges),*], #site)));
    tags.iter().rev().fold(missing, |otherwise, Tag { value, versions, .. }| match versions.test() {
        Some(test) => quote!(if #test { #value } else { #otherwise }),
        None => value.clone(),
    })
}

fn write_steps(body: &Body<'_>) -> TokenStream {
    let steps = body.steps.iter().map(|step| match step {
        Step::Constant(constant) => write_constant(constant),
        Step::Field(field) => write_field(field),
        Step::Skipped(slot @ Slot { local, .. }) => {
            let default = slot.is_named_later.then(|| slot.absent()).into_iter();
            quote!(#(let #local = &#default;)*)
        }
    });
    steps.collect()
}

fn write_constant(constant: &Constant<'_>) -> TokenStream {
    let site = constant.site;
    let write = |arguments: &TokenStream, literal: TokenStream| {
        or_return(&quote!(_w::write::field::<#arguments>(&#literal, _w::Args::NONE, __writer, __end, #site)))
    };
    constant.versions.guard(match &constant.value {
        ConstantValue::Number { literal, arguments, .. } => write(arguments, quote!(#literal)),
        ConstantValue::Name { literal, encoding } => write(&quote!(#encoding, &_w::str), quote!(#literal)),
        ConstantValue::Bytes(bytes) => quote!(__writer.write_bytes(#bytes);),
    })
}

fn write_field(field: &Field<'_>) -> TokenStream {
    let (slot @ Slot { local, ty, .. }, site) = (&field.slot, field.site);
    let write = field.by_case(|case| {
        let write =
            if field.presence.is_trailing() { write_trailing(field, case) } else { write_value(field, case) };
        let blame = case.takes_rest.then(|| quote!(__end.blame(#site);));
        quote!(#write #blame)
    });
    let value_of = |expression: &Expression| value_of(expression, site);
    if !(slot.is_named_later && field.presence.can_be_unwritten()) {
        return presence::encode(field, value_of, write, None);
    }
    // A field that isn't written is read as its default, so that is what later expressions must see of it.
    let default = slot.absent();
    let write =
        presence::encode(field, value_of, write, Some(&quote!(__default = #default; #local = &__default;)));
    quote!(let __default: #ty; let mut #local = #local; #write)
}

fn value_of(expression: &Expression, site: &str) -> TokenStream {
    let result = expression.evaluate(&TokenStream::new());
    quote!(match #result { _w::Ok(__value) => __value, _w::Err(__error) => return _w::Err(__error.within(#site)) })
}

fn write_value(field: &Field<'_>, case: &Case<'_>) -> TokenStream {
    let (local, site, arguments) = (&field.slot.local, field.site, &case.arguments);
    let args = field.args.as_ref().map_or_else(|| quote!(_w::Args::NONE), |args| value_of(args, site));
    or_return(&quote!(_w::write::field::<#arguments>(#local, #args, __writer, __end, #site)))
}

fn write_trailing(field: &Field<'_>, case: &Case<'_>) -> TokenStream {
    let (slot @ Slot { local, ty, .. }, site, arguments) = (&field.slot, field.site, &case.arguments);
    let args = field
        .args
        .as_ref()
        .map_or_else(|| quote!(_w::Ok(_w::Args::NONE)), |args| args.evaluate(&TokenStream::new()));
    // The impl of `Encode` doesn't require `Default` of a generic field.
    let default = match slot.given_default() {
        Some(default) => quote!(|| #default),
        None => quote!(_w::probe::Has::<#ty>::default_value),
    };
    let write = or_return(
        &quote!(_w::write::trailing::<#arguments>(#local, #default, #args, __writer, __end, #site)),
    );
    if !case.is_bare_option {
        return write;
    }
    quote!(if _w::Option::is_some(#local) { #write } else { _w::write::trailing_none(__writer, __end, #site); })
}
