//! The server's side of the spawn.

use bedrock_packets::BlockPos;
use bedrock_packets::actor::{ActorData, ActorFlag, Attribute, SetActorData, UpdateAttributes};
use bedrock_packets::connection::{PlayStatus, Status};
use bedrock_packets::player::{
    Abilities, AbilityLayer, PlayerAbilities, SetLocalPlayerAsInitialized, UpdateAbilities,
};
use bedrock_packets::terrain::{ChunkRadiusUpdated, NetworkChunkPublisherUpdate, RequestChunkRadius};
use bedrock_packets::world::{GameMode, StartGame};

use super::{View, World, upload};
use crate::{Connection, Result};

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
        self.step("starting the game", async |this| {
            upload::serve_packs(this, world).await?;
            upload::agree_on_stack(this, start, world).await?;
            this.send_registries(start, world)?;
            this.agree_on_view(start, world).await
        })
        .await
    }

    /// On a server, lets a player into the world after [`start_game`](Self::start_game) and its chunks, and waits until
    /// it is there.
    ///
    /// It first sends what a player needs to move: a speed, gravity, and the abilities of its game mode. This isn't
    /// safe to cancel.
    ///
    /// # Errors
    ///
    /// If the player leaves or takes too long. The connection then ends.
    pub async fn spawn(&mut self, start: &StartGame) -> Result<()> {
        self.step("the spawn", async |this| {
            let speed = Attribute::default().with_name("minecraft:movement");
            let speed = speed.with_value(WALK_SPEED).with_default_value(WALK_SPEED);
            this.push(&UpdateAttributes::default().with_actor(start.runtime_id).with_attributes([speed]))?;
            this.push(&UpdateAbilities::default().with_abilities(abilities(start)))?;
            let flags =
                [ActorFlag::HasGravity, ActorFlag::HasCollision, ActorFlag::Breathing, ActorFlag::CanClimb];
            let data = flags.into_iter().fold(ActorData::new(), |data, flag| data.with_flag(flag, true));
            this.push(&SetActorData::default().with_actor(start.runtime_id).with_data(data))?;
            this.send(&PlayStatus::default().with_status(Status::PlayerSpawn))?;
            this.expect::<SetLocalPlayerAsInitialized>().await.map(drop)
        })
        .await
    }

    fn send_registries(&self, start: &StartGame, world: &World) -> Result<()> {
        let (data, mut whole) = (world.data(), start.clone());
        let is_new = |name: &str| start.custom_blocks.iter().all(|block| &*block.name != name);
        let added = data.block_definitions.iter().filter(|block| is_new(&block.name));
        whole.custom_blocks.extend(added.cloned());
        if let Some(dimensions) = &world.dimensions {
            self.push(dimensions)?;
        }
        let sender = self.sender();
        let batches = world.registries.batches(data, sender)?;
        batches.before.iter().try_for_each(|batch| sender.send_shared(batch))?;
        self.push(&whole)?;
        batches.after.iter().try_for_each(|batch| sender.send_shared(batch))
    }

    async fn agree_on_view(&mut self, start: &StartGame, world: &World) -> Result<View> {
        let wanted = self.expect::<RequestChunkRadius>().await?.radius;
        let radius = u8::try_from(wanted.max(1)).unwrap_or(u8::MAX).min(world.max_radius);
        #[allow(clippy::cast_possible_truncation, reason = "it saturates, far outside any world")]
        let [x, y, z] =
            [start.position.x, start.position.y, start.position.z].map(|axis| axis.floor() as i32);
        let center = BlockPos::new(x, y, z);
        self.push(&ChunkRadiusUpdated::default().with_radius(radius.into()))?;
        let around = NetworkChunkPublisherUpdate::default().with_center(center);
        self.send(&around.with_radius(u32::from(radius) * 16))?;
        Ok(View { center: center.chunk(), radius })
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
