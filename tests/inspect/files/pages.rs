//! Reference pages and diffs.

use wire_core::inspect::{Diff, Reference};
use wire_core::schema::Schema;
use wire_core::{Describe, Wire};

use super::bits::Panel;
use super::fields::Header;
use super::offsets::{Archive, Book, Kept, Node};
use super::origins::{Pack, Zip};
use super::text::Label;
use super::turns::Script;

fn pages(schemas: &[&'static Schema]) -> String {
    schemas.iter().map(|schema| Reference::new(schema).to_string()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_page_tells_where_each_target_lies() {
    insta::assert_snapshot!(pages(&[
        Archive::SCHEMA,
        Kept::SCHEMA,
        Node::SCHEMA,
        Book::SCHEMA,
        Pack::SCHEMA,
        Zip::SCHEMA
    ]));
}

#[test]
fn a_page_has_reserved_bytes_bits_text_and_conditions() {
    insta::assert_snapshot!(pages(&[Header::SCHEMA, Panel::SCHEMA, Label::SCHEMA, Script::SCHEMA]));
}

#[derive(Wire)]
struct Growing {
    #[wire(pointer = u16, case(since = 2, pointer = u32))]
    inner: Inner,
    #[wire(as = octal, len = u8, case(since = 2, as = hex, len = u8))]
    mode: u16,
    #[wire(since = 2, pointer = u8)]
    extra: Extra,
}

#[derive(Wire)]
struct Inner {
    #[wire(as = utf16, since = 2)]
    name: String,
}

#[derive(Wire, Default)]
#[wire(origin)]
struct Extra(#[wire(reserved = 3)] u8);

#[test]
fn a_diff_follows_pointers() {
    insta::assert_snapshot!(Diff::new(&[Growing::SCHEMA], 1, 2).to_string());
}
