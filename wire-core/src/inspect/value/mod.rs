//! A value without its Rust type.

mod error;
#[cfg(feature = "serde")]
pub mod json;
pub(super) mod scalars;
pub(super) mod text;

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

pub use self::error::ValueError;
use self::text::Hex;
use crate::ErrorKind;
use crate::quote::write_whole;

/// The key of a string that isn't UTF-8.
pub(super) const HEX: &str = "$hex";
/// The key of bytes that stand for a whole value.
pub(super) const RAW: &str = "$raw";
/// The key of an optional value that is there, and would look as if it weren't.
pub(super) const SOME: &str = "$some";

/// The largest integer that a double holds along with all below it.
const MAX_EXACT: u128 = (1 << 53) - 1;

/// A value of any type, in the shape that it has in JSON. It prints as that JSON, on one line, with every control
/// character escaped.
///
/// A struct is an object, a list an array, and an enum its variant's name or `{"Name": fields}`. The manual's page on
/// the inspector has the value of each wire form.
///
/// A number is read in place of any name, and `$raw` in place of any value. So what was stored as unknown still
/// makes the same bytes once a later release has a name or a view for it.
#[non_exhaustive]
pub enum Value {
    /// Nothing.
    Null,
    /// A bool.
    Bool(bool),
    /// An integer.
    Int(i128),
    /// A finite float. An `f32` becomes the double with the fewest digits that rounds back to it.
    Float(f64),
    /// A string.
    Text(Cow<'static, str>),
    /// Bytes. Read from JSON, they are still the [`Text`](Self::Text) of their hex.
    Bytes(Vec<u8>),
    /// An array.
    List(Vec<Value>),
    /// An object, in the order of its keys.
    Map(Vec<(Cow<'static, str>, Value)>),
}

impl Value {
    /// The value of a string on the wire, which may not be UTF-8.
    #[must_use]
    pub fn from_utf8(bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) => Self::Text(String::from(text).into()),
            Err(_) => Self::entry(HEX, Self::Bytes(bytes.into())),
        }
    }

    /// An object with one key.
    #[must_use]
    pub fn entry(key: &'static str, value: Self) -> Self {
        Self::Map(vec![(key.into(), value)])
    }

    /// The value of a key, if this is an object that has it.
    #[must_use]
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The values of an object's keys, in the order of `names`.
    ///
    /// # Errors
    ///
    /// If this is no object, or has another key, or has one twice.
    pub fn fields<const N: usize>(&self, names: [&str; N]) -> Result<[Option<&Self>; N], ValueError> {
        let mut slots = [None; N];
        self.fill(names.into_iter(), &mut slots)?;
        Ok(slots)
    }

    pub(super) fn fill<'a, 'n>(
        &'a self,
        names: impl Iterator<Item = &'n str> + Clone,
        slots: &mut [Option<&'a Self>],
    ) -> Result<(), ValueError> {
        let Self::Map(entries) = self else { return Err(ValueError::expected("an object", self)) };
        for (key, value) in entries {
            let slot = names.clone().zip(slots.iter_mut()).find(|(name, _)| name == key);
            let (_, slot) = slot.ok_or_else(|| ValueError::unknown("field", key, names.clone()))?;
            if slot.replace(value).is_some() {
                return Err(ValueError::new(ErrorKind::Invalid, "the key is given twice").within(key));
            }
        }
        Ok(())
    }

    /// The items of an array.
    ///
    /// # Errors
    ///
    /// If this is no array.
    pub fn items(&self) -> Result<&[Self], ValueError> {
        if let Self::List(items) = self { Ok(items) } else { Err(ValueError::expected("an array", self)) }
    }

    /// The integer that a number or a string of digits stands for.
    ///
    /// # Errors
    ///
    /// If it is neither, or is a float that has a fraction or may have lost digits.
    #[allow(clippy::cast_possible_truncation, reason = "the float is whole, and a large one saturates")]
    pub fn to_int(&self) -> Result<i128, ValueError> {
        match self {
            Self::Int(number) => Ok(*number),
            Self::Float(number) if number.fract() == 0.0 => match *number as i128 {
                exact if exact.unsigned_abs() <= MAX_EXACT => Ok(exact),
                _ => {
                    let message = "is out of range or has lost digits; write a large integer as a string";
                    Err(ValueError::new(ErrorKind::OutOfRange, format_args!("{self} {message}")))
                }
            },
            Self::Text(digits) => digits.parse().map_err(|_| ValueError::expected("an integer", self)),
            _ => Err(ValueError::expected("an integer", self)),
        }
    }

    /// The bytes that bytes or a string of hex stand for. White space in the hex is ignored.
    ///
    /// # Errors
    ///
    /// If it is neither.
    pub fn to_bytes(&self) -> Result<Cow<'_, [u8]>, ValueError> {
        let parsed = match self {
            Self::Bytes(bytes) => Some(bytes.into()),
            Self::Text(hex) => parse_hex(hex).map(Cow::Owned),
            _ => None,
        };
        parsed.ok_or_else(|| ValueError::expected("a string of hex, two digits for each byte", self))
    }

    /// The reverse of [`from_utf8`](Self::from_utf8).
    pub(super) fn to_utf8(&self) -> Result<Cow<'_, [u8]>, ValueError> {
        match (self, self.only(HEX)) {
            (Self::Text(text), _) => Ok(text.as_bytes().into()),
            (_, Some(hex)) => hex.to_bytes(),
            _ => Err(ValueError::expected("a string", self)),
        }
    }

    /// The key and the value of an object with just one.
    pub(super) fn as_entry(&self) -> Option<(&str, &Self)> {
        let Self::Map(entries) = self else { return None };
        if let [(key, value)] = entries.as_slice() { Some((key, value)) } else { None }
    }

    pub(super) fn only(&self, key: &str) -> Option<&Self> {
        self.as_entry().filter(|(found, _)| *found == key).map(|(_, value)| value)
    }
}

fn parse_hex(hex: &str) -> Option<Vec<u8>> {
    let digit = |char: char| u8::try_from(char.to_digit(16)?).ok();
    let mut digits = hex.chars().filter(|char| !char.is_whitespace());
    let mut bytes = Vec::with_capacity(hex.len() / 2);
    while let Some(high) = digits.next() {
        bytes.push(digit(high)? << 4 | digit(digits.next()?)?);
    }
    Some(bytes)
}

// Cloning, printing and serializing recurse on the caller's stack. Arrays and objects have small functions of their own
// with plain loops, so that the deepest value of a depth limit of 512 fits 2 MiB in a debug build too.

impl Clone for Value {
    fn clone(&self) -> Self {
        match self {
            Self::Null => Self::Null,
            Self::Bool(value) => Self::Bool(*value),
            Self::Int(value) => Self::Int(*value),
            Self::Float(value) => Self::Float(*value),
            Self::Text(text) => Self::Text(text.clone()),
            Self::Bytes(bytes) => Self::Bytes(bytes.clone()),
            Self::List(items) => clone_list(items),
            Self::Map(entries) => clone_map(entries),
        }
    }
}

fn clone_list(items: &[Value]) -> Value {
    let mut copy = Vec::with_capacity(items.len());
    for item in items {
        copy.push(item.clone());
    }
    Value::List(copy)
}

fn clone_map(entries: &[(Cow<'static, str>, Value)]) -> Value {
    let mut copy = Vec::with_capacity(entries.len());
    for (key, value) in entries {
        copy.push((key.clone(), value.clone()));
    }
    Value::Map(copy)
}

/// Floats are equal if their bits are.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Bytes(a), Self::Bytes(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => a == b,
            _ => false,
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print(self, f)
    }
}

/// It is generic because writing to a `String` is quicker than through a formatter.
fn print(value: &Value, out: &mut impl Write) -> fmt::Result {
    match value {
        Value::Null => out.write_str("null"),
        Value::Bool(value) => out.write_str(if *value { "true" } else { "false" }),
        Value::Int(number) => print_int(*number, out),
        Value::Float(number) => print_float(*number, out),
        Value::Text(text) => write_whole(text, out),
        Value::Bytes(bytes) => write!(out, "\"{}\"", Hex(bytes)),
        Value::List(items) => print_list(items, out),
        Value::Map(entries) => print_map(entries, out),
    }
}

fn print_int(number: i128, out: &mut impl Write) -> fmt::Result {
    match i64::try_from(number) {
        Ok(exact) if number.unsigned_abs() <= MAX_EXACT => out.write_str(itoa::Buffer::new().format(exact)),
        _ => write!(out, "\"{number}\""),
    }
}

fn print_float(number: f64, out: &mut impl Write) -> fmt::Result {
    match number.abs() {
        0.0 | 1e-4..1e16 => out.write_str(zmij::Buffer::new().format_finite(number)),
        // An exponent is spelled as Rust spells it, with no plus sign.
        size if size.is_finite() => write!(out, "{number:e}"),
        _ => print(&scalars::from_f64(number), out),
    }
}

fn print_list(items: &[Value], out: &mut impl Write) -> fmt::Result {
    out.write_char('[')?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.write_char(',')?;
        }
        print(item, out)?;
    }
    out.write_char(']')
}

fn print_map(entries: &[(Cow<'static, str>, Value)], out: &mut impl Write) -> fmt::Result {
    out.write_char('{')?;
    for (index, (key, value)) in entries.iter().enumerate() {
        if index > 0 {
            out.write_char(',')?;
        }
        write_whole(key, out)?;
        out.write_char(':')?;
        print(value, out)?;
    }
    out.write_char('}')
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
