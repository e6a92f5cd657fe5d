//! References and boxes, which are written as what they point to.

use alloc::boxed::Box;
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;

use crate::schema::Schema;
use crate::{Decode, Describe, Encode, Reader, Result, Writer};

macro_rules! pointer {
    ($ty:ty) => {
        impl<T: Encode + ?Sized> Encode for $ty {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
                T::encode(self, writer)
            }
        }

        impl<T: Describe + ?Sized> Describe for $ty {
            const SCHEMA: &'static Schema = T::SCHEMA;
        }
    };
    ($ty:ty, overhead: $overhead:expr) => {
        pointer!($ty);

        // `MIN_SIZE` stays 0: asking `T` would be a cycle in a type that contains itself.
        impl<'de, T: Decode<'de>> Decode<'de> for $ty {
            fn decode(reader: &mut Reader<'de>) -> Result<Self> {
                reader.charge(size_of::<T>() + $overhead)?;
                reader.nested(|reader| T::decode(reader).map(Self::new))
            }
        }
    };
}
pointer!(&T);
pointer!(&mut T);
pointer!(Box<T>, overhead: 0);
pointer!(Rc<T>, overhead: size_of::<[usize; 3]>());
#[cfg(target_has_atomic = "ptr")]
pointer!(Arc<T>, overhead: size_of::<[usize; 3]>());
