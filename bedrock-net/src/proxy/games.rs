//! What a proxy knows of the games that its players and servers run, and what all its sessions share of that.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, Weak};

use bedrock_packets::world::StartGame;
use bedrock_packets::{RawPacket, Version};

use super::incompatible;
use crate::data::is_custom;
use crate::error::excerpt;
use crate::id_map::BlockMap;
use crate::task::lock;
use crate::{BlockIds, GameData, IdMap, Result};

/// A game with its hotfixes, which all have the same blocks and items: `1.26.4` stands for 1.26.40 to 1.26.49.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Game(&'static str);

impl Game {
    pub(super) fn of(version: Version) -> Self {
        let mut name = version.game_version().chars();
        name.next_back();
        Self(name.as_str())
    }
}

/// Which block each id means, to one side.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Palette {
    pub(super) game: Game,
    ids: BlockIds,
    /// The names of the blocks that packs add.
    custom: BTreeSet<String>,
}

impl Palette {
    pub(super) fn of(start: &StartGame, version: Version) -> Self {
        let names = start.custom_blocks.iter().map(|block| &*block.name);
        Self {
            game: Game::of(version),
            ids: if start.block_ids_are_hashes { BlockIds::Hashes } else { BlockIds::Indexes },
            custom: names.filter(|name| is_custom(name)).map(str::to_owned).collect(),
        }
    }
}

type Numbering = (Game, BlockIds);

/// For one server: the map of what it sends, and then that of what the player sends.
pub(super) type Maps = [IdMap; 2];

#[derive(Debug, Default)]
pub(super) struct Games {
    pub(super) data: HashMap<Game, Arc<GameData>>,
    pub(super) passes_unmapped: bool,
    blocks: Mutex<HashMap<[Numbering; 2], Arc<BlockMap>>>,
    registries: Mutex<Vec<Weak<RawPacket>>>,
}

impl Games {
    pub(super) fn new(data: HashMap<Game, Arc<GameData>>, passes_unmapped: bool) -> Self {
        Self { data, passes_unmapped, ..Self::default() }
    }

    /// The data of a player's game, if the server runs another and the proxy knows both.
    pub(super) fn own_data(&self, player: Version, server: Version) -> Option<Arc<GameData>> {
        let (ours, theirs) = (Game::of(player), Game::of(server));
        self.data.get(&ours).filter(|_| ours != theirs && self.data.contains_key(&theirs)).cloned()
    }

    /// The maps of the server's blocks to the player's and back, which change nothing if the ids can stay.
    pub(super) fn block_maps(&self, server: &Palette, player: &Palette) -> Result<Maps> {
        if let Some(name) = server.custom.difference(&player.custom).next() {
            return Err(incompatible(format_args!("the player joined without its block {}", excerpt(name))));
        }
        let has_data = self.data.contains_key(&server.game) && self.data.contains_key(&player.game);
        let are_hashes = [server.ids, player.ids] == [BlockIds::Hashes; 2];
        if server == player || are_hashes && (server.game == player.game || self.passes_unmapped && !has_data)
        {
            return Ok(Maps::default());
        }
        Ok([self.block_map(server, player)?, self.block_map(player, server)?].map(IdMap::of_blocks))
    }

    fn block_map(&self, from: &Palette, to: &Palette) -> Result<Arc<BlockMap>> {
        let states = (&self.data_of(from)?.blocks, &self.data_of(to)?.blocks);
        Ok(match lock(&self.blocks).entry([(from.game, from.ids), (to.game, to.ids)]) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new
                .insert(BlockMap::new((states.0, from.ids), (states.1, to.ids)).map_err(incompatible)?.into())
                .clone(),
        })
    }

    fn data_of(&self, palette: &Palette) -> Result<&GameData> {
        let lacking = |what: &str| {
            let Game(game) = palette.game;
            incompatible(format_args!(
                "the block ids differ, and `Proxy::with_game` has {what} for game {game}0"
            ))
        };
        let data = self.data.get(&palette.game).ok_or_else(|| lacking("no data"))?;
        // Each custom block moves the indexes of those after it.
        let added = || data.blocks.iter().map(|state| &*state.name).filter(|name| is_custom(name));
        if palette.ids == BlockIds::Indexes
            && BTreeSet::from_iter(added()) != palette.custom.iter().map(|name| &**name).collect()
        {
            return Err(lacking("other custom blocks"));
        }
        Ok(data)
    }

    /// Keeps one copy of an `ItemRegistry` for all the players who were sent it.
    pub(super) fn share(&self, registry: &RawPacket) -> Arc<RawPacket> {
        let mut kept = lock(&self.registries);
        kept.retain(|registry| registry.strong_count() > 0);
        kept.iter().filter_map(Weak::upgrade).find(|known| **known == *registry).unwrap_or_else(|| {
            let new = Arc::new(registry.detach());
            kept.push(Arc::downgrade(&new));
            new
        })
    }
}
