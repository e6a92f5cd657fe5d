//! NetherNet: batches in segments, over the data channels of a WebRTC connection.
//!
//! A data channel is SCTP inside DTLS, on a path that ICE has found. Each layer is a library that does no I/O: `is` and
//! `dimpl` from the str0m project, and `rtc-sctp` from webrtc-rs, which recovers from loss as libwebrtc does. A task in
//! `peer` joins them.

mod channels;
mod dtls;
mod haste;
mod ice;
pub(crate) mod lan;
mod outbox;
pub(crate) mod peer;
mod round_trip;
pub(crate) mod router;
pub(crate) mod sdp;
pub(crate) mod segments;
pub(crate) mod session;
pub(crate) mod socket;

/// The game's largest message on a data channel, and ours.
const MAX_MESSAGE: usize = 256 << 10;

// The codes with which a server refuses an offer.
pub(crate) const IGNORED: u32 = 16;
pub(crate) const BAD_IDENTITY: u32 = 37;

/// The time by tokio's clock, which a test can pause.
fn now() -> std::time::Instant {
    tokio::time::Instant::now().into_std()
}
