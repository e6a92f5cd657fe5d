//! The creative inventory and the recipes of a real checkout, beside the official server's packets.

use std::collections::{BTreeMap, BTreeSet};

use bedrock_net::GameData;
use bedrock_packets::Version;
use bedrock_packets::crafting::{Unlock, UnlockContext};
use bedrock_packets::item::TrimPattern;

use crate::crafting_data::assert_every_version_gets;
use crate::data::corpus;

fn ours() -> GameData {
    GameData::from_cloudburst(corpus("cloudburst-1.26.40")).unwrap()
}

fn official() -> GameData {
    GameData::from_packets(corpus("captures"), Version::V2168).unwrap()
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn the_creative_inventory_is_the_official_one() {
    let (ours, official) = (ours(), official());
    let content = &official.creative_content;
    assert_eq!(
        (content.groups.len(), content.items.len(), official.block_ids_are_indexes),
        (123, 1875, false)
    );
    assert!(ours.creative_content == *content);
    for built_in in GameData::built_in().creative_content.items {
        assert!(content.items.iter().any(|entry| entry.item == built_in.item), "{built_in:?}");
    }
}

/// Counts the fields that the file lacks, and gives ours the official value, so that all else can be compared.
#[derive(Default)]
struct Differences(BTreeMap<&'static str, usize>);

impl Differences {
    fn take<T: Clone + PartialEq>(&mut self, field: &'static str, ours: &mut T, official: &T) {
        *self.0.entry(field).or_default() += usize::from(ours != official);
        ours.clone_from(official);
    }

    fn take_unlock(&mut self, ours: &mut Option<Unlock>, official: &Option<Unlock>) {
        let (ours, official) = (ours.as_mut().unwrap(), official.as_ref().unwrap());
        if ours.context == UnlockContext::None {
            assert!(ours.ingredients.as_ref().unwrap().is_empty());
            self.take("unlocking ingredients", &mut ours.ingredients, &official.ingredients);
        }
    }
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn the_recipes_are_the_official_ones_but_for_what_the_file_lacks() {
    let (mut ours, official) = (ours().recipes, official().recipes);
    let (mut differences, mut ids) = (Differences::default(), BTreeSet::new());
    macro_rules! take_ids {
        ($($list:ident),*) => {$(
            for (ours, official) in ours.$list.iter_mut().zip(&official.$list) {
                assert!(ids.insert(ours.id));
                differences.take("id", &mut ours.id, &official.id);
            }
        )*};
    }
    macro_rules! take_the_rest {
        ($($list:ident),*) => {$(
            for (ours, official) in ours.$list.iter_mut().zip(&official.$list) {
                assert!(ours.uuid.is_nil());
                differences.take("uuid", &mut ours.uuid, &official.uuid);
                differences.take_unlock(&mut ours.unlock, &official.unlock);
                assert_eq!(ours, official);
            }
        )*};
    }
    take_ids!(shaped, shapeless, multi, shapeless_keeping_data, smithing_transforms, smithing_trims);
    take_the_rest!(shaped, shapeless, shapeless_keeping_data);
    assert!(ours == official);
    assert!(ids.into_iter().eq(1..=3660));
    assert_eq!(
        Vec::from_iter(differences.0),
        [("id", 3660), ("unlocking ingredients", 3062), ("uuid", 3633)]
    );
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn the_trims_have_the_official_patterns_and_no_materials() {
    let (ours, mut official) = (ours().trims, official().trims);
    official.patterns.sort_by_key(|pattern: &TrimPattern| pattern.item.to_string());
    assert_eq!((ours.patterns.len(), ours.patterns), (18, official.patterns));
    assert_eq!((ours.materials.len(), official.materials.len()), (0, 11));
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn an_item_by_name_is_as_the_official_server_sends_it() {
    let (ours, official) = (ours(), official());
    let names =
        BTreeMap::from_iter(official.items.items.iter().map(|item| (i32::from(item.id), &*item.name)));
    let shaped = official.recipes.shaped.iter().flat_map(|recipe| recipe.results.iter());
    let listed = official.creative_content.items.iter().map(|entry| &entry.item);
    for sent in shaped.chain(listed).filter(|item| item.user_data.nbt().unwrap().is_empty()) {
        let one = ours.item(names[&sent.id.0]).unwrap();
        assert_eq!((one.id.into(), one.block, &one.user_data), (sent.id, sent.block, &sent.user_data));
    }
    // These two aren't in the creative inventory.
    let block = |name| &*ours.blocks.state(ours.item(name).unwrap().block).unwrap().name;
    assert_eq!(
        ["minecraft:barrier", "minecraft:item.bed"].map(block),
        ["minecraft:barrier", "minecraft:bed"]
    );
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn each_states_index_is_its_place_in_the_games_palette() {
    let blocks = ours().blocks;
    assert_eq!((blocks.iter().len(), blocks.at_index(17_499)), (17_499, None));
    for (index, state) in (0..).zip(blocks.iter()) {
        assert_eq!((blocks.index_of(state.id), blocks.at_index(index)), (Some(index), Some(state)));
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs BEDROCK_CORPUS"]
async fn every_version_gets_all_of_a_real_checkout() {
    let data = ours();
    assert_eq!(data.actor_properties.len(), 13);
    assert_every_version_gets(data).await;
}
