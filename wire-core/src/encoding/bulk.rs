//! Long lists of small items that aren't [cells](super::cells): bools, enums of one byte, and varints.
//!
//! A branch for each item would take longer than the item, so these loops have none. Each does as many of a list's
//! first items as it can, and leaves the others, with anything unusual, to the loops of `items.rs`.

use alloc::vec::Vec;

use super::varint::{self, HIGH_BITS};
use crate::Writer;
use crate::write::cursor::{self, Cursor};

/// A vector with room for a whole list and with its first items, and the input after those.
pub type Begun<'de, T> = (Vec<T>, &'de [u8]);

/// How many bytes of varints are read at a time.
const READ_BLOCK: usize = 64;
/// How many varints are written at a time.
const WRITE_BLOCK: usize = 16;

/// Takes no item.
#[inline]
pub(super) fn begin<T>(count: usize, input: &[u8]) -> Begun<'_, T> {
    (Vec::with_capacity(count), input)
}

/// Takes all of the items, if `flaw` is zero for each of their bytes.
#[inline]
pub fn take_bytes<T>(
    count: usize,
    input: &[u8],
    flaw: impl Fn(u8) -> u8,
    item: impl Fn(u8) -> T,
) -> Begun<'_, T> {
    let (mut items, _) = begin(count, input);
    match input.split_at_checked(count) {
        Some((bytes, rest)) if bytes.iter().fold(0, |flaws, &byte| flaws | flaw(byte)) == 0 => {
            items.extend(bytes.iter().map(|&byte| item(byte)));
            (items, rest)
        }
        _ => (items, input),
    }
}

/// Writes all of the items, and returns their number.
#[inline]
pub fn write_bytes<T>(values: &[T], writer: &mut Writer<'_>, byte: impl Fn(&T) -> u8 + Copy) -> usize {
    writer.cursor.put_each(values, move |value| [byte(value)]);
    values.len()
}

/// Takes varints of at most `BITS` bits.
#[inline]
pub(super) fn take_varints<T, const BITS: u32>(
    count: usize,
    input: &[u8],
    unfold: impl Fn(u64) -> T,
) -> Begun<'_, T> {
    if count < READ_BLOCK { begin(count, input) } else { take_blocks::<T, BITS>(count, input, unfold) }
}

#[inline(never)]
fn take_blocks<T, const BITS: u32>(
    count: usize,
    mut input: &[u8],
    unfold: impl Fn(u64) -> T,
) -> Begun<'_, T> {
    let mut values = Vec::with_capacity(count);
    // A word is loaded at each varint of the block, so eight more bytes must follow.
    while count - values.len() >= READ_BLOCK
        && let Some(block) = input.first_chunk()
    {
        let taken = values.len();
        match take_block::<T, BITS>(&mut values, block, &unfold).and_then(|len| input.get(len..)) {
            Some(rest) => input = rest,
            None => {
                values.truncate(taken);
                break;
            }
        }
    }
    (values, input)
}

/// Appends the varints that end in a block, and returns their length. It is `None` if one isn't canonical or is too
/// wide.
#[inline]
fn take_block<T, const BITS: u32>(
    values: &mut Vec<T>,
    block: &[u8; READ_BLOCK + 8],
    unfold: impl Fn(u64) -> T,
) -> Option<usize> {
    let (mut ends, mut start) = (last_bytes(block), 0);
    match ends {
        u64::MAX => return take_alike::<T, BITS, 1>(values, block, unfold),
        0xaaaa_aaaa_aaaa_aaaa => return take_alike::<T, BITS, 2>(values, block, unfold),
        0x4924_9249_2492_4924 => return take_alike::<T, BITS, 3>(values, block, unfold),
        _ => {}
    }
    let (count, mut is_usual) = (ends.count_ones(), ends != 0);
    if has_long(ends) {
        let mut rest = block.as_slice();
        values.extend((0..count).map(|_| {
            let taken = varint::take(rest, BITS);
            is_usual &= taken.is_some();
            let value;
            (value, rest) = taken.unwrap_or_default();
            unfold(value)
        }));
        return is_usual.then(|| block.len() - rest.len());
    }
    values.extend((0..count).map(|_| {
        let end = ends.trailing_zeros() as usize + 1;
        let word = block
            .get(start % READ_BLOCK..)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |it| u64::from_le_bytes(*it));
        let last_bit = 8 * (end - start - 1);
        let word = word & !(u64::MAX << 8 << last_bit);
        let value = varint::gather(word);
        is_usual &= ((word | 1) >> last_bit != 0) & (value <= u64::MAX >> (64 - BITS));
        (ends, start) = (ends & (ends - 1), end);
        unfold(value)
    }));
    is_usual.then_some(start)
}

/// As [`take_block`], where each varint has `LEN` bytes.
#[inline]
fn take_alike<T, const BITS: u32, const LEN: usize>(
    values: &mut Vec<T>,
    block: &[u8; READ_BLOCK + 8],
    unfold: impl Fn(u64) -> T,
) -> Option<usize> {
    let varints = block.as_chunks::<LEN>().0.get(..READ_BLOCK / LEN)?;
    let value = |bytes: &[u8; LEN]| {
        let mut word = [0; 4];
        word.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = *byte);
        let word = u32::from_le_bytes(word);
        word & 0x7f | word >> 1 & 0x3f80 | word >> 2 & 0x1f_c000
    };
    let is_canonical = LEN == 1 || all(varints, |bytes| value(bytes) >= 1 << (7 * (LEN - 1)));
    let fits =
        7 * LEN <= BITS as usize || all(varints, |bytes| u64::from(value(bytes)) <= u64::MAX >> (64 - BITS));
    values.extend(varints.iter().map(|bytes| unfold(value(bytes).into())));
    (is_canonical && fits).then_some(varints.len() * LEN)
}

/// It has no early exit and gathers bytes, so that the compiler takes many items at a time.
#[inline]
fn all<'a, T>(items: &'a [T], holds: impl Fn(&'a T) -> bool) -> bool {
    items.iter().fold(0, |others, item| others | u8::from(!holds(item))) == 0
}

/// A bit for each byte of the block, which is set if a varint ends with that byte.
#[inline]
fn last_bytes(block: &[u8; READ_BLOCK + 8]) -> u64 {
    // The product gathers the high bits of a word in its top byte.
    let of_word =
        |word: &[u8; 8]| (!u64::from_le_bytes(*word) & HIGH_BITS).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    block.as_chunks().0.iter().take(READ_BLOCK / 8).rfold(0, |ends, word| ends << 8 | of_word(word))
}

/// Whether a varint is too long for a word, since eight bytes in a row end none.
#[inline]
fn has_long(ends: u64) -> bool {
    [1, 2, 4].into_iter().fold(!ends, |run, shift| run & run >> shift) != 0
}

/// Writes the first items as varints, and returns their number.
#[inline]
pub(super) fn write_varints<T>(values: &[T], writer: &mut Writer<'_>, fold: impl Fn(&T) -> u64) -> usize {
    let blocks = values.as_chunks::<WRITE_BLOCK>().0;
    if !blocks.is_empty() {
        cursor::in_registers(writer, |writer| write_blocks(blocks, writer, fold));
    }
    blocks.len() * WRITE_BLOCK
}

#[inline(never)]
fn write_blocks<T>(blocks: &[[T; WRITE_BLOCK]], writer: &mut Writer<'_>, fold: impl Fn(&T) -> u64) {
    cursor::in_registers(writer, |writer| {
        blocks.iter().for_each(|block| write_block(&block.each_ref().map(&fold), &mut writer.cursor));
    });
}

#[inline]
fn write_block(values: &[u64; WRITE_BLOCK], cursor: &mut Cursor<'_>) {
    cursor.reserve(8 * WRITE_BLOCK);
    let widest = values.iter().fold(0, |widest, value| widest | value);
    let low = |value: u64| (value & 0x7f) as u8;
    if widest < 1 << 7 {
        cursor.put_prefix(&values.map(low), WRITE_BLOCK);
    } else if widest < 1 << 14 && all(values, |&value| value >= 1 << 7) {
        cursor.put_each(values, |&value| [low(value) | 0x80, low(value >> 7)]);
    } else if widest < 1 << 14 {
        for &value in values {
            let is_long = value >= 1 << 7;
            let bytes = [low(value) | u8::from(is_long) << 7, low(value >> 7)];
            cursor.put_prefix(&bytes, 1 + usize::from(is_long));
        }
    } else if widest < 1 << 56 {
        for &value in values {
            let (word, len) = varint::in_word(value);
            cursor.put_prefix(&word.to_le_bytes(), len as usize);
        }
    } else {
        values.iter().for_each(|&value| varint::write(value, cursor));
    }
}
