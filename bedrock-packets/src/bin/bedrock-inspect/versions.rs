//! The versions, as the command line names them.

use bedrock_packets::{UnsupportedVersion, Version};

/// Also takes what the pages print, such as `2168.1` and `2193 (1.26.50)`.
pub(crate) fn parse(text: &str) -> Result<Version, UnsupportedVersion> {
    let text = text.trim().trim_start_matches(['v', 'V']);
    let printed = Version::ALL
        .iter()
        .copied()
        .find(|version| [version.to_wire().to_string(), version.to_string()].contains(&text.into()));
    printed.map_or_else(|| text.parse(), Ok)
}

/// Prints `2168, 2168.1, 2169`.
pub(crate) fn join(versions: &[Version]) -> String {
    versions.iter().map(|version| version.to_wire().to_string()).collect::<Vec<_>>().join(", ")
}
