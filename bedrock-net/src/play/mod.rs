//! What a server keeps for a player who has spawned: the terrain and the others that it sees, its items, and what it does.

mod interaction;
mod inventory;
mod moving_view;
mod roster;

use bedrock_packets::Vec3;
pub use interaction::Interaction;
pub(crate) use inventory::slots;
pub use inventory::{Inventory, InventoryOutcome};
pub use moving_view::{MovingView, ViewStep};
pub use roster::{Roster, RosterMember};

/// Moves give the place of a player's eyes, and `AddPlayer` that of its feet.
pub(crate) const EYES: Vec3 = Vec3::new(0.0, 1.62, 0.0);
