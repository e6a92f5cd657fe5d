//! Lowers `computed`, `checksum`, `size` and `rule`: the values that must agree with other fields.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprMethodCall};

use super::body::{Scope, variable};
use super::{Covered, Derived, Duty, Expression, Inputs, Source};
use crate::attr::{Checksum, Over};
use crate::model::Field;
use crate::tokens::{Query, answer_queries, pointing_at, queries, text, ungrouped_expr};

impl<'a> Scope<'a> {
    fn called(self, name: &Ident) -> Option<&'a Field<'a>> {
        self.payload.iter().find(|field| field.is_called(name))
    }

    pub(super) fn answer_queries(self, code: TokenStream) -> TokenStream {
        answer_queries(code, &mut |query: Query| {
            if query.name == "index" {
                return quote!(__index);
            }
            let Some((name, field)) =
                query.field().and_then(|name| self.called(&name).map(|field| (name, field)))
            else {
                return TokenStream::new();
            };
            if query.name == "size" {
                return size_of(field);
            }
            if query.name == "offset" {
                let target = variable("target", field);
                return quote!(#target.offset());
            }
            quote_spanned!(pointing_at(&name)=> _w::derived::Tag(_w::derived::Tagged::tag(#name, __any_version)?))
        })
    }

    pub(super) fn source(self, field: &Field<'_>) -> Source {
        let (attrs, reserved) = (&field.attrs, variable("reserved", field));
        match (&attrs.computed, &attrs.checksum) {
            (Some(computed), _) => {
                let (text, property) = (text(&computed.value), self.property(&computed.value));
                let described = quote!(_w::schema::Source::Computed(#text, #property));
                match attrs.is_filled_in() {
                    true => Source::FilledIn { reserved, described },
                    false => Source::Computed {
                        value: self.computed(field, &computed.value),
                        described,
                        inputs: self.inputs(field, &computed.value),
                    },
                }
            }
            (None, Some(checksum)) => {
                let words = describe(&checksum.value);
                Source::FilledIn { reserved, described: quote!(_w::schema::Source::Checksum(#words)) }
            }
            (None, None) => Source::Stored,
        }
    }

    fn computed(self, field: &Field<'_>, expr: &Expr) -> Expression {
        let (ty, text) = (&field.input.ty, text(expr));
        self.expression(&[expr], |code| quote!(<#ty as _w::derived::Computed<_>>::convert(#code, #text)))
    }

    fn inputs(self, field: &Field<'_>, expr: &Expr) -> Option<Inputs> {
        let can_change = |other: &Field<'_>| {
            let attrs = &other.attrs;
            attrs.skip.is_some()
                || attrs.when.is_some()
                || attrs.default.is_some()
                || attrs.range.key().is_some()
                || self.is_reread(other)
        };
        let is_input = |other: &&Field<'_>| {
            other.index > field.index && can_change(other) && other.named_in(expr).is_some()
        };
        let later: Vec<_> =
            self.payload.iter().filter(is_input).map(|other| variable("field", other)).collect();
        let own = variable("field", field);
        let addresses = quote!([_w::derived::address(#own), #(_w::derived::address(#later)),*]);
        (!later.is_empty()).then(|| Inputs { variable: variable("inputs", field), addresses })
    }

    pub(super) fn rule(self, field: &Field<'_>) -> Option<Expression> {
        let rule = &field.attrs.rule.as_ref()?.value;
        let (text, span) = (text(rule), pointing_at(rule));
        Some(self.expression(&[rule], |code| quote_spanned!(span=> _w::rule::Ruling::ruling(#code, #text))))
    }

    /// An `Option<(Property, &str)>`, if the expression asks one thing of one field.
    fn property(self, expr: &Expr) -> TokenStream {
        let asked = match ungrouped_expr(expr) {
            Expr::Macro(_) => {
                queries(expr).pop().and_then(|query| Some((query.name.to_string(), query.field()?)))
            }
            Expr::MethodCall(ExprMethodCall { receiver, method, args, .. }) if args.is_empty() => {
                syn::parse2(quote!(#receiver)).ok().map(|field| (format!("{method}()"), field))
            }
            _ => None,
        };
        let Some((question, field)) =
            asked.and_then(|(question, name)| Some((question, self.called(&name)?)))
        else {
            return quote!(_w::None);
        };
        let (name, property) = match question.as_str() {
            "size" => (&field.name, quote!(Size)),
            "tag" => (&field.name, quote!(Tag)),
            // Where such a field is left out, its value is not the empty one that its bytes suggest.
            _ if field.attrs.default.is_some() => return quote!(_w::None),
            "len()" => (&field.name, quote!(Len)),
            "is_some()" => (&field.name, quote!(IsSome)),
            _ => return quote!(_w::None),
        };
        quote!(_w::Some((_w::schema::Property::#property, #name)))
    }

    /// In the order that the encoder needs: a checksum may cover a computed field, and a `size` may use either.
    /// `last` is the mark after the last field.
    pub(super) fn derived(self, last: &Ident) -> Vec<Derived<'a>> {
        let computed = self.payload.iter().filter_map(|field| {
            let expr = &field.attrs.computed.as_ref()?.value;
            let reserved = field.attrs.is_filled_in().then(|| variable("reserved", field));
            Some((field, Duty::Computed { value: self.computed(field, expr), reserved }))
        });
        let checksums = self.payload.iter().filter_map(|field| {
            let checksum = &field.attrs.checksum.as_ref()?.value;
            Some((field, self.checksum(field, checksum, last)))
        });
        let sizes = self.payload.iter().filter_map(|field| {
            let said = self.number(&field.attrs.size.as_ref()?.value);
            Some((field, Duty::Size { said, written: size_of(field) }))
        });
        let offsets = self.payload.iter().filter(|field| field.is_placed(self.fields)).filter_map(|field| {
            let said = self.number(&field.attrs.at.as_ref()?.value);
            Some((field, Duty::At { said, target: variable("target", field) }))
        });
        let rules = self.payload.iter().filter_map(|field| Some((field, Duty::Rule(self.rule(field)?))));
        let derived = |(field, duty): (&'a Field<'a>, Duty)| Derived {
            field: self.field(field),
            flag: variable("has", field),
            start: variable("start", field),
            duty,
        };
        computed.chain(checksums).chain(sizes).chain(offsets).chain(rules).map(derived).collect()
    }

    fn checksum(self, field: &Field<'_>, checksum: &Checksum, last: &Ident) -> Duty {
        let mark = |purpose, name: Option<&Ident>| Some(variable(purpose, self.called(name?)?));
        let (start, stop, ty) = (variable("start", field), variable("stop", field), &field.input.ty);
        let fields = |from: Option<Ident>, to: &Ident| {
            let from = from.map_or_else(|| quote!(0), |from| quote!(#from));
            Covered::Fields { over: quote!(#from..#to), own: quote!(#start..#stop) }
        };
        let over = match &checksum.over {
            Over::Earlier => fields(None, &start),
            Over::Fields(from, to) => match from.as_ref().and_then(|name| self.called(name)) {
                Some(only) if only.attrs.at.is_some() => Covered::Target(variable("target", only)),
                _ => fields(mark("start", from.as_ref()), mark("stop", to.as_ref()).as_ref().unwrap_or(last)),
            },
            Over::Origin => Covered::Origin { own: quote!(#start..#stop) },
        };
        let with = &checksum.with.value;
        Duty::Checksum {
            sum: self.expression(
                &[with],
                |code| quote_spanned!(pointing_at(with)=> _w::derived::sum_of::<#ty>(#code, __bytes)),
            ),
            over,
            reserved: variable("reserved", field),
        }
    }
}

/// How many bytes a field took, once it has been read or written.
fn size_of(field: &Field<'_>) -> TokenStream {
    if field.attrs.at.is_some() {
        let target = variable("target", field);
        return quote!(#target.size());
    }
    let (start, stop) = (variable("start", field), variable("stop", field));
    let align = align_of(field);
    quote!(_w::derived::size(#start..#stop, #align))
}

/// The value of `align`, unless that is for a target.
pub(super) fn padding_of<'f>(field: &'f Field<'_>) -> Option<&'f Expr> {
    field.attrs.align.as_ref().filter(|_| field.attrs.at.is_none()).map(|align| &align.value)
}

pub(super) fn align_of(field: &Field<'_>) -> TokenStream {
    field.attrs.align.as_ref().map_or_else(|| quote!(1), |align| align.value.to_token_stream())
}

/// What a checksum covers, for a reference page.
fn describe(checksum: &Checksum) -> String {
    let covered = match &checksum.over {
        Over::Earlier => "all before it".to_owned(),
        Over::Fields(None, None) => "all of the type".to_owned(),
        Over::Fields(Some(first), None) => format!("{first} and all after it"),
        Over::Fields(None, Some(last)) => format!("all up to and including {last}"),
        Over::Fields(Some(first), Some(last)) if first == last => first.to_string(),
        Over::Fields(Some(first), Some(last)) => format!("{first} to {last}"),
        Over::Origin => "all from where offsets count".to_owned(),
    };
    format!("`{}` of {covered}", text(&checksum.with.value))
}
