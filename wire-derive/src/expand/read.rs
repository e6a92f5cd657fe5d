//! Emits the exact decoder, which builds a value from its fields and says what is wrong if it can't.

use proc_macro2::TokenStream;
use quote::quote;

use super::presence;
use crate::attr::TagKind;
use crate::lower::{Body, Codec, Constant, ConstantValue, Expression, Field, Shape, Slot, Step};

/// Its items in the impl of `Decode`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let name = &codec.ty.name;
    let (sizes, body) = match &codec.shape {
        Shape::Flags { form, set } => {
            (vec![Size::of(&quote!(#form, _w::u8))], quote!(_w::read::flags::<#form, #set>(__reader, #name)))
        }
        Shape::Struct(body) => {
            let start = codec.validate.map(|_| quote!(let __start = __reader.position();));
            let (version, value) = (bind_version(codec), read_body(codec, body));
            (body.steps.iter().map(Size::of_step).collect(), quote!(#version #start #value))
        }
        Shape::Enum { encoding, number, .. } => {
            let size = match number {
                Some(form) if codec.shape.is_bare() => Size::of(&quote!(#form, _w::u8)),
                _ => Size { min: quote!(1), is_fixed: None },
            };
            (vec![size], quote!(<#encoding as _w::DecodeAs<'__de, Self>>::decode(__reader)))
        }
    };
    let min_sizes = sizes.iter().map(|size| &size.min);
    let is_fixed = sizes.iter().map(|size| size.is_fixed.as_ref()).collect::<Option<Vec<_>>>();
    let is_fixed = is_fixed.map(|tests| quote!(const __IS_FIXED: _w::bool = true #(&& #tests)*;));
    let decode = method(&quote!(decode), &body);
    quote!(const MIN_SIZE: _w::usize = 0 #(+ #min_sizes)*; #is_fixed #decode)
}

/// The method that reads an enum under one kind of tag.
pub(super) fn tagged(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    match kind {
        TagKind::Number => method(&quote!(decode_numbered<__I: _w::Int>), &read_numbered(codec)),
        TagKind::Name => method(&quote!(decode_named), &read_named(codec)),
    }
}

fn method(name: &TokenStream, body: &TokenStream) -> TokenStream {
    quote!(fn #name(__reader: &mut _w::Reader<'__de>) -> _w::Result<Self> { #body })
}

/// How many bytes a step takes.
struct Size {
    min: TokenStream,
    /// Whether it always takes that many. `None` if it is known not to.
    is_fixed: Option<TokenStream>,
}

impl Size {
    fn of(arguments: &TokenStream) -> Self {
        let is_fixed = Some(quote!(_w::read::is_fixed::<#arguments>()));
        Self { min: quote!(_w::read::min_size::<#arguments>()), is_fixed }
    }

    fn of_step(step: &Step<'_>) -> Self {
        match step {
            Step::Constant(Constant { value, versions, .. }) if versions.is_all() => match value {
                ConstantValue::Number { arguments, .. } => Self::of(arguments),
                ConstantValue::Name { literal, .. } => Self { min: quote!(#literal.len()), is_fixed: None },
                ConstantValue::Bytes(bytes) => {
                    Self { min: quote!(#bytes.len()), is_fixed: Some(quote!(true)) }
                }
            },
            Step::Field(field) if field.presence.is_always() && field.cases.is_empty() => {
                Self::of(&field.own.arguments)
            }
            Step::Constant(_) | Step::Field(_) => Self { min: quote!(0), is_fixed: None },
            Step::Skipped(_) => Self { min: quote!(0), is_fixed: Some(quote!(true)) },
        }
    }
}

/// Unwraps a result or returns its error. Unlike `?`, it instantiates nothing, which shortens debug builds.
fn or_return(result: &TokenStream) -> TokenStream {
    quote!(match #result { _w::Ok(__value) => __value, _w::Err(__error) => return _w::Err(__error) })
}

fn bind_version(codec: &Codec<'_>) -> Option<TokenStream> {
    let name = &codec.ty.name;
    let version = or_return(&quote!(_w::version::require(__reader.version(), #name)));
    codec.is_versioned.then(|| quote!(let __version = #version;))
}

fn read_numbered(codec: &Codec<'_>) -> TokenStream {
    let (name, version, arms) = (&codec.ty.name, bind_version(codec), known_arms(codec, TagKind::Number));
    let tag = or_return(&quote!(_w::read::number_tag::<__I>(__reader, #name)));
    let keep = |ty: &syn::Type| quote!(<#ty as _w::tags::OtherNumber>::keep(__tag, __reader, __start, #name));
    let unknown = read_other(codec, TagKind::Number, keep)
        .unwrap_or_else(|| quote!(_w::Err(_w::tags::unknown_number(__tag, __reader, __start, #name))));
    quote! {
        #version
        let __start = __reader.position();
        let __tag = #tag;
        match __tag { #arms _ => #unknown }
    }
}

fn read_named(codec: &Codec<'_>) -> TokenStream {
    let (name, version, arms) = (&codec.ty.name, bind_version(codec), known_arms(codec, TagKind::Name));
    let found = or_return(&quote!(_w::read::name_tag(__reader, #name)));
    let keep =
        |ty: &syn::Type| quote!(<#ty as _w::tags::OtherName<'_>>::keep(__found, __input, __reader, #name));
    let unknown = read_other(codec, TagKind::Name, keep)
        .unwrap_or_else(|| quote!(_w::Err(_w::tags::unknown_name(__found, __reader, __start, #name))));
    let choice = if codec.ignore_case {
        // A name that matches no arm is looked up in any letter case, and then matched again as it is declared.
        let names = codec.shape.arms().iter().flat_map(|arm| arm.tags(TagKind::Name)).map(|tag| {
            let (name, exists) = (&tag.value, tag.versions.test().unwrap_or_else(|| quote!(true)));
            quote!((#name, #exists))
        });
        let folded = or_return(&quote!(_w::tags::fold_case(__tag, &[#(#names),*], __reader, __start, #name)));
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
    quote! {
        #version
        let (__start, __input) = (__reader.position(), __reader.rest());
        let __found = #found;
        #choice
    }
}

/// One arm for each variant, so that its body is written once however many tags it has.
fn known_arms(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    let arms = codec.shape.arms().iter().filter_map(|arm| {
        let (pattern, body) = (arm.tag_pattern(kind)?, read_body(codec, &arm.body));
        let body = codec.shape.in_own_frame(&arm.body, body);
        Some(quote!(#pattern => { #body }))
    });
    arms.collect()
}

/// Reads the `other` variant, if there is one. `keep` is given the type of its tag field, and reads that.
fn read_other(
    codec: &Codec<'_>,
    kind: TagKind,
    keep: impl Fn(&syn::Type) -> TokenStream,
) -> Option<TokenStream> {
    let (other, body) = codec.shape.other(kind)?;
    let (local, kept, body) = (&other.slot.local, or_return(&keep(other.slot.ty)), read_body(codec, body));
    Some(quote!({ let #local = #kept; #body }))
}

/// Reads each step into its local, then builds and validates the value.
fn read_body(codec: &Codec<'_>, body: &Body<'_>) -> TokenStream {
    let steps = body.steps.iter().map(|step| match step {
        Step::Constant(constant) => read_constant(codec, constant),
        Step::Field(field) => read_field(field),
        Step::Skipped(slot @ Slot { local, ty, .. }) => {
            let default = slot.absent();
            quote!(let #local: #ty = #default;)
        }
    });
    let (name, value) = (&codec.ty.name, body.with_locals());
    let finish = match codec.verdict(&quote!(&__decoded)) {
        None => quote!(_w::Ok(#value)),
        Some(verdict) => {
            let check = or_return(&quote!(_w::read::validated(#verdict, __start, #name)));
            quote!(let __decoded = #value; #check; _w::Ok(__decoded))
        }
    };
    quote!(#(#steps)* #finish)
}

fn read_constant(codec: &Codec<'_>, constant: &Constant<'_>) -> TokenStream {
    let (site, ignore_case) = (constant.site, codec.ignore_case);
    let check = or_return(&match &constant.value {
        ConstantValue::Number { literal, arguments, hex_digits } => {
            quote!(_w::read::number_constant::<#arguments>(#literal, #hex_digits, __reader, #site))
        }
        ConstantValue::Name { literal, encoding } => {
            quote!(_w::read::name_constant::<#encoding>(#literal, #ignore_case, __reader, #site))
        }
        ConstantValue::Bytes(bytes) => quote!(_w::read::bytes_constant(#bytes, __reader, #site)),
    });
    constant.versions.guard(quote!(#check;))
}

fn read_field(field: &Field<'_>) -> TokenStream {
    let (site, local) = (field.site, &field.slot.local);
    let value_of = |expression: &Expression| {
        let result = expression.evaluate(&quote!(&));
        quote! {
            match #result {
                _w::Ok(__value) => __value,
                _w::Err(__error) => return _w::Err(_w::read::place(__error, __reader.position(), #site)),
            }
        }
    };
    let read = field.by_case(|case| {
        let arguments = &case.arguments;
        or_return(&match field.args.as_ref().map(value_of) {
            Some(args) => quote!(_w::read::field_with::<#arguments>(#args, __reader, #site)),
            None => quote!(_w::read::field::<#arguments>(__reader, #site)),
        })
    });
    let value =
        presence::decode(field, &quote!(!__reader.rest().is_empty()), value_of, read, &field.slot.absent());
    quote!(let #local = #value;)
}
