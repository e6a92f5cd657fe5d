//! References and boxes, which are written as what they point to.

use alloc::boxed::Box;
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;

use super::order::Big;
use super::{DecodeAs, Plain};
use crate::read::in_place::{self, Filled};
use crate::schema::Schema;
use crate::write::End;
use crate::{Decode, Describe, Encode, Reader, Result, Writer};

macro_rules! pointer {
    ($ty:ty) => {
        impl<T: Encode + ?Sized> Encode for $ty {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
                T::encode(self, writer)
            }

            #[inline]
            fn __encode_part(&self, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                T::__encode_part(self, writer, end)
            }

            #[inline]
            fn __encode_big(&self, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                T::__encode_big(self, writer, end)
            }
        }

        impl<T: Describe + ?Sized> Describe for $ty {
            const SCHEMA: &'static Schema = T::SCHEMA;
            const __BIG_SCHEMA: &'static Schema = T::__BIG_SCHEMA;
        }
    };
}
pointer!(&T);
pointer!(&mut T);
pointer!(Box<T>);
pointer!(Rc<T>);
#[cfg(target_has_atomic = "ptr")]
pointer!(Arc<T>);

// `MIN_SIZE` stays 0 in these impls: asking `T` would be a cycle in a type that contains itself.

macro_rules! decode_with {
    ($ty:ty, $decode:expr, $decode_big:expr) => {
        impl<'de, T: Decode<'de>> Decode<'de> for $ty {
            fn decode(reader: &mut Reader<'de>) -> Result<Self> {
                $decode(reader)
            }

            fn __decode_big(reader: &mut Reader<'de>) -> Result<Self> {
                $decode_big(reader)
            }

            fn __fill_big(&mut self, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
                in_place::exactly(self, input, reader, Self::__decode_big)
            }
        }
    };
}
decode_with!(Box<T>, boxed::<Plain, T>, boxed::<Big, T>);
decode_with!(Rc<T>, counted::<Plain, T, Self>, counted::<Big, T, Self>);
#[cfg(target_has_atomic = "ptr")]
decode_with!(Arc<T>, counted::<Plain, T, Self>, counted::<Big, T, Self>);

fn boxed<'de, E: DecodeAs<'de, T>, T>(reader: &mut Reader<'de>) -> Result<Box<T>> {
    reader.charge(size_of::<T>())?;
    E::__decode_boxed(reader)
}

/// A shared value above this size is decoded into a box and then copied, which keeps a large array off the stack.
const MAX_ON_STACK: usize = 16 << 10;

/// What an `Rc` or an `Arc` takes besides its value.
pub(super) const COUNTERS: usize = size_of::<[usize; 3]>();

fn counted<'de, E: DecodeAs<'de, T>, T, P: From<T> + From<Box<T>>>(reader: &mut Reader<'de>) -> Result<P> {
    reader.charge(size_of::<T>() + COUNTERS)?;
    if size_of::<T>() > MAX_ON_STACK {
        return boxed::<E, T>(reader).map(P::from);
    }
    reader.nested_for::<T, _>(|reader| E::decode(reader).map(P::from))
}
