//! Measures the time from sending a message to its acknowledgement.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How long a measurement counts: for between one and two of these.
const PERIOD: Duration = Duration::from_secs(2);
/// More messages than this in flight are waiting for each other, and would measure that.
const MAX_TIMED: usize = 32;

/// The least of the recent measurements, since a peer holds most acknowledgements back for a while, and SCTP's own
/// average includes that.
#[derive(Default)]
pub(super) struct RoundTrip {
    /// For each message in flight, the bytes written up to its end, and when that was.
    in_flight: VecDeque<(u64, Instant)>,
    /// When this period began, and its least measurement.
    current: Option<(Instant, Duration)>,
    previous: Option<Duration>,
}

impl RoundTrip {
    pub(super) fn written(&mut self, total: u64, now: Instant) {
        if self.in_flight.len() < MAX_TIMED {
            self.in_flight.push_back((total, now));
        }
    }

    pub(super) fn confirmed(&mut self, total: u64, now: Instant) {
        let count = self.in_flight.partition_point(|(end, _)| *end <= total);
        let Some((_, written)) = self.in_flight.drain(..count).next_back() else { return };
        match &mut self.current {
            Some((began, least)) if now - *began < PERIOD => *least = (now - written).min(*least),
            current => self.previous = current.replace((now, now - written)).map(|(_, least)| least),
        }
    }

    pub(super) fn get(&self) -> Option<Duration> {
        self.current.map(|(_, least)| least).into_iter().chain(self.previous).min()
    }
}
