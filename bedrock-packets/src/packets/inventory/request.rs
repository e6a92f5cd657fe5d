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
    #[wire(range = ..=100)]
    pub requests: Vec<StackRequest>,
}

/// Actions that succeed or fail together.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct StackRequest {
    /// Negative and odd. Until the server answers, it is also the stack id of what the request makes.
    #[wire(varint)]
    pub id: i32,
    #[wire(range = 1..=100)]
    pub actions: Vec<StackAction>,
    /// What the player typed, such as a name on an anvil.
    pub texts: Vec<Str>,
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
    pub slot: u8,
    pub stack_id: i32,
}

/// One step of a [`StackRequest`].
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum StackAction {
    #[wire(tag = 0, magic(0u8))]
    Take(MoveItems),
    #[wire(tag = 1, magic(1u8))]
    Place(MoveItems),
    #[wire(tag = 2, magic(2u8))]
    Swap(SwapItems),
    #[wire(tag = 3, magic(3u8))]
    Drop(DropItems),
    #[wire(tag = 4, magic(4u8))]
    Destroy(RemoveItems),
    #[wire(tag = 5, magic(5u8))]
    Consume(RemoveItems),
    /// Takes the result with this index, of a recipe that has several.
    #[wire(tag = 6, magic(6u8))]
    Create(u8),
    #[wire(tag = 7, magic(9u8))]
    LabTableCombine,
    #[wire(tag = 8, magic(10u8))]
    BeaconPayment(BeaconPayment),
    #[wire(tag = 9, magic(11u8))]
    MineBlock(MineBlock),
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
    #[wire(varint, range = 0..=38, case(until = 2193, varint, range = 0..=37))]
    pub primary_effect: i32,
    #[wire(varint, range = 0..=38, case(until = 2193, varint, range = 0..=37))]
    pub secondary_effect: i32,
}

/// The wear on a tool from breaking a block.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MineBlock {
    #[wire(varint)]
    pub slot: i32,
    #[wire(varint)]
    pub predicted_durability: i32,
    pub stack_id: i32,
}

/// A recipe that is crafted.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Craft {
    #[wire(varuint)]
    pub recipe: u32,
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
    #[wire(varuint)]
    pub recipe: u32,
    #[wire(range = 1..)]
    pub times: u8,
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
    #[wire(varuint)]
    pub recipe: u32,
    /// Into the request's `texts`.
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
    #[wire(tag = 3, magic(3u8))]
    Tag(#[wire(range = 1..)] Str),
}

/// An item by its name.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct NamedItem {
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
