//! `context` and `pass`, and types that go one way.

use wire_core::encoding::{DecodeAsWith, DescribeAs, EncodeAsWith};
use wire_core::schema::Schema;
use wire_core::{DecodeWith, Describe, EncodeWith, HasContext, Reader, Result, Wire, Writer};
use wire_tests::hex;

use crate::expect::{PLAIN, exact, reads, writes};

#[derive(Wire, Debug, PartialEq)]
#[wire(context(width: u8))]
struct Row<T>(#[wire(count = width)] Vec<T>);

#[derive(Wire, Debug, PartialEq)]
#[wire(context(depth: u8), oneof(tag = string))]
enum Tree {
    #[wire(tag = "n")]
    Node(#[wire(when = *depth > 0, some(pass(depth - 1)))] Option<Box<Tree>>),
}

#[test]
fn a_context_reaches_items_options_and_a_type_that_holds_itself() {
    #[derive(Wire, Debug, PartialEq)]
    struct Image {
        width: u8,
        #[wire(each(optional, pass(*width)))]
        rows: Vec<Option<Row<u8>>>,
        #[wire(pass(width - 1))]
        tree: Tree,
    }

    let tree = Tree::Node(Some(Box::new(Tree::Node(None))));
    exact(&Image { width: 2, rows: vec![Some(Row(vec![7, 8])), None], tree }, "02 02 01 0708 00 016e 016e");
}

#[test]
fn other_code_gives_a_context_through_the_reader_and_the_writer() {
    assert_eq!(Reader::new(&[7, 8], &PLAIN).read_with(2), Ok(Row(vec![7_u8, 8])));
    let mut out = Vec::new();
    PLAIN.write(&mut out, |writer| writer.write_with(&Row(vec![7_u8]), 1)).unwrap();
    assert_eq!(out, [7]);
    assert!(PLAIN.write(&mut out, |writer| writer.write_with(&Row(vec![7_u8]), 2)).is_err());
}

#[test]
fn a_hand_written_type_can_take_a_context() {
    #[derive(Debug, PartialEq)]
    struct Masked(u8);

    impl HasContext for Masked {
        type Context = u8;
    }

    impl EncodeWith for Masked {
        fn encode_with(&self, mask: u8, writer: &mut Writer<'_>) -> Result<()> {
            writer.write(&(self.0 ^ mask))
        }
    }

    impl DecodeWith<'_> for Masked {
        fn decode_with(mask: u8, reader: &mut Reader<'_>) -> Result<Self> {
            Ok(Self(reader.read::<u8>()? ^ mask))
        }
    }

    impl Describe for Masked {
        const SCHEMA: &'static Schema = u8::SCHEMA;
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Frame {
        mask: u8,
        #[wire(each(pass(*mask)))]
        data: Vec<Masked>,
    }

    exact(&Frame { mask: 0xf0, data: vec![Masked(1), Masked(2)] }, "f0 02 f1f2");
}

#[test]
fn a_type_can_go_one_way_with_fields_that_go_only_that_way() {
    #[derive(Wire)]
    #[wire(encode_only, be)]
    struct Outgoing<'a>(&'a [u16], &'a u32);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(decode_only, oneof(tag = u8))]
    enum Inner {
        #[wire(tag = 1)]
        One(u8),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(decode_only)]
    struct Incoming(Vec<Inner>, #[wire(trailing, default = Inner::One(9))] Inner);

    writes(PLAIN, &Outgoing(&[1], &2), "01 0001 00000002");
    reads(PLAIN, "01 0107", &Incoming(vec![Inner::One(7)], Inner::One(9)));
    assert!(wire_core::from_slice::<Incoming>(&hex("00 02")).is_err());
}

#[test]
fn a_context_can_borrow() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(context(widths: &'a [u8]))]
    struct Cell<'a> {
        column: u8,
        #[wire(count = widths.get(usize::from(*column)).copied())]
        text: &'a str,
    }

    let (widths, cell) = (vec![1, 2], Cell { column: 1, text: "hi" });
    assert_eq!(Reader::new(b"\x01hi", &PLAIN).read_with::<Cell<'_>>(&widths).as_ref(), Ok(&cell));
    let mut out = Vec::new();
    PLAIN.write(&mut out, |writer| writer.write_with(&cell, &widths)).unwrap();
    assert_eq!(out, b"\x01hi");
}

#[test]
fn an_encoding_can_take_a_context() {
    struct Xor;

    impl HasContext for Xor {
        type Context = u8;
    }

    impl EncodeAsWith<u8> for Xor {
        fn encode_with(value: &u8, mask: u8, writer: &mut Writer<'_>) -> Result<()> {
            writer.write(&(value ^ mask))
        }
    }

    impl DecodeAsWith<'_, u8> for Xor {
        fn decode_with(mask: u8, reader: &mut Reader<'_>) -> Result<u8> {
            Ok(reader.read::<u8>()? ^ mask)
        }
    }

    impl DescribeAs<u8> for Xor {
        const SCHEMA: &'static Schema = u8::SCHEMA;
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Frame {
        mask: u8,
        #[wire(key(with = Xor, pass(*mask)), value(with = Xor, pass(1)))]
        data: Vec<(u8, u8)>,
    }

    exact(&Frame { mask: 0xf0, data: vec![(1, 2)] }, "f0 01 f1 03");
}
