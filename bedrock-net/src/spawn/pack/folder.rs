//! Zips a pack's folder, to the same bytes each time.

use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::Path;

use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{System, ZipWriter};

use super::archive::{MAX_SIZE, check_count};
use super::layout::{Layout, is_left_out};
use super::{Fault, inside};
use crate::file;

/// These options give every file the same time and permissions, on every system.
const OPTIONS: SimpleFileOptions = SimpleFileOptions::DEFAULT.system(System::Unix);

/// If the manifest is in a folder further down, only that folder is zipped.
pub(super) fn zip(folder: &Path) -> Result<Vec<u8>, Fault> {
    let paths = list(folder)?;
    let root = Layout::of(&paths)?.root;
    let names = Vec::from_iter(paths.iter().filter_map(|path| path.strip_prefix(&root)));
    let root = fs::canonicalize(folder.join(root))?;

    let mut size = 0_u64;
    for name in &names {
        size = size.saturating_add(size_of(&root, name).map_err(|fault| inside(name, fault))?);
    }
    if size > MAX_SIZE {
        return Err(file::too_large(MAX_SIZE).into());
    }

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(name, OPTIONS)?;
        let copied = File::open(root.join(name)).and_then(|mut file| io::copy(&mut file, &mut zip));
        copied.map_err(|error| inside(name, error))?;
    }
    let mut bytes = zip.finish()?.into_inner();
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// The paths of the files from the folder on, in order and with slashes.
fn list(folder: &Path) -> Result<Vec<String>, Fault> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let mut paths = Vec::new();
    for (index, entry) in walk.filter_entry(|entry| !is_private(entry.file_name().as_ref())).enumerate() {
        check_count(index + 1)?;
        let entry = match entry {
            // The walk follows a link before it asks the filter, and an editor's lock file is a link to nowhere.
            Err(error)
                if error.path().and_then(Path::file_name).is_some_and(|it| is_private(it.as_ref())) =>
            {
                continue;
            }
            entry => entry?,
        };
        if !entry.file_type().is_dir() {
            let path = entry.path().strip_prefix(folder)?;
            let name = path.to_str().ok_or_else(|| format!("the name {} isn't UTF-8", path.display()))?;
            paths.push(name.replace(std::path::MAIN_SEPARATOR, "/"));
        }
    }
    paths.sort();
    Ok(paths)
}

/// Also checks that players may have the file. A link in a pack from elsewhere could lead to the server's secrets.
fn size_of(root: &Path, name: &str) -> Result<u64, Fault> {
    let target = fs::canonicalize(root.join(name))?;
    if target.strip_prefix(root).map_or(true, is_private) {
        return Err(format!("it is a link to {}, which is no part of the pack", target.display()).into());
    }
    let metadata = fs::metadata(target)?;
    if !metadata.is_file() {
        return Err("it is neither a file nor a folder".into());
    }
    Ok(metadata.len())
}

fn is_private(path: &Path) -> bool {
    path.iter().any(|name| is_left_out(&name.to_string_lossy()))
}
