//! The ways in which the length of a string or a list is known.

use core::marker::PhantomData;

use super::int::IntCodec;
use super::order::in_order;
use super::{Args, As, Int, Order, VarUint};
use crate::read::edge::Reliance;
use crate::read::trace::Note;
use crate::{Error, ErrorKind, Reader, Result, Writer, schema};

pub(crate) use sealed::{LengthCodec, LengthForm};

/// How a [`Seq`](super::Seq) knows its length: [`Auto`], an [`Int`] prefix, [`Rest`] or [`Max`]. It cannot be
/// implemented elsewhere.
pub trait Length: LengthCodec<(), Items = ()> {}

impl<L: LengthCodec<(), Items = ()>> Length for L {}

mod sealed {
    use super::{Args, Order, Reader, Result, Writer, schema};
    use crate::write::Findings;
    use crate::write::end::Stop;

    pub trait LengthForm {
        /// The form, before it is given the order of the type around it.
        const SCHEMA: schema::Length;
        const MIN_BYTES: usize;
        /// Whether an array, whose length is known, goes without it.
        const IS_AUTO: bool = false;
        /// Whether items run to the end of the input. `read` then returns the bytes left.
        const IS_REST: bool = false;
        const MAX: usize = usize::MAX;

        /// Called after the contents are written.
        #[inline]
        fn finish(writer: &Writer<'_>, found: Findings<'_>) {
            if Self::IS_REST {
                found.note_end(|end| end.stop_at(writer.position(), Stop::Rest, None));
            }
        }
    }

    /// A length whose list has the arguments `A`.
    pub trait LengthCodec<A>: LengthForm {
        /// The arguments that are left for each item.
        type Items: Args;

        fn for_items(args: A) -> Self::Items;
        /// Splits a canonical length off the input.
        fn take<'de, O: Order>(
            args: A,
            input: &'de [u8],
            reader: &mut Reader<'de>,
        ) -> Option<(usize, &'de [u8])>;
        fn read<O: Order>(args: A, reader: &mut Reader<'_>) -> Result<usize>;
        fn write<O: Order>(len: usize, args: A, writer: &mut Writer<'_>) -> Result<()>;
    }
}

/// The form of `L` in the order `O`.
pub(super) const fn length<L: LengthForm, O: Order>() -> schema::Length {
    match L::SCHEMA {
        schema::Length::Prefix(number) => schema::Length::Prefix(in_order::<O>(number)),
        other => other,
    }
}

/// The default: a `varuint` prefix, or none for an array.
#[derive(Debug)]
pub enum Auto {}

/// `rest`: no prefix; the value runs to the end of the input, or of the enclosing `sized` field.
#[derive(Debug)]
pub enum Rest {}

/// `max = N`: the length `L`, which may be at most `N` both ways.
#[derive(Debug)]
pub struct Max<const N: usize, L = Auto>(PhantomData<L>);

/// `count = EXPR`: no prefix; the length is the first argument.
#[derive(Debug)]
pub enum Given {}

/// `digits = N` with no length key: no prefix, and just `N` bytes.
#[derive(Debug)]
pub enum Exactly<const N: usize> {}

/// Implements `LengthCodec` for a length that takes no argument, as the number `$int`.
macro_rules! prefix {
    ([$($generics:tt)*] $ty:ty as $int:ty) => {
        impl<$($generics)* A: Args> LengthCodec<A> for $ty {
            type Items = A;

            #[inline]
            fn for_items(args: A) -> A {
                args
            }

            #[inline]
            fn take<'de, O: Order>(_: A, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
                <$int>::take_len::<O>(input, reader)
            }

            #[inline]
            fn read<O: Order>(_: A, reader: &mut Reader<'_>) -> Result<usize> {
                <$int>::read_len::<O>(reader)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<O: Order>(len: usize, _: A, writer: &mut Writer<'_>) -> Result<()> {
                <$int>::write_len::<O>(len, writer)
            }
        }
    };
}
prefix!([I: Int,] I as I);
prefix!([] Auto as As<u32, VarUint>);

impl<I: Int> LengthForm for I {
    const SCHEMA: schema::Length = schema::Length::Prefix(Self::NUMBER);
    const MIN_BYTES: usize = <Self as IntCodec>::MIN_BYTES;
}

impl LengthForm for Auto {
    const SCHEMA: schema::Length = <As<u32, VarUint> as LengthForm>::SCHEMA;
    const MIN_BYTES: usize = 1;
    const IS_AUTO: bool = true;
}

impl LengthForm for Rest {
    const SCHEMA: schema::Length = schema::Length::Rest;
    const MIN_BYTES: usize = 0;
    const IS_REST: bool = true;
}

impl<A: Args> LengthCodec<A> for Rest {
    type Items = A;

    #[inline]
    fn for_items(args: A) -> A {
        args
    }

    #[inline]
    fn take<'de, O: Order>(_: A, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
        reader.rely_on(Reliance::End);
        Some((input.len(), input))
    }

    #[inline]
    fn read<O: Order>(_: A, reader: &mut Reader<'_>) -> Result<usize> {
        Ok(reader.rest().len())
    }

    #[inline]
    fn write<O: Order>(_: usize, _: A, _: &mut Writer<'_>) -> Result<()> {
        Ok(())
    }
}

impl LengthForm for Given {
    const SCHEMA: schema::Length = schema::Length::Given;
    const MIN_BYTES: usize = 0;
}

impl<A: Args> LengthCodec<(usize, A)> for Given {
    type Items = A;

    #[inline]
    fn for_items((_, args): (usize, A)) -> A {
        args
    }

    #[inline]
    fn take<'de, O: Order>(
        (count, _): (usize, A),
        input: &'de [u8],
        _: &mut Reader<'de>,
    ) -> Option<(usize, &'de [u8])> {
        Some((count, input))
    }

    #[inline]
    fn read<O: Order>((count, _): (usize, A), reader: &mut Reader<'_>) -> Result<usize> {
        reader.note(Note::Count(count));
        Ok(count)
    }

    #[inline]
    fn write<O: Order>(len: usize, (count, _): (usize, A), _: &mut Writer<'_>) -> Result<()> {
        if len == count {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Invalid, format_args!("the length is {len}, but its `count` says {count}")))
    }
}

impl<const N: usize> LengthForm for Exactly<N> {
    const SCHEMA: schema::Length = schema::Length::Fixed(N);
    const MIN_BYTES: usize = N;
}

impl<const N: usize> LengthCodec<()> for Exactly<N> {
    type Items = ();

    #[inline]
    fn for_items((): ()) {}

    #[inline]
    fn take<'de, O: Order>((): (), input: &'de [u8], _: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
        Some((N, input))
    }

    #[inline]
    fn read<O: Order>((): (), _: &mut Reader<'_>) -> Result<usize> {
        Ok(N)
    }

    #[inline]
    fn write<O: Order>(len: usize, (): (), _: &mut Writer<'_>) -> Result<()> {
        if len == N {
            return Ok(());
        }
        Err(Error::new(ErrorKind::OutOfRange, format_args!("the length is {len}, but `digits` allows {N}")))
    }
}

impl<const N: usize, L: LengthForm> LengthForm for Max<N, L> {
    const SCHEMA: schema::Length = L::SCHEMA;
    const MIN_BYTES: usize = L::MIN_BYTES;
    const IS_AUTO: bool = L::IS_AUTO;
    const IS_REST: bool = L::IS_REST;
    const MAX: usize = N;
}

impl<const N: usize, L: LengthCodec<A>, A> LengthCodec<A> for Max<N, L> {
    type Items = L::Items;

    #[inline]
    fn for_items(args: A) -> L::Items {
        L::for_items(args)
    }

    #[inline]
    fn take<'de, O: Order>(
        args: A,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Option<(usize, &'de [u8])> {
        L::take::<O>(args, input, reader).filter(|&(len, _)| len <= N)
    }

    #[inline]
    fn read<O: Order>(args: A, reader: &mut Reader<'_>) -> Result<usize> {
        let start = reader.position();
        let len = L::read::<O>(args, reader)?;
        if len > N { Err(over_max(len, N).at(start)) } else { Ok(len) }
    }

    #[inline]
    fn write<O: Order>(len: usize, args: A, writer: &mut Writer<'_>) -> Result<()> {
        if len > N { Err(over_max(len, N)) } else { L::write::<O>(len, args, writer) }
    }
}

#[cold]
pub(super) fn over_max(len: usize, max: usize) -> Error {
    Error::over_max(format_args!("the length {len} exceeds the field's max of {max}"))
}
