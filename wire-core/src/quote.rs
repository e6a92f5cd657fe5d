//! Shows strings and constants, in errors, dumps and JSON.

use core::fmt::{self, Display, Write};

/// Prints a string in quotes, escaped so that nothing in it can move the cursor, or hide or reorder the text around
/// it.
#[derive(Clone, Copy)]
pub(crate) enum Quoted<'a> {
    /// Text, as a JSON string.
    Whole(&'a str),
    /// The same, cut short so that a message is safe to log.
    #[cfg(feature = "inspect")]
    Short(&'a str),
    /// Bytes that need not be text, also cut short. Any that isn't printable ASCII shows as `\xa7`.
    Bytes(&'a [u8]),
}

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(text) => write_whole(text, f),
            #[cfg(feature = "inspect")]
            Self::Short(text) => quote(text.chars(), 80, escape, f),
            Self::Bytes(bytes) => quote(bytes.iter(), 64, |byte, f| byte.escape_ascii().fmt(f), f),
        }
    }
}

/// Writes [`Quoted::Whole`].
#[inline]
pub(crate) fn write_whole<W: Write>(text: &str, out: &mut W) -> fmt::Result {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
    if !text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return quote(text.chars(), usize::MAX, escape, out);
    }
    out.write_char('"')?;
    out.write_str(text)?;
    out.write_char('"')
}

fn quote<T, W: Write>(
    mut units: impl Iterator<Item = T>,
    max: usize,
    escape: impl Fn(T, &mut W) -> fmt::Result,
    f: &mut W,
) -> fmt::Result {
    f.write_char('"')?;
    units.by_ref().take(max).try_for_each(|unit| escape(unit, f))?;
    f.write_str(if units.next().is_some() { "\"..." } else { "\"" })
}

fn escape(char: char, f: &mut impl Write) -> fmt::Result {
    match char {
        '"' => f.write_str("\\\""),
        '\\' => f.write_str("\\\\"),
        '\n' => f.write_str("\\n"),
        '\r' => f.write_str("\\r"),
        '\t' => f.write_str("\\t"),
        '\0'..='\x1f'
        | '\x7f'..='\u{9f}'
        | '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => write!(f, "\\u{:04x}", u32::from(char)),
        _ => f.write_char(char),
    }
}

/// Prints a number as a constant was written in the source: in decimal, or in hex with at least so many digits.
pub(crate) struct Numeral {
    pub(crate) number: i128,
    pub(crate) hex_digits: u8,
}

impl Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.number < 0 { "-" } else { "" };
        match usize::from(self.hex_digits) {
            0 => self.number.fmt(f),
            digits => write!(f, "{sign}0x{:0digits$x}", self.number.unsigned_abs()),
        }
    }
}

/// The value of a checksum or a computed field. It prints in hex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sum {
    Int(i128),
    Bytes(alloc::vec::Vec<u8>),
}

impl Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => Numeral { number: *number, hex_digits: 2 }.fmt(f),
            Self::Bytes(bytes) => bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}")),
        }
    }
}
