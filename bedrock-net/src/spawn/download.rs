//! A client's download of resource packs.

use std::collections::{HashSet, VecDeque};
use std::fmt::Display;

use bedrock_packets::pack::{
    PackInfo, PackResponse, ResourcePackChunkData, ResourcePackChunkRequest, ResourcePackDataInfo,
};
use bedrock_packets::{PacketType, RawPacket};

use super::ResourcePack;
use super::pack::{is_named, name_of};
use super::step::Progress;
use crate::error::excerpt;
use crate::{Connection, Error, Limit, Result};

/// How many chunks are asked for before the first has come. gophertunnel, PocketMine and Geyser answer such requests
/// in order, if they are for one pack.
const IN_FLIGHT: u32 = 4;

/// Downloads the packs that the server serves itself, and gives them in the order of `offered`.
pub(super) async fn download(
    connection: &mut Connection,
    mut offered: Vec<PackInfo>,
    limit: u64,
    progress: &Progress,
) -> Result<Vec<ResourcePack>> {
    let mut listed = HashSet::new();
    offered.retain(|info| info.cdn_url.is_empty() && listed.insert(name_of(&info.id)));
    if !offered.is_empty() {
        let names = offered.iter().map(|info| name_of(&info.id).into()).collect();
        connection.respond(PackResponse::Downloading(names))?;
    }
    let awaited = offered.into_iter().enumerate().collect();
    let mut download = Download { connection, progress, limit, size: 0, awaited, announced: VecDeque::new() };
    let mut packs = Vec::new();
    while let Some(announced) = download.next_pack().await? {
        packs.push((announced.place, download.fetch(announced).await?));
    }
    packs.sort_by_key(|(place, _)| *place);
    Ok(packs.into_iter().map(|(_, pack)| pack).collect())
}

/// A server may announce its packs in any order: all at once, or each when the one before it is done.
struct Download<'a> {
    connection: &'a mut Connection,
    progress: &'a Progress,
    limit: u64,
    /// Of the packs announced so far. The sizes in the offer can be wrong, and count for nothing.
    size: u64,
    /// The packs that are yet to be announced, each with its place in the offer.
    awaited: VecDeque<(usize, PackInfo)>,
    announced: VecDeque<Announced>,
}

struct Announced {
    place: usize,
    info: PackInfo,
    announcement: ResourcePackDataInfo,
}

impl Download<'_> {
    async fn next_pack(&mut self) -> Result<Option<Announced>> {
        if self.announced.is_empty() && !self.awaited.is_empty() {
            let raw = match self.connection.receiver.reclaim(ResourcePackDataInfo::ID) {
                Some(early) => early,
                None => self.connection.next_unless_refused(&[ResourcePackDataInfo::ID]).await?,
            };
            self.note(&raw)?;
        }
        Ok(self.announced.pop_front())
    }

    fn note(&mut self, raw: &RawPacket) -> Result<()> {
        let announcement: ResourcePackDataInfo = self.connection.codec().decode_raw_as(&raw.detach())?;
        let name = &announcement.pack;
        let index = self.awaited.iter().position(|(_, info)| is_named(&info.id, name));
        let (place, info) = index
            .and_then(|index| self.awaited.remove(index))
            .ok_or_else(|| bad(name, "it wasn't asked for"))?;
        if announcement.sha256.len() != 32 {
            return Err(bad(name, "its SHA-256 doesn't have 32 bytes"));
        }
        self.size = self.size.saturating_add(announcement.size);
        if self.size > self.limit {
            let message =
                format_args!("packs of {} bytes exceed the download limit of {}", self.size, self.limit);
            return Err(Error::exceeded(Limit::Packs, message));
        }
        self.announced.push_back(Announced { place, info, announcement });
        self.progress.note();
        Ok(())
    }

    async fn fetch(&mut self, Announced { info, announcement, .. }: Announced) -> Result<ResourcePack> {
        let ResourcePackDataInfo { pack: name, chunk_size, chunk_count, size, sha256, kind, .. } =
            announcement;
        // A server drops a client that asks for a chunk that doesn't exist, so both of its figures must promise one.
        let exists = |index: u32| index < chunk_count && u64::from(index) * u64::from(chunk_size) < size;
        let (mut archive, mut asked) = (Vec::new(), 0);
        for index in 0..i32::MAX.cast_unsigned() - IN_FLIGHT {
            let left = size - archive.len() as u64;
            if left == 0 {
                break;
            }
            while asked == index || (asked < index + IN_FLIGHT && exists(asked)) {
                let request = ResourcePackChunkRequest::default().with_pack(name.clone());
                self.connection.push(&request.with_index(asked.cast_signed()))?;
                asked += 1;
            }
            self.connection.flush()?;
            let chunk = self.next_chunk().await?;
            if chunk.index != index || !(1..=left).contains(&(chunk.data.len() as u64)) {
                let (found, len) = (chunk.index, chunk.data.len());
                let why =
                    format_args!("chunk {found} has {len} bytes, but {index} is due, with {left} at most");
                return Err(bad(&name, why));
            }
            archive.extend_from_slice(&chunk.data);
            self.progress.note();
        }
        let mut pack = ResourcePack::from_info(info, archive);
        pack.kind = kind;
        if *pack.sha256 == *sha256 {
            Ok(pack)
        } else {
            Err(bad(&name, "its SHA-256 isn't the announced one"))
        }
    }

    async fn next_chunk(&mut self) -> Result<ResourcePackChunkData> {
        loop {
            let ids = [ResourcePackChunkData::ID, ResourcePackDataInfo::ID];
            let raw = self.connection.next_unless_refused(&ids).await?;
            if raw.id() == ResourcePackChunkData::ID {
                return Ok(self.connection.codec().decode_raw_as(&raw)?);
            }
            self.note(&raw)?;
        }
    }
}

fn bad(name: &str, why: impl Display) -> Error {
    Error::malformed(format_args!("the pack {}: {why}", excerpt(name)))
}
