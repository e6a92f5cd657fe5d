//! One error for a field whose type doesn't fit its attributes, worded for those attributes.
//!
//! The derive names a field's encoding as `<Type as Check<Encoding>>::Encoding`. Where that fails, it fails in
//! the same words in all three impls, which the compiler prints once. The traits differ only in their messages.

use core::borrow::Borrow;
use core::fmt::Display;

use crate::encoding::{DecodeAs, DescribeAs, EncodeAs};

macro_rules! checks {
    ($($name:ident { $($message:tt)* })*) => {$(
        #[diagnostic::on_unimplemented($($message)*)]
        pub trait $name<'de, E>: Sized {
            type Encoding: EncodeAs<Self> + DecodeAs<'de, Self> + DescribeAs<Self>;
        }

        #[diagnostic::do_not_recommend]
        impl<'de, T, E: EncodeAs<T> + DecodeAs<'de, T> + DescribeAs<T>> $name<'de, E> for T {
            type Encoding = E;
        }
    )*};
}

checks! {
    PlainField {
        message = "`{Self}` has no wire form of its own",
        label = "this type, or one inside it, needs `#[derive(Wire)]` or an encoding",
        note = "a `usize` needs a width, such as `#[wire(as = u32)]`; an `Option` in a list needs `#[wire(each(optional))]`",
        note = "only `&str` and `&[u8]` can borrow; for a type from another crate, write an encoding and name it with `#[wire(with = ..)]`"
    }
    OptionField {
        message = "`{Self}` needs an attribute that says how its presence is written",
        label = "add `#[wire(optional)]` for a presence byte",
        note = "if a version or a `when` decides whether the value is there, add `#[wire(some)]`"
    }
    VarUintField {
        message = "`varuint` doesn't fit `{Self}`",
        label = "expected `u16`, `u32` or `u64`",
        note = "a signed number takes `varint`, any other integer `as = varuint`, and a list's items `each(varuint)`"
    }
    VarIntField {
        message = "`varint` doesn't fit `{Self}`",
        label = "expected `i16`, `i32` or `i64`",
        note = "an unsigned number takes `varuint`, any other integer `as = varint`, and a list's items `each(varint)`"
    }
    EndianField {
        message = "a byte order doesn't fit `{Self}`",
        label = "expected an integer or a float of fixed width",
        note = "a list's items take `each(be)`, and its length `len = u32be`; a struct's fields each take their own"
    }
    AsField {
        message = "`as` doesn't fit `{Self}`",
        label = "expected an integer",
        note = "an enum takes `oneof(tag = ..)`, and a list's length `len = ..`"
    }
    OptionalField {
        message = "`optional` or `some` doesn't fit `{Self}`",
        label = "expected an `Option` of a type that fits the field's other attributes",
        note = "the type inside needs `#[derive(Wire)]` or an encoding; for a list of options, write `each(optional)`"
    }
    SeqField {
        message = "this field's length or item attributes don't fit `{Self}`",
        label = "expected a string, bytes, or a list, array or map whose items fit",
        note = "`len`, `max`, `rest` and `count` apply to the whole, `each` to a list's items, and `key` and `value` to pairs"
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
    EncodedField {
        message = "the encoding `{E}` doesn't fit `{Self}`",
        label = "no encoding for this type",
        note = "an encoding implements `EncodeAs<{Self}>`, `DecodeAs<'de, {Self}>` and `DescribeAs<{Self}>`"
    }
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

/// The value of a `when` expression.
#[diagnostic::on_unimplemented(
    message = "`when` must be a `bool`, not `{Self}`",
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

/// The type of a `lossless` field.
#[diagnostic::on_unimplemented(
    message = "`lossless` compares the field with its default, and `{Self}` has no `PartialEq`",
    label = "cannot be compared",
    note = "add `#[derive(PartialEq)]` to the type"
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
