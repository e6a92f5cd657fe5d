//! An enum with no tag, whose variants are tried in turn.
//!
//! Inside the derived code each variant has its place in the enum as a number, which no byte ever holds.

#![allow(missing_docs, reason = "only the derive's output names these")]

use super::args::Context;
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::oneof::{DecodeNumbered, DescribeEnum, EncodeNumbered, OneOf, Tag, under};
use super::{DecodeAs, EncodeAs, Order};
use crate::read::trace::Note;
use crate::schema::TagForm;
use crate::{Error, Reader, Result, Writer};

/// `oneof(in_turn)`.
#[derive(Debug)]
pub enum InTurn {}

/// An enum whose variants are tried in turn.
pub trait Turns {
    const COUNT: i128;

    /// The length of the constant that the variant starts with, if the input starts with as many other bytes.
    fn mismatch<O: Order>(turn: i128, input: &[u8]) -> Option<usize>;
}

/// The place of the variant to try. The encoder writes any variant, and nothing for its place.
#[derive(Clone, Copy, Debug)]
pub struct Turn(pub i128);

impl Tag for Turn {
    #[inline]
    fn take<'de, O: Order>(self, input: &'de [u8], _: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        Some((self.0, input))
    }

    #[inline]
    fn read<O: Order>(self, reader: &mut Reader<'_>) -> Result<i128> {
        reader.note(Note::Tag(self.0));
        Ok(self.0)
    }

    #[inline]
    fn write<O: Order>(self, _: i128, _: &mut Writer<'_>) -> Result<()> {
        Ok(())
    }
}

impl<T: EncodeNumbered<A::Value> + Turns, A: Context> EncodeAs<T, A> for OneOf<InTurn> {
    encode!(T, A, |value, context, writer, found| {
        value.encode_numbered::<O>(Turn(0), context.value(), writer, found)
    });
}

impl<'de, T: DecodeNumbered<'de, A::Value> + Turns, A: Context> DecodeAs<'de, T, A> for OneOf<InTurn> {
    sizes!(T::PAYLOAD);
    decode!(T, A, |context, reader| {
        // An error must rule a variant out, so none is assembled.
        if let Some(Note::Tag(turn)) = reader.hint(Note::Tag(0)) {
            return T::decode_numbered::<O::Bare>(Turn(turn), context.value(), reader);
        }
        let mut furthest: Option<Error> = None;
        for turn in (0..T::COUNT).map(Turn) {
            match reader
                .try_to_read(true, |reader| T::decode_numbered::<O::Bare>(turn, context.value(), reader))?
            {
                Ok(value) => return Ok(value),
                Err(error) => furthest = Some(further(furthest, error)),
            }
        }
        let error = no_variant(furthest);
        reader.edge.has_run_out = error.needed().is_some();
        Err(error)
    });
    placeholder!(T, T::numbered_placeholder());
    fill!(T, A, |slot, context, input, reader| {
        for turn in (0..T::COUNT).map(Turn) {
            if let Some(len) = T::mismatch::<O>(turn.0, input) {
                reader.count_attempt(len).ok()?;
                continue;
            }
            let fill =
                |reader: &mut Reader<'de>| slot.fill_numbered::<O>(turn, context.value(), input, reader);
            if let Some(rest) = reader.try_to_fill(input, fill) {
                return Some(rest);
            }
            // That the in-place decoder gives up on a variant doesn't rule it out. Only the exact one can.
            *slot = T::numbered_placeholder()?;
            reader
                .try_to_read(true, |reader| T::decode_numbered::<O>(turn, context.value(), reader))
                .ok()?
                .err()?;
        }
        None
    });
}

/// The error of the variant that came further, or else of the earlier one. More input can help if it can help either.
fn further(earlier: Option<Error>, later: Error) -> Error {
    let Some(earlier) = earlier else { return later };
    let needed = earlier.needed().into_iter().chain(later.needed()).min();
    let chosen = if later.offset() > earlier.offset() { later } else { earlier };
    chosen.with_needed(needed).out_of_order()
}

#[cold]
fn no_variant(furthest: Option<Error>) -> Error {
    match furthest {
        Some(error) => error.with_note("no other variant comes further"),
        None => Error::new(crate::ErrorKind::UnknownValue, "the enum has no variant"),
    }
}

describe!([T: DescribeEnum<InTurn>] OneOf<InTurn>, T, &under::<T, InTurn, O>(TagForm::InTurn));
