//! What a player has placed, broken or used, whichever packet it said so in.

use bedrock_packets::inventory::{ItemUse, Prediction, Transaction, UseKind, UseOnActorKind};
use bedrock_packets::player::{ActionKind, Hand};
use bedrock_packets::{BlockId, BlockPos, Packet, RuntimeId};

use super::slots::hotbar_slot;

/// Something that a player says that it did. The client has already shown it, and nothing here is checked, not even the
/// distance. To refuse a change to a block, send the block as it is.
///
/// A `slot` is one of the hotbar's. Take the item from your own [`Inventory`](crate::Inventory), since the client can
/// claim any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Interaction {
    /// It broke the block at `position`.
    #[non_exhaustive]
    Break { position: BlockPos },
    /// It held a block, clicked the block at `against`, and expects that to work. `position` is beside the face that it
    /// clicked. The game may do otherwise: it replaces grass, and opens a door.
    #[non_exhaustive]
    Place { position: BlockPos, against: BlockPos, slot: u8, hand: Hand },
    /// It clicked the block at `position` in any other way. `face` is 0 to 5: down, up, north, south, west, east.
    #[non_exhaustive]
    UseOnBlock { position: BlockPos, face: u8, slot: u8, hand: Hand },
    /// It used its item on nothing, as to eat or to throw it.
    #[non_exhaustive]
    Use { slot: u8, hand: Hand },
    /// It let go of an item in use, such as a drawn bow.
    #[non_exhaustive]
    Release { slot: u8, hand: Hand },
    /// It hit an actor.
    #[non_exhaustive]
    Attack { target: RuntimeId, slot: u8 },
    /// It used its item on an actor.
    #[non_exhaustive]
    UseOnActor { target: RuntimeId, slot: u8, hand: Hand },
}

impl Interaction {
    /// Those in a `PlayerAuthInput` or an `InventoryTransaction`. Which of them tells of a broken block depends on the
    /// `StartGame`. Any other packet has none, and one with a slot or a face that doesn't exist is left out.
    #[must_use]
    pub fn all_in(packet: &Packet) -> Vec<Self> {
        match packet {
            Packet::PlayerAuthInput(input) => {
                let broken = input
                    .block_actions
                    .iter()
                    .flatten()
                    .filter(|it| it.kind == ActionKind::PredictDestroyBlock);
                let mut all = Vec::from_iter(broken.map(|action| Self::Break { position: action.position }));
                all.extend(
                    input
                        .item_use
                        .as_ref()
                        .and_then(|it| Self::of_use(&it.item_use))
                        .filter(|it| !all.contains(it)),
                );
                all
            }
            Packet::InventoryTransaction(it) => Vec::from_iter(Self::of_transaction(&it.transaction)),
            _ => Vec::new(),
        }
    }

    fn of_transaction(transaction: &Transaction) -> Option<Self> {
        match transaction {
            Transaction::Use(it) => Self::of_use(it),
            Transaction::Release(it) => Some(Self::Release { slot: hotbar_slot(it.slot)?, hand: it.hand }),
            Transaction::UseOnActor(it) if it.kind == UseOnActorKind::Attack => {
                Some(Self::Attack { target: it.target, slot: hotbar_slot(it.slot)? })
            }
            Transaction::UseOnActor(it) => {
                Some(Self::UseOnActor { target: it.target, slot: hotbar_slot(it.slot)?, hand: it.hand })
            }
            _ => None,
        }
    }

    fn of_use(
        &ItemUse { kind, position, face, slot, hand, prediction, ref item, .. }: &ItemUse,
    ) -> Option<Self> {
        let slot = hotbar_slot(slot);
        match kind {
            UseKind::Destroy => Some(Self::Break { position }),
            UseKind::Use | UseKind::UseAsAttack => Some(Self::Use { slot: slot?, hand }),
            UseKind::Place => {
                let beside = beside(position, face)?;
                Some(if item.block != BlockId::default() && prediction == Prediction::Success {
                    Self::Place { position: beside, against: position, slot: slot?, hand }
                } else {
                    Self::UseOnBlock { position, face, slot: slot?, hand }
                })
            }
            _ => None,
        }
    }
}

fn beside(BlockPos { x, y, z }: BlockPos, face: u8) -> Option<BlockPos> {
    let (dx, dy, dz) =
        *[(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0)].get(usize::from(face))?;
    Some(BlockPos::new(x.checked_add(dx)?, y.checked_add(dy)?, z.checked_add(dz)?))
}
