//! Reads each wire form into a value.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::Input;
use crate::error::Step;
use crate::inspect::View;
use crate::inspect::interpret::dump::{Label, Role, WireType};
use crate::inspect::interpret::layout::{
    Body, VARUINT, applies, is_wrapper, json_name, known_variant, named_variant, other_variant,
    ranged_variant,
};
use crate::inspect::value::{RAW, Value, scalars};
use crate::quote::Sum;
use crate::read::trace::Note;
use crate::schema::{Enum, Field, Flags, Length, Literal, Magic, Number, Presence, Schema, Source, TagForm};
use crate::{Error, ErrorKind, Result};

impl<'de> Input<'de> {
    /// Reads a value, or its bytes as they are if its schema doesn't lead to where its decoder ended.
    pub(super) fn value(&mut self, schema: &'static Schema) -> Result<Value> {
        let Some(end) = self.place.end.filter(|_| !is_wrapper(schema, self.version())) else {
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
        self.row(Role::Value, WireType::Schema(schema), &bytes)?;
        Ok(Value::entry(RAW, bytes))
    }

    fn described(&mut self, schema: &'static Schema) -> Result<Value> {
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

    fn number(&mut self, form: Number) -> Result<i128> {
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
            Length::Rest | Length::Terminated(_) => Ok(None),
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
        let (mut items, keeps_items) = (Vec::new(), self.views > 0 || self.rows.is_none());
        for index in 0.. {
            let goes_on = match (count, length) {
                (Some(count), _) => index < count,
                (None, Length::Rest) => !self.reader.rest().is_empty(),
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
            items.extend(Some(self.list_item(index, item)?).filter(|_| keeps_items));
        }
        Ok(Value::List(items))
    }

    fn list_item(&mut self, index: usize, item: &'static Schema) -> Result<Value> {
        let span = self.find_span(|step| step == Step::Item(index));
        self.part(Label::Item(index), span, |input| input.value(item))
    }

    fn structure(&mut self, schema: &'static Schema, body: Body) -> Result<Value> {
        let Some(field) = body.bare_field(self.version()) else {
            self.row(Role::Framing, WireType::Schema(schema), &Value::Null)?;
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
        let outer = core::mem::replace(&mut self.origin, self.reader.position());
        self.constants(body.magic)?;
        let value = match body.framing.size {
            Some(prefix) => {
                let len = self.part(Label::Note("size"), None, |input| input.size(prefix))?;
                self.origin = self.reader.position();
                self.frame(len, |input| input.fields(body))
            }
            None => self.fields(body),
        };
        self.origin = outer;
        value
    }

    fn fields(&mut self, body: Body) -> Result<Value> {
        let version = self.version();
        let is_sole = body.sole_field(version).is_some();
        let mut entries = Vec::with_capacity(body.fields.len());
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
                let value = self.part(label, span, |input| input.value(field.schema(version)))?;
                if let (Some(Source::Checksum(_)), Value::Int(sum)) = (field.source, &value) {
                    self.explain(|| Sum::Int(*sum).to_string().into());
                }
                entries.push((field.name.into(), value));
            }
        }
        self.align(body.framing.align)?;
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
        let number = match form {
            TagForm::Int(number) => Some(self.number(number)?),
            TagForm::Given => {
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
        let fields = self.body(body)?;
        Ok(match (known.is_some(), body.fields_at(version).next().is_some()) {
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
