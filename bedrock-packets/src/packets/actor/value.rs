//! The values of actor data, and their types.

use wire_core::{Str, Wire};

use crate::nbt::RawNbt;
use crate::{BlockPos, Vec3};

/// A value of [`ActorData`](super::ActorData). Its type is on the wire twice.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum DataValue {
    #[wire(tag = 0, magic(0u8))]
    Byte(i8),
    #[wire(tag = 1, magic(1u8))]
    Short(i16),
    #[wire(tag = 2, magic(2u8))]
    Int(#[wire(varint)] i32),
    #[wire(tag = 3, magic(3u8))]
    Float(f32),
    #[wire(tag = 4, magic(4u8))]
    String(Str),
    #[wire(tag = 5, magic(5u8))]
    Nbt(RawNbt),
    #[wire(tag = 6, magic(6u8))]
    BlockPos(BlockPos),
    #[wire(tag = 7, magic(7u8))]
    Long(#[wire(varint)] i64),
    #[wire(tag = 8, magic(8u8))]
    Vec3(Vec3),
}

impl Default for DataValue {
    fn default() -> Self {
        Self::Byte(0)
    }
}

macro_rules! conversions {
    ($($variant:ident($ty:ty), $getter:ident -> $view:ty = |$value:ident| $get:expr;)*) => {
        /// The type of a [`DataValue`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DataType {
            $($variant,)*
        }

        impl DataValue {
            /// Its type.
            #[inline]
            #[must_use]
            pub fn data_type(&self) -> DataType {
                match self {
                    $(Self::$variant(_) => DataType::$variant,)*
                }
            }
        }

        impl DataValue {$(
            #[doc = concat!("The value, if it is a `", stringify!($variant), "`.")]
            #[must_use]
            pub fn $getter(&self) -> Option<$view> {
                if let Self::$variant($value) = self { Some($get) } else { None }
            }
        )*}

        $(impl From<$ty> for DataValue {
            fn from(value: $ty) -> Self {
                Self::$variant(value)
            }
        })*
    };
}

conversions! {
    Byte(i8), as_byte -> i8 = |value| *value;
    Short(i16), as_short -> i16 = |value| *value;
    Int(i32), as_int -> i32 = |value| *value;
    Float(f32), as_float -> f32 = |value| *value;
    String(Str), as_str -> &str = |value| value;
    Nbt(RawNbt), as_nbt -> &RawNbt = |value| value;
    BlockPos(BlockPos), as_block_pos -> BlockPos = |value| *value;
    Long(i64), as_long -> i64 = |value| *value;
    Vec3(Vec3), as_vec3 -> Vec3 = |value| *value;
}

impl DataValue {
    /// The value, if it is a `Byte`, a `Short`, an `Int` or a `Long`.
    #[must_use]
    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Self::Byte(number) => Some(number.into()),
            Self::Short(number) => Some(number.into()),
            Self::Int(number) => Some(number.into()),
            Self::Long(number) => Some(number),
            _ => None,
        }
    }

    /// The same number as another type, if that holds it exactly.
    pub(super) fn converted(&self, to: DataType) -> Option<Self> {
        #[allow(clippy::cast_possible_truncation, clippy::cast_precision_loss, reason = "each is compared")]
        let (integer, float) = match *self {
            Self::Float(float) => {
                (Some(float as i64).filter(|&it| it < i64::MAX && it as f32 == float), Some(float))
            }
            _ => (
                self.as_integer(),
                self.as_integer().filter(|&it| it as f32 as i128 == it.into()).map(|it| it as f32),
            ),
        };
        match to {
            DataType::Byte => integer?.try_into().ok().map(Self::Byte),
            DataType::Short => integer?.try_into().ok().map(Self::Short),
            DataType::Int => integer?.try_into().ok().map(Self::Int),
            DataType::Long => integer.map(Self::Long),
            DataType::Float => float.map(Self::Float),
            _ => None,
        }
    }
}

impl From<bool> for DataValue {
    fn from(value: bool) -> Self {
        Self::Byte(value.into())
    }
}

impl From<&str> for DataValue {
    fn from(value: &str) -> Self {
        Self::String(value.into())
    }
}

impl From<String> for DataValue {
    fn from(value: String) -> Self {
        Self::String(value.into())
    }
}
