//! Items as the creative inventory and the recipes name them.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bedrock_packets::item::{ItemDefinition, ItemInstance};
use bedrock_packets::nbt::{Compound, Flavor};
use bedrock_packets::{BlockId, WideItemId};
use serde::Deserialize;
use serde_json::Value;

use super::{Fault, ITEMS, PALETTE, compound, mismatch};
use crate::GameData;

/// The game's bounds.
pub(super) const COUNTS: RangeInclusive<u16> = 1..=64;
pub(super) const AUX_VALUES: RangeInclusive<u16> = 0..=32767;

#[derive(Deserialize)]
struct StackJson {
    id: String,
    count: Option<u16>,
    damage: Option<u16>,
    nbt_b64: Option<String>,
    block_state_b64: Option<String>,
}

/// The game data that has been loaded so far, with its items by name.
pub(super) struct Catalog<'a> {
    data: &'a GameData,
    items: HashMap<&'a str, &'a ItemDefinition>,
}

impl<'a> Catalog<'a> {
    pub(super) fn new(data: &'a GameData) -> Self {
        Self { data, items: data.items.items.iter().map(|item| (&*item.name, item)).collect() }
    }

    pub(super) fn definition(&self, name: &str) -> Result<&'a ItemDefinition, Fault> {
        self.items.get(name).copied().ok_or_else(|| mismatch(&format!("{ITEMS} lacks {name}")))
    }

    pub(super) fn id(&self, name: &str) -> Result<WideItemId, Fault> {
        Ok(self.definition(name)?.id.into())
    }

    /// An item of the creative inventory, which has a block only if the file gives it one.
    pub(super) fn creative_item(&self, entry: &Value) -> Result<ItemInstance, Fault> {
        let json = StackJson::deserialize(entry)?;
        Ok(self.instance(&json)?.with_block(self.stated_block(&json)?.unwrap_or_default()))
    }

    /// The result of a recipe, whose block the file leaves out.
    pub(super) fn result(&self, entry: &Value) -> Result<ItemInstance, Fault> {
        let json = StackJson::deserialize(entry)?;
        let mut item = self.instance(&json)?;
        item.block = self.stated_block(&json)?.unwrap_or(item.block);
        Ok(item)
    }

    fn instance(&self, json: &StackJson) -> Result<ItemInstance, Fault> {
        let one = self.data.one_of(self.definition(&json.id)?);
        if one.is_empty() {
            return Ok(ItemInstance::default());
        }
        let mut item = ItemInstance::new(one.id, within("count", json.count.unwrap_or(1), COUNTS)?)
            .with_aux(within("damage", json.damage.unwrap_or(0), AUX_VALUES)?.into())
            .with_block(one.block)
            .with_user_data(one.user_data);
        if let Some(text) = &json.nbt_b64 {
            let nbt = decode("nbt_b64", text)?;
            item.user_data.edit(|data| data.nbt = Some(nbt))?;
        }
        Ok(item)
    }

    fn stated_block(&self, json: &StackJson) -> Result<Option<BlockId>, Fault> {
        let Some(text) = &json.block_state_b64 else { return Ok(None) };
        let block = decode("block_state_b64", text)?;
        let fields = block.get_str("name").zip(block.get_compound("states"));
        let (name, states) = fields.ok_or("`block_state_b64` lacks `name` or `states`")?;
        let id = self.data.blocks.id(name, states);
        id.map(Some).ok_or_else(|| mismatch(&format!("{PALETTE} lacks {name} {states}")))
    }
}

fn decode(key: &str, text: &str) -> Result<Compound, Fault> {
    let bytes = STANDARD.decode(text).map_err(|error| format!("`{key}` isn't base64: {error}"))?;
    compound(Flavor::LittleEndian, &bytes).map_err(|fault| format!("`{key}` isn't NBT: {fault}").into())
}

pub(super) fn within(key: &str, value: u16, range: RangeInclusive<u16>) -> Result<u16, Fault> {
    if !range.contains(&value) {
        return Err(format!("the `{key}` {value} is outside the range {range:?}").into());
    }
    Ok(value)
}
