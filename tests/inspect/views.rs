//! NBT, item user data and UUIDs as JSON.

use bedrock_packets::encoding::UuidHalves;
use bedrock_packets::item::RawUserData;
use bedrock_packets::nbt::{RawCompound, RawNbt};
use bedrock_packets::uuid::Uuid;
use wire_core::{Config, Wire, json};
use wire_tests::hex;

#[track_caller]
fn both_ways<T: Wire>(bytes: &str, text: &str) {
    let value: T = wire_core::from_slice(&hex(bytes)).unwrap();
    assert_eq!(json::to_string(&value, &Config::new()).unwrap(), text);
    reads::<T>(text, bytes);
}

#[track_caller]
fn reads<T: Wire>(text: &str, bytes: &str) {
    assert_eq!(wire_core::to_vec(&json::from_str::<T>(text, &Config::new()).unwrap()).unwrap(), hex(bytes));
}

#[test]
fn every_nbt_type_is_kept() {
    for (tag, value, text) in [
        ("01", "ff", r#""byte":-1"#),
        ("02", "01 01", r#""short":257"#),
        ("03", "03", r#""int":-2"#),
        ("04", "fe ff ff ff ff ff ff ff ff 01", r#""long":"9223372036854775807""#),
        ("05", "00 00 c0 7f", r#""float":"NaN""#),
        ("06", "00 00 00 00 00 00 f8 3f", r#""double":1.5"#),
        ("07", "04 01 ff", r#""byte_array":"01ff""#),
        ("08", "01 a7", r#""string":{"$hex":"a7"}"#),
        ("09", "00 00", r#""list":{"end":[]}"#),
        ("09", "c8 00", r#""list":{"200":[]}"#),
        ("09", "09 02 01 02 05", r#""list":{"list":[{"byte":[5]}]}"#),
        ("0a", "00", r#""compound":[]"#),
        ("0b", "04 02 01", r#""int_array":[1,-1]"#),
        ("0c", "02 04", r#""long_array":[2]"#),
    ] {
        both_ways::<RawCompound>(&format!("{tag} 01 61 {value} 00"), &format!(r#"[{{"name":"a",{text}}}]"#));
    }
}

#[test]
fn nbt_keeps_order_duplicates_and_names() {
    both_ways::<RawNbt>("00", "null");
    both_ways::<RawNbt>(
        "0a 01 74 01 01 62 01 01 01 a7 02 01 01 62 03 00",
        r#"{"name":"t","compound":[{"name":"b","byte":1},{"name":{"$hex":"a7"},"byte":2},{"name":"b","byte":3}]}"#,
    );
}

#[test]
fn a_compound_can_be_typed_as_an_object() {
    reads::<RawNbt>(
        r#"{"compound": {"b": {"byte": true}, "name": {"int": 1}}}"#,
        "0a 00 01 01 62 01 03 04 6e616d65 02 00",
    );
    for (text, message) in [
        (r#"{"a": {"itn": 1}}"#, r#"a: unknown NBT type "itn"; did you mean "int"?"#),
        (r#"{"a": 1}"#, r#"a: expected one NBT type with its value, such as {"int": 7}, found 1"#),
        (r#"{"a": {"int": 1}, "a": {"int": 2}}"#, "a: the key is given twice"),
        (r#"[{"name": "a", "int": 1, "byte": 1}]"#, "[0].byte: a tag has one type"),
        (
            r#"{"a": {"list": {"byte": [200]}}}"#,
            "a.list.byte[0]: 200 is out of range for i8, which holds -128 to 127",
        ),
    ] {
        assert_eq!(json::from_str::<RawCompound>(text, &Config::new()).unwrap_err().to_string(), message);
    }
}

#[test]
fn item_data_is_opened_if_it_parses() {
    both_ways::<RawUserData>("00", "null");
    both_ways::<RawUserData>(
        "12 0000 00000000 00000000 0500000000000000",
        r#"{"nbt":null,"can_place_on":[],"can_destroy":[],"blocking_tick":5}"#,
    );
    both_ways::<RawUserData>(
        "1a ffff01 0a0000 03 0100 61 07000000 00 01000000 0100 62 00000000",
        r#"{"nbt":{"compound":[{"name":"a","int":7}]},"can_place_on":["b"],"can_destroy":[]}"#,
    );
    both_ways::<RawUserData>("03 ffff02", r#""ffff02""#);
    both_ways::<RawUserData>("0b 0000 00000000 00000000 01", r#""0000000000000000000001""#);
    both_ways::<RawUserData>("0c ffff01 00 00000000 00000000", r#""ffff01000000000000000000""#);
}

#[test]
fn a_uuid_is_its_usual_text() {
    #[derive(Wire)]
    struct Id(#[wire(with = UuidHalves)] Uuid);

    both_ways::<Id>("0807060504030201100f0e0d0c0b0a09", r#""01020304-0506-0708-090a-0b0c0d0e0f10""#);
}
