//! What a client asks to do with items on a screen.

use wire_core::{Str, Wire};

use super::Section;
use crate::BlockId;
use crate::item::RawUserData;

/// Asks to move, craft or drop items. Sent by the client; an [`ItemStackResponse`](super::ItemStackResponse)
/// answers each request.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ItemStackRequest {
    /// Each one is accepted or refused by itself. The client already shows its result, and a later one may build on it.
    #[wire(range = ..=100)]
    pub requests: Vec<StackRequest>,
}

/// Actions that succeed or fail together.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct StackRequest {
    /// The client picks it, negative and odd, and the response repeats it. Until then it is also the stack id of what
    /// the request changes.
    #[wire(varint)]
    pub id: i32,
    /// They are carried out in order. A craft starts with the action that names the recipe, then consumes the
    /// ingredients, and then moves the result.
    #[wire(range = 1..=100)]
    pub actions: Vec<StackAction>,
    /// What the player typed, such as a name on an anvil, for the server to check for profanity.
    pub texts: Vec<Str>,
    /// It is `Unknown` when there are no `texts`.
    pub text_origin: TextOrigin,
}

impl Default for StackRequest {
    fn default() -> Self {
        Self { id: 0, actions: Vec::new(), texts: Vec::new(), text_origin: TextOrigin::Unknown }
    }
}

/// Where a player typed a text.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i32), visit)]
#[non_exhaustive]
pub enum TextOrigin {
    #[wire(tag = -1)]
    Unknown,
    #[default]
    #[wire(tag = 0)]
    ServerChatPublic,
    #[wire(tag = 1)]
    ServerChatWhisper,
    #[wire(tag = 2)]
    SignText,
    #[wire(tag = 3)]
    AnvilText,
    #[wire(tag = 4)]
    BookAndQuillText,
    #[wire(tag = 5)]
    CommandBlockText,
    #[wire(tag = 6)]
    BlockActorDataText,
    #[wire(tag = 7)]
    JoinEventText,
    #[wire(tag = 8)]
    LeaveEventText,
    #[wire(tag = 9)]
    SlashCommandChat,
    #[wire(tag = 10)]
    CartographyText,
    #[wire(tag = 11)]
    KickCommand,
    #[wire(tag = 12)]
    TitleCommand,
    #[wire(tag = 13)]
    SummonCommand,
    #[wire(tag = 14)]
    ServerForm,
    #[wire(tag = 15)]
    DataDrivenUi,
    #[wire(other)]
    Other(i32),
}

/// A slot, and the stack that the client believes is in it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SlotRef {
    pub section: Section,
    /// It doesn't start at 0 in every section: see [`SectionKind`](super::SectionKind).
    pub slot: u8,
    /// The stack's id from the server, or 0 for an empty slot; refuse the request if the slot holds another. A negative
    /// one is the `id` of a request, this one or an earlier one, and means what that left in the slot.
    pub stack_id: i32,
}

/// One step of a [`StackRequest`].
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum StackAction {
    /// The player picks items up with the cursor. A server can treat it just like `Place`.
    #[wire(tag = 0, magic(0u8))]
    Take(MoveItems),
    /// The player puts items down, or sends them to another slot with a shift-click.
    #[wire(tag = 1, magic(1u8))]
    Place(MoveItems),
    #[wire(tag = 2, magic(2u8))]
    Swap(SwapItems),
    /// The player throws items out of an open screen. A drop from the hotbar during play is an `InventoryTransaction`.
    #[wire(tag = 3, magic(3u8))]
    Drop(DropItems),
    /// In creative mode, the player puts items back into the creative inventory.
    #[wire(tag = 4, magic(4u8))]
    Destroy(RemoveItems),
    /// The recipe of this request uses up an ingredient.
    #[wire(tag = 5, magic(5u8))]
    Consume(RemoveItems),
    /// Puts the result with this index into `CreatedOutput`, for a recipe that has several. A single result is there
    /// without this action.
    #[wire(tag = 6, magic(6u8))]
    Create(u8),
    #[wire(tag = 7, magic(9u8))]
    LabTableCombine,
    #[wire(tag = 8, magic(10u8))]
    BeaconPayment(BeaconPayment),
    #[wire(tag = 9, magic(11u8))]
    MineBlock(MineBlock),
    /// Enchanting and the stonecutter use it too.
    #[wire(tag = 10, magic(12u8))]
    Craft(Craft),
    #[wire(tag = 11, magic(13u8))]
    AutoCraft(AutoCraft),
    #[wire(tag = 12, magic(14u8))]
    CraftCreative(CraftCreative),
    #[wire(tag = 13, magic(15u8))]
    CraftNamed(CraftNamed),
    #[wire(tag = 14, magic(16u8))]
    Grind(Grind),
    #[wire(tag = 15, magic(17u8))]
    Weave(Weave),
    #[wire(tag = 16, until = 2225, magic(18u8, until = 2225))]
    #[wire(tag = 17, since = 2225, magic(19u8, since = 2225))]
    CraftNotImplemented,
    /// Mojang has deprecated it, but clients still send it when they craft. A server can skip it, and must not trust
    /// it.
    #[wire(tag = 17, until = 2225, magic(19u8, until = 2225))]
    #[wire(tag = 18, since = 2225, magic(20u8, since = 2225))]
    CraftResults(CraftResults),
    #[wire(tag = 16, since = 2225, magic(18u8))]
    CraftReserved(CraftReserved),
}

impl Default for StackAction {
    fn default() -> Self {
        Self::Take(MoveItems::default())
    }
}

/// Items that go from one slot to another.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct MoveItems {
    #[wire(range = 1..=64)]
    pub count: u8,
    pub source: SlotRef,
    pub destination: SlotRef,
}

impl Default for MoveItems {
    fn default() -> Self {
        Self { count: 1, source: SlotRef::default(), destination: SlotRef::default() }
    }
}

/// Two slots that exchange their items.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SwapItems {
    pub source: SlotRef,
    pub destination: SlotRef,
}

/// Items thrown out of a slot.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct DropItems {
    #[wire(range = 1..=64)]
    pub count: u8,
    pub source: SlotRef,
    pub randomly: bool,
}

impl Default for DropItems {
    fn default() -> Self {
        Self { count: 1, source: SlotRef::default(), randomly: false }
    }
}

/// Items that vanish: into the creative inventory, or into a recipe.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct RemoveItems {
    #[wire(range = 1..=64)]
    pub count: u8,
    pub source: SlotRef,
}

impl Default for RemoveItems {
    fn default() -> Self {
        Self { count: 1, source: SlotRef::default() }
    }
}

/// The effects chosen on a beacon.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct BeaconPayment {
    /// The number of a status effect, as in `MobEffect`: 1 is speed, for one.
    #[wire(varint, range = 0..=38, case(until = 2193, varint, range = 0..=37))]
    pub primary_effect: i32,
    /// It is 0 for none. Only a beacon on four layers offers a second effect.
    #[wire(varint, range = 0..=38, case(until = 2193, varint, range = 0..=37))]
    pub secondary_effect: i32,
}

/// The wear on a tool from breaking a block.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MineBlock {
    /// The slot of the hotbar that holds the tool.
    #[wire(varint)]
    pub slot: i32,
    /// The client's guess, which Unbreaking can make wrong. The server gives the true value in the
    /// `durability_correction` of its response.
    #[wire(varint)]
    pub predicted_durability: i32,
    /// The tool's, as in [`SlotRef::stack_id`].
    pub stack_id: i32,
}

/// A recipe that is crafted.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Craft {
    /// The recipe's network id from `CraftingData`. At an enchanting table, it is that of an option from
    /// `PlayerEnchantOptions`.
    #[wire(varuint)]
    pub recipe: u32,
    /// How often the recipe is made, not how many items come of it.
    #[wire(range = 1..)]
    pub times: u8,
}

impl Default for Craft {
    fn default() -> Self {
        Self { recipe: 0, times: 1 }
    }
}

/// A recipe that is crafted from the recipe book.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct AutoCraft {
    /// The recipe's network id from `CraftingData`.
    #[wire(varuint)]
    pub recipe: u32,
    /// How often the recipe is made, not how many items come of it.
    #[wire(range = 1..)]
    pub times: u8,
    /// What the client takes the recipe to need. The `Consume` actions that follow say which slots they come from.
    pub ingredients: Vec<RequestedIngredient>,
}

impl Default for AutoCraft {
    fn default() -> Self {
        Self { recipe: 0, times: 1, ingredients: Vec::new() }
    }
}

/// An item taken from the creative inventory.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct CraftCreative {
    /// The network id of an entry of `CreativeContent`. It isn't an `ItemId`.
    #[wire(varuint, range = 1..)]
    pub item: u32,
    #[wire(range = 1..)]
    pub times: u8,
}

impl Default for CraftCreative {
    fn default() -> Self {
        Self { item: 0, times: 1 }
    }
}

/// The result of an anvil or a cartography table, which may get a name.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CraftNamed {
    /// The network id of a multi-recipe from `CraftingData`.
    #[wire(varuint)]
    pub recipe: u32,
    /// Which of the request's `texts` is the new name.
    pub text_index: i32,
}

/// The result of a grindstone.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Grind {
    pub recipe: i32,
    #[wire(range = 1..)]
    pub times: u8,
    #[wire(varint, range = 0..)]
    pub repair_cost: i32,
}

impl Default for Grind {
    fn default() -> Self {
        Self { recipe: 0, times: 1, repair_cost: 0 }
    }
}

/// The result of a loom.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Weave {
    /// The id of the banner pattern that the player chose.
    pub pattern: Str,
    #[wire(range = 1..)]
    pub times: u8,
}

impl Default for Weave {
    fn default() -> Self {
        Self { pattern: Str::new(), times: 1 }
    }
}

/// What the client expects a recipe to make.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct CraftResults {
    #[wire(range = 1..)]
    pub items: Vec<CraftedItem>,
    #[wire(range = 1..)]
    pub times: u8,
}

impl Default for CraftResults {
    fn default() -> Self {
        Self { items: Vec::new(), times: 1 }
    }
}

/// The result of a disc press, for which the game reserved this action.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct CraftReserved {
    #[wire(range = ..=256)]
    pub id: Str,
    #[wire(range = 1..)]
    pub times: u8,
}

impl Default for CraftReserved {
    fn default() -> Self {
        Self { id: Str::new(), times: 1 }
    }
}

/// An ingredient, as a client names it.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct RequestedIngredient {
    pub item: ItemDescriptor,
    #[wire(range = 1..)]
    pub count: u16,
}

impl Default for RequestedIngredient {
    fn default() -> Self {
        Self { item: ItemDescriptor::default(), count: 1 }
    }
}

/// A result of crafting, as a client names it.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct CraftedItem {
    pub item: ItemDescriptor,
    #[wire(range = 1..=64)]
    pub count: u16,
    /// The block that the item places, or 0.
    #[wire(visit(skip, when = block.0 == 0))]
    pub block: BlockId,
    pub user_data: RawUserData,
}

impl Default for CraftedItem {
    fn default() -> Self {
        Self {
            item: ItemDescriptor::default(),
            count: 1,
            block: BlockId::default(),
            user_data: RawUserData::default(),
        }
    }
}

/// Which items a client means.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum ItemDescriptor {
    #[default]
    #[wire(tag = 0, magic(0u8))]
    Empty,
    #[wire(tag = 1, magic(1u8))]
    Name(NamedItem),
    #[wire(tag = 2, magic(2u8))]
    Molang(MolangItems),
    /// Any item with this tag, such as `minecraft:planks`.
    #[wire(tag = 3, magic(3u8))]
    Tag(#[wire(range = 1..)] Str),
}

/// An item by its name.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct NamedItem {
    /// The item's identifier, such as `minecraft:chest`.
    #[wire(range = 1..)]
    pub name: Str,
    #[wire(varint, range = 0..=32767)]
    pub aux: i32,
}

/// The items for which an expression holds.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct MolangItems {
    #[wire(range = 1..)]
    pub expression: Str,
    pub version: MolangVersion,
}

/// The rules by which a Molang expression is read.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i16), visit)]
#[non_exhaustive]
pub enum MolangVersion {
    #[wire(tag = -1)]
    Invalid,
    #[default]
    #[wire(tag = 0)]
    BeforeVersioning,
    #[wire(tag = 1)]
    Initial,
    #[wire(tag = 2)]
    FixedItemRemainingUseDurationQuery,
    #[wire(tag = 3)]
    ExpressionErrorMessages,
    #[wire(tag = 4)]
    UnexpectedOperatorErrors,
    #[wire(tag = 5)]
    ConditionalOperatorAssociativity,
    #[wire(tag = 6)]
    ComparisonAndLogicalOperatorPrecedence,
    #[wire(tag = 7)]
    DivideByNegativeValue,
    #[wire(tag = 8)]
    FixedCapeFlapAmountQuery,
    #[wire(tag = 9)]
    QueryBlockPropertyRenamedToState,
    #[wire(tag = 10)]
    DeprecateOldBlockQueryNames,
    #[wire(tag = 11)]
    DeprecatedSnifferAndCamelQueries,
    #[wire(tag = 12)]
    LeafSupportingInFirstSolidBlockBelow,
    #[wire(tag = 13)]
    Latest,
    #[wire(other)]
    Other(i16),
}
