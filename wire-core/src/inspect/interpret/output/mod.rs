//! A value to bytes, by the schema.

mod fields;
mod guesses;
mod mistakes;
mod names;
mod passes;
mod reserved;
mod targets;
mod text;
mod wrappers;

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use self::fields::Found;
use self::guesses::Guesses;
use self::names::flag_bits;
pub(in crate::inspect) use self::passes::build;
use super::defaults::FindDefault;
use super::layout::{Body, is_wrapper};
use crate::encoding::bits::Partial;
use crate::encoding::terminator::{ItemStarts, holds_terminator};
use crate::encoding::until;
use crate::inspect::View;
use crate::inspect::stack::{Room, with_stack};
use crate::inspect::value::{RAW, Value, ValueError, scalars};
use crate::read::trace::Note;
use crate::schema::{Hooks, Length, Literal, Number, Schema};
use crate::write::end::{End, Stop};
use crate::write::layout::Layout;
use crate::{Config, ErrorKind, Version, VersionRange};

type Result<T = ()> = core::result::Result<T, ValueError>;

/// What the view of a [`Custom`](crate::schema::Custom) form writes to. [`Input`](crate::inspect::Input) has an
/// example.
pub struct Output {
    /// Those of the fixed part, or of the target that is being written.
    bytes: Vec<u8>,
    /// That of the nearest value that offsets count from.
    layout: Layout,
    /// How many bytes wait in other blocks than this one.
    set_aside: usize,
    config: Config,
    depth: u32,
    room: Room,
    end: End,
    /// By the address of the type's schema.
    defaults: BTreeMap<usize, Option<Arc<Value>>>,
    guesses: Guesses,
    /// Where the struct or the variant being written counts its offsets from.
    origin: usize,
    /// A byte that a run of bit fields has begun is already the last of `bytes`, as it is for a reader.
    bits: Partial,
    /// Whether the next struct or variant goes on in the run of bit fields around it.
    is_in_run: bool,
    /// Where the `pad_to` right around the next string or list ends. One that reaches there has no terminator.
    width_end: Option<usize>,
    /// Of the field being written.
    found: Found,
}

impl Output {
    fn new(config: Config) -> Self {
        Self {
            bytes: Vec::new(),
            layout: Layout::new(0, false, None),
            set_aside: 0,
            config,
            depth: 0,
            room: Room::new(0),
            end: End::anywhere(),
            defaults: BTreeMap::new(),
            guesses: Guesses::default(),
            origin: 0,
            bits: Partial::default(),
            is_in_run: false,
            width_end: None,
            found: Found::default(),
        }
    }

    /// Writes the outermost value from the start, on a stack that is large enough for it.
    fn pass(&mut self, schema: &'static Schema, value: &Value) -> Result {
        with_stack(self.config.limits(), |room| {
            self.bytes.clear();
            self.guesses.start_pass();
            (self.room, self.origin, self.bits, self.found) = (room, 0, Partial::default(), Found::default());
            self.set_aside = 0;
            self.is_in_run = false;
            (self.whole(|output| output.outermost(schema, value)), self.room)
        })?
    }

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
        let (nesting, heap) = (self.room.levels(), self.config.limits().heap());
        let exceeded = |message: fmt::Arguments<'_>| Err(ValueError::new(ErrorKind::LimitExceeded, message));
        if !self.room.allows(self.depth) {
            return exceeded(format_args!("values nest deeper than {nesting}"));
        }
        if self.bytes.len() + self.set_aside + self.guesses.heap() > heap {
            return exceeded(format_args!("the encoded value exceeds the heap limit of {heap}"));
        }
        self.depth += 1;
        let result = write(self);
        self.depth -= 1;
        result
    }

    /// The version and the limits.
    #[must_use]
    pub fn config(&self) -> &Config {
        &self.config
    }

    fn version(&self) -> Option<Version> {
        self.config.version()
    }

    /// With no value, writes the default.
    fn value(&mut self, schema: &'static Schema, value: Option<&Value>) -> Result {
        if let Some(raw) = value.and_then(|value| value.only(RAW))
            && !is_wrapper(schema, self.version())
        {
            return raw.to_bytes().map(|bytes| self.write_bytes(&bytes));
        }
        let number = value.unwrap_or(&Value::Int(0));
        match *schema {
            Schema::Bool => to_bool(value).map(|value| self.bytes.push(value.into())),
            Schema::BoolAs(form) => self.number(form, to_bool(value)?.into()),
            Schema::Int(form) if scalars::write_wide(form, number, &mut self.bytes) => Ok(()),
            Schema::Int(form) => self.number(form, number.to_int()?),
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
            Schema::Optional(inner) => self.optional(inner, value),
            Schema::Nullable(null, inner) => self.nullable(&null, inner, value),
            Schema::Sized(prefix, inner) => self.sized(prefix, |output| output.value(inner, value)),
            Schema::GivenSize(inner) => self.given_size(inner, value),
            Schema::Padded(size, inner) => self.padded(size, inner, value),
            Schema::Aligned(align, inner) => {
                self.align(align);
                self.value(inner, value)
            }
            Schema::EitherOrder(big, little) => self.either_order(big, little, value),
            Schema::Target(target, inner) => self.target(target, inner, value),
            Schema::Lazy(inner) => self.lazy(inner, value),
            Schema::Gap(align) => {
                self.gap(align);
                Ok(())
            }
            Schema::Text(form, text) => self.spelled(form, text, value),
            Schema::InRun(inner) => {
                self.is_in_run = true;
                let written = self.value(inner, value);
                self.is_in_run = false;
                written
            }
            Schema::Repeated(times, inner) => (0..times).try_for_each(|_| self.value(inner, value)),
            Schema::Struct(ty) => {
                let address = core::ptr::from_ref(ty).addr();
                self.nested(|output| output.body(Body::of_struct(ty), value, Some((address, ty.default))))
            }
            Schema::Enum(form, ty) => self.nested(|output| output.enumeration(form, ty, value)),
            Schema::Flags(form, ty) => self.number(form, flag_bits(ty, number)?),
            Schema::Custom(custom) => match (View::of(custom), value) {
                (Some(view), Some(value)) => self.view(view, value),
                (Some(view @ View { default: Some(default), .. }), None) => self.view(view, &default()),
                (None, Some(value)) => Err(ValueError::expected(r#"{"$raw": "hex"}"#, value)),
                (_, None) => Err(no_default(custom.name)),
            },
        }
    }

    fn number(&mut self, form: Number, number: i128) -> Result {
        if !form.is_bit_field() {
            return scalars::write_int(form, number, &self.config, &mut self.bytes);
        }
        scalars::check_fits(form, number)?;
        self.bytes.pop_if(|_| self.bits.taken > 0);
        let (bytes, complete) = self.bits.write(form, number);
        self.bytes.extend(bytes.into_iter().take(complete + usize::from(self.bits.taken > 0)));
        Ok(())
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
            scalars::write_len(prefix, len, &self.config, &mut self.bytes)?;
        }
        if length == Length::Until && len == 0 {
            return Err(ValueError::new(ErrorKind::Invalid, until::IS_EMPTY));
        }
        if length == Length::Given {
            self.found.count.get_or_insert(len);
            self.guesses.claim(self.bytes.len(), Note::Count(len))?;
        }
        self.found.len.get_or_insert(len);
        Ok(len)
    }

    fn string(&mut self, length: Length, bytes: Option<&[u8]>) -> Result {
        let (text, width_end) = (bytes.unwrap_or_default(), self.width_end.take());
        let is_full = width_end == Some(self.bytes.len() + text.len());
        if let Length::Terminated(terminator) = length
            && let Some(index) = if is_full { terminator.find(text) } else { terminator.find_early(text) }
        {
            return Err(holds_terminator(&terminator, index).into());
        }
        let end = self.length(length, bytes.map(<[_]>::len))? + self.bytes.len();
        self.write_bytes(text);
        self.bytes.resize(end, 0);
        self.finish(length, width_end);
        Ok(())
    }

    fn items(
        &mut self,
        schemas: impl Iterator<Item = &'static Schema>,
        items: Option<&[Value]>,
        length: Length,
    ) -> Result {
        let width_end = self.width_end.take();
        self.nested(|output| {
            let mut last_start = None;
            let mut starts = if let Length::Terminated(terminator) = length {
                Some(ItemStarts::new(terminator))
            } else {
                None
            };
            for (index, schema) in schemas.enumerate() {
                let start = output.bytes.len();
                last_start = Some((start, output.bits.taken));
                let item = items.and_then(|items| items.get(index));
                let is_last = (length == Length::Until).then(|| index + 1 == items.map_or(0, <[_]>::len));
                output.item(index, schema, item, is_last).map_err(|error| error.within_item(index))?;
                starts.iter_mut().try_for_each(|starts| starts.push(start, &output.bytes))?;
            }
            if length == Length::Rest && last_start == Some((output.bytes.len(), output.bits.taken)) {
                output.end.need_more_after(output.bytes.len(), None);
            }
            output.finish(length, width_end);
            Ok(starts.iter().try_for_each(|starts| starts.finish(&output.bytes))?)
        })
    }

    /// `is_last` says whether the item must meet the `until` of its list, if that has one.
    fn item(
        &mut self,
        index: usize,
        schema: &'static Schema,
        item: Option<&Value>,
        is_last: Option<bool>,
    ) -> Result {
        let outer = self.guesses.item.replace((self.bytes.len(), index));
        let written = self.value(schema, item);
        self.guesses.item = outer;
        written?;
        if let Some(is_last) = is_last {
            self.guesses.claim(self.bytes.len(), Note::IsLast(is_last))?;
        }
        Ok(())
    }

    /// Called after the contents of a string or a list are written.
    fn finish(&mut self, length: Length, width_end: Option<usize>) {
        match length {
            Length::Rest => self.end.stop_at(self.bytes.len(), Stop::Rest, None),
            Length::Terminated(terminator) if width_end != Some(self.bytes.len()) => {
                self.write_bytes(terminator.bytes())
            }
            _ => {}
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
        let outer = core::mem::replace(&mut self.end, End::anywhere());
        let written = write(self);
        (written, core::mem::replace(&mut self.end, outer))
    }

    /// A type's `Default`, if it has one that this version can write.
    fn default_of(&mut self, (address, hooks): (usize, &Hooks)) -> Option<Arc<Value>> {
        let config = self.config.with_strict(false);
        self.defaults
            .entry(address)
            .or_insert_with(|| hooks.downcast_ref::<FindDefault>()?.0()?(&config).ok().map(Arc::new))
            .clone()
    }
}

fn to_bool(value: Option<&Value>) -> Result<bool> {
    match value {
        None => Ok(false),
        Some(Value::Bool(value)) => Ok(*value),
        Some(other) => Err(ValueError::expected("true or false", other)),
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
