//! Follows offsets. The trace says where each one led the decoder, so the walk can never go in a circle.

use core::mem;

use super::Input;
use super::wrappers::present;
use crate::encoding::bits::Partial;
use crate::encoding::padding::gap;
use crate::inspect::interpret::dump::{Label, Role, WireType};
use crate::inspect::value::Value;
use crate::read::trace::Note;
use crate::schema::{Offset, Schema};
use crate::write::targets::Origin;
use crate::{Error, ErrorKind, Result};

/// The part of the input that offsets can reach.
#[derive(Clone, Copy)]
pub(super) struct Scope<'de> {
    bytes: &'de [u8],
    /// The position of those bytes, which offsets count from.
    start: usize,
    /// The end of the furthest target so far.
    pub(super) reach: usize,
}

impl<'de> Scope<'de> {
    pub(super) fn new(bytes: &'de [u8], start: usize) -> Self {
        Self { bytes, start, reach: start }
    }
}

impl Input<'_> {
    /// Shows an offset, and below it the value that it leads to.
    pub(super) fn target(
        &mut self,
        schema: &'static Schema,
        offset: Offset,
        value: &'static Schema,
    ) -> Result<Value> {
        let (number, form, null) = match offset {
            Offset::Pointer { form, .. } => (self.number(form)?, WireType::Number(form), None),
            Offset::Given { null, .. } => {
                let said = if let Note::At(said) = self.note(Note::At(0))? { said } else { 0 };
                (said as i128, WireType::Named(""), null)
            }
        };
        if null.is_some_and(|null| null as i128 == number) {
            self.row(Role::Presence, WireType::Schema(schema), &Value::Bool(false))?;
            return Ok(Value::Null);
        }
        self.row(Role::Offset, form, &Value::Int(number))?;
        let value =
            self.part(Label::Note("target"), None, |input| input.visit(|input| input.target_value(value)))?;
        Ok(if null.is_some() { present(value) } else { value })
    }

    fn target_value(&mut self, schema: &'static Schema) -> Result<Value> {
        let start = self.checkpoint();
        self.place.end = self.trace.end_of(self.block);
        let value = self.value(schema);
        // A target that fails at once still gets a line, which tells where it lies.
        if value.is_err() && self.place.row.is_none() {
            self.rewind(start);
            self.row(Role::Framing, WireType::Schema(schema), &Value::Null)?;
        }
        value
    }

    /// Runs `read` at the target that the decoder went to from here, and comes back.
    fn visit<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let lost = || Error::new(ErrorKind::Invalid, "the decoder didn't follow the offset");
        let Note::Target(block) = self.note(Note::Target(0))? else { return Err(lost()) };
        let start = self.trace.start_of(block).ok_or_else(lost)?;
        let stop = self.progress.stop(&self.trace, block).ok_or_else(lost)?;
        let there = start.checked_sub(self.scope.start).and_then(|offset| self.scope.bytes.get(offset..));

        let from = self.checkpoint();
        self.read_from(there.ok_or_else(lost)?, start);
        let outer_block = mem::replace(&mut self.block, block);
        let outer_stop = mem::replace(&mut self.stop, stop);
        self.shown = start;
        self.bits = Partial::default();
        let value = read(self);

        while self.trace.spans().get(self.next_span).is_some_and(|span| span.block == block) {
            self.next_span += 1;
        }
        self.scope.reach = self.scope.reach.max(self.reader.position());
        self.read_from(from.rest, from.position);
        self.block = outer_block;
        self.stop = outer_stop;
        self.shown = from.shown;
        self.bits = from.bits;
        value
    }

    /// Runs `read` for the fields of a type with `origin`, and goes on after their targets.
    pub(super) fn with_origin(
        &mut self,
        origin: Origin,
        read: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        let start = self.reader.position();
        let outer = mem::replace(&mut self.scope, Scope::new(self.reader.rest(), start));
        let value = if origin.find_last.is_some() { self.visit(read) } else { read(self) };
        self.scope = outer;
        let value = value?;
        if let Note::End(end) = self.note(Note::End(0))? {
            self.skip_to(end)?;
        }
        // A value that takes all of its input has taken its padding too.
        let padding = gap(self.reader.position() - start, origin.align).min(self.reader.rest().len());
        self.padding(padding).map(|()| value)
    }

    /// Reads the value of a `Lazy`, and passes over the bytes after it as the decoder does.
    pub(super) fn lazy(&mut self, value: &'static Schema) -> Result<Value> {
        self.place.end = None;
        let value = self.value(value)?;
        self.scope.reach = self.scope.start + self.scope.bytes.len();
        self.skip_to(self.reader.position() + self.reader.rest().len()).map(|()| value)
    }

    /// Reads the padding up to an offset that is a multiple of `align`.
    pub(super) fn gap(&mut self, align: usize) -> Result<()> {
        self.padding(gap(self.reader.position().saturating_sub(self.scope.start), align))
    }

    /// Where the value that was just read ends. The outermost one ends after its targets.
    pub(super) fn end_of_value(&self) -> usize {
        let position = self.reader.position();
        if self.depth == 0 { position.max(self.scope.reach) } else { position }
    }

    /// Passes over the bytes before `position`, and puts them in no row.
    pub(super) fn skip_to(&mut self, position: usize) -> Result<()> {
        self.reader.read_bytes(position.saturating_sub(self.reader.position()))?;
        self.shown = self.reader.position();
        Ok(())
    }
}
