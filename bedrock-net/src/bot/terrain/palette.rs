//! What a server's block ids stand for.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::Arc;

use bedrock_packets::chunk::block_hash;
use bedrock_packets::item::CreativeContent;
use bedrock_packets::nbt::Compound;
use bedrock_packets::world::StartGame;
use bedrock_packets::{BlockId, ItemId};

use crate::bot::Items;
use crate::data::{add_custom_block, block_name, is_custom};
use crate::error::excerpt;
use crate::{BlockStates, Error, ErrorKind, GameData, Result};

/// The hash that the game reserves for `minecraft:unknown`.
const UNKNOWN: BlockId = BlockId(u32::MAX - 1);

/// Turns a server's ids into hashes, and knows the states of its blocks.
pub(super) struct Palette {
    data: Arc<GameData>,
    /// The data's states and those of the server's own blocks, if it has any.
    extended: Option<BlockStates>,
    has_indexes: bool,
    /// Why the server's indexes aren't those of the states.
    mismatch: Option<Error>,
    is_compared: bool,
}

impl Palette {
    pub(super) fn new(data: Arc<GameData>) -> Self {
        Self { data, extended: None, has_indexes: false, mismatch: None, is_compared: false }
    }

    pub(super) fn states(&self) -> &BlockStates {
        self.extended.as_ref().unwrap_or(&self.data.blocks)
    }

    /// Among hashes, a block whose states cannot be worked out only has no name. Among indexes it moves the others.
    pub(super) fn start(&mut self, start: &StartGame) {
        *self = Self { has_indexes: !start.block_ids_are_hashes, ..Self::new(self.data.clone()) };
        let (known, mut values) = (&self.data.blocks, 0);
        let (mut defined, mut lacking) = (HashSet::new(), None);
        for block in &start.custom_blocks {
            if defined.insert(&*block.name) && known.states_of(&block.name).next().is_none() {
                let states = self.extended.get_or_insert_with(|| known.clone());
                if let Err(fault) = add_custom_block(states, block, &mut values) {
                    lacking.get_or_insert_with(|| {
                        mismatch(format_args!("lacks the block {}, of which {fault}", excerpt(&block.name)))
                    });
                }
            }
        }
        if self.has_indexes {
            let few = known.at_index(0).is_none().then(|| mismatch("has only a few blocks"));
            self.mismatch = few.or(lacking).or_else(|| self.undefined(&defined));
        }
    }

    /// A block that exists only where a server defines it takes up indexes only there.
    fn undefined(&self, defined: &HashSet<&str>) -> Option<Error> {
        let custom = self.data.blocks.iter().map(|state| &*state.name).filter(|name| is_custom(name));
        let mut optional = custom.chain(self.data.block_definitions.iter().map(|block| &*block.name));
        let name = optional.find(|name| !defined.contains(name))?;
        Some(mismatch(format_args!("has {name}, which the server doesn't define")))
    }

    /// Fails if the server's indexes cannot be read. No packet says which game's they are, but every block is an item
    /// too, so the first call compares the data with the server's registry.
    pub(super) fn check(&mut self, items: &Items) -> Result<()> {
        if self.has_indexes && !self.is_compared && self.mismatch.is_none() {
            (self.mismatch, self.is_compared) = (self.compare(items), true);
        }
        self.mismatch.clone().map_or(Ok(()), Err)
    }

    fn compare(&self, items: &Items) -> Option<Error> {
        // The items with a negative id are all blocks.
        let theirs = items.names().filter(|(id, name)| id.0 < 0 && !is_custom(name));
        let lacking = theirs
            .map(|(_, name)| block_name(name))
            .filter(|it| self.states().states_of(it).next().is_none());
        if let Some(name) = lacking.min() {
            return Some(mismatch(format_args!("is of an older game, since it lacks {}", excerpt(&name))));
        }
        let theirs: HashSet<String> = items.names().map(|(_, name)| block_name(name)).collect();
        let mut ours = self.data.blocks.iter().map(|state| &*state.name).filter(|name| !is_custom(name));
        let name = ours.find(|name| !theirs.is_empty() && !theirs.contains(*name))?;
        Some(mismatch(format_args!("is of a newer game, since the server lacks {name}")))
    }

    /// Two games can have the same blocks with other states, which moves the indexes. The creative inventory shows that,
    /// since it gives an index with each block. A few may differ in any case, where an item places another block.
    pub(super) fn compare_indexes(&mut self, content: &CreativeContent, items: &Items) -> Result<()> {
        if !self.has_indexes || self.mismatch.is_some() {
            return Ok(());
        }
        let stacks = content.items.iter().map(|entry| &entry.item).filter(|stack| stack.block.0 != 0);
        let agreements = Vec::from_iter(stacks.filter_map(|stack| {
            let name = block_name(items.name(ItemId::try_from(stack.id).ok()?)?);
            self.states().states_of(&name).next()?;
            Some(self.states().at_index(stack.block.0)?.name == *name)
        }));
        let (wrong, all) = (agreements.iter().filter(|agrees| !**agrees).count(), agreements.len());
        if wrong > all.div_ceil(20) {
            let why =
                format_args!("has other indexes for {wrong} of the {all} blocks in its creative inventory");
            self.mismatch = Some(mismatch(why));
        }
        self.mismatch.clone().map_or(Ok(()), Err)
    }

    /// The id that the server has for air.
    pub(super) fn air(&self) -> Result<BlockId> {
        let hash = block_hash("minecraft:air", &Compound::new())?;
        Ok(if self.has_indexes { self.states().index_of(hash).map_or(hash, BlockId) } else { hash })
    }

    /// Turns the ids that `visit` shows it into hashes. One that stands for nothing becomes [`UNKNOWN`], and is an error.
    pub(super) fn to_hashes(&self, visit: impl FnOnce(&mut dyn FnMut(BlockId) -> BlockId)) -> Result<()> {
        let (states, mut beyond) = (self.states(), None);
        if self.has_indexes {
            // A payload that names its blocks by NBT has hashes in any world.
            visit(&mut |id| {
                let state = states.at_index(id.0).or_else(|| states.state(id));
                if state.is_none() {
                    beyond = Some(id);
                }
                state.map_or(UNKNOWN, |state| state.id)
            });
        }
        beyond.map_or(Ok(()), |id| Err(mismatch(format_args!("has no block with the index {id}"))))
    }
}

fn mismatch(why: impl Display) -> Error {
    let message = format_args!(
        "the server numbers its blocks by index, and the bot's game data {why}: give the sight that game's data from \
         `GameData::from_cloudburst`, or use `Sight::without_terrain`"
    );
    Error::new(ErrorKind::Setting, message)
}
