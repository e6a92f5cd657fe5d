//! Attributes such as health, and status effects.

use wire_core::{Str, Wire};

use crate::RuntimeId;

/// Sets attributes of an actor, such as its health or speed. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateAttributes {
    pub actor: RuntimeId,
    /// Attributes that are left out keep their values.
    pub attributes: Vec<Attribute>,
    /// For the client's own player or their vehicle, the `tick` of the last `PlayerAuthInput` that the server has
    /// handled. For any other actor it is 0.
    #[wire(varuint)]
    pub tick: u64,
}

/// An attribute, with its range and what modifies it.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Attribute {
    pub min: f32,
    /// For health, it sets how many hearts the player has room for.
    pub max: f32,
    /// Health and hunger count half icons, so 20 is a full bar. A player who walks has a movement of 0.1, and
    /// experience goes from 0 to 1 within a level.
    pub value: f32,
    pub default_min: f32,
    pub default_max: f32,
    /// What the attribute is when nothing has changed it, such as 20 for a player's health.
    pub default_value: f32,
    /// One of the game's own names, such as `minecraft:health`, `minecraft:absorption`, `minecraft:movement`,
    /// `minecraft:player.hunger`, `minecraft:player.level` or `minecraft:player.experience`.
    pub name: Str,
    /// The list may be empty: a server can put the result straight into `value`.
    pub modifiers: Vec<Modifier>,
}

impl Default for Attribute {
    fn default() -> Self {
        Self {
            min: 0.0,
            max: f32::MAX,
            value: 0.0,
            default_min: 0.0,
            default_max: f32::MAX,
            default_value: 0.0,
            name: Str::new(),
            modifiers: Vec::new(),
        }
    }
}

/// A change to an attribute that can be taken back, such as the speed of sprinting.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Modifier {
    pub id: Str,
    pub name: Str,
    pub amount: f32,
    /// How `amount` is applied: 0 adds, 1 multiplies the base, 2 multiplies the total, and 3 caps.
    pub operation: i32,
    /// What is changed: 0 is the attribute's minimum, 1 its maximum, and 2 its value.
    pub operand: i32,
    pub is_serializable: bool,
}

/// Adds, changes or removes a status effect. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MobEffect {
    pub actor: RuntimeId,
    pub action: EffectAction,
    #[wire(varint)]
    pub effect: i32,
    /// The level, less one.
    #[wire(varint)]
    pub amplifier: i32,
    pub show_particles: bool,
    /// In ticks; -1 is for ever.
    #[wire(varint)]
    pub duration: i32,
    #[wire(varuint)]
    pub tick: u64,
    pub is_ambient: bool,
}

impl Default for MobEffect {
    fn default() -> Self {
        Self {
            actor: RuntimeId::default(),
            action: EffectAction::Add,
            effect: 0,
            amplifier: 0,
            show_particles: false,
            duration: 0,
            tick: 0,
            is_ambient: false,
        }
    }
}

/// What a [`MobEffect`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum EffectAction {
    #[default]
    #[wire(tag = 0)]
    Invalid,
    #[wire(tag = 1)]
    Add,
    #[wire(tag = 2)]
    Update,
    #[wire(tag = 3)]
    Remove,
    #[wire(other)]
    Other(u8),
}
