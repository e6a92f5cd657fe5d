//! Small values of any type, made from random bytes. Proptest shrinks the bytes, and so the value.

use std::collections::BTreeSet;
use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config as Settings, RngAlgorithm, TestCaseResult, TestRng, TestRunner};

pub fn run<S: Strategy>(cases: u32, inputs: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let settings = Settings { cases, failure_persistence: None, ..Settings::default() };
    let mut runner = TestRunner::new_with_rng(settings, TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]));
    runner.run(&inputs, test).unwrap_or_else(|failure| panic!("{failure}"));
}

pub fn values<T: Roll>() -> impl Strategy<Value = T> {
    vec(any::<u8>(), 40).prop_map(|bytes| T::roll(&mut Dice(bytes.into_iter())))
}

pub struct Dice(std::vec::IntoIter<u8>);

impl Dice {
    /// Once the bytes are used up, this is always the first choice, which is what ends a recursive value.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.0.next().unwrap_or(0)) * choices.len() / 256]
    }
}

pub trait Roll: Debug + Sized {
    fn roll(dice: &mut Dice) -> Self;
}

/// Implements [`Roll`] for a type, given the fields of the struct or of each variant.
macro_rules! rolls {
    ($ty:ty = $($($path:ident)::+ { $($field:tt),* })|+) => {
        impl $crate::combined::dice::Roll for $ty {
            fn roll(dice: &mut $crate::combined::dice::Dice) -> Self {
                let shapes: &[fn(&mut $crate::combined::dice::Dice) -> Self] =
                    &[$(|_dice| $($path)::+ { $($field: $crate::combined::dice::Roll::roll(_dice)),* }),+];
                if let [only] = shapes { only(dice) } else { dice.pick(shapes)(dice) }
            }
        }
    };
}
pub(super) use rolls;

macro_rules! impls {
    ($([$($params:tt)*] $ty:ty: |$dice:ident| $value:expr;)*) => {$(
        impl<$($params)*> Roll for $ty {
            fn roll($dice: &mut Dice) -> Self {
                $value
            }
        }
    )*};
}

// Numbers and lengths come from the same few, so that a count often fits its list and a tag is often known.
// The wide numbers lie on both sides of the limits of a `u48` and an `i40`.
impls! {
    [] u8: |dice| dice.pick(&[0, 0, 1, 1, 1, 2, 2, 3]);
    [] u16: |dice| dice.pick(&[0, 1, 2, 3, 4, 5, 0x100, 0x102]);
    [] u64: |dice| dice.pick(&[0, 1, 0x0102_0304_0506, (1 << 48) - 1, 1 << 48]);
    [] i64: |dice| dice.pick(&[0, -2, -(1 << 39), (1 << 39) - 1, 1 << 39]);
    [] String: |dice| dice.pick(&["", "a", "é", "a\r", "abc", "aé", "a\0", "a\r\nb"]).into();
    [T: Roll] Box<T>: |dice| Box::new(T::roll(dice));
    [T: Roll] Option<T>: |dice| dice.pick(&[false, true]).then(|| T::roll(dice));
    [T: Roll] Vec<T>: |dice| (0..u8::roll(dice)).map(|_| T::roll(dice)).collect();
    [T: Roll + Ord] BTreeSet<T>: |dice| Vec::roll(dice).into_iter().collect();
    [T: Roll, const N: usize] [T; N]: |dice| std::array::from_fn(|_| T::roll(dice));
    [A: Roll, B: Roll] (A, B): |dice| (A::roll(dice), B::roll(dice));
}
