//! Lowers `with(..)`, `via(..)` and `until` to closures, which the encodings are lent.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;

use super::Expression;
use super::body::Scope;
use super::expression::{catching_failure, with_checked_arithmetic};
use crate::attr::{Condition, Functions, Keyed};
use crate::tokens::{pointing_at, ungrouped_expr};

/// The bodies of two closures. Each gives a `Result`.
pub(crate) struct Calls {
    pub(super) read: Option<Expression>,
    pub(super) write: Option<Expression>,
}

/// Calls a function with its `own` arguments, and then the `given` ones.
fn call(function: &Expr, own: &[TokenStream], given: &[TokenStream]) -> TokenStream {
    let code = with_checked_arithmetic(function);
    let span = pointing_at(function);
    // A closure that is called directly doesn't learn the types of its parameters in time.
    match (ungrouped_expr(function), own) {
        (Expr::Closure(_), [only]) if given.is_empty() => {
            quote_spanned!(span=> _w::functions::apply(#only, #code))
        }
        (Expr::Closure(_), _) if given.is_empty() => {
            quote_spanned!(span=> _w::functions::apply_two(#(#own,)* #code))
        }
        _ => quote_spanned!(span=> (#code)(#(#own,)* #(#given),*)),
    }
}

impl Scope<'_> {
    fn calling(self, code: TokenStream) -> Expression {
        self.expression(&[&Expr::Verbatim(code)], |code| code)
    }

    /// The functions of `with(..)`, over `__reader`, or `__value` and `__writer`.
    pub(super) fn codec(self, functions: &Functions, count: Option<&Expr>, passed: &[Expr]) -> Calls {
        let count =
            count.map(with_checked_arithmetic).map(|count| quote!(_w::expression::Count::count(#count)?));
        let given: Vec<_> = count.into_iter().chain(passed.iter().map(with_checked_arithmetic)).collect();
        let lower =
            |function: &Keyed<Expr>, own: &[TokenStream]| self.calling(call(&function.value, own, &given));
        Calls {
            read: functions.read.as_ref().map(|read| lower(read, &[quote!(__reader)])),
            write: functions.write.as_ref().map(|write| lower(write, &[quote!(__value), quote!(__writer)])),
        }
    }

    /// The functions of `via(..)`, over `__value`.
    pub(super) fn conversion(self, functions: &Functions) -> Calls {
        let lower = |Keyed { key, value }: &Keyed<Expr>| {
            let result = call(value, &[quote!(__value)], &[]);
            self.calling(match key.to_string().starts_with("try_") {
                true => quote_spanned!(pointing_at(value)=> _w::functions::converted(#result)),
                false => quote!(_w::Ok(#result)),
            })
        };
        Calls { read: functions.read.as_ref().map(lower), write: functions.write.as_ref().map(lower) }
    }

    /// A closure from a reference to an `item` to a `Result<bool>`.
    pub(super) fn until(self, condition: &Condition, item: &TokenStream) -> Expression {
        // The closure around it takes the state over, and the user's own borrows it from there.
        let mut closure = condition.closure.clone();
        closure.capture = None;
        let holds = call(&Expr::Closure(closure), &[quote!(__item)], &[]);
        let holds = catching_failure(quote!(_w::Ok(#holds)));
        let is_last = quote!(_w::functions::condition::<#item, _>(move |__item| { #holds }));
        let state = condition.state.iter().cloned().chain([syn::Stmt::Expr(Expr::Verbatim(is_last), None)]);
        let block = syn::Block { brace_token: Default::default(), stmts: state.collect() };
        let block = Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block });
        self.expression(&[&block], |code| quote!(_w::Ok(#code)))
    }
}
