//! Sizes that are known only after their value, and lengths that are more than a plain number.

use core::marker::PhantomData;

use super::int::{IntCodec, number, out_of_range};
use super::length::over_max;
use super::varint::Excess;
use super::{DecodeAs, EncodeAs, Int, Integer, Order, in_place};
use crate::schema::number::{LengthHooks, LengthRules};
use crate::schema::{Number, NumberForm, Short};
use crate::write::{cursor, slices};
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// Writes whatever `write` writes, behind its length in bytes.
#[inline]
pub(crate) fn write_sized<'a, I: Int, O: Order>(
    writer: &mut Writer<'a>,
    write: impl FnOnce(&mut Writer<'a>) -> Result<()>,
) -> Result<()> {
    let start = writer.position();
    writer.cursor.put_prefix(&[0; 8], I::MIN_BYTES);
    write(writer)?;
    let len = writer.position() - start - I::MIN_BYTES;
    let (form, rules) = const { (number::<I, O>(), I::NUMBER.rules()) };
    let Some(prefix) =
        form.shortest_bytes_of(len.to_i128() + i128::from(rules.plus)).filter(|_| len <= rules.max)
    else {
        return cursor::in_registers(writer, |writer| finish_long_size::<I, O>(start, len, writer));
    };
    writer.overwrite(start, prefix.as_slice());
    Ok(())
}

/// Writes a size that may need more than the gap which was left for it at `start`.
#[inline(never)]
fn finish_long_size<I: Int, O: Order>(start: usize, len: usize, writer: &mut Writer<'_>) -> Result<()> {
    let prefix = I::int_bytes::<O>(len.to_i128(), writer).map_err(|error| error.at(start))?;
    writer.cursor.put_prefix(&[0; 16], prefix.len() - I::MIN_BYTES);
    if let Some(written) = writer.cursor.written_from(start) {
        written.copy_within(I::MIN_BYTES..I::MIN_BYTES + len, prefix.len());
    }
    writer.overwrite(start, prefix.as_slice());
    writer.any_layout(|layout| layout.shift(start + I::MIN_BYTES, prefix.len() - I::MIN_BYTES));
    Ok(())
}

/// `len(INT, plus = N)` and `sized(INT, plus = N, max = N)`: a length of at most `MAX`, written as an `I` that is
/// `PLUS` greater.
#[derive(Debug)]
pub struct Adjusted<I, const PLUS: i64, const MAX: usize>(PhantomData<I>);

impl<I: Int, const PLUS: i64, const MAX: usize> Int for Adjusted<I, PLUS, MAX> {}

impl<I: Int, const PLUS: i64, const MAX: usize> Adjusted<I, PLUS, MAX> {
    const RULES: &'static LengthRules = &LengthRules { plus: PLUS, max: MAX, ..*I::NUMBER.rules() };

    #[inline]
    fn written<O: Order>(len: usize) -> Result<i128> {
        if len > MAX {
            return Err(over_max(len, MAX));
        }
        let written = len.to_i128() + i128::from(PLUS);
        if I::NUMBER.holds(written) { Ok(written) } else { Err(unwritable(len, number::<Self, O>())) }
    }
}

#[cold]
fn unwritable(len: usize, form: Number) -> Error {
    Error::new(ErrorKind::OutOfRange, format_args!("the length {len} doesn't fit in {form}"))
}

impl<I: Int, const PLUS: i64, const MAX: usize> IntCodec for Adjusted<I, PLUS, MAX> {
    const NUMBER: Number = Number { as_length: Some(Self::RULES), ..I::NUMBER };
    const MIN_BYTES: usize = I::MIN_BYTES;

    #[inline]
    fn take_int<'de, O: Order>(input: &'de [u8], reader: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        let (written, rest) = I::take_int::<O>(input, reader)?;
        Some((written - i128::from(PLUS), rest)).filter(|&(len, _)| len <= MAX.to_i128())
    }

    #[inline]
    fn read_int<O: Order>(_: Excess, reader: &mut Reader<'_>) -> Result<i128> {
        #[cold]
        fn too_small(written: i128, plus: i64) -> Error {
            let message = format_args!("the length is written as {written}, but cannot be less than {plus}");
            Error::new(ErrorKind::OutOfRange, message)
        }

        let (start, written) = (reader.position(), I::read_int::<O>(Excess::Refuse, reader)?);
        match written - i128::from(PLUS) {
            ..0 => Err(too_small(written, PLUS).at(start)),
            len if len > MAX.to_i128() => Err(over_max(len.try_into().unwrap_or(usize::MAX), MAX).at(start)),
            len => Ok(len),
        }
    }

    #[inline]
    fn write_int<O: Order>(value: i128, writer: &mut Writer<'_>) -> Result<()> {
        I::write_int::<O>(Self::written::<O>(to_len(value)?)?, writer)
    }

    #[inline]
    fn int_bytes<O: Order>(value: i128, writer: &Writer<'_>) -> Result<Short> {
        I::int_bytes::<O>(Self::written::<O>(to_len(value)?)?, writer)
    }
}

#[inline]
fn to_len(value: i128) -> Result<usize> {
    value.try_into().map_err(|_| out_of_range("the length", value, "usize"))
}

/// `len(with = E)` and `sized(with = E)`: a length in an encoding of your own for `usize`, of 1 to 16 bytes.
///
/// It goes wherever an [`Int`] does, so what follows it has the limits, the errors and the dumps of a built-in length.
#[derive(Debug)]
pub struct LengthWith<E>(PhantomData<E>);

impl<E: EncodeAs<usize> + for<'de> DecodeAs<'de, usize>> Int for LengthWith<E> {}

impl<E: EncodeAs<usize> + for<'de> DecodeAs<'de, usize>> LengthWith<E> {
    const RULES: &'static LengthRules = &LengthRules {
        codec: Some(LengthHooks {
            type_name: core::any::type_name::<E>,
            read: |reader| E::decode(reader),
            write: E::encode,
        }),
        ..LengthRules::PLAIN
    };
}

impl<E: EncodeAs<usize> + for<'de> DecodeAs<'de, usize>> IntCodec for LengthWith<E> {
    const NUMBER: Number =
        Number { as_length: Some(Self::RULES), ..Number::new(usize::BITS, false, NumberForm::Custom) };
    const MIN_BYTES: usize = 1;

    #[inline]
    fn take_int<'de, O: Order>(input: &'de [u8], reader: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        let mut len = 0;
        in_place::exactly(&mut len, input, reader, |reader| Self::read_int::<O>(Excess::Refuse, reader))
            .map(|rest| (len, rest))
    }

    #[inline]
    fn read_int<O: Order>(_: Excess, reader: &mut Reader<'_>) -> Result<i128> {
        reader.self_delimited(E::decode).map(Integer::to_i128)
    }

    #[inline]
    fn write_int<O: Order>(value: i128, writer: &mut Writer<'_>) -> Result<()> {
        E::encode(&to_len(value)?, writer)
    }

    fn int_bytes<O: Order>(value: i128, writer: &Writer<'_>) -> Result<Short> {
        let mut bytes = [0; 16];
        match slices::write_short(&mut bytes, writer.cursor.output.settings, |writer| {
            Self::write_int::<O>(value, writer)
        })? {
            width @ 1..=16 => Ok(Short::new(u128::from_le_bytes(bytes), width)),
            width => {
                Err(Error::new(ErrorKind::Invalid, format_args!("a size takes {width} bytes, not 1 to 16")))
            }
        }
    }
}
