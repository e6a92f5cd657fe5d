//! Puts the steps of one struct or variant in order.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, Index, Lit};

use super::args::{Args, Given};
use super::bits::Runs;
use super::encodings::{ByteOrder, Style, prefix};
use super::expression::{Names, with_checked_arithmetic};
use super::{BitStep, Body, Constant, Expression, Slot, Step, Versions, checks, tuple};
use crate::attr::{Keyed, Magic, MagicValue, Order, Origin, Prefix};
use crate::model::{Field, Type};
use crate::tokens::{find_variable, text};

/// The fields of one struct or variant, which each other's expressions can name.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) ty: &'a Type<'a>,
    pub(super) fields: &'a [Field<'a>],
    /// The fields less the one that keeps a tag.
    pub(super) payload: &'a [Field<'a>],
}

/// A variable of the derived code that belongs to one field.
pub(super) fn variable(purpose: &str, field: &Field<'_>) -> Ident {
    format_ident!("__{purpose}{}", field.index, span = Span::call_site())
}

impl<'a> Scope<'a> {
    pub(super) fn new(ty: &'a Type<'a>, fields: &'a [Field<'a>], payload: &'a [Field<'a>]) -> Self {
        Self { ty, fields, payload }
    }

    pub(super) fn body(
        self,
        path: TokenStream,
        site: &'a str,
        magic: &'a [Magic],
        sized: Option<&Keyed<Prefix>>,
        when: Option<&Expr>,
    ) -> Body<'a> {
        let mut runs = Runs::new(self, site);
        let mut steps = Vec::from_iter(when.map(|when| Step::Guard(self.condition(when), site)));
        let start = self.has_marks().then_some(Step::Start);
        let mut head = Vec::new();
        if !magic.is_empty() || sized.is_some() {
            head.extend(runs.before_bytes());
        }
        head.extend(magic.iter().map(|magic| self.constant(magic, site, None)));
        let fields = self.steps(site, &mut runs, sized.is_some());
        match sized {
            None => steps.extend(start.into_iter().chain(head).chain(fields)),
            Some(sized) => {
                let form = prefix(&sized.value, self.order());
                let inside = start.into_iter().chain(fields).collect();
                steps.extend(head.into_iter().chain([Step::Sized {
                    form,
                    order: self.order(),
                    site,
                    steps: inside,
                }]));
            }
        }
        if let Some(origin) = &self.ty.attrs.origin {
            steps = vec![Step::Origin { origin: self.origin(&origin.value), site, steps }];
        }
        if self.ty.shares_bits() && !steps.is_empty() {
            let (pads, is_lsb_first) = (self.ty.attrs.bits.is_some(), self.ty.attrs.lsb_first.is_some());
            steps.insert(0, Step::Bits(BitStep::Share));
            steps.push(Step::Bits(BitStep::Last { site, pads, is_lsb_first }));
        }
        let slots = self.fields.iter().map(|field| self.slot(field)).filter(Slot::is_kept).collect();
        Body { path, site, slots, steps }
    }

    fn origin(self, origin: &Origin) -> TokenStream {
        let takes_rest = !matches!(origin, Origin::Plain);
        let find_last =
            if let Origin::Last(find) = origin { quote!(_w::Some(#find)) } else { quote!(_w::None) };
        let align =
            self.ty.attrs.align.as_ref().map_or_else(|| quote!(1), |align| align.value.to_token_stream());
        quote!((_w::targets::Origin { takes_rest: #takes_rest, find_last: #find_last, align: #align }))
    }

    /// Whether any step needs to know where a field lies.
    fn has_marks(self) -> bool {
        let needs = |field: &Field<'_>| field.attrs.align.is_some() || field.attrs.is_checked_later();
        self.ty.attrs.align.is_some() || self.payload.iter().any(needs)
    }

    fn steps(self, site: &'a str, runs: &mut Runs<'a>, is_sized: bool) -> Vec<Step<'a>> {
        let (mut steps, has_marks) = (Vec::new(), self.has_marks());
        for field in self.payload {
            for magic in &field.attrs.magic {
                steps.extend(runs.before_bytes());
                steps.push(self.constant(magic, &field.site, Some(field)));
            }
            if field.attrs.skip.is_none() {
                steps.extend(runs.before(field));
            }
            steps.extend(has_marks.then(|| Step::Mark(variable("start", field))));
            steps.push(match field.attrs.skip {
                Some(_) => Step::Skipped(self.slot(field), &field.site),
                None => Step::Field(Box::new(self.field(field))),
            });
            steps.extend(has_marks.then(|| Step::Mark(variable("stop", field))));
        }
        if is_sized || !self.ty.shares_bits() {
            steps.extend(runs.before_bytes());
        }
        let last = Ident::new("__last", Span::call_site());
        steps.extend(has_marks.then(|| Step::Mark(last.clone())));
        steps.extend(self.derived(&last).into_iter().map(|derived| Step::Derived(Box::new(derived))));
        // With `origin`, the padding follows the targets.
        let align = self.ty.attrs.align.as_ref().filter(|_| self.ty.attrs.origin.is_none());
        steps.extend(align.map(|align| Step::Padding { offset: last, align: &align.value, site }));
        steps
    }

    pub(super) fn slot(self, field: &'a Field<'a>) -> Slot<'a> {
        Slot {
            role: &field.role,
            ty: &field.input.ty,
            local: variable("field", field),
            default: field
                .attrs
                .default
                .as_ref()
                .map(|default| self.default(&field.input.ty, &default.value)),
            is_named: self.ty.names(field, self.fields),
        }
    }

    fn default(self, ty: &syn::Type, expr: &Expr) -> Expression {
        let typed = |code| quote!(let __given: #ty = #code; _w::Ok(__given));
        let checked = self.expression(&[expr], typed);
        // Nothing in a constant comes from the input, and the checks could only hinder the inference of its types.
        if checked.is_constant() {
            return Expression::new(text(expr), Names::default(), typed(expr.to_token_stream()));
        }
        checked
    }

    /// One expression, or a tuple of several. `convert` is given its code, and makes a `Result` of its value.
    pub(super) fn expression(
        self,
        exprs: &[&Expr],
        convert: impl FnOnce(TokenStream) -> TokenStream,
    ) -> Expression {
        let code =
            self.answer_queries(tuple(exprs.iter().map(|expr| with_checked_arithmetic(expr)).collect()));
        let fields =
            self.fields.iter().filter_map(|field| Some((field.named_in(&code)?, variable("field", field))));
        let context = self.ty.attrs.context();
        let parts = context.iter().zip(0..).filter_map(|(parameter, index)| {
            let part = (context.len() > 1).then(|| Index { index, span: Span::call_site() }).into_iter();
            Some((find_variable(&code, &parameter.name)?, quote!(&__context #(.#part)*)))
        });
        let names = Names { fields: fields.collect(), context: parts.collect() };
        Expression::new(text(quote!(#(#exprs),*)), names, convert(code))
    }

    pub(super) fn condition(self, condition: &Expr) -> Expression {
        self.expression(&[condition], |code| quote!(_w::Ok(_w::check::Condition::holds(#code))))
    }

    /// The value of a `count` or a `size`.
    pub(super) fn number(self, expr: &Expr) -> Expression {
        self.expression(&[expr], |code| quote!(_w::expression::Count::count(#code)))
    }

    pub(super) fn style(self) -> Style {
        let attrs = &self.ty.attrs;
        Style {
            order: self.order(),
            is_advisory: attrs.advisory.is_some(),
            is_lsb_first: attrs.lsb_first.is_some(),
        }
    }

    /// The order that the type passes to its parts, where no `big_if` applies.
    pub(super) fn order(self) -> ByteOrder {
        match self.ty.attrs.order.as_ref().map(|order| &order.value) {
            None => ByteOrder::Inherited,
            Some(Order::Little | Order::BigIf(_)) => ByteOrder::Little,
            Some(Order::Big) => self.big(),
        }
    }

    fn big(self) -> ByteOrder {
        if self.ty.attrs.cascade.is_some() { ByteOrder::Cascade } else { ByteOrder::Big }
    }

    /// The type's `big_if`, if all that it names comes before the field at `index`.
    pub(super) fn big_if_at(self, index: usize) -> Option<&'a Expr> {
        let (_, condition) = self.ty.attrs.big_if()?;
        self.fields
            .iter()
            .all(|field| field.index < index || field.named_in(condition).is_none())
            .then_some(condition)
    }

    /// The encoding that `build` makes in the type's style, or under a `big_if` in both orders, and its arguments.
    pub(super) fn ordered(
        self,
        big_if: Option<&Expr>,
        build: impl Fn(Style) -> TokenStream,
        args: Args,
    ) -> (TokenStream, Args) {
        let Some(condition) = big_if else { return (build(self.style()), args) };
        let order = self.big();
        let [big, little] = [order, ByteOrder::Little].map(|order| build(Style { order, ..self.style() }));
        let args = args.after(Some(Given::IsBig(self.condition(condition))));
        (quote!(_w::encoding::EitherOrder<#order, #big, #little>), args)
    }

    /// `field` is the one that it is declared on.
    fn constant(self, magic: &'a Magic, site: &'a str, field: Option<&Field<'_>>) -> Step<'a> {
        let big_if = self.big_if_at(field.map_or(0, |field| field.index));
        let (encoding, args) = match &magic.value {
            MagicValue::Bytes(_) => (quote!(_w::encoding::Plain), Args::None),
            MagicValue::Name(_) => {
                self.ordered(big_if, |style| style.sequence(&magic.encoding, false), Args::None)
            }
            MagicValue::Int(..) | MagicValue::Named(_) => {
                self.ordered(big_if, |style| style.encoding(&magic.encoding, false), Args::None)
            }
        };
        let (value, literal, encoding) = match &magic.value {
            MagicValue::Int(number, ty) => (
                quote!(#number),
                quote!(_w::Literal::Int(#number as _w::i128)),
                checks::number_constant(number, ty, &magic.encoding, &encoding, &args.ty()),
            ),
            MagicValue::Name(name) => (quote!(#name), quote!(_w::Literal::Name(#name)), encoding),
            MagicValue::Bytes(bytes) => (quote!(#bytes), quote!(_w::Literal::Bytes(#bytes)), encoding),
            MagicValue::Named(expr) => (
                quote!(const { #expr }),
                quote!(const { _w::constant::Value(const { #expr }).literal() }),
                encoding,
            ),
        };
        let hex_digits = if let MagicValue::Int(number, _) = &magic.value { hex_digits(number) } else { 0 };
        let (versions, is_on_field) = (Versions::of(&magic.range), field.is_some());
        Step::Constant(Box::new(Constant {
            value,
            literal,
            encoding,
            args,
            order: self.order(),
            hex_digits,
            versions,
            site,
            is_on_field,
        }))
    }
}

/// A number that is written in binary, in octal or as a character shows in hex too.
fn hex_digits(literal: &Lit) -> u8 {
    let Lit::Int(int) = literal else { return 2 };
    let written = int.to_string();
    let written = written.trim_start_matches('-').strip_suffix(int.suffix()).unwrap_or_default();
    match written.split_at_checked(2) {
        Some(("0x", digits)) => {
            digits.matches(|char: char| char != '_').count().try_into().unwrap_or(u8::MAX)
        }
        Some(("0b" | "0o", _)) => 2,
        _ => 0,
    }
}
