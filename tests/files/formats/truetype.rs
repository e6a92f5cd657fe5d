//! TrueType: a directory of tables, sorted by tag.
//!
//! The glyphs in `glyf` are found through the offsets in `loca`, whose width is given in `head`. So the directory is
//! cut at `glyf` and at `loca`, and the encoder works `loca` out from the glyphs.

use wire_core::{Result, Wire, encoded_len};

#[derive(Wire, Debug, PartialEq)]
#[wire(be, cascade, origin(rest), align = 4)]
pub struct Font<'a> {
    pub version: u32,
    #[wire(temp(count: u16 = before.len() + between.len() + after.len() + 2))]
    #[wire(temp(search: Search = Search::of(*count, 16), advisory))]
    #[wire(terminator = b"glyf", each(pass(0)))]
    pub before: Vec<Table<'a>>,
    #[wire(temp(sum: u32, checksum(with = sum_of, over = glyphs), advisory))]
    #[wire(temp(offset: u32 = offset!(glyphs)), temp(size: u32 = size!(glyphs)))]
    #[wire(terminator = b"loca", each(pass(0)))]
    pub between: Vec<Table<'a>>,
    #[wire(temp(loca: Loca = Loca::of(glyphs)?, pass(has_long_offsets(between)), advisory))]
    #[wire(count = usize::from(*count) - before.len() - between.len() - 2, each(pass(loca.glyph_count())))]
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

#[derive(Wire, Debug, PartialEq)]
#[wire(context(glyph_count: usize))]
pub struct Table<'a> {
    #[wire(temp(tag: [u8; 4] = tag!(body)), temp(sum: u32, checksum(with = sum_of, over = body), advisory))]
    #[wire(temp(offset: u32 = offset!(body)), temp(size: u32 = size!(body)))]
    #[wire(at = offset, align = 4, size = size, oneof(from = tag), pass(*glyph_count))]
    pub body: Body<'a>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = [u8; 4]), context(glyph_count: usize))]
pub enum Body<'a> {
    #[wire(tag = b"cmap")]
    Characters(Characters<'a>),
    #[wire(tag = b"head")]
    Head(Head),
    #[wire(tag = b"maxp")]
    Limits {
        version: u32,
        #[wire(temp(count: u16 = *glyph_count, advisory), rest)]
        limits: &'a [u8],
    },
    #[wire(tag = b"name")]
    Names(Names<'a>),
    #[wire(other)]
    Other([u8; 4], #[wire(rest)] &'a [u8]),
}

#[derive(Wire, Debug, PartialEq)]
pub struct Head {
    pub version: u32,
    pub revision: u32,
    // The reserved bytes are a checksum of the whole file, which is written as zeros.
    #[wire(reserved = 4, magic(0x5f0f_3cf5_u32))]
    pub flags: u16,
    pub units_per_em: u16,
    pub created: i64,
    pub modified: i64,
    pub bounds: [i16; 4],
    pub style: u16,
    pub smallest_size: u16,
    pub direction: i16,
    /// Short offsets reach 128 KiB of glyphs.
    #[wire(as = u16)]
    pub has_long_offsets: bool,
    #[wire(rest)]
    pub glyph_format: Vec<u8>,
}

fn has_long_offsets(tables: &[Table<'_>]) -> bool {
    tables.iter().any(|table| matches!(table.body, Body::Head(Head { has_long_offsets: true, .. })))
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
    Segments {
        language: u16,
        #[wire(temp(doubled: u16 = 2 * ends.len()), temp(search: Search = Search::of(doubled / 2, 2), advisory))]
        #[wire(count = doubled / 2)]
        ends: Vec<u16>,
        #[wire(reserved = 2, count = ends.len())]
        starts: Vec<u16>,
        #[wire(count = ends.len())]
        deltas: Vec<i16>,
        /// How many bytes after each of these its segment's `glyphs` start, or 0 if the delta is enough.
        #[wire(count = ends.len())]
        distances: Vec<u16>,
        #[wire(rest)]
        glyphs: Vec<u16>,
    },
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
    #[wire(via(Offsets, read = Offsets::into_bytes, try_write = |offsets| Offsets::of(offsets, *is_long)))]
    offsets: Vec<u32>,
}

impl Loca {
    /// The offset of each glyph, which is even, and that of the end of the last.
    fn of(glyphs: &Glyphs<'_>) -> Result<Self> {
        let mut offsets = vec![0];
        let mut end = 0;
        for slot in &glyphs.0 {
            end += slot.glyph.as_ref().map_or(Ok(0), encoded_len)?.next_multiple_of(2);
            offsets.push(end.try_into().unwrap_or(u32::MAX));
        }
        Ok(Self { offsets })
    }

    fn glyph_count(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }
}

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Offsets {
    #[wire(tag = 0)]
    Halves(#[wire(rest)] Vec<u16>),
    #[wire(tag = 1)]
    Long(#[wire(rest)] Vec<u32>),
}

impl Offsets {
    fn of(offsets: &[u32], is_long: bool) -> Result<Self, &'static str> {
        if is_long {
            return Ok(Self::Long(offsets.into()));
        }
        let halves: Result<_, _> = offsets.iter().map(|offset| u16::try_from(offset / 2)).collect();
        halves.map(Self::Halves).or(Err("the glyphs need `has_long_offsets`"))
    }

    fn into_bytes(self) -> Vec<u32> {
        match self {
            Self::Halves(halves) => halves.into_iter().map(|half| 2 * u32::from(half)).collect(),
            Self::Long(offsets) => offsets,
        }
    }
}

#[derive(Wire, Debug, PartialEq)]
#[wire(origin(rest), align = 2, context(offsets: &[u32]))]
pub struct Glyphs<'a>(
    #[wire(count = offsets.len() - 1, each(pass(offsets[index!()], offsets[index!() + 1])))] pub Vec<Slot<'a>>,
);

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
        /// The number of each contour's last point.
        #[wire(count = contours)]
        ends: Vec<u16>,
        #[wire(len = u16)]
        instructions: &'a [u8],
        #[wire(when = !ends.is_empty())]
        #[wire(until = {
            let mut left = ends.last().map_or(0, |last| usize::from(*last) + 1);
            move |run| { left = left.saturating_sub(run.points()); left == 0 }
        })]
        runs: Vec<Run>,
        /// The step to each point, in as many bytes as its run says.
        #[wire(count = runs.iter().map(|run| run.size(0)).sum::<usize>())]
        x: &'a [u8],
        #[wire(count = runs.iter().map(|run| run.size(1)).sum::<usize>())]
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
        if let Self::Simple { ends, .. } = self { ends.len().cast_signed() } else { -1 }
    }
}

/// Points that have the same flags.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub flags: u8,
    #[wire(when = flags & 8 != 0)]
    pub repeats: u8,
}

impl Run {
    fn points(&self) -> usize {
        1 + usize::from(self.repeats)
    }

    /// The bytes that its steps take along an axis. One flag makes a step short, and another leaves a long one out.
    pub fn size(&self, axis: u8) -> usize {
        const BY_FLAGS: [u8; 19] = [2, 2, 1, 1, 2, 2, 1, 1, 2, 2, 1, 1, 2, 2, 1, 1, 0, 0, 1];
        self.points() * usize::from(BY_FLAGS[usize::from(self.flags >> axis & 0b1_0010)])
    }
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
