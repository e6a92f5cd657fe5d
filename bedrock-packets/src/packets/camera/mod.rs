//! The camera: presets, instructions, paths and aim assist.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod aim_assist;
mod easing;
mod instruction;
mod preset;
mod spline;

pub use aim_assist::{
    ActorPriority, AimAssistAction, AimAssistCategory, AimAssistExclusions, AimAssistPreset, CameraAimAssist,
    CameraAimAssistActorPriority, CameraAimAssistPresets, ClientAimAssistAction, ClientCameraAimAssist,
    PresetOperation, TargetMode,
};
pub use easing::Easing;
pub use instruction::{
    CameraInstruction, CameraShake, Ease, Fade, FadeColor, FadeTime, FieldOfView, PlaySpline, ProgressStep,
    RotationStep, SetCamera, ShakeAction, ShakeKind, Target,
};
pub use preset::{CameraPresets, Listener, Preset, PresetAimAssist};
pub use spline::{CameraSpline, ProgressKeyFrame, RotationKeyFrame, Spline, SplineKind};
