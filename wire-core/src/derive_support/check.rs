//! One error for a field whose type doesn't fit its attributes, worded for those attributes.
//!
//! The derive names a field's encoding as `<Type as Check<Encoding, Args>>::Encoding`. Where that fails, it fails in
//! the same words in all three impls, which the compiler prints once. The traits differ only in their messages.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt::Display;

use crate::encoding::{DecodeAs, DescribeAs, EncodeAs, Integer};

macro_rules! checks {
    ($($name:ident: $requirement:path { $($message:tt)* })*) => {$(
        #[diagnostic::on_unimplemented($($message)*)]
        pub trait $name<'de, E, A = ()>: Sized {
            type Encoding;
        }

        #[diagnostic::do_not_recommend]
        impl<'de, T, A, E: $requirement> $name<'de, E, A> for T {
            type Encoding = E;
        }
    )*};
    ($($name:ident { $($message:tt)* })*) => {$(
        #[diagnostic::on_unimplemented($($message)*)]
        pub trait $name<'de, E, A = ()>: Sized {
            type Encoding: EncodeAs<Self, A> + DecodeAs<'de, Self, A> + DescribeAs<Self>;
        }

        #[diagnostic::do_not_recommend]
        impl<'de, T, A, E: EncodeAs<T, A> + DecodeAs<'de, T, A> + DescribeAs<T>> $name<'de, E, A> for T {
            type Encoding = E;
        }
    )*};
}

checks! {
    PlainField {
        message = "`{Self}` has no wire form of its own",
        label = "this type, or one inside it, needs `#[derive(Wire)]` or an encoding",
        note = "a `usize` needs a width, such as `#[wire(as = u32)]`; an `Option` in a list needs `#[wire(each(optional))]`",
        note = "only `&str` and `&[u8]` can borrow; for a type from another crate, write an encoding and name it with `#[wire(with = ..)]`",
        note = "a type with a `context` needs `#[wire(pass(..))]`, and one with a single direction a holder with the same"
    }
    OptionField {
        message = "`{Self}` needs an attribute that says how its presence is written",
        label = "add `#[wire(optional)]` for a presence byte",
        note = "if a version or a `when` decides whether the value is there, add `#[wire(some)]`"
    }
    VarUintField {
        message = "`varuint` doesn't fit `{Self}`",
        label = "expected `u16`, `u32` or `u64`",
        note = "a signed number takes `varint` for zigzag, or `as = varuint` for plain LEB128 of a value that is never negative",
        note = "a `u8` or a `usize` takes `as = varuint`, and a list's items `each(varuint)`"
    }
    VarIntField {
        message = "`varint` doesn't fit `{Self}`",
        label = "expected `i16`, `i32` or `i64`",
        note = "an unsigned number takes `varuint`, any other integer `as = varint`, and a list's items `each(varint)`"
    }
    EndianField {
        message = "a byte order doesn't fit `{Self}`",
        label = "expected an integer or a float of fixed width",
        note = "a list's items take `each(be)`, and its length `len = u32be`; a struct takes `be` where it is declared"
    }
    AsField {
        message = "`as` doesn't fit `{Self}`",
        label = "expected an integer or a bool",
        note = "an enum takes `oneof(tag = ..)`, and a list's length `len = ..`"
    }
    OptionalField {
        message = "`optional` or `some` doesn't fit `{Self}`",
        label = "expected an `Option` of a type that fits the field's other attributes",
        note = "the type inside needs `#[derive(Wire)]` or an encoding; for a list of options, write `each(optional)`",
        note = "the other attributes apply to the whole value inside; for the items of a list there, write `each(varuint)` and the like"
    }
    SeqField {
        message = "this field's length or item attributes don't fit `{Self}`",
        label = "expected a string, bytes, or a list, array or map whose items fit",
        note = "`len`, `max`, `rest` and `count` apply to the whole, `each` to a list's items, and `key` and `value` to pairs"
    }
    TerminatedField {
        message = "`terminator` doesn't fit `{Self}`",
        label = "expected a string, bytes, or a list whose items fit",
        note = "for a map, use a `Vec` of pairs; for a fixed width, add `pad_to = ..`"
    }
    BitsField {
        message = "`bits` doesn't fit `{Self}`",
        label = "expected an integer, a bool, flags, or an enum whose variants are empty or start with bit fields",
        note = "for any other enum, add `#[wire(bits)]` to it; a struct with that key takes `bits` with no width",
        note = "any other type can be converted to an integer, as in `via = u8, bits = 3`"
    }
    RunField {
        message = "`bits` with no width doesn't fit `{Self}`",
        label = "expected a struct with `#[wire(bits)]`, or with `oneof(from = ..)` an enum that has bit fields",
        note = "an integer, a bool or the tag of an enum takes a width, as in `bits = 3`"
    }
    TextField {
        message = "this `as` doesn't fit `{Self}`",
        label = "expected a `String` for `utf16`, and an integer for digits",
        note = "for a list's items, write `each(as = ..)`"
    }
    UntilField {
        message = "`until` with a condition doesn't fit `{Self}`",
        label = "expected a `&[u8]`, or a list whose items fit",
        note = "a string or bytes that end at a constant take `terminator = ..`"
    }
    RangeField {
        message = "`range` doesn't fit `{Self}`, or the field's other attributes don't",
        label = "expected a number, or a string or a list for its length",
        note = "for a list's items write `each(range = ..)`; for a bound of your own, write `rule = ..`"
    }
    ViaField {
        message = "`{Self}` cannot be written through this `via`",
        label = "needs `Clone`, and a conversion each way",
        note = "each conversion is an impl of `From`, or of `TryFrom` with an error that has `Display`",
        note = "the field's other attributes apply to the type that `via` names, which must fit them"
    }
    ConvertedField {
        message = "the type that this `via` names doesn't fit the field's other attributes",
        label = "is converted to a type with no such wire form",
        note = "the field's other attributes apply to the type that `via` names, which needs `#[derive(Wire)]` or an encoding"
    }
    ContextField {
        message = "`pass` doesn't fit `{Self}`",
        label = "expected a type with `#[wire(context(..))]` that fits the field's other attributes",
        note = "for a list's items, write `each(pass(..))`"
    }
    NumberedField {
        message = "`oneof` with an integer tag doesn't fit `{Self}`",
        label = "expected a derived enum whose variants have numbers",
        note = "a variant can have a number beside its name, as in `#[wire(tag = 0, tag = \"off\")]`; an integer takes `as = ..`"
    }
    NamedField {
        message = "`oneof(tag = string)` doesn't fit `{Self}`",
        label = "expected a derived enum whose variants have names",
        note = "a variant can have a name beside its number, as in `#[wire(tag = 0, tag = \"off\")]`"
    }
}

// An encoding of the user's own is checked for one trait after the other, so that the error names the missing one.
checks! {
    EncodedField: EncodeAs<T, A> {
        message = "the encoding `{E}` cannot write `{Self}`",
        label = "needs an impl of `EncodeAs` for this type, or for the items that `with` applies to",
        note = "an encoding implements `EncodeAs`, `DecodeAs` and `DescribeAs`; with `pass`, `EncodeAsWith` and `DecodeAsWith` in place of the first two"
    }
    DecodedField: DecodeAs<'de, T, A> {
        message = "the encoding `{E}` cannot read `{Self}`",
        label = "needs an impl of `DecodeAs` for this type, or for the items that `with` applies to",
        note = "an encoding implements `EncodeAs`, `DecodeAs` and `DescribeAs`; with `pass`, `EncodeAsWith` and `DecodeAsWith` in place of the first two"
    }
    DescribedField: DescribeAs<T> {
        message = "the encoding `{E}` has no schema for `{Self}`",
        label = "needs an impl of `DescribeAs` for this type, or for the items that `with` applies to",
        note = "its one item can name a type with the same bytes, as in `const SCHEMA: &'static Schema = u8::SCHEMA;`"
    }
}

/// Names the halves of a map's entry, to find the type that a `pass` in `key(..)` or `value(..)` goes to.
pub trait Entry {
    type Key;
    type Value;
}

impl<K, V> Entry for (K, V) {
    type Key = K;
    type Value = V;
}

/// The type of a field that may be left out and has no `default`.
#[diagnostic::on_unimplemented(
    message = "this field is not always read, and `{Self}` has no `Default` to stand in for it",
    label = "needs a value for when it is absent",
    note = "add `#[wire(default = ..)]`, implement `Default`, or make it an `Option` with `#[wire(some)]`"
)]
pub trait Absent {
    fn absent() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Absent for T {
    #[inline]
    fn absent() -> Self {
        Self::default()
    }
}

/// The value of a `when` or a `big_if`.
#[diagnostic::on_unimplemented(
    message = "`when` and `big_if` must be a `bool`, not `{Self}`",
    label = "not a condition",
    note = "earlier fields are references, so compare one as in `when = *kind == 1`"
)]
pub trait Condition {
    fn holds(self) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: Borrow<bool>> Condition for T {
    #[inline]
    fn holds(self) -> bool {
        *self.borrow()
    }
}

/// The type of a field that is compared with its default.
#[diagnostic::on_unimplemented(
    message = "this field is compared with its default, and `{Self}` has no `PartialEq`",
    label = "cannot be compared",
    note = "add `#[derive(PartialEq)]` to the type; `lossless`, `trailing`, `some` with a `default`, and `visit` with a version all need it"
)]
pub trait Comparable {
    fn differs(&self, default: &Self) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: PartialEq> Comparable for T {
    #[inline]
    fn differs(&self, default: &Self) -> bool {
        self != default
    }
}

/// What a `validate` function returns.
#[diagnostic::on_unimplemented(
    message = "a `validate` function must return `Result<(), impl Display>`, not `{Self}`",
    label = "returns `{Self}`",
    note = "the error says why the value is invalid, as in `Err(\"the id is 0\")`"
)]
pub trait Verdict {
    fn verdict(self) -> Result<(), impl Display>;
}

#[diagnostic::do_not_recommend]
impl<E: Display> Verdict for Result<(), E> {
    #[inline]
    fn verdict(self) -> Result<(), impl Display> {
        self
    }
}

/// The integer form of a type `F` with `flags`.
#[diagnostic::on_unimplemented(
    message = "`flags` needs a type made by `bitflags!`, and `{F}` isn't one",
    label = "not a set of flags",
    note = "declare it inside `wire_core::bitflags::bitflags! {{ .. }}`, with up to 64 bits",
    note = "for a plain number, remove `flags` and give the field its form, as in `#[wire(as = u8)]`"
)]
pub trait FlagsForm<F> {
    type Flags: FlagSet;
}

#[diagnostic::do_not_recommend]
impl<I, F: bitflags::Flags<Bits: Integer>> FlagsForm<F> for I {
    type Flags = F;
}

/// What the codec needs of a `bitflags!` type.
pub trait FlagSet: Sized {
    type Bits: Integer;

    fn from_number(bits: Self::Bits) -> Self;
    fn none() -> Self;
    fn number(&self) -> i128;
    fn unknown_bits(&self) -> i128;
    fn named() -> Vec<(&'static str, i128)>;
}

impl<F: bitflags::Flags<Bits: Integer>> FlagSet for F {
    type Bits = F::Bits;

    #[inline]
    fn from_number(bits: F::Bits) -> Self {
        F::from_bits_retain(bits)
    }

    #[inline]
    fn none() -> Self {
        F::empty()
    }

    #[inline]
    fn number(&self) -> i128 {
        self.bits().to_i128()
    }

    #[inline]
    fn unknown_bits(&self) -> i128 {
        (self.bits() & !F::all().bits()).to_i128()
    }

    fn named() -> Vec<(&'static str, i128)> {
        let named = F::FLAGS.iter().filter(|flag| flag.is_named());
        named.map(|flag| (flag.name(), flag.value().number())).collect()
    }
}
