//! The sounds of the game and of its packs.

use wire_core::{Str, Wire};

use crate::types::ids::SignedBlock;
use crate::{BlockPos, RuntimeId, UniqueId, Vec3};

/// Plays a sound of a resource pack. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlaySound {
    pub name: Str,
    /// In eighths of a block.
    pub position: BlockPos,
    pub volume: f32,
    pub pitch: f32,
    #[wire(varint)]
    pub loop_count: i32,
    #[wire(since = 2193)]
    pub ignore_range: bool,
    /// By which [`ClientboundUpdateSoundData`] can change it.
    #[wire(optional)]
    pub handle: Option<u64>,
    #[wire(optional, since = 2193)]
    pub start_seconds: Option<f32>,
    #[wire(optional, since = 2259)]
    pub delay_seconds: Option<f32>,
    /// The actor that it follows.
    #[wire(optional, since = 2259)]
    pub attach_to: Option<RuntimeId>,
}

impl Default for PlaySound {
    fn default() -> Self {
        Self {
            name: Str::new(),
            position: BlockPos::default(),
            volume: 1.0,
            pitch: 1.0,
            loop_count: 0,
            ignore_range: false,
            handle: None,
            start_seconds: None,
            delay_seconds: None,
            attach_to: None,
        }
    }
}

/// Stops a sound, or all of them. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct StopSound {
    pub name: Str,
    pub stop_all: bool,
    pub stop_music: bool,
}

/// Plays one of the game's own sounds, chosen by what causes it. Either side sends it.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LevelSoundEvent {
    /// The name of what happened, such as `place` or `door.open`. To play a sound by its own name, use [`PlaySound`].
    pub event: Str,
    pub position: Vec3,
    /// It is -1 for most events. For a block's sound it is the block's id, and for a note block the instrument times
    /// 256, plus the pitch.
    #[wire(varint, visit(via = SignedBlock, when = *data != -1 && is_of_block(event)))]
    pub data: i32,
    /// The type of actor whose sound it is, such as `minecraft:zombie`, or `:` for none.
    pub actor_identifier: Str,
    /// Whether to play the sound of a young mob of that type.
    pub is_baby: bool,
    /// Whether it is as loud at any distance.
    pub is_global: bool,
    /// The actor that makes the sound, or -1 for none.
    #[wire(as = i64)]
    pub actor: UniqueId,
    #[wire(optional)]
    pub fire_position: Option<Vec3>,
}

/// Whether the sound is chosen by a block: the events that resource packs define for each kind of block.
fn is_of_block(event: &str) -> bool {
    match event.split_once('.') {
        Some(("door" | "trapdoor" | "fence_gate", "open" | "close"))
        | Some(("button" | "pressure_plate", "click_on" | "click_off"))
        | Some(("power", "on" | "off") | ("item", "use.on") | ("heavy", "step")) => true,
        _ => matches!(event, "break" | "hit" | "place" | "step" | "jump" | "fall" | "land"),
    }
}

impl Default for LevelSoundEvent {
    fn default() -> Self {
        Self {
            event: Str::new(),
            position: Vec3::default(),
            data: -1,
            actor_identifier: Str::from_static(":"),
            is_baby: false,
            is_global: false,
            actor: UniqueId(-1),
            fire_position: None,
        }
    }
}

/// Changes a sound that is playing.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ClientboundUpdateSoundData {
    pub handle: u64,
    #[wire(case(until = 2225, repeat = 7))]
    pub update: SoundUpdate,
}

/// A change to a sound that is playing.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum SoundUpdate {
    #[default]
    #[wire(tag = 0, magic(0u8, since = 2225))]
    Stop,
    #[wire(tag = 1, magic(1u8, since = 2225))]
    Volume(f32),
    #[wire(tag = 2, magic(2u8, since = 2225))]
    Pitch(f32),
    #[wire(tag = 3, magic(3u8, since = 2225))]
    Fade(SoundFade),
    /// To so many seconds from the start.
    #[wire(tag = 4, magic(4u8, since = 2225))]
    Seek(f32),
    #[wire(tag = 5, magic(5u8, since = 2225))]
    Pause,
    #[wire(tag = 6, magic(6u8, since = 2225))]
    Resume,
}

/// A gradual change of volume.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SoundFade {
    pub duration: f32,
    pub target_volume: f32,
}

/// Says that a jukebox has started to play. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RecordStarted {
    pub position: BlockPos,
    pub handle: u64,
}
