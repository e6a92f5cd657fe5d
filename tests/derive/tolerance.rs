//! Odd input: what is tolerated, what strict mode refuses, and truncating varints.

use wire_core::ErrorKind::{InvalidUtf8, NotCanonical, NotFinite, OutOfRange};
use wire_core::{Config, Str, Wire};

use crate::expect::{PLAIN, STRICT, decode, exact, reads, unreadable, writes};

const TRUNCATING: Config = Config::new().with_truncating_varints(true);

#[derive(Wire, Debug, PartialEq)]
#[wire(transparent)]
struct Unsigned<T>(#[wire(varuint)] T);

#[derive(Wire, Debug, PartialEq)]
#[wire(transparent)]
struct Signed(#[wire(varint)] i32);

#[test]
fn a_padded_varint() {
    reads(PLAIN, "8000", &Unsigned(0_u32));
    reads(PLAIN, "ff80808000", &Unsigned(127_u32));
    reads(PLAIN, "8100 61", &String::from("a"));
    let text = "at byte 0: the varint 1 is padded to 2 bytes";
    unreadable::<Unsigned<u32>>(STRICT, "8100", NotCanonical, &format!("Unsigned {text}"));
    unreadable::<String>(STRICT, "8100 61", NotCanonical, text);
}

#[test]
fn a_bool_above_one() {
    #[derive(Wire, Debug, PartialEq)]
    struct Flagged(bool, #[wire(optional)] Option<u8>);

    reads(PLAIN, "02 ff 07", &Flagged(true, Some(7)));
    writes(PLAIN, &decode::<Flagged>(PLAIN, "02 ff 07").unwrap(), "01 01 07");
    unreadable::<Flagged>(STRICT, "02 00", NotCanonical, "Flagged.0 at byte 0: the bool is 2, not 0 or 1");
    unreadable::<Flagged>(
        STRICT,
        "01 ff 07",
        NotCanonical,
        "Flagged.1 at byte 1: the bool is 255, not 0 or 1",
    );
}

#[test]
fn a_float_that_is_not_finite() {
    exact(&f32::INFINITY, "0000807f");
    unreadable::<f32>(STRICT, "0000807f", NotFinite, "at byte 0: the float is inf");
    unreadable::<f64>(STRICT, "000000000000f0ff", NotFinite, "at byte 0: the float is -inf");
    unreadable::<Vec<f32>>(STRICT, "02 00000000 0000c07f", NotFinite, "[1] at byte 5: the float is NaN");
    unreadable::<[f32; 2]>(STRICT, "00000000 0000c07f", NotFinite, "[1] at byte 4: the float is NaN");
}

#[test]
fn a_string_that_is_not_utf8() {
    let text = decode::<Str>(PLAIN, "03 61a762").unwrap();
    assert_eq!((text.as_str(), text.is_utf8()), ("a\u{fffd}b", false));
    writes(PLAIN, &text, "03 61a762");
    unreadable::<Str>(STRICT, "03 61a762", InvalidUtf8, "at byte 1: the string isn't UTF-8");
    unreadable::<&str>(PLAIN, "03 61a762", InvalidUtf8, "at byte 2: the string isn't UTF-8");
}

#[test]
fn a_wide_varint_is_truncated_only_on_request() {
    let sign_extended = "feffffffffffffffff01";
    reads(TRUNCATING, sign_extended, &Unsigned(0xffff_fffe_u32));
    reads(TRUNCATING, "feffffff1f", &Signed(i32::MAX));
    reads(TRUNCATING, "818004", &Unsigned(1_u16));
    reads(TRUNCATING, "ffffffffffffffffff7f", &Unsigned(u64::MAX));

    let text = "Signed at byte 0: a varint of 5 bytes, value 8589934590, is wider than 32 bits";
    unreadable::<Signed>(PLAIN, "feffffff1f", OutOfRange, text);
    unreadable::<Signed>(TRUNCATING.with_strict(true), "feffffff1f", OutOfRange, text);
    let text = "Signed at byte 0: a varint runs past 10 bytes";
    unreadable::<Signed>(TRUNCATING, "80808080808080808080 00", OutOfRange, text);
}

#[test]
fn a_length_is_never_truncated() {
    #[derive(Wire, Debug)]
    #[wire(transparent)]
    struct Frame(#[wire(sized = varuint)] u8);

    let text = "at byte 0: a varint of 5 bytes, value 4294967297, is wider than 32 bits";
    unreadable::<Str>(TRUNCATING, "8180808010 61", OutOfRange, text);
    unreadable::<Vec<u8>>(TRUNCATING, "8180808010 61", OutOfRange, text);
    unreadable::<Frame>(TRUNCATING, "8180808010 61", OutOfRange, &format!("Frame {text}"));
}

#[test]
fn keys_out_of_order_are_not_canonical() {
    use std::collections::{BTreeMap, BTreeSet};

    reads(PLAIN, "02 0900 0100", &BTreeMap::from([(1_u8, 0_u8), (9, 0)]));
    reads(STRICT, "02 0100 0900", &BTreeMap::from([(1_u8, 0_u8), (9, 0)]));
    let text = "[1] at byte 0: the key is out of order";
    unreadable::<BTreeMap<u8, u8>>(STRICT, "02 0900 0100", NotCanonical, text);
    unreadable::<BTreeSet<u8>>(STRICT, "02 09 01", NotCanonical, text);
}
