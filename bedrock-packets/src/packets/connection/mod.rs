//! Joining and leaving a server.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod handshake;
mod reason;
mod session;

pub use handshake::{
    ClientToServerHandshake, CompressionAlgorithm, ConnectionRequest, Login, NetworkSettings, PlayStatus,
    RecoveryProfile, RequestNetworkSettings, ServerToClientHandshake, Status, SubClientLogin,
};
pub use reason::DisconnectReason;
pub use session::{
    Disconnect, DisconnectMessage, DisconnectScreen, NetworkStackLatency, PacketViolationWarning, Transfer,
    TransferScreen, ViolationKind, ViolationSeverity,
};
