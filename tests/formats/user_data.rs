//! An item's user data.

use bedrock_packets::ErrorKind;
use bedrock_packets::item::{RawUserData, UserData};
use bedrock_packets::nbt::Compound;
use wire_core::to_vec;
use wire_tests::{heap, hex};

use crate::{server, strict};

fn raw(text: &str) -> RawUserData {
    RawUserData::from_bytes(hex(text))
}

#[test]
fn the_three_plain_forms_are_told_apart() {
    let shield = UserData::default().with_blocking_tick(0);
    for (len, expected) in [(0, None), (0x0a, Some(UserData::default())), (0x12, Some(shield))] {
        let bytes = [vec![len], vec![0; len.into()]].concat();
        let (mut raw, usage) = heap::measure(|| server().decode_slice::<RawUserData>(&bytes).unwrap());
        assert_eq!(usage.allocations, 0);
        assert_eq!(raw.parse().unwrap(), expected);
        raw.edit_nbt(|_| ()).unwrap();
        assert_eq!(to_vec(&raw).unwrap(), bytes);
    }
}

#[test]
fn every_part_parses_and_builds() {
    let raw = raw("ffff 01 0a 0000 03 0100 61 07000000 00  02000000 0100 62 0000  01000000 0200 6364
        0500000000000000");
    let data = UserData::default()
        .with_nbt(Compound::new().with("a", 7))
        .with_can_place_on(["b", ""])
        .with_can_destroy(["cd"])
        .with_blocking_tick(5);
    assert_eq!(RawUserData::try_from(&data).unwrap(), raw);
    assert_eq!(raw.parse().unwrap(), Some(data));
}

#[test]
fn an_edit_keeps_what_it_does_not_touch() {
    let mut data = raw("ffff 01 0a 0100 74 00  01000000 0100 a7  00000000  0500000000000000");
    let before = data.clone();
    data.edit_nbt(|_| ()).unwrap();
    assert_eq!(data, before);
    data.edit_nbt(|nbt| nbt.insert("a", true)).unwrap();
    assert_eq!(
        data,
        raw("ffff 01 0a 0100 74 01 0100 61 01 00  01000000 0100 a7  00000000  0500000000000000")
    );
    assert_eq!(data.parse_with(&strict()).unwrap_err().kind(), ErrorKind::InvalidUtf8);
}

#[test]
fn a_string_that_does_not_fit_changes_nothing() {
    let mut data = RawUserData::default();
    let error = data.edit(|data| data.can_destroy.push("x".repeat(65_536).into())).unwrap_err();
    assert_eq!((error.kind(), error.path().as_str()), (ErrorKind::OutOfRange, "UserData.can_destroy[0]"));
    assert_eq!(data.as_bytes(), [0_u8; 0]);
}

#[test]
fn malformed_data_names_its_cause_and_place() {
    for (text, expected) in [
        ("0500", "UserData.nbt at byte 0: the marker before the NBT is 5, not 0 or -1"),
        ("ffff 02", "UserData.nbt at byte 2: the NBT's version is 2, not 1"),
        ("ffff 01 00", "UserData.nbt at byte 3: the NBT root is a lone End"),
        ("ffff 01 01 0000 00", "UserData.nbt at byte 3: the NBT root has the type Byte, not Compound"),
        (
            "0000 ffffffff",
            "UserData.can_place_on at byte 6: a count of 4294967295 exceeds the 0 bytes left; it would also exceed \
             the heap limit of 33554432",
        ),
        ("0000 00000000 00000000 00", "UserData.blocking_tick at byte 10: 8 bytes needed, 1 left"),
        (
            "0000 00000000 00000000 0000000000000000 00",
            "UserData at byte 18: 1 byte left over after the last field",
        ),
    ] {
        assert_eq!(raw(text).parse().unwrap_err().to_string(), expected);
    }
}
