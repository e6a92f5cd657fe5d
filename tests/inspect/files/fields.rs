//! Fields that are only on the wire, and fields that functions read or convert.

use wire_core::{Reader, Result, Wire, Writer};

use super::{both_ways, dump, refusal, to_json, writes};

#[derive(Wire)]
pub(super) struct Header {
    #[wire(reserved = 2)]
    kind: u8,
    #[wire(temp(len: u8 = name.len()), count = len, reserved(1, after))]
    name: String,
    #[wire(align(4, origin))]
    id: Id,
}

#[derive(Wire)]
struct Id(#[wire(reserved = 1)] u8);

#[test]
fn reserved_bytes_have_no_value_and_temporary_fields_are_computed() {
    both_ways::<Header>("0000 05  02 6162 00  00  00 07", r#"{"kind":5,"len":2,"name":"ab","id":7}"#);
    writes::<Header>(r#"{"name": "abc"}"#, "0000 00  03 616263 00  00 00");
    assert_eq!(
        refusal::<Header>(r#"{"reserved": 0}"#),
        r#"Header: unknown field "reserved"; expected one of kind, len, name, id"#
    );
    insta::assert_snapshot!(dump::<Header>("ffff 05  02 6162 00  00  00 07"));
}

#[derive(Wire)]
struct Records(#[wire(len = u8)] Vec<Record>);

#[derive(Wire)]
struct Record {
    is_wide: bool,
    #[wire(reserved(2, when = *is_wide), reserved = 1)]
    id: u8,
}

#[test]
fn the_decoder_tells_where_reserved_bytes_with_a_condition_are() {
    let pair = r#"{"is_wide":true,"id":7},{"is_wide":false,"id":8}"#;
    let bytes = format!("c8 {}", "01 0000 00 07  00 00 08".repeat(100));
    both_ways::<Records>(&bytes, &format!("[{}]", [pair; 100].join(",")));
}

fn read_swapped(reader: &mut Reader<'_>) -> Result<u16> {
    reader.read().map(u16::swap_bytes)
}

fn write_swapped(value: &u16, writer: &mut Writer<'_>) -> Result<()> {
    writer.write(&value.swap_bytes())
}

#[derive(Wire)]
#[wire(via(u8, read = |half| Even(u16::from(half) * 2), try_write = |even: &Even| u8::try_from(even.0 / 2)))]
struct Even(u16);

#[derive(Wire)]
struct Converted {
    #[wire(with(read = read_swapped, write = write_swapped, like = [u8; 2]))]
    described: u16,
    #[wire(with(read = read_swapped, write = write_swapped))]
    opaque: u16,
    #[wire(pointer = u8, with(read = read_swapped, write = write_swapped))]
    far: u16,
    even: Even,
}

#[test]
fn functions_show_what_is_on_the_wire() {
    let text = r#"{"described":[1,2],"opaque":{"$raw":"0304"},"far":{"$raw":"0506"},"even":7}"#;
    both_ways::<Converted>("0102 0304 06 07  0506", text);
}

#[derive(Wire)]
struct Lenient {
    byte: u8,
    #[wire(checksum(with = |bytes| !bytes[0]), advisory)]
    check: u8,
}

#[test]
fn an_advisory_checksum_is_read_as_it_is_and_written_right() {
    assert_eq!(to_json::<Lenient>("01 00"), r#"{"byte":1,"check":0}"#);
    writes::<Lenient>(r#"{"byte": 1, "check": 0}"#, "01 fe");
}
