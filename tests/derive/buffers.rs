//! Encoding appends, and a failure leaves the buffer as it was.

use bytes::BytesMut;
use wire_core::encoding::{DecodeAs, DescribeAs, EncodeAs};
use wire_core::schema::Schema;
use wire_core::{Buffer, Describe, ErrorKind, Reader, Result, Wire, Writer};

use crate::expect::{PLAIN, exact, unwritable};

#[derive(Wire)]
struct Message {
    #[wire(sized = u16, rest)]
    body: Vec<u8>,
    #[wire(as = u8)]
    last: u16,
}

/// Bodies that fit the spare capacity, fill it, and make the buffer grow once or many times.
fn check<B: Buffer + AsRef<[u8]>>(holding: impl Fn(&[u8], usize) -> B) {
    for before in [&[][..], &[1, 2, 3]] {
        for spare in [0, 1, 8, 64] {
            for len in (0..70).chain([1000, 65_535]) {
                let (mut out, body) = (holding(before, spare), vec![7; len]);
                PLAIN.encode(&Message { body: body.clone(), last: 256 }, &mut out).unwrap_err();
                assert_eq!(out.as_ref(), before, "{spare} spare, {len} in the body");

                PLAIN.encode(&Message { body: body.clone(), last: 9 }, &mut out).unwrap();
                assert_eq!(out.as_ref(), [before, &[len as u8, (len >> 8) as u8], &body, &[9]].concat());
            }
        }
    }
}

#[test]
fn a_vec() {
    check(|before, spare| {
        let mut out = Vec::with_capacity(before.len() + spare);
        out.extend(before);
        out
    });
}

#[test]
fn a_bytes_mut() {
    check(|before, spare| {
        let mut out = BytesMut::with_capacity(before.len() + spare);
        out.extend_from_slice(before);
        out
    });
}

#[test]
fn a_bytes_mut_that_reclaims_its_front() {
    check(|before, spare| {
        let mut out = BytesMut::with_capacity(200 + before.len() + spare);
        out.extend_from_slice(&[0xee; 200]);
        out.extend_from_slice(before);
        drop(out.split_to(200));
        out
    });
}

#[test]
fn a_neighbour_in_the_same_allocation_is_untouched() {
    let mut out = BytesMut::from(&[0xee; 64][..]);
    let neighbour = out.split_off(4);
    out.clear();
    PLAIN.encode(&wire_core::Str::from("a"), &mut out).unwrap();
    assert_eq!((&out[..], &neighbour[..]), (&[1, b'a'][..], &[0xee; 60][..]));
}

#[test]
fn offsets_count_from_where_the_value_began() {
    let error = PLAIN.encode(&Message { body: vec![0; 100], last: 256 }, &mut vec![0; 5]).unwrap_err();
    assert_eq!(error.offset(), Some(102));
}

/// A byte at a position that is a multiple of four.
struct Aligned;

impl EncodeAs<u8> for Aligned {
    fn encode(value: &u8, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_bytes(&[0; 3][..writer.position().wrapping_neg() % 4]);
        writer.write(value)
    }
}

impl DecodeAs<'_, u8> for Aligned {
    fn decode(reader: &mut Reader<'_>) -> Result<u8> {
        reader.read_bytes(reader.position().wrapping_neg() % 4)?;
        reader.read()
    }
}

impl DescribeAs<u8> for Aligned {
    const SCHEMA: &'static Schema = u8::SCHEMA;
}

#[test]
fn inside_sized_the_writer_has_the_position_that_the_reader_will_have() {
    #[derive(Wire, Debug, PartialEq)]
    struct Inner(#[wire(sized = varuint, with = Aligned)] u8, #[wire(as = u8)] u16);
    #[derive(Wire, Debug, PartialEq)]
    struct Outer(#[wire(sized = u16, with = Aligned)] u8, #[wire(sized = u32be)] Inner);

    exact(&Outer(7, Inner(8, 9)), "0300 0000 07 00000005 03 0000 08 09");
    let text = "Outer.1.1 at byte 13: the value 256 doesn't fit in u8";
    unwritable(PLAIN, &Outer(7, Inner(8, 256)), ErrorKind::OutOfRange, text);
}

#[test]
fn a_new_vector_has_its_bytes_at_every_size_and_a_small_one_no_more_room() {
    for len in 0..1500_usize {
        let text: String = ('a'..='z').cycle().take(len).collect();
        let prefix = if len < 128 { vec![len as u8] } else { vec![len as u8 | 0x80, (len >> 7) as u8] };
        let (bytes, usage) = wire_tests::heap::measure(|| wire_core::to_vec(&(7_u8, &text, 9_u8)).unwrap());
        assert_eq!(bytes, [&[7], &prefix[..], text.as_bytes(), &[9]].concat());
        assert!(len > 200 || (usage.allocations, bytes.capacity()) == (1, bytes.len()), "{len}: {usage:?}");
    }
}

#[test]
fn a_long_list_grows_a_new_vector_once_and_leaves_little_room() {
    let (dense, sparse) = (vec![(1_u32, 2_u32); 10_000], vec![String::new(); 10_000]);
    let (bytes, usage) = wire_tests::heap::measure(|| wire_core::to_vec(&dense).unwrap());
    assert_eq!(bytes, [&[0x90, 0x4e][..], &[1, 0, 0, 0, 2, 0, 0, 0].repeat(10_000)].concat());
    assert!(usage.allocations <= 2, "{usage:?}");

    let bytes = wire_core::to_vec(&sparse).unwrap();
    assert!(bytes.len() == 10_002 && bytes.capacity() < 21_000, "{}", bytes.capacity());
    let mut own = Vec::with_capacity(10_002);
    wire_core::Config::new().encode(&sparse, &mut own).unwrap();
    assert_eq!((own.capacity(), own), (10_002, bytes));
}
