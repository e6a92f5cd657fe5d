//! All that is done to a packet on its way between a player and a server, with no I/O.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use bedrock_packets::item::ItemRegistry;
use bedrock_packets::{Codec, Loss, Packet, PacketType, RawPacket, Version};

use super::games::Games;
use super::registries::Registries;
use super::{Fate, Scene, Side};
use crate::error::excerpt;
use crate::{Error, ErrorKind, Result};

/// What becomes of a packet. Each is encoded for the side that gets it.
pub(super) enum Crossing {
    Same,
    Other(RawPacket),
    Nothing,
    Back(RawPacket),
}

#[derive(Debug)]
pub(super) struct Bridge {
    pub(super) scene: Scene,
    registries: Registries,
    player: Codec,
    server: Codec,
    pub(super) losses: Losses,
}

/// What didn't cross whole. Each packet id counts once for each server, since a peer can cause a loss every few bytes.
#[derive(Debug, Default)]
pub(super) struct Losses {
    ids: HashSet<Option<u16>>,
    pub(super) unread: VecDeque<Error>,
}

impl Losses {
    pub(super) fn report<E: Into<Error>>(&mut self, id: Option<u16>, error: impl FnOnce() -> E) {
        if self.ids.insert(id) {
            self.unread.push_back(error().into());
        }
    }

    fn of_fitting(&mut self, id: u16) -> impl FnMut(Loss<'_>) {
        move |loss| self.report(Some(id), || bedrock_packets::Error::from(loss))
    }
}

impl Bridge {
    pub(super) fn new(games: Arc<Games>, player: Codec) -> Self {
        let (registries, server) =
            (Registries::new(games, player.version()), Codec::client(player.version()));
        Self { scene: Scene::new(), registries, player, server, losses: Losses::default() }
    }

    pub(super) fn codec_of(&self, side: Side) -> &Codec {
        if side == Side::Player { &self.player } else { &self.server }
    }

    /// All that the player's first server needs, which it joins by itself.
    pub(super) fn start(&mut self, server: Codec) {
        self.server = server;
        self.losses.ids.clear();
    }

    /// Gives the packets that take the player to a server that the proxy has joined.
    pub(super) fn switch(&mut self, join: &[RawPacket], server: Codec) -> Result<Vec<RawPacket>> {
        let maps = self.registries.prepare(join, &server)?;
        let packets = self.scene.switch(join, &server)?;
        self.registries.switch(maps);
        self.start(server);
        if let Some((count, name)) = self.registries.map_from(Side::Server).lacking_items() {
            let message = format!(
                "the player lacks {count} of the server's items, such as {}, and sees stand-ins",
                excerpt(name)
            );
            self.losses.report(Some(ItemRegistry::ID), || Error::new(ErrorKind::Incompatible, message));
        }
        // What the player's version lacks never reached it, and so needs no undoing.
        Ok(packets.into_iter().filter_map(|packet| self.for_player(packet)).collect())
    }

    /// Encodes one of the proxy's own packets, without what the player's version lacks.
    pub(super) fn for_player(&self, mut packet: Packet) -> Option<RawPacket> {
        packet.fit(self.player.version(), |_| {}).and_then(|()| self.player.to_raw(&packet)).ok()
    }

    /// A packet that cannot cross is among the losses. It is an error only if the player cannot play on this server.
    pub(super) fn cross(&mut self, from: Side, raw: &RawPacket) -> Result<Crossing> {
        match self.try_cross(from, raw) {
            Err(error) if error.kind() != ErrorKind::Incompatible => {
                self.losses.report(Some(raw.id()), || error);
                // The game may read what we cannot, so a server's packet passes if nothing in it had to change.
                let is_safe = from == Side::Server && self.is_plain();
                Ok(if is_safe { Crossing::Same } else { Crossing::Nothing })
            }
            outcome => outcome,
        }
    }

    fn is_plain(&self) -> bool {
        self.player.version() == self.server.version()
            && !self.scene.swaps_ids()
            && self.registries.map_from(Side::Server).is_identity()
    }

    fn try_cross(&mut self, from: Side, raw: &RawPacket) -> Result<Crossing> {
        let (codec, to) = (*self.codec_of(from), self.codec_of(from.other()).version());
        let fate = match from {
            Side::Player => self.scene.to_server(raw, &codec)?,
            Side::Server => match self.scene.to_player(raw, &codec)? {
                Fate::Pass if Registries::watches(raw.id()) => self.registries.join(raw, &codec)?,
                fate => fate,
            },
        };
        let mut packet = match fate {
            Fate::Drop => return Ok(Crossing::Nothing),
            Fate::Answer(answer) => return Ok(Crossing::Back(codec.to_raw(&answer)?)),
            Fate::Change(packet) => Some(packet),
            Fate::Pass => None,
        };
        let map = self.registries.map_from(from);
        if map.reaches(raw.id()) && !Registries::watches(raw.id()) {
            let decoded = packet.take().map_or_else(|| codec.decode_raw(raw), Ok)?;
            map.apply(packet.insert(decoded))?;
        }
        self.encode(raw, packet, &codec, to)
    }

    fn encode(
        &mut self,
        raw: &RawPacket,
        changed: Option<Packet>,
        from: &Codec,
        to: Version,
    ) -> Result<Crossing> {
        let Some(mut packet) = changed else {
            if from.version() == to {
                return Ok(Crossing::Same);
            }
            let translated = from.translate_lossy(raw, to, self.losses.of_fitting(raw.id()))?;
            // A packet that both versions write alike comes back with the very same bytes.
            let is_same = translated.body().as_ptr_range() == raw.body().as_ptr_range();
            return Ok(if is_same { Crossing::Same } else { Crossing::Other(translated) });
        };
        if from.version() != to {
            packet.fit(to, self.losses.of_fitting(raw.id()))?;
        }
        Ok(Crossing::Other(from.with_version(to).to_raw(&packet)?.with_target(raw.target())))
    }
}
