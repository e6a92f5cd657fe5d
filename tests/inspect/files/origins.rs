//! Types that offsets count from.

use wire_core::Wire;

use super::{both_ways, dump, refusal, to_json, writes};

#[derive(Wire)]
pub(super) struct Pack {
    #[wire(len = u8)]
    parts: Vec<Part>,
    #[wire(pointer = u8)]
    last: u8,
}

#[derive(Wire)]
#[wire(origin, align = 4, magic(b"P"))]
struct Part {
    #[wire(pointer = u8)]
    name: String,
}

#[test]
fn a_type_with_origin_carries_its_targets() {
    let text = r#"{"parts":[{"name":"a"},{"name":"bc"}],"last":7}"#;
    both_ways::<Pack>("02  50 02 0161  50 02 026263 000000  0e  07", text);
    insta::assert_snapshot!(dump::<Pack>("02  50 02 0161  50 03 ff 026263 0000  0e  07"));
}

#[derive(Wire)]
#[wire(origin(rest))]
struct Image {
    #[wire(pointer = u8)]
    depth: u8,
}

#[test]
fn bytes_that_nothing_describes_are_shown_and_not_kept() {
    assert!(dump::<Image>("01 07 ffff").ends_with("(not read): 2 bytes\n"));
    writes::<Image>(&to_json::<Image>("01 07 ffff"), "01 07");
}

#[derive(Wire)]
#[wire(origin(last = find_end), magic(b"E"))]
pub(super) struct Zip {
    #[wire(computed = files.len())]
    count: u8,
    #[wire(computed = offset!(files))]
    directory: u8,
    #[wire(at = directory, count = count)]
    files: Vec<File>,
}

#[derive(Wire)]
struct File {
    #[wire(pointer = u8)]
    contents: String,
}

fn find_end(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|&byte| byte == b'E')
}

#[test]
fn fields_that_come_last_follow_their_targets() {
    let text = r#"{"count":2,"directory":5,"files":[{"contents":"a"},{"contents":"bc"}]}"#;
    both_ways::<Zip>("0161 026263  00 02  45 02 05", text);
    writes::<Zip>(&text.replace(r#""a""#, r#""aaa""#), "03616161 026263  00 04  45 02 07");
    insta::assert_snapshot!(dump::<Zip>("0161 026263  00 02  45 02 05"));
}

#[test]
fn fields_that_come_last_must_be_found() {
    assert_eq!(
        refusal::<Zip>(r#"{"files": [{"contents": "E"}]}"#),
        "Zip: the fields lie at offset 3, where `last` doesn't find them"
    );
}

#[derive(Wire)]
struct Blocks(#[wire(len = u8)] Vec<Block>);

#[derive(Wire)]
#[wire(sized = u8)]
struct Block {
    #[wire(align(4, origin))]
    id: u8,
}

#[test]
fn a_gap_counts_from_the_start_of_the_file() {
    both_ways::<Blocks>("02  03 0000 07  03 0000 08", r#"[{"id":7},{"id":8}]"#);
    let bytes = format!("28 {}", "03 0000 00".repeat(40));
    writes::<Blocks>(&format!("[{}]", ["{}"; 40].join(",")), &bytes);
}
