//! Names for numbers whose meaning their type doesn't give.

use bedrock_packets::Str;
use bedrock_packets::actor::{ActorFlag, ActorFlags};
use bedrock_packets::command::{ArgumentType, AvailableCommands};
use bedrock_packets::wire_core::from_slice;
use bedrock_packets::wire_core::inspect::{Dump, Role, Value};

/// Names the bits of each Long whose key in actor data is one of those for flags.
pub(super) fn actor_flags(dump: Dump<'_>) -> Dump<'_> {
    let mut word = None;
    dump.with_meanings(|leaf| match (leaf.role(), leaf.meaning(), leaf.value()) {
        (Role::Tag, Some(name), _) if name != "Long" => {
            word = ["Flags", "Flags2", "Flags3"].iter().position(|&key| key == name);
            word = word.filter(|_| leaf.wire_type().starts_with("DataKey "));
            None
        }
        (Role::Value, _, &Value::Int(bits)) => {
            let first = word.take()? * 64;
            flag_names((0..64).filter(|bit| bits >> bit & 1 == 1).map(|bit| first + bit))
        }
        _ => None,
    })
}

/// For a packet whose only field without a view is an `ActorFlags`.
pub(super) fn flag_set(dump: Dump<'_>) -> Dump<'_> {
    dump.with_meanings(|leaf| {
        let Value::Bytes(bytes) = leaf.value() else { return None };
        let flags: ActorFlags = from_slice(bytes).ok()?;
        flag_names((0..bytes.len() * 7).filter(|&bit| flags.bit(bit)))
    })
}

fn flag_names(bits: impl Iterator<Item = usize>) -> Option<String> {
    let name = |bit| ActorFlag::ALL.get(bit).map_or_else(|| format!("bit {bit}"), |flag| format!("{flag:?}"));
    Some(Vec::from_iter(bits.map(name)).join(" | ")).filter(|names| !names.is_empty())
}

/// Names the enum or the suffix that each parameter's type refers to.
pub(super) fn arguments<'de>(dump: Dump<'de>, commands: &AvailableCommands) -> Dump<'de> {
    dump.with_meanings(|leaf| {
        if leaf.role() != Role::Tag || !leaf.wire_type().starts_with("ArgumentType ") {
            return None;
        }
        let kind = ArgumentType::Other(leaf.value().to_int().ok()?.try_into().ok()?);
        let AvailableCommands { enums, soft_enums, suffixes, .. } = commands;
        reference("enum", kind.enum_index(), enums, |found| &found.name)
            .or_else(|| reference("soft enum", kind.soft_enum_index(), soft_enums, |found| &found.name))
            .or_else(|| reference("suffix", kind.suffix_index(), suffixes, |found| found))
    })
}

fn reference<T>(what: &str, index: Option<u16>, list: &[T], name: fn(&T) -> &Str) -> Option<String> {
    let index = usize::from(index?);
    Some(match list.get(index).map(name) {
        // A value prints with its control characters escaped.
        Some(name) => format!("{what} {index}, {}", Value::Text(name.chars().take(64).collect())),
        None => format!("{what} {index}, which is missing"),
    })
}
