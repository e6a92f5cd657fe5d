//! The arithmetic on P-384: aws-lc's with the feature `aws-lc-rs`, and otherwise RustCrypto's.
//!
//! RustCrypto reads and writes the keys in both cases, so the feature cannot change which keys are accepted.

#[cfg(feature = "aws-lc-rs")]
mod aws_lc;
#[cfg(not(feature = "aws-lc-rs"))]
mod rust_crypto;

#[cfg(feature = "aws-lc-rs")]
pub(super) use aws_lc::{Signer, verify};
#[cfg(not(feature = "aws-lc-rs"))]
pub(super) use rust_crypto::{Signer, verify};
