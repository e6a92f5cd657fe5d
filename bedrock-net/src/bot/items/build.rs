//! Makes the packets that select a slot and move items.

use std::fmt::Display;

use bedrock_packets::RuntimeId;
use bedrock_packets::inventory::{
    ItemStackRequest, MobEquipment, MoveItems, SectionKind, SlotRef, StackAction, StackRequest, SwapItems,
};

use super::Items;
use crate::play::slots::{ARMOR, OFFHAND, Place, are_alike, hotbar_slot, named};
use crate::{Error, ErrorKind, Result};

impl Items {
    /// How a request names one of the [slots](Self::slots), and the stack that the requests so far leave in it.
    #[must_use]
    pub fn slot_ref(&self, slot: usize) -> Option<SlotRef> {
        let (kind, number) = match slot {
            _ if hotbar_slot(slot).is_some() => (SectionKind::Hotbar, slot),
            ..ARMOR => (SectionKind::Inventory, slot),
            ARMOR..OFFHAND => (SectionKind::Armor, slot - ARMOR),
            OFFHAND => (SectionKind::Offhand, 1),
            _ => return None,
        };
        Some(named(kind, u8::try_from(number).ok()?).with_stack_id(self.stack_id(Place::Own(slot))))
    }

    /// A request with these actions and the next id. Send it before you make another.
    #[must_use]
    pub fn request(&self, actions: impl Into<Vec<StackAction>>) -> ItemStackRequest {
        // The game's ids are negative and odd, and count down.
        let id = self.last_request.checked_sub(2).map_or(-1, |id| id.min(-1) | 1);
        ItemStackRequest::from_iter([StackRequest::default().with_id(id).with_actions(actions)])
    }

    pub(in crate::bot) fn moving(&self, from: usize, to: usize) -> Result<ItemStackRequest> {
        let name = |slot| {
            self.slot_ref(slot).ok_or_else(|| wrong(slot, format_args!("is beyond the last, {OFFHAND}")))
        };
        let (source, destination) = (name(from)?, name(to)?);
        let (stack, there) = (self.expected(&source), self.expected(&destination));
        if stack.is_empty() {
            return Err(wrong(from, "is empty"));
        }
        let action = if there.is_empty() || are_alike(&stack, &there) {
            let all = MoveItems::default().with_count(u8::try_from(stack.count).unwrap_or(u8::MAX));
            StackAction::Place(all.with_source(source).with_destination(destination))
        } else {
            StackAction::Swap(SwapItems::default().with_source(source).with_destination(destination))
        };
        Ok(self.request([action]))
    }

    pub(in crate::bot) fn selecting(&self, slot: usize, me: RuntimeId) -> Result<MobEquipment> {
        let at = self.slot_ref(slot).filter(|at| at.section.kind == SectionKind::Hotbar);
        let at = at.ok_or_else(|| wrong(slot, "isn't in the hotbar, which has 0 to 8"))?;
        let packet = MobEquipment::default().with_actor(me).with_item(self.expected(&at));
        Ok(packet.with_slot(at.slot).with_selected_slot(at.slot))
    }
}

fn wrong(slot: usize, why: impl Display) -> Error {
    Error::new(ErrorKind::Setting, format_args!("the slot {slot} {why}"))
}
