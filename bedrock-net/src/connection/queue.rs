//! Messages on their way in one direction.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::watch;
use tokio::time::Instant;

use crate::limits::OVERHEAD;

/// A queue that is full once it holds a number of bytes. It refuses nothing for that: its writer is to stop. Pushing
/// never waits, and every wait is safe to cancel.
pub(super) struct Queue {
    state: watch::Sender<State>,
    limit: usize,
}

#[derive(Default)]
struct State {
    messages: VecDeque<(Bytes, Instant)>,
    bytes: usize,
    full_since: Option<Instant>,
    is_closed: bool,
}

pub(crate) struct Queued {
    pub(crate) message: Bytes,
    pub(super) since: Instant,
    /// How long the queue had been full, if taking this message ended that.
    pub(super) full_for: Duration,
}

impl Queue {
    pub(super) fn new(limit: usize) -> Self {
        Self { state: watch::Sender::new(State::default()), limit }
    }

    pub(super) fn limit(&self) -> usize {
        self.limit
    }

    /// Gives the bytes that the queue held before, or `None` if it is closed.
    pub(super) fn push(&self, message: Bytes) -> Option<usize> {
        let (mut before, now) = (None, Instant::now());
        self.state.send_if_modified(|state| {
            if state.is_closed {
                return false;
            }
            before = Some(state.bytes);
            state.bytes += message.len() + OVERHEAD;
            state.messages.push_back((message, now));
            if state.bytes > self.limit {
                state.full_since.get_or_insert(now);
            }
            state.messages.len() == 1
        });
        before
    }

    pub(super) fn try_pop(&self) -> Option<Queued> {
        let mut queued = None;
        self.state.send_if_modified(|state| {
            let Some((message, since)) = state.messages.pop_front() else { return false };
            let was_low = self.is_low(state);
            state.bytes -= message.len() + OVERHEAD;
            let was_full = state.full_since.take_if(|_| state.bytes <= self.limit);
            let full_for = was_full.map_or(Duration::ZERO, |start| start.elapsed());
            queued = Some(Queued { message, since, full_for });
            was_full.is_some() || self.is_low(state) != was_low
        });
        queued
    }

    /// The next message, or `None` once the queue is closed and empty. Only one task may take messages.
    pub(super) async fn pop(&self) -> Option<Queued> {
        self.wait_for(|state| state.is_closed || !state.messages.is_empty()).await;
        self.try_pop()
    }

    pub(super) fn bytes(&self) -> usize {
        self.state.borrow().bytes
    }

    /// Whether the queue isn't full, or is closed.
    pub(super) fn has_room(&self) -> bool {
        self.state.borrow().has_room()
    }

    pub(super) async fn room(&self) {
        self.wait_for(State::has_room).await;
    }

    /// Waits until the queue is nearly empty, or closed.
    pub(super) async fn low(&self) {
        self.wait_for(|state| state.is_closed || self.is_low(state)).await;
    }

    /// Takes no more messages. Those that it has can still be taken.
    pub(super) fn close(&self) {
        self.state.send_if_modified(|state| !mem::replace(&mut state.is_closed, true));
    }

    /// Closes the queue, and drops what it has.
    pub(super) fn discard(&self) {
        self.state.send_replace(State { is_closed: true, ..State::default() });
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state.borrow().is_closed
    }

    fn is_low(&self, state: &State) -> bool {
        state.bytes <= self.limit / 16
    }

    async fn wait_for(&self, condition: impl FnMut(&State) -> bool) {
        // It fails only without a sender, and `self` is one.
        _ = self.state.subscribe().wait_for(condition).await;
    }
}

impl State {
    fn has_room(&self) -> bool {
        self.is_closed || self.full_since.is_none()
    }
}
