//! Changes to the fields of a struct.

use std::marker::PhantomData;

use wire_core::Blob;

use super::{all_differ, each_is_looser, fails, objection, passes};

#[test]
fn another_number_fails() {
    all_differ(&[
        guard! { struct T(u16); },
        guard! { struct T(i16); },
        guard! { struct T(u32); },
        guard! { struct T(f32); },
        guard! { struct T(#[wire(be)] f32); },
        guard! { struct T(#[wire(be)] u32); },
        guard! { struct T(#[wire(varuint)] u32); },
        guard! { struct T(#[wire(varint)] i32); },
        guard! { struct T(#[wire(as = varuint_signed)] i32); },
        guard! { struct T(#[wire(as = varuint64_signed)] i64); },
        guard! { struct T(bool); },
        guard! { struct T(#[wire(as = u16)] bool); },
        guard! { struct T(#[wire(bits = 3)] u8, #[wire(bits = 5)] u8); },
        guard! { struct T(#[wire(bits = 4)] u8, #[wire(bits = 4)] u8); },
        guard! { #[wire(lsb_first)] struct T(#[wire(bits = 4)] u8, #[wire(bits = 4)] u8); },
    ]);
}

#[test]
fn another_length_or_terminator_fails() {
    all_differ(&[
        guard! { struct T(String); },
        guard! { struct T(Vec<u8>); },
        guard! { struct T(Vec<u16>); },
        guard! { struct T(#[wire(len = u8)] Vec<u8>); },
        guard! { struct T(#[wire(len(u8, plus = 1))] Vec<u8>); },
        guard! { struct T(#[wire(rest)] Vec<u8>); },
        guard! { struct T(#[wire(terminator = 0)] Vec<u8>); },
        guard! { struct T(#[wire(terminator = b"\"\\")] Vec<u8>); },
        guard! { struct T([u8; 2]); },
        guard! { struct T([u8; 3]); },
        guard! { struct T(#[wire(len = u8)] [u8; 3]); },
        guard! { struct T(#[wire(sized = u8)] [u8; 3]); },
    ]);
}

#[test]
fn another_constant_null_or_padding_fails() {
    all_differ(&[
        guard! { struct T(u8); },
        guard! { #[wire(magic(b"A"))] struct T(u8); },
        guard! { #[wire(magic(b"B"))] struct T(u8); },
        guard! { struct T(#[wire(magic(1u16))] u8); },
        guard! { struct T(#[wire(magic(1u16, be))] u8); },
        guard! { struct T(#[wire(optional)] Option<u8>); },
        guard! { struct T(#[wire(null = 0)] Option<u8>); },
        guard! { struct T(#[wire(null = 255)] Option<u8>); },
        guard! { struct T(#[wire(pad_to = 2)] u8); },
        guard! { struct T(#[wire(pad_to = 4)] u8); },
        guard! { struct T(#[wire(repeat = 2)] u8); },
        guard! { #[wire(align = 2)] struct T(u8); },
        guard! { #[wire(align = 4)] struct T(u8); },
        guard! { #[wire(sized = u8)] struct T(u8); },
        guard! { #[wire(sized = u16)] struct T(u8); },
        guard! { struct T(u8, #[wire(align = 2)] u8); },
        guard! { struct T(u8, #[wire(align = 4)] u8); },
    ]);
}

#[test]
fn another_condition_computation_or_checksum_fails() {
    fn sum(bytes: &[u8]) -> u8 {
        bytes.iter().fold(0, |sum, byte| sum ^ byte)
    }

    all_differ(&[
        guard! { struct T { a: u8, b: String, c: u8 } },
        guard! { struct T { a: u8, b: String, #[wire(when = *a == 1)] c: u8 } },
        guard! { struct T { a: u8, b: String, #[wire(when = *a == 2)] c: u8 } },
        guard! { struct T { a: u8, b: String, #[wire(when = b == "x")] c: u8 } },
        guard! { struct T { a: u8, b: String, #[wire(when = b == "x ")] c: u8 } },
        guard! { struct T { a: u8, b: String, #[wire(computed = a + 1)] c: u8 } },
        guard! { struct T { a: u8, b: String, #[wire(computed = a + 2)] c: u8 } },
        guard! { struct T { a: u8, b: String, #[wire(checksum(with = sum))] c: u8 } },
        guard! { struct T { a: u8, b: String, #[wire(checksum(with = sum, over = b..=b))] c: u8 } },
    ]);
}

#[test]
fn another_spelling_of_the_same_bytes_passes() {
    passes(&guard! { struct T(Vec<u8>, u8); }, &guard! { #[wire(be)] struct T(Blob, u8); });
    passes(
        &guard! { struct T(bool, u16); },
        &guard! { struct T(#[wire(as = u8)] bool, #[wire(as = u16)] usize); },
    );
    passes(&guard! { #[wire(magic(16u8))] struct T(u8); }, &guard! { struct T(#[wire(magic(0x10u8))] u8); });
    passes(&guard! { struct T(u8, u8); }, &guard! { struct T(u8, PhantomData<u8>, #[wire(skip)] (), u8); });
    passes(&guard! { struct T(u8, u16); }, &guard! { struct T { a: u8, b: u16 } });
}

#[test]
fn a_field_that_is_gone_new_moved_or_renamed_fails() {
    let old = guard! { struct T { a: u8, b: u8 } };
    fails(&old, &guard! { struct T { b: u8 } }, "T.a is gone");
    fails(&old, &guard! { struct T { a: u8 } }, "T.b is gone");
    fails(&old, &guard! { struct T { a: u8, c: u8, b: u8 } }, "T.c is new, and stored bytes lack it");
    fails(&old, &guard! { struct T { a: u8, b: u8, c: u8 } }, "T.c is new, and stored bytes lack it");
    fails(&old, &guard! { struct T { b: u8, a: u8 } }, "T.a has moved");

    let renamed = guard! { struct T { a: u8, c: u8 } };
    fails(&old, &renamed, "T.b was replaced or renamed");
    fails(&old, &renamed, "If you only renamed something, give it its new name in the snapshot too.");
    assert_eq!(objection(old.to_string().replace("field b", "field c"), &renamed), None);
}

#[test]
fn numbered_fields_are_told_apart_by_their_types() {
    let old = guard! { struct W(u8); struct H(u8); struct T(W, H); };
    fails(&old, &guard! { struct W(u8); struct H(u8); struct T(H, W); }, "T.0 has moved");
    passes(&old, &guard! { struct W(u8); struct H(u8); struct T(W, #[wire(since = 1)] u16, H); });
}

#[test]
fn a_looser_bound_passes_and_a_tighter_one_fails() {
    each_is_looser(&[
        guard! { struct T(#[wire(max = 9)] String); },
        guard! { struct T(#[wire(max = 10)] String); },
        guard! { struct T(String); },
    ]);
    each_is_looser(&[
        guard! { #[wire(sized(u8, max = 9))] struct T(u8); },
        guard! { #[wire(sized(u8, max = 10))] struct T(u8); },
        guard! { #[wire(sized = u8)] struct T(u8); },
    ]);
    each_is_looser(&[
        guard! { struct T(#[wire(range = 1..6)] i64); },
        guard! { struct T(#[wire(range = 1..=6)] i64); },
        guard! { struct T(#[wire(range = -1..=i64::MAX - 2)] i64); },
        guard! { struct T(#[wire(range = -1..=i64::MAX - 1)] i64); },
        guard! { struct T(#[wire(range = -1..)] i64); },
        guard! { struct T(i64); },
    ]);
    each_is_looser(&[
        guard! { struct T(#[wire(range = 1..=2, each(range = 0.5..=1.0))] Vec<f32>); },
        guard! { struct T(#[wire(range = 1..=2, each(range = 0.0..=1.5))] Vec<f32>); },
        guard! { struct T(#[wire(range = 1..=2)] Vec<f32>); },
    ]);
    each_is_looser(&[
        guard! { struct T { #[wire(rule = a % 2 == 0)] a: u8 } },
        guard! { struct T { a: u8 } },
    ]);
    each_is_looser(&[guard! { struct T(#[wire(varint)] i32); }, guard! { struct T(#[wire(varint)] i64); }]);
}

#[test]
fn a_new_trailing_field_passes_only_where_the_input_ends() {
    each_is_looser(&[guard! { struct T(u8); }, guard! { struct T(u8, #[wire(trailing)] u8); }]);
    each_is_looser(&[guard! { struct T(u8, u8); }, guard! { struct T(u8, #[wire(trailing)] u8); }]);
    passes(
        &guard! { struct A(u8); struct T(u8, #[wire(optional)] Option<A>); },
        &guard! { struct A(u8, #[wire(trailing)] u8); struct T(u8, #[wire(optional)] Option<A>); },
    );
    passes(
        &guard! { struct A(u8); struct T(#[wire(each(sized = u8))] Vec<A>, u8); },
        &guard! { struct A(u8, #[wire(trailing)] u8); struct T(#[wire(each(sized = u8))] Vec<A>, u8); },
    );
    passes(
        &guard! { #[wire(sized = u8)] struct A(u8); struct T(A, u8); },
        &guard! { #[wire(sized = u8)] struct A(u8, #[wire(trailing)] u8); struct T(A, u8); },
    );

    let finding = "A.1 is new, and stored bytes lack it";
    let in_list = guard! { struct A(u8, #[wire(trailing)] u8); struct T(Vec<A>); };
    fails(&guard! { struct A(u8); struct T(Vec<A>); }, &in_list, finding);
    let twice = guard! { struct A(u8, #[wire(trailing)] u8); struct T(A, A); };
    fails(&guard! { struct A(u8); struct T(A, A); }, &twice, finding);
}

#[test]
fn a_change_passes_behind_a_version_that_is_not_recorded() {
    let old = guard! { struct T { a: u8, #[wire(since = 5)] b: u8 } };
    passes(&old, &guard! { struct T { a: u8, #[wire(since = 6)] c: u8, #[wire(since = 5)] b: u8 } });
    passes(
        &old,
        &guard! { struct T { #[wire(until = 6)] a: u8, #[wire(since = 5, case(since = 7, as = u16))] b: u8 } },
    );

    let between = guard! { struct T { a: u8, #[wire(since = 3)] b: u8 } };
    fails(&old, &between, "T.b is new, and stored bytes lack it, at version 3");
    passes(&old.clone().with_versions([1, 5]), &between.with_versions([1, 5]));

    let later = guard! { struct T { a: u8, #[wire(since = 6)] b: u8 } };
    fails(&old, &later, "T.b is gone, at version 5");
    passes(&old.clone().with_versions([1]), &later.clone().with_versions([1, 6]));
    fails(&old.with_versions([1, 5]), &later.with_versions([6]), "T.b is gone, at version 5");
}

#[test]
fn a_case_is_compared_at_its_versions() {
    let old = guard! { struct T(#[wire(case(since = 2, until = 4, be))] u16); };
    let new = guard! { struct T(#[wire(case(since = 2, until = 4, varuint))] u16); };
    fails(&old, &new, "T.0 has changed, at version 2");
    fails(&old.with_versions(1..5), &new.with_versions(1..5), "T.0 has changed, at versions 2, 3");
}

#[test]
fn other_text_fails() {
    all_differ(&[
        guard! { struct T(String); },
        guard! { struct T(Vec<u16>); },
        guard! { struct T(#[wire(as = utf16le)] String); },
        guard! { struct T(#[wire(as = utf16be)] String); },
        guard! { struct T(#[wire(as = utf16le, len = u8)] String); },
        guard! { struct T(#[wire(as = octal, len = u8)] u16); },
        guard! { struct T(#[wire(as = octal, len = u8)] u8); },
        guard! { struct T(#[wire(as = decimal, len = u8)] u16); },
        guard! { struct T(#[wire(as = hex, len = u8)] u16); },
        guard! { struct T(#[wire(as = upper_hex, len = u8)] u16); },
        guard! { struct T(#[wire(as(hex, digits = 4), len = u8)] u16); },
        guard! { struct T(#[wire(as(hex, digits = 4))] u16); },
    ]);
}

#[test]
fn other_reserved_bytes_or_temporary_fields_fail() {
    all_differ(&[
        guard! { struct T { a: u8 } },
        guard! { struct T { #[wire(reserved = 1)] a: u8 } },
        guard! { struct T { #[wire(reserved = 2)] a: u8 } },
        guard! { struct T { #[wire(reserved(1, after))] a: u8 } },
        guard! { struct T { #[wire(align(2, origin))] a: u8 } },
        guard! { struct T { #[wire(align(4, origin))] a: u8 } },
        guard! { struct T { #[wire(temp(n: u8 = 1))] a: u8 } },
        guard! { struct T { #[wire(temp(n: u8 = 2))] a: u8 } },
        guard! { struct T { #[wire(reserved(bits = 4), bits = 4)] a: u8 } },
        guard! { struct T { #[wire(bits = 4)] reserved: u8, #[wire(bits = 4)] a: u8 } },
    ]);
}

#[test]
fn another_run_of_bits_fails() {
    all_differ(&[
        guard! { struct T(#[wire(bits = 4)] u8, #[wire(bits = 12)] u16); },
        guard! { struct T(#[wire(bits = 4)] u8, #[wire(bits = 12, le)] u16); },
        guard! { struct T(#[wire(each(bits = 4))] [u8; 4]); },
        guard! { struct T(#[wire(each(bits = 2))] [u8; 4]); },
        guard! { struct T(A, A); #[wire(bits)] struct A(#[wire(bits = 4)] u8); },
        guard! { struct T(#[wire(bits)] A, #[wire(bits)] A); #[wire(bits)] struct A(#[wire(bits = 4)] u8); },
    ]);
}
