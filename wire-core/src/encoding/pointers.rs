//! References and boxes, which are written as what they point to.

use alloc::boxed::Box;
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;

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
        }

        impl<T: Describe + ?Sized> Describe for $ty {
            const SCHEMA: &'static Schema = T::SCHEMA;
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

impl<'de, T: Decode<'de>> Decode<'de> for Box<T> {
    fn decode(reader: &mut Reader<'de>) -> Result<Self> {
        reader.charge(size_of::<T>())?;
        T::__decode_boxed(reader)
    }
}

/// A shared value above this size is decoded into a box and then copied, which keeps a large array off the stack.
const MAX_ON_STACK: usize = 16 << 10;

macro_rules! counted_pointer {
    ($ty:ty) => {
        impl<'de, T: Decode<'de>> Decode<'de> for $ty {
            fn decode(reader: &mut Reader<'de>) -> Result<Self> {
                reader.charge(size_of::<T>() + size_of::<[usize; 3]>())?;
                if size_of::<T>() > MAX_ON_STACK {
                    return Box::<T>::decode(reader).map(Self::from);
                }
                reader.nested_for::<T, _>(|reader| T::decode(reader).map(Self::new))
            }
        }
    };
}
counted_pointer!(Rc<T>);
#[cfg(target_has_atomic = "ptr")]
counted_pointer!(Arc<T>);
