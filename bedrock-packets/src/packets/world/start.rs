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
    /// The player's id in `UpdateAbilities`, `PlayerList` and links. A server may use the same number as for
    /// `runtime_id`.
    pub unique_id: UniqueId,
    /// The player's id in later packets. It must not be 0.
    pub runtime_id: RuntimeId,
    /// The player's own mode. With `GameMode::Default`, that of the world in `settings` applies.
    pub game_mode: GameMode,
    /// Where the player's eyes are, 1.62 above the feet.
    pub position: Vec3,
    pub rotation: Rotation,
    pub settings: LevelSettings,
    /// The official server gives the name of the world's folder. Other servers leave it empty or repeat `level_name`.
    pub level_id: Str,
    /// The pause screen shows it above the list of players. No later packet changes it.
    pub level_name: Str,
    /// The Marketplace template that the world was made from. A server leaves it empty.
    pub template_content_id: Str,
    /// Whether this is the game's free trial, whose time is limited.
    pub is_trial: bool,
    pub movement: MovementSettings,
    /// The age of the world, in ticks. The time of day is set by `SetTime`.
    pub current_tick: u64,
    /// It seeds the offers of enchanting tables. A server that sends its own offers can leave it 0.
    #[wire(varint)]
    pub enchantment_seed: i32,
    /// The blocks that the client doesn't have built in. Unless block ids are hashes, each one shifts the ids of other
    /// blocks.
    pub custom_blocks: Vec<CustomBlock>,
    /// A UUID that names this session of play. It may be empty.
    pub correlation_id: Str,
    /// Whether the client moves items on its screens with `ItemStackRequest`, and not with the older
    /// `InventoryTransaction`. Mojang plans to require it.
    pub server_authoritative_inventory: bool,
    /// It goes into Mojang's telemetry, and may name your own software and its version. By default it is the oldest
    /// game release that is supported.
    pub server_version: Str,
    /// Defines the actor properties of `minecraft:player`, as `SyncActorProperty` does for other types. It may be an
    /// empty compound.
    pub player_properties: RawNbt,
    /// A checksum of the server's block states. The client leaves if its own differs; 0 skips the check.
    pub block_registry_checksum: u64,
    /// It is nil unless the world was made from a template.
    #[wire(with = UuidHalves, visit(skip))]
    pub world_template_id: Uuid,
    /// Whether the client generates terrain too, so that the server needn't send all of it. Leave it off unless your
    /// terrain is what the game would generate.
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
    /// How many ticks the client keeps, to replay them after a correction. It should cover the longest round trip; the
    /// official server sends 40.
    #[wire(varint)]
    pub rewind_history_size: i32,
    /// If set, the client reports a broken block as the block action `PredictDestroyBlock`, for the server to check.
    /// Otherwise it sends an item use of the kind `Destroy`.
    pub server_authoritative_block_breaking: bool,
}

/// A block that a pack adds.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CustomBlock {
    /// The block's identifier, with its namespace.
    pub name: Str,
    /// A compound with the block's components and the states that it can have.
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
