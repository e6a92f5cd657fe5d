//! The task that drives one WebRTC connection.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use str0m::channel::{ChannelData, ChannelId};
use str0m::net::{Protocol, Receive};
use str0m::{Event, Input, Output, RtcError};

use super::router::{Datagram, Route, Router};
use super::sdp::Session;
use super::segments::{self, Reassembly};
use super::{RELIABLE, UNRELIABLE};
use crate::connection::pipe::{Pipe, TransportEnd, pipe};
use crate::error::excerpt;
use crate::{Error, Limit, Limits, Result};

/// How long a busy peer keeps its thread before the others have a turn.
const TURN: Duration = Duration::from_millis(1);

/// Starts the task for one of a listener's peers. `held` is dropped when the connection has ended.
pub(crate) fn serve(
    mut session: Session,
    router: Arc<Router>,
    limits: &Limits,
    held: impl Send + 'static,
) -> Pipe {
    let route = Route::named(router, session.rtc.direct_api().local_ice_credentials().ufrag);
    start(session, route, limits, held)
}

/// Starts the task for a dialer's peer.
pub(crate) fn dial(session: Session, router: Arc<Router>, limits: &Limits) -> Pipe {
    start(session, Route::only(router), limits, ())
}

fn start(session: Session, route: Route, limits: &Limits, held: impl Send + 'static) -> Pipe {
    let (pipe, end) = pipe(limits);
    let mut peer = Box::new(Peer {
        session,
        route,
        reliable: None,
        unreliable: None,
        reassembly: Reassembly::new(limits.reassembly),
        segments: VecDeque::new(),
        heard: Instant::now(),
        silence: limits.silence,
    });
    tokio::spawn(async move {
        end.run(peer.run(&end)).await;
        peer.hang_up().await;
        // Before `end`, so that a program which sees the connection end finds its place free.
        drop((peer, held));
    });
    pipe
}

struct Peer {
    session: Session,
    route: Route,
    reliable: Option<ChannelId>,
    unreliable: Option<ChannelId>,
    reassembly: Reassembly,
    /// What is left of the batch that is being sent.
    segments: VecDeque<Vec<u8>>,
    heard: Instant,
    silence: Duration,
}

impl Peer {
    async fn run(&mut self, end: &TransportEnd) -> Result<()> {
        let mut timer = pin!(tokio::time::sleep(Duration::ZERO));
        let (mut is_closing, mut turn) = (false, Instant::now());
        loop {
            let Some(due) = self.drain(end).await? else { return Ok(()) };
            if self.write(end)? {
                continue;
            }
            // A peer that never connected has nothing to wait for.
            if (is_closing && self.has_sent_all()) || (!self.route.has_heard() && end.is_closing()) {
                return Ok(());
            }
            let due = self.heard.checked_add(self.silence).map_or(due, |deadline| deadline.min(due)).into();
            // Setting a timer costs more than being woken early now and then.
            if due < timer.deadline() || timer.is_elapsed() {
                timer.as_mut().reset(due);
            }
            if self.route.inbox.is_empty() {
                turn = Instant::now();
            } else if turn.elapsed() > TURN {
                tokio::task::yield_now().await;
                turn = Instant::now();
            }
            tokio::select! {
                Some(datagram) = self.route.inbox.recv() => self.receive(datagram),
                batch = end.next(), if self.segments.is_empty() && !is_closing => match batch {
                    Some(batch) => self.stage(&batch)?,
                    None => is_closing = true,
                },
                () = &mut timer => self.tick()?,
            }
        }
    }

    /// Acts on all that str0m has to say, and gives the time at which it next needs a call. `None` means that the peer
    /// has left.
    async fn drain(&mut self, end: &TransportEnd) -> Result<Option<Instant>> {
        // The peer's last message can be reported after its leaving, if one datagram had both.
        let mut has_left = false;
        loop {
            match self.session.rtc.poll_output().map_err(failed)? {
                Output::Timeout(due) => return Ok((self.session.rtc.is_alive() && !has_left).then_some(due)),
                Output::Transmit(transmit) => self.route.send(transmit.destination, &transmit.contents).await,
                Output::Event(Event::ChannelOpen(id, label)) => self.open(id, &label)?,
                Output::Event(Event::ChannelData(data)) => self.read(data, end)?,
                Output::Event(Event::ChannelClose(_) | Event::Closed) => has_left = true,
                Output::Event(_) => {}
            }
        }
    }

    fn open(&mut self, id: ChannelId, label: &str) -> Result<()> {
        match label {
            RELIABLE if self.reliable.is_none() => self.reliable = Some(id),
            UNRELIABLE if self.unreliable.is_none() => self.unreliable = Some(id),
            _ => {
                return Err(Error::malformed(format_args!(
                    "the peer opened an extra channel, {}",
                    excerpt(label)
                )));
            }
        }
        Ok(())
    }

    fn read(&mut self, message: ChannelData, end: &TransportEnd) -> Result<()> {
        let batch = if Some(message.id) == self.reliable {
            self.reassembly.push(message.data)?
        } else {
            Some(self.reassembly.whole(message.data)?)
        };
        batch.map_or(Ok(()), |batch| end.deliver(batch))
    }

    fn stage(&mut self, batch: &[u8]) -> Result<()> {
        self.segments.extend(segments::split(batch, self.session.max_message)?);
        Ok(())
    }

    /// Gives str0m as many segments as it has room for, and tells whether it took any.
    fn write(&mut self, end: &TransportEnd) -> Result<bool> {
        let mut has_written = false;
        while let Some(segment) = self.segments.front()
            && let Some(mut channel) = self.reliable.and_then(|id| self.session.rtc.channel(id))
            && channel.write(true, segment).map_err(failed)?
        {
            has_written = true;
            self.segments.pop_front();
            if self.segments.is_empty()
                && let Some(batch) = end.try_next()
            {
                self.stage(&batch)?;
            }
        }
        Ok(has_written)
    }

    /// Whether the peer has acknowledged all that str0m was given.
    fn has_sent_all(&mut self) -> bool {
        let channel = self.reliable.and_then(|id| self.session.rtc.channel(id));
        channel.is_none_or(|mut channel| channel.buffered_amount() == 0)
    }

    /// Anyone can forge a datagram, so a bad one is dropped and ends nothing.
    fn receive(&mut self, (path, datagram): Datagram) {
        let Ok(receive) = Receive::new(Protocol::Udp, path.remote, self.session.local, &datagram) else {
            return;
        };
        let now = Instant::now();
        let input = Input::Receive(now, receive);
        // `accepts` takes anything from the address in use, and checks the signature of a request from any other.
        if !self.session.rtc.accepts(&input) || !self.route.claim(path) {
            return;
        }
        match self.session.rtc.handle_input(input) {
            Ok(()) => self.heard = now,
            Err(error) => tracing::debug!("dropped a datagram from {}: {error}", path.remote),
        }
    }

    fn tick(&mut self) -> Result<()> {
        let (now, limit) = (Instant::now(), self.silence);
        // A datagram that waits for its turn is no silence.
        if now - self.heard < limit || !self.route.inbox.is_empty() {
            return self.session.rtc.handle_input(Input::Timeout(now)).map_err(failed);
        }
        let message = if self.route.has_heard() {
            format!("the peer was silent for the limit of {limit:?}")
        } else {
            format!(
                "no datagram came within the limit of {limit:?}: the server's UDP port may be blocked, or its answer \
                 may lack its public address"
            )
        };
        Err(Error::exceeded(Limit::Silence, message))
    }

    /// Closes DTLS, so that the peer needn't wait for silence.
    async fn hang_up(&mut self) {
        // If it fails, there is nothing more to send.
        _ = self.session.rtc.close();
        while let Ok(output) = self.session.rtc.poll_output() {
            match output {
                Output::Timeout(_) => break,
                Output::Transmit(transmit) => self.route.send(transmit.destination, &transmit.contents).await,
                Output::Event(_) => {}
            }
        }
    }
}

fn failed(error: RtcError) -> Error {
    Error::io("WebRTC failed", error)
}
