//! Finds the end of ordinary network NBT, fast.
//!
//! It gives up on whatever is malformed or unusual, without saying why; `check` then decides. So it may refuse
//! what is valid, but must accept nothing that `check` refuses outside strict mode.

use super::TagType;

/// What a value takes.
pub(super) struct Extent {
    pub(super) len: usize,
    /// The most lists and compounds that lie inside one another.
    pub(super) depth: u32,
}

/// Measures a type, a name and a value.
pub(super) fn root(input: &[u8], depth_limit: u32) -> Option<Extent> {
    let (&tag_type, rest) = input.split_first()?;
    measure(input, TagType(tag_type), string(rest)?, depth_limit)
}

/// Measures a compound's entries and its End.
pub(super) fn compound(input: &[u8], depth_limit: u32) -> Option<Extent> {
    measure(input, TagType::COMPOUND, input, depth_limit)
}

fn measure(input: &[u8], tag_type: TagType, value: &[u8], depth_limit: u32) -> Option<Extent> {
    let mut scan = Scan { least_room: depth_limit };
    let rest = scan.value(tag_type, value, depth_limit)?;
    Some(Extent { len: input.len() - rest.len(), depth: depth_limit - scan.least_room })
}

/// Each step returns the bytes after what it skipped. `room` is how many more levels may open.
struct Scan {
    least_room: u32,
}

impl Scan {
    #[inline(always)]
    fn value<'a>(&mut self, tag_type: TagType, input: &'a [u8], room: u32) -> Option<&'a [u8]> {
        match tag_type {
            TagType::BYTE => input.get(1..),
            TagType::SHORT => input.get(2..),
            TagType::INT => int(input),
            TagType::LONG => long(input),
            TagType::FLOAT => input.get(4..),
            TagType::DOUBLE => input.get(8..),
            TagType::STRING => string(input),
            TagType::LIST => self.list(input, room),
            TagType::COMPOUND => self.compound(input, room),
            _ => array(tag_type, input),
        }
    }

    #[inline]
    fn descend(&mut self, room: u32) -> Option<u32> {
        let room = room.checked_sub(1)?;
        self.least_room = self.least_room.min(room);
        Some(room)
    }

    fn compound<'a>(&mut self, mut input: &'a [u8], room: u32) -> Option<&'a [u8]> {
        let room = self.descend(room)?;
        loop {
            let (&tag_type, rest) = input.split_first()?;
            if TagType(tag_type) == TagType::END {
                return Some(rest);
            }
            input = self.value(TagType(tag_type), string(rest)?, room)?;
        }
    }

    /// Every item takes a byte or fails, so a false count ends with the input.
    fn list<'a>(&mut self, input: &'a [u8], room: u32) -> Option<&'a [u8]> {
        let room = self.descend(room)?;
        let (&item_type, rest) = input.split_first()?;
        let (count, mut rest) = count(rest)?;
        for _ in 0..count {
            rest = self.value(TagType(item_type), rest, room)?;
        }
        Some(rest)
    }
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
