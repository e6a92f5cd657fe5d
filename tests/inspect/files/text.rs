//! Strings in UTF-16, and numbers in digits.

use wire_core::Wire;

use super::{both_ways, dump, refusal, to_json, writes};

#[derive(Wire)]
pub(super) struct Label {
    #[wire(as = utf16be, len = u8)]
    title: String,
    #[wire(as = utf16le, terminator = 0, pad_to = 4)]
    short: String,
    #[wire(as(octal, digits = 3), terminator = 0)]
    mode: u16,
    #[wire(as(upper_hex, digits = 2))]
    id: u16,
    #[wire(as = decimal, len = u8)]
    change: i8,
}

const LABEL: &str = "03 00e9 d83d de00  6100 0000  303735 00  3041  02 2d37";

#[test]
fn text_is_the_value_that_it_spells() {
    both_ways::<Label>(LABEL, r#"{"title":"é😀","short":"a","mode":61,"id":10,"change":-7}"#);
    writes::<Label>(r#"{"short": "ab"}"#, "00  6100 6200  303030 00  3030  01 30");
    insta::assert_snapshot!(dump::<Label>(LABEL));
}

#[test]
fn another_spelling_is_written_back_in_the_usual_one() {
    writes::<Label>(&to_json::<Label>(&LABEL.replace("303735 00  3041", "20373520 00  3061")), LABEL);
}

#[test]
fn bad_text_is_marked() {
    insta::assert_snapshot!(dump::<Label>("01 d83d") + &dump::<Label>("00  0000 0000  3038 00"));
}

#[test]
fn json_refuses_what_cannot_be_spelled() {
    let refusals = [
        r#"{"title": 7}"#,
        r#"{"short": "abc"}"#,
        r#"{"short": "\u0000"}"#,
        r#"{"id": 256}"#,
        r#"{"change": 128}"#,
    ];
    insta::assert_snapshot!(refusals.map(refusal::<Label>).join("\n"));
}

#[derive(Wire)]
struct Counted {
    #[wire(computed = name.encode_utf16().count())]
    units: u8,
    #[wire(as = utf16le, count = units)]
    name: String,
    #[wire(computed = note.encode_utf16().count() * 2)]
    bytes: u8,
    #[wire(as = utf16le, size = bytes, rest)]
    note: String,
}

#[test]
fn a_computed_field_that_is_all_of_a_count_or_a_size_is_worked_out() {
    writes::<Counted>(r#"{"units": 9, "name": "é!", "note": "a"}"#, "02 e900 2100  02 6100");
}
