//! The ids that some fields hold as plain numbers. Such a field names one of these types in `visit(via = ..)`.

use std::num::TryFromIntError;

use wire_core::Wire;

use crate::{BlockId, ItemId, UniqueId};

/// A unique id's bits, in a `u64`.
#[derive(Wire)]
#[wire(visit)]
pub(crate) struct UnsignedUnique(UniqueId);

impl From<u64> for UnsignedUnique {
    #[inline]
    fn from(bits: u64) -> Self {
        Self(UniqueId(bits.cast_signed()))
    }
}

impl From<UnsignedUnique> for u64 {
    #[inline]
    fn from(UnsignedUnique(id): UnsignedUnique) -> Self {
        id.0.cast_unsigned()
    }
}

/// A block id's bits, in an `i32`.
#[derive(Wire)]
#[wire(visit)]
pub(crate) struct SignedBlock(BlockId);

impl From<i32> for SignedBlock {
    #[inline]
    fn from(bits: i32) -> Self {
        Self(BlockId(bits.cast_unsigned()))
    }
}

impl From<SignedBlock> for i32 {
    #[inline]
    fn from(SignedBlock(id): SignedBlock) -> Self {
        id.0.cast_signed()
    }
}

/// An item id in an `i32`. A larger number is no item.
#[derive(Wire)]
#[wire(visit)]
pub(crate) struct WideItem(ItemId);

impl TryFrom<i32> for WideItem {
    type Error = TryFromIntError;

    #[inline]
    fn try_from(number: i32) -> Result<Self, TryFromIntError> {
        Ok(Self(ItemId(number.try_into()?)))
    }
}

impl From<WideItem> for i32 {
    #[inline]
    fn from(WideItem(id): WideItem) -> Self {
        id.0.into()
    }
}

/// An item id in the high half of an `i32`, and its aux value in the low.
#[derive(Wire)]
#[wire(visit)]
pub(crate) struct ItemAndAux(ItemId, i32);

impl From<i32> for ItemAndAux {
    #[inline]
    fn from(bits: i32) -> Self {
        Self(ItemId((bits >> 16) as i16), bits & 0xffff)
    }
}

impl From<ItemAndAux> for i32 {
    #[inline]
    fn from(ItemAndAux(id, aux): ItemAndAux) -> Self {
        Self::from(id.0) << 16 | aux
    }
}
