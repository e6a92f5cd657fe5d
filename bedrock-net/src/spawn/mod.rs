//! The way from the login to the spawn, for both sides.

mod client;
mod defaults;
mod download;
mod pack;
mod registries;
mod server;
mod step;
mod upload;
mod view;
mod world;

pub(crate) use client::Watcher;
pub use client::{JoinOptions, Joined};
pub(crate) use defaults::{defaults, game_mode};
pub use pack::ResourcePack;
pub(crate) use step::SpawnState;
pub use view::View;
pub(crate) use view::block_at;
pub use world::World;
