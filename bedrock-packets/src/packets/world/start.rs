//! The packet that puts a player into a world.

use uuid::Uuid;
use wire_core::{Str, Wire};

use super::{GameMode, LevelSettings};
use crate::encoding::UuidHalves;
use crate::nbt::RawNbt;
use crate::service::JoinInfo;
use crate::{Rotation, RuntimeId, UniqueId, Vec3, Version};

/// Describes the world and the player's place in it. Sent by the server once the packs are settled.
///
/// The default is a flat survival world, with hashed block ids and a player whose ids are 1.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct StartGame {
    pub unique_id: UniqueId,
    /// The player's id in later packets. It must not be 0.
    pub runtime_id: RuntimeId,
    /// The player's own; that of the world is in `settings`.
    pub game_mode: GameMode,
    /// Of the player's eyes.
    pub position: Vec3,
    pub rotation: Rotation,
    pub settings: LevelSettings,
    pub level_id: Str,
    pub level_name: Str,
    pub template_content_id: Str,
    pub is_trial: bool,
    pub movement: MovementSettings,
    pub current_tick: u64,
    #[wire(varint)]
    pub enchantment_seed: i32,
    pub custom_blocks: Vec<CustomBlock>,
    pub correlation_id: Str,
    pub server_authoritative_inventory: bool,
    /// The game release that the server speaks. By default, the oldest that is supported.
    pub server_version: Str,
    pub player_properties: RawNbt,
    /// The client leaves if its own differs. 0 skips the check.
    pub block_registry_checksum: u64,
    #[wire(with = UuidHalves, visit(skip))]
    pub world_template_id: Uuid,
    pub client_side_generation: bool,
    /// Whether a `BlockId` is the hash of a block state. A hash changes only when its block gains or loses a state.
    pub block_ids_are_hashes: bool,
    pub server_authoritative_sound: bool,
    #[wire(optional)]
    pub join_info: Option<JoinInfo>,
    pub telemetry: TelemetryIds,
}

impl Default for StartGame {
    fn default() -> Self {
        Self {
            unique_id: UniqueId(1),
            runtime_id: RuntimeId(1),
            game_mode: GameMode::Survival,
            position: Vec3::new(0.5, 65.62, 0.5),
            rotation: Rotation::default(),
            settings: LevelSettings::default(),
            level_id: Str::new(),
            level_name: Str::from_static("World"),
            template_content_id: Str::new(),
            is_trial: false,
            movement: MovementSettings::default(),
            current_tick: 0,
            enchantment_seed: 0,
            custom_blocks: Vec::new(),
            correlation_id: Str::new(),
            server_authoritative_inventory: true,
            server_version: Str::from_static(Version::V2168.game_version()),
            player_properties: RawNbt::default(),
            block_registry_checksum: 0,
            world_template_id: Uuid::nil(),
            client_side_generation: false,
            block_ids_are_hashes: true,
            server_authoritative_sound: false,
            join_info: None,
            telemetry: TelemetryIds::default(),
        }
    }
}

/// How the server corrects a player's movement.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MovementSettings {
    /// How many ticks the client keeps, to replay them after a correction.
    #[wire(varint)]
    pub rewind_history_size: i32,
    pub server_authoritative_block_breaking: bool,
}

/// A block that a pack adds.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CustomBlock {
    pub name: Str,
    pub definition: RawNbt,
}

/// The ids that the client puts on its telemetry about this server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct TelemetryIds {
    pub server_id: Str,
    pub scenario_id: Str,
    pub world_id: Str,
    pub owner_id: Str,
}
