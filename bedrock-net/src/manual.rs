//! The manual, with one page in each module. The modules hold no code.
//!
//! # Files of the repository
//!
//! A link leads here if its file is in the project's repository but in no package, such as a test, an example or the
//! measurements in `docs/performance.md`. The link's tooltip gives the path of the file.

// Of two definitions of a link the first counts, so `links.txt` replaces the paths of files at the end of a page.
// The pages' samples need more than this crate, so the workspace's tests run them.
#![allow(missing_docs, reason = "only rustdoc reads the pages, so that editing one rebuilds nothing")]

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/bots.md"))]
pub mod bots {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/network.md"))]
pub mod network {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/packs.md"))]
pub mod packs {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/proxies.md"))]
pub mod proxies {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/sending.md"))]
pub mod sending {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/servers.md"))]
pub mod servers {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/sign-in.md"))]
pub mod sign_in {}

#[cfg_attr(doc, doc = include_str!("../docs/links.txt"), doc = include_str!("../docs/spawning.md"))]
pub mod spawning {}
