//! What the server made of a client's requests.

use wire_core::Wire;

use super::Section;
use crate::text::RedactableText;

/// Accepts or refuses each request of an [`ItemStackRequest`](super::ItemStackRequest). Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ItemStackResponse {
    pub responses: Vec<StackResponse>,
}

/// The answer to one request. The client undoes one that is refused.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct StackResponse {
    /// Anything but `Success` refuses the whole request. A server needn't be more exact than `Error`.
    pub result: StackResult,
    /// The `id` of the [`StackRequest`](super::StackRequest) that this answers.
    #[wire(varint)]
    pub request_id: i32,
    /// What the request changed, or `None` if it was refused.
    #[wire(magic(1u8, until = 2193), optional)]
    pub sections: Option<Vec<SectionUpdate>>,
}

/// The slots of one section that a request changed.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SectionUpdate {
    pub section: Section,
    pub slots: Vec<SlotUpdate>,
}

/// What a slot holds after a request.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SlotUpdate {
    /// The slot as the request numbered it. Servers give `slot` the same number.
    pub requested_slot: u8,
    pub slot: u8,
    /// How many items the slot now holds in all, or 0 if it is empty.
    pub count: u8,
    /// The id by which later requests name the stack. An empty slot has none.
    #[wire(magic(1u8, until = 2193), optional, varint)]
    pub stack_id: Option<i32>,
    /// The item's name, as after an anvil, or empty if it has none of its own.
    pub custom_name: RedactableText,
    /// The damage that the item has taken in all, so 0 for a new tool. It is not a difference, nor the uses that are
    /// left.
    #[wire(varint, range = -32768..=32767)]
    pub durability_correction: i32,
}

/// Whether a request was accepted, and if not, why.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum StackResult {
    #[default]
    #[wire(tag = 0)]
    Success,
    #[wire(tag = 1)]
    Error,
    #[wire(tag = 2)]
    InvalidRequestActionType,
    #[wire(tag = 3)]
    ActionRequestNotAllowed,
    #[wire(tag = 4)]
    ScreenHandlerEndRequestFailed,
    #[wire(tag = 5)]
    ItemRequestActionHandlerCommitFailed,
    #[wire(tag = 6)]
    InvalidRequestCraftActionType,
    #[wire(tag = 7)]
    InvalidCraftRequest,
    #[wire(tag = 8)]
    InvalidCraftRequestScreen,
    #[wire(tag = 9)]
    InvalidCraftResult,
    #[wire(tag = 10)]
    InvalidCraftResultIndex,
    #[wire(tag = 11)]
    InvalidCraftResultItem,
    #[wire(tag = 12)]
    InvalidItemNetId,
    #[wire(tag = 13)]
    MissingCreatedOutputContainer,
    #[wire(tag = 14)]
    FailedToSetCreatedItemOutputSlot,
    #[wire(tag = 15)]
    RequestAlreadyInProgress,
    #[wire(tag = 16)]
    FailedToInitSparseContainer,
    #[wire(tag = 17)]
    ResultTransferFailed,
    #[wire(tag = 18)]
    ExpectedItemSlotNotFullyConsumed,
    #[wire(tag = 19)]
    ExpectedAnywhereItemNotFullyConsumed,
    #[wire(tag = 20)]
    ItemAlreadyConsumedFromSlot,
    #[wire(tag = 21)]
    ConsumedTooMuchFromSlot,
    #[wire(tag = 22)]
    MismatchSlotExpectedConsumedItem,
    #[wire(tag = 23)]
    MismatchSlotExpectedConsumedItemNetIdVariant,
    #[wire(tag = 24)]
    FailedToMatchExpectedSlotConsumedItem,
    #[wire(tag = 25)]
    FailedToMatchExpectedAllowedAnywhereConsumedItem,
    #[wire(tag = 26)]
    ConsumedItemOutOfAllowedSlotRange,
    #[wire(tag = 27)]
    ConsumedItemNotAllowed,
    #[wire(tag = 28)]
    PlayerNotInCreativeMode,
    #[wire(tag = 29)]
    InvalidExperimentalRecipeRequest,
    #[wire(tag = 30)]
    FailedToCraftCreative,
    #[wire(tag = 31)]
    FailedToGetLevelRecipe,
    #[wire(tag = 32)]
    FailedToFindRecipeByNetId,
    #[wire(tag = 33)]
    MismatchedCraftingSize,
    #[wire(tag = 34)]
    MissingInputSparseContainer,
    #[wire(tag = 35)]
    MismatchedRecipeForInputGridItems,
    #[wire(tag = 36)]
    EmptyCraftResults,
    #[wire(tag = 37)]
    FailedToEnchant,
    #[wire(tag = 38)]
    MissingInputItem,
    #[wire(tag = 39)]
    InsufficientPlayerLevelToEnchant,
    #[wire(tag = 40)]
    MissingMaterialItem,
    #[wire(tag = 41)]
    MissingActor,
    #[wire(tag = 42)]
    UnknownPrimaryEffect,
    #[wire(tag = 43)]
    PrimaryEffectOutOfRange,
    #[wire(tag = 44)]
    PrimaryEffectUnavailable,
    #[wire(tag = 45)]
    SecondaryEffectOutOfRange,
    #[wire(tag = 46)]
    SecondaryEffectUnavailable,
    #[wire(tag = 47)]
    DstContainerEqualToCreatedOutputContainer,
    #[wire(tag = 48)]
    DstContainerAndSlotEqualToSrcContainerAndSlot,
    #[wire(tag = 49)]
    FailedToValidateSrcSlot,
    #[wire(tag = 50)]
    FailedToValidateDstSlot,
    #[wire(tag = 51)]
    InvalidAdjustedAmount,
    #[wire(tag = 52)]
    InvalidItemSetType,
    #[wire(tag = 53)]
    InvalidTransferAmount,
    #[wire(tag = 54)]
    CannotSwapItem,
    #[wire(tag = 55)]
    CannotPlaceItem,
    #[wire(tag = 56)]
    UnhandledItemSetType,
    #[wire(tag = 57)]
    InvalidRemovedAmount,
    #[wire(tag = 58)]
    InvalidRegion,
    #[wire(tag = 59)]
    CannotDropItem,
    #[wire(tag = 60)]
    CannotDestroyItem,
    #[wire(tag = 61)]
    InvalidSourceContainer,
    #[wire(tag = 62)]
    ItemNotConsumed,
    #[wire(tag = 63)]
    InvalidNumCrafts,
    #[wire(tag = 64)]
    InvalidCraftResultStackSize,
    #[wire(tag = 65)]
    CannotRemoveItem,
    #[wire(tag = 66)]
    CannotConsumeItem,
    #[wire(tag = 67)]
    ScreenStackError,
    #[wire(other)]
    Other(u8),
}
