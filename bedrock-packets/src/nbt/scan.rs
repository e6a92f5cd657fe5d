//! Finds the end of ordinary network NBT, fast.
//!
//! It gives up on whatever is malformed or unusual, without saying why; `check` then decides. So it may refuse
//! what is valid, but must accept nothing that `check` refuses outside strict mode.

use super::TagType;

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
        TagType::INT => int(input),
        TagType::LONG => long(input),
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
        TagType::INT_ARRAY => (0..count).try_fold(rest, |rest, _| int(rest)),
        TagType::LONG_ARRAY => (0..count).try_fold(rest, |rest, _| long(rest)),
        _ => None,
    }
}

#[inline(always)]
fn string(input: &[u8]) -> Option<&[u8]> {
    let (len, rest) = length(input)?;
    rest.get(len..)
}

#[inline]
fn count(input: &[u8]) -> Option<(usize, &[u8])> {
    let (folded, rest) = length(input)?;
    (folded & 1 == 0).then_some((folded >> 1, rest))
}

/// Reads a varint of up to three bytes.
#[inline(always)]
fn length(input: &[u8]) -> Option<(usize, &[u8])> {
    let bits = |byte: u8| usize::from(byte & 0x7f);
    match *input {
        [a @ ..0x80, ref rest @ ..] => Some((a.into(), rest)),
        [a, b @ ..0x80, ref rest @ ..] => Some((bits(a) | bits(b) << 7, rest)),
        [a, b, c @ ..0x80, ref rest @ ..] => Some((bits(a) | bits(b) << 7 | bits(c) << 14, rest)),
        _ => None,
    }
}

#[inline(always)]
fn int(input: &[u8]) -> Option<&[u8]> {
    match input {
        [..0x80, rest @ ..]
        | [_, ..0x80, rest @ ..]
        | [_, _, ..0x80, rest @ ..]
        | [_, _, _, ..0x80, rest @ ..]
        | [_, _, _, _, ..0x10, rest @ ..] => Some(rest),
        _ => None,
    }
}

#[inline]
fn long(input: &[u8]) -> Option<&[u8]> {
    match input.iter().take(9).position(|&byte| byte < 0x80) {
        Some(last) => input.get(last + 1..),
        None if *input.get(9)? <= 1 => input.get(10..),
        None => None,
    }
}
