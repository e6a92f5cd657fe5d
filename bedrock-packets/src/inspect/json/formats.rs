//! The versions of the JSON format. They differ only in the easing of an attribute's transition, whose number format
//! 1 took for a zigzag varint.

use wire_core::Describe;
use wire_core::inspect::Value;
use wire_core::schema::{Field, Literal, Schema};

use crate::camera::Easing;
use crate::visual::{ClientboundAttributeLayerSync, Transition};
use crate::{PacketType, Version};

/// The value of the key `format`, which is written only where it matters.
pub(super) const NEWEST: u8 = 2;

/// Whether the fields would give other bytes if they were read as format 1.
pub(super) fn differs_from_first(id: u16, version: Version, fields: &Value) -> bool {
    from_first(id, version, fields).is_some()
}

/// The fields that give the bytes which these gave in format 1, if they differ.
pub(super) fn from_first(id: u16, version: Version, fields: &Value) -> Option<Value> {
    if id != ClientboundAttributeLayerSync::ID || ![Version::V2207, Version::V2225].contains(&version) {
        return None;
    }
    let (mut migrated, mut has_changed) = (fields.clone(), false);
    let mut unvisited = vec![&mut migrated];
    while let Some(value) = unvisited.pop() {
        let is_transition = is_printed_transition(value);
        match value {
            Value::Map(entries) if is_transition => {
                let easing = entries.iter_mut().find(|(key, _)| key == "easing").map(|(_, easing)| easing);
                if let Some(easing) = easing
                    && let Some(number) = number_of(easing).filter(|&number| number != 0)
                {
                    (*easing, has_changed) = (Value::Int((number << 1 ^ number >> 31).into()), true);
                }
            }
            Value::Map(entries) => unvisited.extend(entries.iter_mut().map(|(_, value)| value)),
            Value::List(items) => unvisited.extend(items),
            _ => {}
        }
    }
    has_changed.then_some(migrated)
}

/// A transition that leaves a field out was typed, so its easing means what it says. One by noise has these fields too.
fn is_printed_transition(value: &Value) -> bool {
    let has_all = |fields: &[Field]| fields.iter().all(|field| value.get(field.name).is_some());
    matches!(Transition::SCHEMA, Schema::Struct(transition) if has_all(transition.fields))
}

fn number_of(easing: &Value) -> Option<i32> {
    let (Value::Text(name), Schema::Enum(_, easings)) = (easing, Easing::SCHEMA) else {
        return easing.to_int().ok()?.try_into().ok();
    };
    let tags = easings.variants.iter().find(|variant| variant.name == name)?.tags;
    tags.iter()
        .find_map(|(tag, _)| if let Literal::Int(number) = *tag { number.try_into().ok() } else { None })
}
