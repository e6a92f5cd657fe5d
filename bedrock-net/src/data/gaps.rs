//! What some game data lacks.

use bedrock_packets::Version;

use super::GameData;

/// Fewer than any game has, and more than a stand-in for its data has.
const FEW_ITEMS: usize = 1000;
const FEW_BIOMES: usize = 50;
const FEW_ACTORS: usize = 50;

/// How many items each game has, by the first and the last version that speaks for it.
const ITEM_COUNTS: [(usize, Version, Version); 3] = [
    (1976, Version::V2168, Version::V2169),
    (2076, Version::V2193, Version::V2193),
    (2080, Version::V2207, Version::V2225),
];

impl GameData {
    /// What a retail client of this version may miss, as sentences for a log.
    #[must_use]
    pub fn gaps(&self, version: Version) -> Vec<String> {
        let actors = self.actors.identifiers.to_compound().ok();
        let actors = actors.as_ref().and_then(|root| root.get_list("idlist")).map_or(0, |list| list.len());
        let (items, biomes) = (self.items.items.len(), self.biomes.biomes.len());
        let other_game = ITEM_COUNTS
            .iter()
            .find(|(count, first, last)| *count == items && !(first..=last).contains(&&version))
            .map(|(_, first, _)| {
                format!("the items are those of game {}: others may be missing", first.game_version())
            });
        let has_definitions = version < Version::V2193 || !self.block_definitions.is_empty();
        let has_shapes = version < Version::V2193 || !self.voxel_shapes.shapes.is_empty();
        let has_recipes = !self.recipes.shaped.is_empty() || !self.recipes.shapeless.is_empty();
        [
            (items < FEW_ITEMS)
                .then(|| format!("only {items} of the game's items are defined: the others won't work")),
            other_game,
            (biomes < FEW_BIOMES)
                .then(|| format!("only {biomes} of its biomes are defined: a client may not take that")),
            (actors < FEW_ACTORS)
                .then(|| format!("only {actors} of its actors are listed: the others may not show")),
            (!has_definitions)
                .then(|| "the blocks that StartGame must define, such as wool stairs, are missing".into()),
            (!has_shapes).then(|| "the voxel shapes that some blocks use are missing".into()),
            self.creative_content.items.is_empty().then(|| "the creative inventory is empty".into()),
            (!has_recipes).then(|| "there are no recipes: nothing can be crafted".into()),
            self.trims.patterns.is_empty().then(|| "the patterns of armour trims are missing".into()),
            self.trims.materials.is_empty().then(|| "the materials of armour trims are missing".into()),
            self.actor_properties
                .is_empty()
                .then(|| "the actors' properties, such as a cow's variant, are missing".into()),
            (self.block_ids_are_indexes && self.blocks.at_index(0).is_none()).then(|| {
                "the items' block ids are indexes: a world with hashes needs all the block states".into()
            }),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
