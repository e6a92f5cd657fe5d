//! A client's download of resource packs.

use std::collections::VecDeque;
use std::fmt::Display;

use bedrock_packets::PacketType;
use bedrock_packets::pack::{
    PackInfo, PackResponse, ResourcePackChunkData, ResourcePackChunkRequest, ResourcePackDataInfo,
};

use super::ResourcePack;
use super::pack::{is_named, name_of};
use crate::error::excerpt;
use crate::{Connection, Error, Limit, Result};

/// Downloads the packs that the server serves itself, and gives them in the order of `offered`.
pub(super) async fn download(
    connection: &mut Connection,
    mut offered: Vec<PackInfo>,
    limit: u64,
) -> Result<Vec<ResourcePack>> {
    offered.retain(|info| info.cdn_url.is_empty());
    let size = offered.iter().fold(0, |sum: u64, info| sum.saturating_add(info.size));
    if size > limit {
        let message = format_args!("packs of {size} bytes exceed the download limit of {limit}");
        return Err(Error::exceeded(Limit::Packs, message));
    }
    if !offered.is_empty() {
        let names = offered.iter().map(|info| name_of(&info.id).into()).collect();
        connection.respond(PackResponse::Downloading(names))?;
    }
    let awaited = offered.into_iter().enumerate().collect();
    let (mut download, mut packs) =
        (Download { connection, awaited, announced: VecDeque::new() }, Vec::new());
    while let Some(announced) = download.next_pack().await? {
        packs.push((announced.place, download.fetch(announced).await?));
    }
    packs.sort_by_key(|(place, _)| *place);
    Ok(packs.into_iter().map(|(_, pack)| pack).collect())
}

/// A server may announce its packs in any order: all at once, or each when the one before it is done.
struct Download<'a> {
    connection: &'a mut Connection,
    /// The packs that are yet to be announced, each with its place in the offer.
    awaited: VecDeque<(usize, PackInfo)>,
    announced: VecDeque<Announced>,
}

struct Announced {
    place: usize,
    info: PackInfo,
    /// As the server spells it.
    name: String,
    sha256: Vec<u8>,
}

impl Download<'_> {
    async fn next_pack(&mut self) -> Result<Option<Announced>> {
        if self.announced.is_empty() && !self.awaited.is_empty() {
            let announcement = self.connection.expect().await?;
            self.note(&announcement)?;
        }
        Ok(self.announced.pop_front())
    }

    fn note(&mut self, announcement: &ResourcePackDataInfo) -> Result<()> {
        let name = announcement.pack.to_string();
        let index = self.awaited.iter().position(|(_, info)| is_named(&info.id, &name));
        let (place, info) = index
            .and_then(|index| self.awaited.remove(index))
            .ok_or_else(|| bad(&name, "it wasn't asked for"))?;
        if announcement.sha256.len() != 32 {
            return Err(bad(&name, "its SHA-256 doesn't have 32 bytes"));
        }
        self.announced.push_back(Announced { place, info, name, sha256: announcement.sha256.to_vec() });
        Ok(())
    }

    /// Goes by the size in the offer, since that was counted against the limit.
    async fn fetch(&mut self, Announced { info, name, sha256, .. }: Announced) -> Result<ResourcePack> {
        let mut archive = Vec::new();
        for index in 0..=i32::MAX {
            let left = info.size - archive.len() as u64;
            if left == 0 {
                break;
            }
            self.connection.send(&ResourcePackChunkRequest::default().with_pack(&*name).with_index(index))?;
            let chunk = self.next_chunk().await?;
            if chunk.index != index.cast_unsigned() || !(1..=left).contains(&(chunk.data.len() as u64)) {
                let (found, len) = (chunk.index, chunk.data.len());
                let why =
                    format_args!("chunk {found} has {len} bytes, but {index} is due, with {left} at most");
                return Err(bad(&name, why));
            }
            archive.extend_from_slice(&chunk.data);
        }
        let pack = ResourcePack::from_info(info, archive);
        if pack.sha256 == sha256 { Ok(pack) } else { Err(bad(&name, "its SHA-256 isn't the announced one")) }
    }

    async fn next_chunk(&mut self) -> Result<ResourcePackChunkData> {
        let codec = *self.connection.codec();
        loop {
            let ids = [ResourcePackChunkData::ID, ResourcePackDataInfo::ID];
            let raw = self.connection.receiver.expect(&ids).await?;
            if raw.id() == ResourcePackChunkData::ID {
                return Ok(codec.decode_raw_as(&raw)?);
            }
            self.note(&codec.decode_raw_as(&raw)?)?;
        }
    }
}

fn bad(name: &str, why: impl Display) -> Error {
    Error::malformed(format_args!("the pack {}: {why}", excerpt(name)))
}
