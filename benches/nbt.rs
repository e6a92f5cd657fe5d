//! Trees of NBT beside a clone, its arrays beside a copy, and a compound beside a `HashMap`.

use std::collections::HashMap;
use std::hint::black_box;
use std::path::Path;

use bedrock_packets::Str;
use bedrock_packets::nbt::{Compound, Flavor, RawNbt, Root, Tag, TagList};

use crate::random::Random;
use crate::terrain::row;
use crate::timing::job;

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

fn views(chests: &[RawNbt]) {
    let by_view = |raw: &RawNbt| {
        let [id, x, z] = raw.view()?.get_many(["id", "x", "z"]);
        Some((id?.as_str()?.len(), x?.as_int()?, z?.as_int()?))
    };
    let by_tree = |raw: &RawNbt| {
        let tree = raw.to_compound().ok()?;
        Some((tree.get_str("id")?.len(), tree.get_int("x")?, tree.get_int("z")?))
    };
    let view = job(|| chests.iter().for_each(|raw| _ = black_box(by_view(raw).unwrap())));
    let tree = job(|| chests.iter().for_each(|raw| _ = black_box(by_tree(raw).unwrap())));
    row("Three keys of a chest, by a view", chests.len(), view, "by the tree", tree);
}

/// Each tree is dropped before the next is made.
fn trees(name: &str, flavor: Flavor, roots: &[Root]) {
    let encoded = Vec::from_iter(roots.iter().map(|root| flavor.to_vec(root).unwrap()));
    let clone = || job(|| roots.iter().for_each(|root| _ = black_box(root.clone())));
    let read = job(|| encoded.iter().for_each(|bytes| _ = black_box(flavor.decode(bytes).unwrap())));
    let write = job(|| roots.iter().for_each(|root| _ = black_box(flavor.to_vec(root).unwrap())));
    row(&format!("Reading {name}"), roots.len(), read, "a clone", clone());
    row(&format!("Writing {name}"), roots.len(), write, "a clone", clone());
}

fn real_trees(corpus: &Path) {
    for (name, flavor, file) in [
        ("the game's biomes", Flavor::Network, "nbtify_biome_definitions.nbt"),
        ("a block state", Flavor::Network, "prismarine_block_states.lev.nbt"),
        ("a structure", Flavor::LittleEndian, "gametests_minibiomes.mcstructure"),
    ] {
        let roots = flavor.decode_all(&std::fs::read(corpus.join("nbt").join(file)).unwrap()).unwrap();
        trees(name, flavor, &Vec::from_iter(roots.into_iter().step_by(16)));
    }
}

fn big_endian(longs: &Root) {
    let bytes = Flavor::BigEndian.to_vec(longs).unwrap();
    let (_, items) = bytes.as_rchunks();
    let plain = job(|| Vec::from_iter(black_box(items).iter().map(|item| i64::from_be_bytes(*item))));
    let ours = job(|| Flavor::BigEndian.decode(&bytes).unwrap());
    row("Reading 4,096 big-endian longs", 1, ours, "a plain loop", plain);
}

fn inserts(count: usize) {
    let keys = Vec::from_iter((0..count).map(|index| Str::from(format!("player_{index}"))));
    let ours = job(|| keys.iter().fold(Compound::new(), |compound, key| compound.with(key.clone(), 1)));
    let plain = job(|| {
        let mut map = HashMap::new();
        keys.iter().for_each(|key| _ = map.insert(key.clone(), Tag::Int(1)));
        map
    });
    row(&format!("One of {count} calls of `insert`"), count, ours, "a `HashMap`", plain);
}

pub fn run() {
    let mut random = Random::new();
    let chests = random.list(200..201, chest);
    views(&chests);
    trees("a chest", Flavor::Network, &Vec::from_iter(chests.iter().flat_map(|raw| raw.parse().unwrap())));
    if let Some(corpus) = std::env::var_os("BEDROCK_CORPUS") {
        real_trees(corpus.as_ref());
    }
    let longs = [Root::new(random.list(4096..4097, |random| random.bits() as i64))];
    trees("4,096 longs", Flavor::LittleEndian, &longs);
    big_endian(&longs[0]);
    [10, 100, 5000].into_iter().for_each(inserts);
}
