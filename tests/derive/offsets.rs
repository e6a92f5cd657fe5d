//! `at`, `offset!`, `pointer` and `origin`.

use std::ffi::CString;
use std::sync::atomic::{AtomicUsize, Ordering};

use wire_core::{
    Config, Decode, Encode, ErrorKind, Lazy, Limits, Reader, Result, Wire, Writer, encoded_len, from_slice,
    to_vec,
};
use wire_tests::{heap, hex};

use crate::expect::{PLAIN, STRICT, both_ways, decode, exact, reads, unreadable, unwritable, writes};

#[derive(Wire, Clone, Debug, PartialEq)]
struct Entry {
    #[wire(computed = offset!(data))]
    offset: u8,
    #[wire(computed = size!(data))]
    size: u8,
    #[wire(at = offset, size = size, rest)]
    data: Vec<u8>,
}

fn entry(offset: u8, data: &[u8]) -> Entry {
    Entry { offset, size: data.len() as u8, data: data.into() }
}

#[derive(Wire, Debug, PartialEq)]
struct Link(u8, #[wire(null = 0, pointer = u8)] Option<Box<Link>>);

#[test]
fn the_encoder_puts_targets_after_the_fixed_part() {
    exact(&vec![entry(5, b"ab"), entry(7, b"c")], "02 0502 0701 6162 63");
    let stale = vec![Entry { size: 9, ..entry(0, b"ab") }, entry(200, b"c")];
    writes(PLAIN, &stale, "02 0502 0701 6162 63");
    assert_eq!(encoded_len(&stale), Ok(8));
    exact(&Link(1, Some(Box::new(Link(2, Some(Box::new(Link(3, None))))))), "01 02  02 04  03 00");
}

#[test]
fn the_decoder_takes_any_layout() {
    reads(PLAIN, "03 0902 0701 0901 63 ff 6162", &vec![entry(9, b"ab"), entry(7, b"c"), entry(9, b"a")]);
    unreadable::<Entry>(
        PLAIN,
        "02 01 61 ff",
        ErrorKind::TrailingBytes,
        "at byte 3: 1 byte left over after the last field",
    );
}

#[test]
fn a_base_is_arithmetic() {
    #[derive(Wire, Debug, PartialEq)]
    struct Words {
        #[wire(temp(word: u8 = offset!(value) / 4 - 1), at = (word + 1) * 4, align = 4)]
        value: u16,
    }

    exact(&Words { value: 0x0201 }, "00 000000 0102");
    reads(PLAIN, "01 ffffffffffffff 0102", &Words { value: 0x0201 });
}

#[test]
fn an_at_must_lead_to_where_the_target_is_put() {
    #[derive(Wire, Debug)]
    struct Odd {
        #[wire(temp(offset: u8 = offset!(value)), at = offset + 1)]
        value: u8,
    }

    let message = "Odd.value at byte 1: the target is written at offset 1, but its `at` says 2";
    unwritable(PLAIN, &Odd { value: 1 }, ErrorKind::Invalid, message);
}

#[test]
fn an_offset_that_is_kept_by_hand_puts_its_target_there() {
    #[derive(Wire, Debug, PartialEq)]
    struct Placed {
        offset: u8,
        #[wire(at = offset)]
        value: u16,
        #[wire(pointer = u8)]
        free: u8,
    }

    exact(&Placed { offset: 4, value: 0x0201, free: 9 }, "04 06 0000 0102 09");
    exact(&Placed { offset: 1, value: 0x0703, free: 9 }, "01 03 07 09");
    let message = "Placed.value at byte 1: the target at 0 overlaps another part, and differs from it at 0";
    unwritable(PLAIN, &Placed { offset: 0, value: 0xffff, free: 9 }, ErrorKind::Invalid, message);

    #[derive(Wire, Debug)]
    struct Far(#[wire(at = 1_u64 << 40)] u8);

    let ((), used) =
        heap::measure(|| assert_eq!(to_vec(&Far(1)).unwrap_err().kind(), ErrorKind::LimitExceeded));
    assert!(used.peak < 4096, "{} bytes", used.peak);
}

#[test]
fn an_overlap_is_compared_with_every_part_that_it_covers() {
    #[derive(Wire, Debug, PartialEq)]
    struct Layers(#[wire(at = 1)] [u8; 4], #[wire(at = 2)] u8, #[wire(at = 4)] [u8; 2], #[wire(at = 5)] u8);

    exact(&Layers([1, 2, 3, 4], 2, [4, 5], 5), "00 01020304 05");
    for (layers, path) in [
        (Layers([1, 2, 3, 4], 9, [4, 5], 5), "Layers.1"),
        (Layers([1, 2, 3, 4], 2, [9, 5], 5), "Layers.2"),
        (Layers([1, 2, 3, 4], 2, [4, 5], 9), "Layers.3"),
    ] {
        assert_eq!(to_vec(&layers).unwrap_err().path(), path);
    }
}

#[test]
fn pointers_of_every_kind() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Pointers {
        #[wire(len = u8, each(pointer = u16))]
        names: Vec<CString>,
        #[wire(pointer(i8, relative), align = 4)]
        near: u16,
        count: u8,
        #[wire(pointer = u8, count = count)]
        list: Vec<u8>,
    }

    let pointers =
        Pointers { names: vec![c"a".into(), c"".into()], near: 0x0102, count: 2, list: vec![7, 8] };
    exact(&pointers, "02 0008 000a 07 02 0e  6100 00 00 0102 0708");
    let backwards = Pointers { names: vec![], near: 0x00ff, count: 0, list: vec![] };
    reads(PLAIN, "00 ff 00 00", &backwards);
    let message = "Pointers.near at byte 1: the offset -2 points before the start";
    unreadable::<Pointers>(PLAIN, "00 fe 00 00", ErrorKind::OutOfRange, message);
}

#[test]
fn an_offset_must_fit_its_form() {
    #[derive(Wire, Debug)]
    struct Narrow(#[wire(each(pointer = u8))] Vec<[u8; 200]>);

    let message = "Narrow.0[2] at byte 3: the offset 404 doesn't fit in u8";
    unwritable(PLAIN, &Narrow(vec![[0; 200]; 3]), ErrorKind::OutOfRange, message);
    let message = "[2].offset at byte 5: `offset!(data)` is 407, which doesn't fit the field";
    let error = to_vec(&vec![entry(0, &[0; 200]); 3]).unwrap_err();
    assert_eq!(error.to_string(), message);
}

#[test]
fn a_target_can_be_absent() {
    #[derive(Wire, Debug, PartialEq)]
    struct Maybe {
        #[wire(temp(first_at: u8 = offset!(first)), at = first_at, null = 0xff)]
        first: Option<u8>,
        has_second: bool,
        #[wire(temp(second_at: u8 = offset!(second)), when = *has_second, some, at = second_at)]
        second: Option<u8>,
    }

    exact(&Maybe { first: None, has_second: false, second: None }, "ff 00 00");
    exact(&Maybe { first: Some(7), has_second: true, second: Some(8) }, "03 01 04 07 08");
}

#[test]
fn an_origin_carries_its_targets_wherever_it_lies() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(origin, magic(b"T"), align = 2)]
    struct Table(#[wire(pointer = u8)] u8);

    #[derive(Wire, Debug, PartialEq)]
    struct File(u8, [Table; 2], #[wire(pointer = u8)] Table, #[wire(sized = u8)] Table);

    let file = File(9, [Table(1), Table(2)], Table(3), Table(4));
    exact(&file, "09 54020100 54020200 0f 04 54020400  54020300");
    let message = "File.3.0 at byte 12: the offset 5 points past the end, which is at 4";
    unreadable::<File>(
        PLAIN,
        "09 54020100 54020200 0f 04 54050400  54020300",
        ErrorKind::UnexpectedEnd,
        message,
    );
}

#[test]
fn a_size_that_grows_moves_the_pointers_behind_it() {
    #[derive(Wire, Debug, PartialEq)]
    struct Inside([u8; 127], #[wire(pointer(u8, relative))] u8);

    #[derive(Wire, Debug, PartialEq)]
    struct Outside(#[wire(sized = varuint)] Inside);

    both_ways(PLAIN, &Outside(Inside([0; 127], 7)), &format!("8001 {} 01 07", "00".repeat(127)));
}

#[test]
fn fields_can_come_after_their_targets() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(origin(last = |all| all.iter().rposition(|&byte| byte == b'E')), magic(b"E"))]
    struct Backward(#[wire(pointer = u8)] Vec<Entry>, u8);

    both_ways(PLAIN, &Backward(vec![entry(0, b"ab")], 9), "6162 01 0002 45 02 09");
    let message = "Backward at byte 5: the fields lie at offset 5, where `last` doesn't find them";
    unwritable(PLAIN, &Backward(vec![entry(0, b"ab")], b'E'), ErrorKind::Invalid, message);
    let message = "Backward at byte 0: the function of `last` doesn't find the fields";
    unreadable::<Backward>(PLAIN, "0102", ErrorKind::BadMagic, message);

    #[derive(Wire, Debug, PartialEq)]
    #[wire(origin(rest))]
    struct Slack(#[wire(pointer = u8)] u8);

    reads(PLAIN, "01 07 ffff", &Slack(7));
    assert_eq!(to_vec(&(Slack(7), 1_u8)).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn groups_gather_targets_from_anywhere() {
    #[derive(Wire, Debug, PartialEq)]
    struct Symbol(#[wire(pointer(u8, group = 2))] CString, #[wire(pointer = u8)] u8);

    exact(&vec![Symbol(c"a".into(), 7), Symbol(c"b".into(), 8)], "02 0705 0906 07 08 6100 6200");

    #[derive(Wire, Debug, PartialEq)]
    struct Chain {
        #[wire(temp(offset: u8 = offset!(late)), at(offset, group = 1))]
        late: Link,
        #[wire(pointer = u8)]
        early: u8,
    }

    // The second link has no group, so it takes that of the first.
    exact(&Chain { late: Link(1, Some(Box::new(Link(2, None)))), early: 9 }, "03 02 09 0105 0200");

    #[derive(Wire, Debug, PartialEq)]
    #[wire(origin(last = |all| all.len().checked_sub(2)))]
    struct Backward(#[wire(pointer(u8, group = 2))] u8, #[wire(pointer(u8, group = 1))] u8);

    both_ways(PLAIN, &Backward(7, 8), "08 07 01 00");
}

#[test]
fn a_checksum_covers_all_from_the_origin() {
    fn total(bytes: &[u8]) -> u8 {
        bytes.iter().fold(0, |sum, byte| sum.wrapping_add(*byte))
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Head(#[wire(temp(sum: u8, checksum(with = total, origin)))] u8);

    #[derive(Wire, Debug, PartialEq)]
    #[wire(origin)]
    struct File(#[wire(pointer = u8)] Head, #[wire(pointer = u8)] u8);

    let file = || File(Head(0x10), 0x20);
    both_ways(PLAIN, &file(), "02 04 3610 20");
    both_ways(PLAIN, &Head(5), "05 05");
    both_ways(PLAIN, &(0xee_u8, file()), "ee  02 04 3610 20");
    // A gap and the bytes after the last target count too.
    reads(PLAIN, "02 05 3c10 01 20 04", &file());
    let message = "File.0.sum at byte 2: the checksum is 0x36, but that of the bytes is 0x37";
    unreadable::<File>(PLAIN, "02 04 3610 21", ErrorKind::BadChecksum, message);
    assert_eq!(to_vec(&(file(), 0_u8)).unwrap_err().kind(), ErrorKind::Invalid);

    #[derive(Wire, Debug)]
    struct Two(Head, Head);

    // Each would have to cover the other.
    let message = "at byte 4: the offsets, lengths and checksums depend on each other, and don't settle";
    assert_eq!(to_vec(&Two(Head(1), Head(2))).unwrap_err().to_string(), message);
}

#[test]
fn a_checksum_covers_a_target() {
    #[derive(Wire, Debug, PartialEq)]
    struct Summed {
        #[wire(temp(sum: u8, checksum(with = |bytes| bytes.iter().sum(), over = data)))]
        #[wire(temp(offset: u8 = offset!(data)), at = offset)]
        data: [u8; 2],
    }

    exact(&Summed { data: [3, 4] }, "07 02 0304");
    let message = "Summed.sum at byte 0: the checksum is 0x08, but that of the bytes is 0x07";
    unreadable::<Summed>(PLAIN, "08 02 0304", ErrorKind::BadChecksum, message);
}

#[test]
fn an_advisory_field_is_checked_only_on_request() {
    #[derive(Wire, Debug, PartialEq)]
    struct Loose {
        #[wire(computed = data.len(), advisory)]
        len: u8,
        #[wire(checksum(with = |bytes| bytes.iter().sum(), over = data), advisory)]
        sum: u8,
        data: [u8; 2],
    }

    let wrong = Loose { len: 5, sum: 6, data: [3, 4] };
    reads(PLAIN, "05 06 0304", &wrong);
    writes(PLAIN, &wrong, "02 07 0304");
    assert_eq!(decode::<Loose>(STRICT, "05 07 0304").unwrap_err().path(), "Loose.len");
    assert_eq!(decode::<Loose>(PLAIN.with_checking(true), "02 06 0304").unwrap_err().path(), "Loose.sum");
}

#[test]
fn expressions_and_validate_see_a_target_as_it_is_read_back() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(validate = Self::check)]
    struct Copied {
        entry: Entry,
        #[wire(computed = entry.offset)]
        again: u8,
    }

    impl Copied {
        fn check(&self) -> Result<(), &'static str> {
            if self.entry.offset == 3 { Ok(()) } else { Err("the offset is stale") }
        }
    }

    writes(PLAIN, &Copied { entry: entry(0, b"a"), again: 0 }, "03 01 03 61");
}

#[test]
fn only_the_final_offsets_can_be_refused() {
    // The first target would lie at 0, were it not for the second.
    #[derive(Wire, Debug, PartialEq)]
    #[wire(origin(last = |all| all.len().checked_sub(1)))]
    struct Pushed(#[wire(null = 0, pointer = u8)] Option<u8>, #[wire(at = 0)] u8);

    both_ways(PLAIN, &Pushed(Some(7), 8), "08 07 01");

    #[derive(Wire, Debug, PartialEq)]
    #[wire(origin(last = |all| all.len().checked_sub(1)))]
    struct First(#[wire(null = 0, pointer = u8)] Option<u8>);

    assert_eq!(to_vec(&First(Some(7))).unwrap_err().path(), "First.0");

    #[derive(Wire, Debug, PartialEq)]
    struct Base {
        #[wire(computed = 0)]
        base: u8,
        #[wire(pointer = u8)]
        value: u8,
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Based {
        first: Base,
        #[wire(temp(offset: u8 = offset!(second) + usize::from(first.base)), at = offset - first.base)]
        second: u8,
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Viewer {
        based: Based,
        #[wire(when = based.second > 0)]
        last: u8,
    }

    // With the stale base, the offset leads past the end.
    let based = Based { first: Base { base: 100, value: 7 }, second: 8 };
    writes(PLAIN, &Viewer { based, last: 9 }, "00 04 05 09  07 08");
}

#[test]
fn a_value_is_written_no_more_often_than_its_layout_needs() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);

    fn counted(len: usize) -> usize {
        CALLS.fetch_add(1, Ordering::Relaxed);
        len
    }

    fn calls(value: &impl Encode) -> usize {
        to_vec(value).unwrap();
        CALLS.swap(0, Ordering::Relaxed)
    }

    #[derive(Wire)]
    struct Probe {
        #[wire(temp(len: u8 = counted(data.len())), when = *len > 0)]
        data: Vec<u8>,
    }

    #[derive(Wire)]
    #[wire(origin)]
    struct Forward(#[wire(pointer = u8)] Probe);

    #[derive(Wire)]
    #[wire(origin(last = |all| all.len().checked_sub(1)))]
    struct Backward(#[wire(pointer = u8)] Probe);

    #[derive(Wire)]
    #[wire(origin)]
    struct Summed(#[wire(temp(sum: u8, checksum(with = |all| all[1], origin)), pointer = u8)] Probe);

    let probe = || Probe { data: vec![1] };
    assert_eq!([calls(&probe()), calls(&Backward(probe()))], [1, 1]);
    assert_eq!([calls(&Forward(probe())), calls(&Summed(probe()))], [2, 3]);
}

#[test]
fn a_circle_is_an_error_with_the_path_of_one_round() {
    let message = "Link.1.1.1 at byte 5: the offsets go in a circle, back to the value at byte 2";
    unreadable::<Link>(PLAIN, "01 02  02 04  03 02", ErrorKind::LimitExceeded, message);
}

#[test]
fn sharing_cannot_multiply_the_work() {
    #[derive(Wire, Debug)]
    struct Pairs(#[wire(len = u8, each(pointer = u8))] Vec<Pairs>);

    // Each of 40 levels points to the next one twice.
    let mut levels: Vec<u8> = (1..=40).flat_map(|level| [2, 3 * level, 3 * level]).collect();
    levels.push(0);
    assert_eq!(from_slice::<Pairs>(&levels).unwrap_err().kind(), ErrorKind::LimitExceeded);

    #[derive(Wire, Debug)]
    struct Borrowed<'a>(#[wire(len = u16, each(pointer = u16, len = u16))] Vec<&'a [u8]>);

    let mut shared = vec![200, 0];
    shared.extend(402_u16.to_le_bytes().repeat(200));
    shared.extend([0, 0x40].into_iter().chain([7; 0x4000]));
    let config = Config::new().with_limits(Limits::new().with_heap(1 << 20));
    assert_eq!(config.decode_slice::<Borrowed<'_>>(&shared).unwrap_err().kind(), ErrorKind::LimitExceeded);
    let ((), used) = heap::measure(|| assert_eq!(from_slice::<Borrowed<'_>>(&shared).unwrap().0.len(), 200));
    assert_eq!(used.peak, 200 * size_of::<&[u8]>());
}

#[test]
fn a_target_that_runs_to_the_end_must_be_the_last() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tails(#[wire(each(pointer = u8, rest))] Vec<String>);

    both_ways(PLAIN, &Tails(vec!["ab".into()]), "01 02 6162");
    let message =
        "Tails.0[0] at byte 1: the target runs to the end of the input, but others follow it; give it a size";
    unwritable(PLAIN, &Tails(vec!["a".into(), "b".into()]), ErrorKind::Invalid, message);
}

#[test]
fn offsets_go_with_a_terminator_and_not_with_copies() {
    #[derive(Wire, Debug, PartialEq)]
    struct Ended(#[wire(terminator = 0)] Vec<Entry>);

    exact(&Ended(vec![entry(3, b"a")]), "0301 00 61");

    #[derive(Wire, Debug)]
    struct Twice(#[wire(repeat = 2)] Entry);

    let message = "Twice.0 at byte 0: the copies differ, since the value has offsets; give its type `origin`";
    unwritable(PLAIN, &Twice(entry(0, b"a")), ErrorKind::Invalid, message);
}

#[test]
fn offsets_count_from_a_hand_written_type_however_it_is_called() {
    #[derive(Debug, PartialEq)]
    struct Marked(Entry);

    impl Encode for Marked {
        fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
            writer.write_bytes(b"M");
            writer.write(&self.0)
        }
    }

    impl Decode<'_> for Marked {
        fn decode(reader: &mut Reader<'_>) -> Result<Self> {
            reader.read_bytes(1)?;
            reader.read().map(Self)
        }
    }

    let marked = Marked(entry(3, b"a"));
    exact(&marked, "4d 0301 61");
    let mut twice = Vec::new();
    PLAIN.write(&mut twice, |writer| (0..2).try_for_each(|_| writer.write(&marked))).unwrap();
    assert_eq!(twice, hex("4d 0301 61  4d 0301 61"));
    let mut reader = Reader::new(&twice, &PLAIN);
    assert!((0..2).all(|_| reader.read::<Marked>().unwrap() == marked));
}

#[test]
fn a_lazy_target_is_read_on_request() {
    #[derive(Wire, Clone, Debug, PartialEq)]
    #[wire(context(width: u8))]
    struct Row(#[wire(count = width)] Vec<u16>);

    #[derive(Wire, Debug)]
    #[wire(be, cascade)]
    struct Shelf<'a> {
        width: u8,
        #[wire(pointer = u8, pass(*width))]
        row: Lazy<'a, Row, (u8,)>,
        #[wire(pointer = u8)]
        link: Lazy<'a, Link>,
    }

    let bytes = hex("01 05 03  0a 09  0102");
    let mut shelf: Shelf<'_> = from_slice(&bytes).unwrap();
    assert_eq!(*shelf.row.read().unwrap(), Row(vec![0x0102]));
    let message = "Link.1 at byte 4: the offset 9 points past the end, which is at 7";
    assert_eq!(shelf.link.load().unwrap_err().to_string(), message);
    assert_eq!(to_vec(&shelf).unwrap_err().path(), "Shelf.link.1");

    shelf.link = Link(0x0a, None).into();
    writes(PLAIN, &shelf, "01 03 05  0102  0a 00");
}

#[test]
fn a_lazy_circle_stops_the_encoder() {
    #[derive(Wire, Debug)]
    struct Chain<'a>(#[wire(pointer = u8)] Lazy<'a, Box<Chain<'a>>>);

    let chain: Chain<'_> = from_slice(&[0]).unwrap();
    assert_eq!(to_vec(&chain).unwrap_err().kind(), ErrorKind::LimitExceeded);
}
