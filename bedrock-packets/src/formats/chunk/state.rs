//! A block that a palette names by NBT instead of a number.

use wire_core::{Error, ErrorKind, Reader, Result, Str, Writer};

use super::block_hash;
use crate::BlockId;
use crate::nbt::{Compound, Flavor, Tag};

/// Hashing a state holds at most so many bytes for each that it took on the wire.
const HASHING_COST: usize = 32;

/// A compound of `name`, `states` and usually `version`, kept as it came.
#[derive(Clone)]
pub(super) struct State {
    root_name: Str,
    pub(super) nbt: Compound,
}

impl State {
    pub(super) fn new(nbt: Compound) -> Self {
        Self { root_name: Str::new(), nbt }
    }

    /// Reads a state and hashes it. States are hashed one at a time, so only the `longest` of a palette is
    /// charged for that.
    pub(super) fn read(
        flavor: Flavor,
        longest: &mut usize,
        reader: &mut Reader<'_>,
    ) -> Result<(BlockId, Self)> {
        let start = reader.position();
        let (root_name, nbt) = flavor.read_named(reader)?;
        let more = (reader.position() - start).saturating_sub(*longest);
        reader.charge(more.saturating_mul(HASHING_COST))?;
        *longest += more;
        let state = Self { root_name, nbt };
        // An offset from hashing would count in the hashed bytes, not in the input.
        let hash = state.hash().map_err(|error| Error::new(error.kind(), error.message()).at(start))?;
        Ok((hash, state))
    }

    pub(super) fn write(&self, flavor: Flavor, writer: &mut Writer<'_>) -> Result<()> {
        flavor.write_named(&self.root_name, &self.nbt, writer)
    }

    pub(super) fn hash(&self) -> Result<BlockId> {
        let invalid = |message| Error::new(ErrorKind::Invalid, message);
        let name = self.nbt.get_str("name").ok_or_else(|| invalid("the block state has no String `name`"))?;
        let states = match self.nbt.get("states") {
            Some(Tag::Compound(states)) => states,
            Some(_) => return Err(invalid("the block state's `states` isn't a Compound")),
            None => &Compound::new(),
        };
        // Some servers leave out the game's own namespace.
        if name.contains(':') {
            block_hash(name, states)
        } else {
            block_hash(&format!("minecraft:{name}"), states)
        }
    }
}
