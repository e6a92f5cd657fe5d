//! Emits the starts and the ends of runs of bit fields, for each of the three codecs.

use proc_macro2::TokenStream;
use quote::quote;

use super::or_return;
use crate::lower::BitStep;

/// `check` is given a `Result<()>`, and fails in its emitter's own way. `pad` is given `lsb_first` and the site.
fn emit(
    step: &BitStep<'_>,
    position: &TokenStream,
    check: impl Fn(&TokenStream) -> TokenStream,
    pad: impl Fn(bool, &str) -> TokenStream,
) -> TokenStream {
    let end = |site: &str| check(&quote!(_w::bits::end(__bits, #position, #site)));
    match *step {
        BitStep::Begin { is_shared: true, .. } => TokenStream::new(),
        BitStep::Begin { is_shared: false, .. } => quote!(let __bits = &_w::Partial::none();),
        BitStep::Share => quote! {
            let __own_bits = &_w::Partial::none();
            let __bits = _w::Tag::run(&__form).unwrap_or(__own_bits);
        },
        BitStep::End(site) => end(site),
        BitStep::Last { site, pads, is_lsb_first } => {
            let finish = if pads { pad(is_lsb_first, site) } else { end(site) };
            quote!(if _w::Tag::run(&__form).is_none() { #finish })
        }
    }
}

fn decode(step: &BitStep<'_>, check: impl Fn(&TokenStream) -> TokenStream) -> TokenStream {
    let pad = |is_lsb_first, site: &str| {
        check(&quote!(_w::bits::read_padding(__bits, #is_lsb_first, __reader, #site)))
    };
    emit(step, &quote!(__reader.position()), &check, pad)
}

pub(super) fn read(step: &BitStep<'_>) -> TokenStream {
    decode(step, or_return)
}

pub(super) fn fill(step: &BitStep<'_>) -> TokenStream {
    decode(step, |result| quote!(if #result.is_err() { return _w::None; }))
}

pub(super) fn write(step: &BitStep<'_>) -> TokenStream {
    emit(
        step,
        &quote!(__writer.position()),
        or_return,
        |_, _| quote!(_w::bits::write_padding(__bits, __writer);),
    )
}
