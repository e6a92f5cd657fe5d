//! Blocks and items, from one game to another.

use bedrock_net::{BlockIds, ErrorKind, GameData, IdMap, flat_column};
use bedrock_packets::chunk::Column;
use bedrock_packets::crafting::{CraftingData, Ingredient, IngredientItem, ShapelessRecipe};
use bedrock_packets::item::{CreativeItem, ItemDefinition, ItemInstance};
use bedrock_packets::nbt::Compound;
use bedrock_packets::terrain::LevelChunk;
use bedrock_packets::text::Text;
use bedrock_packets::{BlockId, ItemId, Packet, PacketType};

use crate::data::corpus;
use crate::support::*;

pub fn stairs(data: &mut GameData, facing: i32, corner: Option<&str>) -> BlockId {
    let states = corner
        .into_iter()
        .fold(Compound::new().with("weirdo_direction", facing), |it, corner| it.with("corner", corner));
    data.blocks.insert("minecraft:oak_stairs", states).unwrap()
}

/// An older game, and a newer one whose stairs have corners, which has moss, and whose dirt is the item 9.
pub fn games() -> [GameData; 2] {
    let (mut older, mut newer) = (GameData::built_in(), GameData::built_in());
    for facing in 0..4 {
        stairs(&mut older, facing, None);
        _ = ["none", "inner_left"].map(|corner| stairs(&mut newer, facing, Some(corner)));
    }
    newer.blocks.insert("minecraft:moss_block", Compound::new()).unwrap();
    newer.items.items.iter_mut().find(|item| item.name == "minecraft:dirt").unwrap().id = ItemId(9);
    newer.creative_content.items[2].item.id = 9.into();
    newer.items.items.push(ItemDefinition::default().with_name("minecraft:moss_block").with_id(3));
    newer.creative_content.items.push(CreativeItem::default().with_id(5).with_item(ItemInstance::new(3, 1)));
    [older, newer]
}

pub fn block(data: &GameData, name: &str) -> BlockId {
    data.blocks.states_of(name).next().unwrap().id
}

#[test]
fn a_state_becomes_the_nearest_of_its_block_or_else_a_stand_in() {
    let [mut older, mut newer] = games();
    let (down, up) = (IdMap::new(&newer, &older), IdMap::new(&older, &newer));
    let (stone, moss) = (block(&older, "minecraft:stone"), block(&newer, "minecraft:moss_block"));
    assert_eq!(down.block(stairs(&mut newer, 2, Some("inner_left"))), stairs(&mut older, 2, None));
    assert_eq!(up.block(stairs(&mut older, 3, None)), stairs(&mut newer, 3, Some("none")));
    assert_eq!([stone, moss, BlockId(77)].map(|id| down.block(id)), [stone, stone, BlockId(77)]);
    assert_eq!([1, 9, 3].map(|id| down.item(ItemId(id)).0), [1, 3, 1]);

    let own = down.with_stand_ins(BlockId(5), ItemId(6));
    assert_eq!(
        (own.block(moss), own.item(ItemId(3)), own.item(ItemId(9))),
        (BlockId(5), ItemId(6), ItemId(3))
    );
    assert!(
        own.reaches(LevelChunk::ID) && !own.reaches(Text::ID) && !IdMap::default().reaches(LevelChunk::ID)
    );
    let by_index = IdMap::between((&newer, BlockIds::Indexes), (&older, BlockIds::Hashes));
    assert_fails(by_index, ErrorKind::Setting, "all the game's block states");
}

#[test]
fn the_creative_inventory_and_the_recipes_lose_what_the_other_game_lacks() {
    let [older, newer] = games();
    let map = IdMap::new(&newer, &older);
    let mut creative = Packet::from(newer.creative_content);
    map.apply(&mut creative).unwrap();
    assert_eq!(creative, older.creative_content.into());

    let recipe = |from: &str, to: i32| {
        let ingredient = Ingredient::default().with_item(IngredientItem::Name(from.into()));
        ShapelessRecipe::default().with_ingredients([ingredient]).with_results(vec![ItemInstance::new(to, 1)])
    };
    let all = [recipe("minecraft:stone", 3), recipe("minecraft:stone", 9), recipe("minecraft:moss_block", 1)];
    let mut recipes = Packet::from(CraftingData::default().with_shapeless(all));
    map.apply(&mut recipes).unwrap();
    assert_eq!(recipes, CraftingData::default().with_shapeless([recipe("minecraft:stone", 3)]).into());
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn a_real_games_indexes_become_its_hashes_and_back() {
    let data = GameData::from_cloudburst(corpus("cloudburst-1.26.40")).unwrap();
    let (indexes, hashes) = ((&data, BlockIds::Indexes), (&data, BlockIds::Hashes));
    let (down, up) = (IdMap::between(indexes, hashes).unwrap(), IdMap::between(hashes, indexes).unwrap());
    for (index, state) in (0..).map(BlockId).zip(data.blocks.iter()) {
        assert_eq!((down.block(index), up.block(state.id)), (state.id, index));
    }
    assert_eq!(down.block(BlockId(17_499)), block(&data, "minecraft:info_update"));

    let mut chunk = Packet::from(LevelChunk::of(&flat_column()).unwrap());
    up.apply(&mut chunk).unwrap();
    let Packet::LevelChunk(chunk) = chunk else { panic!() };
    let column = Column::decode(&chunk.payload, chunk.sub_chunk_count, flat_column().layout()).unwrap();
    assert_eq!(
        data.blocks.at_index(column.block([0, 63, 0]).unwrap().0).unwrap().name,
        "minecraft:grass_block"
    );
}
