//! [`Visit`] for the types that have a wire form of their own.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::ffi::CString;
use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
#[cfg(feature = "std")]
use core::hash::{BuildHasher, Hash};
use core::marker::PhantomData;
use core::mem;
use core::net::{Ipv4Addr, Ipv6Addr};
use core::num::NonZero;
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};

use bytes::Bytes;

use super::Visit;
use super::fit::Fit;
use super::trail::Trail;
use crate::{Blob, List, Result, Str};

/// Whether two types are the same.
#[inline]
#[must_use]
pub fn is<V: 'static, T: 'static>() -> bool {
    TypeId::of::<V>() == TypeId::of::<T>()
}

/// Visits the value, if it is a `T`.
#[inline]
pub fn itself<T: 'static>(value: &mut dyn Any, visitor: &mut dyn FnMut(&mut T)) {
    if let Some(value) = value.downcast_mut() {
        visitor(value);
    }
}

macro_rules! leaves {
    ($($ty:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Visit for $ty {
            #[inline]
            fn visit<T: 'static>(&mut self, visitor: &mut dyn FnMut(&mut T)) {
                itself(self, visitor);
            }

            #[inline]
            fn can_hold<T: 'static>() -> bool {
                is::<Self, T>()
            }
        }
    )*};
}

macro_rules! integers {
    ($($ty:ty),*) => { leaves!($($ty, NonZero<$ty>),*); };
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
leaves!(f32, f64, bool, char, Ipv4Addr, Ipv6Addr, String, Box<str>, Rc<str>, Str, CString, Blob, Bytes);
#[cfg(target_has_atomic = "ptr")]
leaves!(Arc<str>);

/// What borrows, or takes no bytes, is passed over.
macro_rules! passed_over {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Visit for $ty {
            #[inline]
            fn visit<T: 'static>(&mut self, _: &mut dyn FnMut(&mut T)) {}

            #[inline]
            fn can_hold<T: 'static>() -> bool {
                false
            }
        }
    )*};
}

passed_over! {
    [] ();
    [V: ?Sized] PhantomData<V>;
    [] &str;
    [] &[u8];
    [] Cow<'_, str>;
    [] Cow<'_, [u8]>;
}

/// Implements `Visit` for a type that holds the `$part`s and nothing else.
macro_rules! holder {
    (
        [$($generics:tt)*] $ty:ty, $($part:ty),+;
        |$this:ident, $visitor:ident: $target:ident| $visit:expr, |$fit:ident| $fitted:expr
    ) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Visit for $ty {
            #[inline]
            fn visit<$target: 'static>(&mut $this, $visitor: &mut dyn FnMut(&mut $target)) {
                $visit;
            }

            #[inline]
            fn can_hold<T: 'static>() -> bool {
                Self::__can_hold::<T>(Trail::EMPTY)
            }

            #[inline]
            fn __can_hold<T: 'static>(trail: Trail<'_>) -> bool {
                $(<$part>::__can_hold::<T>(trail))||+
            }

            #[inline]
            fn __fit(&mut $this, $fit: &Fit<'_>) -> Result<()> {
                $fitted
            }
        }
    };
}

holder! {
    [V: Visit] Option<V>, V;
    |self, visitor: T| self.iter_mut().for_each(|value| value.visit(visitor)),
    |fit| {
        self.take_if(|value| !fit.keeps(value, None));
        Ok(())
    }
}

holder! {
    [V: Visit] Vec<V>, V;
    |self, visitor: T| self.iter_mut().for_each(|item| item.visit(visitor)),
    |fit| {
        let mut indexes = 0..;
        self.retain_mut(|item| fit.keeps(item, indexes.next()));
        Ok(())
    }
}

holder! {
    [V: Visit] List<V>, V;
    |self, visitor: T| self.iter_mut().for_each(|item| item.visit(visitor)),
    |fit| {
        if let Some(items) = self.as_vec_mut() {
            return items.__fit(fit);
        }
        if self.first_mut().is_some_and(|only| !fit.keeps(only, Some(0))) {
            *self = Self::new();
        }
        Ok(())
    }
}

holder! {
    [V: Visit, const N: usize] [V; N], V;
    |self, visitor: T| self.iter_mut().for_each(|item| item.visit(visitor)),
    |fit| self.iter_mut().enumerate().try_for_each(|(index, item)| fit.item(item, index))
}

holder! {
    [V: Visit] Box<V>, V;
    |self, visitor: T| V::visit(self, visitor),
    |fit| V::__fit(self, fit)
}

/// A value that others share is copied, so that theirs stays as it is.
macro_rules! shared {
    ($pointer:ident) => {
        holder! {
            [V: Visit + Clone] $pointer<V>, V;
            |self, visitor: T| if V::can_hold::<T>() { $pointer::make_mut(self).visit(visitor) },
            |fit| $pointer::make_mut(self).__fit(fit)
        }
    };
}

shared!(Rc);
#[cfg(target_has_atomic = "ptr")]
shared!(Arc);

/// A key cannot change in place, so these are walked as a `Vec` and collected again.
macro_rules! collection {
    ([$($generics:tt)*] $ty:ty, $item:ty) => {
        holder! {
            [$($generics)*] $ty, $item;
            |self, visitor: T| if Self::can_hold::<T>() { as_vec(self, |items| items.visit(visitor)) },
            |fit| as_vec(self, |items| items.__fit(fit))
        }
    };
}

fn as_vec<C, V, R>(collection: &mut C, work: impl FnOnce(&mut Vec<V>) -> R) -> R
where
    C: Default + IntoIterator<Item = V> + FromIterator<V>,
{
    let mut items = Vec::from_iter(mem::take(collection));
    let result = work(&mut items);
    *collection = items.into_iter().collect();
    result
}

collection!([V: Visit] Box<[V]>, V);
collection!([V: Visit] VecDeque<V>, V);
collection!([K: Visit + Ord] BTreeSet<K>, K);
collection!([K: Visit + Ord, V: Visit] BTreeMap<K, V>, (K, V));
#[cfg(feature = "std")]
collection!([K: Visit + Eq + Hash, S: BuildHasher + Default] HashSet<K, S>, K);
#[cfg(feature = "std")]
collection!([K: Visit + Eq + Hash, V: Visit, S: BuildHasher + Default] HashMap<K, V, S>, (K, V));

/// Implements it for the tuple of the parts in brackets, and then of one more at a time.
macro_rules! tuples {
    ([$($part:ident $index:tt)+] $($next:ident $next_index:tt $($rest:tt)*)?) => {
        holder! {
            [$($part: Visit),+] ($($part,)+), $($part),+;
            |self, visitor: T| { $(self.$index.visit(visitor);)+ },
            |fit| {
                $(fit.item(&mut self.$index, $index)?;)+
                Ok(())
            }
        }
        tuples!(@more [$($part $index)+] $($next $next_index $($rest)*)?);
    };
    (@more $done:tt) => {};
    (@more [$($done:tt)+] $next:ident $index:tt $($rest:tt)*) => {
        tuples!([$($done)+ $next $index] $($rest)*);
    };
}

tuples!([A 0] B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
