//! The supported versions of the protocol, and the game releases that speak them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::quote::Quoted;

/// A supported version of the protocol. Versions order from old to new.
///
/// It prints as `2207 (1.26.60 preview)`, and parses from a protocol number or a game version.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(wire_core::Version);

/// The three numbers of a game release, such as `1.26.45`.
type Game = [u32; 3];

struct Release {
    version: Version,
    /// The first of `games`, as a client announces it.
    name: &'static str,
    games: RangeInclusive<Game>,
    /// Whether only previews of those games speak it.
    is_preview: bool,
}

/// Makes the constants, their list and `RELEASES` from one row for each version, oldest first:
///
/// ```text
/// NAME = PROTOCOL [revision N], [preview of] FIRST_GAME ..= LAST_GAME;
/// ```
macro_rules! versions {
    ($(
        $(#[$doc:meta])*
        $name:ident = $protocol:literal $(revision $revision:literal)?,
        $($preview:ident of)? [$major:literal, $minor:literal, $patch:literal] ..= $last:tt;
    )*) => {
        impl Version {
            $(
                $(#[$doc])*
                pub const $name: Self = Self(wire_core::Version::new($protocol)$(.with_revision($revision))?);
            )*

            /// Every supported version, oldest first. Two may share a protocol number, as [`V2168`](Self::V2168) and
            /// [`V2168_44`](Self::V2168_44) do.
            pub const ALL: &'static [Self] = &[$(Self::$name),*];
        }

        const RELEASES: &[Release] = &[$(Release {
            version: Version::$name,
            name: concat!($major, ".", $minor, ".", $patch),
            games: [$major, $minor, $patch]..=$last,
            is_preview: versions!(@is $($preview)?),
        }),*];
    };
    (@is preview) => { true };
    (@is) => { false };
}

versions! {
    /// Games 1.26.40 to 1.26.43.
    V2168 = 2168, [1, 26, 40] ..= [1, 26, 43];
    /// Game 1.26.44, which announces 2168 but has one more byte in `SetScore`. See [`refine`](Self::refine).
    V2168_44 = 2168 revision 1, [1, 26, 44] ..= [1, 26, 44];
    /// Game 1.26.45.
    V2169 = 2169, [1, 26, 45] ..= [1, 26, 45];
    /// Games 1.26.50 to 1.26.52.
    V2193 = 2193, [1, 26, 50] ..= [1, 26, 52];
    /// A preview of game 1.26.60.
    V2207 = 2207, preview of [1, 26, 60] ..= [1, 26, 60];
    /// Games 1.26.60 to 1.26.66.
    V2225 = 2225, [1, 26, 60] ..= [1, 26, 66];
    /// Previews 24 to 26 of game 1.26.70. Its release may differ.
    V2259 = 2259, preview of [1, 26, 70] ..= [1, 26, 70];
}

/// For `since`: game 1.26.44.
pub(crate) const GAME_1_26_44: wire_core::Version = Version::V2168_44.to_wire();

impl Version {
    /// The oldest version with the number that a client announces.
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
        let numbers = parse_game(preview_of.unwrap_or(game));
        let speaks = |release: &&Release| {
            release.is_preview == preview_of.is_some()
                && numbers.is_some_and(|game| release.games.contains(&game))
        };
        let found = RELEASES.iter().find(speaks).map(|release| release.version);
        found.ok_or_else(|| UnsupportedVersion(format!("game version {}", Quoted::short(game))))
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
        self.release().name
    }

    /// The newest supported version that is no preview, and so the one that most players have. It changes as this crate
    /// gains versions.
    #[must_use]
    #[expect(clippy::expect_used, reason = "the table of versions has releases")]
    pub fn newest_release() -> Self {
        let newest = RELEASES.iter().rfind(|release| !release.is_preview);
        newest.expect("not every version is a preview").version
    }

    /// The version as `wire_core` knows it, for `since` and `until` in packets of your own.
    #[inline]
    #[must_use]
    pub const fn to_wire(self) -> wire_core::Version {
        self.0
    }

    #[expect(clippy::expect_used, reason = "only the table of versions makes a `Version`")]
    fn release(self) -> &'static Release {
        RELEASES.iter().find(|release| release.version == self).expect("every version has a row")
    }
}

/// Reads `1.26.45`, or `26.45` as the game's own screens show it. Either may have a build number after it.
fn parse_game(text: &str) -> Option<Game> {
    let numbers: Vec<u32> = text.splitn(4, '.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [minor, patch] | [minor, patch, _] if minor >= 26 => Some([1, minor, patch]),
        [major, minor, patch] | [major, minor, patch, _] => Some([major, minor, patch]),
        _ => None,
    }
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
        let is_preview = self.release().is_preview;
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
