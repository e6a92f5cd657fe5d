//! The bytes that mean "no value" or "no more items".

use core::fmt;

use memchr::{memchr, memchr_iter};

use super::{Length, Number, Offset, Schema, Short, TagForm, Target};
use crate::{Error, ErrorKind, Reader, Result};

/// The bytes of a `null` or a `terminator`. It prints them in hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sentinel {
    bytes: Short,
    /// The most bytes that it can be padded to, if it is a varint, and otherwise 0.
    widest: u32,
}

impl Sentinel {
    /// `value` in a form, if it fits.
    pub(crate) const fn new(form: Number, value: i128) -> Option<Self> {
        match form.bytes_of(value) {
            Some(bytes) => {
                Some(Self { bytes, widest: if form.is_varint() { form.bits.div_ceil(7) } else { 0 } })
            }
            None => None,
        }
    }

    /// The bytes.
    #[inline]
    #[must_use]
    pub const fn bytes(&self) -> &[u8] {
        self.bytes.as_slice()
    }

    /// How many bytes it takes at the start of `input`, if it is there. A varint may be padded.
    #[inline]
    pub(crate) fn width_in(&self, input: &[u8]) -> Option<usize> {
        let bytes = self.bytes();
        if input.starts_with(bytes) {
            return Some(bytes.len());
        }
        let width = input.iter().take(self.widest as usize).position(|&byte| byte < 0x80)? + 1;
        let digits = bytes.iter().chain(core::iter::repeat(&0));
        let is_same = input.iter().take(width).zip(digits).all(|(found, digit)| found & 0x7f == digit & 0x7f);
        (is_same && width > bytes.len()).then_some(width)
    }

    /// Whether its first byte may be this one. That of a padded varint has its high bit set.
    #[inline]
    pub(crate) fn may_start_with(&self, byte: u8) -> bool {
        self.bytes().first().is_none_or(|first| (first ^ byte) & 0x7f == 0)
    }

    /// Reads it, if it comes next.
    #[inline]
    pub(crate) fn read(&self, reader: &mut Reader<'_>) -> Result<bool> {
        let Some(width) = self.width_in(reader.rest) else { return Ok(false) };
        if width > self.bytes().len() {
            let message = format_args!("a varint is padded to {width} bytes");
            reader.tolerate(reader.position(), ErrorKind::NotCanonical, message)?;
        }
        reader.read_bytes(width).map(|_| true)
    }

    /// Reads it as the end of a list, if it comes next. It is an error if the input ends where it still might.
    #[inline]
    pub(crate) fn read_as_end(&self, reader: &mut Reader<'_>) -> Result<bool> {
        if self.read(reader)? {
            return Ok(true);
        }
        if self.bytes().starts_with(reader.rest) { Err(self.missing(reader)) } else { Ok(false) }
    }

    #[cold]
    pub(crate) fn missing(&self, reader: &mut Reader<'_>) -> Error {
        reader.ran_out(1, format_args!("the input ends before the terminator {self}"))
    }

    /// The index of the first item that starts with it, where each item has `size` bytes.
    #[inline]
    pub(crate) fn find_item(&self, input: &[u8], size: usize) -> Option<usize> {
        let is_at = |start: usize| input.get(start..).is_some_and(|later| later.starts_with(self.bytes()));
        if size == 1 { self.find(input) } else { (0..input.len()).step_by(size).position(is_at) }
    }

    /// Where it first occurs in a string.
    #[inline]
    pub(crate) fn find(&self, input: &[u8]) -> Option<usize> {
        match *self.bytes() {
            [] => Some(0),
            [only] => memchr(only, input),
            [first, ref others @ ..] => memchr_iter(first, input)
                .find(|&index| input.get(index + 1..).is_some_and(|later| later.starts_with(others))),
        }
    }

    /// Where it would first be read in `text`, if that is sooner than after it.
    #[inline]
    pub(crate) fn find_early(&self, text: &[u8]) -> Option<usize> {
        let bytes = self.bytes();
        // It can begin in the last bytes of the text, and end in its own first bytes.
        let begins_in_last = |&len: &usize| {
            bytes
                .split_at_checked(len)
                .is_some_and(|(head, tail)| bytes.starts_with(tail) && text.ends_with(head))
        };
        self.find(text).or_else(|| (1..bytes.len()).rev().find(begins_in_last).map(|len| text.len() - len))
    }
}

impl fmt::Display for Sentinel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gaps = core::iter::once("").chain(core::iter::repeat(" "));
        gaps.zip(self.bytes()).try_for_each(|(gap, byte)| write!(f, "{gap}{byte:02x}"))
    }
}

impl Schema {
    /// The number that the form starts with, and whether that is a length. A struct's fields are not looked at.
    pub(crate) const fn leading_number(&self) -> Option<(Number, bool)> {
        match *self {
            Self::Bool => Some((Number::BYTE, false)),
            Self::Int(number) | Self::BoolAs(number) | Self::Flags(number, _) => Some((number, false)),
            Self::Enum(TagForm::Int(number), _) => Some((number, false)),
            Self::String(length) | Self::Bytes(length) | Self::List(length, _) => match length {
                Length::Prefix(number) | Length::FixedPrefix(number, _) => Some((number, true)),
                _ => None,
            },
            Self::Target(&Target { offset: Offset::Pointer { form, .. }, .. }, _) => Some((form, false)),
            Self::Text(_, text) => text.leading_number(),
            Self::Sized(number, _) => Some((number, true)),
            Self::Nullable(_, value) => match value.leading_number() {
                Some((number, _)) => Some((number, false)),
                None => None,
            },
            _ => None,
        }
    }
}
