//! Input that arrives in pieces: `Error::needed`, `StreamCodec` and `std::io`.

use std::cell::Cell;
use std::fmt::Debug;
use std::io::{self, BufReader, Read};

use bytes::BytesMut;
use wire_core::ErrorKind::{Invalid, LimitExceeded, UnexpectedEnd};
use wire_core::schema::Schema;
use wire_core::{Decode, Describe, Encode, Error, Reader, Result, StreamCodec, Wire, Writer};
use wire_tests::hex;

use crate::expect::{PLAIN, decode};

fn needed<T: Decode<'static> + Debug>(bytes: &str) -> Option<usize> {
    decode::<T>(PLAIN, bytes).unwrap_err().needed()
}

#[derive(Wire, Debug, PartialEq)]
struct Framed(#[wire(sized = u8)] String);

#[test]
fn incomplete_input_says_how_much_it_lacks() {
    assert_eq!(needed::<u32>("01"), Some(3));
    assert_eq!(needed::<String>("80"), Some(1));
    assert_eq!(needed::<Framed>("05 04"), Some(4));
    assert_eq!(needed::<Vec<u32>>("64"), Some(400));
    assert_eq!(needed::<Vec<u32>>("03 01000000 02"), Some(7));
}

#[test]
fn more_input_cannot_help_a_frame_that_is_whole() {
    #[derive(Wire, Debug)]
    #[wire(sized = u8)]
    struct Whole(Vec<u32>, #[wire(terminator = 0)] String);
    #[derive(Wire, Debug)]
    struct Given(#[wire(size = 1)] u16);
    #[derive(Wire, Debug)]
    struct Padded(#[wire(pad_to = 1)] u16);

    assert_eq!([needed::<Framed>("01 04"), needed::<Vec<Framed>>("02 01 04")], [None; 2]);
    assert_eq!([needed::<Whole>("01 09"), needed::<Whole>("02 00 61")], [None; 2]);
    assert_eq!([needed::<Given>("01"), needed::<Padded>("01")], [None; 2]);
    assert_eq!([needed::<String>("01 ff"), needed::<u8>("01 02")], [None; 2]);
}

#[test]
fn nor_one_that_a_hand_written_codec_gave_a_reader_of_its_own() {
    #[derive(Debug)]
    struct Nested;

    impl Decode<'_> for Nested {
        fn decode(reader: &mut Reader<'_>) -> Result<Self> {
            wire_core::from_slice::<u32>(reader.read()?).map(|_| Self)
        }
    }

    assert_eq!([needed::<Nested>("01 00"), needed::<Vec<Nested>>("02 01 00")], [None; 2]);
    assert_eq!(needed::<Nested>("04 00"), Some(3));
}

#[test]
fn a_huge_length_is_refused_before_its_bytes_come() {
    #[derive(Wire, Debug)]
    struct Capped(#[wire(max = 9)] String);
    #[derive(Wire, Debug)]
    struct CappedInside(#[wire(sized = u32, rest, max = 9)] Vec<u16>);

    assert_eq!([needed::<Capped>("0a"), needed::<CappedInside>("13000000")], [None; 2]);
    assert_eq!([needed::<Capped>("09"), needed::<CappedInside>("12000000")], [Some(9), Some(18)]);
    assert_eq!([needed::<String>("ffffffff0f"), needed::<Vec<u64>>("ffffff07")], [None; 2]);

    let error = StreamCodec::<Framed>::default().with_max_frame(9).take(&mut hex("09").into()).unwrap_err();
    let text = "Framed.0 at byte 1: the frame needs at least 10 bytes, but the limit is 9";
    assert_eq!((error.kind(), error.to_string().as_str()), (LimitExceeded, text));
}

#[test]
fn the_frame_limit_holds_however_the_bytes_arrive_and_for_sending() {
    let codec = || StreamCodec::<std::ffi::CString>::default().with_max_frame(3);
    assert_eq!(codec().take(&mut hex("616200 61").into()), Ok(Some(c"ab".into())));
    for bytes in ["616263", "61626300"] {
        assert_eq!(codec().take(&mut hex(bytes).into()).unwrap_err().kind(), LimitExceeded);
    }
    let mut out = vec![9];
    assert_eq!(
        (codec().put("ab", &mut out), codec().put("abc", &mut out).unwrap_err().kind()),
        (Ok(()), LimitExceeded)
    );
    assert_eq!(out, b"\x09\x02ab");
}

#[test]
fn frames_follow_one_another_and_a_malformed_one_is_an_error_at_once() {
    let (mut codec, mut buffer) = (StreamCodec::<Framed>::default(), BytesMut::from(hex("020161 0100 0209")));
    assert_eq!(codec.take(&mut buffer), Ok(Some(Framed("a".into()))));
    assert_eq!(codec.take(&mut buffer), Ok(Some(Framed(String::new()))));
    assert_eq!(codec.take(&mut buffer), Ok(None));
    assert_eq!(codec.clone().take_last(&mut buffer).unwrap_err().needed(), Some(1));
    buffer.extend_from_slice(b"a");
    assert_eq!(
        codec.take(&mut buffer).unwrap_err().to_string(),
        "Framed.0 at byte 2: 9 bytes needed, 1 left"
    );
    assert_eq!(StreamCodec::<()>::default().take(&mut buffer).unwrap_err().kind(), Invalid);
}

#[test]
fn rest_and_trailing_wait_for_the_end_of_the_stream() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tail(#[wire(rest)] Vec<u16>);
    #[derive(Wire, Debug, PartialEq)]
    struct Optional(u8, #[wire(trailing)] u8);

    let (mut codec, mut buffer) =
        (StreamCodec::<Tail>::default().with_max_frame(4), BytesMut::from(hex("01000200")));
    assert_eq!(codec.take(&mut buffer), Ok(None));
    assert_eq!(codec.take_last(&mut buffer), Ok(Some(Tail(vec![1, 2]))));
    assert_eq!(codec.take(&mut hex("0100020003").into()).unwrap_err().kind(), LimitExceeded);
    assert_eq!(PLAIN.read_from::<Tail>(&[1, 0, 2, 0][..]).unwrap(), Tail(vec![1, 2]));

    let (mut codec, mut buffer) = (StreamCodec::<Optional>::default(), BytesMut::from(hex("01 02 03")));
    assert_eq!((codec.take(&mut buffer), codec.take(&mut buffer)), (Ok(Some(Optional(1, 2))), Ok(None)));
    assert_eq!(codec.take_last(&mut buffer), Ok(Some(Optional(3, 0))));
}

thread_local! {
    static READS: Cell<usize> = const { Cell::new(0) };
}

/// A byte that counts how often it is read.
#[derive(Clone, Debug, PartialEq)]
struct Counted;

impl Encode for Counted {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&1_u8)
    }
}

impl Decode<'_> for Counted {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        READS.set(READS.get() + 1);
        reader.read::<u8>().map(|_| Self)
    }
}

impl Describe for Counted {
    const SCHEMA: &'static Schema = u8::SCHEMA;
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(context(width: u8))]
struct Row(#[wire(count = width)] Vec<Counted>, String);

/// Nothing in front says how long it is, nor any of its parts.
#[derive(Wire, Debug, PartialEq)]
struct Unframed {
    first: Vec<(Counted, String)>,
    #[wire(terminator = b"\r\n")]
    line: String,
    #[wire(terminator = 0, each(terminator = 0))]
    nested: Vec<Vec<Counted>>,
    #[wire(each(pass(2)))]
    rows: Vec<Row>,
}

#[test]
fn a_frame_that_comes_a_byte_at_a_time_is_read_a_bounded_number_of_times() {
    for len in [100, 2000] {
        let value = Unframed {
            first: vec![(Counted, "some text".into()); len],
            line: "\r".repeat(len),
            nested: [vec![vec![Counted; len]], vec![vec![Counted]; len]].concat(),
            rows: vec![Row(vec![Counted; 2], "more text".into()); len],
        };
        let (mut codec, mut buffer, bytes) =
            (StreamCodec::<Unframed>::default(), BytesMut::new(), PLAIN.to_vec(&value).unwrap());
        READS.set(0);
        let taken = bytes.iter().filter_map(|&byte| {
            buffer.extend_from_slice(&[byte]);
            codec.take(&mut buffer).unwrap()
        });
        assert_eq!(taken.collect::<Vec<_>>(), [value]);
        assert!(READS.get() < 100 * len, "{} reads for {len}", READS.get());
    }
}

/// Feeds a value a byte at a time, and returns how often a `Counted` was read.
fn reads_of<T: Wire + PartialEq + Debug>(value: T) -> usize {
    let (mut codec, mut buffer) = (StreamCodec::<T>::default(), BytesMut::new());
    READS.set(0);
    let taken = PLAIN.to_vec(&value).unwrap().into_iter().filter_map(|byte| {
        buffer.extend_from_slice(&[byte]);
        codec.take(&mut buffer).unwrap()
    });
    assert_eq!(taken.collect::<Vec<_>>(), [value]);
    READS.get()
}

#[test]
fn a_tree_of_boxes_and_an_array_after_a_list_are_not_read_anew_for_each_byte() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tree(Counted, #[wire(optional)] Option<Box<(Tree, Tree)>>);
    #[derive(Wire, Debug, PartialEq)]
    struct Table(Vec<Counted>, [(Counted, String); 1000]);

    fn tree(depth: u32) -> Tree {
        Tree(Counted, depth.checked_sub(1).map(|depth| Box::new((tree(depth), tree(depth)))))
    }

    let reads = reads_of(tree(11));
    assert!(reads < 100 * 4096, "{reads}");
    let reads = reads_of(Table(vec![Counted; 1000], std::array::from_fn(|_| (Counted, "a".into()))));
    assert!(reads < 20 * 2000, "{reads}");
}

#[test]
fn a_hand_written_loop_over_the_rest_waits_for_the_end_of_the_stream() {
    #[derive(Debug, PartialEq)]
    struct All(Vec<u16>);

    impl Decode<'_> for All {
        fn decode(reader: &mut Reader<'_>) -> Result<Self> {
            let mut items = Vec::new();
            while !reader.rest().is_empty() {
                items.push(reader.read()?);
            }
            Ok(Self(items))
        }
    }

    assert_eq!(PLAIN.read_from::<All>(&hex("0100 0200 0300")[..]).unwrap(), All(vec![1, 2, 3]));
    let (mut codec, mut buffer) = (StreamCodec::<All>::default(), BytesMut::from(hex("0100")));
    assert_eq!((codec.take(&mut buffer), codec.take_last(&mut buffer)), (Ok(None), Ok(Some(All(vec![1])))));
}

#[test]
fn no_byte_that_an_attempt_looked_at_is_dropped() {
    #[derive(Debug, PartialEq)]
    struct Record(u8);

    impl Decode<'_> for Record {
        fn decode(reader: &mut Reader<'_>) -> Result<Self> {
            let record = Self(reader.read()?);
            reader
                .attempt(|reader| reader.read::<u32>().and(Err::<(), _>(Error::new(Invalid, "no suffix"))))?;
            Ok(record)
        }
    }

    let bytes = hex("01 02 03 04 05 06 07");
    let mut whole = &bytes[..];
    assert_eq!((PLAIN.read_from(&mut whole).unwrap(), whole), (Record(1), &bytes[1..]));
    let in_pairs = || BufReader::with_capacity(2, &bytes[..]);
    assert_eq!(PLAIN.read_from::<Record>(in_pairs()).unwrap_err().kind(), io::ErrorKind::InvalidData);
    let (mut codec, mut input) = (StreamCodec::<Record>::default(), in_pairs());
    let records = std::iter::from_fn(|| codec.read_from(&mut input).unwrap());
    assert_eq!(records.map(|record| record.0).collect::<Vec<_>>(), bytes);
}

/// Gives one byte at a time, and times out before each.
struct Slow<'a>(&'a [u8], bool);

impl Read for Slow<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 { Err(io::ErrorKind::TimedOut.into()) } else { self.0.read(&mut buffer[..1]) }
    }
}

#[test]
fn reading_takes_no_byte_past_the_value_and_survives_a_timeout() {
    let mut input = &hex("02 0161 0162  00  ff")[..];
    assert_eq!(PLAIN.read_from::<Vec<String>>(&mut input).unwrap(), ["a", "b"]);
    assert_eq!(input, [0, 0xff]);

    let (mut codec, mut slow) =
        (StreamCodec::<String>::default(), BufReader::new(Slow(b"\x02hi\x00", false)));
    let results = std::iter::repeat_with(|| codec.read_from(&mut slow)).filter_map(|result| result.ok());
    assert_eq!(results.take(3).collect::<Vec<_>>(), [Some("hi".into()), Some(String::new()), None]);
}

#[test]
fn reading_outlasts_interruptions_and_leaves_the_rest_in_a_buffer_of_any_size() {
    struct Interrupted<'a>(Slow<'a>);

    impl Read for Interrupted<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).map_err(|_| io::ErrorKind::Interrupted.into())
        }
    }

    let input = BufReader::new(Interrupted(Slow(b"\x02hi", false)));
    assert_eq!(PLAIN.read_from::<String>(input).unwrap(), "hi");

    let bytes = [&hex("e807")[..], &b"\x01a".repeat(1000), b"rest"].concat();
    for capacity in [1, 2, 3, 255, 256, 257, 1000, 2001, 2002, 2003, 9000] {
        let mut input = BufReader::with_capacity(capacity, bytes.as_slice());
        assert_eq!(PLAIN.read_from::<Vec<String>>(&mut input).unwrap(), ["a"; 1000]);
        assert_eq!(io::read_to_string(input).unwrap(), "rest");
    }
}

#[test]
fn an_io_error_keeps_the_error_inside() {
    let failure = |bytes| PLAIN.read_from::<Framed>(&hex(bytes)[..]).unwrap_err();
    assert_eq!([failure("").kind(), failure("02 01").kind()], [io::ErrorKind::UnexpectedEof; 2]);
    assert_eq!(failure("01 04").kind(), io::ErrorKind::InvalidData);
    let error: Error = failure("01 04").downcast().unwrap();
    assert_eq!((error.kind(), error.path().as_str()), (UnexpectedEnd, "Framed.0"));

    let mut out = Vec::new();
    assert!(PLAIN.write_to(&Framed("a".repeat(300)), &mut out).is_err());
    PLAIN.write_to(&Framed("a".into()), &mut out).unwrap();
    assert_eq!(out, b"\x02\x01a");
}
