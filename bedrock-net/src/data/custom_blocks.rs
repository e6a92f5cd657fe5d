//! The states of the blocks that a `StartGame` defines.

use bedrock_packets::nbt::{Compound, Tag};
use bedrock_packets::world::CustomBlock;

use super::BlockStates;
use crate::error::{Fault, excerpt};

/// The most values, over all the states of a server's blocks, that are worked out. A block may have 65,536 states, and
/// a large add-on has about as many in all.
const MAX_VALUES: usize = 1 << 21;
/// The longest name of a block or a property, and the longest word that is a value.
const MAX_TEXT: usize = 256;

const FACES: &[&str] = &["down", "up", "north", "south", "west", "east"];
/// The properties that traits turn on, with their values, both in the order in which the game numbers them.
const TRAITS: [(&str, &[&str]); 4] = [
    ("block_face", FACES),
    ("vertical_half", &["bottom", "top"]),
    ("cardinal_direction", &["south", "west", "north", "east"]),
    ("facing_direction", FACES),
];

type Property = (String, Vec<Tag>);

/// Whether a block or an item isn't the game's own.
pub(crate) fn is_custom(name: &str) -> bool {
    !name.starts_with("minecraft:")
}

/// Adds all the states of a block. `values` counts those of all the server's blocks so far.
pub(crate) fn add_custom_block(
    to: &mut BlockStates,
    block: &CustomBlock,
    values: &mut usize,
) -> Result<(), Fault> {
    let properties = properties_of(&block.definition.to_compound()?)?;
    let is_plain = |value: &Tag| match value {
        Tag::String(word) => word.len() <= MAX_TEXT,
        other => matches!(other, Tag::Byte(_) | Tag::Int(_)),
    };
    if block.name.len() > MAX_TEXT
        || !properties.iter().all(|(name, values)| name.len() <= MAX_TEXT && values.iter().all(is_plain))
    {
        return Err(format!("a name or a value isn't a number or a word of up to {MAX_TEXT} bytes").into());
    }
    let count = properties.iter().fold(1, |count: usize, (_, values)| count.saturating_mul(values.len()));
    *values = values.saturating_add(count.saturating_mul(properties.len() + 1));
    if *values > MAX_VALUES {
        return Err(
            format!("the server's blocks exceed the limit of {MAX_VALUES} values in their states").into()
        );
    }
    // The first property changes fastest.
    for mut number in 0..count {
        let mut states = Compound::new();
        for (name, values) in &properties {
            states.extend(values.get(number % values.len()).map(|value| (name, value.clone())));
            number /= values.len();
        }
        to.insert(&*block.name, states)?;
    }
    Ok(())
}

/// Those of its traits come first.
fn properties_of(definition: &Compound) -> Result<Vec<Property>, Fault> {
    let entries = |key| definition.get_list(key).into_iter().flatten().filter_map(Tag::as_compound);
    let mut properties = Vec::new();
    for entry in entries("traits") {
        let unknown =
            || format!("its trait {} is unknown", excerpt(entry.get_str("name").unwrap_or_default()));
        let enabled = entry.get_compound("enabled_states").ok_or_else(unknown)?;
        let known =
            Vec::from_iter(TRAITS.into_iter().filter(|(name, _)| enabled.get_bool(name) == Some(true)));
        if known.len() != enabled.iter().filter(|(_, flag)| flag.as_bool() != Some(false)).count() {
            return Err(unknown().into());
        }
        for (name, values) in known {
            properties
                .push((format!("minecraft:{name}"), values.iter().map(|&value| value.into()).collect()));
        }
    }
    for entry in entries("properties") {
        let values = entry.get_list("enum").filter(|values| !values.is_empty());
        let (name, values) = entry.get_str("name").zip(values).ok_or("a property lacks `name` or `enum`")?;
        properties.push((name.to_owned(), values.to_vec()));
    }
    Ok(properties)
}
