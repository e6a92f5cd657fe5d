//! `since` and `until`.

use crate::error::Site;
use crate::version::NO_VERSION;
pub use crate::version::lacks;
use crate::{Error, ErrorKind, Result, Version, VersionRange};

#[inline]
pub fn require(version: Option<Version>, site: Site) -> Result<Version> {
    #[cold]
    fn missing(site: Site) -> Error {
        Error::new(ErrorKind::VersionRequired, NO_VERSION).within(site)
    }

    version.ok_or_else(|| missing(site))
}

/// A number of bits, unless only the data tells it. It counts inside both its ranges.
type Width = (Option<u32>, VersionRange, VersionRange);

/// Whether bit fields may add up to whole bytes at every version.
#[must_use]
pub const fn fill_whole_bytes(fields: &[Width]) -> bool {
    const fn is_whole_at(mut fields: &[Width], version: Option<Version>) -> bool {
        let (mut bits, version) = (0, if let Some(version) = version { version } else { Version::new(0) });
        while let [(width, own, outer), rest @ ..] = fields {
            let Some(width) = width else { return true };
            bits += if own.contains(version) && outer.contains(version) { *width } else { 0 };
            fields = rest;
        }
        bits % 8 == 0
    }

    // The sum changes only where a range starts or ends.
    let mut edges = fields;
    while let [(_, own, _), rest @ ..] = edges {
        if !is_whole_at(fields, own.since()) || !is_whole_at(fields, own.until()) {
            return false;
        }
        edges = rest;
    }
    true
}

/// Turns the value of `since` or `until`, a number or a `Version`, into a `Version` in a constant.
#[derive(Debug)]
pub struct Bound<T>(pub T);

impl Bound<u32> {
    #[must_use]
    pub const fn version(self) -> Version {
        Version::new(self.0)
    }
}

impl Bound<Version> {
    #[must_use]
    pub const fn version(self) -> Version {
        self.0
    }
}

/// What a `Bound` of any other type finds in place of those methods, so that the error says what to do.
pub trait OtherBound<T>: Sized {
    fn version(self) -> Version
    where
        T: IsVersion,
    {
        Version::new(0)
    }
}

impl<T> OtherBound<T> for Bound<T> {}

#[diagnostic::on_unimplemented(
    message = "`since` and `until` take a `u32` or a `wire_core::Version`, not `{Self}`",
    label = "not a version number",
    note = "write the number, as in `since = 2193`, or convert the value with a `const fn`, such as `.to_wire()`"
)]
pub trait IsVersion {}
