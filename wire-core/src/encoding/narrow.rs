//! Integers of a width that Rust has no type for.

use super::Order;
use super::int::{IntEncoding, Integer};
use super::number::Endian;
use super::varint::Excess;
use crate::schema::{Number, NumberForm};
use crate::{Reader, Result, Writer};

/// An integer of `BYTES` bytes, up to 8. Name it through [`U24`] and the like.
#[derive(Clone, Copy, Debug)]
pub struct Narrow<const BYTES: usize, const SIGNED: bool>(i128);

macro_rules! widths {
    ($($name:ident $form:literal $bytes:literal $signed:literal,)*) => {$(
        #[doc = concat!("The width of `", $form, "`: `", $form, "be` is [`As`](super::As)`<", stringify!($name), ", Be>`.")]
        pub type $name = Narrow<$bytes, $signed>;
    )*};
}
widths! {
    U24 "u24" 3 false, U40 "u40" 5 false, U48 "u48" 6 false, U56 "u56" 7 false,
    I24 "i24" 3 true, I40 "i40" 5 true, I48 "i48" 6 true, I56 "i56" 7 true,
}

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
        (5, false) => "40 bits",
        (6, false) => "48 bits",
        (7, false) => "56 bits",
        (3, true) => "24 signed bits",
        (5, true) => "40 signed bits",
        (6, true) => "48 signed bits",
        (7, true) => "56 signed bits",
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

impl<const BYTES: usize, const SIGNED: bool, E: Endian> IntEncoding<Narrow<BYTES, SIGNED>> for E {
    const FORM: Option<NumberForm> = E::FORM;
    const BYTES: Option<usize> = Some(BYTES);

    #[inline]
    fn take<O: Order>(input: &[u8]) -> Option<(Narrow<BYTES, SIGNED>, &[u8])> {
        input.split_first_chunk().map(|(bytes, rest)| (Narrow::from_bytes(*bytes, E::is_big::<O>()), rest))
    }

    #[inline]
    fn read<O: Order>(_: Excess, reader: &mut Reader<'_>) -> Result<Narrow<BYTES, SIGNED>> {
        Ok(Narrow::from_bytes(reader.read_array()?, E::is_big::<O>()))
    }

    #[inline]
    fn write<O: Order>(value: Narrow<BYTES, SIGNED>, writer: &mut Writer<'_>) {
        writer.write_array(value.to_bytes(E::is_big::<O>()));
    }
}
