//! ELF: the header gives a width and a byte order, and points to tables of segments and sections.
//!
//! The encoder places each section, except those that a program loads. Their addresses are in its code, so they stay
//! where the linker put them. Bytes that lie in no section aren't kept.

use std::borrow::Cow;
use std::ffi::CStr;

use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
#[wire(origin(rest), magic(b"\x7fELF"))]
pub struct Elf<'a>(pub Width<'a>);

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

/// The offset of a name in a table of strings. One that isn't there yet is added, so that the others keep theirs.
fn intern(name: &CStr, table: &mut Cow<'_, [u8]>) -> usize {
    let name = name.to_bytes_with_nul();
    table.windows(name.len()).position(|known| known == name).unwrap_or_else(|| {
        table.to_mut().extend_from_slice(name);
        table.len() - name.len()
    })
}

/// The types of one width, in which addresses, offsets and sizes are a `$word`.
macro_rules! width {
    ($module:ident, $word:ident, header = $header:literal, segment = $segment:literal, section = $section:literal) => {
        pub mod $module {
            use std::ffi::CString;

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
                #[wire(temp(sections_at: $word = offset!(sections)))]
                pub flags: u32,
                #[wire(magic($header))]
                #[wire(temp(segment_size: u16 = if segments.is_empty() { 0 } else { $segment }, advisory))]
                #[wire(temp(segment_count: u16 = segments.len()), temp(section_size: u16 = $section, advisory))]
                #[wire(temp(section_count: u16 = sections.len()))]
                /// Which section holds the names of all.
                pub names: u16,
                #[wire(at = segments_at, count = segment_count)]
                pub segments: Vec<Segment>,
                #[wire(at = sections_at, align = 8, count = section_count, each(pass(*segment_count > 0)))]
                #[wire(via(
                    Vec<Section<'a>>,
                    try_read = |sections| look_names_up(sections, *names),
                    try_write = |sections| store_names(sections, *names),
                ))]
                pub sections: Vec<(CString, Section<'a>)>,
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

            #[derive(Wire, Clone, Debug, PartialEq)]
            #[wire(context(is_program: bool))]
            pub struct Section<'a> {
                /// This is zero in a `File`, which has the name itself.
                name_at: u32,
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
                    #[wire(at = offset, align = 16, count = size)]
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

            type Named<'a> = Vec<(CString, Section<'a>)>;

            fn name_table<'s, 'a>(
                sections: &'s mut [Section<'a>],
                index: u16,
            ) -> Result<&'s mut Cow<'a, [u8]>, &'static str> {
                match sections.get_mut(usize::from(index)) {
                    Some(Section { contents: Contents::Free { bytes }, .. }) => Ok(bytes),
                    _ => Err("the header names no section that can hold the names"),
                }
            }

            fn look_names_up(mut sections: Vec<Section<'_>>, names: u16) -> Result<Named<'_>, &'static str> {
                let table = name_table(&mut sections, names)?.clone();
                let named = sections.into_iter().map(|section| {
                    let later = table.get(section.name_at as usize..).unwrap_or_default();
                    let name = CStr::from_bytes_until_nul(later).or(Err("a name lies outside its table"))?;
                    Ok((name.into(), Section { name_at: 0, ..section }))
                });
                named.collect()
            }

            fn store_names<'a>(named: &Named<'a>, names: u16) -> Result<Vec<Section<'a>>, &'static str> {
                let mut sections: Vec<_> = named.iter().map(|(_, section)| section.clone()).collect();
                for (index, (name, _)) in named.iter().enumerate() {
                    let offset = intern(name, name_table(&mut sections, names)?);
                    sections[index].name_at = offset.try_into().or(Err("the names are too long"))?;
                }
                Ok(sections)
            }
        }
    };
}

width!(narrow, u32, header = 52u16, segment = 32, section = 40);
width!(wide, u64, header = 64u16, segment = 56, section = 64);
