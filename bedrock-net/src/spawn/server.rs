//! The server's side of the spawn.

use bedrock_packets::connection::{PlayStatus, Status};
use bedrock_packets::player::SetLocalPlayerAsInitialized;
use bedrock_packets::terrain::{ChunkRadiusUpdated, RequestChunkRadius};
use bedrock_packets::world::StartGame;

use super::{View, World, defaults, upload};
use crate::task::Compiled;
use crate::{Connection, Result};

impl Connection {
    /// On a server, takes a player from the login to where it waits for terrain: serves the resource packs, sends
    /// `start` and the registries, and agrees on how far the player sees. Push the view's chunks next, and then call
    /// [`spawn`](Self::spawn).
    ///
    /// It also sends what a player needs to move: a speed, gravity, and the abilities of its game mode and permission.
    /// What you push afterwards overrides those.
    ///
    /// The game data's own block definitions are added to those of `start`. Other packets that the client sends
    /// meanwhile are kept for [`receive`](Self::receive), also if this is cancelled.
    ///
    /// # Errors
    ///
    /// If the player leaves, declines the packs, breaks the order or stalls, or an earlier call was cancelled. The
    /// connection then ends.
    pub async fn start_game(&mut self, start: &StartGame, world: &World) -> Result<View> {
        self.lead_to_terrain(start, world).await
    }

    fn lead_to_terrain<'a>(
        &'a mut self,
        start: &'a StartGame,
        world: &'a World,
    ) -> Compiled<'a, Result<View>> {
        Box::pin(self.step("starting the game", async |this, progress| {
            upload::serve_packs(this, world, progress).await?;
            upload::agree_on_stack(this, start, world, progress).await?;
            this.send_registries(start, world)?;
            let wanted = this.expect::<RequestChunkRadius>(progress).await?.radius;
            let view = this.push_view(wanted, start, world)?;
            defaults(start).iter().try_for_each(|packet| this.push(packet))?;
            this.flush()?;
            Ok(view)
        }))
    }

    /// On a server, lets a player into the world after [`start_game`](Self::start_game) and its chunks, and waits until
    /// it is there. Nothing of `_start` is sent again.
    ///
    /// # Errors
    ///
    /// If the player leaves or stalls, or an earlier call was cancelled. The connection then ends.
    pub async fn spawn(&mut self, _start: &StartGame) -> Result<()> {
        self.let_in().await
    }

    fn let_in(&mut self) -> Compiled<'_, Result<()>> {
        Box::pin(self.step("the spawn", async |this, progress| {
            this.send(&PlayStatus::default().with_status(Status::PlayerSpawn))?;
            this.expect::<SetLocalPlayerAsInitialized>(progress).await.map(drop)
        }))
    }

    fn send_registries(&self, start: &StartGame, world: &World) -> Result<()> {
        let (data, mut whole) = (world.data(), start.clone());
        let is_new = |name: &str| start.custom_blocks.iter().all(|block| &*block.name != name);
        let added = data.block_definitions.iter().filter(|block| is_new(&block.name));
        whole.custom_blocks.extend(added.cloned());
        if let Some(dimensions) = &world.dimensions {
            self.push(dimensions)?;
        }
        world.registries.send_around(&whole, data, self.sender())
    }

    fn push_view(&self, wanted: i32, start: &StartGame, world: &World) -> Result<View> {
        let view = View::new(start.position, world.max_radius).with_radius(wanted);
        self.push(&ChunkRadiusUpdated::default().with_radius(view.radius.into()))?;
        self.push(&view.publisher_update())?;
        Ok(view)
    }
}
