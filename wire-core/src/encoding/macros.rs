//! Writes the methods that built-in encodings have in the same shape.

/// Defines `__encode_part` in an impl of `EncodeAs<$ty>`, and `encode` as that on a value that nothing follows.
/// `always:` forces both inline in a release build.
macro_rules! encode {
    (always: $($rest:tt)*) => {
        encode!(
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            $($rest)*
        );
    };
    ($(#[$inline:meta])+ $ty:ty, |$value:ident, $args:pat_param, $writer:ident, $end:pat_param| $encode:expr) => {
        $(#[$inline])+
        fn encode(value: &$ty, writer: &mut $crate::Writer<'_>) -> $crate::Result<()> {
            $crate::write::end::whole::<Self, $ty>(value, $crate::encoding::Args::NONE, writer)
        }

        $(#[$inline])+
        fn __encode_part(
            $value: &$ty,
            $args: $crate::encoding::Args,
            $writer: &mut $crate::Writer<'_>,
            $end: &mut $crate::write::End,
        ) -> $crate::Result<()> {
            $encode
        }
    };
    ($($rest:tt)*) => {
        encode!(#[inline] $($rest)*);
    };
}
pub(super) use encode;

/// Defines `__decode_part` in an impl of `DecodeAs<'de, $ty>`, and `decode` as that with no arguments.
macro_rules! decode {
    ($ty:ty, |$args:pat_param, $reader:ident| $decode:expr) => {
        #[inline]
        fn decode(reader: &mut $crate::Reader<'de>) -> $crate::Result<$ty> {
            <Self as $crate::encoding::DecodeAs<'de, $ty>>::__decode_part(
                $crate::encoding::Args::NONE,
                reader,
            )
        }

        #[inline]
        fn __decode_part(
            $args: $crate::encoding::Args,
            $reader: &mut $crate::Reader<'de>,
        ) -> $crate::Result<$ty> {
            $decode
        }
    };
}
pub(super) use decode;

/// Defines `__verbatim` in an impl of any of the four traits that read or write a `$ty`.
macro_rules! verbatim {
    ($ty:ty, $proof:expr) => {
        #[inline]
        fn __verbatim() -> Option<$crate::encoding::verbatim::Verbatim<$ty>> {
            $proof
        }
    };
}
pub(super) use verbatim;

/// Defines the in-place half of an impl of `Decode<'de>` as that of `$encoding`.
macro_rules! in_place_as {
    ($encoding:ty) => {
        $crate::read::in_place::placeholder!(Self, |asker| {
            <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__placeholder(asker)
        });
        $crate::encoding::macros::verbatim!(
            Self,
            <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__verbatim()
        );

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __fill(
            &mut self,
            input: &'de [u8],
            reader: &mut $crate::Reader<'de>,
        ) -> $crate::read::in_place::Filled<'de> {
            let args = $crate::encoding::Args::NONE;
            <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__fill(self, args, input, reader)
        }
    };
}
pub(super) use in_place_as;

/// Defines the twins for `Big` in an impl of `Decode<'de>` as the methods of `$encoding`.
macro_rules! big_as {
    ($encoding:ty) => {
        #[inline]
        fn __decode_big(reader: &mut $crate::Reader<'de>) -> $crate::Result<Self> {
            <$encoding as $crate::encoding::DecodeAs<'de, Self>>::decode(reader)
        }

        #[inline]
        fn __decode_big_boxed(reader: &mut $crate::Reader<'de>) -> $crate::Result<alloc::boxed::Box<Self>> {
            <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__decode_boxed(reader)
        }

        #[inline]
        fn __fill_big(
            &mut self,
            input: &'de [u8],
            reader: &mut $crate::Reader<'de>,
        ) -> $crate::read::in_place::Filled<'de> {
            let args = $crate::encoding::Args::NONE;
            <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__fill(self, args, input, reader)
        }
    };
}
pub(super) use big_as;

/// Makes `$encoding` a type's own encoding, by implementing `Encode`, `Decode` and `Describe` with it. `$big` is the
/// one inside a type with `be`, if that differs. `$generics` come with a trailing comma. `@write` leaves out `Decode`,
/// for a type that is unsized.
macro_rules! plain {
    ([$($generics:tt)*] $ty:ty as $encoding:ty $(, or $big:ty)?) => {
        plain!(@write [$($generics)*] $ty as $encoding $(, or $big)? {
            $crate::encoding::macros::verbatim!(
                Self,
                <$encoding as $crate::encoding::EncodeAs<Self>>::__verbatim()
            );
        });

        impl<'de, $($generics)*> $crate::Decode<'de> for $ty
        where
            $encoding: $crate::encoding::DecodeAs<'de, Self>,
        {
            const MIN_SIZE: usize = <$encoding as $crate::encoding::DecodeAs<'de, Self>>::MIN_SIZE;
            const __IS_FIXED: bool = <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__IS_FIXED;

            #[inline]
            fn decode(reader: &mut $crate::Reader<'de>) -> $crate::Result<Self> {
                let args = $crate::encoding::Args::NONE;
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__decode_part(args, reader)
            }

            #[inline]
            fn __decode_boxed(reader: &mut $crate::Reader<'de>) -> $crate::Result<alloc::boxed::Box<Self>> {
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__decode_boxed(reader)
            }

            $crate::encoding::macros::in_place_as!($encoding);
            $($crate::encoding::macros::big_as!($big);)?
        }
    };
    (@write [$($generics:tt)*] $ty:ty as $encoding:ty $(, or $big:ty)? $({ $($if_sized:tt)* })?) => {
        impl<$($generics)*> $crate::Encode for $ty
        where
            $encoding: $crate::encoding::EncodeAs<Self>,
        {
            #[inline]
            fn encode(&self, writer: &mut $crate::Writer<'_>) -> $crate::Result<()> {
                <$encoding as $crate::encoding::EncodeAs<Self>>::encode(self, writer)
            }

            $crate::encoding::macros::part_as!(__encode_part, $encoding);
            $($crate::encoding::macros::part_as!(__encode_big, $big);)?
            $($($if_sized)*)?
        }

        impl<$($generics)*> $crate::Describe for $ty
        where
            $encoding: $crate::encoding::DescribeAs<Self>,
        {
            const SCHEMA: &'static $crate::schema::Schema =
                <$encoding as $crate::encoding::DescribeAs<Self>>::SCHEMA;
            $(const __BIG_SCHEMA: &'static $crate::schema::Schema =
                <$big as $crate::encoding::DescribeAs<Self>>::SCHEMA;)?
        }
    };
}
pub(super) use plain;

/// Defines `__encode_part` or its twin in an impl of `Encode` as that of `$encoding`.
macro_rules! part_as {
    ($name:ident, $encoding:ty) => {
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $name(&self, writer: &mut $crate::Writer<'_>, end: &mut $crate::write::End) -> $crate::Result<()> {
            let args = $crate::encoding::Args::NONE;
            <$encoding as $crate::encoding::EncodeAs<Self>>::__encode_part(self, args, writer, end)
        }
    };
}
pub(super) use part_as;
