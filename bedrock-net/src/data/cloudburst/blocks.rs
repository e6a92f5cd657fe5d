//! The block states, and the blocks that `StartGame` must define.

use std::collections::HashSet;

use bedrock_packets::Str;
use bedrock_packets::item::ItemRegistry;
use bedrock_packets::nbt::{Compound, RawNbt, Tag};
use bedrock_packets::world::CustomBlock;

use super::{Fault, ITEMS, PALETTE, mismatch};
use crate::BlockStates;
use crate::data::block_name;

/// Fewer than any game has. Indexes into a shorter palette wouldn't be a client's.
const FEW_STATES: usize = 10_000;

pub(super) fn states(palette: &Compound) -> Result<BlockStates, Fault> {
    let mut blocks = BlockStates::default();
    for (index, entry) in palette.get_list("blocks").ok_or("it has no list `blocks`")?.iter().enumerate() {
        let lacking = || format!("block {index} lacks `name`, `states` or `network_id`");
        let (name, states, stated) = block_fields(entry).ok_or_else(lacking)?;
        let hash = blocks.insert(name, states.clone())?.0.cast_signed();
        if hash != stated {
            let why = format!("block {index}, {name}, has the `network_id` {stated}, and its hash is {hash}");
            return Err(why.into());
        }
    }
    if blocks.iter().len() >= FEW_STATES {
        blocks.mark_as_whole();
    }
    Ok(blocks)
}

fn block_fields(entry: &Tag) -> Option<(&str, &Compound, i32)> {
    let entry = entry.as_compound()?;
    Some((entry.get_str("name")?, entry.get_compound("states")?, entry.get_int("network_id")?))
}

/// Every block is an item too, and the items with a negative id are all blocks.
pub(super) fn check(blocks: &BlockStates, registry: &ItemRegistry) -> Result<(), Fault> {
    let items: HashSet<String> = registry.items.iter().map(|item| block_name(&item.name)).collect();
    if let Some(block) = blocks.iter().find(|block| !items.contains(&*block.name)) {
        return Err(mismatch(&format!("{ITEMS} lacks its {}", block.name)));
    }
    let missing = registry
        .items
        .iter()
        .find(|item| item.id.0 < 0 && blocks.states_of(&block_name(&item.name)).next().is_none());
    missing.map_or(Ok(()), |item| Err(mismatch(&format!("it lacks {} of {ITEMS}", item.name))))
}

pub(super) fn definitions(file: Compound, blocks: &BlockStates) -> Result<Vec<CustomBlock>, Fault> {
    let define = |(name, definition): (Str, Tag)| {
        if blocks.states_of(&name).next().is_none() {
            return Err(mismatch(&format!("{PALETTE} lacks its {name}")));
        }
        let definition = definition.as_compound().ok_or_else(|| format!("{name} isn't a compound"))?;
        Ok(CustomBlock::default().with_definition(RawNbt::try_from(definition)?).with_name(name))
    };
    file.into_iter().map(define).collect()
}
