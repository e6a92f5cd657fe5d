//! Asks whether a type has a trait, without a bound that would require it.
//!
//! For `Has::<T>::ITEM` the compiler prefers an inherent item, if its impl's bounds hold, to that of a trait. The
//! derived code imports all the traits here, so that each such choice has its fallback in scope.

use core::marker::PhantomData;

pub use super::expression::{IntegerOperands as _, OtherOperands as _};
pub use super::version::OtherBound as _;

#[derive(Debug)]
pub struct Has<T>(PhantomData<T>);

#[allow(drop_bounds, reason = "the question is whether `T` itself runs code when dropped")]
impl<T: Drop> Has<T> {
    pub const DROP: bool = true;
}

impl<T: Default> Has<T> {
    #[inline]
    #[must_use]
    pub fn default_value() -> Option<T> {
        Some(T::default())
    }
}

impl<T: PartialEq> Has<T> {
    #[inline]
    pub fn are_equal(a: &T, b: &T) -> bool {
        a == b
    }
}

pub use lacks::Lacks as _;

mod lacks {
    pub trait Lacks<T> {
        const DROP: bool = false;

        #[inline]
        #[must_use]
        fn default_value() -> Option<T> {
            None
        }

        #[inline]
        fn are_equal(_: &T, _: &T) -> bool {
            false
        }
    }

    impl<T> Lacks<T> for super::Has<T> {}
}
