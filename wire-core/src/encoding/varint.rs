//! LEB128, and the zigzag mapping.

use crate::write::cursor::Cursor;
use crate::{Error, ErrorKind, Reader, Result};

// A `LOCAL` parameter makes a function generic, so that each crate has its own copy and calls it directly.

pub(super) const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// What may become of a varint that is wider than its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    /// A value: the configuration may keep its low bits.
    MayTruncate,
    /// A length: always an error.
    Refuse,
}

/// Splits off a canonical unsigned LEB128 of at most `bits` bits, which must be 16 or more.
#[inline]
pub(crate) fn take(input: &[u8], bits: u32) -> Option<(u64, &[u8])> {
    match *input {
        [low @ ..0x80, ref rest @ ..] => Some((low.into(), rest)),
        [low, high @ 1..0x80, ref rest @ ..] => Some((u64::from(low & 0x7f) | u64::from(high) << 7, rest)),
        _ => {
            let (value, len) = take_long::<0>(input);
            Some((value, input.get(len..)?)).filter(|_| value <= u64::MAX >> (64 - bits))
        }
    }
}

/// The value and its length, in two registers. For anything that isn't canonical, the length is `usize::MAX`.
#[inline(never)]
fn take_long<const LOCAL: u8>(input: &[u8]) -> (u64, usize) {
    if let [a @ 0x80..=0xff, b @ 0x80..=0xff, c @ 1..0x80, ..] = *input {
        return (u64::from(a & 0x7f) | u64::from(b & 0x7f) << 7 | u64::from(c) << 14, 3);
    }
    if let Some(word) = input.first_chunk().map(|bytes| u64::from_le_bytes(*bytes))
        && !word & HIGH_BITS != 0
    {
        let last_bit = (!word & HIGH_BITS).trailing_zeros();
        let word = word & u64::MAX >> (63 - last_bit);
        return (
            gather(word),
            if word >> (last_bit - 7) == 0 { usize::MAX } else { last_bit as usize / 8 + 1 },
        );
    }
    let mut value = 0;
    for (index, &byte) in input.iter().take(10).enumerate() {
        value |= u64::from(byte & 0x7f) << (7 * index);
        if byte < 0x80 {
            return (value, if byte == 0 || index == 9 && byte > 1 { usize::MAX } else { index + 1 });
        }
    }
    (0, usize::MAX)
}

/// Packs the low seven bits of each byte together.
#[inline]
pub(super) fn gather(word: u64) -> u64 {
    let pairs = word & 0x007f_007f_007f_007f | (word & 0x7f00_7f00_7f00_7f00) >> 1;
    let quads = pairs & 0x0000_3fff_0000_3fff | (pairs & 0x3fff_0000_3fff_0000) >> 2;
    quads & 0x0fff_ffff | (quads & 0x0fff_ffff_0000_0000) >> 4
}

/// The reverse of [`gather`], for the low 56 bits.
#[inline]
fn spread(value: u64) -> u64 {
    let quads = value & 0x0fff_ffff | value << 4 & 0x0fff_ffff_0000_0000;
    let pairs = quads & 0x0000_3fff_0000_3fff | quads << 2 & 0x3fff_0000_3fff_0000;
    pairs & 0x007f_007f_007f_007f | pairs << 1 & 0x7f00_7f00_7f00_7f00
}

/// The bytes of a varint of at most 56 bits, and their number.
#[inline]
pub(super) fn in_word(value: u64) -> (u64, u32) {
    let word = spread(value);
    let last_byte = (word | 1).ilog2() / 8;
    (word | HIGH_BITS & !(u64::MAX << (8 * last_byte)), last_byte + 1)
}

/// Writes an unsigned LEB128.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write(value: u64, cursor: &mut Cursor<'_>) {
    cursor.reserve(16);
    let low = (value & 0x7f) as u8;
    if value < 1 << 7 {
        cursor.put_prefix(&[low], 1);
    } else if value < 1 << 14 {
        cursor.put_prefix(&[low | 0x80, (value >> 7 & 0x7f) as u8], 2);
    } else {
        let LongForm { head, tail } = long_form::<0>(value);
        cursor.put_prefix(&(u128::from(head) | u128::from(tail) << 64).to_le_bytes(), (tail >> 60) as usize);
    }
}

/// The bytes of a varint, with their number in the top four bits of `tail`.
#[repr(C)]
struct LongForm {
    head: u64,
    tail: u64,
}

/// It is `extern` so that callers know that it cannot unwind, and need not save the cursor first.
#[inline(never)]
extern "C" fn long_form<const LOCAL: u8>(value: u64) -> LongForm {
    if value < 1 << 21 {
        return LongForm {
            head: value & 0x7f | value << 1 & 0x7f00 | value << 2 & 0x7f_0000 | 0x8080,
            tail: 3 << 60,
        };
    }
    match value >> 56 {
        0 => {
            let (head, len) = in_word(value);
            LongForm { head, tail: u64::from(len) << 60 }
        }
        top => {
            cold_path();
            LongForm { head: spread(value) | HIGH_BITS, tail: top | 1 << 8 | (9 + (top >> 7)) << 60 }
        }
    }
}

#[cold]
fn cold_path() {}

/// Reads an unsigned LEB128 of at most `bits` bits, which must be 16 or more.
#[inline]
pub(crate) fn read(reader: &mut Reader<'_>, bits: u32, excess: Excess) -> Result<u64> {
    let Some((value, rest)) = take(reader.rest, bits) else { return read_unusual(reader, bits, excess) };
    reader.rest = rest;
    Ok(value)
}

/// Reads a varint that is padded, too wide or cut short. A hostile input can hold millions that are padded, so that
/// case is kept apart from the errors, and quick.
#[inline(never)]
fn read_unusual(reader: &mut Reader<'_>, bits: u32, excess: Excess) -> Result<u64> {
    // With fewer bytes than the longest form has, a value cannot be too wide.
    let mut value = 0;
    for (index, &byte) in reader.rest.iter().take((bits as usize - 1) / 7).enumerate() {
        value |= u64::from(byte & 0x7f) << (7 * index);
        if byte < 0x80 && !reader.wants_canonical(reader.position()) {
            return reader.read_bytes(index + 1).map(|_| value);
        }
    }
    read_doubtful(reader, bits, excess)
}

#[cold]
fn read_doubtful(reader: &mut Reader<'_>, bits: u32, excess: Excess) -> Result<u64> {
    let start = reader.position();
    let Some(last) = reader.rest.iter().take(10).position(|&byte| byte < 0x80) else {
        return Err(match reader.rest.len() {
            left @ ..10 => reader.unexpected_end(left + 1),
            _ => Error::new(ErrorKind::OutOfRange, "a varint runs past 10 bytes").at(start),
        });
    };
    let bytes = reader.read_bytes(last + 1)?;
    let value = bytes.iter().rev().fold(0, |value: u128, byte| value << 7 | u128::from(byte & 0x7f));
    let is_wide = value >> bits != 0 || bytes.len() > bits.div_ceil(7) as usize;
    if is_wide && !(excess == Excess::MayTruncate && reader.config().is_truncating_varints()) {
        let message =
            format_args!("a varint of {} bytes, value {value}, is wider than {bits} bits", bytes.len());
        return Err(Error::new(ErrorKind::OutOfRange, message).at(start));
    }
    if let [_, .., 0] = bytes {
        let message = format_args!("the varint {value} is padded to {} bytes", bytes.len());
        reader.tolerate(start, ErrorKind::NotCanonical, message)?;
    }
    Ok((value & 0xffff_ffff_ffff_ffff) as u64 & u64::MAX >> (64 - bits))
}

#[inline]
pub(crate) fn zigzag(value: i64) -> u64 {
    (value << 1 ^ value >> 63).cast_unsigned()
}

#[inline]
pub(crate) fn unzigzag(value: u64) -> i64 {
    (value >> 1).cast_signed() ^ -(value & 1).cast_signed()
}
