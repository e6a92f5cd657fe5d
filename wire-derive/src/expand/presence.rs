//! Whether a field is on the wire, for each emitter. A new [`Gate`] needs an arm in each function here.

use proc_macro2::TokenStream;
use quote::quote;

use crate::lower::{Expression, Field, Gate, Slot};

/// Declares the field's flag and its target, if it has them. It must come before [`decode`] and [`encode`].
pub(super) fn variables(field: &Field<'_>) -> TokenStream {
    let (flag, target) = (field.flag.iter(), field.target.iter());
    quote! {
        #(#[allow(unused_assignments)] let mut #flag = false;)*
        #(let #target = <_w::targets::Whereabouts as _w::Default>::default();)*
    }
}

/// For both decoders: runs `read` if the field is there, and otherwise `absent`. `has_input` tells whether any
/// bytes are left, and `value_of` evaluates an expression or fails in the decoder's own way.
pub(super) fn decode(
    field: &Field<'_>,
    has_input: &TokenStream,
    value_of: impl Fn(&Expression) -> TokenStream,
    read: TokenStream,
    absent: &TokenStream,
) -> TokenStream {
    let read = match &field.flag {
        Some(flag) => quote!({ #flag = true; #read }),
        None => read,
    };
    if field.presence.is_always() {
        return read;
    }
    let tests = field.presence.0.iter().map(|gate| match gate {
        Gate::Versions(versions) => quote!(#versions.contains(__version)),
        Gate::InputLeft => has_input.clone(),
        Gate::When(when) => value_of(when),
    });
    quote!({ let __is_read = true #(&& #tests)*; if __is_read { #read } else { #absent } })
}

/// For the encoder: runs `write` if the field is to be written, and otherwise `unwritten`, unless that would lose a
/// value that must not be lost.
pub(super) fn encode(
    field: &Field<'_>,
    value_of: impl Fn(&Expression) -> TokenStream,
    write: TokenStream,
    unwritten: &TokenStream,
) -> TokenStream {
    let site = field.site;
    let differs = field.slot.differs(&field.slot.absent(&value_of));
    let differs_if_lossless = field.is_lossless.then(|| differs.clone());
    field.presence.0.iter().rev().fold(write, |write, gate| {
        let (test, is_lost, error) = match gate {
            // The encoder decides where the output ends, so this is up to `write`.
            Gate::InputLeft => return write,
            Gate::Versions(versions) => (
                quote!(#versions.contains(__version)),
                differs_if_lossless.clone(),
                quote!(_w::version::lacks(__version, &[#versions], #site)),
            ),
            Gate::When(when) => {
                let (text, is_lost) =
                    (&when.text, differs_if_lossless.clone().or_else(|| has_own_value(field, &differs)));
                (value_of(when), is_lost, quote!(_w::write::not_written(#text, #site)))
            }
        };
        // Where nothing refuses a value that isn't the default, the field may be read back as another.
        let is_exact = field.is_lossless || is_lost.is_some() && field.slot.default.is_none();
        let note = (!is_exact && field.slot.is_kept()).then(|| note_left_out(&field.slot));
        let refusal = is_lost.into_iter();
        quote! {
            let __is_written = #test;
            if __is_written { #write } #(else if #refusal { return _w::Err(#error); })* else { #note #unwritten }
        }
    })
}

/// For the encoder: notes that a field isn't written, and whether that changes it. One that can't be compared counts as
/// changed.
pub(super) fn note_left_out(slot: &Slot<'_>) -> TokenStream {
    let Slot { ty, local, .. } = slot;
    let default = match &slot.default {
        Some(default) => {
            let default = default.evaluate(&TokenStream::new());
            quote!(#default.ok())
        }
        None => quote!(_w::probe::Has::<#ty>::default_value()),
    };
    let has = quote!(_w::probe::Has::<#ty>);
    quote!(if __found.is_watched() { _w::reread::left_out(#has::equals(#local, #default), #has::IS_EXACT, __found); })
}

/// For the schema: a `Presence`. It names a `when` before `trailing`, and leaves the versions to the field.
pub(super) fn describe(field: &Field<'_>) -> TokenStream {
    field.presence.0.iter().fold(quote!(_w::Presence::Always), |earlier, gate| match gate {
        Gate::Versions(_) => earlier,
        Gate::InputLeft => quote!(_w::Presence::Trailing),
        Gate::When(Expression { text, .. }) => quote!(_w::Presence::When(#text)),
    })
}

/// The test for a field with `some`: whether it is a `Some` that isn't just its `default`.
fn has_own_value(field: &Field<'_>, differs: &TokenStream) -> Option<TokenStream> {
    let local = &field.slot.local;
    let test = if field.slot.default.is_some() { quote!(&& #differs) } else { TokenStream::new() };
    (field.own.is_bare_option && field.slot.is_kept()).then(|| quote!(_w::Option::is_some(#local) #test))
}
