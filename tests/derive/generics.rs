//! Type, const and lifetime parameters, and types that contain themselves.

use std::borrow::Cow;
use std::marker::PhantomData;

use wire_core::encoding::{Be, VarUint};
use wire_core::{Wire, from_slice};

use crate::expect::{at, exact, exact_at};

#[derive(Debug, PartialEq)]
struct NoWireForm;

#[test]
fn bounds_follow_the_fields_and_their_encodings() {
    #[derive(Wire, Debug, PartialEq)]
    struct Mixed<A, B: Copy, M, C = u8>
    where
        C: Clone,
    {
        plain: Vec<A>,
        #[wire(optional, varuint)]
        packed: Option<B>,
        marker: PhantomData<M>,
        last: C,
    }

    let value: Mixed<bool, u64, NoWireForm> =
        Mixed { plain: vec![true], packed: Some(128), marker: PhantomData, last: 7 };
    exact(&value, "01 01 01 8001 07");
}

#[test]
fn a_generic_field_that_can_be_absent_asks_for_a_default() {
    #[derive(Wire, Debug, PartialEq)]
    struct Absent<A, B, C>(#[wire(since = 2, lossless)] A, #[wire(skip)] B, #[wire(trailing)] C);

    crate::expect::both_ways(at(1), &Absent(0_u8, 0_usize, 3_u8), "03");
}

#[test]
fn an_encoding_can_be_a_parameter() {
    #[derive(Wire)]
    struct Coded<E>(#[wire(with = E)] u16, PhantomData<E>);

    assert_eq!(from_slice::<Coded<Be>>(&[0x80, 1]).unwrap().0, 0x8001);
    assert_eq!(from_slice::<Coded<VarUint>>(&[0x80, 1]).unwrap().0, 128);
}

#[test]
fn const_parameters() {
    #[derive(Wire, Debug, PartialEq)]
    struct Sized<const N: usize, const V: u32>(
        [u8; N],
        #[wire(max = N)] String,
        #[wire(repeat = N, since = V)] u8,
    );
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Tagged<const TAG: u8> {
        #[wire(tag = TAG)]
        Only,
    }

    exact_at(at(3), &Sized::<2, 3>([1, 2], "a".into(), 7), "0102 0161 0707");
    exact_at(at(2), &Sized::<2, 3>([1, 2], "a".into(), 0), "0102 0161");
    exact(&Tagged::<5>::Only, "05");
}

#[test]
fn associated_types() {
    trait Protocol {
        type Id;
    }
    impl Protocol for NoWireForm {
        type Id = u32;
    }
    #[derive(Wire)]
    struct Ids<P: Protocol>(#[wire(varuint)] P::Id, Vec<<P as Protocol>::Id>);

    let Ids(one, many) = from_slice::<Ids<NoWireForm>>(&[5, 1, 6, 0, 0, 0]).unwrap();
    assert_eq!((one, many), (5, vec![6]));
}

#[test]
fn types_that_contain_themselves() {
    #[derive(Wire, Debug, PartialEq)]
    struct Chain(u8, #[wire(optional)] Option<Box<Self>>);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Tree<T> {
        #[wire(tag = 0)]
        Leaf(#[wire(varint)] T),
        #[wire(tag = 1)]
        Fork(Vec<Tree<T>>, Box<Self>),
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Trie<K>(Vec<K>, Vec<(K, Trie<K>)>);

    exact(&Chain(1, Some(Chain(2, None).into())), "01 01 02 00");
    exact(&Tree::Fork(vec![Tree::Leaf(1_i32)], Tree::Leaf(-1).into()), "01 01 00 02 00 01");
    exact(&Trie(vec![6], vec![(7_u8, Trie(vec![], vec![]))]), "01 06 01 07 00 00");
}

#[test]
fn bound_breaks_a_cycle_through_two_types() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(bound(T: Wire))]
    struct Folder<T>(Vec<Entry<T>>);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(bound(T: Wire))]
    struct Entry<T>(T, Folder<T>);

    exact(&Folder(vec![Entry(7_u8, Folder(vec![]))]), "01 07 00");
}

#[derive(Wire, Debug, PartialEq)]
struct Borrowed<'a, 'de, T> {
    text: &'a str,
    #[wire(len = u8)]
    bytes: &'de [u8],
    cow: Cow<'a, str>,
    words: Vec<Word<'de>>,
    last: T,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = string))]
enum Word<'a> {
    #[wire(tag = "b")]
    Bytes(Cow<'a, [u8]>),
    #[wire(other)]
    Other(&'a str),
}

#[test]
fn borrowed_fields_point_into_the_input() {
    let words = vec![Word::Bytes([4].as_slice().into()), Word::Other("x")];
    let value = Borrowed { text: "a", bytes: &[2], cow: "c".into(), words, last: "z" };
    let bytes = "0161 0102 0163 02 0162 0104 0178 017a";
    exact(&value, bytes);

    let input = wire_tests::hex(bytes);
    let value: Borrowed<'_, '_, &str> = from_slice(&input).unwrap();
    let starts = [value.text.as_ptr(), value.bytes.as_ptr(), value.cow.as_ptr(), value.last.as_ptr()];
    assert_eq!(starts, [1, 3, 5, 14].map(|offset| input[offset..].as_ptr()));
}
