//! Follows the blocks and the items that a player joined with, and maps those of each server to them.

use std::collections::HashSet;
use std::mem;
use std::sync::Arc;

use bedrock_packets::item::ItemRegistry;
use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, ItemId, PacketType, RawPacket, Version};

use super::games::{Games, Maps, Palette};
use super::{Fate, Side, incompatible};
use crate::data::{Longest, is_custom};
use crate::{GameData, IdMap, Result};

#[derive(Debug)]
pub(super) struct Registries {
    games: Arc<Games>,
    version: Version,
    /// What the player was sent as it joined.
    palette: Option<Palette>,
    items: Option<Arc<RawPacket>>,
    /// Of what the first server has sent.
    longest: Longest,
    maps: Maps,
}

impl Registries {
    pub(super) fn new(games: Arc<Games>, version: Version) -> Self {
        Self {
            games,
            version,
            palette: None,
            items: None,
            longest: Longest::default(),
            maps: Maps::default(),
        }
    }

    pub(super) fn map_from(&self, side: Side) -> &IdMap {
        let [from_server, from_player] = &self.maps;
        if side == Side::Server { from_server } else { from_player }
    }

    pub(super) fn watches(id: u16) -> bool {
        matches!(id, StartGame::ID | ItemRegistry::ID)
    }

    /// Takes the `StartGame` or the `ItemRegistry` of the player's first server. They change if that server runs
    /// another game.
    pub(super) fn join(&mut self, raw: &RawPacket, server: &Codec) -> Result<Fate> {
        let own = self.games.own_data(self.version, server.version());
        if raw.id() == StartGame::ID {
            let mut start: StartGame = server.decode_raw_as(raw)?;
            let theirs = Palette::of(&start, server.version());
            if let Some(data) = &own {
                adapt(&mut start, data);
            }
            let ours = Palette::of(&start, self.version);
            self.maps = self.games.block_maps(&theirs, &ours)?;
            self.palette = Some(ours);
            return Ok(own.map_or(Fate::Pass, |_| Fate::Change(start.into())));
        }
        if !self.longest.admits(raw) {
            return Ok(own.map_or(Fate::Pass, |_| Fate::Drop));
        }
        let Some(own) = own else {
            self.items = Some(self.games.share(&server.translate_lossy(raw, self.version, |_| {})?));
            return Ok(Fate::Pass);
        };
        let theirs = server.decode_raw_as(raw)?;
        let ours = with_custom_items(own.items.clone(), &theirs)?;
        self.items = Some(self.games.share(&server.with_version(self.version).to_raw(&ours)?));
        self.maps = with_items(mem::take(&mut self.maps), &theirs, &ours);
        Ok(Fate::Change(ours.into()))
    }

    /// The maps for a server that sent these packets as the proxy joined it.
    pub(super) fn prepare(&self, join: &[RawPacket], server: &Codec) -> Result<Maps> {
        let mut longest = Longest::default();
        let admitted = Vec::from_iter(join.iter().filter(|raw| longest.admits(raw)));
        let find = |id| admitted.iter().copied().rfind(|raw| raw.id() == id);
        let blocks = match find(StartGame::ID).zip(self.palette.as_ref()) {
            Some((start, ours)) => {
                self.games.block_maps(&Palette::of(&server.decode_raw_as(start)?, server.version()), ours)?
            }
            None => Maps::default(),
        };
        match find(ItemRegistry::ID).zip(self.items.as_deref()).filter(|(theirs, ours)| theirs != ours) {
            Some((theirs, ours)) => {
                let ours = server.with_version(self.version).decode_raw_as(ours)?;
                Ok(with_items(blocks, &server.decode_raw_as(theirs)?, &ours))
            }
            None => Ok(blocks),
        }
    }

    pub(super) fn switch(&mut self, maps: Maps) {
        self.maps = maps;
    }
}

fn with_items([down, up]: Maps, server: &ItemRegistry, player: &ItemRegistry) -> Maps {
    [down.with_items(server, player), up.with_items(player, server)]
}

/// With hashes, a custom block has one id in every game.
fn adapt(start: &mut StartGame, data: &GameData) {
    start.custom_blocks.retain(|block| is_custom(&block.name));
    start.custom_blocks.extend(data.block_definitions.iter().cloned());
    (start.block_ids_are_hashes, start.block_registry_checksum) = (true, 0);
}

fn with_custom_items(mut ours: ItemRegistry, theirs: &ItemRegistry) -> Result<ItemRegistry> {
    let names: HashSet<String> = ours.items.iter().map(|item| item.name.to_string()).collect();
    let mut last = ours.items.iter().map(|item| item.id.0).max().unwrap_or_default().max(0);
    for item in theirs.items.iter().filter(|item| is_custom(&item.name) && !names.contains(&*item.name)) {
        last = last.checked_add(1).ok_or_else(|| incompatible("it has too many custom items"))?;
        ours.items.push(item.clone().with_id(ItemId(last)));
    }
    Ok(ours)
}
