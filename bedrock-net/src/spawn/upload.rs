//! A server's offer of resource packs, and their chunks.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::time::Duration;

use bedrock_packets::PacketType;
use bedrock_packets::pack::{
    PackResponse, ResourcePackChunkData, ResourcePackChunkRequest, ResourcePackClientResponse,
    ResourcePackDataInfo, ResourcePackStack, ResourcePacksInfo, StackEntry,
};
use bedrock_packets::player::Platform;
use bedrock_packets::world::StartGame;
use tokio::time::sleep;

use super::pack::{is_named, name_of};
use super::step::Progress;
use super::{ResourcePack, World};
use crate::error::excerpt;
use crate::{Connection, Error, ErrorKind, Result};

const CHUNK_SIZE: u32 = 128 << 10;
/// Consoles are reported to stall on a burst of chunks. Geyser and gophertunnel wait as long after each.
const CONSOLE_PAUSE: Duration = Duration::from_millis(200);
/// How often one chunk is sent to a client that asks for it again, so that no download is without end.
const MAX_SENDS: u8 = 3;

/// Offers the packs, and answers the client until it has them all.
pub(super) async fn serve_packs(
    connection: &mut Connection,
    world: &World,
    progress: &Progress,
) -> Result<()> {
    let infos: Vec<_> = world.packs.iter().map(|pack| pack.info().clone()).collect();
    let offer = ResourcePacksInfo::default()
        .with_required(world.requires_packs)
        .with_has_addon_packs(infos.iter().any(|info| info.is_addon))
        .with_has_scripts(infos.iter().any(|info| info.has_scripts));
    connection.send(&offer.with_packs(infos))?;

    let mut upload = Upload { packs: &world.packs, announced: HashSet::new(), sends: HashMap::new() };
    let codec = *connection.codec();
    let is_console =
        matches!(connection.spawn.platform, Platform::PlayStation | Platform::Switch | Platform::Xbox);
    loop {
        let ids = [ResourcePackClientResponse::ID, ResourcePackChunkRequest::ID];
        let raw = connection.receiver.expect(&ids).await?;
        if raw.id() == ResourcePackChunkRequest::ID {
            connection.send(&upload.chunk(codec.decode_raw_as(&raw)?)?)?;
            progress.note();
            if is_console {
                sleep(CONSOLE_PAUSE).await;
            }
        } else {
            match codec.decode_raw_as::<ResourcePackClientResponse>(&raw)?.response {
                PackResponse::Downloading(names) => {
                    for name in &names {
                        if let Some(announcement) = upload.announcement(name)? {
                            connection.push(&announcement)?;
                            progress.note();
                        }
                    }
                    connection.flush()?;
                }
                // npm's client gives its last answer at once.
                PackResponse::DownloadingFinished | PackResponse::StackFinished => {
                    progress.note();
                    return Ok(());
                }
                other => return Err(unexpected(&other)),
            }
        }
        connection.sender().ready().await?;
    }
}

/// Tells the client which packs apply, and waits until it has applied them.
pub(super) async fn agree_on_stack(
    connection: &mut Connection,
    start: &StartGame,
    world: &World,
    progress: &Progress,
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
    match connection.expect::<ResourcePackClientResponse>(progress).await?.response {
        PackResponse::StackFinished => Ok(()),
        other => Err(unexpected(&other)),
    }
}

/// What one client has been sent. A pack goes by its place in `packs`.
struct Upload<'a> {
    packs: &'a [ResourcePack],
    announced: HashSet<usize>,
    /// By the pack and the chunk's index.
    sends: HashMap<(usize, u32), u8>,
}

impl<'a> Upload<'a> {
    /// A pack that is asked for twice is announced once.
    fn announcement(&mut self, name: &str) -> Result<Option<ResourcePackDataInfo>> {
        let (place, pack) = self.find(name)?;
        if !self.announced.insert(place) {
            return Ok(None);
        }
        let count = pack.info().size.div_ceil(CHUNK_SIZE.into()).try_into();
        let count = count.map_err(|error| Error::caused(ErrorKind::Setting, "a pack is too large", error))?;
        Ok(Some(
            ResourcePackDataInfo::default()
                .with_pack(name_of(&pack.info().id))
                .with_chunk_size(CHUNK_SIZE)
                .with_chunk_count(count)
                .with_size(pack.info().size)
                .with_sha256(pack.sha256.clone())
                .with_kind(pack.kind),
        ))
    }

    fn chunk(&mut self, request: ResourcePackChunkRequest) -> Result<ResourcePackChunkData> {
        let (place, pack) = self.find(&request.pack)?;
        let archive = pack.archive();
        let find = |index: u32| Some((index, archive.chunks(CHUNK_SIZE as usize).nth(index as usize)?));
        let missing = || bad_request(&request.pack, format_args!("which has no chunk {}", request.index));
        let (index, data) = request.index.try_into().ok().and_then(find).ok_or_else(missing)?;
        let sends = self.sends.entry((place, index)).or_default();
        if *sends == MAX_SENDS {
            let how = format_args!("whose chunk {index} it has had {MAX_SENDS} times");
            return Err(bad_request(&request.pack, how));
        }
        *sends += 1;
        Ok(ResourcePackChunkData::default()
            .with_pack(request.pack)
            .with_index(index)
            .with_offset(u64::from(index) * u64::from(CHUNK_SIZE))
            .with_data(archive.slice_ref(data)))
    }

    fn find(&self, name: &str) -> Result<(usize, &'a ResourcePack)> {
        let found = self.packs.iter().enumerate().find(|(_, pack)| is_named(&pack.info().id, name));
        found.ok_or_else(|| bad_request(name, "which isn't on offer"))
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
