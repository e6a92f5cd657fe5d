//! Block ids that are indexes into the palette, and worlds that use them.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use bedrock_net::{ErrorKind, GameData, Inventory, JoinOptions, World};
use bedrock_packets::chunk::block_hash;
use bedrock_packets::inventory::ContainerKind;
use bedrock_packets::nbt::Compound;
use bedrock_packets::world::{CustomBlock, StartGame};
use bedrock_packets::{BlockId, BlockPos, Version};

use crate::crafting_data::full_checkout;
use crate::data::{DEEPSLATE, along_y, packet_folder, palette};
use crate::spawn::visit;
use crate::support::*;

const HASH: BlockId = BlockId(DEEPSLATE as u32);
const INDEX: u32 = 10_000;

/// A checkout with as many states as a game, of which deepslate along y is the last.
fn whole_game() -> GameData {
    static DATA: LazyLock<GameData> = LazyLock::new(|| {
        let state = |number: i32| {
            let states = Compound::new().with("number", number);
            let id = block_hash("minecraft:deepslate", &states).unwrap().0 as i32;
            (id, ("minecraft:deepslate", states, id))
        };
        let mut blocks = Vec::from_iter(BTreeMap::from_iter((0..INDEX as i32).map(state)).into_values());
        blocks.push(("minecraft:deepslate", along_y(), DEEPSLATE));
        let folder = full_checkout();
        fs::write(folder.path().join("block_palette.nbt"), palette(&blocks)).unwrap();
        GameData::from_cloudburst(folder).unwrap()
    });
    DATA.clone()
}

fn with_indexes() -> StartGame {
    StartGame::default().with_block_ids_are_hashes(false)
}

/// The blocks of the first icon, the first creative item and the first recipe's result, as a client gets them.
async fn blocks_sent(start: &StartGame, world: &World) -> [u32; 3] {
    let (seen, _) = visit(pair(limits()).await, start, world, JoinOptions::default()).await;
    let (creative, recipes) = (every!(CreativeContent in seen)[0], every!(CraftingData in seen)[0]);
    assert_eq!(creative.items[1].item.block, BlockId(0));
    [&creative.groups[0].icon, &creative.items[0].item, &recipes.shaped[0].results[0]]
        .map(|item| item.block.0)
}

async fn assert_refused(start: &StartGame, data: GameData, cause: &str) {
    let ((mut server, mut client), world) = (pair(limits()).await, World::new(data));
    let both = async { tokio::join!(server.start_game(start, &world), client.join(JoinOptions::default())) };
    assert_fails(soon(both).await.0, ErrorKind::Setting, cause);
}

#[test]
fn a_custom_block_takes_its_place_by_the_hash_of_its_name() {
    let mut blocks = whole_game().blocks;
    assert_eq!((blocks.index_of(HASH), blocks.at_index(INDEX).unwrap().id), (Some(INDEX), HASH));
    assert_eq!((blocks.index_of(BlockId(5)), blocks.at_index(INDEX + 1)), (None, None));

    // By FNV-1, deepslate is 0x133fc7e506a4f9a5, `my:lamp` is 0x10f64846fa70aa99 and `my:ore` is 0x6c09b1266a841441.
    let added = [("my:ore", 0), ("my:lamp", 1), ("my:lamp", 0)]
        .map(|(name, number)| blocks.insert(name, Compound::new().with("number", number)).unwrap());
    for (id, index) in added.into_iter().zip([INDEX + 3, 0, 1]).chain([(HASH, INDEX + 2)]) {
        assert_eq!((blocks.index_of(id), blocks.at_index(index).unwrap().id), (Some(index), id));
    }
}

#[test]
fn a_part_of_a_palette_has_no_indexes() {
    for data in [
        GameData::built_in(),
        GameData::from_cloudburst(full_checkout()).unwrap(),
        GameData::from_packets(packet_folder(), Version::V2168).unwrap(),
    ] {
        let first = data.blocks.iter().next().unwrap().id;
        assert_eq!((data.blocks.index_of(first), data.blocks.at_index(0)), (None, None));
    }
}

#[tokio::test]
async fn each_player_gets_the_kind_of_id_that_its_start_announces() {
    let world = World::new(whole_game());
    let printed = format!("{world:?}");
    for (start, id) in [(with_indexes(), INDEX), (StartGame::default(), HASH.0), (with_indexes(), INDEX)] {
        assert_eq!(blocks_sent(&start, &world).await, [id; 3]);
    }
    assert_eq!(format!("{world:?}"), printed, "the renumbered recipes are no part of it");
}

#[tokio::test]
async fn indexes_in_the_data_become_hashes() {
    let mut data = whole_game();
    let first = data.blocks.iter().next().unwrap().id;
    data.block_ids_are_indexes = true;
    data.creative_content.groups[0].icon.block = BlockId(0);
    data.creative_content.items[0].item.block = BlockId(INDEX);
    data.recipes.shaped[0].results[0].block = BlockId(INDEX);
    let world = World::new(data);
    assert_eq!(blocks_sent(&StartGame::default(), &world).await, [first.0, HASH.0, HASH.0]);
    assert_eq!(blocks_sent(&with_indexes(), &world).await, [0, INDEX, INDEX]);
}

#[test]
fn an_inventory_gives_an_item_by_name_the_kind_of_id_that_its_start_announces() {
    let indexed = |index| {
        let mut data = whole_game();
        (data.block_ids_are_indexes, data.creative_content.items[0].item.block) = (true, BlockId(index));
        data
    };
    let first = whole_game().blocks.iter().next().unwrap().id;
    for (data, start, expected) in [
        (whole_game(), with_indexes(), BlockId(INDEX)),
        (whole_game(), StartGame::default(), HASH),
        (indexed(INDEX), with_indexes(), BlockId(INDEX)),
        (indexed(INDEX), StartGame::default(), HASH),
        (indexed(0), StartGame::default(), first),
    ] {
        let [deepslate, spear] = ["minecraft:deepslate", "my:spear"].map(|name| data.item(name).unwrap());
        let mut items = Inventory::new(&World::new(data), &start);
        let sent = items.set(0, deepslate.clone()).unwrap().item;
        assert_eq!((sent.block, items.slots()[0].block), (expected, expected));

        // A stack that is mapped already, one with a block of the program's choice, and an item that is no block.
        for stack in [sent, deepslate.clone().with_block(BlockId(7)), spear] {
            assert_eq!(items.set(1, stack.clone()).unwrap().item.block, stack.block);
        }

        let mut chest = [deepslate.clone(), Default::default()];
        let opened = items.open(ContainerKind::Container, BlockPos::default(), &mut chest).unwrap().replies;
        assert_eq!(every!(InventoryContent in opened)[0].items[0].block, expected);
        chest[1] = deepslate;
        let shown = items.show(&mut chest).unwrap().unwrap().items;
        assert_eq!([shown[0].block, shown[1].block], [expected; 2]);
    }
}

#[test]
fn an_inventory_refuses_a_block_that_it_cannot_map() {
    let (world, cause) = (World::new(GameData::built_in()), "the block states aren't a whole game's");
    let (mut items, stone) =
        (Inventory::new(&world, &with_indexes()), world.data().item("minecraft:stone").unwrap());
    assert_fails(items.set(0, stone.clone()), ErrorKind::Setting, cause);
    assert_fails(
        items.open(ContainerKind::Container, BlockPos::default(), &mut [stone]),
        ErrorKind::Setting,
        cause,
    );
    assert!(items.slots()[0].is_empty() && !items.has_container());
}

#[tokio::test]
async fn ids_that_cannot_be_mapped_are_an_error() {
    let cause = "StartGame announces block indexes, the game data's items have hashes, and the block states \
        aren't a whole game's";
    assert_refused(&with_indexes(), GameData::from_cloudburst(full_checkout()).unwrap(), cause).await;
    let custom = with_indexes().with_custom_blocks([CustomBlock::default().with_name("my:block")]);
    assert_refused(&custom, whole_game(), "the block states lack its custom block my:block").await;
    let mut data = whole_game();
    data.recipes.shaped[0].results[0].block = BlockId(5);
    assert_refused(&with_indexes(), data, "the block states lack 5, the block of item -378").await;
}

#[tokio::test]
async fn a_world_with_indexes_goes_without_the_built_in_creative_inventory() {
    let start = with_indexes().with_custom_blocks([CustomBlock::default().with_name("my:block")]);
    let (seen, _) =
        visit(pair(limits()).await, &start, &World::new(GameData::built_in()), JoinOptions::default()).await;
    assert!(!every!(StartGame in seen)[0].block_ids_are_hashes);
    assert_eq!(every!(CreativeContent in seen)[0].items, []);
}

#[tokio::test]
async fn small_ids_in_packets_are_not_taken_for_hashes() {
    let load = |block: &[u8]| {
        let (folder, creative) =
            (packet_folder(), [b"\x91\x01\0\x01\x01\x0e\x01\0\0", block, b"\0\0"].concat());
        fs::write(folder.path().join("creative_content.bin"), creative).unwrap();
        GameData::from_packets(folder, Version::V2168).unwrap()
    };
    assert!(!load(b"\x80\x80\x80\x80\x01").block_ids_are_indexes && !load(b"\0").block_ids_are_indexes);
    let data = load(b"\x12");
    assert!(data.gaps(Version::V2168).join("\n").contains("block ids are indexes"));
    assert_refused(&StartGame::default(), data, "announces block hashes").await;
}
