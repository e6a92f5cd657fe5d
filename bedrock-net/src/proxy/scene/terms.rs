//! What a client takes only as it joins, and so must be alike on the servers that it moves between.

use std::collections::HashSet;

use bedrock_packets::pack::ResourcePacksInfo;
use bedrock_packets::uuid::Uuid;
use bedrock_packets::world::{DimensionData, MovementSettings, StartGame};
use bedrock_packets::{Packet, PacketType};

use crate::Result;
use crate::dimensions::Dimensions;
use crate::error::excerpt;
use crate::proxy::incompatible;

#[derive(Debug, Default)]
pub(super) struct Terms {
    packs: HashSet<Uuid>,
    requires_packs: bool,
    pub(super) dimensions: Dimensions,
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
            Packet::DimensionData(data) => self.dimensions.define(data),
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
        if let Some(name) = self.dimensions.first_difference(&next.dimensions) {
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
}
