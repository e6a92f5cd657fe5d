//! Where actors are, and how players move.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod actor;
mod auth_input;
mod input;
mod player;

pub use actor::{
    Boost, MotionPredictionHints, MoveActorAbsolute, MoveActorDelta, MoveFlags, MovementEffect,
    SetActorMotion,
};
pub use auth_input::{BlockAction, InputMode, InteractionModel, PlayMode, PlayerAuthInput};
pub use input::{Input, InputSet, Inputs};
pub use player::{
    ClientMovementPredictionSync, ClientboundControlSchemeSet, ControlScheme, CorrectPlayerMovePrediction,
    InputLocks, MoveMode, MovePlayer, ServerPlayerPostMovePosition, Subject, Teleport,
    UpdateClientInputLocks,
};
