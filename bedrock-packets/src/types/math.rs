//! Vectors, positions and colours. Their shapes are closed, so they can be written as literals.

#![allow(missing_docs, reason = "the names of coordinates say it all")]

use std::ops::{Add, Mul, Sub};

use wire_core::Wire;

/// A pair of floats, such as a direction on the ground or a size.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[wire(le, visit)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

/// A position or a motion, in blocks. `y` points up.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[wire(le, visit)]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// Where an actor or a camera looks, in degrees.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[wire(le, visit)]
pub struct Rotation {
    /// From -90, straight up, to 90.
    pub pitch: f32,
    /// 0 faces south, and 90 west.
    pub yaw: f32,
}

/// A block's position.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, visit)]
pub struct BlockPos {
    #[wire(varint)]
    pub x: i32,
    #[wire(varint)]
    pub y: i32,
    #[wire(varint)]
    pub z: i32,
}

/// A column of 16 by 16 blocks, counted in chunks.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, visit)]
pub struct ChunkPos {
    #[wire(varint)]
    pub x: i32,
    #[wire(varint)]
    pub z: i32,
}

/// A colour packed into four bytes.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, transparent, visit)]
pub struct Color(pub i32);

impl Color {
    /// Packs a colour as `0xAARRGGBB`, the order that most packets use.
    #[must_use]
    pub const fn from_argb(alpha: u8, red: u8, green: u8, blue: u8) -> Self {
        Self(i32::from_be_bytes([alpha, red, green, blue]))
    }

    /// The four bytes, high one first.
    #[must_use]
    pub const fn to_argb(self) -> [u8; 4] {
        self.0.to_be_bytes()
    }
}

impl BlockPos {
    /// The chunk that holds the block.
    #[must_use]
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos { x: self.x >> 4, z: self.z >> 4 }
    }
}

macro_rules! vectors {
    ($($name:ident { $($field:ident),* }: [$scalar:ty; $len:literal] $(as $($mint:ident)+)?;)*) => {$(
        impl $name {
            #[inline]
            #[must_use]
            pub const fn new($($field: $scalar),*) -> Self {
                Self { $($field),* }
            }
        }

        impl From<[$scalar; $len]> for $name {
            #[inline]
            fn from([$($field),*]: [$scalar; $len]) -> Self {
                Self { $($field),* }
            }
        }

        impl From<$name> for [$scalar; $len] {
            #[inline]
            fn from(vector: $name) -> Self {
                [$(vector.$field),*]
            }
        }

        $($(
            #[cfg(feature = "mint")]
            impl From<mint::$mint<$scalar>> for $name {
                fn from(vector: mint::$mint<$scalar>) -> Self {
                    <[$scalar; $len]>::from(vector).into()
                }
            }

            #[cfg(feature = "mint")]
            impl From<$name> for mint::$mint<$scalar> {
                fn from(vector: $name) -> Self {
                    <[$scalar; $len]>::from(vector).into()
                }
            }
        )+)?
    )*};
}

vectors! {
    Vec2 { x, y }: [f32; 2] as Vector2 Point2;
    Vec3 { x, y, z }: [f32; 3] as Vector3 Point3;
    Rotation { pitch, yaw }: [f32; 2];
    BlockPos { x, y, z }: [i32; 3] as Vector3 Point3;
    ChunkPos { x, z }: [i32; 2];
}

macro_rules! arithmetic {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl $name {
            /// The distance from the origin.
            #[must_use]
            pub fn length(self) -> f32 {
                (0.0 $(+ self.$field * self.$field)*).sqrt()
            }
        }

        impl Add for $name {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($field: self.$field + other.$field),* }
            }
        }

        impl Sub for $name {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($field: self.$field - other.$field),* }
            }
        }

        impl Mul<f32> for $name {
            type Output = Self;

            #[inline]
            fn mul(self, factor: f32) -> Self {
                Self { $($field: self.$field * factor),* }
            }
        }
    )*};
}

arithmetic! {
    Vec2 { x, y }
    Vec3 { x, y, z }
}
