//! Sounds and music.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod effect;
mod online;

pub use effect::{
    ClientboundUpdateSoundData, LevelSoundEvent, PlaySound, RecordStarted, SoundFade, SoundUpdate, StopSound,
};
pub use online::{
    AudioContent, AudioKind, ClientboundMusicPlaybackFailure, ClientboundOnlineMusicPlaybackResponse,
    ClientboundPlayAudioContent, PlaybackFailure, PlaybackState, ServerboundRegisterAudioContent,
    ServerboundRequestOnlineMusicPlayback,
};
