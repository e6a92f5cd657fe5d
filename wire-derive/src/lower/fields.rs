//! Lowers one field.

use proc_macro2::TokenStream;
use quote::quote;

use super::args::Arg;
use super::body::{Scope, variable};
use super::checks::{Checked, checked};
use super::encodings::bounds;
use super::{Case, Expression, Field, Gate, Presence, Versions, Visited};
use crate::attr::{Encoding, Keyed, Range, Visiting};
use crate::model;

impl<'a> Scope<'a> {
    pub(super) fn field(self, field: &'a model::Field<'a>) -> Field<'a> {
        let attrs = &field.attrs;
        Field {
            slot: self.slot(field),
            name: &field.name,
            doc: &field.doc,
            site: &field.site,
            presence: self.presence(field),
            is_lossless: attrs.lossless.is_some(),
            is_bits: attrs.bits().is_some(),
            origin: self.origin(field),
            rule: self.rule(field),
            flag: attrs.is_checked_later().then(|| variable("has", field)),
            own: self.case(field, &attrs.range, &attrs.encoding),
            cases: attrs.cases.iter().map(|case| self.case(field, &case.value.0, &case.value.1)).collect(),
            has_other_forms: !attrs.cases.is_empty()
                && attrs
                    .encodings()
                    .flat_map(Encoding::all)
                    .flat_map(Encoding::keys)
                    .any(|key| key != "range"),
            visits: self.visits(field),
        }
    }

    fn visits(self, field: &'a model::Field<'a>) -> Vec<(Option<Expression>, Visited<'a>)> {
        let lower = |Keyed { value, .. }: &'a Keyed<Visiting>| {
            let how = value.via.as_ref().map_or(Visited::Nothing, Visited::Via);
            (value.when.as_ref().map(|when| self.condition(when)), how)
        };
        let mut visits: Vec<_> = field.attrs.visits.iter().map(lower).collect();
        if visits.iter().all(|(when, _)| when.is_some()) {
            visits.push((None, Visited::Itself));
        }
        visits
    }

    fn presence(self, field: &model::Field<'_>) -> Presence {
        let attrs = &field.attrs;
        let gates = [
            attrs.range.key().map(|_| Gate::Versions(Versions::of(&attrs.range))),
            attrs.trailing.as_ref().map(|_| Gate::InputLeft),
            attrs.when.as_ref().map(|when| Gate::When(self.condition(&when.value))),
        ];
        Presence(gates.into_iter().flatten().collect())
    }

    fn case(self, field: &model::Field<'_>, range: &Range, keys: &'a Encoding) -> Case<'a> {
        let (attrs, field_type) = (&field.attrs, &field.input.ty);
        let big_if = attrs.big_if.as_ref().map(|own| &own.value).or(self.big_if_at(field.index));
        let (mut encoding, mut args) =
            self.ordered(big_if, |style| style.encoding(keys, attrs.count.is_some()));
        if attrs.size.is_some() {
            encoding = quote!(_w::encoding::GivenSize<#encoding>);
        }
        if let Some(Keyed { value: align, .. }) = &attrs.align {
            encoding = quote!(_w::encoding::Aligned<{ #align }, #encoding>);
        }
        let is_generic = self.ty.is_generic(&quote!(#encoding #field_type));
        let Checked { encoding: checked, context } = checked(self.ty, field, keys, &encoding, is_generic);

        let number = |expr: &Keyed<syn::Expr>| {
            Arg::Evaluated(self.expression(
                &[&expr.value],
                |code| quote!(_w::Ok(_w::Some(_w::expression::Count::count(#code)?))),
            ))
        };
        let tag = keys.all().find_map(Encoding::given_tag).map(|from| {
            self.expression(
                &[&from.value],
                |code| quote!(_w::Ok(_w::Some(_w::expression::GivenTag::tag(&(#code))))),
            )
        });
        let passed = keys.all().find_map(|keys| keys.pass.as_ref()).map(|pass| {
            self.expression(
                &Vec::from_iter(&pass.value),
                |code| quote!(let __passed: #context = #code; _w::Ok(__passed)),
            )
        });
        let start = variable("start", field);
        args.add("count", attrs.count.as_ref().map(number));
        args.add("tag", tag.map(Arg::Evaluated));
        args.add("context", passed.map(Arg::Lent));
        args.add("offset", attrs.align.as_ref().map(|_| Arg::Known(quote!(#start))));
        args.add("bits", attrs.bits().map(|_| Arg::Known(quote!(_w::Some(&__bits)))));
        args.add_for_decoders("size", attrs.size.as_ref().map(number));
        Case {
            versions: Versions::of(range),
            encoding,
            arguments: quote!(#checked, #field_type),
            args,
            is_generic,
            is_bare_option: keys.is_bare_option(),
            takes_rest: attrs.unbounded_rest(keys).is_some(),
            has_sentinel: keys.all().any(|keys| {
                keys.null.is_some() || keys.len.as_ref().is_some_and(|len| len.key == "terminator")
            }),
            max: keys.inside_some().unwrap_or(keys).max.as_ref().map(|max| &max.value),
            ranges: ranges(keys, ""),
        }
    }
}

/// Each `range` among the keys, as `(&str, Bounds)`. `path` is the keys that they lie in.
fn ranges(keys: &Encoding, path: &str) -> Vec<TokenStream> {
    let own = keys.range.iter().map(|range| {
        let (low, high, is_inclusive) = bounds(&range.value);
        quote!((#path, const { _w::schema::Bounds { low: #low, high: #high, is_inclusive: #is_inclusive } }))
    });
    let inner = [("", &keys.some), ("each ", &keys.each), ("key ", &keys.key), ("value ", &keys.value)];
    let inner = inner
        .into_iter()
        .filter_map(|(key, keys)| Some(ranges(&keys.as_ref()?.value, &format!("{path}{key}"))));
    own.chain(inner.flatten()).collect()
}
