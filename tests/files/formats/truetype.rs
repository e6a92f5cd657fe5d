//! TrueType: a directory of tables, sorted by tag.
//!
//! The glyphs in `glyf` are found through the offsets in `loca`, whose width is given in `head`. So the directory is
//! cut at `glyf` and at `loca`, and the encoder works `loca` out from the glyphs.

use wire_core::{Result, Wire, encoded_len};

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(in_turn))]
pub enum File<'a> {
    Font(Font<'a>),
    Tables(Tables<'a>),
}

/// A font with no `glyf`. Its glyphs are bitmaps or PostScript outlines, which stay bytes.
#[derive(Wire, Debug, PartialEq)]
#[wire(be, cascade, origin(rest), align = 4)]
pub struct Tables<'a> {
    pub version: u32,
    #[wire(temp(count: u16 = tables.len()), temp(search: Search = Search::of(*count, 16), advisory))]
    #[wire(count = count, each(pass(0, 0)))]
    #[wire(rule = !tables.iter().any(|table| matches!(table.body, Body::Other([b'g', b'l', b'y', b'f'], _))))]
    pub tables: Vec<Table<'a>>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, cascade, origin(rest), align = 4)]
pub struct Font<'a> {
    pub version: u32,
    #[wire(temp(count: u16 = before.len() + between.len() + after.len() + 2))]
    #[wire(temp(search: Search = Search::of(*count, 16), advisory))]
    #[wire(terminator = b"glyf", each(pass(0, 0)))]
    pub before: Vec<Table<'a>>,
    #[wire(temp(sum: u32, checksum(with = sum_of, over = glyphs), advisory))]
    #[wire(temp(offset: u32 = offset!(glyphs)), temp(size: u32 = glyphs.size()?, advisory))]
    #[wire(terminator = b"loca", each(pass(*size, 0)))]
    pub between: Vec<Table<'a>>,
    #[wire(temp(loca: Loca = Loca::of(glyphs, is_long(between, *size))?, pass(is_long(between, *size)), advisory))]
    #[wire(count = usize::from(*count) - before.len() - between.len() - 2)]
    #[wire(each(pass(*size, loca.offsets.glyph_count())))]
    pub after: Vec<Table<'a>>,
    #[wire(at = offset, align = 4, size = size, pass(&loca.offsets))]
    pub glyphs: Glyphs<'a>,
}

/// What a binary search starts from, in a list of items of one size.
#[derive(Wire, Clone, Debug, PartialEq)]
struct Search {
    range: u16,
    steps: u16,
    remainder: u16,
}

impl Search {
    fn of(count: u16, size: u16) -> Self {
        let steps = count.checked_ilog2().unwrap_or(0) as u16;
        let range = size << steps;
        Self { range, steps, remainder: count.wrapping_mul(size).wrapping_sub(range) }
    }
}

/// The sum of a table's numbers of four bytes, with zeros to fill the last.
pub fn sum_of(table: &[u8]) -> u32 {
    let (words, rest) = table.as_chunks();
    let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    words.iter().chain([&last]).fold(0, |sum, word| sum.wrapping_add(u32::from_be_bytes(*word)))
}

/// The sum of `head` leaves out the checksum of the whole font, which lies in it.
pub fn sum_of_table(tag: [u8; 4], table: &[u8]) -> u32 {
    sum_of(table).wrapping_sub(table.get(8..12).filter(|_| tag == *b"head").map_or(0, sum_of))
}

/// What makes the sum of a whole font come to a fixed number.
pub fn adjustment_of(font: &[u8]) -> u32 {
    0xb1b0_afba_u32.wrapping_sub(sum_of(font))
}

#[derive(Wire, Debug, PartialEq)]
#[wire(context(glyph_bytes: u32, glyph_count: usize))]
pub struct Table<'a> {
    #[wire(temp(tag: [u8; 4] = tag!(body)))]
    #[wire(temp(sum: u32, checksum(with = |table| sum_of_table(*tag, table), over = body), advisory))]
    #[wire(temp(offset: u32 = offset!(body)), temp(size: u32 = size!(body)))]
    #[wire(at = offset, align = 4, size = size, oneof(from = tag), pass(*glyph_bytes, *glyph_count))]
    pub body: Body<'a>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = [u8; 4]), context(glyph_bytes: u32, glyph_count: usize))]
pub enum Body<'a> {
    #[wire(tag = b"cmap")]
    Characters(Characters<'a>),
    #[wire(tag = b"head")]
    Head(#[wire(pass(*glyph_bytes))] Head),
    #[wire(tag = b"maxp")]
    Limits {
        version: u32,
        /// In a font with no `glyf`, these start with the number of glyphs.
        #[wire(temp(count: u16 = *glyph_count, when = *glyph_count > 0, advisory), rest)]
        limits: &'a [u8],
    },
    #[wire(tag = b"name")]
    Names(Names<'a>),
    #[wire(other)]
    Other([u8; 4], #[wire(rest)] &'a [u8]),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(context(glyph_bytes: u32))]
pub struct Head {
    pub version: u32,
    pub revision: u32,
    #[wire(temp(adjustment: u32, checksum(with = adjustment_of, origin), advisory), magic(0x5f0f_3cf5_u32))]
    pub flags: u16,
    pub units_per_em: u16,
    pub created: i64,
    pub modified: i64,
    pub bounds: [i16; 4],
    pub style: u16,
    pub smallest_size: u16,
    pub direction: i16,
    /// Long offsets are also written wherever short ones wouldn't reach.
    #[wire(temp(is_long: bool = *has_long_offsets || *glyph_bytes > SHORT_REACH, as = u16))]
    #[wire(skip, default = *is_long)]
    pub has_long_offsets: bool,
    #[wire(rest)]
    pub glyph_format: Vec<u8>,
}

const SHORT_REACH: u32 = 2 * u16::MAX as u32;

fn is_long(tables: &[Table<'_>], glyph_bytes: u32) -> bool {
    let asks_for_long =
        |table: &Table<'_>| matches!(table.body, Body::Head(Head { has_long_offsets: true, .. }));
    glyph_bytes > SHORT_REACH || tables.iter().any(asks_for_long)
}

#[derive(Wire, Debug, PartialEq)]
#[wire(origin(rest), magic(0u16))]
pub struct Names<'a> {
    #[wire(temp(count: u16 = names.len()), temp(strings_at: u16 = 6 + 12 * names.len(), advisory))]
    #[wire(count = count, each(pass(usize::from(*strings_at))))]
    pub names: Vec<Name<'a>>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(context(strings_at: usize))]
pub struct Name<'a> {
    #[wire(temp(platform: u16 = tag!(text)))]
    pub encoding: u16,
    pub language: u16,
    /// What it is the name of: 1 is the family, and 2 the style.
    pub id: u16,
    #[wire(temp(size: u16 = size!(text)), temp(offset: u16 = offset!(text) - strings_at))]
    #[wire(at = strings_at + usize::from(*offset), size = size, oneof(from = platform))]
    pub text: Text<'a>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u16))]
pub enum Text<'a> {
    #[wire(tag = 0)]
    Unicode(#[wire(as = utf16, rest)] String),
    #[wire(tag = 3)]
    Windows(#[wire(as = utf16, rest)] String),
    #[wire(other)]
    Other(u16, #[wire(rest)] &'a [u8]),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(origin(rest), magic(0u16))]
pub struct Characters<'a>(#[wire(len = u16)] pub Vec<Encoding<'a>>);

#[derive(Wire, Debug, PartialEq)]
pub struct Encoding<'a> {
    pub platform: u16,
    pub id: u16,
    #[wire(pointer = u32)]
    pub map: Map<'a>,
}

/// Which glyph each character has.
#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u16))]
pub enum Map<'a> {
    #[wire(tag = 4, sized(u16, plus = 4))]
    Segments(Segments),
    #[wire(tag = 6, sized(u16, plus = 4))]
    Run {
        language: u16,
        first: u16,
        #[wire(len = u16)]
        glyphs: Vec<u16>,
    },
    #[wire(tag = 12..=13, magic(0u16), sized(u32, plus = 8))]
    Groups {
        format: u16,
        language: u32,
        #[wire(len = u32)]
        groups: Vec<Group>,
    },
    #[wire(tag = 14, sized(u32, plus = 6))]
    Variations(#[wire(rest)] &'a [u8]),
    #[wire(tag = 0 | 2, sized(u16, plus = 4))]
    Legacy(u16, #[wire(rest)] &'a [u8]),
}

/// Runs of characters, each from one of the `starts` to one of the `ends`.
#[derive(Wire, Debug, PartialEq)]
#[wire(origin(rest))]
pub struct Segments {
    pub language: u16,
    #[wire(temp(doubled: u16 = 2 * ends.len()), temp(search: Search = Search::of(doubled / 2, 2), advisory))]
    #[wire(count = doubled / 2)]
    pub ends: Vec<u16>,
    #[wire(reserved = 2, count = ends.len())]
    pub starts: Vec<u16>,
    #[wire(count = ends.len())]
    pub deltas: Vec<i16>,
    /// A run has none if its delta is enough.
    #[wire(count = ends.len(), each(null = 0, pointer(u16, relative), pass(starts[index!()], ends[index!()])))]
    pub glyphs: Vec<Option<GlyphRun>>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(context(start: u16, end: u16))]
pub struct GlyphRun(#[wire(count = usize::from(end - start) + 1)] pub Vec<u16>);

#[derive(Wire, Debug, PartialEq)]
pub struct Group {
    pub first: u32,
    pub last: u32,
    pub glyph: u32,
}

/// The entry of `loca` in the directory, after its tag.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(context(is_long: bool))]
struct Loca {
    #[wire(temp(sum: u32, checksum(with = sum_of, over = offsets), advisory))]
    #[wire(temp(offset: u32 = offset!(offsets)), temp(size: u32 = size!(offsets)))]
    #[wire(at = offset, align = 4, size = size, oneof(from = is_long))]
    offsets: Offsets,
}

impl Loca {
    fn of(glyphs: &Glyphs<'_>, is_long: bool) -> Result<Self> {
        let offsets = glyphs.offsets()?.into_iter();
        let offsets = match is_long {
            true => Offsets::Long(offsets.map(|offset| offset as u32).collect()),
            false => Offsets::Halves(offsets.map(|offset| (offset / 2) as u16).collect()),
        };
        Ok(Self { offsets })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
pub enum Offsets {
    #[wire(tag = 0)]
    Halves(#[wire(rest)] Vec<u16>),
    #[wire(tag = 1)]
    Long(#[wire(rest)] Vec<u32>),
}

impl Offsets {
    fn glyph_count(&self) -> usize {
        match self {
            Self::Halves(halves) => halves.len().saturating_sub(1),
            Self::Long(offsets) => offsets.len().saturating_sub(1),
        }
    }

    fn get(&self, index: usize) -> u32 {
        match self {
            Self::Halves(halves) => 2 * u32::from(halves[index]),
            Self::Long(offsets) => offsets[index],
        }
    }
}

#[derive(Wire, Debug, PartialEq)]
#[wire(origin(rest), align = 2, context(offsets: &Offsets))]
pub struct Glyphs<'a>(
    #[wire(count = offsets.glyph_count(), each(pass(offsets.get(index!()), offsets.get(index!() + 1))))]
    pub  Vec<Slot<'a>>,
);

impl Glyphs<'_> {
    /// The offset of each glyph, which is even, and that of the end of the last.
    fn offsets(&self) -> Result<Vec<usize>> {
        let mut offsets = vec![0];
        let mut end = 0;
        for slot in &self.0 {
            end += slot.glyph.as_ref().map_or(Ok(0), encoded_len)?.next_multiple_of(2);
            offsets.push(end);
        }
        Ok(offsets)
    }

    fn size(&self) -> Result<usize> {
        Ok(self.offsets()?.pop().unwrap_or(0))
    }
}

/// A glyph with no outline, such as a space, has no bytes.
#[derive(Wire, Debug, PartialEq)]
#[wire(context(start: u32, end: u32))]
pub struct Slot<'a> {
    #[wire(when = start < end, some, at = start)]
    pub glyph: Option<Glyph<'a>>,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Glyph<'a> {
    #[wire(temp(contours: i16 = outline.contours(), advisory))]
    pub bounds: [i16; 4],
    #[wire(oneof(from = *contours < 0), pass(*contours))]
    pub outline: Outline<'a>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8), context(contours: i16))]
pub enum Outline<'a> {
    #[wire(tag = 0)]
    Simple {
        /// The number of each contour's last point, in two bytes.
        #[wire(count = 2 * i32::from(*contours))]
        ends: &'a [u8],
        #[wire(len = u16)]
        instructions: &'a [u8],
        #[wire(when = !ends.is_empty())]
        #[wire(until = { let mut points = Points::of(ends); move |byte| points.end_with(*byte) })]
        flags: &'a [u8],
        /// The step to each point, in as many bytes as its flags say.
        #[wire(count = steps_size(flags, 0))]
        x: &'a [u8],
        #[wire(count = steps_size(flags, 1))]
        y: &'a [u8],
    },
    #[wire(tag = 1)]
    Composite {
        #[wire(until = |part| part.flags & MORE_PARTS == 0)]
        parts: Vec<Part<'a>>,
        #[wire(when = parts.iter().any(|part| part.flags & HAS_INSTRUCTIONS != 0), len = u16)]
        instructions: &'a [u8],
    },
}

impl Outline<'_> {
    fn contours(&self) -> isize {
        if let Self::Simple { ends, .. } = self { ends.len().cast_signed() / 2 } else { -1 }
    }
}

/// After a point's flags with this bit comes the number of further points that have the same.
pub const REPEATS: u8 = 8;

/// The points of a glyph whose flags are still to come.
pub struct Points {
    left: usize,
    is_number_next: bool,
}

impl Points {
    pub fn of(ends: &[u8]) -> Self {
        let left = ends.last_chunk().map_or(0, |last| usize::from(u16::from_be_bytes(*last)) + 1);
        Self { left, is_number_next: false }
    }

    /// Takes the next byte of the flags, and tells whether it is the last.
    pub fn end_with(&mut self, byte: u8) -> bool {
        self.left = self.left.saturating_sub(if self.is_number_next { byte.into() } else { 1 });
        self.is_number_next = !self.is_number_next && byte & REPEATS != 0;
        self.left == 0 && !self.is_number_next
    }
}

/// The bytes that the steps take along an axis. One flag makes a step short, and another leaves a long one out.
pub fn steps_size(flags: &[u8], axis: u8) -> usize {
    const BY_FLAGS: [u8; 19] = [2, 2, 1, 1, 2, 2, 1, 1, 2, 2, 1, 1, 2, 2, 1, 1, 0, 0, 1];
    let (mut bytes, mut total) = (flags.iter().copied(), 0);
    while let Some(flags) = bytes.next() {
        let size = usize::from(BY_FLAGS[usize::from(flags >> axis & 0b1_0010)]);
        total += size;
        if flags & REPEATS != 0 {
            total += size * usize::from(bytes.next().unwrap_or(0));
        }
    }
    total
}

const LONG_STEPS: u16 = 1;
const MORE_PARTS: u16 = 1 << 5;
const HAS_INSTRUCTIONS: u16 = 1 << 8;

/// Another glyph, moved and scaled.
#[derive(Wire, Debug, PartialEq)]
pub struct Part<'a> {
    pub flags: u16,
    pub glyph: u16,
    #[wire(count = if flags & LONG_STEPS == 0 { 2 } else { 4 })]
    pub steps: &'a [u8],
    /// A flag each says that there are one, two or four numbers of two bytes.
    #[wire(count = 2 * (flags >> 3 & 1) + 4 * (flags >> 6 & 1) + 8 * (flags >> 7 & 1))]
    pub scale: &'a [u8],
}
