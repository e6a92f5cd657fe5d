//! The supported versions of the protocol, and the game releases that speak them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A supported version of the protocol. Versions order from old to new.
///
/// It prints as `2207 (1.26.60 preview)`, and parses from a protocol number or a game version.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(wire_core::Version);

struct Release {
    version: Version,
    game: &'static str,
    /// The `N` of each game `1.26.N` that speaks the version. A preview has none.
    patches: Option<RangeInclusive<u32>>,
}

const RELEASES: &[Release] = &[
    Release { version: Version::V2168, game: "1.26.40", patches: Some(40..=43) },
    Release { version: Version::V2168_44, game: "1.26.44", patches: Some(44..=44) },
    Release { version: Version::V2169, game: "1.26.45", patches: Some(45..=45) },
    Release { version: Version::V2193, game: "1.26.50", patches: Some(50..=51) },
    Release { version: Version::V2207, game: "1.26.60", patches: None },
    Release { version: Version::V2225, game: "1.26.60", patches: Some(60..=60) },
];

/// For `since`: game 1.26.44.
pub(crate) const GAME_1_26_44: wire_core::Version = Version::V2168_44.to_wire();

impl Version {
    /// Game 1.26.40.
    pub const V2168: Self = Self(wire_core::Version::new(2168));
    /// Game 1.26.44, which announces 2168 but has one more byte in `SetScore`. See [`refine`](Self::refine).
    pub const V2168_44: Self = Self(wire_core::Version::new(2168).with_revision(1));
    /// Game 1.26.45.
    pub const V2169: Self = Self(wire_core::Version::new(2169));
    /// Games 1.26.50 and 1.26.51.
    pub const V2193: Self = Self(wire_core::Version::new(2193));
    /// A preview of game 1.26.60.
    pub const V2207: Self = Self(wire_core::Version::new(2207));
    /// Game 1.26.60.
    pub const V2225: Self = Self(wire_core::Version::new(2225));

    /// One version for each supported protocol number, oldest first. [`V2168_44`](Self::V2168_44) has no number
    /// of its own and isn't listed.
    pub const ALL: &'static [Self] = &[Self::V2168, Self::V2169, Self::V2193, Self::V2207, Self::V2225];

    /// The version with the number that a client announces.
    ///
    /// # Errors
    ///
    /// If the number isn't supported. The message lists those that are.
    pub fn from_protocol(protocol: u32) -> Result<Self, UnsupportedVersion> {
        let found = Self::ALL.iter().find(|version| version.protocol() == protocol);
        found.copied().ok_or_else(|| UnsupportedVersion(format!("protocol {protocol}")))
    }

    /// The version that a game release speaks, from a name such as `1.26.45` or `1.26.60 preview`. A fourth
    /// number, the build, is ignored.
    ///
    /// # Errors
    ///
    /// If the release isn't supported. The message lists those that are.
    pub fn from_game_version(game: &str) -> Result<Self, UnsupportedVersion> {
        let preview_of = game.strip_suffix("preview").map(|game| game.trim_end_matches([' ', '-']));
        let patch = patch_of(preview_of.unwrap_or(game));
        let speaks = |release: &&Release| match (&release.patches, preview_of) {
            (Some(patches), None) => patch.is_some_and(|patch| patches.contains(&patch)),
            (None, Some(_)) => patch == patch_of(release.game),
            _ => false,
        };
        let found = RELEASES.iter().find(speaks).map(|release| release.version);
        found.ok_or_else(|| {
            UnsupportedVersion(format!("game version {:?}", game.chars().take(40).collect::<String>()))
        })
    }

    /// Narrows the version by the `GameVersion` of a client's login. A game version that is unknown, or belongs to
    /// another protocol number, changes nothing.
    ///
    /// ```
    /// use bedrock_packets::Version;
    ///
    /// assert_eq!(Version::V2168.refine("1.26.44"), Version::V2168_44);
    /// assert_eq!(Version::V2193.refine("1.26.44"), Version::V2193);
    /// ```
    #[must_use]
    pub fn refine(self, game_version: &str) -> Self {
        Self::from_game_version(game_version)
            .ok()
            .filter(|game| game.protocol() == self.protocol())
            .unwrap_or(self)
    }

    /// The protocol number.
    #[inline]
    #[must_use]
    pub const fn protocol(self) -> u32 {
        self.0.protocol()
    }

    /// The first game release that speaks this version, as a client would announce it: `1.26.60`.
    #[must_use]
    pub fn game_version(self) -> &'static str {
        self.release().map_or("", |release| release.game)
    }

    /// The version as `wire_core` knows it, for `since` and `until` in packets of your own.
    #[inline]
    #[must_use]
    pub const fn to_wire(self) -> wire_core::Version {
        self.0
    }

    fn release(self) -> Option<&'static Release> {
        RELEASES.iter().find(|release| release.version == self)
    }
}

/// The `N` of `1.26.N`, `1.26.N.build` or, as the game's own screens show it, `26.N`.
fn patch_of(game: &str) -> Option<u32> {
    let rest = game.strip_prefix("1.").unwrap_or(game).strip_prefix("26.")?;
    let (patch, build) = rest.split_once('.').unwrap_or((rest, "0"));
    build.parse::<u32>().and(patch.parse()).ok()
}

impl From<Version> for wire_core::Version {
    #[inline]
    fn from(version: Version) -> Self {
        version.0
    }
}

impl FromStr for Version {
    type Err = UnsupportedVersion;

    fn from_str(text: &str) -> Result<Self, UnsupportedVersion> {
        text.parse().map_or_else(|_| Self::from_game_version(text), Self::from_protocol)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_preview = self.release().is_some_and(|release| release.patches.is_none());
        write!(f, "{} ({}{})", self.protocol(), self.game_version(), if is_preview { " preview" } else { "" })
    }
}

impl fmt::Debug for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A protocol number or a game version that this release has no layouts for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnsupportedVersion(String);

impl fmt::Display for UnsupportedVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let supported: Vec<String> = RELEASES.iter().map(|release| release.version.to_string()).collect();
        write!(f, "{} isn't supported; the supported versions are {}", self.0, supported.join(", "))
    }
}

impl std::error::Error for UnsupportedVersion {}
