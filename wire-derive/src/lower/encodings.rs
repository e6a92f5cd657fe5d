//! Turns the keys of an encoding into its type: `optional, varuint` into `Optional<VarUint>`.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, ExprRange, RangeLimits};

use super::constants::wide;
use super::expression::is_untyped_arithmetic;
use crate::attr::{
    Encoding, Int, Keyed, Leaf, Length, NumberForm, Prefix, PrefixForm, TagForm, byte_string, number_of,
};

/// What a type sets for all the numbers that it writes.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) is_big: bool,
    pub(crate) is_lsb_first: bool,
}

impl Style {
    /// `is_counted` is whether the field has `count`, which gives its outermost sequence a length.
    pub(super) fn encoding(self, keys: &Encoding, is_counted: bool) -> TokenStream {
        let value = match keys.inside_some() {
            Some(inside) => self.encoding(inside, is_counted),
            None => self.value(keys, is_counted),
        };
        match (&keys.optional, &keys.null, &keys.some) {
            (Some(_), ..) => quote!(_w::encoding::Optional<#value>),
            (None, Some(null), _) => {
                let null = wide(&null.value);
                quote!(_w::encoding::Nullable<{ #null }, #value>)
            }
            (None, None, Some(_)) => quote!(_w::encoding::Present<#value>),
            (None, None, None) => value,
        }
    }

    fn value(self, keys: &Encoding, is_counted: bool) -> TokenStream {
        let mut tokens = self.innermost(keys, is_counted);
        if let Some(range) = &keys.range {
            let (low, high, is_inclusive) = bounds(&range.value);
            tokens = quote!(_w::encoding::InRange<{ #low }, { #high }, #is_inclusive, #tokens>);
        }
        if let Some(Keyed { value: ty, .. }) = &keys.via {
            tokens = quote!(_w::encoding::Via<#ty, #tokens>);
        }
        if let Some(Keyed { value: times, .. }) = &keys.repeat {
            tokens = quote!(_w::encoding::Repeat<{ #times }, #tokens>);
        }
        if let Some(sized) = &keys.sized {
            let form = self.prefix(&sized.value);
            tokens = quote!(_w::encoding::Framed<#form, #tokens>);
        }
        if let Some(Keyed { value: size, .. }) = &keys.pad_to {
            tokens = quote!(_w::encoding::Padded<{ #size }, #tokens>);
        }
        tokens
    }

    fn innermost(self, keys: &Encoding, is_counted: bool) -> TokenStream {
        let (has_context, is_lsb_first) = (keys.pass.is_some(), self.is_lsb_first);
        match keys.leaf.as_ref().map(|leaf| &leaf.value) {
            Some(Leaf::VarUint) => quote!(_w::encoding::VarUint),
            Some(Leaf::VarInt) => quote!(_w::encoding::VarInt),
            Some(Leaf::Le) => quote!(_w::encoding::Le),
            Some(Leaf::Be) => quote!(_w::encoding::Be),
            Some(Leaf::As(form)) => self.int(*form),
            Some(Leaf::With(ty)) => ty.to_token_stream(),
            Some(Leaf::Bits(width)) => quote!(_w::encoding::Bits<#width, #is_lsb_first>),
            Some(Leaf::OneOf(form)) => oneof(&self.tag(*form), has_context),
            Some(Leaf::From(_)) => oneof(&quote!(_w::encoding::GivenTag), has_context),
            None if has_context => quote!(_w::encoding::Passed),
            None if is_counted || keys.sequence_keys().next().is_some() => self.sequence(keys, is_counted),
            None => self.plain(),
        }
    }

    fn plain(self) -> TokenStream {
        if self.is_big { quote!(_w::encoding::Big) } else { quote!(_w::encoding::Plain) }
    }

    pub(super) fn sequence(self, keys: &Encoding, is_counted: bool) -> TokenStream {
        let nested = |slot: &Option<Keyed<Box<Encoding>>>| {
            slot.as_ref().map_or_else(|| self.plain(), |nested| self.encoding(&nested.value, false))
        };
        let item = if keys.key.is_some() || keys.value.is_some() {
            let (key, value) = (nested(&keys.key), nested(&keys.value));
            quote!(_w::encoding::Pair<#key, #value>)
        } else {
            nested(&keys.each)
        };
        let mut length = match keys.len.as_ref().map(|len| &len.value) {
            Some(Length::Prefix(prefix)) => self.prefix(prefix),
            Some(Length::Rest) => quote!(_w::encoding::Rest),
            Some(Length::Terminator(terminator)) => {
                let ((end, len), max) = (terminator_of(terminator), max_of(&keys.max));
                return quote!(_w::encoding::Terminated<{ #end }, #len, { #max }, #item>);
            }
            None if is_counted => quote!(_w::encoding::Given),
            None => quote!(_w::encoding::Auto),
        };
        if let Some(Keyed { value: max, .. }) = &keys.max {
            length = quote!(_w::encoding::Max<{ #max }, #length>);
        }
        quote!(_w::encoding::Seq<#length, #item>)
    }

    pub(super) fn prefix(self, prefix: &Prefix) -> TokenStream {
        let form = match &prefix.form {
            PrefixForm::Int(int) => self.int(*int),
            PrefixForm::With(ty) => quote!(_w::encoding::LengthWith<#ty>),
        };
        if prefix.plus.is_none() && prefix.max.is_none() {
            return form;
        }
        let plus =
            prefix.plus.as_ref().map_or_else(|| quote!(0), |Keyed { value, .. }| quote!((#value) as _w::i64));
        let max = max_of(&prefix.max);
        quote!(_w::encoding::Adjusted<#form, { #plus }, { #max }>)
    }

    pub(crate) fn int(self, int: Int) -> TokenStream {
        let (bytes, signed) = (Literal::u32_unsuffixed(int.bits / 8), int.signed);
        let ty = if int.form == NumberForm::Bytes || int.bits == 24 {
            quote!(_w::encoding::Narrow<#bytes, #signed>)
        } else {
            let name = format_ident!("{}{}", if signed { "i" } else { "u" }, int.bits);
            quote!(_w::#name)
        };
        let form = match int.form {
            NumberForm::Fixed if self.is_big => quote!(Be),
            NumberForm::Fixed | NumberForm::Le => quote!(Le),
            NumberForm::Be => quote!(Be),
            NumberForm::Variable if signed => quote!(VarInt),
            NumberForm::Variable => quote!(VarUint),
            NumberForm::TwosComplement => quote!(VarUintSigned),
            NumberForm::Bytes => quote!(AsWritten),
        };
        quote!(_w::encoding::As<#ty, _w::encoding::#form>)
    }

    pub(super) fn tag(self, form: TagForm) -> TokenStream {
        match form {
            TagForm::Int(form) => self.int(form),
            TagForm::Name => quote!(_w::encoding::Name),
        }
    }
}

pub(crate) fn oneof(tag: &TokenStream, has_context: bool) -> TokenStream {
    let own = has_context.then(|| quote!(, _w::encoding::Passed));
    quote!(_w::encoding::OneOf<#tag #own>)
}

fn max_of(max: &Option<Keyed<Expr>>) -> TokenStream {
    max.as_ref().map_or_else(|| quote!(_w::usize::MAX), |max| max.value.to_token_stream())
}

/// A terminator as a number, and how many bytes that has if it was written as a string.
fn terminator_of(terminator: &Expr) -> (TokenStream, Literal) {
    let Some(bytes) = byte_string(terminator) else { return (wide(terminator), Literal::u32_unsuffixed(0)) };
    let number = number_of(bytes.iter().copied());
    (Literal::i128_unsuffixed(number).into_token_stream(), Literal::usize_unsuffixed(bytes.len()))
}

/// The two ends of a `range`, packed as `wire_core` takes them, and whether the second is inside.
pub(super) fn bounds(range: &ExprRange) -> (TokenStream, TokenStream, bool) {
    let pack = |end: &Expr| match is_untyped_arithmetic(end) {
        true => wide(end),
        false => quote!(_w::schema::pack((#end) as _w::i128, (#end) as _w::f64)),
    };
    (
        range.start.as_deref().map_or_else(|| quote!(_w::i128::MIN), pack),
        range.end.as_deref().map_or_else(|| quote!(_w::i128::MAX), pack),
        matches!(range.limits, RangeLimits::Closed(_)),
    )
}
