//! Reads the forms that go around another.

use alloc::string::String;
use alloc::vec::Vec;

use super::Input;
use crate::encoding::padding::gap;
use crate::inspect::interpret::dump::{Label, Role, WireType};
use crate::inspect::interpret::layout::may_fill_width;
use crate::inspect::value::{SOME, Value, scalars};
use crate::read::trace::Note;
use crate::schema::{Number, Schema, Sentinel, TextForm};
use crate::{Error, ErrorKind, Result};

/// The value of an optional one that is there.
pub(super) fn present(value: Value) -> Value {
    let looks_absent = value == Value::Null || value.only(SOME).is_some();
    if looks_absent { Value::entry(SOME, value) } else { value }
}

impl Input<'_> {
    /// What the decoder took from earlier fields here. `like` is of the kind that is wanted.
    pub(super) fn note(&mut self, like: Note) -> Result<Note> {
        let note = self.trace.next_note(&mut self.next_note, self.block, self.reader.position(), like);
        note.ok_or_else(|| {
            Error::new(ErrorKind::Invalid, "the decoder took nothing from earlier fields here")
        })
    }

    pub(super) fn optional(&mut self, schema: &'static Schema, value: &'static Schema) -> Result<Value> {
        let is_there = self.reader.read()?;
        self.row(Role::Presence, WireType::Schema(schema), &Value::Bool(is_there))?;
        if is_there { self.value(value).map(present) } else { Ok(Value::Null) }
    }

    pub(super) fn nullable(
        &mut self,
        schema: &'static Schema,
        null: &Sentinel,
        value: &'static Schema,
    ) -> Result<Value> {
        if !null.read(&mut self.reader)? {
            return self.value(value).map(present);
        }
        self.row(Role::Presence, WireType::Schema(schema), &Value::Bool(false)).map(|()| Value::Null)
    }

    /// Reads and shows a size.
    pub(super) fn size(&mut self, prefix: Number) -> Result<usize> {
        let len = scalars::read_len(prefix, &mut self.reader)?;
        self.row(Role::Size, WireType::Number(prefix), &Value::Int(len as i128)).map(|()| len)
    }

    pub(super) fn given_size(&mut self, value: &'static Schema) -> Result<Value> {
        let len = if let Note::Size(len) = self.note(Note::Size(0))? { len } else { 0 };
        self.frame(len, |input| input.value(value))
    }

    /// Runs `read` on the next `len` bytes, all of which it must take.
    pub(super) fn frame<T>(&mut self, len: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (start, inside) = (self.reader.position(), self.reader.read_bytes(len)?);
        let after = self.reader.rest();
        self.read_from(inside, start);
        let value = read(self)?;
        self.reader.expect_end()?;
        self.read_from(after, start + len);
        Ok(value)
    }

    pub(super) fn padded(&mut self, size: usize, value: &'static Schema) -> Result<Value> {
        // The decoder's span ends after the padding, so it cannot tell the value's length.
        self.place.end = None;
        self.place.may_fill = may_fill_width(value);
        self.frame(size, |input| {
            let value = input.value(value)?;
            input.padding(input.reader.rest().len()).map(|()| value)
        })
    }

    /// Reads the padding up to a multiple of `align` in the struct or the variant.
    pub(super) fn align(&mut self, align: usize) -> Result<()> {
        self.padding(gap(self.reader.position().saturating_sub(self.origin), align))
    }

    pub(super) fn padding(&mut self, len: usize) -> Result<()> {
        if len == 0 {
            return Ok(());
        }
        self.reader.read_bytes(len)?;
        self.framing("padding")
    }

    /// Shows the bytes taken since the last line as something that is no field.
    pub(super) fn framing(&mut self, what: &'static str) -> Result<()> {
        self.part(Label::Note(what), None, |input| {
            input.row(Role::Framing, WireType::Named(""), &Value::Null)
        })
    }

    pub(super) fn spelled(&mut self, form: TextForm, text: &'static Schema) -> Result<Value> {
        let text = self.unshown(|input| input.described(text))?;
        let value = match form {
            TextForm::Utf16 => from_units(&text),
            TextForm::Digits(digits) => {
                text.to_utf8().ok().and_then(|text| digits.parse(&text).ok()).map(Value::Int)
            }
        };
        value.ok_or_else(|| Error::new(ErrorKind::Invalid, "the text spells no value of its form"))
    }

    pub(super) fn either_order(&mut self, big: &'static Schema, little: &'static Schema) -> Result<Value> {
        let is_big = self.note(Note::IsBig(true))? == Note::IsBig(true);
        self.value(if is_big { big } else { little })
    }
}

/// The string that a list of UTF-16 units spells.
fn from_units(units: &Value) -> Option<Value> {
    let to_unit = |unit: &Value| u16::try_from(unit.to_int().ok()?).ok();
    let units: Vec<u16> = units.items().ok()?.iter().map(to_unit).collect::<Option<_>>()?;
    Some(Value::Text(String::from_utf16(&units).ok()?.into()))
}
