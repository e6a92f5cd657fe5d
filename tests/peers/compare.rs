//! Reads and writes with each library, and compares the results. Bytes are given in hex.

use std::fmt::Debug;
use std::io::Cursor;

use binrw::{BinRead, BinWrite};
use deku::{DekuContainerRead, DekuContainerWrite};
use wire_core::{Decode, Encode, from_slice, to_vec};

pub fn hex(text: &str) -> Vec<u8> {
    let digits = text.replace(' ', "");
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
}

/// A type that all the assertions can read and compare.
pub trait Value: for<'de> Decode<'de> + PartialEq + Debug {}

impl<T: for<'de> Decode<'de> + PartialEq + Debug> Value for T {}

// These six give `None` where the library gives an error.

pub fn we_read<T: Value>(bytes: &str) -> Option<T> {
    from_slice(&hex(bytes)).ok()
}

pub fn we_write(value: &impl Encode) -> Option<Vec<u8>> {
    to_vec(value).ok()
}

pub fn binrw_reads<T: for<'a> BinRead<Args<'a>: Default>>(bytes: &str) -> Option<T> {
    T::read_le_args(&mut Cursor::new(hex(bytes)), Default::default()).ok()
}

pub fn binrw_writes<T: for<'a> BinWrite<Args<'a>: Default>>(value: &T) -> Option<Vec<u8>> {
    let mut out = Cursor::new(Vec::new());
    value.write_le_args(&mut out, Default::default()).ok()?;
    Some(out.into_inner())
}

pub fn deku_reads<T: for<'a> DekuContainerRead<'a>>(bytes: &str) -> Option<T> {
    T::from_reader((&mut Cursor::new(hex(bytes)), 0)).ok().map(|(_, value)| value)
}

pub fn deku_writes(value: &impl DekuContainerWrite) -> Option<Vec<u8>> {
    value.to_bytes().ok()
}

/// We and binrw read the bytes as the value.
#[track_caller]
pub fn read_like_binrw<T: Value + for<'a> BinRead<Args<'a>: Default>>(value: &T, bytes: &str) {
    assert_eq!(from_slice(&hex(bytes)).as_ref(), Ok(value));
    assert_eq!(binrw_reads(bytes).as_ref(), Some(value), "binrw reads another value");
}

/// We and deku read the bytes as the value.
#[track_caller]
pub fn read_like_deku<T: Value + for<'a> DekuContainerRead<'a>>(value: &T, bytes: &str) {
    assert_eq!(from_slice(&hex(bytes)).as_ref(), Ok(value));
    assert_eq!(deku_reads(bytes).as_ref(), Some(value), "deku reads another value");
}

/// For us and for binrw, the value and the bytes turn into each other.
#[track_caller]
pub fn like_binrw<T>(value: &T, bytes: &str)
where
    T: Value + Encode + for<'a> BinRead<Args<'a>: Default> + for<'a> BinWrite<Args<'a>: Default>,
{
    read_like_binrw(value, bytes);
    assert_eq!(to_vec(value), Ok(hex(bytes)));
    assert_eq!(binrw_writes(value), Some(hex(bytes)), "binrw writes other bytes");
}

/// For us and for deku, the value and the bytes turn into each other.
#[track_caller]
pub fn like_deku<T: Value + Encode + for<'a> DekuContainerRead<'a> + DekuContainerWrite>(
    value: &T,
    bytes: &str,
) {
    read_like_deku(value, bytes);
    assert_eq!(to_vec(value), Ok(hex(bytes)));
    assert_eq!(deku_writes(value), Some(hex(bytes)), "deku writes other bytes");
}

/// For all three, the value and the bytes turn into each other.
#[track_caller]
pub fn like_both<T>(value: &T, bytes: &str)
where
    T: Value + Encode + for<'a> BinRead<Args<'a>: Default> + for<'a> BinWrite<Args<'a>: Default>,
    T: for<'a> DekuContainerRead<'a> + DekuContainerWrite,
{
    like_binrw(value, bytes);
    like_deku(value, bytes);
}

/// None of the three reads the bytes.
#[track_caller]
pub fn all_refuse<T: Value + for<'a> BinRead<Args<'a>: Default> + for<'a> DekuContainerRead<'a>>(
    bytes: &str,
) {
    assert_eq!([we_read::<T>(bytes), binrw_reads(bytes), deku_reads(bytes)], [None, None, None]);
}
