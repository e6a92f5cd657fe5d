//! The derive in odd surroundings: macros, raw identifiers, shadowed names and no prelude.

use wire_core::ErrorKind::UnexpectedEnd;
use wire_core::Wire;

use crate::expect::{PLAIN, at, exact, exact_at, unreadable};

#[test]
fn raw_identifiers_lose_their_prefix_in_errors() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum r#Loop {
        #[wire(tag = 0)]
        r#While {
            r#type: u8,
            r#len: u8,
            #[wire(when = *r#type == 1, count = len)]
            r#in: Vec<u8>,
        },
    }

    exact(&Loop::While { r#type: 1, len: 1, r#in: vec![2] }, "00 01 01 02");
    unreadable::<Loop>(PLAIN, "00", UnexpectedEnd, "Loop.While.type at byte 1: 1 byte needed, 0 left");
}

#[test]
fn every_kind_of_fragment() {
    macro_rules! record {
        ($name:ident, $key:ident, $meta:meta, $form:ty, $option:ty, $number:ty, $since:literal, $first:ident, $when:expr) => {
            #[derive(Wire, Debug, Default, PartialEq)]
            #[wire(setters)]
            struct $name {
                #[wire($key)]
                $first: $number,
                #[wire($meta, when = $when)]
                text: String,
                #[wire(optional, as = $form, since = $since)]
                extra: $option,
            }
        };
    }
    record!(Record, varuint, len = u16be, u8, Option<u64>, u64, 2, id, *id > 0);

    exact_at(at(2), &Record::default().with_id(128).with_text("a").with_extra(7), "8001 0001 61 01 07");
}

#[test]
fn tags_through_two_macros() {
    macro_rules! inner {
        ($($variant:ident $number:expr, $name:expr;)*) => {
            #[derive(Wire, Debug, PartialEq)]
            #[wire(oneof(tag = i8))]
            enum Table { $(#[wire(tag = $number, tag = $name)] $variant),* }
        };
    }
    macro_rules! outer {
        ($($variant:ident $number:literal $name:literal)*) => { inner!($($variant $number, $name;)*); };
    }
    outer!(A -1 "a" B 2 "b");
    #[derive(Wire, Debug, PartialEq)]
    struct Both(Table, #[wire(oneof(tag = string))] Table);

    exact(&Both(Table::A, Table::B), "ff 01 62");
}

/// A struct and an enum that between them need every name in the derive's output.
macro_rules! demanding {
    ($($krate:meta)?) => {
        #[derive(::wire_core::Wire, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[wire(setters, visit, magic(b"M"), magic("m"), magic(1u8), validate = Self::check, $($krate)?)]
        pub struct Outer<T> {
            pub len: ::core::primitive::u8,
            #[wire(count = len, max = 4, each(as = u16))]
            pub list: ::std::vec::Vec<::core::primitive::u8>,
            #[wire(since = 2, lossless, case(until = 3, oneof(tag = string)), default = Inner::None)]
            pub inner: Inner,
            #[wire(when = *len == 1, some)]
            pub maybe: ::core::option::Option<T>,
            #[wire(trailing, sized = u8, repeat = 2, visit(via = ::core::primitive::u8, when = *len == 1))]
            pub last: ::core::primitive::u8,
        }

        impl<T> Outer<T> {
            fn check(&self) -> ::core::result::Result<(), ::core::primitive::u8> {
                ::core::result::Result::Ok(())
            }
        }

        #[derive(::wire_core::Wire, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[wire(oneof(tag = u8), ignore_case, visit, $($krate)?)]
        pub enum Inner {
            #[wire(tag = 0, tag = "n")]
            None,
            #[wire(tag = 1 + 1, tag = "e", since = 1 + 1)]
            Err(::core::primitive::u8),
            #[wire(other)]
            Ok(::core::primitive::u8),
        }

        #[derive(::wire_core::Wire, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[wire(origin, context(step: &::core::primitive::u8 = &1), $($krate)?)]
        pub struct File {
            #[wire(temp(offset: ::core::primitive::u8 = offset!(far)), at = offset, until = |item| item == *step)]
            pub far: ::std::vec::Vec<::core::primitive::u8>,
            #[wire(reserved = 1, pointer = u8, via(::core::primitive::u8, read = |it| it - *step, write = |it| it + *step))]
            pub near: ::core::primitive::u8,
            pub turn: Turn,
        }

        #[derive(::wire_core::Wire, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[wire(oneof(in_turn), bits, $($krate)?)]
        pub enum Turn {
            #[wire(magic(9u8))]
            Some,
            None(#[wire(bits = 4)] ::core::primitive::u8),
        }

        #[::core::prelude::v1::test]
        fn works_for_files() {
            let file = File { far: ::std::vec![1], near: 2, turn: Turn::None(3) };
            crate::expect::exact(&file, "04 00 05 30 01 03");
        }

        #[::core::prelude::v1::test]
        fn works() {
            let (list, maybe) = (::std::vec![5], ::core::option::Option::Some(true));
            let value = Outer { len: 1, list, inner: Inner::Err(6), maybe, last: 7 };
            crate::expect::both_ways(crate::expect::at(2), &value, "4d 016d 01 01 0500 0165 06 01 02 0707");
        }
    };
}

#[allow(dead_code, non_camel_case_types, unused_macros)]
mod shadowed {
    macro_rules! shadow {
        ($($name:ident)*) => { $(struct $name;)* };
    }
    shadow!(Option Some None Result Ok Err Default Into From Vec String Box Sized PartialEq FnMut);
    shadow!(bool str u8 u16 u32 u64 usize i8 i16 i32 i64 i128);
    shadow!(Encode Decode Describe Reader Writer Version Schema Plain Seq Visit);
    mod core {}
    mod std {}
    macro_rules! stringify {
        () => {};
    }
    macro_rules! assert {
        () => {};
    }

    demanding!();
}

/// With no prelude, other crates too must be imported or named from the root.
mod no_prelude {
    #![no_implicit_prelude]

    mod imported {
        use ::wire_core;

        demanding!();
    }

    mod named {
        demanding!(crate = ::wire_core);
    }
}
