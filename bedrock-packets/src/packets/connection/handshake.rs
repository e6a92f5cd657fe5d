//! From the first packet to a finished login.

use wire_core::{Str, Wire};

use crate::types::secret::debug_without_secrets;

/// The first packet of a connection. Sent by the client, never compressed.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RequestNetworkSettings {
    #[wire(be)]
    pub protocol: i32,
}

/// Answers [`RequestNetworkSettings`]. Sent by the server; every later batch starts with a compression
/// marker.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct NetworkSettings {
    /// The size in bytes from which a batch is compressed; 0 turns compression off.
    pub compression_threshold: u16,
    pub compression: CompressionAlgorithm,
    /// Whether the client ticks fewer of the other players once there are `throttle_threshold` of them.
    pub throttle_enabled: bool,
    pub throttle_threshold: u8,
    pub throttle_scalar: f32,
    #[wire(since = 2259)]
    pub recovery_profile: RecoveryProfile,
}

/// How fast NetherNet sends again what was lost.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum RecoveryProfile {
    #[default]
    #[wire(tag = 0)]
    Default,
    #[wire(tag = 1)]
    Fast,
    #[wire(tag = 2)]
    Balanced,
    #[wire(other)]
    Other(u8),
}

/// How batches are compressed.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u16), visit)]
#[non_exhaustive]
pub enum CompressionAlgorithm {
    /// Raw deflate, which the game calls zlib.
    #[default]
    #[wire(tag = 0)]
    Deflate,
    #[wire(tag = 1)]
    Snappy,
    #[wire(tag = 65535)]
    None,
    #[wire(other)]
    Other(u16),
}

/// Says who the player is. Sent by the client after [`NetworkSettings`].
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Login {
    #[wire(be)]
    pub protocol: i32,
    #[wire(sized = varuint)]
    pub request: ConnectionRequest,
}

/// Adds a split-screen player to the connection. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SubClientLogin {
    #[wire(sized = varuint)]
    pub request: ConnectionRequest,
}

/// The tokens of a login, unverified. `Debug` shows only their sizes.
#[derive(Wire, Clone, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ConnectionRequest {
    /// JSON that holds the token with the player's identity and public key.
    #[wire(len = u32)]
    pub authentication: Str,
    /// A JWT, signed with that key, about the device and the skin.
    #[wire(len = u32)]
    pub client_data: Str,
}

debug_without_secrets!(ConnectionRequest { authentication: hidden, client_data: hidden });

/// Starts encryption. Sent by the server after [`Login`]. `Debug` shows only the token's size.
#[derive(Wire, Clone, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerToClientHandshake {
    /// A JWT with the server's public key and the salt.
    pub token: Str,
}

debug_without_secrets!(ServerToClientHandshake { token: hidden });

/// Confirms encryption. It is the first packet that the client encrypts.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, visit)]
#[non_exhaustive]
pub struct ClientToServerHandshake {}

/// Accepts or refuses a login, and later lets the player spawn. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayStatus {
    pub status: Status,
}

/// What a [`PlayStatus`] says.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i32be), visit)]
#[non_exhaustive]
pub enum Status {
    #[default]
    #[wire(tag = 0)]
    LoginSuccess,
    #[wire(tag = 1)]
    ClientOutdated,
    #[wire(tag = 2)]
    ServerOutdated,
    /// Ends the loading screen.
    #[wire(tag = 3)]
    PlayerSpawn,
    #[wire(tag = 4)]
    InvalidTenant,
    #[wire(tag = 5)]
    EditionMismatchEduToVanilla,
    #[wire(tag = 6)]
    EditionMismatchVanillaToEdu,
    #[wire(tag = 7)]
    ServerFullSubClient,
    #[wire(tag = 8)]
    EditorMismatchEditorToVanilla,
    #[wire(tag = 9)]
    EditorMismatchVanillaToEditor,
    #[wire(other)]
    Other(i32),
}
