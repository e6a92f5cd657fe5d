//! Finds the one pack among the files of an archive or a folder.

use super::Fault;

/// The game prefers the first. The second is the name that the oldest packs use.
const MANIFESTS: [&str; 2] = ["manifest.json", "pack_manifest.json"];

/// Where a pack is.
pub(super) struct Layout {
    /// The folder that holds the manifest. It is empty, or ends in a slash.
    pub(super) root: String,
    pub(super) manifest: String,
}

impl Layout {
    pub(super) fn of(paths: &[String]) -> Result<Self, Fault> {
        let paths = Vec::from_iter(paths.iter().filter(|path| !path.split('/').any(is_left_out)));
        let manifests = paths.iter().filter_map(|path| Some((split(path).0, manifest_rank(path)?, *path)));
        let manifest = manifests.min_by_key(|(root, rank, _)| (root.len(), *rank));

        // A world has packs in its folders, and a world template has a manifest beside its `level.dat`.
        let holds_manifest = |folder: &str| manifest.is_none_or(|(root, ..)| root.starts_with(folder));
        let is_world = |(folder, name)| name == "level.dat" && holds_manifest(folder);
        if let Some(level) = paths.iter().find(|path| is_world(split(path))) {
            return Err(format!("it is a world and not a pack, since it has {level}").into());
        }
        let Some((root, _, manifest)) = manifest else {
            return Err(match paths.iter().find(|path| has_extension(path, &["mcpack", "mcaddon", "zip"])) {
                Some(inner) => format!("it holds the archive {inner}: open each pack by itself").into(),
                None => "it has no manifest.json, so it is no Bedrock pack".into(),
            });
        };
        let is_pack = |path: &str| manifest_rank(path).is_some() || has_extension(path, &["mcpack"]);
        if let Some(other) = paths.iter().find(|path| !path.starts_with(root) && is_pack(path)) {
            let hint = "open each pack by itself";
            return Err(format!("it holds several packs, with {manifest} and {other}: {hint}").into());
        }
        Ok(Self { root: root.to_owned(), manifest: manifest.clone() })
    }
}

/// Whether a file or a folder of this name is no part of a pack: it is hidden, a key, or left by a file manager.
pub(super) fn is_left_out(name: &str) -> bool {
    // Some programs start each path in an archive with `./`.
    (name.starts_with('.') && name != ".")
        || has_extension(name, &["key"])
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|junk| name.eq_ignore_ascii_case(junk))
}

fn manifest_rank(path: &str) -> Option<usize> {
    MANIFESTS.iter().position(|name| split(path).1.eq_ignore_ascii_case(name))
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| extensions.iter().any(|it| end.eq_ignore_ascii_case(it)))
}

/// Gives the folder with its last slash, and the name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}
