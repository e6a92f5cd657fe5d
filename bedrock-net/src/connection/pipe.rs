//! The two queues between a connection and the task that drives its transport.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::watch;

use super::queue::{PushError, Queue};
use crate::{Error, ErrorKind, Limit, Limits, Result};

/// How long the last messages may take to arrive once a connection is closed.
const LINGER: Duration = Duration::from_secs(5);

struct Shared {
    incoming: Queue,
    outgoing: Queue,
    /// The first thing that went wrong.
    fault: OnceLock<Error>,
    phase: watch::Sender<Phase>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Open,
    /// The transport is to send what is queued, and then end.
    Closing,
    /// The transport is to end at once.
    Abandoned,
    Ended,
}

impl Shared {
    fn advance(&self, to: Phase) {
        self.outgoing.close();
        self.phase.send_modify(|phase| *phase = to.max(*phase));
    }

    async fn reached(&self, phase: Phase) {
        // It fails only without a sender, and `self` has one.
        _ = self.phase.subscribe().wait_for(|now| *now >= phase).await;
    }
}

pub(crate) fn pipe(limits: &Limits) -> (Pipe, TransportEnd) {
    let shared = Arc::new(Shared {
        incoming: Queue::new(limits.receive_queue),
        outgoing: Queue::new(limits.send_queue),
        fault: OnceLock::new(),
        phase: watch::Sender::new(Phase::Open),
    });
    (Pipe(shared.clone()), TransportEnd(shared))
}

/// The program's end. Dropping it closes the connection.
pub(crate) struct Pipe(Arc<Shared>);

impl Pipe {
    /// Queues a message. A queue that overflows ends the connection.
    pub(super) fn send(&self, message: Bytes) -> Result<()> {
        match self.0.outgoing.push(message) {
            Ok(()) => Ok(()),
            Err(PushError::Closed) => Err(self.why_closed()),
            Err(PushError::Full(bytes)) => {
                let limit = self.0.outgoing.limit();
                let message = format_args!(
                    "{bytes} bytes that wait for the peer exceed the send queue limit of {limit}"
                );
                self.fail(Error::exceeded(Limit::SendQueue, message));
                self.0.advance(Phase::Abandoned);
                Err(self.why_closed())
            }
        }
    }

    /// The next message, or `None` if the connection ended without a fault.
    pub(super) async fn receive(&self) -> Result<Option<Bytes>> {
        match self.0.incoming.pop().await {
            Some(message) => Ok(Some(message)),
            None => self.0.fault.get().cloned().map_or(Ok(None), Err),
        }
    }

    pub(super) fn ensure_open(&self) -> Result<()> {
        if self.0.outgoing.is_closed() { Err(self.why_closed()) } else { Ok(()) }
    }

    pub(super) async fn room(&self) {
        self.0.outgoing.room().await;
    }

    /// Drops what has arrived, and whatever still does.
    pub(super) fn stop_receiving(&self) {
        self.0.incoming.discard();
    }

    pub(super) fn close(&self) {
        self.0.incoming.close();
        self.0.advance(Phase::Closing);
    }

    pub(super) fn fail(&self, fault: Error) {
        self.0.fault.get_or_init(|| fault);
        self.stop_receiving();
        self.close();
    }

    pub(super) async fn ended(&self) {
        self.0.reached(Phase::Ended).await;
    }

    fn why_closed(&self) -> Error {
        self.0.fault.get().cloned().unwrap_or_else(Error::closed)
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        self.close();
    }
}

/// The transport's end. Dropping it tells the program that the connection has ended.
pub(crate) struct TransportEnd(Arc<Shared>);

impl TransportEnd {
    /// Hands the program a message, unless it has stopped reading for good.
    pub(crate) fn deliver(&self, message: Bytes) -> Result<()> {
        match self.0.incoming.push(message) {
            Ok(()) | Err(PushError::Closed) => Ok(()),
            Err(PushError::Full(bytes)) => Err(unread(bytes, self.0.incoming.limit())),
        }
    }

    /// The next message to send, or `None` once the program has closed the connection and none is left.
    pub(crate) async fn next(&self) -> Option<Bytes> {
        self.0.outgoing.pop().await
    }

    pub(crate) fn try_next(&self) -> Option<Bytes> {
        self.0.outgoing.try_pop()
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.0.outgoing.is_closed()
    }

    /// Runs the transport until it ends, or until it has had its time to send the last messages.
    pub(crate) async fn run(&self, transport: impl Future<Output = Result<()>>) {
        let out_of_time = async {
            self.0.reached(Phase::Closing).await;
            _ = tokio::time::timeout(LINGER, self.0.reached(Phase::Abandoned)).await;
        };
        tokio::select! {
            biased;
            () = out_of_time => {}
            outcome = transport => {
                if let Err(fault) = outcome {
                    self.0.fault.get_or_init(|| fault);
                }
            }
        }
        self.0.outgoing.discard();
    }
}

impl Drop for TransportEnd {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.fault.get_or_init(|| Error::new(ErrorKind::Io, "the transport's task panicked"));
        }
        self.0.advance(Phase::Ended);
        self.0.incoming.close();
    }
}

pub(super) fn unread(bytes: usize, limit: usize) -> Error {
    let message = format_args!("{bytes} unread bytes exceed the receive queue limit of {limit}");
    Error::exceeded(Limit::ReceiveQueue, message)
}
