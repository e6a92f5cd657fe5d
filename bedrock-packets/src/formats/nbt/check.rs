//! Walks network NBT through a reader, building nothing. It is all of strict mode and of streams, and `scan` hands it
//! the parts that are unusual or malformed.

use wire_core::encoding::VarInt;
use wire_core::{Reader, Result};

use super::read::read_entry_type;
use super::{Flavor, TagType};
use crate::types::resume::skip_items;

/// Skips a type, a name and a value. Returns false for an End.
pub(super) fn entry(reader: &mut Reader<'_>) -> Result<bool> {
    let Some(tag_type) = read_entry_type(reader)? else { return Ok(false) };
    string(reader)?;
    value(tag_type, reader)?;
    Ok(true)
}

pub(super) fn compound(reader: &mut Reader<'_>) -> Result<()> {
    reader.nested(entries)
}

fn entries(reader: &mut Reader<'_>) -> Result<()> {
    loop {
        let start = reader.position();
        match entry(reader) {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(error) => return Err(reader.resume_with(error, start, entries)),
        }
    }
}

fn list(reader: &mut Reader<'_>) -> Result<()> {
    reader.nested(|reader| {
        let (item_type, count) = Flavor::Network.read_list_header(reader)?;
        values(item_type, count, reader)
    })
}

fn values(tag_type: TagType, count: usize, reader: &mut Reader<'_>) -> Result<()> {
    skip_items(count, reader, move |reader| value(tag_type, reader))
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
    values(item_type, Flavor::Network.read_count(reader)?, reader)
}

fn string(reader: &mut Reader<'_>) -> Result<()> {
    if reader.config().is_strict() {
        reader.read::<&str>().map(drop)
    } else {
        reader.read::<&[u8]>().map(drop)
    }
}
