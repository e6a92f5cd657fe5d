//! The login handshake, for both sides.
//!
//! [`ServerLogin`] and [`ClientLogin`] take a connection from `RequestNetworkSettings` to
//! `PlayStatus(LoginSuccess)`. Give each the messages that arrive and the time, and send what it has to send. In
//! the end each hands over a [`Connection`] whose version, compression and encryption are agreed.
//!
//! ```
//! use std::time::SystemTime;
//!
//! use bedrock_packets::Version;
//! use bedrock_packets::batch::Transport;
//! use bedrock_packets::login::{ClientLogin, Credentials, ServerLogin, Verifier};
//!
//! let mut server = ServerLogin::new(Transport::RakNet, Verifier::self_signed());
//! let mut client = ClientLogin::new(Transport::RakNet, Version::V2207, Credentials::self_signed("Bob")?);
//!
//! let (mut accepted, mut joined) = (None, None);
//! while let Some(message) = client.poll_message() {
//!     accepted = server.receive(&message, SystemTime::now())?;
//!     while let Some(message) = server.poll_message() {
//!         joined = client.receive(&message, SystemTime::now())?;
//!     }
//! }
//! let (connection, player) = accepted.unwrap();
//! assert_eq!((connection.codec.version(), player.identity.display_name()), (Version::V2207, "Bob"));
//! assert!(joined.unwrap().reader.is_encrypted());
//! # Ok::<(), bedrock_packets::login::LoginError>(())
//! ```
//!
//! Nothing here reads a clock or fetches a key, so the deadline for a login and the [`KeySet`] are the caller's.

mod assertion;
mod client;
mod client_data;
mod connection;
mod credentials;
mod curve;
mod error;
mod forwarding;
mod handshake;
mod identity;
mod jwt;
mod key_set;
mod keys;
mod object;
mod proxy_keys;
mod refusal;
mod sanitize;
mod server;
mod skin;
mod values;
mod verifier;

use std::time::{Duration, SystemTime};

pub use client::ClientLogin;
pub use client_data::ClientData;
pub use connection::Connection;
pub use credentials::Credentials;
pub use error::{LoginError, LoginErrorKind};
pub use forwarding::Forwarding;
pub use identity::{Identity, Player, SelfSignedIdentity, VerifiedIdentity};
pub use key_set::KeySet;
pub use keys::{KeyPair, PublicKey};
pub use refusal::Refusal;
pub use server::ServerLogin;
pub use verifier::Verifier;

/// Whom the game's tokens are for.
const AUDIENCE: &str = "api://auth-minecraft-services/multiplayer";

// The values of `AuthenticationType`.
const ONLINE: i64 = 0;
const GUEST: i64 = 1;
const SELF_SIGNED: i64 = 2;

/// A time before 1970 counts as 1970.
fn unix_time(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}
