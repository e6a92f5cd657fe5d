//! The shapes of structs, and `transparent`, `setters`, `validate`, `skip`, `optional` and `with`.

use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use wire_core::ErrorKind::{Invalid, UnexpectedEnd};
use wire_core::encoding::{DecodeAs, DescribeAs, EncodeAs};
use wire_core::schema::Schema;
use wire_core::{Describe, Error, Reader, Result, Str, Wire, Writer};

use crate::expect::{PLAIN, exact, reads, unreadable, unwritable, writes};

#[test]
fn named_tuple_and_unit() {
    #[derive(Wire, Debug, PartialEq)]
    struct Named {
        b: u8,
        a: Tuple,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Tuple(u16, Unit, Braces, Parentheses, bool);
    #[derive(Wire, Debug, PartialEq)]
    struct Unit;
    #[derive(Wire, Debug, PartialEq)]
    struct Braces {}
    #[derive(Wire, Debug, PartialEq)]
    struct Parentheses();

    exact(&Unit, "");
    exact(&Named { b: 1, a: Tuple(2, Unit, Braces {}, Parentheses(), true) }, "01 0200 01");
}

#[test]
fn pointers_and_markers_add_nothing() {
    #[derive(Wire, Debug, PartialEq)]
    struct Held(Box<u8>, Rc<u8>, Arc<u8>, (), PhantomData<str>);

    exact(&Held(1.into(), 2.into(), 3.into(), (), PhantomData), "01 02 03");
    writes(PLAIN, &(&1_u8, &mut 2_u8), "01 02");
}

#[test]
fn aliases_work_as_what_they_name() {
    type Maybe<T> = Option<T>;
    type Id = u64;
    type Ids = Vec<Id>;
    #[derive(Wire, Debug, PartialEq)]
    struct Aliased(#[wire(optional, varuint)] Maybe<Id>, #[wire(len = u8, each(varuint))] Ids);

    exact(&Aliased(Some(128), vec![1]), "01 8001 01 01");
}

#[test]
fn optional_is_a_bool_and_then_the_value() {
    #[derive(Wire, Debug, PartialEq)]
    struct Options {
        #[wire(optional, varint)]
        one: Option<i32>,
        #[wire(optional, some(optional, be))]
        two: Option<Option<u16>>,
    }

    exact(&Options { one: None, two: None }, "00 00");
    exact(&Options { one: Some(-1), two: Some(None) }, "01 01 01 00");
    exact(&Options { one: Some(0), two: Some(Some(1)) }, "01 00 01 01 0001");
}

#[test]
fn a_skipped_field_needs_no_wire_form() {
    #[derive(Debug, Default, PartialEq)]
    struct Cache(u8);
    #[derive(Wire, Debug, PartialEq)]
    struct Skips(#[wire(skip)] Cache, u8, #[wire(skip, default = 4 + 5)] usize);

    writes(PLAIN, &Skips(Cache(1), 2, 3), "02");
    reads(PLAIN, "02", &Skips(Cache(0), 2, 9));
}

#[test]
fn transparent_leaves_its_field_out_of_paths() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(transparent)]
    struct Id(#[wire(be)] u16, #[wire(skip)] u8);
    #[derive(Wire, Debug, PartialEq)]
    struct Actor {
        id: Id,
    }

    exact(&Actor { id: Id(1, 0) }, "0001");
    unreadable::<Actor>(PLAIN, "00", UnexpectedEnd, "Actor.id at byte 0: 2 bytes needed, 1 left");
    unreadable::<Id>(PLAIN, "00", UnexpectedEnd, "Id at byte 0: 2 bytes needed, 1 left");
}

#[test]
fn setters_convert_and_wrap() {
    #[derive(Wire, Debug, Default, PartialEq)]
    #[wire(setters)]
    struct Player {
        name: Str,
        r#type: u64,
        #[wire(optional)]
        title: Option<String>,
        #[wire(optional)]
        level: Option<u8>,
    }

    let player = Player::default().with_name("a").with_type(1).with_title("b").with_level(2);
    assert_eq!(player, Player { name: "a".into(), r#type: 1, title: Some("b".into()), level: Some(2) });
}

#[test]
fn validate_runs_both_ways() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(validate = Self::is_ordered)]
    struct Span(u8, u8);
    impl Span {
        fn is_ordered(&self) -> Result<(), String> {
            if self.0 <= self.1 { Ok(()) } else { Err(format!("{} is above {}", self.0, self.1)) }
        }
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Outer(u8, Span);

    exact(&Outer(0, Span(1, 2)), "00 01 02");
    unreadable::<Outer>(PLAIN, "00 02 01", Invalid, "Outer.1 at byte 1: 2 is above 1");
    unwritable(PLAIN, &Outer(0, Span(2, 1)), Invalid, "Outer.1 at byte 1: 2 is above 1");
}

/// A digit in the base `BASE`, as its ASCII character.
struct Digit<const BASE: u32, T = ()>(PhantomData<T>);

impl<const BASE: u32, T> EncodeAs<u32> for Digit<BASE, T> {
    fn encode(value: &u32, writer: &mut Writer<'_>) -> Result<()> {
        let digit = char::from_digit(*value, BASE).ok_or_else(|| Error::new(Invalid, "no digit"))?;
        writer.write(&(digit as u8))
    }
}

impl<const BASE: u32, T> DecodeAs<'_, u32> for Digit<BASE, T> {
    fn decode(reader: &mut Reader<'_>) -> Result<u32> {
        let start = reader.position();
        char::from(reader.read::<u8>()?)
            .to_digit(BASE)
            .ok_or_else(|| Error::new(Invalid, "no digit").at(start))
    }
}

impl<const BASE: u32, T> DescribeAs<u32> for Digit<BASE, T> {
    const SCHEMA: &'static Schema = u8::SCHEMA;
}

#[test]
fn with_nests_like_any_encoding() {
    #[derive(Wire, Debug, PartialEq)]
    struct Digits {
        #[wire(with = Digit<16, ()>, optional)]
        one: Option<u32>,
        #[wire(each(with = Digit<10>))]
        many: Vec<u32>,
    }

    exact(&Digits { one: Some(10), many: vec![1, 2] }, "01 61 02 31 32");
    unreadable::<Digits>(PLAIN, "00 02 31 61", Invalid, "Digits.many[1] at byte 3: no digit");
    let value = Digits { one: None, many: vec![1, 10] };
    unwritable(PLAIN, &value, Invalid, "Digits.many[1] at byte 3: no digit");
}
