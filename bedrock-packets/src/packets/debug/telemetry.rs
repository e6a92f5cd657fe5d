//! Events for the client to report.

use wire_core::{Str, Wire};

use super::Achievement;
use crate::actor::ActorType;
use crate::encoding::SignedBlockId;
use crate::{BlockId, Dimension, ItemId, UniqueId, WideItemId};

/// An event that the client passes on to its telemetry. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LegacyTelemetryEvent {
    pub actor: UniqueId,
    /// Several kinds share the same `details`, so one doesn't follow from the other.
    pub kind: TelemetryKind,
    pub use_player_id: bool,
    pub details: TelemetryDetails,
}

/// What a [`LegacyTelemetryEvent`] reports.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum TelemetryKind {
    #[default]
    #[wire(tag = 0)]
    Achievement,
    #[wire(tag = 1)]
    Interaction,
    #[wire(tag = 2)]
    PortalCreated,
    #[wire(tag = 3)]
    PortalUsed,
    #[wire(tag = 4)]
    MobKilled,
    #[wire(tag = 5)]
    CauldronUsed,
    #[wire(tag = 6)]
    PlayerDied,
    #[wire(tag = 7)]
    BossKilled,
    #[wire(tag = 8)]
    AgentCommandObsolete,
    #[wire(tag = 9)]
    AgentCreated,
    #[wire(tag = 10)]
    PatternRemovedObsolete,
    #[wire(tag = 11)]
    SlashCommand,
    #[wire(tag = 12)]
    FishBucketedObsolete,
    #[wire(tag = 13)]
    MobBorn,
    #[wire(tag = 14)]
    PetDiedObsolete,
    #[wire(tag = 15)]
    PoiCauldronUsed,
    #[wire(tag = 16)]
    ComposterUsed,
    #[wire(tag = 17)]
    BellUsed,
    #[wire(tag = 18)]
    ActorDefinition,
    #[wire(tag = 19)]
    RaidUpdate,
    #[wire(tag = 20)]
    PlayerMovementAnomalyObsolete,
    #[wire(tag = 21)]
    PlayerMovementCorrectedObsolete,
    #[wire(tag = 22)]
    HoneyHarvested,
    #[wire(tag = 23)]
    TargetBlockHit,
    #[wire(tag = 24)]
    PiglinBarter,
    #[wire(tag = 25)]
    PlayerWaxedOrUnwaxedCopper,
    #[wire(tag = 26)]
    CodeBuilderRuntimeAction,
    #[wire(tag = 27)]
    CodeBuilderScoreboard,
    #[wire(tag = 28)]
    StriderRiddenInLavaInOverworld,
    #[wire(tag = 29)]
    SneakCloseToSculkSensor,
    #[wire(tag = 30)]
    CarefulRestoration,
    #[wire(tag = 31)]
    ItemUsed,
    #[wire(other)]
    Other(i32),
}

/// The particulars of a [`LegacyTelemetryEvent`].
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum TelemetryDetails {
    #[wire(tag = 0)]
    Achievement(Achievement),
    #[wire(tag = 1)]
    Interaction(MobInteraction),
    #[wire(tag = 2)]
    PortalCreated(Dimension),
    #[wire(tag = 3)]
    PortalUsed(PortalUsed),
    #[wire(tag = 4)]
    MobKilled(MobKilled),
    #[wire(tag = 5)]
    CauldronUsed(CauldronUsed),
    #[wire(tag = 6)]
    PlayerDied(PlayerDied),
    #[wire(tag = 7)]
    BossKilled(BossKilled),
    #[wire(tag = 8)]
    SlashCommand(CommandRun),
    #[wire(tag = 9)]
    MobBorn(MobBorn),
    #[wire(tag = 10)]
    PoiCauldronUsed(BlockUsed),
    #[wire(tag = 11)]
    ComposterUsed(BlockUsed),
    /// With the id of the item that rang it.
    #[wire(tag = 12)]
    BellUsed(ItemId),
    /// With the name of the event.
    #[wire(tag = 13)]
    ActorDefinition(#[wire(range = ..=256)] Str),
    #[wire(tag = 14)]
    RaidUpdate(RaidUpdate),
    /// With the strength of the redstone signal.
    #[wire(tag = 15)]
    TargetBlockHit(#[wire(varint)] i32),
    #[wire(tag = 16)]
    PiglinBarter(PiglinBarter),
    /// With the id of the block that was waxed or scraped.
    #[wire(tag = 17)]
    CopperWaxed(#[wire(with = SignedBlockId)] BlockId),
    #[wire(tag = 18)]
    CodeBuilderAction(#[wire(range = ..=16)] Str),
    #[wire(tag = 19)]
    CodeBuilderScore(CodeBuilderScore),
    #[wire(tag = 20)]
    ItemUsed(ItemUsed),
    #[default]
    #[wire(tag = 21)]
    Empty,
}

/// The player did something with a mob.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MobInteraction {
    pub actor: UniqueId,
    pub kind: MobInteractionKind,
    #[wire(varint)]
    pub actor_type: i32,
    #[wire(varint)]
    pub variant: i32,
    pub color: u8,
}

/// The player went through a portal.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PortalUsed {
    pub from: Dimension,
    pub to: Dimension,
}

/// A mob was killed.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct MobKilled {
    pub killer: UniqueId,
    pub victim: UniqueId,
    pub weapon_type: ActorType,
    #[wire(varint)]
    pub damage_source: i32,
    #[wire(varint)]
    pub trade_tier: i32,
    #[wire(range = ..=128)]
    pub trader_name: Str,
}

/// The player used a cauldron.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CauldronUsed {
    #[wire(varuint)]
    pub contents_color: u32,
    #[wire(varint)]
    pub contents_type: i32,
    #[wire(varint)]
    pub fill_level: i32,
}

/// The player died.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerDied {
    #[wire(varint)]
    pub killer: i32,
    #[wire(varint)]
    pub killer_variant: i32,
    #[wire(varint)]
    pub damage_source: i32,
    pub in_raid: bool,
}

/// A boss was killed.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BossKilled {
    pub boss: UniqueId,
    #[wire(varint)]
    pub party_size: i32,
    #[wire(varint)]
    pub boss_type: i32,
}

/// A command was run.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct CommandRun {
    #[wire(varint)]
    pub success_count: i32,
    #[wire(varint)]
    pub error_count: i32,
    #[wire(range = ..=512)]
    pub command: Str,
    #[wire(range = ..=2048)]
    pub errors: Str,
}

/// A mob was bred.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MobBorn {
    #[wire(varint)]
    pub actor_type: i32,
    #[wire(varint)]
    pub variant: i32,
    pub color: u8,
}

/// The player used a workstation.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BlockUsed {
    pub interaction: BlockInteraction,
    pub item_id: ItemId,
}

/// A raid went on, or ended.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RaidUpdate {
    #[wire(varint)]
    pub current_wave: i32,
    #[wire(varint)]
    pub total_waves: i32,
    pub success: bool,
}

/// The player bartered with a piglin.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PiglinBarter {
    pub item_id: WideItemId,
    pub was_targeting_player: bool,
}

/// The code builder set a score.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct CodeBuilderScore {
    #[wire(range = ..=256)]
    pub objective: Str,
    #[wire(varint)]
    pub score: i32,
}

/// The player used an item.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ItemUsed {
    pub item_id: ItemId,
    pub item_aux: i32,
    pub use_method: i32,
    pub count: i32,
}

/// What a player did with a mob.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum MobInteractionKind {
    #[default]
    #[wire(tag = 1)]
    Breeding,
    #[wire(tag = 2)]
    Taming,
    #[wire(tag = 3)]
    Curing,
    #[wire(tag = 4)]
    Crafted,
    #[wire(tag = 5)]
    Shearing,
    #[wire(tag = 6)]
    Milking,
    #[wire(tag = 7)]
    Trading,
    #[wire(tag = 8)]
    Feeding,
    #[wire(tag = 9)]
    Igniting,
    #[wire(tag = 10)]
    Coloring,
    #[wire(tag = 11)]
    Naming,
    #[wire(tag = 12)]
    Leashing,
    #[wire(tag = 13)]
    Unleashing,
    #[wire(tag = 14)]
    PetSleep,
    #[wire(tag = 15)]
    Trusting,
    #[wire(tag = 16)]
    Commanding,
    #[wire(tag = 17)]
    Equipping,
    #[wire(other)]
    Other(u8),
}

/// What a player did at a workstation.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum BlockInteraction {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Extend,
    #[wire(tag = 2)]
    Clone,
    #[wire(tag = 3)]
    Lock,
    #[wire(tag = 4)]
    Create,
    #[wire(tag = 5)]
    CreateLocator,
    #[wire(tag = 6)]
    Rename,
    #[wire(tag = 7)]
    ItemPlaced,
    #[wire(tag = 8)]
    ItemRemoved,
    #[wire(tag = 9)]
    Cooking,
    #[wire(tag = 10)]
    Dousing,
    #[wire(tag = 11)]
    Lighting,
    #[wire(tag = 12)]
    Haystack,
    #[wire(tag = 13)]
    Filled,
    #[wire(tag = 14)]
    Emptied,
    #[wire(tag = 15)]
    AddDye,
    #[wire(tag = 16)]
    DyeItem,
    #[wire(tag = 17)]
    ClearItem,
    #[wire(tag = 18)]
    EnchantArrow,
    #[wire(tag = 19)]
    CompostItemPlaced,
    #[wire(tag = 20)]
    RecoveredBonemeal,
    #[wire(tag = 21)]
    BookPlaced,
    #[wire(tag = 22)]
    BookOpened,
    #[wire(tag = 23)]
    Disenchant,
    #[wire(tag = 24)]
    Repair,
    #[wire(tag = 25)]
    DisenchantAndRepair,
    #[wire(other)]
    Other(u8),
}
