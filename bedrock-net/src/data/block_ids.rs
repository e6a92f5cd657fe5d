//! The block ids in the creative inventory, the recipes and the items by name, which are either hashes or indexes.

use bedrock_packets::crafting::CraftingData;
use bedrock_packets::item::{CreativeContent, ItemInstance, ItemStack};
use bedrock_packets::{BlockId, WideItemId};
use wire_core::Visit;

use super::GameData;
use crate::{Error, ErrorKind, Result};

/// No palette has this many states, and only one hash in 4,096 is as small.
const MAX_INDEX: u32 = 1 << 20;

/// A copy of the packets that hold block ids, with hashes for indexes or indexes for hashes.
#[derive(Default)]
pub(crate) struct Renumbered {
    pub(crate) creative_content: CreativeContent,
    pub(crate) recipes: CraftingData,
}

impl GameData {
    /// Sets `block_ids_are_indexes` by what the server's `StartGame` said or, without one, by the ids' sizes.
    pub(super) fn note_block_ids(&mut self, are_hashes: Option<bool>) {
        let mut greatest = 0;
        let mut note = |item: &mut ItemInstance| greatest = greatest.max(item.block.0);
        self.creative_content.visit(&mut note);
        self.recipes.visit(&mut note);
        self.block_ids_are_indexes = greatest != 0 && !are_hashes.unwrap_or(greatest > MAX_INDEX);
    }

    /// Gives the packets with the other kind of id, or `None` if they have no blocks.
    pub(crate) fn renumbered(&self) -> Result<Option<Renumbered>> {
        // Nobody chose the built-in creative inventory, so it mustn't keep a world from having indexes.
        if self.creative_content == Self::built_in().creative_content
            && self.blocks.at_index(0).is_none()
            && self.recipes == CraftingData::default()
        {
            return Ok(Some(Renumbered::default()));
        }
        let mut copy =
            Renumbered { creative_content: self.creative_content.clone(), recipes: self.recipes.clone() };
        let first = self.item_of_index_0();
        let mut outcome = Ok(false);
        let mut renumber = |item: &mut ItemInstance| {
            if outcome.is_ok() && (item.block.0 != 0 || Some(item.id) == first) {
                match self.other_id(item.id, item.block) {
                    Ok(id) => (item.block, outcome) = (id, Ok(true)),
                    Err(error) => outcome = Err(error),
                }
            }
        };
        copy.creative_content.visit(&mut renumber);
        copy.recipes.visit(&mut renumber);
        Ok(outcome?.then_some(copy))
    }

    /// Gives a stack the kind of id that a player was announced, if it has the block that [`item`](Self::item) gave it.
    /// Any other block is taken to be of that kind already, so a second call changes nothing.
    pub(crate) fn renumber(&self, stack: &mut ItemStack, wants_indexes: bool) -> Result<()> {
        if wants_indexes == self.block_ids_are_indexes || stack.is_empty() {
            return Ok(());
        }
        let item = self.items.items.iter().find(|item| item.id == stack.id);
        if item.is_some_and(|item| self.one_of(item).block == stack.block)
            && (stack.block.0 != 0 || Some(stack.id.into()) == self.item_of_index_0())
        {
            stack.block = self.other_id(stack.id.into(), stack.block)?;
        }
        Ok(())
    }

    /// Among indexes, 0 stands both for no block and for the first state, so the item tells which.
    fn item_of_index_0(&self) -> Option<WideItemId> {
        let first = self.blocks.at_index(0).filter(|_| self.block_ids_are_indexes)?;
        self.item(&first.name).map(|item| item.id.into())
    }

    fn other_id(&self, item: WideItemId, block: BlockId) -> Result<BlockId> {
        let other = if self.block_ids_are_indexes {
            self.blocks.at_index(block.0).map(|state| state.id)
        } else {
            self.blocks.index_of(block).map(BlockId)
        };
        other.ok_or_else(|| self.cannot_renumber(item, block))
    }

    fn cannot_renumber(&self, item: WideItemId, block: BlockId) -> Error {
        let cause = match self.blocks.at_index(0) {
            Some(_) => format!("the block states lack {block}, the block of item {item}"),
            None => "the block states aren't a whole game's".into(),
        };
        let (ours, wanted) =
            if self.block_ids_are_indexes { ("indexes", "hashes") } else { ("hashes", "indexes") };
        let message = format_args!(
            "StartGame announces block {wanted}, the game data's items have {ours}, and {cause}"
        );
        Error::new(ErrorKind::Setting, message)
    }
}
