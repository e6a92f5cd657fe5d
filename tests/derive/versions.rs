//! `since`, `until` and `case`.

use wire_core::ErrorKind::{NotInVersion, UnknownValue, VersionRequired};
use wire_core::{Version, Wire};

use crate::expect::{PLAIN, at, exact_at, reads, unreadable, unwritable, writes};

#[derive(Wire, Debug, PartialEq)]
struct Fields {
    #[wire(since = 2)]
    new: u8,
    #[wire(until = 3, default = 9)]
    old: u8,
    #[wire(since = 2, until = 3, some)]
    brief: Option<u8>,
}

#[test]
fn since_is_inclusive_and_until_exclusive() {
    let fields = Fields { new: 1, old: 2, brief: Some(3) };
    writes(at(1), &fields, "02");
    exact_at(at(2), &fields, "01 02 03");
    writes(at(3), &fields, "01");
    reads(at(0), "02", &Fields { new: 0, old: 2, brief: None });
    reads(at(u32::MAX), "01", &Fields { new: 1, old: 9, brief: None });
}

#[test]
fn there_is_no_implicit_version() {
    #[derive(Wire, Debug)]
    struct Outer(u8, Vec<Fields>);

    let text = "Outer.1[0] at byte 2: the type differs between versions, and none was given; \
                use `Config::with_version`";
    unreadable::<Outer>(PLAIN, "00 01 00", VersionRequired, text);
    unwritable(PLAIN, &Outer(0, vec![Fields { new: 0, old: 0, brief: None }]), VersionRequired, text);
}

#[test]
fn a_revision_lies_between_two_numbers() {
    const PATCH: Version = Version::new(5).with_revision(1);
    const NEXT: u32 = 6;
    #[derive(Wire, Debug, PartialEq)]
    struct Patched(#[wire(since = PATCH, until = NEXT)] u8, #[wire(since = 2 + 3)] u8);

    writes(at(Version::new(4).with_revision(u16::MAX)), &Patched(1, 2), "");
    writes(at(5), &Patched(1, 2), "02");
    exact_at(at(PATCH), &Patched(1, 2), "01 02");
    exact_at(at(Version::new(5).with_revision(u16::MAX)), &Patched(1, 2), "01 02");
    writes(at(6), &Patched(1, 2), "02");
}

#[test]
fn a_case_replaces_the_whole_encoding() {
    #[derive(Wire, Debug, PartialEq)]
    struct Changed(
        #[wire(varuint, case(until = 2, as = u8), case(since = 2, until = 3, be), case(since = 4))] u16,
        #[wire(optional, case(until = 2, some))] Option<u8>,
    );

    for (version, bytes) in [(1, "80 07"), (2, "0080 0107"), (3, "8001 0107"), (4, "8000 0107")] {
        exact_at(at(version), &Changed(128, Some(7)), bytes);
    }
}

#[test]
fn lossless_refuses_to_drop_a_value() {
    #[derive(Wire, Debug, PartialEq)]
    struct Kept {
        #[wire(since = 2, lossless)]
        level: u8,
    }

    exact_at(at(1), &Kept { level: 0 }, "");
    let text = "Kept.level at byte 0: version 1 lacks `level`, which exists since 2";
    unwritable(at(1), &Kept { level: 1 }, NotInVersion, text);
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Moved {
    #[wire(tag = 0, until = 2)]
    #[wire(tag = 1, since = 3)]
    Gap,
    #[wire(tag = 1, until = 3, tag = 2, since = 3)]
    Shifted(u8),
    #[wire(since = 2)]
    #[wire(tag = 0)]
    New,
}

#[test]
fn tags_move_between_versions() {
    exact_at(at(1), &[Moved::Gap, Moved::Shifted(9)], "00 01 09");
    exact_at(at(2), &[Moved::New, Moved::Shifted(9)], "00 01 09");
    exact_at(at(3), &[Moved::New, Moved::Gap, Moved::Shifted(9)], "00 01 02 09");
}

#[test]
fn a_variant_outside_its_versions_is_an_error() {
    let text = "Moved.Gap at byte 0: version 2 lacks `Gap`, which exists until 2 and since 3";
    unwritable(at(2), &Moved::Gap, NotInVersion, text);
    unreadable::<Moved>(at(2), "02 09", UnknownValue, "Moved at byte 0: unknown Moved tag 2 at version 2");
}

#[test]
fn case_is_ignored_among_the_names_of_this_version() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = string), ignore_case)]
    enum Respelt {
        #[wire(tag = "Go", until = 2, tag = "go", since = 2)]
        Go,
        #[wire(tag = "new", since = 2)]
        New,
        #[wire(other)]
        Other(String),
    }

    exact_at(at(1), &Respelt::Go, "02 476f");
    exact_at(at(2), &Respelt::Go, "02 676f");
    reads(at(2), "02 476f", &Respelt::Go);
    reads(at(2), "03 4e4557", &Respelt::New);
    exact_at(at(1), &Respelt::Other("NEW".into()), "03 4e4557");
}
