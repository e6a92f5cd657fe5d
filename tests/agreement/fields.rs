//! Each encoding of a field, alone and with each key that goes around it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ffi::CString;
use std::sync::Arc;

use wire_core::encoding::{As, Be, U24};
use wire_core::{Blob, List, Str, Wire};

use crate::harness::Decoder::{InPlace, Mixed};
use crate::harness::agree;

#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(oneof(tag = u8))]
enum Shape {
    #[default]
    #[wire(tag = 0, tag = "dot")]
    Dot,
    #[wire(tag = 1, tag = "line")]
    Line(u8),
}

#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(context(len: u8, is_big: bool), big_if = is_big)]
struct Samples(#[wire(count = len)] Vec<u16>);

/// A length in a form that the derive sees only as an encoding.
type Own = As<U24, Be>;

/// One test of a struct with the field `k`, and then a field `v` and any `$more`.
macro_rules! case {
    ($(#[$attr:meta])* $name:ident, $decoder:expr, [$($keys:tt)*] $ty:ty $(, [$($more_keys:tt)*] $more:ty)?; $($version:literal $k:literal $($value:expr),+ => $hex:expr;)*) => {
        #[test]
        fn $name() {
            #[derive(Wire, Debug)]
            $(#[$attr])*
            struct Subject {
                k: u8,
                #[wire($($keys)*)]
                v: $ty,
                $(#[wire($($more_keys)*)] more: $more,)?
            }

            agree($decoder, &[$(($version, case!(@value $k $($value),+), &format!("{:02x} {}", $k, $hex))),*]);
        }
    };
    (@value $k:literal $v:expr) => { Subject { k: $k, v: $v } };
    (@value $k:literal $v:expr, $more:expr) => { Subject { k: $k, v: $v, more: $more } };
}

case!(repeats_that_must_agree, Mixed, [repeat = 2, varuint] u32; 1 2 300 => "ac02 ac02";);

/// Each encoding has a value and its bytes, for a `k` of 2. `nests` marks one that can also go in `each` and `case`,
/// and `repeats` one that can be repeated.
macro_rules! encodings {
    ($($name:ident: [$($keys:tt)*] $ty:ty = $value:expr => $hex:literal, $decoder:ident $(, $extra:ident)*;)*) => {$(
        mod $name {
            use super::*;

            fn value() -> $ty {
                $value
            }

            fn absent() -> $ty {
                Default::default()
            }

            case!(alone, $decoder, [$($keys)*] $ty; 1 2 value() => $hex;);
            case!(optional, $decoder, [optional, $($keys)*] Option<$ty>;
                1 2 Some(value()) => concat!("01", $hex); 1 2 None => "00";);
            case!(versioned, $decoder, [since = 2, lossless, magic(9u8, until = 2), $($keys)*] $ty;
                2 2 value() => $hex; 1 2 absent() => "09";);
            case!(conditional, $decoder, [when = *k == 2, default = value(), $($keys)*] $ty;
                1 2 value() => $hex; 1 0 value() => "";);
            case!(conditional_some, $decoder, [when = *k == 2, some, default = Some(value()), $($keys)*] Option<$ty>;
                1 2 Some(value()) => $hex; 1 0 Some(value()) => "";);
            case!(trailing, $decoder, [trailing, default = value(), $($keys)*] $ty; 1 2 value() => $hex;);
            case!(trailing_some, $decoder, [trailing, when = *k > 0, some, $($keys)*] Option<$ty>;
                1 2 Some(value()) => $hex; 1 2 None => ""; 1 0 None => "";);
            encodings!(@extras [$($keys)*] $ty, $hex, $decoder $(, $extra)*);
        }
    )*};
    (@extras $keys:tt $ty:ty, $hex:literal, $decoder:ident $(, $extra:ident)*) => {
        $(encodings!(@$extra $keys $ty, $hex, $decoder);)*
    };
    (@sized [$($keys:tt)*] $ty:ty, $hex:literal, $decoder:ident) => {
        case!(sized, $decoder, [sized = u16be, $($keys)*] $ty, [] u8;
            1 2 value(), 7 => format!("{:04x} {} 07", wire_tests::hex($hex).len(), $hex););
    };
    (@given_size [$($keys:tt)*] $ty:ty, $hex:literal, $decoder:ident) => {
        case!(given_size, $decoder, [size = wire_tests::hex($hex).len() + 2 - usize::from(*k), $($keys)*] $ty, [] u8;
            1 2 value(), 7 => concat!($hex, "07"););
    };
    (@pads [$($keys:tt)*] $ty:ty, $hex:literal, $decoder:ident) => {
        case!(padded, $decoder, [align = 4, pad_to = 12, $($keys)*] $ty, [align = 8] u8;
            1 2 value(), 7 => format!("000000 {:0<24} 07", $hex.replace(' ', "")););
    };
    (@repeats [$($keys:tt)*] $ty:ty, $hex:literal, $decoder:ident) => {
        case!(#[wire(advisory)] repeat, $decoder.max(Mixed), [repeat = 2, $($keys)*] $ty;
            1 2 value() => $hex.repeat(2););
        case!(before_trailing, $decoder, [trailing, some, $($keys)*] Option<$ty>, [trailing, default = 5] u8;
            1 2 Some(value()), 7 => concat!($hex, "07"); 1 2 None, 5 => "";);
    };
    (@nests [$($keys:tt)*] $ty:ty, $hex:literal, $decoder:ident) => {
        case!(each, $decoder, [each(optional, $($keys)*)] Vec<Option<$ty>>;
            1 2 vec![Some(value()), None] => concat!("02 01", $hex, "00"););
        case!(cases, $decoder, [trailing, optional, $($keys)*, case(until = 2, some, $($keys)*)] Option<$ty>;
            1 2 Some(value()) => $hex; 1 2 None => ""; 2 2 Some(value()) => concat!("01", $hex); 2 2 None => "00";);
    };
}

encodings! {
    little: [le] i16 = -2 => "feff", InPlace, sized, repeats, nests, given_size, pads;
    big: [be] f32 = 1.5 => "3fc00000", InPlace, repeats;
    varuint: [varuint] u32 = 300 => "ac02", InPlace, sized, repeats, nests;
    varint: [varint] i64 = -65 => "8101", InPlace;
    narrowed: [as = u16be] u8 = 7 => "0007", InPlace, nests;
    with: [with = As<u16, Be>] usize = 258 => "0102", InPlace, sized, nests;
    numbered: [oneof(tag = varint)] Shape = Shape::Line(4) => "02 04", InPlace, repeats, nests;
    named: [oneof(tag = string)] Shape = Shape::Dot => "03 646f74", InPlace, sized, nests;
    string: [len = u8, max = 3] String = "ab".into() => "02 6162", InPlace, repeats, nests;
    lossy_string: [len = varuint64] Str = Str::from_wire_bytes(b"\xa7") => "01 a7", InPlace;
    list: [max = 3, each(varint)] List<i32> = [-1].into() => "01 01", InPlace, repeats, nests;
    array: [len = u8, each(be)] [u16; 2] = [1, 2] => "02 0001 0002", InPlace, nests;
    pairs: [key(varuint), value(be)] Vec<(u32, u16)> = vec![(1, 2)] => "01 01 0002", InPlace, nests;
    map: [key(be)] BTreeMap<u16, bool> = [(1, true), (2, false)].into() => "02 000101 000200", Mixed, sized;
    boxed: [len = u8] Box<[Box<[u8; 2]>]> = [Box::new([1, 2])].into() => "01 0102", InPlace, repeats;
    counted_list: [count = k, each(be)] Vec<u16> = vec![1, 2] => "0001 0002", InPlace, sized, repeats, pads;
    counted_single: [count = k / 2, max = 9] List<Shape> = [Shape::Dot].into() => "00", InPlace, repeats;
    counted_string: [count = k + 1] Str = "abc".into() => "616263", InPlace, sized, repeats, pads;
    counted_array: [count = k] [u8; 2] = [7, 8] => "07 08", InPlace, repeats;
    counted_set: [count = *k * 1] BTreeSet<u8> = [7, 8].into() => "07 08", Mixed, sized;
    rest_bytes: [rest, max = 3] Blob = [7, 8].into() => "07 08", InPlace, sized, given_size;
    rest_fixed: [rest] Vec<(u8, i16)> = vec![(1, -2)] => "01 feff", InPlace, sized;
    rest_varying: [rest, each(varuint)] List<u32> = [300].into() => "ac02", Mixed, sized;
    rest_queue: [rest, max = 2] VecDeque<u16> = [1].into() => "0100", Mixed, sized;
    three_bytes: [as = i24be] i32 = -2 => "fffffe", InPlace, nests;
    twos_complement: [as = varuint_signed] i64 = -1 => "ffffffff0f", InPlace, nests;
    wide_bool: [as = u16be] bool = true => "0001", InPlace, nests;
    biased: [len(u8, plus = 2)] String = "ab".into() => "04 6162", InPlace, repeats, nests, pads;
    own_length: [len(with = Own, plus = 1)] Vec<u8> = vec![7] => "000002 07", InPlace, nests;
    own_size: [each(sized(with = Own, max = 2))] Vec<i8> = vec![7] => "01 000001 07", InPlace;
    nulls: [each(null = -1, len = i8)] Vec<Option<Str>> = vec![None, Some("a".into())] => "02 ff 0161", InPlace, sized;
    null_numbers: [each(null = 1, varuint)] [Option<u16>; 2] = [None, Some(2)] => "01 02", InPlace, nests;
    terminated: [terminator = 0, max = 3] String = "ab".into() => "6162 00", InPlace, sized, repeats, nests, pads;
    lines: [terminator = b"\x01\x02"] Blob = [2, 1].into() => "0201 0102", InPlace, nests, given_size;
    terminated_list: [terminator = -1, each(be)] Vec<i16> = vec![-2] => "fffe ffff", Mixed, sized, repeats, nests;
    short_items: [terminator = b"\x01\x02", max = 4] List<u8> = [2, 1].into() => "0201 0102", Mixed, nests;
    converted: [via = u32, varuint] char = '\u{12c}' => "ac02", InPlace, sized, nests;
    converted_text: [via = String, len = u8] Box<str> = "a".into() => "01 61", InPlace, nests;
    c_string: [] CString = c"ab".into() => "6162 00", InPlace, pads;
    shared_text: [len = u8] Arc<str> = "a".into() => "01 61", InPlace, nests;
    bounded: [range = ..2, each(range = ..=1.5)] Vec<f32> = vec![1.5] => "01 0000c03f", InPlace, nests;
    filled: [terminator = 0, pad_to = 2] String = "ab".into() => "6162", InPlace, nests;
    filled_list: [terminator = 0, pad_to = 4, each(be)] Vec<u16> = vec![1, 2] => "0001 0002", Mixed, nests;
    unfilled_list: [terminator = 0, pad_to = 4, each(be)] Vec<u16> = vec![1] => "0001 0000", Mixed, nests;
    six_bytes: [as = i48be] i64 = -2 => "fffffffffffe", InPlace, nests;
    either_order: [big_if = *k == 2, len = u16] Vec<(u8, u16)> = vec![(1, 2)] => "0001 01 0002", InPlace, sized, repeats, pads;
    given_tag: [oneof(from = *k / 2)] Shape = Shape::Line(4) => "04", InPlace, sized, given_size, pads;
    given_tags: [len = u8, each(oneof(from = *k > 0))] List<Shape> = [Shape::Line(4)].into() => "01 04", Mixed, nests;
    passed: [pass(*k - 1, *k == 2)] Samples = Samples(vec![1]) => "0001", InPlace, sized, repeats, given_size;
    passed_to_values: [value(pass(1, *k > 1))] BTreeMap<u8, Samples> = [(3, Samples(vec![1]))].into() => "01 03 0001", Mixed, nests;
}
