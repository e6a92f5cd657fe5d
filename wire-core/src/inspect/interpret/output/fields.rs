//! Writes the fields of a struct or a variant.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::reserved::clue;
use super::wrappers::inside;
use super::{Output, Result, literal, not_in_version};
use crate::encoding::bits::Partial;
use crate::encoding::padding::gap;
use crate::inspect::Value;
use crate::inspect::interpret::layout::{Body, applies, inner_forms, is_counted, is_reserved};
use crate::quote::Sum;
use crate::schema::{Absent, Field, Hooks, Length, Magic, Presence, Property, Schema, Source};
use crate::write::end::Stop;

/// What was found out about a field as it was written, for a field that is `computed` from that.
#[derive(Clone, Copy, Default)]
pub(super) struct Found {
    /// The length of its outermost string or list.
    pub(super) len: Option<usize>,
    /// The length that its `count` must give.
    pub(super) count: Option<usize>,
    /// The number of bytes that its `size` must give.
    pub(super) given_size: Option<usize>,
    pub(super) tag: Option<i128>,
    /// The offset of its target, if the writer chose that.
    pub(super) offset: Option<usize>,
    /// The size of its target, if it has an `at`.
    pub(super) target_size: Option<usize>,
    size: usize,
    is_some: bool,
    /// Its own guess, if it has one.
    guess: Option<usize>,
}

impl Found {
    fn property(&self, property: Property) -> Option<i128> {
        match property {
            Property::Len => self.len.or((self.size == 0).then_some(0)).map(|len| len as i128),
            Property::Size => Some(self.size as i128),
            Property::Tag => self.tag,
            Property::IsSome => Some(self.is_some.into()),
        }
    }

    /// What the earlier field `name` must be, if the `count`, the `size` or the `at` of this `field` is just that name.
    fn required_of(&self, name: &str, field: &Field) -> Option<i128> {
        let is_just_name = |expression: &str| expression.trim_start_matches(['*', ' ']) == name;
        let required = field.expressions_at(None).find_map(|(key, expression)| match key {
            _ if !is_just_name(expression) => None,
            "count" => self.count,
            "size" => self.given_size,
            "at" => self.offset,
            _ => None,
        });
        required.map(|number| number as i128)
    }
}

type DefaultOf = Option<(usize, &'static Hooks)>;

impl Output {
    pub(super) fn body(&mut self, body: Body, value: Option<&Value>, default: DefaultOf) -> Result {
        let is_in_run = mem::take(&mut self.is_in_run);
        let is_sole = body.sole_field(self.version()).is_some();
        let names = body.fields.iter().filter(|field| !is_reserved(field)).map(|field| field.name);
        let mut given = vec![value.filter(|_| is_sole); names.clone().count()];
        if let Some(value) = value.filter(|_| !is_sole) {
            value.fill(names, &mut given)?;
        }
        let outer = (self.origin, self.found);
        match body.framing.origin {
            Some(origin) => self.with_origin(origin, &mut |output| output.fixed_part(body, &given, default)),
            None => self.fixed_part(body, &given, default),
        }?;
        (self.origin, self.found) = outer;
        if body.framing.pads_bits && !is_in_run {
            self.bits = Partial::default();
        }
        Ok(())
    }

    fn fixed_part(&mut self, body: Body, given: &[Option<&Value>], default: DefaultOf) -> Result {
        self.origin = self.bytes.len();
        self.constants(body.magic)?;
        match body.framing.size {
            Some(form) => self.sized(form, |output| {
                output.origin = output.bytes.len();
                output.fields(body, given, default)
            }),
            None => self.fields(body, given, default),
        }
    }

    /// `all` has the value of each field that isn't reserved.
    fn fields(&mut self, body: Body, all: &[Option<&Value>], default: DefaultOf) -> Result {
        let version = self.version();
        let (is_sole, mut found) = (body.sole_field(version).is_some(), Vec::new());
        let has_computed = body.fields.iter().any(|field| field.source.is_some());
        let mut values = all.iter().copied();
        for field in body.fields {
            let given = if is_reserved(field) { None } else { values.next().flatten() };
            self.constants(field.magic)?;
            let start = self.bytes.len();
            self.found = Found::default();
            let written = match (applies(field.versions, version), given) {
                (false, Some(_)) if !is_sole => Err(not_in_version("field", version, [field.versions])),
                (false, _) => Ok(None),
                (true, _) if is_reserved(field) => self.reserved(body, field, all).map(|()| None),
                (true, Some(_)) => self.field(body, field, given, None),
                (true, None) => {
                    let whole = default.and_then(|default| self.default_of(default));
                    let part = whole
                        .as_deref()
                        .and_then(|whole| if is_sole { Some(whole) } else { whole.get(field.name) });
                    self.field(body, field, None, part)
                }
            };
            let guess = written.map_err(|error| if is_sole { error } else { error.within(field.name) })?;
            if has_computed {
                let align = if let Schema::Aligned(align, _) = *field.schema(version) { align } else { 1 };
                let size = (self.bytes.len() - start).saturating_sub(gap(start - self.origin, align));
                let size = self.found.target_size.unwrap_or(size);
                found.push(Found { size, is_some: inside(given).is_some(), guess, ..self.found });
            }
        }
        self.compute(body, &found);
        self.align(body.framing.align);
        Ok(())
    }

    /// Returns the index of the field's guess, if it has one.
    fn field(
        &mut self,
        body: Body,
        field: &'static Field,
        given: Option<&Value>,
        default: Option<&Value>,
    ) -> Result<Option<usize>> {
        let schema = field.schema(self.version());
        let write = |output: &mut Self, given: Option<&Value>| match given {
            None if field.is_trailing => output.absent(field),
            _ => output.value(schema, given.or(default)),
        };
        if !matches!(field.presence, Presence::When(_)) && !is_counted(schema) && field.source.is_none() {
            return write(self, given).map(|()| None);
        }
        let (index, is_written) = self.guesses.begin_field(self.bytes.len(), body, field, given.is_some())?;
        if is_written {
            let worked_out = self.guesses.value(index).map(|sum| as_value(sum, schema));
            write(self, worked_out.as_ref().or(given))?;
        }
        // If the output ends before a trailing field, the decoder will not come to it.
        let may_be_left_out = field.is_trailing && given.is_none() && self.end.is_reached();
        self.guesses.end_field(index, self.bytes.len(), may_be_left_out);
        Ok(Some(index))
    }

    /// Writes zeros that are no field of the Rust type. `all` has the values of those that are.
    fn reserved(&mut self, body: Body, field: &'static Field, all: &[Option<&Value>]) -> Result {
        let schema = field.schema(self.version());
        let Presence::When(condition) = field.presence else { return self.value(schema, None) };
        let others = body.fields.iter().filter(|other| !is_reserved(other)).zip(all.iter().copied());
        let (index, is_written) =
            self.guesses.begin_reserved(self.bytes.len(), body, field, clue(condition, others))?;
        if is_written {
            self.value(schema, None)?;
        }
        self.guesses.end_field(index, self.bytes.len(), false);
        Ok(())
    }

    /// Gives each `computed` field its value for the next pass, where the other fields tell it.
    fn compute(&mut self, body: Body, found: &[Found]) {
        for (field, own) in body.fields.iter().zip(found) {
            let (Some(Source::Computed(_, property)), Some(guess)) = (field.source, own.guess) else {
                continue;
            };
            let mut others = body.fields.iter().zip(found);
            let number = match property {
                Some((property, name)) => others
                    .find(|(other, _)| other.name == *name)
                    .and_then(|(_, other)| other.property(*property)),
                None => others.find_map(|(other, found)| found.required_of(field.name, other)),
            };
            if let Some(number) = number {
                self.guesses.set_value(guess, Sum::Int(number));
            }
        }
    }

    /// Writes a `trailing` field that the value leaves out, so that it decodes as if the input had ended before it.
    fn absent(&mut self, field: &Field) -> Result {
        if self.end.is_reached() {
            return Ok(());
        }
        let case = field.case(self.version());
        let is_written = match case.absent {
            Absent::TypeDefault => return self.value((case.schema)(), None),
            Absent::Default(write) => self.config.write(&mut self.bytes, write).is_ok(),
            Absent::End => false,
        };
        if !is_written {
            self.end.stop_at(self.bytes.len(), Stop::LeftOut, None);
        }
        Ok(())
    }

    fn constants(&mut self, constants: &[Magic]) -> Result {
        let version = self.version();
        constants
            .iter()
            .filter(|magic| applies(magic.versions, version))
            .try_for_each(|magic| self.write(magic.schema, &literal(magic.value)))
    }
}

/// What was worked out for a field, in the shape that its form takes.
fn as_value(sum: &Sum, schema: &'static Schema) -> Value {
    let list = |bytes: &[u8]| Value::List(bytes.iter().map(|&byte| Value::Int(byte.into())).collect());
    match (sum, schema) {
        (Sum::Bytes(bytes), _) => list(bytes),
        (Sum::Int(number), Schema::Bool | Schema::BoolAs(_)) => Value::Bool(*number != 0),
        (Sum::Int(number), Schema::List(Length::Fixed(len), _)) => {
            list(number.to_be_bytes().get(16_usize.saturating_sub(*len)..).unwrap_or_default())
        }
        (Sum::Int(number), _) => {
            inner_forms(schema).next().map_or(Value::Int(*number), |inner| as_value(sum, inner))
        }
    }
}
