//! Variants that are tried in turn, and `when` on a variant.

use wire_core::{ErrorKind, Wire, from_slice, from_slice_with, to_vec, to_vec_with};

use crate::expect::{PLAIN, at, both_ways, exact, unreadable, unwritable};

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(in_turn))]
enum Token<'a> {
    #[wire(magic(b"AB"))]
    Pair(u8),
    Small(#[wire(range = ..10)] u8),
    #[wire(magic(b"A"))]
    Text(&'a str),
}

#[test]
fn the_first_variant_that_fits_is_taken() {
    exact(&vec![Token::Pair(1), Token::Small(2), Token::Text("a")], "03 414201 02 410161");
    let message = "Token.Text at byte 2: the string isn't UTF-8; no other variant comes further";
    unreadable::<Token<'_>>(PLAIN, "41 01ff", ErrorKind::InvalidUtf8, message);
}

#[test]
fn a_value_that_would_be_read_as_an_earlier_variant_is_refused() {
    let message = "Token.Text at byte 0: the value would be read as `Pair`, which is tried sooner";
    unwritable(PLAIN, &Token::Text(&"a".repeat(0x42)), ErrorKind::Invalid, message);

    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(in_turn))]
    enum Maybe<T> {
        Some(#[wire(magic(1u8))] T),
        None,
    }

    both_ways(PLAIN, &(Maybe::<u8>::None, 2_u8), "02");
    both_ways(PLAIN, &(Maybe::<u8>::None, 1_u8), "01");
    both_ways(PLAIN, &(Maybe::Some(7_u8), 1_u8), "01 07 01");
    let message = "Maybe.None at byte 0: with the 2 bytes after it, the value could be read as a variant that is tried sooner";
    unwritable(PLAIN, &(Maybe::<u8>::None, [1_u8, 7]), ErrorKind::Invalid, message);
}

#[test]
fn retries_are_bounded() {
    #[derive(Wire, Debug)]
    #[wire(oneof(in_turn))]
    enum Twice {
        First(u8, Box<Twice>, #[wire(magic(1u8))] ()),
        Second(u8, Box<Twice>, #[wire(magic(2u8))] ()),
    }

    assert_eq!(from_slice::<Twice>(&[0; 100]).unwrap_err().kind(), ErrorKind::LimitExceeded);
}

#[test]
fn a_variant_has_conditions_and_versions() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(in_turn), context(is_wide: bool = false))]
    enum Offset {
        #[wire(since = 2, when = *is_wide)]
        Wide(u16),
        Narrow(u8),
    }

    both_ways(at(2), &Offset::Narrow(1), "01");
    assert_eq!(at(2).decode_slice_with(&[1, 0], true), Ok(Offset::Wide(1)));
    assert_eq!(at(1).decode_slice_with(&[1], true), Ok(Offset::Narrow(1)));
    assert_eq!(at(1).to_vec_with(&Offset::Wide(1), true).unwrap_err().kind(), ErrorKind::NotInVersion);
    let message = "Offset.Wide at byte 0: the variant exists only when `*is_wide`";
    unwritable(at(2), &Offset::Wide(1), ErrorKind::Invalid, message);

    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8), context(is_admin: bool))]
    enum Order {
        #[wire(tag = 1, when = *is_admin)]
        Stop,
    }

    assert_eq!(to_vec_with(&Order::Stop, true), to_vec(&1_u8));
    let error = from_slice_with::<Order>(&[1], false).unwrap_err();
    assert_eq!(error.to_string(), "Order.Stop at byte 1: the variant exists only when `*is_admin`");
}
