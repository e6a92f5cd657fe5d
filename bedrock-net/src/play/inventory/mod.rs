//! A player's items, and the packets by which it moves them.

mod request;
pub(crate) mod slots;

use std::collections::HashMap;
use std::sync::Arc;
use std::{fmt, mem};

use bedrock_packets::inventory::{
    ContainerClose, ContainerId, ContainerKind, ContainerOpen, InventoryContent, InventorySlot,
    InventoryTransaction, ItemStackResponse, Section, SectionKind, SlotChange, SourceKind, StackRequest,
    Transaction,
};
use bedrock_packets::item::ItemStack;
use bedrock_packets::player::InteractAction;
use bedrock_packets::world::{GameMode, StartGame};
use bedrock_packets::{BlockPos, Packet};
use slots::{ARMOR, COUNT, CURSOR, GRID, OFFHAND, Place, are_alike, hotbar_slot, numbered, split};

use crate::spawn::game_mode;
use crate::{Error, ErrorKind, Result, World};

/// A player's items. Show it the player's packets, and send what it answers.
///
/// It moves, swaps, drops and destroys stacks as the client asks, hands out the creative inventory, and opens and closes
/// the inventory's screen. It refuses a request that would make or lose an item, and crafting, which is game logic.
///
/// The slots are numbered from 0 to 40: the hotbar, the 27 above it, the armour from the head down, and the off hand.
#[derive(Clone)]
pub struct Inventory {
    world: World,
    has_block_indexes: bool,
    is_creative: bool,
    stack_limit: Arc<dyn Fn(&ItemStack) -> u16 + Send + Sync>,
    slots: Vec<ItemStack>,
    held: u8,
    screen: Option<(ContainerId, ContainerKind)>,
    last_container: u32,
    /// The last request that changed each slot, and the id of the stack that it left there.
    predicted: HashMap<Place, (i32, Option<i32>)>,
}

/// What came of a packet that an [`Inventory`] was shown.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InventoryOutcome {
    /// To send to the player.
    pub replies: Vec<Packet>,
    /// The stacks that have left the inventory for the world. Show them as actors, or let them vanish.
    pub dropped: Vec<ItemStack>,
}

impl Inventory {
    /// An empty inventory, for the player who was sent this `StartGame`. Its game mode says whether it is creative.
    #[must_use]
    pub fn new(world: &World, start: &StartGame) -> Self {
        let limits = world.clone();
        Self {
            world: world.clone(),
            has_block_indexes: !start.block_ids_are_hashes,
            is_creative: game_mode(start) == GameMode::Creative,
            stack_limit: Arc::new(move |stack| limits.stack_limit(stack.id)),
            slots: vec![ItemStack::default(); COUNT],
            held: 0,
            screen: None,
            last_container: 0,
            predicted: HashMap::new(),
        }
    }

    /// Sets how many of an item fit in a slot, in place of [`World::stack_limit`].
    #[must_use]
    pub fn with_stack_limit(self, limit: impl Fn(&ItemStack) -> u16 + Send + Sync + 'static) -> Self {
        Self { stack_limit: Arc::new(limit), ..self }
    }

    /// Whether the player may take items from the world's creative inventory, and destroy its own.
    pub fn set_creative(&mut self, is_creative: bool) {
        self.is_creative = is_creative;
    }

    /// The 41 slots.
    #[must_use]
    pub fn slots(&self) -> &[ItemStack] {
        self.slots.get(..=OFFHAND).unwrap_or_default()
    }

    /// The stack that the player is moving on a screen, if any.
    #[must_use]
    pub fn cursor(&self) -> Option<&ItemStack> {
        self.slots.get(CURSOR).filter(|stack| !stack.is_empty())
    }

    /// The slot of the hotbar that the player has selected.
    #[must_use]
    pub fn held_slot(&self) -> u8 {
        self.held
    }

    /// Puts a stack in a slot, and gives the packet that tells the player.
    ///
    /// The block of a stack from [`GameData::item`](crate::GameData::item) becomes a hash or an index, as the player's
    /// `StartGame` announced. A block that you chose yourself must be of that kind already.
    ///
    /// # Errors
    ///
    /// If there is no such slot, or the world's block states aren't enough to map the block.
    pub fn set(&mut self, slot: usize, mut stack: ItemStack) -> Result<InventorySlot> {
        let missing =
            || Error::new(ErrorKind::Setting, format_args!("the slot {slot} is beyond the last, {OFFHAND}"));
        let place = self.slots.get_mut(slot).filter(|_| slot <= OFFHAND).ok_or_else(missing)?;
        self.world.data().renumber(&mut stack, self.has_block_indexes)?;
        *place = numbered(stack);
        Ok(slots::update(slot, place))
    }

    /// The packets that tell the player all that it has.
    #[must_use]
    pub fn contents(&self) -> [InventoryContent; 4] {
        slots::contents(&self.slots)
    }

    /// Opens a chest, a hopper or the like, whose slots you own, and closes any other screen. The client must have such a
    /// block at `position`. From now on, give [`handle`](Self::handle) those slots.
    ///
    /// # Errors
    ///
    /// If a stack's block cannot be mapped, as in [`set`](Self::set). The player's screen then stays as it was.
    pub fn open(
        &mut self,
        kind: ContainerKind,
        position: BlockPos,
        container: &mut [ItemStack],
    ) -> Result<InventoryOutcome> {
        self.take_in(container)?;
        let mut outcome = self.close();
        self.last_container = self.last_container % 99 + 1;
        let id = ContainerId(self.last_container);
        self.screen = Some((id, kind));
        outcome
            .replies
            .push(ContainerOpen::default().with_container(id).with_kind(kind).with_position(position).into());
        outcome.replies.extend(self.show(container)?.map(Packet::from));
        Ok(outcome)
    }

    /// The packet that shows the open container again, after you or another player changed it. It gives an id to each
    /// stack that has none, and maps that stack's block as [`set`](Self::set) does. It is `None` if no container is
    /// open.
    ///
    /// # Errors
    ///
    /// If the world's block states aren't enough to map a block.
    pub fn show(&self, container: &mut [ItemStack]) -> Result<Option<InventoryContent>> {
        let Some((id, _)) = self.screen.filter(|_| self.has_container()) else { return Ok(None) };
        self.take_in(container)?;
        let content =
            InventoryContent::default().with_section(Section::default().with_kind(SectionKind::LevelActor));
        Ok(Some(content.with_container(id).with_items(container.to_vec())))
    }

    /// Makes the stacks that the program has put in a container ready to be sent.
    fn take_in(&self, container: &mut [ItemStack]) -> Result<()> {
        for stack in container.iter_mut().filter(|stack| stack.stack_id.is_none() || stack.is_empty()) {
            self.world.data().renumber(stack, self.has_block_indexes)?;
            *stack = numbered(mem::take(stack));
        }
        Ok(())
    }

    /// Whether the container of the last [`open`](Self::open) is still open.
    #[must_use]
    pub fn has_container(&self) -> bool {
        self.screen.is_some_and(|(id, _)| id != ContainerId::INVENTORY)
    }

    /// Closes the screen, if one is open.
    pub fn close(&mut self) -> InventoryOutcome {
        let mut outcome = InventoryOutcome::default();
        if let Some((id, kind)) = self.screen {
            outcome.replies.push(
                ContainerClose::default().with_container(id).with_kind(kind).with_by_server(true).into(),
            );
            self.leave_screen(&mut outcome);
        }
        outcome
    }

    /// Does what a packet asks of the items, and ignores any other packet. `container` is the slots of the container
    /// that is [open](Self::open), or `&mut []`. With that, an open container can be looked at and not changed.
    pub fn handle(&mut self, packet: &Packet, container: &mut [ItemStack]) -> InventoryOutcome {
        let mut outcome = InventoryOutcome::default();
        match packet {
            Packet::ItemStackRequest(it) => self.answer_all(&it.requests, container, &mut outcome),
            Packet::PlayerAuthInput(it) => {
                if let Some(request) = &it.stack_request {
                    self.answer_all(std::slice::from_ref(request), container, &mut outcome);
                }
            }
            Packet::InventoryTransaction(it) => self.transact(it, &mut outcome),
            Packet::MobEquipment(it) if it.container == ContainerId::INVENTORY => {
                self.held = hotbar_slot(it.selected_slot).unwrap_or(self.held);
            }
            // A client asks again while it waits, and is reported to crash if it is answered twice.
            Packet::Interact(it) if it.action == InteractAction::OpenInventory && self.screen.is_none() => {
                self.screen = Some((ContainerId::INVENTORY, ContainerKind::Inventory));
                outcome.replies.push(ContainerOpen::default().with_kind(ContainerKind::Inventory).into());
            }
            Packet::ContainerClose(it) => {
                // A client that couldn't open a screen, as while it chats, closes no container in particular.
                if it.container == ContainerId::NONE || self.screen.is_some_and(|(id, _)| id == it.container)
                {
                    self.leave_screen(&mut outcome);
                }
                outcome.replies.extend(
                    (it.container != ContainerId::NONE).then(|| it.clone().with_by_server(false).into()),
                );
            }
            _ => {}
        }
        outcome
    }

    fn answer_all(
        &mut self,
        requests: &[StackRequest],
        container: &mut [ItemStack],
        outcome: &mut InventoryOutcome,
    ) {
        let responses = requests.iter().map(|request| self.answer(request, container, &mut outcome.dropped));
        let packet = ItemStackResponse::from_iter(responses);
        outcome.replies.push(packet.into());
    }

    /// Of the older kind of request, only dropping from the hotbar is still in use. The client has shown its own idea of
    /// the result, so it is told the true one.
    fn transact(&mut self, packet: &InventoryTransaction, outcome: &mut InventoryOutcome) {
        match &packet.transaction {
            Transaction::Normal(changes) => outcome.dropped.extend(self.drop_from_hotbar(changes)),
            Transaction::Mismatch(_) => {}
            _ if packet.legacy_slots.as_ref().is_some_and(|slots| !slots.is_empty()) => {}
            _ => return,
        }
        outcome.replies.extend(self.contents().map(Packet::from));
    }

    fn drop_from_hotbar(&mut self, changes: &[SlotChange]) -> Option<ItemStack> {
        let thrown = changes.iter().find(|change| change.source.kind == SourceKind::World)?;
        let from = changes.iter().find(|change| change.source.container == Some(ContainerId::INVENTORY))?;
        let stack = self.slots.get_mut(..ARMOR)?.get_mut(from.slot as usize)?;
        split(Some(stack).filter(|stack| stack.id == thrown.after.id)?, thrown.after.count)
    }

    /// What is left on the cursor or in the crafting grid goes back among the 36 slots, or else is dropped.
    fn leave_screen(&mut self, outcome: &mut InventoryOutcome) {
        self.screen = None;
        self.predicted.retain(|place, _| matches!(place, Place::Own(_)));
        let loose = GRID.chain([CURSOR]).filter_map(|index| self.slots.get_mut(index).map(mem::take));
        let loose = Vec::from_iter(loose.filter(|stack| !stack.is_empty()));
        if !loose.is_empty() {
            outcome.dropped.extend(loose.into_iter().filter_map(|stack| self.stow(stack)));
            outcome.replies.extend(self.contents().map(Packet::from));
        }
    }

    /// Gives the stack back if no slot has room for all of it.
    fn stow(&mut self, stack: ItemStack) -> Option<ItemStack> {
        let limit = (self.stack_limit)(&stack);
        let fits =
            |slot: &ItemStack| are_alike(slot, &stack) && slot.count.saturating_add(stack.count) <= limit;
        let slots = self.slots.get_mut(..ARMOR).unwrap_or_default();
        if let Some(slot) = slots.iter_mut().find(|slot| fits(slot)) {
            slot.count += stack.count;
        } else if let Some(slot) = slots.iter_mut().find(|slot| slot.is_empty()) {
            *slot = stack;
        } else {
            return Some(stack);
        }
        None
    }
}

impl fmt::Debug for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filled = self.slots().iter().enumerate().filter(|(_, stack)| !stack.is_empty());
        f.debug_map().entries(filled).finish()
    }
}
