//! What a field takes from the fields before it.
//!
//! The derived code evaluates a field's expressions and passes the results to its encoding, in a type that mirrors the
//! encoding. An encoding that takes a value `G` has the arguments `(G, A)`: it uses the first, and passes `A` to the
//! encoding inside it. Any other wrapper passes all of them on. So `size = .., count = .., each(pass(..))` has
//! `(usize, (usize, Owned<C>))`, and a field with no expression has `()`.

#![allow(missing_docs, reason = "only the derive's output names these")]

use core::convert::Infallible;

use crate::{Error, ErrorKind, Result};

/// The arguments of an encoding.
pub trait Args: Copy {
    /// A copy that a stream can keep until more bytes come.
    type Kept: Copy + Send + Sync + 'static;

    /// That copy, unless the arguments borrow.
    fn keep(self) -> Option<Self::Kept>;
    fn restore(kept: Self::Kept) -> Self;

    /// How many bits of a byte the run in these arguments has taken, if they have one.
    #[inline]
    fn bits_taken(self) -> u32 {
        0
    }

    /// The arguments of a call that has none to give, such as `EncodeAs::encode`.
    fn none() -> Result<Self> {
        Err(Error::new(
            ErrorKind::Invalid,
            "the encoding takes values from earlier fields, so only a field can have it",
        ))
    }
}

impl Args for () {
    type Kept = ();

    fn keep(self) -> Option<()> {
        Some(())
    }

    fn restore((): ()) {}

    #[inline]
    fn none() -> Result<()> {
        Ok(())
    }
}

impl<G: Copy + Send + Sync + 'static, A: Args> Args for (G, A) {
    type Kept = (G, A::Kept);

    fn keep(self) -> Option<Self::Kept> {
        Some((self.0, self.1.keep()?))
    }

    fn restore((given, kept): Self::Kept) -> Self {
        (given, A::restore(kept))
    }

    #[inline]
    fn bits_taken(self) -> u32 {
        self.1.bits_taken()
    }
}

/// The value of `pass`, where it borrows nothing.
#[derive(Clone, Copy, Debug)]
pub struct Owned<C>(pub C);

impl<C: Copy + Send + Sync + 'static> Args for Owned<C> {
    type Kept = C;

    fn keep(self) -> Option<C> {
        Some(self.0)
    }

    fn restore(context: C) -> Self {
        Self(context)
    }
}

/// A value that may borrow: that of a `pass`, or a function on the field.
#[derive(Clone, Copy, Debug)]
pub struct Lent<C>(pub C);

impl<C: Copy> Args for Lent<C> {
    type Kept = Infallible;

    fn keep(self) -> Option<Infallible> {
        None
    }

    fn restore(never: Infallible) -> Self {
        match never {}
    }
}

/// As `(L, A)`, where the first value borrows.
#[derive(Clone, Copy, Debug)]
pub struct Lending<L, A>(pub L, pub A);

impl<L: Loan, A: Args> Args for Lending<L, A> {
    type Kept = Infallible;

    fn keep(self) -> Option<Infallible> {
        None
    }

    fn restore(never: Infallible) -> Self {
        match never {}
    }

    #[inline]
    fn bits_taken(self) -> u32 {
        self.0.bits_taken() + self.1.bits_taken()
    }
}

/// The first value of a [`Lending`].
pub trait Loan: Copy {
    /// How many bits of a byte it has taken, if it is a run of bit fields.
    #[inline]
    fn bits_taken(self) -> u32 {
        0
    }
}

/// Arguments that are a type's whole context. That of a type with none is `()`.
pub trait Context: Args {
    type Value: Copy;

    fn value(self) -> Self::Value;
}

impl Context for () {
    type Value = ();

    #[inline]
    fn value(self) {}
}

impl<C: Copy + Send + Sync + 'static> Context for Owned<C> {
    type Value = C;

    #[inline]
    fn value(self) -> C {
        self.0
    }
}

impl<C: Copy> Context for Lent<C> {
    type Value = C;

    #[inline]
    fn value(self) -> C {
        self.0
    }
}

/// The arguments of `key(..)` and those of `value(..)`.
#[derive(Clone, Copy, Debug)]
pub struct Halves<K, V>(pub K, pub V);

impl<K: Args, V: Args> Args for Halves<K, V> {
    type Kept = (K::Kept, V::Kept);

    fn keep(self) -> Option<Self::Kept> {
        self.0.keep().zip(self.1.keep())
    }

    fn restore((key, value): Self::Kept) -> Self {
        Self(K::restore(key), V::restore(value))
    }
}

/// The arguments of a pair.
pub trait PairArgs: Args {
    type Key: Args;
    type Value: Args;

    fn halves(self) -> (Self::Key, Self::Value);
}

impl PairArgs for () {
    type Key = ();
    type Value = ();

    #[inline]
    fn halves(self) -> ((), ()) {
        ((), ())
    }
}

impl<K: Args, V: Args> PairArgs for Halves<K, V> {
    type Key = K;
    type Value = V;

    #[inline]
    fn halves(self) -> (K, V) {
        (self.0, self.1)
    }
}
