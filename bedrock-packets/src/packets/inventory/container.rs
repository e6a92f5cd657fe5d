//! Opening, filling and closing containers.

use wire_core::{Str, Wire};

use super::Section;
use crate::item::ItemStack;
use crate::nbt::RawNbt;
use crate::types::ids::id;
use crate::{BlockPos, UniqueId};

id! {
    /// A container that the player has open. The server numbers those that it opens from 1 to 99.
    ContainerId(u32) as varuint
}

impl ContainerId {
    /// The hotbar, as slots 0 to 8, and the 27 slots above it.
    pub const INVENTORY: Self = Self(0);
    /// It has one slot.
    pub const OFFHAND: Self = Self(119);
    /// Slots 0 to 3 are the head, the chest, the legs and the feet.
    pub const ARMOR: Self = Self(120);
    pub const CREATIVE: Self = Self(121);
    pub const HOTBAR: Self = Self(122);
    pub const FIXED_INVENTORY: Self = Self(123);
    /// The cursor, the crafting grids, and the inputs of anvils and the like. The cursor is slot 0, the small grid 28
    /// to 31, a crafting table's grid 32 to 40, and what was just crafted 50.
    pub const UI: Self = Self(124);
    /// The containers that the client keeps by an id of their own, such as those of bundles.
    pub const REGISTRY: Self = Self(125);
    /// No container: -1 as a byte.
    pub const NONE: Self = Self(255);
}

/// Opens a container's screen. Sent by the server, which then fills it with an [`InventoryContent`].
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ContainerOpen {
    /// The server chooses it, and uses it for this screen until it closes.
    #[wire(as = u8)]
    pub container: ContainerId,
    pub kind: ContainerKind,
    /// The client must already have a block of this kind there, within reach, or it opens nothing. For a menu, send it
    /// a chest with `UpdateBlock` first.
    pub position: BlockPos,
    /// The actor that holds the container, such as a horse, or -1 for a block.
    pub actor: UniqueId,
}

impl Default for ContainerOpen {
    fn default() -> Self {
        Self {
            container: ContainerId::default(),
            kind: ContainerKind::default(),
            position: BlockPos::default(),
            actor: UniqueId(-1),
        }
    }
}

/// Closes a container's screen. Either side can start it.
///
/// The client sends it when the player closes the screen, and also in answer to the server's. In both cases it then
/// waits for the server to confirm with one more.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ContainerClose {
    /// The id from [`ContainerOpen`]. A client sends [`ContainerId::NONE`] if the screen opened at the same moment as
    /// the chat.
    #[wire(as = u8)]
    pub container: ContainerId,
    /// When the server closes a screen, the client checks that this is the kind that is open.
    pub kind: ContainerKind,
    /// Set it when the server closes the screen of its own accord, and not when it confirms the client's packet.
    pub by_server: bool,
}

/// Which screen a container has.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum ContainerKind {
    /// A chest, a barrel or a shulker box.
    #[default]
    #[wire(tag = 0)]
    Container,
    /// A crafting table.
    #[wire(tag = 1)]
    Workbench,
    #[wire(tag = 2)]
    Furnace,
    #[wire(tag = 3)]
    Enchantment,
    #[wire(tag = 4)]
    BrewingStand,
    #[wire(tag = 5)]
    Anvil,
    #[wire(tag = 6)]
    Dispenser,
    #[wire(tag = 7)]
    Dropper,
    #[wire(tag = 8)]
    Hopper,
    #[wire(tag = 9)]
    Cauldron,
    #[wire(tag = 10)]
    MinecartChest,
    #[wire(tag = 11)]
    MinecartHopper,
    #[wire(tag = 12)]
    Horse,
    #[wire(tag = 13)]
    Beacon,
    #[wire(tag = 14)]
    StructureEditor,
    #[wire(tag = 15)]
    Trade,
    #[wire(tag = 16)]
    CommandBlock,
    #[wire(tag = 17)]
    Jukebox,
    #[wire(tag = 18)]
    Armor,
    #[wire(tag = 19)]
    Hand,
    #[wire(tag = 20)]
    CompoundCreator,
    #[wire(tag = 21)]
    ElementConstructor,
    #[wire(tag = 22)]
    MaterialReducer,
    #[wire(tag = 23)]
    LabTable,
    #[wire(tag = 24)]
    Loom,
    #[wire(tag = 25)]
    Lectern,
    #[wire(tag = 26)]
    Grindstone,
    #[wire(tag = 27)]
    BlastFurnace,
    #[wire(tag = 28)]
    Smoker,
    #[wire(tag = 29)]
    Stonecutter,
    #[wire(tag = 30)]
    Cartography,
    #[wire(tag = 31)]
    Hud,
    #[wire(tag = 32)]
    JigsawEditor,
    #[wire(tag = 33)]
    SmithingTable,
    #[wire(tag = 34)]
    ChestBoat,
    #[wire(tag = 35)]
    DecoratedPot,
    #[wire(tag = 36)]
    Crafter,
    #[wire(tag = 38, since = 2225)]
    DiscPress,
    #[wire(tag = 39, since = 2259)]
    VirtualContainer,
    #[wire(tag = 247)]
    None,
    /// The player's own inventory.
    #[wire(tag = 255)]
    Inventory,
    #[wire(other)]
    Other(u8),
}

/// Sets every slot of a container. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct InventoryContent {
    /// One of the player's own, such as [`ContainerId::INVENTORY`], or the id from a [`ContainerOpen`].
    pub container: ContainerId,
    /// One for each slot in order, the empty ones too.
    pub items: Vec<ItemStack>,
    /// It says which bundle is meant when `container` is [`ContainerId::REGISTRY`]. Otherwise the default will do.
    pub section: Section,
    /// The bundle whose contents these are, or else empty. The client looks only at what kind of item it is.
    pub storage_item: ItemStack,
}

/// Sets one slot of a container. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct InventorySlot {
    /// One of the player's own, such as [`ContainerId::INVENTORY`], or the id from a [`ContainerOpen`].
    #[wire(as = u8)]
    pub container: ContainerId,
    /// It counts from 0 within the container. The constants of [`ContainerId`] say how the player's own are numbered.
    #[wire(varuint)]
    pub slot: u32,
    /// It says which bundle is meant when `container` is [`ContainerId::REGISTRY`]. Otherwise it can be `None`.
    #[wire(optional)]
    pub section: Option<Section>,
    /// The bundle that the slot is in, if it is in one. The client looks only at what kind of item it is.
    #[wire(optional)]
    pub storage_item: Option<ItemStack>,
    /// It replaces what the slot held. The default empties the slot.
    pub item: ItemStack,
}

/// Sets a number of a container's screen, such as a furnace's progress. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ContainerSetData {
    #[wire(as = u8)]
    pub container: ContainerId,
    #[wire(varint)]
    pub property: i32,
    #[wire(varint)]
    pub value: i32,
}

/// Makes the client forget the containers of bundles that are gone. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ContainerRegistryCleanup {
    #[wire(case(since = 2259, range = ..=1000))]
    pub sections: Vec<Section>,
}

/// Opens a trader's screen with its offers. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateTrade {
    #[wire(as = u8)]
    pub container: ContainerId,
    pub kind: ContainerKind,
    #[wire(varint)]
    pub size: i32,
    #[wire(varint)]
    pub tier: i32,
    pub trader: UniqueId,
    pub player: UniqueId,
    pub display_name: Str,
    pub use_new_trade_screen: bool,
    pub using_economy_trade: bool,
    pub offers: RawNbt,
}

impl Default for UpdateTrade {
    fn default() -> Self {
        Self {
            container: ContainerId::default(),
            kind: ContainerKind::Trade,
            size: 0,
            tier: 0,
            trader: UniqueId::default(),
            player: UniqueId::default(),
            display_name: Str::new(),
            use_new_trade_screen: false,
            using_economy_trade: false,
            offers: RawNbt::default(),
        }
    }
}

/// Opens the screen of a horse or a llama, and says what its slots take. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateEquip {
    #[wire(as = u8)]
    pub container: ContainerId,
    pub kind: ContainerKind,
    #[wire(varint)]
    pub size: i32,
    pub actor: UniqueId,
    pub slots: RawNbt,
}

impl Default for UpdateEquip {
    fn default() -> Self {
        Self {
            container: ContainerId::default(),
            kind: ContainerKind::Horse,
            size: 0,
            actor: UniqueId::default(),
            slots: RawNbt::default(),
        }
    }
}
