//! The error for an untyped value that doesn't fit its schema.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::Value;
use super::text::Key;
use crate::quote::Quoted;
use crate::{Error, ErrorKind};

/// Why JSON or a [`Value`] could not be turned into bytes, and where in it.
///
/// It prints as `CameraSpline.splines[0]: unknown field "nmae"; did you mean "name"?`.
#[derive(Clone, PartialEq, Eq)]
pub struct ValueError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    /// Innermost first, each with its dot or its brackets.
    steps: Vec<String>,
}

impl ValueError {
    /// Makes an error with no place yet.
    #[cold]
    #[must_use]
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new(Details { kind, message: message.to_string(), steps: Vec::new() }))
    }

    /// For a value of the wrong sort. `what` is the right one, such as `a string`.
    #[cold]
    #[must_use]
    pub fn expected(what: impl Display, found: &Value) -> Self {
        let found = match found {
            Value::List(_) => "an array".into(),
            Value::Map(_) => "an object".into(),
            Value::Bytes(_) => "bytes".into(),
            Value::Text(text) => Quoted::Short(text).to_string(),
            Value::Int(number) => number.to_string(),
            other => other.to_string(),
        };
        Self::new(ErrorKind::Invalid, format_args!("expected {what}, found {found}"))
    }

    /// For a name that is none of the `known` ones, of which the message suggests the nearest. `what` is the sort
    /// of name, such as `field`.
    #[cold]
    #[must_use]
    pub fn unknown<'a>(what: &str, found: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let hint = match nearest(found, &known) {
            Some(name) => format!("; did you mean {}?", Quoted::Whole(name)),
            None if (1..=16).contains(&known.len()) => format!("; expected one of {}", known.join(", ")),
            None => String::new(),
        };
        Self::new(ErrorKind::UnknownValue, format_args!("unknown {what} {}{hint}", Quoted::Short(found)))
    }

    /// Puts a key in front of the path.
    #[cold]
    #[must_use]
    pub fn within(mut self, key: &str) -> Self {
        self.0.steps.push(format!(".{}", Key(key)));
        self
    }

    /// Puts a list index in front of the path.
    #[cold]
    #[must_use]
    pub fn within_item(mut self, index: usize) -> Self {
        self.0.steps.push(format!("[{index}]"));
        self
    }

    /// The class of the error.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The way to the value at fault, such as `CameraSpline.splines[0].name`.
    #[must_use]
    pub fn path(&self) -> String {
        let path: String = self.0.steps.iter().rev().map(String::as_str).collect();
        path.strip_prefix('.').unwrap_or(&path).into()
    }
}

fn nearest<'a>(found: &str, known: &[&'a str]) -> Option<&'a str> {
    let fold = |name: &str| -> String {
        name.chars().take(80).filter(|char| char.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let found = fold(found);
    let distance = |name: &&'a str| {
        let folded = fold(name);
        let distance = strsim::damerau_levenshtein(&found, &folded);
        let is_part =
            found.len().min(folded.len()) >= 4 && (folded.contains(&found) || found.contains(&folded));
        let is_near = distance <= (found.len() / 3).max(1) && distance < folded.len();
        (is_near || is_part).then_some((distance, *name))
    };
    known.iter().filter_map(distance).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// Keeps the path but not the offset, which is into bytes that the author of the value never saw.
impl From<Error> for ValueError {
    fn from(error: Error) -> Self {
        let mut converted = Self::new(error.kind(), error.message());
        converted.0.steps.push(error.path());
        converted
    }
}

impl Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match super::text::abridged(&self.path()).as_ref() {
            "" => f.write_str(&self.0.message),
            path => write!(f, "{path}: {}", self.0.message),
        }
    }
}

impl fmt::Debug for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.0.kind)
    }
}

impl core::error::Error for ValueError {}
