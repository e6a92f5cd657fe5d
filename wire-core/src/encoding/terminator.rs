//! The bytes of a `terminator`, which the compiler works out, and the check that no item starts with them.

#![allow(clippy::panic, reason = "each runs in the compiler")]

use core::marker::PhantomData;

use super::describe::{Survey, schema};
use super::order::in_order;
use super::{DescribeAs, Order};
use crate::schema::{Number, NumberForm, Sentinel};
use crate::{Error, ErrorKind, Result};

/// The value of `terminator`. A byte string is a number of so many `BITS`, high byte first. A number has `BITS` only if
/// it has a suffix, and otherwise 0.
#[derive(Debug)]
pub enum Terminator<const VALUE: i128, const BITS: u32, const IS_NUMBER: bool> {}

/// Any [`Terminator`].
pub trait Spelling {
    const VALUE: i128;
    const BITS: u32;
    const IS_NUMBER: bool;

    /// Its bytes after a string.
    const AFTER_BYTES: Sentinel = match Self::IS_NUMBER {
        true => after_number(Self::VALUE, Self::BITS, Number::BYTE),
        false => sentinel(Number::new(Self::BITS, false, NumberForm::Bytes), Self::VALUE),
    };
}

impl<const VALUE: i128, const BITS: u32, const IS_NUMBER: bool> Spelling
    for Terminator<VALUE, BITS, IS_NUMBER>
{
    const VALUE: i128 = VALUE;
    const BITS: u32 = BITS;
    const IS_NUMBER: bool = IS_NUMBER;
}

const fn sentinel(form: Number, value: i128) -> Sentinel {
    match Sentinel::new(form, value) {
        Some(sentinel) => sentinel,
        None => {
            panic!("this `terminator` doesn't fit an item; for other bytes, write it as in `b\"\\r\\n\"`")
        }
    }
}

/// A number after items that are, or start with, a number of the given form.
const fn after_number(value: i128, suffix_bits: u32, form: Number) -> Sentinel {
    assert!(
        suffix_bits == 0 || suffix_bits == form.bits,
        "this `terminator` takes the form of the number that each item starts with, and its suffix names another; \
         remove the suffix, or write the bytes as in `b\"\\0\\0\"`"
    );
    sentinel(form, value)
}

/// The terminator `S` after items of the type `T` in the encoding `E`.
pub(super) struct AfterItems<S, E, T, O>(PhantomData<(S, E, T, O)>);

impl<S: Spelling, E: DescribeAs<T>, T, O: Order> AfterItems<S, E, T, O> {
    pub(super) const SENTINEL: Sentinel = match (S::IS_NUMBER, schema::<E, T, O>().leading_number(), S::BITS)
    {
        (false, ..) => sentinel(Number::new(S::BITS, false, NumberForm::Bytes), S::VALUE),
        (true, Some((form, _)), _) => after_number(S::VALUE, S::BITS, form),
        (true, None, 0) => {
            let first = schema::<E, T, Survey>().first_number();
            assert!(
                first.bits <= 8 || first.is_varint(),
                "each item starts with a number that is wider than a byte, so the width of this `terminator` is \
                 unclear; give it a suffix, as in `0u16` for two bytes or `0u8` for one"
            );
            sentinel(Number::BYTE, S::VALUE)
        }
        (true, None, bits) => {
            let open = Number { is_open: true, ..Number::new(bits, S::VALUE < 0, NumberForm::LittleEndian) };
            sentinel(in_order::<O>(open), S::VALUE)
        }
    };
}

#[cold]
pub(crate) fn holds_terminator(terminator: &Sentinel, index: usize) -> Error {
    let message =
        format_args!("the value holds its terminator {terminator} at index {index}, and would end there");
    Error::new(ErrorKind::Invalid, message)
}

#[cold]
pub(super) fn starts_with_terminator(terminator: &Sentinel, index: usize, start: usize) -> Error {
    let message =
        format_args!("the item starts with the terminator {terminator}, so the list would end there");
    Error::new(ErrorKind::Invalid, message).at(start).within_item(index)
}

/// Checks that no item of a list would be read as its terminator.
///
/// An item may be shorter than the terminator, so each is judged once enough bytes follow its start.
pub(crate) struct ItemStarts {
    terminator: Sentinel,
    /// The index and the start of the latest suspects, by their number modulo the length. A suspect is an item whose
    /// first byte could be the terminator's.
    latest: [(usize, usize); 16],
    suspects: usize,
    count: usize,
}

impl ItemStarts {
    #[inline]
    pub(crate) fn new(terminator: Sentinel) -> Self {
        Self { terminator, latest: [(0, 0); 16], suspects: 0, count: 0 }
    }

    /// Takes the bytes of an item, unless it is a suspect, and tells whether it did.
    #[inline]
    pub(crate) fn clears(&mut self, item: &[u8]) -> bool {
        let is_clear = item.first().is_some_and(|&first| !self.terminator.may_start_with(first));
        self.count += usize::from(is_clear);
        is_clear
    }

    /// Takes an item that runs from `start` to the end of `written`.
    pub(crate) fn push(&mut self, start: usize, written: &[u8]) -> Result<()> {
        if self.clears(written.get(start..).unwrap_or_default()) {
            return Ok(());
        }
        if start == written.len() {
            let message = "the item has no bytes, so a reader could not tell it from the end of the list";
            return Err(Error::new(ErrorKind::Invalid, message).at(start).within_item(self.count));
        }
        self.suspects.checked_sub(self.latest.len()).map_or(Ok(()), |oldest| self.judge(oldest, written))?;
        if let Some(slot) = self.latest.get_mut(self.suspects % 16) {
            *slot = (self.count, start);
        }
        self.suspects += 1;
        self.count += 1;
        Ok(())
    }

    /// Judges the last suspects, once the terminator is written.
    pub(crate) fn finish(&self, written: &[u8]) -> Result<()> {
        (self.suspects.saturating_sub(self.latest.len())..self.suspects)
            .try_for_each(|number| self.judge(number, written))
    }

    fn judge(&self, number: usize, written: &[u8]) -> Result<()> {
        let (index, start) = self.latest.get(number % 16).copied().unwrap_or_default();
        match written.get(start..).and_then(|item| self.terminator.width_in(item)) {
            Some(_) => Err(starts_with_terminator(&self.terminator, index, start)),
            None => Ok(()),
        }
    }
}
