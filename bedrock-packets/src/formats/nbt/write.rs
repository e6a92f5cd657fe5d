//! A tree to bytes.

use wire_core::encoding::{As, Be, EncodeAs, Le, Rest, Seq, VarInt};
use wire_core::{Blob, Config, Error, ErrorKind, Result, Str, Writer};

use super::{Compound, Flavor, Tag, TagList, TagType};

impl Flavor {
    pub(crate) fn write_entry(self, name: &Str, value: &Tag, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&value.tag_type().0)?;
        self.write_str(name, writer)?;
        self.write_tag(value, writer)
    }

    /// Writes a compound as a root.
    pub(crate) fn write_named(self, name: &Str, compound: &Compound, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&TagType::COMPOUND.0)?;
        self.write_str(name, writer)?;
        self.write_compound(compound, writer)
    }

    fn write_tag(self, tag: &Tag, writer: &mut Writer<'_>) -> Result<()> {
        match tag {
            Tag::Byte(value) => writer.write(value),
            Tag::Short(value) => self.write_fixed(value, writer),
            Tag::Int(value) => self.write_int(*value, writer),
            Tag::Long(value) => self.write_long(*value, writer),
            Tag::Float(value) => self.write_fixed(value, writer),
            Tag::Double(value) => self.write_fixed(value, writer),
            Tag::ByteArray(bytes) => {
                self.write_count(bytes.len(), writer).map(|()| writer.write_bytes(bytes))
            }
            Tag::String(text) => self.write_str(text, writer),
            Tag::List(list) => self.write_list(list, writer),
            Tag::Compound(compound) => self.write_compound(compound, writer),
            Tag::IntArray(items) => self.write_array(items, writer),
            Tag::LongArray(items) => self.write_array(items, writer),
        }
    }

    pub(super) fn write_compound(self, compound: &Compound, writer: &mut Writer<'_>) -> Result<()> {
        for (key, value) in compound {
            self.write_entry(key, value, writer)?;
        }
        writer.write(&TagType::END.0)
    }

    fn write_list(self, list: &TagList, writer: &mut Writer<'_>) -> Result<()> {
        let item_type = list.item_type();
        writer.write(&item_type.0)?;
        self.write_count(list.len(), writer)?;
        for (index, item) in list.iter().enumerate() {
            if item.tag_type() != item_type {
                return Err(mixed_list(item_type, index, item.tag_type()));
            }
            self.write_tag(item, writer)?;
        }
        Ok(())
    }

    fn write_array<T>(self, items: &[T], writer: &mut Writer<'_>) -> Result<()>
    where
        Seq<Rest, VarInt>: EncodeAs<[T]>,
        Seq<Rest, Le>: EncodeAs<[T]>,
        Seq<Rest, Be>: EncodeAs<[T]>,
    {
        self.write_count(items.len(), writer)?;
        match self {
            Self::Network => writer.write_as::<Seq<Rest, VarInt>, _>(items),
            Self::LittleEndian => writer.write_as::<Seq<Rest, Le>, _>(items),
            Self::BigEndian => writer.write_as::<Seq<Rest, Be>, _>(items),
        }
    }

    fn write_fixed<T>(self, value: &T, writer: &mut Writer<'_>) -> Result<()>
    where
        Le: EncodeAs<T>,
        Be: EncodeAs<T>,
    {
        match self {
            Self::Network | Self::LittleEndian => writer.write_as::<Le, T>(value),
            Self::BigEndian => writer.write_as::<Be, T>(value),
        }
    }

    fn write_int(self, value: i32, writer: &mut Writer<'_>) -> Result<()> {
        match self {
            Self::Network => writer.write_as::<VarInt, _>(&value),
            Self::LittleEndian | Self::BigEndian => self.write_fixed(&value, writer),
        }
    }

    fn write_long(self, value: i64, writer: &mut Writer<'_>) -> Result<()> {
        match self {
            Self::Network => writer.write_as::<VarInt, _>(&value),
            Self::LittleEndian | Self::BigEndian => self.write_fixed(&value, writer),
        }
    }

    fn write_str(self, text: &Str, writer: &mut Writer<'_>) -> Result<()> {
        match self {
            Self::Network => writer.write(text),
            Self::LittleEndian => writer.write_as::<Seq<As<u16>>, _>(text),
            Self::BigEndian => writer.write_as::<Seq<As<u16, Be>>, _>(text),
        }
    }

    pub(crate) fn write_count(self, count: usize, writer: &mut Writer<'_>) -> Result<()> {
        match self {
            Self::Network => writer.write_as::<As<i32, VarInt>, _>(&count),
            Self::LittleEndian => writer.write_as::<As<i32>, _>(&count),
            Self::BigEndian => writer.write_as::<As<i32, Be>, _>(&count),
        }
    }
}

/// Collects whatever `write` writes.
pub(crate) fn to_blob(write: impl FnOnce(&mut Writer<'_>) -> Result<()>) -> Result<Blob> {
    to_blob_of(0, write)
}

/// As `to_blob`, where it will write about `size` bytes.
pub(crate) fn to_blob_of(size: usize, write: impl FnOnce(&mut Writer<'_>) -> Result<()>) -> Result<Blob> {
    let mut out = Vec::with_capacity(size);
    Config::new().write(&mut out, write)?;
    Ok(out.into())
}

#[cold]
fn mixed_list(expected: TagType, index: usize, found: TagType) -> Error {
    let message = format_args!("item {index} of an NBT list of the type {expected} has the type {found}");
    Error::new(ErrorKind::Invalid, message)
}
