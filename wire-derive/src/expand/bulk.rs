//! Emits the methods that write and read a list of enums in bulk, for an enum that is nothing but a `u8`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::attr::TagKind;
use crate::lower::{Arm, Codec, Shape, Tag};

/// An item for the impl of `Encode`.
pub(super) fn write(codec: &Codec<'_>) -> Option<TokenStream> {
    let (values, bytes) = table(codec)?;
    Some(quote! {
        #[inline]
        fn __write_bulk(__values: &[Self], __writer: &mut _w::Writer<'_>) -> _w::usize {
            _w::write_bytes(__values, __writer, |__value| match __value { #(#values => #bytes,)* })
        }
    })
}

/// An item for the impl of `Decode`.
pub(super) fn take(codec: &Codec<'_>) -> Option<TokenStream> {
    let (values, bytes) = table(codec)?;
    let any = values.first()?;
    Some(quote! {
        #[inline]
        fn __take_bulk(__count: _w::usize, __input: &'__de [_w::u8]) -> _w::Begun<'__de, Self> {
            #[allow(unreachable_patterns)]
            _w::take_bytes(
                __count,
                __input,
                |__byte| match __byte { #(#bytes)|* => 0, _ => 1 },
                |__byte| match __byte { #(#bytes => #values,)* _ => #any },
            )
        }
    })
}

/// The variants and their bytes, if each has no field and one byte at every version.
fn table(codec: &Codec<'_>) -> Option<(Vec<TokenStream>, Vec<u8>)> {
    let Shape::Enum { has_byte_tag: true, arms, .. } = &codec.shape else { return None };
    if codec.is_versioned || codec.context.is_some() || codec.validate.is_some() || arms.is_empty() {
        return None;
    }
    let row = |arm: &Arm<'_>| match arm.tags(TagKind::Number).collect::<Vec<_>>().as_slice() {
        [Tag { number: Some(number), .. }] if arm.other.is_none() && arm.body.steps.is_empty() => {
            Some((arm.body.with_locals(), u8::try_from(*number).ok()?))
        }
        _ => None,
    };
    arms.iter().map(row).collect()
}
