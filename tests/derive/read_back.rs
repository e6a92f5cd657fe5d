//! The encoder writes only what reads back, and expressions see on the way out what they will see on the way in.

use wire_core::ErrorKind::Invalid;
use wire_core::Wire;

use crate::expect::{PLAIN, at, both_ways, decode, exact, reads, unwritable, writes};

/// A list whose count lies in a nested header, and bytes that would be taken for its items.
macro_rules! counted {
    ($header:ident) => {
        #[derive(Wire, Debug, PartialEq)]
        struct Counted {
            header: $header,
            #[wire(count = header.n)]
            items: Vec<u8>,
            #[wire(rest)]
            rest: Vec<u8>,
        }

        fn counted(header: $header, items: &[u8]) -> Counted {
            Counted { header, items: items.to_vec(), rest: vec![6] }
        }
    };
}

#[test]
fn a_nested_field_that_the_version_lacks_counts_as_its_default() {
    #[derive(Wire, Debug, PartialEq)]
    struct Header {
        #[wire(since = 2)]
        n: u8,
    }
    counted!(Header);

    both_ways(at(2), &counted(Header { n: 1 }, &[5]), "01 05 06");
    assert_eq!(at(1).to_vec(&counted(Header { n: 1 }, &[5])).unwrap_err().path(), "Counted.items");
    writes(at(1), &counted(Header { n: 1 }, &[]), "06");
}

#[test]
fn a_nested_field_that_a_condition_leaves_out_counts_as_its_default() {
    #[derive(Wire, Debug, PartialEq)]
    struct Header {
        has_n: bool,
        #[wire(when = *has_n)]
        n: u8,
    }
    counted!(Header);

    both_ways(PLAIN, &counted(Header { has_n: true, n: 1 }, &[5]), "01 01 05 06");
    let error = PLAIN.to_vec(&counted(Header { has_n: false, n: 1 }, &[5])).unwrap_err();
    assert_eq!(error.path(), "Counted.items");
}

#[test]
fn a_nested_computed_field_or_checksum_counts_as_written() {
    {
        #[derive(Wire, Debug, PartialEq)]
        struct Header {
            #[wire(computed = 2)]
            n: u8,
        }
        counted!(Header);

        assert_eq!(PLAIN.to_vec(&counted(Header { n: 1 }, &[5])).unwrap_err().path(), "Counted.items");
        writes(PLAIN, &counted(Header { n: 1 }, &[4, 5]), "02 0405 06");
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Header {
        byte: u8,
        #[wire(checksum(with = |bytes| bytes[0]))]
        n: u8,
    }
    counted!(Header);

    assert_eq!(PLAIN.to_vec(&counted(Header { byte: 0, n: 1 }, &[5])).unwrap_err().path(), "Counted.items");
    writes(PLAIN, &counted(Header { byte: 1, n: 0 }, &[5]), "01 01 05 06");
}

#[test]
fn validate_sees_a_computed_field_as_it_is_written() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(validate = is_short)]
    struct Hand {
        #[wire(computed = items.len())]
        n: u8,
        #[wire(count = n)]
        items: Vec<u8>,
    }

    fn is_short(hand: &Hand) -> Result<(), &'static str> {
        if hand.n <= 2 { Ok(()) } else { Err("it has too many") }
    }

    unwritable(PLAIN, &Hand { n: 0, items: vec![1, 2, 3] }, Invalid, "Hand at byte 0: it has too many");
    writes(PLAIN, &Hand { n: 9, items: vec![1] }, "01 01");
}

/// Bytes behind a count that may be stale.
#[derive(Wire, Clone, Debug, PartialEq)]
struct Cards {
    #[wire(computed = items.len())]
    n: u8,
    #[wire(count = n)]
    items: Vec<u8>,
}

impl Cards {
    fn new(n: u8, items: &[u8]) -> Self {
        Self { n, items: items.to_vec() }
    }

    fn are_few(&self) -> Result<(), &'static str> {
        if self.n <= 2 { Ok(()) } else { Err("it has too many") }
    }
}

#[test]
fn validate_sees_nested_fields_as_written_in_generic_types() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(validate = Self::is_valid)]
    struct Hand<T>(Cards, T);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8), validate = Self::is_valid)]
    enum Pile<'a, T> {
        #[wire(tag = 1, tag = "one")]
        One(Cards, &'a str, T),
        #[wire(tag = 2, tag = "many")]
        Many(Vec<Self>),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(bound(T: Wire), context(unused: u8), oneof(tag = u8), validate = Self::is_valid)]
    enum Bound<T> {
        #[wire(tag = 1)]
        One(Cards, T),
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Passing(#[wire(pass(0))] Bound<u8>);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(context(widths: &'a [u8]), validate = Self::is_valid)]
    struct Cell<'a, T>(Cards, #[wire(count = widths.len())] &'a str, T);
    #[derive(Wire, Debug, PartialEq)]
    struct Row<'a>(#[wire(pass(&[0]))] Cell<'a, u8>);

    impl<T> Cell<'_, T> {
        fn is_valid(&self) -> Result<(), &'static str> {
            self.0.are_few()
        }
    }
    impl<T> Hand<T> {
        fn is_valid(&self) -> Result<(), &'static str> {
            self.0.are_few()
        }
    }
    impl<T> Pile<'_, T> {
        fn is_valid(&self) -> Result<(), &'static str> {
            if let Self::One(cards, ..) = self { cards.are_few() } else { Ok(()) }
        }
    }
    impl<T> Bound<T> {
        fn is_valid(&self) -> Result<(), &'static str> {
            let Self::One(cards, _) = self;
            cards.are_few()
        }
    }

    let (few, many) = (Cards::new(0, &[5]), Cards::new(0, &[1, 2, 3]));
    writes(PLAIN, &Hand(few.clone(), 7_u8), "01 05 07");
    unwritable(PLAIN, &Hand(many.clone(), 7_u8), Invalid, "Hand at byte 0: it has too many");
    writes(PLAIN, &Pile::Many(vec![Pile::One(few.clone(), "a", 7_u8)]), "02 01 01 0105 0161 07");
    unwritable(PLAIN, &Pile::One(many.clone(), "a", 7_u8), Invalid, "Pile at byte 0: it has too many");
    writes(PLAIN, &Row(Cell(few.clone(), "a", 7)), "0105 61 07");
    unwritable(PLAIN, &Row(Cell(many.clone(), "a", 7)), Invalid, "Row.0 at byte 0: it has too many");
    writes(PLAIN, &Passing(Bound::One(few, 7)), "01 0105 07");
    unwritable(PLAIN, &Passing(Bound::One(many, 7)), Invalid, "Passing.0 at byte 0: it has too many");
}

#[test]
fn validate_sees_other_as_the_variant_that_has_its_tag() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8), validate = Self::is_set)]
    enum Mode {
        #[wire(tag = 0, tag = "unset")]
        Unset,
        #[wire(tag = 1, tag = "on")]
        On,
        #[wire(other(int))]
        Number(u8),
        #[wire(other(string))]
        Name(String),
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Packed(#[wire(bits = 3)] u8, #[wire(bits = 2)] Mode, #[wire(bits = 3)] u8);
    #[derive(Wire, Debug, PartialEq)]
    struct Named(#[wire(oneof(tag = string))] Mode);

    impl Mode {
        fn is_set(&self) -> Result<(), &'static str> {
            if *self == Self::Unset { Err("it is unset") } else { Ok(()) }
        }
    }

    writes(PLAIN, &Mode::Number(1), "01");
    unwritable(PLAIN, &Mode::Number(0), Invalid, "Mode at byte 0: it is unset");
    writes(PLAIN, &Packed(7, Mode::Number(1), 0), "e8");
    unwritable(PLAIN, &Packed(7, Mode::Number(0), 0), Invalid, "Packed.1 at byte 0: it is unset");
    writes(PLAIN, &Named(Mode::Name("on".into())), "02 6f6e");
    unwritable(PLAIN, &Named(Mode::Name("unset".into())), Invalid, "Named.0 at byte 0: it is unset");
}

#[test]
fn with_no_decoder_a_value_that_is_looked_at_must_be_as_it_is_written() {
    #[derive(Wire, Debug, Default, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Kind {
        #[default]
        #[wire(tag = 0)]
        Plain,
        #[wire(other)]
        Other(u8),
    }
    #[derive(Wire, Debug, Default, PartialEq)]
    struct Header {
        #[wire(since = 2)]
        n: u8,
        #[wire(when = *n == 1, default = 3)]
        extra: u8,
        #[wire(checksum(with = |bytes| bytes.len() as u8))]
        sum: u8,
        kind: Kind,
    }
    #[derive(Wire)]
    #[wire(encode_only)]
    struct Counted<'a> {
        header: &'a Header,
        #[wire(count = header.n)]
        items: &'a [u16],
    }
    #[derive(Wire)]
    #[wire(encode_only, validate = Self::is_valid)]
    struct Validated<T>(T);
    #[derive(Wire)]
    #[wire(encode_only)]
    struct Listed<'a> {
        #[wire(computed = headers.len())]
        len: u8,
        #[wire(count = len)]
        headers: &'a [Header],
    }

    impl<T> Validated<T> {
        fn is_valid(&self) -> Result<(), &'static str> {
            Ok(())
        }
    }

    let right = || Header { n: 0, extra: 3, sum: 0, kind: Kind::Other(9) };
    writes(at(1), &Counted { header: &right(), items: &[] }, "00 09");
    writes(at(1), &Validated(right()), "00 09");
    let changed = [
        Header { n: 1, ..right() },
        Header { extra: 0, ..right() },
        Header { sum: 1, ..right() },
        Header { kind: Kind::Other(0), ..right() },
    ];
    for header in &changed {
        let items = &[5][..usize::from(header.n)];
        let error = at(1).to_vec(&Counted { header, items }).unwrap_err().to_string();
        assert!(error.starts_with("Counted.header at byte 0: an expression cannot see the value"), "{error}");
        let error = at(1).to_vec(&Validated(header)).unwrap_err().to_string();
        assert!(error.starts_with("Validated at byte 0: `validate` cannot see the value"), "{error}");
    }
    // A length is the same whatever the items are read back as.
    writes(at(1), &Listed { len: 0, headers: &changed }, "04 0009 0009 0009 0000");
}

#[test]
fn other_cannot_hold_a_known_tag_if_either_variant_has_fields() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum WithBody {
        #[wire(tag = 1)]
        Nop,
        #[wire(other)]
        Unknown(u8, Vec<u8>),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Bare {
        #[wire(tag = 1)]
        Nop,
        #[wire(tag = 2)]
        Data(u8),
        #[wire(other)]
        Unknown(u8),
    }

    exact(&WithBody::Unknown(2, vec![1]), "02 01 01");
    assert_eq!(PLAIN.to_vec(&WithBody::Unknown(1, vec![1])).unwrap_err().kind(), Invalid);
    let message = "the tag is that of `Data`, so what follows it would be read as that variant";
    assert_eq!(PLAIN.to_vec(&Bare::Unknown(2)).unwrap_err().message(), message);
    writes(PLAIN, &Bare::Unknown(1), "01");
}

#[test]
fn a_default_can_name_earlier_fields() {
    #[derive(Wire, Debug, PartialEq)]
    struct Doubled {
        a: u8,
        #[wire(skip, default = *a * 2)]
        twice: u8,
        #[wire(count = twice)]
        items: Vec<u8>,
    }

    exact(&Doubled { a: 1, twice: 2, items: vec![7, 8] }, "01 0708");
    assert!(PLAIN.to_vec(&Doubled { a: 1, twice: 1, items: vec![7] }).is_err());
    assert_eq!(decode::<Doubled>(PLAIN, "80").unwrap_err().path(), "Doubled.twice");
}

#[test]
fn a_default_that_the_decoder_cannot_work_out_stops_the_encoder() {
    #[derive(Wire, Debug, PartialEq)]
    struct Doubled {
        a: u8,
        b: u8,
        c: u8,
        #[wire(skip, default = a * 2)]
        skipped: u8,
        #[wire(when = false, default = b * 2)]
        absent: u8,
        #[wire(trailing, some, default = Some(c * 2))]
        ended: Option<u8>,
    }

    let doubled = |[a, b, c]: [u8; 3]| Doubled { a, b, c, skipped: 0, absent: 0, ended: None };
    writes(PLAIN, &doubled([1, 2, 3]), "01 02 03");
    for (bytes, path) in [([128, 0, 0], "skipped"), ([0, 128, 0], "absent"), ([0, 0, 128], "ended")] {
        assert_eq!(PLAIN.decode_slice::<Doubled>(&bytes).unwrap_err().path(), format!("Doubled.{path}"));
        assert_eq!(PLAIN.to_vec(&doubled(bytes)).unwrap_err().path(), format!("Doubled.{path}"));
    }
}

#[test]
fn a_default_sees_a_checksum_as_it_is_written() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(sized = u8)]
    struct Summed {
        byte: u8,
        #[wire(checksum(with = |bytes| bytes[0]))]
        sum: u8,
        #[wire(skip, default = sum + 1)]
        next: u8,
    }

    writes(PLAIN, &Summed { byte: 1, sum: 255, next: 0 }, "02 01 01");
    assert_eq!(PLAIN.to_vec(&Summed { byte: 255, sum: 0, next: 0 }).unwrap_err().path(), "Summed.next");
}

#[test]
fn a_none_that_ends_the_output_counts_as_its_default() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tail {
        #[wire(rule = cards.as_ref().is_some_and(|cards| cards.n == *n))]
        n: u8,
        #[wire(trailing, some, default = Some(Cards::new(1, &[5])))]
        cards: Option<Cards>,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Flagged {
        #[wire(computed = last.is_some())]
        has_last: bool,
        #[wire(trailing, some, default = Some(1))]
        last: Option<u8>,
    }

    both_ways(PLAIN, &Flagged { has_last: true, last: Some(2) }, "01 02");
    assert_eq!(
        PLAIN.to_vec(&Flagged { has_last: false, last: None }).unwrap_err().path(),
        "Flagged.has_last"
    );
    writes(PLAIN, &Tail { n: 1, cards: None }, "01");
    assert_eq!(PLAIN.to_vec(&Tail { n: 2, cards: None }).unwrap_err().path(), "Tail.n");
    writes(PLAIN, &Tail { n: 2, cards: Some(Cards::new(0, &[4, 5])) }, "02 02 0405");
}

#[test]
fn a_rule_is_skipped_for_a_field_after_the_end_of_the_output() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tail {
        #[wire(trailing, some)]
        first: Option<u8>,
        #[wire(trailing, rule = *last > 0)]
        last: u8,
    }

    both_ways(PLAIN, &Tail { first: None, last: 0 }, "");
    assert_eq!(PLAIN.to_vec(&Tail { first: Some(1), last: 0 }).unwrap_err().path(), "Tail.last");
}

#[test]
fn arithmetic_loses_no_bits_in_a_shift_a_closure_or_a_pattern_guard() {
    macro_rules! overflows {
        ($words:ident, $count:expr) => {{
            #[derive(Wire, Debug, PartialEq)]
            struct Block {
                $words: u8,
                #[wire(count = $count)]
                items: Vec<u8>,
            }

            reads(PLAIN, "01 07070707", &Block { $words: 1, items: vec![7; 4] });
            let error = decode::<Block>(PLAIN, "41 07070707").unwrap_err();
            assert!(error.message().contains("overflows"), "{error}");
            assert!(PLAIN.to_vec(&Block { $words: 65, items: vec![7; 4] }).is_err());
        }};
    }
    overflows!(words, words << 2);
    overflows!(words, Some(*words).map(|count| count * 4));
    overflows!(words, if matches!(words * 4, 4) { 4 } else { 0 });
}

#[test]
fn a_count_can_be_any_integer() {
    #[derive(Wire, Debug, PartialEq)]
    struct Wide {
        n: u128,
        #[wire(count = n)]
        items: Vec<u8>,
    }

    exact(&Wide { n: 1, items: vec![7] }, &format!("01{} 07", "00".repeat(15)));
    assert_eq!(
        decode::<Wide>(PLAIN, &format!("01{}80 07", "00".repeat(14))).unwrap_err().path(),
        "Wide.items"
    );
}

#[test]
fn fields_that_borrow_are_read_back_too() {
    #[derive(Wire, Debug, PartialEq)]
    struct Header<'a> {
        #[wire(since = 2)]
        widths: &'a [u8],
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(context(widths: &'a [u8]))]
    struct Cell<'a>(#[wire(count = widths.len())] &'a str);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be, validate = Self::is_valid)]
    struct Table<'a, T> {
        #[wire(computed = items.len())]
        len: u8,
        header: Header<'a>,
        #[wire(pass(header.widths))]
        cell: Cell<'a>,
        #[wire(count = len)]
        items: Vec<(&'a str, T)>,
        #[wire(skip, default = header.widths)]
        copy: &'a [u8],
        #[wire(when = copy.is_empty(), default = copy)]
        last: &'a [u8],
    }

    impl<T> Table<'_, T> {
        fn is_valid(&self) -> Result<(), &'static str> {
            if self.len < 2 { Ok(()) } else { Err("it is too long") }
        }
    }

    let (header, items) = (Header { widths: &[7] }, vec![("b", 2_u8)]);
    let table = Table { len: 1, header, cell: Cell("a"), items, copy: &[7], last: &[7] };
    both_ways(at(2), &table, "01 0107 61 0162 02");
    assert_eq!(at(1).to_vec(&table).unwrap_err().path(), "Table.cell.0");
    let stale = Table { items: vec![("b", 2_u8); 2], ..table };
    assert_eq!(at(2).to_vec(&stale).unwrap_err().message(), "it is too long");
}
