//! `range`, and checking it.

use wire_core::ErrorKind::OutOfBounds;
use wire_core::{Config, Str, Wire};

use crate::expect::{PLAIN, STRICT, both_ways, unreadable, unwritable};

const CHECKING: Config = Config::new().with_checking(true);
const MAX_LEVEL: u64 = u64::MAX - 1;

#[derive(Wire, Clone, Debug, PartialEq)]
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
fn only_a_checking_config_refuses_a_value() {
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
