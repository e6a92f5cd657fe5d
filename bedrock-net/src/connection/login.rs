//! Runs either side's login over a pipe.

use std::net::SocketAddr;
use std::time::SystemTime;

use bedrock_packets::login::{self, ClientLogin, LoginError, Player, ServerLogin};
use bytes::Bytes;

use super::Connection;
use super::pipe::Pipe;
use crate::limits::within;
use crate::task::compute;
use crate::{Error, ErrorKind, Limit, Limits, Result};

/// What the two sides have in common.
pub(crate) trait Login: Send + 'static {
    /// What it learns of the peer.
    type Peer: Send + 'static;

    fn receive(&mut self, message: &[u8]) -> Result<Option<(login::Connection, Self::Peer)>, LoginError>;

    fn poll_message(&mut self) -> Option<Bytes>;
}

impl Login for ServerLogin {
    type Peer = Player;

    fn receive(&mut self, message: &[u8]) -> Result<Option<(login::Connection, Player)>, LoginError> {
        self.receive(message, SystemTime::now())
    }

    fn poll_message(&mut self) -> Option<Bytes> {
        self.poll_message()
    }
}

impl Login for ClientLogin {
    type Peer = ();

    fn receive(&mut self, message: &[u8]) -> Result<Option<(login::Connection, ())>, LoginError> {
        Ok(self.receive(message, SystemTime::now())?.map(|connection| (connection, ())))
    }

    fn poll_message(&mut self) -> Option<Bytes> {
        self.poll_message()
    }
}

/// After an error the pipe is dropped, which still sends the login's last message.
pub(crate) async fn log_in<L: Login>(
    pipe: Pipe,
    login: L,
    address: Option<SocketAddr>,
    limits: Limits,
) -> Result<(Connection, L::Peer)> {
    let (link, peer) = within(Limit::LoginTime, limits.login_time, "the login", steps(&pipe, login)).await?;
    Ok((Connection::new(pipe, link, address, limits), peer))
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
        let message = pipe.receive().await?.ok_or_else(left)?;
        (outcome, login) = compute(move || Ok((login.receive(&message), login))).await?;
    }
}
