//! What has passed over a connection.

use std::time::Duration;

/// What has passed over a connection so far, with its login.
///
/// The bytes are those of batches as the transport carries them: compressed, and without the transport's own headers and
/// retransmissions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// The bytes that were flushed.
    pub sent: u64,
    /// How many of those the peer's transport has acknowledged. With a [`MessageStream`](crate::MessageStream), how many
    /// the stream has taken.
    pub delivered: u64,
    /// The bytes that have arrived.
    pub received: u64,
    /// The shortest time from a send to its acknowledgement in the last few seconds of traffic. While fewer than five
    /// batches a second are sent, it includes the 200 ms for which a peer may hold an acknowledgement back.
    pub round_trip: Option<Duration>,
}
