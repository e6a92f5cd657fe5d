//! Text for a terminal: escapes, colours and how much to show.

use alloc::borrow::Cow;
use alloc::format;
use core::fmt::{self, Display, Write};

/// How a [`Dump`](super::Dump), a [`Reference`](super::Reference) or a [`Diff`](super::Diff) is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    color: bool,
    pub(super) full: bool,
}

impl Style {
    /// No colour, and long things shortened.
    #[must_use]
    pub const fn new() -> Self {
        Self { color: false, full: false }
    }

    /// Whether to use ANSI colours.
    #[must_use]
    pub const fn with_color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Whether to show all of long lists, strings and blobs, and of large types that a page has shown before.
    #[must_use]
    pub const fn with_full(self, full: bool) -> Self {
        Self { full, ..self }
    }

    pub(super) fn paint(self, ink: Ink, text: impl Display) -> impl Display {
        let code = match ink {
            Ink::Strong => "1",
            Ink::Faint => "2",
            Ink::Bad => "1;31",
            Ink::Text => "32",
            Ink::Name => "33",
            Ink::Number => "36",
        };
        from_fn(move |f| if self.color { write!(f, "\x1b[{code}m{text}\x1b[0m") } else { text.fmt(f) })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Ink {
    Strong,
    Faint,
    Bad,
    Text,
    Name,
    Number,
}

pub(super) fn from_fn(write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result) -> impl Display {
    struct FromFn<F>(F);

    impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Display for FromFn<F> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }

    FromFn(write)
}

/// Prints a JSON string in which nothing can move the cursor, or hide or reorder the text around it.
pub(super) struct Literal<'a> {
    text: &'a str,
    max_chars: usize,
}

impl<'a> Literal<'a> {
    pub(super) fn whole(text: &'a str) -> Self {
        Self { text, max_chars: usize::MAX }
    }

    pub(super) fn short(text: &'a str) -> Self {
        Self { text, max_chars: 80 }
    }
}

impl Display for Literal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        let mut chars = self.text.chars();
        for char in chars.by_ref().take(self.max_chars) {
            match char {
                '"' => f.write_str("\\\""),
                '\\' => f.write_str("\\\\"),
                '\n' => f.write_str("\\n"),
                '\r' => f.write_str("\\r"),
                '\t' => f.write_str("\\t"),
                '\0'..='\x1f'
                | '\x7f'..='\u{9f}'
                | '\u{61c}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}' => write!(f, "\\u{:04x}", u32::from(char)),
                _ => f.write_char(char),
            }?;
        }
        f.write_str(if chars.next().is_some() { "\"..." } else { "\"" })
    }
}

/// Prints a key of a path: bare if it is plain, and otherwise in quotes.
pub(super) struct Key<'a>(pub(super) &'a str);

impl Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-:$".contains(&byte);
        if (1..=80).contains(&self.0.len()) && self.0.bytes().all(is_plain) {
            f.write_str(self.0)
        } else {
            Literal::short(self.0).fmt(f)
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

/// Prints `1 item` or `2 items`.
pub(super) fn counted(count: impl Display, noun: &str) -> impl Display {
    let count = format!("{count}");
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Leaves out the middle of a very long path.
pub(super) fn abridged(path: &str) -> Cow<'_, str> {
    let (head, tail) = (path.char_indices().nth(100), path.char_indices().nth_back(100));
    match head.zip(tail).filter(|((head, _), (tail, _))| head + 40 < *tail) {
        Some(((head, _), (tail, _))) => {
            format!("{} ... {}", path.get(..head).unwrap_or(""), path.get(tail..).unwrap_or("")).into()
        }
        None => path.into(),
    }
}
