//! NetherNet: batches in segments, over the data channels of a WebRTC connection.

pub(crate) mod lan;
pub(crate) mod peer;
pub(crate) mod router;
pub(crate) mod sdp;
pub(crate) mod segments;
pub(crate) mod socket;
mod streams;

const RELIABLE: &str = "ReliableDataChannel";
const UNRELIABLE: &str = "UnreliableDataChannel";
