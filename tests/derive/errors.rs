//! What an error says about its place.

use wire_core::ErrorKind::{InvalidUtf8, TrailingBytes, UnexpectedEnd};
use wire_core::{Error, Reader, Wire};

use crate::expect::{PLAIN, decode, unreadable};

#[derive(Wire, Debug)]
struct Camera {
    splines: Vec<Spline>,
}

#[derive(Wire, Debug)]
struct Spline {
    name: String,
    points: Vec<Point>,
}

#[derive(Wire, Debug)]
struct Point {
    x: u16,
    y: u16,
}

#[test]
fn an_error_has_a_kind_a_path_an_offset_and_a_message() {
    let error = decode::<Camera>(PLAIN, "02 00 00 0161 02 0100 0200 0300 04").unwrap_err();
    assert_eq!(error.kind(), UnexpectedEnd);
    assert_eq!(error.path(), "Camera.splines[1].points[1].y");
    assert_eq!(error.offset(), Some(12));
    assert_eq!(error.message(), "2 bytes needed, 1 left");
    assert_eq!(error.to_string(), "Camera.splines[1].points[1].y at byte 12: 2 bytes needed, 1 left");
}

#[test]
fn an_error_is_one_word_and_crosses_threads() {
    fn size<E: std::error::Error + Send + Sync + 'static>() -> usize {
        size_of::<Result<(), E>>()
    }
    assert_eq!(size::<Error>(), size_of::<usize>());
}

#[test]
fn invalid_utf8_points_at_the_bad_byte() {
    let text = "Camera.splines[0].name at byte 4: the string isn't UTF-8";
    unreadable::<Camera>(PLAIN, "01 03 6162ff 00", InvalidUtf8, text);
}

#[test]
fn left_over_bytes_are_counted() {
    unreadable::<Camera>(
        PLAIN,
        "00 aabb",
        TrailingBytes,
        "at byte 1: 2 bytes left over after the last field",
    );
}

#[test]
fn a_list_of_numbers_names_the_item_that_is_cut_short() {
    unreadable::<Vec<u32>>(PLAIN, "02 01000000 02", UnexpectedEnd, "[1] at byte 5: 4 bytes needed, 1 left");
}

#[test]
fn offsets_can_count_a_header() {
    let error = Reader::new(&[1, 0, 2], &PLAIN).with_offset(10).read::<Point>().unwrap_err();
    assert_eq!(error.to_string(), "Point.y at byte 12: 2 bytes needed, 1 left");
}

#[test]
fn input_is_escaped_and_cut_short_in_messages() {
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = string))]
    enum Named {}

    let error = decode::<Named>(PLAIN, &format!("64 1b {}", "61".repeat(99))).unwrap_err();
    assert_eq!(error.message(), format!(r#"unknown Named tag "\x1b{}"..."#, "a".repeat(63)));
}
