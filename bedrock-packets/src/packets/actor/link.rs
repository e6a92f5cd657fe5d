//! Actors that ride.

use uuid::Uuid;
use wire_core::Wire;

use crate::encoding::UuidHalves;
use crate::{BlockPos, UniqueId, Vec3};

/// Mounts or dismounts an actor. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetActorLink {
    pub link: Link,
}

/// One actor riding another.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Link {
    pub vehicle: UniqueId,
    pub rider: UniqueId,
    pub kind: LinkKind,
    /// Set it when the rider must get off at once, as when the vehicle dies.
    pub is_immediate: bool,
    /// Whether the rider chose to get on or off, as a player usually does.
    pub by_rider: bool,
    pub vehicle_angular_velocity: f32,
}

/// How an actor rides.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum LinkKind {
    /// It dismounts.
    #[default]
    #[wire(tag = 0)]
    None,
    /// It steers.
    #[wire(tag = 1)]
    Riding,
    /// It rides along and doesn't steer, as in the back of a boat.
    #[wire(tag = 2)]
    Passenger,
    #[wire(other)]
    Other(u8),
}

/// Seats an actor on a block, or with `None` lets it get up.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetPassengerOfBlock {
    pub passenger: UniqueId,
    #[wire(optional)]
    pub seat: Option<BlockSeat>,
}

/// Where and how an actor sits on a block.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct BlockSeat {
    pub position: BlockPos,
    pub offset: Vec3,
    #[wire(range = 0.0..=360.0)]
    pub rotation: f32,
    #[wire(range = 0.0..=360.0)]
    pub rotation_limit: f32,
    pub pose: SeatPose,
    /// It stands for the type of the block. How it is made isn't known.
    #[wire(since = 2259)]
    pub block_type: u64,
    #[wire(with = UuidHalves, since = 2259, visit(skip))]
    pub pack: Uuid,
}

/// The pose of an actor on a block.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum SeatPose {
    #[default]
    #[wire(tag = 0)]
    Standing,
    #[wire(tag = 1)]
    Riding,
    #[wire(tag = 2)]
    Laying,
    #[wire(other)]
    Other(u8),
}
