//! Containers that belong to no block or actor.

use wire_core::{Str, Wire};

use super::ContainerId;
use crate::item::ItemStack;

/// Opens a container that belongs to no block or actor, with its contents. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct VirtualContainerOpen {
    #[wire(as = u8)]
    pub container: ContainerId,
    /// By which a [`VirtualContainerClose`] refers to it.
    #[wire(varuint, range = 1..)]
    pub session: u64,
    #[wire(range = ..=256)]
    pub title: Str,
    #[wire(range = 1..=54)]
    pub slots: Vec<ItemStack>,
}

impl Default for VirtualContainerOpen {
    fn default() -> Self {
        Self { container: ContainerId::default(), session: 1, title: Str::new(), slots: Vec::new() }
    }
}

/// A step of closing a virtual container. Both sides send it in turn.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct VirtualContainerClose {
    #[wire(varuint, range = 1..)]
    pub session: u64,
    pub step: CloseStep,
    pub cause: CloseCause,
}

impl Default for VirtualContainerClose {
    fn default() -> Self {
        Self { session: 1, step: CloseStep::default(), cause: CloseCause::default() }
    }
}

/// How far the closing of a virtual container is.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum CloseStep {
    /// The server asks the client to close it. This step is optional.
    #[default]
    #[wire(tag = 0)]
    Request,
    /// The client has closed it.
    #[wire(tag = 1)]
    Closed,
    /// The server has finished the requests that were pending.
    #[wire(tag = 2)]
    Confirmed,
    #[wire(other)]
    Other(u8),
}

/// Why a virtual container closes.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum CloseCause {
    #[default]
    #[wire(tag = 0)]
    Unknown,
    #[wire(tag = 1)]
    UserClosed,
    #[wire(tag = 2)]
    ServerRequested,
    #[wire(tag = 3)]
    UserBusy,
    #[wire(tag = 4)]
    ClientNotReady,
    #[wire(tag = 5)]
    InvalidContents,
    #[wire(tag = 6)]
    UiCreationFailed,
    #[wire(tag = 7)]
    UiCancelled,
    #[wire(other)]
    Other(u8),
}
