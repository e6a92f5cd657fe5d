//! Finds the packets in text, as people paste it and as programs print it.

pub(crate) mod hex;
mod offsets;
mod python;

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, BufRead};

use self::offsets::Start;
use crate::args::{Decode, Format};
use crate::input::MAX_BYTES;
use crate::lines::{Entry, Lines};

/// How many bytes programs put on a line with no offset: `xxd -i`, `od -An`, `xxd -p` and others.
const WRAPPED_LENS: [usize; 4] = [12, 16, 30, 32];

/// The bytes of one packet or batch, or why its lines have none.
pub(crate) struct Paste {
    pub(crate) place: Place,
    pub(crate) bytes: Result<Vec<u8>, String>,
    /// The lines that it may be only the start of.
    pub(crate) maybe_part_of: Option<Place>,
}

/// How bytes decode.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Known,
    /// As a packet with an unknown id, which any bytes can follow.
    Unknown,
    Malformed,
}

/// The numbers of a first and a last line.
#[derive(Clone, Copy)]
pub(crate) struct Place(usize, usize);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(first, last) = self;
        if first == last { write!(f, "line {first}") } else { write!(f, "lines {first} to {last}") }
    }
}

pub(crate) struct Pastes<'a> {
    lines: Lines,
    args: &'a Decode,
    /// Lines that were read as parts of one packet, and turned out not to be.
    apart: VecDeque<(usize, String)>,
}

impl<'a> Pastes<'a> {
    pub(crate) fn new(input: Box<dyn BufRead>, args: &'a Decode) -> Self {
        Self { lines: Lines::new(input), args, apart: VecDeque::new() }
    }

    /// Only `fit` can tell lines that were wrapped from packets of the same length.
    pub(crate) fn next(&mut self, fit: impl Fn(&[u8]) -> Fit) -> io::Result<Option<Paste>> {
        if let Some((line, text)) = self.apart.pop_front() {
            return Ok(Some(paste(line, 1, self.parse(&text))));
        }
        let (format, is_base64) = (self.args.format, self.args.base64);
        let (line, text) = loop {
            match self.lines.next_line()? {
                None => return Ok(None),
                Some(Entry { line, text: Err(cause) }) => {
                    return Ok(Some(paste(line, 1, Err(format!("{cause}; for raw bytes, pass --binary")))));
                }
                Some(Entry { text: Ok(text), .. }) if is_caption(&text) => {}
                Some(Entry { line, text: Ok(text) }) => break (line, text),
            }
        };
        if let Some(start) = Start::of(&text).filter(|_| format != Some(Format::Lines)) {
            let rows = self.gather(line, &text, |last, next| start.goes_on(last, next))?;
            if start.is_certain() || rows.len() > 1 {
                return Ok(Some(paste(line, rows.len(), start.parse(&rows, format))));
            }
        }
        if format == Some(Format::Wrapped) {
            let rows = self.gather(line, &text, |_, _| true)?;
            return Ok(Some(paste(
                line,
                rows.len(),
                self.parse(&rows.join(if is_base64 { "" } else { "\n" })),
            )));
        }
        let text = self.lines.complete(text, hex::code)?;
        let first = paste(line, 1, self.parse(&text));
        let is_unfinished =
            |bytes: &[u8]| WRAPPED_LENS.contains(&bytes.len()) && fit(bytes) == Fit::Malformed;
        if format.is_none() && !is_base64 && first.bytes.as_deref().is_ok_and(is_unfinished) {
            return self.finish(first, &text, fit).map(Some);
        }
        Ok(Some(first))
    }

    /// Joins a line that doesn't decode to those after it, if together they do and they aren't packets of their own.
    fn finish(&mut self, first: Paste, text: &str, fit: impl Fn(&[u8]) -> Fit) -> io::Result<Paste> {
        let Place(line, _) = first.place;
        let is_plain = |row: &str| Start::of(row).is_none() && hex::parse(row, None).is_ok();
        let rows = self.gather(line, text, |last, next| {
            last.len() == text.len() && next.len() <= text.len() && is_plain(next)
        })?;
        let is_known = |text: &String| self.parse(text).is_ok_and(|bytes| fit(&bytes) == Fit::Known);
        let joined = paste(line, rows.len(), self.parse(&rows.join("\n")));
        let is_whole = joined.bytes.as_deref().is_ok_and(|bytes| fit(bytes) == Fit::Known);
        let are_packets = rows.iter().skip(1).all(is_known);
        if is_whole && !are_packets {
            return Ok(joined);
        }
        self.apart = (line..).zip(rows).skip(1).collect();
        Ok(Paste { maybe_part_of: (is_whole || !are_packets).then_some(joined.place), ..first })
    }

    fn parse(&self, text: &str) -> Result<Vec<u8>, String> {
        if self.args.base64 { hex::parse_base64(text) } else { hex::parse(text, self.args.format) }
    }

    /// A line and those right after it, for as long as `goes_on` says that one leads to the next.
    fn gather(
        &mut self,
        line: usize,
        text: &str,
        goes_on: impl Fn(&str, &str) -> bool,
    ) -> io::Result<Vec<String>> {
        let (mut rows, mut size) = (vec![text.to_owned()], text.len());
        while let Some(last) = rows.last().filter(|_| size <= MAX_BYTES)
            && let Some(next) =
                self.lines.next_if(|number, next| number == line + rows.len() && goes_on(last, next))?
        {
            size += next.len() + size_of::<String>();
            rows.push(next);
        }
        Ok(rows)
    }
}

fn paste(line: usize, count: usize, bytes: Result<Vec<u8>, String>) -> Paste {
    Paste { place: Place(line, line + count - 1), bytes, maybe_part_of: None }
}

/// Whether a line is one that programs print beside the bytes: a comment in C, the length from `xxd -i`, or the time
/// and the addresses from `tcpdump`.
fn is_caption(line: &str) -> bool {
    let is_time = matches!(line.as_bytes(), [_, _, b':', _, _, b':', _, _, b'.', ..]);
    is_time
        || line.starts_with("unsigned int ")
        || line.starts_with("/*") && hex::code(line).trim().is_empty()
}
