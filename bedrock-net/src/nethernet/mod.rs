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

// The codes with which a server refuses an offer.
pub(crate) const IGNORED: u32 = 16;
pub(crate) const BAD_IDENTITY: u32 = 37;
