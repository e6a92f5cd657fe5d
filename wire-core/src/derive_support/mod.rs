//! What the derive's output calls. None of it is public API: it changes with the derive, which is pinned.
//!
//! `read`, `in_place`, `write` and `schema` each serve the emitter of that job. Their `site` arguments name a place
//! as `Type`, `Type.field` or `Type.Variant.field`, for errors and traces.

pub mod check;
pub mod expression;
pub mod in_place;
pub mod probe;
pub mod read;
pub mod schema;
pub mod tags;
pub mod version;
pub mod write;

// The derived code takes every name from here, so that it doesn't depend on what is in the user's scope.
pub use core::convert::{Into, identity};
pub use core::default::Default;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, i8, i16, i32, i64, i128, isize, str, u8, u16, u32, u64, u128, usize};
pub use core::result::Result::{Err, Ok};

pub use crate::encoding::args::Args;
pub use crate::encoding::length::Given;
pub use crate::encoding::oneof::{DecodeNamed, DecodeNumbered, DescribeEnum, EncodeNamed, EncodeNumbered};
pub use crate::encoding::{self, DecodeAs, DescribeAs, EncodeAs, Int};
pub use crate::schema::{Enum, Literal, Presence, Schema};
pub use crate::write::End;
pub use crate::{Decode, Describe, Encode, Reader, Result, Version, VersionRange, Writer};

/// The body of the impls that stand in after a mistake, so that it causes no further errors.
pub fn invalid<T>() -> Result<T> {
    Err(crate::Error::new(crate::ErrorKind::Invalid, "the type's `#[wire]` attributes are invalid"))
}
