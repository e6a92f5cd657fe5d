//! What dumps, pages, diffs and JSON make of bit fields, checksums, byte orders and the rarer lengths.

use wire_core::encoding::As;
use wire_core::inspect::{Diff, Inspector, Reference};
use wire_core::schema::{Enum, Field, Literal, Magic, Number, Schema, Struct, TagForm, Variant};
use wire_core::{
    Config, Decode, Describe, Encode, Reader, Result, Version, VersionRange, Wire, Writer, json,
};
use wire_tests::hex;

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
struct Header {
    #[wire(bits = 3, case(since = 2, bits = 7))]
    kind: u8,
    #[wire(bits = 1)]
    is_last: bool,
    #[wire(bits = 12, case(since = 2, bits = 8))]
    offset: u16,
    #[wire(checksum(with = sum))]
    check: u8,
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

#[derive(Wire, Debug, PartialEq)]
struct Record {
    is_big: bool,
    #[wire(big_if = *is_big)]
    id: u16,
    #[wire(computed = tag!(body))]
    kind: u8,
    #[wire(computed = size!(body))]
    size: u8,
    #[wire(oneof(from = *kind), size = size)]
    body: Body,
    #[wire(terminator = 0, pad_to = 4, case(since = 2, terminator = b"\r\n"))]
    name: String,
    #[wire(null = -1, len = i8, case(since = 2, null = 0, len(varuint, plus = 1)))]
    note: Option<String>,
    #[wire(align = 8, as = u24, range = 1..=5)]
    level: u32,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Body {
    #[wire(tag = 1)]
    Word(u16),
    #[wire(tag = 2..=9)]
    Spare(u8),
}

fn first() -> Config {
    Config::new().with_version(1)
}

fn dump<T: Wire>(bytes: &str) -> String {
    Inspector::of::<T>(&first()).dump(&hex(bytes)).to_string()
}

#[test]
fn a_dump_shows_each_bit_field() {
    insta::assert_snapshot!(dump::<Header>("b1 02 b3"));
}

#[test]
fn a_dump_marks_a_wrong_checksum() {
    insta::assert_snapshot!(dump::<Header>("b1 02 b4"));
}

#[test]
fn a_dump_shows_padding_and_follows_the_byte_order() {
    insta::assert_snapshot!(dump::<Record>("01 0102 01 02 0700 61000000 ff 00000000 030000"));
}

#[test]
fn a_page_tells_how_each_field_is_laid_out() {
    let page = |schema| Reference::new(schema).with_version(1).to_string();
    insta::assert_snapshot!(page(Header::SCHEMA) + &page(Record::SCHEMA));
}

#[test]
fn a_diff_has_changed_widths_terminators_and_nulls() {
    insta::assert_snapshot!(Diff::new(&[Header::SCHEMA, Record::SCHEMA], 1, 2).to_string());
}

#[test]
fn json_may_leave_out_what_the_encoder_works_out() {
    let header = json::from_str(r#"{"kind": 5, "is_last": true, "offset": 258}"#, &first());
    assert_eq!(header.ok(), Some(Header { kind: 5, is_last: true, offset: 258, check: 0xb3 }));
    let record: Record = json::from_str(r#"{"body": {"Word": 7}, "level": 1}"#, &first()).unwrap();
    assert_eq!((record.kind, record.size, record.body), (1, 2, Body::Word(7)));
}

#[test]
fn json_refuses_what_cannot_be_written() {
    let mut refusals = vec![json::from_str::<Header>(r#"{"kind": 8}"#, &first()).unwrap_err().to_string()];
    for fields in [r#""name": "a\u0000b""#, r#""name": "longer""#, r#""level": 16777216"#] {
        let text = format!(r#"{{"body": {{"Word": 7}}, {fields}}}"#);
        refusals.push(json::from_str::<Record>(&text, &first()).unwrap_err().to_string());
    }
    refusals.push(json::from_str::<Record>(r#"{"body": 10}"#, &first()).unwrap_err().to_string());
    insta::assert_snapshot!(refusals.join("\n"));
}

#[derive(Debug, PartialEq)]
struct Size([u16; 2]);

impl Encode for Size {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&self.0)
    }
}

impl<'de> Decode<'de> for Size {
    fn decode(reader: &mut Reader<'de>) -> Result<Self> {
        reader.read().map(Self)
    }
}

impl Describe for Size {
    const SCHEMA: &'static Schema = &Schema::Struct(&Struct::new(
        "Size",
        &[Field::new("width", || u16::SCHEMA), Field::new("height", || u16::SCHEMA)],
    ));
}

#[test]
fn a_schema_that_is_built_by_hand_gives_json_and_dumps() {
    let text = r#"{"width":1,"height":2}"#;
    assert_eq!(json::to_string(&Size([1, 2]), &first()).unwrap(), text);
    assert_eq!(json::from_str::<Size>(text, &first()).unwrap(), Size([1, 2]));
    assert!(dump::<Size>("0100 0200").contains("height: 2"));
}

#[derive(Wire, Debug, PartialEq)]
#[wire(magic(7u8))]
struct Derived {
    #[wire(since = 2)]
    late: u8,
    body: Body,
}

#[derive(Debug, PartialEq)]
struct ByHand(Derived);

impl Encode for ByHand {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&self.0)
    }
}

impl<'de> Decode<'de> for ByHand {
    fn decode(reader: &mut Reader<'de>) -> Result<Self> {
        reader.read().map(Self)
    }
}

const WORD: Variant =
    Variant::new("Word", &[(Literal::Int(1), VersionRange::ALL)], &[Field::new("value", || u16::SCHEMA)]);
const BODY: Schema = Schema::Enum(TagForm::Int(Number::of::<As<u8>>()), &Enum::new("Body", &[WORD]));

impl Describe for ByHand {
    const SCHEMA: &'static Schema = &Schema::Struct(
        &Struct::new(
            "ByHand",
            &[
                Field::new("late", || u8::SCHEMA)
                    .with_versions(VersionRange::ALL.with_since(Version::new(2))),
                Field::new("body", || &BODY),
            ],
        )
        .with_magic(&[Magic::new(Literal::Int(7), u8::SCHEMA)]),
    );
}

#[test]
fn a_schema_that_is_built_by_hand_can_have_constants_versions_and_variants() {
    let value = |late| ByHand(Derived { late, body: Body::Word(3) });
    let body = r#""body":{"Word":{"value":3}}"#;
    for (version, late, text) in [(1, 0, format!("{{{body}}}")), (2, 5, format!(r#"{{"late":5,{body}}}"#))] {
        let config = Config::new().with_version(version);
        assert_eq!(json::to_string(&value(late), &config).unwrap(), text);
        assert_eq!(json::from_str::<ByHand>(&text, &config).unwrap(), value(late));
    }
}
