//! Taking a packet from one version to another.

use std::mem;

use wire_core::{Error, Loss, Result};

use super::codec::Codec;
use super::info::{Answers, PacketInfo};
use super::packet::Packet;
use super::packet_type::PacketType;
use super::raw::RawPacket;
use crate::Version;
use crate::movement::ClientMovementPredictionSync;
use crate::player::{ListChange, PlayerList};

// These are generic or `#[inline]`, so that the schemas and the walks are compiled only into programs that translate.
impl Codec {
    /// Takes a packet from this codec's version to another. It comes back untouched, and unread, if both versions write
    /// it alike or its id isn't the game's.
    ///
    /// Only the layout is converted: ids of blocks, items and particles, and values that have no name, stay.
    ///
    /// ```
    /// use bedrock_packets::movement::MoveActorDelta;
    /// use bedrock_packets::{Codec, Version};
    ///
    /// let codec = Codec::client(Version::V2225);
    /// let packet = codec.to_raw(&MoveActorDelta::default().with_ticks(3))?;
    /// assert_eq!(codec.translate(&packet, Version::V2193)?, packet);
    ///
    /// let error = codec.translate(&packet, Version::V2168).unwrap_err();
    /// assert_eq!(error.to_string(), "MoveActorDelta.ticks: version 2168 lacks `ticks`, which exists since 2193");
    /// # Ok::<(), bedrock_packets::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has to be converted and doesn't decode, or if the other version lacks the packet or anything in it, be it
    /// only a field that isn't at its default.
    #[inline]
    pub fn translate(&self, packet: &RawPacket, to: Version) -> Result<RawPacket> {
        without_loss(|report| self.translate_lossy(packet, to, report))
    }

    /// As [`translate`](Self::translate), but drops what the other version lacks and reports it, as [`Packet::fit`]
    /// does.
    ///
    /// # Errors
    ///
    /// If it has to be converted and doesn't decode, or if the other version lacks the packet or its only content.
    pub fn translate_lossy(
        &self,
        packet: &RawPacket,
        to: Version,
        report: impl FnMut(Loss<'_>),
    ) -> Result<RawPacket> {
        if is_same(packet.id(), self.version(), to) {
            return Ok(packet.clone());
        }
        let mut decoded = self.decode_raw(packet)?;
        decoded.fit(to, report)?;
        let converted = self.with_version(to).to_raw(&decoded)?;
        Ok(converted.with_sender(packet.sender()).with_target(packet.target()))
    }
}

impl Packet {
    /// Drops the least that lets a version hold the packet, and reports each loss: a field, a piece of a skin, an
    /// action of a request. A value that the packet needs, such as the reason of a `Disconnect`, becomes its default.
    /// [`wire_core::fit`] has the rules.
    ///
    /// # Errors
    ///
    /// If the version lacks the packet or its only content. The packet is then of no more use.
    pub fn fit(&mut self, version: Version, mut report: impl FnMut(Loss<'_>)) -> Result<()> {
        match self {
            // An update of biomes or of a data store is nothing else, so it isn't sent as something that it wasn't.
            Self::LevelChunk(_) | Self::ServerboundDataStore(_) => {
                return without_loss(|report| self.fit_fields(version, report));
            }
            Self::PlayerList(list) => move_play_fab_ids(list, version),
            _ => {}
        }
        self.fit_fields(version, &mut report)
    }
}

#[inline]
fn is_same(id: u16, from: Version, to: Version) -> bool {
    const VERSIONS: &[Version] = Version::ALL;
    static ANSWERS: [Answers; VERSIONS.len().pow(2)] = [const { Answers::new() }; _];

    let index = |version| VERSIONS.partition_point(|&earlier| earlier < version);
    // The set of actor flags gained two bits at 2259, which its schema doesn't show.
    let has_other_flags = (from < Version::V2259) != (to < Version::V2259);
    let differs = |info: &PacketInfo| {
        !(info.exists_at(from) && info.exists_at(to) && info.schema().is_same_at(from, to))
            || has_other_flags && info.id() == ClientMovementPredictionSync::ID
    };
    from == to || ANSWERS.get(index(from) * VERSIONS.len() + index(to)).is_some_and(|it| !it.get(id, differs))
}

/// Makes the first loss an error.
fn without_loss<T>(work: impl FnOnce(&mut dyn FnMut(Loss<'_>)) -> Result<T>) -> Result<T> {
    let mut first: Option<Error> = None;
    let done = work(&mut |loss| _ = first.get_or_insert_with(|| loss.into()))?;
    first.map_or(Ok(done), Err)
}

/// At 2207 the id moved from the skin to the entry.
fn move_play_fab_ids(list: &mut PlayerList, version: Version) {
    for change in &mut list.changes {
        let ListChange::Add(entry) = change else { continue };
        let (old, new) = (&mut entry.skin.play_fab_id, &mut entry.play_fab_id);
        let (from, to) = if version < Version::V2207 { (new, old) } else { (old, new) };
        if to.is_empty() {
            mem::swap(from, to);
        }
    }
}
