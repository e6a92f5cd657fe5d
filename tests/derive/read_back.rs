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
