//! The manual, with one page in each module. The modules hold no code.
//!
//! # Files of the repository
//!
//! A link leads here if its file is in the project's repository but in no package, such as a test, an example or the
//! measurements in `docs/performance.md`. The link's tooltip gives the path of the file.

// Of two definitions of a link the first counts, so `links.txt` replaces the paths of files at the end of a page.
// The pages' samples need more than this crate, so the workspace's tests run them.
#![allow(missing_docs, reason = "only rustdoc reads the pages, so that editing one rebuilds nothing")]

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/connections.md"))]
pub mod connections {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/custom-packets.md"))]
pub mod custom_packets {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/guide.md"))]
pub mod guide {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/inspector.md"))]
pub mod inspector {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/packets.md"))]
pub mod packets {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/recordings.md"))]
pub mod recordings {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/versions.md"))]
pub mod versions {}
