//! Walks network NBT through a reader, building nothing. It is all of strict mode, and `scan` hands it the
//! parts that are unusual or malformed.

use wire_core::encoding::VarInt;
use wire_core::{Reader, Result};

use super::read::read_entry_type;
use super::{Flavor, TagType};

/// Skips a type, a name and a value. Returns false for an End.
pub(super) fn entry(reader: &mut Reader<'_>) -> Result<bool> {
    let Some(tag_type) = read_entry_type(reader)? else { return Ok(false) };
    string(reader)?;
    value(tag_type, reader)?;
    Ok(true)
}

pub(super) fn compound(reader: &mut Reader<'_>) -> Result<()> {
    reader.nested(|reader| {
        while entry(reader)? {}
        Ok(())
    })
}

fn list(reader: &mut Reader<'_>) -> Result<()> {
    reader.nested(|reader| {
        let (item_type, count) = Flavor::Network.read_list_header(reader)?;
        for _ in 0..count {
            value(item_type, reader)?;
        }
        Ok(())
    })
}

pub(super) fn value(tag_type: TagType, reader: &mut Reader<'_>) -> Result<()> {
    match tag_type {
        TagType::BYTE => reader.read::<i8>().map(drop),
        TagType::SHORT => reader.read::<i16>().map(drop),
        TagType::INT => reader.read_as::<VarInt, i32>().map(drop),
        TagType::LONG => reader.read_as::<VarInt, i64>().map(drop),
        TagType::FLOAT => reader.read::<f32>().map(drop),
        TagType::DOUBLE => reader.read::<f64>().map(drop),
        TagType::BYTE_ARRAY => byte_array(reader),
        TagType::STRING => string(reader),
        TagType::LIST => list(reader),
        TagType::COMPOUND => compound(reader),
        TagType::INT_ARRAY => array(TagType::INT, reader),
        TagType::LONG_ARRAY => array(TagType::LONG, reader),
        _ => Err(tag_type.unknown(reader.position())),
    }
}

fn byte_array(reader: &mut Reader<'_>) -> Result<()> {
    let len = Flavor::Network.read_count(reader)?;
    reader.read_bytes(len).map(drop)
}

fn array(item_type: TagType, reader: &mut Reader<'_>) -> Result<()> {
    (0..Flavor::Network.read_count(reader)?).try_for_each(|_| value(item_type, reader))
}

fn string(reader: &mut Reader<'_>) -> Result<()> {
    if reader.config().is_strict() {
        reader.read::<&str>().map(drop)
    } else {
        reader.read::<&[u8]>().map(drop)
    }
}
