//! Bytes to a tree.
//!
//! The functions that recurse hold few locals, so that the deepest tree fits a small stack in a debug build.

use std::mem;

use wire_core::encoding::{As, Be, DecodeAs, Le, Seq, VarInt, VarUint};
use wire_core::{Error, ErrorKind, Reader, Result, Str};

use super::budget::{make_room, reserve_charged};
use super::{Compound, Flavor, Root, Tag, TagList, TagType};
use crate::types::varint;

/// The entries of all the compounds that are being read, outermost first. A compound doesn't say how many it has, so
/// they wait here until it ends, and it is then allocated once.
type Open = Vec<(Str, Tag)>;

/// It holds a value's place until the value is read. Building a whole entry first and then moving it takes much longer.
const PLACEHOLDER: Tag = Tag::Byte(0);

impl Flavor {
    /// Reads a type, a name and a value, or an End.
    #[inline]
    pub(super) fn read_entry(self, reader: &mut Reader<'_>) -> Result<Option<Root>> {
        let Some(tag_type) = read_entry_type(reader)? else { return Ok(None) };
        let mut root = Root::new(PLACEHOLDER);
        self.read_str_into(reader, |name| root.name = name)?;
        self.read_outermost(tag_type, &mut root.value, reader)?;
        Ok(Some(root))
    }

    pub(super) fn read_tag(self, tag_type: TagType, reader: &mut Reader<'_>) -> Result<Tag> {
        let mut tag = PLACEHOLDER;
        self.read_outermost(tag_type, &mut tag, reader).map(|()| tag)
    }

    fn read_outermost(self, tag_type: TagType, slot: &mut Tag, reader: &mut Reader<'_>) -> Result<()> {
        match tag_type {
            TagType::COMPOUND => self.read_compound(reader).map(|it| fill(Some(slot), Tag::Compound(it))),
            _ => self.read_into(tag_type, &mut Open::new(), reader, |_, tag| fill(Some(slot), tag)),
        }
    }

    /// Reads an outermost compound, which keeps the vector that its entries waited in.
    #[inline]
    pub(super) fn read_compound(self, reader: &mut Reader<'_>) -> Result<Compound> {
        let mut entries = Open::new();
        reader.nested(|reader| self.read_entries(&mut entries, reader))?;
        entries.shrink_to(2 * entries.len() + 16);
        Ok(Compound::from_entries(entries))
    }

    fn read_entries(self, open: &mut Open, reader: &mut Reader<'_>) -> Result<()> {
        while let Some(tag_type) = read_entry_type(reader)? {
            make_room(open, reader)?;
            open.push(const { (Str::new(), PLACEHOLDER) });
            self.read_str_into(reader, |key| fill(open.last_mut().map(|(slot, _)| slot), key))?;
            self.read_into(tag_type, open, reader, |open, tag| {
                fill(open.last_mut().map(|(_, slot)| slot), tag)
            })?;
        }
        Ok(())
    }

    fn read_list(self, open: &mut Open, reader: &mut Reader<'_>) -> Result<TagList> {
        let (item_type, count) = self.read_list_header(reader)?;
        let mut items = reserve_charged(count, reader)?;
        for _ in 0..count {
            items.push(PLACEHOLDER);
            self.read_into(item_type, open, reader, |_, tag| fill(items.last_mut(), tag))?;
        }
        Ok(TagList { empty_type: item_type, items })
    }

    /// Reads a value and hands it to `keep`, so that each type is written straight to where it will stay.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_into(
        self,
        tag_type: TagType,
        open: &mut Open,
        reader: &mut Reader<'_>,
        keep: impl FnOnce(&mut Open, Tag),
    ) -> Result<()> {
        match tag_type {
            TagType::COMPOUND => {
                let start = open.len();
                reader.nested(|reader| self.read_entries(open, reader))?;
                reader.charge((open.len() - start) * size_of::<(Str, Tag)>())?;
                let entries = open.split_off(start);
                keep(open, Tag::Compound(Compound::from_entries(entries)));
            }
            TagType::LIST => {
                let list = reader.nested(|reader| self.read_list(open, reader))?;
                keep(open, Tag::List(list));
            }
            _ => self.read_leaf(tag_type, reader, |tag| keep(open, tag))?,
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_leaf(self, tag_type: TagType, reader: &mut Reader<'_>, keep: impl FnOnce(Tag)) -> Result<()> {
        match tag_type {
            TagType::BYTE => keep(Tag::Byte(reader.read()?)),
            TagType::SHORT => keep(Tag::Short(self.read_fixed(reader)?)),
            TagType::INT => keep(Tag::Int(self.read_int(reader)?)),
            TagType::LONG => keep(Tag::Long(self.read_long(reader)?)),
            TagType::FLOAT => keep(Tag::Float(self.read_fixed(reader)?)),
            TagType::DOUBLE => keep(Tag::Double(self.read_fixed(reader)?)),
            TagType::STRING => self.read_str_into(reader, |text| keep(Tag::String(text)))?,
            _ => keep(self.read_array(tag_type, reader)?),
        }
        Ok(())
    }

    #[inline(never)]
    fn read_array(self, tag_type: TagType, reader: &mut Reader<'_>) -> Result<Tag> {
        Ok(match tag_type {
            TagType::BYTE_ARRAY => {
                let len = self.read_count(reader)?;
                reader.charge(len)?;
                Tag::ByteArray(reader.read_bytes(len)?.to_vec())
            }
            TagType::INT_ARRAY => Tag::IntArray(self.read_numbers(reader)?),
            TagType::LONG_ARRAY => Tag::LongArray(self.read_numbers(reader)?),
            _ => return Err(tag_type.unknown(reader.position())),
        })
    }

    fn read_numbers<'de, T>(self, reader: &mut Reader<'de>) -> Result<Vec<T>>
    where
        VarInt: DecodeAs<'de, T>,
        Le: DecodeAs<'de, T>,
        Be: DecodeAs<'de, T>,
    {
        let count = self.read_count(reader)?;
        match self {
            Self::Network => read_items::<VarInt, T>(count, reader),
            Self::LittleEndian => read_items::<Le, T>(count, reader),
            Self::BigEndian => read_items::<Be, T>(count, reader),
        }
    }

    #[inline]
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

    #[inline]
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

    /// Reads a string and hands it to `keep`. With `?` it would be moved once more, which slows a tree by a fifth.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_str_into(self, reader: &mut Reader<'_>, keep: impl FnOnce(Str)) -> Result<()> {
        self.read_str(reader).map(keep)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_str(self, reader: &mut Reader<'_>) -> Result<Str> {
        match self {
            Self::Network => reader.read_as::<Seq, _>(),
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

/// As `Reader::read_items`, but also at the depth limit, since an array of NBT doesn't count as a level.
fn read_items<'de, E: DecodeAs<'de, T>, T>(count: usize, reader: &mut Reader<'de>) -> Result<Vec<T>> {
    if reader.depth_left() > 0 {
        return reader.read_items::<E, T>(count);
    }
    let mut items = reserve_charged(count, reader)?;
    for _ in 0..count {
        items.push(reader.read_as::<E, T>()?);
    }
    Ok(items)
}

/// Overwrites a placeholder, which has nothing to drop.
#[inline(always)]
fn fill<T>(slot: Option<&mut T>, value: T) {
    if let Some(slot) = slot {
        mem::forget(mem::replace(slot, value));
    }
}

/// Reads the type that starts an entry. End is `None`.
#[inline]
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
        (Ok(folded), ..=5) => Ok(varint::unzigzag(folded)),
        (_, len) => {
            let message = format_args!("a count of {len} bytes is wider than 32 bits");
            Err(Error::new(ErrorKind::OutOfRange, message).at(start))
        }
    }
}
