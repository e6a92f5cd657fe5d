//! Containers, and moving items between them.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod container;
mod equipment;
mod options;
mod request;
mod response;
mod section;
mod transaction;
mod virtual_container;

pub use container::{
    ContainerClose, ContainerId, ContainerKind, ContainerOpen, ContainerRegistryCleanup, ContainerSetData,
    InventoryContent, InventorySlot, UpdateEquip, UpdateTrade,
};
pub use equipment::{MobArmorEquipment, MobEquipment, PlayerHotbar};
pub use options::{
    FurnaceKind, FurnaceLayout, FurnaceTab, InventoryLayout, LeftTab, RightTab, SetPlayerFurnaceOptions,
    SetPlayerInventoryOptions,
};
pub use request::{
    AutoCraft, BeaconPayment, Craft, CraftCreative, CraftNamed, CraftReserved, CraftResults, CraftedItem,
    DropItems, Grind, ItemDescriptor, ItemStackRequest, MineBlock, MolangItems, MolangVersion, MoveItems,
    NamedItem, RemoveItems, RequestedIngredient, SlotRef, StackAction, StackRequest, SwapItems, TextOrigin,
    Weave,
};
pub use response::{ItemStackResponse, SectionUpdate, SlotUpdate, StackResponse, StackResult};
pub use section::{Section, SectionKind};
pub use transaction::{
    Cooldown, InventoryTransaction, ItemRelease, ItemUse, ItemUseOnActor, LegacySlots, PackedItemUse,
    Prediction, ReleaseKind, SlotChange, Source, SourceFlag, SourceKind, Transaction, UseKind,
    UseOnActorKind, UseTrigger,
};
pub use virtual_container::{CloseCause, CloseStep, VirtualContainerClose, VirtualContainerOpen};
