//! The pictures on map items.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

use wire_core::{Str, Wire};

use crate::types::grid::fills_grid;
use crate::{BlockPos, Color, Dimension, UniqueId};

/// Draws on a map, or moves its markers. A field that is `None` stays as it was.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ClientboundMapItemData {
    #[wire(visit(skip))]
    pub map: UniqueId,
    #[wire(as = u8)]
    pub dimension: Dimension,
    pub is_locked: bool,
    pub origin: BlockPos,
    #[wire(optional, range = ..=65535, visit(skip))]
    pub parent_maps: Option<Vec<UniqueId>>,
    /// A pixel covers 2 to this power of blocks each way.
    #[wire(optional)]
    pub scale: Option<i8>,
    #[wire(optional, range = ..=65535)]
    pub tracked: Option<Vec<TrackedObject>>,
    #[wire(optional, range = ..=65535)]
    pub decorations: Option<Vec<Decoration>>,
    #[wire(optional, varint)]
    pub width: Option<i32>,
    #[wire(optional, varint)]
    pub height: Option<i32>,
    #[wire(optional, varint)]
    pub start_x: Option<i32>,
    #[wire(optional, varint)]
    pub start_y: Option<i32>,
    /// `width` by `height` colours, in rows from `start_x` and `start_y`, with red in the low byte.
    #[wire(optional, range = ..=16384, rule = fills_its_area(pixels.as_deref(), *width, *height))]
    pub pixels: Option<Vec<u32>>,
}

fn fills_its_area(pixels: Option<&[u32]>, width: Option<i32>, height: Option<i32>) -> Result<(), String> {
    pixels.map_or(Ok(()), |pixels| fills_grid(pixels.len(), 1, width.unwrap_or(0), height.unwrap_or(0)))
}

/// What a marker follows.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct TrackedObject {
    pub kind: TrackedKind,
    #[wire(optional)]
    pub actor: Option<UniqueId>,
    #[wire(optional)]
    pub position: Option<BlockPos>,
}

/// Whether a marker follows an actor or a block.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i32), visit)]
#[non_exhaustive]
pub enum TrackedKind {
    #[default]
    #[wire(tag = 0)]
    Actor,
    #[wire(tag = 1)]
    BlockActor,
    #[wire(tag = 2)]
    Neither,
    #[wire(other)]
    Other(i32),
}

/// A marker on a map.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Decoration {
    pub icon: MapIcon,
    /// In sixteenths of a turn.
    pub rotation: u8,
    pub x: u8,
    pub y: u8,
    pub label: Str,
    pub color: Color,
}

/// The picture of a marker.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i8), visit)]
#[non_exhaustive]
pub enum MapIcon {
    #[default]
    #[wire(tag = 0)]
    MarkerWhite,
    #[wire(tag = 1)]
    MarkerGreen,
    #[wire(tag = 2)]
    MarkerRed,
    #[wire(tag = 3)]
    MarkerBlue,
    #[wire(tag = 4)]
    XWhite,
    #[wire(tag = 5)]
    TriangleRed,
    #[wire(tag = 6)]
    SquareWhite,
    #[wire(tag = 7)]
    MarkerSign,
    #[wire(tag = 8)]
    MarkerPink,
    #[wire(tag = 9)]
    MarkerOrange,
    #[wire(tag = 10)]
    MarkerYellow,
    #[wire(tag = 11)]
    MarkerTeal,
    #[wire(tag = 12)]
    TriangleGreen,
    #[wire(tag = 13)]
    SmallSquareWhite,
    #[wire(tag = 14)]
    Mansion,
    #[wire(tag = 15)]
    Monument,
    #[wire(tag = 16)]
    NoDraw,
    #[wire(tag = 17)]
    VillageDesert,
    #[wire(tag = 18)]
    VillagePlains,
    #[wire(tag = 19)]
    VillageSavanna,
    #[wire(tag = 20)]
    VillageSnowy,
    #[wire(tag = 21)]
    VillageTaiga,
    #[wire(tag = 22)]
    JungleTemple,
    #[wire(tag = 23)]
    WitchHut,
    #[wire(tag = 24)]
    TrialChambers,
    #[wire(tag = 25, since = 2193)]
    AbandonedCamp,
    #[wire(tag = 26, since = 2193)]
    BuriedAncientCity,
    #[wire(tag = 27, since = 2193)]
    BuriedMineshaft,
    #[wire(tag = 28, since = 2193)]
    DesertPyramid,
    #[wire(tag = 29, since = 2193)]
    WarmOceanRuins,
    #[wire(other)]
    Other(i8),
}

/// Asks for a map's picture. Sent by the client when it first sees the map.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct MapInfoRequest {
    #[wire(visit(skip))]
    pub map: UniqueId,
    #[wire(len = u32, range = ..=16384)]
    pub pixels: Vec<MapPixel>,
}

/// A pixel that the client has drawn itself.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MapPixel {
    pub color: u32,
    pub index: u16,
}

/// Locks a map in a cartography table. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MapCreateLockedCopy {
    #[wire(visit(skip))]
    pub original: UniqueId,
    #[wire(visit(skip))]
    pub copy: UniqueId,
}
