//! Where a player's items lie, and how requests and packets name those places.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicU32, Ordering};

use bedrock_packets::inventory::{
    ContainerId, InventoryContent, InventorySlot, Section, SectionKind, SlotRef,
};
use bedrock_packets::item::ItemStack;

/// The player's own containers, in the order in which their slots are kept. The last has the cursor, the crafting grid,
/// and the slot in which an item from the creative inventory appears.
const OWN: [(ContainerId, SectionKind, usize); 4] = [
    (ContainerId::INVENTORY, SectionKind::HotbarAndInventory, 36),
    (ContainerId::ARMOR, SectionKind::Armor, 4),
    (ContainerId::OFFHAND, SectionKind::Offhand, 1),
    (ContainerId::UI, SectionKind::Cursor, 54),
];
pub(crate) const ARMOR: usize = 36;
pub(crate) const OFFHAND: usize = 40;
pub(crate) const CURSOR: usize = 41;
pub(super) const GRID: RangeInclusive<usize> = CURSOR + 28..=CURSOR + 31;
pub(crate) const CREATED: usize = CURSOR + 50;
pub(crate) const COUNT: usize = CURSOR + 54;

/// One slot: of the player's own, or of the container that it has open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Own(usize),
    Open(usize),
}

impl Place {
    /// The slots of screens that work on items, such as an anvil's, have no place.
    pub(crate) fn of(at: &SlotRef) -> Option<Self> {
        let slot = usize::from(at.slot);
        let own = match at.section.kind {
            SectionKind::Hotbar | SectionKind::Inventory | SectionKind::HotbarAndInventory
                if slot < ARMOR =>
            {
                slot
            }
            SectionKind::Armor if ARMOR + slot < OFFHAND => ARMOR + slot,
            // The client calls it slot 1.
            SectionKind::Offhand if slot <= 1 => OFFHAND,
            SectionKind::Cursor if slot == 0 => CURSOR,
            SectionKind::CraftingInput if GRID.contains(&(CURSOR + slot)) => CURSOR + slot,
            SectionKind::CreatedOutput if CURSOR + slot == CREATED => CREATED,
            SectionKind::LevelActor | SectionKind::Barrel | SectionKind::ShulkerBox => {
                return Some(Self::Open(slot));
            }
            _ => return None,
        };
        Some(Self::Own(own))
    }
}

pub(crate) fn named(kind: SectionKind, slot: u8) -> SlotRef {
    SlotRef::default().with_section(Section::default().with_kind(kind)).with_slot(slot)
}

pub(crate) fn hotbar_slot(slot: impl TryInto<u8>) -> Option<u8> {
    slot.try_into().ok().filter(|slot| *slot < 9)
}

/// Where each of the player's own containers lies among its slots.
fn spans() -> impl Iterator<Item = (ContainerId, Range<usize>)> {
    OWN.into_iter().scan(0, |end, (container, _, len)| {
        *end += len;
        Some((container, *end - len..*end))
    })
}

/// Where a container lies among the player's slots, if it is one of its own.
pub(crate) fn span_of(container: ContainerId) -> Option<Range<usize>> {
    spans().find(|(own, _)| *own == container).map(|(_, span)| span)
}

/// The packets that set all the player's own slots.
pub(super) fn contents(slots: &[ItemStack]) -> [InventoryContent; 4] {
    let mut slots = slots.iter().cloned().chain(std::iter::repeat_with(ItemStack::default));
    OWN.map(|(container, kind, len)| {
        let content = InventoryContent::default()
            .with_container(container)
            .with_section(Section::default().with_kind(kind));
        content.with_items(Vec::from_iter(slots.by_ref().take(len)))
    })
}

/// The packets that empty all the player's own slots.
pub(crate) fn empty_contents() -> [InventoryContent; 4] {
    contents(&[])
}

/// The packet that sets one of the player's own slots.
pub(super) fn update(index: usize, stack: &ItemStack) -> InventorySlot {
    let mut packet = InventorySlot::default().with_item(stack.clone());
    if let Some((container, span)) = spans().find(|(_, span)| span.contains(&index)) {
        (packet.container, packet.slot) = (container, u32::try_from(index - span.start).unwrap_or_default());
    }
    packet
}

/// Gives a stack a new id, or makes it the empty stack. Ids are from one counter for all players, since they share
/// containers.
pub(super) fn numbered(stack: ItemStack) -> ItemStack {
    static LAST: AtomicU32 = AtomicU32::new(0);

    if stack.is_empty() {
        return ItemStack::default();
    }
    stack.with_stack_id((LAST.fetch_add(1, Ordering::Relaxed) % i32::MAX.cast_unsigned() + 1).cast_signed())
}

/// Whether two stacks can become one.
pub(crate) fn are_alike(first: &ItemStack, second: &ItemStack) -> bool {
    (first.id, first.aux, first.block, &first.user_data)
        == (second.id, second.aux, second.block, &second.user_data)
}

/// Takes so many items off a stack, which must have them. A whole stack keeps its id.
pub(super) fn split(stack: &mut ItemStack, count: u16) -> Option<ItemStack> {
    match stack.count.checked_sub(count).filter(|_| count > 0 && !stack.is_empty())? {
        0 => Some(std::mem::take(stack)),
        left => {
            stack.count = left;
            Some(numbered(stack.clone().with_count(count)))
        }
    }
}
