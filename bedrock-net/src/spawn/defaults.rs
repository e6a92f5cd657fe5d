//! What a player needs in order to move, by its game mode and its permission.

use bedrock_packets::Packet;
use bedrock_packets::actor::{ActorData, ActorFlag, Attribute, SetActorData, UpdateAttributes};
use bedrock_packets::command::CommandPermission;
use bedrock_packets::player::{Abilities, AbilityLayer, PermissionLevel, PlayerAbilities, UpdateAbilities};
use bedrock_packets::world::{GameMode, StartGame};

const WALK_SPEED: f32 = 0.1;

/// The player's own, or the world's if it has none.
pub(crate) fn game_mode(start: &StartGame) -> GameMode {
    if start.game_mode == GameMode::Default { start.settings.game_mode } else { start.game_mode }
}

pub(crate) fn defaults(start: &StartGame) -> [Packet; 3] {
    let mode = game_mode(start);
    let speed = Attribute::default().with_name("minecraft:movement");
    let speed = speed.with_value(WALK_SPEED).with_default_value(WALK_SPEED);
    let abilities = abilities(mode, start.settings.default_permission).with_player(start.unique_id);
    let data = ActorData::new()
        .with_flag(ActorFlag::HasGravity, true)
        .with_flag(ActorFlag::HasCollision, mode != GameMode::Spectator)
        .with_flag(ActorFlag::Breathing, true)
        .with_flag(ActorFlag::CanClimb, true);
    [
        UpdateAttributes::default().with_actor(start.runtime_id).with_attributes([speed]).into(),
        UpdateAbilities::default().with_abilities(abilities).into(),
        SetActorData::default().with_actor(start.runtime_id).with_data(data).into(),
    ]
}

/// The game modes are as in Dragonfly, and an operator is as in PocketMine.
fn abilities(mode: GameMode, permission: PermissionLevel) -> PlayerAbilities {
    let member = AbilityLayer::default().granted;
    let flight = Abilities::MAY_FLY | Abilities::INVULNERABLE;
    let by_mode = match mode {
        GameMode::Creative => member | flight | Abilities::INSTANT_BUILD,
        GameMode::Adventure => member - Abilities::BUILD - Abilities::MINE,
        GameMode::Spectator => flight | Abilities::FLYING | Abilities::NO_CLIP,
        _ => member,
    };
    let (granted, commands) = match permission {
        PermissionLevel::Visitor => (by_mode - member, CommandPermission::Any),
        PermissionLevel::Operator => {
            (by_mode | Abilities::OPERATOR_COMMANDS | Abilities::TELEPORT, CommandPermission::GameDirectors)
        }
        _ => (by_mode, CommandPermission::Any),
    };
    PlayerAbilities::default()
        .with_permission(permission)
        .with_command_permission(commands)
        .with_layers([AbilityLayer::default().with_granted(granted)])
}
