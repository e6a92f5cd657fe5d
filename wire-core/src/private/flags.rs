//! `flags(INT)`, on a `bitflags` type.

use alloc::vec::Vec;

pub use bitflags::Flags;

use super::fields::{Site, place};
use crate::encoding::int::narrow;
use crate::encoding::{Int, Integer};
use crate::{ErrorKind, Reader, Result, Writer};

#[inline]
pub fn write_flags<I: Int, F: Flags<Bits: Integer>>(
    flags: &F,
    writer: &mut Writer<'_>,
    site: Site,
) -> Result<()> {
    I::write_int(flags.bits().to_i128(), writer).map_err(|error| error.within(site))
}

#[inline]
pub fn read_flags<I: Int, F: Flags<Bits: Integer>>(reader: &mut Reader<'_>, site: Site) -> Result<F> {
    let start = reader.position();
    let read = I::read_int(reader).and_then(narrow::<F::Bits>).and_then(|bits| {
        let unknown = (bits & !F::all().bits()).to_i128();
        if unknown != 0 {
            reader.tolerate(
                start,
                ErrorKind::UnknownValue,
                format_args!("unknown flag bits {unknown:#x}"),
            )?;
        }
        Ok(F::from_bits_retain(bits))
    });
    read.map_err(|error| place(error, start, site))
}

#[must_use]
pub fn named_flags<F: Flags<Bits: Integer>>() -> Vec<(&'static str, i128)> {
    F::FLAGS
        .iter()
        .filter(|flag| flag.is_named())
        .map(|flag| (flag.name(), flag.value().bits().to_i128()))
        .collect()
}
