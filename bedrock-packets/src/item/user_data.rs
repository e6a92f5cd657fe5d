//! The bytes that follow an item: its NBT, and where it can be used in adventure mode.

use wire_core::{Blob, Decode, Encode, Reader, Result, Writer};

/// An item's user data, kept as bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawUserData(Blob);

impl Encode for RawUserData {
    #[inline]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.0.encode(writer)
    }
}

impl Decode<'_> for RawUserData {
    const MIN_SIZE: usize = 1;

    #[inline]
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        reader.read().map(Self)
    }
}
