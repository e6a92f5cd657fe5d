//! A UUID in its usual text form.

use uuid::Uuid;
use wire_core::Result;
use wire_core::inspect::{Input, Output, Value, ValueError};

use crate::encoding::UuidHalves;

pub(super) fn read(input: &mut Input<'_>) -> Result<Value> {
    let uuid = input.reader().read_as::<UuidHalves, Uuid>()?;
    input.show("uuid", Value::Text(uuid.to_string().into()))
}

pub(super) fn write(value: &Value, output: &mut Output) -> Result<(), ValueError> {
    let uuid = if let Value::Text(text) = value { Uuid::try_parse(text).ok() } else { None };
    let (high, low) = uuid.ok_or_else(|| ValueError::expected("a UUID", value))?.as_u64_pair();
    output.write_bytes([high.to_le_bytes(), low.to_le_bytes()].as_flattened());
    Ok(())
}

pub(super) fn nil() -> Value {
    Value::Text(Uuid::nil().to_string().into())
}
