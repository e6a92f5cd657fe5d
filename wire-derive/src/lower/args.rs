//! What an encoding is given besides its value: the fields of `wire_core`'s `Values`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::expression::Expression;

#[derive(Default)]
pub(crate) struct Args {
    all: Vec<(Ident, Arg)>,
    /// Those that the encoder goes without.
    for_decoders: Vec<(Ident, Arg)>,
}

pub(super) enum Arg {
    /// An expression, which may fail.
    Evaluated(Expression),
    /// The same, for a value that is passed by reference.
    Lent(Expression),
    /// Code that uses only the derive's own variables.
    Known(TokenStream),
}

impl Args {
    pub(super) fn add(&mut self, name: &str, arg: Option<Arg>) {
        self.all.extend(arg.map(|arg| (Ident::new(name, Span::call_site()), arg)));
    }

    pub(super) fn add_for_decoders(&mut self, name: &str, arg: Option<Arg>) {
        self.for_decoders.extend(arg.map(|arg| (Ident::new(name, Span::call_site()), arg)));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty() && self.for_decoders.is_empty()
    }

    pub(crate) fn to_decode(&self, value_of: impl Fn(&Expression) -> TokenStream) -> TokenStream {
        build(self.all.iter().chain(&self.for_decoders), value_of)
    }

    pub(crate) fn to_encode(&self, value_of: impl Fn(&Expression) -> TokenStream) -> TokenStream {
        build(self.all.iter(), value_of)
    }
}

/// An `Args`, which lasts to the end of its statement. `value_of` evaluates an expression, or fails in its emitter's
/// own way.
fn build<'a>(
    args: impl Iterator<Item = &'a (Ident, Arg)>,
    value_of: impl Fn(&Expression) -> TokenStream,
) -> TokenStream {
    let value = |arg: &Arg| match arg {
        Arg::Evaluated(expression) => value_of(expression),
        Arg::Lent(expression) => {
            let value = value_of(expression);
            quote!(_w::Some(&#value))
        }
        Arg::Known(value) => value.clone(),
    };
    let (names, values): (Vec<_>, Vec<_>) = args.map(|(name, arg)| (name, value(arg))).unzip();
    if names.is_empty() {
        return quote!(_w::Args::NONE);
    }
    quote!(_w::Args::new(&_w::Values { #(#names: #values,)* .._w::Values::NONE }))
}
