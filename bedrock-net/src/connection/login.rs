//! Runs either side's login over a pipe.

use std::net::SocketAddr;
use std::time::{Duration, SystemTime};

use bedrock_packets::batch::Packets;
use bedrock_packets::login::{self, ClientLogin, LoginError, Player, ServerLogin};
use bedrock_packets::{Direction, Version};
use bytes::Bytes;

use super::pipe::Pipe;
use super::{Connection, Receiver, Sender, Tap};
use crate::limits::too_slow;
use crate::spawn::SpawnState;
use crate::task::{Compiled, compute};
use crate::{Error, ErrorKind, Limit, Limits, Result};

/// How long a login that has failed waits for a further message, which may give the reason.
const REASON_TIME: Duration = Duration::from_secs(3);

/// What the two sides have in common.
pub(crate) trait Login: Send + 'static {
    /// What it learns of the peer.
    type Peer: Send + 'static;

    const SENDS: Direction;

    fn with_observer(self, observer: impl FnMut(Direction, Version, Packets) + Send + Sync + 'static)
    -> Self;

    fn receive(&mut self, message: &[u8]) -> Result<Option<(login::Connection, Self::Peer)>, LoginError>;

    fn poll_message(&mut self) -> Option<Bytes>;

    /// Why the login has failed, while it waits for the peer to give a reason.
    fn fault(&self) -> Option<&LoginError> {
        None
    }

    fn spawn_state(peer: &Self::Peer) -> SpawnState;
}

impl Login for ServerLogin {
    type Peer = Player;

    const SENDS: Direction = Direction::Clientbound;

    fn with_observer(
        self,
        observer: impl FnMut(Direction, Version, Packets) + Send + Sync + 'static,
    ) -> Self {
        self.with_observer(observer)
    }

    fn receive(&mut self, message: &[u8]) -> Result<Option<(login::Connection, Player)>, LoginError> {
        self.receive(message, SystemTime::now())
    }

    fn poll_message(&mut self) -> Option<Bytes> {
        self.poll_message()
    }

    fn spawn_state(player: &Player) -> SpawnState {
        SpawnState::of(player)
    }
}

impl Login for ClientLogin {
    type Peer = ();

    const SENDS: Direction = Direction::Serverbound;

    fn with_observer(
        self,
        observer: impl FnMut(Direction, Version, Packets) + Send + Sync + 'static,
    ) -> Self {
        self.with_observer(observer)
    }

    fn receive(&mut self, message: &[u8]) -> Result<Option<(login::Connection, ())>, LoginError> {
        Ok(self.receive(message, SystemTime::now())?.map(|connection| (connection, ())))
    }

    fn poll_message(&mut self) -> Option<Bytes> {
        self.poll_message()
    }

    fn fault(&self) -> Option<&LoginError> {
        self.fault()
    }

    fn spawn_state((): &()) -> SpawnState {
        SpawnState::default()
    }
}

/// The server's side of [`log_in`].
pub(crate) fn accept(
    pipe: Pipe,
    login: ServerLogin,
    address: Option<SocketAddr>,
    limits: Limits,
    tap: Option<&Tap>,
) -> Compiled<'_, Result<(Connection, Player)>> {
    Box::pin(async move {
        let (mut connection, player) = log_in(pipe, login, address, limits, tap).await?;
        connection.address = player.forwarding.and_then(|forwarding| forwarding.address).or(address);
        Ok((connection, player))
    })
}

/// After an error the pipe is dropped, which still sends the login's last message.
pub(crate) async fn log_in<L: Login>(
    pipe: Pipe,
    mut login: L,
    address: Option<SocketAddr>,
    limits: Limits,
    tap: Option<&Tap>,
) -> Result<(Connection, L::Peer)> {
    let reading = pipe.start_reading(tap.map(|tap| tap.attach(L::SENDS, address)));
    if tap.is_some() {
        let watcher = pipe.watcher();
        login = login.with_observer(move |direction, version, packets| {
            if let Some(probe) = watcher.probe() {
                probe.see(direction, version, packets);
            }
        });
    }
    let outcome = tokio::select! {
        outcome = steps(&pipe, login) => outcome,
        error = out_of_time(&pipe, &limits) => Err(error),
    };
    match outcome {
        Ok((link, peer)) => {
            let sender = Sender::new(pipe, link.codec, link.writer);
            let receiver = Receiver::new(sender, reading, link.reader, link.unread, limits);
            Ok((
                Connection { receiver, spawn: L::spawn_state(&peer), protocol: link.protocol, address },
                peer,
            ))
        }
        Err(error) => {
            if error.kind() == ErrorKind::Refused {
                pipe.refused();
            }
            pipe.fail(error.clone());
            Err(error)
        }
    }
}

async fn out_of_time(pipe: &Pipe, limits: &Limits) -> Error {
    let Limits { connect_time, login_time, reassembly, .. } = *limits;
    if tokio::time::timeout(connect_time, pipe.connected()).await.is_err() {
        let message = format_args!(
            "no datagram came within the limit of {connect_time:?}: the server's UDP port may be blocked, or its \
             answer may lack its public address"
        );
        return Error::exceeded(Limit::ConnectTime, message);
    }
    // A large skin may take longer on a slow link. A login has only one large batch, so no more counts as progress.
    pipe.stalled(login_time, |traffic| traffic.delivered + traffic.received.min(reassembly as u64)).await;
    too_slow(Limit::LoginTime, login_time, "the login")
}

async fn steps<L: Login>(pipe: &Pipe, mut login: L) -> Result<(login::Connection, L::Peer)> {
    let mut outcome = Ok(None);
    loop {
        while let Some(message) = login.poll_message() {
            // If the connection has ended, what the peer sent last says more than this error.
            _ = pipe.send(message);
        }
        if let Some(done) = outcome? {
            return Ok(done);
        }
        let left = || Error::new(ErrorKind::Closed, "the peer left during the login");
        let arrival = match login.fault().cloned() {
            None => pipe.receive().await?.ok_or_else(left)?,
            Some(fault) => match tokio::time::timeout(REASON_TIME, pipe.receive()).await {
                Ok(Ok(Some(arrival))) => arrival,
                _ => return Err(fault.into()),
            },
        };
        (outcome, login) = compute(move || Ok((login.receive(&arrival.message), login))).await?;
    }
}
