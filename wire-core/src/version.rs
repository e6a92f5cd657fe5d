//! Run-time versions, and ranges of them.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

use crate::error::{Error, ErrorKind, Site};

/// A protocol number, and a revision for a layout that changed while the number did not.
///
/// Versions order by number, then by revision. They print as `2207`, or with a revision as `2168.1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(u64);

impl Version {
    /// Stands for "no version", and for the open end of a range. No constructor can produce it.
    pub(crate) const NONE: Self = Self(u64::MAX);

    /// The first revision of a protocol number.
    #[inline]
    #[must_use]
    pub const fn new(protocol: u32) -> Self {
        Self((protocol as u64) << 16)
    }

    /// The same number at another revision.
    #[inline]
    #[must_use]
    pub const fn with_revision(self, revision: u16) -> Self {
        Self(self.0 & !0xffff | revision as u64)
    }

    /// The protocol number.
    #[inline]
    #[must_use]
    pub const fn protocol(self) -> u32 {
        (self.0 >> 16 & 0xffff_ffff) as u32
    }

    /// The revision; 0 unless set.
    #[inline]
    #[must_use]
    pub const fn revision(self) -> u16 {
        (self.0 & 0xffff) as u16
    }

    #[inline]
    pub(crate) const fn unless_none(self) -> Option<Self> {
        if self.0 == Self::NONE.0 { None } else { Some(self) }
    }
}

impl From<u32> for Version {
    #[inline]
    fn from(protocol: u32) -> Self {
        Self::new(protocol)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.revision() {
            0 => write!(f, "{}", self.protocol()),
            revision => write!(f, "{}.{revision}", self.protocol()),
        }
    }
}

impl fmt::Debug for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Version({self})")
    }
}

/// The versions from `since`, inclusive, to `until`, exclusive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VersionRange {
    since: Version,
    until: Version,
}

impl VersionRange {
    /// Every version.
    pub const ALL: Self = Self { since: Version(0), until: Version::NONE };

    /// Sets the first version inside the range.
    #[inline]
    #[must_use]
    pub const fn with_since(self, since: Version) -> Self {
        Self { since, ..self }
    }

    /// Sets the first version after the range.
    #[inline]
    #[must_use]
    pub const fn with_until(self, until: Version) -> Self {
        Self { until, ..self }
    }

    /// The first version inside the range, if it has a start.
    #[must_use]
    pub const fn since(self) -> Option<Version> {
        if self.since.0 == 0 { None } else { Some(self.since) }
    }

    /// The first version after the range, if it has an end.
    #[must_use]
    pub const fn until(self) -> Option<Version> {
        self.until.unless_none()
    }

    /// Whether a version is inside the range.
    #[inline]
    #[must_use]
    pub const fn contains(self, version: Version) -> bool {
        self.since.0 <= version.0 && (version.0 < self.until.0 || self.until.0 == Version::NONE.0)
    }

    /// Whether some version is inside both ranges.
    #[must_use]
    pub const fn overlaps(self, other: Self) -> bool {
        let since = if self.since.0 > other.since.0 { self.since } else { other.since };
        self.contains(since) && other.contains(since)
    }
}

impl fmt::Display for VersionRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.since(), self.until()) {
            (None, None) => f.write_str("at every version"),
            (Some(since), None) => write!(f, "since {since}"),
            (None, Some(until)) => write!(f, "until {until}"),
            (Some(since), Some(until)) => write!(f, "since {since} until {until}"),
        }
    }
}

impl fmt::Debug for VersionRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VersionRange({self})")
    }
}

pub(crate) const NO_VERSION: &str =
    "the type differs between versions, and none was given; use `Config::with_version`";

/// The error for a value that `version` has no place for.
#[cold]
#[must_use]
pub fn lacks(version: Version, versions: &[VersionRange], site: Site) -> Error {
    let name = site.split_once('.').map_or(site, |(_, name)| name);
    let ranges: Vec<_> = versions.iter().map(ToString::to_string).collect();
    let message = format_args!("version {version} lacks `{name}`, which exists {}", ranges.join(" and "));
    Error::new(ErrorKind::NotInVersion, message).within(site)
}
