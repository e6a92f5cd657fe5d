//! What the derive's output calls. None of it is public API: it changes with the derive, which is pinned.
//!
//! `read`, `in_place`, `write`, `schema` and `visit` each serve the emitter of that job. Their `site` arguments name a
//! place as `Type`, `Type.field` or `Type.Variant.field`, for errors and traces.

pub mod bits;
pub mod check;
pub mod constant;
pub mod derived;
pub mod expression;
pub mod functions;
pub mod in_place;
pub mod probe;
pub mod read;
pub mod reread;
pub mod rule;
pub mod schema;
pub mod tags;
pub mod targets;
pub mod turns;
pub mod version;
pub mod visit;
pub mod write;

// The derived code takes every name from here, so that it doesn't depend on what is in the user's scope.
pub use core::cell::RefCell;
pub use core::cmp::PartialEq;
pub use core::convert::{Into, identity};
pub use core::default::Default;
pub use core::iter::IntoIterator;
pub use core::marker::PhantomData;
pub use core::mem::{needs_drop, offset_of};
pub use core::ops::FnMut;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, f64, i8, i16, i32, i64, i128, isize, str, u8, u16, u32, u64, u128, usize};
pub use core::result::Result::{Err, Ok};

pub use crate::encoding::args::{Context, Halves, Lending, Lent, Owned};
pub use crate::encoding::bits::{Partial, Run};
pub use crate::encoding::bulk::{Begun, take_bytes, write_bytes};
pub use crate::encoding::calls::{read_whole, write_whole};
pub use crate::encoding::cells::{Cells, Part};
pub use crate::encoding::oneof::{
    DecodeNamed, DecodeNumbered, DescribeEnum, EncodeNamed, EncodeNumbered, Tag,
};
pub use crate::encoding::order::{Assembling, Big, Cascade, Little, Order};
pub use crate::encoding::sizes::Sizes;
pub use crate::encoding::{DecodeAs, DescribeAs, EncodeAs};
pub use crate::schema::{Literal, Presence, Schema};
pub use crate::write::Findings;
pub use crate::{
    __cells_of_struct as cells_of_struct, Decode, DecodeWith, Describe, Encode, EncodeWith, HasContext,
    Reader, Result, Version, VersionRange, Visit, Writer,
};

/// The public encodings, and those that only the derive can name.
pub mod encoding {
    pub use crate::encoding::bits::Bits;
    pub use crate::encoding::context::{Passed, PassedTo};
    pub use crate::encoding::convert::Via;
    pub use crate::encoding::functions::{Converted, Functions, Indexed, Unknown};
    pub use crate::encoding::length::{Exactly, Given};
    pub use crate::encoding::narrow::Narrow;
    pub use crate::encoding::nested_bits::{GivenInRun, StructInRun};
    pub use crate::encoding::nullable::Nullable;
    pub use crate::encoding::number::{AsWritten, Inherited};
    pub use crate::encoding::oneof::{GivenTag, Name, OneOf};
    pub use crate::encoding::order::{EitherOrder, Follows, Pinned};
    pub use crate::encoding::padding::{Aligned, Padded};
    pub use crate::encoding::prefix::Adjusted;
    pub use crate::encoding::range::{Between, InRange};
    pub use crate::encoding::spelled::{InDigits, Utf16};
    pub use crate::encoding::targets::{At, AtOrNull, Gap, Pointer};
    pub use crate::encoding::terminated::Terminated;
    pub use crate::encoding::terminator::Terminator;
    pub use crate::encoding::turns::InTurn;
    pub use crate::encoding::until::Until;
    pub use crate::encoding::wrappers::{GivenSize, SomeOf};
    pub use crate::encoding::*;
}

/// The body of the impls that stand in after a mistake, so that it causes no further errors.
pub fn invalid<T>() -> Result<T> {
    Err(crate::Error::new(crate::ErrorKind::Invalid, "the type's `#[wire]` attributes are invalid"))
}
