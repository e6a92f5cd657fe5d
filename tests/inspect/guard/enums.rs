//! Changes to enums and flags.

use wire_core::Wire;
use wire_core::inspect::Guard;

use super::{all_differ, each_is_looser, fails, passes};

/// A guard for an enum whose tag is a byte.
macro_rules! variants {
    ($($variants:tt)*) => {
        guard! { #[wire(oneof(tag = u8))] enum T { $($variants)* } }
    };
}

#[test]
fn a_new_variant_or_another_order_of_variants_passes() {
    let old = variants! { A = 0, B = 1 };
    passes(&old, &variants! { B = 1, A = 0 });
    passes(&old, &variants! { #[wire(tag = 0)] A, #[wire(tag = 2)] C(String), #[wire(tag = 1)] B });
    passes(&old, &variants! { #[wire(tag = 0)] A, #[wire(tag = 1)] B, #[wire(other)] Other(u8) });
}

#[test]
fn a_variant_that_is_gone_renumbered_or_replaced_fails() {
    let old = variants! { A = 0, B = 1 };
    fails(&old, &variants! { A = 0 }, "T.B is gone");
    fails(&old, &variants! { #[wire(tag = 0)] A, #[wire(other)] Other(u8) }, "T.B is gone");
    fails(&old, &variants! { A = 0, B = 2 }, "T.B has changed");
    fails(&old, &variants! { A = 1, B = 0 }, "T.A has changed");
    fails(&old, &variants! { A = 0, C = 1 }, "T.B was replaced or renamed");
    fails(
        &old,
        &variants! { #[wire(tag = 0)] A, #[wire(tag = 1)] B(u8) },
        "T.B.0 is new, and stored bytes lack it",
    );
}

#[test]
fn another_form_of_tag_fails() {
    all_differ(&[
        guard! { #[wire(oneof(tag = u8))] enum T { A = 1 } },
        guard! { #[wire(oneof(tag = u16))] enum T { A = 1 } },
        guard! { #[wire(oneof(tag = u8), sized = u8)] enum T { A = 1 } },
        guard! { #[wire(oneof(tag = [u8; 2]))] enum T { #[wire(tag = b"AB")] A } },
        guard! { #[wire(oneof(tag = [u8; 2]))] enum T { #[wire(tag = b"BA")] A } },
        guard! { #[wire(oneof(tag = string))] enum T { #[wire(tag = "a b")] A } },
        guard! { #[wire(oneof(tag = string))] enum T { #[wire(tag = "ab")] A } },
    ]);
}

#[test]
fn only_the_tags_that_are_written_count() {
    passes(&variants! { #[wire(tag = 1, tag = "a")] A }, &variants! { #[wire(tag = 1, tag = "b")] A });
}

#[test]
fn taking_more_tags_passes_and_taking_fewer_fails() {
    each_is_looser(&[
        variants! { #[wire(tag = 1)] A },
        variants! { #[wire(tag = 1 | 3..=4)] A(u8) },
        variants! { #[wire(tag = 1..=4)] A(u8) },
        variants! { #[wire(tag = 0..=2 | 3..=5)] A(u8) },
        variants! { #[wire(tag = 0..=5)] A(u8), #[wire(other)] Other(u8) },
    ]);
    each_is_looser(&[
        guard! { #[wire(oneof(tag = string))] enum T { #[wire(tag = "a")] A } },
        guard! { #[wire(oneof(tag = string), ignore_case)] enum T { #[wire(tag = "a")] A } },
    ]);
}

#[test]
fn a_tag_that_other_took_may_get_a_variant_with_the_same_bytes() {
    let old = variants! { #[wire(other)] Other(u8) };
    passes(&old, &variants! { #[wire(tag = 1)] A, #[wire(other)] Other(u8) });
    passes(&old, &variants! { #[wire(tag = 1, since = 1)] A(u8), #[wire(other)] Other(u8) });
    let longer = variants! { #[wire(tag = 1)] A(u8), #[wire(other)] Other(u8) };
    fails(&old, &longer, "T.A takes a tag from `other`, which has other bytes after it");
}

#[test]
fn a_variant_may_change_at_a_new_version() {
    let old = variants! { A = 1 };
    let renumbered = variants! { #[wire(tag = 1, until = 2)] #[wire(tag = 3, since = 2)] A };
    passes(&old, &renumbered);
    fails(&renumbered, &old, "T.A has changed, at version 2");
    fails(&old, &variants! { #[wire(tag = 1, since = 2)] A }, "T.A is gone");
}

#[test]
fn a_new_flag_passes_and_a_changed_one_fails() {
    macro_rules! flags {
        ($($name:ident = $bits:literal),*) => {{
            bitflags::bitflags! {
                #[derive(Wire)]
                #[wire(flags(u8))]
                struct T: u8 { $(const $name = $bits;)* }
            }
            Guard::of::<T>()
        }};
    }

    let old = flags!(READ = 1, WRITE = 2);
    passes(&old, &flags!(RUN = 4, WRITE = 2, READ = 1));
    fails(&old, &flags!(READ = 1, WRITE = 4), "T.WRITE has changed");
    fails(&old, &flags!(READ = 1), "T.WRITE is gone");
    fails(&old, &flags!(READ = 1, RUN = 2), "T.WRITE was replaced or renamed");
}
