//! Offsets that lead nowhere, in a circle, or to one place many times.

use wire_core::inspect::Inspector;
use wire_core::{Config, Error, ErrorKind, Limits, Wire, json};
use wire_tests::hex;

use super::dump;
use super::offsets::{Archive, Kept, Node};
use super::origins::{Pack, Zip};

#[test]
fn an_offset_past_the_end_is_marked_at_its_field() {
    insta::assert_snapshot!(
        dump::<Archive>("02  0009 01 09  00c8 01 09  09") + &dump::<Node>("03 c800 0161")
    );
}

#[test]
fn a_failure_in_a_target_is_marked_there() {
    insta::assert_snapshot!(
        dump::<Node>("03 0500  0161  04 0000  ff 0562") + &dump::<Archive>("01  0006 01 08  00 09")
    );
}

#[test]
fn a_circle_is_shown_once() {
    insta::assert_snapshot!(dump::<Node>("03 0500  0161  fe 0500"));
}

#[derive(Wire)]
struct Tree(#[wire(len = u8, each(pointer = u8))] Vec<Tree>);

#[test]
fn shared_targets_cannot_multiply_the_work() {
    // Each of 80 levels points twice at the next.
    let mut bytes: Vec<u8> = (1..=80).flat_map(|level| [2, level * 3, level * 3]).collect();
    bytes.push(0);
    let config = Config::new().with_limits(Limits::new().with_heap(1 << 20).with_depth(512));
    let inspector = Inspector::of::<Tree>(&config);
    assert_eq!(inspector.to_value(&bytes).unwrap_err().kind(), ErrorKind::LimitExceeded);
    let dump = inspector.dump(&bytes);
    assert_eq!(dump.error().map(Error::kind), Some(ErrorKind::LimitExceeded));
    assert!(dump.to_string().lines().count() < 1 << 16);
}

#[test]
fn a_chain_of_pointers_is_followed_up_to_the_depth_limit() {
    let chain = |len: u16| -> Vec<u8> {
        let next = |index: u16| if index == len { 0 } else { index * 4 }.to_le_bytes();
        (1..=len).flat_map(|index| [[3].as_slice(), &next(index), &[0]].concat()).collect()
    };
    let config = Config::new().with_limits(Limits::new().with_depth(512));
    let inspector = Inspector::of::<Node>(&config);
    let value = inspector.to_value(&chain(500)).unwrap();
    assert_eq!(inspector.to_bytes(&value).unwrap(), chain(500));
    assert_eq!(inspector.dump(&chain(600)).error().map(Error::kind), Some(ErrorKind::LimitExceeded));
}

#[derive(Wire)]
struct Sparse(Vec<Hole>);

#[derive(Wire)]
#[wire(origin)]
struct Hole {
    offset: u32,
    #[wire(at = offset)]
    byte: u8,
}

#[test]
fn the_zeros_of_many_origins_share_the_heap_limit() {
    let config = Config::new().with_limits(Limits::new().with_heap(1 << 20));
    let text = format!("[{}]", [r#"{"offset": 500000}"#; 1000].join(","));
    let error = json::from_str::<Sparse>(&text, &config).map(drop).unwrap_err();
    assert_eq!(error.to_string(), "Sparse[3]: the encoded value exceeds the heap limit of 1048576");
}

/// Checks the input with each byte changed and with each tail cut off.
fn agrees_with_the_codecs<T: Wire>(bytes: &str) {
    let config = Config::new();
    let inspector = Inspector::of::<T>(&config);
    let bytes = hex(bytes).to_vec();
    let mut inputs: Vec<_> = (0..bytes.len()).map(|len| bytes[..len].to_vec()).collect();
    for index in 0..bytes.len() {
        for byte in (0..20).chain([0x45, 0x80, 0xfe, 0xff]) {
            inputs.push([&bytes[..index], &[byte], &bytes[index + 1..]].concat());
        }
    }
    for input in inputs {
        let dump = inspector.dump(&input);
        let decoded = config.decode_slice::<T>(&input);
        assert_eq!(dump.error(), decoded.as_ref().err(), "{dump}");
        assert_eq!(dump.to_string().contains("^^"), decoded.is_err(), "{dump}");
        if let Ok(decoded) = decoded {
            let value = inspector.to_value(&input).unwrap();
            assert!(!value.to_string().contains("$raw"), "{dump}");
            assert_eq!(inspector.to_bytes(&value).ok(), config.to_vec(&decoded).ok(), "{dump}");
        }
    }
}

#[test]
fn damaged_files_read_and_write_as_in_the_codecs() {
    agrees_with_the_codecs::<Archive>("02  000a 03 06  000e 01 09  00 010203 00 09");
    agrees_with_the_codecs::<Node>("03 0500  0161  03 0000  026263");
    agrees_with_the_codecs::<Kept>("0d00000000000000 05  00 07 0000 0201");
    agrees_with_the_codecs::<Pack>("02  50 02 0161  50 02 026263 000000  0e  07");
    agrees_with_the_codecs::<Zip>("0161 026263  00 02  45 02 05");
}
