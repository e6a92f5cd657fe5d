//! Numbers in a form that is known only at run time.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::{Value, ValueError};
use crate::encoding::{VarInt, VarUint, VarUintSigned};
use crate::schema::{Number, NumberForm};
use crate::{Config, Error, ErrorKind, Reader, Result};

const QUIET_NAN_32: u64 = 0x7fc0_0000;
const QUIET_NAN_64: u64 = 0x7ff8_0000_0000_0000;

fn read_fixed(form: Number, reader: &mut Reader<'_>) -> Result<u128> {
    let bytes = reader.read_bytes(form.bits as usize / 8)?.iter();
    let push = |bits: u128, byte: &u8| bits << 8 | u128::from(*byte);
    Ok(if form.form == NumberForm::LittleEndian { bytes.rfold(0, push) } else { bytes.fold(0, push) })
}

fn write_fixed(form: Number, bits: u128, out: &mut Vec<u8>) {
    let bytes = bits.to_le_bytes().into_iter().take(form.bits as usize / 8);
    if form.form == NumberForm::BigEndian { out.extend(bytes.rev()) } else { out.extend(bytes) }
}

/// Reads a tag, a length or flags, none of which is wider than 64 bits. It isn't for a bit field.
pub(crate) fn read_int(form: Number, reader: &mut Reader<'_>) -> Result<i128> {
    if let Some(codec) = form.rules().codec {
        return (codec.read)(reader).map(|len| len as i128);
    }
    Ok(match (form.form, form.signed, form.bits) {
        (NumberForm::TwosComplement, _, 32) => reader.read_as::<VarUintSigned, i32>()?.into(),
        (NumberForm::TwosComplement, ..) => reader.read_as::<VarUintSigned, i64>()?.into(),
        (NumberForm::Variable, false, 16) => reader.read_as::<VarUint, u16>()?.into(),
        (NumberForm::Variable, false, 32) => reader.read_as::<VarUint, u32>()?.into(),
        (NumberForm::Variable, false, _) => reader.read_as::<VarUint, u64>()?.into(),
        (NumberForm::Variable, true, 16) => reader.read_as::<VarInt, i16>()?.into(),
        (NumberForm::Variable, true, 32) => reader.read_as::<VarInt, i32>()?.into(),
        (NumberForm::Variable, true, _) => reader.read_as::<VarInt, i64>()?.into(),
        (_, false, _) => read_fixed(form, reader)?.cast_signed(),
        (_, true, bits) => read_fixed(form, reader)?.cast_signed() << (128 - bits) >> (128 - bits),
    })
}

pub(crate) fn read_len(form: Number, reader: &mut Reader<'_>) -> Result<usize> {
    let len = read_int(form, reader)? - i128::from(form.plus());
    usize::try_from(len).map_err(|_| Error::new(ErrorKind::OutOfRange, format_args!("the length is {len}")))
}

/// The value of what [`read_int`] returned, which for a large `u128` has wrapped.
pub(crate) fn integer(form: Number, number: i128) -> Value {
    match number {
        ..0 if !form.signed => Value::Text(number.cast_unsigned().to_string().into()),
        _ => Value::Int(number),
    }
}

pub(crate) fn check_fits(form: Number, number: i128) -> Result<(), ValueError> {
    if form.holds(number) {
        return Ok(());
    }
    let (min, max) = form.extremes();
    let message = format_args!("{number} is out of range for {form}, which holds {min} to {max}");
    Err(ValueError::new(ErrorKind::OutOfRange, message))
}

/// It isn't for a bit field.
pub(crate) fn write_int(
    form: Number,
    number: i128,
    config: &Config,
    out: &mut Vec<u8>,
) -> Result<(), ValueError> {
    check_fits(form, number)?;
    if let (Some(codec), Ok(len)) = (form.rules().codec, usize::try_from(number)) {
        return Ok(config.write(out, |writer| (codec.write)(&len, writer))?);
    }
    if let Some(bytes) = form.bytes_of(number) {
        out.extend_from_slice(bytes.as_slice());
    }
    Ok(())
}

pub(crate) fn write_len(
    form: Number,
    len: usize,
    config: &Config,
    out: &mut Vec<u8>,
) -> Result<(), ValueError> {
    let written = len as i128 + i128::from(form.plus());
    if !form.holds(written) {
        return Err(ValueError::new(
            ErrorKind::OutOfRange,
            format_args!("the length {len} doesn't fit in {form}"),
        ));
    }
    write_int(form, written, config, out)
}

/// Writes a `u128` that is given as digits, since it may not fit an `i128`. Returns whether it is one.
pub(crate) fn write_wide(form: Number, value: &Value, out: &mut Vec<u8>) -> bool {
    let number = if let (128, false, Value::Text(digits)) = (form.bits, form.signed, value) {
        digits.parse().ok()
    } else {
        None
    };
    number.map(|number| write_fixed(form, number, out)).is_some()
}

pub(crate) fn read_float(form: Number, reader: &mut Reader<'_>) -> Result<Value> {
    let bits = read_fixed(form, reader)?;
    Ok(match form.bits {
        32 => from_f32(f32::from_bits((bits & 0xffff_ffff) as u32)),
        _ => from_f64(f64::from_bits((bits & 0xffff_ffff_ffff_ffff) as u64)),
    })
}

fn nan(bits: u64, quiet: u64) -> Value {
    Value::Text(if bits == quiet { "NaN".into() } else { format!("NaN:{bits:#x}").into() })
}

pub(super) fn from_f64(float: f64) -> Value {
    match float {
        f64::INFINITY => Value::Text("Infinity".into()),
        f64::NEG_INFINITY => Value::Text("-Infinity".into()),
        _ if float.is_nan() => nan(float.to_bits(), QUIET_NAN_64),
        _ => Value::Float(float),
    }
}

fn from_f32(float: f32) -> Value {
    if float.is_nan() {
        return nan(float.to_bits().into(), QUIET_NAN_32);
    }
    // JSON parsers round to a double first, and rounding twice can end on a neighbour.
    let short = zmij::Buffer::new().format(float).parse().ok();
    let short = short.filter(|&short| narrow(short).to_bits() == float.to_bits());
    from_f64(short.unwrap_or(float.into()))
}

#[allow(clippy::cast_possible_truncation, reason = "rounding is the purpose")]
fn narrow(float: f64) -> f32 {
    float as f32
}

#[allow(clippy::cast_precision_loss, reason = "a float field takes the nearest float")]
pub(crate) fn write_float(form: Number, value: &Value, out: &mut Vec<u8>) -> Result<(), ValueError> {
    let is_single = form.bits == 32;
    let of_number = |float: f64| match narrow(float) {
        _ if !is_single => Ok(float.to_bits()),
        single if single.is_finite() == float.is_finite() => Ok(single.to_bits().into()),
        _ => Err(ValueError::new(ErrorKind::OutOfRange, format_args!("{value} is out of range for a float"))),
    };
    let is_nan = |&bits: &u64| match is_single {
        true => u32::try_from(bits).is_ok_and(|bits| f32::from_bits(bits).is_nan()),
        false => f64::from_bits(bits).is_nan(),
    };
    let mismatch = || ValueError::expected(r#"a number, "Infinity", "-Infinity" or "NaN""#, value);
    let bits = match value {
        Value::Float(float) => of_number(*float)?,
        Value::Int(number) => of_number(*number as f64)?,
        Value::Text(text) => match text.as_ref() {
            "Infinity" => of_number(f64::INFINITY)?,
            "-Infinity" => of_number(f64::NEG_INFINITY)?,
            "NaN" if is_single => QUIET_NAN_32,
            "NaN" => QUIET_NAN_64,
            other => {
                let bits = other.strip_prefix("NaN:0x").and_then(|hex| u64::from_str_radix(hex, 16).ok());
                bits.filter(is_nan).ok_or_else(mismatch)?
            }
        },
        _ => return Err(mismatch()),
    };
    write_fixed(form, bits.into(), out);
    Ok(())
}
