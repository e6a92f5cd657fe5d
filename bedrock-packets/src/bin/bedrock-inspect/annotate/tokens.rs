//! The claims of a login's tokens. Signatures are left out, so that a dump gives nobody a token to use.

use bedrock_packets::wire_core::inspect::{Dump, Input, Value};
use bedrock_packets::wire_core::json;
use bedrock_packets::{Limits, Result};

use crate::paste::hex::parse_base64;

/// The deepest that the game nests text in text: a token, in the JSON of a chain, in the JSON of a login.
const LEVELS: u32 = 3;

pub(super) fn open(dump: Dump<'_>) -> Dump<'_> {
    dump.with_contents(|leaf, input| {
        let Some((form, parts)) = unpack(leaf.value(), input.reader().config().limits()) else {
            return Ok(());
        };
        let len = input.reader().rest().len();
        input.reader().read_bytes(len)?;
        show(form, &parts, input, LEVELS - 1)
    })
}

/// What a string holds, if that is a JSON object or a JWT.
fn unpack(value: &Value, limits: Limits) -> Option<(&'static str, Value)> {
    let Value::Text(text) = value else { return None };
    if text.trim_start().starts_with('{') {
        return Some(("JSON", json::parse(text, limits).ok()?));
    }
    let mut parts = text.splitn(3, '.');
    let (header, claims, _signature) = (parts.next()?, parts.next()?, parts.next()?);
    let object = |part| {
        let value = json::parse(&String::from_utf8_lossy(&parse_base64(part).ok()?), limits).ok()?;
        matches!(value, Value::Map(_)).then_some(value)
    };
    let parts = vec![("header".into(), object(header)?), ("claims".into(), object(claims)?)];
    Some(("JWT, signature left out", Value::Map(parts)))
}

fn show(form: &'static str, value: &Value, input: &mut Input<'_>, levels: u32) -> Result<()> {
    let limits = input.reader().config().limits();
    if let Some((form, parts)) = (levels > 0).then(|| unpack(value, limits)).flatten() {
        return show(form, &parts, input, levels - 1);
    }
    match value {
        Value::Map(entries) => {
            input.show_start(form, None)?;
            entries
                .iter()
                .try_for_each(|(key, value)| input.field(key, |input| show("", value, input, levels)))
        }
        Value::List(items) => {
            input.show_start(form, Some(items.len()))?;
            (0..)
                .zip(items)
                .try_for_each(|(index, item)| input.item(index, |input| show("", item, input, levels)))
        }
        _ => input.show(form, value.clone()).map(drop),
    }
}
