//! The parts of a value and of a path, as text.

use alloc::borrow::Cow;
use alloc::format;
use core::fmt::{self, Display};

use crate::quote::Quoted;

/// Prints a key of a path: bare if it is plain, and otherwise in quotes.
pub(crate) struct Key<'a>(pub(crate) &'a str);

impl Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-:$".contains(&byte);
        if (1..=80).contains(&self.0.len()) && self.0.bytes().all(is_plain) {
            f.write_str(self.0)
        } else {
            Quoted::Short(self.0).fmt(f)
        }
    }
}

/// Prints bytes as hex, with nothing between them.
pub(crate) struct Hex<'a>(pub(crate) &'a [u8]);

impl Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// Leaves out the middle of a very long path.
pub(crate) fn abridged(path: &str) -> Cow<'_, str> {
    let (head, tail) = (path.char_indices().nth(100), path.char_indices().nth_back(100));
    match head.zip(tail).filter(|((head, _), (tail, _))| head + 40 < *tail) {
        Some(((head, _), (tail, _))) => {
            format!("{} ... {}", path.get(..head).unwrap_or(""), path.get(tail..).unwrap_or("")).into()
        }
        None => path.into(),
    }
}
