//! Lowers one field.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::args::{Args, Given};
use super::body::{Scope, variable};
use super::checks::checked;
use super::derived::{align_of, padding_of};
use super::encodings::{Style, bounds_value};
use super::{Case, Expression, Field, Gate, Presence, Versions, Visited};
use crate::attr::{Encoding, Keyed, Order, Range, Visiting};
use crate::model;
use crate::tokens::{answer_queries, is_container, is_fixed, is_primitive, looks_inside, text};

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
            is_bits: attrs.bits_key().is_some(),
            source: self.source(field),
            rule: self.rule(field),
            is_reread: self.is_reread(field),
            flag: attrs.is_checked_later().then(|| variable("has", field)),
            is_advisory: attrs.advisory.is_some(),
            target: attrs.at.as_ref().map(|_| variable("target", field)),
            align: padding_of(field),
            expressions: self.expressions(field),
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

    fn expressions(self, field: &model::Field<'_>) -> Vec<(String, String, Option<usize>)> {
        let attrs = &field.attrs;
        let own = [&attrs.count, &attrs.size, &attrs.at, &attrs.big_if].into_iter().flatten();
        let mut all: Vec<_> = own.map(|it| (it.key.to_string(), text(&it.value), None)).collect();
        let of_type = self.big_if_at(field.index).filter(|_| attrs.big_if.is_none());
        all.extend(of_type.map(|expr| ("big_if".to_owned(), text(expr), None)));
        for (index, encoding) in attrs.encodings().enumerate() {
            all.extend(encoding.expressions().map(|(key, expr)| (key.to_string(), text(expr), Some(index))));
        }
        all.retain(|(key, ..)| !key.ends_with("read") && !key.ends_with("write"));
        all
    }

    /// Whether an expression of the encoder could tell the field from what is read back of it.
    pub(super) fn is_reread(self, field: &model::Field<'_>) -> bool {
        let all = || field.attrs.encodings().flat_map(Encoding::all);
        if all().flat_map(Encoding::functions).any(|(_, functions)| functions.read.is_none()) {
            return false;
        }
        if all().any(|keys| keys.condition().is_some()) {
            return true;
        }
        let Some(name) = &field.input.ident else { return false };
        let (ty, is_converted) = (&field.input.ty, field.attrs.encodings().any(Encoding::is_converted));
        if field.attrs.is_filled_in() || (is_primitive(ty) || is_fixed(ty)) && !is_converted {
            return false;
        }
        let of_fields = self.fields.iter().flat_map(|other| {
            let is_advisory = |expr: &&syn::Expr| {
                self.ty.attrs.advisory.is_some()
                    && other.attrs.rule.iter().any(|rule| std::ptr::eq(&rule.value, *expr))
            };
            other.attrs.all_expressions().filter(move |expr| !is_advisory(expr))
        });
        of_fields.chain(self.ty.attrs.big_if().map(|(_, expr)| expr)).any(|expr| {
            let code = answer_queries(expr.to_token_stream(), &mut |_| TokenStream::new());
            if is_container(ty) && !is_converted {
                looks_inside(code, name)
            } else {
                field.named_in(code).is_some()
            }
        })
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
        let count = attrs.count.as_ref().map(|count| &count.value);
        let own_args = self.args(keys, count, field_type.to_token_stream());
        // Beside `at`, a `null` is an offset, and no part of the target.
        let null = keys.null.as_ref().filter(|_| attrs.at.is_some()).map(|null| &null.value);
        let build = |style: Style| match null {
            Some(_) => style.present(keys, count.is_some()),
            None => style.encoding(keys, count.is_some()),
        };
        let (encoding, args) = self.ordered(big_if, build, own_args);
        let (encoding, args) = self.placed(field, null, encoding, args);
        let is_generic = self.ty.is_generic(&quote!(#encoding #field_type));
        let checked = checked(self.ty, field, keys, &encoding, &args.ty(), is_generic);
        let is_big = big_if.is_some() || matches!(self.ty.attrs.order, Some(Keyed { value: Order::Big, .. }));
        Case {
            versions: Versions::of(range),
            encoding,
            described: quote!(#checked, #field_type),
            args,
            order: self.order(),
            may_be_unclear: is_big
                && self.ty.attrs.cascade.is_none()
                && (keys.is_converted() || !is_fixed(field_type)),
            is_generic,
            is_bare_option: keys.is_bare_option(),
            takes_rest: attrs.unbounded_rest(keys).is_some(),
            has_sentinel: keys.all().any(|keys| {
                keys.null.is_some() || keys.len.as_ref().is_some_and(|len| len.key == "terminator")
            }),
            has_functions: keys.all().any(|keys| keys.functions().next().is_some()),
            has_condition: keys.all().any(|keys| keys.condition().is_some()),
            max: keys.inside().max.as_ref().map(|max| &max.value),
            ranges: ranges(keys, ""),
        }
    }

    /// Puts `size`, `align` and `at` around an encoding.
    fn placed(
        self,
        field: &model::Field<'_>,
        null: Option<&syn::Expr>,
        mut encoding: TokenStream,
        mut args: Args,
    ) -> (TokenStream, Args) {
        let (start, target, align) = (variable("start", field), variable("target", field), align_of(field));
        if let Some(size) = &field.attrs.size {
            let reread = match field.attrs.at {
                Some(_) => quote!(#target.size()),
                None => quote!(_w::derived::size(#start..__writer.position() - __base, #align)),
            };
            encoding = quote!(_w::encoding::GivenSize<#encoding>);
            args = args.after(Some(Given::Size { said: self.number(&size.value), reread }));
        }
        if padding_of(field).is_some() {
            encoding = quote!(_w::encoding::Aligned<{ #align }, #encoding>);
            args = args.after(Some(Given::Offset(start)));
        }
        if let Some(at) = &field.attrs.at {
            let is_placed = field.is_placed(self.fields);
            let align = if is_placed { align } else { quote!(0) };
            let group = field.attrs.group.number();
            encoding = match null {
                Some(null) => {
                    quote!(_w::encoding::AtOrNull<{ (#null) as _w::usize }, { #align }, #group, #encoding>)
                }
                None => quote!(_w::encoding::At<{ #align }, #group, #encoding>),
            };
            args = args.after(Some(Given::At { said: self.number(&at.value), target, is_placed }));
        }
        (encoding, args)
    }
}

/// Each `range` among the keys, as `(&str, Bounds)`. `path` is the keys that they lie in.
fn ranges(keys: &Encoding, path: &str) -> Vec<TokenStream> {
    let own = keys.range.iter().map(|range| {
        let bounds = bounds_value(&range.value);
        quote!((#path, const { #bounds }))
    });
    let inner = [("", &keys.some), ("each ", &keys.each), ("key ", &keys.key), ("value ", &keys.value)];
    let inner = inner
        .into_iter()
        .filter_map(|(key, keys)| Some(ranges(&keys.as_ref()?.value, &format!("{path}{key}"))));
    own.chain(inner.flatten()).collect()
}
