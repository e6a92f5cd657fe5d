//! Integers of a width that Rust has no type for.

use super::int::{IntEncoding, Integer};
use super::{Be, DecodeAs, EncodeAs, Le};
use crate::schema::{Number, NumberForm};
use crate::{Reader, Result, Writer};

/// An integer of `BYTES` bytes, up to 8. Name it through [`U24`] or [`I24`].
#[derive(Clone, Copy, Debug)]
pub struct Narrow<const BYTES: usize, const SIGNED: bool>(i128);

/// The width of `u24`, for [`As`](super::As): `u24be` is `As<U24, Be>`.
pub type U24 = Narrow<3, false>;

/// The width of `i24`, for [`As`](super::As).
pub type I24 = Narrow<3, true>;

/// The order of `oneof(tag = [u8; N])`. It is that of [`Be`], but the number shows as its bytes.
#[derive(Debug)]
pub enum AsWritten {}

impl<const BYTES: usize, const SIGNED: bool> TryFrom<i128> for Narrow<BYTES, SIGNED> {
    type Error = ();

    #[inline]
    fn try_from(value: i128) -> Result<Self, ()> {
        if Number::new(Self::WIDTH, SIGNED, NumberForm::BigEndian).holds(value) {
            Ok(Self(value))
        } else {
            Err(())
        }
    }
}

impl<const BYTES: usize, const SIGNED: bool> Integer for Narrow<BYTES, SIGNED> {
    const NAME: &'static str = match (BYTES, SIGNED) {
        (3, false) => "24 bits",
        (3, true) => "24 signed bits",
        _ => "the bytes of the tag",
    };
    #[allow(clippy::cast_possible_truncation, reason = "there are at most 8 bytes")]
    const WIDTH: u32 = 8 * BYTES as u32;
    const SIGNED: bool = SIGNED;

    #[inline]
    fn to_i128(self) -> i128 {
        self.0
    }
}

impl<const BYTES: usize, const SIGNED: bool> Narrow<BYTES, SIGNED> {
    #[inline]
    pub(crate) fn from_bytes(mut bytes: [u8; BYTES], is_big: bool) -> Self {
        if !is_big {
            bytes.reverse();
        }
        let bits = bytes.into_iter().fold(0, |bits, byte| bits << 8 | i128::from(byte));
        Self(if SIGNED { bits << (128 - Self::WIDTH) >> (128 - Self::WIDTH) } else { bits })
    }

    #[inline]
    pub(crate) fn to_bytes(self, is_big: bool) -> [u8; BYTES] {
        let byte = |index: usize| if is_big { BYTES - 1 - index } else { index };
        core::array::from_fn(|index| (self.0.cast_unsigned() >> (8 * byte(index)) & 0xff) as u8)
    }
}

macro_rules! orders {
    ($($encoding:ident: $form:ident, $is_big:literal;)*) => {$(
        impl<const BYTES: usize, const SIGNED: bool> EncodeAs<Narrow<BYTES, SIGNED>> for $encoding {
            #[inline]
            fn encode(value: &Narrow<BYTES, SIGNED>, writer: &mut Writer<'_>) -> Result<()> {
                writer.write_array(value.to_bytes($is_big));
                Ok(())
            }
        }

        impl<const BYTES: usize, const SIGNED: bool> DecodeAs<'_, Narrow<BYTES, SIGNED>> for $encoding {
            const MIN_SIZE: usize = BYTES;
            const __IS_FIXED: bool = true;

            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Result<Narrow<BYTES, SIGNED>> {
                Ok(Narrow::from_bytes(reader.read_array()?, $is_big))
            }
        }

        impl<const BYTES: usize, const SIGNED: bool> IntEncoding<Narrow<BYTES, SIGNED>> for $encoding {
            const FORM: NumberForm = NumberForm::$form;

            #[inline]
            fn take(input: &[u8]) -> Option<(Narrow<BYTES, SIGNED>, &[u8])> {
                input.split_first_chunk().map(|(bytes, rest)| (Narrow::from_bytes(*bytes, $is_big), rest))
            }
        }
    )*};
}
orders! {
    Le: LittleEndian, false;
    Be: BigEndian, true;
    AsWritten: Bytes, true;
}
