//! The server's side of the spawn.

use std::collections::HashSet;

use bedrock_packets::actor::{ActorData, ActorFlag, Attribute, SetActorData, UpdateAttributes};
use bedrock_packets::connection::{PlayStatus, Status};
use bedrock_packets::pack::{
    PackResponse, ResourcePackChunkData, ResourcePackChunkRequest, ResourcePackClientResponse,
    ResourcePackDataInfo, ResourcePackStack, ResourcePacksInfo, StackEntry,
};
use bedrock_packets::player::{
    Abilities, AbilityLayer, PlayerAbilities, SetLocalPlayerAsInitialized, UpdateAbilities,
};
use bedrock_packets::terrain::{ChunkRadiusUpdated, NetworkChunkPublisherUpdate, RequestChunkRadius};
use bedrock_packets::world::{GameMode, StartGame};
use bedrock_packets::{BlockPos, PacketType};

use super::pack::{is_named, name_of};
use super::{ResourcePack, View, World, step};
use crate::error::excerpt;
use crate::{Connection, Error, ErrorKind, Result};

/// Of a pack's download.
const CHUNK_SIZE: u32 = 128 << 10;
const WALK_SPEED: f32 = 0.1;

impl Connection {
    /// On a server, takes a player from the login to where it waits for terrain: serves the resource packs, sends
    /// `start` and the registries, and agrees on how far the player sees. Push the view's chunks next, and then call
    /// [`spawn`](Self::spawn).
    ///
    /// The game data's own block definitions are added to those of `start`. Other packets that the client sends
    /// meanwhile are kept for [`receive`](Self::receive). This isn't safe to cancel.
    ///
    /// # Errors
    ///
    /// If the player leaves, declines the packs, breaks the order or takes too long. The connection then ends.
    pub async fn start_game(&mut self, start: &StartGame, world: &World) -> Result<View> {
        step(self.sender().clone(), self.limits(), "starting the game", async {
            self.serve_packs(world).await?;
            self.agree_on_stack(start, world).await?;
            self.send_registries(start, world)?;
            self.agree_on_view(start, world).await
        })
        .await
    }

    /// On a server, lets a player into the world after [`start_game`](Self::start_game) and its chunks, and waits until
    /// it is there.
    ///
    /// It first sends what a player needs to move: a speed, gravity, and the abilities of its game mode. This isn't safe
    /// to cancel.
    ///
    /// # Errors
    ///
    /// If the player leaves or takes too long. The connection then ends.
    pub async fn spawn(&mut self, start: &StartGame) -> Result<()> {
        step(self.sender().clone(), self.limits(), "the spawn", async {
            let speed = Attribute::default().with_name("minecraft:movement");
            let speed = speed.with_value(WALK_SPEED).with_default_value(WALK_SPEED);
            self.push(&UpdateAttributes::default().with_actor(start.runtime_id).with_attributes([speed]))?;
            self.push(&UpdateAbilities::default().with_abilities(abilities(start)))?;
            let flags =
                [ActorFlag::HasGravity, ActorFlag::HasCollision, ActorFlag::Breathing, ActorFlag::CanClimb];
            let data = flags.into_iter().fold(ActorData::new(), |data, flag| data.with_flag(flag, true));
            self.push(&SetActorData::default().with_actor(start.runtime_id).with_data(data))?;
            self.send(&PlayStatus::default().with_status(Status::PlayerSpawn))?;
            self.expect::<SetLocalPlayerAsInitialized>().await.map(drop)
        })
        .await
    }

    /// Each pack is announced once and each of its chunks sent once, so a client cannot download without end.
    async fn serve_packs(&mut self, world: &World) -> Result<()> {
        let infos: Vec<_> = world.packs.iter().map(|pack| pack.info().clone()).collect();
        let info = ResourcePacksInfo::default()
            .with_required(world.requires_packs)
            .with_has_addon_packs(infos.iter().any(|info| info.is_addon))
            .with_has_scripts(infos.iter().any(|info| info.has_scripts));
        self.send(&info.with_packs(infos))?;

        let mut sent = HashSet::new();
        let mut once = |name: &str, chunk: Option<i32>| {
            let index = world.packs.iter().position(|pack| is_named(&pack.info().id, name));
            let wrong =
                |how| Error::malformed(format_args!("the client asks for the pack {}, {how}", excerpt(name)));
            let pack = index
                .and_then(|index| world.packs.get(index))
                .ok_or_else(|| wrong("which isn't on offer"))?;
            if sent.insert((index, chunk)) {
                Ok(pack)
            } else {
                Err(wrong("and for something of it a second time"))
            }
        };
        loop {
            let raw =
                self.receiver.expect(&[ResourcePackClientResponse::ID, ResourcePackChunkRequest::ID]).await?;
            if raw.id() == ResourcePackChunkRequest::ID {
                let request: ResourcePackChunkRequest = self.codec().decode_raw_as(&raw)?;
                self.send(&chunk(once(&request.pack, Some(request.index))?, request)?)?;
                self.sender().ready().await?;
                continue;
            }
            match self.codec().decode_raw_as::<ResourcePackClientResponse>(&raw)?.response {
                PackResponse::Downloading(names) => {
                    names.iter().try_for_each(|name| self.push(&announcement(once(name, None)?)?))?;
                    self.flush()?;
                }
                // npm's client gives its last answer at once.
                PackResponse::DownloadingFinished | PackResponse::StackFinished => return Ok(()),
                other => return Err(unexpected(&other)),
            }
        }
    }

    async fn agree_on_stack(&mut self, start: &StartGame, world: &World) -> Result<()> {
        let entries = world.packs.iter().map(ResourcePack::info).map(|info| {
            let entry =
                StackEntry::default().with_id(info.id.uuid.to_string()).with_version(info.id.version.clone());
            entry.with_subpack_name(info.subpack_name.clone())
        });
        let stack = ResourcePackStack::default()
            .with_required(world.requires_packs)
            .with_packs(entries.collect::<Vec<_>>())
            .with_base_game_version(start.settings.base_game_version.clone())
            .with_experiments(start.settings.experiments.clone());
        self.send(&stack)?;
        match self.expect::<ResourcePackClientResponse>().await?.response {
            PackResponse::StackFinished => Ok(()),
            other => Err(unexpected(&other)),
        }
    }

    fn send_registries(&self, start: &StartGame, world: &World) -> Result<()> {
        let (data, mut whole) = (world.data(), start.clone());
        let is_new = |name: &str| start.custom_blocks.iter().all(|block| &*block.name != name);
        whole
            .custom_blocks
            .extend(data.block_definitions.iter().filter(|block| is_new(&block.name)).cloned());
        if let Some(dimensions) = &world.dimensions {
            self.push(dimensions)?;
        }
        self.push(&data.jigsaw_structures)?;
        self.push(&data.voxel_shapes)?;
        self.push(&whole)?;
        self.push(&data.items)?;
        self.push(&data.biomes)?;
        self.push(&data.actors)?;
        self.send(&data.creative_content)
    }

    async fn agree_on_view(&mut self, start: &StartGame, world: &World) -> Result<View> {
        let wanted = self.expect::<RequestChunkRadius>().await?.radius;
        let radius = u8::try_from(wanted.max(1)).unwrap_or(u8::MAX).min(world.max_radius);
        #[allow(clippy::cast_possible_truncation, reason = "it saturates, far outside any world")]
        let [x, y, z] =
            [start.position.x, start.position.y, start.position.z].map(|axis| axis.floor() as i32);
        let center = BlockPos::new(x, y, z);
        self.push(&ChunkRadiusUpdated::default().with_radius(radius.into()))?;
        self.send(
            &NetworkChunkPublisherUpdate::default().with_center(center).with_radius(u32::from(radius) * 16),
        )?;
        Ok(View { center: center.chunk(), radius })
    }
}

fn announcement(pack: &ResourcePack) -> Result<ResourcePackDataInfo> {
    let count = pack.info().size.div_ceil(CHUNK_SIZE.into()).try_into();
    Ok(ResourcePackDataInfo::default()
        .with_pack(name_of(&pack.info().id))
        .with_chunk_size(CHUNK_SIZE)
        .with_chunk_count(
            count.map_err(|error| Error::caused(ErrorKind::Setting, "a pack is too large", error))?,
        )
        .with_size(pack.info().size)
        .with_sha256(pack.sha256.clone()))
}

fn chunk(pack: &ResourcePack, request: ResourcePackChunkRequest) -> Result<ResourcePackChunkData> {
    let find = || {
        let index = u32::try_from(request.index).ok()?;
        Some((index, pack.archive().chunks(CHUNK_SIZE as usize).nth(index as usize)?))
    };
    let (index, data) = find().ok_or_else(|| {
        let (index, name) = (request.index, excerpt(&request.pack));
        Error::malformed(format_args!(
            "the client asks for chunk {index} of the pack {name}, which has no such chunk"
        ))
    })?;
    Ok(ResourcePackChunkData::default()
        .with_pack(request.pack)
        .with_index(index)
        .with_offset(u64::from(index) * u64::from(CHUNK_SIZE))
        .with_data(pack.archive().slice_ref(data)))
}

fn unexpected(response: &PackResponse) -> Error {
    match response {
        PackResponse::Cancel => Error::new(ErrorKind::Refused, "the player declined the resource packs"),
        _ => Error::malformed("the client's answer about resource packs is out of order"),
    }
}

fn abilities(start: &StartGame) -> PlayerAbilities {
    let mode = if start.game_mode == GameMode::Default { start.settings.game_mode } else { start.game_mode };
    let (mut layer, flight) = (AbilityLayer::default(), Abilities::MAY_FLY | Abilities::INVULNERABLE);
    match mode {
        GameMode::Creative => layer.granted |= flight | Abilities::INSTANT_BUILD,
        GameMode::Spectator => layer.granted = flight | Abilities::FLYING | Abilities::NO_CLIP,
        _ => {}
    }
    let abilities = PlayerAbilities::default().with_player(start.unique_id);
    abilities.with_permission(start.settings.default_permission).with_layers([layer])
}
