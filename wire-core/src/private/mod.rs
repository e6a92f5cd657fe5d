//! What the derive's output calls. None of it is public API: it changes with the derive, which is pinned.

pub mod check;
mod fields;
mod flags;
mod in_place;
mod magic;
mod schemas;
mod tags;

pub use core::convert::Into;
pub use core::default::Default;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{i8, i16, i32, i64, i128, str, u8, u16, u32, u64, usize};
pub use core::result::Result::{Err, Ok};

pub use fields::*;
pub use flags::*;
pub use in_place::*;
pub use magic::*;
pub use schemas::*;
pub use tags::*;

pub use crate::encoding::length::Given;
pub use crate::encoding::oneof::{DecodeNamed, DecodeNumbered, DescribeEnum, EncodeNamed, EncodeNumbered};
pub use crate::encoding::*;
pub use crate::schema::{Enum, Literal, Presence, Schema};
pub use crate::{Decode, Describe, Encode, Reader, Result, Version, VersionRange, Writer};

/// The body of the impls that stand in after a mistake, so that it causes no further errors.
pub fn invalid<T>() -> Result<T> {
    Err(crate::Error::new(crate::ErrorKind::Invalid, "the type's `#[wire]` attributes are invalid"))
}
