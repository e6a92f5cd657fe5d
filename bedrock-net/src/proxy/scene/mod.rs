//! What a server has shown a player, and how to take it away again.

mod answers;
mod arrival;
mod body;
mod marks;
mod resets;
mod shown;
mod terms;

use std::mem;

use answers::Answers;
use bedrock_packets::actor::AvailableActorIdentifiers;
use bedrock_packets::biome::{BiomeDefinitionList, FeatureRegistry};
use bedrock_packets::block::VoxelShapes;
use bedrock_packets::connection::{NetworkSettings, ServerToClientHandshake};
use bedrock_packets::item::ItemRegistry;
use bedrock_packets::pack::{
    ResourcePackChunkData, ResourcePackChunkRequest, ResourcePackClientResponse, ResourcePackDataInfo,
    ResourcePackStack, ResourcePacksInfo,
};
use bedrock_packets::player::SetLocalPlayerAsInitialized;
use bedrock_packets::structure::JigsawStructureData;
use bedrock_packets::terrain::ClientCacheStatus;
use bedrock_packets::world::{DimensionData, StartGame};
use bedrock_packets::{Codec, Packet, PacketInfo, PacketType, RawPacket, RuntimeId, SubClient, UniqueId};
use shown::Shown;
use terms::Terms;

use crate::connection::second_login;
use crate::{Error, Result};

/// A client takes these only as it joins, and sends the last three only then.
const OF_THE_JOIN: [u16; 17] = [
    NetworkSettings::ID,
    ServerToClientHandshake::ID,
    ResourcePacksInfo::ID,
    ResourcePackDataInfo::ID,
    ResourcePackChunkData::ID,
    ResourcePackStack::ID,
    DimensionData::ID,
    JigsawStructureData::ID,
    VoxelShapes::ID,
    StartGame::ID,
    ItemRegistry::ID,
    BiomeDefinitionList::ID,
    FeatureRegistry::ID,
    AvailableActorIdentifiers::ID,
    ResourcePackChunkRequest::ID,
    ResourcePackClientResponse::ID,
    SetLocalPlayerAsInitialized::ID,
];

/// Watches what a server shows one player, and gives the packets that undo it when the player moves to another.
///
/// Show it each packet of both directions, from the login on, and do as the [`Fate`] says. It does no I/O, and decodes
/// only the packets that it needs. It leaves the ids of blocks and items to an [`IdMap`](crate::IdMap).
///
/// It gives forms ids from 2<sup>30</sup> up, so the ids below are free for the proxy's own forms.
#[derive(Debug, Default)]
pub struct Scene {
    terms: Terms,
    /// The player's ids, as its first `StartGame` gave them.
    own: Ids,
    /// Those that the present server has for it, once it has moved.
    theirs: Option<Ids>,
    shown: Shown,
    answers: Answers,
}

/// What a [`Scene`] makes of a packet.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    /// Pass it on as it is.
    Pass,
    /// Pass this on in its place.
    Change(Packet),
    /// It isn't for the other side.
    Drop,
    /// Drop it, and send this back to its sender.
    Answer(Packet),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Ids {
    runtime: RuntimeId,
    unique: UniqueId,
}

impl Ids {
    fn of(start: &StartGame) -> Self {
        Self { runtime: start.runtime_id, unique: start.unique_id }
    }
}

impl Scene {
    /// For a player who has yet to be sent anything.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at a packet from the server, whose connection has this codec.
    ///
    /// # Errors
    ///
    /// If it needs the packet, and that doesn't decode.
    pub fn to_player(&mut self, raw: &RawPacket, codec: &Codec) -> Result<Fate> {
        let id = raw.id();
        if self.theirs.is_some() && OF_THE_JOIN.contains(&id) {
            return Ok(Fate::Drop);
        }
        self.shown.note_id(id);
        if !(Shown::watches(id) || Answers::watches_server(id) || Terms::watches(id) || self.swaps_in(id)) {
            return Ok(Fate::Pass);
        }
        let mut packet = codec.decode_raw(raw)?;
        if let Packet::StartGame(start) = &packet {
            self.own = Ids::of(start);
        }
        let has_swapped = self.swap_ids(&mut packet);
        self.terms.note(&packet);
        self.shown.note(&packet, self.own);
        let is_renumbered = self.answers.ask(&mut packet);
        Ok(if has_swapped || is_renumbered { Fate::Change(packet) } else { Fate::Pass })
    }

    /// Looks at a packet from the player, whose connection has this codec.
    ///
    /// A `ClientCacheStatus` is dropped, since one server's cached terrain would be asked of the next. Tell each server
    /// that there is no cache.
    ///
    /// # Errors
    ///
    /// If it needs the packet, and that doesn't decode. Also if it is a login or from a split-screen player, for whom
    /// the server would take the proxy to vouch. Don't pass such a packet on.
    pub fn to_server(&mut self, raw: &RawPacket, codec: &Codec) -> Result<Fate> {
        let id = raw.id();
        if second_login::is_login(id) || raw.sender() != SubClient::default() {
            return Err(second_login::refusal());
        }
        if id == ClientCacheStatus::ID || self.theirs.is_some() && OF_THE_JOIN.contains(&id) {
            return Ok(Fate::Drop);
        }
        if !self.answers.watches_player(id) {
            if self.answers.is_of_the_old_world(id) {
                return Ok(Fate::Drop);
            } else if !self.swaps_in(id) {
                return Ok(Fate::Pass);
            }
        }
        let mut packet = codec.decode_raw(raw)?;
        Ok(match self.answers.judge(&packet) {
            Fate::Pass if self.swap_ids(&mut packet) => Fate::Change(packet),
            fate => fate,
        })
    }

    /// Moves the player to a server that the proxy has [joined](crate::Connection::join), and gives the packets to send
    /// it. `join` is what that server sent meanwhile. Pass that on next, through [`to_player`](Self::to_player).
    ///
    /// The packets take away what the old server showed, and set what the new `StartGame` says. They include a change
    /// of dimension, or two if it stays the same, which is the only way to make a client forget its terrain.
    ///
    /// What the player does in the old world until they arrive is dropped. To learn when that is, they end with a
    /// `NetworkStackLatency`. Call [`settle`](Self::settle) after a while, for a client that doesn't answer it.
    ///
    /// # Errors
    ///
    /// If `join` has no `StartGame`, or the server differs in what a client takes only as it joins, such as the heights
    /// of the dimensions. Nothing has then changed, and the player can stay where it is.
    pub fn switch<'a>(
        &mut self,
        join: impl IntoIterator<Item = &'a RawPacket>,
        codec: &Codec,
    ) -> Result<Vec<Packet>> {
        let (mut terms, mut start) = (Terms::default(), None);
        for raw in join.into_iter().filter(|raw| Terms::watches(raw.id())) {
            let packet = codec.decode_raw(raw)?;
            terms.note(&packet);
            start = StartGame::try_from(packet).ok().or(start);
        }
        let start = start.ok_or_else(|| Error::malformed("the server's join has no StartGame"))?;
        self.terms.allow(&terms)?;
        let theirs = Ids::of(&start);
        let start = start.with_runtime_id(self.own.runtime).with_unique_id(self.own.unique);
        let journey = arrival::journey(self.shown.dimension, &start, &self.terms)?;

        self.theirs = Some(theirs);
        let mut shown = mem::replace(&mut self.shown, Shown::at(&start));
        let mut packets = self.answers.withdraw(self.own);
        // Closing the player's own inventory takes a change to its actor, which the undoing must then take back.
        packets.iter().for_each(|packet| shown.note(packet, self.own));
        packets.extend(shown.undo(self.own));
        packets.extend(arrival::settings(&start));
        packets.extend(journey);
        packets.push(self.answers.await_arrival());
        Ok(packets)
    }

    /// Stops waiting for the client to say that it has arrived, and lets all that it does reach the server.
    pub fn settle(&mut self) {
        self.answers.settle();
    }

    pub(super) fn swaps_ids(&self) -> bool {
        self.theirs.is_some_and(|theirs| theirs != self.own)
    }

    fn swaps_in(&self, id: u16) -> bool {
        self.swaps_ids() && PacketInfo::by_id(id).is_some_and(PacketInfo::holds_actor_ids)
    }

    /// A swap works in both directions, and gives another id to any actor that has the player's first. It tells whether
    /// anything changed.
    fn swap_ids(&self, packet: &mut Packet) -> bool {
        let Some(theirs) = self.theirs.filter(|_| self.swaps_ids()) else { return false };
        let mut has_changed = false;
        packet.map_runtime_ids(|id| swap(id, [self.own.runtime, theirs.runtime], &mut has_changed));
        packet.map_unique_ids(|id| swap(id, [self.own.unique, theirs.unique], &mut has_changed));
        has_changed
    }
}

fn swap<T: Copy + PartialEq>(id: T, [first, second]: [T; 2], has_changed: &mut bool) -> T {
    let swapped = match id {
        _ if id == first => second,
        _ if id == second => first,
        _ => id,
    };
    *has_changed |= swapped != id;
    swapped
}
