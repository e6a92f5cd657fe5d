//! Random ids.

use crate::{Error, Result};

pub(crate) fn id() -> Result<u64> {
    bytes().map(u64::from_le_bytes)
}

/// `N` bytes, as twice as many digits.
pub(crate) fn hex<const N: usize>() -> Result<String> {
    bytes::<N>().map(hex::encode)
}

pub(crate) fn bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    aws_lc_rs::rand::fill(&mut bytes).map_err(|error| Error::io("no random numbers", error))?;
    Ok(bytes)
}
