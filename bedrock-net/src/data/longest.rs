//! Which registry counts, if a server sends two of a kind.

use std::collections::BTreeMap;

use bedrock_packets::RawPacket;

/// The longest counts, and of two as long the first. Some servers send a stand-in before the real one, and Dragonfly
/// follows its `ItemRegistry` with one that has only the custom items.
#[derive(Debug, Default)]
pub(crate) struct Longest(BTreeMap<u16, usize>);

impl Longest {
    /// Whether this packet takes the place of all earlier ones with its id.
    pub(crate) fn admits(&mut self, raw: &RawPacket) -> bool {
        let is_longest = self.0.get(&raw.id()).is_none_or(|len| *len < raw.body().len());
        if is_longest {
            self.0.insert(raw.id(), raw.body().len());
        }
        is_longest
    }
}
