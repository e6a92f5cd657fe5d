//! What the libraries do where no attribute says otherwise.

use binrw::BinRead;
use deku::prelude::*;
use wire_core::{Config, Wire};

use crate::compare::{binrw_reads, deku_reads, we_read};

#[test]
fn deku_has_the_byte_order_of_the_machine() {
    #[derive(Wire, DekuRead, Debug, PartialEq)]
    struct Word(u16);

    assert_eq!(deku_reads("0102"), Some(Word(u16::from_ne_bytes([1, 2]))));
    assert_eq!(we_read("0102"), Some(Word(0x0201)));
}

#[test]
fn only_deku_refuses_a_bool_of_two() {
    #[derive(Wire, DekuRead, Debug, PartialEq)]
    struct Switch(bool);

    assert_eq!(deku_reads::<Switch>("02"), None);
    assert_eq!(we_read("02"), Some(Switch(true)));
    assert!(Config::new().with_strict(true).decode_slice::<Switch>(&[2]).is_err());
}

#[test]
fn only_we_refuse_bytes_after_the_value() {
    #[derive(Wire, BinRead, DekuRead, Debug, PartialEq)]
    struct Byte(u8);

    assert_eq!([binrw_reads("01 02"), deku_reads("01 02")], [Some(Byte(1)), Some(Byte(1))]);
    assert_eq!(we_read::<Byte>("01 02"), None);
    assert_eq!(Config::new().decode_prefix(&[1, 2]), Ok((Byte(1), [2].as_slice())));
}
