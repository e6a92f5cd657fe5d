//! Reading raw NBT without its tree.

use bedrock_packets::nbt::{RawCompound, RawNbt, Tag, TagType, TagView};
use wire_core::{Limits, from_slice};
use wire_tests::{heap, hex};

use crate::client;

/// Checks that every way to read a view gives what the tree has.
pub fn assert_shows(view: TagView<'_>, tag: &Tag) {
    assert_eq!((view.tag_type(), &view.to_tag().unwrap()), (tag.tag_type(), tag));
    assert_eq!(
        (view.as_bool(), view.as_byte(), view.as_short()),
        (tag.as_bool(), tag.as_byte(), tag.as_short())
    );
    assert_eq!((view.as_int(), view.as_long()), (tag.as_int(), tag.as_long()));
    assert_eq!(view.as_float().map(f32::to_bits), tag.as_float().map(f32::to_bits));
    assert_eq!(view.as_double().map(f64::to_bits), tag.as_double().map(f64::to_bits));
    assert_eq!(view.as_str().as_deref(), tag.as_str());
    assert_eq!(view.as_list().map(Iterator::count), tag.as_list().map(|list| list.len()));
    assert_eq!(view.as_compound().map(|it| it.iter().count()), tag.as_compound().map(|it| it.len()));
    if let Some((items, list)) = view.as_list().zip(tag.as_list()) {
        items.zip(list.iter()).for_each(|(view, tag)| assert_shows(view, tag));
    }
    if let Some((entries, compound)) = view.as_compound().zip(tag.as_compound()) {
        for ((name, view), (key, tag)) in entries.iter().zip(compound.iter()) {
            assert_eq!(name, key.as_str());
            assert_shows(view, tag);
            assert_eq!(entries.get(key).map(|found| found.to_tag().unwrap()).as_ref(), compound.get(key));
        }
    }
}

/// `{x: 7, l: [{s: "a"}, {s: "b"}], x: -2}`
const ENTRIES: &str = "03 01 78 0e  09 01 6c 0a 04 08 01 73 01 61 00 08 01 73 01 62 00  03 01 78 03  00";

#[test]
fn keys_and_paths_are_found_without_allocating() {
    let raw: RawCompound = from_slice(&hex(ENTRIES)).unwrap();
    let ((), usage) = heap::measure(|| {
        let view = raw.view();
        assert_eq!(
            view.get_many(["x", "l", "s"]).map(|tag| Some(tag?.tag_type())),
            [Some(TagType::INT), Some(TagType::LIST), None]
        );
        assert_eq!(view.get("x").unwrap().as_int(), Some(-2), "the last of two counts");
        assert_eq!(view.get_path(&["l", "1", "s"]).unwrap().as_str().unwrap(), "b");
        for path in [&[][..], &["l", "2"], &["l", "s"], &["x", "0"], &["l", "0", "x"]] {
            assert!(view.get_path(path).is_none(), "{path:?}");
        }
    });
    assert_eq!(usage.allocations, 0);
    assert_eq!(format!("{:?}", raw.view()), r#"{x: 7, l: [{s: "a"}, {s: "b"}], x: -2}"#);
}

#[test]
fn only_a_compound_or_a_lone_end_has_a_view() {
    let named: RawNbt = from_slice(&hex(&format!("0a 01 72 {ENTRIES}"))).unwrap();
    assert_eq!(named.view().unwrap().iter().map(|(name, _)| name).collect::<Vec<_>>(), ["x", "l", "x"]);
    assert_eq!(RawNbt::absent().view().unwrap().iter().count(), 0);
    assert!(from_slice::<RawNbt>(&hex("03 00 0e")).unwrap().view().is_none());
}

#[test]
fn what_a_lenient_reader_took_is_read_alike() {
    // A name and a string with padded lengths, an Int that is too wide, and bytes that aren't UTF-8.
    let odd = "08 81808000 73 8180808000 ff  03 01 69 8e80808010  01 01 62 02  00";
    let raw: RawCompound = client().decode_slice(&hex(odd)).unwrap();
    let [s, i, b] = raw.view().get_many(["s", "i", "b"]).map(Option::unwrap);
    assert_eq!((s.as_str().as_deref(), i.as_int(), b.as_bool()), (Some("\u{fffd}"), Some(7), Some(true)));
}

#[test]
fn a_key_is_found_past_more_nesting_than_a_tree_allows() {
    let deep = [&b"\x0a\x00".repeat(600)[..], &[0; 600], &hex("01 01 62 05 00")].concat();
    let raw: RawCompound = client().with_limits(Limits::new().with_depth(1000)).decode_slice(&deep).unwrap();
    assert!(raw.parse().is_err());
    assert_eq!(raw.view().get("b").unwrap().as_byte(), Some(5));
}
