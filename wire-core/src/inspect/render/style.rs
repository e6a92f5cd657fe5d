//! Text for a terminal: colours, and how much to show.

use alloc::format;
use core::fmt::{self, Display};

/// How a [`Dump`](crate::inspect::Dump), a [`Reference`](crate::inspect::Reference) or a
/// [`Diff`](crate::inspect::Diff) is printed.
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

/// Prints `1 item` or `2 items`.
pub(super) fn counted(count: impl Display, noun: &str) -> impl Display {
    let count = format!("{count}");
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
