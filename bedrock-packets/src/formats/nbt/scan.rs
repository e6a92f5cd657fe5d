//! Finds the end of network NBT outside strict mode, fast.
//!
//! It walks a bare slice. At a number or a header that is unusual or malformed, it brings the reader up to that
//! place and lets `check` read just that part. So it accepts and reports exactly what `check` does, and one odd byte
//! at the end of a large input doesn't make all of it take the slow way.

use wire_core::{Error, Reader, Result};

use super::raw::ACCEPTED;
use super::read::read_entry_type;
use super::{Flavor, TagType, check};
use crate::types::varint;

const LAST_TYPE: u8 = TagType::LONG_ARRAY.0;

/// Skips a type, a name and a value, or an End.
pub(super) fn root(reader: &mut Reader<'_>) -> Result<()> {
    Scan::run(reader, Scan::entry)
}

/// Skips a compound's entries and its End.
pub(super) fn compound(reader: &mut Reader<'_>) -> Result<()> {
    Scan::run(reader, Scan::entries)
}

/// The bytes after a value that some decode has already accepted, however deep it is.
#[inline]
pub(super) fn skip(tag_type: TagType, input: &[u8]) -> Option<&[u8]> {
    fn any(tag_type: TagType, input: &[u8]) -> Option<&[u8]> {
        Scan { reader: &mut Reader::new(input, &ACCEPTED), error: None }.value(tag_type, input, u32::MAX)
    }

    leaf(tag_type, input).or_else(|| any(tag_type, input))
}

/// Splits off the bytes of a string that some decode has already accepted.
#[inline]
pub(super) fn split_string(input: &[u8]) -> Option<(&[u8], &[u8])> {
    #[cold]
    fn long(input: &[u8]) -> Option<(&[u8], &[u8])> {
        ACCEPTED.decode_prefix(input).ok()
    }

    varint::take_short(input).map_or_else(|| long(input), |(len, rest)| rest.split_at_checked(len))
}

/// Each step takes the bytes at its start and returns those after it, or `None` once there is an error. `room` is how
/// many more levels may open.
struct Scan<'a, 'de> {
    /// It lags behind the steps.
    reader: &'a mut Reader<'de>,
    error: Option<Error>,
}

impl<'a, 'de> Scan<'a, 'de> {
    #[inline]
    fn run(
        reader: &'a mut Reader<'de>,
        step: impl FnOnce(&mut Self, &'de [u8], u32) -> Option<&'de [u8]>,
    ) -> Result<()> {
        let (input, room) = (reader.available(), reader.depth_left());
        let mut scan = Self { reader, error: None };
        let rest = step(&mut scan, input, room);
        match scan.error {
            Some(error) => Err(error),
            #[expect(clippy::expect_used, reason = "a step gives `None` only after it has stored an error")]
            None => catch_up(scan.reader, rest.expect("a scan with no error has an end")),
        }
    }

    /// Runs `read` with the reader at `input`.
    #[cold]
    #[inline(never)]
    fn slowly<T>(
        &mut self,
        input: &'de [u8],
        read: impl FnOnce(&mut Reader<'de>) -> Result<T>,
    ) -> Option<(T, &'de [u8])> {
        let result = catch_up(self.reader, input).and_then(|()| read(self.reader));
        Some((result.map_err(|error| self.error = Some(error)).ok()?, self.reader.available()))
    }

    /// Skips an entry or an End, whatever it is like.
    #[cold]
    #[inline(never)]
    fn entry(&mut self, input: &'de [u8], room: u32) -> Option<&'de [u8]> {
        match *input {
            [tag_type @ 1..=LAST_TYPE, ref rest @ ..] => {
                let rest = self.value(TagType::STRING, rest, room)?;
                self.value(TagType(tag_type), rest, room)
            }
            _ => Some(self.slowly(input, read_entry_type)?.1),
        }
    }

    #[inline(always)]
    fn value(&mut self, tag_type: TagType, input: &'de [u8], room: u32) -> Option<&'de [u8]> {
        match tag_type {
            TagType::LIST => self.list(input, room),
            TagType::COMPOUND => self.entries(input, room),
            TagType::BYTE_ARRAY => self.array(TagType::BYTE, input),
            TagType::INT_ARRAY => self.array(TagType::INT, input),
            TagType::LONG_ARRAY => self.array(TagType::LONG, input),
            _ => leaf(tag_type, input)
                .or_else(|| Some(self.slowly(input, |reader| check::value(tag_type, reader))?.1)),
        }
    }

    fn entries(&mut self, mut input: &'de [u8], room: u32) -> Option<&'de [u8]> {
        let room = self.descend(input, room)?;
        loop {
            // This inner loop takes the usual entries, and leaves any other to `entry`.
            while let [tag_type, ref rest @ ..] = *input {
                if TagType(tag_type) == TagType::END {
                    return Some(rest);
                }
                let Some(rest) = string(rest) else { break };
                input = match TagType(tag_type) {
                    TagType::LIST => self.list(rest, room)?,
                    TagType::COMPOUND => self.entries(rest, room)?,
                    other => match leaf(other, rest) {
                        Some(rest) => rest,
                        None => break,
                    },
                };
            }
            input = self.entry(input, room)?;
        }
    }

    fn list(&mut self, input: &'de [u8], room: u32) -> Option<&'de [u8]> {
        let room = self.descend(input, room)?;
        let usual = input.split_first().and_then(|(&item_type, rest)| {
            let (count, rest) = count(rest)?;
            let has_items = (1..=LAST_TYPE).contains(&item_type);
            (count == 0 || has_items).then_some(((TagType(item_type), count), rest))
        });
        let ((item_type, count), rest) =
            usual.or_else(|| self.slowly(input, |reader| Flavor::Network.read_list_header(reader)))?;
        if count == 0 { Some(rest) } else { self.items(item_type, count, rest, room) }
    }

    #[inline(always)]
    fn array(&mut self, item_type: TagType, input: &'de [u8]) -> Option<&'de [u8]> {
        let (count, rest) =
            count(input).or_else(|| self.slowly(input, |reader| Flavor::Network.read_count(reader)))?;
        if count == 0 { Some(rest) } else { self.items(item_type, count, rest, 0) }
    }

    /// Every item takes a byte or fails, so a false count ends with the input.
    #[inline(never)]
    fn items(&mut self, item_type: TagType, count: usize, input: &'de [u8], room: u32) -> Option<&'de [u8]> {
        if let Some(rest) = width(item_type).and_then(|width| input.get(count.checked_mul(width)?..)) {
            return Some(rest);
        }
        // Items of one byte are the most that a hostile input can have, so they are skipped without a call.
        match item_type {
            TagType::COMPOUND => (0..count).try_fold(input, |input, _| match input {
                [0, rest @ ..] if room > 0 => Some(rest),
                _ => self.entries(input, room),
            }),
            TagType::STRING => (0..count).try_fold(input, |input, _| match input {
                [0, rest @ ..] => Some(rest),
                _ => self.value(TagType::STRING, input, room),
            }),
            _ => (0..count).try_fold(input, |input, _| self.value(item_type, input, room)),
        }
    }

    #[inline(always)]
    fn descend(&mut self, input: &'de [u8], room: u32) -> Option<u32> {
        /// The reader knows nothing of the levels opened here, so it has to go down to its limit by itself.
        fn exceed_depth(reader: &mut Reader<'_>) -> Result<u32> {
            reader.nested(exceed_depth)
        }

        if room == 0 {
            self.slowly(input, exceed_depth);
        }
        room.checked_sub(1)
    }
}

/// Moves the reader on to `rest`.
#[inline]
fn catch_up(reader: &mut Reader<'_>, rest: &[u8]) -> Result<()> {
    reader.read_bytes(reader.available().len() - rest.len()).map(drop)
}

/// Skips a number or a string that is written in the usual way.
#[inline(always)]
fn leaf(tag_type: TagType, input: &[u8]) -> Option<&[u8]> {
    match tag_type {
        TagType::INT => varint::skip_32(input),
        TagType::LONG => varint::skip_64(input),
        TagType::STRING => string(input),
        _ => input.get(width(tag_type)?..),
    }
}

/// The size of a number of fixed width.
#[inline(always)]
fn width(tag_type: TagType) -> Option<usize> {
    match tag_type {
        TagType::BYTE => Some(1),
        TagType::SHORT => Some(2),
        TagType::FLOAT => Some(4),
        TagType::DOUBLE => Some(8),
        _ => None,
    }
}

/// Skips a string whose length is short.
#[inline(always)]
fn string(input: &[u8]) -> Option<&[u8]> {
    let (len, rest) = varint::take_short(input)?;
    rest.get(len..)
}

/// Splits off a short zigzag count that is neither negative nor more than the bytes left.
#[inline(always)]
fn count(input: &[u8]) -> Option<(usize, &[u8])> {
    let (folded, rest) = varint::take_short(input)?;
    (folded & 1 == 0 && folded >> 1 <= rest.len()).then_some((folded >> 1, rest))
}
