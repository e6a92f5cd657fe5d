//! Dumps and JSON of each format.

use wire_core::inspect::{Inspector, Value};
use wire_core::{Config, Describe, from_slice, to_vec};
use wire_tests::hex;

use crate::formats::{adsb, class, elf, tar, tiff, truetype, zip};
use crate::samples::sample;

/// The bytes are dumped with no error, and their JSON gives what the encoder writes.
macro_rules! inspect {
    ($ty:ty, $bytes:expr) => {
        let bytes: &[u8] = $bytes;
        let inspector =
            Inspector::new(<$ty>::SCHEMA, &Config::new(), &|reader| reader.read::<$ty>().map(drop));
        let dump = inspector.dump(bytes);
        assert!(dump.error().is_none(), "{dump}");
        let json: Value = serde_json::from_str(&inspector.to_value(bytes).unwrap().to_string()).unwrap();
        assert_eq!(inspector.to_bytes(&json).unwrap(), to_vec(&from_slice::<$ty>(bytes).unwrap()).unwrap());
    };
}

#[test]
fn zip() {
    for name in ["plain.zip", "streamed.zip"] {
        inspect!(zip::Archive<'_>, sample(name));
    }
}

#[test]
fn truetype() {
    inspect!(truetype::Font<'_>, sample("tiny.ttf"));
}

#[test]
fn tiff() {
    for name in ["little.tif", "big.tif", "tiled.tif", "pyramid.tif", "camera.tif"] {
        inspect!(tiff::Tiff<'_>, sample(name));
    }
}

#[test]
fn elf() {
    for name in ["elf32-big.o", "hello.o"] {
        inspect!(elf::Elf<'_>, sample(name));
    }
}

#[test]
fn tar() {
    for name in ["posix.tar", "gnu.tar"] {
        inspect!(tar::Archive<'_>, sample(name));
    }
}

#[test]
fn class() {
    inspect!(class::Class<'_>, sample("Hello.class"));
}

#[test]
fn adsb() {
    for frame in
        ["8d4840d6202cc371c32ce0576098", "8d40621d58c382d690c8ac2863a7", "8d485020994409940838175b284f"]
    {
        inspect!(adsb::Squitter, &hex(frame));
    }
}
