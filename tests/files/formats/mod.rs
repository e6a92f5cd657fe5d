//! The descriptions. Each file stands alone, so that it can be copied.

pub mod adsb;
pub mod class;
pub mod elf;
pub mod tar;
pub mod tiff;
pub mod truetype;
pub mod zip;
