//! Shields, the one item whose bytes depend on what the `ItemRegistry` calls it.

use wire_core::{Error, Result, Writer};

use super::codec::Codec;
use super::info::Answers;
use super::packet::Packet;
use super::packet_type::WritePacket;
use crate::ItemId;
use crate::item::{ItemInstance, ItemRegistry, ItemStack, RawUserData};
use crate::types::varint;

/// Room for most packets that hold items.
const USUAL_SIZE: usize = 1024;

/// What a codec knows of the items.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shields {
    id: ItemId,
    /// A pointer, so that every packet's decoder is compiled only into programs that give a codec their items.
    pub(super) write: fn(&Codec, &dyn WritePacket, &mut Writer<'_>) -> Result<()>,
}

impl Codec {
    /// Tells the codec which item is the shield, in place of what it was told before. A shield is sent with a
    /// [`blocking_tick`](crate::item::UserData::blocking_tick), and encoding then gives a tick of 0 to each that has
    /// none, such as one from [`ItemStack::new`]. A [`RawPacket`](crate::RawPacket) or a packet of your own is written
    /// as it is.
    ///
    /// A packet that can hold an item is then read back once if its bytes have the shield's id anywhere.
    #[inline]
    #[must_use]
    pub fn with_items(mut self, registry: &ItemRegistry) -> Self {
        let shield = registry.items.iter().find(|item| item.name == "minecraft:shield");
        self.shields = shield.map(|shield| Shields { id: shield.id, write });
        self
    }
}

#[inline]
fn write(codec: &Codec, packet: &dyn WritePacket, writer: &mut Writer<'_>) -> Result<()> {
    static HOLDS_ITEMS: Answers = Answers::new();
    let holds_items = |id| {
        HOLDS_ITEMS.get(id, |info| {
            Packet::can_hold::<ItemStack>(info.id()) || Packet::can_hold::<ItemInstance>(info.id())
        })
    };
    let Some(shield) = codec.shields.filter(|_| packet.typed_id().is_some_and(holds_items)) else {
        return packet.write_packet(writer);
    };
    let mut bytes = Vec::with_capacity(USUAL_SIZE);
    codec.config().write(&mut bytes, |writer| packet.write_packet(writer))?;
    if !may_have(&bytes, shield.id) {
        writer.write_bytes(&bytes);
        return Ok(());
    }
    let bytes = bytes.into();
    // What doesn't decode is a user's own type, under an id of the game's.
    if let Ok(mut decoded) = codec.lenient().decode(&bytes)
        && add_ticks(&mut decoded, shield.id)?
    {
        return decoded.write_packet(writer);
    }
    writer.write_bytes(&bytes);
    Ok(())
}

/// Whether the bytes have an id in the form of an `ItemStack`'s, or the start of it in that of an `ItemInstance`'s.
fn may_have(bytes: &[u8], id: ItemId) -> bool {
    // The loop has no early exit, so that it vectorises.
    let has = |form: &[u8]| {
        let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
        match *form {
            [first, second, ..] => pairs.fold(false, |seen, (a, b)| seen | (*a == first) & (*b == second)),
            _ => form.iter().any(|only| bytes.contains(only)),
        }
    };
    has(&id.0.to_le_bytes()) || has(&varint::Encoded::zigzag(id.into()))
}

/// Tells whether any shield lacked its tick.
#[inline]
fn add_ticks(packet: &mut Packet, shield: ItemId) -> Result<bool> {
    let mut outcome = Ok(false);
    let mut add = |user_data: &mut RawUserData| {
        if let Ok(has_added) = outcome {
            outcome = user_data.edit(|data| {
                let lacks_tick = data.blocking_tick.is_none();
                data.blocking_tick.get_or_insert(0);
                has_added || lacks_tick
            });
        }
    };
    packet.visit(|item: &mut ItemStack| {
        if item.id == shield {
            add(&mut item.user_data);
        }
    });
    packet.visit(|item: &mut ItemInstance| {
        if item.id == shield.into() {
            add(&mut item.user_data);
        }
    });
    outcome.map_err(|error| {
        let message = format_args!("the user data of a shield is malformed: {error}");
        Error::new(error.kind(), message).within(packet.name())
    })
}
