//! One player's way through a proxy: its two connections, its moves, and its end.

mod passing;

use std::collections::{HashSet, VecDeque};
use std::fmt::{self, Display};
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use bedrock_packets::connection::{Disconnect, DisconnectReason};
use bedrock_packets::terrain::{ClientCacheStatus, RequestChunkRadius};
use bedrock_packets::{EncodePacket, Packet, PacketType, Str};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::Side;
use super::bridge::Bridge;
use crate::data::Longest;
use crate::task::{Compiled, Turns};
use crate::{Batch, Connection, Dialer, Error, ErrorKind, JoinOptions, Result, Sender};

/// How long a client that has the packets of a move may take to say so. A bot may never do it.
const SETTLE_TIME: Duration = Duration::from_secs(5);
/// The proxy holds a server's terrain until it has spawned there, so at first it asks for only so many chunks around.
const JOINING_RADIUS: u8 = 4;

/// A player at a [`Proxy`](super::Proxy), and the server that it plays on.
///
/// Packets pass while you await [`next`](Self::next), each side at the pace of the other. They are translated where the
/// versions differ, and their ids are mapped where the servers do.
pub struct Session {
    dialer: Dialer,
    turns: Arc<Turns<String>>,
    bridge: Bridge,
    player: Connection,
    server: Option<Connection>,
    /// Of the first server's item registries.
    longest: Longest,
    stage: Stage,
    radius: u8,
    /// At most one task.
    moving: JoinSet<Result<Arrival>>,
    /// When to settle the last move, and how many bytes must have reached the player by then.
    unsettled: Option<(Instant, u64)>,
    intercepted: HashSet<(Side, u16)>,
    /// What is left of a batch that was stopped at an intercepted packet.
    rest: Option<(Side, Batch)>,
    events: VecDeque<Event>,
    /// What the player is told if it gets no other server.
    reason: Option<Disconnect>,
}

/// What a [`Session`] has to tell its program.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The player is on the server of the last move.
    Arrived,
    /// The last move has failed. The player stays on its server, if it has one.
    MoveFailed(Error),
    /// The player's server has kicked it, as [`Error::refusal`] then tells, or is gone.
    Lost(Error),
    /// An [intercepted](Session::intercept_player) packet, as the player sent it.
    FromPlayer(Packet),
    /// An [intercepted](Session::intercept_server) packet, as the server sent it.
    FromServer(Packet),
    /// A packet was malformed or refused, lost a part in translation, or came while the player had no server. Or the
    /// server of a move has items that the player lacks. Of each type of packet, only the first on each server is told.
    Loss(Error),
}

enum Stage {
    /// The player has been sent nothing, so any server can be its first.
    Fresh,
    Joining,
    Playing,
    Ended(Option<Error>),
}

/// A server that has logged the proxy in. Unless it is the player's first, the proxy has joined it and has its packets.
type Arrival = (Connection, Option<Batch>);

impl Session {
    pub(super) fn new(dialer: Dialer, player: Connection, bridge: Bridge, turns: Arc<Turns<String>>) -> Self {
        Self {
            dialer,
            turns,
            bridge,
            player,
            server: None,
            longest: Longest::default(),
            stage: Stage::Fresh,
            radius: 8,
            moving: JoinSet::new(),
            unsettled: None,
            intercepted: HashSet::new(),
            rest: None,
            events: VecDeque::new(),
            reason: None,
        }
    }

    /// Starts to take the player to the server at this [address](Dialer::connect), in place of any move that is under
    /// way. The player plays on meanwhile, and [`Event::Arrived`] or [`Event::MoveFailed`] follows.
    pub fn move_to(&mut self, address: impl Display) {
        let address = address.to_string();
        let turns = self.turns.of(address.clone());
        self.move_with(|dialer| async move {
            let _turn = turns.acquire().await;
            dialer.connect(address).await
        });
    }

    /// As [`move_to`](Self::move_to), but `dial` makes the connection. It can set the dialer's version or the server's
    /// key, or connect over RakNet.
    pub fn move_with<F>(&mut self, dial: impl FnOnce(Dialer) -> F)
    where
        F: Future<Output = Result<Connection>> + Send + 'static,
    {
        self.start_move(Box::pin(dial(self.dialer.clone())));
    }

    fn start_move(&mut self, dial: Compiled<'static, Result<Connection>>) {
        let is_first = matches!(self.stage, Stage::Fresh) && self.server.is_none();
        let view = RequestChunkRadius::default().with_radius(self.radius.into()).with_max_radius(self.radius);
        let options = JoinOptions::default().with_radius(self.radius.min(JOINING_RADIUS));
        self.cancel_move();
        self.moving.spawn(async move {
            let mut server = dial.await?;
            if is_first {
                // If the server has turned us away already, its reason is still to be read.
                _ = server.send(&ClientCacheStatus::default());
                return Ok((server, None));
            }
            server.join(options).await?;
            if view.max_radius > JOINING_RADIUS {
                _ = server.send(&view);
            }
            let join = server.receive_batch().await?.ok_or_else(Error::closed)?;
            Ok((server, Some(join)))
        });
    }

    /// Gives up any move that is under way, of which no event then tells. The player stays where it is.
    pub fn cancel_move(&mut self) {
        self.moving = JoinSet::new();
    }

    /// Whether a move is under way.
    #[must_use]
    pub fn is_moving(&self) -> bool {
        !self.moving.is_empty()
    }

    /// From now on the player's packets of this type come to you, and reach the server only if you
    /// [pass them on](Self::pass_to_server).
    pub fn intercept_player<T: PacketType>(&mut self) {
        self.intercepted.insert((Side::Player, T::ID));
    }

    /// From now on the server's packets of this type come to you, and reach the player only if you
    /// [pass them on](Self::pass_to_player). A `Disconnect` always comes as [`Event::Lost`].
    pub fn intercept_server<T: PacketType>(&mut self) {
        self.intercepted.insert((Side::Server, T::ID));
    }

    /// Sends a packet as if the player had. If that fails, an [`Event::Loss`] says why.
    pub fn pass_to_server(&mut self, packet: &impl EncodePacket) {
        self.pass_own(Side::Player, packet);
    }

    /// Sends a packet as if the server had, so that the next move undoes it. If that fails, an [`Event::Loss`] says why.
    pub fn pass_to_player(&mut self, packet: &impl EncodePacket) {
        self.pass_own(Side::Server, packet);
    }

    /// For the proxy's own packets, such as a form. They go as they are, and no move looks at them.
    #[must_use]
    pub fn player(&self) -> &Sender {
        self.player.sender()
    }

    /// Tells the player `reason`, and ends the session. Go on awaiting [`next`](Self::next) until it gives `None`.
    pub fn kick(&mut self, reason: impl Into<Str>) {
        self.end(Some(Disconnect::new(reason).with_reason(DisconnectReason::Disconnected)), None);
    }

    /// Passes packets until there is something to tell. It is safe to cancel.
    ///
    /// It gives `None` once the player has left and both connections are closed. If it finds the player with no server
    /// and no move, it tells the player why the last server was lost or couldn't be joined, and ends too.
    ///
    /// # Errors
    ///
    /// If the player's connection ended for a fault, or its first server failed halfway through the join, from where a
    /// client cannot go to another. The session has then ended.
    pub async fn next(&mut self) -> Result<Option<Event>> {
        self.run().await
    }

    fn run(&mut self) -> Compiled<'_, Result<Option<Event>>> {
        Box::pin(async {
            loop {
                let loss = self.bridge.losses.unread.pop_front().map(Event::Loss);
                if let Some(event) = loss.or_else(|| self.events.pop_front()) {
                    return Ok(Some(event));
                } else if matches!(self.stage, Stage::Ended(_)) {
                    return self.close().await.map(|()| None);
                } else if let Some((side, batch)) = self.rest.take() {
                    self.pass_batch(side, batch);
                } else if self.server.is_none() && !self.is_moving() {
                    let reason = self.reason.take();
                    self.end(reason.or_else(|| Some(Disconnect::new("There is no server to join."))), None);
                } else {
                    self.step().await;
                }
            }
        })
    }

    async fn step(&mut self) {
        let (to_player, to_server) =
            (self.player.sender().clone(), self.server.as_ref().map(|it| it.sender().clone()));
        let is_playing = matches!(self.stage, Stage::Playing);
        // What a player sends early waits for its first server, and a move waits for the player to have spawned.
        let (may_read, may_arrive) =
            (is_playing || self.server.is_some(), is_playing || self.server.is_none());
        let (settling, sent) = self.unsettled.unwrap_or_else(|| (Instant::now(), 0));
        tokio::select! {
            batch = receive(Some(&mut self.player), to_server), if may_read => match batch {
                Ok(Some(batch)) => self.pass_batch(Side::Player, batch),
                ending => self.end(None, ending.err()),
            },
            batch = receive(self.server.as_mut(), Some(to_player)) => match batch {
                Ok(Some(batch)) => self.pass_batch(Side::Server, batch),
                Ok(None) => self.lose(Error::new(ErrorKind::Closed, "the server closed the connection")),
                Err(error) => self.lose(error),
            },
            Some(done) = self.moving.join_next(), if may_arrive => {
                let arrival = done.unwrap_or_else(|error| Err(Error::io("the move's task failed", error)));
                self.finish_move(arrival);
            }
            () = sleep_until(settling), if self.unsettled.is_some() => self.settle(sent),
        }
    }

    fn finish_move(&mut self, arrival: Result<Arrival>) {
        match arrival.and_then(|(server, join)| self.arrive(server, join)) {
            Ok(()) => self.events.push_back(Event::Arrived),
            Err(error) => {
                if self.server.is_none() {
                    self.reason.get_or_insert_with(|| error.to_disconnect());
                }
                self.events.push_back(Event::MoveFailed(error));
            }
        }
    }

    fn arrive(&mut self, server: Connection, join: Option<Batch>) -> Result<()> {
        match join {
            None => self.bridge.start(*server.codec()),
            Some(join) => {
                let packets = self.bridge.switch(&Vec::from_iter(join.clone().flatten()), *server.codec());
                self.send(Side::Player, &packets.inspect_err(|_| leave(&server))?);
                self.unsettled = Some((Instant::now() + SETTLE_TIME, self.player.traffic().sent));
                self.rest = Some((Side::Server, join));
            }
        }
        self.server.replace(server).inspect(leave);
        self.reason = None;
        Ok(())
    }

    fn settle(&mut self, sent: u64) {
        let is_on_its_way = self.player.traffic().delivered < sent;
        self.unsettled = is_on_its_way.then(|| (Instant::now() + SETTLE_TIME, sent));
        if !is_on_its_way {
            self.bridge.scene.settle();
        }
    }

    fn lose(&mut self, error: Error) {
        let gone = || Disconnect::new("The connection to the server was lost.");
        let reason = if error.refusal().is_some() { error.to_disconnect() } else { gone() };
        self.server = None;
        match self.stage {
            Stage::Joining => return self.end(Some(reason), Some(error)),
            // That move would have the proxy join in the player's place, who has yet to join at all.
            Stage::Fresh => self.moving = JoinSet::new(),
            Stage::Playing | Stage::Ended(_) => {}
        }
        self.reason = Some(reason);
        self.events.push_back(Event::Lost(error));
    }

    fn end(&mut self, reason: Option<Disconnect>, fault: Option<Error>) {
        if !matches!(self.stage, Stage::Ended(_)) {
            // A newer server's reason may be one that this player's version lacks.
            let reason = reason.and_then(|reason| self.bridge.for_player(reason.into()));
            self.send(Side::Player, reason.as_slice());
            self.server.as_ref().inspect(|server| leave(server));
            (self.stage, self.moving, self.rest) = (Stage::Ended(fault), JoinSet::new(), None);
        }
    }

    async fn close(&mut self) -> Result<()> {
        let server = async { Some(self.server.as_ref()?.sender().close_quietly().await) };
        // Either side may have left already, which is no news.
        _ = tokio::join!(self.player.sender().close_quietly(), server);
        match &mut self.stage {
            Stage::Ended(fault) => fault.take().map_or(Ok(()), Err),
            _ => Ok(()),
        }
    }
}

/// Waits for `to` to have room first, so that a fast side waits for a slow one.
async fn receive(from: Option<&mut Connection>, to: Option<Sender>) -> Result<Option<Batch>> {
    let Some(from) = from else { return pending().await };
    if let Some(to) = to {
        // If it has ended, receiving from it tells why.
        _ = to.ready().await;
    }
    from.receive_batch().await
}

/// The official server is reported to refuse a player who comes back soon after leaving without a word.
fn leave(server: &Connection) {
    _ = server.send(&Disconnect::new("The player has left.").with_reason(DisconnectReason::Disconnected));
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("player", &self.player)
            .field("server", &self.server)
            .finish_non_exhaustive()
    }
}
