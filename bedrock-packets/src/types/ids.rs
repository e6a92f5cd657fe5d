//! The ids that packets of many domains share.

/// Defines a number that names something. `$encoding` is its usual wire form; a field with another chooses it
/// with `#[wire(as = ..)]`.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident($int:ty) as $encoding:ident) => {
        $(#[$doc])*
        #[derive(wire_core::Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[wire(transparent, visit)]
        pub struct $name(#[wire($encoding)] pub $int);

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

id! {
    /// A kind of item, as the `ItemRegistry` numbers it. The game's packets hold it as a plain number, which
    /// [`Packet::map_item_ids`](crate::Packet::map_item_ids) reaches.
    ItemId(i16) as le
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
