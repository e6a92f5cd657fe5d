//! Lines, boxes and text drawn in the world.

use wire_core::{Str, Wire};

use crate::{Color, Dimension, UniqueId, Vec2, Vec3};

/// Draws, changes or removes shapes in the world. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PrimitiveShapes {
    #[wire(range = ..=1_048_576)]
    pub shapes: Vec<Shape>,
}

/// A shape in the world. A field that is `None` stays as it was.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Shape {
    #[wire(varuint)]
    pub id: u64,
    /// `None` removes the shape.
    #[wire(optional)]
    pub kind: Option<ShapeKind>,
    #[wire(optional)]
    pub position: Option<Vec3>,
    #[wire(optional)]
    pub scale: Option<f32>,
    #[wire(optional)]
    pub rotation: Option<Vec3>,
    #[wire(optional)]
    pub seconds_left: Option<f32>,
    #[wire(optional)]
    pub max_render_distance: Option<f32>,
    #[wire(optional)]
    pub color: Option<Color>,
    #[wire(optional)]
    pub dimension: Option<Dimension>,
    #[wire(optional)]
    pub attached_to: Option<UniqueId>,
    pub geometry: Geometry,
}

/// What a [`Shape`] is.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum ShapeKind {
    #[default]
    #[wire(tag = 0)]
    Line,
    #[wire(tag = 1)]
    Box,
    #[wire(tag = 2)]
    Sphere,
    #[wire(tag = 3)]
    Circle,
    #[wire(tag = 4)]
    Text,
    #[wire(tag = 5)]
    Arrow,
    #[wire(tag = 6)]
    Cylinder,
    #[wire(tag = 7)]
    Pyramid,
    #[wire(tag = 8)]
    Ellipsoid,
    #[wire(tag = 9)]
    Cone,
    #[wire(other)]
    Other(u8),
}

/// What only one kind of [`Shape`] has.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum Geometry {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Arrow(Arrow),
    #[wire(tag = 2)]
    Text(Label),
    /// With its size.
    #[wire(tag = 3)]
    Box(Vec3),
    /// With its end.
    #[wire(tag = 4)]
    Line(Vec3),
    /// A sphere or a circle, with its number of segments.
    #[wire(tag = 5)]
    Sphere(u8),
    #[wire(tag = 6)]
    Cylinder(Cylinder),
    #[wire(tag = 7)]
    Pyramid(Pyramid),
    #[wire(tag = 8)]
    Ellipsoid(Ellipsoid),
    #[wire(tag = 9)]
    Cone(Cone),
}

/// An arrow from the shape's position.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Arrow {
    #[wire(optional)]
    pub end: Option<Vec3>,
    #[wire(optional)]
    pub head_length: Option<f32>,
    #[wire(optional)]
    pub head_radius: Option<f32>,
    #[wire(optional)]
    pub segments: Option<u8>,
}

/// Text that floats in the world.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Label {
    pub text: Str,
    pub use_rotation: bool,
    #[wire(optional)]
    pub background_color: Option<Color>,
    #[wire(since = 2193)]
    pub line_gap_height: f32,
    pub depth_test: bool,
    pub show_backface: bool,
    pub show_text_backface: bool,
}

/// A cylinder.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Cylinder {
    pub radius_x: Vec2,
    pub radius_z: Vec2,
    pub height: f32,
    pub segments: u8,
}

impl Default for Cylinder {
    fn default() -> Self {
        Self { radius_x: Vec2::default(), radius_z: Vec2::default(), height: 0.0, segments: 20 }
    }
}

/// A pyramid.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Pyramid {
    pub width: f32,
    #[wire(optional)]
    pub depth: Option<f32>,
    pub height: f32,
}

/// An ellipsoid.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Ellipsoid {
    pub radii: Vec3,
    pub segments_per_axis: u8,
}

impl Default for Ellipsoid {
    fn default() -> Self {
        Self { radii: Vec3::default(), segments_per_axis: 20 }
    }
}

/// A cone.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Cone {
    pub radii: Vec2,
    pub height: f32,
    pub segments: u8,
}

impl Default for Cone {
    fn default() -> Self {
        Self { radii: Vec2::default(), height: 0.0, segments: 20 }
    }
}
