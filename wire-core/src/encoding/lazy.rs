//! A target that is read only when it is asked for.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use core::fmt;

use super::args::{Context, Lent};
use super::calls::{read_in_order, read_whole, write_whole};
use super::context::Passed;
use super::describe::{Described, InOrder, SchemaIn, schema};
use super::in_place::{self, Filled};
use super::order::Cascade;
use super::{Little, Order, Plain};
use crate::read::targets::Bookmark;
use crate::schema::Schema;
use crate::write::Findings;
use crate::write::end::Stop;
use crate::{Decode, DecodeWith, Describe, Encode, EncodeWith, HasContext, Reader, Result, Writer};

/// The target of an `at` or a `pointer`, left unread until it is asked for.
///
/// Decoding only checks the offset and remembers the place, so one entry of a large mapped file costs one entry. If `T`
/// has a `context`, write its type in a tuple as `C`: a `Lazy<'a, Row, (u8,)>` takes `pass(*width)`.
///
/// ```
/// use wire_core::{Lazy, Wire, from_slice, to_vec};
///
/// #[derive(Wire)]
/// struct Book<'a>(#[wire(len = u8, each(pointer = u8))] Vec<Lazy<'a, String>>);
///
/// let mut book: Book<'_> = from_slice(b"\x02\x03\x05\x01a\x01b")?;
/// assert_eq!(*book.0[1].read()?, "b");
///
/// book.0[0].load()?.push('!');
/// assert_eq!(to_vec(&book)?, b"\x02\x03\x06\x02a!\x01b");
/// # Ok::<(), wire_core::Error>(())
/// ```
///
/// Nobody knows how far an unread value reaches. So the value that the offsets count from takes all of its input, as
/// with `origin(rest)`. The encoder, dumps and JSON read every target.
#[derive(Clone)]
pub struct Lazy<'a, T, C = ()>(State<'a, T, C>);

#[derive(Clone)]
enum State<'a, T, C> {
    Unread {
        at: Bookmark<'a>,
        context: C,
        is_big: bool,
    },
    Read(Box<T>),
    /// What the in-place decoder starts from. No program sees it.
    Placeholder,
}

/// The context of a [`Lazy`] `T`: `()` if it has none, and otherwise a tuple of the one that it has.
pub trait Kept<'a, T>: Copy {
    /// Reads the value in the order `O`.
    #[doc(hidden)]
    fn __read<O: Order>(self, reader: &mut Reader<'a>) -> Result<T>;
}

impl<'a, T: Decode<'a>> Kept<'a, T> for () {
    fn __read<O: Order>(self, reader: &mut Reader<'a>) -> Result<T> {
        read_in_order::<Plain, T, (), O>((), reader)
    }
}

impl<'a, C: Copy, T: DecodeWith<'a, Context = C>> Kept<'a, T> for (C,) {
    fn __read<O: Order>(self, reader: &mut Reader<'a>) -> Result<T> {
        read_in_order::<Passed, T, _, O>(Lent(self.0), reader)
    }
}

impl<'a, T, C: Kept<'a, T>> Lazy<'a, T, C> {
    /// The value. If it isn't [loaded](Self::load), each call decodes it, within the [`Limits`](crate::Limits) that
    /// the file was decoded with.
    ///
    /// # Errors
    ///
    /// If its bytes are malformed or exceed a limit. The path starts at `T`, and the offset is that in the file.
    pub fn read(&self) -> Result<Cow<'_, T>>
    where
        T: Clone,
    {
        match &self.0 {
            State::Read(value) => Ok(Cow::Borrowed(value)),
            _ => self.decode(&mut 0).map(Cow::Owned),
        }
    }

    /// Decodes the value unless that is done, and keeps it, so that it can be changed.
    ///
    /// # Errors
    ///
    /// If its bytes are malformed or exceed a limit.
    pub fn load(&mut self) -> Result<&mut T> {
        if !matches!(self.0, State::Read(_)) {
            *self = Self::from(self.decode(&mut 0)?);
        }
        if let State::Read(value) = &mut self.0 { Ok(value) } else { Err(never_decoded()) }
    }

    fn decode(&self, reread: &mut usize) -> Result<T> {
        let State::Unread { at, context, is_big } = &self.0 else { return Err(never_decoded()) };
        at.read(reread, |reader| match is_big {
            true => context.__read::<Cascade>(reader),
            false => context.__read::<Little>(reader),
        })
    }

    /// All that one encode reads shares one bound, so that targets which are shared cannot multiply its work.
    fn write(
        &self,
        writer: &mut Writer<'_>,
        found: Findings<'_>,
        write: impl FnOnce(&T, &mut Writer<'_>) -> Result<()>,
    ) -> Result<()> {
        if let State::Read(value) = &self.0 {
            write(value, writer)?;
        } else {
            let mut loaded = writer.scopes().loaded();
            let value = self.decode(&mut loaded).map_err(|error| error.with_needed(None))?;
            writer.scopes().set_loaded(loaded);
            write(&value, writer)?;
        }
        found.note_end(|end| end.stop_at(writer.position(), Stop::Unread, None));
        writer.any_layout(|layout| layout.takes_rest = true);
        Ok(())
    }
}

impl<'a, T, C> Lazy<'a, T, C> {
    /// A trace has the fields of the value too, for a dump.
    #[inline]
    fn leave<'de: 'a, O: Order>(context: C, reader: &mut Reader<'de>) -> Result<Self>
    where
        C: Kept<'de, T>,
    {
        reader.offset_in_scope(reader.rest)?;
        let at = reader.bookmark();
        if reader.is_traced() {
            reader.nested(|reader| context.__read::<O>(reader))?;
        }
        reader.leave_unread();
        Ok(Self(State::Unread { at, context, is_big: O::IS_BIG }))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leave_in_place<'de: 'a, O: Order>(
        &mut self,
        context: C,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        reader.rest = input;
        reader.offset_in_scope(input).ok()?;
        let at = reader.bookmark();
        in_place::overwrite(&mut self.0, State::Unread { at, context, is_big: O::IS_BIG });
        reader.leave_unread();
        Some(reader.rest)
    }
}

fn never_decoded() -> crate::Error {
    crate::Error::new(crate::ErrorKind::Invalid, "the value is a placeholder, which has no bytes")
}

impl<T, C> From<T> for Lazy<'_, T, C> {
    fn from(value: T) -> Self {
        Self(State::Read(Box::new(value)))
    }
}

impl<T: fmt::Debug, C> fmt::Debug for Lazy<'_, T, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            State::Unread { at, .. } => write!(f, "Lazy(unread at byte {})", at.start),
            State::Read(value) => f.debug_tuple("Lazy").field(value).finish(),
            State::Placeholder => f.write_str("Lazy(placeholder)"),
        }
    }
}

impl<'a, T: Encode + Decode<'a>> Encode for Lazy<'a, T> {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        write_whole::<Plain, Self, ()>(self, (), writer)
    }

    fn __encode<O: Order>(&self, writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()> {
        self.write(writer, found, |value, writer| value.__encode::<O>(writer, found))
    }
}

impl<'de: 'a, 'a, T: Decode<'de>> Decode<'de> for Lazy<'a, T> {
    fn decode(reader: &mut Reader<'de>) -> Result<Self> {
        read_whole::<Plain, Self, ()>((), reader)
    }

    #[inline]
    fn placeholder() -> Option<Self> {
        Some(Self(State::Placeholder))
    }

    #[inline]
    fn __decode<O: Order>(reader: &mut Reader<'de>) -> Result<Self> {
        Self::leave::<O>((), reader)
    }

    #[inline]
    fn __fill<O: Order>(&mut self, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        self.leave_in_place::<O>((), input, reader)
    }
}

impl<T, C: Copy> HasContext for Lazy<'_, T, (C,)> {
    type Context = C;
}

impl<'a, T: EncodeWith<Context = C> + DecodeWith<'a>, C: Copy> EncodeWith for Lazy<'a, T, (C,)> {
    fn encode_with(&self, context: C, writer: &mut Writer<'_>) -> Result<()> {
        write_whole::<Passed, Self, _>(self, Lent(context), writer)
    }

    fn __encode<O: Order>(&self, context: C, writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()> {
        self.write(writer, found, |value, writer| value.__encode::<O>(context, writer, found))
    }
}

impl<'de: 'a, 'a, T: DecodeWith<'de, Context = C>, C: Copy> DecodeWith<'de> for Lazy<'a, T, (C,)> {
    fn decode_with(context: C, reader: &mut Reader<'de>) -> Result<Self> {
        read_whole::<Passed, Self, _>(Lent(context), reader)
    }

    #[inline]
    fn placeholder() -> Option<Self> {
        Some(Self(State::Placeholder))
    }

    #[inline]
    fn __decode<O: Order>(context: impl Context<Value = C>, reader: &mut Reader<'de>) -> Result<Self> {
        Self::leave::<O>((context.value(),), reader)
    }

    #[inline]
    fn __fill<O: Order>(&mut self, context: C, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        self.leave_in_place::<O>((context,), input, reader)
    }
}

impl<T: Describe, C> Describe for Lazy<'_, T, C> {
    const SCHEMA: &'static Schema = <Self as SchemaIn<Little>>::SCHEMA;

    fn __schema<O: Order>() -> impl Described {
        InOrder::<Self, O>::NEW
    }
}

impl<O: Order, T: Describe, C> SchemaIn<O> for Lazy<'_, T, C> {
    const SCHEMA: &'static Schema = &Schema::Lazy(schema::<Plain, T, O>());
}
