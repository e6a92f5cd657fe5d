//! Shows the players of one world to each other.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use bedrock_packets::actor::{AddPlayer, RemoveActor};
use bedrock_packets::movement::{MovePlayer, PlayerAuthInput};
use bedrock_packets::player::{ListChange, ListEntry, PlayerList, PlayerSkin, Skin};
use bedrock_packets::uuid::Uuid;
use bedrock_packets::world::StartGame;
use bedrock_packets::{EncodePacket, Packet};

use super::EYES;
use crate::task::lock;
use crate::{Error, ErrorKind, Result, Sender};

/// The players who see each other, at any distance, with their skins and their moves. Its clones share them.
///
/// It pushes packets and doesn't flush, so flush each player's connection every tick. A player whose
/// [queue is filling up](Sender::is_congested) goes without moves and gets plain skins, so nobody can get it dropped.
#[derive(Clone, Default)]
pub struct Roster(Arc<Mutex<BTreeMap<Uuid, Listed>>>);

struct Listed {
    sender: Sender,
    entry: ListEntry,
    actor: AddPlayer,
}

/// A player's place in a [`Roster`]. When it is dropped, the others see the player leave.
#[derive(Debug)]
pub struct RosterMember {
    roster: Roster,
    uuid: Uuid,
}

impl Roster {
    /// Shows a player to the others, and them to it. `entry` is its
    /// [list entry](bedrock_packets::login::Player::list_entry), and `start` what it has been sent.
    ///
    /// It gives `None` if a player with that UUID is there already.
    ///
    /// # Errors
    ///
    /// If another player has its unique id or its runtime id, so that clients would take one for the other.
    pub fn join(&self, sender: &Sender, entry: ListEntry, start: &StartGame) -> Result<Option<RosterMember>> {
        let (mut all, uuid) = (lock(&self.0), entry.uuid);
        if all.contains_key(&uuid) {
            return Ok(None);
        }
        let (unique, runtime) = (entry.unique_id, start.runtime_id);
        if all.values().any(|other| other.entry.unique_id == unique || other.actor.runtime_id == runtime) {
            let message = format_args!(
                "another player has the unique id {unique} or the runtime id {runtime}: give each its own in `StartGame`"
            );
            return Err(Error::new(ErrorKind::Setting, message));
        }
        let actor = AddPlayer::of(&entry, start.runtime_id).with_position(start.position - EYES);
        let new = Listed { sender: sender.clone(), entry, actor: actor.with_rotation(start.rotation) };
        new.list_to(sender);
        for other in all.values() {
            other.list_to(sender);
            push_fitted(sender, other.actor.clone());
            new.list_to(&other.sender);
            push_fitted(&other.sender, new.actor.clone());
        }
        all.insert(uuid, new);
        Ok(Some(RosterMember { roster: self.clone(), uuid }))
    }

    /// Pushes a packet to every player whose connection is open.
    ///
    /// # Errors
    ///
    /// If it cannot be encoded for a player or [fails its check](Sender::set_checking). The others still get it.
    pub fn push<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<()> {
        let all = lock(&self.0);
        let errors = all.values().filter_map(|player| player.sender.push(packet).err());
        errors.filter(|error| error.kind() == ErrorKind::Packet).last().map_or(Ok(()), Err)
    }

    /// How many players there are.
    #[must_use]
    pub fn count(&self) -> usize {
        lock(&self.0).len()
    }
}

impl RosterMember {
    /// Shows the others the move in a `PlayerAuthInput`, or the new skin in a `PlayerSkin`. It ignores any other
    /// packet. A move is the client's own word, so keep back those that you don't allow.
    ///
    /// # Errors
    ///
    /// If a skin is [malformed or too large](PlayerSkin::sanitized). The player then keeps its old one.
    pub fn follow(&self, packet: &Packet) -> Result<()> {
        match packet {
            Packet::PlayerAuthInput(input) => self.show_move(input),
            Packet::PlayerSkin(change) => self.show_skin(&PlayerSkin::clone(change).sanitized(self.uuid)?),
            _ => {}
        }
        Ok(())
    }

    fn show_move(&self, &PlayerAuthInput { position, rotation, head_yaw, .. }: &PlayerAuthInput) {
        let mut all = lock(&self.roster.0);
        let Some(Listed { actor, .. }) = all.get_mut(&self.uuid) else { return };
        let numbers = [position.x, position.y, position.z, rotation.pitch, rotation.yaw, head_yaw];
        let pose = (position - EYES, rotation, head_yaw);
        if !numbers.into_iter().all(f32::is_finite)
            || pose == (actor.position, actor.rotation, actor.head_yaw)
        {
            return;
        }
        (actor.position, actor.rotation, actor.head_yaw) = pose;
        let step = MovePlayer::default().with_player(actor.runtime_id).with_position(position);
        let step = step.with_rotation(rotation).with_head_yaw(head_yaw);
        for (_, other) in
            all.iter().filter(|(uuid, other)| **uuid != self.uuid && !other.sender.is_congested())
        {
            // A player whose connection has ended is about to leave.
            _ = other.sender.push(&step);
        }
    }

    /// The player itself is told too, as PocketMine does.
    fn show_skin(&self, change: &PlayerSkin) {
        let mut all = lock(&self.roster.0);
        if let Some(listed) = all.get_mut(&self.uuid) {
            *listed.entry.skin = change.skin.clone();
        }
        all.values()
            .filter(|player| !player.sender.is_congested())
            .for_each(|player| push_fitted(&player.sender, change.clone()));
    }
}

impl Drop for RosterMember {
    fn drop(&mut self) {
        let mut all = lock(&self.roster.0);
        let Some(Listed { entry, .. }) = all.remove(&self.uuid) else { return };
        for other in all.values() {
            push_fitted(&other.sender, RemoveActor::default().with_actor(entry.unique_id));
            push_fitted(&other.sender, PlayerList::from_iter([ListChange::Remove(entry.uuid)]));
        }
    }
}

impl Listed {
    fn list_to(&self, to: &Sender) {
        let mut entry = self.entry.clone();
        if to.is_congested() {
            *entry.skin = Skin::default();
        }
        push_fitted(to, PlayerList::from_iter([ListChange::Add(entry)]));
    }
}

/// A newer game's skin may have parts that this player's version lacks, and goes without them. Pushing can then fail only
/// for a connection that has ended, whose player is about to leave.
fn push_fitted(to: &Sender, packet: impl Into<Packet>) {
    let mut packet: Packet = packet.into();
    if packet.fit(to.codec().version(), |_| {}).is_ok() {
        _ = to.push(&packet);
    }
}

impl fmt::Debug for Roster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Roster").field("count", &self.count()).finish_non_exhaustive()
    }
}
