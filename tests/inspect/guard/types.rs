//! Types that are renamed, wrapped, recursive or named alike, and guards of several schemas.

use std::net::{Ipv4Addr, Ipv6Addr};

use wire_core::inspect::Guard;
use wire_core::{Describe, Version, VersionRange, Wire};

use super::{each_is_looser, fails, objection, passes};

#[test]
fn docs_and_the_names_of_types_do_not_count() {
    #[derive(Wire)]
    struct Place {
        /// In metres.
        x: u8,
        y: u8,
    }

    passes(&guard! { struct T { x: u8, y: u8 } }, &Guard::of::<Place>());
    let old = guard! { struct A { x: u8, y: u8 } struct T(A, u8); };
    passes(&old, &guard! { struct T(Box<Place>, u8); });
    fails(&old, &guard! { struct B { x: u8, y: u16 } struct T(B, u8); }, "A.y has changed");
}

#[test]
fn a_newtype_passes_unless_it_adds_something() {
    let bare = guard! { struct T(u8, Vec<u16>); };
    let wrapped = guard! { struct Id(u16); struct Key { id: Id } struct T(u8, Vec<Key>); };
    passes(&bare, &wrapped);
    passes(&wrapped, &bare);
    passes(
        &guard! { struct A { x: u8, y: u8 } struct T(A, u8); },
        &guard! { struct A { x: u8, y: u8 } struct W(A); struct T(W, u8); },
    );
    passes(
        &guard! { struct A { x: u8 } struct T(A, u8); },
        &guard! { struct A { x: u8 } struct W { a: A } struct T(W, u8); },
    );
    fails(&bare, &guard! { #[wire(magic(1u8))] struct Id(u16); struct T(u8, Vec<Id>); }, "T.1 has changed");
    each_is_looser(&[
        guard! { struct T(u8, #[wire(range = 1..=5)] u8); },
        guard! { struct Die(#[wire(range = 1..=6)] u8); struct T(u8, Die); },
        guard! { struct T(u8, u8); },
    ]);

    let aligned = guard! { struct T(u8, #[wire(align = 4)] u8); };
    fails(&aligned, &guard! { struct A(#[wire(align = 4)] u8); struct T(u8, A); }, "T.1 has changed");
}

#[test]
fn recursive_types_are_compared_to_their_end() {
    let old = guard! { struct T { value: u8, kids: Vec<Kid> } struct Kid { weight: u8, tree: T } };
    passes(&old, &guard! { struct T { value: u8, kids: Vec<Edge> } struct Edge { weight: u8, tree: T } });
    let wider = guard! { struct T { value: u8, kids: Vec<Kid> } struct Kid { weight: u16, tree: T } };
    fails(&old, &wider, "Kid.weight has changed");
    passes(&guard! { struct T(Vec<T>); }, &guard! { struct T(Vec<W>); struct W(T); });
}

#[test]
fn types_of_one_name_are_kept_apart() {
    #[derive(Wire)]
    struct Two<V>(V, V);

    let old = guard! { struct T { a: Two<Two<u8>>, b: Two<Two<u16>>, c: Two<u8> } };
    assert_eq!(old.to_string().matches("struct Two").count(), 4);
    fails(&old, &guard! { struct T { a: Two<Two<u8>>, b: Two<Two<u8>>, c: Two<u8> } }, "  - field 0: u16");
    let with_one_before = guard! {
        struct T { #[wire(since = 1, some)] d: Option<Two<i8>>, a: Two<Two<u8>>, b: Two<Two<u16>>, c: Two<u8> }
    };
    passes(&old, &with_one_before);
}

#[test]
fn a_custom_form_is_known_by_its_name() {
    fails(&Guard::of::<Ipv4Addr>(), &Guard::of::<Ipv6Addr>(), "The root value has changed");
}

#[test]
fn schemas_are_matched_by_their_names() {
    let all = VersionRange::ALL;
    let one = |name, versions| Guard::default().with_schema(name, u8::SCHEMA, versions).with_versions([1, 2]);
    let old = one("1 Ping", all);
    passes(&old, &old.clone().with_schema("2 Pong", u16::SCHEMA, all));
    fails(&old, &one("2 Ping", all), "The root \"1 Ping\" is gone, at versions 1, 2");
    fails(&old, &one("1 Ping", all.with_until(Version::new(2))), "The root \"1 Ping\" is gone, at version 2");

    let twice = old.clone().with_schema("1 Ping", u16::SCHEMA, all);
    assert_eq!(objection(old.to_string(), &twice).unwrap(), "the guard has two schemas named `1 Ping`");
    let nothing = objection(old.to_string(), &Guard::default());
    assert_eq!(nothing.unwrap(), "the guard has no schema at any of its versions");
}
