//! Audio that comes from a service.

use wire_core::{Str, Wire};

use super::PlaySound;
use crate::types::secret::debug_without_secrets;

/// Plays audio that a client registered.
#[derive(Wire, Clone, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ClientboundPlayAudioContent {
    #[wire(range = ..=32768)]
    pub shared_metadata: Str,
    #[wire(range = ..=32768)]
    pub playback_content: Str,
    pub kind: AudioKind,
    pub sound: PlaySound,
}

debug_without_secrets!(ClientboundPlayAudioContent {
    shared_metadata: hidden,
    playback_content: hidden,
    kind,
    sound
});

/// Whether audio plays as music or as a sound.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum AudioKind {
    #[default]
    #[wire(tag = "music")]
    Music,
    #[wire(tag = "sound")]
    Sound,
    #[wire(tag = "concurrentmusic", since = 2259)]
    ConcurrentMusic,
    #[wire(other)]
    Other(Str),
}

/// Registers audio that the server can ask to be played.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerboundRegisterAudioContent {
    pub entries: Vec<AudioContent>,
}

/// A piece of audio.
#[derive(Wire, Clone, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AudioContent {
    pub id: Str,
    pub shared_metadata: Str,
    pub server_content: Str,
    pub playback_content: Str,
}

debug_without_secrets!(AudioContent {
    id,
    shared_metadata: hidden,
    server_content: hidden,
    playback_content: hidden
});

/// Asks how to play a sound event. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ServerboundRequestOnlineMusicPlayback {
    pub request_id: u32,
    #[wire(range = 1..=256)]
    pub sound_event: Str,
}

/// Answers a [`ServerboundRequestOnlineMusicPlayback`]. Sent by the server.
#[derive(Wire, Clone, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ClientboundOnlineMusicPlaybackResponse {
    pub request_id: u32,
    pub state: PlaybackState,
    /// A JWT, as is `playback_content`.
    #[wire(range = ..=32768)]
    pub shared_metadata: Str,
    #[wire(range = ..=32768)]
    pub playback_content: Str,
}

debug_without_secrets!(ClientboundOnlineMusicPlaybackResponse {
    request_id,
    state,
    shared_metadata: hidden,
    playback_content: hidden
});

/// Where a piece of music plays from, or why it doesn't play.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum PlaybackState {
    #[default]
    #[wire(tag = "local")]
    Local,
    #[wire(tag = "online")]
    Online,
    #[wire(tag = "notfound")]
    NotFound,
    #[wire(tag = "pending")]
    Pending,
    #[wire(other)]
    Other(Str),
}

/// Lists the discs that failed to play. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ClientboundMusicPlaybackFailure {
    #[wire(range = ..=28)]
    pub failures: Vec<PlaybackFailure>,
}

/// A disc that failed to play.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlaybackFailure {
    pub state: PlaybackState,
    #[wire(range = ..=65536)]
    pub description: Str,
}
