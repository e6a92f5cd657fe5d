//! `computed`, `checksum`, `size` and `oneof(from = ..)`.

use wire_core::ErrorKind::{BadChecksum, Invalid, OutOfRange, TrailingBytes};
use wire_core::Wire;

use crate::expect::{PLAIN, at, exact, unreadable, unwritable, writes};

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Body {
    #[wire(tag = 1)]
    Level(u16),
}

#[test]
fn a_size_and_a_tag_kept_by_hand_must_agree_with_the_value() {
    #[derive(Wire, Debug, PartialEq)]
    struct Frame {
        size: u8,
        kind: u8,
        #[wire(size = size, oneof(from = kind))]
        body: Body,
    }

    let frame = |size, kind| Frame { size, kind, body: Body::Level(7) };
    exact(&frame(2, 1), "02 01 0700");
    unwritable(
        PLAIN,
        &frame(3, 1),
        Invalid,
        "Frame.body at byte 2: the value takes 2 bytes, but its `size` says 3",
    );
    unwritable(
        PLAIN,
        &frame(2, 9),
        Invalid,
        "Frame.body at byte 2: the variant's tag is 1, but its `from` says 9",
    );
    unreadable::<Frame>(
        PLAIN,
        "03 01 070000",
        TrailingBytes,
        "Frame.body at byte 4: 1 byte left over after the last field",
    );
}

#[derive(Wire, Debug, PartialEq)]
struct Table {
    #[wire(computed = rows.len())]
    len: u8,
    #[wire(computed = len * 2)]
    doubled: u8,
    #[wire(count = len)]
    rows: Vec<u8>,
}

#[test]
fn a_computed_field_is_written_from_its_expression_and_later_ones_see_that() {
    writes(PLAIN, &Table { len: 9, doubled: 9, rows: vec![7] }, "01 02 07");
    exact(&Table { len: 1, doubled: 2, rows: vec![7] }, "01 02 07");
}

#[test]
fn a_computed_value_must_fit_and_the_input_must_agree() {
    let table = |len| Table { len: 0, doubled: 0, rows: vec![0; len] };
    unwritable(
        PLAIN,
        &table(256),
        OutOfRange,
        "Table.len at byte 0: `rows.len()` is 256, which doesn't fit the field",
    );
    unwritable(PLAIN, &table(128), OutOfRange, "Table.doubled at byte 1: `len * 2` overflows its type");
    unreadable::<Table>(
        PLAIN,
        "01 03 07",
        Invalid,
        "Table.doubled at byte 1: the field is 3, but `len * 2` is 2",
    );
}

#[test]
fn a_count_of_a_list_that_is_left_out_is_refused() {
    #[derive(Wire)]
    struct Newer {
        #[wire(computed = rows.len())]
        len: u8,
        #[wire(since = 2, count = len)]
        rows: Vec<u8>,
    }

    writes(at(1), &Newer { len: 0, rows: vec![] }, "00");
    unwritable(
        at(1),
        &Newer { len: 0, rows: vec![7] },
        Invalid,
        "Newer.len at byte 0: the field is 1, but `rows.len()` is 0",
    );
}

#[test]
fn sizes_inside_one_another_are_each_written_once() {
    #[derive(Wire, Debug, PartialEq)]
    struct Node {
        #[wire(computed = size!(children))]
        size: u8,
        #[wire(size = size, rest)]
        children: Vec<Node>,
    }

    let node = (0..100).fold(vec![], |children, size| vec![Node { size, children }]).remove(0);
    exact(&node, &(0..100).rev().map(|size| format!("{size:02x}")).collect::<String>());

    let wide = Node { size: 0, children: (0..256).map(|_| Node { size: 0, children: vec![] }).collect() };
    unwritable(
        PLAIN,
        &wide,
        OutOfRange,
        "Node.size at byte 0: `size!(children)` is 256, which doesn't fit the field",
    );
}

#[test]
fn a_checksum_covers_all_before_it_by_default() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(magic(b"1234"))]
    struct Block {
        digits: [u8; 5],
        #[wire(checksum(with = crc32fast::hash))]
        crc: u32,
    }

    // The check value of CRC-32 is that of "123456789".
    exact(&Block { digits: *b"56789", crc: 0xcbf4_3926 }, "31323334 3536373839 2639f4cb");
    writes(PLAIN, &(7_u8, Block { digits: *b"56789", crc: 0 }), "07 31323334 3536373839 2639f4cb");
    let text = "Block.crc at byte 9: the checksum is 0xcbf43927, but that of the bytes is 0xcbf43926";
    unreadable::<Block>(PLAIN, "31323334 3536373839 2739f4cb", BadChecksum, text);
}

#[test]
fn a_checksum_inside_a_long_run_counts_as_zeros() {
    #[derive(Wire, Debug, PartialEq)]
    struct Block {
        #[wire(checksum(with = |bytes| bytes.iter().map(|&byte| u16::from(byte)).sum(), over = ..))]
        sum: u16,
        data: [u8; 600],
    }

    exact(&Block { sum: 600, data: [1; 600] }, &format!("5802{}", "01".repeat(600)));
}
