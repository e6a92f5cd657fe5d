//! The expressions of `when`, `count` and the like, which use other fields and the context.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{BinOp, Block, Expr, ExprLit, ExprUnary, Lit, Stmt, UnOp};

use crate::tokens::{find_name, pointing_at, text};

#[derive(Clone)]
pub(crate) struct Expression {
    /// As it was written, for messages.
    pub(crate) text: String,
    names: Names,
    /// Gives a `Result`, and may return an error.
    code: TokenStream,
}

/// What an expression names.
#[derive(Clone, Default)]
pub(super) struct Names {
    /// Each field, and its local.
    pub(super) fields: Vec<(Ident, Ident)>,
    /// Each part of the context, and a reference to it.
    pub(super) context: Vec<(Ident, TokenStream)>,
}

impl Expression {
    pub(super) fn new(text: String, names: Names, code: TokenStream) -> Self {
        Self { text, names, code: catching_failure(code) }
    }

    /// Whether it names no field and nothing of the context.
    pub(crate) fn is_constant(&self) -> bool {
        self.names.fields.is_empty() && self.names.context.is_empty()
    }

    /// Evaluates it to a `Result`. `borrow` turns a field's local into a shared reference.
    pub(crate) fn evaluate(&self, borrow: &TokenStream) -> TokenStream {
        let fields = self.names.fields.iter().map(|(name, local)| quote!(let #name = #borrow #local;));
        let context = self.names.context.iter().map(|(name, part)| quote!(let #name = #part;));
        let code = &self.code;
        quote!(_w::expression::evaluate(|| { #(#fields)* #(#context)* #code }))
    }
}

/// Makes code that gives a `Result` give the error of any arithmetic inside its closures.
pub(super) fn catching_failure(code: TokenStream) -> TokenStream {
    if find_name(&code, &Ident::new("__failure", Span::call_site())).is_none() {
        return code;
    }
    quote! {
        let __failure = &<_w::expression::Failure as _w::Default>::default();
        __failure.or({ #code })
    }
}

/// The code of `expr`, with an error in place of any panic of its operators.
pub(super) fn with_checked_arithmetic(expr: &Expr) -> TokenStream {
    let mut checked = expr.clone();
    check_arithmetic(&mut checked, false);
    checked.into_token_stream()
}

/// Whether `expr` is made of numbers that have no type yet.
pub(super) fn is_untyped_arithmetic(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => int.suffix().is_empty(),
        Expr::Binary(binary) => is_untyped_arithmetic(&binary.left) && is_untyped_arithmetic(&binary.right),
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => is_untyped_arithmetic(expr),
        Expr::Paren(paren) => is_untyped_arithmetic(&paren.expr),
        Expr::Group(group) => is_untyped_arithmetic(&group.expr),
        _ => false,
    }
}

/// Makes each operator that could overflow or divide by zero return an error instead. The operator itself stays, so
/// the types are inferred as they would have been. A closure cannot return the error, so there it goes to `__failure`.
fn check_arithmetic(expr: &mut Expr, is_in_closure: bool) {
    if is_untyped_arithmetic(expr) {
        return;
    }
    let (written, span) = (text(&*expr), pointing_at(expr));
    match expr {
        Expr::Closure(closure) => check_arithmetic(&mut closure.body, true),
        Expr::Macro(call) if call.mac.path.is_ident("matches") => {
            check_matches(&mut call.mac.tokens, is_in_closure)
        }
        _ => {
            for operand in operands(expr) {
                check_arithmetic(operand, is_in_closure);
            }
        }
    }
    let (operator, values, checked, result) = match &*expr {
        Expr::Binary(syn::ExprBinary { left, op, right, .. }) => {
            let (operator, assigns) = match op {
                BinOp::Add(_) => (quote!(Add), false),
                BinOp::Sub(_) => (quote!(Sub), false),
                BinOp::Mul(_) => (quote!(Mul), false),
                BinOp::Div(_) | BinOp::Rem(_) => (quote!(Div), false),
                BinOp::Shl(_) => (quote!(Shl), false),
                BinOp::Shr(_) => (quote!(Shr), false),
                BinOp::AddAssign(_) => (quote!(Add), true),
                BinOp::SubAssign(_) => (quote!(Sub), true),
                BinOp::MulAssign(_) => (quote!(Mul), true),
                BinOp::DivAssign(_) | BinOp::RemAssign(_) => (quote!(Div), true),
                BinOp::ShlAssign(_) => (quote!(Shl), true),
                BinOp::ShrAssign(_) => (quote!(Shr), true),
                _ => return,
            };
            let (left, right) = (unparenthesized(left), unparenthesized(right));
            // As in an assignment itself, the right side goes first, since it may read the left.
            let (values, place) = match assigns {
                true => (quote!(match #right { __right => (&mut #left, __right) }), quote!(*__left)),
                false => (quote!((#left, #right)), quote!(__left)),
            };
            (operator, values, quote!(&#place, &__right), quote_spanned!(span=> #place #op __right))
        }
        Expr::Unary(ExprUnary { op: op @ UnOp::Neg(_), expr, .. }) if !matches!(**expr, Expr::Lit(_)) => {
            let operand = unparenthesized(expr);
            (quote!(Neg), quote!((#operand, ())), quote!(&__left, &__left), quote_spanned!(span=> #op __left))
        }
        _ => return,
    };
    let operator = quote!(_w::expression::Operator::#operator);
    let operands = quote_spanned!(span=> (&_w::expression::Operands(#checked)));
    let error = quote!(_w::expression::undefined(#written, #operator));
    let otherwise = if is_in_closure {
        quote!(#operands.stand_in(#error, __failure))
    } else {
        quote!(return _w::Err(#error))
    };
    *expr = Expr::Verbatim(quote_spanned! {span=>
        (match #values {
            (__left, __right) => if #operands.have_result(#operator) { #result } else { #otherwise }
        })
    });
}

/// Checks the value and the guard inside `matches!`.
fn check_matches(tokens: &mut TokenStream, is_in_closure: bool) {
    let checked = |input: ParseStream<'_>| -> syn::Result<Expr> {
        let mut expr = input.parse()?;
        check_arithmetic(&mut expr, is_in_closure);
        Ok(expr)
    };
    let rewrite = |input: ParseStream<'_>| {
        let mut rewritten = checked(input)?.into_token_stream();
        while !input.is_empty() {
            let is_guard = input.peek(syn::Token![if]);
            rewritten.extend([input.parse::<TokenTree>()?]);
            if is_guard {
                checked(input)?.to_tokens(&mut rewritten);
            }
        }
        Ok(rewritten)
    };
    if let Ok(rewritten) = rewrite.parse2(tokens.clone()) {
        *tokens = rewritten;
    }
}

/// Parentheses that an operator needed would be reported as unused in a tuple.
fn unparenthesized(expr: &Expr) -> &Expr {
    if let Expr::Paren(paren) = expr { &paren.expr } else { expr }
}

/// The expressions directly inside `expr`. Those in constants are left out, since the compiler checks them.
fn operands(expr: &mut Expr) -> Vec<&mut Expr> {
    match expr {
        Expr::Binary(it) => vec![&mut it.left, &mut it.right],
        Expr::Assign(it) => vec![&mut it.right],
        Expr::Index(it) => vec![&mut it.expr, &mut it.index],
        Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Let(syn::ExprLet { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Try(syn::ExprTry { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => vec![expr],
        Expr::Array(it) => it.elems.iter_mut().collect(),
        Expr::Tuple(it) => it.elems.iter_mut().collect(),
        Expr::Struct(it) => it.fields.iter_mut().map(|field| &mut field.expr).collect(),
        Expr::Call(it) => it.args.iter_mut().collect(),
        Expr::MethodCall(it) => [&mut *it.receiver].into_iter().chain(&mut it.args).collect(),
        Expr::Range(it) => it.start.iter_mut().chain(&mut it.end).map(|end| &mut **end).collect(),
        Expr::Match(it) => {
            [&mut *it.expr].into_iter().chain(it.arms.iter_mut().map(|arm| &mut *arm.body)).collect()
        }
        Expr::Block(it) => statements(&mut it.block).collect(),
        Expr::If(it) => {
            let otherwise = it.else_branch.iter_mut().map(|(_, branch)| &mut **branch);
            [&mut *it.cond].into_iter().chain(statements(&mut it.then_branch)).chain(otherwise).collect()
        }
        _ => Vec::new(),
    }
}

fn statements(block: &mut Block) -> impl Iterator<Item = &mut Expr> {
    block.stmts.iter_mut().filter_map(|statement| match statement {
        Stmt::Expr(expr, _) => Some(expr),
        Stmt::Local(local) => local.init.as_mut().map(|init| &mut *init.expr),
        Stmt::Item(_) | Stmt::Macro(_) => None,
    })
}
