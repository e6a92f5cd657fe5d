//! Ids, vectors, versions and encodings: what every other part of the crate is built from.

pub(crate) mod bounds;
pub mod encoding;
pub(crate) mod grid;
pub(crate) mod ids;
pub(crate) mod math;
pub(crate) mod quote;
pub(crate) mod varint;
pub(crate) mod version;

/// Marks an `Option` that an invariant makes `Some`. A debug build panics if it isn't; a release build goes on with
/// the caller's fallback, since no input may end the process.
#[inline]
#[track_caller]
pub(crate) fn assured<T>(value: Option<T>) -> Option<T> {
    debug_assert!(value.is_some(), "an invariant is broken");
    value
}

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
