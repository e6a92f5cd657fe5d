//! Sections of terrain in bulk beside a cell at a time, and the other calls on terrain beside plain Rust.

use std::array;
use std::hint::black_box;
use std::ops::Range;
use std::path::Path;

use bedrock_packets::BlockId;
use bedrock_packets::chunk::{BiomeId, Column, Layout, Section, Storage, SubChunkPayload, block_hash};
use bedrock_packets::nbt::{Compound, Flavor};

use crate::random::Random;
use crate::timing::{Job, job, nanos};

/// The official server's, if `BEDROCK_CORPUS` names the folder of other people's bytes. Otherwise stone with ores.
pub fn column() -> (&'static str, Column) {
    let (corpus, mut random) = (std::env::var_os("BEDROCK_CORPUS"), Random::new());
    let mut column = Column::new(Layout::overworld(BlockId(0)), BiomeId(1));
    for y in -4..=4 {
        let section = if let Some(corpus) = &corpus {
            let file =
                Path::new(corpus).join(format!("chunks/1.21.60/no-cache-hash_sub_chunk_-9_{y}_-1.bin"));
            wire_core::from_slice::<SubChunkPayload>(&std::fs::read(file).unwrap()).unwrap().section
        } else {
            let blocks = random.list(3..20, |random| BlockId(random.bits() as u32));
            let cells = [(); 4096].map(|()| if random.chance(85) { blocks[0] } else { random.pick(&blocks) });
            Section::new(y).with_layer(Storage::from_cells(&cells))
        };
        column.set_section(y, section).unwrap();
    }
    (if corpus.is_some() { "real" } else { "made-up" }, column)
}

pub fn position(cell: usize) -> [i32; 3] {
    [cell >> 8, cell & 15, cell >> 4 & 15].map(|axis| axis as i32)
}

fn sections() {
    let (kind, mut column) = column();
    let storages: Vec<Storage<BlockId>> =
        column.sections().map(|(_, section)| section.layers[0].clone()).collect();
    let arrays: Vec<[BlockId; 4096]> = storages.iter().map(Storage::to_cells).collect();
    let set_each = |cells: &[BlockId; 4096]| {
        let mut storage = Storage::filled(cells[0]);
        cells.iter().enumerate().for_each(|(cell, block)| storage.set(position(cell), *block));
        storage
    };
    let [build, by_set, unpack, by_iter] = nanos([
        job(|| arrays.iter().for_each(|cells| _ = black_box(Storage::from_cells(cells)))),
        job(|| arrays.iter().for_each(|cells| _ = black_box(set_each(cells)))),
        job(|| storages.iter().for_each(|storage| _ = black_box(&storage.to_cells()))),
        job(|| storages.iter().for_each(|storage| _ = black_box(storage.iter().collect::<Vec<_>>()))),
    ])
    .map(|time| time / storages.len() as f64);
    println!("A section of a {kind} column");
    println!("{:34}{build:9.0} ns{:8.1}x `set`", "`from_cells`", by_set / build);
    println!("{:34}{unpack:9.0} ns{:8.1}x `iter`", "`to_cells`", by_iter / unpack);

    let changes = changes(&arrays);
    let [time] =
        nanos([job(|| changes.iter().for_each(|&(pos, block)| column.set_block(pos, block).unwrap()))]);
    println!("{:34}{:9.1} ns", "`set_block`", time / changes.len() as f64);
}

/// Places all over a column, each with a block from elsewhere in its section.
pub fn changes(sections: &[[BlockId; 4096]]) -> Vec<([i32; 3], BlockId)> {
    Random::new().list(8000..8001, |random| {
        let (section, [x, y, z]) =
            (random.int(0..sections.len() as i32), position(random.int(0..4096) as usize));
        ([x, (section - 4) * 16 + y, z], random.pick(&sections[section as usize]))
    })
}

/// Prints the time of one of the `count` steps of a job, and its ratio to a floor.
pub fn row(name: &str, count: usize, ours: Job<'_>, floor_name: &str, floor: Job<'_>) {
    let [time, floor] = nanos([ours, floor]);
    println!("{name:44}{:11.1} ns{:8.2}x {floor_name}", time / count as f64, time / floor);
}

fn payloads() {
    let (_, column) = column();
    let (payload, count) = (column.to_payload().unwrap(), column.sub_chunk_count());
    let decode = || Column::decode(&payload, count, Layout::overworld(BlockId(0))).unwrap();
    row("`Column::decode`", 1, job(decode), "a clone", job(|| column.clone()));
    row("`to_payload`", 1, job(|| column.to_payload().unwrap()), "a clone", job(|| column.clone()));
}

/// The floor has a plain array for each sub-chunk.
fn fill(name: &str, layers: &[(Range<i32>, BlockId)]) {
    let ours = job(|| {
        let mut column = Column::new(Layout::overworld(BlockId(0)), BiomeId(1));
        for (heights, block) in black_box(layers) {
            column.fill(heights.clone(), *block).unwrap();
        }
        column
    });
    let plain = job(|| {
        let mut sections = Vec::new();
        for (heights, block) in black_box(layers) {
            let (start, end) = ((heights.start + 64) as usize, (heights.end + 64) as usize);
            sections.resize(end.div_ceil(16), [BlockId(0); 4096]);
            for (index, cells) in sections.iter_mut().enumerate().skip(start / 16) {
                let part = start.saturating_sub(16 * index)..(end - 16 * index).min(16);
                cells.chunks_exact_mut(16).for_each(|pillar| pillar[part.clone()].fill(*block));
            }
        }
        sections
    });
    row(name, 1, ours, "plain arrays", plain);
}

fn hashes() {
    let keys = ["age", "direction", "open_bit", "upside_down_bit", "wood_type"];
    let blocks = Random::new().list(500..501, |random| {
        let mut states = Compound::new();
        for key in keys {
            match random.int(0..6) {
                0 => states.insert(key, random.chance(50)),
                1 => states.insert(key, random.int(0..16)),
                2 => states.insert(key, random.pick(&["oak", "north", "dark_oak"])),
                _ => None,
            };
        }
        (random.pick(&["minecraft:stone", "minecraft:oak_stairs", "minecraft:waxed_copper_door"]), states)
    });
    let encoded = Vec::from_iter(blocks.iter().map(|(name, states)| {
        let state = Compound::new().with("name", *name).with("states", states.clone());
        Flavor::LittleEndian.to_vec(&state.into()).unwrap()
    }));
    let step = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    let ours =
        job(|| blocks.iter().for_each(|(name, states)| _ = black_box(block_hash(name, states).unwrap())));
    let plain = job(|| encoded.iter().for_each(|bytes| _ = black_box(bytes.iter().fold(0x811c_9dc5, step))));
    row("`block_hash`", blocks.len(), ours, "FNV-1a of the bytes", plain);
}

/// Sets cells in a palette of `len` entries, which fill its width, and in one that has a few entries fewer.
fn full_palette(len: u32) {
    let storage = |len| Storage::from_cells(&array::from_fn(|cell| BlockId(cell as u32 % len)));
    let changes = Random::new().list(4000..4001, |random| {
        (position(random.int(1..4096) as usize), BlockId(random.bits() as u32 % (len - 3)))
    });
    // The first cell takes two other blocks in turn, so the last entry of a full palette is replaced each time.
    let toggle = |mut storage: Storage<BlockId>| {
        job(move || (0..4000).for_each(|turn| storage.set(black_box([0; 3]), BlockId(5000 + turn % 2))))
    };
    let scatter = |mut storage: Storage<BlockId>| {
        (5000..5002).for_each(|block| storage.set([0; 3], BlockId(block)));
        let changes = &changes;
        job(move || changes.iter().for_each(|&(pos, block)| storage.set(pos, block)))
    };
    let name = |what| format!("`set` in a full palette of {len}: {what}");
    row(&name("known"), 4000, scatter(storage(len - 1)), "one with room", scatter(storage(len - 3)));
    row(&name("new"), 4000, toggle(storage(len - 1)), "one with room", toggle(storage(len - 3)));
}

pub fn run() {
    let [bedrock, stone, dirt, grass] = [1, 2, 3, 4].map(BlockId);
    sections();
    println!();
    payloads();
    fill("`fill` of a flat world", &[(-64..-63, bedrock), (-63..-61, dirt), (-61..-60, grass)]);
    fill("`fill` up to the sea", &[(-64..-63, bedrock), (-63..59, stone), (59..62, dirt), (62..63, grass)]);
    hashes();
    full_palette(16);
    full_palette(256);
}
