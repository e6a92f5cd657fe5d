//! References and boxes, which are written as what they point to.

use alloc::boxed::Box;
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use core::marker::PhantomData;

use super::calls::read_whole;
use super::describe::Described;
use super::macros::decode;
use super::resume::{Left, resume_at};
use super::{Args, DecodeAs, Order, Plain, in_place};
use crate::schema::Schema;
use crate::write::Findings;
use crate::{Decode, Describe, Encode, Reader, Result, Writer};

macro_rules! pointer {
    ($ty:ty) => {
        impl<T: Encode + ?Sized> Encode for $ty {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
                T::encode(self, writer)
            }

            #[inline]
            fn __encode<O: Order>(&self, writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()> {
                T::__encode::<O>(self, writer, found)
            }
        }

        impl<T: Describe + ?Sized> Describe for $ty {
            const SCHEMA: &'static Schema = T::SCHEMA;

            fn __schema<O: Order>() -> impl Described {
                T::__schema::<O>()
            }
        }
    };
    ($ty:ty, |$reader:ident| $decode:expr) => {
        pointer!($ty);

        // `MIN_SIZE` stays 0: asking `T` would be a cycle in a type that contains itself.
        impl<'de, T: Decode<'de>> Decode<'de> for $ty {
            const __IS_ASSEMBLED: bool = true;

            fn decode(reader: &mut Reader<'de>) -> Result<Self> {
                read_whole::<Plain, Self, ()>((), reader)
            }

            #[inline]
            fn __decode<O: Order>($reader: &mut Reader<'de>) -> Result<Self> {
                $decode
            }
        }
    };
}
pointer!(&T);
pointer!(&mut T);
pointer!(Box<T>, |reader| boxed::<Plain, T, (), O>((), reader));
pointer!(Rc<T>, |reader| counted::<T, Self, O>(reader));
#[cfg(target_has_atomic = "ptr")]
pointer!(Arc<T>, |reader| counted::<T, Self, O>(reader));

#[inline]
pub(super) fn boxed<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    args: A,
    reader: &mut Reader<'de>,
) -> Result<Box<T>> {
    let start = reader.position();
    reader.charge(size_of::<T>())?;
    E::__decode_boxed::<O>(args, reader).map_err(|error| {
        // Through a box, the stream too keeps a large array off the stack.
        resume_at::<InBox<E>, Box<T>, A, O::Bare>(error, start, Left::Exactly(1), args, reader)
    })
}

/// The encoding `E`, for a value that is read into a box.
struct InBox<E>(PhantomData<E>);

impl<'de, E: DecodeAs<'de, T, A>, T, A: Args> DecodeAs<'de, Box<T>, A> for InBox<E> {
    decode!(leaf: Box<T>, A, |args, reader| E::__decode_boxed::<O>(args, reader));
}

/// A shared value above this size is decoded into a box and then copied, which keeps a large array off the stack.
const MAX_ON_STACK: usize = 16 << 10;

/// What an `Rc` or an `Arc` takes besides its value.
pub(super) const COUNTERS: usize = size_of::<[usize; 3]>();

fn counted<'de, T: Decode<'de>, P: From<T> + From<Box<T>>, O: Order>(reader: &mut Reader<'de>) -> Result<P> {
    let start = reader.position();
    reader.charge(size_of::<T>() + COUNTERS)?;
    if size_of::<T>() > MAX_ON_STACK {
        return boxed::<Plain, T, (), O>((), reader).map(P::from);
    }
    let shared =
        reader.nested_for::<T, _>(|reader| in_place::inner::<Plain, T, (), O>((), reader).map(P::from));
    shared.map_err(|error| {
        resume_at::<InBox<Plain>, Box<T>, (), O::Bare>(error, start, Left::Exactly(1), (), reader)
    })
}
