//! The types of the target `grammar` that use the keys for whole files.

use wire_core::{Config, Error, Lazy, Reader, Result, Wire, Writer};
use wire_fuzz::{BUDGET, within};

use super::{Any, weak_sum};

#[derive(Wire, Debug)]
pub struct Offsets {
    #[wire(temp(offset: u16 = offset!(data)), temp(size: u8 = size!(data), advisory))]
    #[wire(temp(sum: u8, checksum(with = weak_sum, over = data)))]
    #[wire(at(offset, group = 1), align = 2, size = size, rest)]
    data: Vec<u8>,
    #[wire(null = 0, pointer(u16, group = 2))]
    name: Option<std::ffi::CString>,
    #[wire(len = u8, each(pointer(i8, relative)), max = 4)]
    near: Vec<u8>,
    #[wire(align(4, origin), reserved = 1, null = 0, pointer = u16)]
    any: Option<Box<Any>>,
    #[wire(temp(last_at: u8 = offset!(last)), at = last_at, null = 0)]
    last: Option<Table>,
}

#[derive(Wire, Debug)]
#[wire(origin, magic(b"T"), align = 2)]
pub struct Table(#[wire(pointer = u8, reserved(2, after))] String);

#[derive(Wire, Debug)]
#[wire(origin(last = |all| all.len().checked_sub(3)), magic(b"E"))]
pub struct Backward(#[wire(pointer = u16)] String);

#[derive(Wire, Debug)]
#[wire(origin)]
pub struct Summed(#[wire(pointer = u8)] Sum, #[wire(pointer = u8)] String);

#[derive(Wire, Debug)]
struct Sum(#[wire(temp(sum: u8, checksum(with = weak_sum, origin)))] u8);

/// Whether a value that was read from another layout doesn't fit the one that the encoder chooses.
pub fn cannot_be_laid_out(error: &Error) -> bool {
    ["the offset ", "`offset!("].iter().any(|start| error.message().starts_with(start))
        && error.message().contains("fit")
}

fn unmask(reader: &mut Reader<'_>, count: usize, mask: u8) -> Result<Vec<u8>> {
    Ok(reader.read_bytes(count)?.iter().map(|byte| byte ^ mask).collect())
}

fn mask(bytes: &[u8], writer: &mut Writer<'_>, _: usize, mask: u8) -> Result<()> {
    bytes.iter().try_for_each(|byte| writer.write(&(byte ^ mask)))
}

#[derive(Wire, Debug)]
pub struct Functions {
    scale: u8,
    #[wire(with(read = unmask, write = mask, like = [u8; 3]), count = 3, pass(*scale))]
    masked: Vec<u8>,
    #[wire(via(u8, read = |level| level * scale, write = |level| level.checked_div(*scale).unwrap_or(0)))]
    level: u8,
    whole: Halves,
    #[wire(until = |byte| *byte < 0x80, max = 9)]
    plain: Vec<u8>,
    #[wire(until = { let mut sum = 0_u8; move |byte| { sum += byte; sum >= *scale } })]
    summed: Vec<u8>,
    lens: Vec<u8>,
    #[wire(count = lens.len(), each(pass(lens, index!())))]
    words: Vec<Word>,
}

#[derive(Wire, Debug)]
#[wire(via(u8, read = |both| Self(both >> 4, both & 15), write = |it| it.0 << 4 | it.1))]
struct Halves(u8, u8);

#[derive(Wire, Debug)]
#[wire(context(lens: &[u8], index: usize))]
struct Word(#[wire(count = lens.get(*index))] String);

#[derive(Wire, Debug)]
#[wire(be)]
pub struct Spelled {
    #[wire(as = utf16, len = u8)]
    text: String,
    #[wire(as(octal, digits = 3), terminator = 0, pad_to = 5)]
    mode: u16,
    #[wire(as(upper_hex, digits = 2))]
    byte: u8,
    #[wire(as = decimal, terminator = b"\n")]
    signed: i64,
    #[wire(as = utf16le, terminator = 0, reserved = 1)]
    terminated: String,
}

#[derive(Wire, Debug)]
#[wire(oneof(in_turn), context(is_open: bool = true))]
pub enum Turn {
    #[wire(magic(b"AB"), when = *is_open)]
    Pair(u8),
    #[wire(since = 2)]
    Small(#[wire(bits = 1, range = ..1)] u8, #[wire(bits = 7)] u8),
    #[wire(magic(0x80u8))]
    Nested(#[wire(pass(!is_open))] Box<Turn>),
    Byte(#[wire(range = 0x81..)] u8),
    #[wire(magic(0x80u8))]
    Alone,
}

#[derive(Wire, Debug)]
#[wire(bits)]
struct Pixel(#[wire(bits = 2)] u8, #[wire(bits = 1)] bool);

#[derive(Wire, Debug)]
#[wire(oneof(tag = u8), bits)]
enum Code {
    #[wire(tag = 0)]
    Empty,
    #[wire(tag = 1)]
    Wide(#[wire(bits = 10, le)] u16),
    #[wire(other)]
    Other(u8, #[wire(bits)] Pixel),
}

#[derive(Wire, Debug)]
#[wire(bits)]
pub struct Run {
    #[wire(reserved(bits = 1), bits)]
    first: Pixel,
    #[wire(temp(count: u8 = pixels.len(), bits = 3), count = count, each(bits))]
    pixels: Vec<Pixel>,
    #[wire(each(bits = 2))]
    codes: [Code; 2],
}

#[derive(Wire, Clone, Debug)]
struct Shelf<'a>(#[wire(len = u8, max = 4, each(pointer = u16))] Vec<Lazy<'a, Shelf<'a>>>);

/// Reads the input as targets that are left unread. The encoder must come to an end on any of them.
pub fn check_lazy(config: &Config, input: &[u8]) {
    let Ok(shelf) = within(BUDGET, || config.decode_slice::<Shelf<'_>>(input)) else { return };
    let Ok(bytes) = config.to_vec(&shelf) else { return };
    assert!(shelf.0.iter().all(|target| target.read().is_ok()));
    assert_eq!(config.to_vec(&config.decode_slice::<Shelf<'_>>(&bytes).unwrap()).unwrap(), bytes);
}

#[derive(Wire, Debug)]
struct Borrowed<'a>(#[wire(until = |byte| *byte < 0x80, max = 9)] &'a [u8], #[wire(rest)] &'a [u8]);

#[derive(Wire, Debug)]
struct Copied<'a>(#[wire(until = |byte| *byte < 0x80, max = 9)] Vec<u8>, #[wire(rest)] &'a [u8]);

/// Bytes that end at a condition are the same whether they are borrowed or copied.
pub fn check_borrowed(config: &Config, input: &[u8]) {
    let borrowed = config.decode_slice::<Borrowed<'_>>(input).map(|it| (it.0.to_vec(), it.1));
    let copied = config.decode_slice::<Copied<'_>>(input).map(|it| (it.0, it.1));
    assert_eq!(borrowed.map_err(|error| error.kind()), copied.map_err(|error| error.kind()));
}
