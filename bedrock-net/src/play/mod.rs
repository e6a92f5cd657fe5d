//! What a server keeps for a player who has spawned: its view of the terrain, its items, and what it does with them.

mod interaction;
mod inventory;
mod moving_view;

pub use interaction::Interaction;
pub(crate) use inventory::empty_contents;
pub use inventory::{Inventory, Outcome};
pub use moving_view::{MovingView, ViewStep};
