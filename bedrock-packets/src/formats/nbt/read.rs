//! Bytes to a tree.
//!
//! The functions that recurse hold few locals, so that the deepest tree fits a small stack in a debug build.

use wire_core::encoding::{As, Be, DecodeAs, Le, Seq, VarInt, VarUint};
use wire_core::{Error, ErrorKind, Reader, Result, Str};

use super::budget::{push_charged, reserve_charged};
use super::{Compound, Flavor, Tag, TagList, TagType};

impl Flavor {
    /// Reads a type, a name and a value, or an End.
    pub(super) fn read_entry(self, reader: &mut Reader<'_>) -> Result<Option<(Str, Tag)>> {
        let Some(tag_type) = read_entry_type(reader)? else { return Ok(None) };
        Ok(Some((self.read_str(reader)?, self.read_tag(tag_type, reader)?)))
    }

    pub(super) fn read_tag(self, tag_type: TagType, reader: &mut Reader<'_>) -> Result<Tag> {
        match tag_type {
            TagType::COMPOUND => self.read_compound(reader).map(Tag::Compound),
            TagType::LIST => reader.nested(|reader| self.read_list(reader)).map(Tag::List),
            _ => self.read_leaf(tag_type, reader),
        }
    }

    pub(super) fn read_compound(self, reader: &mut Reader<'_>) -> Result<Compound> {
        reader.nested(|reader| {
            let mut entries = Vec::new();
            while let Some(entry) = self.read_entry(reader)? {
                push_charged(&mut entries, entry, reader)?;
            }
            Ok(Compound { entries })
        })
    }

    fn read_list(self, reader: &mut Reader<'_>) -> Result<TagList> {
        let (item_type, count) = self.read_list_header(reader)?;
        let mut items = reserve_charged(count, reader)?;
        for _ in 0..count {
            items.push(self.read_tag(item_type, reader)?);
        }
        Ok(TagList { empty_type: item_type, items })
    }

    #[inline(never)]
    fn read_leaf(self, tag_type: TagType, reader: &mut Reader<'_>) -> Result<Tag> {
        Ok(match tag_type {
            TagType::BYTE => Tag::Byte(reader.read()?),
            TagType::SHORT => Tag::Short(self.read_fixed(reader)?),
            TagType::INT => Tag::Int(self.read_int(reader)?),
            TagType::LONG => Tag::Long(self.read_long(reader)?),
            TagType::FLOAT => Tag::Float(self.read_fixed(reader)?),
            TagType::DOUBLE => Tag::Double(self.read_fixed(reader)?),
            TagType::STRING => Tag::String(self.read_str(reader)?),
            TagType::BYTE_ARRAY => {
                let len = self.read_count(reader)?;
                reader.charge(len)?;
                Tag::ByteArray(reader.read_bytes(len)?.to_vec())
            }
            TagType::INT_ARRAY => Tag::IntArray(self.read_array(reader, Self::read_int)?),
            TagType::LONG_ARRAY => Tag::LongArray(self.read_array(reader, Self::read_long)?),
            _ => return Err(tag_type.unknown(reader.position())),
        })
    }

    fn read_array<T>(
        self,
        reader: &mut Reader<'_>,
        read_item: impl Fn(Self, &mut Reader<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count = self.read_count(reader)?;
        let mut items = reserve_charged(count, reader)?;
        for _ in 0..count {
            items.push(read_item(self, reader)?);
        }
        Ok(items)
    }

    fn read_fixed<'de, T>(self, reader: &mut Reader<'de>) -> Result<T>
    where
        Le: DecodeAs<'de, T>,
        Be: DecodeAs<'de, T>,
    {
        match self {
            Self::Network | Self::LittleEndian => reader.read_as::<Le, T>(),
            Self::BigEndian => reader.read_as::<Be, T>(),
        }
    }

    fn read_int(self, reader: &mut Reader<'_>) -> Result<i32> {
        match self {
            Self::Network => reader.read_as::<VarInt, _>(),
            Self::LittleEndian | Self::BigEndian => self.read_fixed(reader),
        }
    }

    fn read_long(self, reader: &mut Reader<'_>) -> Result<i64> {
        match self {
            Self::Network => reader.read_as::<VarInt, _>(),
            Self::LittleEndian | Self::BigEndian => self.read_fixed(reader),
        }
    }

    fn read_str(self, reader: &mut Reader<'_>) -> Result<Str> {
        match self {
            Self::Network => reader.read(),
            Self::LittleEndian => reader.read_as::<Seq<As<u16>>, _>(),
            Self::BigEndian => reader.read_as::<Seq<As<u16, Be>>, _>(),
        }
    }

    /// Reads a list's item type and count. Items of the type take at least a byte each, or there are none.
    pub(super) fn read_list_header(self, reader: &mut Reader<'_>) -> Result<(TagType, usize)> {
        let start = reader.position();
        let item_type = TagType(reader.read()?);
        let count = self.read_count(reader)?;
        if item_type == TagType::END && count > 0 {
            let message = format_args!("an NBT list of the type End has a count of {count}, not 0");
            return Err(Error::new(ErrorKind::Invalid, message).at(start));
        }
        if item_type.name().is_none() && (count > 0 || reader.config().is_strict()) {
            return Err(item_type.unknown(start));
        }
        Ok((item_type, count))
    }

    /// Reads a signed count, which may not exceed the bytes left.
    pub(crate) fn read_count(self, reader: &mut Reader<'_>) -> Result<usize> {
        const EACH_ITEM: &str = "each item of the count takes at least one";

        let start = reader.position();
        let count = match self {
            Self::Network => read_untruncated(reader)?,
            Self::LittleEndian | Self::BigEndian => self.read_fixed(reader)?,
        };
        let checked = match usize::try_from(count) {
            Ok(count) => reader.require(count).map(|()| count).map_err(|error| error.with_note(EACH_ITEM)),
            Err(_) => Err(Error::new(ErrorKind::OutOfRange, format_args!("the count {count} is negative"))),
        };
        checked.map_err(|error| error.at(start))
    }
}

/// Reads the type that starts an entry. End is `None`.
pub(super) fn read_entry_type(reader: &mut Reader<'_>) -> Result<Option<TagType>> {
    match TagType(reader.read()?) {
        TagType::END => Ok(None),
        tag_type if tag_type.name().is_some() => Ok(Some(tag_type)),
        tag_type => Err(tag_type.unknown(reader.position() - 1)),
    }
}

/// Reads a zigzag varint that must fit 32 bits even where the reader truncates values.
fn read_untruncated(reader: &mut Reader<'_>) -> Result<i32> {
    let start = reader.position();
    let folded = reader.read_as::<VarUint, u64>()?;
    match (u32::try_from(folded), reader.position() - start) {
        (Ok(folded), ..=5) => Ok((folded >> 1).cast_signed() ^ -(folded & 1).cast_signed()),
        (_, len) => {
            let message = format_args!("a count of {len} bytes is wider than 32 bits");
            Err(Error::new(ErrorKind::OutOfRange, message).at(start))
        }
    }
}
