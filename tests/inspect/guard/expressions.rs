//! Changes to the expressions that place a field, and to the conditions that choose a variant.

use super::{all_differ, fails, passes};

#[test]
fn another_count_size_or_order_fails() {
    all_differ(&[
        guard! { struct T { a: u8, b: u8, #[wire(count = a)] c: Vec<u16> } },
        guard! { struct T { a: u8, b: u8, #[wire(count = b)] c: Vec<u16> } },
        guard! { struct T { a: u8, b: u8, #[wire(size = a, rest)] c: Vec<u16> } },
        guard! { struct T { a: u8, b: u8, #[wire(size = b, rest)] c: Vec<u16> } },
        guard! { struct T { a: u8, b: u8, #[wire(big_if = *a == 1)] c: u16 } },
        guard! { struct T { a: u8, b: u8, #[wire(big_if = *b == 1)] c: u16 } },
        guard! { struct T { a: u8, b: u8, #[wire(until = |item| *item == 0)] c: Vec<u16> } },
        guard! { struct T { a: u8, b: u8, #[wire(until = |item| *item == 1)] c: Vec<u16> } },
    ]);
}

#[test]
fn another_tag_or_context_fails() {
    #[derive(wire_core::Wire)]
    #[wire(oneof(tag = u8))]
    enum Body {
        #[wire(tag = 0)]
        Byte(u8),
    }

    #[derive(wire_core::Wire)]
    #[wire(context(width: u8))]
    struct Row(#[wire(count = width)] Vec<u8>);

    all_differ(&[
        guard! { struct T { a: u8, b: u8, #[wire(oneof(from = *a))] c: Body } },
        guard! { struct T { a: u8, b: u8, #[wire(oneof(from = *b))] c: Body } },
        guard! { struct T { a: u8, b: u8, #[wire(pass(*a))] c: Row } },
        guard! { struct T { a: u8, b: u8, #[wire(pass(*b))] c: Row } },
        guard! { struct T { a: u8, b: u8, #[wire(each(pass(*a)))] c: Vec<Row> } },
        guard! { struct T { a: u8, b: u8, #[wire(each(pass(*b)))] c: Vec<Row> } },
    ]);
}

#[test]
fn an_expression_for_a_later_version_passes() {
    let old = guard! { struct T { #[wire(until = |item| *item == 0)] a: Vec<u8>, b: u8 } };
    let new = guard! {
        struct T {
            #[wire(until = |item| *item == 0, case(since = 2, until = |item| *item == 1))]
            a: Vec<u8>,
            #[wire(until = 2, default = 7)]
            b: u8,
        }
    };
    passes(&old, &new);
}

#[test]
fn the_order_and_the_conditions_of_variants_that_are_tried_in_turn_count() {
    all_differ(&[
        guard! { #[wire(oneof(in_turn))] enum T { A(u16), B(u8) } },
        guard! { #[wire(oneof(in_turn))] enum T { B(u8), A(u16) } },
        guard! { #[wire(oneof(in_turn))] enum T { C(u32), A(u16), B(u8) } },
        guard! { #[wire(oneof(in_turn))] enum T { A(u16), #[wire(when = true)] B(u8) } },
        guard! { #[wire(oneof(in_turn))] enum T { A(u16), #[wire(when = false)] B(u8) } },
        guard! { #[wire(oneof(tag = u8))] enum T { #[wire(tag = 0)] A(u16), #[wire(tag = 1)] B(u8) } },
    ]);
    passes(
        &guard! { #[wire(oneof(in_turn))] enum T { A(u16), B(u8) } },
        &guard! { #[wire(oneof(in_turn))] enum T { A(u16), B(u8), C } },
    );
}

#[test]
fn only_the_last_variant_to_be_tried_may_become_looser() {
    let old = guard! {
        #[wire(oneof(in_turn))] enum T { A(Low), B(#[wire(range = 0..9)] u16) }
        struct Low(#[wire(range = 0..5)] u8);
    };
    let looser_last = guard! {
        #[wire(oneof(in_turn))] enum T { A(Small), B(u16) }
        struct Small(#[wire(range = 0..5)] u8);
    };
    let looser_first = guard! {
        #[wire(oneof(in_turn))] enum T { A(Low), B(#[wire(range = 0..9)] u16) }
        struct Low(#[wire(range = 0..6)] u8);
    };
    passes(&old, &looser_last);
    fails(
        &old,
        &looser_first,
        "T.A has changed, and may now take the bytes of a variant that is tried after it",
    );
}
