//! Carries out one stack request, wholly or not at all.

use bedrock_packets::ItemId;
use bedrock_packets::inventory::{
    MoveItems, SectionKind, SectionUpdate, SlotRef, SlotUpdate, StackAction, StackRequest, StackResponse,
    StackResult,
};
use bedrock_packets::item::ItemStack;
use bedrock_packets::text::RedactableText;

use super::Inventory;

use super::slots::{CREATED, Place, are_alike, hotbar_slot, named, numbered, split};

type Refusable<T = ()> = Result<T, StackResult>;

/// The slots that a request has touched so far. The real ones change only once all of it has succeeded.
struct Draft<'a> {
    inventory: &'a Inventory,
    container: &'a [ItemStack],
    id: i32,
    slots: Vec<Drafted>,
    dropped: Vec<ItemStack>,
}

struct Drafted {
    place: Place,
    /// As the client named it, and so expects it in the response.
    name: SlotRef,
    stack: ItemStack,
}

impl Inventory {
    pub(super) fn answer(
        &mut self,
        request: &StackRequest,
        container: &mut [ItemStack],
        dropped: &mut Vec<ItemStack>,
    ) -> StackResponse {
        let response = StackResponse::default().with_request_id(request.id);
        let mut draft =
            Draft { inventory: self, container, id: request.id, slots: Vec::new(), dropped: Vec::new() };
        if let Err(why) = request.actions.iter().try_for_each(|action| draft.act(action)) {
            return response.with_result(why);
        }
        let Draft { slots, dropped: thrown, .. } = draft;
        dropped.extend(thrown);
        let mut sections: Vec<SectionUpdate> = Vec::new();
        // What is left of an item from the creative inventory vanishes, and the client expects no word of it.
        for Drafted { place, name, stack } in
            slots.into_iter().filter(|slot| slot.place != Place::Own(CREATED))
        {
            let update = describe(name.slot, &stack);
            match sections.iter_mut().find(|known| known.section == name.section) {
                Some(known) => known.slots.push(update),
                None => {
                    sections.push(SectionUpdate::default().with_section(name.section).with_slots([update]))
                }
            }
            self.predicted.insert(place, (request.id, stack.stack_id));
            let slot = match place {
                Place::Own(index) => self.slots.get_mut(index),
                Place::Open(index) => container.get_mut(index),
            };
            if let Some(slot) = slot {
                *slot = stack;
            }
        }
        response.with_sections(sections)
    }
}

impl Draft<'_> {
    fn act(&mut self, action: &StackAction) -> Refusable {
        match action {
            StackAction::Take(items) | StackAction::Place(items) => self.transfer(items),
            StackAction::Swap(swap) => {
                let second = self.destination(&swap.destination)?.clone();
                let first = std::mem::replace(self.destination(&swap.source)?, second);
                self.destination(&swap.destination).map(|slot| *slot = first)
            }
            StackAction::Drop(items) => {
                self.take(&items.source, items.count).map(|stack| self.dropped.push(stack))
            }
            StackAction::Destroy(_) | StackAction::CraftCreative(_) if !self.inventory.is_creative => {
                Err(StackResult::PlayerNotInCreativeMode)
            }
            StackAction::Destroy(items) => self.take(&items.source, items.count).map(drop),
            StackAction::CraftCreative(craft) => self.create(craft.item),
            // The response tells the client how worn its tool really is.
            StackAction::MineBlock(mining) => {
                let slot = hotbar_slot(mining.slot).ok_or(StackResult::FailedToValidateSrcSlot)?;
                let at = named(SectionKind::HotbarAndInventory, slot).with_stack_id(mining.stack_id);
                self.slot(&at).map(drop).ok_or(StackResult::FailedToValidateSrcSlot)
            }
            // It only repeats what the client expects.
            StackAction::CraftResults(_) => Ok(()),
            _ => Err(StackResult::ActionRequestNotAllowed),
        }
    }

    fn transfer(&mut self, items: &MoveItems) -> Refusable {
        if Place::of(&items.source) == Place::of(&items.destination) {
            return Err(StackResult::DstContainerAndSlotEqualToSrcContainerAndSlot);
        }
        let moved = self.take(&items.source, items.count)?;
        let limit = (self.inventory.stack_limit)(&moved);
        let slot = self.destination(&items.destination)?;
        if slot.is_empty() {
            *slot = moved;
        } else if are_alike(slot, &moved) {
            slot.count = slot.count.saturating_add(moved.count);
        } else {
            return Err(StackResult::CannotPlaceItem);
        }
        if slot.count > limit { Err(StackResult::InvalidTransferAmount) } else { Ok(()) }
    }

    /// The client takes as many as it wants from a full stack.
    fn create(&mut self, id: u32) -> Refusable {
        let entry = self.inventory.world.creative_item(id, self.inventory.has_block_indexes);
        let item = &entry.ok_or(StackResult::FailedToCraftCreative)?.item;
        let id = ItemId::try_from(item.id).map_err(|_| StackResult::FailedToCraftCreative)?;
        let mut stack = ItemStack::default().with_id(id).with_aux(item.aux).with_block(item.block);
        stack.user_data = item.user_data.clone();
        stack.count = (self.inventory.stack_limit)(&stack);
        let place = Place::Own(CREATED);
        self.slots.retain(|slot| slot.place != place);
        self.slots.push(Drafted { place, name: SlotRef::default(), stack: numbered(stack) });
        Ok(())
    }

    fn take(&mut self, at: &SlotRef, count: u8) -> Refusable<ItemStack> {
        let slot = self.slot(at).ok_or(StackResult::FailedToValidateSrcSlot)?;
        split(slot, count.into()).ok_or(StackResult::InvalidTransferAmount)
    }

    fn destination(&mut self, at: &SlotRef) -> Refusable<&mut ItemStack> {
        if at.section.kind == SectionKind::CreatedOutput {
            return Err(StackResult::DstContainerEqualToCreatedOutputContainer);
        }
        self.slot(at).ok_or(StackResult::FailedToValidateDstSlot)
    }

    /// The slot, if the client is right about which stack is in it.
    ///
    /// The client doesn't wait for responses. Until it has one, it names a stack by the id of the request that last
    /// changed its slot, which is negative and may be this one.
    fn slot(&mut self, at: &SlotRef) -> Option<&mut ItemStack> {
        let place = Place::of(at)?;
        let before = match place {
            Place::Own(index) => self.inventory.slots.get(index)?,
            Place::Open(index) => self.container.get(index).filter(|_| self.inventory.has_container())?,
        };
        let index = self.slots.iter().position(|slot| slot.place == place);
        let is_right = match at.stack_id {
            0.. => at.stack_id == before.stack_id.filter(|_| !before.is_empty()).unwrap_or(0),
            id => {
                id == self.id && index.is_some()
                    || self.inventory.predicted.get(&place) == Some(&(id, before.stack_id))
            }
        };
        if !is_right {
            return None;
        }
        let index = index.unwrap_or_else(|| {
            self.slots.push(Drafted { place, name: at.clone(), stack: before.clone() });
            self.slots.len() - 1
        });
        self.slots.get_mut(index).map(|slot| &mut slot.stack)
    }
}

/// The client takes the name and the wear from the response, so they must be the stack's own.
fn describe(slot: u8, stack: &ItemStack) -> SlotUpdate {
    let nbt = stack.user_data.nbt().unwrap_or_default();
    let name = nbt.get_compound("display").and_then(|display| display.get_str("Name")).unwrap_or_default();
    let mut update = SlotUpdate::default().with_requested_slot(slot).with_slot(slot);
    (update.count, update.stack_id) = (u8::try_from(stack.count).unwrap_or(u8::MAX), stack.stack_id);
    update.durability_correction =
        nbt.get_int("Damage").unwrap_or_default().clamp(i16::MIN.into(), i16::MAX.into());
    update.with_custom_name(RedactableText::default().with_text(name))
}
