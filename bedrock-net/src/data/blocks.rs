//! Block states, and their ids.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::sync::OnceLock;

use bedrock_packets::chunk::block_hash;
use bedrock_packets::nbt::Compound;
use bedrock_packets::{BlockId, Str};

use super::order::Order;
use crate::{Error, ErrorKind, Result};

/// One state of a block.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlockState {
    /// The hash, for a world whose `StartGame` has `block_ids_are_hashes`, as it does by default.
    pub id: BlockId,
    /// Such as `minecraft:oak_log`.
    pub name: Str,
    /// Such as `{pillar_axis: "y"}`.
    pub states: Compound,
}

/// The block states of a game.
///
/// ```
/// use bedrock_net::GameData;
/// use bedrock_packets::nbt::Compound;
///
/// let blocks = GameData::built_in().blocks;
/// let bedrock = blocks.id("minecraft:bedrock", &Compound::new().with("infiniburn_bit", false)).unwrap();
/// assert_eq!(blocks.state(bedrock).unwrap().name, "minecraft:bedrock");
/// assert_eq!(blocks.id("minecraft:bedrock", &Compound::new()), None);
/// ```
#[derive(Clone, Default)]
pub struct BlockStates {
    states: Vec<BlockState>,
    by_id: HashMap<BlockId, usize>,
    by_name: HashMap<Box<str>, Vec<usize>>,
    /// Whether these are all of a game's states, so that their indexes are a client's too.
    is_whole: bool,
    /// It is made when it is first needed, and again after a state is added.
    order: OnceLock<Order>,
}

impl BlockStates {
    /// The id of a block with exactly these states, in any order, if the game has it. A flag is a Byte, a number an Int
    /// and a word a String.
    #[must_use]
    pub fn id(&self, name: &str, states: &Compound) -> Option<BlockId> {
        let found = self.state(block_hash(name, states).ok()?)?;
        found.is(name, states).then_some(found.id)
    }

    /// The name and the states that an id stands for.
    #[must_use]
    pub fn state(&self, id: BlockId) -> Option<&BlockState> {
        self.states.get(*self.by_id.get(&id)?)
    }

    /// The id that a state has in a world whose `StartGame` doesn't have `block_ids_are_hashes`.
    ///
    /// It is `None` for a hash that the game lacks. It is always `None` unless the states are a whole game's, as those
    /// from [`from_cloudburst`](crate::GameData::from_cloudburst) are, since each index depends on all the others.
    #[must_use]
    pub fn index_of(&self, id: BlockId) -> Option<u32> {
        self.order()?.indexes.get(*self.by_id.get(&id)?).copied()
    }

    /// The state that an [index](Self::index_of) stands for, if the states are a whole game's.
    #[must_use]
    pub fn at_index(&self, index: u32) -> Option<&BlockState> {
        self.states.get(*self.order()?.places.get(usize::try_from(index).ok()?)?)
    }

    /// All the states of one block, in the order in which they were added.
    pub fn states_of(&self, name: &str) -> impl Iterator<Item = &BlockState> + use<'_> {
        self.by_name.get(name).into_iter().flatten().filter_map(|index| self.states.get(*index))
    }

    /// All the states, in the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &BlockState> {
        self.states.iter()
    }

    /// Adds a state, such as one of a custom block, unless it is there already. It gives the id.
    ///
    /// The indexes of other states may change, as they do in the game. For them to be right, add all the states of a
    /// custom block, in the order in which the game numbers them.
    ///
    /// # Errors
    ///
    /// If another state has the same hash, or this one cannot be written as NBT.
    pub fn insert(&mut self, name: impl Into<Str>, states: Compound) -> Result<BlockId> {
        let name = name.into();
        let id = block_hash(&name, &states)?;
        match self.by_id.entry(id) {
            Entry::Vacant(entry) => {
                entry.insert(self.states.len());
                self.by_name.entry((*name).into()).or_default().push(self.states.len());
                self.states.push(BlockState { id, name, states });
                self.order.take();
            }
            Entry::Occupied(entry) => {
                if let Some(other) = self.states.get(*entry.get()).filter(|other| !other.is(&name, &states)) {
                    let message =
                        format_args!("{name} {states} has the hash of {} {}", other.name, other.states);
                    return Err(Error::new(ErrorKind::Setting, message));
                }
            }
        }
        Ok(id)
    }

    pub(super) fn mark_as_whole(&mut self) {
        self.is_whole = true;
    }

    fn order(&self) -> Option<&Order> {
        self.is_whole.then(|| self.order.get_or_init(|| Order::of(&self.states)))
    }
}

impl BlockState {
    fn is(&self, name: &str, states: &Compound) -> bool {
        let has = |(key, value): &(Str, _)| self.states.get(key) == Some(value);
        self.name == name && self.states.len() == states.len() && states.iter().all(has)
    }
}

impl fmt::Debug for BlockStates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BlockStates").field("len", &self.states.len()).finish_non_exhaustive()
    }
}
