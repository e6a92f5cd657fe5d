//! Network NBT as packets hold it: checked for extent, and kept as bytes.

use wire_core::encoding::{As, VarInt};
use wire_core::{Blob, Decode, Encode, Error, ErrorKind, Reader, Result, Writer};

/// A network NBT root. The default is an empty compound.
#[derive(Clone, Debug, PartialEq)]
pub struct RawNbt(Blob);

/// A compound's entries and its End, with no type or name before them.
#[derive(Clone, Debug, PartialEq)]
pub struct RawCompound(Blob);

macro_rules! raw {
    ($ty:ident, $empty:expr, $check:expr) => {
        impl Default for $ty {
            fn default() -> Self {
                Self(Blob::from_static($empty))
            }
        }

        impl Encode for $ty {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
                writer.write_bytes(&self.0);
                Ok(())
            }
        }

        impl Decode<'_> for $ty {
            const MIN_SIZE: usize = 1;

            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Result<Self> {
                reader.capture($check).map(Self)
            }
        }
    };
}
raw!(RawNbt, &[10, 0, 0], |reader| skip_entry(reader).map(drop));
raw!(RawCompound, &[0], |reader| skip(10, reader));

fn skip_entry(reader: &mut Reader<'_>) -> Result<bool> {
    let tag = reader.read()?;
    if tag != 0 {
        reader.read::<&[u8]>()?;
        skip(tag, reader)?;
    }
    Ok(tag != 0)
}

fn skip(tag: u8, reader: &mut Reader<'_>) -> Result<()> {
    match tag {
        1 => reader.read_bytes(1).map(drop),
        2 => reader.read_bytes(2).map(drop),
        3 => reader.read_as::<VarInt, i32>().map(drop),
        4 => reader.read_as::<VarInt, i64>().map(drop),
        5 => reader.read::<f32>().map(drop),
        6 => reader.read::<f64>().map(drop),
        8 => reader.read::<&[u8]>().map(drop),
        7 | 9 | 11 | 12 => reader.nested(|reader| {
            let item = match tag {
                7 => 1,
                9 => reader.read()?,
                _ => tag - 8,
            };
            (0..reader.read_as::<As<i32, VarInt>, usize>()?).try_for_each(|_| skip(item, reader))
        }),
        10 => reader.nested(|reader| {
            while skip_entry(reader)? {}
            Ok(())
        }),
        _ => Err(Error::new(ErrorKind::UnknownValue, format_args!("unknown NBT tag type {tag}"))),
    }
}
