//! `range` and `rule`, and checking them.

use wire_core::ErrorKind::OutOfBounds;
use wire_core::{Config, Error, ErrorKind, Str, Wire};

use crate::expect::{PLAIN, STRICT, both_ways, unreadable, unwritable};

const CHECKING: Config = Config::new().with_checking(true);
const MAX_LEVEL: u64 = u64::MAX - 1;

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(advisory)]
struct Player {
    #[wire(range = 1..=3)]
    name: Str,
    #[wire(optional, varuint, range = ..=MAX_LEVEL)]
    level: Option<u64>,
    #[wire(range = ..3, each(range = -1..=0.1))]
    speeds: Vec<f32>,
}

fn player() -> Player {
    Player { name: "Al".into(), level: Some(MAX_LEVEL), speeds: vec![-1.0, 0.1] }
}

#[test]
fn a_range_and_a_rule_hold_in_both_directions() {
    #[derive(Wire, Debug, PartialEq)]
    struct Die(#[wire(range = 1..=5)] u8);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(context(wanted: u8))]
    struct Match {
        #[wire(rule = a == wanted)]
        a: u8,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(advisory)]
    struct Loose(#[wire(range = ..2)] Vec<Die>, #[wire(pass(1))] Match);

    both_ways(PLAIN, &Loose(vec![Die(1), Die(5)], Match { a: 1 }), "02 01 05 01");
    let text = "Loose.0[0].0 at byte 1: the value 9 is outside the range 1..=5";
    unwritable(PLAIN, &Loose(vec![Die(9)], Match { a: 1 }), OutOfBounds, text);
    unreadable::<Loose>(PLAIN, "01 09 01", OutOfBounds, text);
    let text = "Loose.1.a at byte 1: `a == wanted` doesn't hold";
    unwritable(PLAIN, &Loose(vec![], Match { a: 0 }), OutOfBounds, text);
    unreadable::<Loose>(PLAIN, "00 00", OutOfBounds, text);
}

#[test]
fn check_reports_the_path_the_value_and_the_range() {
    assert_eq!(PLAIN.check(&player()), Ok(()));
    for (player, path, message) in [
        (Player { name: "".into(), ..player() }, "Player.name", "the length 0 is outside the range 1..=3"),
        (
            Player { level: Some(u64::MAX), ..player() },
            "Player.level",
            "the value 18446744073709551615 is outside the range ..=18446744073709551614",
        ),
        (
            Player { speeds: vec![0.0; 3], ..player() },
            "Player.speeds",
            "the length 3 is outside the range ..3",
        ),
        (
            Player { speeds: vec![0.0, 0.2], ..player() },
            "Player.speeds[1]",
            "the value 0.2 is outside the range -1..=0.1",
        ),
        (
            Player { speeds: vec![f32::NAN], ..player() },
            "Player.speeds[0]",
            "the value NaN is outside the range -1..=0.1",
        ),
    ] {
        let error = PLAIN.check(&player).unwrap_err();
        assert_eq!((error.kind(), error.path().as_str(), error.message()), (OutOfBounds, path, message));
    }
}

#[test]
fn only_a_checking_config_refuses_a_value_of_an_advisory_type() {
    let nameless = Player { name: "".into(), level: None, speeds: vec![] };
    both_ways(PLAIN, &nameless, "00 00 00");
    both_ways(STRICT, &nameless, "00 00 00");

    let text = "Player.name at byte 0: the length 0 is outside the range 1..=3";
    unwritable(CHECKING, &nameless, OutOfBounds, text);
    unreadable::<Player>(CHECKING, "00 00 00", OutOfBounds, text);
    assert_eq!(CHECKING.detach(&nameless), Ok(nameless));
}

#[test]
fn a_field_that_is_filled_in_is_checked_by_its_final_value() {
    #[derive(Wire, Debug, PartialEq)]
    struct Frame {
        #[wire(computed = size!(body), range = 1..=2)]
        size: u8,
        #[wire(size = size, rest)]
        body: Vec<u8>,
    }

    both_ways(CHECKING, &Frame { size: 1, body: vec![7] }, "01 07");
    let text = "Frame.size at byte 0: the value 3 is outside the range 1..=2";
    unwritable(CHECKING, &Frame { size: 1, body: vec![7; 3] }, OutOfBounds, text);
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(advisory)]
struct Menu {
    #[wire(rule = usize::from(*chosen) < items.len())]
    chosen: u8,
    #[wire(range = ..=2, rule = is_sorted(items))]
    items: Vec<u8>,
    #[wire(when = *chosen > 0, rule = is_even(*step), default = 1)]
    step: u8,
}

fn is_sorted(items: &[u8]) -> Result<(), Error> {
    let index = items.windows(2).position(|pair| pair[0] > pair[1]);
    index.map_or(Ok(()), |index| {
        Err(Error::new(ErrorKind::Invalid, "it is out of order").within_item(index + 1))
    })
}

fn is_even(step: u8) -> Result<(), String> {
    if step.is_multiple_of(2) { Ok(()) } else { Err(format!("{step} is odd")) }
}

#[test]
fn an_advisory_rule_holds_only_where_it_is_checked_and_its_field_is_on_the_wire() {
    both_ways(CHECKING, &Menu { chosen: 1, items: vec![7, 8], step: 2 }, "01 02 07 08 02");
    both_ways(CHECKING, &Menu { chosen: 0, items: vec![7], step: 1 }, "00 01 07");
    for (menu, bytes, text) in [
        (
            Menu { chosen: 2, items: vec![7, 8], step: 2 },
            "02 02 07 08 02",
            "Menu.chosen at byte 0: `usize::from(*chosen) < items.len()` doesn't hold",
        ),
        (
            Menu { chosen: 0, items: vec![8, 7], step: 1 },
            "00 02 08 07",
            "Menu.items[1] at byte 1: it is out of order",
        ),
        (Menu { chosen: 1, items: vec![7, 8], step: 3 }, "01 02 07 08 03", "Menu.step at byte 4: 3 is odd"),
    ] {
        both_ways(PLAIN, &menu, bytes);
        both_ways(STRICT, &menu, bytes);
        unwritable(CHECKING, &menu, OutOfBounds, text);
        unreadable::<Menu>(CHECKING, bytes, OutOfBounds, text);
        assert_eq!(PLAIN.check(&menu).unwrap_err().to_string(), text);
    }
}

#[test]
fn a_rule_that_overflows_is_broken() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Shape {
        #[wire(tag = 1)]
        Box {
            width: u8,
            #[wire(rule = width * height < 100)]
            height: u8,
        },
    }

    both_ways(CHECKING, &Shape::Box { width: 9, height: 11 }, "01 09 0b");
    let error = PLAIN.check(&Shape::Box { width: 16, height: 16 }).unwrap_err();
    assert_eq!(
        (error.kind(), error.path().as_str(), error.offset()),
        (OutOfBounds, "Shape.Box.height", Some(2))
    );
    assert_eq!(CHECKING.decode_slice::<Shape>(&[1, 16, 16]), Err(error));
}

#[test]
fn check_reports_the_first_twenty_faults() {
    let error = PLAIN.check(&Menu { chosen: 3, items: vec![7, 8, 9], step: 5 }).unwrap_err();
    assert_eq!(
        error.to_string(),
        "Menu.chosen at byte 0: `usize::from(*chosen) < items.len()` doesn't hold; \
         also Menu.items at byte 1: the length 3 is outside the range ..=2; also Menu.step at byte 5: 5 is odd"
    );

    #[derive(Wire)]
    struct Levels(#[wire(each(range = 1..))] Vec<u8>, #[wire(as = u8)] u16);

    let paths = |error: Error| Vec::from_iter([&error].into_iter().chain(error.others()).map(Error::path));
    let first_twenty = Vec::from_iter((0..20).map(|index| format!("Levels.0[{index}]")));
    assert_eq!(paths(PLAIN.check(&Levels(vec![0; 1000], 0)).unwrap_err()), first_twenty);
    assert_eq!(paths(PLAIN.check(&Levels(vec![1, 0], 256)).unwrap_err()), ["Levels.0[1]", "Levels.1"]);
    assert_eq!(paths(PLAIN.check(&Levels(vec![1], 256)).unwrap_err()), ["Levels.1"]);
}
