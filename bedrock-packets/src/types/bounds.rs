//! The game's bounds on a value that is made before any version is known.

use wire_core::{Config, Encode, Result};

use super::assured;
use crate::Version;

/// Checks a value as [`Codec::check`](crate::Codec::check) does at the newest version.
pub(crate) fn check_bounds(value: &impl Encode) -> Result<()> {
    let newest = assured(Version::ALL.last().copied()).unwrap_or(Version::V2168);
    Config::new().with_version(newest).check(value)
}
