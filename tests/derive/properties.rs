//! Seeded properties of every encoding, each against a model of its bytes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Debug;

use bytes::{Bytes, BytesMut};
use proptest::collection::{btree_map, btree_set, vec, vec_deque};
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::{Config as Settings, RngAlgorithm, TestRng, TestRunner};
use wire_core::{Blob, Config, Decode, Encode, List, Str, Wire};

const LOOSE: Config = Config::new();

pub fn leb128(value: u64) -> Vec<u8> {
    match value {
        ..128 => vec![value as u8],
        _ => [vec![(value % 128 + 128) as u8], leb128(value / 128)].concat(),
    }
}

fn zigzag(value: i64) -> Vec<u8> {
    let value = i128::from(value);
    leb128(if value < 0 { -2 * value - 1 } else { 2 * value } as u64)
}

fn little(value: impl Into<i128>, width: usize) -> Vec<u8> {
    let value = value.into();
    (0..width).map(|index| (value >> (8 * index)) as u8).collect()
}

fn big(value: impl Into<i128>, width: usize) -> Vec<u8> {
    little(value, width).into_iter().rev().collect()
}

fn prefixed(bytes: &[u8]) -> Vec<u8> {
    [&leb128(bytes.len() as u64), bytes].concat()
}

fn counted(items: impl ExactSizeIterator<Item = Vec<u8>>) -> Vec<u8> {
    leb128(items.len() as u64).into_iter().chain(items.flatten()).collect()
}

/// Numbers of every length: uniform ones would nearly all be long.
fn unsigned() -> impl Strategy<Value = u64> {
    (any::<u64>(), 0..64).prop_map(|(bits, shift)| bits >> shift)
}

fn signed() -> impl Strategy<Value = i64> {
    (any::<i64>(), 0..64).prop_map(|(bits, shift)| bits >> shift)
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof!["[ -~]{0,40}", ".{0,40}"]
}

fn run<S: Strategy>(inputs: S, test: impl Fn(S::Value)) {
    let settings = Settings { cases: 128, failure_persistence: None, ..Settings::default() };
    let mut runner = TestRunner::new_with_rng(settings, TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]));
    let test = |input| {
        test(input);
        Ok(())
    };
    runner.run(&inputs, test).unwrap();
}

/// What must hold of any input: no panic, and if it decodes, its encoding is stable. Where `is_ordered`, input
/// that strict mode accepts comes back unchanged.
fn check_any<T: Encode + for<'de> Decode<'de>>(config: Config, input: &[u8], is_ordered: bool) {
    let _ = config.with_truncating_varints(true).decode_slice::<T>(input);
    match config.decode_slice::<T>(input) {
        Ok(value) => {
            let written = config.to_vec(&value).unwrap();
            assert_eq!(config.to_vec(&config.decode_slice::<T>(&written).unwrap()).unwrap(), written);
            if is_ordered && config.with_strict(true).decode_slice::<T>(input).is_ok() {
                assert_eq!(written, input);
            }
        }
        Err(error) => assert!(error.offset().is_some_and(|offset| offset <= input.len()), "{error}"),
    }
}

/// Checks values against `model` both ways, then the prefixes of their bytes, then mangled and random bytes.
fn check_with<T>(
    config: Config,
    is_ordered: bool,
    values: impl Strategy<Value = T>,
    model: impl Fn(&T) -> Vec<u8>,
) where
    T: Encode + for<'de> Decode<'de> + PartialEq + Debug,
{
    let byte = || prop_oneof![0..4_u8, Just(0x80), any::<u8>()];
    run((values, vec(any::<(usize, u8)>(), 4), vec(byte(), 0..24)), |(value, changes, noise)| {
        let (bytes, mut out) = (Bytes::from(model(&value)), BytesMut::new());
        config.encode(&value, &mut out).unwrap();
        assert_eq!(out, bytes);
        assert_eq!(config.decode_slice::<T>(&bytes).unwrap(), value);
        assert_eq!(config.decode::<T>(&bytes).unwrap(), value);
        assert!(T::MIN_SIZE <= bytes.len());
        for len in 0..bytes.len() {
            assert!(config.decode_slice::<T>(&bytes[..len]).is_err(), "{len} bytes");
        }
        for (at, byte) in changes {
            let mut mangled = bytes.to_vec();
            mangled[at % bytes.len()] = byte;
            check_any::<T>(config, &mangled, is_ordered);
        }
        check_any::<T>(config, &noise, is_ordered);
    });
}

fn check<T>(values: impl Strategy<Value = T>, model: impl Fn(&T) -> Vec<u8>)
where
    T: Encode + for<'de> Decode<'de> + PartialEq + Debug,
{
    check_with(LOOSE, true, values, model);
}

/// One test for each field: its attributes and type, its values, and the model of its bytes.
macro_rules! fields {
    ($($name:ident: [$($attr:tt)*] $ty:ty, $values:expr, |$value:pat_param| $model:expr;)*) => {$(
        #[test]
        fn $name() {
            #[derive(Wire, Debug, PartialEq)]
            struct Field(#[wire($($attr)*)] $ty);

            check($values.prop_map(Field), |Field($value)| $model);
        }
    )*};
}

fields! {
    bools: [] bool, any::<bool>(), |value| vec![u8::from(*value)];
    le_u16: [] u16, any::<u16>(), |value| little(*value, 2);
    le_i32: [le] i32, any::<i32>(), |value| little(*value, 4);
    le_u64: [] u64, any::<u64>(), |value| little(*value, 8);
    le_i128: [] i128, any::<i128>(), |value| little(*value, 16);
    le_f32: [] f32, any::<f32>(), |value| little(value.to_bits(), 4);
    be_i16: [be] i16, any::<i16>(), |value| big(*value, 2);
    be_u32: [be] u32, any::<u32>(), |value| big(*value, 4);
    be_f64: [be] f64, any::<f64>(), |value| big(value.to_bits(), 8);
    varuint_16: [varuint] u16, unsigned().prop_map(|value| value as u16), |value| leb128((*value).into());
    varuint_32: [varuint] u32, unsigned().prop_map(|value| value as u32), |value| leb128((*value).into());
    varuint_64: [varuint] u64, unsigned(), |value| leb128(*value);
    varint_16: [varint] i16, signed().prop_map(|value| value as i16), |value| zigzag((*value).into());
    varint_32: [varint] i32, signed().prop_map(|value| value as i32), |value| zigzag((*value).into());
    varint_64: [varint] i64, signed(), |value| zigzag(*value);
    as_narrower: [as = i16be] i64, -32_768..32_768_i64, |value| big(*value, 2);
    as_wider: [as = varint64] u8, any::<u8>(), |value| zigzag((*value).into());
    string: [] String, text(), |text| prefixed(text.as_bytes());
    str_of_text: [] Str, text().prop_map(Str::from), |text| prefixed(text.as_bytes());
    str_of_bytes: [len = u8] Str, vec(any::<u8>(), 0..70).prop_map(|bytes| Str::from_wire_bytes(&bytes)),
        |text| [&[text.wire_bytes().len() as u8], text.wire_bytes()].concat();
    blob: [] Blob, vec(any::<u8>(), 0..200).prop_map(Blob::from), |blob| prefixed(blob);
    shared_bytes: [len = u32be, max = 50] Bytes, vec(any::<u8>(), 0..=50).prop_map(Bytes::from),
        |bytes| [&big(bytes.len() as u32, 4)[..], bytes].concat();
    numbers: [] Vec<i32>, vec(any::<i32>(), 0..20), |items| counted(items.iter().map(|item| little(*item, 4)));
    each_be: [each(be)] Vec<u16>, vec(any::<u16>(), 0..20), |items| counted(items.iter().map(|item| big(*item, 2)));
    list: [each(varint)] List<i64>, vec(signed(), 0..4).prop_map(List::from_iter),
        |items| counted(items.iter().map(|item| zigzag(*item)));
    boxes: [] Box<[Box<u8>]>, vec(any::<Box<u8>>(), 0..20).prop_map(Box::from),
        |items| counted(items.iter().map(|item| vec![**item]));
    queue: [] VecDeque<String>, vec_deque(text(), 0..3),
        |items| counted(items.iter().map(|item| prefixed(item.as_bytes())));
    array: [each(varuint)] [u64; 3], [unsigned(), unsigned(), unsigned()], |items| items.map(leb128).concat();
    tuple: [] (u8, i16), any::<(u8, i16)>(), |(a, b)| [vec![*a], little(*b, 2)].concat();
    pairs: [key(varuint), value(be)] Vec<(u64, u16)>, vec((0..3_u64, any::<u16>()), 0..6),
        |pairs| counted(pairs.iter().map(|&(key, value)| [leb128(key), big(value, 2)].concat()));
    optional: [optional, varuint] Option<u64>, option::of(unsigned()),
        |value| value.map_or(vec![0], |value| [vec![1], leb128(value)].concat());
    some: [some(varint)] Option<i64>, signed().prop_map(Some), |value| zigzag(value.unwrap());
    sized_rest: [sized = varuint, rest, each(varuint)] Vec<u64>, vec(unsigned(), 0..40),
        |items| prefixed(&items.iter().flat_map(|item| leb128(*item)).collect::<Vec<_>>());
    repeat: [repeat = 3, varint] i64, signed(), |value| zigzag(*value).repeat(3);
    magic: [magic(b"ab"), magic(300u32, varuint)] u8, any::<u8>(), |value| vec![b'a', b'b', 0xac, 2, *value];
}

#[test]
fn sets_and_maps() {
    let set = |set: &BTreeSet<u8>| counted(set.iter().map(|item| vec![*item]));
    check_with(LOOSE, false, btree_set(any::<u8>(), 0..20), set);
    let map = |map: &BTreeMap<u8, i16>| {
        counted(map.iter().map(|(key, value)| [vec![*key], little(*value, 2)].concat()))
    };
    check_with(LOOSE, false, btree_map(any::<u8>(), any::<i16>(), 0..20), map);
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = varint), ignore_case)]
enum Choice {
    #[wire(tag = -1, tag = "a")]
    Unit,
    #[wire(tag = 1, tag = "b", magic(1u8))]
    List(Vec<Self>),
    #[wire(other(int))]
    Number(i32),
    #[wire(other(string))]
    Name(Str),
}

impl Choice {
    fn numbered() -> impl Strategy<Value = Self> {
        let leaf = prop_oneof![Just(Self::Unit), (2..i32::MAX).prop_map(Self::Number)];
        leaf.prop_recursive(3, 12, 3, |inner| vec(inner, 0..3).prop_map(Self::List))
    }

    fn model(&self, is_named: bool) -> Vec<u8> {
        let tag = |number, name: &str| if is_named { prefixed(name.as_bytes()) } else { zigzag(number) };
        match self {
            Self::Unit => tag(-1, "a"),
            Self::List(items) => {
                [tag(1, "b"), vec![1], counted(items.iter().map(|item| item.model(false)))].concat()
            }
            Self::Number(number) => zigzag((*number).into()),
            Self::Name(name) => prefixed(name.as_bytes()),
        }
    }
}

bitflags::bitflags! {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(flags(varuint64))]
    struct Bits: u64 {
        const LOW = 0xff;
    }
}

fields! {
    numbered: [] Choice, Choice::numbered(), |choice| choice.model(false);
    named: [oneof(tag = string)] Choice, prop_oneof![
        Just(Choice::Unit),
        vec(Choice::numbered(), 0..3).prop_map(Choice::List),
        "[c-z]{0,40}".prop_map(|name| Choice::Name(name.into())),
    ], |choice| choice.model(true);
    flags: [] Bits, unsigned().prop_map(Bits::from_bits_retain), |bits| leb128(bits.bits());
}

#[test]
fn fields_that_depend_on_others_and_on_the_version() {
    #[derive(Wire, Debug, PartialEq)]
    struct Record {
        #[wire(varuint, case(until = 2, be))]
        len: u16,
        #[wire(count = len)]
        bytes: Vec<u8>,
        #[wire(when = len % 2 == 1, some)]
        odd: Option<u8>,
        #[wire(since = 3)]
        new: u8,
    }

    for version in 1..=3 {
        let values = (vec(any::<u8>(), 0..140), any::<(u8, u8)>()).prop_map(|(bytes, (odd, new))| Record {
            len: bytes.len() as u16,
            odd: (bytes.len() % 2 == 1).then_some(odd),
            new: if version == 3 { new } else { 0 },
            bytes,
        });
        check_with(LOOSE.with_version(version), true, values, |record| {
            let len = if version == 1 { big(record.len, 2) } else { leb128(record.len.into()) };
            let new = (version == 3).then_some(record.new);
            len.into_iter().chain(record.bytes.clone()).chain(record.odd).chain(new).collect()
        });
    }
}

#[test]
fn any_bytes_as_a_varuint_in_every_mode() {
    #[derive(Wire, Debug)]
    struct Field(#[wire(varuint)] u32);

    run((vec(prop_oneof![Just(0_u8), 0..128_u8], 1..12), 0..12_usize), |(digits, after)| {
        let mut input: Vec<u8> = digits.iter().map(|digit| digit + 128).collect();
        input[digits.len() - 1] -= 128;
        input.extend(vec![0xff; after]);
        let read = |config| wire_core::Reader::new(&input, &config).read::<Field>().ok().map(|field| field.0);

        let value: u128 =
            digits.iter().zip(0..).map(|(&digit, place)| u128::from(digit) * 128_u128.pow(place)).sum();
        let fitting = u32::try_from(value).ok().filter(|_| digits.len() <= 5);
        assert_eq!(read(LOOSE), fitting);
        assert_eq!(
            read(LOOSE.with_strict(true)),
            fitting.filter(|&value| leb128(value.into()).len() == digits.len())
        );
        assert_eq!(read(LOOSE.with_truncating_varints(true)), (digits.len() <= 10).then_some(value as u32));
    });
}
