//! Whole files, described with the derive in `formats`. The samples in `data/files` were written from invented values
//! by other programs, which `make.py` there runs. The tests whose names start with `fresh_` give those programs what
//! the encoder writes.

mod adsb;
mod class;
mod corpus;
mod elf;
mod formats;
mod inspection;
#[cfg(target_os = "linux")]
mod mapped;
mod programs;
mod samples;
mod tar;
mod tiff;
mod truetype;
mod zip;

#[global_allocator]
static HEAP: wire_tests::heap::Counting = wire_tests::heap::Counting;
