//! Reading LEB128, and the zigzag mapping.

use crate::{Error, ErrorKind, Reader, Result};

/// What may become of a varint that is wider than its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Excess {
    /// A value: the configuration may keep its low bits.
    MayTruncate,
    /// A length: always an error.
    Refuse,
}

/// Reads an unsigned LEB128 of at most `bits` bits, which must be 16 or more.
#[inline]
pub(crate) fn read(reader: &mut Reader<'_>, bits: u32, excess: Excess) -> Result<u64> {
    match *reader.rest {
        [low @ ..0x80, ref rest @ ..] => {
            reader.rest = rest;
            Ok(u64::from(low))
        }
        [low, high @ 1..0x80, ref rest @ ..] => {
            reader.rest = rest;
            Ok(u64::from(low & 0x7f) | u64::from(high) << 7)
        }
        _ => read_long(reader, bits, excess),
    }
}

#[inline(never)]
fn read_long(reader: &mut Reader<'_>, bits: u32, excess: Excess) -> Result<u64> {
    let mut value = 0;
    let mut rest = reader.rest;
    // Nine bytes cannot overflow. The tenth, padding and errors are for `read_unusual`.
    for shift in [0, 7, 14, 21, 28, 35, 42, 49, 56] {
        let [byte, ref after @ ..] = *rest else { break };
        value |= u64::from(byte & 0x7f) << shift;
        rest = after;
        if byte < 0x80 {
            if byte == 0 || value > u64::MAX >> (64 - bits) {
                break;
            }
            reader.rest = rest;
            return Ok(value);
        }
    }
    read_unusual(reader, bits, excess)
}

#[cold]
fn read_unusual(reader: &mut Reader<'_>, bits: u32, excess: Excess) -> Result<u64> {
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
