//! The task that drives one WebRTC connection.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;

use super::channels::Message;
use super::dtls::Output;
use super::outbox::Outbox;
use super::round_trip::RoundTrip;
use super::router::{Datagram, MAX_ROUTED, Route, Router, is_check};
use super::segments::{self, Reassembly};
use super::session::Session;
use super::{MAX_MESSAGE, now};
use crate::connection::pipe::{Pipe, TransportEnd, pipe};
use crate::{Error, ErrorKind, Limit, Limits, Result};

/// How many datagrams a busy peer handles before the others have a turn.
const TURN: usize = 32;
/// What SCTP may hold that the peer has not acknowledged, and one more message.
const SEND_BUFFER: usize = 4 * MAX_MESSAGE;
/// How often the last datagrams are sent, since nothing will repeat them later. The peer ignores copies.
const FAREWELLS: usize = 3;

/// Starts the task for one of a listener's peers. `held` is dropped when the connection has ended.
pub(crate) fn serve(
    session: Session,
    router: Arc<Router>,
    limits: &Limits,
    held: impl Send + 'static,
) -> Pipe {
    let route = Route::named(router, session.ice.credentials().ufrag.clone());
    start(session, route, limits, held)
}

/// Starts the task for a dialer's peer, which has a socket for one or both families of addresses.
pub(crate) fn dial(session: Session, routers: Vec<Arc<Router>>, limits: &Limits) -> Pipe {
    start(session, Route::only(routers), limits, ())
}

fn start(session: Session, route: Route, limits: &Limits, held: impl Send + 'static) -> Pipe {
    let (pipe, end) = pipe(limits);
    let mut peer = Box::new(Peer {
        session,
        route,
        outbox: Outbox::default(),
        buffer: [0; MAX_ROUTED],
        reassembly: Reassembly::new(limits.reassembly),
        segments: VecDeque::new(),
        written: 0,
        headers: 0,
        unconfirmed: 0,
        round_trip: RoundTrip::default(),
        heard: None,
        silence: limits.silence,
        has_left: false,
    });
    tokio::spawn(async move {
        // A peer that lacks some of what it was sent must not see a clean end. Silence tells it that there was a fault.
        let is_told = end.run(peer.run(&end)).await;
        if is_told {
            _ = peer.hang_up();
        }
        peer.flush().await;
        // Before `end`, so that a program which sees the connection end finds its place and its port free.
        peer.route.release().await;
        drop(held);
    });
    pipe
}

struct Peer {
    session: Session,
    route: Route,
    outbox: Outbox,
    buffer: [u8; MAX_ROUTED],
    reassembly: Reassembly,
    /// What is left of the batch that is being sent.
    segments: VecDeque<Bytes>,
    /// The bytes given to SCTP, how many of them are the segments' first bytes, and how many it still holds.
    written: u64,
    headers: u64,
    unconfirmed: usize,
    round_trip: RoundTrip,
    /// When the last datagram came that only the peer can have made.
    heard: Option<Instant>,
    silence: Duration,
    has_left: bool,
}

impl Peer {
    async fn run(&mut self, end: &TransportEnd) -> Result<()> {
        let mut timer = pin!(tokio::time::sleep(Duration::ZERO));
        let mut is_closing = false;
        loop {
            let now = now();
            self.count_confirmed(end, now);
            let is_held_back = self.read(end, now)?;
            if self.has_left() {
                return self.read_rest(end, now);
            }
            self.write(end, now)?;
            self.transmit(now)?;
            self.flush().await;
            let is_open = self.session.channels.is_open();
            if (is_closing && self.unconfirmed == 0) || (!is_open && end.is_closing()) {
                return Ok(());
            }
            // Setting a timer costs more than being woken early now and then.
            if let Some(due) = self.due().map(Into::into)
                && (due < timer.deadline() || timer.is_elapsed())
            {
                timer.as_mut().reset(due);
            }
            tokio::select! {
                Some(datagram) = self.route.inbox.recv() => self.receive_many(datagram, end).await?,
                batch = end.next(), if self.segments.is_empty() && !is_closing => match batch {
                    Some(batch) => self.stage(&batch)?,
                    None => is_closing = true,
                },
                () = end.closing(), if !is_open => {}
                () = end.room(), if is_held_back => {}
                () = &mut timer => self.tick()?,
            }
        }
    }

    fn has_left(&self) -> bool {
        self.has_left || self.session.channels.has_left()
    }

    fn count_confirmed(&mut self, end: &TransportEnd, now: Instant) {
        if let Some(unconfirmed) = self.session.channels.unconfirmed().filter(|left| *left < self.unconfirmed)
        {
            self.unconfirmed = unconfirmed;
            let confirmed = self.written - unconfirmed as u64;
            self.round_trip.confirmed(confirmed, now);
            end.confirm(confirmed.saturating_sub(self.headers), self.round_trip.get());
        }
    }

    /// Hands the program what has arrived, and tells whether it stopped because the program's queue is full.
    fn read(&mut self, end: &TransportEnd, now: Instant) -> Result<bool> {
        while end.has_room() {
            if !self.read_one(end, now)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// All that SCTP still has was acknowledged, so it goes to the program even if its queue is full.
    fn read_rest(&mut self, end: &TransportEnd, now: Instant) -> Result<()> {
        while self.read_one(end, now)? {}
        if self.reassembly.is_partial() {
            return Err(Error::new(ErrorKind::Closed, "the peer left in the middle of a batch"));
        }
        Ok(())
    }

    fn read_one(&mut self, end: &TransportEnd, now: Instant) -> Result<bool> {
        let Some(message) = self.session.channels.read(now)? else { return Ok(false) };
        let (len, batch) = match message {
            Message::Reliable(segment) => (segment.len(), self.reassembly.push(segment)?),
            Message::Unreliable(segment) => (segment.len(), Some(self.reassembly.whole(segment)?)),
        };
        end.count_received(len - 1);
        if let Some(batch) = batch {
            end.deliver(batch);
        }
        Ok(true)
    }

    fn stage(&mut self, batch: &[u8]) -> Result<()> {
        self.segments.extend(segments::split(batch, self.session.max_message)?.map(Bytes::from));
        Ok(())
    }

    /// Gives SCTP as many segments as it has room for.
    fn write(&mut self, end: &TransportEnd, now: Instant) -> Result<()> {
        while self.session.channels.is_open()
            && self.unconfirmed < SEND_BUFFER
            && let Some(segment) = self.segments.pop_front()
        {
            self.session.channels.write(now, &segment)?;
            self.written += segment.len() as u64;
            self.headers += 1;
            self.unconfirmed += segment.len();
            self.round_trip.written(self.written, now);
            if self.segments.is_empty()
                && let Some(batch) = end.try_next()
            {
                self.stage(&batch)?;
            }
        }
        Ok(())
    }

    async fn flush(&mut self) {
        while let Some(burst) = self.outbox.pop() {
            self.route.send(burst).await;
        }
    }

    /// Puts all that the layers have to send in the outbox.
    fn transmit(&mut self, now: Instant) -> Result<()> {
        while let Some((destination, check)) = self.session.ice.poll_transmit() {
            self.outbox.push(destination, &check);
        }
        if !self.session.dtls.is_ready() {
            // The handshake, with its timers, begins only when there is a path.
            if self.session.ice.destination().is_some() {
                self.session.dtls.tick(now)?;
            }
            return self.drain_dtls(now, 1);
        }
        for packet in self.session.channels.transmit(now)? {
            self.session.dtls.send(&packet)?;
            self.drain_dtls(now, 1)?;
        }
        Ok(())
    }

    /// Acts on all that DTLS has to say, and queues each of its datagrams `copies` times.
    fn drain_dtls(&mut self, now: Instant, copies: usize) -> Result<()> {
        let Some(destination) = self.session.ice.destination() else { return Ok(()) };
        loop {
            match self.session.dtls.poll(&mut self.buffer)? {
                Output::Send(datagram) => {
                    for _ in 0..copies {
                        self.outbox.push(destination, datagram);
                    }
                }
                Output::Data(packet) => {
                    self.heard = Some(now);
                    self.session.channels.receive(now, packet)?;
                }
                Output::Closed => self.has_left = true,
                Output::Again => {}
                Output::Idle => return Ok(()),
            }
        }
    }

    async fn receive_many(&mut self, first: Datagram, end: &TransportEnd) -> Result<()> {
        let now = now();
        self.receive(first, end, now)?;
        for _ in 1..TURN {
            match self.route.inbox.try_recv() {
                Ok(next) if !self.has_left() => {
                    // SCTP widens its window only if an acknowledgement finds it full, so fill it before each.
                    self.transmit(now)?;
                    self.receive(next, end, now)?;
                }
                _ => return Ok(()),
            }
        }
        self.flush().await;
        tokio::task::yield_now().await;
        Ok(())
    }

    /// Anyone can forge a datagram, so one that isn't signed or doesn't decrypt is dropped and ends nothing.
    fn receive(&mut self, (path, datagram): Datagram, end: &TransportEnd, now: Instant) -> Result<()> {
        if is_check(&datagram) {
            if let Some(check) = self.session.ice.verify(&datagram)
                && self.route.claim(path)
            {
                if self.heard.replace(now).is_none() {
                    end.connect();
                }
                self.session.ice.receive(now, path.remote, check);
            }
        } else if self.route.knows(path.remote) && self.session.ice.destination().is_some() {
            self.session.dtls.receive(now, &datagram)?;
            self.drain_dtls(now, 1)?;
        }
        Ok(())
    }

    fn due(&mut self) -> Option<Instant> {
        let Session { ice, dtls, channels, .. } = &mut self.session;
        let silent = self.heard.and_then(|heard| heard.checked_add(self.silence));
        [ice.due(), dtls.due(), channels.due(), silent].into_iter().flatten().min()
    }

    fn tick(&mut self) -> Result<()> {
        let (now, limit) = (now(), self.silence);
        // A datagram that waits for its turn is no silence, unless such datagrams have long proved to be junk.
        let allowed = if self.route.inbox.is_empty() { limit } else { limit.saturating_mul(2) };
        if self.heard.is_some_and(|heard| now - heard >= allowed) {
            let message = format_args!("the peer was silent for the limit of {limit:?}");
            return Err(Error::exceeded(Limit::Silence, message));
        }
        self.session.ice.tick(now);
        if self.session.dtls.is_ready() && self.session.dtls.due().is_some_and(|due| due <= now) {
            self.session.dtls.tick(now)?;
            self.drain_dtls(now, 1)?;
        }
        self.session.channels.tick(now)
    }

    /// Acknowledges what has come and closes DTLS, so that the peer needn't wait for silence.
    fn hang_up(&mut self) -> Result<()> {
        let now = now();
        if let Some(packet) = self.session.channels.last_acknowledgement(now).filter(|_| !self.has_left) {
            self.session.dtls.send(packet)?;
            self.drain_dtls(now, FAREWELLS)?;
        }
        self.session.dtls.close()?;
        self.drain_dtls(now, FAREWELLS)
    }
}
