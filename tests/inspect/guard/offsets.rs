//! Changes to offsets, and to the types that they count from.

use wire_core::inspect::Guard;
use wire_core::{Lazy, Wire};

use super::{all_differ, fails, passes};

#[test]
fn another_pointer_fails() {
    #[derive(Wire)]
    struct Unread<'a>(#[wire(pointer = u8)] Lazy<'a, u8>);

    all_differ(&[
        guard! { struct T(u8); },
        guard! { struct T(#[wire(pointer = u8)] u8); },
        guard! { struct T(#[wire(pointer = u8)] u16); },
        guard! { struct T(#[wire(pointer = u16)] u8); },
        guard! { struct T(#[wire(pointer(u8, relative))] u8); },
        guard! { struct T(#[wire(pointer = u8, align = 4)] u8); },
        guard! { struct T(#[wire(null = 0, pointer = u8)] Option<u8>); },
        Guard::of::<Unread<'_>>(),
    ]);
}

#[test]
fn another_at_fails() {
    all_differ(&[
        guard! { struct T { a: u8, b: u8 } },
        guard! { struct T { a: u8, #[wire(at = a)] b: u8 } },
        guard! { struct T { a: u8, #[wire(at = *a + 1)] b: u8 } },
        guard! { struct T { a: u8, #[wire(at = a, null = 0)] b: Option<u8> } },
        guard! { struct T { a: u8, #[wire(at = a, null = 255)] b: Option<u8> } },
        guard! { struct T { #[wire(computed = offset!(b))] a: u8, #[wire(at = a)] b: u8 } },
        guard! { struct T { #[wire(computed = offset!(b))] a: u8, #[wire(at = a, align = 2)] b: u8 } },
    ]);
}

#[test]
fn another_origin_fails() {
    all_differ(&[
        guard! { struct T(#[wire(pointer = u8)] u8); },
        guard! { #[wire(origin)] struct T(#[wire(pointer = u8)] u8); },
        guard! { #[wire(origin, align = 4)] struct T(#[wire(pointer = u8)] u8); },
        guard! { #[wire(origin(rest))] struct T(#[wire(pointer = u8)] u8); },
        guard! { #[wire(origin(last = find))] struct T(#[wire(pointer = u8)] u8); },
    ]);
}

fn find(bytes: &[u8]) -> Option<usize> {
    bytes.len().checked_sub(1)
}

#[test]
fn a_trailing_field_cannot_be_added_where_targets_follow() {
    fails(
        &guard! { struct T { a: A } struct A(#[wire(pointer = u8)] u8); },
        &guard! { struct T { a: A, #[wire(trailing)] b: u8 } struct A(#[wire(pointer = u8)] u8); },
        "T.b is new, and stored bytes lack it",
    );
    passes(
        &guard! { struct T { a: A } #[wire(origin)] struct A(#[wire(pointer = u8)] u8); },
        &guard! { struct T { a: A, #[wire(trailing)] b: u8 } #[wire(origin)] struct A(#[wire(pointer = u8)] u8); },
    );
}

#[test]
fn the_words_of_the_snapshot_stay() {
    let guard = guard! {
        #[wire(origin(rest), align = 2)]
        struct T {
            #[wire(temp(offset: u8 = offset!(name)), at = offset, null = 0, align = 2, as = utf16)]
            name: Option<String>,
            #[wire(reserved = 2, pointer(i16, relative), as(upper_hex, digits = 4))]
            id: u16,
            #[wire(align(4, origin), until = |item| matches!(item, Item::End))]
            items: Vec<Item>,
            #[wire(bits)]
            low: Nibble,
            #[wire(bits = 12, le)]
            wide: u16,
        }
        #[wire(oneof(in_turn))]
        enum Item {
            #[wire(magic(b"."))]
            End,
            #[wire(when = true)]
            Byte(u8),
        }
        #[wire(bits)]
        struct Nibble(#[wire(reserved(bits = 1), bits = 3)] u8);
    };
    passes(&guard, &guard);
    insta::assert_snapshot!(guard.to_string());
}
