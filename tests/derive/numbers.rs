//! Numbers and bools: `le`, `be`, `varuint`, `varint` and `as`.

use wire_core::ErrorKind::OutOfRange;
use wire_core::Wire;

use crate::expect::{PLAIN, decode, exact, unreadable, unwritable, writes};

#[test]
fn numbers_are_little_endian_by_default() {
    exact(&(1_u8, 0x0102_u16, 0x0102_0304_u32, 0x0102_u64), "01 0201 04030201 0201000000000000");
    exact(&(-1_i8, -2_i16, -3_i32, -4_i64), "ff feff fdffffff fcffffffffffffff");
    exact(&(1_u128, -2_i128), "01000000000000000000000000000000 feffffffffffffffffffffffffffffff");
    exact(&(1.0_f32, -2.0_f64, true, false), "0000803f 00000000000000c0 01 00");
}

#[test]
fn byte_order() {
    #[derive(Wire, Debug, PartialEq)]
    struct Mixed(#[wire(be)] u16, #[wire(le)] u16, #[wire(be)] i32, #[wire(be)] f32, #[wire(be)] f64);

    exact(&Mixed(0x0102, 0x0102, -2, 1.0, 1.0), "0102 0201 fffffffe 3f800000 3ff0000000000000");
}

#[test]
fn varuint() {
    #[derive(Wire, Debug, PartialEq)]
    struct Sizes(#[wire(varuint)] u16, #[wire(varuint)] u32, #[wire(varuint)] u64);

    exact(&Sizes(0, 127, 128), "00 7f 8001");
    exact(&Sizes(16_383, 16_384, 300), "ff7f 808001 ac02");
    exact(&Sizes(u16::MAX, u32::MAX, u64::MAX), "ffff03 ffffffff0f ffffffffffffffffff01");
}

#[test]
fn varint_is_zigzag() {
    #[derive(Wire, Debug, PartialEq)]
    struct Sizes(#[wire(varint)] i16, #[wire(varint)] i32, #[wire(varint)] i64);

    exact(&Sizes(0, -1, 1), "00 01 02");
    exact(&Sizes(-64, 64, -65), "7f 8001 8101");
    exact(&Sizes(i16::MIN, i32::MIN, i64::MIN), "ffff03 ffffffff0f ffffffffffffffffff01");
    exact(&Sizes(i16::MAX, i32::MAX, i64::MAX), "feff03 feffffff0f feffffffffffffffff01");
}

#[test]
fn as_takes_every_form() {
    #[derive(Wire, Debug, PartialEq)]
    struct Unsigned(
        #[wire(as = u8)] usize,
        #[wire(as = u16)] u8,
        #[wire(as = u32)] i8,
        #[wire(as = u64)] u8,
        #[wire(as = u16be)] u8,
        #[wire(as = u32be)] u8,
        #[wire(as = u64be)] u8,
        #[wire(as = varuint)] u8,
        #[wire(as = varuint64)] i64,
    );
    #[derive(Wire, Debug, PartialEq)]
    struct Signed(
        #[wire(as = i8)] isize,
        #[wire(as = i16)] i8,
        #[wire(as = i32)] i8,
        #[wire(as = i64)] i8,
        #[wire(as = i16be)] i8,
        #[wire(as = i32be)] i8,
        #[wire(as = i64be)] i8,
        #[wire(as = varint)] u8,
        #[wire(as = varint64)] i64,
    );

    exact(
        &Unsigned(1, 2, 3, 4, 5, 6, 7, 200, 1 << 35),
        "01 0200 03000000 0400000000000000 0005 00000006 0000000000000007 c801 808080808001",
    );
    exact(
        &Signed(-1, -2, -3, -4, -5, -6, -7, 64, 1 << 34),
        "ff feff fdffffff fcffffffffffffff fffb fffffffa fffffffffffffff9 8001 808080808001",
    );
}

#[test]
fn as_refuses_what_does_not_fit_either_way() {
    #[derive(Wire, Debug)]
    struct Slot(u8, #[wire(as = i16)] u8, #[wire(as = u8)] i32);

    unreadable::<Slot>(PLAIN, "00 0001 00", OutOfRange, "Slot.1 at byte 1: the value 256 doesn't fit in u8");
    unreadable::<Slot>(PLAIN, "00 ffff 00", OutOfRange, "Slot.1 at byte 1: the value -1 doesn't fit in u8");
    unwritable(PLAIN, &Slot(0, 0, 256), OutOfRange, "Slot.2 at byte 3: the value 256 doesn't fit in u8");
    unwritable(PLAIN, &Slot(0, 0, -1), OutOfRange, "Slot.2 at byte 3: the value -1 doesn't fit in u8");
}

#[test]
fn the_bits_of_a_nan_are_kept() {
    let bytes = "0100a07f 02 efbec0ff 00000080 010000000000f47f";
    writes(PLAIN, &decode::<(f32, Vec<f32>, f64)>(PLAIN, bytes).unwrap(), bytes);
}

#[test]
fn forms_of_five_to_seven_bytes() {
    #[derive(Wire, Debug, PartialEq)]
    struct Odd(
        #[wire(as = u40)] u64,
        #[wire(as = i48be)] i64,
        #[wire(as = u56be)] u64,
        #[wire(len = u48)] String,
    );

    exact(&Odd(0x01_0203_0405, -2, 7, "a".into()), "0504030201 fffffffffffe 00000000000007 010000000000 61");
    assert!(wire_core::to_vec(&Odd(1 << 40, 0, 0, String::new())).is_err());
    assert!(wire_core::to_vec(&Odd(0, 1 << 47, 0, String::new())).is_err());
}
