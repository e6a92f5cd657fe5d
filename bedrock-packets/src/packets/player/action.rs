//! What a player does.

use bitflags::bitflags;
use uuid::Uuid;
use wire_core::{Str, Wire};

use crate::encoding::UuidHalves;
use crate::{BlockPos, RuntimeId, UniqueId, Vec3};

/// Something that the player does, such as respawning or starting to break a block. Mostly sent by the
/// client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerAction {
    /// The client's own runtime id, from `StartGame`.
    pub player: RuntimeId,
    pub kind: ActionKind,
    /// The block that the action is about. It is all zeros if there is none.
    pub position: BlockPos,
    /// Where the block goes, if the action places one against the block at `position`.
    pub result_position: BlockPos,
    /// The side of the block, from 0 to 5: down, up, north, south, west, east.
    #[wire(varint)]
    pub face: i32,
}

/// What a player does.
///
/// The steps of mining come in the `block_actions` of a `PlayerAuthInput`. Jumping, sprinting, sneaking and the like
/// come in its `inputs`.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum ActionKind {
    #[wire(tag = -1)]
    Unknown,
    #[default]
    #[wire(tag = 0)]
    StartDestroyBlock,
    /// The player stopped mining before the block broke.
    #[wire(tag = 1)]
    AbortDestroyBlock,
    /// Mining has ended. It names no block, so remember that of `StartDestroyBlock`.
    #[wire(tag = 2)]
    StopDestroyBlock,
    #[wire(tag = 3)]
    GetUpdatedBlock,
    #[wire(tag = 4)]
    DropItem,
    #[wire(tag = 5)]
    StartSleeping,
    #[wire(tag = 6)]
    StopSleeping,
    /// The dead player is to come back to life. See [`Respawn`](super::Respawn) for the other steps.
    #[wire(tag = 7)]
    Respawn,
    #[wire(tag = 8)]
    StartJump,
    #[wire(tag = 9)]
    StartSprinting,
    #[wire(tag = 10)]
    StopSprinting,
    #[wire(tag = 11)]
    StartSneaking,
    #[wire(tag = 12)]
    StopSneaking,
    /// The player breaks a block with one click, in creative mode.
    #[wire(tag = 13)]
    CreativeDestroyBlock,
    /// It ends a `ChangeDimension`: the server sends it first, and then the client. It is the only action that a server
    /// sends.
    #[wire(tag = 14)]
    ChangeDimensionAck,
    #[wire(tag = 15)]
    StartGliding,
    #[wire(tag = 16)]
    StopGliding,
    /// In Education Edition, the player tried to break a block where that is forbidden.
    #[wire(tag = 17)]
    DenyDestroyBlock,
    /// The player is still mining. It is sent only if the server doesn't control block breaking.
    #[wire(tag = 18)]
    CrackBlock,
    #[wire(tag = 19)]
    ChangeSkin,
    #[wire(tag = 20)]
    UpdatedEnchantingSeed,
    #[wire(tag = 21)]
    StartSwimming,
    #[wire(tag = 22)]
    StopSwimming,
    #[wire(tag = 23)]
    StartSpinAttack,
    #[wire(tag = 24)]
    StopSpinAttack,
    #[wire(tag = 25)]
    InteractWithBlock,
    /// The client has broken the block on its side. A server that disagrees sends the block again. It is sent only if
    /// the server controls block breaking.
    #[wire(tag = 26)]
    PredictDestroyBlock,
    /// The player, still holding the button, now mines another block. It is sent only if the server controls block
    /// breaking.
    #[wire(tag = 27)]
    ContinueDestroyBlock,
    /// The player has pressed the button for using an item. The use itself comes in an `InventoryTransaction`.
    #[wire(tag = 28)]
    StartItemUseOn,
    /// The player has let go of that button. It doesn't shoot a bow: an `InventoryTransaction` does.
    #[wire(tag = 29)]
    StopItemUseOn,
    #[wire(tag = 30)]
    HandledTeleport,
    #[wire(tag = 31)]
    MissedSwing,
    #[wire(tag = 32)]
    StartCrawling,
    #[wire(tag = 33)]
    StopCrawling,
    #[wire(tag = 34)]
    StartFlying,
    #[wire(tag = 35)]
    StopFlying,
    #[wire(tag = 36)]
    ClientAckServerData,
    #[wire(tag = 37)]
    StartUsingItem,
    #[wire(tag = 38, until = 2259)]
    InternalUpdate,
    #[wire(tag = 38, since = 2259)]
    SwapOffhand,
    #[wire(other)]
    Other(i32),
}

/// The player looks at an actor, leaves a vehicle or opens the inventory. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Interact {
    pub action: InteractAction,
    pub target: RuntimeId,
    #[wire(optional)]
    pub position: Option<Vec3>,
}

/// What an [`Interact`] reports.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum InteractAction {
    #[default]
    #[wire(tag = 0)]
    Invalid,
    #[wire(tag = 3)]
    StopRiding,
    #[wire(tag = 4)]
    MouseOver,
    #[wire(tag = 5)]
    OpenNpc,
    #[wire(tag = 6)]
    OpenInventory,
    #[wire(other)]
    Other(u8),
}

/// One of a player's hands.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum Hand {
    #[default]
    #[wire(tag = 0)]
    Main,
    #[wire(tag = 1)]
    Off,
    #[wire(other)]
    Other(u8),
}

/// Asks for an actor's spawn egg to be put in the hotbar. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ActorPickRequest {
    #[wire(as = i64)]
    pub actor: UniqueId,
    pub max_slots: u8,
    pub with_nbt: bool,
}

/// Plays an emote. The client sends its own, and the server passes it on.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Emote {
    pub player: RuntimeId,
    pub emote: Str,
    /// In ticks.
    #[wire(varuint)]
    pub duration: u32,
    pub xuid: Str,
    pub platform_id: Str,
    pub flags: EmoteFlags,
}

bitflags! {
    /// How an [`Emote`] is shown.
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[wire(le, flags(u8), visit)]
    pub struct EmoteFlags: u8 {
        /// Set by the server when it passes an emote on.
        const SERVER_SIDE = 1;
        const MUTE_CHAT = 1 << 1;
    }
}

/// The emotes that a player has equipped. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct EmoteList {
    pub player: RuntimeId,
    #[wire(each(with = UuidHalves), case(since = 2259, each(with = UuidHalves), range = ..=6), visit(skip))]
    pub emotes: Vec<Uuid>,
}
