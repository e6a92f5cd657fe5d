//! TIFF: a chain of pages in either byte order, each a list of entries that is sorted by tag.
//!
//! BigTIFF, lists of free space and the obsolete tables of JPEG aren't described, and are refused. A private tag is taken
//! for plain data, since only its owner knows whether it holds offsets.

use std::fmt::Debug;

use wire_core::Wire;

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(origin(rest), big_if = *order == Order::Big, cascade)]
pub struct Tiff<'a> {
    pub order: Order,
    #[wire(magic(42u16), pointer = u32, align = 2)]
    pub first: Page<'a>,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(oneof(tag = [u8; 2]))]
pub enum Order {
    #[wire(tag = b"II")]
    Little,
    #[wire(tag = b"MM")]
    Big,
}

#[derive(Wire, Clone, Debug, PartialEq)]
pub struct Page<'a> {
    #[wire(temp(count: u16 = size!(image) / 12), size = 12 * usize::from(*count))]
    pub image: Image<'a>,
    #[wire(null = 0, pointer = u32, align = 2)]
    pub next: Option<Box<Page<'a>>>,
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(in_turn))]
pub enum Image<'a> {
    Strips(Strips<'a>),
    Tiles(Tiles<'a>),
    /// A page with no pixels, or with only a thumbnail.
    Other(#[wire(rest)] Vec<Entry<'a>>),
}

/// The pixels lie in pieces. The entry with the tag `$offsets` says where, and that with `$sizes` how long they are. So
/// the list is cut at those two, which the encoder works out.
macro_rules! directory {
    ($name:ident, offsets = $offsets:literal, sizes = $sizes:literal) => {
        #[derive(Wire, Clone, Debug, PartialEq)]
        pub struct $name<'a> {
            #[wire(terminator = $offsets)]
            pub before: Vec<Entry<'a>>,
            #[wire(magic(4u16), temp(count: u32 = pieces.len()), temp(offset: u32 = offset!(only) + offset!(pieces)))]
            #[wire(terminator = $sizes)]
            pub between: Vec<Entry<'a>>,
            #[wire(temp(sizes: Value = sizes_of(pieces), advisory), rest)]
            pub after: Vec<Entry<'a>>,
            // A single offset fits in its entry. Several lie apart, so the entry points to pointers.
            #[wire(temp(only: Piece<'a> = pieces[0], when = *count == 1, at(offset, group = 1), pass(sizes.number(0))))]
            #[wire(when = *count != 1, default = vec![*only], at = offset, align = 2, count = count)]
            #[wire(each(pointer(u32, group = 1), pass(sizes.number(index!()))))]
            pub pieces: Vec<Piece<'a>>,
        }
    };
}

directory!(Strips, offsets = 273, sizes = 279);
directory!(Tiles, offsets = 324, sizes = 325);

fn sizes_of(pieces: &[Piece<'_>]) -> Value {
    let sizes = pieces.iter().map(|piece| piece.0.len().try_into().unwrap_or(u32::MAX));
    Value::Longs(Values { items: sizes.collect() })
}

/// A strip or a tile, as it is compressed.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[wire(context(size: Option<u32>))]
pub struct Piece<'a>(#[wire(count = *size)] pub &'a [u8]);

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = u16))]
pub enum Entry<'a> {
    /// Other forms of the page, such as smaller ones.
    #[wire(tag = 330)]
    Pages {
        kind: u16,
        #[wire(temp(count: u32 = pages.len()))]
        #[wire(temp(only: Vec<Page<'a>> = pages.clone(), when = *count == 1, count = 1, each(pointer = u32, align = 2)))]
        #[wire(when = *count != 1, default = only.clone(), pointer = u32, align = 2, count = count)]
        #[wire(each(pointer = u32, align = 2))]
        pages: Vec<Page<'a>>,
    },
    /// The list of entries of a fax's parameters, Exif, GPS or interoperability.
    #[wire(tag = 400 | 34665 | 34853 | 40965)]
    List {
        tag: u16,
        kind: u16,
        #[wire(magic(1u32), pointer = u32, align = 2)]
        list: List<'a>,
    },
    /// A JPEG file. This entry has its offset, and the next its size.
    #[wire(tag = 513)]
    Thumbnail {
        #[wire(magic(4u16), magic(1u32), temp(offset: u32 = offset!(bytes)))]
        #[wire(magic(514u16), magic(4u16), magic(1u32), temp(size: u32 = bytes.len()))]
        #[wire(at = offset, count = size)]
        bytes: &'a [u8],
    },
    /// Many cameras put offsets in their notes, in forms of their own. Those stay right since a note is never moved.
    #[wire(tag = 37500)]
    MakerNote {
        kind: u16,
        size: u32,
        offset: u32,
        #[wire(when = *size > 4, at = offset, count = size, lossless)]
        bytes: &'a [u8],
    },
    #[wire(other)]
    Value {
        tag: u16,
        #[wire(rule = !OFFSET_TAGS.contains(tag))]
        value: Value,
    },
}

/// As plain numbers, these would point to nothing once the file is written.
const OFFSET_TAGS: [u16; 6] = [273, 288, 324, 519, 520, 521];

#[derive(Wire, Clone, Debug, PartialEq)]
pub struct List<'a> {
    // Four zeros stand where a page has the offset of the next.
    #[wire(temp(count: u16 = size!(entries) / 12), size = 12 * usize::from(*count), rest, reserved(4, after))]
    pub entries: Vec<Entry<'a>>,
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = u16))]
pub enum Value {
    #[wire(tag = 1)]
    Bytes(Values<u8>),
    /// Strings, each with a zero after it.
    #[wire(tag = 2)]
    Ascii(Values<u8>),
    #[wire(tag = 3)]
    Shorts(Values<u16>),
    #[wire(tag = 4)]
    Longs(Values<u32>),
    #[wire(tag = 5)]
    Fractions(Values<[u32; 2]>),
    #[wire(tag = 6)]
    SignedBytes(Values<i8>),
    #[wire(tag = 7)]
    Undefined(Values<u8>),
    #[wire(tag = 8)]
    SignedShorts(Values<i16>),
    #[wire(tag = 9)]
    SignedLongs(Values<i32>),
    #[wire(tag = 10)]
    SignedFractions(Values<[i32; 2]>),
    /// This and `Doubles` keep their bits, so that a NaN equals itself.
    #[wire(tag = 11)]
    Floats(Values<u32>),
    #[wire(tag = 12)]
    Doubles(Values<u64>),
}

impl Value {
    pub fn number(&self, index: usize) -> Option<u32> {
        match self {
            Self::Shorts(values) => values.items.get(index).copied().map(u32::from),
            Self::Longs(values) => values.items.get(index).copied(),
            _ => None,
        }
    }
}

/// Values lie in the last four bytes of their entry if they fit there, and otherwise apart.
#[derive(Wire, Clone, Debug, PartialEq)]
pub struct Values<T: Clone + Debug + PartialEq> {
    #[wire(temp(count: u32 = items.len()))]
    #[wire(temp(apart: Vec<T> = items.clone(), when = !fit::<T>(*count), pointer = u32, align = 2, count = count))]
    #[wire(when = fit::<T>(*count), default = apart.clone(), count = count, pad_to = 4)]
    pub items: Vec<T>,
}

fn fit<T>(count: u32) -> bool {
    count as usize <= 4 / size_of::<T>()
}
