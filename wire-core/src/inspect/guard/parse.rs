//! Reads the text of a snapshot. Blank lines, indentation and the kind of line ends mean nothing.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::bounds;
use super::snapshot::{FORMAT, HEADING, Line, LineKind, MAX_DEPTH, Snapshot, Term, Type, TypeKind, is_plain};
use crate::{Version, VersionRange};

/// Why a file is no snapshot.
pub(super) struct Damage {
    pub(super) line: usize,
    pub(super) cause: String,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Snapshot, Damage> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut parser = Parser::default();
    for (index, line) in bytes.split(|&byte| byte == b'\n').enumerate() {
        let damage = |cause| Damage { line: index + 1, cause };
        let line = str::from_utf8(line).map_err(|_| damage("it isn't UTF-8".into()))?.trim();
        if !line.is_empty() {
            parser.number = index + 1;
            parser.line(line).map_err(damage)?;
        }
    }
    parser.finish()
}

#[derive(Default)]
struct Parser {
    snapshot: Snapshot,
    stage: Stage,
    /// The number of the last line that wasn't blank.
    number: usize,
    /// The type and the variant that the next lines belong to.
    type_name: String,
    variant: String,
    /// Each type that a line names, with that line's number.
    named: Vec<(usize, String)>,
}

/// What comes next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Heading,
    Versions,
    Types,
    Nothing,
}

impl Parser {
    fn line(&mut self, text: &str) -> Result<(), String> {
        self.stage = match self.stage {
            Stage::Heading => heading(text).map(|()| Stage::Versions)?,
            Stage::Versions => {
                self.snapshot.versions = versions(text)?;
                Stage::Types
            }
            Stage::Types if text == "end" => Stage::Nothing,
            Stage::Types => self.entry(Cursor(text)).map(|()| Stage::Types)?,
            Stage::Nothing => return Err("there is text after `end`".into()),
        };
        Ok(())
    }

    fn entry(&mut self, mut cursor: Cursor<'_>) -> Result<(), String> {
        let keyword = cursor.word()?;
        if let Some(kind) = TypeKind::ALL.into_iter().find(|kind| kind.keyword() == keyword) {
            return self.start_type(kind, cursor);
        }
        let kind = LineKind::ALL.into_iter().find(|kind| kind.keyword() == keyword);
        let kind = kind.ok_or_else(|| format!("no line starts with `{keyword}`"))?;
        let line = self.part(kind, cursor)?;
        let ty = self.snapshot.types.get_mut(&self.type_name);
        let is_in_body = kind.is_in_body();
        let fits = |ty: &Type| match ty.kind {
            TypeKind::Struct => is_in_body,
            TypeKind::Enum => kind == LineKind::Variant || is_in_body && !line.owner.is_empty(),
            TypeKind::Flags => kind == LineKind::Flag,
        };
        match ty {
            None if kind == LineKind::Root => self.snapshot.roots.push(line),
            Some(ty) if fits(ty) => ty.lines.push(line),
            _ => return Err(format!("`{keyword}` cannot stand here")),
        }
        Ok(())
    }

    fn start_type(&mut self, kind: TypeKind, mut cursor: Cursor<'_>) -> Result<(), String> {
        let name = cursor.word()?;
        if !cursor.0.is_empty() {
            return Err(cursor.expected("the end of the line"));
        }
        self.type_name = name.into();
        self.variant.clear();
        match self.snapshot.types.insert(name.into(), Type { kind, lines: Vec::new() }) {
            Some(_) => Err(format!("the type `{name}` is there twice")),
            None => Ok(()),
        }
    }

    fn part(&mut self, kind: LineKind, mut cursor: Cursor<'_>) -> Result<Line, String> {
        let name = if kind.has_name() { cursor.word()? } else { "" };
        if !cursor.takes(':') {
            return Err(cursor.expected("`:`"));
        }
        let mut terms = Vec::new();
        let mut versions = VersionRange::ALL;
        while !cursor.0.is_empty() {
            let term = self.term(&mut cursor, 0)?;
            match (term.word.as_str(), term.parts.as_slice()) {
                ("since", [first]) => versions = versions.with_since(version(&first.word)?),
                ("until", [end]) => versions = versions.with_until(version(&end.word)?),
                _ => terms.push(term),
            }
        }
        if terms.is_empty() {
            return Err("the line has no form or value".into());
        }
        let owner = if kind == LineKind::Variant {
            self.variant = name.into();
            String::new()
        } else {
            self.variant.clone()
        };
        Ok(Line { kind, owner, name: name.into(), terms, versions })
    }

    fn term(&mut self, cursor: &mut Cursor<'_>, depth: u32) -> Result<Term, String> {
        if depth == MAX_DEPTH {
            return Err(format!("brackets nest more than {MAX_DEPTH} deep"));
        }
        let mut term = Term::word(cursor.word()?);
        let mut has_more = cursor.takes('(');
        while has_more {
            term.parts.push(self.term(cursor, depth + 1)?);
            has_more = cursor.takes(',');
            if !has_more && !cursor.takes(')') {
                return Err(cursor.expected("`,` or `)`"));
            }
        }
        self.named.extend(term.type_name().map(|name| (self.number, name.into())));
        // A bound that cannot be read doesn't even imply itself.
        if bounds::is_bound(&term) && !bounds::implies(&term, &term) {
            return Err(format!("`{term}` is no bound"));
        }
        Ok(term)
    }

    fn finish(self) -> Result<Snapshot, Damage> {
        let damage = |cause: &str| Damage { line: self.number.max(1), cause: cause.into() };
        match self.stage {
            Stage::Heading => return Err(damage("the file is empty")),
            Stage::Versions | Stage::Types => return Err(damage("the file stops before `end`")),
            Stage::Nothing if self.snapshot.roots.is_empty() => return Err(damage("there is no `root`")),
            Stage::Nothing => {}
        }
        match self.named.iter().find(|(_, name)| !self.snapshot.types.contains_key(name)) {
            Some((line, name)) => Err(Damage { line: *line, cause: format!("there is no type `{name}`") }),
            None => Ok(self.snapshot),
        }
    }
}

fn heading(text: &str) -> Result<(), String> {
    match text.strip_prefix(HEADING).and_then(|format| format.parse::<u32>().ok()) {
        Some(FORMAT) => Ok(()),
        Some(format) if format > FORMAT => Err(format!("format {format} needs a later release of wire-core")),
        _ => Err(format!("expected `{HEADING}{FORMAT}`")),
    }
}

fn versions(text: &str) -> Result<BTreeSet<Version>, String> {
    let list = text.strip_prefix("versions ").ok_or("expected `versions` and a list of them")?;
    list.split_whitespace().map(version).collect()
}

fn version(text: &str) -> Result<Version, String> {
    let (protocol, revision) = text.split_once('.').unwrap_or((text, "0"));
    match (protocol.parse(), revision.parse()) {
        (Ok(protocol), Ok(revision)) => Ok(Version::new(protocol).with_revision(revision)),
        _ => Err(format!("`{text}` is no version")),
    }
}

/// The rest of a line, which starts with no space.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn takes(&mut self, mark: char) -> bool {
        let Some(rest) = self.0.strip_prefix(mark) else { return false };
        self.0 = rest.trim_start();
        true
    }

    /// A word, with its quotes if it has any.
    fn word(&mut self) -> Result<&'a str, String> {
        let len = match self.0.chars().next() {
            Some(quote @ ('"' | '`')) => self.quoted_len(quote).ok_or("a quote isn't closed")?,
            Some(first) if is_plain(first) => self.0.find(|char| !is_plain(char)).unwrap_or(self.0.len()),
            _ => return Err(self.expected("a word")),
        };
        let (word, rest) = self.0.split_at(len);
        self.0 = rest.trim_start();
        Ok(word)
    }

    fn quoted_len(&self, quote: char) -> Option<usize> {
        let mut chars = self.0.char_indices().skip(1);
        while let Some((index, char)) = chars.next() {
            if char == quote {
                return Some(index + 1);
            }
            if char == '\\' && quote == '"' {
                chars.next();
            }
        }
        None
    }

    fn expected(&self, wanted: &str) -> String {
        match self.0.chars().next() {
            Some(found) => format!("expected {wanted}, found `{}`", found.escape_debug()),
            None => format!("expected {wanted} before the line ends"),
        }
    }
}
