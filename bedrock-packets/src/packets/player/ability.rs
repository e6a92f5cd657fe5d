//! What a player may do.

use bitflags::bitflags;
use wire_core::Wire;

use crate::UniqueId;
use crate::command::CommandPermission;
use crate::world::GameMode;

/// Sets what a player may do. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateAbilities {
    pub abilities: PlayerAbilities,
}

/// A player's permissions, and abilities in layers.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerAbilities {
    /// The player's unique id, not the runtime id.
    #[wire(as = i64)]
    pub player: UniqueId,
    pub permission: PermissionLevel,
    /// The level of commands that the player may run. An ordinary player has `Any`, and `GameDirectors` or more is for
    /// operators.
    pub command_permission: CommandPermission,
    /// There should be at least a `Base` layer.
    pub layers: Vec<AbilityLayer>,
}

impl Default for PlayerAbilities {
    fn default() -> Self {
        Self {
            player: UniqueId::default(),
            permission: PermissionLevel::Member,
            command_permission: CommandPermission::default(),
            layers: vec![AbilityLayer::default()],
        }
    }
}

/// Abilities from one source. A later layer overrides those that it defines.
///
/// The default is the base layer of a player in survival, which defines them all. Any other layer should define only
/// what it changes.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AbilityLayer {
    pub kind: LayerKind,
    /// The abilities that this layer decides. It has no say on any other.
    pub defined: Abilities,
    /// Those of `defined` that the player has. One that is defined and not granted is denied.
    pub granted: Abilities,
    /// The usual value is 0.05. The player flies about ten times as many blocks a tick.
    pub fly_speed: f32,
    /// How fast a flying player rises and sinks. The usual value is 1.
    pub vertical_fly_speed: f32,
    /// The usual value is 0.1. To make a player faster, set the attribute `minecraft:movement`.
    pub walk_speed: f32,
}

impl Default for AbilityLayer {
    fn default() -> Self {
        Self {
            kind: LayerKind::default(),
            defined: Abilities::all(),
            granted: Abilities::BUILD
                | Abilities::MINE
                | Abilities::DOORS_AND_SWITCHES
                | Abilities::OPEN_CONTAINERS
                | Abilities::ATTACK_PLAYERS
                | Abilities::ATTACK_MOBS,
            fly_speed: 0.05,
            vertical_fly_speed: 1.0,
            walk_speed: 0.1,
        }
    }
}

/// The source of an [`AbilityLayer`].
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u16), visit)]
#[non_exhaustive]
pub enum LayerKind {
    #[wire(tag = 0)]
    CustomCache,
    #[default]
    #[wire(tag = 1)]
    Base,
    #[wire(tag = 2)]
    Spectator,
    #[wire(tag = 3)]
    Commands,
    #[wire(tag = 4)]
    Editor,
    #[wire(tag = 5)]
    LoadingScreen,
    #[wire(other)]
    Other(u16),
}

bitflags! {
    /// A set of abilities. The three speeds count only in [`AbilityLayer::defined`].
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[wire(le, flags(u32), visit)]
    pub struct Abilities: u32 {
        const BUILD = 1;
        const MINE = 1 << 1;
        const DOORS_AND_SWITCHES = 1 << 2;
        const OPEN_CONTAINERS = 1 << 3;
        const ATTACK_PLAYERS = 1 << 4;
        const ATTACK_MOBS = 1 << 5;
        /// Servers grant it to operators, together with a higher `command_permission`.
        const OPERATOR_COMMANDS = 1 << 6;
        const TELEPORT = 1 << 7;
        const INVULNERABLE = 1 << 8;
        /// The player is flying now. The server answers the inputs `StartFlying` and `StopFlying` by setting or
        /// clearing it.
        const FLYING = 1 << 9;
        /// The player may start to fly.
        const MAY_FLY = 1 << 10;
        /// Items aren't used up, as in creative mode. Despite its name, it isn't about speed.
        const INSTANT_BUILD = 1 << 11;
        const LIGHTNING = 1 << 12;
        const FLY_SPEED = 1 << 13;
        const WALK_SPEED = 1 << 14;
        const MUTED = 1 << 15;
        const WORLD_BUILDER = 1 << 16;
        /// The player passes through blocks. Grant `FLYING` with it, or they fall.
        const NO_CLIP = 1 << 17;
        const PRIVILEGED_BUILDER = 1 << 18;
        const VERTICAL_FLY_SPEED = 1 << 19;
    }
}

/// A player's rank, as the pause screen shows it.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i8), visit)]
#[non_exhaustive]
pub enum PermissionLevel {
    #[default]
    #[wire(tag = 0)]
    Visitor,
    #[wire(tag = 1)]
    Member,
    #[wire(tag = 2)]
    Operator,
    #[wire(tag = 3)]
    Custom,
    #[wire(other)]
    Other(i8),
}

/// Asks to change one ability. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RequestAbility {
    pub ability: Ability,
    pub value_kind: AbilityValueKind,
    pub bool_value: bool,
    pub float_value: f32,
}

/// One ability, by the index of its bit in [`Abilities`].
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum Ability {
    #[default]
    #[wire(tag = 0)]
    Build,
    #[wire(tag = 1)]
    Mine,
    #[wire(tag = 2)]
    DoorsAndSwitches,
    #[wire(tag = 3)]
    OpenContainers,
    #[wire(tag = 4)]
    AttackPlayers,
    #[wire(tag = 5)]
    AttackMobs,
    #[wire(tag = 6)]
    OperatorCommands,
    #[wire(tag = 7)]
    Teleport,
    #[wire(tag = 8)]
    Invulnerable,
    #[wire(tag = 9)]
    Flying,
    #[wire(tag = 10)]
    MayFly,
    #[wire(tag = 11)]
    InstantBuild,
    #[wire(tag = 12)]
    Lightning,
    #[wire(tag = 13)]
    FlySpeed,
    #[wire(tag = 14)]
    WalkSpeed,
    #[wire(tag = 15)]
    Muted,
    #[wire(tag = 16)]
    WorldBuilder,
    #[wire(tag = 17)]
    NoClip,
    #[wire(tag = 18)]
    PrivilegedBuilder,
    #[wire(tag = 19)]
    VerticalFlySpeed,
    #[wire(other)]
    Other(i32),
}

/// Which value of a [`RequestAbility`] counts.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum AbilityValueKind {
    #[default]
    #[wire(tag = 0)]
    Unset,
    #[wire(tag = 1)]
    Bool,
    #[wire(tag = 2)]
    Float,
    #[wire(other)]
    Other(u8),
}

/// Asks to change a player's permissions. Sent by an operator's client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RequestPermissions {
    #[wire(as = i64)]
    pub player: UniqueId,
    /// The number of a [`PermissionLevel`].
    #[wire(varint)]
    pub permission: i32,
    /// The first eight bits of [`Abilities`].
    pub abilities: u16,
}

/// Sets what the world lets the player do. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateAdventureSettings {
    pub no_attacking_mobs: bool,
    pub no_attacks_from_mobs: bool,
    pub immutable_world: bool,
    pub show_name_tags: bool,
    pub auto_jump: bool,
}

/// Sets the player's own game mode. The client sends it to ask for one.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetPlayerGameType {
    pub game_mode: GameMode,
}

/// Sets any player's game mode. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdatePlayerGameType {
    pub game_mode: GameMode,
    pub player: UniqueId,
    #[wire(varuint)]
    pub tick: u64,
}
