//! ELF: the header gives a width and a byte order, which the section table needs too.

use wire_core::{Config, Reader, Wire};

use crate::samples::{is, samples};

/// A file whose section table comes last.
#[derive(Wire, Debug, PartialEq)]
struct File {
    header: Header,
    #[wire(count = header.section_table.get() - u64::from(header.size))]
    contents: Vec<u8>,
    #[wire(count = header.section_count, each(pass(header.layout)))]
    sections: Vec<Section>,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
struct Layout {
    class: u8,
    order: Order,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Order {
    Little = 1,
    Big = 2,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(magic(b"\x7fELF"), big_if = layout.order == Order::Big)]
struct Header {
    layout: Layout,
    #[wire(magic(1u8))]
    abi: [u8; 2],
    #[wire(align = 16)]
    kind: u16,
    machine: u16,
    #[wire(magic(1u32), oneof(from = layout.class), pass(*layout))]
    entry: Word,
    #[wire(oneof(from = layout.class), pass(*layout))]
    program_table: Word,
    #[wire(oneof(from = layout.class), pass(*layout))]
    section_table: Word,
    flags: u32,
    size: u16,
    program_size: u16,
    program_count: u16,
    section_size: u16,
    section_count: u16,
    names_section: u16,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8), context(layout: Layout), big_if = layout.order == Order::Big)]
enum Word {
    #[wire(tag = 1)]
    Narrow(u32),
    #[wire(tag = 2)]
    Wide(u64),
}

impl Word {
    fn get(&self) -> u64 {
        match *self {
            Self::Narrow(word) => word.into(),
            Self::Wide(word) => word,
        }
    }
}

#[derive(Wire, Debug, PartialEq)]
#[wire(context(layout: Layout), big_if = layout.order == Order::Big)]
struct Section {
    name: u32,
    #[wire(pass(*layout))]
    kind: SectionKind,
    /// Its flags, address, offset and size.
    #[wire(each(oneof(from = layout.class), pass(*layout)))]
    place: [Word; 4],
    link: u32,
    info: u32,
    /// Its alignment, and the size of its entries.
    #[wire(each(oneof(from = layout.class), pass(*layout)))]
    shape: [Word; 2],
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u32), context(layout: Layout), big_if = layout.order == Order::Big)]
enum SectionKind {
    Null = 0,
    Program = 1,
    Strings = 3,
}

fn file(layout: Layout, machine: u16, size: u16, section_size: u16, padding: usize) -> File {
    let word =
        |value: u16| if layout.class == 1 { Word::Narrow(value.into()) } else { Word::Wide(value.into()) };
    let contents = [&b"hi\0.shstrtab\0.data\0"[..], &vec![0; padding]].concat();
    let header = Header {
        layout,
        abi: [0, 0],
        kind: 1,
        machine,
        entry: word(0),
        program_table: word(0),
        section_table: word(size + contents.len() as u16),
        flags: 0,
        size,
        program_size: 0,
        program_count: 0,
        section_size,
        section_count: 3,
        names_section: 2,
    };
    let section = |name, kind, place: [u16; 4], align| Section {
        name,
        kind,
        place: place.map(word),
        link: 0,
        info: 0,
        shape: [align, 0].map(word),
    };
    let sections = vec![
        section(0, SectionKind::Null, [0; 4], 0),
        section(11, SectionKind::Program, [3, 0, size, 2], 1),
        section(1, SectionKind::Strings, [0, 0, size + 2, 17], 1),
    ];
    File { header, contents, sections }
}

#[test]
fn both_widths_and_byte_orders() {
    let [narrow, wide] = samples("elf");
    is(&narrow, &file(Layout { class: 1, order: Order::Big }, 0, 52, 40, 1));
    is(&wide, &file(Layout { class: 2, order: Order::Little }, 62, 64, 64, 5));
}

#[test]
fn a_section_is_found_by_seeking() {
    for bytes in samples::<2>("elf") {
        let mut reader = Reader::new(&bytes, &Config::new());
        let header: Header = reader.read().unwrap();
        let offset = header.section_table.get() + u64::from(header.names_section * header.section_size);
        let names: Section =
            reader.read_at(offset as usize, |reader| reader.read_with(header.layout)).unwrap();
        assert_eq!((names.kind, names.place[3].get()), (SectionKind::Strings, 17));
        assert_eq!(reader.read_bytes(2).unwrap(), b"hi");
    }
}
