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
        let digit = |nibble: u8| if nibble < 10 { b'0' + nibble } else { b'a' - 10 + nibble };
        let mut digits = [[0; 2]; 64];
        self.0.chunks(digits.len()).try_for_each(|bytes| {
            digits.iter_mut().zip(bytes).for_each(|(pair, byte)| *pair = [byte >> 4, byte & 15].map(digit));
            let text = digits.get(..bytes.len()).and_then(|pairs| str::from_utf8(pairs.as_flattened()).ok());
            f.write_str(text.unwrap_or_default())
        })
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
