//! Finds each block state of one game in another.

use std::collections::HashMap;
use std::fmt;

use bedrock_packets::{BlockId, Packet};

use super::STAND_INS;
use crate::{BlockState, BlockStates, Error, ErrorKind, Result};

/// How a world numbers its block states, as `block_ids_are_hashes` in its `StartGame` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockIds {
    /// By the hash of the name and the states.
    Hashes,
    /// By the place among all the game's states.
    Indexes,
}

#[derive(Clone)]
pub(crate) struct BlockMap {
    /// `None` for a block that the other game lacks.
    ids: HashMap<BlockId, Option<BlockId>>,
    keeps_unknown: bool,
    pub(super) stand_in: BlockId,
}

type Palette<'a> = (&'a BlockStates, BlockIds);

impl BlockMap {
    pub(crate) fn new(from: Palette<'_>, to: Palette<'_>) -> Result<Self> {
        let has_ids = |palette: Palette<'_>| palette.1 == BlockIds::Hashes || palette.0.at_index(0).is_some();
        if !(has_ids(from) && has_ids(to)) {
            let message = "block ids by index need game data that has all the game's block states";
            return Err(Error::new(ErrorKind::Setting, message));
        }
        Ok(Self::of(from, to))
    }

    pub(super) fn of_hashes(from: &BlockStates, to: &BlockStates) -> Self {
        Self::of((from, BlockIds::Hashes), (to, BlockIds::Hashes))
    }

    fn of(from: Palette<'_>, to: Palette<'_>) -> Self {
        let pair =
            |state| Some((id_in(from, state)?, nearest(state, to.0).and_then(|found| id_in(to, found))));
        let stand_in = STAND_INS.into_iter().find_map(|name| id_in(to, to.0.states_of(name).next()?));
        let keeps_unknown = from.1 == BlockIds::Hashes && to.1 == BlockIds::Hashes;
        let ids = from.0.iter().filter_map(pair).filter(|(id, found)| !keeps_unknown || *found != Some(*id));
        Self { ids: ids.collect(), keeps_unknown, stand_in: stand_in.unwrap_or_default() }
    }

    pub(super) fn get(&self, id: BlockId) -> BlockId {
        self.ids.get(&id).copied().unwrap_or(self.keeps_unknown.then_some(id)).unwrap_or(self.stand_in)
    }

    pub(super) fn apply(&self, packet: &mut Packet) -> Result<()> {
        Ok(packet.map_block_ids(|id| self.get(id))?)
    }
}

fn id_in((states, ids): Palette<'_>, state: &BlockState) -> Option<BlockId> {
    match ids {
        BlockIds::Hashes => Some(state.id),
        BlockIds::Indexes => states.index_of(state.id).map(BlockId),
    }
}

/// Of states that have as much in common, the first counts. The game lists a new property's default first, as a rule.
fn nearest<'a>(state: &BlockState, among: &'a BlockStates) -> Option<&'a BlockState> {
    let differences = |other: &&BlockState| {
        state.states.iter().filter(|(key, value)| other.states.get(key) != Some(value)).count()
    };
    let same = among.state(state.id).filter(|same| same.name == state.name);
    same.or_else(|| among.states_of(&state.name).min_by_key(differences))
}

impl fmt::Debug for BlockMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BlockMap").field("len", &self.ids.len()).finish_non_exhaustive()
    }
}
