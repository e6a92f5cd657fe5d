//! Reads each wire form into a value.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::Input;
use crate::error::Step;
use crate::inspect::View;
use crate::inspect::interpret::dump::{Label, Role, WireType};
use crate::inspect::interpret::layout::{
    Body, VARUINT, is_in_bits, is_wrapper, json_name, known_variant, named_variant, other_variant,
    ranged_variant,
};
use crate::inspect::value::{RAW, Value, scalars};
use crate::read::trace::Note;
use crate::schema::{Enum, Flags, Length, Literal, Number, Schema, TagForm};
use crate::{Error, ErrorKind, Result};

impl<'de> Input<'de> {
    /// Reads a value, or its bytes as they are if its schema doesn't lead to where its decoder ended.
    pub(super) fn value(&mut self, schema: &'static Schema) -> Result<Value> {
        let Some(end) = self.place.end.filter(|_| !is_wrapper(schema, self.version())) else {
            return self.described(schema);
        };
        let exact = |input: &mut Self| match input.described(schema)? {
            value if input.end_of_value() == end => Ok(value),
            _ => Err(Error::new(ErrorKind::Invalid, "the schema and the decoder disagree")),
        };
        if let Some(value) = self.attempt(exact) {
            return Ok(value);
        }
        let bytes = Value::Bytes(self.reader.read_bytes(end.saturating_sub(self.reader.position()))?.into());
        self.row(Role::Value, WireType::Schema(schema), &bytes)?;
        Ok(Value::entry(RAW, bytes))
    }

    pub(super) fn described(&mut self, schema: &'static Schema) -> Result<Value> {
        let value = match *schema {
            Schema::Bool => Value::Bool(self.reader.read()?),
            Schema::Int(form) => scalars::integer(form, self.number(form)?),
            Schema::BoolAs(form) => Value::Bool(self.number(form)? != 0),
            Schema::Float(form) => scalars::read_float(form, &mut self.reader)?,
            Schema::String(length) => Value::from_utf8(self.bytes(length)?),
            Schema::Bytes(length) => Value::Bytes(self.bytes(length)?.into()),
            Schema::List(length, item) => return self.list(schema, length, item),
            Schema::Optional(value) => return self.optional(schema, value),
            Schema::Sized(prefix, value) => {
                return self.size(prefix).and_then(|len| self.frame(len, |input| input.value(value)));
            }
            Schema::GivenSize(value) => return self.given_size(value),
            Schema::Nullable(null, value) => return self.nullable(schema, &null, value),
            Schema::Padded(size, value) => return self.padded(size, value),
            Schema::Aligned(align, value) => return self.align(align).and_then(|()| self.value(value)),
            Schema::EitherOrder(big, little) => return self.either_order(big, little),
            Schema::Target(target, value) => return self.target(schema, target.offset, value),
            Schema::Lazy(value) => return self.lazy(value),
            Schema::Gap(align) => return self.gap(align).map(|()| Value::Null),
            Schema::Text(form, text) => self.spelled(form, text)?,
            Schema::InRun(value) => {
                self.is_in_run = true;
                return self.value(value);
            }
            Schema::Tuple(items) => {
                self.row(Role::Framing, WireType::Schema(schema), &Value::Null)?;
                let items = items.iter().enumerate().map(|(index, item)| self.list_item(index, item));
                return items.collect::<Result<_>>().map(Value::List);
            }
            Schema::Repeated(times, value) => {
                self.row(Role::Framing, WireType::Schema(schema), &Value::Null)?;
                return (0..times).try_fold(Value::Null, |_, index| self.list_item(index, value));
            }
            Schema::Struct(ty) => return self.structure(schema, Body::of_struct(ty)),
            Schema::Enum(form, ty) => return self.variant(schema, form, ty),
            Schema::Flags(form, ty) => return self.flags(schema, form, ty),
            Schema::Custom(custom) => {
                let unknown = format_args!("the form `{}` has no view, and no known end", custom.name);
                let view = View::of(custom).ok_or_else(|| Error::new(ErrorKind::Invalid, unknown))?;
                self.views += 1;
                let value = (view.read)(self);
                self.views -= 1;
                return value;
            }
        };
        self.row(Role::Value, WireType::Schema(schema), &value)?;
        Ok(value)
    }

    pub(super) fn number(&mut self, form: Number) -> Result<i128> {
        if !form.is_bit_field() {
            return scalars::read_int(form, &mut self.reader);
        }
        let new = self.reader.read_bytes(self.bits.bytes_for(form))?;
        self.was_bits = true;
        Ok(self.bits.read(form, new))
    }

    /// Reads a length, unless only the end of the value tells it.
    fn length(&mut self, length: Length) -> Result<Option<usize>> {
        match length {
            Length::Prefix(prefix) | Length::FixedPrefix(prefix, _) => {
                scalars::read_len(prefix, &mut self.reader).map(Some)
            }
            Length::Fixed(len) => Ok(Some(len)),
            Length::Given => {
                Ok(if let Ok(Note::Count(count)) = self.note(Note::Count(0)) { Some(count) } else { None })
            }
            Length::Rest | Length::Terminated(_) | Length::Until => Ok(None),
        }
    }

    fn bytes(&mut self, length: Length) -> Result<&'de [u8]> {
        if let Length::Terminated(terminator) = length {
            let found = terminator.find(self.reader.rest());
            if found.is_none() && self.place.may_fill {
                return self.reader.read_bytes(self.reader.rest().len());
            }
            let text = self.reader.read_bytes(found.unwrap_or(usize::MAX))?;
            return self.reader.read_bytes(terminator.bytes().len()).map(|_| text);
        }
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
            Some(count) => self.row(Role::Count, WireType::Schema(schema), &Value::Int(count as i128))?,
            None => self.row(Role::Framing, WireType::Schema(schema), &Value::Null)?,
        }
        let keeps_items = self.views > 0 || self.rows.is_none();
        // The count is only a claim.
        let mut items = Vec::with_capacity(count.filter(|_| keeps_items).map_or(0, |count| count.min(64)));
        for index in 0.. {
            let goes_on = match (count, length) {
                (Some(count), _) => index < count,
                (None, Length::Rest) => !self.reader.rest().is_empty() || self.bits.taken > 0,
                (None, Length::Terminated(_)) if self.place.may_fill && self.reader.rest().is_empty() => {
                    false
                }
                (None, Length::Terminated(terminator)) if terminator.read(&mut self.reader)? => {
                    self.framing("terminator").map(|()| false)?
                }
                (None, Length::Terminated(_)) => true,
                (None, _) => {
                    self.place.end.is_some_and(|end| self.reader.position() < end)
                        || self.find_span(|step| step == Step::Item(index)).is_some()
                }
            };
            if !goes_on {
                break;
            }
            let value = self.list_item(index, item)?;
            if keeps_items {
                items.push(value);
            }
        }
        Ok(Value::List(items))
    }

    fn list_item(&mut self, index: usize, item: &'static Schema) -> Result<Value> {
        let span = self.find_span(|step| step == Step::Item(index));
        self.part(Label::Item(index), span, |input| input.value(item))
    }

    fn variant(&mut self, schema: &'static Schema, form: TagForm, ty: &'static Enum) -> Result<Value> {
        let version = self.version();
        let is_in_run = mem::take(&mut self.is_in_run) || is_in_bits(form);
        let number = match form {
            TagForm::Int(number) => Some(self.number(number)?),
            TagForm::Given | TagForm::InTurn => {
                if let Note::Tag(tag) = self.note(Note::Tag(0))? {
                    Some(tag)
                } else {
                    None
                }
            }
            TagForm::Name => None,
        };
        let (tag, known) = match number {
            Some(tag) => (Value::Int(tag), known_variant(ty, version, |known| known == Literal::Int(tag))),
            None => {
                let name = self.bytes(Length::Prefix(VARUINT))?;
                (Value::from_utf8(name), named_variant(ty, version, name))
            }
        };
        let unknown = || Error::new(ErrorKind::UnknownValue, format_args!("unknown {} tag", ty.name));
        let chosen = known.or_else(|| ranged_variant(ty, version, number?));
        let variant = chosen.or_else(|| other_variant(ty, form)).ok_or_else(unknown)?;
        self.row(Role::Tag, WireType::Schema(schema), &tag)?;
        if chosen.is_some() {
            self.explain(|| variant.name.into());
        }
        let (body, name) = (Body::of_variant(ty, variant), json_name(variant, form, version));
        let fields = self.body(body, is_in_run)?;
        Ok(match (known.is_some(), body.values_at(version).next().is_some()) {
            (true, true) => Value::entry(name, fields),
            (true, false) => Value::Text(name.into()),
            (false, true) => Value::List(vec![tag, fields]),
            (false, false) => tag,
        })
    }

    fn flags(&mut self, schema: &'static Schema, form: Number, ty: &Flags) -> Result<Value> {
        let bits = self.number(form)?;
        self.row(Role::Value, WireType::Schema(schema), &Value::Int(bits))?;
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
