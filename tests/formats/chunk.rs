//! Chunk payloads, against bytes that are packed here.

use bedrock_packets::chunk::{
    BiomeId, Biomes, BlockActors, Column, Layout, Section, Storage, SubChunkPayload, blob_id, block_hash,
};
use bedrock_packets::nbt::{Compound, Flavor, TagList};
use bedrock_packets::{BlockId, ErrorKind};
use wire_core::{Blob, from_slice, to_vec};
use wire_tests::{heap, hex};

use crate::{strict, varint};

const AIR: BlockId = BlockId(0);

pub fn position(cell: i32) -> [i32; 3] {
    [cell / 256, cell % 16, cell / 16 % 16]
}

/// A storage of at least one bit, with its unused bits set.
pub fn packed(bits: u8, index_at: impl Fn(u32) -> u32, palette: &[i32]) -> Vec<u8> {
    let mut bytes = vec![bits * 2 + 1];
    let indices: Vec<u32> = (0..4096).map(index_at).collect();
    for group in indices.chunks(32 / usize::from(bits)) {
        bytes.extend(group.iter().rev().fold(u32::MAX, |word, index| word << bits | index).to_le_bytes());
    }
    bytes.extend(varint(palette.len() as i32));
    bytes.extend(palette.iter().flat_map(|entry| varint(*entry)));
    bytes
}

#[test]
fn every_width_reads_and_writes_back() {
    for (bits, len) in [(1, 2), (2, 3), (3, 7), (4, 13), (5, 31), (6, 61), (8, 256), (16, 257), (16, 4096)] {
        let palette: Vec<i32> = (0..len).map(|index| 1000 - 3 * index).collect();
        let bytes = packed(bits, |cell| cell % len as u32, &palette);
        let storage: Storage<BlockId> = from_slice(&bytes).unwrap();
        assert_eq!(storage.bits(), bits);
        for (cell, block) in (0..4096).zip(storage.iter()) {
            let expected = BlockId((1000 - 3 * (cell % len)).cast_unsigned());
            assert_eq!((storage.get(position(cell)), block), (expected, expected));
        }
        assert_eq!(to_vec(&storage).unwrap(), bytes);
        assert!(storage.iter().eq(storage.to_cells()));
    }
}

#[test]
fn an_array_is_packed_at_the_least_width() {
    for (bits, len) in
        [(1, 2), (2, 4), (3, 5), (4, 16), (5, 17), (6, 64), (8, 65), (8, 256), (16, 257), (16, 4096)]
    {
        // Multiples of a large power of two are the hardest on a hash.
        for step in [3, 1 << 20] {
            let palette: Vec<i32> = (0..len).map(|index: i32| index.wrapping_mul(step)).collect();
            let cells = std::array::from_fn(|cell| BlockId(palette[cell % palette.len()].cast_unsigned()));
            let storage = Storage::from_cells(&cells);
            let mut expected = packed(bits, |cell| cell % len as u32, &palette);
            // `packed` sets the bits that no cell has.
            let per_word = 32 / usize::from(bits);
            for (word, first) in
                expected[1..].as_chunks_mut::<4>().0.iter_mut().zip((0..4096).step_by(per_word))
            {
                let used = per_word.min(4096 - first) * usize::from(bits);
                *word = (u32::from_le_bytes(*word) & u32::MAX >> (32 - used)).to_le_bytes();
            }
            assert_eq!(to_vec(&storage).unwrap(), expected, "{len} blocks");
            assert_eq!(storage.to_cells(), cells);
        }
    }
    assert_eq!(to_vec(&Storage::from_cells(&[BiomeId(7); 4096])).unwrap(), [1, 14]);
    assert_eq!(Storage::filled(BiomeId(7)).to_cells(), [BiomeId(7); 4096]);
}

#[test]
fn a_width_of_zero_has_no_words_and_no_count() {
    assert_eq!(to_vec(&Storage::filled(BlockId(u32::MAX))).unwrap(), [1, 1]);
    assert_eq!(from_slice::<Storage<BlockId>>(&[1, 14]).unwrap().get([15, 15, 15]), BlockId(7));
}

#[test]
fn the_palette_grows_through_every_width() {
    let mut storage = Storage::filled(AIR);
    let mut widths = Vec::new();
    for cell in 0..4096 {
        storage.set(position(cell), BlockId(cell as u32));
        if widths.last().is_none_or(|(_, bits)| *bits != storage.bits()) {
            widths.push((cell + 1, storage.bits()));
        }
    }
    assert_eq!(widths, [(1, 0), (2, 1), (3, 2), (5, 3), (9, 4), (17, 5), (33, 6), (65, 8), (257, 16)]);
    assert!(storage.iter().eq((0..4096).map(BlockId)));

    storage.set([0, 1, 0], BlockId(9999));
    assert_eq!(storage.palette().len(), 4096);
    assert!(storage.iter().eq([0, 9999].into_iter().chain(2..4096).map(BlockId)));
}

#[test]
fn unused_entries_make_room_before_the_width_grows() {
    let mut storage = Storage::filled(AIR);
    (1..100).for_each(|id| storage.set([1, 2, 3], BlockId(id)));
    assert_eq!((storage.bits(), storage.palette()), (1, &[AIR, BlockId(99)][..]));
    storage.set([1, 2, 3], AIR);
    storage.compact();
    assert_eq!(to_vec(&storage).unwrap(), [1, 0]);
}

#[test]
fn a_block_toggles_in_a_full_palette_without_repacking() {
    for (bits, len) in [(1, 2), (2, 4), (3, 8), (4, 16), (5, 32), (6, 64), (8, 256), (16, 4096)] {
        // The first cell alone has the first entry.
        let index_at = |cell| if cell == 0 { 0 } else { 1 + cell % (len - 1) };
        let mut palette: Vec<i32> = (0..len as i32).collect();
        let mut storage: Storage<BlockId> = from_slice(&packed(bits, index_at, &palette)).unwrap();
        storage.set([0, 0, 0], BlockId(5000));
        let ((), usage) =
            heap::measure(|| (0..100).for_each(|turn| storage.set([0, 0, 0], BlockId(5000 + turn % 2))));
        assert_eq!(usage.allocations, 0);
        palette[0] = 5001;
        assert_eq!(to_vec(&storage).unwrap(), packed(bits, index_at, &palette));
    }
}

#[test]
fn an_entry_that_another_cell_has_taken_up_is_not_replaced() {
    let mut storage = Storage::filled(AIR);
    for (cell, id) in [(0, 1), (0, 2), (1, 2), (0, 3)] {
        storage.set(position(cell), BlockId(id));
    }
    assert!(storage.iter().take(3).eq([3, 2, 0].map(BlockId)));
}

#[test]
fn formats_8_and_9() {
    let section =
        Section::new(-4).with_layer(Storage::filled(BlockId(1))).with_layer(Storage::filled(BlockId(2)));
    let mut without_y = section.clone();
    without_y.y = None;
    for (section, text) in
        [(section, "09 02 fc 0102 0104"), (without_y, "08 02 0102 0104"), (Section::new(3), "09 00 03")]
    {
        assert_eq!(from_slice::<Section>(&hex(text)).unwrap(), section);
        assert_eq!(to_vec(&section).unwrap(), hex(text));
    }
}

#[test]
fn malformed_sections_name_their_cause_and_place() {
    let layer = |storage: Vec<u8>| [&[9, 2, 0, 1, 0], &storage[..]].concat();
    let huge = [&[33][..], &[0; 8192], &varint(i32::MAX)].concat();
    for (bytes, expected) in [
        (vec![2], "Section at byte 0: the sub-chunk's format is 2, not 1, 8 or 9"),
        (layer(vec![15]), "Section.layers[1].bits at byte 5: a width of 7 bits isn't 0 to 6, 8 or 16"),
        (layer(vec![0xff]), "Section.layers[1].bits at byte 5: a width of 127 bits isn't 0 to 6, 8 or 16"),
        (layer(vec![3, 0]), "Section.layers[1].indices at byte 6: 512 bytes needed, 1 left"),
        (
            layer(packed(1, |_| 0, &[])),
            "Section.layers[1].palette at byte 518: the palette has 0 entries; a width of 1 allows 1 to 2",
        ),
        (
            layer(packed(1, |_| 0, &[1, 2, 3])),
            "Section.layers[1].palette at byte 518: the palette has 3 entries; a width of 1 allows 1 to 2",
        ),
        (
            layer(huge),
            "Section.layers[1].palette at byte 8198: 2147483647 bytes needed, 0 left; each item of the count takes at least one",
        ),
        (
            layer(packed(3, |cell| if cell == 0x123 { 2 } else { 0 }, &[1, 2])),
            "Section.layers[1].indices at byte 122: the index 2 at (1, 3, 2) is outside a palette of 2",
        ),
    ] {
        assert_eq!(from_slice::<Section>(&bytes).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_bad_index_is_found_in_the_last_cell_at_every_width() {
    for bits in [1, 2, 3, 4, 5, 6, 8, 16] {
        let bytes = packed(bits, |cell| u32::from(cell == 4095), &[1]);
        let error = from_slice::<Storage<BlockId>>(&bytes).unwrap_err();
        assert_eq!(error.message(), "the index 1 at (15, 15, 15) is outside a palette of 1");
    }
}

#[test]
fn biomes_may_repeat_those_below() {
    let bytes = hex("0102 ff ff 0104");
    let mut biomes: Biomes = from_slice(&bytes).unwrap();
    let corners = |biomes: &Biomes| biomes.iter().map(|storage| storage.get([0, 0, 0]).0).collect::<Vec<_>>();
    assert_eq!(corners(&biomes), [1, 1, 1, 2]);
    assert_eq!(to_vec(&biomes).unwrap(), bytes);

    biomes.get_mut(1).unwrap().set([0, 0, 0], BiomeId(9));
    assert_eq!(corners(&biomes), [1, 9, 1, 2]);
    assert_eq!(biomes.get(4), None);

    let error = from_slice::<Biomes>(&[0xff]).unwrap_err();
    assert_eq!(error.to_string(), "Biomes[0] at byte 0: the lowest biomes refer to those below them");
}

pub const ACTOR: &str = "0a 00 03 0178 22 03 0179 01 03 017a 06 00";

#[test]
fn block_actors_are_found_by_position() {
    let bytes = hex(&format!("09 00 ff {ACTOR}"));
    let mut payload: SubChunkPayload = from_slice(&bytes).unwrap();
    assert_eq!(to_vec(&payload).unwrap(), bytes);
    let actors = &mut payload.block_actors;
    assert_eq!(actors.get([1, -1, 3]), None);
    actors.get_mut([17, -1, 3]).unwrap().insert("id", "Sign");
    let old = actors.insert([17, -1, 3], Compound::new().with("id", "Chest")).unwrap();
    assert_eq!((old.get_str("id"), actors.len()), (Some("Sign"), 1));
    assert_eq!(actors.remove([17, -1, 3]).unwrap().to_string(), r#"{id: "Chest", x: 17, y: -1, z: 3}"#);
    assert!(actors.is_empty());
}

#[test]
fn many_block_actors_are_added_replaced_and_removed() {
    let mut actors = BlockActors::new();
    for turn in 0..2 {
        for x in 0..10_000 {
            let old = actors.insert([x, 0, 0], Compound::new().with("turn", turn));
            assert_eq!(old.and_then(|old| old.get_int("turn")), (turn == 1).then_some(0));
        }
    }
    (0..10_000).step_by(2).for_each(|x| assert!(actors.remove([x, 0, 0]).is_some()));
    assert!(actors.iter().map(|actor| actor.get_int("x").unwrap()).eq((1..10_000).step_by(2)));
}

#[test]
fn a_lone_end_among_block_actors_is_skipped_unless_strict() {
    let bytes = hex(&format!("00 {ACTOR}"));
    assert_eq!(from_slice::<BlockActors>(&bytes).unwrap().len(), 1);
    assert_eq!(strict().decode::<BlockActors>(&bytes).unwrap_err().kind(), ErrorKind::NotCanonical);
}

#[test]
fn a_column_in_each_of_its_wire_forms() {
    let layout = Layout::new(-32..16, AIR).unwrap();
    let mut column = Column::new(layout, BiomeId(1));
    column.fill(-16..0, BlockId(5)).unwrap();
    column.border_blocks.push(0x21);
    column.block_actors.insert([17, -1, 3], Compound::new());

    let payload = hex(&format!("09 00 fe  09 01 ff 010a  0102 ff ff  01 21  {ACTOR}"));
    assert_eq!((column.sub_chunk_count(), &column.to_payload().unwrap()[..]), (2, &payload[..]));
    assert_eq!(Column::decode(&payload, 2, layout).unwrap(), column);
    assert_eq!(column.to_biome_payload().unwrap()[..], hex("0102 ff ff  01 21"));
    assert_eq!(
        column.to_blobs().unwrap(),
        ["09 00 fe", "09 01 ff 010a", "0102 ff ff"].map(|text| Blob::from(hex(text)))
    );
    assert_eq!(column.to_cached_payload().unwrap()[..], hex(&format!("01 21 {ACTOR}")));
}

#[test]
fn a_column_is_set_and_read_by_world_position() {
    let (stone, water, layout) = (BlockId(1), BlockId(2), Layout::overworld(AIR));
    let mut column = Column::new(layout, BiomeId(1));
    column.fill(-50..3, stone).unwrap();
    column.set_block_in_layer(1, [-1, 319, -16], water).unwrap();
    column.set_biome([2, 100, 3], BiomeId(7)).unwrap();
    let column = Column::decode(&column.to_payload().unwrap(), 24, layout).unwrap();

    for y in -64..320 {
        assert_eq!(column.block([y, y, 7 * y]), Some(if (-50..3).contains(&y) { stone } else { AIR }));
        assert_eq!(column.block_in_layer(1, [15, y, 0]), Some(if y == 319 { water } else { AIR }));
        assert_eq!(column.biome([2, y, 3]), Some(BiomeId(if y == 100 { 7 } else { 1 })));
    }
}

#[test]
fn heights_outside_the_dimension_are_refused() {
    let mut column = Column::new(Layout::nether(AIR), BiomeId(8));
    assert_eq!((column.block([0, -1, 0]), column.biome([0, 128, 0])), (None, None));
    let error = column.set_block([0, 128, 0], AIR).unwrap_err();
    assert_eq!(error.to_string(), "the height 128 is outside the dimension's 0..128");
    column.fill(0..129, AIR).unwrap_err();
    column.set_section(8, Section::default()).unwrap_err();
    assert_eq!(column.sub_chunk_count(), 0);

    assert_eq!(Layout::new(-64..320, AIR).unwrap(), Layout::overworld(AIR));
    assert_eq!(Layout::new(-2048..2048, AIR).unwrap().heights(), -2048..2048);
    for heights in [0..0, 0..17, -1..16, 0..2064, i32::MIN..0] {
        assert_eq!(Layout::new(heights, AIR).unwrap_err().kind(), ErrorKind::OutOfRange);
    }
}

#[test]
fn a_section_lies_at_its_own_y_or_else_in_order() {
    let layout = Layout::new(-16..32, AIR).unwrap();
    let payload = hex("08 01 0102  09 01 01 0104  0102 ff ff 00");
    let mut column = Column::decode(&payload, 2, layout).unwrap();
    let blocks = |column: &Column| [-16, 0, 16].map(|y| column.block([0, y, 0]).unwrap().0);
    assert_eq!(blocks(&column), [1, 0, 2]);
    assert_eq!(column.to_payload().unwrap()[..], payload);

    column.set_section(0, from_slice(&hex("08 01 0106")).unwrap()).unwrap();
    assert_eq!(blocks(&Column::decode(&column.to_payload().unwrap(), 3, layout).unwrap()), [1, 3, 2]);
}

#[test]
fn malformed_columns_name_their_cause_and_place() {
    for (count, text, expected) in [
        (u32::MAX, "", "Column.sections at byte 0: 4294967295 sub-chunks exceed the dimension's 2"),
        (1, "090002", "Column.sections[0] at byte 0: the height 32 is outside the dimension's 0..32"),
        (0, "0102 03", "Column.biomes[1].indices at byte 3: 512 bytes needed, 0 left"),
        (0, "0102 ff 02 21", "Column.border_blocks at byte 4: a count of 2 exceeds the 1 byte left"),
        (0, "0102 ff 00 0d", "Column.block_actors[0] at byte 4: unknown NBT tag type 13"),
        (0, "0102 ff 00 0a00 0d", "Column.block_actors[0] at byte 6: unknown NBT tag type 13"),
    ] {
        let error = Column::decode(&hex(text), count, Layout::new(0..32, AIR).unwrap()).unwrap_err();
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn counts_of_one_byte_never_truncate() {
    let mut column = Column::new(Layout::end(AIR), BiomeId(9));
    column.border_blocks = vec![0; 256];
    assert_eq!(column.to_payload().unwrap_err().path(), "Column.border_blocks");
    column.set_block_in_layer(255, [0, 0, 0], AIR).unwrap();
    assert_eq!(column.to_payload().unwrap_err().path(), "Column.sections[0].layers");
}

#[test]
fn hashes() {
    assert_eq!(block_hash("minecraft:air", &Compound::new()).unwrap().0.cast_signed(), -604_749_536);
    assert_eq!(block_hash("minecraft:unknown", &Compound::new()).unwrap().0.cast_signed(), -2);
    // FNV-1a of the little-endian NBT `{name: "x", states: {a: 1, b: 2}}`.
    let nbt = hex(
        "0a0000 08 0400 6e616d65 0100 78 0a 0600 737461746573 03 0100 61 01000000 03 0100 62 02000000 0000",
    );
    let expected =
        nbt.iter().fold(2_166_136_261_u32, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(16_777_619));
    assert_eq!(block_hash("x", &Compound::from_iter([("b", 2), ("a", 0), ("a", 1)])).unwrap().0, expected);

    assert_eq!(blob_id(b""), 0xef46_db37_51d8_e999);
    assert_eq!(blob_id(b"abc"), 0x44bc_2cf5_ad77_0999);
    assert_eq!(blob_id(b"Nobody inspects the spammish repetition"), 0xfbce_a83c_8a37_8bf1);
}

#[test]
fn a_state_of_any_type_is_hashed_as_its_nbt() {
    let sorted = Compound::new()
        .with("a", true)
        .with("b", -70_000)
        .with("c", "§east")
        .with("d", 2_i16)
        .with("e", TagList::from([1.5, 2.0]));
    let nbt = Compound::new().with("name", "x").with("states", sorted.clone());
    let step = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(16_777_619);
    let expected = Flavor::LittleEndian.to_vec(&nbt.into()).unwrap().iter().fold(2_166_136_261, step);
    assert_eq!(block_hash("x", &sorted), Ok(BlockId(expected)));
    assert_eq!(block_hash("x", &sorted.into_iter().rev().collect()), Ok(BlockId(expected)));

    let (long, one) = ("x".repeat(65_536), |key: &str, value: &str| Compound::new().with(key, value));
    for (name, states) in [(&*long, one("a", "b")), ("x", one(&long, "b")), ("x", one("a", &long))] {
        assert_eq!(block_hash(name, &states).unwrap_err().kind(), ErrorKind::OutOfRange);
    }
}

#[test]
fn an_index_is_refused_just_if_it_is_outside_the_palette() {
    for bits in [1, 2, 3, 4, 5, 6, 8, 16] {
        let most = (1_u32 << bits) - 1;
        for len in (1..=most.min(4096)).filter(|len| *len < 10 || len % 32 < 2 || *len == most).take(40) {
            let palette = vec![0; len as usize];
            for (odd_cell, index) in [(0, len - 1), (9, len), (29, most), (31, len), (4094, most)] {
                let bytes = packed(bits, |cell| if cell == odd_cell { index } else { cell % len }, &palette);
                let is_read = from_slice::<Storage<BlockId>>(&bytes).is_ok();
                assert_eq!(is_read, index < len, "{index} of {len} in {bits} bits");
            }
        }
    }
}

#[test]
fn entries_of_five_bytes_are_checked_like_any_varint() {
    let read = |entry: &str| strict().decode::<Storage<BlockId>>(&hex(&format!("01 {entry}")));
    for (entry, id) in [("ffffffff0f", i32::MIN), ("8080808001", 1 << 27), ("8182838405", -675_307_649)] {
        assert_eq!(read(entry).unwrap().palette(), [BlockId(id.cast_unsigned())]);
    }
    assert_eq!(read("8080808000").unwrap_err().kind(), ErrorKind::NotCanonical);
    assert_eq!(read("8080808010").unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn a_fill_sets_its_heights_and_no_others_at_every_width() {
    for kinds in [1, 2, 3, 4, 7, 8, 16, 31, 64, 256, 300, 4096] {
        for (heights, block) in [(0..1, 0), (15..16, 9000), (3..14, 1), (0..15, 9000)] {
            let mut cells: [BlockId; 4096] = std::array::from_fn(|cell| BlockId(cell as u32 * 11 % kinds));
            let mut column = Column::new(Layout::overworld(AIR), BiomeId(1));
            column.set_section(-1, Section::new(-1).with_layer(Storage::from_cells(&cells))).unwrap();
            column.fill(heights.start - 16..heights.end - 16, BlockId(block)).unwrap();
            for cell in (0..4096).filter(|cell| heights.contains(&(cell % 16))) {
                cells[cell as usize] = BlockId(block);
            }
            let bytes = to_vec(&column.section(-1).unwrap().layers[0]).unwrap();
            assert!(from_slice::<Storage<BlockId>>(&bytes).unwrap().iter().eq(cells), "{kinds}, {heights:?}");
        }
    }
}

#[test]
fn storages_are_equal_if_their_cells_are() {
    let read = |bytes: Vec<u8>| from_slice::<Storage<BlockId>>(&bytes).unwrap();
    let storage = read(packed(1, |cell| cell % 2, &[5, 6]));
    assert_eq!(storage, storage.clone());
    assert_eq!(storage, read(packed(3, |cell| 2 - cell % 2, &[0, 6, 5])));
    assert_ne!(storage, read(packed(1, |cell| cell % 2, &[5, 7])));
    assert_ne!(storage, read(packed(1, |cell| cell.min(4094) % 2, &[5, 6])));
}
