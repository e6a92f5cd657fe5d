//! Reference pages and diffs of a user's own types.

use wire_core::inspect::{Diff, Reference};
use wire_core::{Describe, Wire};

#[derive(Wire)]
struct Message {
    /// Counts up from [`Start`](Kind::Start).
    #[wire(case(since = 2, varuint))]
    id: u32,
    #[wire(magic(1u8, until = 2))]
    kind: Kind,
    #[wire(until = 2)]
    old: Old,
    replies: Vec<Message>,
}

#[derive(Wire, Default)]
struct Old {
    flag: bool,
}

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Kind {
    #[wire(tag = 5, until = 2)]
    #[wire(tag = 6, since = 2)]
    Stop,
    #[wire(tag = 0)]
    Start {
        #[wire(since = 2)]
        delay: f64,
    },
    #[wire(tag = 5, since = 2)]
    Pause,
    #[wire(other)]
    Other(u8),
}

#[test]
fn a_page_has_what_its_version_has_in_wire_order() {
    let expected = "\
0. id: u32
   // Counts up from `Start`.
-  always 1: u8  (until 2)
1. kind: Kind as u8
   0 = Start
   5 = Stop  (until 2)
   (any other value is kept)
2. old: Old  (until 2)
   0. flag: bool
3. replies: array<Message>
   (Message, as above)
";
    assert_eq!(Reference::new(Message::SCHEMA).with_version(1).to_string(), expected);
}

#[test]
fn a_diff_has_each_kind_of_change_and_each_type_once() {
    let expected = "\
Kind  (in Message)
  ~ Stop = 5 -> 6
  + Start.delay: double
  + Pause = 5
Message
  ~ id: u32 -> varuint32
  - (constant before kind): 1 as u8
  - old: Old
Old  (gone, in Message)
  - flag: bool
";
    assert_eq!(Diff::new(&[Message::SCHEMA, Kind::SCHEMA], 1, 2).to_string(), expected);
    assert!(Diff::new(&[Message::SCHEMA], 2, 3).types().is_empty());
}

#[test]
fn pages_and_diffs_show_bounds_every_condition_and_hex_constants() {
    #[derive(Wire)]
    #[wire(magic(0xcafeu16))]
    struct Note {
        kind: u8,
        #[wire(trailing, when = *kind == 1, max = 8, case(since = 2, max = 16))]
        text: String,
    }

    let expected = "-  always 0xcafe: u16\n0. kind: u8\n1. text: string  (a length of at most 8)  \
                    (only when `*kind == 1`)  (the input may end before it)\n";
    assert_eq!(Reference::new(Note::SCHEMA).with_version(1).to_string(), expected);
    let diff = Diff::new(&[Note::SCHEMA], 1, 2).to_string();
    assert!(diff.contains("(a length of at most 8) -> string  (a length of at most 16)"), "{diff}");
}
