//! Emits the exact decoder, which builds a value from its fields and says what is wrong if it can't.

use proc_macro2::TokenStream;
use quote::quote;

use super::{bind_form, bits, or_return, presence, require_version, unwrapped};
use crate::attr::TagKind;
use crate::lower::{
    Body, Codec, Constant, Context, Derived, Duty, Expression, Field, Other, Purpose, Shape, Slot, Step,
};
use crate::tokens::is_fixed;

/// Its items in the impl of `Decode` or `DecodeWith`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let (name, order) = (&codec.ty.name, &codec.order);
    let body = match &codec.shape {
        Shape::Flags { form, set } => {
            quote!(_w::read::flags::<#set, #order>(_w::PhantomData::<#form>, __reader, #name))
        }
        Shape::Struct(_) if codec.shares_bits => {
            let (numbered, arguments) = (codec.tagged_decode_trait(TagKind::Number), codec.outside_any_run());
            quote!(<Self as _w::#numbered>::decode_numbered::<__O>(#arguments, __reader))
        }
        Shape::Struct(body) => read_struct(codec, body),
        Shape::Enum { encoding, args, .. } => {
            let args = args.value(Purpose::Decode, &|expression| value_of(expression, name));
            quote!(_w::in_place::reordered::<#encoding, Self, _, #order, __O>(#args, __reader))
        }
    };
    // The exact decoder reads a tag by itself faster than the in-place one can be set up.
    let read_whole = match codec.shape.is_bare() {
        true => quote!(<Self as _w::Decode<'__de>>::__decode::<_w::Little>(__reader)),
        false => quote!(_w::read_whole::<_w::encoding::Plain, Self, ()>((), __reader)),
    };
    let (whole, exact) = match &codec.context {
        Some(Context { ty: context, loan, .. }) => (
            method(
                &quote!(decode_with),
                &quote!(__context: #context,),
                &quote!(_w::read_whole::<_w::encoding::Passed, Self, _>(_w::Lent(__context), __reader)),
            ),
            method(
                &quote!(__decode<__O: _w::Order>),
                &quote!(__context: impl _w::Context<Value = <Self as _w::HasContext<#loan>>::Context>,),
                &quote!(let __context = _w::Context::value(__context); #body),
            ),
        ),
        None => (
            method(&quote!(decode), &quote!(), &read_whole),
            method(&quote!(__decode<__O: _w::Order>), &quote!(), &body),
        ),
    };
    let inline = is_of_numbers(&codec.shape).then(|| quote!(#[inline]));
    let opens_scope = codec.context.is_none().then(|| {
        quote!(
            const __OPENS_SCOPE: _w::bool = true;
        )
    });
    quote!(#opens_scope #[inline] #whole #inline #exact)
}

fn read_struct(codec: &Codec<'_>, body: &Body<'_>) -> TokenStream {
    let start = codec.validate.map(|_| quote!(let __start = __reader.position();));
    let (version, value) = (bind_version(codec), read_body(codec, body));
    quote!(#version #start #value)
}

/// The exact decoder of a struct of plain numbers is small enough to inline.
fn is_of_numbers(shape: &Shape<'_>) -> bool {
    let is_number = |step: &Step<'_>| matches!(step, Step::Field(field) if is_fixed(field.slot.ty));
    matches!(shape, Shape::Struct(body) if body.steps.iter().all(is_number))
}

/// The method that reads an enum or flags under one kind of tag.
pub(super) fn tagged(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    let (name, context) = (&codec.ty.name, codec.context_type());
    let body = match (&codec.shape, kind) {
        (Shape::Flags { set, .. }, _) => quote!(_w::read::flags::<#set, __O>(__form, __reader, #name)),
        (Shape::Struct(body), _) => read_struct(codec, body),
        (_, TagKind::Number) => read_numbered(codec),
        (_, TagKind::Name) => read_named(codec),
    };
    match kind {
        TagKind::Number => method(
            &quote!(decode_numbered<__O: _w::Order>),
            &quote!(__form: impl _w::Tag, __context: #context,),
            &body,
        ),
        TagKind::Name => method(&quote!(decode_named<__O: _w::Order>), &quote!(__context: #context,), &body),
    }
}

fn method(name: &TokenStream, first_parameters: &TokenStream, body: &TokenStream) -> TokenStream {
    quote!(fn #name(#first_parameters __reader: &mut _w::Reader<'__de>) -> _w::Result<Self> { #body })
}

fn bind_version(codec: &Codec<'_>) -> Option<TokenStream> {
    require_version(codec, &quote!(__reader.version()))
}

fn read_numbered(codec: &Codec<'_>) -> TokenStream {
    let (name, version, arms) = (&codec.ty.name, bind_version(codec), known_arms(codec, TagKind::Number));
    let tag = unwrapped(&quote!(_w::read::number_tag::<__O>(__form, __reader, #name)));
    let keep = |ty: &syn::Type| quote!(<#ty as _w::tags::OtherNumber>::keep(__tag, __reader, __start, #name));
    let refusal = match &codec.shape {
        Shape::Enum { byte_len: Some(len), .. } => {
            quote!(_w::Err(_w::tags::unknown_bytes(__tag, #len, __reader, __start, #name)))
        }
        _ => quote!(_w::Err(_w::tags::unknown_number(__tag, __reader, __start, #name))),
    };
    let unknown = read_unknown(codec, TagKind::Number, keep, refusal);
    quote! {
        #version
        let __start = __reader.position();
        let __tag = #tag;
        match __tag { #arms _ => #unknown }
    }
}

fn read_named(codec: &Codec<'_>) -> TokenStream {
    let (name, version, arms) = (&codec.ty.name, bind_version(codec), known_arms(codec, TagKind::Name));
    let found = unwrapped(&quote!(_w::read::name_tag(__reader, #name)));
    let keep =
        |ty: &syn::Type| quote!(<#ty as _w::tags::OtherName<'_>>::keep(__found, __input, __reader, #name));
    let refusal = quote!(_w::Err(_w::tags::unknown_name(__found, __reader, __start, #name)));
    let unknown = read_unknown(codec, TagKind::Name, keep, refusal);
    let choice = if codec.ignore_case {
        // A name that matches no arm is looked up in any letter case, and then matched again as it is declared.
        let names = codec.shape.arms().iter().flat_map(|arm| arm.tags(TagKind::Name)).map(|tag| {
            let (name, exists) = (&tag.value, tag.versions.test().unwrap_or_else(|| quote!(true)));
            quote!((#name, #exists))
        });
        let folded = unwrapped(&quote!(_w::tags::fold_case(__tag, &[#(#names),*], __reader, __start, #name)));
        quote! {
            let mut __tag = __found;
            loop {
                return match __tag {
                    #arms
                    _ => {
                        let __folded = #folded;
                        if let _w::Some(__name) = __folded {
                            __tag = __name;
                            continue;
                        }
                        #unknown
                    }
                };
            }
        }
    } else {
        quote!(let __tag = __found; match __tag { #arms _ => #unknown })
    };
    let form = bind_form(codec, TagKind::Name);
    quote! {
        #version
        #form
        let (__start, __input) = (__reader.position(), __reader.available());
        let __found = #found;
        #choice
    }
}

/// One arm for each variant, so that its body is written once however many tags it has.
fn known_arms(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    let arms = codec.shape.arms().iter().filter_map(|arm| {
        let (pattern, body) = (arm.tag_pattern(kind)?, read_body(codec, &arm.body));
        let tag = arm.ranged().map(|Other { slot: Slot { local, ty, .. }, .. }| {
            let site = arm.body.site;
            let tag = unwrapped(&quote!(_w::tags::in_range::<#ty>(__tag, __start, #site)));
            quote!(let #local = #tag;)
        });
        let body = codec.shape.in_own_frame(&arm.body, quote!(#tag #body));
        Some(quote!(#pattern => { #body }))
    });
    arms.collect()
}

/// Reads the `other` variant, or gives the `refusal` if there is none. `keep` is given the type of that variant's tag
/// field, and reads it.
fn read_unknown(
    codec: &Codec<'_>,
    kind: TagKind,
    keep: impl Fn(&syn::Type) -> TokenStream,
    refusal: TokenStream,
) -> TokenStream {
    if let Some(body) = codec.shape.dropping(kind) {
        let body = read_body(codec, body);
        return quote!(if __reader.config().is_strict() { #refusal } else { #body });
    }
    let Some((other, body)) = codec.shape.other(kind) else { return refusal };
    let (local, kept, body) = (&other.slot.local, unwrapped(&keep(other.slot.ty)), read_body(codec, body));
    quote!({ let #local = #kept; #body })
}

/// Reads each step into its local, then builds and validates the value.
fn read_body(codec: &Codec<'_>, body: &Body<'_>) -> TokenStream {
    let steps = read_steps(codec, &body.steps);
    let (name, value) = (&codec.ty.name, body.with_locals());
    let finish = match codec.verdict(&quote!(&__decoded)) {
        None => quote!(_w::Ok(#value)),
        Some(verdict) => {
            let check = unwrapped(&quote!(_w::read::validated(#verdict, __start, #name)));
            quote!(let __decoded = #value; #check; _w::Ok(__decoded))
        }
    };
    quote!(#steps #finish)
}

fn read_steps(codec: &Codec<'_>, steps: &[Step<'_>]) -> TokenStream {
    let steps = steps.iter().map(|step| match step {
        Step::Constant(constant) => read_constant(codec, constant),
        Step::Field(field) => read_field(field),
        Step::Skipped(slot @ Slot { local, ty, .. }, site) => {
            let default = slot.absent(|default| value_of(default, site));
            quote!(let #local: #ty = #default;)
        }
        Step::Sized { form, order, site, steps } => {
            read_inside(codec, steps, |read| quote!(_w::read::sized::<#form, #order, _>(__reader, #site, #read)))
        }
        Step::Origin { origin, site, steps } => {
            read_inside(codec, steps, |read| quote!(_w::targets::read_origin(#origin, __reader, #site, #read)))
        }
        Step::Guard(when, site) => {
            let (holds, text) = (value_of(when, site), &when.text);
            or_return(&quote!(_w::turns::guard(#holds, #text, __reader.position(), #site)))
        }
        Step::Bits(step) => bits::read(step),
        Step::Start => quote! {
            let (__base, __body, __any_version) = (__reader.position(), __reader.available(), __reader.version());
        },
        Step::Mark(mark) => quote!(let #mark = __reader.position() - __base;),
        Step::Derived(derived) => verify(codec, derived),
        Step::Padding { offset, align, site } => {
            let read = unwrapped(&quote!(_w::read::padding(#offset, #align, __reader, #site)));
            quote!(#read;)
        }
    });
    steps.collect()
}

/// Reads steps in a closure, which `call` is given, and brings their locals out.
fn read_inside(
    codec: &Codec<'_>,
    steps: &[Step<'_>],
    call: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let locals = steps.iter().filter_map(Step::slot).filter(|slot| slot.is_kept()).map(|slot| &slot.local);
    let (locals, steps) = (quote!((#(#locals,)*)), read_steps(codec, steps));
    let values = unwrapped(&call(quote!(|__reader| { #steps _w::Ok(#locals) })));
    quote!(let #locals = #values;)
}

/// Evaluates an expression for the field at `site`.
fn value_of(expression: &Expression, site: &str) -> TokenStream {
    placed(&expression.evaluate(&quote!(&)), &quote!(__reader.position()), site)
}

/// Unwraps a result, or returns its error with a place.
fn placed(result: &TokenStream, position: &TokenStream, site: &str) -> TokenStream {
    quote! {
        match #result {
            _w::Ok(__value) => __value,
            _w::Err(__error) => return _w::Err(_w::read::place(__error, #position, #site)),
        }
    }
}

fn read_constant(codec: &Codec<'_>, constant: &Constant<'_>) -> TokenStream {
    let (Constant { value, hex_digits, site, .. }, ignore_case) = (constant, codec.ignore_case);
    let spelling = quote!(_w::constant::Spelling { hex_digits: #hex_digits, ignore_case: #ignore_case });
    let arguments = constant.arguments();
    let args = constant.args.value(Purpose::Decode, &|expression| value_of(expression, site));
    let check =
        unwrapped(&quote!(_w::read::constant::<#arguments>(#value, #spelling, #args, __reader, #site)));
    constant.versions.guard(quote!(#check;))
}

fn read_field(field: &Field<'_>) -> TokenStream {
    let (site, local, variables) = (field.site, &field.slot.local, presence::variables(field));
    let value_of = |expression: &Expression| value_of(expression, site);
    let read = field.by_case(|case| {
        let (arguments, args) = (case.arguments(), case.args.value(Purpose::Decode, &value_of));
        unwrapped(&match field.is_bits {
            true => quote!(_w::read::bit_field::<#arguments, __O>(__bits, #args, __reader, #site)),
            false => quote!(_w::read::field::<#arguments, __O>(#args, __reader, #site)),
        })
    });
    let has_input = placed(&quote!(_w::read::has_trailing(__reader)), &quote!(__reader.position()), site);
    let value = presence::decode(field, &has_input, value_of, read, &field.slot.absent(value_of));
    quote!(#variables let #local = #value;)
}

fn verify(codec: &Codec<'_>, derived: &Derived<'_>) -> TokenStream {
    let Derived { field: Field { slot: Slot { local, ty, .. }, site, is_advisory, .. }, flag, start, duty } =
        derived;
    let position = quote!(__base + #start);
    let check = unwrapped(&match duty {
        Duty::Computed { value, reserved, .. } => {
            let (text, right) = (&value.text, placed(&value.evaluate(&quote!(&)), &position, site));
            if reserved.is_some() || *is_advisory {
                let correction = quote!(_w::probe::Has::<#ty>::correction);
                quote!(_w::derived::verify_or_correct(&#local, &#right, #correction, #text, #position, __reader, #site))
            } else {
                quote!(_w::derived::verify(&#local, &#right, #text, #position, #site))
            }
        }
        Duty::Checksum { sum, over, .. } => {
            let right = placed(&over.read(&sum.evaluate(&quote!(&))), &position, site);
            quote!(_w::derived::verify_checksum(&#local, &#right, #position, __reader, #site))
        }
        Duty::Rule(rule) => {
            let ruling = rule.evaluate(&quote!(&));
            let check = unwrapped(&quote!(_w::rule::read(#ruling, #position, __reader, #site)));
            let is_checking = codec.is_advisory.then(|| quote!(&&_w::rule::is_checking_input(__reader)));
            return quote!(if #flag #is_checking { #check; });
        }
        Duty::Size { .. } | Duty::At { .. } => return TokenStream::new(),
    });
    let is_wanted = is_advisory.then(|| quote!(&&_w::derived::verifies_all(__reader)));
    quote!(if #flag #is_wanted { #check; })
}
