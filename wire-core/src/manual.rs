//! The manual, with one page in each module. The modules hold no code.
//!
//! # Files of the repository
//!
//! A link leads here if its file is in the project's repository but in no package, such as a test, an example or the
//! measurements in `docs/performance.md`. The link's tooltip gives the path of the file.

// Of two definitions of a link the first counts, so `links.txt` replaces the paths of files at the end of a page.
// The pages' samples need more than this crate, so the workspace's tests run them.
#![allow(missing_docs, reason = "only rustdoc reads the pages, so that editing one rebuilds nothing")]

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/bincode-and-postcard.md"))]
pub mod bincode_and_postcard {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/binrw-and-deku.md"))]
pub mod binrw_and_deku {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/hand-written.md"))]
pub mod hand_written {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/limits.md"))]
pub mod limits {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/streams.md"))]
pub mod streams {}
