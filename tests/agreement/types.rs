//! The keys on types and variants, and fields that depend on one another.

use std::rc::Rc;
use std::sync::Arc;

use wire_core::schema::Schema;
use wire_core::{Describe, Str, Wire};

use crate::harness::Decoder::{InPlace, Mixed};
use crate::harness::agree;

#[test]
fn constants() {
    #[derive(Wire, Debug)]
    #[wire(magic(b"OK"), magic("v", len = u8, since = 2), ignore_case)]
    struct File(#[wire(magic(0x0102u16, be), magic(-1i32, varint))] u8);
    #[derive(Wire, Debug)]
    #[wire(magic(b"OK"))]
    struct Fixed(#[wire(magic(1u8))] u8, #[wire(skip)] u8);

    agree(InPlace, &[(1, File(7), "4f4b 0102 01 07"), (2, File(7), "4f4b 0176 0102 01 07")]);
    agree(InPlace, &[(1, Fixed(7, 0), "4f4b 01 07")]);
}

#[test]
fn skipped_fields_with_and_without_memory_of_their_own() {
    #[derive(Wire, Debug)]
    struct Cached {
        #[wire(skip, default = 2)]
        len: u8,
        #[wire(skip, default = "cache".into())]
        note: String,
        #[wire(count = len)]
        items: Vec<u8>,
    }

    agree(InPlace, &[(1, Cached { len: 2, note: "cache".into(), items: vec![7, 8] }, "07 08")]);
}

#[test]
fn conditions_on_fields_that_may_be_absent() {
    #[derive(Wire, Debug)]
    struct Chain {
        #[wire(since = 2, default = 1)]
        width: u8,
        #[wire(when = *width > 0)]
        height: u8,
        #[wire(count = width * height, case(until = 2, each(be)))]
        cells: Vec<u16>,
        #[wire(when = 6 / *height == 6, lossless)]
        last: u8,
    }

    let chain = || Chain { width: 1, height: 1, cells: vec![1], last: 9 };
    agree(InPlace, &[(1, chain(), "01 0001 09"), (2, chain(), "01 01 0100 09")]);
}

#[test]
fn trailing_fields_after_a_type_that_may_end_the_input() {
    #[derive(Wire, Debug)]
    struct Inner(u8, #[wire(trailing, some)] Option<u8>);
    #[derive(Wire, Debug)]
    struct Outer<T>(Inner, #[wire(trailing)] Vec<T>, #[wire(trailing, since = 2, default = 4)] u16);

    agree(
        InPlace,
        &[
            (2, Outer::<u8>(Inner(1, None), vec![], 4), "01"),
            (2, Outer(Inner(1, Some(2)), vec![3], 5), "01 02 0103 0500"),
            (1, Outer(Inner(1, Some(2)), vec![], 4), "01 02 00"),
        ],
    );
}

#[test]
fn values_that_run_to_the_end_inside_others() {
    #[derive(Wire, Debug)]
    struct Tail(#[wire(rest)] Vec<u8>);
    #[derive(Wire, Debug)]
    struct Frames(#[wire(each(sized = varuint))] Vec<Tail>, Vec<Tail>);
    #[derive(Wire, Debug)]
    struct Moved(#[wire(case(until = 2, rest))] Str, #[wire(trailing)] u8);

    agree(Mixed, &[(1, Frames(vec![Tail(vec![1]), Tail(vec![])], vec![Tail(vec![2])]), "02 0101 00 01 02")]);
    agree(InPlace, &[(1, Moved("a".into(), 0), "61"), (2, Moved("a".into(), 7), "0161 07")]);
}

#[test]
fn validated_structs_and_enums() {
    #[derive(Wire, Debug)]
    #[wire(validate = Self::check)]
    struct Span(u8, u8);
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = u8), validate = Self::check)]
    enum Range {
        #[wire(tag = 0)]
        From(u8),
        #[wire(tag = 1)]
        Spans(Vec<Span>),
    }
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = u8), validate = Self::check)]
    enum Side {
        Left = 0,
        Right = 1,
        Up = 2,
    }

    impl Span {
        fn check(&self) -> Result<(), &'static str> {
            if self.0 < self.1 { Ok(()) } else { Err("empty") }
        }
    }
    impl Range {
        fn check(&self) -> Result<(), &'static str> {
            if let Self::From(0) = self { Err("from 0") } else { Ok(()) }
        }
    }
    impl Side {
        fn check(&self) -> Result<(), &'static str> {
            if let Self::Left = self { Err("left") } else { Ok(()) }
        }
    }

    agree(InPlace, &[(1, Range::From(3), "00 03"), (1, Range::Spans(vec![Span(1, 2)]), "01 01 0102")]);
    agree(InPlace, &[(1, Side::Right, "01"), (1, Side::Up, "02")]);
}

#[derive(Wire, Debug)]
#[wire(oneof(tag = varint), ignore_case)]
enum Choice {
    #[wire(tag = -1, tag = "unit")]
    Unit,
    #[wire(tag = 1, until = 2)]
    #[wire(tag = 2 + 1, since = 2)]
    #[wire(tag = "move", magic(7u8))]
    Move {
        len: u8,
        #[wire(count = len)]
        steps: Vec<i8>,
        #[wire(skip)]
        cache: Vec<u8>,
    },
    #[wire(tag = 2, tag = "many", since = 2)]
    Many(Vec<Self>),
    #[wire(other(int))]
    Number(i32, u8),
    #[wire(other(string))]
    Name(Str),
}

#[test]
fn numbered_variants() {
    let moved = || Choice::Move { len: 1, steps: vec![-1], cache: vec![] };
    agree(
        Mixed,
        &[
            (1, moved(), "02 07 01 ff"),
            (2, Choice::Many(vec![moved(), Choice::Unit]), "04 02 060701ff 01"),
            (1, Choice::Number(2, 9), "04 09"),
        ],
    );
}

#[test]
fn named_variants() {
    #[derive(Wire, Debug)]
    #[wire(transparent)]
    struct Named(#[wire(oneof(tag = string))] Choice);

    agree(
        Mixed,
        &[
            (1, Named(Choice::Unit), "04 756e6974"),
            (2, Named(Choice::Many(vec![Choice::Unit])), "04 6d616e79 01 01"),
            (1, Named(Choice::Name("many".into())), "04 6d616e79"),
        ],
    );
}

#[test]
fn named_values_and_flags() {
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = u16be))]
    #[repr(u8)]
    enum Level {
        Low = 1,
        High = !0,
        #[wire(other)]
        Other(u16) = 2,
    }
    bitflags::bitflags! {
        #[derive(Wire, Debug)]
        #[wire(flags(varuint))]
        struct Access: u16 {
            const READ = 1;
        }
    }

    agree(InPlace, &[(1, Level::Low, "0001"), (1, Level::High, "00ff"), (1, Level::Other(9), "0009")]);
    agree(InPlace, &[(1, Access::from_bits_retain(0x81), "8101")]);
}

#[test]
fn keys_that_leave_the_bytes_alone() {
    mod renamed {
        pub use wire_core as codec;
    }
    const PAIR: &Schema = <[u8; 2]>::SCHEMA;
    #[derive(Wire, Debug, Default)]
    #[wire(schema = PAIR)]
    struct Version(u8, u8);
    #[derive(Wire, Debug, Default)]
    #[wire(crate = renamed::codec, setters, bound(T: Wire))]
    struct Release<T> {
        version: T,
    }

    agree(InPlace, &[(1, Release::<Version>::default().with_version(Version(1, 2)), "01 02")]);
}

#[test]
fn advisory_rules_change_no_bytes() {
    #[derive(Wire, Debug)]
    #[wire(advisory)]
    struct Menu {
        #[wire(rule = usize::from(*chosen) < items.len())]
        chosen: u8,
        #[wire(since = 2, rule = items.is_sorted())]
        items: Vec<u8>,
    }

    let menu = |items| Menu { chosen: 9, items };
    agree(InPlace, &[(1, menu(vec![]), "09"), (2, menu(vec![8, 7]), "09 02 08 07")]);
}

#[test]
fn lists_that_are_copied_whole() {
    #[derive(Wire, Debug)]
    struct Corner([u16; 2], f32);

    // The second float is one bit away from infinity, which strict mode refuses.
    let corners = vec![Corner([1, 2], 1.0), Corner([3, 4], f32::from_bits(0x7f00_0000))];
    agree(InPlace, &[(1, corners, "02 0100 0200 0000803f 0300 0400 0000007f")]);
}

#[test]
fn types_with_a_box_or_a_drop_are_assembled() {
    #[derive(Wire, Debug)]
    #[wire(be, cascade)]
    struct Outer(u16, Box<Inner>, #[wire(sized = u8)] Rc<(Arc<str>, [Box<u16>; 2])>, Vec<Dropped>);
    #[derive(Wire, Debug)]
    struct Inner(#[wire(varuint)] u32, #[wire(since = 2)] u16, bool);
    #[derive(Wire, Debug)]
    struct Dropped(u16, Str);
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = u8))]
    enum Tree {
        #[wire(tag = 0)]
        Leaf(#[wire(varuint)] u32),
        #[wire(tag = 1)]
        Fork(Box<Tree>, bool, Box<Tree>),
    }

    impl Drop for Dropped {
        fn drop(&mut self) {}
    }

    let shared = Rc::new(("a".into(), [Box::new(4), Box::new(5)]));
    let outer = Outer(1, Box::new(Inner(2, 3, true)), shared, vec![Dropped(6, "b".into())]);
    agree(InPlace, &[(2, outer, "0001 02 0003 01 06 0161 0004 0005 01 0006 0162")]);
    agree(
        InPlace,
        &[(1, Tree::Fork(Tree::Leaf(1).into(), true, Tree::Leaf(300).into()), "01 0001 01 00ac02")],
    );
}

#[test]
fn variants_in_turn_are_filled_in_place() {
    #[derive(Wire, Debug)]
    #[wire(oneof(in_turn))]
    enum Token {
        #[wire(magic(0xffu8))]
        Long(#[wire(varuint)] u32, Vec<u8>),
        #[wire(magic(b"\x02"))]
        Boxed(Box<bool>),
        Short(#[wire(range = 3..0xff)] u8),
    }

    let tokens = vec![Token::Long(1, vec![2]), Token::Boxed(true.into()), Token::Short(3)];
    agree(InPlace, &[(1, tokens, "03 ff010102 0201 03")]);
}
