//! One call for each field. A `site` is `Type.field`, for errors and traces.

use core::fmt::Display;

use crate::encoding::int::narrow;
use crate::encoding::{DecodeAs, EncodeAs, Integer};
use crate::trace::traced;
use crate::{Error, ErrorKind, Reader, Result, Version, VersionRange, Writer};

pub type Site = &'static str;

#[cold]
#[inline(never)]
pub(super) fn place(error: Error, offset: usize, site: Site) -> Error {
    error.at(offset).within(site)
}

pub fn read<'de, E: DecodeAs<'de, T>, T>(reader: &mut Reader<'de>, site: Site) -> Result<T> {
    match traced!(reader, crate::error::Step::Site(site), E::decode(reader)) {
        Ok(value) => Ok(value),
        Err(error) => Err(place(error, reader.position(), site)),
    }
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<E: EncodeAs<T>, T>(value: &T, writer: &mut Writer<'_>, site: Site) -> Result<()> {
    match E::encode(value, writer) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.within(site)),
    }
}

#[must_use]
pub const fn min_size<'de, E: DecodeAs<'de, T>, T>() -> usize {
    E::MIN_SIZE
}

#[inline]
pub fn require_version(version: Option<Version>, site: Site) -> Result<Version> {
    #[cold]
    fn missing(site: Site) -> Error {
        let message = "the type differs between versions, and none was given; use `Config::with_version`";
        Error::new(ErrorKind::VersionRequired, message).within(site)
    }

    version.ok_or_else(|| missing(site))
}

/// Turns the value of `since` or `until`, a number or a `Version`, into a `Version` in a constant.
#[derive(Debug)]
pub struct Bound<T>(pub T);

impl Bound<u32> {
    #[must_use]
    pub const fn version(self) -> Version {
        Version::new(self.0)
    }
}

impl Bound<Version> {
    #[must_use]
    pub const fn version(self) -> Version {
        self.0
    }
}

/// What a `Bound` of any other type finds in place of those methods, so that the error says what to do.
pub trait OtherBound<T>: Sized {
    fn version(self) -> Version
    where
        T: IsVersion,
    {
        Version::new(0)
    }
}

impl<T> OtherBound<T> for Bound<T> {}

#[diagnostic::on_unimplemented(
    message = "`since` and `until` take a `u32` or a `wire_core::Version`, not `{Self}`",
    label = "not a version number",
    note = "write the number, as in `since = 2193`, or convert the value with a `const fn`, such as `.to_wire()`"
)]
pub trait IsVersion {}

/// The value of a `count` expression.
#[diagnostic::on_unimplemented(
    message = "`count` must be an integer, not `{Self}`",
    label = "not an integer"
)]
pub trait Count {
    fn count(self) -> Result<usize>;
}

macro_rules! counts {
    ($($ty:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Count for $ty {
            #[inline]
            fn count(self) -> Result<usize> {
                narrow(self.to_i128())
            }
        }
    )*};
}
counts!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

#[diagnostic::do_not_recommend]
impl<T: Count + Copy> Count for &T {
    #[inline]
    fn count(self) -> Result<usize> {
        (*self).count()
    }
}

/// Checked arithmetic, for a count that could overflow.
#[diagnostic::do_not_recommend]
impl<T: Count> Count for Option<T> {
    #[inline]
    fn count(self) -> Result<usize> {
        self.map_or_else(|| Err(Error::new(ErrorKind::OutOfRange, "the `count` overflows")), T::count)
    }
}

#[inline]
pub fn give_read_count(count: Result<usize>, reader: &mut Reader<'_>, site: Site) -> Result<()> {
    reader.given_count = count.map_err(|error| place(error, reader.position(), site))?;
    Ok(())
}

#[inline]
pub fn give_write_count(count: Result<usize>, writer: &mut Writer<'_>, site: Site) -> Result<()> {
    writer.cursor.output.given_count.set(count.map_err(|error| error.within(site))?);
    Ok(())
}

/// For a value that its version has no place for.
#[cold]
#[must_use]
pub fn not_in_version(version: Version, versions: &[VersionRange], site: Site) -> Error {
    let name = site.split_once('.').map_or(site, |(_, name)| name);
    let ranges = versions.iter().map(alloc::string::ToString::to_string).collect::<alloc::vec::Vec<_>>();
    let message = format_args!("version {version} lacks `{name}`, which exists {}", ranges.join(" and "));
    Error::new(ErrorKind::NotInVersion, message).within(site)
}

/// For a value that its `when` leaves out.
#[cold]
#[must_use]
pub fn not_written(condition: &str, site: Site) -> Error {
    let message = format_args!("the field has a value, but is written only when `{condition}`");
    Error::new(ErrorKind::Invalid, message).within(site)
}

#[inline]
pub fn validated<E: Display>(verdict: Result<(), E>, start: usize, site: Site) -> Result<()> {
    verdict.map_err(|reason| place(Error::new(ErrorKind::Invalid, reason), start, site))
}

/// Makes room for so many small fields at once, so that the compiler can drop the check before each.
#[inline]
pub fn reserve_for<const FIELDS: usize>(writer: &mut Writer<'_>) {
    writer.cursor.reserve(const { if FIELDS < 32 { 8 * FIELDS + 16 } else { 272 } });
}
