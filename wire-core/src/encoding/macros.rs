//! Writes the methods that built-in encodings have in the same shape. In each body, `O` is the byte order.
//!
//! `always:` forces a method inline in a release build.

/// Defines the methods of an impl of `EncodeAs<$ty, $args>`.
macro_rules! encode {
    (always: $($rest:tt)*) => {
        encode!(#[cfg_attr(not(debug_assertions), inline(always))] $($rest)*);
    };
    (
        #[$inline:meta] $ty:ty, $args:ty,
        |$value:pat_param, $given:pat_param, $writer:pat_param, $found:pat_param| $encode:expr
    ) => {
        #[$inline]
        fn encode(value: &$ty, writer: &mut $crate::Writer<'_>) -> $crate::Result<()> {
            $crate::encoding::calls::write_whole::<Self, $ty, $args>(value, $crate::encoding::Args::none()?, writer)
        }

        #[$inline]
        fn __encode<O: $crate::encoding::Order>(
            $value: &$ty,
            $given: $args,
            $writer: &mut $crate::Writer<'_>,
            $found: $crate::write::Findings<'_>,
        ) -> $crate::Result<()> {
            $encode
        }
    };
    ($($rest:tt)*) => {
        encode!(#[inline] $($rest)*);
    };
}
pub(crate) use encode;

/// Defines the exact decoder in an impl of `DecodeAs<'de, $ty, $args>`, and `decode` as trying the in-place decoder
/// first. `leaf:` is for a value with no parts, which the exact decoder reads as fast.
macro_rules! decode {
    (leaf: $ty:ty, $args:ty, $($rest:tt)*) => {
        #[inline]
        fn decode(reader: &mut $crate::Reader<'de>) -> $crate::Result<$ty> {
            let args = $crate::encoding::Args::none()?;
            <Self as $crate::encoding::DecodeAs<'de, $ty, $args>>::__decode::<$crate::encoding::Little>(args, reader)
        }

        decode!(@exact $ty, $args, $($rest)*);
    };
    (@exact $ty:ty, $args:ty, |$given:pat_param, $reader:pat_param| $decode:expr) => {
        #[inline]
        fn __decode<O: $crate::encoding::Order>(
            $given: $args,
            $reader: &mut $crate::Reader<'de>,
        ) -> $crate::Result<$ty> {
            $decode
        }
    };
    ($ty:ty, $args:ty, $($rest:tt)*) => {
        #[inline]
        fn decode(reader: &mut $crate::Reader<'de>) -> $crate::Result<$ty> {
            $crate::encoding::calls::read_whole::<Self, $ty, $args>($crate::encoding::Args::none()?, reader)
        }

        decode!(@exact $ty, $args, $($rest)*);
    };
}
pub(crate) use decode;

/// Defines `__BITS`.
macro_rules! sizes {
    ($sizes:expr) => {
        const __BITS: $crate::encoding::sizes::Sizes = $sizes;
    };
}
pub(crate) use sizes;

/// Defines `placeholder`.
macro_rules! placeholder {
    ($ty:ty, $placeholder:expr) => {
        #[inline]
        fn placeholder() -> Option<$ty> {
            $placeholder
        }
    };
}
pub(crate) use placeholder;

/// Defines the in-place decoder in an impl of `DecodeAs<'de, $ty, $args>`.
macro_rules! fill {
    (always: $($rest:tt)*) => {
        fill!(#[cfg_attr(not(debug_assertions), inline(always))] $($rest)*);
    };
    (#[$inline:meta] $ty:ty, $args:ty, |$slot:ident, $given:pat_param, $input:ident, $reader:pat_param| $fill:expr) => {
        #[$inline]
        fn __fill<O: $crate::encoding::Order>(
            $slot: &mut $ty,
            $given: $args,
            $input: &'de [u8],
            $reader: &mut $crate::Reader<'de>,
        ) -> $crate::encoding::in_place::Filled<'de> {
            $fill
        }
    };
    ($($rest:tt)*) => {
        fill!(#[inline] $($rest)*);
    };
}
pub(crate) use fill;

/// Defines `__cells` in an impl of any of the four traits that read or write a `$ty`.
macro_rules! cells {
    ($ty:ty, $proof:expr) => {
        #[inline]
        fn __cells<O: $crate::encoding::Order>() -> Option<$crate::encoding::cells::Cells<$ty>>
        where
            $ty: Sized,
        {
            $proof
        }
    };
}
pub(crate) use cells;

/// Defines `__write_bulk` or `__take_bulk`, in an impl of any of the four traits that write or read a `$ty`.
macro_rules! bulk {
    (write: $ty:ty, |$values:ident, $writer:ident| $write:expr) => {
        #[inline]
        fn __write_bulk($values: &[$ty], $writer: &mut $crate::Writer<'_>) -> usize
        where
            $ty: Sized,
        {
            $write
        }
    };
    (take: $ty:ty, |$count:ident, $input:ident| $take:expr) => {
        #[inline]
        fn __take_bulk($count: usize, $input: &'de [u8]) -> $crate::encoding::bulk::Begun<'de, $ty> {
            $take
        }
    };
}
pub(crate) use bulk;

/// Implements `DescribeAs<$ty>` for an encoding, with a schema that may depend on `O`.
macro_rules! describe {
    ([$($generics:tt)*] $encoding:ty, $ty:ty, $schema:expr) => {
        impl<$($generics)*> $crate::encoding::DescribeAs<$ty> for $encoding {
            const SCHEMA: &'static $crate::schema::Schema =
                <Self as $crate::encoding::describe::SchemaIn<$crate::encoding::Little, $ty>>::SCHEMA;

            fn __schema<O: $crate::encoding::Order>() -> impl $crate::encoding::describe::Described {
                $crate::encoding::describe::InOrder::<Self, O, $ty>::NEW
            }
        }

        impl<O: $crate::encoding::Order, $($generics)*> $crate::encoding::describe::SchemaIn<O, $ty> for $encoding {
            const SCHEMA: &'static $crate::schema::Schema = $schema;
        }
    };
}
pub(crate) use describe;

/// Makes `$encoding` a type's own encoding, by implementing `Encode`, `Decode` and `Describe` with it. A word before the
/// generics chooses fewer of those.
macro_rules! plain {
    ([$($generics:tt)*] $ty:ty as $encoding:ty) => {
        plain!(encode [$($generics)*] $ty as $encoding {
            $crate::encoding::macros::cells!(Self, <$encoding as $crate::encoding::EncodeAs<Self>>::__cells::<O>());
            $crate::encoding::macros::bulk!(write: Self, |values, writer| {
                <$encoding as $crate::encoding::EncodeAs<Self>>::__write_bulk(values, writer)
            });
        });
        plain!(decode [$($generics)*] $ty as $encoding);
        plain!(describe [$($generics)*] $ty as $encoding);
    };
    (encode [$($generics:tt)*] $ty:ty as $encoding:ty $({ $($if_sized:tt)* })?) => {
        impl<$($generics)*> $crate::Encode for $ty
        where
            $encoding: $crate::encoding::EncodeAs<Self>,
        {
            #[inline]
            fn encode(&self, writer: &mut $crate::Writer<'_>) -> $crate::Result<()> {
                <$encoding as $crate::encoding::EncodeAs<Self>>::encode(self, writer)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __encode<O: $crate::encoding::Order>(
                &self,
                writer: &mut $crate::Writer<'_>,
                found: $crate::write::Findings<'_>,
            ) -> $crate::Result<()> {
                <$encoding as $crate::encoding::EncodeAs<Self>>::__encode::<O>(self, (), writer, found)
            }

            $($($if_sized)*)?
        }
    };
    (decode [$($generics:tt)*] $ty:ty as $encoding:ty) => {
        impl<'de, $($generics)*> $crate::Decode<'de> for $ty
        where
            $encoding: $crate::encoding::DecodeAs<'de, Self>,
        {
            const MIN_SIZE: usize = <$encoding as $crate::encoding::DecodeAs<'de, Self>>::MIN_SIZE;
            const __IS_FIXED: bool = <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__IS_FIXED;
            const __IS_ASSEMBLED: bool = <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__IS_ASSEMBLED;
            $crate::encoding::macros::sizes!(<$encoding as $crate::encoding::DecodeAs<'de, Self>>::__BITS);

            #[inline]
            fn decode(reader: &mut $crate::Reader<'de>) -> $crate::Result<Self> {
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::decode(reader)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __decode<O: $crate::encoding::Order>(reader: &mut $crate::Reader<'de>) -> $crate::Result<Self> {
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__decode::<O>((), reader)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __fill<O: $crate::encoding::Order>(
                &mut self,
                input: &'de [u8],
                reader: &mut $crate::Reader<'de>,
            ) -> $crate::encoding::in_place::Filled<'de> {
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__fill::<O>(self, (), input, reader)
            }

            #[inline]
            fn __decode_boxed<O: $crate::encoding::Order>(
                reader: &mut $crate::Reader<'de>,
            ) -> $crate::Result<alloc::boxed::Box<Self>> {
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__decode_boxed::<O>((), reader)
            }

            $crate::encoding::macros::placeholder!(
                Self,
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::placeholder()
            );
            $crate::encoding::macros::cells!(
                Self,
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__cells::<O>()
            );
            $crate::encoding::macros::bulk!(take: Self, |count, input| {
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__take_bulk(count, input)
            });
        }
    };
    (describe [$($generics:tt)*] $ty:ty as $encoding:ty) => {
        impl<$($generics)*> $crate::Describe for $ty
        where
            $encoding: $crate::encoding::DescribeAs<Self>,
        {
            const SCHEMA: &'static $crate::schema::Schema = <$encoding as $crate::encoding::DescribeAs<Self>>::SCHEMA;

            fn __schema<O: $crate::encoding::Order>() -> impl $crate::encoding::describe::Described {
                <$encoding as $crate::encoding::DescribeAs<Self>>::__schema::<O>()
            }
        }
    };
}
pub(crate) use plain;
