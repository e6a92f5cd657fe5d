//! The repository's Markdown files, with their links and anchors.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, Tag, TagEnd};
use walkdir::{DirEntry, WalkDir};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize().unwrap()
}

/// The text of a file, by its path from the root.
pub fn read(file: &str) -> String {
    fs::read_to_string(root().join(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
}

/// A path from the root, with `/` on every system. `None` if it leads out of the repository or to nothing.
pub fn existing(path: &Path) -> Option<String> {
    let path = path.canonicalize().ok()?;
    Some(path.strip_prefix(root()).ok()?.to_str()?.replace('\\', "/"))
}

/// The Markdown files in a folder and below it, by their paths from the root.
pub fn files(folder: &str) -> Vec<String> {
    let is_ours = |entry: &DirEntry| {
        entry.depth() == 0
            || !["target", "node_modules", ".git"].iter().any(|name| entry.file_name() == *name)
    };
    let entries = WalkDir::new(root().join(folder)).into_iter().filter_entry(is_ours).map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "md"));
    let files: Vec<_> = files.map(|entry| existing(entry.path()).unwrap()).collect();
    assert!(!files.is_empty(), "{folder} has no Markdown");
    files
}

/// A link or an image.
pub struct Link {
    /// What is in the second brackets of `[text][label]`. Empty for `[text](target)`.
    pub label: String,
    /// The target up to its `#`.
    pub address: String,
    /// The rest of the target, with the `#`.
    pub anchor: String,
}

/// The links of a file. Fails on a label that the file doesn't define.
pub fn links(file: &str) -> Vec<Link> {
    let text = read(file);
    let undefined = |link: BrokenLink| {
        assert!(link.link_type == LinkType::Shortcut, "{file} doesn't define [{}]", link.reference);
        None
    };
    let events = Parser::new_with_broken_link_callback(&text, Options::ENABLE_TABLES, Some(undefined));
    let link = |event| match event {
        Event::Start(Tag::Link { id, dest_url, .. } | Tag::Image { id, dest_url, .. }) => {
            let (address, anchor) = dest_url.split_at(dest_url.find('#').unwrap_or(dest_url.len()));
            Some(Link { label: id.to_string(), address: address.to_owned(), anchor: anchor.to_owned() })
        }
        _ => None,
    };
    events.filter_map(link).collect()
}

/// The anchor of each heading of a file, as both GitHub and rustdoc spell it.
pub fn anchors(file: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut heading = String::new();
    for event in Parser::new_ext(&read(file), Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                let mut name = heading.to_lowercase().replace(' ', "-");
                name.retain(|c| c.is_alphanumeric() || "-_".contains(c));
                let mut anchor = format!("#{name}");
                let mut repeats = 0;
                while anchors.contains(&anchor) {
                    repeats += 1;
                    anchor = format!("#{name}-{repeats}");
                }
                anchors.push(anchor);
            }
            _ => {}
        }
    }
    anchors
}
