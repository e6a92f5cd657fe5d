//! Types that use every key of the derive. The first byte chooses the version and the mode.

#![no_main]

#[path = "grammar_files.rs"]
mod files;

use std::collections::BTreeMap;
use std::ffi::CString;
use std::io::BufReader;
use std::net::Ipv4Addr;
use std::num::NonZero;
use std::sync::Arc;

use wire_core::__private::Little;
use wire_core::bytes::BytesMut;
use wire_core::encoding::{As, Be, U24};
use wire_core::inspect::Inspector;
use wire_core::{Blob, Config, Decode, Describe, Limits, List, Reader, Str, StreamCodec, Wire};
use wire_fuzz::{BUDGET, within};

#[derive(Wire, Debug)]
#[wire(oneof(tag = u8))]
enum Any {
    #[wire(tag = 0)]
    Numbers(Numbers),
    #[wire(tag = 1)]
    Lengths(Box<Lengths>),
    #[wire(tag = 2)]
    Bits(High, Low),
    #[wire(tag = 3)]
    Derived(Derived),
    #[wire(tag = 4)]
    Ordered(Ordered),
    #[wire(tag = 5)]
    Placed(Placed),
    #[wire(tag = 6)]
    Tags(Chunk, Word),
    #[wire(tag = 7, sized(u8, plus = 0, max = 200))]
    Sized(Id, #[wire(rest, max = 99)] Str),
    #[wire(tag = 8)]
    Nested(#[wire(max = 9)] Vec<Any>),
    #[wire(tag = 9, since = 2)]
    Trailing(#[wire(trailing, some)] Option<u8>, #[wire(trailing, default = 7)] u8),
    #[wire(tag = 10)]
    Offsets(Box<files::Offsets>),
    #[wire(tag = 11)]
    Containers(files::Table, #[wire(sized = u8)] files::Backward),
    #[wire(tag = 12)]
    Functions(files::Functions),
    #[wire(tag = 13)]
    Spelled(files::Spelled),
    #[wire(tag = 14)]
    Turns(#[wire(sized = u8)] files::Turn),
    #[wire(tag = 15)]
    Run(files::Run),
    #[wire(tag = 16)]
    Summed(#[wire(sized = u8)] files::Summed),
    #[wire(tag = 17)]
    Bulk(Bulk),
    #[wire(tag = 0x80..0x90)]
    Ranged(u8, Pair<u8>),
    #[wire(other)]
    Other(u8, u8),
}

const VERSION: u16 = 1;

#[derive(Wire, Debug)]
#[wire(be, magic(VERSION), setters)]
struct Numbers {
    plain: u16,
    #[wire(varuint, range = 1..100, case(until = 2, le))]
    unsigned: u32,
    #[wire(as = u24)]
    narrow: u32,
    #[wire(as = i24le)]
    signed: i32,
    #[wire(as = varuint_signed)]
    twos: i32,
    #[wire(as = u16)]
    flag: bool,
    #[wire(range = -1.0..=1.0, rule = plain * 2 > 9)]
    float: f32,
    address: Ipv4Addr,
    nonzero: NonZero<u16>,
    letter: char,
    #[wire(via = u8)]
    latin: char,
    #[wire(repeat = 2, varint)]
    twice: i16,
    #[wire(skip)]
    cached: u8,
}

/// It has a `Drop`, so it is assembled.
#[derive(Wire, Debug)]
struct Bulk {
    #[wire(each(varuint))]
    narrow: Vec<u16>,
    #[wire(each(varint))]
    wide: Box<[i64]>,
    bools: Vec<bool>,
    sides: Vec<Side>,
    #[wire(optional)]
    float: Option<f32>,
}

impl Drop for Bulk {
    fn drop(&mut self) {}
}

#[derive(Wire, Debug)]
#[wire(oneof(tag = u8))]
enum Side {
    Left = 1,
    Right = 200,
}

#[derive(Wire, Debug)]
struct Corner([u16; 2], u32);

#[derive(Wire, Debug)]
struct Lengths {
    shared: Arc<str>,
    corners: Vec<Corner>,
    #[wire(len(u8, plus = 1))]
    biased: String,
    #[wire(null = -1, len = i8)]
    nullable: Option<Vec<u16>>,
    #[wire(terminator = 0, each(null = 2))]
    names: Vec<Option<Str>>,
    #[wire(terminator = 0)]
    entries: Vec<(Str, bool)>,
    c_string: CString,
    #[wire(terminator = b"\r\n", max = 40)]
    line: Blob,
    #[wire(terminator = 0)]
    units: List<u16>,
    #[wire(terminator = 0, pad_to = 4)]
    fixed: String,
    #[wire(optional, range = 1..)]
    optional: Option<String>,
    #[wire(sized = varuint, rest, each(varuint))]
    sized: Vec<u32>,
    #[wire(when = sized.len() > 1, len(with = As<U24, Be>), lossless)]
    own: Vec<u8>,
    #[wire(key(varuint), value(be))]
    map: BTreeMap<u32, u8>,
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[wire(oneof(tag = u8))]
enum Level {
    #[default]
    #[wire(tag = 0)]
    Low,
    #[wire(tag = 1, until = 2)]
    #[wire(tag = 2, since = 2)]
    High,
    #[wire(tag = 4..)]
    Custom(u8),
}

wire_core::bitflags::bitflags! {
    #[derive(Wire, Debug)]
    #[wire(flags(u8))]
    struct Modes: u8 {
        const ON = 1;
    }
}

#[derive(Wire, Debug)]
struct High {
    #[wire(bits = 3)]
    level: Level,
    #[wire(bits = 10)]
    delta: i16,
    #[wire(bits = 3)]
    modes: Modes,
    #[wire(bits = 1, computed = extra.is_some())]
    has_extra: bool,
    #[wire(bits = 6, case(until = 2, bits = 7))]
    low: u8,
    #[wire(bits = 1, since = 2)]
    is_new: bool,
    #[wire(when = has_extra, some(bits = 8))]
    extra: Option<u8>,
}

#[derive(Wire, Debug)]
#[wire(lsb_first)]
struct Low(#[wire(bits = 3)] Level, #[wire(bits = 5)] i8);

/// It misses most damage, so that the fuzzer gets past it.
fn weak_sum(bytes: &[u8]) -> u8 {
    bytes.iter().filter(|&&byte| byte == 0xee).count() as u8
}

#[derive(Wire, Debug)]
struct Derived {
    #[wire(computed = items.len())]
    len: u8,
    #[wire(computed = size!(body))]
    size: u16,
    #[wire(checksum(with = weak_sum, over = ..=items))]
    inside: u8,
    #[wire(computed = tag!(body))]
    kind: u8,
    #[wire(count = len)]
    items: Vec<u8>,
    #[wire(size = size, oneof(from = kind))]
    body: Body,
    #[wire(checksum(with = |bytes| [weak_sum(bytes), 0]))]
    after: [u8; 2],
}

#[derive(Wire, Debug)]
#[wire(oneof(tag = u8))]
enum Body {
    #[wire(tag = 0)]
    Empty,
    #[wire(tag = 1)]
    Text(#[wire(rest)] String),
    #[wire(tag = 2)]
    Any(Box<Any>),
}

#[derive(Wire, Debug)]
#[wire(big_if = is_big)]
struct Ordered {
    is_big: bool,
    #[wire(magic(1u16))]
    width: u16,
    #[wire(len = u16, each(pass(*is_big, width % 4)))]
    rows: Vec<Row>,
    #[wire(big_if = !is_big)]
    reversed: (u8, u16),
}

#[derive(Wire, Debug)]
#[wire(context(is_big: bool, width: u16), big_if = is_big)]
struct Row(u8, #[wire(count = width)] Vec<u16>);

#[derive(Wire, Debug)]
#[wire(align = 4, validate = Self::check)]
struct Placed {
    len: u8,
    #[wire(align = 2, count = len, pad_to = 3)]
    name: Blob,
    #[wire(align = 4, size = 2, rest)]
    code: Vec<u8>,
}

impl Placed {
    fn check(&self) -> Result<(), &'static str> {
        if self.code == [9, 9] { Err("the code is reserved") } else { Ok(()) }
    }
}

#[derive(Wire, Debug)]
#[wire(oneof(tag = [u8; 2]), sized = u8)]
enum Chunk {
    #[wire(tag = b"AB")]
    Known(u8),
    #[wire(other)]
    Other([u8; 2], #[wire(rest)] Vec<u8>),
}

#[derive(Wire, Debug)]
#[wire(oneof(tag = string), ignore_case)]
enum Word {
    #[wire(tag = "a", magic("b"), magic(b"c"))]
    Known,
    #[wire(other)]
    Other(Str),
}

#[derive(Wire, Debug)]
#[wire(transparent, schema = u8::SCHEMA, crate = wire_core)]
struct Id(u8);

#[derive(Wire, Debug)]
#[wire(bound(T: Wire))]
struct Pair<T>(T, T);

/// The exact decoder is called by itself, so nothing else says where its offsets count from.
#[derive(Wire, Debug)]
#[wire(origin)]
struct Origin(Any);

#[derive(Wire, Debug)]
#[wire(decode_only)]
struct Incoming(Any);

#[derive(Wire)]
#[wire(encode_only)]
struct Outgoing<'a>(&'a Any);

/// The value of the exact decoder, after checking that the in-place one and a stream agree with it.
fn decode(config: &Config, input: &[u8]) -> Option<Any> {
    let exact = within(BUDGET, || {
        let mut reader = Reader::new(input, config);
        Origin::__decode::<Little>(&mut reader).map(|value| (value.0, reader.rest()))
    });
    let either =
        within(BUDGET, || config.decode_prefix::<Incoming>(input).map(|(value, rest)| (value.0, rest)));
    let shown = |result: &wire_core::Result<(Any, &[u8])>| match result {
        Ok((value, rest)) => Ok(format!("{value:?} {}", input.len() - rest.len())),
        Err(error) => Err((error.kind(), error.offset(), error.needed())),
    };
    assert_eq!(shown(&either), shown(&exact));

    let (mut codec, mut buffer, mut streamed) = (StreamCodec::<Any>::new(*config), BytesMut::new(), Ok(None));
    let mut pieces = input.chunks(1 + input.len() % 3);
    while let Ok(None) = streamed
        && let Some(piece) = pieces.next()
    {
        buffer.extend_from_slice(piece);
        streamed = codec.take(&mut buffer);
    }
    // Whatever the stream waits for, the end of the input must be the cause.
    let is_waiting = matches!(streamed, Ok(None));
    let streamed = if is_waiting { codec.take_last(&mut buffer) } else { streamed };
    let len = input.len() - buffer.len() - pieces.map(<[u8]>::len).sum::<usize>();
    assert_eq!(streamed.ok().flatten().map(|value| format!("{value:?} {len}")), shown(&exact).ok());

    let mut buffered = BufReader::with_capacity(1 + input.len() % 40, input);
    let read = StreamCodec::<Any>::new(*config).read_from(&mut buffered).ok().flatten();
    assert_eq!(
        read.map(|value| format!("{value:?}")),
        exact.as_ref().ok().map(|(value, _)| format!("{value:?}"))
    );
    exact.ok().map(|(value, _)| value)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let lenient = Config::new().with_version(u32::from(choice & 1) + 1);
    let limited = lenient.with_limits(Limits::new().with_heap(BUDGET).with_depth(24));
    let config = limited.with_strict(choice & 2 != 0).with_checking(choice & 4 != 0);
    drop(Inspector::of::<Any>(&config).dump(input).to_string());
    files::check_lazy(&config, input);
    files::check_borrowed(&config, input);
    let Some(value) = decode(&config, input) else { return };

    let bytes = match config.to_vec(&Outgoing(&value)) {
        Err(error) if files::cannot_be_laid_out(&error) => return,
        written => written.expect("what decodes must encode"),
    };
    let mut slice = vec![0; config.encoded_len(&value).unwrap()];
    assert_eq!((config.encode_to_slice(&value, &mut slice), &slice), (Ok(bytes.len()), &bytes));
    assert_eq!(lenient.to_vec(&lenient.decode_slice::<Any>(&bytes).unwrap()).unwrap(), bytes);

    let inspector = Inspector::of::<Any>(&lenient);
    let json = inspector.to_value(&bytes).unwrap();
    assert!(!json.to_string().contains("\"$raw\":"), "the schema doesn't explain {json}");
    match inspector.to_bytes(&json) {
        Ok(again) => assert_eq!(again, bytes, "{json}"),
        Err(error) => assert!(error.message().contains("the byte order changes"), "{json}: {error}"),
    }
});
