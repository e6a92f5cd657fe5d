//! A server's offer of resource packs, and their chunks.

use std::collections::HashSet;
use std::fmt::Display;

use bedrock_packets::PacketType;
use bedrock_packets::pack::{
    PackResponse, ResourcePackChunkData, ResourcePackChunkRequest, ResourcePackClientResponse,
    ResourcePackDataInfo, ResourcePackStack, ResourcePacksInfo, StackEntry,
};
use bedrock_packets::world::StartGame;

use super::pack::{is_named, name_of};
use super::{ResourcePack, World};
use crate::error::excerpt;
use crate::{Connection, Error, ErrorKind, Result};

const CHUNK_SIZE: u32 = 128 << 10;

/// Offers the packs, and answers the client until it has them all.
pub(super) async fn serve_packs(connection: &mut Connection, world: &World) -> Result<()> {
    let infos: Vec<_> = world.packs.iter().map(|pack| pack.info().clone()).collect();
    let offer = ResourcePacksInfo::default()
        .with_required(world.requires_packs)
        .with_has_addon_packs(infos.iter().any(|info| info.is_addon))
        .with_has_scripts(infos.iter().any(|info| info.has_scripts));
    connection.send(&offer.with_packs(infos))?;

    let (mut upload, codec) = (Upload { packs: &world.packs, sent: HashSet::new() }, *connection.codec());
    loop {
        let ids = [ResourcePackClientResponse::ID, ResourcePackChunkRequest::ID];
        let raw = connection.receiver.expect(&ids).await?;
        if raw.id() == ResourcePackChunkRequest::ID {
            connection.push(&upload.chunk(codec.decode_raw_as(&raw)?)?)?;
        } else {
            match codec.decode_raw_as::<ResourcePackClientResponse>(&raw)?.response {
                PackResponse::Downloading(names) => {
                    names.iter().try_for_each(|name| connection.push(&upload.announcement(name)?))?;
                }
                // npm's client gives its last answer at once.
                PackResponse::DownloadingFinished | PackResponse::StackFinished => return Ok(()),
                other => return Err(unexpected(&other)),
            }
        }
        connection.flush()?;
        connection.sender().ready().await?;
    }
}

/// Tells the client which packs apply, and waits until it has applied them.
pub(super) async fn agree_on_stack(
    connection: &mut Connection,
    start: &StartGame,
    world: &World,
) -> Result<()> {
    let entries = world.packs.iter().map(ResourcePack::info).map(|info| {
        StackEntry::default()
            .with_id(info.id.uuid.to_string())
            .with_version(info.id.version.clone())
            .with_subpack_name(info.subpack_name.clone())
    });
    let stack = ResourcePackStack::default()
        .with_required(world.requires_packs)
        .with_packs(entries.collect::<Vec<_>>())
        .with_base_game_version(start.settings.base_game_version.clone())
        .with_experiments(start.settings.experiments.clone());
    connection.send(&stack)?;
    match connection.expect::<ResourcePackClientResponse>().await?.response {
        PackResponse::StackFinished => Ok(()),
        other => Err(unexpected(&other)),
    }
}

/// Announces each pack once and gives each of its chunks once, so that a client cannot download without end.
struct Upload<'a> {
    packs: &'a [ResourcePack],
    /// The index of a pack, and that of a chunk or `None` for the announcement.
    sent: HashSet<(usize, Option<i32>)>,
}

impl<'a> Upload<'a> {
    fn announcement(&mut self, name: &str) -> Result<ResourcePackDataInfo> {
        let pack = self.claim(name, None)?;
        let count = pack.info().size.div_ceil(CHUNK_SIZE.into()).try_into();
        let count = count.map_err(|error| Error::caused(ErrorKind::Setting, "a pack is too large", error))?;
        Ok(ResourcePackDataInfo::default()
            .with_pack(name_of(&pack.info().id))
            .with_chunk_size(CHUNK_SIZE)
            .with_chunk_count(count)
            .with_size(pack.info().size)
            .with_sha256(pack.sha256.clone()))
    }

    fn chunk(&mut self, request: ResourcePackChunkRequest) -> Result<ResourcePackChunkData> {
        let archive = self.claim(&request.pack, Some(request.index))?.archive();
        let find = |index: u32| Some((index, archive.chunks(CHUNK_SIZE as usize).nth(index as usize)?));
        let missing = || bad_request(&request.pack, format_args!("which has no chunk {}", request.index));
        let (index, data) = request.index.try_into().ok().and_then(find).ok_or_else(missing)?;
        Ok(ResourcePackChunkData::default()
            .with_pack(request.pack)
            .with_index(index)
            .with_offset(u64::from(index) * u64::from(CHUNK_SIZE))
            .with_data(archive.slice_ref(data)))
    }

    fn claim(&mut self, name: &str, chunk: Option<i32>) -> Result<&'a ResourcePack> {
        match self.packs.iter().enumerate().find(|(_, pack)| is_named(&pack.info().id, name)) {
            Some((index, pack)) if self.sent.insert((index, chunk)) => Ok(pack),
            Some(_) => Err(bad_request(name, "or a chunk of it, a second time")),
            None => Err(bad_request(name, "which isn't on offer")),
        }
    }
}

fn bad_request(name: &str, how: impl Display) -> Error {
    Error::malformed(format_args!("the client asks for the pack {}, {how}", excerpt(name)))
}

fn unexpected(response: &PackResponse) -> Error {
    match response {
        PackResponse::Cancel => Error::new(ErrorKind::Refused, "the player declined the resource packs"),
        _ => Error::malformed("the client's answer about resource packs is out of order"),
    }
}
