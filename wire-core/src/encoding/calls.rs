//! The ways into the encoder and the decoders, for a value that no built-in encoding holds.

use alloc::vec::Vec;

use super::int::IntCodec;
use super::length::Given;
use super::order::Assembling;
use super::{Args, DecodeAs, EncodeAs, Int, Little, Order, Plain, Seq};
use crate::read::edge::Reliance;
use crate::write::{Findings, cursor};
use crate::{Config, Decode, Encode, Error, Reader, Result, Writer};

/// Writes a value that nothing follows, as far as the encoder can see.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_whole<E: EncodeAs<T, A> + ?Sized, T: ?Sized, A: Args>(
    mut value: &T,
    args: A,
    writer: &mut Writer<'_>,
) -> Result<()> {
    let mut whole = writer.begin_whole();
    // Only a value with offsets goes round more than once.
    loop {
        let (written, end) = Findings::apart(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |found| (E::__encode::<Little>(value, args, writer, found), found.end.get()),
        );
        if written.is_ok() && !whole.has_layout {
            writer.end_whole(whole);
            return end.check(|| writer.position());
        }
        whole.has_layout = cursor::in_registers(writer, |writer| writer.must_repeat(whole, written, end))?;
        if !whole.has_layout {
            return Ok(());
        }
        // The compiler would otherwise work out all that it can of every variant before the loop, and keep it on the stack.
        value = core::hint::black_box(value);
    }
}

/// Writes a value in its own encoding. Offsets count from it whether its codec is derived or not.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_value<T: Encode + ?Sized>(value: &T, writer: &mut Writer<'_>) -> Result<()> {
    if T::IS_ENVELOPE { value.encode(writer) } else { write_whole::<Plain, T, ()>(value, (), writer) }
}

/// Reads a value with the in-place decoder if it can, and otherwise with the exact one.
#[inline]
pub fn read_whole<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A: Args>(
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    read_in_order::<E, T, A, Little>(args, reader)
}

/// As [`read_whole`], for a value that was left unread inside a type of the order `O`.
#[inline]
pub(super) fn read_in_order<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A: Args, O: Order>(
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    either_decoder::<E, T, A, O, _, false>(
        args,
        reader,
        |value, _| Ok(value),
        |reader, has_given_up| exactly::<E, T, A, O, T, false>(args, reader, has_given_up),
    )
}

/// Tries the in-place decoder, and gives its value to `finish`. If that decoder is ruled out or gives up, it runs
/// `otherwise` and tells it which.
#[cfg_attr(not(debug_assertions), inline(always))]
fn either_decoder<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A, O: Order, R, const TO_END: bool>(
    args: A,
    reader: &mut Reader<'de>,
    finish: impl FnOnce(T, &mut Reader<'de>) -> R,
    otherwise: impl FnOnce(&mut Reader<'de>, bool) -> R,
) -> R {
    let mut has_given_up = false;
    if !reader.is_exact
        && let Some(mut value) = E::placeholder()
    {
        let start = reader.begin_in_place();
        let rest = E::__fill::<O>(&mut value, args, reader.rest, reader);
        if reader.end_in_place(start, rest, TO_END) {
            return finish(value, reader);
        }
        has_given_up = true;
    } else if const { E::__IS_ASSEMBLED } && !reader.is_exact {
        let start = reader.begin_in_place();
        let value = E::__decode::<Assembling<O>>(args, reader);
        let rest = value.is_ok().then_some(reader.rest);
        if let (true, Ok(value)) = (reader.end_in_place(start, rest, TO_END), value) {
            return finish(value, reader);
        }
        has_given_up = true;
    }
    otherwise(reader, has_given_up)
}

/// Runs the exact decoder. Where the in-place decoder has given up on a value, it isn't tried on the parts.
#[inline(never)]
fn exactly<'de, E: DecodeAs<'de, T, A> + ?Sized, T: Into<U>, A, O: Order, U, const TO_END: bool>(
    args: A,
    reader: &mut Reader<'de>,
    has_given_up: bool,
) -> Result<U> {
    let before = reader.begin_exact(has_given_up);
    match E::__decode::<O>(args, reader) {
        Ok(value) => reader.end_exact(before, TO_END).map(|()| value.into()),
        Err(error) => Err(reader.fail_exact(before, error)),
    }
}

/// What a reader was doing before a run of the exact decoder.
#[derive(Clone, Copy)]
struct Before {
    was_exact: bool,
    is_outermost: bool,
}

impl<'de> Reader<'de> {
    // The next three aren't generic, which saves compiling them for each type.

    #[inline(never)]
    fn begin_exact(&mut self, has_given_up: bool) -> Before {
        let was_exact = self.is_exact;
        self.is_exact |= has_given_up;
        Before { was_exact, is_outermost: self.open_outermost() }
    }

    #[inline(never)]
    fn end_exact(&mut self, before: Before, to_end: bool) -> Result<()> {
        self.is_exact = before.was_exact;
        self.end_outermost(before.is_outermost, true);
        if to_end && !self.may_end_at(self.rest) { Err(self.left_over()) } else { Ok(()) }
    }

    #[inline(never)]
    fn fail_exact(&mut self, before: Before, error: Error) -> Error {
        self.is_exact = before.was_exact;
        self.end_outermost(before.is_outermost, false);
        self.vouch_for(error)
    }

    /// Runs `read` for a value that offsets count from, unless it lies in another.
    #[inline]
    pub(crate) fn outermost<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let is_outermost = self.open_outermost();
        let value = read(self);
        self.end_outermost(is_outermost, value.is_ok());
        value
    }

    /// Ends the scope of a value if that `is_outermost`, and moves past its targets if it `was_read`.
    #[inline]
    fn end_outermost(&mut self, is_outermost: bool, was_read: bool) {
        self.rest = self.close_outermost(is_outermost, was_read.then_some(self.rest)).unwrap_or(self.rest);
    }

    /// Reads a value in its own encoding.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    #[inline]
    pub fn read<T: Decode<'de>>(&mut self) -> Result<T> {
        // A value of one size has no targets.
        if T::__OPENS_SCOPE || T::__IS_FIXED { T::decode(self) } else { self.outermost(T::decode) }
    }

    /// Reads a value in the encoding `E`, as in `reader.read_as::<VarUint, u32>()`.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    #[inline]
    pub fn read_as<E: DecodeAs<'de, T>, T>(&mut self) -> Result<T> {
        E::decode(self)
    }

    /// Reads a length or a count in the form `I`. Unlike a value, it is never truncated. It is only a claim:
    /// check it against the bytes left before allocating.
    ///
    /// # Errors
    ///
    /// If it is malformed or negative.
    #[inline]
    pub fn read_length<I: Int>(&mut self) -> Result<usize> {
        <I as IntCodec>::read_len::<Little>(self)
    }

    /// Reads `count` items in the encoding `E`, as a built-in list does: the count is checked against the bytes left
    /// and the limits before anything is allocated, and an error has the item's index.
    ///
    /// # Errors
    ///
    /// If an item is malformed, or the count exceeds the input or a limit.
    pub fn read_items<E: DecodeAs<'de, T>, T>(&mut self, count: usize) -> Result<Vec<T>> {
        read_whole::<Seq<Given, E>, Vec<T>, _>((count, ()), self)
    }

    /// Reads a value that must take all the bytes left.
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or has bytes left over.
    #[inline]
    pub fn read_to_end<T: Decode<'de>>(&mut self) -> Result<T> {
        self.read_to_end_into::<T, T>()
    }

    /// Reads a value that must take all the bytes left, and makes it where it will stay inside a `U`, such as an enum
    /// of messages. That saves moving it.
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or has bytes left over.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_to_end_into<T: Decode<'de> + Into<U>, U>(&mut self) -> Result<U> {
        self.rely_on(Reliance::End);
        either_decoder::<Plain, T, (), Little, _, true>(
            (),
            self,
            |value, _| Ok(value.into()),
            |reader, has_given_up| exactly::<Plain, T, (), Little, U, true>((), reader, has_given_up),
        )
    }

    /// Reads the start of a slice, or all of it, and gives `finish` the value and the bytes after it. The exact decoder
    /// gets a reader of its own, so that the first need not exist in memory at all if the type is small.
    #[inline]
    pub(crate) fn read_anew<T: Decode<'de>, R, const TO_END: bool>(
        new: impl Fn() -> Self + Copy,
        finish: impl Fn(T, &'de [u8]) -> R + Copy,
    ) -> Result<R> {
        either_decoder::<Plain, T, (), Little, _, TO_END>(
            (),
            &mut new(),
            |value, reader| Ok(finish(value, reader.rest)),
            |_, has_given_up| Self::exactly_anew::<T, R, TO_END>(new, finish, has_given_up),
        )
    }

    #[inline(never)]
    fn exactly_anew<T: Decode<'de>, R, const TO_END: bool>(
        new: impl Fn() -> Self,
        finish: impl Fn(T, &'de [u8]) -> R,
        has_given_up: bool,
    ) -> Result<R> {
        let mut reader = new();
        exactly::<Plain, T, (), Little, T, TO_END>((), &mut reader, has_given_up)
            .map(|value| finish(value, reader.rest))
    }

    /// Tries the in-place decoder alone, on the start of a stream. Returns the value and its length, if more bytes
    /// could change neither.
    #[inline]
    pub(crate) fn glance<T: Decode<'de>>(input: &'de [u8], config: &Config) -> Option<(T, usize)> {
        let mut reader = Self::new(input, config).growing();
        let finish = |value, reader: &mut Self| {
            let len = reader.position();
            (len > 0 && reader.reliance(false) == Reliance::None).then_some((value, len))
        };
        let finished = either_decoder::<Plain, T, (), Little, _, false>((), &mut reader, finish, |_, _| None);
        drop(reader.take_points());
        finished
    }
}

impl Writer<'_> {
    /// Writes a value in its own encoding.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write<T: Encode + ?Sized>(&mut self, value: &T) -> Result<()> {
        cursor::in_registers(
            self,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |writer| write_value(value, writer),
        )
    }

    /// Writes a value in the encoding `E`, as in `writer.write_as::<VarUint, _>(&300u32)`.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit the encoding.
    #[inline]
    pub fn write_as<E: EncodeAs<T>, T: ?Sized>(&mut self, value: &T) -> Result<()> {
        E::encode(value, self)
    }

    /// Writes whatever `write` writes, behind its length in bytes as an `I`.
    ///
    /// Inside `write`, [`position`](Self::position) counts a length of fixed width, so it is the position that a
    /// reader will have. A varint's width isn't known yet and counts as one byte, which is right up to a length of
    /// 127, or 63 if it is signed.
    ///
    /// # Errors
    ///
    /// If `write` fails, or the length doesn't fit an `I`.
    #[inline]
    pub fn write_sized<I: Int>(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        super::prefix::write_sized::<I, Little>(self, write)
    }
}
