//! Columns that a client reads, though today's official server doesn't send them.

use bedrock_packets::BlockId;
use bedrock_packets::chunk::{BiomeId, Column, Layout};
use wire_core::Reader;
use wire_tests::hex;

use crate::chunk::ACTOR;
use crate::strict;

const AIR: BlockId = BlockId(0);

/// Checks that `odd` reads as `usual` does and is written as that, and returns why strict mode refuses it.
fn reads_as(odd: &str, usual: &str, count: u32, layout: Layout) -> String {
    let read_strictly = |text| Column::read(&mut Reader::new(&hex(text), &strict()), count, layout);
    let column = Column::decode(&hex(odd), count, layout).expect(odd);
    assert_eq!(column, read_strictly(usual).unwrap(), "{odd}");
    assert_eq!((column.sub_chunk_count(), &column.to_payload().unwrap()[..]), (count, &hex(usual)[..]));
    read_strictly(odd).expect_err(odd).to_string()
}

#[test]
fn biome_headers_may_have_their_low_bit_clear() {
    let (layout, above) = (Layout::overworld(AIR), "ff".repeat(23));
    let (odd, usual) = (format!("0002 {above} 00"), format!("0102 {above} 00"));
    assert_eq!(Column::decode(&hex(&odd), 0, layout).unwrap().biome([0, 319, 0]), Some(BiomeId(1)));
    assert_eq!(
        reads_as(&odd, &usual, 0, layout),
        "Column.biomes[0].bits at byte 0: the header of the biomes has its low bit clear"
    );
    reads_as(&format!("0102 {} 00", "fe".repeat(23)), &usual, 0, layout);
    let rest = format!("{} 04 02 04 {above} 00", "55".repeat(512));
    reads_as(&format!("02 {rest}"), &format!("03 {rest}"), 0, layout);
}

#[test]
fn a_column_may_end_early() {
    for (odd, usual, refusal) in [
        ("", "0100 ff 00", "Column.biomes at byte 3: the biomes end after 0 of 2 sub-chunks"),
        ("00", "0100 ff 00", "Column.biomes at byte 3: the biomes end after 0 of 2 sub-chunks"),
        ("0102", "0102 ff 00", "Column.biomes at byte 5: the biomes end after 1 of 2 sub-chunks"),
        ("0102 00", "0102 ff 00", "Column.biomes at byte 5: the biomes end after 1 of 2 sub-chunks"),
        ("ff ff 00", "0100 ff 00", "Column.biomes[0] at byte 3: the lowest biomes refer to those below them"),
        ("0102 ff", "0102 ff 00", "Column.border_blocks at byte 6: the payload ends before their count"),
    ] {
        let layout = Layout::new(0..32, AIR).unwrap();
        assert_eq!(reads_as(&format!("090000 {odd}"), &format!("090000 {usual}"), 1, layout), refusal);
    }
}

#[test]
fn biomes_above_the_dimension_are_left_out() {
    let (layout, biomes) = (Layout::overworld(AIR), format!("0102 {}", "ff".repeat(23)));
    let packed = format!("03 {} 04 02 04", "0a".repeat(512));
    for surplus in ["ff", "0102", "018001", "0002", &packed, &"ff".repeat(8)] {
        for actors in [0, 1, 30].map(|count| ACTOR.repeat(count)) {
            reads_as(&format!("{biomes} {surplus} 00 {actors}"), &format!("{biomes} 00 {actors}"), 0, layout);
        }
    }
    // The type of a compound lies where 255 border blocks would end.
    let actor = format!("0a00 07 0161 d804 {} 00", "0a".repeat(300));
    reads_as(&format!("{biomes} ff 00 {actor}"), &format!("{biomes} 00 {actor}"), 0, layout);
    assert_eq!(
        reads_as(&format!("{biomes} ff"), &format!("{biomes} 00"), 0, layout),
        "Column.biomes at byte 25: 25 storages exceed the dimension's 24"
    );
    reads_as(&format!("{biomes} ff 00"), &format!("0102 {} 00", "ff".repeat(7)), 0, Layout::nether(AIR));
    Column::decode(&hex(&format!("{biomes} {} 00", "ff".repeat(9))), 0, layout).unwrap_err();
}

#[test]
fn border_blocks_are_not_taken_for_biomes() {
    for places in [vec![2], vec![0], vec![0, 10, 0], (0..255).collect()] {
        for actors in ["", ACTOR] {
            let bytes = [vec![1, 2, places.len() as u8], places.clone(), hex(actors).into()].concat();
            let layout = Layout::new(0..16, AIR).unwrap();
            let column = Column::read(&mut Reader::new(&bytes, &strict()), 0, layout).unwrap();
            assert_eq!(column.border_blocks, places);
        }
    }
}

#[test]
fn of_sub_chunks_with_the_same_y_one_counts() {
    let layout = Layout::new(0..48, AIR).unwrap();
    let read = |odd: &str, usual: &str, count| {
        reads_as(&format!("{odd} 0102 ffff 00"), &format!("{usual} 0102 ffff 00"), count, layout)
    };
    assert_eq!(
        read("090100 0102  090100 0104", "090100 0102  090001", 2),
        "Column.sections[1] at byte 5: a second sub-chunk has the y 0"
    );
    read("090101 0102  0801 0104", "090000  0801 0104", 2);
    read("090102 0102  090102 0104", "090102 0102  090001", 2);
    read("090101 0102  090101 0104  090101 0106", "090000  090101 0104  090002", 3);
    read("090102 0102  090100 0104  090100 0106", "090102 0102  090100 0104  090001", 3);

    let all_alike = [hex("090100 0102").repeat(256), vec![0]].concat();
    let column = Column::decode(&all_alike, 256, Layout::new(-2048..2048, AIR).unwrap()).unwrap();
    assert!(
        column
            .sections()
            .map(|(y, section)| (y, section.layers.len()))
            .eq((-128..=127).map(|y| (y, usize::from(y == 0))))
    );
}

#[test]
fn format_1_is_one_layer_without_a_count() {
    assert_eq!(
        reads_as("01 010e  0102 00", "0801 010e  0102 00", 1, Layout::new(0..16, AIR).unwrap()),
        "Column.sections[0] at byte 0: the sub-chunk has the old format 1"
    );
}

#[test]
fn flat_biomes_are_a_byte_for_each_place() {
    let layout = Layout::new(0..256, AIR).unwrap().with_flat_biomes(true);
    let mut biomes: Vec<u8> = (0..=255).rev().collect();
    let payload = [&[8, 0], &biomes[..], &[0], &hex(ACTOR)].concat();
    let mut column = Column::read(&mut Reader::new(&payload, &strict()), 1, layout).unwrap();
    for place in 0..256 {
        assert_eq!(column.biome([place % 16, place, place / 16]), Some(BiomeId(255 - place)));
    }
    assert_eq!(column.to_payload().unwrap()[..], payload);

    column.set_biome([1, 100, 2], BiomeId(7)).unwrap();
    biomes[33] = 7;
    assert_eq!([0, 255].map(|y| column.biome([1, y, 2])), [Some(BiomeId(7)); 2]);
    assert_eq!(column.to_blobs().unwrap()[1][..], biomes);
    assert_eq!(column.to_biome_payload().unwrap()[..], [biomes, vec![0]].concat());

    column.set_biome([1, 100, 2], BiomeId(256)).unwrap();
    assert_eq!(
        column.to_payload().unwrap_err().to_string(),
        "Column.biomes at byte 35: the biome 256 at x 1, z 2 is outside a flat biome's 0 to 255"
    );
    reads_as("00", &"00".repeat(257), 0, layout);
    assert_eq!(
        Column::decode(&[1; 100], 0, layout).unwrap_err().to_string(),
        "Column.biomes at byte 0: 256 bytes needed, 100 left"
    );
}

#[test]
fn flat_biomes_that_the_layout_does_not_expect_are_named() {
    for biome in 1..=253 {
        let payload = [vec![biome; 256], vec![0]].concat();
        let error = Column::decode(&payload, 0, Layout::overworld(AIR)).unwrap_err();
        assert!(error.message().ends_with("which need `Layout::with_flat_biomes`"), "{error}");
    }
}
