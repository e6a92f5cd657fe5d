//! `encode`.

use crate::{output, run};

#[test]
fn json_goes_back_to_the_same_hex() {
    let hex =
        "28010000c07f000000000000000000\nff07aa\n810901\n940101c8010100\n380000000a0008016101a700\n0a8000\n";
    let json = output("decode -p 2168 --json", hex);
    assert_eq!(output("encode -p 2168", &json), hex);
    assert_eq!(output("encode", &json), hex);
}

#[test]
fn a_packet_can_be_typed_by_hand_on_several_lines() {
    let typed =
        "\u{feff}{\r\n  \"packet\": \"SetTime\",\r\n  \"fields\": {\"time\": 150}\r\n}\r\n{\"id\": 10}";
    assert_eq!(output("encode -p 1.26.50", typed), "0aac02\n0a00\n");
}

#[test]
fn a_bad_line_is_reported_and_the_others_are_handled() {
    let run =
        run("encode -p 2207", "{\"packet\":\"SetTime\",\"fields\":{\"tiem\":1}}\n{\"id\":10\n{\"id\":10}\n");
    assert_eq!((run.code, run.out.as_str()), (1, "0a00\n"));
    let expected = "error: line 1: SetTime: unknown field \"tiem\"; did you mean \"time\"?\n\
                    error: line 2: invalid JSON: EOF while parsing an object at column 8\n";
    assert_eq!(run.err, expected);
}

#[test]
fn a_line_of_another_version_is_converted() {
    let json = output("decode -p 2207 --json", "2c0102000000000000\n2c0102000000000001");
    let strict = run("encode -p 2193", &json);
    assert_eq!((strict.code, strict.out.as_str()), (1, "2c01020000000000\n"));
    assert!(strict.err.starts_with("error: line 2: Animate.hand: version 2193 lacks"), "{}", strict.err);
    assert_eq!(output("encode -p 2193 --lossy", &json), "2c01020000000000\n".repeat(2));
}

#[test]
fn conversion_keeps_the_header_and_knows_revisions() {
    let convert =
        |from, to, hex| output(&format!("encode -p {to}"), output(&format!("decode -p {from} --json"), hex));
    assert_eq!(convert("2193", "2207", "ac0801020000000000"), "ac080102000000000000\n");
    assert_eq!(convert("2207", "2193", "ac080102000000000000"), "ac0801020000000000\n");
    assert_eq!(convert("1.26.44", "1.26.40", "6c01000672656d6f7665020100"), "6c01000672656d6f76650200\n");
    // A padded varint is written anew, and the body of an unknown packet stays.
    assert_eq!(convert("2193", "2207", "0a8000\nff07aa"), "0a00\nff07aa\n");
}

#[test]
fn a_packet_or_a_value_that_the_version_lacks_is_an_error_even_with_lossy() {
    for (fields, lacked) in [
        (r#""packet":"ServerboundMatchmakingCancel""#, "the packet"),
        (r#""packet":"ContainerOpen","fields":{"kind":"DiscPress"}"#, "`DiscPress`"),
        (r#""packet":"PlayerSkin","fields":{"skin":{"persona_pieces":[{"kind":"CoCo"}]}}"#, "`CoCo`"),
    ] {
        let run = run("encode -p 2168 --lossy", format!(r#"{{"protocol":2225,{fields}}}"#));
        assert_eq!((run.code, run.out.as_str()), (1, ""));
        assert!(run.err.contains(&format!("version 2168 lacks {lacked}")), "{}", run.err);
    }
}

#[test]
fn an_array_of_packets_is_one_error() {
    let run = run("encode -p 2207", "[\n  {\"id\": 10},\n  {\"id\": 10}\n]\n");
    assert_eq!((run.code, run.out.as_str(), run.err.lines().count()), (1, "", 1));
    assert!(run.err.contains("found an array"), "{}", run.err);
}
