//! The rule for an enum of which the game takes only the values that it knows.

use std::fmt::Debug;

/// Gives each enum a method `is_named`, for a `rule` that reports its variant `Other`.
macro_rules! validated {
    ($($name:ident),*) => {$(
        impl $name {
            #[inline]
            pub(crate) fn is_named(&self) -> Result<(), String> {
                match self {
                    Self::Other(value) => Err($crate::types::named::unnamed(value, stringify!($name))),
                    _ => Ok(()),
                }
            }
        }
    )*};
}
pub(crate) use validated;

/// The value may be a peer's text, so it is cut short.
#[cold]
pub(crate) fn unnamed(value: &dyn Debug, name: &str) -> String {
    format!("{:.100} isn't a value that the game's `{name}` has", format!("{value:?}"))
}
