//! Sections of terrain in bulk beside a cell at a time, and a view of NBT beside its tree.

use std::hint::black_box;
use std::path::Path;

use bedrock_packets::BlockId;
use bedrock_packets::chunk::{BiomeId, Column, Layout, Section, Storage, SubChunkPayload};
use bedrock_packets::nbt::{Compound, RawNbt, TagList};

use crate::random::Random;
use crate::timing::{job, nanos};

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

/// A chest's block actor.
fn chest(random: &mut Random) -> RawNbt {
    let items = random.list(0..28, |random| {
        let item = Compound::new().with("Count", random.int(1..65) as i8).with("Damage", 0_i16);
        let name = random.pick(&["minecraft:bread", "minecraft:iron_ingot", "minecraft:enchanted_book"]);
        item.with("Name", name).with("Slot", random.int(0..27) as i8).with("WasPickedUp", false)
    });
    let chest =
        Compound::new().with("Findable", false).with("Items", TagList::from_iter(items)).with("id", "Chest");
    let [x, y, z] = [(); 3].map(|()| random.int(-3000..3000));
    chest.with("isMovable", true).with("x", x).with("y", y).with("z", z).try_into().unwrap()
}

fn nbt() {
    let chests = Random::new().list(500..501, chest);
    let by_view = |raw: &RawNbt| {
        let [id, x, z] = raw.view()?.get_many(["id", "x", "z"]);
        Some((id?.as_str()?.len(), x?.as_int()?, z?.as_int()?))
    };
    let by_tree = |raw: &RawNbt| {
        let tree = raw.to_compound().ok()?;
        Some((tree.get_str("id")?.len(), tree.get_int("x")?, tree.get_int("z")?))
    };
    let [view, tree] = nanos([
        job(|| chests.iter().for_each(|raw| _ = black_box(by_view(raw).unwrap()))),
        job(|| chests.iter().for_each(|raw| _ = black_box(by_tree(raw).unwrap()))),
    ]);
    println!(
        "\n{:34}{:9.0} ns{:8.1}x the tree",
        "Three keys of a chest's NBT",
        view / chests.len() as f64,
        tree / view
    );
}

pub fn run() {
    sections();
    nbt();
}
