//! `at`, `pointer` and `Lazy`.

use wire_core::inspect::{Inspector, Role};
use wire_core::{Blob, Config, Describe, Lazy, Wire, json};
use wire_tests::hex;

use super::{both_ways, dump, refusal, to_json, writes};

#[derive(Wire)]
#[wire(be)]
pub(super) struct Archive {
    #[wire(len = u8)]
    entries: Vec<Entry>,
}

#[derive(Wire)]
#[wire(be)]
struct Entry {
    #[wire(computed = offset!(data))]
    offset: u16,
    #[wire(computed = data.len())]
    length: u8,
    #[wire(checksum(with = sum, over = data))]
    check: u8,
    #[wire(at = offset, count = length, align = 2)]
    data: Blob,
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

const ARCHIVE: &str = "02  000a 03 06  000e 01 09  00 010203 00 09";
const ENTRIES: &str = concat!(
    r#"{"entries":[{"offset":10,"length":3,"check":6,"data":"010203"},"#,
    r#"{"offset":14,"length":1,"check":9,"data":"09"}]}"#
);

#[test]
fn computed_offsets_go_both_ways() {
    both_ways::<Archive>(ARCHIVE, ENTRIES);
}

#[test]
fn an_entry_of_another_size_moves_the_later_ones() {
    writes::<Archive>(
        &ENTRIES.replace("010203", "0102030405"),
        "02  000a 05 0f  0010 01 09  00 0102030405 00 09",
    );
    writes::<Archive>(r#"{"entries": [{"data": "010203"}, {"data": "09"}]}"#, ARCHIVE);
}

#[test]
fn any_layout_is_written_back_as_the_encoder_has_it() {
    writes::<Archive>(&to_json::<Archive>("02  000c 03 06  0009 01 09  09 ffff 010203"), ARCHIVE);
}

#[test]
fn a_dump_has_each_target_below_its_field_and_the_unread_bytes_last() {
    insta::assert_snapshot!(dump::<Archive>("02  000c 03 06  0009 01 09  09 ffff 010203"));
}

#[test]
fn offsets_count_from_the_end_of_a_header() {
    let bytes = hex(&format!("eeee {ARCHIVE}"));
    let value = Inspector::of::<Archive>(&Config::new()).with_header(2).to_value(&bytes).unwrap();
    assert_eq!(value.to_string(), ENTRIES);
}

#[derive(Wire)]
pub(super) struct Node {
    #[wire(pointer(i8, relative), len = u8)]
    name: String,
    #[wire(null = 0, pointer = u16)]
    next: Option<Box<Node>>,
}

#[test]
fn pointers_nest_and_may_be_null() {
    both_ways::<Node>("03 0500  0161  03 0000  026263", r#"{"name":"a","next":{"name":"bc","next":null}}"#);
    insta::assert_snapshot!(dump::<Node>("03 0500  0161  03 0000  026263"));
}

#[derive(Wire)]
struct Names(#[wire(len = u8, each(pointer = u8))] Vec<String>);

#[test]
fn a_shared_target_is_shown_and_written_for_each_pointer() {
    let bytes = hex("02 03 03 0161");
    let dump = Inspector::of::<Names>(&Config::new()).dump(&bytes);
    let leaves: Vec<_> = dump.leaves().map(|leaf| (leaf.range(), leaf.role(), leaf.path())).collect();
    let expected = [
        (0..1, Role::Count, "Names"),
        (1..2, Role::Offset, "Names[0]"),
        (3..5, Role::Value, "Names[0]"),
        (2..3, Role::Offset, "Names[1]"),
        (3..5, Role::Value, "Names[1]"),
    ];
    assert_eq!(leaves, expected.map(|(range, role, path)| (range, role, path.to_owned())));
    writes::<Names>(&to_json::<Names>("02 03 03 0161"), "02 03 05 0161 0161");
}

#[test]
fn a_long_list_of_pointers_is_shortened() {
    let dump = dump::<Names>(&format!("14 {} 0161", "15".repeat(20)));
    assert!(dump.contains("... 12 more items in 36 bytes"), "{dump}");
}

#[test]
fn an_offset_that_outgrows_its_form_is_refused() {
    let text = format!(r#"["{}", "b"]"#, "a".repeat(300));
    assert_eq!(refusal::<Names>(&text), "Names[1]: the offset 305 doesn't fit in u8");
}

#[derive(Wire)]
pub(super) struct Kept {
    first: u64,
    second: u8,
    #[wire(at = first)]
    word: u16,
    #[wire(at = *second * 2, null = 0)]
    byte: Option<u8>,
}

#[test]
fn offsets_that_are_kept_by_hand_put_their_targets_there() {
    both_ways::<Kept>(
        "0d00000000000000 05  00 07 0000 0201",
        r#"{"first":13,"second":5,"word":258,"byte":7}"#,
    );
    both_ways::<Kept>("0900000000000000 00  0201", r#"{"first":9,"second":0,"word":258,"byte":null}"#);
    both_ways::<Kept>("0900000000000000 05  0201", r#"{"first":9,"second":5,"word":258,"byte":1}"#);
}

#[test]
fn offsets_that_are_kept_by_hand_must_agree_with_their_targets() {
    let refusals = [
        r#"{"first": 9, "second": 5, "word": 258, "byte": 7}"#,
        r#"{"first": 9, "second": 0, "byte": 7}"#,
        r#"{"first": 9, "second": 6, "byte": null}"#,
        r#"{"first": 1099511627776}"#,
        r#"{"first": "18446744073709551615"}"#,
    ];
    insta::assert_snapshot!(refusals.map(refusal::<Kept>).join("\n"));
}

#[derive(Wire)]
struct Tail {
    tail_at: u8,
    head_at: u8,
    #[wire(at = tail_at, rest)]
    tail: Blob,
    #[wire(at = head_at)]
    head: u8,
}

#[test]
fn a_target_that_runs_to_the_end_must_lie_last() {
    both_ways::<Tail>("03 02 07 aabb", r#"{"tail_at":3,"head_at":2,"tail":"aabb","head":7}"#);
    assert_eq!(
        refusal::<Tail>(r#"{"tail_at": 2, "head_at": 4, "tail": "aabb"}"#),
        "Tail.tail: the target runs to the end of the input, but others follow it; give it a size"
    );
}

#[derive(Wire)]
struct Sectors {
    #[wire(computed = offset!(body) / 4)]
    sector: u8,
    #[wire(computed = size!(body))]
    size: u8,
    #[wire(at = *sector * 4, size = size, align = 4, null = 0)]
    body: Option<Names>,
}

#[test]
fn the_decoder_works_out_arithmetic_on_an_offset() {
    both_ways::<Sectors>("01 02 0000  01 06  0161", r#"{"sector":1,"size":2,"body":["a"]}"#);
    writes::<Sectors>(r#"{"body": ["a", "b"]}"#, "01 03 0000  02 07 09  0161 0162");
    writes::<Sectors>(r#"{"sector": 1, "size": 2, "body": null}"#, "00 00");
}

#[derive(Wire)]
struct Chunk {
    #[wire(computed = size!(text) + 2)]
    text_size: u8,
    #[wire(size = *text_size - 2, rest)]
    text: String,
}

#[test]
fn the_decoder_works_out_arithmetic_on_a_size() {
    writes::<Chunk>(r#"{"text_size": 3, "text": "abc"}"#, "05 616263");
}

#[derive(Wire)]
struct Framed(#[wire(sized = varuint)] Inside);

#[derive(Wire)]
struct Inside {
    #[wire(rest, pad_to = 200)]
    filler: Blob,
    #[wire(pointer(u8, relative))]
    value: u8,
}

#[test]
fn a_relative_pointer_moves_with_a_size_that_grows() {
    let filler = "00".repeat(200);
    both_ways::<Framed>(&format!("c901 {filler} 01  07"), &format!(r#"{{"filler":"{filler}","value":7}}"#));
}

#[derive(Wire)]
struct Glyphs {
    offsets: [u8; 2],
    #[wire(count = 2, each(pass(offsets[index!()])))]
    glyphs: Vec<Glyph>,
}

#[derive(Wire)]
#[wire(context(offset: u8))]
struct Glyph {
    #[wire(when = *offset != 0, at = offset)]
    width: u8,
}

#[test]
fn items_with_no_bytes_of_their_own_are_told_apart() {
    both_ways::<Glyphs>("00 02 07", r#"{"offsets":[0,2],"glyphs":[{},{"width":7}]}"#);
    assert_eq!(
        refusal::<Glyphs>(r#"{"offsets": [0, 2], "glyphs": [{"width": 7}, {}]}"#),
        "Glyphs.glyphs[0].width: the field is written only when `*offset != 0`"
    );
}

#[derive(Wire)]
pub(super) struct Book<'a>(#[wire(len = u8, each(pointer = u8))] Vec<Lazy<'a, String>>);

#[test]
fn lazy_targets_are_all_read() {
    let config = Config::new();
    let inspector = Inspector::new(Book::SCHEMA, &config, &|reader| reader.read::<Book<'_>>().map(drop));
    let bytes = hex("02 05 03  0162 0161 ff");
    assert_eq!(inspector.to_value(&bytes).unwrap().to_string(), r#"["a","b"]"#);
    let edited = json::parse(r#"["a!", "b"]"#, config.limits()).unwrap();
    assert_eq!(inspector.to_bytes(&edited).unwrap(), hex("02 03 06  026121 0162"));
    insta::assert_snapshot!(inspector.dump(&bytes).to_string());
}
