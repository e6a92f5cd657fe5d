//! What only a condition tells: the variant that matches, and the item that ends a list.

use wire_core::Wire;

use super::{both_ways, dump, refusal, writes};

#[derive(Wire)]
#[wire(oneof(in_turn), context(is_new: bool))]
enum Token {
    #[wire(magic(b"!"))]
    Bang,
    #[wire(when = *is_new)]
    Small(#[wire(range = 0..10)] u8),
    Wide(u16),
}

#[derive(Wire)]
pub(super) struct Script {
    is_new: bool,
    #[wire(until = |token| matches!(token, Token::Bang), each(pass(*is_new)))]
    tokens: Vec<Token>,
    end: u8,
}

#[test]
fn the_variant_that_matched_is_named() {
    both_ways::<Script>(
        "01 07 0a01 21 09",
        r#"{"is_new":true,"tokens":[{"Small":7},{"Wide":266},"Bang"],"end":9}"#,
    );
    both_ways::<Script>("00 0700 21 09", r#"{"is_new":false,"tokens":[{"Wide":7},"Bang"],"end":9}"#);
    insta::assert_snapshot!(dump::<Script>("01 07 0a01 21 09") + &dump::<Script>("01 07 0a"));
}

#[test]
fn json_refuses_what_would_be_read_as_something_else() {
    let refusals = [
        r#"{"is_new": true, "tokens": [{"Wide": 7}, "Bang"]}"#,
        r#"{"is_new": false, "tokens": [{"Small": 7}, "Bang"]}"#,
        r#"{"tokens": ["Bang", "Bang"]}"#,
        r#"{"tokens": [{"Wide": 7}]}"#,
        r#"{"tokens": []}"#,
    ];
    insta::assert_snapshot!(refusals.map(refusal::<Script>).join("\n"));
}

#[derive(Wire)]
#[wire(oneof(in_turn))]
enum Frame {
    Checked {
        byte: u8,
        #[wire(checksum(with = |bytes| !bytes[0]))]
        check: u8,
    },
    Plain(u16),
}

#[test]
fn a_checksum_can_tell_variants_apart() {
    writes::<Frame>(r#"{"Checked": {"byte": 1}}"#, "01 fe");
    both_ways::<Frame>("01 00", r#"{"Plain":1}"#);
    assert_eq!(
        refusal::<Frame>(r#"{"Plain": 255}"#),
        "Frame: the value would be read as `Checked`, which is tried sooner"
    );
}
