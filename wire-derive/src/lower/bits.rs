//! Lowers the starts and the ends of runs of bit fields.

use proc_macro2::TokenStream;
use quote::quote;

use super::body::Scope;
use super::{BitStep, Step};
use crate::model::{Field, Type};
use crate::runs::{Remainder, bit_runs, is_open};

/// Follows the steps of one struct or variant, and adds those that its bit fields need.
pub(super) struct Runs<'a> {
    ty: &'a Type<'a>,
    site: &'a str,
    runs: Vec<Vec<&'a Field<'a>>>,
    /// Whether the last step may have stopped inside a byte.
    is_loose: bool,
}

impl<'a> Runs<'a> {
    pub(super) fn new(scope: Scope<'a>, site: &'a str) -> Self {
        Self { ty: scope.ty, site, runs: bit_runs(scope.payload), is_loose: scope.ty.shares_bits() }
    }

    /// What comes before a step that takes whole bytes.
    pub(super) fn before_bytes(&mut self) -> Option<Step<'a>> {
        std::mem::take(&mut self.is_loose).then_some(Step::Bits(BitStep::End(self.site)))
    }

    /// What comes before a field that is on the wire, and after its constants.
    pub(super) fn before(&mut self, field: &Field<'_>) -> Vec<Step<'a>> {
        let end = if field.goes_on_in_byte() { None } else { self.before_bytes() };
        let starts_here =
            |run: &&Vec<&Field<'_>>| run.first().is_some_and(|first| first.index == field.index);
        let Some(run) = self.runs.iter().find(starts_here) else { return Vec::from_iter(end) };
        let is_shared = self.ty.shares_bits();
        self.is_loose = is_shared || is_open(self.ty, run);
        let always = run.iter().filter(|field| field.is_constant_width());
        let bits: u32 = always.map(|field| field.attrs.inside().width()).sum();
        let is_bare = |field: &&Field<'_>| match field.remainder(self.ty) {
            _ if !field.is_constant_width() => None,
            Remainder::Nothing => Some(quote!(true)),
            Remainder::Of(ty) => Some(quote!(_w::probe::Has::<#ty>::IS_JUST_A_TAG)),
            Remainder::Unknown => None,
        };
        let is_bare = run.iter().map(is_bare).collect::<Option<Vec<_>>>();
        let is_fixed = is_bare.map(|tests| quote!(#(#tests)&&*));
        let begin = BitStep::Begin { bytes: bits.div_ceil(8), is_fixed, is_shared };
        end.into_iter().chain([Step::Bits(begin)]).collect()
    }
}

/// An `Option<u32>`: the bits past whole bytes that a type takes after its tag, if that is always the same.
pub(super) fn spare_bits(ty: &Type<'_>) -> TokenStream {
    let of_field = |field: &Field<'_>| {
        let (width, remainder) = (field.attrs.inside().width(), field.remainder(ty));
        if field.is_constant_width() { quote!(_w::Some(#width), #remainder) } else { quote!(_w::None) }
    };
    let of_body = |fields| {
        let parts = bit_runs(fields).into_iter().flatten().map(of_field);
        quote!(_w::bits::spare(&[#(#parts),*]))
    };
    let bodies = ty.payloads().map(of_body);
    quote!(_w::bits::common(&[#(#bodies),*]))
}
