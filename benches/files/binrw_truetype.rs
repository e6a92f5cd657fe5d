//! TrueType in binrw, as far as the sample needs it. It doesn't write offsets, so a function lays the font out.

use std::io::{Cursor, SeekFrom};

use binrw::helpers::until;
use binrw::{BinRead, BinResult, BinWrite, FilePtr32, binread, binrw};

use super::truetype::{Points, adjustment_of, steps_size, sum_of};

type Output<'a> = Cursor<&'a mut Vec<u8>>;

/// Other tables stay in the input, since binrw cannot borrow them.
#[binread]
#[br(big)]
pub struct Font {
    version: u32,
    #[br(temp)]
    count: u16,
    search: [u16; 3],
    #[br(count = count)]
    tables: Vec<Table>,
    #[br(seek_before = find(&tables, b"head").start())]
    head: Head,
    #[br(temp, seek_before = find(&tables, b"loca").start())]
    #[br(parse_with = offsets, args(find(&tables, b"loca").size as usize, head.long_offsets != 0))]
    loca: Vec<u32>,
    #[br(parse_with = glyphs, args(find(&tables, b"glyf").offset, &loca))]
    glyphs: Vec<Option<Glyph>>,
    #[br(seek_before = find(&tables, b"name").start(), args(find(&tables, b"name").offset))]
    names: Names,
    #[br(seek_before = find(&tables, b"cmap").start(), args(find(&tables, b"cmap").offset))]
    characters: Characters,
}

#[derive(BinRead, BinWrite)]
struct Table {
    tag: [u8; 4],
    sum: u32,
    offset: u32,
    size: u32,
}

impl Table {
    fn start(&self) -> SeekFrom {
        SeekFrom::Start(self.offset.into())
    }
}

fn find<'a>(tables: &'a [Table], tag: &[u8; 4]) -> &'a Table {
    tables.iter().find(|table| table.tag == *tag).unwrap()
}

#[derive(BinRead, BinWrite)]
struct Head {
    version: u32,
    #[brw(pad_after = 4)]
    revision: u32,
    #[brw(magic = 0x5f0f_3cf5_u32)]
    flags: u16,
    units_per_em: u16,
    times: [i64; 2],
    bounds: [i16; 4],
    style: u16,
    smallest_size: u16,
    direction: i16,
    long_offsets: u16,
    glyph_format: u16,
}

#[binread]
#[br(magic = 0u16, import(start: u32))]
struct Names {
    #[br(temp)]
    count: u16,
    #[br(temp)]
    strings_at: u16,
    #[br(args { count: count.into(), inner: (u64::from(start) + u64::from(strings_at),) })]
    names: Vec<Name>,
}

#[binread]
#[br(import(strings_at: u64))]
struct Name {
    /// The platform, the encoding, the language and what it is the name of.
    ids: [u16; 4],
    #[br(temp)]
    size: u16,
    #[br(temp)]
    offset: u16,
    #[br(seek_before = SeekFrom::Start(strings_at + u64::from(offset)), restore_position, args(ids[0], size))]
    text: Text,
}

#[derive(BinRead)]
#[br(import(platform: u16, size: u16), return_unexpected_error)]
enum Text {
    #[br(pre_assert(matches!(platform, 0 | 3)))]
    Unicode(#[br(count = size / 2, try_map = |units: Vec<u16>| String::from_utf16(&units))] String),
    Other(#[br(count = size)] Vec<u8>),
}

#[binread]
#[br(magic = 0u16, import(start: u32))]
struct Characters {
    #[br(temp)]
    count: u16,
    #[br(args { count: count.into(), inner: (start,) })]
    encodings: Vec<Encoding>,
}

#[derive(BinRead)]
#[br(import(start: u32))]
struct Encoding {
    ids: [u16; 2],
    #[br(parse_with = FilePtr32::parse, offset = start.into())]
    map: Map,
}

#[binrw]
#[br(return_unexpected_error)]
enum Map {
    #[brw(magic = 4u16)]
    Segments {
        size: u16,
        language: u16,
        doubled: u16,
        search: [u16; 3],
        #[br(count = doubled / 2)]
        ends: Vec<u16>,
        #[brw(pad_before = 2)]
        #[br(count = doubled / 2)]
        starts: Vec<u16>,
        #[br(count = doubled / 2)]
        deltas: Vec<i16>,
        #[br(count = doubled / 2)]
        distances: Vec<u16>,
        #[br(count = (size - 16 - 4 * doubled) / 2)]
        glyphs: Vec<u16>,
    },
    #[brw(magic = 0x000c_0000_u32)]
    Groups {
        size: u32,
        language: u32,
        count: u32,
        #[br(count = count)]
        groups: Vec<(u32, u32, u32)>,
    },
}

#[binrw::parser(reader)]
fn offsets(size: usize, is_long: bool) -> BinResult<Vec<u32>> {
    if is_long {
        return Vec::read_be_args(reader, binrw::args! { count: size / 4 });
    }
    let halves = Vec::<u16>::read_be_args(reader, binrw::args! { count: size / 2 })?;
    Ok(halves.into_iter().map(|half| 2 * u32::from(half)).collect())
}

#[binrw::parser(reader)]
fn glyphs(start: u32, offsets: &[u32]) -> BinResult<Vec<Option<Glyph>>> {
    let mut glyphs = Vec::with_capacity(offsets.len());
    for pair in offsets.windows(2) {
        reader.seek(SeekFrom::Start(u64::from(start) + u64::from(pair[0])))?;
        glyphs.push((pair[0] < pair[1]).then(|| Glyph::read_be(reader)).transpose()?);
    }
    Ok(glyphs)
}

#[derive(BinRead, BinWrite)]
struct Glyph {
    contours: i16,
    bounds: [i16; 4],
    #[br(args(contours))]
    outline: Outline,
}

#[binrw]
#[br(import(contours: i16), return_unexpected_error)]
enum Outline {
    #[br(pre_assert(contours > 0))]
    Simple {
        #[br(count = 2 * contours)]
        ends: Vec<u8>,
        #[bw(try_calc = instructions.len().try_into())]
        len: u16,
        #[br(count = len)]
        instructions: Vec<u8>,
        #[br(parse_with = flags, args(&ends))]
        flags: Vec<u8>,
        #[br(count = steps_size(&flags, 0))]
        x: Vec<u8>,
        #[br(count = steps_size(&flags, 1))]
        y: Vec<u8>,
    },
    Composite(#[br(parse_with = until(|part: &Part| part.flags & 0x20 == 0))] Vec<Part>),
}

#[binrw::parser(reader)]
fn flags(ends: &[u8]) -> BinResult<Vec<u8>> {
    let (mut flags, mut points) = (Vec::new(), Points::of(ends));
    loop {
        let byte = u8::read(reader)?;
        flags.push(byte);
        if points.end_with(byte) {
            return Ok(flags);
        }
    }
}

#[derive(BinRead, BinWrite)]
struct Part {
    flags: u16,
    glyph: u16,
    #[br(count = if flags & 1 == 0 { 2 } else { 4 })]
    steps: Vec<u8>,
    #[br(count = 2 * (flags >> 3 & 1) + 4 * (flags >> 6 & 1) + 8 * (flags >> 7 & 1))]
    scale: Vec<u8>,
}

pub fn read(bytes: &[u8]) -> BinResult<Font> {
    Font::read(&mut Cursor::new(bytes))
}

/// Other tables are copied from the `source` that the font was read from.
pub fn write(font: &Font, source: &[u8], out: &mut Output<'_>) -> BinResult<()> {
    let (mut glyf, mut loca) = (Cursor::new(Vec::new()), vec![0]);
    for glyph in &font.glyphs {
        glyph.write_be(&mut glyf)?;
        [0_u8][..glyf.position() as usize % 2].write(&mut glyf)?;
        loca.push(glyf.position() as u32);
    }
    let mut tables = Vec::new();
    out.set_position(12 + 16 * font.tables.len() as u64);
    let others = font.tables.iter().filter(|table| table.tag != *b"glyf");
    for &Table { tag, offset, size, .. } in others.chain([find(&font.tables, b"glyf")]) {
        let start = out.position() as usize;
        match &tag {
            b"cmap" => write_characters(&font.characters.encodings, out),
            b"glyf" => glyf.get_ref().write(out),
            b"head" => font.head.write_be(out),
            b"loca" if font.head.long_offsets != 0 => loca.write_be(out),
            b"loca" => loca.iter().try_for_each(|offset| ((offset / 2) as u16).write_be(out)),
            b"name" => write_names(&font.names.names, out),
            _ => source[offset as usize..][..size as usize].write(out),
        }?;
        let table = &out.get_ref()[start..];
        tables.push(Table { tag, sum: sum_of(table), offset: start as u32, size: table.len() as u32 });
        [0_u8; 3][..table.len().wrapping_neg() % 4].write(out)?;
    }
    tables.sort_by_key(|table| table.tag);
    out.set_position(0);
    (font.version, tables.len() as u16, font.search, &tables).write_be(out)?;
    out.set_position(u64::from(find(&tables, b"head").offset) + 8);
    adjustment_of(out.get_ref()).write_be(out)
}

fn write_names(names: &[Name], out: &mut Output<'_>) -> BinResult<()> {
    let (count, mut strings) = (names.len() as u16, Vec::new());
    [0, count, 6 + 12 * count].write_be(out)?;
    for name in names {
        let start = strings.len();
        match &name.text {
            Text::Unicode(text) => strings.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Text::Other(bytes) => strings.extend(bytes),
        }
        (name.ids, (strings.len() - start) as u16, start as u16).write_be(out)?;
    }
    strings.write(out)
}

fn write_characters(encodings: &[Encoding], out: &mut Output<'_>) -> BinResult<()> {
    let (count, mut maps) = (encodings.len() as u16, Cursor::new(Vec::new()));
    [0, count].write_be(out)?;
    for encoding in encodings {
        (encoding.ids, 4 + 8 * u32::from(count) + maps.position() as u32).write_be(out)?;
        encoding.map.write_be(&mut maps)?;
    }
    maps.get_ref().write(out)
}
