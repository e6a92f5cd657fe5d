//! A value to bytes, by the schema.

mod guesses;
mod names;

use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

pub(in crate::inspect) use self::guesses::build;
use self::guesses::{Correction, Guess};
use self::names::flag_bits;
use super::defaults::FindDefault;
use super::layout::{Body, applies, is_wrapper};
use crate::inspect::View;
use crate::inspect::value::{RAW, SOME, Value, ValueError, max_nesting, scalars, with_stack};
use crate::schema::{Absent, Field, Length, Literal, Magic, Number, Schema};
use crate::write::end::{End, Stop};
use crate::{Config, ErrorKind, Version, VersionRange};

type Result<T = ()> = core::result::Result<T, ValueError>;

/// What the view of a [`Custom`](crate::schema::Custom) form writes to. [`Input`](crate::inspect::Input) has an
/// example.
pub struct Output {
    bytes: Vec<u8>,
    config: Config,
    depth: u32,
    end: End,
    /// By the address of the type's schema.
    defaults: BTreeMap<usize, Option<Rc<Value>>>,
    guesses: Vec<Guess>,
    /// By the index of the guess, from earlier passes.
    corrections: BTreeMap<usize, Correction>,
}

impl Output {
    /// Writes a value by its schema.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit the schema or exceeds a limit.
    pub fn write(&mut self, schema: &'static Schema, value: &Value) -> Result {
        self.value(schema, Some(value))
    }

    /// Writes bytes as they are.
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Runs `write` one level deeper. A view that calls itself must go through here.
    ///
    /// # Errors
    ///
    /// Those of `write`, or if the value nests too deeply or its bytes exceed the heap limit.
    pub fn nested(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result {
        let (nesting, heap) = (max_nesting(self.config.limits()), self.config.limits().heap());
        let exceeded = |message: fmt::Arguments<'_>| Err(ValueError::new(ErrorKind::LimitExceeded, message));
        if self.depth >= nesting {
            return exceeded(format_args!("values nest deeper than {nesting}"));
        }
        if self.bytes.len() + self.guesses.len() * size_of::<Guess>() > heap {
            return exceeded(format_args!("the encoded value exceeds the heap limit of {heap}"));
        }
        self.depth += 1;
        let result = with_stack(|| write(self));
        self.depth -= 1;
        result
    }

    /// The version and the limits.
    #[must_use]
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// With no value, writes the default.
    fn value(&mut self, schema: &'static Schema, value: Option<&Value>) -> Result {
        if let Some(raw) = value.and_then(|value| value.only(RAW))
            && !is_wrapper(schema, self.config.version())
        {
            return raw.to_bytes().map(|bytes| self.write_bytes(&bytes));
        }
        let number = value.unwrap_or(&Value::Int(0));
        match *schema {
            Schema::Bool => match value.unwrap_or(&Value::Bool(false)) {
                Value::Bool(value) => {
                    self.bytes.push(u8::from(*value));
                    Ok(())
                }
                other => Err(ValueError::expected("true or false", other)),
            },
            Schema::Int(form) => scalars::write_integer(form, number, &mut self.bytes),
            Schema::Float(form) => scalars::write_float(form, number, &mut self.bytes),
            Schema::String(length) => self.string(length, value.map(Value::to_utf8).transpose()?.as_deref()),
            Schema::Bytes(length) => self.string(length, value.map(Value::to_bytes).transpose()?.as_deref()),
            Schema::List(length, item) => {
                let items = value.map(Value::items).transpose()?;
                let len = self.length(length, items.map(<[_]>::len))?;
                self.items(core::iter::repeat_n(item, len), items, length)
            }
            Schema::Tuple(schemas) => {
                let items = value.map(Value::items).transpose()?;
                self.length(Length::Fixed(schemas.len()), items.map(<[_]>::len))?;
                self.items(schemas.iter().copied(), items, Length::Fixed(schemas.len()))
            }
            Schema::Optional(inner) => {
                let value = value.filter(|value| **value != Value::Null);
                self.bytes.push(u8::from(value.is_some()));
                value.map_or(Ok(()), |value| self.write(inner, value.only(SOME).unwrap_or(value)))
            }
            Schema::Sized(prefix, inner) => self.sized(prefix, inner, value),
            Schema::Repeated(times, inner) => (0..times).try_for_each(|_| self.value(inner, value)),
            Schema::Struct(ty) => {
                let address = core::ptr::from_ref(ty).addr();
                self.nested(|output| output.body(Body::of_struct(ty), value, Some((address, ty.default))))
            }
            Schema::Enum(form, ty) => self.nested(|output| output.enumeration(form, ty, value)),
            Schema::Flags(form, ty) => scalars::write_int(form, flag_bits(ty, number)?, &mut self.bytes),
            Schema::Custom(custom) => match (custom.view, value, custom.default) {
                (Some(view), Some(value), _) => self.view(view, value),
                (Some(view), None, Some(default)) => self.view(view, &default()),
                (None, Some(value), _) => Err(ValueError::expected(r#"{"$raw": "hex"}"#, value)),
                (_, None, _) => Err(no_default(custom.name)),
            },
        }
    }

    /// Writes the length of a value, or of the default, and returns it.
    fn length(&mut self, length: Length, given: Option<usize>) -> Result<usize> {
        let len = match (length, given) {
            (Length::Fixed(len) | Length::FixedPrefix(_, len), Some(given)) if given != len => {
                let message = format_args!("the length is {given}, but must be {len}");
                return Err(ValueError::new(ErrorKind::Invalid, message));
            }
            (Length::Fixed(len) | Length::FixedPrefix(_, len), _) => len,
            _ => given.unwrap_or(0),
        };
        if let Length::Prefix(prefix) | Length::FixedPrefix(prefix, _) = length {
            scalars::write_len(prefix, len, &mut self.bytes)?;
        }
        Ok(len)
    }

    fn string(&mut self, length: Length, bytes: Option<&[u8]>) -> Result {
        let end = self.length(length, bytes.map(<[_]>::len))? + self.bytes.len();
        self.write_bytes(bytes.unwrap_or_default());
        self.bytes.resize(end, 0);
        self.finish(length);
        Ok(())
    }

    fn items(
        &mut self,
        schemas: impl Iterator<Item = &'static Schema>,
        items: Option<&[Value]>,
        length: Length,
    ) -> Result {
        self.nested(|output| {
            let mut last_start = None;
            for (index, schema) in schemas.enumerate() {
                last_start = Some(output.bytes.len());
                let item = items.and_then(|items| items.get(index));
                output.value(schema, item).map_err(|error| error.within_item(index))?;
            }
            if length == Length::Rest && last_start == Some(output.bytes.len()) {
                output.end.need_more_after(output.bytes.len(), None);
            }
            output.finish(length);
            Ok(())
        })
    }

    /// Called after the contents of a string or a list are written.
    fn finish(&mut self, length: Length) {
        if length == Length::Rest {
            self.end.stop_at(self.bytes.len(), Stop::Rest, None);
        }
    }

    /// Runs `write` for a value that nothing follows as far as its reader can see, and checks its [`End`].
    fn whole(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result {
        let (written, end) = self.apart(write);
        written.and_then(|()| Ok(end.check(|| self.bytes.len())?))
    }

    /// Runs a custom form's hook. Like a hand-written codec, it frames what it writes in its own way.
    fn view(&mut self, view: View, value: &Value) -> Result {
        self.apart(|output| (view.write)(value, output)).0
    }

    fn apart(&mut self, write: impl FnOnce(&mut Self) -> Result) -> (Result, End) {
        let outer = core::mem::replace(&mut self.end, End::ANYWHERE);
        let written = write(self);
        (written, core::mem::replace(&mut self.end, outer))
    }

    /// Writes a `trailing` field that the value leaves out, so that it decodes as if the input had ended before it.
    fn absent(&mut self, field: &Field) -> Result {
        if self.end.is_reached() {
            return Ok(());
        }
        let case = field.case(self.config.version());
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

    fn sized(&mut self, form: Number, inner: &'static Schema, value: Option<&Value>) -> Result {
        let (start, guesses, mut prefix) = (self.bytes.len(), self.guesses.len(), Vec::new());
        self.whole(|output| output.value(inner, value))?;
        scalars::write_len(form, self.bytes.len() - start, &mut prefix)?;
        for Guess { range, .. } in self.guesses.iter_mut().skip(guesses) {
            *range = range.start + prefix.len()..range.end + prefix.len();
        }
        self.bytes.splice(start..start, prefix);
        Ok(())
    }

    /// A type's `Default`, if it has one that this version can write.
    fn default_of(&mut self, (address, find): (usize, FindDefault)) -> Option<Rc<Value>> {
        let config = self.config.with_strict(false);
        self.defaults.entry(address).or_insert_with(|| find()?(&config).ok().map(Rc::new)).clone()
    }

    fn body(&mut self, body: Body, value: Option<&Value>, default: Option<(usize, FindDefault)>) -> Result {
        let version = self.config.version();
        let is_sole = body.sole_field(version).is_some();
        let mut given = vec![value.filter(|_| is_sole); body.fields.len()];
        if let Some(value) = value.filter(|_| !is_sole) {
            value.fill(body.fields.iter().map(|field| field.name), &mut given)?;
        }
        self.constants(body.magic)?;
        for (field, given) in body.fields.iter().zip(given) {
            self.constants(field.magic)?;
            let written = match (applies(field.versions, version), given) {
                (false, Some(_)) if !is_sole => Err(not_in_version("field", version, [field.versions])),
                (false, _) => Ok(()),
                (true, Some(_)) => self.field(body, field, given, None),
                (true, None) => {
                    let whole = default.and_then(|default| self.default_of(default));
                    let part = whole
                        .as_deref()
                        .and_then(|whole| if is_sole { Some(whole) } else { whole.get(field.name) });
                    self.field(body, field, None, part)
                }
            };
            written.map_err(|error| if is_sole { error } else { error.within(field.name) })?;
        }
        Ok(())
    }

    fn constants(&mut self, constants: &[Magic]) -> Result {
        let version = self.config.version();
        constants
            .iter()
            .filter(|magic| applies(magic.versions, version))
            .try_for_each(|magic| self.write(magic.schema, &literal(magic.value)))
    }
}

fn literal(literal: Literal) -> Value {
    match literal {
        Literal::Int(number) => Value::Int(number),
        Literal::Name(name) => Value::Text(name.into()),
        Literal::Bytes(bytes) => Value::Bytes(bytes.into()),
    }
}

fn not_in_version(
    what: &str,
    version: Option<Version>,
    ranges: impl IntoIterator<Item = VersionRange>,
) -> ValueError {
    let mut ranges: Vec<_> = ranges.into_iter().map(|range| range.to_string()).collect();
    ranges.dedup();
    let version = version.map(|version| version.to_string()).unwrap_or_default();
    let message = format_args!("version {version} lacks the {what}, which exists {}", ranges.join(" and "));
    ValueError::new(ErrorKind::NotInVersion, message)
}

fn no_default(name: &str) -> ValueError {
    ValueError::new(ErrorKind::Invalid, format_args!("the field is left out, and `{name}` has no default"))
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("position", &self.bytes.len()).finish_non_exhaustive()
    }
}
