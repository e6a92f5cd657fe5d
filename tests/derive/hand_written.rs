//! What a hand-written codec can do: lengths of its own, offsets, attempts and patches.

use wire_core::ErrorKind::{Invalid, LimitExceeded, OutOfRange, UnexpectedEnd};
use wire_core::encoding::{DecodeAs, EncodeAs, VarUint};
use wire_core::{Config, Decode, Error, Limits, Reader, Result, Wire, Writer};
use wire_tests::heap::measure;

use crate::expect::{PLAIN, decode, exact, unreadable};

/// A length as in ASN.1's DER: one byte below 128, and otherwise the number of the bytes that follow.
struct Der;

impl EncodeAs<usize> for Der {
    fn encode(len: &usize, writer: &mut Writer<'_>) -> Result<()> {
        let (bytes, zeros) = (len.to_be_bytes(), len.leading_zeros() as usize / 8);
        if *len < 128 {
            return writer.write(&(*len as u8));
        }
        writer.write(&(0x80 | (bytes.len() - zeros) as u8))?;
        writer.write_bytes(&bytes[zeros..]);
        Ok(())
    }
}

impl DecodeAs<'_, usize> for Der {
    fn decode(reader: &mut Reader<'_>) -> Result<usize> {
        match reader.read::<u8>()? {
            short @ ..0x80 => Ok(short.into()),
            long @ ..=0x84 => Ok(reader
                .read_bytes(usize::from(long & 7))?
                .iter()
                .fold(0, |len, &byte| len << 8 | usize::from(byte))),
            _ => Err(Error::new(Invalid, "the length is too long")),
        }
    }
}

#[derive(Wire, Debug, PartialEq)]
#[wire(magic(0x30u8), sized(with = Der))]
struct Sequence(#[wire(magic(4u8), len(with = Der))] Vec<u8>);

#[test]
fn a_length_of_ones_own_goes_where_any_other_does() {
    exact(&Sequence(vec![7]), "30 03 04 01 07");
    exact(&Sequence(vec![7; 300]), &format!("30 820130 04 82012c {}", "07".repeat(300)));
}

#[test]
fn a_length_of_ones_own_keeps_the_limits() {
    let (error, usage) = measure(|| decode::<Sequence>(PLAIN, "30 06 04 84ffffffff").unwrap_err());
    assert_eq!((error.kind(), error.needed()), (UnexpectedEnd, None));
    assert!(usage.peak < 1000, "{usage:?}");
    let small = Config::new().with_limits(Limits::new().with_heap(1));
    unreadable::<Sequence>(
        small,
        "30 04 04 02 0708",
        LimitExceeded,
        "Sequence.0 at byte 4: 2 bytes of heap exceed the heap limit of 1",
    );
}

#[test]
fn read_items_and_require_check_a_count_as_a_list_does() {
    let items = |input, count| Reader::new(input, &PLAIN).read_items::<VarUint, u32>(count);
    assert_eq!(items(&[1, 0xac, 2], 2), Ok(vec![1, 300]));
    assert_eq!(items(&[1, 0xac], 2).unwrap_err().to_string(), "[1] at byte 1: 2 bytes needed, 1 left");
    assert_eq!(items(&[1], 1000).unwrap_err().needed(), Some(999));
    assert_eq!(Reader::new(&[1], &PLAIN).require(5).unwrap_err().needed(), Some(4));
}

#[test]
fn an_offset_counts_as_positions_do_and_may_leave_a_frame() {
    let mut reader = Reader::new(&[1, 2, 3], &PLAIN).with_offset(10);
    let inside =
        reader.read_sized(1, |reader| Ok((reader.read_at(12, Reader::read::<u8>)?, reader.read::<u8>()?)));
    assert_eq!((inside, reader.position()), (Ok((3, 1)), 11));

    let at = |offset| {
        Reader::new(&[1, 2, 3], &PLAIN).with_offset(10).read_at(offset, Reader::read::<u8>).unwrap_err()
    };
    assert_eq!(at(9).to_string(), "at byte 10: the offset 9 lies before the input, which starts at 10");
    assert_eq!(
        (at(15).message(), at(15).needed()),
        ("the offset 15 lies past the input, which ends at 13", Some(2))
    );
}

/// Each level reads the next one twice, so that the time would double with each byte.
struct Forked<const SEEKS: bool>;

impl<const SEEKS: bool> Decode<'_> for Forked<SEEKS> {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let goes_on: bool = reader.read()?;
        for _ in 0..2 * usize::from(goes_on) {
            if SEEKS {
                reader.read_at(reader.position(), Self::decode)?;
            } else {
                reader.attempt(Self::decode)?;
            }
        }
        if SEEKS { Ok(Self) } else { Err(Error::new(Invalid, "no form fits")) }
    }
}

#[test]
fn reading_bytes_again_is_bounded_by_the_budget() {
    let (config, input) =
        (Config::new().with_limits(Limits::new().with_heap(1 << 16)), "01".repeat(100) + "00");
    for error in [decode::<Forked<true>>(config, &input).err(), decode::<Forked<false>>(config, &input).err()]
    {
        assert!(error.unwrap().message().contains("out of order exceed the limit of 65940"));
    }
}

#[test]
fn a_failed_attempt_leaves_the_reader_as_it_was() {
    let mut reader = Reader::new(&[0x30, 3, 4, 9, 7], &PLAIN);
    assert_eq!(reader.attempt(Reader::read::<Vec<Sequence>>), Ok(None));
    assert_eq!(reader.attempt(Reader::read::<Sequence>), Ok(None));
    assert_eq!((reader.position(), reader.rest().len(), reader.depth_left()), (0, 5, 128));
    assert_eq!(reader.read::<u64>().unwrap_err().needed(), Some(3));
}

#[test]
fn a_writer_reads_back_and_patches_only_its_own_bytes() {
    let mut out = vec![9];
    PLAIN
        .write(&mut out, |writer| {
            writer.write_bytes(&[1, 2]);
            writer.patch(1, &[7])?;
            assert_eq!(writer.written()?, [1, 7]);
            assert_eq!(writer.patch(1, &[0, 0]).unwrap_err().kind(), OutOfRange);
            writer.write(&3_u8)
        })
        .unwrap();
    assert_eq!(out, [9, 1, 7, 3]);
}

#[test]
fn a_reader_comes_back_from_an_offset_that_fails() {
    let mut reader = Reader::new(&[1, 2, 3], &PLAIN);
    assert_eq!(reader.read_at(2, Reader::read::<u32>).unwrap_err().offset(), Some(2));
    assert_eq!((reader.depth_left(), reader.read::<u8>()), (128, Ok(1)));
}

#[test]
fn borrowing_through_an_offset_takes_no_heap() {
    let input = vec![7; 33 << 20];
    let bytes = Reader::new(&input, &PLAIN).read_at(1, |reader| reader.read_bytes(input.len() - 1));
    assert_eq!(bytes.map(<[u8]>::len), Ok(input.len() - 1));
}

#[test]
fn a_max_that_is_exceeded_only_rules_out_one_attempt() {
    #[derive(Wire, Debug, PartialEq)]
    struct Short(#[wire(max = 1)] Vec<u8>);

    let mut reader = Reader::new(&[2, 7, 8], &PLAIN);
    assert_eq!(reader.attempt(Reader::read::<Short>), Ok(None));
    assert_eq!(reader.attempt(Reader::read::<Vec<u8>>), Ok(Some(vec![7, 8])));
}
