//! The keys of a packet's JSON.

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
}

#[test]
fn a_body_stored_as_unknown_is_read_once_its_id_is_known() {
    let stored: Document = r#"{"protocol":2207,"id":10,"body":"54"}"#.parse().unwrap();
    assert_eq!(stored.to_string(), r#"{"protocol":2207,"packet":"SetTime","fields":{"time":42}}"#);
}

#[test]
fn a_value_stored_as_a_number_is_read_once_it_has_a_name() {
    let line = |key: &str| {
        let fields = format!(r#"{{"actor":1,"data":[{{"key":{key},"value":{{"Long":1}}}}],"#);
        format!(
            r#"{{"protocol":2225,"packet":"SetActorData","fields":{fields}"properties":{{"ints":[],"floats":[]}},"tick":0}}}}"#
        )
    };
    assert_eq!(line("139").parse::<Document>().unwrap().to_string(), line(r#""Flags3""#));
    assert_json(Version::V2225, "27 01 01 8b01 0707 02 00 00 00", &line(r#""Flags3""#));
}

#[test]
fn an_easing_is_read_in_the_format_that_it_was_printed_in() {
    let state = "00 00 086f76657272696465";
    let packet = |easing: &str| hex(&format!("d902 02 00 00 01 00 01 {state} {state} 00 00 {easing} 00"));
    let print =
        |version, easing| Document::from_bytes(&Codec::client(version), packet(easing)).unwrap().to_string();
    let read = |json: &str| json.parse::<Document>().unwrap().bytes().clone();

    let newest = print(Version::V2225, "03");
    assert!(
        newest.starts_with(r#"{"protocol":2225,"format":2,"#) && newest.contains(r#""OutQuad""#),
        "{newest}"
    );
    assert_eq!(read(&newest), packet("03"));

    // Format 1 printed 06 as the easing 3, and 03 as the number -2.
    for first in [newest.replace(r#""format":2,"#, ""), newest.replace(r#""format":2"#, r#""format":1"#)] {
        assert_eq!(read(&first), packet("06"));
        assert_eq!(read(&first.replace(r#""OutQuad""#, "-2")), packet("03"));
    }

    // The key is left out where both formats agree, and a line that was typed means what it says.
    assert!(
        !print(Version::V2225, "00").contains("format") && !print(Version::V2259, "03").contains("format")
    );
    assert_eq!(read(&newest.replace(r#""format":2,"#, "").replace(r#","clock":"""#, "")), packet("03"));
    let typed = newest.replace(r#""protocol":2225,"format":2,"#, "");
    assert_eq!(Document::parse(&Codec::client(Version::V2225), &typed).unwrap().bytes(), &packet("03"));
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
        (r#"{"protocol":2207,"format":3,"id":10}"#, "format: this release reads the formats 1 to 2, not 3"),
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
