//! Listens for and dials Minecraft Bedrock Edition connections over NetherNet, on tokio.
//!
//! The [`manual`] has a page for each topic. Start with [the network](manual::network) and [spawning](manual::spawning).
//!
//! ```
//! use bedrock_net::bedrock_packets::login::Credentials;
//! use bedrock_net::bedrock_packets::world::StartGame;
//! use bedrock_net::bedrock_packets::Packet;
//! use bedrock_net::{Admission, GameData, JoinOptions, Listener, Settings, World};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> bedrock_net::Result<()> {
//! let settings = Settings::default().with_admission(Admission::Anyone);
//! let mut listener = Listener::bind("127.0.0.1:0", settings).await?;
//! let address = listener.local_addr();
//! let world = World::new(GameData::built_in());
//!
//! tokio::spawn(async move {
//!     while let Some((mut connection, player)) = listener.accept().await {
//!         let world = world.clone();
//!         tokio::spawn(async move {
//!             let start = StartGame::default();
//!             for position in connection.start_game(&start, &world).await?.chunks() {
//!                 connection.push(&bedrock_net::flat_chunk(position))?;
//!             }
//!             connection.spawn(&start).await?;
//!             connection.close(format!("Goodbye, {}", player.identity.display_name())).await
//!         });
//!     }
//! });
//!
//! let mut bot = bedrock_net::connect(address, Credentials::self_signed("Bot")?).await?;
//! bot.join(JoinOptions::default()).await?;
//! let mut reason = None;
//! while let Some(packet) = bot.receive().await? {
//!     if let Packet::Disconnect(disconnect) = packet {
//!         reason = disconnect.message().map(str::to_owned);
//!     }
//! }
//! assert_eq!(reason.as_deref(), Some("Goodbye, Bot"));
//! # Ok(())
//! # }
//! ```
//!
//! | To | Start from |
//! |---|---|
//! | Accept players | [`Listener`], [`Settings`] |
//! | Join a server | [`connect`], [`Dialer`], [`ping()`] |
//! | Know a bot's terrain, neighbours, items and forms | [`bot`] |
//! | Send and receive | [`Connection`] |
//! | Go from the login to the spawn | [`Connection::start_game`] and [`Connection::spawn`], or [`Connection::join`] |
//! | Send the same packets to many players | [`Broadcast`] |
//! | See or record every packet | [`Tap`] |
//! | Stream terrain, and show players to each other | [`MovingView`], [`Roster`] |
//! | Keep a player's items, and learn what it does with them | [`Inventory`], [`Interaction`] |
//! | Stand between players and servers | [`proxy`], [`IdMap`], [`Sender::forward`] |
//! | Load items, biomes and blocks | [`GameData`] |
//! | Use RakNet or another transport | [`MessageStream`] |
//!
//! The feature `sign-in` adds the module `sign_in`, with which a bot joins servers that check accounts. The feature
//! `cli` adds the binary `bedrock-net`, which pings a server or records a connection to one.
//!
//! Everything that connects needs a tokio runtime with its I/O and time drivers. Logs go to `tracing`. Building needs a
//! C compiler. No retail client has been tried. This project is not affiliated with Mojang or Microsoft.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod address;
pub mod bot;
mod connection;
mod data;
mod dialer;
mod dimensions;
mod error;
mod file;
#[cfg(feature = "_fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod id_map;
mod issuer;
mod limits;
mod listener;
#[cfg(not(doctest))]
pub mod manual;
mod nethernet;
mod ping;
mod play;
pub mod proxy;
mod random;
#[cfg(feature = "sign-in")]
pub mod sign_in;
mod spawn;
mod status;
mod task;
mod web;

pub use bedrock_packets;
pub use connection::{Batch, Broadcast, Connection, MessageStream, Receiver, Sender, Tap, Traffic};
pub use data::{BlockState, BlockStates, GameData, flat_chunk, flat_column};
pub use dialer::{Dialer, connect};
pub use error::{Error, ErrorKind, Result};
pub use id_map::{BlockIds, IdMap};
pub use issuer::Issuer;
pub use limits::{Limit, Limits};
pub use listener::{Admission, Listener, Settings};
pub use ping::{Pong, ping, ping_over};
pub use play::{Interaction, Inventory, InventoryOutcome, MovingView, Roster, RosterMember, ViewStep};
pub use spawn::{JoinOptions, Joined, ResourcePack, View, World};
pub use status::ServerStatus;
