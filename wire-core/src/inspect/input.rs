//! Bytes to a value and to the rows of a dump, by the schema.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::{fmt, mem};

use super::dump::{Form, Label, Role, Row};
use super::layout::{
    Body, VARUINT, applies, json_name, known_variant, named_variant, other_variant, rust_name,
};
use super::value::{RAW, SOME};
use super::{Inspector, Value, max_nesting, max_parts, scalars, too_many_parts, with_stack};
use crate::error::Step;
use crate::schema::{Enum, Field, Flags, Length, Literal, Magic, Number, Presence, Schema, TagForm};
use crate::trace::Trace;
use crate::{Error, ErrorKind, Reader, Result, Version};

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
    /// The first span that has not been met.
    next_span: usize,
    /// `None` if only the value is wanted.
    rows: Option<Vec<Row>>,
    place: Place,
    /// Where the last row ended.
    shown: usize,
    /// No row may end after this: the decoder went no further.
    stop: usize,
    parts: usize,
    depth: u32,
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
    /// The newtype that it is the inside of.
    newtype: Option<&'static Schema>,
}

impl<'de> Input<'de> {
    pub(super) fn new(
        inspector: &Inspector<'_>,
        input: &'de [u8],
        trace: Trace,
        verdict: &Result<usize>,
    ) -> Self {
        let (start, config) = (inspector.header_len.min(input.len()), inspector.config.with_strict(false));
        let completed = trace.spans().iter().filter(|span| span.is_complete()).map(|span| span.range().end);
        let stop = match verdict {
            Ok(end) => *end,
            Err(error) => completed.chain(error.offset()).max().unwrap_or(0),
        };
        let label = rust_name(inspector.schema).map_or(Label::Payload, |name| Label::Field(name.into()));
        let end = verdict.as_ref().ok().copied();
        Self {
            reader: Reader::new(input.get(start..).unwrap_or_default(), &config).with_offset(start),
            trace,
            next_span: 0,
            rows: None,
            place: Place { label, parent: None, row: None, span: None, end, newtype: None },
            shown: start,
            stop: stop.max(start),
            parts: 0,
            depth: 0,
        }
    }

    pub(super) fn with_rows(self) -> Self {
        let header = (self.shown > 0).then(|| Row::header(self.shown));
        Self { rows: Some(header.into_iter().collect()), ..self }
    }

    pub(super) fn into_rows(self) -> Vec<Row> {
        self.rows.unwrap_or_default()
    }

    pub(super) fn root(&mut self, schema: &'static Schema) -> Result<Value> {
        let value = self.value(schema).map_err(|error| error.at(self.shown))?;
        self.reader.expect_end().map(|()| value)
    }

    /// The bytes, for what has no schema.
    pub fn reader(&mut self) -> &mut Reader<'de> {
        &mut self.reader
    }

    /// Reads and shows a value by its schema.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    pub fn read(&mut self, schema: &'static Schema) -> Result<Value> {
        self.place.end = None;
        self.value(schema)
    }

    /// Shows the bytes taken since the last line as a `wire_type` with a value, and returns the value.
    ///
    /// # Errors
    ///
    /// If the decoder failed before their end, or there are too many fields.
    pub fn show(&mut self, wire_type: &'static str, value: Value) -> Result<Value> {
        self.row(Role::Value, Form::Named(wire_type), &value)?;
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
            Some(count) => self.row(Role::Count, Form::Named(wire_type), &Value::Int(count as i128)),
            None => self.row(Role::Framing, Form::Named(wire_type), &Value::Null),
        }
    }

    /// Shows the bytes taken since the last line as the end of a form that [`show_start`](Self::show_start) began.
    ///
    /// # Errors
    ///
    /// As for [`show`](Self::show).
    pub fn show_end(&mut self) -> Result<()> {
        self.part(Label::Note("end"), None, |input| input.row(Role::Framing, Form::Named(""), &Value::Null))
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
        let (rest, position) = (self.reader.rest(), self.reader.position());
        let (rows, row, shown) = (self.rows.as_ref().map_or(0, Vec::len), self.place.row, self.shown);
        let value = read(self).ok();
        if value.is_none() {
            self.read_from(rest, position);
            self.rows.iter_mut().for_each(|all| all.truncate(rows));
            (self.place.row, self.shown) = (row, shown);
        }
        value
    }

    fn read_from(&mut self, rest: &'de [u8], position: usize) {
        self.reader = Reader::new(rest, self.reader.config()).with_offset(position);
    }

    fn version(&self) -> Option<Version> {
        self.reader.version()
    }

    fn row(&mut self, role: Role, form: Form, value: &Value) -> Result<()> {
        let (end, limits) = (self.reader.position(), self.reader.config().limits());
        if end > self.stop {
            return Err(Error::new(ErrorKind::Invalid, "the schema goes on where the decoder stopped"));
        }
        self.parts += 1;
        if self.parts / 2 > max_parts(limits) {
            return Err(too_many_parts(limits));
        }
        let range = mem::replace(&mut self.shown, end)..end;
        if let Some(rows) = &mut self.rows {
            let Place { label, parent, row, newtype, .. } = &mut self.place;
            let (label, form) = (label.clone(), newtype.take().map_or(form, Form::Schema));
            *row = Some(rows.len());
            rows.push(Row { label, parent: *parent, range, role, form, value: value.clone(), meaning: None });
        }
        Ok(())
    }

    /// Says what the value of the row just made stands for.
    fn explain(&mut self, meaning: impl FnOnce() -> Cow<'static, str>) {
        if let Some(row) = self.rows.as_mut().and_then(|rows| rows.last_mut()) {
            row.meaning = Some(meaning());
        }
    }

    /// The span that the decoder began here, if it is the one expected.
    fn find_span(&mut self, is_step: impl Fn(Step) -> bool) -> Option<usize> {
        let (spans, position) = (self.trace.spans(), self.reader.position());
        while spans.get(self.next_span).is_some_and(|span| span.range().start < position) {
            self.next_span += 1;
        }
        let span = spans.get(self.next_span)?;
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
        let inner = Place { label, parent, row: None, span: self.place.span, end: None, newtype: None };
        let outer = mem::replace(&mut self.place, inner);
        let result = self.in_span(span, read);
        self.place = outer;
        result
    }

    fn in_span<T>(&mut self, index: Option<usize>, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let limit = max_nesting(self.reader.config().limits());
        if self.depth >= limit {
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
        let result = with_stack(|| read(self));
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

    /// Reads a value, or its bytes as they are if its schema doesn't lead to where its decoder ended.
    fn value(&mut self, schema: &'static Schema) -> Result<Value> {
        let Some(end) = self.place.end.filter(|_| !super::output::is_wrapper(schema, self.version())) else {
            return self.described(schema);
        };
        let exact = |input: &mut Self| match input.described(schema)? {
            value if input.reader.position() == end => Ok(value),
            _ => Err(Error::new(ErrorKind::Invalid, "the schema and the decoder disagree")),
        };
        if let Some(value) = self.attempt(exact) {
            return Ok(value);
        }
        let bytes = Value::Bytes(self.reader.read_bytes(end.saturating_sub(self.reader.position()))?.into());
        self.row(Role::Value, Form::Schema(schema), &bytes)?;
        Ok(Value::entry(RAW, bytes))
    }

    fn described(&mut self, schema: &'static Schema) -> Result<Value> {
        let value = match *schema {
            Schema::Bool => Value::Bool(self.reader.read()?),
            Schema::Int(form) => scalars::read_integer(form, &mut self.reader)?,
            Schema::Float(form) => scalars::read_float(form, &mut self.reader)?,
            Schema::String(length) => Value::from_utf8(self.bytes(length)?),
            Schema::Bytes(length) => Value::Bytes(self.bytes(length)?.into()),
            Schema::List(length, item) => return self.list(schema, length, item),
            Schema::Optional(value) => return self.optional(schema, value),
            Schema::Sized(prefix, value) => return self.sized(prefix, value),
            Schema::Tuple(items) => {
                self.row(Role::Framing, Form::Schema(schema), &Value::Null)?;
                let items = items.iter().enumerate().map(|(index, item)| self.list_item(index, item));
                return items.collect::<Result<_>>().map(Value::List);
            }
            Schema::Repeated(times, value) => {
                self.row(Role::Framing, Form::Schema(schema), &Value::Null)?;
                return (0..times).try_fold(Value::Null, |_, index| self.list_item(index, value));
            }
            Schema::Struct(ty) => return self.structure(schema, Body::of_struct(ty)),
            Schema::Enum(form, ty) => return self.variant(schema, form, ty),
            Schema::Flags(form, ty) => return self.flags(schema, form, ty),
            Schema::Custom(custom) => {
                let unknown = format_args!("the form `{}` has no view, and no known end", custom.name);
                return (custom.view.ok_or_else(|| Error::new(ErrorKind::Invalid, unknown))?.read)(self);
            }
        };
        self.row(Role::Value, Form::Schema(schema), &value)?;
        Ok(value)
    }

    /// Reads a length, unless only the end of the value tells it.
    fn length(&mut self, length: Length) -> Result<Option<usize>> {
        match length {
            Length::Prefix(prefix) | Length::FixedPrefix(prefix, _) => {
                scalars::read_len(prefix, &mut self.reader).map(Some)
            }
            Length::Fixed(len) => Ok(Some(len)),
            Length::Rest | Length::Given => Ok(None),
        }
    }

    fn bytes(&mut self, length: Length) -> Result<&'de [u8]> {
        let len = match (self.length(length)?, self.place.end) {
            (Some(len), _) => len,
            (None, Some(end)) => end.saturating_sub(self.reader.position()),
            (None, None) => self.reader.rest().len(),
        };
        self.reader.read_bytes(len)
    }

    fn list(&mut self, schema: &'static Schema, length: Length, item: &'static Schema) -> Result<Value> {
        let count = self.length(length)?;
        match count {
            Some(count) => self.row(Role::Count, Form::Schema(schema), &Value::Int(count as i128))?,
            None => self.row(Role::Framing, Form::Schema(schema), &Value::Null)?,
        }
        let mut items = Vec::new();
        loop {
            let index = items.len();
            let goes_on = match (count, length) {
                (Some(count), _) => index < count,
                (None, Length::Rest) => !self.reader.rest().is_empty(),
                (None, _) => {
                    self.place.end.is_some_and(|end| self.reader.position() < end)
                        || self.find_span(|step| step == Step::Item(index)).is_some()
                }
            };
            if !goes_on {
                return Ok(Value::List(items));
            }
            items.push(self.list_item(index, item)?);
        }
    }

    fn list_item(&mut self, index: usize, item: &'static Schema) -> Result<Value> {
        let span = self.find_span(|step| step == Step::Item(index));
        self.part(Label::Item(index), span, |input| input.value(item))
    }

    fn optional(&mut self, schema: &'static Schema, value: &'static Schema) -> Result<Value> {
        let is_there = self.reader.read()?;
        self.row(Role::Presence, Form::Schema(schema), &Value::Bool(is_there))?;
        if !is_there {
            return Ok(Value::Null);
        }
        let value = self.value(value)?;
        let looks_absent = value == Value::Null || value.only(SOME).is_some();
        Ok(if looks_absent { Value::entry(SOME, value) } else { value })
    }

    fn sized(&mut self, prefix: Number, value: &'static Schema) -> Result<Value> {
        let len = scalars::read_len(prefix, &mut self.reader)?;
        self.row(Role::Size, Form::Number(prefix), &Value::Int(len as i128))?;
        let (start, inside) = (self.reader.position(), self.reader.read_bytes(len)?);
        let after = self.reader.rest();
        self.read_from(inside, start);
        let value = self.value(value)?;
        self.reader.expect_end()?;
        self.read_from(after, start + len);
        Ok(value)
    }

    fn structure(&mut self, schema: &'static Schema, body: Body) -> Result<Value> {
        let Some(field) = body.bare_field(self.version()) else {
            self.row(Role::Framing, Form::Schema(schema), &Value::Null)?;
            return self.body(body);
        };
        self.place.newtype.get_or_insert(schema);
        let span = self.field_span(body, field);
        self.in_span(span, |input| input.value(field.schema(input.version())))
    }

    fn field_span(&mut self, body: Body, field: &Field) -> Option<usize> {
        self.find_span(|step| matches!(step, Step::Site(site) if body.has_site(field, site)))
    }

    fn body(&mut self, body: Body) -> Result<Value> {
        let version = self.version();
        let is_sole = body.sole_field(version).is_some();
        let mut entries = Vec::with_capacity(body.fields.len());
        self.constants(body.magic)?;
        for field in body.fields {
            self.constants(field.magic)?;
            if !applies(field.versions, version) {
                continue;
            }
            let span = self.field_span(body, field);
            let is_there = match field.presence {
                Presence::Always => true,
                Presence::When(_) => span.is_some(),
                Presence::Trailing => !self.reader.rest().is_empty(),
            };
            if is_there {
                let label = if is_sole { Label::Payload } else { Label::Field(field.name.into()) };
                entries.push((
                    field.name.into(),
                    self.part(label, span, |input| input.value(field.schema(version)))?,
                ));
            }
        }
        Ok(match entries.pop_if(|_| is_sole) {
            Some((_, value)) => value,
            None => Value::Map(entries),
        })
    }

    fn constants(&mut self, constants: &[Magic]) -> Result<()> {
        let version = self.version();
        for magic in constants.iter().filter(|magic| applies(magic.versions, version)) {
            self.part(Label::Note("constant"), None, |input| input.value(magic.schema))?;
            if let Some(row) = self.rows.as_mut().and_then(|rows| rows.last_mut()) {
                row.role = Role::Constant;
            }
        }
        Ok(())
    }

    fn variant(&mut self, schema: &'static Schema, form: TagForm, ty: &'static Enum) -> Result<Value> {
        let version = self.version();
        let (tag, known) = match form {
            TagForm::Int(number) => {
                let tag = scalars::read_int(number, &mut self.reader)?;
                (Value::Int(tag), known_variant(ty, version, |known| known == Literal::Int(tag)))
            }
            TagForm::Name => {
                let name = self.bytes(Length::Prefix(VARUINT))?;
                (Value::from_utf8(name), named_variant(ty, version, name))
            }
        };
        let unknown = || Error::new(ErrorKind::UnknownValue, format_args!("unknown {} tag", ty.name));
        let variant = known.or_else(|| other_variant(ty, form)).ok_or_else(unknown)?;
        self.row(Role::Tag, Form::Schema(schema), &tag)?;
        if known.is_some() {
            self.explain(|| variant.name.into());
        }
        let (body, name) = (Body::of_variant(ty, variant), json_name(variant, form, version));
        let fields = self.body(body)?;
        Ok(match (known.is_some(), body.fields_at(version).next().is_some()) {
            (true, true) => Value::entry(name, fields),
            (true, false) => Value::Text(name.into()),
            (false, true) => Value::List(vec![tag, fields]),
            (false, false) => tag,
        })
    }

    fn flags(&mut self, schema: &'static Schema, form: Number, ty: &Flags) -> Result<Value> {
        let bits = scalars::read_int(form, &mut self.reader)?;
        self.row(Role::Value, Form::Schema(schema), &Value::Int(bits))?;
        let (mut names, mut unnamed) = (Vec::new(), bits);
        for (name, flag) in ty.flags() {
            if bits & flag == flag && unnamed & flag != 0 {
                names.push(name);
                unnamed &= !flag;
            }
        }
        let unnamed = Some(unnamed).filter(|&bits| bits != 0);
        if bits != 0 {
            let words =
                names.iter().map(|&name| name.into()).chain(unnamed.map(|bits| alloc::format!("{bits:#x}")));
            self.explain(|| words.collect::<Vec<String>>().join(" | ").into());
        }
        Ok(Value::List(
            names.into_iter().map(|name| Value::Text(name.into())).chain(unnamed.map(Value::Int)).collect(),
        ))
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("reader", &self.reader).finish_non_exhaustive()
    }
}
