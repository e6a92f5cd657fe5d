//! The keys of a packet's JSON, and conversion between versions.

use bedrock_packets::json::Document;
use bedrock_packets::{Codec, PacketInfo, Version};
use wire_tests::hex;

use crate::{assert_json, document, refusal};

#[test]
fn the_header_and_the_revision_survive() {
    assert_json(
        Version::V2193,
        "8a 68 54",
        r#"{"protocol":2193,"packet":"SetTime","sender":1,"target":3,"fields":{"time":42}}"#,
    );
    assert_json(Version::V2168, "ff 07 aa", r#"{"protocol":2168,"id":1023,"body":"aa"}"#);
    let set_score = document(Version::V2168_44, "6c 01 00 06 72 65 6d 6f 76 65 02 01 00");
    assert!(set_score.to_string().starts_with(r#"{"protocol":2168,"revision":1,"packet":"SetScore""#));
    assert_eq!(set_score.to_string().parse::<Document>().unwrap(), set_score);
    assert_eq!(
        set_score.convert(Version::V2168).unwrap().bytes(),
        &hex("6c 01 00 06 72 65 6d 6f 76 65 02 00")
    );
}

#[test]
fn a_body_stored_as_unknown_is_read_once_its_id_is_known() {
    let stored: Document = r#"{"protocol":2207,"id":10,"body":"54"}"#.parse().unwrap();
    assert_eq!(stored.to_string(), r#"{"protocol":2207,"packet":"SetTime","fields":{"time":42}}"#);
}

#[test]
fn bytes_that_are_not_canonical_last_until_a_field_is_edited() {
    let padded = r#"{"protocol":2207,"packet":"SetTime","fields":{"time":0},"original":"0a8000"}"#;
    assert_json(Version::V2207, "0a 80 00", padded);
    assert_eq!(padded.replace(":0}", ":1}").parse::<Document>().unwrap().bytes(), &hex("0a 02"));
    for packet in ["8a 00 54", "08 00 06 43 61 6e 63 65 6c", "2c 01 02 00 00 00 00 00"] {
        let json = document(Version::V2207, packet).to_string();
        assert_eq!(json.parse::<Document>().unwrap().bytes(), &hex(packet));
    }
}

#[test]
fn a_packet_with_no_fields_given_is_its_default() {
    for &version in Version::ALL {
        let codec = Codec::server(version);
        for info in PacketInfo::all().iter().filter(|info| info.exists_at(version)) {
            let typed = Document::parse(&codec, &format!(r#"{{"packet":"{}"}}"#, info.name())).unwrap();
            assert_eq!(typed.bytes(), &codec.to_bytes(&info.default_packet()).unwrap(), "{}", info.name());
        }
    }
}

#[test]
fn conversion_keeps_the_header_and_refuses_to_lose_a_value() {
    let old = document(Version::V2193, "ac 08 01 02 00 00 00 00 00");
    let new = old.convert(Version::V2207).unwrap();
    assert_eq!(new.bytes(), &hex("ac 08 01 02 00 00 00 00 00 00"));
    assert_eq!(new.convert(Version::V2193).unwrap(), old);

    let off_hand = document(Version::V2207, "ac 08 01 02 00 00 00 00 00 01");
    let error = off_hand.convert(Version::V2193).unwrap_err();
    assert_eq!(error.to_string(), "Animate.hand: version 2193 lacks the field, so its value would be lost");
    assert_eq!(off_hand.convert_lossy(Version::V2193).unwrap(), old);

    let error = document(Version::V2207, "e4 02").convert(Version::V2193).unwrap_err();
    assert!(error.message().starts_with("version 2193 lacks the packet"), "{error}");
}

#[test]
fn bad_keys_are_refused() {
    for (json, message) in [
        (r#"{"packet":"SetTime"}"#, r#"the key "protocol" is missing"#),
        (r#"{"protocol":2207}"#, r#"the key "packet" is missing"#),
        (r#"{"protocol":2207,"packet":"SetTmie"}"#, r#"unknown packet "SetTmie"; did you mean "SetTime"?"#),
        (
            r#"{"protocol":2207,"packet":"SetTime","feilds":{}}"#,
            r#"unknown field "feilds"; did you mean "fields"?"#,
        ),
        (r#"{"protocol":2207,"packet":"SetTime","id":11}"#, "SetTime has the id 10, not 11"),
        (r#"{"protocol":2207,"id":1024}"#, "id: 1024 is out of range, which is 0 to 1023"),
        (r#"{"protocol":2207,"id":10,"sender":4}"#, "sender: 4 is out of range, which is 0 to 3"),
        (r#"{"protocol":2207,"revision":1,"id":10}"#, "protocol 2207 has no revision 1"),
        (r#"{"protocol":2207,"id":10,"body":""}"#, "SetTime.time: 1 byte needed, 0 left"),
        (
            r#"{"protocol":2193,"packet":"Animate","fields":{"hand":0}}"#,
            "Animate.hand: version 2193 lacks the field, which exists since 2207",
        ),
    ] {
        assert_eq!(refusal(json), message);
    }
}

#[test]
fn serde_gives_the_same_json() {
    let nan = document(Version::V2168, "28 01 00 00 c0 7f 00 00 00 00 00 00 00 00 00");
    let json = serde_json::to_string(&nan).unwrap();
    assert_eq!(json, nan.to_string());
    assert_eq!(serde_json::from_str::<Document>(&json).unwrap(), nan);
}
