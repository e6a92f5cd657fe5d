//! What a bot knows: the blocks around it, the actors and players, its items, and the form that it was sent.
//!
//! A [`Sight`] does no I/O: it is shown packets, and says what to answer. A [`Bot`] is a connection that does both for
//! you.
//!
//! ```no_run
//! use bedrock_net::bedrock_packets::login::Credentials;
//! use bedrock_net::bot::{Bot, Sight};
//! use bedrock_net::{GameData, JoinOptions};
//!
//! # async fn run() -> bedrock_net::Result<()> {
//! let connection = bedrock_net::connect("127.0.0.1", Credentials::self_signed("Bot")?).await?;
//! let mut bot = Bot::join(connection, Sight::new(GameData::built_in()), JoinOptions::default()).await?;
//! while bot.receive().await?.is_some() {
//!     let sight = bot.sight();
//!     if let Some(stone) = sight.terrain().nearest("minecraft:stone", sight.me().block())? {
//!         return bot.connection().close(format!("The nearest stone is at {stone:?}")).await;
//!     }
//! }
//! # Ok(())
//! # }
//! ```

mod actors;
mod budget;
mod client;
mod items;
mod sight;
mod terrain;

pub use actors::{Actor, Actors, ListedPlayer};
pub use client::Bot;
pub use items::{Items, OpenContainer};
pub use sight::Sight;
pub use terrain::{BlobCache, Terrain};
