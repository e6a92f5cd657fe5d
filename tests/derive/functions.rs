//! Functions on a field or a type: `with(..)`, `via(..)`, `until` and `index!()`.

use std::cell::Cell;
use std::net::Ipv4Addr;
use std::time::Duration;

use wire_core::{ErrorKind, Reader, Result, StreamCodec, Wire, Writer, from_slice};
use wire_tests::heap;

use crate::expect::{PLAIN, both_ways, exact, reads, unreadable, unwritable, writes};

fn read_masked(reader: &mut Reader<'_>, count: usize, mask: u8) -> Result<Vec<u8>> {
    Ok(reader.read_bytes(count)?.iter().map(|byte| byte ^ mask).collect())
}

fn write_masked(bytes: &[u8], writer: &mut Writer<'_>, _: usize, mask: u8) -> Result<()> {
    bytes.iter().try_for_each(|byte| writer.write(&(byte ^ mask)))
}

#[test]
fn two_functions_are_a_codec() {
    #[derive(Wire, Debug, PartialEq)]
    struct Masked {
        mask: u8,
        #[wire(temp(len: u8 = data.len()), with(read = read_masked, write = write_masked), count = len, pass(*mask))]
        data: Vec<u8>,
        #[wire(each(with(
            read = |reader| Ok(Duration::from_secs((reader.read::<u8>()? ^ mask).into())),
            write = |time, writer| writer.write(&(time.as_secs() as u8 ^ mask)),
            like = u8,
        )))]
        times: [Duration; 1],
    }

    exact(&Masked { mask: 0xf0, data: vec![1, 2], times: [Duration::from_secs(3)] }, "f0 02 f1f2 f3");
    let message = "Masked.data at byte 2: 2 bytes needed, 1 left";
    unreadable::<Masked>(PLAIN, "f0 02 f1", ErrorKind::UnexpectedEnd, message);
}

#[test]
fn a_closure_is_passed_values_and_needs_no_types() {
    #[derive(Wire, Debug, PartialEq)]
    struct Shifted {
        by: u8,
        #[wire(pass(*by), with(
            read = |reader, by| Ok(reader.read::<u8>()?.rotate_left(by.into())),
            write = |value, writer, by: u8| writer.write(&value.rotate_right(by.into())),
        ))]
        value: u8,
    }

    exact(&Shifted { by: 4, value: 0x12 }, "04 21");
}

#[test]
fn a_function_can_borrow_and_a_type_can_go_one_way() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(decode_only)]
    struct Borrowed<'a>(#[wire(with(read = |reader| reader.read_bytes(2)))] &'a [u8]);

    #[derive(Wire)]
    #[wire(encode_only)]
    struct Doubled {
        #[wire(via(u8, write = |len| len * 2))]
        len: u8,
        #[wire(count = len)]
        data: Vec<u8>,
    }

    reads(PLAIN, "0102", &Borrowed(&[1, 2]));
    writes(PLAIN, &Doubled { len: 1, data: vec![7] }, "02 07");
}

#[test]
fn functions_convert_a_field() {
    #[derive(Wire, Debug, PartialEq)]
    struct Reading {
        scale: u8,
        #[wire(via(u8, read = |level| level * scale, write = |level| level / scale))]
        level: u8,
        #[wire(via(String, try_read = |text| text.parse(), write = Ipv4Addr::to_string), len = u8)]
        address: Ipv4Addr,
        #[wire(optional, via(u16, read = |ms| Duration::from_millis(ms.into()), try_write = |time| time.as_millis().try_into()), be)]
        time: Option<Duration>,
    }

    let reading = |scale, time| Reading { scale, level: 6, address: [1, 2, 3, 4].into(), time };
    exact(&reading(2, Some(Duration::from_millis(258))), "02 03 07312e322e332e34 01 0102");
    let message = "Reading.level at byte 1: `level * scale` overflows its type";
    unreadable::<Reading>(PLAIN, "02 80", ErrorKind::OutOfRange, message);
    let message = "Reading.address at byte 2: invalid IPv4 address syntax";
    unreadable::<Reading>(PLAIN, "02 03 0131 00", ErrorKind::Invalid, message);
    let message = "Reading.level at byte 1: `level / scale` divides by zero or overflows";
    unwritable(PLAIN, &reading(0, None), ErrorKind::OutOfRange, message);
    let message = "Reading.time at byte 11: out of range integral type conversion attempted";
    unwritable(PLAIN, &reading(1, Some(Duration::MAX)), ErrorKind::Invalid, message);
}

#[test]
fn later_fields_see_a_converted_one_as_it_is_read_back() {
    #[derive(Wire, Debug, PartialEq)]
    struct Even {
        #[wire(via(u8, read = |half| half * 2, write = |len| len / 2))]
        len: u8,
        #[wire(count = len)]
        data: Vec<u8>,
    }

    writes(PLAIN, &Even { len: 3, data: vec![7, 8] }, "01 0708");
    let message = "Even.data at byte 1: the length is 3, but its `count` says 2";
    unwritable(PLAIN, &Even { len: 3, data: vec![7, 8, 9] }, ErrorKind::Invalid, message);
}

#[test]
fn a_whole_type_is_converted() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be, via(u16, read = Self::unpack, write = |point| u16::from(point.x) << 4 | u16::from(point.y)))]
    struct Point {
        x: u8,
        y: u8,
    }

    impl Point {
        fn unpack(bits: u16) -> Self {
            Self { x: (bits >> 4) as u8, y: bits as u8 & 15 }
        }
    }

    #[derive(Wire, Clone, Debug, PartialEq)]
    #[wire(via = u32, varuint, visit)]
    enum Answer {
        No,
        Count(u32),
    }

    impl From<u32> for Answer {
        fn from(number: u32) -> Self {
            if number == 0 { Self::No } else { Self::Count(number) }
        }
    }

    impl From<Answer> for u32 {
        fn from(answer: Answer) -> Self {
            if let Answer::Count(number) = answer { number } else { 0 }
        }
    }

    #[derive(Wire, Debug, PartialEq)]
    #[wire(via(Vec<T>, read = |items| Self(items.into_iter().rev().collect()), write = |it| it.0.iter().rev().cloned().collect()))]
    struct Reversed<T: Clone>(Vec<T>);

    exact(&vec![Point { x: 0x12, y: 3 }], "01 0123");
    exact(&[Answer::No, Answer::Count(300)], "00 ac02");
    exact(&Reversed(vec![1_u8, 2]), "02 02 01");
    unreadable::<Point>(PLAIN, "01", ErrorKind::UnexpectedEnd, "Point at byte 0: 2 bytes needed, 1 left");
}

#[test]
fn a_converted_type_is_validated() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(via(u8, read = |tens| Self(u16::from(tens) * 10), write = |it| (it.0 / 10) as u8), validate = Self::check)]
    struct Percent(u16);

    impl Percent {
        fn check(&self) -> Result<(), &'static str> {
            if self.0 <= 100 { Ok(()) } else { Err("it is over 100") }
        }
    }

    exact(&Percent(50), "05");
    unreadable::<Percent>(PLAIN, "0b", ErrorKind::Invalid, "Percent at byte 0: it is over 100");
    unwritable(PLAIN, &Percent(110), ErrorKind::Invalid, "Percent at byte 0: it is over 100");
}

#[test]
fn a_list_ends_with_the_item_that_meets_a_condition() {
    #[derive(Wire, Debug, PartialEq)]
    struct Lists {
        #[wire(until = |byte| *byte < 0x80, max = 3)]
        plain: Vec<u8>,
        end: u8,
        #[wire(until = |word| word.len() == usize::from(*end), each(len = u8))]
        named: Vec<String>,
        #[wire(until = { let mut sum = 0_u8; move |byte| { sum += byte; sum >= *end } })]
        summed: Vec<u8>,
    }

    let lists = |plain: &[u8]| Lists {
        plain: plain.into(),
        end: 2,
        named: vec!["a".into(), "bc".into()],
        summed: vec![1, 0, 1],
    };
    exact(&lists(&[0x81, 2]), "8102 02 0161 026263 010001");
    let message =
        "Lists.plain[0] at byte 0: the item meets the `until` condition, so the list would end there";
    unwritable(PLAIN, &lists(&[1, 2]), ErrorKind::Invalid, message);
    let message = "Lists.plain[0] at byte 0: the last item doesn't meet the `until` condition";
    unwritable(PLAIN, &lists(&[0x81]), ErrorKind::Invalid, message);
    let message = "Lists.plain at byte 0: the list is empty, but needs an item that meets its `until`";
    unwritable(PLAIN, &lists(&[]), ErrorKind::Invalid, message);
    let message = "Lists.plain at byte 3: the length 4 exceeds the field's max of 3";
    unreadable::<Lists>(PLAIN, "81818101", ErrorKind::LimitExceeded, message);
    let message = "Lists.summed[1] at byte 6: `sum += byte` overflows its type";
    unreadable::<Lists>(PLAIN, "01 02 026263 01ff", ErrorKind::OutOfRange, message);
}

#[test]
fn bytes_with_a_condition_are_borrowed() {
    #[derive(Wire, Debug, PartialEq)]
    struct Name<'a>(#[wire(until = |byte| *byte < 0x80, max = 3)] &'a [u8], u8);

    both_ways(PLAIN, &Name(&[0x81, 0x82, 3], 4), "818203 04");
    let (_, used) = heap::measure(|| from_slice::<Name<'_>>(&[0x81, 2, 3]).unwrap());
    assert_eq!(used.allocations, 0);
    let message = "Name.0[0] at byte 0: the item meets the `until` condition, so the list would end there";
    unwritable(PLAIN, &Name(&[1, 2], 0), ErrorKind::Invalid, message);
    let message = "Name.0 at byte 3: the length 4 exceeds the field's max of 3";
    unreadable::<Name<'_>>(PLAIN, "81818101 00", ErrorKind::LimitExceeded, message);
    assert_eq!(from_slice::<Name<'_>>(&[0x81]).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
}

#[test]
fn a_short_list_with_a_condition_is_allocated_once() {
    #[derive(Wire)]
    struct Line(#[wire(until = |byte| *byte == b'\n')] Vec<u8>);

    let bytes = [&[b'a'; 99][..], b"\n"].concat();
    let (line, used) = heap::measure(|| from_slice::<Line>(&bytes).unwrap());
    assert_eq!((line.0, used.allocations), (bytes, 1));
}

#[test]
fn the_condition_must_hold_for_the_items_as_they_are_read_back() {
    #[derive(Wire, Debug, PartialEq)]
    struct Block {
        #[wire(computed = data.len())]
        len: u8,
        #[wire(count = len)]
        data: Vec<u8>,
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Blocks(#[wire(until = |block| block.len == 0)] Vec<Block>);

    let block = |len, data: &[u8]| Block { len, data: data.into() };
    writes(PLAIN, &Blocks(vec![block(9, &[7]), block(0, &[])]), "0107 00");
    let message = "Blocks.0 at byte 2: as it is written, an earlier item meets the `until` condition";
    unwritable(PLAIN, &Blocks(vec![block(9, &[]), block(0, &[])]), ErrorKind::Invalid, message);
    assert!(PLAIN.to_vec(&Blocks(vec![block(0, &[7])])).is_err());
}

#[test]
fn an_item_knows_its_index() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(context(len: Option<u8>))]
    struct Word(#[wire(count = *len)] String);

    #[derive(Wire, Debug, PartialEq)]
    struct Words {
        lens: Vec<u8>,
        #[wire(count = lens.len(), each(pass(lens.get(index!()).copied())))]
        words: Vec<Word>,
    }

    exact(&Words { lens: vec![2, 1], words: vec![Word("ab".into()), Word("c".into())] }, "02 0201 6162 63");
}

#[test]
fn generic_types_have_these_too() {
    #[derive(Wire, Debug, PartialEq)]
    struct Generic<T: Copy + PartialEq + Default> {
        #[wire(until = |item| *item == T::default())]
        items: Vec<T>,
        #[wire(via([T; 1], read = |[only]| only, write = |only| [*only]))]
        converted: T,
        #[wire(temp(offset: u8 = offset!(far)), at = offset)]
        far: T,
        #[wire(with(read = |_| Ok(T::default()), write = |_, _| Ok(())))]
        nothing: T,
    }

    both_ways(PLAIN, &Generic::<u8> { items: vec![1, 0], converted: 2, far: 3, nothing: 0 }, "0100 02 04 03");
}

#[test]
fn a_stream_reads_a_list_with_functions_again_only_so_often() {
    thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });

    fn counted<T>(value: T) -> T {
        CALLS.set(CALLS.get() + 1);
        value
    }

    #[derive(Wire, Debug)]
    struct Fixed(#[wire(each(via(u32, read = counted, write = |number| *number)))] Vec<u32>);

    #[derive(Wire, Debug)]
    struct Alone(#[wire(until = |byte| counted(*byte) == 1)] Vec<u8>);

    #[derive(Wire, Debug)]
    struct Stateful(#[wire(until = { let last = 1; move |byte| counted(*byte) == last })] Vec<u8>);

    fn bytewise(bytes: &[u8]) -> impl std::io::BufRead {
        std::io::BufReader::with_capacity(1, bytes)
    }

    let numbers = PLAIN.to_vec(&vec![7_u32; 1000]).unwrap();
    assert_eq!(PLAIN.read_from::<Fixed>(bytewise(&numbers)).unwrap().0.len(), 1000);
    assert!(CALLS.take() <= 3000);
    let bytes = [&[0; 999][..], &[1]].concat();
    assert_eq!(PLAIN.read_from::<Alone>(bytewise(&bytes)).unwrap().0.len(), 1000);
    assert!(CALLS.take() <= 3000);

    assert_eq!(PLAIN.read_from::<Stateful>(bytewise(&bytes)).unwrap().0.len(), 1000);
    CALLS.take();
    let error =
        StreamCodec::<Stateful>::new(PLAIN).with_max_frame(1000).read_from(bytewise(&bytes)).unwrap_err();
    assert!(error.to_string().contains("over 128 times the limit for a frame"), "{error}");
    assert!(CALLS.take() <= 2 * 129 * 1000);
}
