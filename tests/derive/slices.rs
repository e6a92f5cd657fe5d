//! `encoded_len`, and encoding without allocating.

use bytes::BytesMut;
use wire_core::ErrorKind::{Invalid, LimitExceeded};
use wire_core::{Blob, Str, Wire};
use wire_tests::heap::measure;

use crate::expect::PLAIN;

#[derive(Wire, Debug, PartialEq)]
struct Record {
    #[wire(computed = size!(words))]
    size: u16,
    name: Str,
    #[wire(size = size, rest)]
    words: Vec<u16>,
    #[wire(sized = varuint, rest)]
    data: Blob,
    #[wire(checksum(with = |bytes| bytes.len() as u16))]
    sum: u16,
    #[wire(varuint)]
    last: u32,
}

/// A record with so many words and bytes, and what the attributes say that it is written as.
fn record(len: usize) -> (Record, Vec<u8>) {
    let prefix = if len < 128 { vec![len as u8] } else { vec![len as u8 | 0x80, (len >> 7) as u8] };
    let size = 2 * len as u16;
    let mut bytes =
        [&size.to_le_bytes()[..], b"\x02Al", &[2, 1].repeat(len), &prefix, &vec![7; len]].concat();
    let sum = bytes.len() as u16;
    bytes.extend(sum.to_le_bytes().into_iter().chain([0xac, 2]));
    (
        Record {
            size,
            name: "Al".into(),
            words: vec![0x0102; len],
            data: vec![7; len].into(),
            sum,
            last: 300,
        },
        bytes,
    )
}

#[test]
fn a_value_of_any_size_goes_into_its_exact_size_with_no_allocation() {
    for len in (0..700).chain([5000]) {
        let (record, bytes) = record(len);
        let (mut slice, mut vec, mut shared) = (
            vec![0xaa; bytes.len() + 1],
            Vec::with_capacity(bytes.len()),
            BytesMut::with_capacity(bytes.len()),
        );
        let (lens, usage) = measure(|| {
            PLAIN.encode(&record, &mut vec).and(PLAIN.encode(&record, &mut shared)).unwrap();
            [wire_core::encoded_len(&record), PLAIN.encode_to_slice(&record, &mut slice)]
        });
        assert_eq!((lens, usage.allocations), ([Ok(bytes.len()), Ok(bytes.len())], 0), "{len}");
        assert_eq!(
            (slice.pop(), &slice, &vec, &shared[..]),
            (Some(0xaa), &bytes, &bytes, &bytes[..]),
            "{len}"
        );
        assert_eq!(wire_core::to_vec(&record).unwrap(), bytes, "{len}");
    }
}

#[test]
fn long_lists_leave_the_end_of_a_slice_as_it_was() {
    #[derive(Wire)]
    struct Lists {
        #[wire(len = u16)]
        flags: Vec<bool>,
        #[wire(terminator = 0)]
        names: Vec<Str>,
        #[wire(rest)]
        last: Vec<bool>,
    }

    for len in [0, 1, 300, 511, 512, 513, 2000] {
        let lists = Lists { flags: vec![true; len], names: vec!["a".into(); len], last: vec![false; len] };
        let bytes =
            [&(len as u16).to_le_bytes()[..], &vec![1; len], &b"\x01a".repeat(len), &vec![0; 1 + len]]
                .concat();
        let mut slice = vec![0xaa; bytes.len() + 600];
        assert_eq!(PLAIN.encode_to_slice(&lists, &mut slice), Ok(bytes.len()));
        assert_eq!(slice, [&bytes[..], &[0xaa; 600]].concat(), "{len}");
        assert_eq!(PLAIN.encode_to_slice(&lists, &mut slice[..len]).unwrap_err().kind(), LimitExceeded);
    }
}

#[test]
fn a_slice_that_is_too_short_is_told_the_size() {
    let (record, bytes) = record(200);
    for len in 0..bytes.len() {
        let error = PLAIN.encode_to_slice(&record, &mut vec![0; len]).unwrap_err();
        let message = format!("the value takes 611 bytes, but the slice has {len}");
        assert_eq!((error.kind(), error.message()), (LimitExceeded, message.as_str()));
    }
}

#[test]
fn a_long_value_that_reads_back_is_counted_and_checked_all_the_same() {
    #[derive(Wire)]
    struct Words(#[wire(terminator = 0)] Vec<u16>);

    let mut words = Words(vec![1; 1000]);
    assert_eq!(wire_core::encoded_len(&words), Ok(2002));
    words.0[900] = 0;
    let error = wire_core::encoded_len(&words).unwrap_err();
    assert_eq!((error.kind(), error.path().as_str()), (Invalid, "Words.0[900]"));
}
