//! A JSON object whose values stay text until they are asked for.
//!
//! A tree of values can take many times the memory of its text; this takes about as much.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::error::{LoginError, LoginErrorKind, Result};
use crate::types::quote::Quoted;

/// The game's largest object, the client data, has about fifty.
const MAX_KEYS: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Object(pub(super) BTreeMap<String, Box<RawValue>>);

impl Object {
    /// A repeated key is refused: two programs could each believe another of its values.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut refusal = None;
        let mut parser = serde_json::Deserializer::from_str(text);
        let object = parser.deserialize_map(Entries(&mut refusal));
        // serde_json's own messages can quote the text, which may be a token.
        object.and_then(|object| parser.end().map(|()| object)).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            refusal.unwrap_or_else(|| {
                LoginError::malformed(format_args!("not a JSON object, from line {line} column {column}"))
            })
        })
    }

    /// Each run of bytes that isn't UTF-8 becomes a `?`, which unlike U+FFFD cannot make the text longer.
    pub(super) fn parse_lossy(bytes: Vec<u8>) -> Result<Self> {
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            let mut text = String::with_capacity(error.as_bytes().len());
            for chunk in error.as_bytes().utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().first().map(|_| '?'));
            }
            text
        });
        Self::parse(&text)
    }

    /// The value of a key, unless it is missing or `null`. `what` describes a `T`, for the error.
    pub(super) fn optional<'a, T: Deserialize<'a>>(&'a self, key: &str, what: &str) -> Result<Option<T>> {
        let Some(value) = self.0.get(key) else { return Ok(None) };
        serde_json::from_str(value.get())
            .map_err(|_| LoginError::malformed(format_args!("`{key}` isn't {what}")))
    }

    pub(super) fn required<'a, T: Deserialize<'a>>(&'a self, key: &str, what: &str) -> Result<T> {
        self.optional(key, what)?.ok_or_else(|| LoginError::malformed(format_args!("`{key}` is missing")))
    }

    pub(super) fn string(&self, key: &str) -> Result<String> {
        self.required(key, "a string")
    }

    /// The value of a key, unless it is missing, `null` or empty.
    pub(super) fn filled_string(&self, key: &str) -> Result<Option<String>> {
        Ok(self.optional::<String>(key, "a string")?.filter(|text| !text.is_empty()))
    }
}

/// Gathers the entries, and leaves the reason if it refuses them.
struct Entries<'a>(&'a mut Option<LoginError>);

impl<'de> Visitor<'de> for Entries<'_> {
    type Value = Object;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Object, A::Error> {
        let mut entries = BTreeMap::new();
        *self.0 = Some(loop {
            let Some(key) = map.next_key::<String>()? else { return Ok(Object(entries)) };
            if entries.contains_key(&key) {
                break LoginError::malformed(format_args!("the key {} is repeated", Quoted::short(&key)));
            }
            if entries.len() == MAX_KEYS {
                let message = format_args!("{} keys exceed the key limit of {MAX_KEYS}", MAX_KEYS + 1);
                break LoginError::new(LoginErrorKind::LimitExceeded, message);
            }
            entries.insert(key, map.next_value()?);
        });
        Err(de::Error::custom("refused"))
    }
}
