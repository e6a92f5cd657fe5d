//! Encodings of the game's own, for `#[wire(with = ..)]` in packets that you define.

use uuid::Uuid;
use wire_core::encoding::{DecodeAs, EncodeAs};
use wire_core::{Reader, Result, Writer};

/// A [`Uuid`] as two little-endian `u64`s, the high half first.
#[derive(Debug)]
pub enum UuidHalves {}

impl EncodeAs<Uuid> for UuidHalves {
    #[inline]
    fn encode(uuid: &Uuid, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&uuid.as_u128().rotate_left(64))
    }
}

impl DecodeAs<'_, Uuid> for UuidHalves {
    const MIN_SIZE: usize = 16;

    #[inline]
    fn decode(reader: &mut Reader<'_>) -> Result<Uuid> {
        Ok(Uuid::from_u128(reader.read::<u128>()?.rotate_left(64)))
    }
}
