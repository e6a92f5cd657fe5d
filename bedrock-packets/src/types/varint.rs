//! LEB128 where wire-core's encodings don't serve: on bare slices with no reader, and wider than 64 bits.

use std::ops::Deref;

use wire_core::{Error, ErrorKind, Reader, Result, Writer};

/// The bytes of a varint of up to 32 bits.
pub(crate) struct Encoded {
    groups: [u8; 5],
    len: usize,
}

impl Encoded {
    #[inline]
    pub(crate) fn unsigned(value: u32) -> Self {
        let group = |shift: u32| (value >> shift & 0x7f) as u8 | u8::from(value >> shift > 0x7f) << 7;
        Self { groups: [0, 7, 14, 21, 28].map(group), len: len(value) }
    }

    #[inline]
    pub(crate) fn zigzag(value: i32) -> Self {
        Self::unsigned((value << 1 ^ value >> 31).cast_unsigned())
    }
}

impl Deref for Encoded {
    type Target = [u8];

    #[inline]
    #[expect(clippy::indexing_slicing, reason = "32 bits take at most five groups")]
    fn deref(&self) -> &[u8] {
        &self.groups[..self.len]
    }
}

/// How many bytes a value takes.
#[inline]
pub(crate) fn len(value: u32) -> usize {
    ((value | 1).ilog2() / 7 + 1) as usize
}

/// The number that a zigzag varint holds. It must be whole, and fit 32 bits.
#[inline]
pub(crate) fn signed_value(bytes: &[u8]) -> i32 {
    unzigzag(bytes.iter().rfold(0, |high, byte| high << 7 | u32::from(byte & 0x7f)))
}

/// Undoes the zigzag mapping.
#[inline]
pub(crate) fn unzigzag(folded: u32) -> i32 {
    (folded >> 1).cast_signed() ^ -(folded & 1).cast_signed()
}

/// Whether a byte is the last of its varint.
#[inline]
pub(crate) fn is_last(byte: &u8) -> bool {
    *byte < 0x80
}

/// Splits off a varint of up to three bytes, which may be padded.
#[inline(always)]
pub(crate) fn take_short(input: &[u8]) -> Option<(usize, &[u8])> {
    let bits = |byte: u8| usize::from(byte & 0x7f);
    match *input {
        [a @ ..0x80, ref rest @ ..] => Some((a.into(), rest)),
        [a, b @ ..0x80, ref rest @ ..] => Some((bits(a) | bits(b) << 7, rest)),
        [a, b, c @ ..0x80, ref rest @ ..] => Some((bits(a) | bits(b) << 7 | bits(c) << 14, rest)),
        _ => None,
    }
}

/// The bytes after a varint that fits 32 bits.
#[inline(always)]
pub(crate) fn skip_32(input: &[u8]) -> Option<&[u8]> {
    match input {
        [..0x80, rest @ ..]
        | [_, ..0x80, rest @ ..]
        | [_, _, ..0x80, rest @ ..]
        | [_, _, _, ..0x80, rest @ ..]
        | [_, _, _, _, ..0x10, rest @ ..] => Some(rest),
        _ => None,
    }
}

/// The bytes after a varint that fits 64 bits.
#[inline]
pub(crate) fn skip_64(input: &[u8]) -> Option<&[u8]> {
    match input.iter().take(9).position(is_last) {
        Some(last) => input.get(last + 1..),
        None if *input.get(9)? <= 1 => input.get(10..),
        None => None,
    }
}

/// Writes a set of `width` bits as one varint.
pub(crate) fn write_bits(width: usize, bit: impl Fn(usize) -> bool, writer: &mut Writer<'_>) -> Result<()> {
    let last_group = (0..width).rfind(|&index| bit(index)).unwrap_or(0) / 7;
    (0..=last_group).try_for_each(|group| {
        let bits = (0..7).fold(0, |bits, shift| bits | u8::from(bit(group * 7 + shift)) << shift);
        writer.write(&(bits | u8::from(group < last_group) << 7))
    })
}

/// Reads a varint of up to `width` bits, and calls `set` with the index of each bit that is 1.
pub(crate) fn read_bits(width: usize, reader: &mut Reader<'_>, mut set: impl FnMut(usize)) -> Result<()> {
    let start = reader.position();
    for first in (0..width).step_by(7) {
        let byte: u8 = reader.read()?;
        if u32::from(byte) >> (width - first).min(8) != 0 {
            break;
        }
        (0..7).filter(|shift| byte >> shift & 1 == 1).for_each(|shift| set(first + shift));
        if byte == 0 && first > 0 {
            reader.tolerate(start, ErrorKind::NotCanonical, "the bit set is padded")?;
        }
        if is_last(&byte) {
            return Ok(());
        }
    }
    Err(Error::new(ErrorKind::OutOfRange, format_args!("the bit set is wider than {width} bits")).at(start))
}
