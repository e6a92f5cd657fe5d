//! The values of `when`, `count` and the like. Their operands come from the input, so arithmetic on them must not
//! panic.

use core::cell::Cell;

use crate::encoding::Integer;
use crate::encoding::int::narrow;
use crate::{Error, ErrorKind, Result};

/// The value of a `count` or a `size`.
#[diagnostic::on_unimplemented(
    message = "`count` and `size` must be an integer, not `{Self}`",
    label = "not an integer"
)]
pub trait Count {
    fn count(self) -> Result<usize>;
}

/// The value of `oneof(from = ..)`.
#[diagnostic::on_unimplemented(
    message = "`from` must be an integer, a bool or an array of bytes, not `{Self}`",
    label = "not a tag",
    note = "for a fieldless enum, write `from = *kind as u8`"
)]
pub trait GivenTag {
    fn tag(&self) -> i128;
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Count for $ty {
            #[inline]
            fn count(self) -> Result<usize> {
                narrow(self.to_i128())
            }
        }

        #[diagnostic::do_not_recommend]
        impl GivenTag for $ty {
            #[inline]
            fn tag(&self) -> i128 {
                self.to_i128()
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

#[diagnostic::do_not_recommend]
impl Count for i128 {
    #[inline]
    fn count(self) -> Result<usize> {
        narrow(self)
    }
}

#[diagnostic::do_not_recommend]
impl Count for u128 {
    #[inline]
    fn count(self) -> Result<usize> {
        let too_large =
            |_| Error::new(ErrorKind::OutOfRange, format_args!("the value {self} doesn't fit in usize"));
        self.try_into().map_err(too_large)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Count + Copy> Count for &T {
    #[inline]
    fn count(self) -> Result<usize> {
        (*self).count()
    }
}

/// The result of checked arithmetic.
#[diagnostic::do_not_recommend]
impl<T: Count> Count for Option<T> {
    #[inline]
    fn count(self) -> Result<usize> {
        self.map_or_else(
            || Err(Error::new(ErrorKind::OutOfRange, "the `count` or `size` overflows")),
            T::count,
        )
    }
}

#[diagnostic::do_not_recommend]
impl GivenTag for bool {
    #[inline]
    fn tag(&self) -> i128 {
        (*self).into()
    }
}

#[diagnostic::do_not_recommend]
impl<const N: usize> GivenTag for [u8; N] {
    #[inline]
    fn tag(&self) -> i128 {
        super::tags::OtherNumber::number(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T: GivenTag> GivenTag for &T {
    #[inline]
    fn tag(&self) -> i128 {
        T::tag(self)
    }
}

/// Runs an expression, which may return an error with `?`.
#[inline]
pub fn evaluate<T>(expression: impl FnOnce() -> Result<T>) -> Result<T> {
    expression()
}

/// An operator that can panic on integers, or lose their high bits.
#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    /// Division or remainder.
    Div,
    Shl,
    Shr,
    /// Negation, which ignores its right operand.
    Neg,
}

/// A primitive integer, or a reference to one.
pub trait Operand {
    /// The value, wrapped if it is a `u128` that doesn't fit.
    fn bits(&self) -> i128;
    /// Whether `self OPERATOR right` has a value. Except in a shift, `right` holds the bits of a `Self`.
    fn allows(&self, operator: Operator, right: i128) -> bool;
}

macro_rules! operands {
    ($($ty:ident)*) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]
        impl Operand for $ty {
            #[inline]
            fn bits(&self) -> i128 {
                *self as i128
            }

            #[inline]
            fn allows(&self, operator: Operator, right: i128) -> bool {
                match operator {
                    Operator::Add => self.checked_add(right as $ty).is_some(),
                    Operator::Sub => self.checked_sub(right as $ty).is_some(),
                    Operator::Mul => self.checked_mul(right as $ty).is_some(),
                    Operator::Div => self.checked_div(right as $ty).is_some(),
                    Operator::Shl => self.allows(Operator::Shr, right) && *self << right >> right == *self,
                    Operator::Shr => (0..$ty::BITS.into()).contains(&right),
                    Operator::Neg => self.checked_neg().is_some(),
                }
            }
        }
    )*};
}
operands!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl<T: Operand> Operand for &T {
    #[inline]
    fn bits(&self) -> i128 {
        T::bits(self)
    }

    #[inline]
    fn allows(&self, operator: Operator, right: i128) -> bool {
        T::allows(self, operator, right)
    }
}

/// The derived code calls `(&Operands(&a, &b)).have_result(..)` before it applies an operator to them. Method lookup
/// finds [`IntegerOperands`] if both are integers, and otherwise [`OtherOperands`], which checks nothing.
#[derive(Debug)]
pub struct Operands<'a, A, B>(pub &'a A, pub &'a B);

pub trait IntegerOperands {
    fn have_result(&self, operator: Operator) -> bool;

    /// What an operation that has no result gives inside a closure, which cannot return the error.
    #[cold]
    fn stand_in<T: Default>(&self, error: Error, failure: &Failure) -> T {
        failure.0.set(failure.0.take().or(Some(error)));
        T::default()
    }
}

impl<A: Operand, B: Operand> IntegerOperands for Operands<'_, A, B> {
    #[inline]
    fn have_result(&self, operator: Operator) -> bool {
        self.0.allows(operator, self.1.bits())
    }
}

pub trait OtherOperands {
    #[inline]
    fn have_result(&self, _: Operator) -> bool {
        true
    }

    #[allow(clippy::unreachable, reason = "it is called only if `have_result` is false")]
    fn stand_in<T>(&self, _: Error, _: &Failure) -> T {
        unreachable!()
    }
}

/// The first operation inside the closures of an expression that had no result.
#[derive(Default)]
#[allow(missing_debug_implementations, reason = "a `Cell` shows only what is `Copy`")]
pub struct Failure(Cell<Option<Error>>);

impl Failure {
    /// The expression's result, unless it rests on such an operation.
    #[inline]
    pub fn or<T>(&self, result: Result<T>) -> Result<T> {
        self.0.take().map_or(result, Err)
    }
}

impl<A, B> OtherOperands for &Operands<'_, A, B> {}

/// The error for an `operation`, as it was written, that has no result.
#[cold]
#[must_use]
pub fn undefined(operation: &str, operator: Operator) -> Error {
    let cause = match operator {
        Operator::Div => "divides by zero or overflows",
        _ => "overflows its type",
    };
    Error::new(ErrorKind::OutOfRange, format_args!("`{operation}` {cause}"))
}
