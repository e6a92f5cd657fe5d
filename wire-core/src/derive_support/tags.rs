//! Matching and keeping the tags of enums.

use core::fmt::Display;

use super::constant::other_case;
use super::read::place;
use crate::encoding::int::narrow;
use crate::encoding::narrow::Narrow;
use crate::encoding::{Int, Integer};
use crate::error::Site;
use crate::quote::Quoted;
use crate::schema::bounds::TagRanges;
use crate::schema::{Literal, Number, NumberForm};
use crate::{Decode, Error, ErrorKind, Reader, Result, VersionRange, Writer};

#[inline]
#[must_use]
pub fn is_name(found: &[u8], name: &str) -> bool {
    found == name.as_bytes()
}

/// The one of `names` that `found` spells in another letter case, if there is one. Each comes with whether
/// this version has it.
#[cold]
pub fn fold_case(
    found: &[u8],
    names: &[(&'static str, bool)],
    reader: &Reader<'_>,
    start: usize,
    site: Site,
) -> Result<Option<&'static [u8]>> {
    let mut names = names.iter().filter_map(|&(name, exists)| exists.then_some(name.as_bytes()));
    match names.find(|name| name.eq_ignore_ascii_case(found)) {
        Some(name) if name != found => {
            other_case(found, reader, start).map(|()| Some(name)).map_err(|error| error.within(site))
        }
        _ => Ok(None),
    }
}

#[cold]
fn unknown(tag: impl Display, reader: &Reader<'_>, start: usize, site: Site) -> Error {
    let error = match reader.version() {
        Some(version) => {
            Error::new(ErrorKind::UnknownValue, format_args!("unknown {site} tag {tag} at version {version}"))
        }
        None => Error::new(ErrorKind::UnknownValue, format_args!("unknown {site} tag {tag}")),
    };
    place(error, start, site)
}

#[cold]
#[must_use]
pub fn unknown_number(tag: i128, reader: &Reader<'_>, start: usize, site: Site) -> Error {
    unknown(tag, reader, start, site)
}

#[cold]
#[must_use]
pub fn unknown_bytes(tag: i128, len: u32, reader: &Reader<'_>, start: usize, site: Site) -> Error {
    unknown(Number::new(8 * len, false, NumberForm::Bytes).show(tag), reader, start, site)
}

/// The number of a tag that is a byte string.
#[inline]
#[must_use]
pub const fn of_bytes<const N: usize>(bytes: &[u8; N]) -> i128 {
    let (mut number, mut rest) = (0, bytes.as_slice());
    while let [byte, later @ ..] = rest {
        (number, rest) = (number << 8 | *byte as i128, later);
    }
    number
}

#[cold]
#[must_use]
pub fn unknown_name(name: &[u8], reader: &Reader<'_>, start: usize, site: Site) -> Error {
    unknown(Quoted::Bytes(name), reader, start, site)
}

/// The field of an `other` variant for numbers, or of a variant whose tag is a range.
#[diagnostic::on_unimplemented(
    message = "a variant cannot keep a number from its tag in `{Self}`",
    label = "not an integer",
    note = "give it an integer field, such as `Other(u32)`; for unknown names, write `#[wire(other(string))]`"
)]
pub trait OtherNumber: Sized {
    /// Keeps an unknown tag.
    fn keep(tag: i128, reader: &Reader<'_>, start: usize, site: Site) -> Result<Self>;
    fn from_number(tag: i128) -> Option<Self>;
    fn number(&self) -> i128;
}

#[diagnostic::do_not_recommend]
impl<T: Integer> OtherNumber for T {
    #[inline]
    fn keep(tag: i128, reader: &Reader<'_>, start: usize, site: Site) -> Result<Self> {
        match narrow(tag) {
            Ok(_) if reader.config().is_strict() => Err(unknown_number(tag, reader, start, site)),
            Ok(tag) => Ok(tag),
            Err(error) => Err(place(error, start, site)),
        }
    }

    #[inline]
    fn from_number(tag: i128) -> Option<Self> {
        tag.try_into().ok()
    }

    #[inline]
    fn number(&self) -> i128 {
        self.to_i128()
    }
}

#[diagnostic::do_not_recommend]
impl<const N: usize> OtherNumber for [u8; N] {
    #[inline]
    fn keep(tag: i128, reader: &Reader<'_>, start: usize, site: Site) -> Result<Self> {
        if reader.config().is_strict() {
            return Err(unknown_bytes(tag, Narrow::<N, false>::WIDTH / 8, reader, start, site));
        }
        in_range(tag, start, site)
    }

    #[inline]
    fn from_number(tag: i128) -> Option<Self> {
        const { assert!(matches!(N, 1..=8), "a tag has 1 to 8 bytes") };
        Narrow::<N, false>::try_from(tag).ok().map(|tag| tag.to_bytes(true))
    }

    #[inline]
    fn number(&self) -> i128 {
        of_bytes(self)
    }
}

/// Keeps a tag that lies in a variant's range.
#[inline]
pub fn in_range<T: OtherNumber>(tag: i128, start: usize, site: Site) -> Result<T> {
    T::from_number(tag).ok_or_else(|| {
        let message = format_args!("the tag {tag} doesn't fit the field that keeps it");
        place(Error::new(ErrorKind::OutOfRange, message), start, site)
    })
}

/// The error for a variant that holds a tag which isn't one of its own.
#[cold]
#[must_use]
pub fn outside_ranges(tag: i128, ranges: &[(i128, i128, VersionRange)], site: Site) -> Error {
    let message = format_args!("the tag {tag} is outside the variant's range {}", TagRanges(ranges));
    Error::new(ErrorKind::OutOfRange, message).within(site)
}

/// The error for an `other` variant that holds the tag of the variant `owner`, where either has bytes after its tag.
#[cold]
#[must_use]
pub fn taken(owner: &str, site: Site) -> Error {
    let message =
        format_args!("the tag is that of `{owner}`, so what follows it would be read as that variant");
    Error::new(ErrorKind::Invalid, message).within(site)
}

/// The field of an `other` variant, for names.
#[diagnostic::on_unimplemented(
    message = "an `other` variant cannot keep an unknown name in `{Self}`",
    label = "not a string",
    note = "give it a string field, such as `Other(String)`; for unknown numbers, write `#[wire(other(int))]`"
)]
pub trait OtherName<'de>: Sized {
    /// `input` is what the reader had left before the tag.
    fn keep(name: &[u8], input: &'de [u8], reader: &mut Reader<'de>, site: Site) -> Result<Self>;
    fn write(&self, writer: &mut Writer<'_>) -> Result<()>;
    fn name(&self) -> &str;
}

#[diagnostic::do_not_recommend]
impl<'de, T: Decode<'de> + crate::Encode + AsRef<str>> OtherName<'de> for T {
    #[cold]
    fn keep(name: &[u8], input: &'de [u8], reader: &mut Reader<'de>, site: Site) -> Result<Self> {
        reader.rest = input;
        if reader.config().is_strict() {
            return Err(unknown_name(name, reader, reader.position(), site));
        }
        T::decode(reader).map_err(|error| error.within(site))
    }

    #[cold]
    fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.encode(writer)
    }

    #[inline]
    fn name(&self) -> &str {
        self.as_ref()
    }
}

/// For an unknown number where a name is due, or the reverse.
#[cold]
#[must_use]
pub fn no_such_tag(form: &str, site: Site) -> Error {
    let message = format_args!("the value is unknown, so it has no {form} to be written as here");
    Error::new(ErrorKind::UnknownValue, message).within(site)
}

// The macro checks literal tags itself. For constants it has the compiler evaluate these.

const fn tags_clash(a: (Literal, VersionRange), b: (Literal, VersionRange), ignore_case: bool) -> bool {
    a.1.overlaps(b.1)
        && match (a.0, b.0) {
            (Literal::Int(a), Literal::Int(b)) => a == b,
            (Literal::Name(a), Literal::Name(b)) => same_name(a.as_bytes(), b.as_bytes(), ignore_case),
            _ => false,
        }
}

#[must_use]
pub const fn clashes_with_any(
    tag: (Literal, VersionRange),
    mut others: &[(Literal, VersionRange)],
    ignore_case: bool,
) -> bool {
    while let [other, rest @ ..] = others {
        if tags_clash(tag, *other, ignore_case) {
            return true;
        }
        others = rest;
    }
    false
}

/// Whether two ranges of tags share a number at some version.
#[must_use]
pub const fn overlap(a: (i128, i128, VersionRange), b: (i128, i128, VersionRange)) -> bool {
    a.0 <= b.1 && b.0 <= a.1 && a.2.overlaps(b.2)
}

const fn same_name(mut a: &[u8], mut b: &[u8], ignore_case: bool) -> bool {
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y && !(ignore_case && x.eq_ignore_ascii_case(y)) {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}

#[must_use]
pub const fn tag_fits<I: Int>(tag: i128) -> bool {
    I::NUMBER.holds(tag)
}
