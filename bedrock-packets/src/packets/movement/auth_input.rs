//! What a client sends every tick.

use wire_core::Wire;

use super::InputSet;
use super::input::InputList;
use crate::inventory::{PackedItemUse, StackRequest};
use crate::player::ActionKind;
use crate::{BlockPos, Rotation, UniqueId, Vec2, Vec3};

/// The player's input and predicted position. Sent by the client 20 times a second.
///
/// A server that accepts the position sends nothing back. One that doesn't answers with a
/// [`CorrectPlayerMovePrediction`](super::CorrectPlayerMovePrediction).
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlayerAuthInput {
    /// Where the player looked as the tick began.
    pub rotation: Rotation,
    /// Where the client has the player's eyes after this tick, 1.62 above the feet. While the player steers a boat or a
    /// horse, it is the vehicle's position.
    ///
    /// Check it before you use it: even an honest client can send NaN or infinity just after a teleport.
    pub position: Vec3,
    /// Where the player wants to go, relative to their yaw: `x` is sideways and `y` forwards, each from -1 to 1.
    /// Sneaking or using an item makes it shorter. Sources disagree on which side a positive `x` is.
    pub move_vector: Vec2,
    /// In degrees. In practice it repeats the yaw of `rotation`.
    pub head_yaw: f32,
    #[wire(magic(1u8, until = 2193), visit(via = InputList, when = inputs.depends_on_version()))]
    pub inputs: InputSet,
    pub input_mode: InputMode,
    pub play_mode: PlayMode,
    /// On a touch screen, only `Classic` has direction buttons. The others steer with `analog_move_vector`.
    pub interaction_model: InteractionModel,
    /// Where the player aims when they hit or use something. It differs from `rotation` only under a custom camera or
    /// in VR.
    pub interact_rotation: Rotation,
    /// The client's own count of ticks. The server puts the last one that it has handled into its packets about this
    /// player, so that the client can apply them at that point of its history.
    #[wire(varuint)]
    pub tick: u64,
    /// What the client predicts for the end of the tick, in blocks a tick. Like `position`, it is that of the vehicle
    /// while the player steers one.
    pub velocity: Vec3,
    /// It comes with [`PerformItemInteraction`](super::Input::PerformItemInteraction), when the player breaks a block
    /// and the server doesn't control block breaking. Other uses come in an `InventoryTransaction`.
    #[wire(magic(1u8, until = 2193), optional)]
    pub item_use: Option<Box<PackedItemUse>>,
    /// It comes with [`PerformItemStackRequest`](super::Input::PerformItemStackRequest), as when mining wears a tool.
    /// Answer it with an `ItemStackResponse`, like any other request.
    #[wire(magic(1u8, until = 2193), optional)]
    pub stack_request: Option<Box<StackRequest>>,
    /// The steps of mining in this tick. They come with [`PerformBlockActions`](super::Input::PerformBlockActions).
    #[wire(magic(1u8, until = 2193), optional, range = ..=100)]
    pub block_actions: Option<Vec<BlockAction>>,
    /// It comes with [`IsInClientPredictedVehicle`](super::Input::IsInClientPredictedVehicle), while the player steers
    /// a boat or a horse.
    #[wire(magic(1u8, until = 2193), optional)]
    pub vehicle_rotation: Option<Rotation>,
    /// The vehicle that `position` belongs to. Just after the player changes vehicles, it may not be the one that the
    /// server has them in.
    #[wire(magic(1u8, until = 2193), optional)]
    pub predicted_vehicle: Option<UniqueId>,
    /// The tilt of a gamepad's stick or a touch screen's joystick, with `y` forwards. Those don't set the inputs `Up`,
    /// `Down`, `Left` and `Right`.
    pub analog_move_vector: Vec2,
    /// The direction in which the camera points, on the world's axes and of length 1.
    pub camera_orientation: Vec3,
    /// What `move_vector` was before sneaking, flying or an input lock changed it.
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
    /// A keyboard and a mouse.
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
    /// It means nothing for `StopDestroyBlock`, and neither does `face`.
    pub position: BlockPos,
    /// The side that is hit, from 0 to 5: down, up, north, south, west, east.
    #[wire(varint)]
    pub face: i32,
}
