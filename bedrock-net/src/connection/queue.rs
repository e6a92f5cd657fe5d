//! Messages on their way in one direction.

use std::collections::VecDeque;

use bytes::Bytes;
use tokio::sync::watch;

use crate::limits::OVERHEAD;

/// A queue with a bound in bytes. Pushing never waits, and every wait is safe to cancel.
pub(super) struct Queue {
    state: watch::Sender<State>,
    limit: usize,
}

#[derive(Default)]
struct State {
    messages: VecDeque<Bytes>,
    bytes: usize,
    is_closed: bool,
}

pub(super) enum PushError {
    /// The queue would have held so many bytes.
    Full(usize),
    Closed,
}

impl Queue {
    pub(super) fn new(limit: usize) -> Self {
        Self { state: watch::Sender::new(State::default()), limit }
    }

    pub(super) fn limit(&self) -> usize {
        self.limit
    }

    pub(super) fn push(&self, message: Bytes) -> Result<(), PushError> {
        let mut outcome = Ok(());
        self.state.send_if_modified(|state| {
            let bytes = state.bytes + message.len() + OVERHEAD;
            if state.is_closed {
                outcome = Err(PushError::Closed);
            } else if bytes > self.limit {
                outcome = Err(PushError::Full(bytes));
            } else {
                state.bytes = bytes;
                state.messages.push_back(message);
            }
            state.messages.len() == 1
        });
        outcome
    }

    pub(super) fn try_pop(&self) -> Option<Bytes> {
        let mut message = None;
        self.state.send_if_modified(|state| {
            let had_room = self.has_room(state);
            message = state.messages.pop_front();
            state.bytes -= message.as_ref().map_or(0, |message| message.len() + OVERHEAD);
            self.has_room(state) != had_room
        });
        message
    }

    /// The next message, or `None` once the queue is closed and empty. Only one task may take messages.
    pub(super) async fn pop(&self) -> Option<Bytes> {
        self.wait_for(|state| state.is_closed || !state.messages.is_empty()).await;
        self.try_pop()
    }

    /// Waits until the queue is nearly empty, or closed.
    pub(super) async fn room(&self) {
        self.wait_for(|state| state.is_closed || self.has_room(state)).await;
    }

    /// Takes no more messages. Those that it has can still be taken.
    pub(super) fn close(&self) {
        self.state.send_modify(|state| state.is_closed = true);
    }

    /// Closes the queue, and drops what it has.
    pub(super) fn discard(&self) {
        self.state.send_replace(State { is_closed: true, ..State::default() });
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state.borrow().is_closed
    }

    fn has_room(&self, state: &State) -> bool {
        state.bytes <= self.limit / 16
    }

    async fn wait_for(&self, condition: impl FnMut(&State) -> bool) {
        // It fails only without a sender, and `self` is one.
        _ = self.state.subscribe().wait_for(condition).await;
    }
}
