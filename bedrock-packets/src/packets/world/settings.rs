//! The settings of a world.

use wire_core::{Str, Wire};

use super::GameRule;
use crate::education::SharedResource;
use crate::player::PermissionLevel;
use crate::{BlockPos, Dimension};

/// The settings of a world, as [`StartGame`](super::StartGame) gives them.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LevelSettings {
    /// Every client can read it, so a server that keeps its seed secret sends any other number.
    pub seed: u64,
    pub spawn: SpawnSettings,
    pub generator: Generator,
    /// The world's mode, which applies to each player whose own is `GameMode::Default`.
    pub game_mode: GameMode,
    /// In a hardcore world, a player who dies can't respawn.
    pub is_hardcore: bool,
    pub difficulty: Difficulty,
    /// Compasses point to it. The player appears at the `position` of `StartGame`, wherever this is.
    pub spawn_position: BlockPos,
    pub achievements_disabled: bool,
    pub editor_world_type: EditorWorldType,
    pub is_created_in_editor: bool,
    pub is_exported_from_editor: bool,
    #[wire(since = 2225)]
    pub editor_migration_version: EditorMigrationVersion,
    /// The time of day, in ticks, while the game rule `dodaylightcycle` is off.
    #[wire(varint)]
    pub day_cycle_stop_time: i32,
    pub education_offer: EducationOffer,
    /// Turns on the blocks and actors of Education Edition, such as those for chemistry.
    pub education_features_enabled: bool,
    pub education_product_id: Str,
    /// How hard it rains, from 0 to 1. Later changes are a `LevelEvent`.
    pub rain_level: f32,
    /// How strong the thunderstorm is, from 0 to 1. It darkens the sky even without rain.
    pub lightning_level: f32,
    pub has_confirmed_platform_locked_content: bool,
    /// A server always sets it.
    pub is_multiplayer: bool,
    pub lan_broadcast: bool,
    /// It matters only in a world that a player hosts, where `Nobody` disables the button for inviting friends.
    pub xbox_live_broadcast: Audience,
    pub platform_broadcast: Audience,
    /// Without it the player can run no command at all, whatever their permissions.
    pub commands_enabled: bool,
    /// Whether players must accept the world's resource packs to join.
    pub texture_packs_required: bool,
    /// The client needs only the rules that it acts on itself, such as `showcoordinates`. `GameRulesChanged` changes
    /// them later.
    pub game_rules: Vec<GameRule>,
    pub experiments: Experiments,
    /// It only records how the world was created. The client does nothing with it.
    pub bonus_chest: bool,
    /// Leave it off: the client would give itself a map that the server doesn't know of.
    pub start_with_map: bool,
    /// The rank that players have when they join. `UpdateAbilities` sets that of one player.
    pub default_permission: PermissionLevel,
    /// The server's simulation distance, in chunks. It isn't the view distance, which `ChunkRadiusUpdated` grants.
    pub chunk_tick_range: i32,
    /// A locked pack can't be taken off the world, as is common in those from the Marketplace.
    pub has_locked_behavior_pack: bool,
    pub has_locked_resource_pack: bool,
    /// A server leaves it off.
    pub is_from_locked_template: bool,
    pub use_msa_gamertags_only: bool,
    /// A server leaves it off.
    pub is_from_world_template: bool,
    /// Whether the world's template forbids changes to its settings. Mojang says that a server leaves it off.
    pub is_world_template_option_locked: bool,
    /// Keeps the villagers from before the Village & Pillage update, for old Marketplace worlds.
    pub only_spawn_v1_villagers: bool,
    /// Whether skins from the character creator are turned off.
    pub persona_disabled: bool,
    pub custom_skins_disabled: bool,
    /// Whether emotes go without the line of chat that announces them.
    pub emote_chat_muted: bool,
    /// The release whose vanilla content applies, or `*` for the client's own.
    pub base_game_version: Str,
    /// The size of a world whose generator is `Legacy`, as is `limited_world_depth`. An endless world can leave both 0.
    pub limited_world_width: i32,
    pub limited_world_depth: i32,
    /// Whether the Nether is the one that game 1.16 brought.
    pub new_nether: bool,
    pub education_resource: SharedResource,
    /// A server leaves it `None`.
    #[wire(optional)]
    pub force_experimental_gameplay: Option<bool>,
    pub chat_restriction: ChatRestriction,
    /// Whether the player's clicks pass by other players, as if they weren't there.
    pub disable_player_interactions: bool,
    pub editor_connection_policy: EditorConnectionPolicy,
    /// Whether, in an editor world, a block drops its items when it is destroyed by no actor.
    pub allow_anonymous_editor_drops: bool,
}

impl Default for LevelSettings {
    fn default() -> Self {
        Self {
            seed: 0,
            spawn: SpawnSettings::default(),
            generator: Generator::Flat,
            game_mode: GameMode::Survival,
            is_hardcore: false,
            difficulty: Difficulty::Normal,
            spawn_position: BlockPos::new(0, 64, 0),
            achievements_disabled: true,
            editor_world_type: EditorWorldType::NonEditor,
            is_created_in_editor: false,
            is_exported_from_editor: false,
            editor_migration_version: EditorMigrationVersion::Legacy,
            day_cycle_stop_time: 0,
            education_offer: EducationOffer::None,
            education_features_enabled: false,
            education_product_id: Str::new(),
            rain_level: 0.0,
            lightning_level: 0.0,
            has_confirmed_platform_locked_content: false,
            is_multiplayer: true,
            lan_broadcast: true,
            xbox_live_broadcast: Audience::Public,
            platform_broadcast: Audience::Public,
            commands_enabled: true,
            texture_packs_required: false,
            game_rules: Vec::new(),
            experiments: Experiments::default(),
            bonus_chest: false,
            start_with_map: false,
            default_permission: PermissionLevel::Member,
            chunk_tick_range: 4,
            has_locked_behavior_pack: false,
            has_locked_resource_pack: false,
            is_from_locked_template: false,
            use_msa_gamertags_only: false,
            is_from_world_template: false,
            is_world_template_option_locked: false,
            only_spawn_v1_villagers: false,
            persona_disabled: false,
            custom_skins_disabled: false,
            emote_chat_muted: false,
            base_game_version: Str::from_static("*"),
            limited_world_width: 0,
            limited_world_depth: 0,
            new_nether: true,
            education_resource: SharedResource::default(),
            force_experimental_gameplay: None,
            chat_restriction: ChatRestriction::None,
            disable_player_interactions: false,
            editor_connection_policy: EditorConnectionPolicy::MatchWorldType,
            allow_anonymous_editor_drops: false,
        }
    }
}

/// The biome and the dimension in which players spawn.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SpawnSettings {
    pub biome_kind: SpawnBiomeKind,
    /// A name such as `plains`. It may be empty when `biome_kind` is `Default`.
    pub biome_name: Str,
    /// The dimension that the joining player is in, and so the one whose chunks must follow.
    pub dimension: Dimension,
}

/// Whether the spawn biome is the game's choice, or named.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i16), visit)]
#[non_exhaustive]
pub enum SpawnBiomeKind {
    #[default]
    #[wire(tag = 0)]
    Default,
    #[wire(tag = 1)]
    UserDefined,
    #[wire(other)]
    Other(i16),
}

/// The experimental features of a world.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Experiments {
    #[wire(len = u32)]
    pub toggles: Vec<Experiment>,
    /// Whether the world has ever had an experiment on, even if it has none now.
    pub ever_toggled: bool,
}

/// One experimental feature.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Experiment {
    /// The game's key for it, such as `upcoming_creator_features`.
    pub name: Str,
    pub enabled: bool,
}

/// How a player plays.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum GameMode {
    #[wire(tag = -1)]
    Undefined,
    #[default]
    #[wire(tag = 0)]
    Survival,
    #[wire(tag = 1)]
    Creative,
    #[wire(tag = 2)]
    Adventure,
    /// Whatever the world's mode is.
    #[wire(tag = 5)]
    Default,
    #[wire(tag = 6)]
    Spectator,
    #[wire(other)]
    Other(i32),
}

/// How dangerous a world is.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum Difficulty {
    #[default]
    #[wire(tag = 0)]
    Peaceful,
    #[wire(tag = 1)]
    Easy,
    #[wire(tag = 2)]
    Normal,
    #[wire(tag = 3)]
    Hard,
    #[wire(tag = 5)]
    Unknown,
    #[wire(other)]
    Other(i32),
}

/// What makes a dimension's terrain. The client draws the horizon by it.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum Generator {
    /// An old world of limited size. The client draws no chunks past its edge.
    #[default]
    #[wire(tag = 0)]
    Legacy,
    /// An ordinary endless world.
    #[wire(tag = 1)]
    Overworld,
    #[wire(tag = 2)]
    Flat,
    #[wire(tag = 3)]
    Nether,
    #[wire(tag = 4)]
    TheEnd,
    #[wire(tag = 5)]
    Void,
    #[wire(tag = 6)]
    Undefined,
    #[wire(other)]
    Other(i32),
}

/// What a world has to do with the editor.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum EditorWorldType {
    #[default]
    #[wire(tag = 0)]
    NonEditor,
    #[wire(tag = 1)]
    EditorProject,
    #[wire(tag = 2)]
    EditorTestLevel,
    #[wire(tag = 3)]
    EditorRealmsUpload,
    #[wire(other)]
    Other(i32),
}

/// The last change of format that an editor world went through.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i8), visit)]
#[non_exhaustive]
pub enum EditorMigrationVersion {
    #[default]
    #[wire(tag = 0)]
    Legacy,
    #[wire(tag = 1)]
    EditorAchievements,
    #[wire(other)]
    Other(i8),
}

/// Whether editor clients, ordinary ones or both may join.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum EditorConnectionPolicy {
    #[default]
    #[wire(tag = 0)]
    MatchWorldType,
    #[wire(tag = 1)]
    EditorOnly,
    #[wire(tag = 2)]
    VanillaOnly,
    #[wire(tag = 3)]
    Mixed,
    #[wire(other)]
    Other(i32),
}

/// The region of an Education Edition licence.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum EducationOffer {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    RestOfWorld,
    #[wire(tag = 2)]
    ChinaDeprecated,
    #[wire(other)]
    Other(u32),
}

/// Who can see a world and join it.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum Audience {
    #[default]
    #[wire(tag = 0)]
    Nobody,
    #[wire(tag = 1)]
    InviteOnly,
    #[wire(tag = 2)]
    FriendsOnly,
    #[wire(tag = 3)]
    FriendsOfFriends,
    #[wire(tag = 4)]
    Public,
    #[wire(other)]
    Other(i32),
}

/// Whether players can chat.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum ChatRestriction {
    #[default]
    #[wire(tag = 0)]
    None,
    /// The chat can be opened, but messages go nowhere.
    #[wire(tag = 1)]
    Dropped,
    #[wire(tag = 2)]
    Disabled,
    #[wire(other)]
    Other(u8),
}
