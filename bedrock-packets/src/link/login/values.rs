//! Reads the values of the client data, in memory that stays near their size. A missing key reads as empty.
//!
//! serde_json is never given a string where it expects something else, since its error would quote all of it.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use wire_core::Str;

use super::error::{LoginError, LoginErrorKind, Result};
use super::object::Object;

/// The most objects in a list. The game has three kinds of animation, and about thirty of piece.
const MAX_ITEMS: usize = 256;

pub(super) fn text(object: &Object, key: &str) -> Result<String> {
    Ok(object.filled_string(key)?.unwrap_or_default())
}

pub(super) fn decoded(object: &Object, key: &str) -> Result<Vec<u8>> {
    STANDARD.decode(text(object, key)?).map_err(|_| is_not(key, "base64"))
}

/// The text that a key has in base64, unless it is empty.
pub(super) fn decoded_text(object: &Object, key: &str) -> Result<Option<Str>> {
    let text = String::from_utf8(decoded(object, key)?).map_err(|_| is_not(key, "UTF-8 in base64"))?;
    Ok((!text.is_empty()).then(|| text.into()))
}

/// The JSON object that a key has in base64, unless it is blank or `null`.
pub(super) fn json_object(object: &Object, key: &str) -> Result<Option<Str>> {
    let json = decoded_text(object, key)?.unwrap_or_default();
    filled_object(json).map_err(|()| is_not(key, "a JSON object in base64"))
}

/// Gives back a JSON object, which may have comments as in the game, or `None` for text that is blank or `null`.
pub(super) fn filled_object(json: Str) -> std::result::Result<Option<Str>, ()> {
    if matches!(json.trim_ascii(), "" | "null") {
        return Ok(None);
    }
    let mut parser = serde_json_lenient::Deserializer::from_str(&json);
    parser.set_ignore_trailing_commas(false);
    parser.deserialize_any(AnyObject).and_then(|_| parser.end()).map_err(drop)?;
    Ok(Some(json))
}

/// Takes any object, and keeps nothing of it.
struct AnyObject;

impl<'de> Visitor<'de> for AnyObject {
    type Value = IgnoredAny;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> std::result::Result<IgnoredAny, A::Error> {
        IgnoredAny.visit_map(map)
    }

    fn visit_str<E: de::Error>(self, _: &str) -> std::result::Result<IgnoredAny, E> {
        Err(E::custom("a string"))
    }
}

/// The JSON text of a key, unless it is missing or `null`.
fn json<'a>(object: &'a Object, key: &str) -> Option<&'a str> {
    object.0.get(key).map(|value| value.get()).filter(|json| *json != "null")
}

pub(super) fn scalar<T: FromStr>(object: &Object, key: &str, what: &str) -> Result<Option<T>> {
    json(object, key).map(|json| json.parse().map_err(|_| is_not(key, what))).transpose()
}

pub(super) fn whole_number(object: &Object, key: &str) -> Result<u32> {
    Ok(scalar(object, key, "a whole number of 32 bits with no sign")?.unwrap_or(0))
}

pub(super) fn list<'a>(object: &'a Object, key: &str, max: usize) -> Result<Vec<&'a RawValue>> {
    let json = json(object, key).unwrap_or("[]");
    // These items have no size, so counting them allocates nothing.
    let items = json.starts_with('[').then(|| serde_json::from_str::<Vec<IgnoredAny>>(json).ok()).flatten();
    let count = items.ok_or_else(|| is_not(key, "a list"))?.len();
    if count > max {
        let message = format_args!("the {count} items of `{key}` exceed the limit of {max}");
        return Err(LoginError::new(LoginErrorKind::LimitExceeded, message));
    }
    serde_json::from_str(json).map_err(|_| is_not(key, "a list"))
}

pub(super) fn objects<T>(object: &Object, key: &str, read: fn(&Object) -> Result<T>) -> Result<Vec<T>> {
    let read_item = |(index, item): (usize, &RawValue)| {
        if !item.get().starts_with('{') {
            return Err(is_not(key, "a list of objects"));
        }
        let item = Object::parse(item.get()).and_then(|item| read(&item));
        item.map_err(|error| error.within(&format!("item {index} of `{key}`")))
    };
    list(object, key, MAX_ITEMS)?.into_iter().enumerate().map(read_item).collect()
}

pub(super) fn is_not(key: &str, what: &str) -> LoginError {
    LoginError::malformed(format_args!("`{key}` isn't {what}"))
}
