//! The byte that says what a tag holds.

use std::fmt;

use wire_core::{Error, ErrorKind};

/// The type of a [`Tag`](super::Tag), as its number on the wire. An empty list may carry any number.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TagType(pub u8);

macro_rules! tag_types {
    ($($constant:ident = $id:literal, $name:literal;)*) => {
        #[allow(missing_docs, reason = "each is named after its variant of `Tag`")]
        impl TagType {
            $(pub const $constant: Self = Self($id);)*

            pub(super) fn name(self) -> Option<&'static str> {
                match self {
                    $(Self::$constant => Some($name),)*
                    _ => None,
                }
            }
        }
    };
}
tag_types! {
    END = 0, "End";
    BYTE = 1, "Byte";
    SHORT = 2, "Short";
    INT = 3, "Int";
    LONG = 4, "Long";
    FLOAT = 5, "Float";
    DOUBLE = 6, "Double";
    BYTE_ARRAY = 7, "ByteArray";
    STRING = 8, "String";
    LIST = 9, "List";
    COMPOUND = 10, "Compound";
    INT_ARRAY = 11, "IntArray";
    LONG_ARRAY = 12, "LongArray";
}

impl TagType {
    #[cold]
    pub(super) fn unknown(self, offset: usize) -> Error {
        Error::new(ErrorKind::UnknownValue, format_args!("unknown NBT tag type {}", self.0)).at(offset)
    }
}

impl fmt::Display for TagType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => write!(f, "TagType({})", self.0),
        }
    }
}

impl fmt::Debug for TagType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
