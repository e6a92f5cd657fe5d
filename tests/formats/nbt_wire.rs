//! NBT's bytes: what real traffic does, and what is refused.

use bedrock_packets::ErrorKind;
use bedrock_packets::nbt::{Compound, Flavor, RawCompound, RawNbt, Root, Tag, TagList, TagType};
use wire_core::{Config, Error, Reader, to_vec};
use wire_tests::hex;

use crate::{client, server, strict};

/// Parses a root, and checks that both its raw form and its tree give the same bytes back.
fn lossless(text: &str) -> Root {
    let bytes = hex(text);
    let raw: RawNbt = server().decode(&bytes).unwrap();
    assert_eq!(to_vec(&raw).unwrap(), bytes);
    let root = raw.parse().unwrap().unwrap();
    assert_eq!(RawNbt::try_from(&root).unwrap().as_bytes(), bytes);
    root
}

fn compound(text: &str) -> Compound {
    lossless(text).into_compound().unwrap()
}

/// The error for a root, whose kind must be the same with and without building the tree.
fn refusal(config: Config, text: &str) -> Error {
    let bytes = hex(text);
    let error = config.decode::<RawNbt>(&bytes).unwrap_err();
    let tree_error = Flavor::Network.read(&mut Reader::new(&bytes, &config)).unwrap_err();
    assert_eq!((tree_error.kind(), tree_error.offset()), (error.kind(), error.offset()));
    error
}

fn every_type() -> Root {
    let compound = Compound::new()
        .with("a", -1_i8)
        .with("b", 258_i16)
        .with("c", -65)
        .with("d", i64::MIN)
        .with("e", 1.0_f32)
        .with("f", -2.0)
        .with("g", vec![1_u8, 255])
        .with("h", "é")
        .with("i", TagList::from([1, 2]))
        .with("j", Compound::new())
        .with("k", vec![-1, 64])
        .with("l", vec![3_i64]);
    Root::new(compound).with_name("r")
}

const NETWORK: &str = "0a 0172  01 0161 ff  02 0162 0201  03 0163 8101  04 0164 ffffffffffffffffff01
    05 0165 0000803f  06 0166 00000000000000c0  07 0167 04 01ff  08 0168 02 c3a9  09 0169 03 04 02 04
    0a 016a 00  0b 016b 04 01 8001  0c 016c 02 06  00";

const LITTLE_ENDIAN: &str = "0a 010072  01 010061 ff  02 010062 0201  03 010063 bfffffff
    04 010064 0000000000000080  05 010065 0000803f  06 010066 00000000000000c0  07 010067 02000000 01ff
    08 010068 0200 c3a9  09 010069 03 02000000 01000000 02000000  0a 01006a 00
    0b 01006b 02000000 ffffffff 40000000  0c 01006c 01000000 0300000000000000  00";

const BIG_ENDIAN: &str = "0a 000172  01 000161 ff  02 000162 0102  03 000163 ffffffbf
    04 000164 8000000000000000  05 000165 3f800000  06 000166 c000000000000000  07 000167 00000002 01ff
    08 000168 0002 c3a9  09 000169 03 00000002 00000001 00000002  0a 00016a 00
    0b 00016b 00000002 ffffffff 00000040  0c 00016c 00000001 0000000000000003  00";

#[test]
fn every_type_in_every_flavor() {
    for (flavor, text) in
        [(Flavor::Network, NETWORK), (Flavor::LittleEndian, LITTLE_ENDIAN), (Flavor::BigEndian, BIG_ENDIAN)]
    {
        let bytes = hex(text);
        assert_eq!(flavor.decode(&bytes).unwrap(), every_type());
        assert_eq!(flavor.to_vec(&every_type()).unwrap(), bytes);
        for len in 0..bytes.len() {
            assert_eq!(flavor.decode(&bytes[..len]).unwrap_err().kind(), ErrorKind::UnexpectedEnd, "{len}");
        }
    }
    assert_eq!(lossless(NETWORK), every_type());
    assert_eq!(strict().decode::<RawNbt>(&hex(NETWORK)).unwrap().as_bytes(), hex(NETWORK));
}

#[test]
fn invalid_utf8_reads_lossily_and_is_kept() {
    assert_eq!(compound("0a 00 08 01 61 01 a7 00").get_str("a"), Some("\u{fffd}"));
    assert_eq!(compound("0a 00 01 01 a7 05 00").iter().next().unwrap().0.wire_bytes(), [0xa7]);
}

#[test]
fn four_byte_utf8_is_one_character() {
    assert_eq!(compound("0a 00 08 01 61 04 f0 9f 98 80 00").get_str("a"), Some("😀"));
}

#[test]
fn javas_modified_utf8_is_kept() {
    let bytes = hex("08 0000 0008 c080 eda0bd edb880");
    assert_eq!(Flavor::BigEndian.to_vec(&Flavor::BigEndian.decode(&bytes).unwrap()).unwrap(), bytes);
}

#[test]
fn big_endian_lengths_are_checked() {
    for (text, kind) in
        [("0b 0000 80000000", ErrorKind::OutOfRange), ("0b 0000 7fffffff", ErrorKind::UnexpectedEnd)]
    {
        let error = Flavor::BigEndian.decode(&hex(text)).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (kind, Some(3)));
    }
    Flavor::BigEndian.to_vec(&Root::new("a".repeat(65_535))).unwrap();
    Flavor::BigEndian.to_vec(&Root::new("a".repeat(65_536))).unwrap_err();
}

#[test]
fn an_empty_list_keeps_its_type() {
    for id in [0, 1, 10, 0x63] {
        let compound = compound(&format!("0a 00 09 01 61 {id:02x} 00 00"));
        assert_eq!(compound.get_list("a"), Some(&TagList::of_type(TagType(id))));
    }
    assert_ne!(TagList::new(), TagList::of_type(TagType::BYTE));
}

#[test]
fn a_lone_end_is_absent() {
    for config in [server(), strict()] {
        let (raw, after): (RawNbt, u8) = config.decode(&hex("00 07")).unwrap();
        assert_eq!((&raw, after), (&RawNbt::absent(), 7));
        assert!(raw.is_absent());
        assert_eq!(raw.parse().unwrap(), None);
        assert_eq!(to_vec(&raw).unwrap(), [0]);
    }
    assert!(!RawNbt::default().is_absent());
    assert_eq!(to_vec(&RawNbt::default()).unwrap(), [10, 0, 0]);
}

#[test]
fn duplicate_keys_are_kept_and_the_last_counts() {
    let compound = compound("0a 00 01 01 61 01 01 01 61 02 00");
    assert_eq!((compound.len(), compound.get_byte("a")), (2, Some(2)));
}

#[test]
fn order_and_root_name_are_kept() {
    assert_eq!(lossless("0a 01 74 01 01 62 00 01 01 61 00 00").to_string(), "t: {b: 0b, a: 0b}");
}

#[test]
fn nan_bits_are_kept() {
    let text = "0a 00 05 01 61 01 00 a0 ff 00";
    assert_eq!(compound(text).get_float("a").unwrap().to_bits(), 0xffa0_0001);
    assert_eq!(compound(text), compound(text));
    assert_ne!(Tag::Float(0.0), Tag::Float(-0.0));
}

#[test]
fn a_client_truncates_a_wide_int_and_a_server_refuses() {
    for int in ["fe ff ff ff 1f", "fe ff ff ff ff ff ff ff ff 01"] {
        let text = format!("0a 00 03 01 61 {int} 00");
        let raw: RawNbt = client().decode(&hex(&text)).unwrap();
        assert_eq!(raw.to_compound().unwrap().get_int("a"), Some(i32::MAX));
        let error = refusal(server(), &text);
        assert_eq!((error.kind(), error.offset()), (ErrorKind::OutOfRange, Some(5)));
    }
}

#[test]
fn lengths_are_never_truncated() {
    // Each length's low 32 bits are zero.
    for start in ["07 01 61", "08 01 61", "09 01 61 01", "0b 01 61", "0c 01 61"] {
        for len in ["80 80 80 80 10", "80 80 80 80 80 80 80 80 80 02"] {
            assert_eq!(refusal(client(), &format!("0a 00 {start} {len} 00")).kind(), ErrorKind::OutOfRange);
        }
    }
}

#[test]
fn malformed_nbt_names_its_cause_and_place() {
    for (text, expected) in [
        ("0a 00 0d 01 61 00", "at byte 2: unknown NBT tag type 13"),
        ("0a 00 09 01 61 0d 02 00 00", "at byte 5: unknown NBT tag type 13"),
        ("0a 00 09 01 61 00 02 00", "at byte 5: an NBT list of the type End has a count of 1, not 0"),
        (
            "0a 00 09 01 61 00 feffffff0f 00",
            "at byte 6: 2147483647 bytes needed, 1 left; each item of the count takes at least one",
        ),
        ("0a 00 09 01 61 01 01 00", "at byte 6: the count -1 is negative"),
        ("0a 00 07 01 61 ffffffff0f 00", "at byte 5: the count -2147483648 is negative"),
        ("0a 00 08 01 61 ffffffff0f 00", "at byte 10: 4294967295 bytes needed, 1 left"),
        ("0a 00 05 01 61 00 00", "at byte 5: 4 bytes needed, 2 left"),
        ("0a 00", "at byte 2: 1 byte needed, 0 left"),
    ] {
        assert_eq!(refusal(client(), text).to_string(), expected);
    }
    let error = Flavor::LittleEndian.decode(&hex("0b 0000 ffffffff")).unwrap_err();
    assert_eq!(error.to_string(), "at byte 3: the count -1 is negative");
}

#[test]
fn strict_mode_reports_what_is_otherwise_tolerated() {
    for (text, kind, offset) in [
        ("0a 80 00 00", ErrorKind::NotCanonical, 1),
        ("0a 00 03 01 61 80 00 00", ErrorKind::NotCanonical, 5),
        ("0a 00 09 01 61 01 80 00 00", ErrorKind::NotCanonical, 6),
        ("0a 00 0c 01 61 02 80 00 00", ErrorKind::NotCanonical, 6),
        ("0a 00 08 01 61 01 a7 00", ErrorKind::InvalidUtf8, 6),
        ("0a 00 01 01 a7 00 00", ErrorKind::InvalidUtf8, 4),
        ("0a 00 05 01 61 00 00 c0 7f 00", ErrorKind::NotFinite, 5),
        ("0a 00 09 01 61 06 02 000000000000f07f 00", ErrorKind::NotFinite, 7),
        ("0a 00 09 01 61 63 00 00", ErrorKind::UnknownValue, 5),
    ] {
        server().decode::<RawNbt>(&hex(text)).unwrap().parse().unwrap();
        let error = refusal(strict(), text);
        assert_eq!((error.kind(), error.offset()), (kind, Some(offset)), "{text}");
    }
}

#[test]
fn the_tree_writes_padded_varints_in_canonical_form() {
    let root = Flavor::Network.decode(&hex("0a 80 00 03 01 61 82 00 00")).unwrap();
    assert_eq!(Flavor::Network.to_vec(&root).unwrap(), hex("0a 00 03 01 61 02 00"));
}

#[test]
fn a_raw_compound_has_no_type_or_name() {
    let (mut raw, empty): (RawCompound, RawCompound) = server().decode(&hex("03 01 61 02 00  00")).unwrap();
    assert_eq!(raw.parse().unwrap(), Compound::new().with("a", 1));
    assert_eq!(empty, RawCompound::default());
    assert_eq!(raw.edit(|compound| compound.insert("a", 2)).unwrap(), Some(Tag::Int(1)));
    assert_eq!(to_vec(&raw).unwrap(), hex("03 01 61 04 00"));
}

#[test]
fn an_edit_keeps_the_name_and_a_failed_one_changes_nothing() {
    let mut raw: RawNbt = server().decode(&hex("0a 01 74 00")).unwrap();
    raw.edit(|compound| compound.insert("a", true)).unwrap();
    raw.edit(|compound| compound.insert("b", TagList::new().with(1).with("x"))).unwrap_err();
    assert_eq!(raw.as_bytes(), hex("0a 01 74 01 01 61 01 00"));
}

#[test]
fn a_root_may_have_any_type() {
    assert_eq!(lossless("03 00 0e"), Root::new(7));
    let error = RawNbt::try_from(Root::new(7)).unwrap().to_compound().unwrap_err();
    assert_eq!(error.to_string(), "the NBT root has the type Int, not Compound");
}

#[test]
fn roots_in_a_row() {
    let roots = Flavor::Network.decode_all(&hex("0a 00 00  01 00 05")).unwrap();
    assert_eq!(roots, [Root::default(), Root::new(5_i8)]);
    let error = Flavor::Network.decode_all(&hex("0a 00 00  00")).unwrap_err();
    assert_eq!(error.to_string(), "[1] at byte 3: the NBT root is a lone End");
    assert_eq!(Flavor::Network.decode(&hex("0a 00 00  00")).unwrap_err().kind(), ErrorKind::TrailingBytes);
}

#[test]
fn encoding_never_truncates() {
    let text = |len| Root::new("x".repeat(len));
    assert_eq!(Flavor::LittleEndian.to_vec(&text(65_535)).unwrap()[..5], [8, 0, 0, 0xff, 0xff]);
    assert_eq!(Flavor::LittleEndian.to_vec(&text(65_536)).unwrap_err().kind(), ErrorKind::OutOfRange);
    assert_eq!(Flavor::Network.to_vec(&text(65_536)).unwrap()[..5], [8, 0, 0x80, 0x80, 4]);

    let error = Flavor::Network.to_vec(&Root::new(TagList::new().with(1).with("x"))).unwrap_err();
    assert_eq!(error.to_string(), "at byte 5: item 1 of an NBT list of the type Int has the type String");
}

#[test]
fn the_placeholders_of_raw_nbt_are_valid() {
    use wire_core::Decode;

    assert_eq!(wire_core::to_vec(&RawNbt::placeholder().unwrap()).unwrap(), [10, 0, 0]);
    assert_eq!(wire_core::to_vec(&RawCompound::placeholder().unwrap()).unwrap(), [0]);
}
