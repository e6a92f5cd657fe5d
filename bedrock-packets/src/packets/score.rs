//! Scoreboards.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

use wire_core::{Str, Wire};

use crate::UniqueId;
use crate::types::version::GAME_1_26_44;

/// Shows an objective. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetDisplayObjective {
    /// `sidebar`, `list` or `belowname`.
    pub slot: Str,
    pub objective: Str,
    pub display_name: Str,
    /// The game has only `dummy`.
    pub criteria: Str,
    pub sort_order: SortOrder,
}

impl Default for SetDisplayObjective {
    fn default() -> Self {
        Self {
            slot: Str::from_static("sidebar"),
            objective: Str::new(),
            display_name: Str::new(),
            criteria: Str::from_static("dummy"),
            sort_order: SortOrder::default(),
        }
    }
}

/// The order of an objective's lines.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum SortOrder {
    #[default]
    #[wire(tag = 0)]
    Ascending,
    #[wire(tag = 1)]
    Descending,
    #[wire(other)]
    Other(i32),
}

/// Removes an objective and its scores. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RemoveObjective {
    pub objective: Str,
}

/// Sets or removes lines of objectives. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetScore {
    pub changes: Vec<ScoreChange>,
}

/// One line of an objective.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), ignore_case, visit)]
#[non_exhaustive]
pub enum ScoreChange {
    #[wire(tag = 0, magic("remove"))]
    Remove(RemovedScore),
    #[wire(tag = 1, magic("changeplayer"))]
    Player(ActorScore),
    #[wire(tag = 2, magic("changeentity"))]
    Actor(ActorScore),
    #[wire(tag = 3, magic("changefakeplayer"))]
    Named(NamedScore),
}

impl Default for ScoreChange {
    fn default() -> Self {
        Self::Remove(RemovedScore::default())
    }
}

/// A line to remove.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct RemovedScore {
    #[wire(varint)]
    pub id: i64,
    #[wire(magic(1u8, since = GAME_1_26_44, until = 2169), optional, range = 1..)]
    pub objective: Option<Str>,
}

/// A line that shows the name of a player or another actor.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ActorScore {
    #[wire(varint)]
    pub id: i64,
    #[wire(range = 1..)]
    pub objective: Str,
    pub score: i32,
    pub actor: UniqueId,
}

/// A line that shows any text.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct NamedScore {
    #[wire(varint)]
    pub id: i64,
    #[wire(range = 1..)]
    pub objective: Str,
    pub score: i32,
    #[wire(range = 1..)]
    pub name: Str,
}

/// Ties lines of objectives to players, or unties them. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetScoreboardIdentity {
    pub action: IdentityAction,
    pub identities: Vec<ScoreIdentity>,
}

/// What a [`SetScoreboardIdentity`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum IdentityAction {
    #[default]
    #[wire(tag = 0)]
    Update,
    #[wire(tag = 1)]
    Remove,
    #[wire(other)]
    Other(u8),
}

/// The id of a line, and its player.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ScoreIdentity {
    #[wire(varint)]
    pub id: i64,
    #[wire(optional)]
    pub player: Option<UniqueId>,
}
