//! A connection that keeps its sight up to date.

use std::mem;

use bedrock_packets::connection::DisconnectReason;
use bedrock_packets::{Packet, Vec3};

use super::Sight;
use crate::spawn::Watcher;
use crate::{Connection, Error, ErrorKind, JoinOptions, Joined, Limit, Result};

/// A client that shows each packet to its [`Sight`], and sends what that answers.
#[derive(Debug)]
pub struct Bot {
    connection: Connection,
    follower: Follower,
    joined: Joined,
    /// The packet that the last call to `receive` failed on.
    unread: Option<Packet>,
}

#[derive(Debug)]
struct Follower {
    sight: Sight,
    /// How many of the packets that the connection holds from the join have been shown to the sight.
    ahead: usize,
    owes_flush: bool,
}

impl Bot {
    /// Goes from the login to the spawn as [`Connection::join`] does, and asks for the terrain on the way.
    ///
    /// The packets of the join are kept for [`receive`](Self::receive), though the sight has already seen them.
    ///
    /// # Errors
    ///
    /// If the server turns us away or stalls, or the sight [cannot follow](Sight::receive) one of its packets. The
    /// connection then ends.
    pub async fn join(mut connection: Connection, sight: Sight, options: JoinOptions) -> Result<Self> {
        let mut follower = Follower { sight, ahead: 0, owes_flush: false };
        let joined = connection.follow_to_spawn(options, Some(&mut follower)).await?;
        Ok(Self { connection, follower, joined, unread: None })
    }

    /// The next packet, which the sight has taken in, or `None` once the connection has ended. It is safe to cancel.
    ///
    /// # Errors
    ///
    /// If the connection ended for a fault, or ends now because the sight is over its memory limit.
    ///
    /// If the sight [cannot follow](Sight::receive) a packet, such as a malformed chunk, the connection goes on, and the
    /// next call gives that packet.
    pub async fn receive(&mut self) -> Result<Option<Packet>> {
        if self.unread.is_some() {
            return Ok(self.unread.take());
        }
        let Some(packet) = self.connection.receive().await? else { return Ok(None) };
        if let Some(ahead) = self.follower.ahead.checked_sub(1) {
            self.follower.ahead = ahead;
            return Ok(Some(packet));
        }
        let outcome = self.follower.show(&packet, &self.connection);
        if self.connection.receiver.is_between_batches() {
            self.follower.flush(&self.connection);
        }
        let Err(error) = outcome else { return Ok(Some(packet)) };
        self.unread = Some(packet);
        if error.kind() == ErrorKind::Exceeded(Limit::Sight) {
            return Err(self.connection.sender().fail(DisconnectReason::Disconnected, error));
        }
        Err(error)
    }

    /// Sends a packet, and [tells the sight](Sight::note_sent).
    ///
    /// # Errors
    ///
    /// If the packet cannot be encoded or fails its check, or the connection has ended.
    pub fn send(&mut self, packet: impl Into<Packet>) -> Result<()> {
        let packet = packet.into();
        self.connection.send(&packet)?;
        self.follower.sight.note_sent(&packet);
        Ok(())
    }

    /// Plays one tick, in which the bot's feet move to this position. Call it every 50 ms, also to stand still.
    ///
    /// There are no physics: the server judges whether a player could have made the move.
    ///
    /// # Errors
    ///
    /// If the position isn't finite, or the connection has ended.
    pub fn step(&mut self, to: Vec3) -> Result<()> {
        if !<[f32; 3]>::from(to).into_iter().all(f32::is_finite) {
            return Err(Error::new(ErrorKind::Setting, format_args!("a bot cannot step to {to:?}")));
        }
        self.send(self.sight().input(to))
    }

    /// Takes the stack in this slot of the hotbar in hand.
    ///
    /// # Errors
    ///
    /// If the slot isn't from 0 to 8, or the connection has ended.
    pub fn select(&mut self, slot: usize) -> Result<()> {
        self.send(self.sight().items().selecting(slot, self.sight().me().runtime_id)?)
    }

    /// Asks to move the whole stack of one [slot](super::Items::slots) to another. If that has another item, the two
    /// change places. The slots change once the server's `ItemStackResponse` has accepted it.
    ///
    /// # Errors
    ///
    /// If there is no such slot, `from` is empty, or the connection has ended.
    pub fn move_stack(&mut self, from: usize, to: usize) -> Result<()> {
        self.send(self.sight().items().moving(from, to)?)
    }

    /// What the bot knows.
    #[must_use]
    pub fn sight(&self) -> &Sight {
        &self.follower.sight
    }

    /// The `StartGame` and the packs of the join.
    #[must_use]
    pub fn joined(&self) -> &Joined {
        &self.joined
    }

    /// The connection, to close it or to ask about it. The sight doesn't learn of what you send on it directly.
    #[must_use]
    pub fn connection(&self) -> &Connection {
        &self.connection
    }
}

/// Sending an answer fails only once the connection has ended. The packets that are left, and then receiving, say why.
impl Follower {
    fn show(&mut self, packet: &Packet, connection: &Connection) -> Result<()> {
        let mut replies = Vec::new();
        let outcome = self.sight.receive(packet, &mut replies);
        for reply in &replies {
            self.owes_flush |= connection.push(reply).is_ok();
        }
        outcome
    }

    fn flush(&mut self, connection: &Connection) {
        if mem::take(&mut self.owes_flush) {
            _ = connection.flush();
        }
    }
}

impl Watcher for Follower {
    fn has_cache(&self) -> bool {
        self.sight.terrain().has_cache()
    }

    fn catch_up(&mut self, connection: &Connection) -> Result<()> {
        for packet in connection.receiver.held_from(self.ahead) {
            self.ahead += 1;
            self.show(&packet, connection)?;
        }
        self.flush(connection);
        Ok(())
    }
}
