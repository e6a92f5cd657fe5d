//! The client's side of the spawn.

use bedrock_packets::connection::{NetworkStackLatency, PlayStatus, Status, Transfer};
use bedrock_packets::item::ItemRegistry;
use bedrock_packets::login::Refusal;
use bedrock_packets::pack::{PackResponse, ResourcePackClientResponse, ResourcePackStack, ResourcePacksInfo};
use bedrock_packets::player::SetLocalPlayerAsInitialized;
use bedrock_packets::terrain::{
    ClientCacheMissResponse, ClientCacheStatus, LevelChunk, RequestChunkRadius, SubChunk,
};
use bedrock_packets::world::StartGame;
use bedrock_packets::{PacketType, RawPacket};
use wire_core::Decode;

use super::ResourcePack;
use super::download::download;
use super::step::Progress;
use crate::data::Longest;
use crate::task::Compiled;
use crate::{Connection, Error, Result};

/// The packets between `StartGame` and the spawn that a client acts on or answers.
const WATCHED: [u16; 6] = [
    PlayStatus::ID,
    ItemRegistry::ID,
    LevelChunk::ID,
    SubChunk::ID,
    ClientCacheMissResponse::ID,
    NetworkStackLatency::ID,
];

/// What a client asks for as it joins. By default, a view of 4 chunks and no packs.
#[derive(Clone, Debug)]
pub struct JoinOptions {
    radius: u8,
    pack_limit: Option<u64>,
}

impl Default for JoinOptions {
    fn default() -> Self {
        Self { radius: 4, pack_limit: None }
    }
}

impl JoinOptions {
    /// Sets how far the client asks to see, in chunks.
    #[must_use]
    pub fn with_radius(self, chunks: u8) -> Self {
        Self { radius: chunks, ..self }
    }

    /// Downloads the server's resource packs, and fails if they have more than so many bytes in all. Otherwise the
    /// client says that it has them. A pack that is served from a URL is never fetched.
    #[must_use]
    pub fn with_packs(self, max_bytes: u64) -> Self {
        Self { pack_limit: Some(max_bytes), ..self }
    }
}

/// What a client has once it has spawned.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Joined {
    /// The player's ids and position, and the world's settings.
    pub start: StartGame,
    /// The packs that were downloaded, in the server's order, each with its hash checked.
    pub packs: Vec<ResourcePack>,
}

/// Sees the packets that are held during a join, and answers those without which a server may not let it end.
pub(crate) trait Watcher: Send {
    fn has_cache(&self) -> bool;

    fn catch_up(&mut self, connection: &Connection) -> Result<()>;
}

impl Connection {
    /// On a client, goes from the login to the spawn.
    ///
    /// All that the server sends meanwhile, except for the downloads, is kept for [`receive`](Self::receive) in its
    /// order, also if this is cancelled: the registries and the first chunks too.
    ///
    /// # Errors
    ///
    /// If the server turns us away, which [`Error::refusal`] or [`Error::transfer`] explains, sends a bad pack or
    /// stalls, or an earlier call was cancelled. The connection then ends.
    pub async fn join(&mut self, options: JoinOptions) -> Result<Joined> {
        self.follow_to_spawn(options, None).await
    }

    pub(crate) fn follow_to_spawn<'a>(
        &'a mut self,
        options: JoinOptions,
        watcher: Option<&'a mut dyn Watcher>,
    ) -> Compiled<'a, Result<Joined>> {
        Box::pin(self.step("joining", async move |this, progress| {
            let has_cache = watcher.as_ref().is_some_and(|watcher| watcher.has_cache());
            this.send(&ClientCacheStatus::default().with_is_supported(has_cache))?;
            let offered = this.observe::<ResourcePacksInfo>().await?.packs;
            progress.note();
            let packs = match options.pack_limit {
                Some(limit) => download(this, offered, limit, progress).await?,
                None => Vec::new(),
            };
            this.respond(PackResponse::DownloadingFinished)?;
            this.observe::<ResourcePackStack>().await?;
            progress.note();
            this.respond(PackResponse::StackFinished)?;

            let start = this.observe::<StartGame>().await?;
            progress.note();
            let request = RequestChunkRadius::default().with_radius(options.radius.into());
            this.send(&request.with_max_radius(options.radius))?;
            this.await_spawn(options.radius, watcher, progress).await?;
            this.send(&SetLocalPlayerAsInitialized::default().with_player(start.runtime_id))?;
            Ok(Joined { start, packs })
        }))
    }

    /// The terrain that comes first is progress, up to as many chunks as were asked for.
    async fn await_spawn(
        &mut self,
        radius: u8,
        mut watcher: Option<&mut dyn Watcher>,
        progress: &Progress,
    ) -> Result<()> {
        let mut awaited_chunks = 0..(2 * u32::from(radius) + 1).pow(2);
        let mut longest = Longest::default();
        loop {
            let raw = self.next_unless_refused(&WATCHED).await?;
            self.receiver.hold(&raw)?;
            if let Some(watcher) = &mut watcher {
                watcher.catch_up(self)?;
            }
            if raw.id() == LevelChunk::ID {
                if awaited_chunks.next().is_some() {
                    progress.note();
                }
            } else if raw.id() == ItemRegistry::ID {
                // If it is malformed, the program learns that when it receives it.
                if let Ok(items) = self.codec().decode_raw_as(&raw)
                    && longest.admits(&raw)
                {
                    self.sender().set_items(&items);
                }
            } else if raw.id() == PlayStatus::ID
                && self.codec().decode_raw_as::<PlayStatus>(&raw)?.status == Status::PlayerSpawn
            {
                return Ok(());
            }
        }
    }

    /// Waits for a packet of one type, which the program will receive too.
    async fn observe<T: PacketType + for<'de> Decode<'de>>(&mut self) -> Result<T> {
        let raw = self.next_unless_refused(&[T::ID]).await?;
        self.receiver.hold(&raw)?;
        Ok(self.codec().decode_raw_as(&raw.detach())?)
    }

    /// The next packet that has one of these ids, unless the server first turns us away or sends us elsewhere.
    pub(super) async fn next_unless_refused(&mut self, ids: &[u16]) -> Result<RawPacket> {
        let watched = [ids, &[PlayStatus::ID, Transfer::ID]].concat();
        loop {
            let raw = self.receiver.expect(&watched).await?;
            match raw.id() {
                Transfer::ID => return Err(Error::transferred(self.codec().decode_raw_as(&raw.detach())?)),
                PlayStatus::ID => match self.codec().decode_raw_as::<PlayStatus>(&raw)?.status {
                    Status::LoginSuccess | Status::PlayerSpawn => {}
                    failure => return Err(Error::refused(Refusal::Status(failure))),
                },
                _ => {}
            }
            if ids.contains(&raw.id()) {
                return Ok(raw);
            }
            self.receiver.hold(&raw)?;
        }
    }

    pub(super) fn respond(&self, response: PackResponse) -> Result<()> {
        self.send(&ResourcePackClientResponse::default().with_response(response))
    }
}
