//! The `Wire` derive macro. Use it through `wire-core`, which re-exports and documents it.
//!
//! It works in four phases. `attr` and `model` parse, and `validate` checks the parts against each other; both
//! collect their errors, so that one run reports every mistake. `lower` turns what the attributes say into a list of
//! steps, and `expand` writes each impl from those steps.

#![forbid(unsafe_code)]

mod attr;
mod errors;
mod expand;
mod lower;
mod model;
mod runs;
#[cfg(test)]
mod tests;
mod tokens;
mod validate;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::errors::Errors;
use crate::model::Type;

#[allow(missing_docs, reason = "documented where wire-core re-exports it")]
#[proc_macro_derive(Wire, attributes(wire))]
pub fn derive_wire(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    match syn::parse(input) {
        Ok(input) => derive(&input).into(),
        Err(error) => error.into_compile_error().into(),
    }
}

fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let ty = Type::parse(input, &mut errors);
    validate::check(&ty, &mut errors);
    match errors.into_tokens() {
        None => expand::impls(&lower::lower(&ty)),
        Some(mut tokens) => {
            tokens.extend(expand::stand_ins(&ty));
            tokens
        }
    }
}
