//! Columns, sub-chunks on request, the cache, and the view.

use bedrock_net::bot::{BlobCache, Sight};
use bedrock_net::{ErrorKind, GameData, Limit, flat_chunk, flat_column};
use bedrock_packets::block::{BlockActorData, BlockChange, UpdateBlock, UpdateSubChunkBlocks};
use bedrock_packets::chunk::{BiomeId, Column, Layout, blob_id, block_hash};
use bedrock_packets::nbt::{Compound, RawNbt, TagList};
use bedrock_packets::terrain::{
    CacheBlob, ClientCacheMissResponse, EncodedColumn, LevelChunk, NetworkChunkPublisherUpdate,
    SubChunkRequest,
};
use bedrock_packets::world::{
    ChangeDimension, CustomBlock, DimensionData, DimensionDefinition, Heights, StartGame,
};
use bedrock_packets::{BlockId, BlockPos, ChunkPos, Dimension, Packet};

use super::Fed;
use crate::support::*;

const HERE: ChunkPos = ChunkPos::new(0, 0);

pub fn id(name: &str) -> BlockId {
    crate::id_map::block(&GameData::built_in(), &format!("minecraft:{name}"))
}

fn view(x: i32, radius: u32) -> NetworkChunkPublisherUpdate {
    NetworkChunkPublisherUpdate::default().with_center([x, 64, 0]).with_radius(radius * 16)
}

fn update(position: [i32; 3], name: &str) -> UpdateBlock {
    UpdateBlock::default().with_position(position).with_block(id(name))
}

/// Flat land with a sign's NBT at 1, 63, 2.
fn signed() -> Column {
    let mut column = flat_column();
    column.block_actors.insert([1, 63, 2], Compound::new().with("Text", "old"));
    column
}

fn request_in(replies: &[Packet]) -> &SubChunkRequest {
    let [request] = every!(SubChunkRequest in replies)[..] else { panic!("{replies:?}") };
    request
}

/// The ids that are reported as missing, and as found.
fn statuses_in(replies: &[Packet]) -> (Vec<u64>, Vec<u64>) {
    let all = every!(ClientCacheBlobStatus in replies);
    (
        all.iter().flat_map(|it| it.missing.clone()).collect(),
        all.iter().flat_map(|it| it.found.clone()).collect(),
    )
}

fn blobs(blobs: impl IntoIterator<Item = CacheBlob>) -> ClientCacheMissResponse {
    ClientCacheMissResponse::default().with_blobs(Vec::from_iter(blobs))
}

#[test]
fn blocks_follow_their_updates_and_take_their_block_actors_with_them() {
    let mut bot = Fed::new();
    assert_eq!(bot.name([1, 63, 2]), None);
    assert_eq!(bot.feed(LevelChunk::of(&signed()).unwrap()), []);
    let heights = [-65, -64, 63, 64, 319, 320].map(|y| bot.name([1, y, 2]));
    assert_eq!(heights, [None, Some("bedrock"), Some("grass_block"), Some("air"), Some("air"), None]);

    let text = |bot: &Fed| Some(bot.0.terrain().block_actor([1, 63, 2])?.get_str("Text")?.to_owned());
    bot.feed(update([1, 63, 2], "grass_block"));
    bot.feed(update([1, 63, 2], "dirt").with_layer(1));
    assert_eq!((bot.name([1, 63, 2]), text(&bot).unwrap()), (Some("grass_block"), "old".into()));
    assert_eq!(bot.0.terrain().column(HERE).unwrap().block_in_layer(1, [1, 63, 2]), Some(id("dirt")));
    let nbt = RawNbt::try_from(Compound::new().with("Text", "new")).unwrap();
    bot.feed(BlockActorData::default().with_position([1, 63, 2]).with_data(nbt));
    assert_eq!(text(&bot).unwrap(), "new");

    // What lies outside the dimension or in no chunk is passed over.
    let change = |position| BlockChange::default().with_position(position).with_block(id("stone"));
    bot.feed(UpdateSubChunkBlocks::default().with_blocks([[0, 900, 0], [99, 0, 0], [1, 63, 2]].map(change)));
    assert_eq!((bot.name([1, 63, 2]), text(&bot), bot.name([99, 0, 0])), (Some("stone"), None, None));

    bot.feed(UpdateBlock::default().with_position([3, 70, 3]).with_block(12_345));
    assert_eq!((bot.name([3, 70, 3]), bot.0.terrain().block_id([3, 70, 3])), (None, Some(BlockId(12_345))));
}

#[test]
fn a_sub_chunk_is_unknown_until_it_comes() {
    let (mut bot, column) = (Fed::new(), EncodedColumn::new(&signed()).unwrap());
    // Mojang's documents give the index of the highest sub-chunk as the limit, which here is 7.
    let replies = bot.feed(column.level_chunk(HERE, Dimension::OVERWORLD).with_request_limit(7));
    let request = request_in(&replies);
    assert!(request.offsets.iter().map(|offset| request.center.y + i32::from(offset.y)).eq(-4..=3));
    assert_eq!([bot.name([0, 63, 0]), bot.name([0, 64, 0])], [None, Some("air")]);
    assert_eq!(bot.0.terrain().nearest("minecraft:air", [0, 0, 0]).unwrap(), Some(BlockPos::new(0, 64, 0)));
    assert!(bot.0.terrain().column(HERE).is_none());

    // A server that doesn't have the column is asked again, but not for ever.
    for _ in 0..3 {
        assert_eq!(request_in(&bot.feed(request.answer(|_| None::<&EncodedColumn>).unwrap())), request);
    }
    assert_eq!(bot.feed(request.answer(|_| None::<&EncodedColumn>).unwrap()), []);

    let answer = request.answer(|_| Some(&column)).unwrap();
    bot.feed(answer.clone().with_dimension(Dimension::NETHER));
    assert_eq!(bot.name([0, 63, 0]), None);
    bot.feed(answer.clone());
    assert_eq!(bot.name([0, 63, 0]), Some("grass_block"));
    assert_eq!(bot.0.terrain().column(HERE).unwrap().block_actors, signed().block_actors);

    // The game takes each sub-chunk once.
    bot.feed(update([0, 63, 0], "air"));
    bot.feed(answer);
    assert_eq!(bot.name([0, 63, 0]), Some("air"));

    let replies = bot.feed(column.level_chunk(HERE, Dimension::OVERWORLD).with_request_limit(-1));
    assert_eq!(request_in(&replies).offsets.len(), 24);
}

#[test]
fn changes_wait_for_an_older_blob_and_the_next_bot_finds_it_in_the_cache() {
    let (cache, column) = (BlobCache::new(1 << 20), EncodedColumn::new(&signed()).unwrap());
    let with_cache = |server: &str| {
        let sight = Sight::new(GameData::built_in()).with_cache(cache.clone(), server.parse().ok());
        Fed::start(sight, StartGame::default())
    };
    let (announcement, biomes) = column.cached_level_chunk(HERE, Dimension::OVERWORLD);

    let mut first = with_cache("127.0.0.1:1");
    let replies = first.feed(announcement.clone());
    assert_eq!(statuses_in(&replies), (vec![biomes.id], vec![]));
    let (answer, sub_chunks) = request_in(&replies).cached_answer(|_| Some(&column)).unwrap();
    let ids = Vec::from_iter(sub_chunks.iter().map(|blob| blob.id));
    assert_eq!(statuses_in(&first.feed(answer.clone())), (ids.clone(), vec![]));
    first.feed(update([0, 63, 0], "stone"));
    first.feed(blobs(sub_chunks));
    assert_eq!(first.name([0, 63, 0]), None);
    first.feed(blobs([biomes.clone()]));
    assert_eq!([first.name([0, 63, 0]), first.name([1, 63, 0])], [Some("stone"), Some("grass_block")]);
    assert!(first.0.terrain().block_actor([1, 63, 2]).is_some());

    let mut elsewhere = with_cache("127.0.0.1:2");
    assert_eq!(statuses_in(&elsewhere.feed(announcement.clone())), (vec![biomes.id], vec![]));

    let mut second = with_cache("127.0.0.1:1");
    assert_eq!(statuses_in(&second.feed(announcement)), (vec![], vec![biomes.id]));
    assert_eq!(statuses_in(&second.feed(answer)), (vec![], ids));
    assert_eq!(second.name([0, 63, 0]), Some("grass_block"));
}

/// A whole column in blobs, and those.
fn in_blobs(column: &Column) -> (LevelChunk, Vec<CacheBlob>) {
    let parts = column.to_blobs().unwrap().into_iter();
    let parts =
        Vec::from_iter(parts.map(|blob| CacheBlob::default().with_id(blob_id(&blob)).with_payload(blob)));
    let chunk = LevelChunk::default().with_sub_chunk_count(column.sub_chunk_count()).with_cache_enabled(true);
    let chunk = chunk.with_blob_ids(Vec::from_iter(parts.iter().map(|blob| blob.id)));
    (chunk.with_payload(column.to_cached_payload().unwrap()), parts)
}

#[test]
fn a_forged_blob_is_refused_and_a_full_cache_drops_the_old() {
    let sight = Sight::new(GameData::built_in()).with_cache(BlobCache::new(16 << 10), None);
    let (mut bot, (chunk, parts)) = (Fed::start(sight, StartGame::default()), in_blobs(&signed()));
    bot.feed(chunk.clone());
    let forged = parts[0].clone().with_payload(parts[1].payload.clone());
    assert_fails(bot.try_feed(blobs([forged])).1, ErrorKind::Malformed, "doesn't have that hash");
    bot.feed(blobs(parts[1..].to_vec()));
    assert_eq!(statuses_in(&bot.feed(chunk.clone())).0, [parts[0].id]);
    assert_eq!(bot.name([0, -64, 0]), None);
    bot.feed(blobs([parts[0].clone()]));
    assert_eq!(bot.name([0, -64, 0]), Some("bedrock"));

    let noise = (0..20).map(|byte| vec![byte; 1000]);
    bot.feed(blobs(noise.map(|bytes| CacheBlob::default().with_id(blob_id(&bytes)).with_payload(bytes))));
    assert_eq!(statuses_in(&bot.feed(chunk)).1, [0; 0]);
}

#[test]
fn a_chunk_beyond_the_view_is_hidden_and_then_forgotten() {
    let mut bot = Fed::new();
    let empty = bot.0.memory();
    bot.feed(view(0, 2));
    bot.feed(flat_chunk(HERE));
    for (x, is_shown) in [(47, true), (48, false), (79, false), (0, true)] {
        bot.feed(view(x, 2));
        assert_eq!(bot.name([0, 0, 0]).is_some(), is_shown, "{x}");
    }
    bot.feed(view(80, 2));
    bot.feed(view(0, 2));
    assert_eq!((bot.name([0, 0, 0]), bot.0.memory()), (None, empty));
}

#[test]
fn each_dimension_has_its_own_heights() {
    let column = |layout: Layout| {
        let mut column = Column::new(layout, BiomeId(8));
        column.fill(layout.heights().start..layout.heights().start + 1, id("stone")).unwrap();
        LevelChunk::of(&column).unwrap()
    };
    let mut sight = Sight::new(GameData::built_in());
    let tall = DimensionDefinition::default().with_heights(Heights { min_y: -512, height: 1024 });
    let data = DimensionData::default().with_definitions([("pack:tall".into(), tall.with_dimension(1000))]);
    sight.receive(&data.into(), &mut Vec::new()).unwrap();
    let mut bot = Fed::start(sight, StartGame::default());
    bot.feed(flat_chunk(HERE));

    bot.feed(ChangeDimension::default().with_dimension(Dimension::NETHER));
    bot.feed(flat_chunk(HERE));
    assert_eq!(bot.name([0, 0, 0]), None);
    bot.feed(column(Layout::nether(id("air"))).with_dimension(Dimension::NETHER));
    assert_eq!([0, 127, 128].map(|y| bot.name([0, y, 0])), [Some("stone"), Some("air"), None]);

    bot.feed(ChangeDimension::default().with_dimension(1000));
    bot.feed(column(Layout::new(-512..512, id("air")).unwrap()).with_dimension(1000));
    assert_eq!([-512, 511].map(|y| bot.name([0, y, 0])), [Some("stone"), Some("air")]);
    bot.feed(ChangeDimension::default().with_dimension(9));
    let outcome = bot.try_feed(flat_chunk(HERE).with_dimension(9)).1;
    assert_fails(outcome, ErrorKind::Malformed, "no DimensionData defines the dimension 9");

    let mut start = StartGame::default();
    start.settings.base_game_version = "1.17.40".into();
    let mut old = Fed::start(Sight::new(GameData::built_in()), start);
    old.feed(column(Layout::new(0..256, id("air")).unwrap().with_flat_biomes(true)));
    assert_eq!([-1, 0].map(|y| old.name([0, y, 0])), [None, Some("stone")]);
}

#[test]
fn an_update_of_the_biomes_keeps_the_blocks() {
    let mut bot = Fed::new();
    bot.feed(LevelChunk::of(&signed()).unwrap());
    let desert = Column::new(flat_column().layout(), BiomeId(2));
    bot.feed(LevelChunk::of(&desert).unwrap().with_is_biome_update(true));
    let column = bot.0.terrain().column(HERE).unwrap();
    assert_eq!((column.biome([0, 0, 0]), column.block_actors.len()), (Some(BiomeId(2)), 1));
    assert_eq!(bot.name([0, 63, 0]), Some("grass_block"));
}

#[test]
fn the_nearest_block_is_the_one_that_a_full_search_finds() {
    let mut bot = Fed::new();
    let air = LevelChunk::of(&Column::new(flat_column().layout(), BiomeId(1))).unwrap();
    for (x, z) in (-2..2).flat_map(|x| (-2..2).map(move |z| (x, z))) {
        bot.feed(air.clone().with_position([x, z]));
    }
    assert_eq!(bot.0.terrain().nearest("minecraft:dirt", [0, 0, 0]).unwrap(), None);
    let noise = super::scrambled(900);
    let mut points = noise
        .chunks(3)
        .map(|it| [i32::from(it[0] as i8) / 4, i32::from(it[1]) - 64, i32::from(it[2] as i8) / 4]);
    let dirt = Vec::from_iter(points.by_ref().take(100));
    dirt.iter().for_each(|position| _ = bot.feed(update(*position, "dirt")));
    for from in points.chain([[i32::MIN; 3], [i32::MAX; 3]]) {
        let distance =
            |to: &[i32; 3]| (0..3).map(|axis| i128::from(to[axis].abs_diff(from[axis])).pow(2)).sum::<i128>();
        let expected = dirt.iter().min_by_key(|to| (distance(to), **to)).map(|to| BlockPos::from(*to));
        assert_eq!(bot.0.terrain().nearest("minecraft:dirt", from).unwrap(), expected, "{from:?}");
    }
    assert_fails(bot.0.terrain().nearest("dirt", [0, 0, 0]), ErrorKind::Setting, "has no block \"dirt\"");
}

pub fn custom_block(name: &str, traits: &[&str], properties: &[(&str, TagList)]) -> CustomBlock {
    let enabled =
        Compound::from_iter(traits.iter().map(|name| (*name, true))).with("facing_direction", false);
    let entry = Compound::new().with("name", "minecraft:placement_direction").with("enabled_states", enabled);
    let properties = properties
        .iter()
        .map(|(name, values)| Compound::new().with("name", *name).with("enum", values.clone()));
    let definition = Compound::new()
        .with("traits", TagList::from([entry]))
        .with("properties", TagList::from_iter(properties));
    CustomBlock::default().with_name(name).with_definition(RawNbt::try_from(definition).unwrap())
}

#[test]
fn a_servers_own_blocks_have_names() {
    let lamp = custom_block("pack:lamp", &["cardinal_direction"], &[("pack:lit", [false, true].into())]);
    let odd = custom_block("pack:odd", &["yet_to_be_invented"], &[]);
    let huge = custom_block("pack:huge", &[], &vec![("pack:bit", TagList::from([0, 1])); 80]);
    let start = StartGame::default().with_custom_blocks([odd, lamp, huge]);
    let mut bot = Fed::start(Sight::new(GameData::built_in()), start);
    assert_eq!(
        ["lamp", "odd", "huge"].map(|it| bot.0.terrain().states().states_of(&format!("pack:{it}")).count()),
        [8, 0, 0]
    );

    let states = Compound::new().with("pack:lit", true).with("minecraft:cardinal_direction", "east");
    bot.feed(flat_chunk(HERE));
    bot.feed(
        UpdateBlock::default()
            .with_position([2, 64, 2])
            .with_block(block_hash("pack:lamp", &states).unwrap()),
    );
    assert_eq!(bot.0.terrain().nearest("pack:lamp", [0, 0, 0]).unwrap(), Some(BlockPos::new(2, 64, 2)));
}

#[test]
fn what_cannot_be_read_is_an_error_and_then_unknown() {
    let mut bot = Fed::new();
    bot.feed(flat_chunk(ChunkPos::new(3, -4)));
    let cut = flat_chunk(ChunkPos::new(3, -4)).with_payload(&flat_chunk(HERE).payload[..100]);
    assert_fails(bot.try_feed(cut).1, ErrorKind::Packet, "the chunk 3, -4: Column.sections[0]");
    assert_eq!(bot.name([48, 0, -64]), None);

    let indexes = StartGame::default().with_block_ids_are_hashes(false);
    let mut bot = Fed::start(Sight::new(GameData::built_in()), indexes.clone());
    assert_fails(
        bot.try_feed(flat_chunk(HERE)).1,
        ErrorKind::Setting,
        "by index, and the bot's game data has only a few",
    );
    let mut blind = Fed::start(Sight::without_terrain(), indexes);
    assert_eq!(blind.feed(flat_chunk(HERE).with_request_limit(4)), []);
    assert_eq!(blind.name([0, 0, 0]), None);
}

#[test]
fn a_server_cannot_exceed_the_memory_limit() {
    let limited =
        || Fed::start(Sight::new(GameData::built_in()).with_memory_limit(1 << 20), StartGame::default());
    let nbt = RawNbt::try_from(Compound::new().with("Text", "x".repeat(1000))).unwrap();
    let floods: [&dyn Fn(i32) -> Packet; 3] = [
        &|x| flat_chunk(ChunkPos::new(x, 0)).into(),
        &|y| BlockActorData::default().with_position([y % 16, y / 16, 0]).with_data(nbt.clone()).into(),
        // The updates pile up behind a blob that never comes.
        &|step| if step == 0 { in_blobs(&flat_column()).0.into() } else { update([0, 0, 0], "air").into() },
    ];
    for flood in floods {
        let mut bot = limited();
        bot.feed(flat_chunk(HERE));
        let error = (0..50_000).find_map(|step| bot.try_feed(flood(step)).1.err()).unwrap();
        assert_error(&error, ErrorKind::Exceeded(Limit::Sight), "exceed the bot's limit of 1048576");
        assert!(bot.try_feed(view(1 << 20, 1)).1.is_err() && bot.0.memory() < (1 << 20) + (64 << 10));
    }

    // One blob, named 65 times, is refused before it is joined up.
    let (mut bot, blob) = (limited(), vec![0; 100 << 10]);
    bot.feed(LevelChunk::default().with_cache_enabled(true).with_blob_ids([blob_id(&blob); 65]));
    let outcome = bot.try_feed(blobs([CacheBlob::default().with_id(blob_id(&blob)).with_payload(blob)])).1;
    assert_fails(outcome, ErrorKind::Exceeded(Limit::Sight), "limit");
}
