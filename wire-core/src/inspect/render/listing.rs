//! Prints a dump.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Display};
use core::ops::Range;

use super::style::{Ink, Style, counted, from_fn};
use crate::Error;
use crate::inspect::interpret::dump::{Dump, Label, Role, Row, WireType};
use crate::inspect::value::text::{Key, abridged};
use crate::inspect::value::{HEX, Value};
use crate::quote::Quoted;
use crate::schema::Schema;

const BYTES_PER_LINE: usize = 8;
/// What is shown of a long list, and of a long run of bytes.
const SHORT_ITEMS: usize = 8;
const SHORT_LINES: usize = 4;
/// Deeper rows are indented no further.
const MAX_INDENT: usize = 40;

struct Listing<'a, 'f> {
    dump: &'a Dump<'a>,
    style: Style,
    /// The errors that have not been marked yet.
    errors: Vec<&'a Error>,
    f: &'a mut fmt::Formatter<'f>,
}

impl Dump<'_> {
    /// Prints the dump in another style than the plain one.
    #[must_use]
    pub fn display(&self, style: Style) -> impl Display {
        from_fn(move |f| write(self, style, f))
    }
}

impl Display for Dump<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(self, Style::new(), f)
    }
}

fn write(dump: &Dump<'_>, style: Style, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let errors = dump.error().into_iter().flat_map(|first| first.others().iter().chain([first])).collect();
    let mut listing = Listing { dump, style, errors, f };
    let (depths, hidden) = (depths(&dump.rows), listing.hidden());
    let astray = listing.errors.pop_if(|error| is_astray(dump, error));
    let mut rows = dump.rows.iter().zip(depths).zip(hidden).peekable();
    while let Some(((row, depth), is_hidden)) = rows.next() {
        if !is_hidden {
            // A bit field with no new byte shows the offset of the one that it lies in.
            let back = usize::from(row.is_bits && row.range.is_empty());
            listing.lines(row.range.start - back..row.range.end - back, depth, &listing.describe(row))?;
            continue;
        }
        let mut last = row;
        let mut bytes = row.range.len();
        while let Some(((next, _), _)) = rows.next_if(|((_, inner), is_hidden)| *is_hidden && *inner >= depth)
        {
            last = if next.parent() == row.parent() { next } else { last };
            bytes += next.range.len();
        }
        let index = |row: &Row| if let Label::Item(index) = row.label { index } else { 0 };
        let items = counted(index(last).saturating_sub(index(row)) + 1, "more item");
        let text = format!("... {items} in {}", counted(bytes, "byte"));
        listing.lines(row.range.start..row.range.start, depth, &style.paint(Ink::Faint, text).to_string())?;
    }
    astray.into_iter().try_for_each(|error| listing.mark(error, 0))?;
    listing.unread()
}

/// Whether the dump ends at an `at` that leads nowhere. That field has no bytes, so its error goes below its line.
fn is_astray(dump: &Dump<'_>, error: &Error) -> bool {
    let last = dump.rows.last().filter(|row| row.role == Role::Offset && row.range.is_empty());
    last.is_some_and(|row| error.offset() == Some(row.range.start))
}

/// The runs of bytes that are in no row, in order.
fn gaps(dump: &Dump<'_>) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for row in dump.rows.iter().filter(|row| !row.range.is_empty()) {
        match runs.last_mut() {
            Some(run) if run.end == row.range.start => run.end = row.range.end,
            _ => runs.push(row.range.clone()),
        }
    }
    runs.push(dump.input.len()..dump.input.len());
    runs.sort_by_key(|run| run.start);
    let mut gaps = Vec::new();
    let mut end = 0;
    for run in runs {
        if end < run.start {
            gaps.push(end..run.start);
        }
        end = end.max(run.end);
    }
    gaps
}

/// The row's tag, if that is a byte string.
fn byte_tag(row: &Row) -> Option<String> {
    let (WireType::Schema(Schema::Enum(_, ty)), Value::Int(tag)) = (row.form, &row.value) else {
        return None;
    };
    Some(ty.bytes_form?.show(*tag).to_string())
}

fn depths(rows: &[Row]) -> Vec<usize> {
    let mut depths: Vec<usize> = Vec::with_capacity(rows.len());
    for row in rows {
        depths.push(row.parent().and_then(|parent| depths.get(parent)).map_or(0, |depth| depth + 1));
    }
    depths
}

impl Listing<'_, '_> {
    /// Which rows are in the later items of a long list. The way to a failure is never hidden.
    fn hidden(&self) -> Vec<bool> {
        let rows = &self.dump.rows;
        let mut kept = vec![self.style.full; rows.len()];
        for error in &self.errors {
            let at = error.offset().unwrap_or(0);
            let ends = [rows.iter().position(|row| row.range.contains(&at)), rows.len().checked_sub(1)];
            for end in ends {
                for index in core::iter::successors(end, |&index| rows.get(index)?.parent()) {
                    kept.get_mut(index).into_iter().for_each(|is_kept| *is_kept = true);
                }
            }
        }
        let mut hidden: Vec<bool> = Vec::with_capacity(rows.len());
        for (row, is_kept) in rows.iter().zip(kept) {
            let parent = row.parent().and_then(|parent| rows.get(parent).zip(hidden.get(parent)));
            let is_short =
                |list: &Row| matches!(list.value, Value::Int(count) if count <= 2 * SHORT_ITEMS as i128);
            let is_late = |list| matches!(row.label, Label::Item(SHORT_ITEMS..)) && !is_short(list);
            hidden.push(!is_kept && parent.is_some_and(|(list, is_hidden)| *is_hidden || is_late(list)));
        }
        hidden
    }

    fn describe(&self, row: &Row) -> String {
        let paint = |ink, text: &dyn Display| self.style.paint(ink, text).to_string();
        let label = match &row.label {
            Label::Field(name) if row.parent().is_none() => paint(Ink::Strong, name),
            Label::Field(name) => Key(name).to_string(),
            Label::Item(index) => format!("[{index}]"),
            Label::Payload => "value".into(),
            Label::Note(note) => paint(Ink::Faint, &format_args!("({note})")),
        };
        let value = match (row.role, &row.value, &row.meaning) {
            (Role::Presence, Value::Bool(true), _) => {
                return format!("{label}?: {}", paint(Ink::Faint, &"present"));
            }
            (Role::Presence, ..) => Some(paint(Ink::Name, &"none")),
            (Role::Framing, ..) => None,
            (Role::Count, count, _) => Some(counted(count, "item").to_string()),
            (Role::Size, size, _) => Some(counted(size, "byte").to_string()),
            (Role::Offset, offset, _) => Some(format!("offset {}", self.value(offset))),
            (Role::Tag, tag, None) => {
                let tag = byte_tag(row).map_or_else(|| self.value(tag), |bytes| paint(Ink::Text, &bytes));
                Some(format!("{tag} {}", paint(Ink::Name, &"(unknown)")))
            }
            (_, Value::Int(number), Some(name)) => Some(format!(
                "{} ({})",
                paint(Ink::Name, name),
                byte_tag(row).unwrap_or_else(|| number.to_string())
            )),
            (_, bytes @ Value::Bytes(_), Some(name)) => {
                Some(format!("{} ({})", paint(Ink::Name, name), self.value(bytes)))
            }
            (_, value, _) => Some(self.value(value)),
        };
        let mut text = label;
        text.extend(value.map(|value| format!(": {value}")));
        let wire_type = row.wire_type(self.dump.config.version());
        if !wire_type.is_empty()
            && !matches!(&row.label, Label::Field(name) if row.parent().is_none() && *name == wire_type)
        {
            text.extend(["  ", &paint(Ink::Faint, &wire_type)]);
        }
        text
    }

    fn value(&self, value: &Value) -> String {
        let text = |text: &str| {
            let literal = if self.style.full { Quoted::Whole(text) } else { Quoted::Short(text) };
            self.style.paint(Ink::Text, literal).to_string()
        };
        match (value, value.only(HEX)) {
            (_, Some(Value::Bytes(bytes))) => {
                format!("{} (not UTF-8)", text(&String::from_utf8_lossy(bytes)))
            }
            (Value::Text(string), _) => text(string),
            (Value::Bytes(bytes), _) => counted(bytes.len(), "byte").to_string(),
            (Value::Null, _) => self.style.paint(Ink::Name, "none").to_string(),
            (Value::Int(number), _) => self.style.paint(Ink::Number, number).to_string(),
            _ => self.style.paint(Ink::Number, value).to_string(),
        }
    }

    /// Prints the bytes of a row beside its text, and marks the errors that are among them.
    fn lines(&mut self, range: Range<usize>, depth: usize, text: &str) -> fmt::Result {
        let bytes = self.dump.input.get(range.clone()).unwrap_or_default();
        let is_long = !self.style.full && bytes.len() > (SHORT_LINES + 1) * BYTES_PER_LINE;
        let (indent, mut skipped) = (depth.min(MAX_INDENT) * 2, 0);
        for (line, chunk) in bytes.chunks(BYTES_PER_LINE).chain(bytes.is_empty().then_some(bytes)).enumerate()
        {
            let start = range.start + line * BYTES_PER_LINE;
            let is_here = |error: &mut &Error| {
                error.offset().is_some_and(|at| (start..start + chunk.len()).contains(&at))
            };
            let here: Vec<_> = self.errors.extract_if(.., is_here).collect();
            if is_long && line >= SHORT_LINES && here.is_empty() {
                skipped += chunk.len();
                continue;
            }
            self.skip(core::mem::take(&mut skipped))?;
            write!(self.f, "{} ", self.style.paint(Ink::Faint, format_args!("{start:6}")))?;
            for (index, byte) in chunk.iter().enumerate() {
                match here.iter().any(|error| error.offset() == Some(start + index)) {
                    true => write!(self.f, " {}", self.style.paint(Ink::Bad, format_args!("{byte:02x}")))?,
                    false => write!(self.f, " {byte:02x}")?,
                }
            }
            if line == 0 {
                write!(self.f, "{:1$}{text}", "", (BYTES_PER_LINE - chunk.len()) * 3 + 2 + indent)?;
            }
            writeln!(self.f)?;
            here.iter().try_for_each(|error| self.mark(error, error.offset().unwrap_or(start) - start))?;
        }
        self.skip(skipped)
    }

    fn skip(&mut self, bytes: usize) -> fmt::Result {
        let shown = counted(bytes, "more byte");
        let text = format_args!("... {shown}");
        if bytes == 0 { Ok(()) } else { writeln!(self.f, "{:8}{}", "", self.style.paint(Ink::Faint, text)) }
    }

    fn mark(&mut self, error: &Error, column: usize) -> fmt::Result {
        let (path, at) = (error.path(), error.offset().unwrap_or(0));
        let gap = if path.is_empty() { "" } else { " " };
        let text = format_args!("^^ {}{gap}at byte {at}: {}", abridged(&path), error.message());
        writeln!(self.f, "{:2$}{}", "", self.style.paint(Ink::Bad, text), 8 + column * 3)
    }

    /// Prints the bytes that are in no row, and the errors at the very end.
    fn unread(&mut self) -> fmt::Result {
        let end = self.dump.input.len();
        for gap in gaps(self.dump) {
            let text =
                format!("{}: {}", self.style.paint(Ink::Faint, "(not read)"), counted(gap.len(), "byte"));
            self.lines(gap, 0, &text)?;
        }
        if !self.errors.is_empty() {
            self.lines(end..end, 0, &self.style.paint(Ink::Faint, "(end of input)").to_string())?;
        }
        core::mem::take(&mut self.errors).iter().try_for_each(|error| self.mark(error, 0))
    }
}
