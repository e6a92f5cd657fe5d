//! `Str`, `Blob` and `List` around their inline limits, and near the end of the input.

use std::hash::{BuildHasher, RandomState};

use bytes::Bytes;
use wire_core::{Blob, List, Reader, Str, to_vec};
use wire_tests::heap::measure;

use crate::expect::{PLAIN, STRICT};

const INLINE: usize = 32;

/// `content` behind its length, and then `after` bytes that are neither ASCII nor UTF-8.
fn input(content: &[u8], after: usize) -> Bytes {
    [&[content.len() as u8], content, &vec![0xff; after]].concat().into()
}

fn readers(input: &Bytes) -> [Reader<'_>; 2] {
    [Reader::new(input, &PLAIN), Reader::shared(input, &PLAIN)]
}

fn letters(len: usize) -> Vec<u8> {
    (b'0'..).take(len).collect()
}

#[track_caller]
fn check(content: &[u8], after: usize) {
    let (input, hasher) = (input(content, after), RandomState::new());
    for mut reader in readers(&input) {
        let text: Str = reader.read().unwrap();
        assert_eq!(reader.rest().len(), after);
        assert_eq!(text.as_str(), String::from_utf8_lossy(content));
        assert_eq!((text.wire_bytes(), text.is_utf8()), (content, str::from_utf8(content).is_ok()));
        assert_eq!(to_vec(&text).unwrap(), input[..=content.len()]);
        let made = Str::from_wire_bytes(content);
        assert_eq!((&text, hasher.hash_one(&text)), (&made, hasher.hash_one(&made)));
    }
    for mut reader in readers(&input) {
        let blob: Blob = reader.read().unwrap();
        assert_eq!((&blob[..], reader.rest().len()), (content, after));
        assert_eq!(to_vec(&blob).unwrap(), input[..=content.len()]);
        assert_eq!(hasher.hash_one(&blob), hasher.hash_one(Blob::from(Bytes::copy_from_slice(content))));
    }
    assert_eq!(Reader::new(&input, &STRICT).read::<Str>().is_ok(), str::from_utf8(content).is_ok());
}

#[test]
fn every_length_at_every_distance_from_the_end() {
    for len in 0..=2 * INLINE + 2 {
        for after in 0..=INLINE + 2 {
            check(&letters(len), after);
        }
    }
}

#[test]
fn a_byte_that_is_not_ascii_at_every_place() {
    for len in 1..=INLINE + 2 {
        for at in 0..len {
            for odd in [&[0x80][..], "é".as_bytes(), "😀".as_bytes()] {
                let mut content = letters(len);
                content.splice(at..at, odd.iter().copied());
                content.truncate(len);
                check(&content, 0);
                check(&content, INLINE);
            }
        }
    }
}

#[test]
fn a_length_past_the_end_is_an_error() {
    for len in 1..=2 * INLINE + 2 {
        let input = input(&letters(len), 0);
        let cut = &input[..len];
        let left = format!("needed, {} left", len - 1);
        assert!(PLAIN.decode_slice::<Str>(cut).unwrap_err().message().ends_with(&left));
        assert!(PLAIN.decode_slice::<Blob>(cut).unwrap_err().message().ends_with(&left));
    }
}

#[test]
fn only_long_contents_are_copied_and_only_from_a_slice() {
    for len in 0..=INLINE + 2 {
        let input = input(&letters(len), 0);
        let (_, usage) = measure(|| (PLAIN.decode_slice::<Str>(&input), PLAIN.decode_slice::<Blob>(&input)));
        assert_eq!(usage.allocations, if len > INLINE { 2 } else { 0 }, "{len} bytes");

        let (text, blob) = (PLAIN.decode::<Str>(&input).unwrap(), PLAIN.decode::<Blob>(&input).unwrap());
        let shares = [text.as_ptr(), blob.as_ptr()].map(|start| start == input[1..].as_ptr());
        assert_eq!(shares, [len > INLINE; 2], "{len} bytes");
    }
}

#[test]
fn a_list_allocates_from_its_second_item() {
    for len in 0..4 {
        let (items, input) = (letters(len), input(&letters(len), 0));
        let (list, usage) = measure(|| PLAIN.decode_slice::<List<u8>>(&input).unwrap());
        assert_eq!((&list[..], usage.allocations), (&items[..], usize::from(len > 1)));
        assert_eq!(to_vec(&list).unwrap(), input);
        assert_eq!(list, items.iter().copied().collect());
        assert_eq!(Vec::from(list), items);
    }
}

#[test]
fn a_list_changes_as_a_vec_does() {
    for len in 0..4 {
        for dropped in letters(4) {
            let (mut list, mut model): (List<u8>, _) = (letters(len).into_iter().collect(), letters(len));
            list.retain(|&item| item != dropped);
            model.retain(|&item| item != dropped);
            list.push(1);
            model.push(1);
            list.reverse();
            model.reverse();
            assert_eq!(list.into_iter().collect::<Vec<_>>(), model);
        }
    }
}
