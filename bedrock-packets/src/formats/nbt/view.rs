//! Reads parts of raw NBT where they lie, with no tree.

use std::borrow::Cow;
use std::{fmt, iter};

use wire_core::encoding::{DecodeAs, Plain, VarInt};
use wire_core::{Reader, Result};

use super::raw::ACCEPTED;
use super::{Flavor, Tag, TagType, scan};

/// A compound inside a [`RawNbt`](super::RawNbt) or a [`RawCompound`](super::RawCompound), borrowed.
///
/// Looking a key up allocates nothing, and takes one pass over the compound. As in the tree, the last of duplicate
/// keys counts.
///
/// ```
/// use bedrock_packets::nbt::{Compound, RawNbt};
///
/// let front = Compound::new().with("Text", "Hello");
/// let raw = RawNbt::try_from(Compound::new().with("x", 7).with("z", -2).with("FrontText", front))?;
///
/// let sign = raw.view().unwrap();
/// assert_eq!(sign.get_many(["x", "y", "z"]).map(|tag| tag?.as_int()), [Some(7), None, Some(-2)]);
/// assert_eq!(sign.get_path(&["FrontText", "Text"]).and_then(|tag| tag.as_str()).unwrap(), "Hello");
/// # Ok::<(), bedrock_packets::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct CompoundView<'a> {
    /// Its entries and its End, and then anything.
    pub(super) bytes: &'a [u8],
}

impl<'a> CompoundView<'a> {
    /// The value of `key`.
    #[must_use]
    pub fn get(self, key: &str) -> Option<TagView<'a>> {
        let [value] = self.get_many([key]);
        value
    }

    /// The values of several keys, in a single pass.
    #[must_use]
    pub fn get_many<const N: usize>(self, keys: [&str; N]) -> [Option<TagView<'a>>; N] {
        let mut values = [None; N];
        for (name, value) in self.entries() {
            for (key, found) in keys.iter().zip(&mut values) {
                if name == key.as_bytes() {
                    *found = Some(value);
                }
            }
        }
        values
    }

    /// Follows keys of compounds and indices of lists, as in `["display", "Lore", "0"]`.
    #[must_use]
    pub fn get_path(self, path: &[&str]) -> Option<TagView<'a>> {
        let (first, later) = path.split_first()?;
        later.iter().try_fold(self.get(first)?, |tag, step| match tag.as_compound() {
            Some(compound) => compound.get(step),
            None => tag.as_list()?.nth(step.parse().ok()?),
        })
    }

    /// The entries in order, duplicates included. A name has U+FFFD in place of bytes that aren't UTF-8.
    pub fn iter(self) -> impl Iterator<Item = (Cow<'a, str>, TagView<'a>)> {
        self.entries().map(|(name, value)| (String::from_utf8_lossy(name), value))
    }

    #[inline]
    fn entries(mut self) -> impl Iterator<Item = (&'a [u8], TagView<'a>)> {
        iter::from_fn(move || {
            let (name, value) = split_entry(self.bytes)?;
            self.bytes = scan::skip(value.tag_type, value.bytes)?;
            Some((name, value))
        })
    }
}

/// The name and the value of the entry that `bytes` start with, unless that is an End.
#[inline]
pub(super) fn split_entry(bytes: &[u8]) -> Option<(&[u8], TagView<'_>)> {
    let (&tag_type, rest) =
        bytes.split_first().filter(|(tag_type, _)| TagType(**tag_type) != TagType::END)?;
    let (name, bytes) = scan::split_string(rest)?;
    Some((name, TagView { tag_type: TagType(tag_type), bytes }))
}

/// A value inside raw NBT, borrowed. Each `as_` method gives `None` if the tag has another type.
#[derive(Clone, Copy)]
pub struct TagView<'a> {
    tag_type: TagType,
    /// The value, and then anything.
    bytes: &'a [u8],
}

macro_rules! numbers {
    ($($as:ident -> $ty:ty: $tag_type:ident as $encoding:ty, $name:literal;)*) => {$(
        #[doc = concat!("The value of ", $name, ".")]
        #[inline]
        #[must_use]
        pub fn $as(self) -> Option<$ty> {
            <$encoding as DecodeAs<'_, $ty>>::decode(&mut self.reader(TagType::$tag_type)?).ok()
        }
    )*};
}

impl<'a> TagView<'a> {
    /// The type that it is written with.
    #[must_use]
    pub fn tag_type(self) -> TagType {
        self.tag_type
    }

    numbers! {
        as_bool -> bool: BYTE as Plain, "a `Byte`, as whether it isn't 0";
        as_byte -> i8: BYTE as Plain, "a `Byte`";
        as_short -> i16: SHORT as Plain, "a `Short`";
        as_int -> i32: INT as VarInt, "an `Int`";
        as_long -> i64: LONG as VarInt, "a `Long`";
        as_float -> f32: FLOAT as Plain, "a `Float`";
        as_double -> f64: DOUBLE as Plain, "a `Double`";
    }

    /// The text of a `String`, with U+FFFD in place of bytes that aren't UTF-8.
    #[must_use]
    pub fn as_str(self) -> Option<Cow<'a, str>> {
        Some(String::from_utf8_lossy(scan::split_string(self.bytes_of(TagType::STRING)?)?.0))
    }

    /// The entries of a `Compound`.
    #[must_use]
    pub fn as_compound(self) -> Option<CompoundView<'a>> {
        self.bytes_of(TagType::COMPOUND).map(|bytes| CompoundView { bytes })
    }

    /// The items of a `List`.
    #[must_use]
    pub fn as_list(self) -> Option<impl Iterator<Item = Self>> {
        let mut reader = self.reader(TagType::LIST)?;
        let (tag_type, count) = Flavor::Network.read_list_header(&mut reader).ok()?;
        let mut rest = reader.rest();
        Some((0..count).map_while(move |_| {
            let item = Self { tag_type, bytes: rest };
            rest = scan::skip(tag_type, rest)?;
            Some(item)
        }))
    }

    /// Builds the tree of this value alone, with 32 MiB of heap and nesting of 512. That is how to read an array.
    ///
    /// # Errors
    ///
    /// If the tree exceeds those limits.
    pub fn to_tag(self) -> Result<Tag> {
        Flavor::Network.read_tag(self.tag_type, &mut Reader::new(self.bytes, &ACCEPTED))
    }

    #[inline]
    fn bytes_of(self, tag_type: TagType) -> Option<&'a [u8]> {
        (self.tag_type == tag_type).then_some(self.bytes)
    }

    #[inline]
    fn reader(self, tag_type: TagType) -> Option<Reader<'a>> {
        self.bytes_of(tag_type).map(|bytes| Reader::new(bytes, &ACCEPTED))
    }
}

impl fmt::Debug for CompoundView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        TagView { tag_type: TagType::COMPOUND, bytes: self.bytes }.fmt(f)
    }
}

impl fmt::Debug for TagView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_tag() {
            Ok(tag) => tag.fmt(f),
            Err(_) => f.debug_tuple("TagView").field(&self.tag_type).finish_non_exhaustive(),
        }
    }
}
