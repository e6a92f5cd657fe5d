//! An item's user data: `null` if it has no bytes, its parts if they parse, and otherwise hex.

use wire_core::encoding::{As, DescribeAs, Rest, Seq, SizedBy, VarUint};
use wire_core::inspect::{Input, Output, Value, ValueError};
use wire_core::schema::{Custom, Schema};
use wire_core::{Blob, Describe, Error, ErrorKind, Result, Str};

use super::nbt::Nbt;
use crate::nbt::Flavor;

const NO_NBT: [u8; 2] = [0, 0];
/// The marker -1, and the version 1.
const HAS_NBT: [u8; 3] = [0xff, 0xff, 1];
const LISTS: [&str; 2] = ["can_place_on", "can_destroy"];

const WHOLE: &Schema = <SizedBy<As<u32, VarUint>> as DescribeAs<Contents>>::SCHEMA;
const BLOCK_NAMES: &Schema = <Seq<As<u32>, Seq<As<u16>>> as DescribeAs<[Str]>>::SCHEMA;
const UNPARSED: &Schema = <Seq<Rest> as DescribeAs<Blob>>::SCHEMA;

/// What follows the length.
struct Contents;

impl Describe for Contents {
    const SCHEMA: &'static Schema =
        &Schema::Custom(&Custom::new("item data").with_view(read_contents, write_contents));
}

pub(super) fn read(input: &mut Input<'_>) -> Result<Value> {
    input.read(WHOLE)
}

pub(super) fn write(value: &Value, output: &mut Output) -> Result<(), ValueError> {
    output.write(WHOLE, value)
}

pub(super) fn empty() -> Value {
    Value::Null
}

fn read_contents(input: &mut Input<'_>) -> Result<Value> {
    if input.reader().rest().is_empty() {
        return Ok(Value::Null);
    }
    input.attempt(read_parts).map_or_else(|| input.read(UNPARSED), Ok)
}

fn read_parts(input: &mut Input<'_>) -> Result<Value> {
    let mut parts = vec![("nbt".into(), input.field("nbt", read_nbt)?)];
    for list in LISTS {
        parts.push((list.into(), input.field(list, |input| input.read(BLOCK_NAMES))?));
    }
    if !input.reader().rest().is_empty() {
        parts.push(("blocking_tick".into(), input.field("blocking_tick", |input| input.read(i64::SCHEMA))?));
    }
    input.reader().expect_end().map(|()| Value::Map(parts))
}

fn read_nbt(input: &mut Input<'_>) -> Result<Value> {
    let reader = input.reader();
    match reader.rest().strip_prefix(&HAS_NBT) {
        // A lone End would read as `null`, which stands for the other marker.
        Some([1..=u8::MAX, ..]) => {
            reader.read_bytes(HAS_NBT.len())?;
            Nbt(Flavor::LittleEndian).read_root(input)
        }
        _ if reader.read_bytes(NO_NBT.len())? == NO_NBT => input.show("nbt", Value::Null),
        _ => Err(Error::new(ErrorKind::UnknownValue, "unknown marker before an item's NBT")),
    }
}

fn write_contents(value: &Value, output: &mut Output) -> Result<(), ValueError> {
    let [nbt, can_place_on, can_destroy, blocking_tick] = match value {
        Value::Null => return Ok(()),
        Value::Text(_) | Value::Bytes(_) => return output.write(UNPARSED, value),
        _ => value.fields(["nbt", "can_place_on", "can_destroy", "blocking_tick"])?,
    };
    let is_given = |value: &&Value| **value != Value::Null;
    match nbt.filter(is_given) {
        Some(nbt) => {
            output.write_bytes(&HAS_NBT);
            Nbt(Flavor::LittleEndian).write_root(nbt, output).map_err(|error| error.within("nbt"))?;
        }
        None => output.write_bytes(&NO_NBT),
    }
    for (list, names) in LISTS.into_iter().zip([can_place_on, can_destroy]) {
        output
            .write(BLOCK_NAMES, names.unwrap_or(&Value::List(Vec::new())))
            .map_err(|error| error.within(list))?;
    }
    let write_tick = |tick| output.write(i64::SCHEMA, tick).map_err(|error| error.within("blocking_tick"));
    blocking_tick.filter(is_given).map_or(Ok(()), write_tick)
}
