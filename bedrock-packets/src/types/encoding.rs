//! Encodings of the game's own, for `#[wire(with = ..)]` in packets that you define.

use std::marker::PhantomData;

use uuid::Uuid;
use wire_core::encoding::{DecodeAs, DescribeAs, EncodeAs, Le, VarInt};
use wire_core::schema::Schema;
use wire_core::{Reader, Result, Writer};

use crate::{BlockId, UniqueId};

/// A [`Uuid`] as two little-endian `u64`s, the high half first.
#[derive(Debug)]
pub enum UuidHalves {}

impl EncodeAs<Uuid> for UuidHalves {
    #[inline]
    fn encode(uuid: &Uuid, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_as::<Le, u128>(&uuid.as_u128().rotate_left(64))
    }
}

impl DecodeAs<'_, Uuid> for UuidHalves {
    const MIN_SIZE: usize = 16;

    #[inline]
    fn placeholder() -> Option<Uuid> {
        Some(Uuid::nil())
    }

    #[inline]
    fn decode(reader: &mut Reader<'_>) -> Result<Uuid> {
        Ok(Uuid::from_u128(reader.read::<u128>()?.rotate_left(64)))
    }
}

/// The bits of a unique id as a `u64` in the encoding `E`, for the few fields that have no sign.
pub(crate) struct Unsigned<E>(PhantomData<E>);

impl<E: EncodeAs<u64>> EncodeAs<UniqueId> for Unsigned<E> {
    #[inline]
    fn encode(id: &UniqueId, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_as::<E, u64>(&id.0.cast_unsigned())
    }
}

impl<'de, E: DecodeAs<'de, u64>> DecodeAs<'de, UniqueId> for Unsigned<E> {
    const MIN_SIZE: usize = E::MIN_SIZE;

    #[inline]
    fn placeholder() -> Option<UniqueId> {
        Some(UniqueId(0))
    }

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<UniqueId> {
        Ok(UniqueId(reader.read_as::<E, u64>()?.cast_signed()))
    }
}

impl<E: DescribeAs<u64>> DescribeAs<UniqueId> for Unsigned<E> {
    const SCHEMA: &'static Schema = E::SCHEMA;
}

/// Defines an encoding that writes an id's bits as a signed number, for the few fields that do.
macro_rules! signed {
    ($(#[$doc:meta])* $name:ident: $id:ident as $unsigned:ty => $signed:ty, $encoding:ty) => {
        $(#[$doc])*
        pub(crate) enum $name {}

        const _: () = {
            use wire_core::encoding::{DecodeAs, DescribeAs, EncodeAs};
            use wire_core::schema::Schema;
            use wire_core::{Error, ErrorKind, Reader, Result, Writer};

            impl EncodeAs<$id> for $name {
                #[inline]
                fn encode(id: &$id, writer: &mut Writer<'_>) -> Result<()> {
                    match <$unsigned>::try_from(id.0) {
                        Ok(bits) => writer.write_as::<$encoding, $signed>(&bits.cast_signed()),
                        Err(_) => Err(Error::new(ErrorKind::OutOfRange, format_args!("the id {id} doesn't fit this field"))),
                    }
                }
            }

            impl DecodeAs<'_, $id> for $name {
                const MIN_SIZE: usize = 1;

                #[inline]
                fn placeholder() -> Option<$id> {
                    Some($id(0))
                }

                #[inline]
                fn decode(reader: &mut Reader<'_>) -> Result<$id> {
                    Ok($id(reader.read_as::<$encoding, $signed>()?.cast_unsigned().into()))
                }
            }

            impl DescribeAs<$id> for $name {
                const SCHEMA: &'static Schema = <$encoding as DescribeAs<$signed>>::SCHEMA;
            }
        };
    };
}
pub(crate) use signed;

signed! {
    /// A block id as a zigzag varint.
    SignedBlockId: BlockId as u32 => i32, VarInt
}
