//! Looks inside any type by its [`Schema`]: annotated dumps, untyped values, reference pages, and the differences
//! between versions. Needs the feature `inspect`.
//!
//! ```
//! use wire_core::inspect::Inspector;
//! use wire_core::{Config, Wire};
//!
//! #[derive(Wire)]
//! struct Point { x: u16, y: u16 }
//!
//! let inspector = Inspector::of::<Point>(&Config::new());
//! assert_eq!(inspector.to_value(&[1, 0, 2, 0])?.to_string(), r#"{"x":1,"y":2}"#);
//!
//! let dump = inspector.dump(&[1, 0, 2]);
//! let paths: Vec<_> = dump.leaves().map(|leaf| leaf.path()).collect();
//! assert_eq!(paths, ["Point.x"]);
//! assert_eq!(dump.error().and_then(|error| error.offset()), Some(2));
//! println!("{dump}");
//! # Ok::<(), wire_core::Error>(())
//! ```
//!
//! The text of dumps, pages and changes is for people, and may change between releases. The JSON of a [`Value`]
//! is a stored format, which later releases will read.

mod guard;
pub(crate) mod interpret;
mod render;
mod stack;
pub(crate) mod value;
mod view;

use alloc::vec::Vec;
use core::fmt;

pub use guard::Guard;
pub use interpret::dump::{Dump, Leaf, Role};
pub use interpret::input::Input;
pub use interpret::output::Output;
pub use render::diff::{Change, ChangeKind, Diff, TypeDiff};
pub use render::reference::Reference;
pub use render::style::Style;
pub use value::{Value, ValueError};
pub use view::View;

use self::interpret::{max_parts, output, too_many_parts};
use crate::schema::Schema;
use crate::trace::Trace;
use crate::{Config, Decode, DecodeWith, Describe, Reader, Result, Wire};

/// Dumps the bytes of one type, and turns them into a [`Value`] and back.
///
/// The type's own decoder decides what is valid, and its schema says what the bytes mean. One input may have a
/// field or list item for every 64 bytes of the heap limit, and each takes up to 400 bytes while it is inspected.
#[derive(Clone, Copy)]
pub struct Inspector<'a> {
    schema: &'static Schema,
    config: Config,
    decode: &'a dyn Fn(&mut Reader<'_>) -> Result<()>,
    header_len: usize,
}

/// What [`Inspector::of`] asks of a type, for every lifetime. It is [`Decode`] under a name that tells the cause when
/// the compiler refuses a type that borrows from its input. Give such a type to [`Inspector::new`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be decoded by itself",
    note = "for a type with a `context`, give `Inspector::new` a closure that calls `Reader::read_with`"
)]
pub trait BorrowsNothing<'de>: Decode<'de> {}

#[diagnostic::do_not_recommend]
impl<'de, T: Decode<'de>> BorrowsNothing<'de> for T {}

impl<'a> Inspector<'a> {
    /// For a type that borrows nothing and has no `context`. Any other needs [`new`](Self::new).
    #[must_use]
    pub fn of<T: Describe + for<'de> BorrowsNothing<'de>>(config: &Config) -> Self {
        Self::new(T::SCHEMA, config, &|reader| reader.outermost(T::decode).map(drop))
    }

    /// For a type that borrows, or one that is chosen at run time. `decode` runs its decoder, as in
    /// `&|reader| reader.read::<Name<'_>>().map(drop)`.
    #[must_use]
    pub fn new(
        schema: &'static Schema,
        config: &Config,
        decode: &'a dyn Fn(&mut Reader<'_>) -> Result<()>,
    ) -> Self {
        Self { schema, config: *config, decode, header_len: 0 }
    }

    /// Takes the first `len` bytes of each input to be a header: offsets count it and a dump shows it, but it is
    /// no part of the value, and [`to_bytes`](Self::to_bytes) doesn't write it.
    #[must_use]
    pub fn with_header(self, len: usize) -> Self {
        Self { header_len: len, ..self }
    }

    /// Says what each byte means, up to the failure if the input is malformed. With a config that is
    /// [checking](Config::with_checking), it marks the values that are out of bounds and reads on.
    #[must_use]
    pub fn dump<'de>(&self, input: &'de [u8]) -> Dump<'de> {
        let (verdict, mut trace) = self.trace(input, Trace::gathering_out_of_bounds());
        let out_of_bounds = trace.out_of_bounds.take().unwrap_or_default();
        let mut walk = Input::new(self, input, trace, &verdict).with_rows();
        let walked = walk.root(self.schema);
        let errors = verdict.and(walked).err().into_iter().chain(out_of_bounds);
        Dump::new(input, self.config, walk.into_rows(), errors)
    }

    /// Decodes the input into an untyped value. What the decoder only tolerates, such as a padded varint, is lost
    /// as it is in the typed value.
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or has bytes left over.
    pub fn to_value(&self, input: &[u8]) -> Result<Value> {
        let (verdict, trace) = self.trace(input, Trace::default());
        Input::new(self, input, trace, &Ok(verdict?)).root(self.schema)
    }

    /// Encodes an untyped value. A field that is left out takes its value in the `Default` of the enclosing type.
    /// If that type has none, or is generic, it takes the `Default` of its own type, or else zero. A field with `when`
    /// has no default: it must be given exactly where its condition holds.
    ///
    /// A `checksum` is worked out, whatever the value says. So is a field that is `computed` as just the `len()`,
    /// `is_some()` or `tag!` of another, or from a `size!` or an `offset!`, or whose name is all of another's `count`
    /// or `size`. Any other computed field must be given. Targets go where the encoder would put them.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit the schema, exceeds a limit, or makes bytes that the decoder refuses.
    pub fn to_bytes(&self, value: &Value) -> Result<Vec<u8>, ValueError> {
        output::build(&self.with_header(0), value)
    }

    /// Runs the decoder, which must take all of the input. Returns where it ended, and the trace filled in.
    fn trace(&self, input: &[u8], trace: Trace) -> (Result<usize>, Trace) {
        let (start, limits) = (self.header_len.min(input.len()), self.config.limits());
        let body = input.get(start..).unwrap_or_default();
        let mut reader = Reader::new(body, &self.config).with_offset(start);
        let (verdict, trace) =
            reader.traced_into(trace.with_limit(max_parts(limits)), |reader| self.check(reader));
        if trace.spans().len() >= max_parts(limits) {
            let reached = trace.spans().last().map_or(start, |span| span.range().start);
            return (Err(too_many_parts(limits).at(reached)), trace);
        }
        (verdict.map(|()| input.len()), trace)
    }

    fn check(&self, reader: &mut Reader<'_>) -> Result<()> {
        (self.decode)(reader).and_then(|()| reader.expect_end()).map_err(|error| error.at(reader.position()))
    }
}

impl fmt::Debug for Inspector<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").field("config", &self.config).finish_non_exhaustive()
    }
}

/// Dumps the bytes of a type that needs a [context](crate::HasContext), as [`Inspector::dump`] does for any other.
///
/// ```
/// use wire_core::{Config, Wire, inspect};
///
/// #[derive(Wire)]
/// #[wire(context(width: u8))]
/// struct Row(#[wire(count = width)] Vec<u16>);
///
/// let dump = inspect::dump_with::<Row>(&[1, 0, 2, 0], 2, &Config::new());
/// assert_eq!(dump.leaves().map(|leaf| leaf.path()).collect::<Vec<_>>(), ["Row[0]", "Row[1]"]);
/// ```
#[must_use]
pub fn dump_with<'de, 'c, T>(input: &'de [u8], context: T::Context, config: &Config) -> Dump<'de>
where
    T: Describe + for<'any> DecodeWith<'any, &'c ()>,
{
    in_context::<T, _>(context, config, |inspector| inspector.dump(input))
}

/// Lends an inspector for a type that needs a context.
fn in_context<'c, T, R>(context: T::Context, config: &Config, run: impl FnOnce(Inspector<'_>) -> R) -> R
where
    T: Describe + for<'de> DecodeWith<'de, &'c ()>,
{
    let decode =
        |reader: &mut Reader<'_>| reader.outermost(|reader| reader.read_with::<T>(context)).map(drop);
    run(Inspector::new(T::SCHEMA, config, &decode))
}

/// Turns a typed value into an untyped one.
///
/// # Errors
///
/// If the value cannot be encoded at the version, or exceeds a limit.
pub fn to_value<T: Wire>(value: &T, config: &Config) -> Result<Value> {
    Inspector::of::<T>(config).to_value(&config.to_vec(value)?)
}

/// Turns an untyped value into a typed one.
///
/// # Errors
///
/// As for [`Inspector::to_bytes`].
pub fn from_value<T: Wire>(value: &Value, config: &Config) -> Result<T, ValueError> {
    Ok(config.decode_slice(&Inspector::of::<T>(config).to_bytes(value)?)?)
}
