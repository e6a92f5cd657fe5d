//! Actors: every player, mob, item and projectile in the world.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod attribute;
mod data;
mod event;
mod flag;
mod ids;
mod key;
mod kind;
mod link;
mod property;
mod spawn;
mod value;

pub use attribute::{Attribute, EffectAction, MobEffect, Modifier, UpdateAttributes};
pub use data::{ActorData, DataEntry, SetActorData};
pub use event::{ActorEvent, ActorEventKind, Animate, AnimateAction, AnimateEntity, SwingSource};
pub(crate) use flag::SplitFlags;
pub use flag::{ActorFlag, ActorFlags};
pub use key::DataKey;
pub use kind::ActorType;
pub use link::{BlockSeat, Link, LinkKind, SeatPose, SetActorLink, SetPassengerOfBlock};
pub use property::{
    ChangeMobProperty, FloatProperty, IntProperty, PlayerUpdateEntityOverrides, Properties, PropertyOverride,
    SyncActorProperty,
};
pub use spawn::{
    AddActor, AddItemActor, AddPainting, AddPlayer, AvailableActorIdentifiers, InitialAttribute, RemoveActor,
    SpawnExperienceOrb, TakeItemActor,
};
pub use value::{DataType, DataValue};
