//! Long lists of varints, bools and one-byte enums, which are read and written many items at a time.

use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::*;
use wire_core::ErrorKind::{NotCanonical, OutOfRange, UnknownValue};
use wire_core::{Config, ErrorKind, Wire};

use crate::expect::{PLAIN, STRICT};

#[derive(Wire, Debug, PartialEq)]
struct Wide(#[wire(len = u16, each(varuint))] Vec<u64>);

#[derive(Wire, Debug, PartialEq)]
struct Narrow(#[wire(len = u16, each(varuint))] Vec<u16>);

#[derive(Wire, Debug, PartialEq)]
struct Signed(#[wire(len = u16, each(varint))] Vec<i32>);

#[derive(Wire, Debug, PartialEq)]
struct Many<T>(#[wire(len = u16)] Vec<T>);

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Suit {
    Clubs = 3,
    Hearts = 0,
    Spades = 200,
}

fn leb128(mut value: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    [bytes, vec![value as u8]].concat()
}

fn list(items: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let items: Vec<_> = items.into_iter().collect();
    [(items.len() as u16).to_le_bytes().to_vec(), items.concat()].concat()
}

/// Runs of numbers, each with its own range of widths up to `bits`.
fn numbers(bits: u32) -> impl Strategy<Value = Vec<u64>> {
    let run = (1..=bits, prop_oneof![Just(0), 0..bits]).prop_flat_map(|(widest, spread)| {
        let width = widest.saturating_sub(spread).max(1)..=widest;
        vec((any::<u64>(), width).prop_map(|(number, width)| (number | 1 << 63) >> (64 - width)), 0..150)
    });
    vec(run, 1..4).prop_map(|runs| runs.concat())
}

#[track_caller]
fn both_ways<T: Wire + PartialEq + Debug>(value: &T, bytes: &[u8]) {
    let mut slice = vec![0; bytes.len()];
    assert_eq!(PLAIN.to_vec(value).unwrap(), bytes);
    assert_eq!((PLAIN.encode_to_slice(value, &mut slice), slice.as_slice()), (Ok(bytes.len()), bytes));
    assert_eq!(&STRICT.decode_slice::<T>(bytes).unwrap(), value);
    // What follows the list looks like more items.
    let longer = [bytes, &[1; 100]].concat();
    let (read, rest) = STRICT.decode_prefix::<T>(&longer).unwrap();
    assert_eq!((&read, rest.len()), (value, 100));
}

#[track_caller]
fn fails_at<T: Wire + Debug>(config: Config, bytes: &[u8], kind: ErrorKind, index: usize) {
    let error = config.decode_slice::<T>(bytes).unwrap_err();
    assert!(error.kind() == kind && error.path().ends_with(&format!("[{index}]")), "{error}");
}

proptest! {
    #[test]
    fn varints_of_any_widths(wide in numbers(64), middle in numbers(32), narrow in numbers(16)) {
        let bytes = |numbers: &[u64]| list(numbers.iter().copied().map(leb128));
        both_ways(&Wide(wide.clone()), &bytes(&wide));
        both_ways(&Narrow(narrow.iter().map(|&number| number as u16).collect()), &bytes(&narrow));
        let unzigzag = |&number: &u64| if number % 2 == 0 { (number / 2) as i32 } else { -1 - (number / 2) as i32 };
        both_ways(&Signed(middle.iter().map(unzigzag).collect()), &bytes(&middle));
    }

    #[test]
    fn an_odd_varint_is_found_wherever_it_lies(numbers in numbers(16), place: prop::sample::Index) {
        prop_assume!(!numbers.is_empty());
        let index = place.index(numbers.len());
        let with = |odd: &[u8]| {
            list(numbers.iter().enumerate().map(|(at, &number)| if at == index { odd.into() } else { leb128(number) }))
        };
        for padded in [&[0x85, 0][..], &[0x85, 0x80, 0]] {
            fails_at::<Narrow>(STRICT, &with(padded), NotCanonical, index);
            let mut expected = numbers.clone();
            expected[index] = 5;
            prop_assert_eq!(PLAIN.decode_slice(&with(padded)), Ok(Wide(expected)));
        }
        for too_wide in [1 << 16, 1 << 40, u64::MAX] {
            fails_at::<Narrow>(PLAIN, &with(&leb128(too_wide)), OutOfRange, index);
        }
        fails_at::<Wide>(PLAIN, &with(&[0xff; 80]), OutOfRange, index);
    }

    #[test]
    fn bools_and_enums(picks in vec(0..3_usize, 1..700), place: prop::sample::Index) {
        let index = place.index(picks.len());
        let mut bytes = list(picks.iter().map(|&pick| vec![[3, 0, 200][pick]]));
        both_ways(&Many(picks.iter().map(|&pick| [Suit::Clubs, Suit::Hearts, Suit::Spades][pick]).collect()), &bytes);
        bytes[2 + index] = 1;
        fails_at::<Many<Suit>>(PLAIN, &bytes, UnknownValue, index);

        let mut bools: Vec<_> = picks.iter().map(|&pick| pick == 1).collect();
        let mut bytes = list(picks.iter().map(|&pick| vec![[0, 1, 0][pick]]));
        both_ways(&Many(bools.clone()), &bytes);
        (bytes[2 + index], bools[index]) = (2, true);
        fails_at::<Many<bool>>(STRICT, &bytes, NotCanonical, index);
        prop_assert_eq!(PLAIN.decode_slice(&bytes), Ok(Many(bools)));
    }
}
