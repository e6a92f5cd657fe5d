//! Reads each wire form into a value.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::Input;
use crate::error::Step;
use crate::inspect::interpret::dump::{Label, Role, WireType};
use crate::inspect::interpret::layout::{
    Body, VARUINT, applies, is_wrapper, json_name, known_variant, named_variant, other_variant,
};
use crate::inspect::value::{RAW, SOME, Value, scalars};
use crate::schema::{Enum, Field, Flags, Length, Literal, Magic, Number, Presence, Schema, TagForm};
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
            Schema::Int(form) => scalars::read_integer(form, &mut self.reader)?,
            Schema::Float(form) => scalars::read_float(form, &mut self.reader)?,
            Schema::String(length) => Value::from_utf8(self.bytes(length)?),
            Schema::Bytes(length) => Value::Bytes(self.bytes(length)?.into()),
            Schema::List(length, item) => return self.list(schema, length, item),
            Schema::Optional(value) => return self.optional(schema, value),
            Schema::Sized(prefix, value) => return self.sized(prefix, value),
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
                return (custom.view.ok_or_else(|| Error::new(ErrorKind::Invalid, unknown))?.read)(self);
            }
        };
        self.row(Role::Value, WireType::Schema(schema), &value)?;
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
            Some(count) => self.row(Role::Count, WireType::Schema(schema), &Value::Int(count as i128))?,
            None => self.row(Role::Framing, WireType::Schema(schema), &Value::Null)?,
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
        self.row(Role::Presence, WireType::Schema(schema), &Value::Bool(is_there))?;
        if !is_there {
            return Ok(Value::Null);
        }
        let value = self.value(value)?;
        let looks_absent = value == Value::Null || value.only(SOME).is_some();
        Ok(if looks_absent { Value::entry(SOME, value) } else { value })
    }

    fn sized(&mut self, prefix: Number, value: &'static Schema) -> Result<Value> {
        let len = scalars::read_len(prefix, &mut self.reader)?;
        self.row(Role::Size, WireType::Number(prefix), &Value::Int(len as i128))?;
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
        self.row(Role::Tag, WireType::Schema(schema), &tag)?;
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
