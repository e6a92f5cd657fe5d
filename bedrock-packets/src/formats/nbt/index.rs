//! Finds the keys of a long compound without going through its entries.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher, RandomState};

use wire_core::Str;

use super::Tag;

/// Up to this length, searching a compound is quicker than keeping an index of it.
pub(super) const SHORT: usize = 32;

/// Where the keys of a compound's first entries are.
#[derive(Default)]
pub(super) struct Index {
    /// How many entries it covers.
    len: usize,
    /// By a key's hash, the last of those entries that has it.
    positions: HashMap<u64, usize, BuildHasherDefault<Hashed>>,
    /// Its keys are secret, so a peer cannot choose names that have one hash.
    hasher: RandomState,
}

/// Passes on a number that is a hash already.
#[derive(Default)]
struct Hashed(u64);

impl Hasher for Hashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, byte| hash.rotate_left(8) ^ u64::from(*byte));
    }
}

impl Index {
    /// Covers more entries, for about what one search of the others costs. So a few changes to a long compound that
    /// came from the wire don't pay for an index of all of it.
    pub(super) fn advance(&mut self, entries: &[(Str, Tag)]) {
        let later = entries.get(self.len..).unwrap_or_default();
        for (key, _) in later.iter().take(2 + later.len() / 64) {
            self.positions.insert(self.hasher.hash_one(key.wire_bytes()), self.len);
            self.len += 1;
        }
    }

    /// The last entry that has `key`.
    pub(super) fn find(&self, entries: &[(Str, Tag)], key: &[u8]) -> Option<usize> {
        if let Some(later) = search(entries.get(self.len..)?, key) {
            return Some(self.len + later);
        }
        // The search ends at its first entry, unless two keys have one hash.
        search(entries.get(..=*self.positions.get(&self.hasher.hash_one(key))?)?, key)
    }
}

/// The last entry that has `key`, found one by one.
#[inline]
pub(super) fn search(entries: &[(Str, Tag)], key: &[u8]) -> Option<usize> {
    // Keys of one length often share their start, so their last bytes rule most out without a call.
    let mut names = entries.iter().map(|(name, _)| name.wire_bytes());
    names.rposition(|name| name.len() == key.len() && name.last() == key.last() && name == key)
}
