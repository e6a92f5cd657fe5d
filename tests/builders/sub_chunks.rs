//! Columns that are sent on request.

use std::fs;

use bedrock_packets::chunk::{BiomeId, Column, Layout, SubChunkPayload, blob_id, block_hash};
use bedrock_packets::nbt::Compound;
use bedrock_packets::terrain::HeightsKind::{AllTooHigh, AllTooLow, HasData};
use bedrock_packets::terrain::SubChunkResult::{AllAir, ChunkNotFound, OutOfBounds, Success};
use bedrock_packets::terrain::{EncodedColumn, SubChunkOffset, SubChunkPos, SubChunkRequest};
use bedrock_packets::{BlockId, ChunkPos, Dimension};
use wire_core::from_slice;
use wire_tests::heap::measure;
use wire_tests::{corpus, hex};

use crate::{assert_bytes, assert_passes};

const AIR: BlockId = BlockId(1);
const STONE: BlockId = BlockId(7);
const GLASS: BlockId = BlockId(9);

/// The heights `-16..32`, of which the lowest sub-chunk is stone.
fn column() -> Column {
    let mut column = Column::new(Layout::new(-16..32, AIR).unwrap(), BiomeId(2));
    column.fill(-16..0, STONE).unwrap();
    column
}

fn request(center: [i32; 3], offsets: &[[i8; 3]]) -> SubChunkRequest {
    let [x, y, z] = center;
    SubChunkRequest::default()
        .with_dimension(Dimension::NETHER)
        .with_center(SubChunkPos { x, y, z })
        .with_offsets(Vec::from_iter(offsets.iter().map(|&[x, y, z]| SubChunkOffset { x, y, z })))
}

#[test]
fn each_result_has_its_bytes() {
    let encoded = EncodedColumn::new(&column()).unwrap();
    let request = request([4, 1, 6], &[[1, -2, -1], [1, -1, -1], [1, 0, -1], [1, 1, -1], [0, 0, 0]]);
    let answer = request.answer(|at| (at == ChunkPos { x: 5, z: 5 }).then_some(&encoded)).unwrap();
    let floor = "00".repeat(256);
    assert_bytes(
        &answer,
        &format!(
            "ae01 00 02 04000000 01000000 06000000 05
             01feff 01 01 05 0901ff010e 02 00 02 00 00
             01ffff 06 00 01 01 {floor} 01 01 {floor} 00
             0100ff 06 00 03 00 03 00 00
             0101ff 05 00 00 00 00 00 00
             000000 02 00 00 00 00 00 00"
        ),
    );
}

#[test]
fn a_height_is_just_above_the_highest_block_that_counts() {
    let mut column = column();
    for (pos, block) in [([3, 4, 1], STONE), ([3, 9, 1], GLASS), ([0, 15, 2], STONE), ([5, 31, 0], STONE)] {
        column.set_block(pos, block).unwrap();
    }
    (-16..0).for_each(|y| column.set_block([9, y, 8], AIR).unwrap());

    let encoded = EncodedColumn::new(&column).unwrap();
    let at = |y| {
        let map = encoded.entry(y).heights.unwrap();
        [map[1][3], map[3][1], map[2][0], map[0][5], map[8][9]]
    };
    assert_eq!([-1, 0, 1].map(at), [[16, 16, 16, 16, 0], [10, 0, 16, 16, -1], [-1, -1, 0, 16, -1]]);

    let encoded = EncodedColumn::with_surface(&column, |block| block != GLASS).unwrap();
    assert_eq!(encoded.entry(0).heights.unwrap()[1][3], 5);
}

#[test]
fn a_sub_chunk_is_air_by_its_cells_in_every_layer() {
    let mut column = column();
    column.set_block([0, 0, 0], STONE).unwrap();
    column.set_block([0, 0, 0], AIR).unwrap();
    column.set_block_in_layer(1, [0, 16, 0], GLASS).unwrap();
    let encoded = EncodedColumn::new(&column).unwrap();
    assert_eq!([0, 1].map(|y| encoded.entry(y).result), [AllAir, Success]);
}

#[test]
fn block_actors_go_with_their_sub_chunk_and_outside_its_blob() {
    let mut column = column();
    for y in [-1, 16, 32] {
        column.block_actors.insert([1, y, 2], Compound::new());
    }
    let encoded = EncodedColumn::new(&column).unwrap();
    for (y, section, height) in [(-1, "0901ff010e", "01"), (1, "090001", "20")] {
        let actor = format!("0a00 03017802 030179{height} 03017a04 00");
        assert_eq!(*encoded.entry(y).payload.unwrap(), hex(&format!("{section} {actor}")));

        let (entry, blob) = encoded.cached_entry(y);
        let (blob, id) = (blob.unwrap(), blob_id(&hex(section)));
        assert_eq!((&*entry.payload.unwrap(), entry.blob_id), (&*hex(&actor), Some(id)));
        assert_eq!((&*blob.payload, blob.id), (&*hex(section), id));
    }
    assert_eq!(encoded.cached_entry(0), (encoded.entry(0), None));
}

#[test]
fn a_column_is_announced_with_its_biomes() {
    let (position, mut column) = (ChunkPos { x: 1, z: -1 }, column());
    column.border_blocks = vec![0x21];
    let encoded = EncodedColumn::new(&column).unwrap();
    assert_bytes(&encoded.level_chunk(position, Dimension::END), "3a 0201 04 00 0102 00 00 06 0104ffff 0121");

    let (packet, blob) = encoded.cached_level_chunk(position, Dimension::END);
    assert_eq!((&*blob.payload, &*packet.payload), (&*hex("0104ffff"), &*hex("0121")));
    assert_eq!((packet.cache_enabled, packet.blob_ids), (true, vec![blob_id(&blob.payload)]));

    let mut tall = Column::new(Layout::new(-2048..2048, AIR).unwrap(), BiomeId(2));
    for (height, limit) in [(-1025, 64), (-1024, -1), (2047, -1)] {
        tall.set_block([0, height, 0], STONE).unwrap();
        let packet = EncodedColumn::new(&tall).unwrap().level_chunk(position, Dimension::END);
        assert_eq!(packet.request_limit, Some(limit));
    }
}

#[test]
fn a_hostile_request_is_bounded() {
    let encoded = EncodedColumn::new(&column()).unwrap();
    let edge = request([i32::MAX, i32::MIN, 0], &[[1, 0, 0], [0, -1, 0]]).answer(|_| Some(&encoded)).unwrap();
    assert_eq!(Vec::from_iter(edge.entries.iter().map(|it| it.result)), [ChunkNotFound, OutOfBounds]);

    let most = request([0, -1, 0], &[[0; 3]; 8192]);
    let ((packet, blobs), usage) = measure(|| most.cached_answer(|_| Some(&encoded)).unwrap());
    assert_eq!((packet.cache_enabled, packet.entries.len(), blobs.len()), (true, 8192, 1));
    assert!(usage.allocations < 10, "{usage:?}");
    assert_passes(&packet);

    let error = request([0; 3], &[[0; 3]; 8193]).answer(|_| Some(&encoded)).unwrap_err();
    assert_eq!(error.path(), "SubChunkRequest.offsets");
}

/// The kinds, the range of the heights and the ids are those of the packets that the corpus has the payloads of.
#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn a_column_of_the_official_server_is_sent_as_it_came() {
    let read = |name: &str| fs::read(corpus().join(format!("chunks/1.21.60/{name}.bin"))).unwrap();
    let sub_chunk = |y| read(&format!("no-cache-hash_sub_chunk_-9_{y}_-1"));
    let [air, bush] =
        ["minecraft:air", "minecraft:deadbush"].map(|it| block_hash(it, &Compound::new()).unwrap());
    let biomes = read("no-cache-hash_level_chunk_-9_-1");
    let mut column = Column::decode(&biomes, 0, Layout::overworld(air)).unwrap();
    for y in -4..=4 {
        column.set_section(y, from_slice::<SubChunkPayload>(&sub_chunk(y)).unwrap().section).unwrap();
    }

    let encoded = EncodedColumn::with_surface(&column, |block| block != bush).unwrap();
    for y in -4..=4 {
        let entry = encoded.entry(y.into());
        assert_eq!(*entry.payload.unwrap(), sub_chunk(y));
        assert_eq!(entry.heights_kind, if y < 4 { AllTooHigh } else { HasData });
    }
    assert_eq!(encoded.entry(5).heights_kind, AllTooLow);
    let heights = encoded.entry(4).heights.unwrap();
    assert_eq!(
        [heights[0][0], heights[0][15], heights[3][15], heights[12][15], heights[15][0]],
        [7, 11, 12, 6, 7]
    );
    assert_eq!(encoded.cached_entry(-1).0.blob_id, Some(10_189_013_035_849_922_473));
    let (_, blob) = encoded.cached_level_chunk(ChunkPos::default(), Dimension::OVERWORLD);
    assert_eq!(blob.id, 3_552_399_944_004_323_002);
}
