//! Follows a bot's own stack requests. A response gives only counts and ids, so the request must say which item is where.

use std::collections::HashMap;
use std::mem;

use bedrock_packets::inventory::{
    Section, SectionKind, SlotRef, SlotUpdate, StackAction, StackRequest, StackResponse, StackResult,
};
use bedrock_packets::item::ItemStack;

use super::Items;
use crate::play::slots::{CREATED, CURSOR, Place, named};

/// Beyond so many unanswered requests the oldest is forgotten, so a server that never answers costs no memory.
const MAX_PREDICTIONS: usize = 64;

/// What the slots that a request touches hold if it succeeds.
pub(super) struct Prediction {
    request: StackRequest,
    slots: HashMap<Place, ItemStack>,
}

impl Items {
    pub(super) fn predict(&mut self, request: &StackRequest) {
        self.last_request = self.last_request.min(request.id);
        if self.predictions.len() == MAX_PREDICTIONS {
            self.predictions.pop_front();
        }
        self.predictions.push_back(Prediction { request: request.clone(), slots: HashMap::new() });
        for action in &request.actions {
            match action {
                StackAction::Take(it) | StackAction::Place(it) => {
                    let (moved, there) = (self.take(&it.source, it.count), self.expected(&it.destination));
                    let count = there.count.saturating_add(moved.count);
                    self.expect(
                        &it.destination,
                        if there.is_empty() { moved } else { there.with_count(count) },
                    );
                }
                StackAction::Swap(it) => {
                    let (first, second) = (self.expected(&it.source), self.expected(&it.destination));
                    self.expect(&it.source, second);
                    self.expect(&it.destination, first);
                }
                StackAction::Drop(it) => _ = self.take(&it.source, it.count),
                StackAction::Destroy(it) | StackAction::Consume(it) => _ = self.take(&it.source, it.count),
                _ => {}
            }
        }
    }

    /// Takes in a response. It gives `false` if a slot now has an item that isn't known, as a crafted one isn't.
    pub(super) fn settle(&mut self, response: &StackResponse) -> bool {
        let index =
            self.predictions.iter().position(|prediction| prediction.request.id == response.request_id);
        let prediction = index.and_then(|index| self.predictions.remove(index));
        if response.result != StackResult::Success {
            // The later ones were worked out as if this one had succeeded.
            for later in mem::take(&mut self.predictions) {
                self.predict(&later.request);
            }
            return true;
        }
        let mut is_known = prediction.is_some();
        for (place, stack) in prediction.into_iter().flat_map(|prediction| prediction.slots) {
            // Of an item that it cannot name, the bot keeps what the server may have told it meanwhile.
            if let Some(slot) = self.slot_mut(place).filter(|_| stack.count == 0 || !stack.is_empty()) {
                *slot = stack;
            }
        }
        for section in response.sections.iter().flatten() {
            for update in &section.slots {
                if let Some(slot) = place_of(&section.section, update.slot).and_then(|it| self.slot_mut(it)) {
                    is_known &= correct(slot, update);
                }
            }
        }
        is_known
    }

    /// What a slot holds once all the requests so far have succeeded.
    pub(super) fn expected(&self, at: &SlotRef) -> ItemStack {
        let found = place_of(&at.section, at.slot).and_then(|place| {
            self.predictions.iter().rev().find_map(|it| it.slots.get(&place)).or_else(|| self.slot(place))
        });
        found.cloned().unwrap_or_default()
    }

    /// Until a request is answered, its own id names the stacks that it changes.
    pub(super) fn stack_id(&self, place: Place) -> i32 {
        let pending = self.predictions.iter().rfind(|prediction| prediction.slots.contains_key(&place));
        let known = || self.slot(place).filter(|stack| !stack.is_empty())?.stack_id;
        pending.map(|prediction| prediction.request.id).or_else(known).unwrap_or(0)
    }

    fn expect(&mut self, at: &SlotRef, stack: ItemStack) {
        if let Some((place, prediction)) = place_of(&at.section, at.slot).zip(self.predictions.back_mut()) {
            prediction.slots.insert(place, stack);
        }
    }

    fn take(&mut self, at: &SlotRef, count: u8) -> ItemStack {
        let stack = self.expected(at);
        let left = stack.count.saturating_sub(count.into());
        self.expect(at, if left == 0 { ItemStack::default() } else { stack.clone().with_count(left) });
        stack.with_count(u16::from(count))
    }
}

/// Gives a slot the count, the id and the wear that the server says, unless its item isn't known.
fn correct(slot: &mut ItemStack, update: &SlotUpdate) -> bool {
    if update.count == 0 {
        *slot = ItemStack::default();
        return true;
    }
    if slot.is_empty() {
        return false;
    }
    (slot.count, slot.stack_id) = (update.count.into(), update.stack_id);
    let wear = update.durability_correction;
    // A server that keeps no wear sends 0, and then the item's own NBT stands.
    wear == 0 || slot.user_data.edit_nbt(|nbt| nbt.insert("Damage", wear)).is_ok()
}

/// The slots of an anvil, a crafting table and the like are the player's own, and follow its cursor.
fn place_of(section: &Section, slot: u8) -> Option<Place> {
    use SectionKind::*;

    let place = Place::of(&named(section.kind, slot));
    let place = place.or(match section.kind {
        FurnaceIngredient
        | BlastFurnaceIngredient
        | SmokerIngredient
        | FurnaceFuel
        | FurnaceResult
        | BrewingStandInput
        | BrewingStandResult
        | BrewingStandFuel
        | Crafter
        | HorseEquip => Some(Place::Open(slot.into())),
        Armor | Dynamic | VirtualContainer | Other(_) => None,
        _ => Some(Place::Own(CURSOR + usize::from(slot))),
    });
    // What a request makes appears there, and is gone when the request ends.
    place.filter(|place| *place != Place::Own(CREATED))
}
