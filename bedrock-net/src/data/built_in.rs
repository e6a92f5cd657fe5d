//! The few things that a flat world is made of.

use std::sync::LazyLock;

use bedrock_packets::biome::Biome;
use bedrock_packets::chunk::{BiomeId, Column, Layout, block_hash};
use bedrock_packets::item::{
    CreativeCategory, CreativeContent, CreativeGroup, CreativeItem, ItemDefinition, ItemInstance, ItemVersion,
};
use bedrock_packets::nbt::{Compound, RawNbt, TagList};
use bedrock_packets::terrain::LevelChunk;
use bedrock_packets::{ChunkPos, Color};

use super::{BlockStates, GameData};
use crate::Result;

/// Blocks with no states, and their ids as items.
const PLAIN_BLOCKS: [(&str, i16); 4] =
    [("minecraft:air", -158), ("minecraft:stone", 1), ("minecraft:grass_block", 2), ("minecraft:dirt", 3)];
const BEDROCK: (&str, i16) = ("minecraft:bedrock", 7);

pub(super) fn data() -> GameData {
    let mut data = GameData { blocks: blocks(), ..GameData::default() };
    let item = |(name, id): (&str, i16)| {
        ItemDefinition::default().with_name(name).with_id(id).with_version(ItemVersion::None)
    };
    data.items.items = PLAIN_BLOCKS.into_iter().chain([BEDROCK]).map(item).collect();
    data.creative_content = creative_content(&data);

    let plains = Biome::default().with_temperature(0.8).with_downfall(0.4).with_has_rain(true);
    let plains = plains.with_depth(0.125).with_scale(0.05);
    data.biomes.biomes = vec![(0, plains.with_map_water_color(Color::from_argb(165, 68, 175, 245)))];
    data.biomes.strings = vec!["minecraft:plains".into()];

    let actors =
        Compound::new().with("idlist", TagList::from([Compound::new().with("id", "minecraft:player")]));
    #[expect(clippy::expect_used, reason = "it is built from this file's constants alone")]
    let identifiers = RawNbt::try_from(actors).expect("the built-in actors encode");
    data.actors.identifiers = identifiers;
    data
}

/// Each item must be in a group, which gives its tab. The items of a group with no name don't fold.
fn creative_content(data: &GameData) -> CreativeContent {
    let stacks = data.items.items.iter().map(|item| data.one_of(item)).filter(|one| !one.is_empty());
    let items = (1..).zip(stacks).map(|(id, one)| {
        CreativeItem::default().with_id(id).with_item(ItemInstance::new(one.id, 1).with_block(one.block))
    });
    let group = CreativeGroup::default().with_category(CreativeCategory::Nature);
    CreativeContent::default().with_groups([group]).with_items(items.collect::<Vec<_>>())
}

/// A chunk of the overworld for a flat world of plains, with grass at the height 63.
///
/// Its blocks are in every game's data, and their ids are hashes.
#[must_use]
pub fn flat_chunk(position: ChunkPos) -> LevelChunk {
    FLAT.1.clone().with_position(position)
}

/// The blocks of a [`flat_chunk`], to build on.
#[must_use]
pub fn flat_column() -> Column {
    FLAT.0.clone()
}

#[expect(clippy::expect_used, reason = "it is built from this file's constants alone")]
static FLAT: LazyLock<(Column, LevelChunk)> =
    LazyLock::new(|| build_flat().expect("the flat chunk fits the overworld"));

fn build_flat() -> Result<(Column, LevelChunk)> {
    const PLAINS: BiomeId = BiomeId(1);

    let [air, stone, grass, dirt] = PLAIN_BLOCKS.map(|(name, _)| block_hash(name, &Compound::new()));
    let (air, bedrock) = (air?, block_hash(BEDROCK.0, &Compound::new().with("infiniburn_bit", false))?);
    let mut column = Column::new(Layout::overworld(air), PLAINS);
    // The air is there because game 1.26.60 is said to want every sub-chunk.
    for (heights, block) in
        [(-64..-63, bedrock), (-63..60, stone?), (60..63, dirt?), (63..64, grass?), (64..320, air)]
    {
        column.fill(heights, block)?;
    }
    let chunk = LevelChunk::of(&column)?;
    Ok((column, chunk))
}

pub(super) fn blocks() -> BlockStates {
    let plain = PLAIN_BLOCKS.map(|(name, _)| (name, Compound::new()));
    let bedrock = [false, true].map(|burns| (BEDROCK.0, Compound::new().with("infiniburn_bit", burns)));
    let mut blocks = BlockStates::default();
    for (name, states) in plain.into_iter().chain(bedrock) {
        #[expect(clippy::expect_used, reason = "it is built from this file's constants alone")]
        blocks.insert(name, states).expect("the built-in blocks have different hashes");
    }
    blocks
}
