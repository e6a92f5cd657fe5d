//! Constants that are written and checked.

use proc_macro2::{Ident, TokenStream};
use syn::parse::{ParseStream, Parser};
use syn::{Lit, LitByteStr, LitStr, Token};

use super::encoding::Encoding;
use super::forms::INTS;
use super::item::Item;
use super::values::Range;
use crate::errors::Errors;

/// `magic(LIT [, ENC] [, RANGE])`.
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
}

impl Magic {
    pub(crate) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        let parser = |input: ParseStream<'_>| {
            let literal: Lit = input.parse()?;
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
            Ok((literal, input.parse::<TokenStream>()?))
        };
        let list = item.list(errors)?;
        let (literal, rest) = parser.parse2(list.clone()).map_err(|_| item.misused(list, errors)).ok()?;
        let (range, encoding) = Encoding::parse_ranged(rest, errors);
        let int = |ty: &str| MagicValue::Int(literal.clone(), Ident::new(ty, literal.span()));
        let value = match &literal {
            Lit::Int(number) if INTS.iter().take(8).any(|ty| *ty == number.suffix()) => int(number.suffix()),
            Lit::Int(number) => {
                let digits = number.to_string();
                let digits = digits.strip_suffix(number.suffix()).unwrap_or(&digits);
                errors.on(
                    number,
                    format!("the constant needs a width from `u8` to `i64`, as in `magic({digits}u32)`"),
                );
                return None;
            }
            Lit::Byte(_) => int("u8"),
            Lit::Str(name) => MagicValue::Name(name.clone()),
            Lit::ByteStr(bytes) => MagicValue::Bytes(bytes.clone()),
            other => {
                item.misused(other, errors);
                return None;
            }
        };
        let (allowed, fix): (&[&str], _) = match &value {
            MagicValue::Int(..) => {
                (&["le", "be", "varuint", "varint"], "a number takes `le`, `be`, `varuint` or `varint`")
            }
            MagicValue::Name(_) => (&["len"], "a string takes only `len`"),
            MagicValue::Bytes(_) => (&[], "bytes are written as they are"),
        };
        for key in encoding.keys().filter(|key| !allowed.iter().any(|allowed| key == allowed)) {
            errors.on(key, format!("`{key}` doesn't fit this constant: {fix}"));
        }
        Some(Self { key: item.key.clone(), value, encoding, range })
    }
}
