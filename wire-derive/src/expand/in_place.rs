//! Emits the in-place decoder: a placeholder, and a function that fills it field by field. That gives up with `None`
//! on anything unusual, and the exact decoder then has the last word.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::presence;
use crate::attr::TagKind;
use crate::lower::{Arm, Body, Codec, Constant, ConstantValue, Expression, Field, Shape, Slot, Step, Tag};

/// Its items in the impl of `Decode`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let (placeholder, fill) = match &codec.shape {
        Shape::Flags { form, set } => (
            quote!(_w::Some(<#set as _w::check::FlagSet>::none())),
            quote!(_w::in_place::flags::<#form, #set>(self, __input)),
        ),
        Shape::Struct(body) => (placeholder(codec, body), fill_struct(codec, body)),
        Shape::Enum { encoding, .. } => (
            placeholder_variant(codec).map_or_else(|| quote!(_w::None), |body| placeholder(codec, body)),
            quote!(_w::in_place::field::<#encoding, Self>(self, _w::Args::NONE, __input, __reader)),
        ),
    };
    let fill = method(&quote!(__fill), &fill);
    // A type's `Drop` must never see a value that wasn't decoded, so such a type has no placeholder.
    quote! {
        #[inline]
        fn placeholder() -> _w::Option<Self> {
            <Self as _w::Decode<'__de>>::__placeholder(_w::in_place::Asker::User)
        }

        #[inline]
        fn __placeholder(__asker: _w::in_place::Asker) -> _w::Option<Self> {
            if _w::probe::Has::<Self>::DROP { return _w::None; }
            #placeholder
        }

        #fill
    }
}

/// The method that fills an enum under one kind of tag.
pub(super) fn tagged(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    // Names are sorted out by their length first, and then compared a word at a time.
    let (name, take, form, subject) = match kind {
        TagKind::Number => {
            (quote!(fill_numbered<__I: _w::Int>), quote!(number_tag::<__I>), quote!(__I), quote!(__tag))
        }
        TagKind::Name => {
            (quote!(fill_named), quote!(name_tag), quote!(_w::encoding::Name), quote!(__tag.len()))
        }
    };
    let exactly = quote!(_w::in_place::exactly::<_w::encoding::OneOf<#form>, Self>(self, __whole, __reader));
    let (patterns, known): (Vec<_>, Vec<_>) =
        codec.shape.arms().iter().filter_map(|arm| Some((tag_pattern(arm, kind)?, &arm.body))).unzip();
    if known.is_empty() {
        return method(&name, &quote!(let __whole = __input; #exactly));
    }
    let choice = if known.iter().all(|body| body.steps.is_empty()) {
        // One store for all named values, so that choosing one becomes a table or nothing at all.
        let values = known.iter().map(|body| body.with_locals());
        let unknown = unknown_number(codec, kind).unwrap_or_else(|| quote!(return #exactly));
        quote!({
            let __value = match #subject { #(#patterns => #values,)* _ => #unknown };
            _w::in_place::overwrite(self, __value);
            _w::Some(__input)
        })
    } else {
        let bodies = known.iter().map(|body| fill_variant(codec, body, &exactly));
        quote!(match #subject { #(#patterns => { #bodies })* _ => #exactly })
    };
    let (version, tag) = (bind_version(codec), or_give_up(&quote!(_w::in_place::#take(__input))));
    let filled = validated(codec, choice);
    method(&name, &quote!(#version let __whole = __input; let (__tag, __input) = #tag; #filled))
}

fn method(name: &TokenStream, body: &TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn #name(
            &mut self,
            __input: &'__de [_w::u8],
            __reader: &mut _w::Reader<'__de>,
        ) -> _w::in_place::Filled<'__de> {
            #body
        }
    }
}

fn or_give_up(option: &TokenStream) -> TokenStream {
    quote!(match #option { _w::Some(__value) => __value, _w::None => return _w::None })
}

/// Moves `__input` past what a call has filled.
fn advance(filled: &TokenStream) -> TokenStream {
    let rest = or_give_up(filled);
    quote!(__input = #rest;)
}

fn bind_version(codec: &Codec<'_>) -> Option<TokenStream> {
    let version = or_give_up(&quote!(__reader.version()));
    codec.is_versioned.then(|| quote!(let __version = #version;))
}

fn default_of(slot: &Slot<'_>) -> TokenStream {
    slot.given_default().map_or_else(|| slot.absent(), |default| or_give_up(&default))
}

/// Runs `fill`, and then the `validate` function if there is one.
fn validated(codec: &Codec<'_>, fill: TokenStream) -> TokenStream {
    let Some(verdict) = codec.verdict(&quote!(&*self)) else { return fill };
    let rest = or_give_up(&fill);
    quote!(let __rest = #rest; if #verdict.is_ok() { _w::Some(__rest) } else { _w::None })
}

/// A pattern for `__tag`, or for its length if it is a name.
fn tag_pattern(arm: &Arm<'_>, kind: TagKind) -> Option<TokenStream> {
    match arm.tags(kind).collect::<Vec<_>>().as_slice() {
        [tag @ Tag { name: Some(name), .. }] => {
            let (len, test) = (Literal::usize_unsuffixed(name.len()), tag.test());
            Some(quote!(#len if #test))
        }
        _ => arm.tag_pattern(kind),
    }
}

/// The `other` variant with the number `__tag`, if that is all that it holds.
fn unknown_number(codec: &Codec<'_>, kind: TagKind) -> Option<TokenStream> {
    let (other, body) =
        codec.shape.other(kind).filter(|(_, body)| kind == TagKind::Number && body.steps.is_empty())?;
    let (ty, local, value) = (other.slot.ty, &other.slot.local, body.with_locals());
    let number = or_give_up(&quote!(<#ty as _w::tags::OtherNumber>::from_number(__tag)));
    Some(quote!({ let #local = #number; #value }))
}

/// The variant that is an enum's placeholder: the one with the fewest fields.
fn placeholder_variant<'a>(codec: &'a Codec<'a>) -> Option<&'a Body<'a>> {
    let known = codec.shape.arms().iter().filter(|arm| arm.other.is_none());
    known.map(|arm| &arm.body).min_by_key(|body| body.slots.len())
}

/// An `Option` of the value that has every field's placeholder.
fn placeholder(codec: &Codec<'_>, body: &Body<'_>) -> TokenStream {
    let has_skipped = body.steps.iter().any(|step| matches!(step, Step::Skipped(_)));
    let for_decoder_only = (has_skipped || codec.validate.is_some()).then(|| {
        quote!(if let _w::in_place::Asker::User = __asker {
            return _w::None;
        })
    });
    let (locals, value) = (bind_placeholders(body, &quote!(__asker), &quote!(_w::None)), body.with_locals());
    quote!(#for_decoder_only #locals _w::Some(#value))
}

/// Puts a placeholder in each field's local, or returns `otherwise` if one has none. A skipped field is never
/// filled, so it gets its default.
fn bind_placeholders(body: &Body<'_>, asker: &TokenStream, otherwise: &TokenStream) -> TokenStream {
    let bind = |step: &Step<'_>| match step {
        Step::Constant(_) => TokenStream::new(),
        Step::Field(field) => {
            let (local, arguments) = (&field.slot.local, &field.own.arguments);
            quote! {
                let #local = match _w::in_place::placeholder::<#arguments>(#asker) {
                    _w::Some(__value) => __value,
                    _w::None => return #otherwise,
                };
            }
        }
        Step::Skipped(slot) => {
            let (local, default) = (&slot.local, default_of(slot));
            quote!(let #local = #default;)
        }
    };
    body.steps.iter().map(bind).collect()
}

fn fill_struct(codec: &Codec<'_>, body: &Body<'_>) -> TokenStream {
    let (version, pattern, steps) = (bind_version(codec), body.with_locals(), fill_steps(body));
    let filled = validated(codec, quote!({ let #pattern = self; #steps }));
    // One check of the length up front lets the compiler drop those of the leading fields.
    quote! {
        #version
        if __input.len() < <Self as _w::Decode<'__de>>::MIN_SIZE { return _w::None; }
        #filled
    }
}

/// Stores the variant with placeholders in it, and fills those. If one of its fields has none, it runs `exactly`.
fn fill_variant(codec: &Codec<'_>, body: &Body<'_>, exactly: &TokenStream) -> TokenStream {
    let locals = bind_placeholders(body, &quote!(_w::in_place::Asker::Decoder), exactly);
    let (variant, steps) = (body.with_locals(), fill_steps(body));
    let fill = quote! {
        #locals
        _w::in_place::set_variant(self, #variant);
        match self { #variant => { #steps } #[allow(unreachable_patterns)] _ => _w::None }
    };
    codec.shape.in_own_frame(body, fill)
}

/// Fills each step through its local, and yields the rest of the input.
fn fill_steps(body: &Body<'_>) -> TokenStream {
    let steps = body.steps.iter().map(|step| match step {
        Step::Constant(constant) => pass_constant(constant),
        Step::Field(field) => fill_field(field),
        Step::Skipped(_) => TokenStream::new(),
    });
    let steps: TokenStream = steps.collect();
    let rebind = (!steps.is_empty()).then(|| quote!(let mut __input = __input;));
    quote!(#rebind #steps _w::Some(__input))
}

fn pass_constant(constant: &Constant<'_>) -> TokenStream {
    constant.versions.guard(advance(&match &constant.value {
        ConstantValue::Number { literal, arguments, .. } => {
            quote!(_w::in_place::number_constant::<#arguments>(#literal, __input, __reader))
        }
        ConstantValue::Name { literal, encoding } => {
            quote!(_w::in_place::name_constant::<#encoding>(#literal, __input, __reader))
        }
        ConstantValue::Bytes(bytes) => quote!(__input.strip_prefix(#bytes)),
    }))
}

fn fill_field(field: &Field<'_>) -> TokenStream {
    let (local, default) = (&field.slot.local, default_of(&field.slot));
    let value_of = |expression: &Expression| {
        let result = expression.evaluate(&quote!(&*));
        quote!(match #result { _w::Ok(__value) => __value, _w::Err(_) => return _w::None })
    };
    let args = field.args.as_ref().map_or_else(|| quote!(_w::Args::NONE), value_of);
    let function = if field.cases.is_empty() { quote!(field) } else { quote!(case) };
    let fill = field.by_case(|case| {
        let arguments = &case.arguments;
        advance(&quote!(_w::in_place::#function::<#arguments>(#local, #args, __input, __reader)))
    });
    presence::decode(field, &quote!(!__input.is_empty()), value_of, fill, &quote!(*#local = #default;))
}
