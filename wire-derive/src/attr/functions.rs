//! Keys whose values are functions: `with(..)`, `via(..)` and `until`.

use proc_macro2::Ident;
use syn::{Expr, ExprClosure, Stmt, Type};

use super::item::{Item, Keyed};
use crate::errors::Errors;
use crate::tokens::ungrouped_expr;

/// A function for each direction. A type that goes one way needs only one.
#[derive(Default)]
pub(crate) struct Functions {
    pub(crate) read: Option<Keyed<Expr>>,
    pub(crate) write: Option<Keyed<Expr>>,
}

/// `with(read = .., write = .., like = ..)`.
pub(crate) struct Codec {
    pub(crate) functions: Functions,
    /// A type with the same bytes, for the schema.
    pub(crate) like: Option<Type>,
}

/// `via = TYPE`, or `via(TYPE, read = .., write = ..)`.
pub(crate) struct Via {
    pub(crate) ty: Type,
    /// Without them, the conversions are impls of `TryFrom`.
    pub(crate) functions: Option<Functions>,
}

/// The value of an `until` that is a closure, perhaps at the end of a block that declares its state.
pub(crate) struct Condition {
    pub(crate) expr: Expr,
    pub(crate) state: Vec<Stmt>,
    pub(crate) closure: ExprClosure,
}

impl Functions {
    pub(crate) fn expressions(&self) -> impl Iterator<Item = (&Ident, &Expr)> {
        self.read.iter().chain(&self.write).map(|function| (&function.key, &function.value))
    }
}

impl Codec {
    pub(super) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        let mut functions = Functions::default();
        let mut like = None;
        for part in item.parts(errors)? {
            match part.name().as_str() {
                "read" => part.store(&mut functions.read, part.unquoted(errors), errors),
                "write" => part.store(&mut functions.write, part.unquoted(errors), errors),
                "like" => part.store(&mut like, part.unquoted(errors), errors),
                _ => item.misused(&part.key, errors),
            }
        }
        Some(Self { functions, like: like.map(|like| like.value) })
    }
}

impl Via {
    pub(super) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        if !item.is_list() {
            return item.unquoted(errors).map(|ty| Self { ty, functions: None });
        }
        let (ty, parts) = item.value_and_parts(|input| input.parse(), errors)?;
        let mut functions = Functions::default();
        for part in &parts {
            match part.name().as_str() {
                "read" | "try_read" => part.store(&mut functions.read, part.unquoted(errors), errors),
                "write" | "try_write" => part.store(&mut functions.write, part.unquoted(errors), errors),
                _ => item.misused(&part.key, errors),
            }
        }
        Some(Self { ty, functions: (!parts.is_empty()).then_some(functions) })
    }
}

impl Condition {
    /// Any other value of `until` is a version.
    pub(super) fn of(item: &Item) -> Option<Self> {
        let expr: Expr = item.value(&mut Errors::default())?;
        let (last, state) = match ungrouped_expr(&expr) {
            Expr::Block(block) => match block.block.stmts.split_last()? {
                (Stmt::Expr(last, None), state) => (last, state.to_vec()),
                _ => return None,
            },
            last => (last, Vec::new()),
        };
        let Expr::Closure(closure) = ungrouped_expr(last).clone() else { return None };
        Some(Self { expr, state, closure })
    }
}
