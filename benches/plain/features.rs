//! The other keys, each in a list of small records.

use std::ffi::{CStr, CString};
use std::io::Write;
use std::time::Duration;

use wire_core::Wire;

use super::{count, counted, list_rows, put_count, rows, take, word};
use crate::random::Random;

fn text(input: &mut &[u8]) -> Option<String> {
    Some(str::from_utf8(counted(input)?).ok()?.into())
}

fn put_text(text: &str, out: &mut Vec<u8>) {
    put_count(text.len(), out);
    out.extend_from_slice(text.as_bytes());
}

#[derive(Wire, PartialEq, Debug)]
struct Wide(#[wire(as = utf16, len = u32)] String);

#[derive(Wire, PartialEq, Debug)]
struct Octal(#[wire(as(octal, digits = 11))] u32);

#[derive(Wire, PartialEq, Debug)]
struct Name(#[wire(terminator = 0, pad_to = 32)] String);

fn texts() {
    list_rows(
        "`as = utf16`",
        |random| Wide(word(random) + random.pick(&["", "", "é", "木"])),
        |input: &mut &[u8]| {
            let len = count(input)? * 2;
            let units = input.split_off(..len)?.as_chunks().0.iter().map(|unit| u16::from_le_bytes(*unit));
            char::decode_utf16(units).collect::<Result<_, _>>().ok().map(Wide)
        },
        |Wide(text), out| {
            put_count(text.encode_utf16().count(), out);
            text.encode_utf16().for_each(|unit| out.extend(unit.to_le_bytes()));
        },
    );
    list_rows(
        "`as = octal`",
        |random| Octal(random.bits() as u32 >> 8),
        |input: &mut &[u8]| u32::from_str_radix(str::from_utf8(&take::<11>(input)?).ok()?, 8).ok().map(Octal),
        |Octal(number), out| write!(out, "{number:011o}").unwrap(),
    );
    list_rows(
        "`terminator` with `pad_to`",
        |random| Name(word(random)),
        |input: &mut &[u8]| {
            Some(Name(CStr::from_bytes_until_nul(&take::<32>(input)?).ok()?.to_str().ok()?.into()))
        },
        |Name(name), out| {
            assert!(!name.contains('\0'));
            out.extend_from_slice(name.as_bytes());
            out.resize(out.len() + 32 - name.len(), 0);
        },
    );
    list_rows(
        "`CString`",
        |random| CString::new(word(random)).unwrap(),
        |input: &mut &[u8]| {
            let text = CStr::from_bytes_until_nul(input).ok()?;
            *input = &input[text.count_bytes() + 1..];
            Some(text.to_owned())
        },
        |text, out| out.extend_from_slice(text.to_bytes_with_nul()),
    );
}

#[derive(Wire, PartialEq, Debug)]
#[wire(be)]
struct Packed(#[wire(bits = 3)] u8, #[wire(bits = 13)] u16, #[wire(as = u24)] u32, #[wire(range = 1..=6)] u8);

#[derive(Wire, PartialEq, Debug)]
struct Maybe(u8, #[wire(null = 0)] Option<u32>);

#[derive(Wire, PartialEq, Debug)]
struct Timeout(
    #[wire(via(u32, read = |ms| Duration::from_millis(ms.into()), write = |it| it.as_millis() as u32))]
    Duration,
);

fn numbers() {
    list_rows(
        "`bits`, `as` and `range`",
        |random| Packed(5, random.int(0..8000) as u16, random.bits() as u32 >> 8, random.int(1..7) as u8),
        |input: &mut &[u8]| {
            let [a, b, c, d, e, sides] = take(input)?;
            let value =
                Packed(a >> 5, u16::from_be_bytes([a & 31, b]), u32::from_be_bytes([0, c, d, e]), sides);
            (1..=6).contains(&sides).then_some(value)
        },
        |&Packed(kind, length, offset, sides), out| {
            assert!(kind < 8 && length < 1 << 13 && offset < 1 << 24 && (1..=6).contains(&sides));
            let ([a, b], [_, c, d, e]) =
                ((u16::from(kind) << 13 | length).to_be_bytes(), offset.to_be_bytes());
            out.extend_from_slice(&[a, b, c, d, e, sides]);
        },
    );
    list_rows(
        "`null`",
        |random| Maybe(1, random.maybe(50, |random| random.int(1..900) as u32)),
        |input: &mut &[u8]| {
            let [id, number @ ..] = take::<5>(input)?;
            Some(Maybe(id, Some(u32::from_le_bytes(number)).filter(|&number| number != 0)))
        },
        |&Maybe(id, number), out| {
            assert_ne!(number, Some(0));
            out.push(id);
            out.extend(number.unwrap_or(0).to_le_bytes());
        },
    );
    list_rows(
        "`via` with functions",
        |random| Timeout(Duration::from_millis(random.int(0..90_000) as u64)),
        |input: &mut &[u8]| Some(Timeout(Duration::from_millis(u32::from_le_bytes(take(input)?).into()))),
        |Timeout(time), out| out.extend((time.as_millis() as u32).to_le_bytes()),
    );
}

#[derive(Wire, PartialEq, Debug)]
#[wire(sized = u32)]
struct Chunk {
    #[wire(len = u32)]
    name: String,
    #[wire(checksum(with = crc32fast::hash))]
    sum: u32,
}

#[derive(Wire, PartialEq, Debug)]
struct Ended(#[wire(until = |byte| *byte < 0x80)] Vec<u8>);

#[derive(Wire, PartialEq, Debug)]
struct Setting(u8, #[wire(len = u32)] String);

#[derive(Wire, PartialEq, Debug)]
struct Settings(#[wire(terminator = 0)] Vec<Setting>);

fn frames() {
    list_rows(
        "`sized` with a `checksum`",
        |random| {
            let (name, mut bytes) = (word(random), Vec::new());
            put_text(&name, &mut bytes);
            Chunk { name, sum: crc32fast::hash(&bytes) }
        },
        |input: &mut &[u8]| {
            let (mut covered, sum) = counted(input)?.split_last_chunk()?;
            let sum = Some(u32::from_le_bytes(*sum)).filter(|&sum| sum == crc32fast::hash(covered))?;
            Some(Chunk { name: text(&mut covered)?, sum })
        },
        |Chunk { name, .. }, out| {
            put_count(name.len() + 8, out);
            let start = out.len();
            put_text(name, out);
            out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
        },
    );
    list_rows(
        "`until`",
        |random| Ended([random.list(0..40, |random| random.bits() as u8 | 0x80), vec![1]].concat()),
        |input: &mut &[u8]| {
            let last = input.iter().position(|&byte| byte < 0x80)?;
            Some(Ended(input.split_off(..=last)?.to_vec()))
        },
        |Ended(bytes), out| {
            assert_eq!(bytes.iter().position(|&byte| byte < 0x80), Some(bytes.len() - 1));
            out.extend_from_slice(bytes);
        },
    );
    rows(
        "`terminator` after structs",
        |size, random| Settings((0..size).map(|_| Setting(random.int(1..99) as u8, word(random))).collect()),
        |input: &mut &[u8]| {
            let mut settings = Vec::new();
            while let [key @ 1..=255] = take(input)? {
                settings.push(Setting(key, text(input)?));
            }
            Some(Settings(settings))
        },
        |Settings(settings), out| {
            for Setting(key, value) in settings {
                assert_ne!(*key, 0);
                out.push(*key);
                put_text(value, out);
            }
            out.push(0);
        },
    );
}

#[derive(Wire, PartialEq, Debug)]
#[wire(oneof(tag = u8))]
enum Tree {
    #[wire(tag = 0)]
    Leaf(u32),
    #[wire(tag = 1)]
    Fork(Box<Tree>, Box<Tree>),
}

impl Tree {
    fn with_leaves(count: usize, random: &mut Random) -> Self {
        if count == 1 {
            return Self::Leaf(random.bits() as u32);
        }
        let left = random.int(1..count as i32) as usize;
        Self::Fork(Self::with_leaves(left, random).into(), Self::with_leaves(count - left, random).into())
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        match take(input)? {
            [0] => Some(Self::Leaf(u32::from_le_bytes(take(input)?))),
            [1] => Some(Self::Fork(Self::read(input)?.into(), Self::read(input)?.into())),
            _ => None,
        }
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.push(matches!(self, Self::Fork(..)).into());
        match self {
            Self::Leaf(number) => out.extend(number.to_le_bytes()),
            Self::Fork(left, right) => [left, right].iter().for_each(|tree| tree.write(out)),
        }
    }
}

#[derive(Wire, PartialEq, Debug)]
#[wire(oneof(in_turn))]
enum Length {
    #[wire(magic(0xffu8))]
    Long(u16),
    Short(u8),
}

fn variants() {
    rows("A tree of boxes", Tree::with_leaves, Tree::read, Tree::write);
    list_rows(
        "`oneof(in_turn)`",
        |random| random.maybe(50, |it| it.bits() as u16).map_or(Length::Short(7), Length::Long),
        |input: &mut &[u8]| match take(input)? {
            [0xff] => Some(Length::Long(u16::from_le_bytes(take(input)?))),
            [short] => Some(Length::Short(short)),
        },
        |length, out| match *length {
            Length::Long(long) => out.extend([0xff, long as u8, (long >> 8) as u8]),
            Length::Short(short) => out.push(short),
        },
    );
}

#[derive(Wire, PartialEq, Debug)]
struct Table(#[wire(len = u32, each(pointer = u32, len = u32))] Vec<String>);

fn offsets() {
    rows(
        "`pointer`",
        |size, random| Table((0..size).map(|_| word(random)).collect()),
        |input: &mut &[u8]| {
            let (whole, count) = (*input, count(input)?);
            let mut names = Vec::with_capacity(count);
            for _ in 0..count {
                names.push(text(&mut whole.get(u32::from_le_bytes(take(input)?) as usize..)?)?);
            }
            Some(Table(names))
        },
        |Table(names), out| {
            put_count(names.len(), out);
            let mut offset = 4 + 4 * names.len();
            for name in names {
                put_count(offset, out);
                offset += 4 + name.len();
            }
            names.iter().for_each(|name| put_text(name, out));
        },
    );
}

pub fn run() {
    texts();
    numbers();
    frames();
    variants();
    offsets();
}
