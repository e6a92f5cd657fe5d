//! ELF, against gcc and binutils.

use std::ffi::CStr;
use std::fs;

use wire_core::{from_slice, to_vec};

use crate::formats::elf::{Elf, Order, Width, narrow, wide};
use crate::programs::Folder;
use crate::samples::{decode, sample};

const SAMPLES: [&str; 4] = ["elf32-little.o", "elf32-big.o", "elf64-little.o", "elf64-big.o"];

/// The bytes of a section that the encoder places.
fn contents<'e, 'a>(elf: &'e mut Elf<'a>, name: &CStr) -> &'e mut Vec<u8> {
    macro_rules! find {
        ($file:ident, $width:ident) => {
            match &mut $file.sections.iter_mut().find(|section| *section.name == *name).unwrap().contents {
                $width::Contents::Free { bytes } => bytes.to_mut(),
                other => panic!("{other:?}"),
            }
        };
    }

    match &mut elf.object.0 {
        Width::Narrow(file) => find!(file, narrow),
        Width::Wide(file) => find!(file, wide),
    }
}

#[test]
fn both_widths_and_byte_orders() {
    let forms = SAMPLES.map(|name| {
        let mut elf: Elf<'_> = decode(sample(name));
        assert_eq!(contents(&mut elf, c".data"), b"Hello!");
        match elf.object.0 {
            Width::Narrow(file) => (32, file.order),
            Width::Wide(file) => (64, file.order),
        }
    });
    assert_eq!(forms, [(32, Order::Little), (32, Order::Big), (64, Order::Little), (64, Order::Big)]);
}

#[test]
fn sections_have_their_names() {
    let Width::Wide(file) = decode::<Elf<'_>>(sample("hello.o")).object.0 else { panic!("it has 32 bits") };
    let names: Vec<_> = file.sections.iter().map(|section| section.name.to_str().unwrap()).collect();
    let listed = " .text .data .bss .greeting .note.GNU-stack .eh_frame .rela.eh_frame .symtab .strtab";
    assert_eq!(names.join(" "), listed);
    assert_eq!(file.sections[3].contents, wide::Contents::Zeros { offset: 0x60, size: 400 });
}

#[test]
#[ignore = "needs binutils"]
fn fresh_readelf_reads_edited_objects() {
    for name in SAMPLES {
        let mut elf: Elf<'_> = decode(sample(name));
        *contents(&mut elf, c".data") = b"A greeting that takes more room than the first".into();
        match &mut elf.object.0 {
            Width::Narrow(file) => file.sections[1].name = c".renamed".into(),
            Width::Wide(file) => file.sections[1].name = c".renamed".into(),
        }
        let printed = Folder::with(name, &elf).run("readelf", &["-W", "--syms", "-p", ".renamed", name]);
        assert!(printed.contains("]  A greeting that takes more room than the first\n"), "{printed}");
        assert!(printed.contains(" _binary_hello_start\n"), "{printed}");
    }
}

/// gcc gives the names of sections a table of their own, and clang puts them among those of the symbols.
#[test]
#[ignore = "needs gcc"]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn fresh_an_edited_object_links_and_the_edited_program_runs() {
    ["hello.o", "clang.o"].into_iter().for_each(link_and_run);
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn link_and_run(object: &str) {
    let mut object: Elf<'_> = decode(sample(object));
    *contents(&mut object, c".greeting") = b"A longer greeting\0".into();
    let folder = Folder::with("hello.o", &object);
    let main = "#include <stdio.h>
        extern const char greeting[];
        int answer(void);
        int main(void) { printf(\"%s %d\", greeting, answer()); }";
    fs::write(folder.path().join("main.c"), main).unwrap();
    folder.run("gcc", &["main.c", "hello.o", "-o", "hello"]);

    let path = folder.path().join("hello");
    let linked = [fs::read(&path).unwrap(), b"A payload".into()].concat();
    let mut program: Elf<'_> = from_slice(&linked).unwrap();
    *contents(&mut program, c".comment") = b"A remark. ".repeat(100);
    fs::write(&path, to_vec(&program).unwrap()).unwrap();
    assert!(fs::read(&path).unwrap().ends_with(b"A payload"));
    assert!(folder.run("readelf", &["-p", ".comment", "hello"]).contains(&"A remark. ".repeat(100)));
    // A file cannot be run while a process has it open to write, as one that another test has just forked may.
    folder.run("cp", &["hello", "edited"]);
    assert_eq!(folder.run("env", &["./edited"]), "A longer greeting 42");
}
