//! Items by name.

use bedrock_packets::item::{ItemDefinition, ItemStack, RawUserData};
use bedrock_packets::{BlockId, WideItemId};

use super::GameData;

/// The ids of blocks as items are all below this.
const FIRST_PLAIN_ITEM: i16 = 256;

/// No NBT, two empty lists and a blocking tick of 0.
const SHIELD_USER_DATA: &[u8] = &[0; 18];

impl GameData {
    /// One of the item with this name, if the game has it. Air is an empty slot. It searches all the items, so keep a
    /// stack that you need often.
    ///
    /// Its block is the one that it has in the creative inventory, where doors, beds and signs have none. A block that
    /// isn't listed there has its first state, or 0 if [`blocks`](Self::blocks) lacks it. The id is a hash, unless
    /// [`block_ids_are_indexes`](Self::block_ids_are_indexes). An [`Inventory`](crate::Inventory) maps it to the kind
    /// that its player was announced.
    ///
    /// ```
    /// let data = bedrock_net::GameData::built_in();
    /// let stone = data.item("minecraft:stone").unwrap();
    /// assert_eq!(data.blocks.state(stone.block).unwrap().name, "minecraft:stone");
    /// assert_eq!(data.item("stone"), None);
    /// ```
    #[must_use]
    pub fn item(&self, name: &str) -> Option<ItemStack> {
        self.items.items.iter().find(|item| item.name == name).map(|item| self.one_of(item))
    }

    pub(super) fn one_of(&self, item: &ItemDefinition) -> ItemStack {
        let one = ItemStack::new(item.id, 1);
        match &*item.name {
            // The registry gives air an id, but a slot has 0 for it.
            "minecraft:air" => ItemStack::default(),
            "minecraft:shield" => one.with_user_data(RawUserData::from_bytes(SHIELD_USER_DATA.to_vec())),
            _ => one.with_block(self.block_of(item).unwrap_or_default()),
        }
    }

    fn block_of(&self, item: &ItemDefinition) -> Option<BlockId> {
        let id = WideItemId::from(item.id);
        if let Some(listed) = self.creative_content.items.iter().find(|listed| listed.item.id == id) {
            return Some(listed.item.block);
        }
        if item.id.0 >= FIRST_PLAIN_ITEM {
            return None;
        }
        let hash = self.blocks.states_of(&block_name(&item.name)).next()?.id;
        if self.block_ids_are_indexes { self.blocks.index_of(hash).map(BlockId) } else { Some(hash) }
    }
}

/// Some blocks, such as doors, are `minecraft:item.NAME` as items.
pub(crate) fn block_name(item: &str) -> String {
    item.replace(":item.", ":")
}
