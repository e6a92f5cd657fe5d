//! From a path to a pack.

use std::fs;
use std::path::{self, Path, PathBuf};

use bedrock_packets::pack::PackInfo;

use super::archive::{Archive, MAX_SIZE};
use super::encryption::Encryption;
use super::layout::Layout;
use super::manifest::Manifest;
use super::{Fault, ResourcePack, folder, inside};
use crate::{Error, Result, file};

const MAX_MANIFEST: usize = 1 << 20;
/// `contents.json` has a line for each file of the pack.
const MAX_CONTENTS: usize = 64 << 20;
/// Geyser reports that some platforms fail on a path of this many characters.
const LONG_PATH: usize = 80;

pub(super) fn open(path: &Path, key: Option<&str>) -> Result<ResourcePack> {
    let blame = |fault: Fault| Error::file(path, fault);
    let bytes = zip_file(path).map_err(blame)?;
    let mut archive = Archive::new(&bytes).map_err(blame)?;
    let (Manifest { mut info, kind }, encryption) = describe(&mut archive).map_err(blame)?;
    if let Some(name) = archive.names().iter().find(|name| name.chars().count() >= LONG_PATH) {
        tracing::warn!(pack = ?path, name, "some platforms fail on paths of {LONG_PATH} characters or more");
    }
    if let Some(encryption) = encryption {
        info = unlock(info, encryption, path, key)?;
    }
    Ok(ResourcePack { kind, ..ResourcePack::from_info(info, bytes) })
}

/// The bytes that players are sent. Those of an archive stay as they are, so that they match a copy on a CDN.
fn zip_file(path: &Path) -> Result<Vec<u8>, Fault> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        folder::zip(path)
    } else if !metadata.is_file() {
        Err("it is neither a file nor a folder".into())
    } else if metadata.len() > MAX_SIZE {
        Err(file::too_large(MAX_SIZE).into())
    } else {
        Ok(fs::read(path)?)
    }
}

fn describe(archive: &mut Archive) -> Result<(Manifest, Option<Encryption>), Fault> {
    let Layout { root, manifest: name } = Layout::of(archive.names())?;
    let text = archive.read(&name, MAX_MANIFEST)?.unwrap_or_default();
    let manifest = Manifest::parse(&text).map_err(|fault| inside(&name, fault))?;

    let name = format!("{root}contents.json");
    let contents = archive.read(&name, MAX_CONTENTS)?.unwrap_or_default();
    let encryption = Encryption::parse(&contents).map_err(|fault| inside(&name, fault))?;
    Ok((manifest, encryption))
}

/// Adds what a client needs to decrypt the pack.
fn unlock(info: PackInfo, encryption: Encryption, path: &Path, key: Option<&str>) -> Result<PackInfo> {
    let (key, source) = match key {
        Some(key) => (key.to_owned(), path.to_owned()),
        None => read_key(path)?,
    };
    let identity = encryption.identity_for(&key).map_err(|fault| Error::file(&source, fault))?;
    Ok(info.with_content_key(key).with_content_identity(identity))
}

/// Gives the key from the file beside a pack, and that file's path.
fn read_key(pack: &Path) -> Result<(String, PathBuf)> {
    // A folder's path may end in a slash or a dot, and the key is still beside the folder.
    let whole = path::absolute(pack).map_err(|error| Error::file(pack, error))?;
    let mut path = whole.components().as_path().to_owned();
    path.as_mut_os_string().push(".key");
    if !path.exists() {
        return Err(Error::file(pack, format!("it is encrypted, and there is no key at {}", path.display())));
    }
    let text = String::from_utf8(file::read_text(&path)?);
    let text = text.map_err(|error| Error::file(&path, error.utf8_error()))?;
    Ok((text.trim().to_owned(), path))
}
