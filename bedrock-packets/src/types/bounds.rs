//! The game's bounds on a value that is made before any version is known.

use wire_core::{Config, Encode, Result};

use crate::Version;

/// Checks a value as [`Codec::check`](crate::Codec::check) does at the newest version.
pub(crate) fn check_bounds(value: &impl Encode) -> Result<()> {
    #[expect(clippy::expect_used, reason = "the list is a constant")]
    let newest = *Version::ALL.last().expect("at least one version is supported");
    Config::new().with_version(newest).check(value)
}
