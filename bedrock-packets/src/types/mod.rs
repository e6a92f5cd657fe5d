//! Ids, vectors, versions and encodings: what every other part of the crate is built from.

pub(crate) mod bounds;
pub mod encoding;
pub(crate) mod grid;
pub(crate) mod ids;
pub(crate) mod math;
pub(crate) mod named;
pub(crate) mod quote;
pub(crate) mod resume;
pub(crate) mod secret;
pub(crate) mod varint;
pub(crate) mod version;

/// Implements `Visit` for types with a codec of their own, which hold nothing to look for or to drop.
macro_rules! opaque {
    ($($ty:ty),*) => {$(
        impl wire_core::Visit for $ty {
            #[inline]
            fn visit<T: 'static>(&mut self, visitor: &mut dyn FnMut(&mut T)) {
                if let Some(value) = <dyn std::any::Any>::downcast_mut(self) {
                    visitor(value);
                }
            }

            #[inline]
            fn can_hold<T: 'static>() -> bool {
                std::any::TypeId::of::<T>() == std::any::TypeId::of::<Self>()
            }
        }
    )*};
}
pub(crate) use opaque;
