//! Emits the proof that a struct's bytes in memory are its bytes on the wire. The compiler decides whether they are.

use proc_macro2::TokenStream;
use quote::quote;

use crate::lower::{Codec, Field, Shape, Source, Step};
use crate::tokens::may_be_numbers;

/// An item for the impl of `Encode` or `Decode`, unless the type can't have a proof. `side` is the module of
/// `_w` that has the proofs of the fields.
pub(super) fn item(codec: &Codec<'_>, side: &TokenStream) -> Option<TokenStream> {
    let Shape::Struct(body) = &codec.shape else { return None };
    if codec.is_versioned || codec.context.is_some() || codec.validate.is_some() || body.steps.is_empty() {
        return None;
    }
    let proof = |step: &Step<'_>| match step {
        Step::Field(field) if is_unconditional(field) && may_be_numbers(field.slot.ty) => {
            let (member, arguments) = (field.slot.member()?, field.own.arguments());
            Some(quote!(#member = _w::#side::cells::<#arguments>()))
        }
        _ => None,
    };
    let proofs = body.steps.iter().map(proof).collect::<Option<Vec<_>>>()?;
    Some(quote! {
        #[inline]
        fn __cells<__O: _w::Order>() -> _w::Option<_w::Cells<Self>> { _w::cells_of_struct!(#(#proofs),*) }
    })
}

/// Whether its encoding alone decides what is on the wire.
fn is_unconditional(field: &Field<'_>) -> bool {
    field.presence.is_always()
        && field.cases.is_empty()
        && field.own.args.is_empty()
        && field.rule.is_none()
        && matches!(field.source, Source::Stored)
}
