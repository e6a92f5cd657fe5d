//! Players: who they are, what they may do, and what they do.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod ability;
mod action;
mod list;
mod skin;
mod state;

pub use ability::{
    Abilities, Ability, AbilityLayer, AbilityValueKind, LayerKind, PermissionLevel, PlayerAbilities,
    RequestAbility, RequestPermissions, SetPlayerGameType, UpdateAbilities, UpdateAdventureSettings,
    UpdatePlayerGameType,
};
pub use action::{
    ActionKind, ActorPickRequest, Emote, EmoteFlags, EmoteList, Hand, Interact, InteractAction, PlayerAction,
};
pub use list::{ListChange, ListEntry, Location, Platform, PlayerList, PlayerLocation};
pub use skin::{
    AnimationExpression, AnimationKind, ArmSize, Image, PersonaPiece, PieceKind, PlayerSkin, Skin,
    SkinAnimation, SkinTrust, TintTarget,
};
pub use state::{
    Capture, CaptureAction, GraphicsMode, PlayerToggleArmorVisibilityRequest, PlayerVideoCapture, Respawn,
    RespawnState, SetHealth, SetLastHurtBy, SetLocalPlayerAsInitialized, UpdateClientOptions,
};
