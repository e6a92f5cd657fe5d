//! The shapes that decide which faces of blocks hide one another.

use wire_core::{Blob, Str, Wire};

/// Defines the shapes by which blocks hide their neighbours' faces. Sent by the server before `StartGame`.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct VoxelShapes {
    pub shapes: Vec<VoxelShape>,
    /// Each name with its index in `shapes`.
    pub names: Vec<(Str, u16)>,
    pub custom_shape_count: u16,
}

/// A shape, as the filled cells of an uneven grid.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct VoxelShape {
    #[wire(range = ..=127)]
    pub x_size: u8,
    #[wire(range = ..=127)]
    pub y_size: u8,
    #[wire(range = ..=127)]
    pub z_size: u8,
    /// One bit for each cell.
    #[wire(range = ..=256_048)]
    pub cells: Blob,
    /// Where the grid's planes lie.
    #[wire(range = 1..=128)]
    pub x_coordinates: Vec<f32>,
    #[wire(range = 1..=128)]
    pub y_coordinates: Vec<f32>,
    #[wire(range = 1..=128)]
    pub z_coordinates: Vec<f32>,
}
