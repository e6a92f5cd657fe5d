//! Finds numbers for new connections.

use std::collections::BTreeSet;

/// The numbers that a file has used. New ones count up from the highest, so that they are in order of time.
#[derive(Debug, Default)]
pub(super) struct Connections {
    last: u64,
    /// Numbers beyond 32 bits, such as a program's own random ids. Counting on from one of them could overflow.
    large: BTreeSet<u64>,
}

impl Connections {
    pub(super) fn note(&mut self, number: u64) {
        if number <= u32::MAX.into() {
            self.last = self.last.max(number);
        } else {
            self.large.insert(number);
        }
    }

    pub(super) fn take_next(&mut self) -> u64 {
        self.last += 1;
        while self.large.contains(&self.last) {
            self.last += 1;
        }
        self.last
    }
}
