//! Quotes text that came from a peer or a user.

use std::fmt::{self, Display, Write};

/// Prints text in quotes, escaped as Rust does, so that nothing in it can act on a terminal or forge a line of a log.
/// A byte that isn't UTF-8 prints as `\xa7`.
pub(crate) struct Quoted<'a> {
    bytes: &'a [u8],
    max_chars: usize,
}

impl<'a> Quoted<'a> {
    pub(crate) fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes, max_chars: usize::MAX }
    }

    /// Cut short, for an error message.
    pub(crate) fn short(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), max_chars: 100 }
    }
}

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut units = self.bytes.utf8_chunks().flat_map(|chunk| {
            let invalid = chunk.invalid().iter().map(Err);
            chunk.valid().chars().map(Ok).chain(invalid)
        });
        f.write_char('"')?;
        for unit in units.by_ref().take(self.max_chars) {
            match unit {
                Ok('\'') => f.write_char('\'')?,
                Ok(character) => write!(f, "{}", character.escape_debug())?,
                Err(byte) => write!(f, "{}", byte.escape_ascii())?,
            }
        }
        f.write_str(if units.next().is_some() { "\"..." } else { "\"" })
    }
}
