//! `via`, more forms of integers, and the standard types.

use std::ffi::CString;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;

use wire_core::ErrorKind::{Invalid, NotCanonical, OutOfRange};
use wire_core::Wire;

use crate::expect::{PLAIN, STRICT, exact, reads, unreadable, unwritable};

#[test]
fn integers_of_24_bits() {
    #[derive(Wire, Debug, PartialEq)]
    struct Samples(
        #[wire(as = u24)] u32,
        #[wire(as = u24be)] u32,
        #[wire(as = i24)] i32,
        #[wire(as = i24be)] i32,
    );
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = i24be))]
    enum Tagged {
        #[wire(tag = -1)]
        Text(#[wire(sized = u24, len = u24be)] String),
    }

    exact(&Samples(0xff_0001, 0xff_0001, -0x80_0000, 0x7f_ffff), "0100ff ff0001 000080 7fffff");
    exact(&Tagged::Text("a".into()), "ffffff 040000 000001 61");
    unwritable(
        PLAIN,
        &Samples(1 << 24, 0, 0, 0),
        OutOfRange,
        "Samples.0 at byte 0: the value 16777216 doesn't fit in 24 bits",
    );
}

/// The values are those of the table of VarInts and VarLongs for Minecraft Java Edition.
#[test]
fn varints_of_the_twos_complement() {
    #[derive(Wire, Debug, PartialEq)]
    struct Pair(#[wire(as = varuint_signed)] i32, #[wire(as = varuint64_signed)] i64);

    exact(&Pair(255, -1), "ff01 ffffffffffffffffff01");
    exact(&Pair(i32::MIN, i32::MIN.into()), "8080808008 80808080f8ffffffff01");
}

#[test]
fn a_bool_in_another_form() {
    #[derive(Wire, Debug, PartialEq)]
    struct Flag(#[wire(as = u32be)] bool);

    exact(&Flag(true), "00000001");
    reads(PLAIN, "00000100", &Flag(true));
    unreadable::<Flag>(STRICT, "00000100", NotCanonical, "Flag.0 at byte 0: the bool is 256, not 0 or 1");
}

#[test]
fn standard_types() {
    #[derive(Wire, Debug, PartialEq)]
    struct All(
        Ipv4Addr,
        NonZero<u16>,
        #[wire(varint)] NonZero<i32>,
        char,
        CString,
        Arc<str>,
        #[wire(len = u8)] Rc<str>,
    );

    let all = All(
        [10, 0, 0, 1].into(),
        NonZero::<u16>::MIN,
        NonZero::new(-1).unwrap(),
        'é',
        c"a".into(),
        "b".into(),
        "c".into(),
    );
    exact(&all, "0a000001 0100 01 e9000000 6100 0162 0163");
    exact(&"2001:db8::1".parse::<Ipv6Addr>().unwrap(), "20010db8 00000000 00000000 00000001");
    unreadable::<NonZero<u8>>(PLAIN, "00", OutOfRange, "at byte 0: the value is 0, which its type excludes");
    unreadable::<char>(PLAIN, "00d80000", OutOfRange, "at byte 0: 0xd800 is no Unicode scalar value");
}

#[test]
fn via_converts_both_ways_and_reports_a_refusal() {
    #[derive(Clone, Debug, PartialEq)]
    struct Percent(u16);

    impl TryFrom<u8> for Percent {
        type Error = String;

        fn try_from(value: u8) -> Result<Self, String> {
            if value <= 100 { Ok(Self(value.into())) } else { Err(format!("{value} is above 100")) }
        }
    }

    impl TryFrom<Percent> for u8 {
        type Error = &'static str;

        fn try_from(percent: Percent) -> Result<Self, &'static str> {
            percent.0.try_into().map_err(|_| "it is far too much")
        }
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Levels(#[wire(each(via = u8, as = u16be))] Vec<Percent>);

    exact(&Levels(vec![Percent(100)]), "01 0064");
    unreadable::<Levels>(PLAIN, "01 0065", Invalid, "Levels.0[0] at byte 1: 101 is above 100");
    unwritable(PLAIN, &Levels(vec![Percent(300)]), Invalid, "Levels.0[0] at byte 1: it is far too much");
}
