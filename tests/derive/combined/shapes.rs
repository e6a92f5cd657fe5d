//! Types in which a stream has to find its place again, and hand-written codecs that look ahead.

use wire_core::schema::Schema;
use wire_core::{Decode, Describe, Reader, Result, Wire};

use super::dice::rolls;
use super::parts::Row;
use super::pieces::{check_bytes, check_values};

#[test]
fn a_tree_of_boxes() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Tree {
        #[wire(tag = 0)]
        Leaf(String),
        #[wire(tag = 1)]
        Pair(Box<Tree>, u8, Box<Tree>),
        #[wire(tag = 2)]
        List(Vec<Tree>, #[wire(optional)] Option<Box<Tree>>),
    }
    rolls!(Tree = Tree::Leaf { 0 } | Tree::Pair { 0, 1, 2 } | Tree::List { 0, 1 });

    check_values::<Tree>(false);
}

#[test]
fn arrays_after_lists() {
    check_values::<(Vec<String>, ([Vec<u16>; 3], Box<[(u8, String); 2]>))>(false);
}

#[test]
fn terminators_and_contexts() {
    #[derive(Wire, Debug, PartialEq)]
    struct Lines {
        #[wire(terminator = b"\r\n")]
        line: String,
        #[wire(terminator = 9, each(terminator = 9, each(varuint)))]
        nested: Vec<Vec<u64>>,
        width: u8,
        #[wire(terminator = b"\xff\xfe", each(optional, pass(*width)))]
        rows: Vec<Option<Row>>,
    }
    rolls!(Lines = Lines { line, nested, width, rows });

    check_values::<Lines>(false);
}

#[test]
fn rest_and_trailing_inside_a_size() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(sized = u8)]
    struct Framed(#[wire(trailing)] u16, #[wire(trailing, rest)] Vec<String>);
    rolls!(Framed = Framed { 0, 1 });

    check_values::<Vec<Framed>>(false);
}

/// A type whose decoder is written by hand. The schema is of no matter here.
macro_rules! hand_written {
    ($name:ident($ty:ty), |$reader:ident| $body:block) => {
        #[derive(Debug, PartialEq)]
        struct $name($ty);

        impl Decode<'_> for $name {
            fn decode($reader: &mut Reader<'_>) -> Result<Self> {
                Ok(Self($body))
            }
        }

        impl Describe for $name {
            const SCHEMA: &'static Schema = u8::SCHEMA;
        }
    };
}

hand_written!(Greedy(Vec<u16>), |reader| {
    let mut words = Vec::new();
    while !reader.rest().is_empty() {
        words.push(reader.read()?);
    }
    words
});

hand_written!(Tried((u8, Option<Small>)), |reader| { (reader.read()?, reader.attempt(Reader::read)?) });

hand_written!(Pointer(Option<Vec<u8>>), |reader| {
    let offset: u8 = reader.read()?;
    let target = |reader: &mut Reader<'_>| reader.read_at(offset.into(), Reader::read);
    if offset.is_multiple_of(2) { Some(target(reader)?) } else { reader.attempt(target)? }
});

/// It fails in three ways: by its `max`, by its constant and by the end of the input.
#[derive(Wire, Debug, PartialEq)]
struct Small(#[wire(max = 2)] Vec<u8>, #[wire(magic(1u8))] ());

#[test]
fn a_codec_that_loops_on_the_rest() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(decode_only)]
    struct Framed(#[wire(sized = u8)] Greedy);

    check_bytes::<Greedy>(true);
    check_bytes::<Framed>(false);
}

#[test]
fn a_codec_that_tries_a_form() {
    check_bytes::<Tried>(true);
    check_bytes::<(Vec<Tried>, u8)>(true);
}

#[test]
fn a_codec_that_follows_an_offset() {
    check_bytes::<Pointer>(true);
    check_bytes::<(Vec<Pointer>, u8)>(true);
}
