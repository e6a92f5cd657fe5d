//! What the tests and the benchmarks share, and the pages of the manual that use bedrock-net.

pub mod latency;
mod link;
pub mod microsoft;
pub mod play;
mod signing_key;

pub use link::{Conditions, Link};
pub use signing_key::SigningKey;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../bedrock-net/README.md")]
mod crate_readme {}

#[cfg(doctest)]
#[doc = include_str!("../../bedrock-net/docs/network.md")]
mod network {}

#[cfg(doctest)]
#[doc = include_str!("../../bedrock-net/docs/packs.md")]
mod packs {}

#[cfg(doctest)]
#[doc = include_str!("../../bedrock-net/docs/proxies.md")]
mod proxies {}

#[cfg(doctest)]
#[doc = include_str!("../../bedrock-net/docs/sending.md")]
mod sending {}

#[cfg(doctest)]
#[doc = include_str!("../../bedrock-net/docs/servers.md")]
mod servers {}

#[cfg(doctest)]
#[doc = include_str!("../../bedrock-net/docs/sign-in.md")]
mod sign_in {}

#[cfg(doctest)]
#[doc = include_str!("../../bedrock-net/docs/spawning.md")]
mod spawning {}

#[cfg(doctest)]
#[doc = include_str!("../../bedrock-net/docs/bots.md")]
mod bots {}

/// The samples of the last release that use bedrock-net.
#[cfg(doctest)]
mod release {
    #[doc = include_str!("../release/manual/README.md")]
    mod readme {}

    #[doc = include_str!("../release/manual/network.md")]
    mod network {}

    #[doc = include_str!("../release/manual/proxies.md")]
    mod proxies {}

    #[doc = include_str!("../release/manual/spawning.md")]
    mod spawning {}
}
