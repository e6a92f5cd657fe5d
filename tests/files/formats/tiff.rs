//! TIFF: a chain of pages in either byte order, each a list of entries that is sorted by tag.
//!
//! An offset in any entry but those named here, such as that of a thumbnail, is kept as a plain number.

use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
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

#[derive(Wire, Debug, PartialEq)]
pub struct Page<'a> {
    pub image: Image<'a>,
    #[wire(null = 0, pointer = u32, align = 2)]
    pub next: Option<Box<Page<'a>>>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(in_turn))]
pub enum Image<'a> {
    Strips(Strips<'a>),
    Tiles(Tiles<'a>),
}

/// The pixels lie in pieces. The entry with the tag `$offsets` says where, and that with `$sizes` how long they are. So
/// the list is cut at those two, which the encoder works out.
macro_rules! directory {
    ($name:ident, offsets = $offsets:literal, sizes = $sizes:literal) => {
        #[derive(Wire, Debug, PartialEq)]
        pub struct $name<'a> {
            #[wire(temp(count: u16 = before.len() + between.len() + after.len() + 2), terminator = $offsets)]
            pub before: Vec<Entry>,
            #[wire(magic(4u16), temp(piece_count: u32 = pieces.len()), temp(offset: u32 = offset!(pieces)))]
            #[wire(terminator = $sizes)]
            pub between: Vec<Entry>,
            #[wire(temp(sizes: Value = sizes_of(pieces), advisory))]
            #[wire(count = usize::from(*count) - before.len() - between.len() - 2)]
            pub after: Vec<Entry>,
            #[wire(at = offset, align = 2, oneof(from = *piece_count != 1), pass(*piece_count, sizes))]
            #[wire(via(Pieces<'a>, read = Pieces::into_vec, write = |pieces| Pieces::of(pieces)))]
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

/// A single offset fits in its entry. Several lie apart, so the entry points to pointers.
#[derive(Wire)]
#[wire(oneof(tag = u8), context(count: u32, sizes: &Value))]
enum Pieces<'a> {
    #[wire(tag = 0)]
    One(#[wire(pass(sizes.number(0)))] Piece<'a>),
    #[wire(tag = 1)]
    Several(#[wire(count = count, each(pointer = u32, pass(sizes.number(index!()))))] Vec<Piece<'a>>),
}

impl<'a> Pieces<'a> {
    fn of(pieces: &[Piece<'a>]) -> Self {
        if let [only] = pieces { Self::One(*only) } else { Self::Several(pieces.into()) }
    }

    fn into_vec(self) -> Vec<Piece<'a>> {
        match self {
            Self::One(only) => vec![only],
            Self::Several(pieces) => pieces,
        }
    }
}

/// A strip or a tile, as it is compressed.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(context(size: Option<u32>))]
pub struct Piece<'a>(#[wire(count = *size)] pub &'a [u8]);

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u16))]
pub enum Entry {
    /// Exif's, GPS's or interoperability's list of entries.
    #[wire(tag = 34665 | 34853 | 40965)]
    List {
        tag: u16,
        kind: u16,
        #[wire(magic(1u32), pointer = u32, align = 2)]
        list: List,
    },
    #[wire(other)]
    Value(u16, Value),
}

/// Four zeros stand where a page has the offset of the next.
#[derive(Wire, Debug, PartialEq)]
pub struct List(#[wire(len = u16, reserved(4, after))] pub Vec<Entry>);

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
    #[wire(tag = 11)]
    Floats(Values<f32>),
    #[wire(tag = 12)]
    Doubles(Values<f64>),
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

#[derive(Wire, Clone, Debug, PartialEq)]
pub struct Values<T: Clone> {
    #[wire(temp(count: u32 = items.len()), oneof(from = is_apart::<T>(*count as usize)), pass(*count))]
    #[wire(via(Place<T>, read = Place::into_vec, write = |items| Place::of(items)))]
    pub items: Vec<T>,
}

/// Values lie in their entry if they fit in its last four bytes.
#[derive(Wire)]
#[wire(oneof(tag = u8), context(count: u32))]
enum Place<T> {
    #[wire(tag = 0)]
    Inline(#[wire(count = count, pad_to = 4)] Vec<T>),
    #[wire(tag = 1)]
    Apart(#[wire(count = count, pointer = u32, align = 2)] Vec<T>),
}

impl<T: Clone> Place<T> {
    fn of(items: &[T]) -> Self {
        if is_apart::<T>(items.len()) { Self::Apart(items.into()) } else { Self::Inline(items.into()) }
    }

    fn into_vec(self) -> Vec<T> {
        let (Self::Inline(items) | Self::Apart(items)) = self;
        items
    }
}

fn is_apart<T>(count: usize) -> bool {
    count > 4 / size_of::<T>()
}
