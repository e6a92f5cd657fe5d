//! Terrain. The first byte chooses the codec, and the second a sub-chunk (255), one from a disk (254), or a
//! column of so many.

#![no_main]

use bedrock_packets::BlockId;
use bedrock_packets::chunk::{Column, Layout, Section, SubChunkPayload};
use wire_fuzz::round_trip;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, count, input @ ..] = data else { return };
    let corner = [15, 15, 15];
    if *count == 255 {
        let payload = round_trip(
            *choice,
            input,
            |reader| reader.read::<SubChunkPayload>(),
            |payload, config| config.to_vec(payload),
        );
        std::hint::black_box(payload.map(|payload| payload.section.block(corner)));
        return;
    }
    if *count == 254 {
        round_trip(*choice, input, Section::read_disk, |section, _| Ok(section.to_disk(|_| None)?.to_vec()));
        return;
    }
    // Two sub-chunks high, or as the overworld.
    let layout = if count & 0x80 == 0 {
        Layout::new(0..32, BlockId(0)).unwrap()
    } else {
        Layout::overworld(BlockId(0))
    };
    let layout = layout.with_flat_biomes(count & 0x40 != 0);
    let count = u32::from(count & 0x1f);
    let column = round_trip(
        *choice,
        input,
        |reader| Column::read(reader, count, layout),
        |column, _| Ok(column.to_payload()?.to_vec()),
    );
    if let Some(mut column) = column {
        column.set_block(corner, BlockId(77)).unwrap();
        assert_eq!(column.block(corner), Some(BlockId(77)));
        assert!(column.biome(corner).is_some());
    }
});
