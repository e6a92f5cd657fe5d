//! The two queues between a connection and the task that drives its transport.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::watch;

use super::Traffic;
use super::queue::{Queue, Queued};
use super::tap::{Closer, Probe};
use crate::{Error, ErrorKind, Limit, Limits, Result};

/// What counts as progress within a limit on time. A trickle doesn't, or a peer could hold its place for ever.
const PROGRESS: u64 = 64 << 10;

struct Shared {
    incoming: Queue,
    outgoing: Queue,
    /// The first thing that went wrong.
    fault: OnceLock<Error>,
    closer: OnceLock<Closer>,
    phase: watch::Sender<Phase>,
    traffic: watch::Sender<Traffic>,
    probe: OnceLock<Probe>,
    /// Whether one of the transport and the reader is done with the connection.
    is_half_done: AtomicBool,
    close_time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    /// Nothing has come from the peer yet.
    Connecting,
    Open,
    /// The transport is to deliver what is queued, and then end.
    Closing,
    /// The transport is to end at once.
    Abandoned,
    Ended,
}

impl Shared {
    fn advance(&self, to: Phase) {
        if to >= Phase::Closing {
            self.closer.get_or_init(|| Closer::Us);
            self.outgoing.close();
        }
        self.phase.send_modify(|phase| *phase = to.max(*phase));
    }

    async fn reached(&self, phase: Phase) {
        // It fails only without a sender, and `self` has one.
        _ = self.phase.subscribe().wait_for(|now| *now >= phase).await;
    }

    fn count(&self, change: impl FnOnce(&mut Traffic)) {
        self.traffic.send_if_modified(|traffic| {
            change(traffic);
            self.traffic.receiver_count() > 0
        });
    }

    /// Waits until `time` passes in which the bytes that `measure` gives make no progress.
    async fn stalled(&self, time: Duration, measure: impl Fn(Traffic) -> u64) {
        let measure = || measure(*self.traffic.borrow());
        loop {
            let before = measure();
            tokio::time::sleep(time).await;
            if measure() < before + PROGRESS {
                return;
            }
        }
    }

    /// Called once by the transport and once by the reader. The second of them tells the tap.
    fn leave(&self) {
        if self.is_half_done.swap(true, Ordering::AcqRel)
            && let Some(probe) = self.probe.get()
        {
            probe.end(self.closer.get().copied().unwrap_or(Closer::Us), self.fault.get());
        }
    }
}

pub(crate) fn pipe(limits: &Limits) -> (Pipe, TransportEnd) {
    let shared = Arc::new(Shared {
        incoming: Queue::new(limits.receive_queue),
        outgoing: Queue::new(limits.send_queue),
        fault: OnceLock::new(),
        closer: OnceLock::new(),
        phase: watch::Sender::new(Phase::Connecting),
        traffic: watch::Sender::new(Traffic::default()),
        probe: OnceLock::new(),
        is_half_done: AtomicBool::new(false),
        close_time: limits.close_time,
    });
    (Pipe(shared.clone()), TransportEnd(shared))
}

/// The program's end. Dropping it closes the connection.
pub(crate) struct Pipe(Arc<Shared>);

pub(super) enum SendError {
    /// The message is queued, but the queue was full already.
    Full(Error),
    Closed(Error),
}

impl Pipe {
    pub(super) fn send(&self, message: Bytes) -> Result<(), SendError> {
        self.0.count(|traffic| traffic.sent += message.len() as u64);
        let limit = self.0.outgoing.limit();
        match self.0.outgoing.push(message) {
            Some(bytes) if bytes <= limit => Ok(()),
            Some(bytes) => {
                let message = format_args!(
                    "{bytes} bytes that wait for the peer exceed the send queue limit of {limit}"
                );
                Err(SendError::Full(Error::exceeded(Limit::SendQueue, message)))
            }
            None => Err(SendError::Closed(self.why_closed())),
        }
    }

    /// The next message, or `None` if the connection ended without a fault.
    pub(super) async fn receive(&self) -> Result<Option<Queued>> {
        match self.0.incoming.pop().await {
            Some(message) => Ok(Some(message)),
            None => self.0.fault.get().cloned().map_or(Ok(None), Err),
        }
    }

    pub(super) fn try_receive(&self) -> Option<Queued> {
        self.0.incoming.try_pop()
    }

    pub(super) fn ensure_open(&self) -> Result<()> {
        if self.0.outgoing.is_closed() { Err(self.why_closed()) } else { Ok(()) }
    }

    pub(super) async fn room(&self) {
        self.0.outgoing.low().await;
    }

    pub(super) fn is_congested(&self) -> bool {
        self.0.outgoing.bytes() > self.0.outgoing.limit() / 2
    }

    pub(super) fn traffic(&self) -> Traffic {
        *self.0.traffic.borrow()
    }

    /// Waits for the first sign of the peer, or for the end.
    pub(super) async fn connected(&self) {
        self.0.reached(Phase::Open).await;
    }

    pub(super) async fn stalled(&self, time: Duration, measure: impl Fn(Traffic) -> u64) {
        self.0.stalled(time, measure).await;
    }

    /// Waits until all that was sent so far has been delivered.
    pub(super) async fn delivered(&self) -> Result<()> {
        let (sent, mut traffic) = (self.traffic().sent, self.0.traffic.subscribe());
        tokio::select! {
            _ = traffic.wait_for(|traffic| traffic.delivered >= sent) => {}
            () = self.0.reached(Phase::Ended) => {}
        }
        self.check_delivered(sent)
    }

    /// Waits for the end. It fails if there was a fault, or if fewer than `needed` bytes were delivered.
    pub(super) async fn ended(&self, needed: u64) -> Result<()> {
        self.0.reached(Phase::Ended).await;
        self.0.fault.get().cloned().map_or_else(|| self.check_delivered(needed), Err)
    }

    fn check_delivered(&self, needed: u64) -> Result<()> {
        let missing = needed.saturating_sub(self.traffic().delivered);
        let left = || {
            Error::new(
                ErrorKind::Closed,
                format_args!("the peer left, and may lack the last {missing} bytes"),
            )
        };
        if missing == 0 { Ok(()) } else { Err(self.0.fault.get().cloned().unwrap_or_else(left)) }
    }

    pub(super) fn close(&self) {
        self.0.incoming.close();
        self.0.advance(Phase::Closing);
    }

    pub(super) fn fail(&self, fault: Error) {
        self.0.fault.get_or_init(|| fault);
        self.0.incoming.discard();
        self.close();
    }

    /// Notes that the peer has turned us away.
    pub(super) fn refused(&self) {
        self.0.closer.get_or_init(|| Closer::Peer);
    }

    pub(super) fn probe(&self) -> Option<&Probe> {
        self.0.probe.get()
    }

    /// Makes the caller the connection's reader, and attaches its tap.
    pub(super) fn start_reading(&self, probe: Option<Probe>) -> Reading {
        if let Some(probe) = probe {
            self.0.probe.get_or_init(|| probe);
        }
        Reading(self.0.clone())
    }

    pub(crate) fn watcher(&self) -> Watcher {
        Watcher(self.0.clone())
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

/// Held for as long as packets may be read, so that a tap learns of the end only after the last.
pub(super) struct Reading(Arc<Shared>);

impl Drop for Reading {
    fn drop(&mut self) {
        self.0.incoming.discard();
        self.0.leave();
    }
}

/// Follows a connection without keeping it open.
pub(crate) struct Watcher(Arc<Shared>);

impl Watcher {
    pub(super) fn probe(&self) -> Option<&Probe> {
        self.0.probe.get()
    }

    pub(crate) async fn ended(&self) {
        self.0.reached(Phase::Ended).await;
    }

    /// Ends the connection without delivering what is queued.
    pub(crate) async fn abandon(&self) {
        self.0.advance(Phase::Abandoned);
        self.ended().await;
    }
}

/// The transport's end. Dropping it tells the program that the connection has ended.
pub(crate) struct TransportEnd(Arc<Shared>);

impl TransportEnd {
    pub(crate) fn connect(&self) {
        self.0.advance(Phase::Open);
    }

    /// Hands the program a message, unless it has stopped reading for good.
    pub(crate) fn deliver(&self, message: Bytes) {
        self.0.incoming.push(message);
    }

    /// While the program's queue has no room, the transport is to hold the peer back.
    pub(crate) fn has_room(&self) -> bool {
        self.0.incoming.has_room()
    }

    pub(crate) async fn room(&self) {
        self.0.incoming.room().await;
    }

    pub(crate) fn count_received(&self, bytes: usize) {
        self.0.count(|traffic| traffic.received += bytes as u64);
    }

    /// Notes how many bytes have been delivered in all.
    pub(crate) fn confirm(&self, total: u64, round_trip: Option<Duration>) {
        self.0.count(|traffic| {
            traffic.delivered = total.max(traffic.delivered);
            traffic.round_trip = round_trip;
        });
    }

    /// The next message to send, or `None` once the program has closed the connection and none is left.
    pub(crate) async fn next(&self) -> Option<Bytes> {
        Some(self.0.outgoing.pop().await?.message)
    }

    pub(crate) fn try_next(&self) -> Option<Bytes> {
        Some(self.0.outgoing.try_pop()?.message)
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.0.outgoing.is_closed()
    }

    pub(crate) async fn closing(&self) {
        self.0.reached(Phase::Closing).await;
    }

    /// Runs the transport until it ends, or until it stalls in delivering the last messages. It tells whether the
    /// peer is to be told that the connection is closed.
    pub(crate) async fn run(&self, transport: impl Future<Output = Result<()>>) -> bool {
        let stalled = async {
            self.closing().await;
            self.0.stalled(self.0.close_time, |traffic| traffic.delivered).await;
            let (Traffic { sent, delivered, .. }, limit) = (*self.0.traffic.borrow(), self.0.close_time);
            let left = sent - delivered;
            let message =
                format_args!("the closing stalled for the limit of {limit:?}, with {left} bytes undelivered");
            Error::exceeded(Limit::CloseTime, message)
        };
        let outcome = tokio::select! {
            biased;
            outcome = transport => outcome,
            fault = stalled => Err(fault),
            () = self.0.reached(Phase::Abandoned) => Ok(()),
        };
        self.wind_down(&outcome) != Closer::Neither
    }

    /// Notes how the transport has ended, and stops taking messages from the program.
    pub(super) fn wind_down(&self, outcome: &Result<()>) -> Closer {
        let closer = match outcome.as_ref().map_err(Error::kind) {
            Ok(()) | Err(ErrorKind::Closed) => Closer::Peer,
            Err(ErrorKind::Io | ErrorKind::Exceeded(Limit::Silence | Limit::CloseTime)) => Closer::Neither,
            Err(_) => Closer::Us,
        };
        self.0.closer.get_or_init(|| closer);
        if let Err(fault) = outcome {
            self.0.fault.get_or_init(|| fault.clone());
        }
        self.0.outgoing.discard();
        self.0.advance(Phase::Closing);
        closer
    }
}

impl Drop for TransportEnd {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.fault.get_or_init(|| Error::new(ErrorKind::Io, "the transport's task panicked"));
        }
        self.0.leave();
        self.0.advance(Phase::Ended);
        self.0.incoming.close();
    }
}
