//! Shows a program every packet of its connections.

use std::fmt;
use std::io::Write;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, OnceLock};

use bedrock_packets::batch::Packets;
use bedrock_packets::connection::Disconnect;
use bedrock_packets::recording::{Ending, Entry, Record, Recorder};
use bedrock_packets::{Codec, Direction, Version};

use crate::task::lock;
use crate::{Error, ErrorKind};

/// Sees every packet of the connections that it is given to, both ways and from the first of the login, and then who
/// closed each connection and why. Its clones are one tap.
///
/// A packet is seen when its batch is flushed, or when the program or the library takes its batch to read. The ending
/// is seen once the transport has ended and the [`Receiver`](crate::Receiver) has been read to its end or dropped.
///
/// ```
/// use bedrock_net::{Settings, Tap};
/// use bedrock_packets::recording::Entry;
///
/// let tap = Tap::new(|peer, entry| match entry {
///     Entry::Packet(record) => println!("{peer:?}: {} bytes, {:?}", record.bytes.len(), record.direction),
///     other => println!("{peer:?}: {other:?}"),
/// });
/// let settings = Settings::default().with_tap(tap);
/// ```
#[derive(Clone)]
pub struct Tap(Arc<Mutex<dyn Sink>>);

trait Sink: Send {
    fn next_connection(&mut self) -> u64;

    fn take(&mut self, peer: Option<SocketAddr>, entries: &mut dyn Iterator<Item = Entry>);
}

impl Tap {
    /// Calls `hook` with the peer's address and each entry. Connections are numbered from 1. The packets are whole, with
    /// their tokens.
    ///
    /// The connections wait for the hook, one at a time, so it must be quick and must not use any of them.
    #[must_use]
    pub fn new(hook: impl FnMut(Option<SocketAddr>, &Entry) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Hook { hook, connections: 0 })))
    }

    /// Writes all the connections into one recording, which is flushed after each batch.
    ///
    /// If a write fails, `on_failure` is told why and nothing more is recorded. The connections go on.
    #[must_use]
    pub fn record(
        recorder: Recorder<impl Write + Send + 'static>,
        on_failure: impl FnOnce(Error) + Send + 'static,
    ) -> Self {
        Self(Arc::new(Mutex::new(Recording { recorder, on_failure: Some(on_failure) })))
    }

    /// `sends` is the direction of the packets that our side sends.
    pub(super) fn attach(&self, sends: Direction, peer: Option<SocketAddr>) -> Probe {
        let connection = lock(&self.0).next_connection();
        Probe { tap: self.clone(), connection, sends, peer, disconnect: OnceLock::new() }
    }
}

struct Hook<F> {
    hook: F,
    connections: u64,
}

impl<F: FnMut(Option<SocketAddr>, &Entry) + Send> Sink for Hook<F> {
    fn next_connection(&mut self) -> u64 {
        self.connections += 1;
        self.connections
    }

    fn take(&mut self, peer: Option<SocketAddr>, entries: &mut dyn Iterator<Item = Entry>) {
        for entry in entries {
            (self.hook)(peer, &entry);
        }
    }
}

struct Recording<W, F> {
    recorder: Recorder<W>,
    /// `None` once it has been called.
    on_failure: Option<F>,
}

impl<W: Write + Send, F: FnOnce(Error) + Send> Sink for Recording<W, F> {
    fn next_connection(&mut self) -> u64 {
        self.recorder.next_connection()
    }

    fn take(&mut self, _: Option<SocketAddr>, entries: &mut dyn Iterator<Item = Entry>) {
        let Some(on_failure) = self.on_failure.take() else { return };
        let write = || {
            for entry in entries {
                match entry {
                    Entry::Packet(record) => self.recorder.write(&record)?,
                    Entry::Ending(ending) => self.recorder.write_ending(&ending)?,
                    _ => {}
                }
            }
            self.recorder.flush()
        };
        match { write }() {
            Ok(()) => self.on_failure = Some(on_failure),
            Err(error) => on_failure(Error::caused(ErrorKind::File, "cannot write the recording", error)),
        }
    }
}

/// Who ended a connection, as far as its transport knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Closer {
    Us,
    Peer,
    Neither,
}

/// A tap on one connection.
pub(super) struct Probe {
    tap: Tap,
    connection: u64,
    sends: Direction,
    peer: Option<SocketAddr>,
    /// The first `Disconnect` that passed, as its direction and its reason.
    disconnect: OnceLock<(Direction, String)>,
}

impl Probe {
    pub(super) fn sent(&self, version: Version, packets: Packets) {
        self.see(self.sends, version, packets);
    }

    pub(super) fn received(&self, version: Version, packets: Packets) {
        self.see(self.receives(), version, packets);
    }

    pub(super) fn see(&self, direction: Direction, version: Version, packets: Packets) {
        if let Some(raw) = packets.clone().end_at_disconnect() {
            let disconnect = Codec::client(version).decode_raw_as::<Disconnect>(&raw);
            let reason =
                disconnect.map(|it| it.message().map_or_else(|| format!("{:?}", it.reason), str::to_owned));
            self.disconnect.get_or_init(|| (direction, reason.unwrap_or_else(|error| error.to_string())));
        }
        let record = |bytes| Record::new(direction, version, bytes).with_connection(self.connection);
        lock(&self.tap.0).take(self.peer, &mut packets.into_bytes().map(record).map(Entry::Packet));
    }

    pub(super) fn end(&self, closer: Closer, fault: Option<&Error>) {
        let (direction, told) = match (self.disconnect.get(), closer) {
            (Some((direction, told)), _) => (*direction, told.as_str()),
            (None, Closer::Us) => (self.sends, ""),
            (None, Closer::Peer) => (self.receives(), ""),
            (None, Closer::Neither) => (Direction::Both, ""),
        };
        let reason = match fault.map(Error::to_string) {
            Some(fault) if fault.contains(told) => fault,
            Some(fault) => format!("{told} ({fault})"),
            None => told.to_owned(),
        };
        let ending = Ending::new(direction, reason).with_connection(self.connection);
        lock(&self.tap.0).take(self.peer, &mut [Entry::Ending(ending)].into_iter());
    }

    fn receives(&self) -> Direction {
        if self.sends == Direction::Clientbound { Direction::Serverbound } else { Direction::Clientbound }
    }
}

impl fmt::Debug for Tap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tap").finish_non_exhaustive()
    }
}
