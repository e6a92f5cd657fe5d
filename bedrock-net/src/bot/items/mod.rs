//! What a bot carries, and the container that it has open.

mod build;
mod request;

use std::collections::{HashMap, VecDeque};
use std::fmt;

use bedrock_packets::inventory::{
    ContainerId, ContainerOpen, InventoryContent, InventoryTransaction, SlotChange, SourceKind, Transaction,
};
use bedrock_packets::item::{ItemRegistry, ItemStack};
use bedrock_packets::{ItemId, Packet, RuntimeId};
use request::Prediction;

use super::budget::{Budget, own_stack, size_of_stack};
use crate::Result;
use crate::play::slots::{COUNT, CURSOR, OFFHAND, Place, hotbar_slot, span_of};

/// A request names a slot by a byte.
const MAX_SLOTS: usize = 256;

/// A bot's items. They follow what the server sends, and the bot's own stack requests once the server has accepted them.
///
/// The slots are numbered from 0 to 40: the hotbar, the 27 above it, the armour from the head down, and the off hand.
pub struct Items {
    slots: Vec<ItemStack>,
    held: u8,
    container: Option<OpenContainer>,
    /// Of the requests that the server is yet to answer, oldest first.
    predictions: VecDeque<Prediction>,
    last_request: i32,
    size: usize,
    names: HashMap<ItemId, Box<str>>,
    names_size: usize,
}

/// A chest, a furnace or the like, whose screen is open.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpenContainer {
    /// The packet that opened it, with its id, its kind and its place.
    pub opened: ContainerOpen,
    /// Empty until the server sends them.
    pub slots: Vec<ItemStack>,
}

impl Items {
    /// The 41 slots.
    #[must_use]
    pub fn slots(&self) -> &[ItemStack] {
        self.slots.get(..=OFFHAND).unwrap_or_default()
    }

    /// The slot of the hotbar that is selected.
    #[must_use]
    pub fn held_slot(&self) -> u8 {
        self.held
    }

    /// The stack in the selected slot, if any.
    #[must_use]
    pub fn held(&self) -> Option<&ItemStack> {
        self.slots.get(usize::from(self.held)).filter(|stack| !stack.is_empty())
    }

    /// The stack that the bot is moving on a screen, if any.
    #[must_use]
    pub fn cursor(&self) -> Option<&ItemStack> {
        self.slots.get(CURSOR).filter(|stack| !stack.is_empty())
    }

    /// The container that is open, if any.
    #[must_use]
    pub fn container(&self) -> Option<&OpenContainer> {
        self.container.as_ref()
    }

    /// What the server's registry calls the item of any stack, such as `minecraft:apple`. An empty stack has no name.
    #[must_use]
    pub fn name_of(&self, stack: &ItemStack) -> Option<&str> {
        self.name(stack.id).filter(|_| !stack.is_empty())
    }

    /// The first slot that holds the item with this name.
    #[must_use]
    pub fn find(&self, name: &str) -> Option<usize> {
        self.slots().iter().position(|stack| self.name_of(stack) == Some(name))
    }

    pub(super) fn new() -> Self {
        Self {
            slots: vec![ItemStack::default(); COUNT],
            held: 0,
            container: None,
            predictions: VecDeque::new(),
            last_request: 1,
            size: 0,
            names: HashMap::new(),
            names_size: 0,
        }
    }

    pub(super) fn name(&self, id: ItemId) -> Option<&str> {
        self.names.get(&id).map(|name| &**name)
    }

    /// The server's registry.
    pub(super) fn names(&self) -> impl Iterator<Item = (ItemId, &str)> {
        self.names.iter().map(|(id, name)| (*id, &**name))
    }

    pub(super) fn receive(
        &mut self,
        packet: &Packet,
        me: RuntimeId,
        replies: &mut Vec<Packet>,
        budget: &mut Budget,
    ) -> Result<()> {
        match packet {
            Packet::ItemRegistry(registry) => return self.learn_names(registry, budget),
            Packet::InventoryContent(content) => self.fill(content),
            Packet::InventorySlot(slot) => self.set(slot.container, slot.slot, &slot.item),
            // The official server tells of an item that was picked up in this way.
            Packet::InventoryTransaction(it) => self.transact(&it.transaction),
            Packet::ItemStackResponse(it) => {
                let mut is_known = true;
                for response in &it.responses {
                    is_known &= self.settle(response);
                }
                if !is_known {
                    let resend = Transaction::Mismatch(Vec::new());
                    replies.push(InventoryTransaction::default().with_transaction(resend).into());
                }
            }
            Packet::PlayerHotbar(it) if it.select => self.select(it.container, it.slot),
            Packet::MobEquipment(it) if it.actor == me => self.select(it.container, it.selected_slot.into()),
            Packet::ContainerOpen(opened) => {
                let container = OpenContainer { opened: opened.clone(), slots: Vec::new() };
                self.container = span_of(opened.container).is_none().then_some(container);
            }
            Packet::ContainerClose(it) => {
                self.close(it.container);
                replies.extend(it.by_server.then(|| it.clone().with_by_server(false).into()));
            }
            _ => return Ok(()),
        }
        let open = self.container.iter().flat_map(|container| &container.slots);
        budget.set(&mut self.size, self.slots.iter().chain(open).map(size_of_stack).sum())
    }

    pub(super) fn note_sent(&mut self, packet: &Packet) {
        match packet {
            Packet::ItemStackRequest(it) => it.requests.iter().for_each(|request| self.predict(request)),
            Packet::PlayerAuthInput(it) => it.stack_request.iter().for_each(|request| self.predict(request)),
            Packet::InventoryTransaction(it) => self.transact(&it.transaction),
            Packet::MobEquipment(it) => self.select(it.container, it.selected_slot.into()),
            Packet::ContainerClose(it) => self.close(it.container),
            _ => {}
        }
    }

    /// Some servers send a second registry with only a few items, so each adds to the others.
    fn learn_names(&mut self, registry: &ItemRegistry, budget: &mut Budget) -> Result<()> {
        let mut size = self.names_size;
        let size_of_name = |name: &str| 2 * size_of::<(ItemId, Box<str>)>() + name.len();
        for item in &registry.items {
            size += size_of_name(&item.name);
            size -= self.names.insert(item.id, (*item.name).into()).map_or(0, |old| size_of_name(&old));
        }
        budget.set(&mut self.names_size, size)
    }

    fn fill(&mut self, content: &InventoryContent) {
        let stacks = content.items.iter().map(own_stack);
        if let Some(slots) = span_of(content.container).and_then(|span| self.slots.get_mut(span)) {
            for (slot, stack) in slots.iter_mut().zip(stacks) {
                *slot = stack;
            }
        } else if let Some(open) =
            self.container.as_mut().filter(|open| open.opened.container == content.container)
        {
            open.slots = stacks.take(MAX_SLOTS).collect();
        }
    }

    fn set(&mut self, container: ContainerId, slot: u32, stack: &ItemStack) {
        let is_open = self.container.as_ref().is_some_and(|open| open.opened.container == container);
        let place = match span_of(container) {
            Some(mut span) => span.nth(slot as usize).map(Place::Own),
            None => is_open.then_some(Place::Open(slot as usize)),
        };
        if let Some(slot) = place.and_then(|place| self.slot_mut(place)) {
            *slot = own_stack(stack);
        }
    }

    fn transact(&mut self, transaction: &Transaction) {
        let Transaction::Normal(changes) = transaction else { return };
        for SlotChange { source, slot, after, .. } in changes {
            if let (SourceKind::Container, Some(container)) = (source.kind, source.container) {
                self.set(container, *slot, after);
            }
        }
    }

    fn select(&mut self, container: ContainerId, slot: u32) {
        if let (ContainerId::INVENTORY, Some(slot)) = (container, hotbar_slot(slot)) {
            self.held = slot;
        }
    }

    fn close(&mut self, id: ContainerId) {
        self.container.take_if(|open| id == open.opened.container || id == ContainerId::NONE);
    }

    fn slot(&self, place: Place) -> Option<&ItemStack> {
        match place {
            Place::Own(index) => self.slots.get(index),
            Place::Open(index) => self.container.as_ref()?.slots.get(index),
        }
    }

    /// A server may send a container's slots one at a time, so the container grows to hold each.
    fn slot_mut(&mut self, place: Place) -> Option<&mut ItemStack> {
        match place {
            Place::Own(index) => self.slots.get_mut(index),
            Place::Open(index) => {
                let slots = &mut self.container.as_mut()?.slots;
                if (slots.len()..MAX_SLOTS).contains(&index) {
                    slots.resize(index + 1, ItemStack::default());
                }
                slots.get_mut(index)
            }
        }
    }
}

impl fmt::Debug for Items {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filled = self.slots().iter().enumerate().filter(|(_, stack)| !stack.is_empty());
        f.debug_map().entries(filled.map(|(slot, stack)| (slot, (self.name_of(stack), stack.count)))).finish()
    }
}
