//! The lines of a dump for each part of terrain. It stops at bytes that it cannot follow, and leaves it to the decoder
//! to say what is wrong with them.

use bedrock_packets::chunk::BiomeId;
use bedrock_packets::nbt::RawNbt;
use bedrock_packets::wire_core::Describe;
use bedrock_packets::wire_core::encoding::{As, DescribeAs, Seq, VarInt};
use bedrock_packets::wire_core::inspect::{Input, Value};
use bedrock_packets::wire_core::schema::Schema;
use bedrock_packets::{Blob, Error, ErrorKind, Result};

pub(super) const SAME_AS_BELOW: u8 = 0xff;
pub(super) const FLAT_LEN: usize = 256;

const CELLS: usize = 4096;
const BLOCK: &Schema = <VarInt as DescribeAs<i32>>::SCHEMA;
const BORDER_BLOCKS: &Schema = <Seq<As<u8>> as DescribeAs<Blob>>::SCHEMA;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BiomeForm {
    /// At most so many.
    Storages(u16),
    Flat,
}

/// Whether `rest` is empty, or has no border blocks and then nothing or a block actor.
pub(super) fn is_tail(rest: &[u8]) -> bool {
    matches!(rest, [] | [0] | [0, 0x0a, 0, _, ..])
}

pub(super) fn sections(count: usize, input: &mut Input<'_>) -> Result<()> {
    input.field("sections", |input| {
        input.show_start("array<Section>", Some(count))?;
        (0..count).try_for_each(|index| input.item(index, section))
    })
}

pub(super) fn section(input: &mut Input<'_>) -> Result<()> {
    input.show_start("Section", None)?;
    let layers = match byte("format", input)? {
        1 => 1,
        8 => byte("layer_count", input)?,
        9 => {
            let layers = byte("layer_count", input)?;
            input.field("y", |input| input.read(i8::SCHEMA)).map(|_| layers)?
        }
        _ => return Err(lost()),
    };
    input.field("layers", |input| {
        input.show_start("array<Storage>", Some(layers.into()))?;
        (0..layers.into())
            .try_for_each(|index| input.item(index, |input| storage([RawNbt::SCHEMA, BLOCK], input)))
    })
}

fn byte(name: &str, input: &mut Input<'_>) -> Result<u8> {
    let byte: u8 = input.reader().read()?;
    input.field(name, |input| input.show("u8", Value::Int(byte.into()))).map(|_| byte)
}

fn bytes(len: usize, form: &'static str, input: &mut Input<'_>) -> Result<()> {
    let bytes = input.reader().read_bytes(len)?;
    input.show(form, Value::Bytes(bytes.into())).map(drop)
}

/// `entries` is what the palette holds if the low bit of the header is clear, and if it is set.
fn storage(entries: [&'static Schema; 2], input: &mut Input<'_>) -> Result<()> {
    input.show_start("Storage", None)?;
    let header: u8 = input.reader().read()?;
    let (bits, [clear, set]) = (header >> 1, entries);
    input.field("bits", |input| input.show("high 7 bits of u8", Value::Int(bits.into())))?;
    match usize::from(bits) {
        0 => {}
        bits @ (1..=6 | 8 | 16) => {
            input.field("indices", |input| bytes(CELLS.div_ceil(32 / bits) * 4, "packed", input))?
        }
        _ => return Err(lost()),
    }
    input.field("palette", |input| {
        let len: i32 = if bits == 0 { 1 } else { input.reader().read_as::<VarInt, _>()? };
        let len = usize::try_from(len).ok().filter(|&len| len <= CELLS).ok_or_else(lost)?;
        input.show_start("", Some(len))?;
        let entry = if header & 1 == 0 { clear } else { set };
        (0..len).try_for_each(|index| input.item(index, |input| input.read(entry)).map(drop))
    })
}

pub(super) fn biomes(form: BiomeForm, input: &mut Input<'_>) -> Result<()> {
    input.field("biomes", |input| {
        let BiomeForm::Storages(most) = form else { return bytes(FLAT_LEN, "flat biomes", input) };
        input.show_start("array<Storage>", None)?;
        for index in 0..most.into() {
            match input.reader().rest() {
                [] | [0] => break,
                [header, ..] if header | 1 == SAME_AS_BELOW => {
                    input.reader().read::<u8>()?;
                    input.item(index, |input| input.show_start("same as below", None))?;
                }
                _ => input.item(index, |input| storage([BiomeId::SCHEMA; 2], input))?,
            }
        }
        Ok(())
    })
}

pub(super) fn tail(input: &mut Input<'_>) -> Result<()> {
    if !input.reader().rest().is_empty() {
        input.field("border_blocks", |input| input.read(BORDER_BLOCKS))?;
    }
    block_actors(input)
}

pub(super) fn block_actors(input: &mut Input<'_>) -> Result<()> {
    if input.reader().rest().is_empty() {
        return Ok(());
    }
    input.field("block_actors", |input| {
        input.show_start("array<nbt>", None)?;
        let mut index = 0;
        while !input.reader().rest().is_empty() {
            input.item(index, |input| input.read(RawNbt::SCHEMA))?;
            index += 1;
        }
        Ok(())
    })
}

fn lost() -> Error {
    Error::new(ErrorKind::Invalid, "the terrain cannot be followed from here")
}
