//! A resource pack, with its bytes.

mod archive;
mod encryption;
mod folder;
mod layout;
mod manifest;
mod open;

use std::fmt;
use std::path::Path;

use aws_lc_rs::digest::{SHA256, digest};
use bedrock_packets::Str;
use bedrock_packets::pack::{PackId, PackInfo, PackKind};
use bedrock_packets::uuid::Uuid;
use bytes::Bytes;

use crate::Result;
use crate::error::Fault;

/// A resource pack: what is said of it, and its zip file. Its clones share the bytes.
#[derive(Clone, PartialEq)]
pub struct ResourcePack {
    info: PackInfo,
    archive: Bytes,
    pub(super) sha256: Bytes,
    pub(super) kind: PackKind,
}

impl ResourcePack {
    /// Reads a pack from an `.mcpack`, a `.zip` or a folder. The key of an encrypted pack is read from the file whose
    /// name is the pack's with `.key` added, such as `castle.mcpack.key`.
    ///
    /// It blocks while it checks every file in the pack, so call it once, before players join.
    ///
    /// # Errors
    ///
    /// If the path holds anything but one sound pack, or the pack is encrypted and its key is missing or wrong. A pack
    /// may have 1 GiB and 200,000 files, and an archive may inflate to 4 GiB.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        open::open(path.as_ref(), None)
    }

    /// As [`open`](Self::open), with the 32 bytes of a key that is kept elsewhere. No key file is read.
    ///
    /// # Errors
    ///
    /// If the path holds anything but one sound pack within the limits, or the key doesn't decrypt it.
    pub fn open_with_key(path: impl AsRef<Path>, key: &str) -> Result<Self> {
        open::open(path.as_ref(), Some(key))
    }

    /// A pack from the bytes of its `.mcpack`, and the UUID and version in the header of its `manifest.json`. The
    /// version is written as `1.0.0`.
    #[must_use]
    pub fn new(uuid: Uuid, version: &str, archive: impl Into<Bytes>) -> Self {
        Self::from_info(
            PackInfo::default().with_id(PackId::default().with_uuid(uuid).with_version(version)),
            archive,
        )
    }

    /// As [`new`](Self::new), with all that can be said of a pack, such as its key. The size is that of `archive`,
    /// whatever `info` says.
    #[must_use]
    pub fn from_info(info: PackInfo, archive: impl Into<Bytes>) -> Self {
        let archive: Bytes = archive.into();
        let sha256 = Bytes::copy_from_slice(digest(&SHA256, &archive).as_ref());
        Self { info: info.with_size(archive.len() as u64), archive, sha256, kind: PackKind::Resources }
    }

    /// Tells clients to download the pack from a URL, which must serve the bytes of [`archive`](Self::archive). A client
    /// that fails to get it there can still ask the server for it.
    #[must_use]
    pub fn with_cdn_url(self, url: impl Into<Str>) -> Self {
        Self { info: self.info.with_cdn_url(url), ..self }
    }

    /// What a client is told of the pack.
    #[must_use]
    pub fn info(&self) -> &PackInfo {
        &self.info
    }

    /// The zip file.
    #[must_use]
    pub fn archive(&self) -> &Bytes {
        &self.archive
    }
}

/// Leaves out the bytes, and the key of an encrypted pack.
impl fmt::Debug for ResourcePack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ResourcePack")
            .field("id", &self.info.id)
            .field("size", &self.info.size)
            .finish_non_exhaustive()
    }
}

/// Says which file of a pack a fault is in.
fn inside(name: &str, fault: impl fmt::Display) -> Fault {
    format!("{name}: {fault}").into()
}

/// How packets name a pack.
pub(super) fn name_of(id: &PackId) -> String {
    format!("{}_{}", id.uuid, id.version)
}

/// Whether a name is that of a pack. Some peers leave out the version.
pub(super) fn is_named(id: &PackId, name: &str) -> bool {
    let (uuid, version) = name.split_once('_').unwrap_or((name, &id.version));
    Uuid::try_parse(uuid) == Ok(id.uuid) && version == &*id.version
}
