//! The rows on narrow numbers and bit fields.

use binrw::helpers::{read_u24, write_u24};
use binrw::{BinRead, BinWrite};
use deku::prelude::*;
use wire_core::Wire;

use crate::compare::{deku_reads, deku_writes, like_both, like_deku, read_like_deku, we_read, we_write};

#[test]
fn a_narrower_integer() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(be)]
    #[brw(big)]
    #[deku(endian = "big")]
    struct Length(
        #[wire(as = u24)]
        #[br(parse_with = read_u24)]
        #[bw(write_with = write_u24)]
        #[deku(bytes = 3)]
        u32,
    );

    #[derive(Wire, DekuRead, Debug, PartialEq)]
    #[deku(endian = "little")]
    struct Signed(
        #[wire(as = i24)]
        #[deku(bytes = 3)]
        i32,
    );

    like_both(&Length(0x01_0203), "010203");
    assert_eq!([we_read("feffff"), deku_reads("feffff")], [Some(Signed(-2)), Some(Signed(0xff_fffe))]);
}

#[test]
fn bit_fields() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    #[deku(endian = "big")]
    struct Sensor {
        #[wire(bits = 1)]
        #[deku(bits = 1)]
        is_on: bool,
        #[wire(bits = 3)]
        #[deku(bits = 3)]
        unit: u8,
        #[wire(bits = 12)]
        #[deku(bits = 12)]
        level: i16,
    }

    like_deku(&Sensor { is_on: true, unit: 2, level: -2 }, "affe");
    let too_wide = Sensor { is_on: true, unit: 8, level: 0 };
    assert_eq!([we_write(&too_wide), deku_writes(&too_wide)], [None, None]);
}

#[test]
fn a_little_endian_bit_field() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    #[deku(endian = "little")]
    struct Sensor {
        #[wire(bits = 4)]
        #[deku(bits = 4)]
        unit: u8,
        #[wire(bits = 12, le)]
        #[deku(bits = 12)]
        level: u16,
    }

    like_deku(&Sensor { unit: 1, level: 0x423 }, "1234");
}

#[test]
fn bit_fields_from_the_low_bit() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(lsb_first)]
    #[deku(bit_order = "lsb", endian = "little")]
    struct Sensor {
        #[wire(bits = 4)]
        #[deku(bits = 4)]
        unit: u8,
        #[wire(bits = 12)]
        #[deku(bits = 12)]
        level: u16,
    }

    like_deku(&Sensor { unit: 2, level: 0x341 }, "1234");
}

#[test]
fn a_big_endian_field_from_the_low_bit() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(lsb_first)]
    #[deku(bit_order = "lsb", endian = "big")]
    struct Sensor {
        #[wire(bits = 12, via(u16, read = u16::swap_bytes, write = |level| level.swap_bytes()))]
        #[deku(bits = 12)]
        level: u16,
        #[wire(bits = 4)]
        #[deku(bits = 4)]
        unit: u8,
    }

    like_deku(&Sensor { level: 0x0102, unit: 3 }, "0132");
    read_like_deku(&Sensor { level: 0x1204, unit: 3 }, "1234");
}

#[test]
fn a_whole_number_between_bit_fields() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    #[deku(endian = "big")]
    struct Shifted {
        #[wire(bits = 4)]
        #[deku(bits = 4)]
        first: u8,
        #[wire(bits = 16)]
        whole: u16,
        #[wire(bits = 4)]
        #[deku(bits = 4)]
        last: u8,
    }

    like_deku(&Shifted { first: 1, whole: 0x2345, last: 6 }, "123456");
}

#[test]
fn a_struct_that_ends_inside_a_byte() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(bits)]
    struct Register(
        #[wire(bits = 3)]
        #[deku(bits = 3)]
        u8,
    );

    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Instruction {
        #[wire(bits)]
        source: Register,
        #[wire(bits = 2)]
        #[deku(bits = 2)]
        mode: u8,
        #[wire(bits)]
        target: Register,
    }

    like_deku(&Instruction { source: Register(5), mode: 1, target: Register(6) }, "ae");
    like_deku(&Register(5), "a0");
}

#[test]
fn a_list_of_bit_fields() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Digits(
        #[wire(count = 4, each(bits = 4))]
        #[deku(count = "4", bits = 4, endian = "big")]
        Vec<u16>,
    );

    like_deku(&Digits(vec![1, 9, 8, 4]), "1984");
}

#[test]
fn a_tag_of_some_bits() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    #[deku(id_type = "u8", bits = 2)]
    enum Step {
        #[wire(tag = 1)]
        #[deku(id = 1)]
        Repeat(
            #[wire(bits = 6)]
            #[deku(bits = 6)]
            u8,
        ),
        #[wire(tag = 2)]
        #[deku(id = 2)]
        Fill(
            #[wire(bits = 6)]
            #[deku(bits = 6)]
            u8,
            u8,
        ),
    }

    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Steps(#[wire(bits = 2)] Step, #[wire(bits = 2)] Step);

    like_deku(&Steps(Step::Repeat(5), Step::Fill(3, 0xee)), "45 83ee");
}

#[test]
fn reserved_bits() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Level(
        #[wire(reserved(bits = 1), bits = 3, reserved(bits = 4, after))]
        #[deku(pad_bits_before = "1", bits = 3, pad_bits_after = "4")]
        u8,
    );

    like_deku(&Level(7), "70");
    read_like_deku(&Level(7), "ff");
}
