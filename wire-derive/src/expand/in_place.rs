//! Emits the in-place decoder: a placeholder, and a function that fills it field by field. That gives up with `None`
//! on anything unusual, and the exact decoder then has the last word.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{bind_form, bits, presence};
use crate::attr::TagKind;
use crate::lower::{
    Arm, Body, Codec, Constant, Derived, Duty, Expression, Field, Purpose, Shape, Slot, Step, Tag, flattened,
};
use crate::model::Role;
use crate::tokens::{is_box, may_be_assembled};

/// Its items in the impl of `Decode` or `DecodeWith`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let order = &codec.order;
    let (placeholder, fill) = match &codec.shape {
        Shape::Flags { form, set } => (
            quote!(_w::Some(<#set as _w::check::FlagSet>::none())),
            quote!(_w::in_place::flags::<#set, #order>(self, _w::PhantomData::<#form>, __input, __reader)),
        ),
        Shape::Struct(body) if codec.shares_bits => {
            let (numbered, arguments) = (codec.tagged_decode_trait(TagKind::Number), codec.outside_any_run());
            (
                placeholder(body),
                quote!(<Self as _w::#numbered>::fill_numbered::<__O>(self, #arguments, __input, __reader)),
            )
        }
        Shape::Struct(body) => (placeholder(body), fill_struct(codec, body)),
        Shape::Enum { encoding, args, .. } => {
            let args = args.value(Purpose::Fill, &value_of);
            (
                placeholder_variant(codec).map_or_else(|| quote!(_w::None), placeholder),
                quote!(_w::in_place::field::<#encoding, Self, _, #order>(self, #args, __input, __reader)),
            )
        }
    };
    let fill = method(&quote!(__fill), &codec.context_parameter(), &fill);
    let body = if let Shape::Struct(body) = &codec.shape { Some(body) } else { placeholder_variant(codec) };
    let parts = body.map(assembled_fields).unwrap_or_default();
    // A type's `Drop` must never see a value that wasn't decoded, so such a type has no placeholder.
    quote! {
        const __IS_ASSEMBLED: _w::bool = _w::probe::Has::<Self>::DROP #(|| #parts)*;

        #[inline]
        fn placeholder() -> _w::Option<Self> {
            if _w::probe::Has::<Self>::DROP { return _w::None; }
            #placeholder
        }

        #fill
    }
}

/// The methods that fill an enum or flags under one kind of tag.
pub(super) fn tagged(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    let (own, context) = (codec.decode_trait(), codec.context_type());
    let body = match &codec.shape {
        Shape::Flags { set, .. } => quote!(_w::in_place::flags::<#set, __O>(self, __form, __input, __reader)),
        Shape::Struct(body) => fill_struct(codec, body),
        Shape::Enum { .. } => fill_enum(codec, kind),
    };
    let (placeholder, fill) = match kind {
        TagKind::Number => (
            quote!(numbered_placeholder),
            method(&quote!(fill_numbered), &quote!(__form: impl _w::Tag, __context: #context,), &body),
        ),
        TagKind::Name => {
            (quote!(named_placeholder), method(&quote!(fill_named), &quote!(__context: #context,), &body))
        }
    };
    quote! {
        #[inline]
        fn #placeholder() -> _w::Option<Self> { <Self as _w::#own>::placeholder() }

        #fill
    }
}

fn fill_enum(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    // Names are sorted out by their length first, and then compared a word at a time.
    let (take, subject) = match kind {
        TagKind::Number => (quote!(_w::Tag::take::<__O>(__form, __input, __reader)), quote!(__tag)),
        TagKind::Name => (quote!(_w::in_place::name_tag(__input, __reader)), quote!(__tag.len())),
    };
    let mut start = quote!(let __whole = __input;);
    if codec.shares_bits {
        start.extend(bind_form(codec, kind));
        start.extend(quote!(let __before = _w::bits::state(&__form);));
    }
    let exactly = hand_over(codec, kind, &quote!(exactly), &quote!(__O));
    let (patterns, known): (Vec<_>, Vec<_>) =
        codec.shape.arms().iter().filter_map(|arm| Some((tag_pattern(arm, kind)?, arm))).unzip();
    if known.is_empty() {
        return quote!(#start #exactly);
    }
    let choice = if known.iter().all(|arm| arm.body.steps.is_empty()) {
        // One store for all named values, so that choosing one becomes a table or nothing at all.
        let values = known.iter().map(|arm| {
            let (tag, value) =
                (arm.other.as_ref().map(|other| bind_tag(&other.slot)), arm.body.with_locals());
            quote!({ #tag #value })
        });
        // A number that has nowhere to go is an error, and a bit field could not be read again.
        let is_error = kind == TagKind::Number && codec.shape.other(kind).is_none();
        let otherwise = if is_error { quote!(return _w::None) } else { quote!(return #exactly) };
        let unknown = unknown_number(codec, kind).unwrap_or(otherwise);
        quote!({
            let __value = match #subject { #(#patterns => #values,)* _ => #unknown };
            _w::in_place::overwrite(self, __value);
            _w::Some(__input)
        })
    } else {
        let bodies = known.iter().map(|arm| fill_variant(codec, arm, kind));
        quote!(match #subject { #(#patterns => { #bodies })* _ => #exactly })
    };
    let (version, tag) = (bind_version(codec), or_give_up(&take));
    let filled = validated(codec, choice);
    quote!(#version #start let (__tag, __input) = #tag; #filled)
}

/// Hands an enum, from its tag on, to the code of its exact decoder, through the `function` of `_w::in_place`.
fn hand_over(codec: &Codec<'_>, kind: TagKind, function: &TokenStream, order: &TokenStream) -> TokenStream {
    let decode = super::decode_tagged(&quote!(Self), kind, order);
    let call = quote!(_w::in_place::#function(self, __whole, __reader, move |__reader| #decode));
    // The tag is read again, so the run must be as it was before that.
    if codec.shares_bits { quote!({ _w::bits::restore(&__form, __before); #call }) } else { call }
}

fn method(name: &TokenStream, first_parameters: &TokenStream, body: &TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn #name<__O: _w::Order>(
            &mut self,
            #first_parameters
            __input: &'__de [_w::u8],
            __reader: &mut _w::Reader<'__de>,
        ) -> _w::in_place::Filled<'__de> {
            #body
        }
    }
}

fn or_give_up(option: &TokenStream) -> TokenStream {
    quote!(match #option { _w::Some(__value) => __value, _w::None => return _w::in_place::give_up() })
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

/// The `other` variant for the number `__tag`, if it holds nothing else.
fn unknown_number(codec: &Codec<'_>, kind: TagKind) -> Option<TokenStream> {
    let keeping = codec.shape.other(kind);
    let body = keeping.map(|(_, body)| body).or(codec.shape.dropping(kind));
    let value = body.filter(|body| kind == TagKind::Number && body.steps.is_empty())?.with_locals();
    let tag = keeping.map(|(other, _)| bind_tag(&other.slot));
    Some(quote!({ if !_w::in_place::keeps_unknown(__reader) { return _w::None; } #tag #value }))
}

/// Puts the number `__tag` in the local of the field that keeps it.
fn bind_tag(Slot { ty, local, .. }: &Slot<'_>) -> TokenStream {
    let number = or_give_up(&quote!(<#ty as _w::tags::OtherNumber>::from_number(__tag)));
    quote!(let #local = #number;)
}

/// The variant that is an enum's placeholder: the one with the fewest fields, of those with no box if there are any.
fn placeholder_variant<'a>(codec: &'a Codec<'a>) -> Option<&'a Body<'a>> {
    let known = codec.shape.arms().iter().filter(|arm| arm.other.is_none());
    let has_box = |body: &Body<'_>| body.fields().any(|field| is_box(field.slot.ty));
    known.map(|arm| &arm.body).min_by_key(|body| (has_box(body), body.slots.len()))
}

/// An `Option` of the value that has every field's placeholder.
fn placeholder(body: &Body<'_>) -> TokenStream {
    let (locals, value) = (bind_placeholders(body, &quote!(return _w::None)), body.with_locals());
    quote!(#locals _w::Some(#value))
}

/// Puts a placeholder in each field's local, or leaves by `otherwise` if one has none. A placeholder must own nothing,
/// so a skipped field starts with its default only if its type is never dropped.
fn bind_placeholders(body: &Body<'_>, otherwise: &TokenStream) -> TokenStream {
    let bind = |step: &Step<'_>| {
        let (local, placeholder) = match step {
            Step::Field(field) if field.slot.is_kept() => (&field.slot.local, field_placeholder(field)),
            Step::Skipped(slot @ Slot { local, ty, .. }, _) => {
                let default = match slot.has_constant_default() {
                    true => {
                        let default = slot.absent(value_of);
                        quote!(_w::Some(#default))
                    }
                    false => quote!(_w::probe::Has::<#ty>::default_value()),
                };
                (
                    local,
                    quote!(if _w::needs_drop::<#ty>() { _w::probe::Has::<#ty>::empty_value() } else { #default }),
                )
            }
            _ => return TokenStream::new(),
        };
        quote!(let #local = match #placeholder { _w::Some(__value) => __value, _w::None => #otherwise };)
    };
    flattened(&body.steps).map(bind).collect()
}

/// For each field that may be assembled, a constant that says whether it is.
fn assembled_fields(body: &Body<'_>) -> Vec<TokenStream> {
    let fields = body.fields().filter(|field| may_be_assembled(field.slot.ty));
    fields
        .map(|field| field.own.with_args())
        .map(|own| quote!(_w::in_place::is_assembled::<#own>()))
        .collect()
}

/// Functions on a field have no placeholder to give, so its type is asked for one.
fn field_placeholder(field: &Field<'_>) -> TokenStream {
    let (arguments, ty) = (field.own.with_args(), field.slot.ty);
    let own = quote!(_w::in_place::placeholder::<#arguments>());
    if !field.own.has_functions {
        return own;
    }
    let empty = match field.slot.role {
        Role::Whole => quote!(_w::None),
        _ => quote!(_w::probe::Has::<#ty>::empty_value()),
    };
    quote!(#own.or_else(|| if _w::needs_drop::<#ty>() { #empty } else { _w::probe::Has::<#ty>::default_value() }))
}

fn fill_struct(codec: &Codec<'_>, body: &Body<'_>) -> TokenStream {
    let (version, pattern, steps) = (bind_version(codec), body.with_locals(), fill_steps(codec, &body.steps));
    // The pattern of a type with `via` is one name, which would move `self` away from `validate`.
    let itself = if codec.ty.is_converted() { quote!(&mut *self) } else { quote!(self) };
    let (own, filled) = (codec.decode_trait(), validated(codec, quote!({ let #pattern = #itself; #steps })));
    // One check of the length up front lets the compiler drop those of the leading fields. A type that starts inside a
    // byte may need one byte less.
    let check = quote!(if __input.len() < <Self as _w::#own>::MIN_SIZE { return _w::None; });
    if codec.shares_bits { quote!(#version #filled) } else { quote!(#version #check #filled) }
}

/// Stores the variant with placeholders in it, and fills those. If one of its fields has none, the variant is
/// assembled, or else left to the exact decoder.
fn fill_variant(codec: &Codec<'_>, arm: &Arm<'_>, kind: TagKind) -> TokenStream {
    let (body, tag) = (&arm.body, arm.other.as_ref().map(|other| bind_tag(&other.slot)));
    let locals = bind_placeholders(body, &quote!(break '__lacking));
    let (variant, steps) = (body.with_locals(), fill_steps(codec, &body.steps));
    let mut fill = quote! {
        #tag
        #locals
        _w::in_place::overwrite(self, #variant);
        match self { #variant => { #steps } #[allow(unreachable_patterns)] _ => _w::None }
    };
    if !locals.is_empty() {
        let (mut otherwise, parts) =
            (hand_over(codec, kind, &quote!(exactly), &quote!(__O)), assembled_fields(body));
        if !parts.is_empty() {
            let assemble = hand_over(codec, kind, &quote!(assembled), &quote!(_w::Assembling<__O>));
            otherwise = quote!(if const { #(#parts)||* } { #assemble } else { #otherwise });
        }
        fill = quote!('__filled: { '__lacking: { break '__filled ({ #fill }); } return #otherwise; });
    }
    codec.shape.in_own_frame(body, fill)
}

/// Fills each step through its local, and yields the rest of the input.
fn fill_steps(codec: &Codec<'_>, steps: &[Step<'_>]) -> TokenStream {
    let steps = steps.iter().map(|step| match step {
        Step::Constant(constant) => pass_constant(constant),
        Step::Field(field) => fill_field(field),
        Step::Skipped(slot @ Slot { local, .. }, _) => {
            let default = slot.absent(value_of);
            quote!(*#local = #default;)
        }
        Step::Sized { form, order, steps, .. } => {
            let steps = fill_steps(codec, steps);
            advance(&quote!(_w::in_place::sized::<#form, #order>(__input, __reader, |__input, __reader| { #steps })))
        }
        Step::Origin { origin, steps, .. } => {
            let steps = fill_steps(codec, steps);
            advance(&quote!(_w::targets::fill_origin(#origin, __input, __reader, |__input, __reader| { #steps })))
        }
        Step::Guard(when, _) => {
            let holds = value_of(when);
            quote!(let __holds = #holds; if !__holds { return _w::None; })
        }
        Step::Bits(step) => bits::fill(step),
        Step::Start => quote!(let (__body, __any_version) = (__input, __reader.version());),
        Step::Mark(mark) => quote!(let #mark = __body.len() - __input.len();),
        Step::Derived(derived) => verify(codec, derived),
        Step::Padding { offset, align, .. } => {
            advance(&quote!(_w::in_place::padding(#offset, #align, __input, __reader)))
        }
    });
    let steps: TokenStream = steps.collect();
    let rebind = (!steps.is_empty()).then(|| quote!(#[allow(unused_mut)] let mut __input = __input;));
    quote!(#rebind #steps _w::Some(__input))
}

fn value_of(expression: &Expression) -> TokenStream {
    ok_or_give_up(&expression.evaluate(&quote!(&*)))
}

fn ok_or_give_up(result: &TokenStream) -> TokenStream {
    quote!(match #result { _w::Ok(__value) => __value, _w::Err(_) => return _w::None })
}

fn pass_constant(constant: &Constant<'_>) -> TokenStream {
    let (value, arguments) = (&constant.value, constant.arguments());
    let args = constant.args.value(Purpose::Fill, &value_of);
    constant
        .versions
        .guard(advance(&quote!(_w::in_place::constant::<#arguments>(#value, #args, __input, __reader))))
}

fn fill_field(field: &Field<'_>) -> TokenStream {
    let (local, default) = (&field.slot.local, field.slot.absent(value_of));
    let mut variables = presence::variables(field);
    if !field.slot.is_kept() {
        let placeholder = or_give_up(&field_placeholder(field));
        variables.extend(quote!(let #local = &mut #placeholder;));
    }
    let function = if field.cases.is_empty() { quote!(field) } else { quote!(case) };
    let fill = field.by_case(|case| {
        let (arguments, args) = (case.arguments(), case.args.value(Purpose::Fill, &value_of));
        advance(&quote!(_w::in_place::#function::<#arguments>(#local, #args, __input, __reader)))
    });
    let has_input = or_give_up(&quote!(_w::in_place::has_trailing(__input, __reader)));
    let fill = presence::decode(field, &has_input, value_of, fill, &quote!(*#local = #default;));
    quote!(#variables #fill)
}

fn verify(codec: &Codec<'_>, derived: &Derived<'_>) -> TokenStream {
    let Derived { field: Field { slot: Slot { local, .. }, is_advisory, .. }, flag, duty, .. } = derived;
    let right = match duty {
        Duty::Computed { value, .. } => value_of(value),
        Duty::Checksum { sum, over, .. } => ok_or_give_up(&over.read(&sum.evaluate(&quote!(&*)))),
        Duty::Rule(rule) => {
            let ruling = rule.evaluate(&quote!(&*));
            let is_checking = codec.is_advisory.then(|| quote!(&&_w::rule::is_checking_input(__reader)));
            return quote!(if #flag #is_checking && #ruling.is_err() { return _w::None; });
        }
        Duty::Size { .. } | Duty::At { .. } => return TokenStream::new(),
    };
    let is_wanted = is_advisory.then(|| quote!(&&_w::derived::verifies_all(__reader)));
    quote!(if #flag #is_wanted && !_w::derived::agrees(&*#local, &#right) { return _w::None; })
}
