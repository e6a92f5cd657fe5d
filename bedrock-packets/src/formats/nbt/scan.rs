//! Finds the end of ordinary network NBT, fast.
//!
//! It gives up on whatever is malformed or unusual, without saying why; `check` then decides. So it may refuse
//! what is valid, but must accept nothing that `check` refuses outside strict mode.

use super::TagType;
use crate::types::varint;

/// Measures a type, a name and a value. `room` is how many more levels may open.
pub(super) fn root(input: &[u8], room: u32) -> Option<usize> {
    let (&tag_type, rest) = input.split_first()?;
    Some(input.len() - value(TagType(tag_type), string(rest)?, room)?.len())
}

/// Measures a compound's entries and its End.
pub(super) fn compound(input: &[u8], room: u32) -> Option<usize> {
    Some(input.len() - entries(input, room)?.len())
}

// Each step returns the bytes after what it skipped.

#[inline(always)]
fn value(tag_type: TagType, input: &[u8], room: u32) -> Option<&[u8]> {
    match tag_type {
        TagType::BYTE => input.get(1..),
        TagType::SHORT => input.get(2..),
        TagType::INT => varint::skip_32(input),
        TagType::LONG => varint::skip_64(input),
        TagType::FLOAT => input.get(4..),
        TagType::DOUBLE => input.get(8..),
        TagType::STRING => string(input),
        TagType::LIST => list(input, room),
        TagType::COMPOUND => entries(input, room),
        _ => array(tag_type, input),
    }
}

fn entries(mut input: &[u8], room: u32) -> Option<&[u8]> {
    let room = room.checked_sub(1)?;
    loop {
        let (&tag_type, rest) = input.split_first()?;
        if TagType(tag_type) == TagType::END {
            return Some(rest);
        }
        input = value(TagType(tag_type), string(rest)?, room)?;
    }
}

/// Every item takes a byte or fails, so a false count ends with the input.
fn list(input: &[u8], room: u32) -> Option<&[u8]> {
    let room = room.checked_sub(1)?;
    let (&item_type, rest) = input.split_first()?;
    let (count, mut rest) = count(rest)?;
    for _ in 0..count {
        rest = value(TagType(item_type), rest, room)?;
    }
    Some(rest)
}

#[inline(never)]
fn array(tag_type: TagType, input: &[u8]) -> Option<&[u8]> {
    let (count, rest) = count(input)?;
    match tag_type {
        TagType::BYTE_ARRAY => rest.get(count..),
        TagType::INT_ARRAY => (0..count).try_fold(rest, |rest, _| varint::skip_32(rest)),
        TagType::LONG_ARRAY => (0..count).try_fold(rest, |rest, _| varint::skip_64(rest)),
        _ => None,
    }
}

#[inline(always)]
fn string(input: &[u8]) -> Option<&[u8]> {
    let (len, rest) = varint::take_short(input)?;
    rest.get(len..)
}

#[inline]
fn count(input: &[u8]) -> Option<(usize, &[u8])> {
    let (folded, rest) = varint::take_short(input)?;
    (folded & 1 == 0).then_some((folded >> 1, rest))
}
