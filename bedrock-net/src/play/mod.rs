//! What a server keeps for a player who has spawned: the terrain and the others that it sees, its items, and what it does.

mod interaction;
mod inventory;
mod moving_view;
mod roster;

pub use interaction::Interaction;
pub(crate) use inventory::empty_contents;
pub use inventory::{Inventory, InventoryOutcome};
pub use moving_view::{MovingView, ViewStep};
pub use roster::{Roster, RosterMember};
