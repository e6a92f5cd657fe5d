//! Asks the peer to acknowledge at once, as in RFC 7053, while the link loses packets.
//!
//! A loss leaves SCTP a window of a few packets, and each acknowledgement that is held back then holds up play. On a
//! good link, asking would only cost datagrams.

use std::time::{Duration, Instant};

use bytes::Bytes;
use rtc_sctp::AssociationStats;

/// How long to go on asking after a loss.
const PERIOD: Duration = Duration::from_secs(10);

const DATA: u8 = 0;
const IMMEDIATE: u8 = 8;

#[derive(Default)]
pub(super) struct Haste {
    losses: u64,
    until: Option<Instant>,
}

impl Haste {
    /// Marks the last of the packets that has data, if there was a recent loss.
    pub(super) fn apply(&mut self, now: Instant, mut stats: AssociationStats, packets: &mut [Bytes]) {
        let losses = stats.get_num_cwnd_cuts() + stats.get_num_t3timeouts();
        if losses != self.losses {
            *self = Self { losses, until: Some(now + PERIOD) };
        }
        if self.until.is_none_or(|until| now >= until) {
            return;
        }
        for packet in packets.iter_mut().rev() {
            if let Some(marked) = mark(packet) {
                *packet = marked.into();
                break;
            }
        }
    }
}

/// Gives `None` unless the packet's first chunk is data.
fn mark(packet: &[u8]) -> Option<Vec<u8>> {
    // The ports and the tag have 8 bytes, and the checksum 4. The first chunk starts with its type and its flags.
    let (head, [_, _, _, _, DATA, flags, rest @ ..]) = packet.split_at_checked(8)? else { return None };
    let with_checksum =
        |checksum: u32| [head, &checksum.to_le_bytes(), &[DATA, flags | IMMEDIATE], rest].concat();
    Some(with_checksum(crc32c::crc32c(&with_checksum(0))))
}
