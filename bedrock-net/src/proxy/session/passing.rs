//! Takes the packets of one side of a session to the other.

use bedrock_packets::connection::Disconnect;
use bedrock_packets::item::ItemRegistry;
use bedrock_packets::player::SetLocalPlayerAsInitialized;
use bedrock_packets::terrain::RequestChunkRadius;
use bedrock_packets::{Codec, EncodePacket, PacketInfo, PacketType, RawPacket};

use super::{Event, Session, Stage};
use crate::connection::decode;
use crate::proxy::Side;
use crate::proxy::bridge::Crossing;
use crate::{Batch, Connection, Error, ErrorKind, Sender};

/// Why a batch isn't passed on to its end.
enum Stop {
    Intercepted(RawPacket),
    Kicked(RawPacket),
    Unplayable(Error),
}

impl Session {
    /// A batch in which nothing changes isn't compressed again.
    pub(super) fn pass_batch(&mut self, from: Side, mut batch: Batch) {
        let (whole, mut packets, mut is_same, mut stop) = (batch.clone(), Vec::new(), true, None);
        for item in batch.by_ref() {
            let passed = match item {
                Ok(raw) => self.pass(from, raw, &mut packets),
                Err(error) => {
                    self.bridge.losses.report(None, || error);
                    Ok(false)
                }
            };
            is_same &= matches!(passed, Ok(true));
            if let Err(why) = passed {
                stop = Some(why);
                break;
            }
        }
        match self.sender(from.other()) {
            // If that side has ended, receiving from it tells why.
            Some(to) if is_same => _ = to.forward(whole),
            _ => self.deliver(from.other(), &packets),
        }
        self.note_sending(from, &packets);
        let codec = *self.bridge.codec_of(from);
        match stop {
            Some(Stop::Intercepted(raw)) => {
                let packet = decode(&codec, Ok(raw));
                self.events.push_back(if from == Side::Player {
                    Event::FromPlayer(packet)
                } else {
                    Event::FromServer(packet)
                });
                self.rest = Some((from, batch));
            }
            Some(Stop::Kicked(raw)) => {
                self.lose(codec.decode_raw_as(&raw).map_or_else(Error::from, Error::disconnected))
            }
            Some(Stop::Unplayable(error)) => self.end(Some(error.to_disconnect()), Some(error)),
            None => {}
        }
    }

    /// Adds what the other side is to get to `packets`, and tells whether that is the packet as it was.
    fn pass(&mut self, from: Side, raw: RawPacket, packets: &mut Vec<RawPacket>) -> Result<bool, Stop> {
        if from == Side::Server && raw.id() == Disconnect::ID {
            return Err(Stop::Kicked(raw));
        } else if !self.intercepted.is_empty() && self.intercepted.contains(&(from, raw.id())) {
            return Err(Stop::Intercepted(raw));
        }
        self.cross(from, raw, packets).map_err(Stop::Unplayable)
    }

    fn cross(&mut self, from: Side, raw: RawPacket, packets: &mut Vec<RawPacket>) -> Result<bool, Error> {
        if from == Side::Player {
            self.note_player(&raw);
        }
        match self.bridge.cross(from, &raw)? {
            Crossing::Same => {
                self.note_items(from, &raw, &raw);
                packets.push(raw);
                return Ok(true);
            }
            Crossing::Other(other) => {
                self.note_items(from, &raw, &other);
                packets.push(other);
            }
            Crossing::Back(answer) => self.send(from, &[answer]),
            Crossing::Nothing => {}
        }
        Ok(false)
    }

    pub(super) fn pass_own(&mut self, from: Side, packet: &dyn EncodePacket) {
        let mut packets = Vec::new();
        let codec = self.sender(from).map_or(*self.bridge.codec_of(from), Sender::codec_with_items);
        let raw = codec.to_raw(packet).map_err(Error::from);
        let outcome = raw.and_then(|raw| self.cross(from, raw, &mut packets));
        self.events.extend(outcome.err().map(Event::Loss));
        self.deliver(from.other(), &packets);
        self.note_sending(from, &packets);
    }

    fn deliver(&mut self, to: Side, packets: &[RawPacket]) {
        if self.sender(to).is_some() {
            return self.send(to, packets);
        }
        for id in packets.iter().map(RawPacket::id) {
            self.bridge.losses.report(Some(id), || {
                let name = PacketInfo::by_id(id).map_or("unknown packet", PacketInfo::name);
                Error::new(ErrorKind::Closed, format_args!("the player has no server for its {name}"))
            });
        }
    }

    fn note_player(&mut self, raw: &RawPacket) {
        if raw.id() == SetLocalPlayerAsInitialized::ID && matches!(self.stage, Stage::Joining) {
            self.stage = Stage::Playing;
        } else if raw.id() == RequestChunkRadius::ID
            && let Ok(request) = self.player.codec().decode_raw_as::<RequestChunkRadius>(raw)
        {
            self.radius = u8::try_from(request.radius.max(1)).unwrap_or(u8::MAX);
        }
    }

    /// Tells both connections their items, so that the program's own shields are written right. A later server's
    /// connection learns them as it joins.
    fn note_items(&mut self, from: Side, sent: &RawPacket, passed: &RawPacket) {
        if from == Side::Server && sent.id() == ItemRegistry::ID && self.longest.admits(sent) {
            for (side, raw) in [(Side::Server, sent), (Side::Player, passed)] {
                if let Some(sender) = self.sender(side)
                    && let Ok(items) = Codec::client(sender.codec().version()).decode_raw_as(raw)
                {
                    sender.set_items(&items);
                }
            }
        }
    }

    fn note_sending(&mut self, from: Side, packets: &[RawPacket]) {
        if from == Side::Server && !packets.is_empty() && matches!(self.stage, Stage::Fresh) {
            self.stage = Stage::Joining;
        }
    }

    /// If that side has ended, receiving from it tells why.
    pub(super) fn send(&self, to: Side, packets: &[RawPacket]) {
        if let Some(to) = self.sender(to) {
            _ = packets.iter().try_for_each(|packet| to.push(packet)).and_then(|()| to.flush());
        }
    }

    fn sender(&self, side: Side) -> Option<&Sender> {
        if side == Side::Player {
            Some(self.player.sender())
        } else {
            self.server.as_ref().map(Connection::sender)
        }
    }
}
