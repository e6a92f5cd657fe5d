//! Random ids.

use crate::{Error, Result};

pub(crate) fn id() -> Result<u64> {
    let mut bytes = [0; 8];
    aws_lc_rs::rand::fill(&mut bytes).map_err(|error| Error::io("no random numbers", error))?;
    Ok(u64::from_le_bytes(bytes))
}
