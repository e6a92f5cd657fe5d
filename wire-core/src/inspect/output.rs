//! A value to bytes, by the schema.

use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::string::ToString;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::ops::Range;

use super::layout::{
    Body, VARUINT, applies, json_name, known_variant, named_variant, other_variant, rust_name,
};
use super::value::{HEX, RAW, SOME};
use super::{FindDefault, Inspector, Value, ValueError, max_nesting, scalars, with_stack};
use crate::error::Step;
use crate::schema::{Enum, Field, Flags, Length, Literal, Magic, Number, Presence, Schema, TagForm, Variant};
use crate::trace::Trace;
use crate::{Config, ErrorKind, Reader, Version, VersionRange};

type Result<T = ()> = core::result::Result<T, ValueError>;

/// Each left-out field that a `when` turns out to need costs one more pass.
const MAX_PASSES: usize = 64;

/// What the view of a [`Custom`](crate::schema::Custom) form writes to. [`Input`](super::Input) has an example.
pub struct Output {
    bytes: Vec<u8>,
    config: Config,
    depth: u32,
    /// By the address of the type's schema.
    defaults: BTreeMap<usize, Option<Rc<Value>>>,
    guesses: Vec<Guess>,
    /// By the index of the guess, from earlier passes.
    corrections: BTreeMap<usize, Correction>,
}

/// A field with a `when` or a `count`, which only the decoder can evaluate.
struct Guess {
    body: Body,
    field: &'static Field,
    /// Empty if the field was not written.
    range: Range<usize>,
    is_written: bool,
}

#[derive(Clone, Copy)]
enum Correction {
    Needed,
    Unwanted,
    WrongLength,
}

/// Writes the value, and has the decoder check the bytes.
pub(super) fn build(inspector: &Inspector<'_>, value: &Value) -> Result<Vec<u8>> {
    let (schema, config) = (inspector.schema, inspector.config);
    let (defaults, corrections) = (BTreeMap::new(), BTreeMap::new());
    let mut output =
        Output { bytes: Vec::new(), config, depth: 0, defaults, guesses: Vec::new(), corrections };
    let at_root = |error: ValueError| match rust_name(schema) {
        Some(name) => error.within(name),
        None => error,
    };
    for _ in 0..MAX_PASSES {
        output.bytes.clear();
        output.guesses.clear();
        output.write(schema, value).map_err(at_root)?;
        if output.guesses.is_empty() {
            inspector.check(&mut Reader::new(&output.bytes, &config))?;
            return Ok(output.bytes);
        }
        let (verdict, trace) = inspector.trace(&output.bytes);
        let failure = verdict.as_ref().err().and_then(crate::Error::offset);
        let correct = |(index, guess): (usize, &Guess)| Some((index, guess.correction(&trace, failure)?));
        match output.guesses.iter().enumerate().find_map(correct) {
            Some((index, correction)) => output.corrections.insert(index, correction),
            None => return Ok(verdict.map(|_| output.bytes)?),
        };
    }
    let message = format_args!("{MAX_PASSES} or more fields that their `when` needs are left out; give them");
    Err(at_root(ValueError::new(ErrorKind::LimitExceeded, message)))
}

impl Guess {
    fn correction(&self, trace: &Trace, failure: Option<usize>) -> Option<Correction> {
        let (spans, Range { start, end }) = (trace.spans(), self.range.clone());
        let from_here = spans.iter().skip(spans.partition_point(|span| span.range().start < start));
        let span = from_here
            .take_while(|span| span.range().start == start)
            .find(|span| matches!(span.step, Step::Site(site) if self.body.has_site(self.field, site)));
        let is_conditional = matches!(self.field.presence, Presence::When(_));
        match (span, self.is_written) {
            (Some(_), false) => Some(Correction::Needed),
            (None, true) if is_conditional && failure.is_none_or(|at| at >= start) => {
                Some(Correction::Unwanted)
            }
            (Some(span), true) if span.is_complete() && span.range().end != end => {
                Some(Correction::WrongLength)
            }
            _ => None,
        }
    }
}

/// Whether a form has no value of its own, but that of the form inside it.
pub(super) fn is_wrapper(schema: &Schema, version: Option<Version>) -> bool {
    match schema {
        Schema::Optional(_) | Schema::Sized(..) | Schema::Repeated(..) => true,
        Schema::Struct(ty) => Body::of_struct(ty).sole_field(version).is_some(),
        _ => false,
    }
}

fn is_counted(schema: &Schema) -> bool {
    match *schema {
        Schema::String(length) | Schema::Bytes(length) | Schema::List(length, _) => length == Length::Given,
        Schema::Optional(value) | Schema::Sized(_, value) | Schema::Repeated(_, value) => is_counted(value),
        _ => false,
    }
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
                self.items(core::iter::repeat_n(item, len), items)
            }
            Schema::Tuple(schemas) => {
                let items = value.map(Value::items).transpose()?;
                self.length(Length::Fixed(schemas.len()), items.map(<[_]>::len))?;
                self.items(schemas.iter().copied(), items)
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
                (Some(view), Some(value), _) => (view.write)(value, self),
                (Some(view), None, Some(default)) => (view.write)(&default(), self),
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
        Ok(())
    }

    fn items(&mut self, schemas: impl Iterator<Item = &'static Schema>, items: Option<&[Value]>) -> Result {
        self.nested(|output| {
            schemas.enumerate().try_for_each(|(index, schema)| {
                let item = items.and_then(|items| items.get(index));
                output.value(schema, item).map_err(|error| error.within_item(index))
            })
        })
    }

    fn sized(&mut self, form: Number, inner: &'static Schema, value: Option<&Value>) -> Result {
        let (start, guesses, mut prefix) = (self.bytes.len(), self.guesses.len(), Vec::new());
        self.value(inner, value)?;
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

    fn field(
        &mut self,
        body: Body,
        field: &'static Field,
        given: Option<&Value>,
        default: Option<&Value>,
    ) -> Result {
        let schema = field.schema(self.config.version());
        let condition = if let Presence::When(condition) = field.presence { Some(condition) } else { None };
        if condition.is_none() && !is_counted(schema) {
            return self.value(schema, given.or(default));
        }
        let (index, start) = (self.guesses.len(), self.bytes.len());
        let is_written = match self.corrections.get(&index) {
            None => given.is_some() || condition.is_none(),
            Some(Correction::Needed) => true,
            Some(Correction::Unwanted) => {
                let message = format_args!("the field is written only when `{}`", condition.unwrap_or(""));
                return Err(ValueError::new(ErrorKind::Invalid, message));
            }
            Some(Correction::WrongLength) => {
                let message = "the length isn't the one that the earlier fields give";
                return Err(ValueError::new(ErrorKind::Invalid, message));
            }
        };
        self.guesses.push(Guess { body, field, range: start..start, is_written });
        if is_written {
            self.value(schema, given.or(default))?;
        }
        if let Some(guess) = self.guesses.get_mut(index) {
            guess.range.end = self.bytes.len();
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

    fn enumeration(&mut self, form: TagForm, ty: &'static Enum, value: Option<&Value>) -> Result {
        let version = self.config.version();
        let Some(value) = value else { return self.default_variant(form, ty) };
        let key;
        let (tag, fields) = match (value, value.as_entry()) {
            (Value::List(pair), _) => match pair.as_slice() {
                [tag, fields] => (tag, Some(fields)),
                _ => return Err(ValueError::expected(format_args!("a variant of {}", ty.name), value)),
            },
            (_, Some((name, fields))) if name != HEX => {
                key = Value::Text(name.to_string().into());
                (&key, Some(fields))
            }
            (Value::Map(_), None) => return Err(ValueError::expected("an object with just one key", value)),
            _ => (value, None),
        };
        let variant = match form {
            TagForm::Int(number) => {
                let (variant, tag) = by_number_or_name(ty, form, version, tag)?;
                scalars::write_int(number, tag, &mut self.bytes)?;
                variant
            }
            TagForm::Name => {
                let name = tag.to_utf8()?;
                self.string(Length::Prefix(VARUINT), Some(&name))?;
                let variant = named_variant(ty, version, &name).or_else(|| other_variant(ty, form));
                variant.ok_or_else(|| {
                    unknown_name(ty, form, version, &alloc::string::String::from_utf8_lossy(&name))
                })?
            }
        };
        let written = self.body(Body::of_variant(ty, variant), fields, None);
        written.map_err(|error| error.within(json_name(variant, form, version)))
    }

    /// Writes the enum's `Default`, or else its first variant.
    fn default_variant(&mut self, form: TagForm, ty: &'static Enum) -> Result {
        let version = self.config.version();
        let default = self.default_of((core::ptr::from_ref(ty).addr(), ty.default));
        let (name, fields) = match (default.as_deref(), default.as_deref().and_then(Value::as_entry)) {
            (Some(Value::Text(name)), _) => (Some(name.as_ref()), None),
            (_, Some((name, fields))) => (Some(name), Some(fields)),
            (Some(unknown), None) => return self.enumeration(form, ty, Some(unknown)),
            (None, _) => (None, None),
        };
        // The default was made under the enum's own tag, which may be of the other form.
        let mut usable =
            ty.variants.iter().filter(|variant| name.is_none_or(|name| is_called(variant, name)));
        let tag = usable.find_map(|variant| variant.tag(form, version)).map(literal);
        let tag = tag.or_else(|| default.as_deref().cloned()).ok_or_else(|| no_default(ty.name))?;
        let value = if let Some(fields) = fields { Value::List(vec![tag, fields.clone()]) } else { tag };
        self.enumeration(form, ty, Some(&value))
    }
}

fn literal(literal: Literal) -> Value {
    match literal {
        Literal::Int(number) => Value::Int(number),
        Literal::Name(name) => Value::Text(name.into()),
        Literal::Bytes(bytes) => Value::Bytes(bytes.into()),
    }
}

fn is_called(variant: &Variant, name: &str) -> bool {
    variant.name == name
        || variant.tags.iter().any(|(tag, _)| matches!(tag, Literal::Name(tag) if *tag == name))
}

fn by_number_or_name(
    ty: &'static Enum,
    form: TagForm,
    version: Option<Version>,
    tag: &Value,
) -> Result<(&'static Variant, i128)> {
    let number = match (tag, tag.to_int()) {
        (_, Ok(number)) => number,
        (Value::Text(name), _) => {
            let variant = ty.variants.iter().find(|variant| variant.name == name);
            let variant = variant.or_else(|| ty.variants.iter().find(|variant| is_called(variant, name)));
            return match variant.map(|variant| (variant, variant.tag(form, version))) {
                Some((variant, Some(Literal::Int(number)))) => Ok((variant, number)),
                _ => Err(unknown_name(ty, form, version, name)),
            };
        }
        _ => return Err(ValueError::expected(format_args!("a name or a number of {}", ty.name), tag)),
    };
    let variant =
        known_variant(ty, version, |tag| tag == Literal::Int(number)).or_else(|| other_variant(ty, form));
    let unknown =
        || ValueError::new(ErrorKind::UnknownValue, format_args!("unknown {} tag {number}", ty.name));
    Ok((variant.ok_or_else(unknown)?, number))
}

fn unknown_name(ty: &Enum, form: TagForm, version: Option<Version>, name: &str) -> ValueError {
    let exists = |variant: &&Variant, version| variant.tag(form, version).is_some();
    match ty.variants.iter().find(|variant| is_called(variant, name) && exists(variant, None)) {
        Some(variant) if !exists(&variant, version) => not_in_version(
            &format!("value `{name}`"),
            version,
            variant.tags.iter().map(|&(_, versions)| versions),
        ),
        _ => {
            let variants = ty.variants.iter().filter(|variant| exists(variant, version));
            ValueError::unknown(ty.name, name, variants.map(|variant| json_name(variant, form, version)))
        }
    }
}

fn flag_bits(ty: &Flags, value: &Value) -> Result<i128> {
    let bits = |flag: &Value| match (flag, flag.to_int()) {
        (Value::Text(name), Err(_)) => match ty.flags().find(|(known, _)| known == name) {
            Some((_, bits)) => Ok(bits),
            None => Err(ValueError::unknown("flag", name, ty.flags().map(|(name, _)| name))),
        },
        (_, number) => number,
    };
    let Value::List(flags) = value else { return bits(value) };
    let mut flags = flags.iter().enumerate();
    flags.try_fold(0, |all, (index, flag)| Ok(all | bits(flag).map_err(|error| error.within_item(index))?))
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
