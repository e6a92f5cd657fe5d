//! Lowers `context(..)`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::tuple;
use crate::model::Type;
use crate::tokens::name_elided_lifetimes;

pub(crate) struct Context {
    /// The type of `__context`. What it borrows with no lifetime of the type's own, it borrows for `'__context`.
    pub(crate) ty: TokenStream,
    /// The parameter `L` of `HasContext` and its two companions.
    pub(crate) loan: TokenStream,
    /// The value of its defaults, if it has them.
    pub(crate) default: Option<TokenStream>,
}

impl Context {
    pub(crate) fn of(ty: &Type<'_>) -> Option<Self> {
        let parameters = &ty.attrs.context.as_ref()?.value;
        let written = tuple(parameters.iter().map(|parameter| parameter.ty.to_token_stream()).collect());
        let named = name_elided_lifetimes(written.clone(), "__context");
        let loan = if is_borrowed(written) { quote!(&'__context ()) } else { quote!(&'static ()) };
        let defaults =
            parameters.iter().map(|parameter| parameter.default.as_ref().map(ToTokens::to_token_stream));
        Some(Self { ty: named, loan, default: defaults.collect::<Option<_>>().map(tuple) })
    }
}

/// Whether a type has a lifetime that it doesn't name.
pub(super) fn is_borrowed(ty: TokenStream) -> bool {
    name_elided_lifetimes(ty.clone(), "__context").to_string() != ty.to_string()
}
