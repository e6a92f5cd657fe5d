//! Dumps whose lines start with an offset, as Wireshark, `xxd`, `tcpdump`, `hexdump` and `od` print them.

use super::hex::{push_hex, quoted};
use crate::args::Format;
use crate::input::{MAX_BYTES, too_long};

/// What the offset of a dump's first line looks like, which tells the program.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Start {
    digits: usize,
    has_colon: bool,
}

/// How the cells of `od` or `hexdump` stand for bytes. Those of several bytes are little-endian.
#[derive(Clone, Copy)]
struct Cell {
    size: usize,
    radix: u32,
}

/// Splits a line into its offset, what that looks like, and the rest.
fn split(line: &str) -> (&str, Start, &str) {
    let line = line.trim_start();
    let (offset, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    let (offset, has_colon) = match offset.strip_suffix(':') {
        Some(offset) => (offset.trim_start_matches("0x"), true),
        None => (offset, false),
    };
    let digits = if offset.bytes().all(|digit| digit.is_ascii_hexdigit()) { offset.len() } else { 0 };
    (offset, Start { digits, has_colon }, rest)
}

impl Start {
    pub(super) fn of(line: &str) -> Option<Self> {
        let (offset, start, rest) = split(line);
        let first_cell = rest.split_whitespace().next()?;
        let is_dump = match start.digits {
            4..=8 if start.has_colon => true,
            6 => offset == "000000",
            7 => true,
            4 | 8 => rest.chars().take(2).all(char::is_whitespace) && first_cell.len() == 2,
            _ => false,
        };
        (is_dump && offset.starts_with("00")).then_some(start)
    }

    /// `od` and `hexdump` have cells of many kinds, and end with a line that has only the length.
    fn is_od(self) -> bool {
        !self.has_colon && matches!(self.digits, 6 | 7)
    }

    /// Whether one line is enough to tell it from plain hex.
    pub(super) fn is_certain(self) -> bool {
        self.has_colon || self.digits != 6
    }

    pub(super) fn goes_on(self, last: &str, next: &str) -> bool {
        let (offset, start, rest) = split(next);
        let has_ended = last.trim() != "*" && split(last).2.trim().is_empty();
        let is_later = start == self && offset.contains(|digit| digit != '0');
        !has_ended && (next.trim() == "*" || is_later && (self.digits > 4 || !rest.trim().is_empty()))
    }

    pub(super) fn parse(self, lines: &[String], format: Option<Format>) -> Result<Vec<u8>, String> {
        let lines = Vec::from_iter(lines.iter().map(|line| line.replace('\u{a0}', " ")));
        // `od -t x1z` puts the characters between `>` and `<`.
        let cells = lines.iter().map(|line| split(line).2.split("  >").next().unwrap_or_default());
        let cell = self.is_od().then(|| Cell::of(cells.clone(), format)).transpose()?;
        let mut rows = Vec::new();
        for (line, cells) in lines.iter().zip(cells) {
            let (offset, _, rest) = split(line);
            rows.push((offset, cell.map_or_else(|| self.hex_row(rest, format), |cell| cell.row(cells))?));
        }
        let size = cell.map_or(1, |cell| cell.size);
        if rows.last().is_some_and(|(offset, row)| *offset == "*" || size > 1 && !row.is_empty()) {
            return Err("the dump lacks its last line, which tells its length".into());
        }
        let radixes: &[u32] = if self.digits == 7 { &[8, 10, 16] } else { &[16] };
        let mut readings = radixes.iter().filter_map(|&radix| join(&rows, radix, size).transpose());
        let bytes = readings.next().ok_or("the offsets don't match the bytes; is a line missing?")??;
        match readings.all(|other| other.as_ref() == Ok(&bytes)) {
            true => Ok(bytes),
            false => Err("the offsets could be octal, decimal or hex; make the dump with `od -Ax`".into()),
        }
    }

    /// Reads hex up to the column of characters, which may look like hex too.
    fn hex_row(self, rest: &str, format: Option<Format>) -> Result<Vec<u8>, String> {
        let mut columns = rest.trim_start().split("  ");
        let mut groups = Vec::from_iter(columns.next().unwrap_or_default().split_whitespace());
        if format == Some(Format::Swapped) {
            // `xxd -e` has four words on a line, and pads a short one on the left.
            groups = rest.get(..36).unwrap_or(rest).split_whitespace().collect();
        } else if !self.has_colon && groups.len() == 8 {
            let second_half = columns.next().filter(|half| !half.starts_with([' ', '|']));
            groups.extend(second_half.unwrap_or_default().split_whitespace());
        } else if format != Some(Format::Hex) && self.has_colon && is_wide(rest) {
            let fix = "pass --format swapped for `xxd -e`, or else --format hex";
            return Err(format!("groups of more than two bytes could be in either order; {fix}"));
        }
        let mut bytes = Vec::new();
        for group in groups {
            let start = bytes.len();
            push_hex(group, &mut bytes)?;
            bytes
                .get_mut(start..)
                .filter(|_| format == Some(Format::Swapped))
                .into_iter()
                .for_each(<[u8]>::reverse);
        }
        Ok(bytes)
    }
}

/// Whether the first group has room for more than two bytes.
fn is_wide(rest: &str) -> bool {
    pitch(rest) > "  0000".len()
}

/// Where the first cell ends. Cells are aligned on the right.
fn pitch(cells: &str) -> usize {
    let first = cells.split_whitespace().next().unwrap_or_default();
    cells.len() - cells.trim_start().len() + first.len()
}

impl Cell {
    /// Hex and octal are padded with zeros, and decimal mostly with spaces.
    fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone, format: Option<Format>) -> Result<Self, String> {
        let cells = rows.clone().flat_map(str::split_whitespace);
        let all_have = |digits| cells.clone().all(|cell| cell.len() == digits && !cell.starts_with('-'));
        let (size, radix) = match rows.map(pitch).next().unwrap_or(0) {
            3 => (1, 16),
            4 if format == Some(Format::Octal) => (1, 8),
            4 if format == Some(Format::Decimal) => (1, 10),
            4 if cells.clone().any(|cell| cell.parse::<u16>().is_err()) => {
                return Err("this is a dump of characters; make it with `od -t x1` or `hexdump -C`".into());
            }
            4 if !all_have(3) => (1, 10),
            4 if cells.clone().any(|cell| cell.starts_with(['0', '3'])) => (1, 8),
            4 => return Err("the bytes could be octal or decimal; pass --format octal or decimal".into()),
            5 | 8 if all_have(4) => (2, 16),
            7 | 8 if all_have(6) => (2, 8),
            5 => (1, 10),
            6..=8 => (2, 10),
            9 => (4, 16),
            17 => (8, 16),
            _ => return Err("the dump's cells are of an unknown kind; make it with `od -t x1`".into()),
        };
        Ok(Self { size, radix })
    }

    fn row(self, cells: &str) -> Result<Vec<u8>, String> {
        let (mut bytes, end) = (Vec::new(), 1_i128 << (self.size * 8));
        for cell in cells.split_whitespace() {
            let number =
                i128::from_str_radix(cell, self.radix).ok().filter(|number| (-end / 2..end).contains(number));
            let number =
                number.ok_or_else(|| format!("{} doesn't fit the dump's other cells", quoted(cell)))?;
            bytes.extend(number.to_le_bytes().iter().take(self.size));
        }
        Ok(bytes)
    }
}

/// The bytes of all rows, if their offsets are right in this radix. A `*` repeats the row before it up to the next
/// offset, and the last offset cuts off what pads a cell of `size` bytes.
fn join(rows: &[(&str, Vec<u8>)], radix: u32, size: usize) -> Result<Option<Vec<u8>>, String> {
    let (mut bytes, mut first, mut last, mut repeats) = (Vec::new(), None, &[][..], false);
    for (offset, row) in rows {
        if *offset == "*" {
            repeats = !last.is_empty();
            continue;
        }
        let offset = usize::from_str_radix(offset, radix).ok();
        let Some(len) = offset.and_then(|offset| offset.checked_sub(*first.get_or_insert(offset))) else {
            return Ok(None);
        };
        if std::mem::take(&mut repeats) {
            if len > MAX_BYTES {
                return Err(too_long("dump"));
            }
            bytes.extend(last.repeat(len.saturating_sub(bytes.len()).div_ceil(last.len())));
        }
        let padding = if row.is_empty() { 0..size } else { 0..1 };
        if !bytes.len().checked_sub(len).is_some_and(|extra| padding.contains(&extra)) {
            return Ok(None);
        }
        bytes.truncate(len);
        bytes.extend(row);
        last = row;
    }
    Ok(Some(bytes))
}
