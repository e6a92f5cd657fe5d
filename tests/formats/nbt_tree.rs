//! Reading, changing and printing a tree.

use bedrock_packets::Str;
use bedrock_packets::nbt::{Compound, RawCompound, RawNbt, Tag, TagList, TagType};

fn item() -> Compound {
    Compound::new().with("Damage", 3).with("display", Compound::new().with("Lore", TagList::from(["a", "b"])))
}

#[test]
fn getters_want_the_exact_type() {
    assert_eq!(item().get_int("Damage"), Some(3));
    assert_eq!(item().get_short("Damage"), None);
    assert_eq!(item().get_int("damage"), None);
    assert_eq!(Tag::Byte(2).as_bool(), Some(true));
}

#[test]
fn paths_go_through_compounds_and_lists() {
    let mut item = item();
    *item.get_path_mut(&["display", "Lore", "1"]).unwrap() = "c".into();
    assert_eq!(item.get_path(&["display", "Lore"]), Some(&TagList::from(["a", "c"]).into()));
    for path in [&[][..], &["display", "Lore", "2"], &["display", "Lore", "x"], &["Damage", "0"]] {
        assert_eq!(item.get_path(path), None);
    }
}

#[test]
fn insert_replaces_the_value_that_counts_and_remove_takes_all() {
    let mut compound = Compound::from_iter([("a", 1), ("b", 2), ("a", 3), ("c", 4)]);
    assert_eq!(compound.insert("a", 5), Some(Tag::Int(3)));
    assert_eq!(compound.insert("d", 6), None);
    assert_eq!(compound.to_string(), "{a: 1, b: 2, a: 5, c: 4, d: 6}");
    assert_eq!(compound.remove("a"), Some(Tag::Int(5)));
    assert_eq!(compound.to_string(), "{b: 2, c: 4, d: 6}");
}

#[test]
fn compound_or_insert_keeps_replaces_or_adds() {
    let mut item = item();
    for key in ["display", "Damage", "new"] {
        item.compound_or_insert(key).insert("x", 1);
    }
    assert_eq!(item.to_string(), r#"{Damage: {x: 1}, display: {Lore: ["a", "b"], x: 1}, new: {x: 1}}"#);
}

#[test]
fn a_list_takes_the_type_of_its_items() {
    let list = TagList::of_type(TagType::BYTE).with("a");
    assert_eq!(list.item_type(), TagType::STRING);
    assert_eq!(list, TagList::from(["a"]));
}

#[test]
fn snbt_marks_each_type() {
    let compound = Compound::new()
        .with("s", 2_i16)
        .with("l", 4_i64)
        .with("f", f32::NAN)
        .with("d", 1.0)
        .with("B", vec![1_u8, 255])
        .with("I", Vec::<i32>::new())
        .with("L", vec![7_i64]);
    assert_eq!(
        compound.to_string(),
        "{s: 2s, l: 4L, f: NaNf, d: 1.0d, B: [B; 1b, -1b], I: [I;], L: [L; 7L]}"
    );
}

#[test]
fn snbt_escapes_what_could_act_on_a_terminal() {
    let compound =
        Compound::new().with("a:b\n", "\x1b[2J\u{202e}§é'\"\\").with("", Str::from_wire_bytes(b"a\xa7"));
    assert_eq!(compound.to_string(), r#"{"a:b\n": "\u{1b}[2J\u{202e}§é'\"\\", "": "a\xa7"}"#);
}

#[test]
fn the_alternate_form_indents() {
    let compound =
        Compound::new().with("a", TagList::from([Compound::new()])).with("b", TagList::from([1, 2]));
    assert_eq!(format!("{compound:#}"), "{\n    a: [\n        {}\n    ],\n    b: [1, 2]\n}");
}

#[test]
fn raw_nbt_debugs_as_its_tree() {
    let compound = Compound::new().with("a", 1);
    assert_eq!(format!("{:?}", RawNbt::try_from(&compound).unwrap()), "RawNbt({a: 1})");
    assert_eq!(format!("{:?}", RawCompound::try_from(&compound).unwrap()), "RawCompound({a: 1})");
    assert_eq!(format!("{:?}", RawNbt::absent()), "RawNbt(absent)");
}
