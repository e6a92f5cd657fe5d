//! What a client sends every tick.

use wire_core::Wire;

use super::InputSet;
use super::input::InputList;
use crate::inventory::{PackedItemUse, StackRequest};
use crate::player::ActionKind;
use crate::{BlockPos, Rotation, UniqueId, Vec2, Vec3};

/// The player's input and predicted position. Sent by the client 20 times a second.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlayerAuthInput {
    pub rotation: Rotation,
    /// Of the eyes, 1.62 above the feet.
    pub position: Vec3,
    /// Sideways and forwards, each from -1 to 1.
    pub move_vector: Vec2,
    pub head_yaw: f32,
    #[wire(magic(1u8, until = 2193), visit(via = InputList, when = inputs.depends_on_version()))]
    pub inputs: InputSet,
    pub input_mode: InputMode,
    pub play_mode: PlayMode,
    pub interaction_model: InteractionModel,
    pub interact_rotation: Rotation,
    /// Corrections from the server refer to it.
    #[wire(varuint)]
    pub tick: u64,
    /// In blocks a tick.
    pub velocity: Vec3,
    #[wire(magic(1u8, until = 2193), optional)]
    pub item_use: Option<Box<PackedItemUse>>,
    #[wire(magic(1u8, until = 2193), optional)]
    pub stack_request: Option<Box<StackRequest>>,
    #[wire(magic(1u8, until = 2193), optional, range = ..=100)]
    pub block_actions: Option<Vec<BlockAction>>,
    #[wire(magic(1u8, until = 2193), optional)]
    pub vehicle_rotation: Option<Rotation>,
    #[wire(magic(1u8, until = 2193), optional)]
    pub predicted_vehicle: Option<UniqueId>,
    pub analog_move_vector: Vec2,
    pub camera_orientation: Vec3,
    /// Before sneaking, using an item or a lock slowed it.
    pub raw_move_vector: Vec2,
}

/// What the player plays with.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum InputMode {
    #[default]
    #[wire(tag = 0)]
    Undefined,
    #[wire(tag = 1)]
    Mouse,
    #[wire(tag = 2)]
    Touch,
    #[wire(tag = 3)]
    Gamepad,
    #[wire(tag = 4)]
    MotionController,
    #[wire(tag = 5, since = 2259)]
    GamepadAndMouse,
    #[wire(other)]
    Other(u32),
}

/// What the player sees the game through.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum PlayMode {
    #[default]
    #[wire(tag = 0)]
    Normal,
    #[wire(tag = 1)]
    Teaser,
    #[wire(tag = 2)]
    Screen,
    #[wire(tag = 3)]
    Viewer,
    #[wire(tag = 4)]
    Reality,
    #[wire(tag = 5)]
    Placement,
    #[wire(tag = 6)]
    LivingRoom,
    #[wire(tag = 7)]
    ExitLevel,
    #[wire(tag = 8)]
    ExitLevelLivingRoom,
    #[wire(other)]
    Other(u32),
}

/// How the player aims.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum InteractionModel {
    #[default]
    #[wire(tag = 0)]
    Touch,
    #[wire(tag = 1)]
    Crosshair,
    #[wire(tag = 2)]
    Classic,
    #[wire(other)]
    Other(i32),
}

/// A step of breaking a block.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BlockAction {
    pub kind: ActionKind,
    pub position: BlockPos,
    #[wire(varint)]
    pub face: i32,
}
