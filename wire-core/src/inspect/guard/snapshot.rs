//! What a snapshot holds, and its text.
//!
//! The text is stored data. A new wire form gets a new word, and no word changes its spelling or its meaning.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::{Version, VersionRange};

/// The first line, up to the number of the format.
pub(super) const HEADING: &str = "wire snapshot, format ";
pub(super) const FORMAT: u32 = 1;

/// How deep terms may nest, so that a damaged file cannot overflow the stack.
pub(super) const MAX_DEPTH: u32 = 64;

/// The wire forms of some types at some versions.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Snapshot {
    pub(super) versions: BTreeSet<Version>,
    pub(super) roots: Vec<Line>,
    /// Each type by its name. The second type of one name is `Name#2`.
    pub(super) types: BTreeMap<String, Type>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Type {
    pub(super) kind: TypeKind,
    pub(super) lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TypeKind {
    Struct,
    Enum,
    Flags,
}

/// One part of a type, for the versions at which it is the same. It prints without those versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) kind: LineKind,
    /// The variant that it is a part of, or nothing.
    pub(super) owner: String,
    /// It is empty for a kind that has no names.
    pub(super) name: String,
    pub(super) terms: Vec<Term>,
    pub(super) versions: VersionRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    Root,
    Field,
    Magic,
    Size,
    Align,
    Origin,
    When,
    Variant,
    Flag,
}

/// A word with any parts, as `u8` or `list(varuint32, @Item)`. A word that starts with `@` names a type, and one in
/// backticks is Rust.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) word: String,
    pub(super) parts: Vec<Term>,
}

impl Type {
    /// The lines of a variant's body at a version. With an empty `owner`, those of the type itself.
    pub(super) fn lines_of(&self, owner: &str, version: Version) -> Vec<&Line> {
        self.lines.iter().filter(|line| line.owner == owner && line.versions.contains(version)).collect()
    }
}

impl TypeKind {
    pub(super) const ALL: [Self; 3] = [Self::Struct, Self::Enum, Self::Flags];

    pub(super) fn keyword(self) -> &'static str {
        match self {
            Self::Struct => "struct",
            Self::Enum => "enum",
            Self::Flags => "flags",
        }
    }
}

impl Line {
    pub(super) fn has(&self, word: &str) -> bool {
        self.terms.iter().any(|term| term.word == word)
    }

    /// Whether it is a field of a tuple struct or a tuple variant.
    pub(super) fn is_numbered(&self) -> bool {
        self.kind == LineKind::Field && self.name.bytes().all(|byte| byte.is_ascii_digit())
    }
}

impl LineKind {
    pub(super) const ALL: [Self; 9] = [
        Self::Root,
        Self::Field,
        Self::Magic,
        Self::Size,
        Self::Align,
        Self::Origin,
        Self::When,
        Self::Variant,
        Self::Flag,
    ];

    pub(super) fn keyword(self) -> &'static str {
        match self {
            Self::Root => "root",
            Self::Field => "field",
            Self::Magic => "magic",
            Self::Size => "size",
            Self::Align => "align",
            Self::Origin => "origin",
            Self::When => "when",
            Self::Variant => "variant",
            Self::Flag => "flag",
        }
    }

    pub(super) fn has_name(self) -> bool {
        matches!(self, Self::Root | Self::Field | Self::Variant | Self::Flag)
    }

    /// Whether it is a part of a struct or a variant.
    pub(super) fn is_in_body(self) -> bool {
        !matches!(self, Self::Root | Self::Variant | Self::Flag)
    }
}

impl Term {
    pub(super) fn new(word: impl Display, parts: impl IntoIterator<Item = Self>) -> Self {
        Self { word: word.to_string(), parts: parts.into_iter().collect() }
    }

    pub(super) fn word(word: impl Display) -> Self {
        Self::new(word, [])
    }

    /// A word with one word as its part, as `max(8)`.
    pub(super) fn setting(word: &str, value: impl Display) -> Self {
        Self::new(word, [Self::word(value)])
    }

    /// A Rust expression as one word.
    pub(super) fn rust(code: &str) -> Self {
        Self::word(format_args!("`{}`", code.replace('`', "'").replace(char::is_control, " ")))
    }

    /// A word with a Rust expression as its part.
    pub(super) fn code(word: &str, code: &str) -> Self {
        Self::new(word, [Self::rust(code)])
    }

    pub(super) fn type_name(&self) -> Option<&str> {
        self.word.strip_prefix('@')
    }
}

/// Whether a character can be in a word that has no quotes.
pub(super) fn is_plain(char: char) -> bool {
    !char.is_whitespace() && !char.is_control() && !"(),:\"`".contains(char)
}

pub(super) fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}

/// A name as one word.
pub(super) fn spelled(name: &str) -> String {
    if !name.is_empty() && name.chars().all(is_plain) { name.into() } else { quoted(name.as_bytes()) }
}

/// A type's name without the number that tells it from others of that name.
pub(super) fn rust_name(name: &str) -> &str {
    name.split_once('#').map_or(name, |(name, _)| name)
}

impl Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{HEADING}{FORMAT}\nversions")?;
        self.versions.iter().try_for_each(|version| write!(f, " {version}"))?;
        f.write_str("\n\n")?;
        self.roots.iter().try_for_each(|line| write_line("", line, f))?;
        for (name, ty) in &self.types {
            writeln!(f, "\n{} {name}", ty.kind.keyword())?;
            for line in &ty.lines {
                write_line(if line.owner.is_empty() { "  " } else { "    " }, line, f)?;
            }
        }
        f.write_str("\nend\n")
    }
}

fn write_line(indent: &str, line: &Line, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "{indent}{line}")?;
    if let Some(since) = line.versions.since() {
        write!(f, " since({since})")?;
    }
    if let Some(until) = line.versions.until() {
        write!(f, " until({until})")?;
    }
    f.write_str("\n")
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}:", self.kind.keyword(), if self.kind.has_name() { " " } else { "" }, self.name)?;
        self.terms.iter().try_for_each(|term| write!(f, " {term}"))
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.word)?;
        for (index, part) in self.parts.iter().enumerate() {
            write!(f, "{}{part}", if index == 0 { "(" } else { ", " })?;
        }
        f.write_str(if self.parts.is_empty() { "" } else { ")" })
    }
}
