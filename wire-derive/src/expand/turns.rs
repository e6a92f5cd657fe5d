//! Emits what tells the variants of an `in_turn` enum apart without decoding them.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::sizes::of_constant;
use crate::lower::{Body, Codec, Constant, Step};

/// The items of the impl of `Turns`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let count = Literal::usize_unsuffixed(codec.shape.arms().len());
    let arms = codec.shape.arms().iter().enumerate().filter_map(|(place, arm)| {
        let constant @ Constant { value, encoding, order, .. } = leading_constant(&arm.body)?;
        let (place, size) = (Literal::usize_unsuffixed(place), of_constant(&quote!(size), constant));
        Some(quote!(#place => _w::turns::mismatch::<#encoding, _, #order>(#value, #size, __input),))
    });
    quote! {
        const COUNT: _w::i128 = #count;

        #[inline]
        fn mismatch<__O: _w::Order>(__turn: _w::i128, __input: &[_w::u8]) -> _w::Option<_w::usize> {
            match __turn { #(#arms)* _ => _w::None }
        }
    }
}

/// The constant that a variant's bytes always start with.
fn leading_constant<'a>(body: &'a Body<'a>) -> Option<&'a Constant<'a>> {
    match body.steps.iter().find(|step| !matches!(step, Step::Start | Step::Mark(_) | Step::Guard(..)))? {
        Step::Constant(constant) if constant.versions.is_all() && constant.args.is_empty() => Some(constant),
        _ => None,
    }
}
