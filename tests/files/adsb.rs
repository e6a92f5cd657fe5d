//! ADS-B, on four frames that are widely used as examples. Their values are those that pyModeS reads in them.

use wire_core::{ErrorKind, from_slice, to_vec};
use wire_tests::hex;

use crate::formats::adsb::{Altitude, Letter, Message, Position, Speed, Squitter};
use crate::samples::decode;

#[track_caller]
fn is(frame: &str, address: u32, message: Message) {
    let (bytes, squitter) = (hex(frame), Squitter { capability: 5, address, message });
    assert_eq!(decode::<Squitter>(bytes.to_vec().leak()), squitter);
    assert_eq!(to_vec(&squitter).unwrap(), bytes);
}

#[test]
fn an_identification() {
    let message = Message::Identification { code: 4, category: 0, call_sign: b"KLM1023 ".map(Letter) };
    is("8d 4840d6 202cc371c32ce0 576098", 0x4840d6, message);
}

#[test]
fn a_position() {
    let steps = (38_000 + 1000) / 25;
    let altitude = Altitude { high: steps >> 4, is_fine: true, low: steps & 15 };
    let position = Position { is_on_the_clock: false, is_odd: false, latitude: 93_000, longitude: 51_372 };
    let message =
        Message::AirbornePosition { code: 11, status: 0, integrity_supplement: false, altitude, position };
    is("8d 40621d 58c382d690c8ac 2863a7", 0x40621d, message);
}

#[test]
fn velocities_over_the_ground_and_through_the_air() {
    let sinking = |speed, is_barometric, feet_a_minute: u16, difference: Option<u16>| Message::Velocity {
        speed,
        is_barometric,
        is_sinking: true,
        vertical_rate: Some(feet_a_minute / 64),
        is_below_barometer: false,
        height_difference: difference.map(|feet| feet / 25),
    };
    // That is 159 knots on a track of 182.88 degrees.
    let (east_or_west, north_or_south) = (Some(8), Some(159));
    let ground = Speed::Ground {
        subtype: 1,
        status: 8,
        is_westward: true,
        east_or_west,
        is_southward: true,
        north_or_south,
    };
    is("8d 485020 99440994083817 5b284f", 0x485020, sinking(ground, false, 832, Some(550)));
    // The heading is 243.98 degrees.
    let air = Speed::Air {
        subtype: 3,
        status: 0,
        has_heading: true,
        heading: 694,
        is_true_airspeed: true,
        airspeed: Some(375),
    };
    is("8d a05f21 9b06b6af189400 cbc33f", 0xa05f21, sinking(air, true, 2304, None));
}

#[test]
fn a_flipped_bit_is_found() {
    let error = from_slice::<Squitter>(&hex("8d 4840d6 202cc371c32ce1 576098")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadChecksum);
}
