//! The ids that packets of many domains share.

use std::num::TryFromIntError;

use wire_core::Wire;

/// Defines a number that names something. Its first key is its usual wire form; a field with another chooses it
/// with `#[wire(as = ..)]`.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident($int:ty) as $($keys:tt)+) => {
        $(#[$doc])*
        #[derive(wire_core::Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[wire(le, transparent, visit)]
        pub struct $name(#[wire($($keys)+)] pub $int);

        impl From<$int> for $name {
            #[inline]
            fn from(id: $int) -> Self {
                Self(id)
            }
        }

        impl From<$name> for $int {
            #[inline]
            fn from(id: $name) -> Self {
                id.0
            }
        }

        const _: () = {
            use wire_core::encoding::{As, DecodeAs, DescribeAs, EncodeAs};

            impl<W, E> EncodeAs<$name> for As<W, E>
            where
                Self: EncodeAs<$int>,
            {
                #[inline]
                fn encode(id: &$name, writer: &mut wire_core::Writer<'_>) -> wire_core::Result<()> {
                    writer.write_as::<Self, $int>(&id.0)
                }
            }

            impl<'de, W, E> DecodeAs<'de, $name> for As<W, E>
            where
                Self: DecodeAs<'de, $int>,
            {
                const MIN_SIZE: usize = 1;

                #[inline]
                fn placeholder() -> Option<$name> {
                    Some($name(0))
                }

                #[inline]
                fn decode(reader: &mut wire_core::Reader<'de>) -> wire_core::Result<$name> {
                    reader.read_as::<Self, $int>().map($name)
                }
            }

            impl<W, E> DescribeAs<$name> for As<W, E>
            where
                Self: DescribeAs<$int>,
            {
                const SCHEMA: &'static wire_core::schema::Schema = <Self as DescribeAs<$int>>::SCHEMA;
            }
        };

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}
pub(crate) use id;

id! {
    /// An actor's id for as long as it is loaded. Most packets name actors by it.
    RuntimeId(u64) as varuint
}

id! {
    /// An actor's id in its world, which stays the same when the world is reloaded.
    UniqueId(i64) as varint
}

id! {
    /// A block state: its index in the palette, or the hash of its name and states if `StartGame` says that
    /// block ids are hashes.
    BlockId(u32) as varuint
}

/// The bits of a block id in an `i32`. A field that is a block only for some values of another field, such as the data
/// of an event, names this type in `visit(via = ..)`.
#[derive(Wire)]
#[wire(le, visit)]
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

id! {
    /// A kind of item, as the `ItemRegistry` numbers it. In an item stack, 0 is air.
    ItemId(i16) as le
}

id! {
    /// An [`ItemId`] in a field that has 32 bits for it, as recipes and the creative inventory do.
    ///
    /// A number that doesn't fit an `ItemId` names no item. It is written back as it came, and
    /// [`Packet::map_item_ids`](crate::Packet::map_item_ids) passes over it.
    ///
    /// ```
    /// use bedrock_packets::{ItemId, WideItemId};
    ///
    /// assert_eq!(WideItemId::from(ItemId(5)), WideItemId(5));
    /// assert_eq!(ItemId::try_from(WideItemId(5)), Ok(ItemId(5)));
    /// assert!(ItemId::try_from(WideItemId(70_000)).is_err());
    /// ```
    WideItemId(i32) as varint, visit(via = ItemId)
}

impl From<ItemId> for WideItemId {
    #[inline]
    fn from(id: ItemId) -> Self {
        Self(id.into())
    }
}

impl TryFrom<WideItemId> for ItemId {
    type Error = TryFromIntError;

    #[inline]
    fn try_from(id: WideItemId) -> Result<Self, TryFromIntError> {
        id.0.try_into()
    }
}

impl From<ItemId> for i32 {
    #[inline]
    fn from(id: ItemId) -> Self {
        id.0.into()
    }
}

impl TryFrom<i32> for ItemId {
    type Error = TryFromIntError;

    #[inline]
    fn try_from(id: i32) -> Result<Self, TryFromIntError> {
        id.try_into().map(Self)
    }
}

/// An item and its variant, which the game packs into one `i32`. `From` converts to that number and back.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, visit)]
pub struct ItemAndAux {
    /// The variant, in the low 16 bits.
    pub aux: u16,
    /// The item, in the high 16 bits.
    pub id: ItemId,
}

impl From<i32> for ItemAndAux {
    #[inline]
    fn from(bits: i32) -> Self {
        Self { aux: (bits.cast_unsigned() & 0xffff) as u16, id: ItemId((bits >> 16) as i16) }
    }
}

impl From<ItemAndAux> for i32 {
    #[inline]
    fn from(item: ItemAndAux) -> Self {
        Self::from(item.id) << 16 | Self::from(item.aux)
    }
}

id! {
    /// A dimension. Those beyond the game's three are defined by `DimensionData`.
    Dimension(i32) as varint
}

impl Dimension {
    /// The overworld.
    pub const OVERWORLD: Self = Self(0);
    /// The Nether.
    pub const NETHER: Self = Self(1);
    /// The End.
    pub const END: Self = Self(2);
}
