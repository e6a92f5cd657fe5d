//! The annotated dump.

use bedrock_packets::{Codec, Version};
use insta::assert_snapshot;
use wire_core::inspect::{Inspector, Role, Style};
use wire_core::{Config, Describe, Wire};
use wire_tests::hex;

const SPLINE: &str = "d202 01 06 64656d6f3a61 00002040 06 6c696e656172 01 0000803f 00008042 000000c0
    02 00000000 00000000 00 0000803f 00002040 01 07 696e5f71756164 00";

fn dump(packet: &str) -> String {
    Codec::client(Version::V2207).dump(&hex(packet)).to_string()
}

#[test]
fn a_good_packet() {
    assert_snapshot!(dump(SPLINE));
}

#[test]
fn a_packet_cut_short() {
    assert_snapshot!(Codec::client(Version::V2207).dump(&hex(SPLINE)[..28]));
}

#[test]
fn damaged_packets() {
    let wrong_constant = "27 07 01 04 04 05 03 426f62 00 00 00";
    let bad_nbt = "38 02 04 06 0a 00 03 01 78 0e 0d 01 79 00";
    assert_snapshot!([wrong_constant, bad_nbt, "0a 54 ff", "0a", "ff ff 7f", ""].map(dump).join("\n"));
}

#[test]
fn nbt_is_opened() {
    assert_snapshot!(dump("38 02 04 06 0a 00 08 02 6964 04 5369676e 09 03 506f73 03 04 02 01 00"));
}

#[test]
fn long_things_are_shortened_but_not_the_way_to_a_failure() {
    let inspector = Inspector::of::<(wire_core::Blob, Vec<u16>)>(&Config::new());
    let bytes = hex(&format!("64 {} 28 {} 07", "ab".repeat(100), "0100".repeat(30)));
    let dump = inspector.dump(&bytes);
    assert_snapshot!(dump);
    let full = dump.display(Style::new().with_full(true)).to_string();
    assert_eq!((full.matches(" ab").count(), full.matches("01 00").count()), (100, 30));
}

#[test]
fn control_characters_are_escaped_in_keys_and_values() {
    let text = dump("38 000000 0a 00 08 04 1b5b324a 07 07 0d c29b e280ae 08 01 61 02 1b ff 00");
    assert!(text.contains(r#""\u001b[2J": "\u0007\r\u009b\u202e""#), "{text}");
    assert!(text.chars().all(|char| char == '\n' || !char.is_control()), "{text}");
}

#[test]
fn contents_are_opened_in_place_and_their_faults_marked() {
    let dump =
        Inspector::of::<(wire_core::Blob, String, u8)>(&Config::new()).dump(b"\x03\x07\0\x09\x01a\x05");
    let dump = dump.with_meanings(|leaf| (leaf.path() == "[2]").then(|| "five".into()));
    let dump = dump.with_contents(|leaf, input| match leaf.path().as_str() {
        "[0]" => ["x", "y"]
            .iter()
            .try_for_each(|name| input.field(name, |input| input.read(u16::SCHEMA)).map(drop)),
        _ => Ok(()),
    });
    let leaves = Vec::from_iter(dump.leaves().map(|leaf| format!("{leaf:?}")));
    let expected = [
        "0..1 [0] = 3 (Size)",
        "1..3 [0].x = 7 (Value)",
        "3..4 [0] = null (Framing)",
        r#"4..6 [1] = "a" (Value)"#,
        "6..7 [2] = 5 (Value)",
    ];
    assert_eq!(leaves, expected);
    assert_eq!(dump.error().unwrap().offset(), Some(3));
    assert!(dump.to_string().contains("[2]: five (5)"), "{dump}");
}

#[test]
fn leaves_give_offsets_paths_types_and_values() {
    #[derive(Wire)]
    struct Hello<'a> {
        #[wire(optional)]
        name: Option<&'a str>,
        bodies: Vec<Body>,
    }

    #[derive(Wire)]
    #[wire(oneof(tag = u8))]
    enum Body {
        #[wire(tag = 7, magic(9u8))]
        Move {
            #[wire(varint)]
            x: i32,
        },
    }

    let inspector =
        Inspector::new(Hello::SCHEMA, &Config::new(), &|reader| reader.read::<Hello<'_>>().map(drop));
    let dump = inspector.dump(b"\x01\x02Al\x01\x07\x09\x03");
    let leaves: Vec<_> = dump
        .leaves()
        .map(|leaf| {
            (leaf.range(), leaf.role(), format!("{} {}: {}", leaf.path(), leaf.wire_type(), leaf.value()))
        })
        .collect();
    let expected = [
        (0..1, Role::Presence, "Hello.name optional<string>: true"),
        (1..4, Role::Value, r#"Hello.name string: "Al""#),
        (4..5, Role::Count, "Hello.bodies array<Body as u8>: 1"),
        (5..6, Role::Tag, "Hello.bodies[0] Body as u8: 7"),
        (6..7, Role::Constant, "Hello.bodies[0].Move u8: 9"),
        (7..8, Role::Value, "Hello.bodies[0].Move.x varint32: -2"),
    ];
    assert_eq!(leaves, expected.map(|(range, role, text)| (range, role, text.to_owned())));
}
