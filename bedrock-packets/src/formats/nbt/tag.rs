//! One value of the tree.

use wire_core::Str;

use super::{Compound, TagList, TagType};

/// An NBT value. Floats compare by their bits, so a NaN equals itself.
#[derive(Clone)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the format's")]
pub enum Tag {
    /// Also a bool, as 0 or 1.
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    ByteArray(Vec<u8>),
    String(Str),
    List(TagList),
    Compound(Compound),
    IntArray(Vec<i32>),
    LongArray(Vec<i64>),
}

impl Tag {
    /// The type that it is written with.
    #[must_use]
    pub fn tag_type(&self) -> TagType {
        match self {
            Self::Byte(_) => TagType::BYTE,
            Self::Short(_) => TagType::SHORT,
            Self::Int(_) => TagType::INT,
            Self::Long(_) => TagType::LONG,
            Self::Float(_) => TagType::FLOAT,
            Self::Double(_) => TagType::DOUBLE,
            Self::ByteArray(_) => TagType::BYTE_ARRAY,
            Self::String(_) => TagType::STRING,
            Self::List(_) => TagType::LIST,
            Self::Compound(_) => TagType::COMPOUND,
            Self::IntArray(_) => TagType::INT_ARRAY,
            Self::LongArray(_) => TagType::LONG_ARRAY,
        }
    }

    /// Follows keys of compounds and indices of lists, as in `["display", "Lore", "0"]`.
    #[must_use]
    pub fn get_path(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |tag, step| match tag {
            Self::Compound(compound) => compound.get(step),
            Self::List(list) => list.get(step.parse::<usize>().ok()?),
            _ => None,
        })
    }

    /// As [`get_path`](Self::get_path), to change the value.
    #[must_use]
    pub fn get_path_mut(&mut self, path: &[&str]) -> Option<&mut Self> {
        path.iter().try_fold(self, |tag, step| match tag {
            Self::Compound(compound) => compound.get_mut(step),
            Self::List(list) => list.get_mut(step.parse::<usize>().ok()?),
            _ => None,
        })
    }

    /// The list, to change it, if this is one.
    #[must_use]
    pub fn as_list_mut(&mut self) -> Option<&mut TagList> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The compound, to change it, if this is one.
    #[must_use]
    pub fn as_compound_mut(&mut self) -> Option<&mut Compound> {
        if let Self::Compound(compound) = self { Some(compound) } else { None }
    }
}

/// Defines `Tag::as_x` and `Compound::get_x`.
macro_rules! getters {
    ($($as:ident, $get:ident -> $ty:ty: $variant:ident($value:ident) => $result:expr;)*) => {
        impl Tag {$(
            #[doc = concat!("The value, if the tag's type is `", stringify!($variant), "`.")]
            #[must_use]
            pub fn $as(&self) -> Option<$ty> {
                if let Self::$variant($value) = self { Some($result) } else { None }
            }
        )*}

        impl Compound {$(
            #[doc = concat!("The value of `key`, if it has one of the type `", stringify!($variant), "`.")]
            #[must_use]
            pub fn $get(&self, key: &str) -> Option<$ty> {
                self.get(key)?.$as()
            }
        )*}
    };
}
getters! {
    as_bool, get_bool -> bool: Byte(value) => *value != 0;
    as_byte, get_byte -> i8: Byte(value) => *value;
    as_short, get_short -> i16: Short(value) => *value;
    as_int, get_int -> i32: Int(value) => *value;
    as_long, get_long -> i64: Long(value) => *value;
    as_float, get_float -> f32: Float(value) => *value;
    as_double, get_double -> f64: Double(value) => *value;
    as_byte_array, get_byte_array -> &[u8]: ByteArray(value) => value;
    as_str, get_str -> &str: String(value) => value;
    as_list, get_list -> &TagList: List(value) => value;
    as_compound, get_compound -> &Compound: Compound(value) => value;
    as_int_array, get_int_array -> &[i32]: IntArray(value) => value;
    as_long_array, get_long_array -> &[i64]: LongArray(value) => value;
}

macro_rules! conversions {
    ($($variant:ident: $($ty:ty),+;)*) => {$($(
        impl From<$ty> for Tag {
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)*};
}
conversions! {
    Byte: i8, bool;
    Short: i16;
    Int: i32;
    Long: i64;
    Float: f32;
    Double: f64;
    ByteArray: Vec<u8>, &[u8];
    String: Str, String, &str;
    List: TagList;
    Compound: Compound;
    IntArray: Vec<i32>;
    LongArray: Vec<i64>;
}

impl PartialEq for Tag {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Byte(a), Self::Byte(b)) => a == b,
            (Self::Short(a), Self::Short(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Long(a), Self::Long(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Double(a), Self::Double(b)) => a.to_bits() == b.to_bits(),
            (Self::ByteArray(a), Self::ByteArray(b)) => a == b,
            (Self::String(a), Self::String(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Compound(a), Self::Compound(b)) => a == b,
            (Self::IntArray(a), Self::IntArray(b)) => a == b,
            (Self::LongArray(a), Self::LongArray(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Tag {}
