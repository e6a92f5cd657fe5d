//! ELF: the header gives a width and a byte order, and points to tables of segments and sections.
//!
//! What a program loads stays where the linker put it, since its code holds those addresses. The encoder places all
//! else, and makes the table of names anew. A file with 65,280 sections or more isn't described.

use std::borrow::Cow;
use std::ffi::{CStr, CString};

use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
pub struct Elf<'a> {
    pub object: Object<'a>,
    /// Whatever another program has appended, such as an archive or a signature.
    #[wire(rest)]
    pub appended: &'a [u8],
}

#[derive(Wire, Debug, PartialEq)]
#[wire(origin, magic(b"\x7fELF"))]
pub struct Object<'a>(pub Width<'a>);

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
pub enum Width<'a> {
    #[wire(tag = 1)]
    Narrow(narrow::File<'a>),
    #[wire(tag = 2)]
    Wide(wide::File<'a>),
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
pub enum Order {
    Little = 1,
    Big = 2,
}

const NAMES: &CStr = c".shstrtab";

// The tags of `Contents`, which follow from a section's kind and flags.
const FREE: u8 = 0;
const LOADED: u8 = 1;
const ZEROS: u8 = 2;

fn contents_tag(kind: u32, is_loaded: bool) -> u8 {
    match kind {
        0 | 8 => ZEROS,
        _ if is_loaded => LOADED,
        _ => FREE,
    }
}

/// The types of one width, in which addresses, offsets and sizes are a `$word`.
///
/// The groups put the parts in the usual order: 1 is the sections' bytes, 2 and 3 the names, and 4 and 5 the table of
/// sections, whose last entry is that of the names.
macro_rules! width {
    ($module:ident, $word:ident, header = $header:literal, segment = $segment:literal, section = $section:literal) => {
        pub mod $module {
            use super::*;

            #[derive(Wire, Debug, PartialEq)]
            #[wire(big_if = *order == Order::Big, cascade)]
            pub struct File<'a> {
                pub order: Order,
                #[wire(magic(1u8), reserved(7, after))]
                pub abi: [u8; 2],
                pub kind: u16,
                pub machine: u16,
                #[wire(magic(1u32))]
                pub entry: $word,
                /// This is kept too, since a program loads its table of segments.
                pub segments_at: $word,
                #[wire(temp(sections_at: $word = offset!(sections).min(offset!(names))))]
                pub flags: u32,
                #[wire(magic($header))]
                #[wire(temp(segment_size: u16 = if segments.is_empty() { 0 } else { $segment }, advisory))]
                #[wire(temp(segment_count: u16 = segments.len()), temp(section_size: u16 = $section, advisory))]
                #[wire(temp(section_count: u16 = sections.len() + usize::from(!sections.is_empty()), advisory))]
                #[wire(temp(names_index: u16 = sections.len(), range = ..0xff00, advisory))]
                #[wire(at = segments_at, count = segment_count)]
                pub segments: Vec<Segment>,
                /// The bytes from here to the end of the last segment. The table of segments and the loaded sections
                /// lie among them, and encoding fails unless they agree.
                #[wire(count = segments.iter().map(Segment::end).max().unwrap_or(0).saturating_sub($header.into()))]
                pub image: &'a [u8],
                #[wire(temp(
                    names: Names = Names::new(),
                    when = *section_count > 0,
                    default = Names::new(),
                    at(sections_at + $section * $word::from(*names_index), group = 5),
                    advisory,
                ))]
                /// The entry of the names isn't one of these, unless it holds other names too or has sections after it.
                #[wire(when = *section_count > 0, at(sections_at, group = 4), align = 8)]
                #[wire(count = section_count - u16::from(names_index + 1 == *section_count && *names.name == *NAMES))]
                #[wire(each(pass(names.offset, *segment_count > 0)))]
                pub sections: Vec<Section<'a>>,
            }

            #[derive(Wire, Debug, PartialEq)]
            pub struct Segment {
                pub kind: u32,
                #[wire(when = $word::BITS == 64)]
                pub wide_flags: u32,
                pub offset: $word,
                pub address: $word,
                pub physical_address: $word,
                pub size_in_file: $word,
                pub size_in_memory: $word,
                #[wire(when = $word::BITS == 32)]
                pub narrow_flags: u32,
                pub align: $word,
            }

            impl Segment {
                fn end(&self) -> $word {
                    if self.size_in_file == 0 { 0 } else { self.offset.saturating_add(self.size_in_file) }
                }
            }

            /// The entry for the table of names, which holds all that lies between its `start` and its `end`.
            #[derive(Wire, Clone, Debug)]
            struct Names {
                #[wire(temp(name_at: u32 = offset!(name) - offset!(start)), magic(3u32))]
                #[wire(reserved = 2 * size_of::<$word>(), computed = offset!(start))]
                offset: $word,
                #[wire(temp(size: $word = offset!(end) - offset!(start)), reserved = 8 + 2 * size_of::<$word>())]
                #[wire(temp(start: u8 = 0, at(offset, group = 2)), temp(end: () = (), at(offset + size, group = 3)))]
                #[wire(at(offset + $word::from(*name_at), group = 2))]
                name: CString,
            }

            impl Names {
                fn new() -> Self {
                    Self { offset: 0, name: NAMES.into() }
                }
            }

            /// The offset is the encoder's to choose, so it is no part of the value.
            impl PartialEq for Names {
                fn eq(&self, other: &Self) -> bool {
                    self.name == other.name
                }
            }

            #[derive(Wire, Clone, Debug, PartialEq)]
            #[wire(context(names_at: $word, is_program: bool))]
            pub struct Section<'a> {
                #[wire(temp(name_at: u32 = offset!(name) as $word - names_at))]
                #[wire(at(names_at + $word::from(*name_at), group = 2))]
                pub name: CString,
                pub kind: u32,
                pub flags: $word,
                pub address: $word,
                #[wire(oneof(from = contents_tag(*kind, *is_program && flags & 2 != 0)))]
                pub contents: Contents<'a>,
                pub link: u32,
                pub info: u32,
                pub align: $word,
                pub entry_size: $word,
            }

            #[derive(Wire, Clone, Debug, PartialEq)]
            #[wire(oneof(tag = u8))]
            pub enum Contents<'a> {
                #[wire(tag = FREE)]
                Free {
                    #[wire(temp(offset: $word = offset!(bytes)), temp(size: $word = bytes.len()))]
                    #[wire(at(offset, group = 1), align = 16, count = size)]
                    bytes: Cow<'a, [u8]>,
                },
                #[wire(tag = LOADED)]
                Loaded {
                    offset: $word,
                    #[wire(temp(size: $word = bytes.len()), at = offset, count = size)]
                    bytes: &'a [u8],
                },
                /// They take no room in the file.
                #[wire(tag = ZEROS)]
                Zeros { offset: $word, size: $word },
            }
        }
    };
}

width!(narrow, u32, header = 52u16, segment = 32, section = 40);
width!(wide, u64, header = 64u16, segment = 56, section = 64);
