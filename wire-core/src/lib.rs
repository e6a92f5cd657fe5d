//! Binary codecs from annotated structs.
//!
//! ```
//! #[derive(wire_core::Wire, Debug, PartialEq)]
//! struct Hello {
//!     #[wire(varuint)]
//!     id: u32,
//!     #[wire(optional)]
//!     name: Option<String>,
//!     body: Body,
//! }
//!
//! #[derive(wire_core::Wire, Debug, PartialEq)]
//! #[wire(oneof(tag = u32))]
//! enum Body {
//!     #[wire(tag = 0)]
//!     Ping,
//!     #[wire(tag = 7)]
//!     Move { x: f32 },
//! }
//!
//! let hello = Hello { id: 300, name: Some("Al".into()), body: Body::Move { x: 1.0 } };
//! let bytes = wire_core::to_vec(&hello)?;
//! assert_eq!(bytes, [0xac, 2, 1, 2, b'A', b'l', 7, 0, 0, 0, 0, 0, 0x80, 0x3f]);
//! assert_eq!(wire_core::from_slice::<Hello>(&bytes)?, hello);
//!
//! let error = wire_core::from_slice::<Hello>(&bytes[..12]).unwrap_err();
//! assert_eq!(error.to_string(), "Hello.body.Move.x at byte 10: 4 bytes needed, 2 left");
//! # Ok::<(), wire_core::Error>(())
//! ```
//!
//! - [`Wire`](derive@Wire) lists every attribute, each with an example and its bytes.
//! - [`Config`] sets the version, the [`Limits`] and strict mode.
//! - [`StreamCodec`] reads values from bytes that arrive in pieces, as from `std::io` or tokio.
//! - [`Str`], [`Blob`] and [`List`] are field types that avoid allocating.
//! - [`Lazy`] leaves the target of an offset unread, and [`fixed_size`] and [`max_size`] give sizes as constants.
//! - [`Visit`] reaches every part of a value that has one type, and [`fit`] drops what a version lacks.
//! - [`encoding`] shows how to write an encoding of your own.
//! - The [`manual`] has pages on [streams](manual::streams), [hand-written codecs](manual::hand_written) and
//!   [limits](manual::limits), and on coming from [binrw or deku](manual::binrw_and_deku) and from
//!   [bincode or postcard](manual::bincode_and_postcard).
//!
//! | Feature | Adds |
//! |---|---|
//! | `std`, on by default | `HashMap`, `HashSet` and `std::io`. Without it the crate is `no_std`, with `alloc` |
//! | `inspect` | The module `inspect`, which dumps and documents any type, and guards a stored format |
//! | `serde` | That, and the module `json`, which turns any type into JSON and back |
//! | `tokio` | [`StreamCodec`] as a codec of tokio-util |

// Imports run one way, in the order of `docs/architecture.md`.
//
// Where a write is marked `inline(always)`, a call would put the cursor back in memory and halve the speed. A
// function that only forwards has it so that the compiler doesn't optimize the same body again at each level. Debug
// builds leave it out, since there it only makes stack frames larger.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod addresses;
mod codec;
mod config;
pub mod encoding;
mod error;
#[cfg(feature = "inspect")]
pub mod inspect;
#[cfg(not(doctest))]
pub mod manual;
mod quote;
mod read;
pub mod schema;
mod stream;
mod types;
mod version;
mod visit;
mod write;

#[doc(hidden)]
#[path = "derive_support/mod.rs"]
pub mod __private;

use alloc::vec::Vec;

pub use {bitflags, bytes};

pub use config::{Config, Limits};
pub use encoding::context::{DecodeWith, EncodeWith, HasContext};
pub use encoding::lazy::Lazy;
pub use encoding::sizes::{fixed_bits, fixed_size, max_size};
pub use encoding::traits::{Decode, Describe, Encode, Wire};
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "serde")]
pub use inspect::value::json;
pub use read::{Reader, trace};
pub use stream::StreamCodec;
pub use types::{Blob, List, Str};
pub use version::{Version, VersionRange};
pub use visit::{Loss, Visit, fit};
#[doc = include_str!("attributes.md")]
pub use wire_derive::Wire;
pub use write::{Buffer, Writer};

/// Encodes a value with the default [`Config`].
///
/// # Errors
///
/// If the value doesn't fit its wire form, or if its type needs a version.
#[inline]
pub fn to_vec<T: Encode + ?Sized>(value: &T) -> Result<Vec<u8>> {
    Config::new().to_vec(value)
}

/// How many bytes a value takes with the default [`Config`]. See [`Config::encoded_len`].
///
/// # Errors
///
/// If the value doesn't fit its wire form, or if its type needs a version.
#[inline]
pub fn encoded_len<T: Encode + ?Sized>(value: &T) -> Result<usize> {
    Config::new().encoded_len(value)
}

/// Decodes a value with the default [`Config`].
///
/// # Errors
///
/// If the input is malformed, exceeds the default [`Limits`] or has bytes left over, or if the type needs a
/// version.
#[inline]
pub fn from_slice<'de, T: Decode<'de>>(input: &'de [u8]) -> Result<T> {
    Config::new().decode_slice(input)
}

/// Encodes a value that needs a [context](HasContext), with the default [`Config`].
///
/// # Errors
///
/// If the value doesn't fit its wire form in this context, or if its type needs a version.
#[inline]
pub fn to_vec_with<'c, T: EncodeWith<&'c ()>>(value: &T, context: T::Context) -> Result<Vec<u8>> {
    Config::new().to_vec_with(value, context)
}

/// Decodes a value that needs a [context](HasContext), with the default [`Config`].
///
/// # Errors
///
/// If the input is malformed, exceeds the default [`Limits`] or has bytes left over, or if the type needs a
/// version.
#[inline]
pub fn from_slice_with<'de, 'c, T: DecodeWith<'de, &'c ()>>(
    input: &'de [u8],
    context: T::Context,
) -> Result<T> {
    Config::new().decode_slice_with(input, context)
}
