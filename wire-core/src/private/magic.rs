//! Constants that are written and checked.

use core::fmt::Display;

use super::fields::{Site, place};
use crate::encoding::DecodeAs;
use crate::error::Quoted;
use crate::{Error, ErrorKind, Reader, Result};

#[cold]
fn mismatch(expected: impl Display, found: impl Display, start: usize, site: Site) -> Error {
    place(
        Error::new(ErrorKind::BadMagic, format_args!("expected the constant {expected}, found {found}")),
        start,
        site,
    )
}

#[inline]
pub fn expect_number<'de, E: DecodeAs<'de, T>, T: PartialEq + Display>(
    expected: T,
    reader: &mut Reader<'de>,
    site: Site,
) -> Result<()> {
    let start = reader.position();
    match E::decode(reader) {
        Ok(found) if found == expected => Ok(()),
        Ok(found) => Err(mismatch(expected, found, start, site)),
        Err(error) => Err(place(error, start, site)),
    }
}

#[inline]
pub fn expect_bytes(expected: &[u8], reader: &mut Reader<'_>, site: Site) -> Result<()> {
    let start = reader.position();
    match reader.read_bytes(expected.len()) {
        Ok(found) if found == expected => Ok(()),
        Ok(found) => Err(mismatch(Quoted(expected), Quoted(found), start, site)),
        Err(error) => Err(place(error, start, site)),
    }
}

pub fn expect_name<'de, E: DecodeAs<'de, &'de [u8]>>(
    expected: &str,
    ignore_case: bool,
    reader: &mut Reader<'de>,
    site: Site,
) -> Result<()> {
    let (start, expected) = (reader.position(), expected.as_bytes());
    match E::decode(reader) {
        Ok(found) if found == expected => Ok(()),
        Ok(found) if ignore_case && found.eq_ignore_ascii_case(expected) => {
            other_case(found, reader, start, site)
        }
        Ok(found) => Err(mismatch(Quoted(expected), Quoted(found), start, site)),
        Err(error) => Err(place(error, start, site)),
    }
}

pub(super) fn other_case(found: &[u8], reader: &Reader<'_>, start: usize, site: Site) -> Result<()> {
    let name = Quoted(found);
    let message = format_args!("the name {name} is in another letter case");
    reader.tolerate(start, ErrorKind::NotCanonical, message).map_err(|error| error.within(site))
}
