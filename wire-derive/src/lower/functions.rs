//! Lowers `with(..)`, `via(..)` and `until` to closures, which the encodings are lent.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprClosure, Pat};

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

/// Calls a function with the locals that are named by `own`, and then the `given` arguments.
fn call(function: &Expr, own: &[&str], given: &[TokenStream]) -> TokenStream {
    let span = pointing_at(function);
    let own = own.iter().map(|name| Ident::new(name, Span::call_site()).into_token_stream());
    let arguments: Vec<_> = own.chain(given.iter().cloned()).collect();
    match ungrouped_expr(function) {
        // A closure that is called directly doesn't learn the types of its parameters in time.
        Expr::Closure(closure) if closure.inputs.len() == arguments.len() => {
            let code = with_checked_arithmetic(&Expr::Closure(taking_a_tuple(closure, span)));
            quote_spanned!(span=> _w::functions::apply((#(#arguments,)*), #code))
        }
        _ => {
            let code = with_checked_arithmetic(function);
            quote_spanned!(span=> (#code)(#(#arguments),*))
        }
    }
}

fn taking_a_tuple(closure: &ExprClosure, span: Span) -> ExprClosure {
    let parts = closure.inputs.iter().map(|input| match input {
        Pat::Type(typed) => (&*typed.pat, typed.ty.to_token_stream()),
        untyped => (untyped, quote_spanned!(span=> _)),
    });
    let (patterns, types): (Vec<_>, Vec<_>) = parts.unzip();
    let input = Pat::Verbatim(quote_spanned!(span=> (#(#patterns,)*): (#(#types,)*)));
    ExprClosure { inputs: [input].into_iter().collect(), ..closure.clone() }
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
        let lower = |function: &Keyed<Expr>, own: &[&str]| self.calling(call(&function.value, own, &given));
        Calls {
            read: functions.read.as_ref().map(|read| lower(read, &["__reader"])),
            write: functions.write.as_ref().map(|write| lower(write, &["__value", "__writer"])),
        }
    }

    /// The functions of `via(..)`, over `__value`.
    pub(super) fn conversion(self, functions: &Functions) -> Calls {
        let lower = |Keyed { key, value }: &Keyed<Expr>| {
            let result = call(value, &["__value"], &[]);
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
        let holds = call(&Expr::Closure(closure), &["__item"], &[]);
        let holds = catching_failure(quote!(_w::Ok(#holds)));
        let is_last = quote!(_w::functions::condition::<#item, _>(move |__item| { #holds }));
        let state = condition.state.iter().cloned().chain([syn::Stmt::Expr(Expr::Verbatim(is_last), None)]);
        let block = syn::Block { brace_token: Default::default(), stmts: state.collect() };
        let block = Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block });
        self.expression(&[&block], |code| quote!(_w::Ok(#code)))
    }
}
