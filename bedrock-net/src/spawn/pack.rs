//! A resource pack, with its bytes.

use std::fmt;

use aws_lc_rs::digest::{SHA256, digest};
use bedrock_packets::pack::{PackId, PackInfo};
use bedrock_packets::uuid::Uuid;
use bytes::Bytes;

/// A resource pack: what is said of it, and its zip file. It is cheap to clone.
#[derive(Clone, PartialEq)]
pub struct ResourcePack {
    info: PackInfo,
    archive: Bytes,
    pub(super) sha256: Bytes,
}

impl ResourcePack {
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
        Self { info: info.with_size(archive.len() as u64), archive, sha256 }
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

/// How packets name a pack.
pub(super) fn name_of(id: &PackId) -> String {
    format!("{}_{}", id.uuid, id.version)
}

/// Whether a name is that of a pack. Some peers leave out the version.
pub(super) fn is_named(id: &PackId, name: &str) -> bool {
    let (uuid, version) = name.split_once('_').unwrap_or((name, &id.version));
    Uuid::try_parse(uuid) == Ok(id.uuid) && version == &*id.version
}
