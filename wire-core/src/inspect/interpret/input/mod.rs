//! The state of a walk over bytes: its place in the input, in the trace and in the rows of a dump.

mod fields;
mod forms;
mod targets;
mod wrappers;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, mem};

use self::targets::Scope;
use super::dump::{Label, Role, Row, WireType};
use super::layout::rust_name;
use super::progress::Progress;
use super::{max_parts, too_many_parts};
use crate::encoding::bits::Partial;
use crate::error::Step;
use crate::inspect::Inspector;
use crate::inspect::stack::{Room, with_stack};
use crate::inspect::value::Value;
use crate::schema::Schema;
use crate::trace::{Span, Trace};
use crate::{Config, Error, ErrorKind, Reader, Result, Version};

/// How deep the closure of [`Dump::with_contents`](crate::inspect::Dump::with_contents) may nest parts by itself. It
/// cannot move to another thread, so it has only its caller's stack.
const MAX_CLOSURE_NESTING: u32 = 128;

/// What the view of a [`Custom`](crate::schema::Custom) form reads from.
///
/// Each call of [`show`](Self::show) or [`read`](Self::read) makes a line of the dump, with all the bytes that
/// were taken since the line before.
///
/// ```
/// use std::net::Ipv4Addr;
///
/// use wire_core::inspect::{Input, Inspector, Output, Value, ValueError};
/// use wire_core::schema::{Custom, Schema};
/// use wire_core::{Config, Result};
///
/// const ADDRESS: &Schema = &Schema::Custom(&Custom::new("ipv4").with_view(read, write));
///
/// fn read(input: &mut Input<'_>) -> Result<Value> {
///     let address = Ipv4Addr::from(input.reader().read::<[u8; 4]>()?);
///     input.show("ipv4", Value::Text(address.to_string().into()))
/// }
///
/// fn write(value: &Value, output: &mut Output) -> Result<(), ValueError> {
///     let address = if let Value::Text(text) = value { text.parse::<Ipv4Addr>().ok() } else { None };
///     output.write_bytes(&address.ok_or_else(|| ValueError::expected("an address", value))?.octets());
///     Ok(())
/// }
///
/// let inspector = Inspector::new(ADDRESS, &Config::new(), &|reader| reader.read_bytes(4).map(drop));
/// let value = inspector.to_value(&[10, 0, 0, 1])?;
/// assert_eq!(value.to_string(), r#""10.0.0.1""#);
/// assert_eq!(inspector.to_bytes(&value)?, [10, 0, 0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Input<'de> {
    reader: Reader<'de>,
    trace: Trace,
    progress: Progress,
    /// The block of the trace that is being read.
    block: usize,
    scope: Scope<'de>,
    /// The first span that has not been met.
    next_span: usize,
    next_note: usize,
    /// Where the struct or the variant being read counts its offsets from.
    origin: usize,
    bits: Partial,
    /// Whether the next struct or variant goes on in the run of bit fields around it.
    is_in_run: bool,
    /// Whether the number just read, which has no row yet, was a bit field.
    was_bits: bool,
    /// `None` if only the value is wanted.
    rows: Option<Vec<Row>>,
    /// How many views are being run. In a dump, only they look at the values that are read.
    views: u32,
    place: Place,
    /// Where the last row ended.
    shown: usize,
    /// No row of this block may end after this: the decoder went no further.
    stop: usize,
    parts: usize,
    depth: u32,
    room: Room,
}

/// A point that the walk can go back to.
#[derive(Clone, Copy)]
struct Checkpoint<'de> {
    rest: &'de [u8],
    position: usize,
    rows: usize,
    row: Option<usize>,
    shown: usize,
    next_note: usize,
    scope: Scope<'de>,
    origin: usize,
    bits: Partial,
}

/// The field or item being read.
struct Place {
    label: Label,
    /// The row that its own rows hang from.
    parent: Option<usize>,
    /// Its latest row, which those of its parts hang from.
    row: Option<usize>,
    /// The innermost span around it.
    span: Option<usize>,
    /// Where the decoder ended it, if it recorded that.
    end: Option<usize>,
    /// Whether it is a string or a list that has no terminator if it fills the `pad_to` around it.
    may_fill: bool,
    /// The newtype that it is the inside of.
    newtype: Option<&'static Schema>,
}

impl<'de> Input<'de> {
    pub(in crate::inspect) fn new(
        inspector: &Inspector<'_>,
        input: &'de [u8],
        trace: Trace,
        verdict: &Result<usize>,
    ) -> Self {
        let start = inspector.header_len.min(input.len());
        let progress = Progress::new(&trace, verdict);
        let stop = progress.stop(&trace, 0).unwrap_or(0);
        let mut walk = Self::over(input.get(start..).unwrap_or_default(), start, &inspector.config);
        walk.place.label =
            rust_name(inspector.schema).map_or(Label::Payload, |name| Label::Field(name.into()));
        walk.place.end = verdict.as_ref().ok().copied();
        Self { trace, progress, stop: stop.max(start), ..walk }
    }

    /// For the contents of the last of `rows`, which start at `start`.
    pub(super) fn inside(rows: Vec<Row>, contents: &'de [u8], start: usize, config: &Config) -> Self {
        let mut walk = Self::over(contents, start, config);
        walk.place.parent = rows.len().checked_sub(1);
        Self { parts: rows.len(), rows: Some(rows), ..walk }
    }

    fn over(bytes: &'de [u8], start: usize, config: &Config) -> Self {
        let label = Label::Payload;
        Self {
            reader: Reader::new(bytes, &config.with_strict(false).with_checking(false)).with_offset(start),
            trace: Trace::default(),
            progress: Progress::default(),
            block: 0,
            scope: Scope::new(bytes, start),
            next_span: 0,
            next_note: 0,
            origin: start,
            bits: Partial::default(),
            is_in_run: false,
            was_bits: false,
            rows: None,
            views: 0,
            place: Place {
                label,
                parent: None,
                row: None,
                span: None,
                end: None,
                may_fill: false,
                newtype: None,
            },
            shown: start,
            stop: start + bytes.len(),
            parts: 0,
            depth: 0,
            room: Room::new(MAX_CLOSURE_NESTING),
        }
    }

    pub(in crate::inspect) fn with_rows(self) -> Self {
        let header = (self.shown > 0).then(|| Row::note("header", 0..self.shown));
        Self { rows: Some(header.into_iter().collect()), ..self }
    }

    pub(in crate::inspect) fn into_rows(self) -> Vec<Row> {
        self.rows.unwrap_or_default()
    }

    pub(in crate::inspect) fn root(&mut self, schema: &'static Schema) -> Result<Value> {
        let value = self.outermost(schema).map_err(|error| error.at(self.shown))?;
        self.skip_to(self.scope.reach)?;
        self.reader.expect_end().map(|()| value)
    }

    /// Reads a value that lies in no other, on a stack that is large enough for it.
    fn outermost(&mut self, schema: &'static Schema) -> Result<Value> {
        let (start, next_span, parts) = (self.checkpoint(), self.next_span, self.parts);
        let Place { end, may_fill, newtype, .. } = self.place;
        with_stack(self.reader.config().limits(), |room| {
            self.rewind(start);
            (self.next_span, self.parts) = (next_span, parts);
            (self.place.end, self.place.may_fill, self.place.newtype) = (end, may_fill, newtype);
            let outer = mem::replace(&mut self.room, room);
            (self.value(schema), mem::replace(&mut self.room, outer))
        })?
    }

    /// The bytes, for what has no schema.
    pub fn reader(&mut self) -> &mut Reader<'de> {
        &mut self.reader
    }

    /// Whether the value that this view returns is thrown away, as it usually is in a dump. A view of something large
    /// can then save the memory, and return any value.
    #[must_use]
    pub fn discards_value(&self) -> bool {
        self.views < 2 && self.rows.is_some()
    }

    /// Reads and shows a value by its schema.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    pub fn read(&mut self, schema: &'static Schema) -> Result<Value> {
        self.place.end = None;
        if self.views == 0 { self.outermost(schema) } else { self.value(schema) }
    }

    /// Shows the bytes taken since the last line as a `wire_type` with a value, and returns the value.
    ///
    /// # Errors
    ///
    /// If the decoder failed before their end, or there are too many fields.
    pub fn show(&mut self, wire_type: &'static str, value: Value) -> Result<Value> {
        self.row(Role::Value, WireType::Named(wire_type), &value)?;
        Ok(value)
    }

    /// Shows the bytes taken since the last line, if any, as the start of a `wire_type` whose parts follow. `count`
    /// is the number of its items, if it is a list.
    ///
    /// # Errors
    ///
    /// As for [`show`](Self::show).
    pub fn show_start(&mut self, wire_type: &'static str, count: Option<usize>) -> Result<()> {
        match count {
            Some(count) => self.row(Role::Count, WireType::Named(wire_type), &Value::Int(count as i128)),
            None => self.row(Role::Framing, WireType::Named(wire_type), &Value::Null),
        }
    }

    /// Shows the bytes taken since the last line as the end of a form that [`show_start`](Self::show_start) began.
    ///
    /// # Errors
    ///
    /// As for [`show`](Self::show).
    pub fn show_end(&mut self) -> Result<()> {
        self.framing("end")
    }

    /// Runs `read` for a named part of the line last shown. A view that calls itself must go through here or
    /// through [`item`](Self::item).
    ///
    /// # Errors
    ///
    /// Those of `read`, or if the parts nest too deeply.
    pub fn field<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let label =
            if self.rows.is_some() { Label::Field(String::from(name).into()) } else { Label::Payload };
        self.part(label, None, read)
    }

    /// Runs `read` for an item of the line last shown.
    ///
    /// # Errors
    ///
    /// As for [`field`](Self::field).
    pub fn item<T>(&mut self, index: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.part(Label::Item(index), None, read)
    }

    /// Runs `read`, and if it fails, takes back what it read and showed.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let start = self.checkpoint();
        let value = read(self).ok();
        if value.is_none() {
            self.rewind(start);
        }
        value
    }

    fn checkpoint(&self) -> Checkpoint<'de> {
        Checkpoint {
            rest: self.reader.rest(),
            position: self.reader.position(),
            rows: self.rows.as_ref().map_or(0, Vec::len),
            row: self.place.row,
            shown: self.shown,
            next_note: self.next_note,
            scope: self.scope,
            origin: self.origin,
            bits: self.bits,
        }
    }

    fn rewind(&mut self, to: Checkpoint<'de>) {
        self.read_from(to.rest, to.position);
        if let Some(rows) = &mut self.rows {
            rows.truncate(to.rows);
        }
        (self.place.row, self.shown) = (to.row, to.shown);
        self.scope = to.scope;
        self.is_in_run = false;
        (self.next_note, self.origin, self.bits, self.was_bits) = (to.next_note, to.origin, to.bits, false);
    }

    fn read_from(&mut self, rest: &'de [u8], position: usize) {
        self.reader = Reader::new(rest, self.reader.config()).with_offset(position);
    }

    fn version(&self) -> Option<Version> {
        self.reader.version()
    }

    fn row(&mut self, role: Role, form: WireType, value: &Value) -> Result<()> {
        let (end, limits) = (self.reader.position(), self.reader.config().limits());
        if end > self.stop {
            return Err(Error::new(ErrorKind::Invalid, "the schema goes on where the decoder stopped"));
        }
        self.parts += 1;
        if self.parts / 2 > max_parts(limits) {
            return Err(too_many_parts(limits));
        }
        let (range, is_bits) = (mem::replace(&mut self.shown, end)..end, mem::take(&mut self.was_bits));
        if let Some(rows) = &mut self.rows {
            let Place { label, parent, row, newtype, .. } = &mut self.place;
            let (label, form) = (label.clone(), newtype.take().map_or(form, WireType::Schema));
            *row = Some(rows.len());
            let value = value.clone();
            rows.push(
                Row { label, parent: None, range, role, is_bits, form, value, meaning: None }.below(*parent),
            );
        }
        Ok(())
    }

    /// Runs `read` and shows nothing, so that the next row has all of its bytes.
    fn unshown<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let rows = self.rows.take();
        let shown = self.shown;
        let value = read(self);
        self.rows = rows;
        self.shown = shown;
        value
    }

    /// Says what the value of the row just made stands for.
    fn explain(&mut self, meaning: impl FnOnce() -> Cow<'static, str>) {
        if let Some(row) = self.rows.as_mut().and_then(|rows| rows.last_mut()) {
            row.meaning = Some(Box::new(meaning()));
        }
    }

    /// The span that the decoder began here, if it is the one expected.
    fn find_span(&mut self, is_step: impl Fn(Step) -> bool) -> Option<usize> {
        let (spans, position) = (self.trace.spans(), self.reader.position());
        let is_in_block = |span: &&Span| span.block == self.block;
        while spans.get(self.next_span).filter(is_in_block).is_some_and(|span| span.range().start < position)
        {
            self.next_span += 1;
        }
        let span = spans.get(self.next_span).filter(is_in_block)?;
        let is_here = span.parent == self.place.span && span.range().start == position;
        (is_here && is_step(span.step)).then_some(self.next_span)
    }

    fn part<T>(
        &mut self,
        label: Label,
        span: Option<usize>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let parent = self.place.row.or(self.place.parent);
        let inner = Place {
            label,
            parent,
            row: None,
            span: self.place.span,
            end: None,
            may_fill: false,
            newtype: None,
        };
        let outer = mem::replace(&mut self.place, inner);
        let result = self.in_span(span, read);
        self.place = outer;
        result
    }

    fn in_span<T>(&mut self, index: Option<usize>, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if !self.room.allows(self.depth) {
            let limit = self.room.levels();
            return Err(Error::new(
                ErrorKind::LimitExceeded,
                format_args!("values nest deeper than {limit}"),
            ));
        }
        let (outer, span) = (self.place.span, index.and_then(|index| self.trace.spans().get(index)));
        self.place.end = span.filter(|span| span.is_complete()).map(|span| span.range().end);
        self.place.span = index.or(outer);
        self.next_span += usize::from(index.is_some());
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        self.place.span = outer;
        // A hand-written codec may have recorded parts that its schema doesn't have.
        while index.is_some()
            && self.trace.spans().get(self.next_span).is_some_and(|span| span.parent >= index)
        {
            self.next_span += 1;
        }
        result
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("reader", &self.reader).finish_non_exhaustive()
    }
}
