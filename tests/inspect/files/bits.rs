//! Enums, structs and lists inside a run of bit fields.

use wire_core::Wire;

use super::{both_ways, dump, refusal};

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 0)]
    Fixed(#[wire(bits = 7)] u8),
    #[wire(tag = 1)]
    Ranged(#[wire(bits = 3)] u8, #[wire(bits = 4)] u8),
}

#[derive(Wire)]
struct Setting(#[wire(bits = 1)] Mode);

#[test]
fn a_variant_goes_on_in_the_byte_of_its_tag() {
    both_ways::<Setting>("a5", r#"{"Ranged":{"0":2,"1":5}}"#);
    both_ways::<Setting>("25", r#"{"Fixed":37}"#);
}

#[derive(Wire)]
#[wire(bits)]
struct Pair {
    #[wire(bits = 1)]
    is_set: bool,
    #[wire(bits = 2)]
    level: u8,
}

#[derive(Wire)]
pub(super) struct Panel {
    #[wire(bits)]
    inner: Pair,
    #[wire(reserved(bits = 1), bits = 12, le)]
    wide: u16,
    alone: Pair,
    #[wire(bits = 1)]
    mode: Mode,
    #[wire(rest, each(bits = 4))]
    nibbles: Vec<u8>,
}

#[test]
fn a_struct_of_bits_is_padded_only_where_it_stands_alone() {
    let text = concat!(
        r#"{"inner":{"is_set":true,"level":1},"wide":2748,"alone":{"is_set":false,"level":3},"#,
        r#""mode":{"Fixed":1},"nibbles":[1,2,3,4]}"#
    );
    both_ways::<Panel>("ab ca  60  01  12 34", text);
    insta::assert_snapshot!(dump::<Panel>("ab ca  60  01  12 34"));
}

#[derive(Wire)]
struct Levels {
    #[wire(bits = 2, computed = levels.len())]
    count: u8,
    #[wire(count = count, each(bits = 2))]
    levels: Vec<u8>,
}

#[test]
fn a_list_of_bit_fields_must_end_on_a_byte() {
    both_ways::<Levels>("db", r#"{"count":3,"levels":[1,2,3]}"#);
    insta::assert_snapshot!(
        [r#"{"levels": [1]}"#, r#"{"levels": [1, 2, 4]}"#].map(refusal::<Levels>).join("\n")
    );
}
