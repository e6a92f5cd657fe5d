//! The heights of a server's dimensions.

use std::collections::BTreeMap;
use std::ops::Range;

use bedrock_packets::chunk::Layout;
use bedrock_packets::world::DimensionData;
use bedrock_packets::{BlockId, Dimension};

use crate::{Error, Result};

const USUAL: [(Dimension, &str, Layout); 3] = [
    (Dimension::OVERWORLD, "minecraft:overworld", Layout::overworld(BlockId(0))),
    (Dimension::NETHER, "minecraft:nether", Layout::nether(BlockId(0))),
    (Dimension::END, "minecraft:the_end", Layout::end(BlockId(0))),
];

/// The game's own three, and what a server's `DimensionData` changes or adds.
#[derive(Debug, Default)]
pub(crate) struct Dimensions(BTreeMap<String, (Dimension, Range<i64>)>);

impl Dimensions {
    pub(crate) fn define(&mut self, data: &DimensionData) {
        for (name, definition) in &data.definitions {
            let bottom = i64::from(definition.heights.min_y);
            let heights = bottom..bottom.saturating_add(definition.heights.height);
            self.0.insert(name.to_string(), (definition.dimension, heights));
        }
    }

    /// Whether the server has given this dimension its heights.
    pub(crate) fn is_defined(&self, dimension: Dimension) -> bool {
        self.name_of(dimension).is_some_and(|name| self.0.contains_key(name))
    }

    pub(crate) fn layout(&self, dimension: Dimension, air: BlockId) -> Result<Layout> {
        let unknown = || Error::malformed(format_args!("no DimensionData defines the dimension {dimension}"));
        let heights = self.name_of(dimension).and_then(|name| self.heights_of(name)).ok_or_else(unknown)?;
        let narrow = |height: i64| i32::try_from(height).unwrap_or(i32::MAX);
        Ok(Layout::new(narrow(heights.start)..narrow(heights.end), air)?)
    }

    /// The name of one of `other`'s dimensions that has other heights here, or none.
    pub(crate) fn first_difference<'a>(&self, other: &'a Self) -> Option<&'a str> {
        let mut names = other.0.keys().map(String::as_str).chain(USUAL.map(|(_, name, _)| name));
        names.find(|name| self.heights_of(name) != other.heights_of(name))
    }

    /// The game's own go by their names, whatever number a definition has.
    fn name_of(&self, dimension: Dimension) -> Option<&str> {
        let defined = self.0.iter().map(|(name, (id, _))| (*id, name.as_str()));
        let mut all = USUAL.map(|(id, name, _)| (id, name)).into_iter().chain(defined);
        all.find(|(id, _)| *id == dimension).map(|(_, name)| name)
    }

    fn heights_of(&self, name: &str) -> Option<Range<i64>> {
        let usual =
            USUAL.into_iter().find(|(_, known, _)| *known == name).map(|(.., layout)| layout.heights());
        let usual = usual.map(|heights| heights.start.into()..heights.end.into());
        self.0.get(name).map(|(_, heights)| heights.clone()).or(usual)
    }
}
