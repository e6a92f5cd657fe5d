//! Values that would read back as ending sooner or as having fewer items, if they were written as they are.

use std::collections::BTreeSet;

use wire_core::Wire;

use super::dice::rolls;
use super::parts::{Counts, Kind};
use super::round_trip::{Model, require};

properties! {
    trailing: Tail, waits = true;
    sets_and_nulls: Keyed, waits = false;
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Tail {
    counts: Counts,
    #[wire(trailing, some)]
    first: Option<u8>,
    #[wire(trailing, when = counts.len != 1, default = 1)]
    second: u8,
    #[wire(trailing, some(rest))]
    third: Option<Vec<u8>>,
}

rolls!(Tail = Tail { counts, first, second, third });

impl Model for Tail {
    fn read_back(self, version: u32) -> Option<Self> {
        let counts = self.counts.read_back(version)?;
        let second = if counts.len == 1 { 1 } else { self.second };
        require(self.first.is_some() || second == 1 && self.third.is_none())?;
        // An empty list takes no bytes, so it would read back as `None`.
        require(self.third != Some(Vec::new()))?;
        Some(Self { counts, second, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Keyed {
    kinds: BTreeSet<Kind>,
    #[wire(null = 2, len = u8)]
    nullable: Option<Vec<u8>>,
}

rolls!(Keyed = Keyed { kinds, nullable });

impl Model for Keyed {
    fn read_back(self, version: u32) -> Option<Self> {
        let len = self.kinds.len();
        let kinds = BTreeSet::from_iter(Vec::from_iter(self.kinds).read_back(version)?);
        // Two items that read back as the same one are a duplicate, which the decoder refuses.
        require(kinds.len() == len && self.nullable.as_ref().is_none_or(|list| list.len() != 2))?;
        Some(Self { kinds, ..self })
    }
}
