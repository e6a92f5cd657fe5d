//! The in-place decoder must not show: not to `Drop`, not in memory, and not in time.

use std::cell::Cell;

use wire_core::{Decode, Reader, Result, Wire, from_slice};
use wire_tests::heap::measure;

use crate::expect::at;

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
}

fn count() {
    CALLS.set(CALLS.get() + 1);
}

#[test]
fn drop_sees_only_values_that_were_decoded() {
    #[derive(Wire)]
    struct Handle<T>(T);
    #[derive(Wire)]
    #[wire(oneof(tag = u8))]
    enum Lease {
        #[wire(tag = 0)]
        Free,
        #[wire(tag = 1)]
        Held(u32),
    }
    #[derive(Wire)]
    struct Holder(u8, [Handle<u32>; 2], Lease);

    impl<T> Drop for Handle<T> {
        fn drop(&mut self) {
            count();
        }
    }
    impl Drop for Lease {
        fn drop(&mut self) {
            count();
        }
    }

    assert!(from_slice::<Handle<u32>>(&[1, 2]).is_err());
    assert!(from_slice::<Lease>(&[1, 2]).is_err());
    assert!(from_slice::<Vec<Lease>>(&[1, 1, 2]).is_err());
    assert!(from_slice::<Holder>(&[1, 2]).is_err());
    assert_eq!(CALLS.get(), 0);
    drop(from_slice::<Holder>(&[&[1; 9][..], &[0]].concat()).unwrap());
    assert_eq!(CALLS.get(), 3);
}

#[test]
fn the_default_of_a_skipped_field_is_never_leaked() {
    #[derive(Wire, Default)]
    struct Cached(u8, #[wire(skip, default = vec![0; 100])] Vec<u8>);
    #[derive(Wire)]
    #[wire(oneof(tag = u8))]
    enum Entry {
        #[wire(tag = 0)]
        One(Cached),
        #[wire(tag = 1)]
        Two(u8, u8),
    }
    #[derive(Wire)]
    struct All(Entry, #[wire(since = 2)] Cached, #[wire(case(until = 2, sized = u8))] Cached);

    for input in [&[1, 7, 7, 1, 7][..], &[0, 7, 1, 7], &[0, 7, 1]] {
        let (is_ok, usage) = measure(|| at(1).decode_slice::<All>(input).is_ok());
        assert_eq!((is_ok, usage.held), (input.len() > 3, 0), "{input:?}");
    }
}

#[test]
fn a_shared_string_or_a_variant_that_is_given_up_on_is_never_leaked() {
    #[derive(Wire)]
    #[wire(oneof(tag = u8))]
    enum Name {
        #[wire(tag = 0)]
        Shared(std::rc::Rc<str>),
        #[wire(tag = 1)]
        Numbers(u8, u8),
    }
    #[derive(Wire)]
    #[wire(oneof(in_turn))]
    enum Entry {
        Checked(String, Box<u8>, #[wire(range = ..2)] u8),
        Named(String, #[wire(range = ..2)] u8),
        Other(String, u8, u8),
    }

    for input in [&[1, 7, 7, 1, b'a', 9, 9][..], &[0, 1, b'a', 1, b'a', 9, 9], &[0, 1, b'a', 1, b'a', 9]] {
        let (is_ok, usage) = measure(|| from_slice::<(Name, Entry)>(input).is_ok());
        assert_eq!((is_ok, usage.held), (input.len() == 7, 0), "{input:?}");
    }
}

#[test]
fn a_converted_field_has_a_placeholder_if_its_range_takes_zero() {
    macro_rules! has_placeholder {
        ($range:expr $(, $key:ident)?) => {{
            #[derive(Wire)]
            $(#[wire($key)])?
            struct Letter(#[wire(via = u8, range = $range)] char);

            Letter::placeholder().is_some()
        }};
    }

    assert!(has_placeholder!(..=0) && has_placeholder!(-1..) && has_placeholder!(1..=9, advisory));
    assert!(!has_placeholder!(1..=9) && !has_placeholder!(-9..0) && !has_placeholder!(..=-0.5));
}

#[test]
fn only_the_outermost_read_to_end_tries_again() {
    #[derive(Wire)]
    struct Layer(#[wire(optional)] Option<Frame>);
    struct Frame;

    impl<'de> Decode<'de> for Frame {
        fn decode(reader: &mut Reader<'de>) -> Result<Self> {
            count();
            reader.nested(|reader| reader.read_to_end::<Layer>().map(|_| Self))
        }
    }
    impl wire_core::Encode for Frame {
        fn encode(&self, writer: &mut wire_core::Writer<'_>) -> Result<()> {
            writer.write(&Layer(None))
        }
    }
    impl wire_core::Describe for Frame {
        const SCHEMA: &'static wire_core::schema::Schema = bool::SCHEMA;
    }

    assert!(from_slice::<Layer>(&[&[1; 100][..], &[0]].concat()).is_ok());
    assert_eq!(CALLS.replace(0), 100);
    assert!(from_slice::<Layer>(&[&[1; 100][..], &[0, 9]].concat()).is_err());
    assert_eq!(CALLS.get(), 200);
}
