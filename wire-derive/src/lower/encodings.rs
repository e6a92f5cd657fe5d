//! Turns the keys of an encoding into its type: `optional, varuint` into `Optional<VarUint>`.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, ExprLit, ExprRange, Lit, RangeLimits};

use super::constants::wide;
use super::expression::is_untyped_arithmetic;
use crate::attr::{
    Encoding, Int, Keyed, Leaf, Length, NumberForm, Prefix, PrefixForm, TagForm, Text, Via, byte_string,
    number_of,
};
use crate::tokens::{is_primitive, ungrouped_expr};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    /// That of the type around it.
    Inherited,
    Little,
    Big,
    Cascade,
}

/// The type that stands for it. An inherited one follows from `__O`.
impl ToTokens for ByteOrder {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Inherited => quote!(<__O as _w::Order>::Inherited),
            Self::Little => quote!(_w::Little),
            Self::Big => quote!(_w::Big),
            Self::Cascade => quote!(_w::Cascade),
        });
    }
}

/// What a type sets for all of its fields.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) order: ByteOrder,
    pub(crate) is_advisory: bool,
    pub(crate) is_lsb_first: bool,
}

impl Style {
    /// `is_counted` is whether the field has `count`, which gives its outermost sequence a length.
    pub(super) fn encoding(self, keys: &Encoding, is_counted: bool) -> TokenStream {
        let value = self.present(keys, is_counted);
        match (&keys.optional, &keys.null, &keys.some) {
            (Some(_), ..) => quote!(_w::encoding::Optional<#value>),
            (None, Some(null), _) => {
                let null = wide(&null.value);
                quote!(_w::encoding::Nullable<{ #null }, #value>)
            }
            (None, None, Some(_)) => quote!(_w::encoding::SomeOf<#value>),
            (None, None, None) => value,
        }
    }

    /// The encoding of what an `Option` holds, or of a value that is none.
    pub(super) fn present(self, keys: &Encoding, is_counted: bool) -> TokenStream {
        match keys.inside_some() {
            Some(inside) => self.encoding(inside, is_counted),
            None => self.value(keys, is_counted),
        }
    }

    fn value(self, keys: &Encoding, is_counted: bool) -> TokenStream {
        let mut tokens = self.innermost(keys, is_counted);
        if let Some(range) = &keys.range {
            let (low, high, is_inclusive) = bounds(&range.value);
            let is_advisory = self.is_advisory;
            let range = quote!(_w::encoding::Between<{ #low }, { #high }, #is_inclusive, #is_advisory>);
            tokens = quote!(_w::encoding::InRange<#range, #tokens>);
        }
        if let Some(Keyed { value: Via { ty, functions: Some(_) }, .. }) = &keys.via {
            tokens = quote!(_w::encoding::Converted<#ty, #tokens>);
        } else if let Some(Keyed { value: Via { ty, .. }, .. }) = &keys.via {
            let is_plain = is_primitive(ty) && !keys.has_with();
            let takes_zero = match keys.range.as_ref().filter(|_| is_plain && !self.is_advisory) {
                Some(range) => {
                    let bounds = bounds_value(&range.value);
                    quote!({ #bounds.has_zero() })
                }
                None => quote!(#is_plain),
            };
            tokens = quote!(_w::encoding::Via<#ty, #tokens, #takes_zero>);
        }
        if let Some(Keyed { value: times, .. }) = &keys.repeat {
            let is_advisory = self.is_advisory;
            tokens = quote!(_w::encoding::Repeat<{ #times }, #tokens, #is_advisory>);
        }
        if let Some(sized) = &keys.sized {
            let form = prefix(&sized.value, self.order);
            tokens = quote!(_w::encoding::SizedBy<#form, #tokens>);
        }
        if let Some(Keyed { value: size, .. }) = &keys.pad_to {
            tokens = quote!(_w::encoding::Padded<{ #size }, #tokens>);
        }
        if let Some(Keyed { value: pointer, .. }) = &keys.pointer {
            let (form, is_relative) = (int(pointer.form, self.order), pointer.is_relative);
            let align = keys.align.as_ref().map_or_else(|| quote!(1), |align| align.value.to_token_stream());
            let group = pointer.group.number();
            tokens = quote!(_w::encoding::Pointer<#form, #is_relative, { #align }, #group, #tokens>);
        }
        tokens
    }

    fn bits(self, width: Option<u32>, keys: &Encoding) -> TokenStream {
        let order = match &keys.leaf {
            _ if self.is_lsb_first => quote!({ _w::bits::LOW_FIRST }),
            Some(Keyed { value: Leaf::Le, .. }) => quote!({ _w::bits::LOW_BYTE_FIRST }),
            _ => quote!({ _w::bits::HIGH_FIRST }),
        };
        match width {
            Some(width) => quote!(_w::encoding::Bits<#width, #order>),
            None if keys.given_tag().is_some() => quote!(_w::encoding::GivenInRun<#order>),
            None => quote!(_w::encoding::StructInRun<#order>),
        }
    }

    fn text(self, text: Text, keys: &Encoding, is_counted: bool) -> TokenStream {
        match text {
            Text::Utf16(form) => {
                let unit = match form {
                    NumberForm::Le => quote!(_w::encoding::Le),
                    NumberForm::Be => quote!(_w::encoding::Be),
                    _ => self.plain(),
                };
                let units = self.sequence_of(&unit, keys, is_counted);
                quote!(_w::encoding::Utf16<#units>)
            }
            Text::Digits { radix, is_upper, width } => {
                let digits = Literal::u32_unsuffixed(width.unwrap_or(0));
                let string = match width.is_some() && keys.len.is_none() && !is_counted {
                    true => quote!(_w::encoding::Seq<_w::encoding::Exactly<#digits>>),
                    false => self.sequence_of(&quote!(_w::encoding::Plain), keys, is_counted),
                };
                quote!(_w::encoding::InDigits<#radix, #is_upper, #digits, #string>)
            }
        }
    }

    fn innermost(self, keys: &Encoding, is_counted: bool) -> TokenStream {
        if let Some(bits) = &keys.bits {
            return self.bits(bits.value, keys);
        }
        let has_context = keys.pass.is_some();
        match keys.leaf.as_ref().map(|leaf| &leaf.value) {
            Some(Leaf::VarUint) => quote!(_w::encoding::VarUint),
            Some(Leaf::VarInt) => quote!(_w::encoding::VarInt),
            Some(Leaf::Le) => quote!(_w::encoding::Le),
            Some(Leaf::Be) => quote!(_w::encoding::Be),
            Some(Leaf::As(form)) if form.form == NumberForm::Fixed && self.order == ByteOrder::Inherited => {
                let [big, little] = [ByteOrder::Big, ByteOrder::Little].map(|order| int(*form, order));
                quote!(_w::encoding::Follows<#big, #little>)
            }
            Some(Leaf::As(form)) => int(*form, self.order),
            Some(Leaf::With(ty)) if has_context => quote!(_w::encoding::PassedTo<#ty>),
            Some(Leaf::With(ty)) => ty.to_token_stream(),
            Some(Leaf::Functions(codec)) => {
                let like = codec
                    .like
                    .as_ref()
                    .map_or_else(|| quote!(_w::encoding::Unknown), ToTokens::to_token_stream);
                quote!(_w::encoding::Functions<#like>)
            }
            Some(Leaf::Text(text)) => self.text(*text, keys, is_counted),
            Some(Leaf::Gap(align)) => quote!(_w::encoding::Gap<{ #align }>),
            Some(Leaf::OneOf(form)) => oneof(*form, self.order),
            Some(Leaf::From(_)) => quote!(_w::encoding::OneOf<_w::encoding::GivenTag>),
            None if has_context => quote!(_w::encoding::Passed),
            None if is_counted || keys.sequence_keys().next().is_some() => self.sequence(keys, is_counted),
            None => self.plain(),
        }
    }

    fn plain(self) -> TokenStream {
        match self.order {
            ByteOrder::Inherited | ByteOrder::Little => quote!(_w::encoding::Plain),
            big => quote!(_w::encoding::Pinned<#big>),
        }
    }

    pub(super) fn sequence(self, keys: &Encoding, is_counted: bool) -> TokenStream {
        let nested = |slot: &Option<Keyed<Box<Encoding>>>| {
            slot.as_ref().map_or_else(|| self.plain(), |nested| self.encoding(&nested.value, false))
        };
        let item = if keys.key.is_some() || keys.value.is_some() {
            let (key, value) = (nested(&keys.key), nested(&keys.value));
            quote!(_w::encoding::Pair<#key, #value>)
        } else if keys.is_indexed() {
            let item = nested(&keys.each);
            quote!(_w::encoding::Indexed<#item>)
        } else {
            nested(&keys.each)
        };
        self.sequence_of(&item, keys, is_counted)
    }

    fn sequence_of(self, item: &TokenStream, keys: &Encoding, is_counted: bool) -> TokenStream {
        let mut length = match keys.len.as_ref().map(|len| &len.value) {
            Some(Length::Prefix(form)) => prefix(form, self.order),
            Some(Length::Rest) => quote!(_w::encoding::Rest),
            Some(Length::Terminator(terminator)) => {
                let (terminator, max) = (terminator_of(terminator), max_of(&keys.max));
                let padding = keys.pad_to.as_ref().filter(|_| keys.sized.is_none() && keys.repeat.is_none());
                let width = padding.map_or_else(|| quote!(0), |pad_to| pad_to.value.to_token_stream());
                return quote!(_w::encoding::Terminated<#terminator, { #max }, { #width }, #item>);
            }
            Some(Length::Until(_)) => {
                let max = max_of(&keys.max);
                return quote!(_w::encoding::Until<{ #max }, #item>);
            }
            None if is_counted => quote!(_w::encoding::Given),
            None => quote!(_w::encoding::Auto),
        };
        if let Some(Keyed { value: max, .. }) = &keys.max {
            length = quote!(_w::encoding::Max<{ #max }, #length>);
        }
        quote!(_w::encoding::Seq<#length, #item>)
    }
}

pub(super) fn prefix(prefix: &Prefix, order: ByteOrder) -> TokenStream {
    let form = match &prefix.form {
        PrefixForm::Int(form) => int(*form, order),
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

pub(crate) fn int(int: Int, order: ByteOrder) -> TokenStream {
    let (bytes, signed) = (Literal::u32_unsuffixed(int.bits / 8), int.signed);
    let ty = if int.form == NumberForm::Bytes || !int.bits.is_power_of_two() {
        quote!(_w::encoding::Narrow<#bytes, #signed>)
    } else {
        let name = format_ident!("{}{}", if signed { "i" } else { "u" }, int.bits);
        quote!(_w::#name)
    };
    let form = match int.form {
        NumberForm::Fixed if order == ByteOrder::Inherited => quote!(Inherited),
        NumberForm::Fixed if order == ByteOrder::Little => quote!(Le),
        NumberForm::Le => quote!(Le),
        NumberForm::Fixed | NumberForm::Be => quote!(Be),
        NumberForm::Variable if signed => quote!(VarInt),
        NumberForm::Variable => quote!(VarUint),
        NumberForm::TwosComplement => quote!(VarUintSigned),
        NumberForm::Bytes => quote!(AsWritten),
    };
    quote!(_w::encoding::As<#ty, _w::encoding::#form>)
}

pub(super) fn oneof(form: TagForm, order: ByteOrder) -> TokenStream {
    let tag = match form {
        TagForm::Int(form) => int(form, order),
        TagForm::Name => quote!(_w::encoding::Name),
        TagForm::InTurn => quote!(_w::encoding::InTurn),
    };
    quote!(_w::encoding::OneOf<#tag>)
}

fn max_of(max: &Option<Keyed<Expr>>) -> TokenStream {
    max.as_ref().map_or_else(|| quote!(_w::usize::MAX), |max| max.value.to_token_stream())
}

fn terminator_of(terminator: &Expr) -> TokenStream {
    let (value, bits, is_number) = match byte_string(terminator) {
        Some(bytes) => {
            let number = Literal::i128_unsuffixed(number_of(bytes.iter().copied()));
            (number.into_token_stream(), 8 * bytes.len(), false)
        }
        None => (wide(terminator), suffix_bits(terminator), true),
    };
    let bits = Literal::usize_unsuffixed(bits);
    quote!(_w::encoding::Terminator<{ #value }, #bits, #is_number>)
}

/// The width that the suffix of a number names, or 0 if it has none.
fn suffix_bits(number: &Expr) -> usize {
    match ungrouped_expr(number) {
        Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => {
            int.suffix().trim_start_matches(['u', 'i']).parse().unwrap_or(0)
        }
        Expr::Unary(negated) => suffix_bits(&negated.expr),
        _ => 0,
    }
}

/// A `range` as a `Bounds`.
pub(super) fn bounds_value(range: &ExprRange) -> TokenStream {
    let (low, high, is_inclusive) = bounds(range);
    quote!(_w::schema::Bounds { low: #low, high: #high, is_inclusive: #is_inclusive })
}

/// The two ends of a `range`, packed as `wire_core` takes them, and whether the second is inside.
fn bounds(range: &ExprRange) -> (TokenStream, TokenStream, bool) {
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
