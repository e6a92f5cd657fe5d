//! Constants that are written and checked.

use proc_macro2::{Ident, TokenStream};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Lit, LitByteStr, LitStr, Token};

use super::encoding::Encoding;
use super::forms::INTS;
use super::item::Item;
use super::values::Range;
use crate::errors::Errors;

/// `magic(VALUE [, ENC] [, RANGE])`.
pub(crate) struct Magic {
    pub(crate) key: Ident,
    pub(crate) value: MagicValue,
    pub(crate) encoding: Encoding,
    pub(crate) range: Range,
}

pub(crate) enum MagicValue {
    /// The literal, and the type that its suffix names.
    Int(Lit, Ident),
    Name(LitStr),
    Bytes(LitByteStr),
    /// A constant expression, of any of those types.
    Named(Box<Expr>),
}

const NUMBER_KEYS: &str = "a number takes `le`, `be`, `varuint`, `varint` or `as`";

impl Magic {
    pub(crate) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        let parser = |input: ParseStream<'_>| {
            let ahead = input.fork();
            let is_literal = ahead.parse::<Lit>().is_ok() && (ahead.is_empty() || ahead.peek(Token![,]));
            let literal: Result<Lit, Expr> =
                if is_literal { Ok(input.parse()?) } else { Err(input.parse()?) };
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
            Ok((literal, input.parse::<TokenStream>()?))
        };
        let list = item.list(errors)?;
        let (literal, rest) = parser.parse2(list.clone()).map_err(|_| item.misused(list, errors)).ok()?;
        let (range, encoding) = Encoding::parse_ranged(rest, errors);
        let value = match literal {
            Ok(literal) => MagicValue::of(literal, item, errors)?,
            Err(named) => MagicValue::Named(Box::new(named)),
        };
        let (allowed, fix): (&[&str], _) = match &value {
            MagicValue::Int(..) => (&["le", "be", "varuint", "varint", "as"], NUMBER_KEYS),
            MagicValue::Named(_) => (&["le", "be", "varuint", "varint", "as", "len"], NUMBER_KEYS),
            MagicValue::Name(_) => (&["len"], "a string takes only `len`"),
            MagicValue::Bytes(_) => (&[], "bytes are written as they are"),
        };
        for key in encoding.keys().filter(|key| !allowed.iter().any(|allowed| key == allowed)) {
            errors.on(key, format!("`{key}` doesn't fit this constant: {fix}"));
        }
        Some(Self { key: item.key.clone(), value, encoding, range })
    }
}

impl MagicValue {
    fn of(literal: Lit, item: &Item, errors: &mut Errors) -> Option<Self> {
        let int = |ty: &str| Self::Int(literal.clone(), Ident::new(ty, literal.span()));
        match &literal {
            Lit::Int(number) if INTS.iter().take(8).any(|ty| *ty == number.suffix()) => {
                return Some(int(number.suffix()));
            }
            Lit::Byte(_) => return Some(int("u8")),
            Lit::Str(name) => return Some(Self::Name(name.clone())),
            Lit::ByteStr(bytes) => return Some(Self::Bytes(bytes.clone())),
            Lit::Int(number) => {
                let digits = number.to_string();
                let digits = digits.strip_suffix(number.suffix()).unwrap_or(&digits);
                errors.on(
                    number,
                    format!("the constant needs a width from `u8` to `i64`, as in `magic({digits}u32)`"),
                );
            }
            other => item.misused(other, errors),
        }
        None
    }
}
