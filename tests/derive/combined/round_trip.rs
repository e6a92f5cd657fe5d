//! Any value that encodes reads back as a model of the manual says.

use std::cell::Cell;

use proptest::prelude::*;
use wire_core::{Decode, Encode};

use super::dice::{Roll, run, values};
use crate::expect::at;

const CASES: u32 = 600;

/// What the manual says about a type, written without the codec.
pub trait Model: Sized {
    /// The value as it will be read back at this version, or `None` if the encoder must refuse it.
    fn read_back(self, version: u32) -> Option<Self>;
}

impl<T: Model> Model for Vec<T> {
    fn read_back(self, version: u32) -> Option<Self> {
        self.into_iter().map(|item| item.read_back(version)).collect()
    }
}

/// Lets a model say with `?` what must hold.
pub fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// A version and a value. Most values that must be refused are left out, since they would crowd out the others.
fn cases<T: Roll + Model + Clone>() -> impl Strategy<Value = (u32, T)> {
    (1..=3_u32, values::<T>(), prop::bool::weighted(0.2)).prop_filter_map(
        "refused",
        |(version, value, keep)| {
            (keep || value.clone().read_back(version).is_some()).then_some((version, value))
        },
    )
}

pub fn check<T: Roll + Model + Encode + for<'de> Decode<'de> + Clone + PartialEq>() {
    let (encoded, changed) = (Cell::new(0), Cell::new(0));
    run(CASES, cases::<T>(), |(version, value)| {
        let config = at(version);
        let round_trip = |value: &T| config.to_vec(value).map(|bytes| config.decode_slice::<T>(&bytes));
        let Some(expected) = value.clone().read_back(version) else {
            let result = round_trip(&value);
            prop_assert!(result.is_err(), "it must be refused, but it is written and reads as {:?}", result);
            return Ok(());
        };
        // A value with stale parts may be refused, but the same value with those parts put right may not.
        prop_assert_eq!(round_trip(&expected), Ok(Ok(expected.clone())));
        if let Ok(read) = round_trip(&value) {
            encoded.set(encoded.get() + 1);
            changed.set(changed.get() + u32::from(value != expected));
            prop_assert_eq!(read, Ok(expected));
        }
        Ok(())
    });
    assert!(encoded.get() >= CASES / 5, "only {} values of {CASES} were encoded", encoded.get());
    assert!(changed.get() > 0, "no value with stale parts was encoded");
}
