//! The client's side of the spawn.

use bedrock_packets::PacketType;
use bedrock_packets::connection::{PlayStatus, Status};
use bedrock_packets::pack::{PackResponse, ResourcePackClientResponse, ResourcePackStack, ResourcePacksInfo};
use bedrock_packets::player::SetLocalPlayerAsInitialized;
use bedrock_packets::terrain::RequestChunkRadius;
use bedrock_packets::world::StartGame;
use wire_core::Decode;

use super::ResourcePack;
use super::download::download;
use crate::{Connection, Result};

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

impl Connection {
    /// On a client, goes from the login to the spawn.
    ///
    /// All that the server sends meanwhile, except for the downloads, is kept for [`receive`](Self::receive) in its
    /// order: the registries and the first chunks too. This isn't safe to cancel.
    ///
    /// # Errors
    ///
    /// If the server disconnects, which [`Error::refusal`](crate::Error::refusal) explains, sends a bad pack, or takes
    /// too long. The connection then ends.
    pub async fn join(&mut self, options: JoinOptions) -> Result<Joined> {
        self.step("joining", async |this| {
            let offered = this.observe::<ResourcePacksInfo>().await?.packs;
            let packs = match options.pack_limit {
                Some(limit) => download(this, offered, limit).await?,
                None => Vec::new(),
            };
            this.respond(PackResponse::DownloadingFinished)?;
            this.observe::<ResourcePackStack>().await?;
            this.respond(PackResponse::StackFinished)?;

            let start = this.observe::<StartGame>().await?;
            let request = RequestChunkRadius::default().with_radius(options.radius.into());
            this.send(&request.with_max_radius(options.radius))?;
            while this.observe::<PlayStatus>().await?.status != Status::PlayerSpawn {}
            this.send(&SetLocalPlayerAsInitialized::default().with_player(start.runtime_id))?;
            Ok(Joined { start, packs })
        })
        .await
    }

    /// Waits for a packet of one type, which the program will receive too.
    async fn observe<T: PacketType + for<'de> Decode<'de>>(&mut self) -> Result<T> {
        let raw = self.receiver.expect(&[T::ID]).await?;
        self.receiver.hold(&raw)?;
        Ok(self.codec().decode_raw_as(&raw.detach())?)
    }

    pub(super) fn respond(&self, response: PackResponse) -> Result<()> {
        self.send(&ResourcePackClientResponse::default().with_response(response))
    }
}
