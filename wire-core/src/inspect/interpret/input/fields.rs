//! Reads the fields of a struct or a variant.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::mem;

use super::Input;
use crate::Result;
use crate::encoding::bits::Partial;
use crate::error::Step;
use crate::inspect::interpret::dump::{Label, Role, WireType};
use crate::inspect::interpret::layout::{Body, applies, is_reserved};
use crate::inspect::value::Value;
use crate::quote::Sum;
use crate::schema::{Field, Magic, Presence, Schema, Source};

impl Input<'_> {
    pub(super) fn structure(&mut self, schema: &'static Schema, body: Body) -> Result<Value> {
        let is_in_run = mem::take(&mut self.is_in_run);
        let Some(field) = body.bare_field(self.version()) else {
            self.row(Role::Framing, WireType::Schema(schema), &Value::Null)?;
            return self.body(body, is_in_run);
        };
        self.place.newtype.get_or_insert(schema);
        let span = self.field_span(body, field);
        self.in_span(span, |input| input.value(field.schema(input.version())))
    }

    fn field_span(&mut self, body: Body, field: &Field) -> Option<usize> {
        self.find_span(|step| matches!(step, Step::Site(site) if body.has_site(field, site)))
    }

    /// If the body `is_in_run`, the bit fields after it go on in its last byte.
    pub(super) fn body(&mut self, body: Body, is_in_run: bool) -> Result<Value> {
        let value = match body.framing.origin {
            Some(origin) => self.with_origin(origin, |input| input.fixed_part(body)),
            None => self.fixed_part(body),
        };
        if body.framing.pads_bits && !is_in_run {
            self.bits = Partial::default();
        }
        value
    }

    fn fixed_part(&mut self, body: Body) -> Result<Value> {
        let outer = mem::replace(&mut self.origin, self.reader.position());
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
            if is_there && is_reserved(field) {
                self.reserved(field.schema(version), span)?;
            } else if is_there {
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

    fn reserved(&mut self, schema: &'static Schema, span: Option<usize>) -> Result<()> {
        let note = if matches!(schema, Schema::Gap(_)) { "padding" } else { "reserved" };
        self.part(Label::Note(note), span, |input| {
            if let Schema::Int(bits) = *schema {
                input.number(bits)?;
                return input.row(Role::Framing, WireType::Number(bits), &Value::Null);
            }
            input.unshown(|input| input.value(schema))?;
            if input.reader.position() == input.shown {
                return Ok(());
            }
            input.row(Role::Framing, WireType::Named(""), &Value::Null)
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
}
