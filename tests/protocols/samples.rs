//! The samples, and what must hold for each.

use std::fmt::Debug;

use bytes::{Bytes, BytesMut};
use wire_core::{Config, Reader, StreamCodec, Wire};
use wire_tests::{data, hex, json_lines};

/// The samples of one format, in the order of the file.
pub fn samples<const N: usize>(format: &str) -> [Bytes; N] {
    let rows = json_lines(&data().join("formats.jsonl"));
    let samples =
        rows.iter().filter(|row| row["format"] == format).map(|row| hex(row["hex"].as_str().unwrap()));
    samples.collect::<Vec<_>>().try_into().unwrap()
}

#[track_caller]
pub fn is<T: Wire + PartialEq + Debug>(bytes: &[u8], value: &T) {
    is_at(Config::new(), bytes, value);
}

/// The bytes and the value turn into each other, by every way that there is.
#[track_caller]
pub fn is_at<T: Wire + PartialEq + Debug>(config: Config, bytes: &[u8], value: &T) {
    assert_eq!(&config.decode_slice::<T>(bytes).unwrap(), value);
    assert_eq!(&Reader::new(bytes, &config).read::<T>().unwrap(), value);
    assert_eq!(config.to_vec(value).unwrap(), bytes);
    assert_eq!(config.encoded_len(value).unwrap(), bytes.len());
    let mut slice = vec![0xaa; bytes.len()];
    assert_eq!((config.encode_to_slice(value, &mut slice).unwrap(), slice.as_slice()), (bytes.len(), bytes));

    let (mut codec, mut buffer) = (StreamCodec::<T>::new(config), BytesMut::new());
    for &byte in bytes {
        assert_eq!(codec.take(&mut buffer).unwrap(), None);
        buffer.extend_from_slice(&[byte]);
    }
    assert_eq!(codec.take_last(&mut buffer).unwrap().as_ref(), Some(value));

    let inspector = wire_core::inspect::Inspector::of::<T>(&config);
    let json = inspector.to_value(bytes).unwrap().to_string();
    assert_eq!(&wire_core::json::from_str::<T>(&json, &config).unwrap(), value, "{json}");
    assert_eq!(inspector.dump(bytes).leaves().map(|leaf| leaf.range().len()).sum::<usize>(), bytes.len());
}
