//! Actors.

#![allow(missing_docs)]

use wire_core::Wire;

/// Changes an actor's data.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct SetActorData {
    pub actor: crate::RuntimeId,
    #[wire(varuint, since = crate::version::GAME_1_26_44)]
    pub tick: u64,
}
