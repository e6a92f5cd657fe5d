//! Any [`Wire`] type as JSON, and through serde. Needs the feature `serde`. The page on
//! [the inspector](https://docs.rs/bedrock-packets/latest/bedrock_packets/manual/inspector/) has the format.
//!
//! ```
//! use wire_core::{Config, Wire, json};
//!
//! #[derive(Wire, Debug, PartialEq)]
//! struct Ping {
//!     id: u8,
//!     #[wire(since = 2)]
//!     urgent: bool,
//! }
//!
//! let config = Config::new().with_version(2);
//! assert_eq!(json::to_string(&Ping { id: 7, urgent: true }, &config)?, r#"{"id":7,"urgent":true}"#);
//! assert_eq!(json::from_str::<Ping>(r#"{"id": 7}"#, &config)?, Ping { id: 7, urgent: false });
//!
//! let error = json::from_str::<Ping>(r#"{"urgnet": true}"#, &config).unwrap_err();
//! assert_eq!(error.to_string(), r#"Ping: unknown field "urgnet"; did you mean "urgent"?"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For serde, a type with no versions goes in a [`Json`], or in a field with `#[serde(with = "wire_core::json")]`.
//! Any other goes through a [`Value`], by [`to_value`] and [`from_value`]. The format must describe itself, as JSON
//! does. `serde_json` refuses nesting beyond 128 unless told otherwise; [`from_str`] follows the [`Limits`].

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, Serializer};

use super::text::Hex;
use super::{MAX_EXACT, Value, ValueError, print, scalars};
use crate::inspect::stack::{Room, max_nesting, with_stack};
use crate::inspect::{from_value, in_context, to_value};
use crate::{Config, DecodeWith, Describe, EncodeWith, ErrorKind, Limits, Result, Wire};

/// The room that a line of JSON starts with.
const FIRST_LINE: usize = 256;

/// Writes a value as one line of JSON.
///
/// # Errors
///
/// If the value cannot be encoded at the version, or exceeds a limit.
pub fn to_string<T: Wire>(value: &T, config: &Config) -> Result<String> {
    Ok(line(&to_value(value, config)?))
}

/// Reads a value from JSON.
///
/// # Errors
///
/// If the text isn't JSON, doesn't fit the type at the version, or exceeds a limit.
pub fn from_str<T: Wire>(text: &str, config: &Config) -> Result<T, ValueError> {
    from_value(&parse(text, config.limits())?, config)
}

/// Writes a value that needs a [context](crate::HasContext) as one line of JSON. The context is no part of that line.
///
/// ```
/// use wire_core::{Config, Wire, json};
///
/// #[derive(Wire, Debug, PartialEq)]
/// #[wire(context(width: u8))]
/// struct Row(#[wire(count = width)] Vec<u16>);
///
/// let config = Config::new();
/// assert_eq!(json::to_string_with(&Row(vec![7, 8]), 2, &config)?, "[7,8]");
/// assert_eq!(json::from_str_with::<Row>("[7, 8]", 2, &config)?, Row(vec![7, 8]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the value cannot be encoded at the version and in the context, or exceeds a limit.
pub fn to_string_with<'c, T>(value: &T, context: T::Context, config: &Config) -> Result<String>
where
    T: Describe + EncodeWith<&'c ()> + for<'de> DecodeWith<'de, &'c ()>,
{
    let bytes = config.to_vec_with(value, context)?;
    Ok(line(&in_context::<T, _>(context, config, |inspector| inspector.to_value(&bytes))?))
}

fn line(value: &Value) -> String {
    let mut line = String::with_capacity(FIRST_LINE);
    // Writing to a string cannot fail.
    _ = print(value, &mut line);
    line
}

/// Reads a value that needs a [context](crate::HasContext) from JSON.
///
/// # Errors
///
/// If the text isn't JSON, doesn't fit the type at the version and in the context, or exceeds a limit.
pub fn from_str_with<'c, T>(text: &str, context: T::Context, config: &Config) -> Result<T, ValueError>
where
    T: Describe + for<'de> DecodeWith<'de, &'c ()>,
{
    let value = parse(text, config.limits())?;
    let bytes = in_context::<T, _>(context, config, |inspector| inspector.to_bytes(&value))?;
    Ok(config.decode_slice_with(&bytes, context)?)
}

/// Reads JSON into an untyped value, within the heap limit. Arrays and objects may nest four times as deep as the
/// depth limit, and 64 more.
///
/// # Errors
///
/// If the text isn't JSON, or exceeds a limit.
pub fn parse(text: &str, limits: Limits) -> Result<Value, ValueError> {
    let value = with_stack(limits, |room| {
        let budget = Budget::new(limits, room);
        let mut parser = serde_json::Deserializer::from_str(text);
        parser.disable_recursion_limit();
        let value = Seed { budget: &budget, depth: 0 }.deserialize(&mut parser);
        (value.and_then(|value| parser.end().map(|()| value)), budget.room.into_inner())
    })?;
    value.map_err(|error| {
        // The line is no news to a caller who reads one document a line.
        let message = error.to_string().replace(" at line 1 column ", " at column ");
        match error.is_data() {
            true => ValueError::new(ErrorKind::LimitExceeded, message),
            false => ValueError::new(ErrorKind::Invalid, format_args!("invalid JSON: {message}")),
        }
    })
}

/// Serializes a type that has no versions, within the default [`Limits`].
///
/// # Errors
///
/// As for [`to_string`], or those of the serializer.
pub fn serialize<T: Wire, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    to_value(value, &Config::new()).map_err(ser::Error::custom)?.serialize(serializer)
}

/// Deserializes a type that has no versions, within the default [`Limits`].
///
/// # Errors
///
/// As for [`from_str`], or those of the deserializer.
pub fn deserialize<'de, T: Wire, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let value = deserialize_value(deserializer, Limits::new())?;
    from_value(&value, &Config::new()).map_err(de::Error::custom)
}

/// Gives `Serialize` and `Deserialize` to a [`Wire`] type that has no versions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Json<T>(pub T);

impl<T: Wire> Serialize for Json<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(&self.0, serializer)
    }
}

impl<'de, T: Wire> Deserialize<'de> for Json<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize(deserializer).map(Self)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Int(value) => match i64::try_from(*value) {
                Ok(exact) if value.unsigned_abs() <= MAX_EXACT => serializer.serialize_i64(exact),
                _ => serializer.collect_str(value),
            },
            Self::Float(value) if value.is_finite() => serializer.serialize_f64(*value),
            Self::Float(value) => scalars::from_f64(*value).serialize(serializer),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Bytes(bytes) => serializer.collect_str(&Hex(bytes)),
            Self::List(items) => serialize_list(items, serializer),
            Self::Map(entries) => serialize_map(entries, serializer),
        }
    }
}

fn serialize_list<S: Serializer>(items: &[Value], serializer: S) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(Some(items.len()))?;
    for item in items {
        list.serialize_element(item)?;
    }
    list.end()
}

fn serialize_map<S: Serializer>(
    entries: &[(Cow<'static, str>, Value)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(entries.len()))?;
    for (key, value) in entries {
        map.serialize_entry(key, value)?;
    }
    map.end()
}

/// Keeps within 256 MiB of heap and the default depth limit. [`parse`] takes other limits.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize_value(deserializer, Limits::new().with_heap(256 << 20))
    }
}

/// A deserializer can neither start over nor move to another thread, so all of this runs on the caller's stack. The
/// default depth limit is what fits 2 MiB in a debug build.
fn deserialize_value<'de, D: Deserializer<'de>>(deserializer: D, limits: Limits) -> Result<Value, D::Error> {
    Seed { budget: &Budget::new(limits, Room::new(max_nesting(limits))), depth: 0 }.deserialize(deserializer)
}

struct Budget {
    limits: Limits,
    used: Cell<usize>,
    room: RefCell<Room>,
}

impl Budget {
    fn new(limits: Limits, room: Room) -> Self {
        Self { limits, used: Cell::new(0), room: RefCell::new(room) }
    }

    fn charge<E: de::Error>(&self, bytes: usize) -> Result<(), E> {
        let (used, limit) = (self.used.get().saturating_add(bytes), self.limits.heap());
        self.used.set(used);
        if used > limit {
            Err(E::custom(format_args!("the JSON exceeds the heap limit of {limit}")))
        } else {
            Ok(())
        }
    }

    /// Charges for the vector's growth before it grows.
    fn push<T, E: de::Error>(&self, items: &mut Vec<T>, item: T) -> Result<(), E> {
        if items.len() == items.capacity() {
            let more = items.len().max(1);
            self.charge(more.saturating_mul(size_of::<T>()))?;
            items.reserve_exact(more);
        }
        items.push(item);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    budget: &'a Budget,
    depth: u32,
}

impl Seed<'_> {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if !self.budget.room.borrow_mut().allows(self.depth) {
            let depth = self.budget.limits.depth();
            return Err(E::custom(format_args!(
                "the JSON nests deeper than the depth limit of {depth} allows"
            )));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Int(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Int(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(scalars::from_f64(value))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.budget.charge(text.len())?;
        Ok(Value::Text(Cow::Owned(text.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = access.next_element_seed(inner)? {
            self.budget.push(&mut items, item)?;
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (inner, mut entries) = (self.deeper()?, Vec::new());
        while let Some((key, value)) = access.next_entry_seed(inner, inner)? {
            let Value::Text(key) = key else { return Err(de::Error::custom("a key isn't a string")) };
            self.budget.push(&mut entries, (key, value))?;
        }
        Ok(Value::Map(entries))
    }
}
