//! The properties that packs define on actors.

use wire_core::{Str, Wire};

use crate::UniqueId;
use crate::nbt::RawNbt;

/// Values of an actor's properties, each by its index in the definition of the actor's type.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Properties {
    /// Bools and enums too.
    pub ints: Vec<IntProperty>,
    pub floats: Vec<FloatProperty>,
}

/// The value of an integer, bool or enum property.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct IntProperty {
    /// The property's place in the list that [`SyncActorProperty`] gave for this type of actor.
    #[wire(varuint)]
    pub index: u32,
    #[wire(varint)]
    pub value: i32,
}

/// The value of a float property.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct FloatProperty {
    /// The property's place in the list that [`SyncActorProperty`] gave for this type of actor.
    #[wire(varuint)]
    pub index: u32,
    pub value: f32,
}

/// Defines the properties of one type of actor. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SyncActorProperty {
    pub definition: RawNbt,
}

/// Sets one property of a mob by name. Only the value of the property's own type counts.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ChangeMobProperty {
    pub actor: UniqueId,
    pub name: Str,
    pub bool_value: bool,
    pub string_value: Str,
    #[wire(varint)]
    pub int_value: i32,
    pub float_value: f32,
}

/// Makes a property of an actor differ for this player alone. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerUpdateEntityOverrides {
    pub actor: UniqueId,
    #[wire(varuint)]
    pub index: u32,
    pub update: PropertyOverride,
}

/// What happens to a player's own view of a property.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, oneof(tag = varuint), ignore_case, visit)]
#[non_exhaustive]
pub enum PropertyOverride {
    #[default]
    #[wire(tag = 0, magic("clearoverrides"))]
    ClearAll,
    #[wire(tag = 1, magic("removeoverride"))]
    Remove,
    #[wire(tag = 2, magic("setintoverride"))]
    Int(i32),
    #[wire(tag = 3, magic("setfloatoverride"))]
    Float(f32),
}
