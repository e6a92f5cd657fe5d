//! What a client takes only as it joins, and so must be alike on the servers that it moves between.

use std::collections::HashSet;
use std::ops::Range;

use bedrock_packets::chunk::Layout;
use bedrock_packets::pack::ResourcePacksInfo;
use bedrock_packets::uuid::Uuid;
use bedrock_packets::world::{DimensionData, MovementSettings, StartGame};
use bedrock_packets::{BlockId, Dimension, Packet, PacketType};

use crate::Result;
use crate::error::excerpt;
use crate::proxy::incompatible;

const DIMENSIONS: [(Dimension, &str, Layout); 3] = [
    (Dimension::OVERWORLD, "minecraft:overworld", Layout::overworld(BlockId(0))),
    (Dimension::NETHER, "minecraft:nether", Layout::nether(BlockId(0))),
    (Dimension::END, "minecraft:the_end", Layout::end(BlockId(0))),
];

#[derive(Debug, Default)]
pub(super) struct Terms {
    packs: HashSet<Uuid>,
    requires_packs: bool,
    /// By name, where the server defines them.
    heights: Vec<(String, Range<i64>)>,
    movement: MovementSettings,
    server_authoritative_inventory: bool,
}

impl Terms {
    pub(super) fn watches(id: u16) -> bool {
        matches!(id, ResourcePacksInfo::ID | DimensionData::ID | StartGame::ID)
    }

    pub(super) fn note(&mut self, packet: &Packet) {
        match packet {
            Packet::ResourcePacksInfo(offer) => {
                self.packs = offer.packs.iter().map(|pack| pack.id.uuid).collect();
                self.requires_packs = offer.required;
            }
            Packet::DimensionData(data) => {
                for (name, definition) in &data.definitions {
                    let bottom = i64::from(definition.heights.min_y);
                    self.heights
                        .push((name.to_string(), bottom..bottom.saturating_add(definition.heights.height)));
                }
            }
            Packet::StartGame(start) => {
                self.movement = start.movement.clone();
                self.server_authoritative_inventory = start.server_authoritative_inventory;
            }
            _ => {}
        }
    }

    /// The settings of `StartGame` that must agree are those on which WaterdogPE refuses a move.
    pub(super) fn allow(&self, next: &Self) -> Result<()> {
        let settings = |terms: &Self| {
            let MovementSettings { rewind_history_size, server_authoritative_block_breaking, .. } =
                terms.movement;
            [
                format!("`server_authoritative_inventory` {}", terms.server_authoritative_inventory),
                format!("`server_authoritative_block_breaking` {server_authoritative_block_breaking}"),
                format!("`rewind_history_size` {rewind_history_size}"),
            ]
        };
        if let Some((ours, theirs)) =
            settings(self).into_iter().zip(settings(next)).find(|(ours, theirs)| ours != theirs)
        {
            return Err(incompatible(format_args!("it has {theirs}, and the player joined with {ours}")));
        }
        let mut names =
            next.heights.iter().map(|(name, _)| &**name).chain(DIMENSIONS.map(|(_, name, _)| name));
        if let Some(name) = names.find(|name| self.heights_of(name) != next.heights_of(name)) {
            return Err(incompatible(format_args!(
                "the player joined with other heights for {}",
                excerpt(name)
            )));
        }
        match next.packs.difference(&self.packs).min() {
            Some(pack) if next.requires_packs => {
                Err(incompatible(format_args!("it requires the pack {pack}")))
            }
            _ => Ok(()),
        }
    }

    /// For the game's own dimensions.
    pub(super) fn heights(&self, dimension: Dimension) -> Option<Range<i32>> {
        let (_, name, _) = DIMENSIONS.into_iter().find(|(known, ..)| *known == dimension)?;
        let heights = self.heights_of(name)?;
        Some(heights.start.try_into().ok()?..heights.end.try_into().ok()?)
    }

    fn heights_of(&self, name: &str) -> Option<Range<i64>> {
        let defined = self.heights.iter().rev().map(|(name, heights)| (&**name, heights.clone()));
        let widen = |heights: Range<i32>| heights.start.into()..heights.end.into();
        let mut all = defined.chain(DIMENSIONS.map(|(_, name, layout)| (name, widen(layout.heights()))));
        all.find(|(known, _)| *known == name).map(|(_, heights)| heights)
    }
}
