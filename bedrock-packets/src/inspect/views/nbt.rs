//! NBT as typed entries, such as `{"name": "Damage", "int": 7}`.
//!
//! A compound is an array of them and not an object, so that order, duplicate keys and keys that aren't UTF-8
//! survive any JSON tool.

use wire_core::encoding::{As, DescribeAs, Seq, VarInt};
use wire_core::inspect::{Input, Output, Value, ValueError};
use wire_core::schema::Schema;
use wire_core::{Describe, ErrorKind, Result};

use crate::nbt::Flavor;

/// By their number on the wire. These are keys of the stored JSON.
const TYPES: [&str; 13] = [
    "end",
    "byte",
    "short",
    "int",
    "long",
    "float",
    "double",
    "byte_array",
    "string",
    "list",
    "compound",
    "int_array",
    "long_array",
];
const END: u8 = 0;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;

const SHORT_STRING: &Schema = <Seq<As<u16>> as DescribeAs<str>>::SCHEMA;

pub(super) fn read_root(input: &mut Input<'_>) -> Result<Value> {
    Nbt(Flavor::Network).read_root(input)
}

pub(super) fn write_root(value: &Value, output: &mut Output) -> Result<(), ValueError> {
    Nbt(Flavor::Network).write_root(value, output)
}

pub(super) fn empty_root() -> Value {
    Value::entry("compound", empty_compound())
}

pub(super) fn read_compound(input: &mut Input<'_>) -> Result<Value> {
    Nbt(Flavor::Network).read_value(COMPOUND, input, 0)
}

pub(super) fn write_compound(value: &Value, output: &mut Output) -> Result<(), ValueError> {
    Nbt(Flavor::Network).write_value(COMPOUND, value, output)
}

pub(super) fn empty_compound() -> Value {
    Value::List(Vec::new())
}

/// Network or little-endian NBT. No packet holds the big-endian form.
#[derive(Clone, Copy)]
pub(super) struct Nbt(pub(super) Flavor);

impl Nbt {
    /// The form of a type that holds no further tags.
    fn plain(self, tag: u8) -> Option<&'static Schema> {
        type Varints = Seq<As<i32, VarInt>, VarInt>;
        let choose = |network, fixed| if self.0 == Flavor::Network { network } else { fixed };
        Some(match tag {
            1 => i8::SCHEMA,
            2 => i16::SCHEMA,
            3 => self.int(),
            4 => choose(<VarInt as DescribeAs<i64>>::SCHEMA, i64::SCHEMA),
            5 => f32::SCHEMA,
            6 => f64::SCHEMA,
            7 => choose(
                <Seq<As<i32, VarInt>> as DescribeAs<wire_core::Blob>>::SCHEMA,
                <Seq<As<i32>> as DescribeAs<wire_core::Blob>>::SCHEMA,
            ),
            8 => self.string(),
            11 => choose(<Varints as DescribeAs<[i32]>>::SCHEMA, <Seq<As<i32>> as DescribeAs<[i32]>>::SCHEMA),
            12 => choose(<Varints as DescribeAs<[i64]>>::SCHEMA, <Seq<As<i32>> as DescribeAs<[i64]>>::SCHEMA),
            _ => return None,
        })
    }

    fn int(self) -> &'static Schema {
        if self.0 == Flavor::Network { <VarInt as DescribeAs<i32>>::SCHEMA } else { i32::SCHEMA }
    }

    fn string(self) -> &'static Schema {
        if self.0 == Flavor::Network { str::SCHEMA } else { SHORT_STRING }
    }

    fn read_name<'de>(self, input: &mut Input<'de>) -> Result<&'de [u8]> {
        let reader = input.reader();
        if self.0 == Flavor::Network { reader.read() } else { reader.read_as::<Seq<As<u16>>, _>() }
    }

    pub(super) fn read_root(self, input: &mut Input<'_>) -> Result<Value> {
        let tag = input.reader().read()?;
        if tag == END {
            return input.show("nbt", Value::Null);
        }
        let name = self.read_name(input)?;
        if name.is_empty() {
            return Ok(typed(None, tag, self.read_value(tag, input, 0)?));
        }
        input.show_start("nbt", None)?;
        let value = input.field(&String::from_utf8_lossy(name), |input| self.read_value(tag, input, 0))?;
        Ok(typed(Some(name), tag, value))
    }

    fn read_value(self, tag: u8, input: &mut Input<'_>, depth: u32) -> Result<Value> {
        if let Some(schema) = self.plain(tag) {
            return input.read(schema);
        }
        if depth >= input.reader().config().limits().depth() {
            return Err(wire_core::Error::new(ErrorKind::LimitExceeded, "the NBT exceeds the depth limit"));
        }
        match tag {
            LIST => {
                let (item, count) = (input.reader().read()?, self.0.read_count(input.reader())?);
                input.show_start("nbt list", Some(count))?;
                let mut items = Vec::new();
                for index in 0..count {
                    let value = input.item(index, |input| self.read_value(item, input, depth + 1))?;
                    items.extend((!input.discards_value()).then_some(value));
                }
                Ok(typed(None, item, Value::List(items)))
            }
            COMPOUND => {
                input.show_start("nbt compound", None)?;
                let mut entries = Vec::new();
                while let tag @ 1.. = input.reader().read()? {
                    let name = self.read_name(input)?;
                    let read = |input: &mut Input<'_>| self.read_value(tag, input, depth + 1);
                    let value = input.field(&String::from_utf8_lossy(name), read)?;
                    entries.extend((!input.discards_value()).then(|| typed(Some(name), tag, value)));
                }
                input.show_end().map(|()| Value::List(entries))
            }
            _ => Err(wire_core::Error::new(ErrorKind::UnknownValue, format_args!("unknown NBT type {tag}"))),
        }
    }

    pub(super) fn write_root(self, value: &Value, output: &mut Output) -> Result<(), ValueError> {
        if *value == Value::Null {
            output.write_bytes(&[END]);
            return Ok(());
        }
        self.write_entry(None, value, output)
    }

    /// `key` is the entry's name, if its compound was given as an object.
    fn write_entry(self, key: Option<&str>, entry: &Value, output: &mut Output) -> Result<(), ValueError> {
        let (tag, type_key, value) = untyped(entry, key.is_none())?;
        if tag == END {
            return Err(ValueError::new(ErrorKind::Invalid, "only an empty list can have the type `end`"));
        }
        output.write_bytes(&[tag]);
        let key = Value::from_utf8(key.unwrap_or_default().as_bytes());
        output
            .write(self.string(), entry.get("name").unwrap_or(&key))
            .map_err(|error| error.within("name"))?;
        self.write_value(tag, value, output).map_err(|error| error.within(type_key))
    }

    fn write_value(self, tag: u8, value: &Value, output: &mut Output) -> Result<(), ValueError> {
        match (self.plain(tag), tag) {
            (Some(schema), _) => match value {
                Value::Bool(flag) if tag == 1 => output.write(schema, &Value::Int((*flag).into())),
                _ => output.write(schema, value),
            },
            (None, LIST) => output.nested(|output| self.write_list(value, output)),
            (None, COMPOUND) => output.nested(|output| self.write_entries(value, output)),
            _ => Err(ValueError::new(ErrorKind::Invalid, "only an empty list can have this type")),
        }
    }

    fn write_list(self, list: &Value, output: &mut Output) -> Result<(), ValueError> {
        let (tag, key, items) = untyped(list, false)?;
        let items = items.items().map_err(|error| error.within(key))?;
        output.write_bytes(&[tag]);
        output.write(self.int(), &Value::Int(items.len() as i128))?;
        items.iter().enumerate().try_for_each(|(index, item)| {
            self.write_value(tag, item, output).map_err(|error| error.within_item(index).within(key))
        })
    }

    fn write_entries(self, compound: &Value, output: &mut Output) -> Result<(), ValueError> {
        if let Value::Map(entries) = compound {
            let mut seen = std::collections::HashSet::new();
            for (key, entry) in entries {
                let written = match seen.insert(key) {
                    true => self.write_entry(Some(key), entry, output),
                    false => Err(ValueError::new(ErrorKind::Invalid, "the key is given twice")),
                };
                written.map_err(|error| error.within(key))?;
            }
        } else {
            for (index, entry) in compound.items()?.iter().enumerate() {
                self.write_entry(None, entry, output).map_err(|error| error.within_item(index))?;
            }
        }
        output.write_bytes(&[END]);
        Ok(())
    }
}

/// An empty list may have any number for its type, which is then the key.
fn typed(name: Option<&[u8]>, tag: u8, value: Value) -> Value {
    let key = TYPES.get(usize::from(tag)).map_or_else(|| tag.to_string().into(), |&key| key.into());
    let name = name.map(|name| ("name".into(), Value::from_utf8(name)));
    Value::Map(name.into_iter().chain([(key, value)]).collect())
}

/// The reverse of [`typed`], but for the name: the type's number and key, and the value.
fn untyped(entry: &Value, may_have_name: bool) -> Result<(u8, &str, &Value), ValueError> {
    let mismatch = || ValueError::expected(r#"one NBT type with its value, such as {"int": 7}"#, entry);
    let Value::Map(keys) = entry else { return Err(mismatch()) };
    let name = keys.iter().position(|(key, _)| may_have_name && key == "name");
    let mut types =
        keys.iter().enumerate().filter(|&(index, _)| Some(index) != name).map(|(_, (key, value))| {
            let tag = (0..)
                .zip(TYPES)
                .find(|(_, known)| known == key)
                .map(|(tag, _)| tag)
                .or_else(|| key.parse().ok());
            match tag {
                Some(tag) => Ok((tag, key.as_ref(), value)),
                None if name.is_some() && key == "name" => {
                    Err(ValueError::new(ErrorKind::Invalid, "the key is given twice").within(key))
                }
                None => Err(ValueError::unknown("NBT type", key, TYPES)),
            }
        });
    match (types.next().transpose()?, types.next().transpose()?) {
        (Some(only), None) => Ok(only),
        (Some(_), Some((_, key, _))) => {
            Err(ValueError::new(ErrorKind::Invalid, "a tag has one type").within(key))
        }
        _ => Err(mismatch()),
    }
}
