//! JSON for types of a user's own.

use wire_core::inspect::Inspector;
use wire_core::json::{self, Json};
use wire_core::schema::{Custom, Schema};
use wire_core::{Blob, Config, Decode, Describe, Encode, Reader, Result, Str, Wire, Writer};
use wire_tests::hex;

fn at(version: u32) -> Config {
    Config::new().with_version(version)
}

fn bytes_of<T: Wire>(text: &str) -> std::result::Result<Vec<u8>, String> {
    let value = json::parse(text, at(1).limits()).map_err(|error| error.to_string())?;
    Inspector::of::<T>(&at(1)).to_bytes(&value).map_err(|error| error.to_string())
}

/// Checks both directions, and that serde says the same.
#[track_caller]
fn both_ways<T: Wire>(bytes: &str, text: &str) {
    let value = Inspector::of::<T>(&at(1)).to_value(&hex(bytes)).unwrap();
    assert_eq!(value.to_string(), text);
    assert_eq!(
        serde_json::to_value(&value).unwrap(),
        serde_json::from_str::<serde_json::Value>(text).unwrap()
    );
    reads::<T>(text, bytes);
}

#[track_caller]
fn reads<T: Wire>(text: &str, bytes: &str) {
    assert_eq!(bytes_of::<T>(text).unwrap(), hex(bytes));
}

#[track_caller]
fn refuses<T: Wire>(text: &str, message: &str) {
    assert_eq!(bytes_of::<T>(text).unwrap_err(), message);
}

#[test]
fn integers_are_numbers_while_a_double_holds_them() {
    both_ways::<u64>("ff ff ff ff ff ff 1f 00", "9007199254740991");
    both_ways::<u64>("00 00 00 00 00 00 20 00", r#""9007199254740992""#);
    both_ways::<i64>("00 00 00 00 00 00 00 80", r#""-9223372036854775808""#);
    both_ways::<u128>(&"ff".repeat(16), r#""340282366920938463463374607431768211455""#);
    both_ways::<i128>(&"ff".repeat(16), "-1");
    reads::<u64>("18446744073709551615", "ff ff ff ff ff ff ff ff");
    reads::<u8>("2.0", "02");
    refuses::<u8>("256", "256 is out of range for u8, which holds 0 to 255");
    refuses::<i8>("-129", "-129 is out of range for i8, which holds -128 to 127");
    refuses::<u8>("1.5", "expected an integer, found 1.5");
    refuses::<u64>("1e17", "1e17 is out of range or has lost digits; write a large integer as a string");
}

#[test]
fn floats_keep_their_bits() {
    both_ways::<f32>("cd cc cc 3d", "0.1");
    both_ways::<f32>("00 00 00 80", "-0.0");
    both_ways::<f32>("01 00 00 00", "1e-45");
    both_ways::<f32>("ff ff 7f 7f", "3.4028235e38");
    both_ways::<f32>("00 00 80 ff", r#""-Infinity""#);
    both_ways::<f32>("00 00 c0 7f", r#""NaN""#);
    both_ways::<f32>("01 00 80 ff", r#""NaN:0xff800001""#);
    both_ways::<f64>("01 00 00 00 00 00 f0 7f", r#""NaN:0x7ff0000000000001""#);
    // Its shortest digits, 7.038531e-26, round to a neighbour by way of a double.
    both_ways::<f32>("fd 43 ae 15", "7.038530691851209e-26");
    reads::<f32>("-0", "00 00 00 80");
    refuses::<f32>("1e39", "1e39 is out of range for a float");
    assert!(bytes_of::<f32>(r#""NaN:0x1""#).is_err());
}

proptest::proptest! {
    #[test]
    fn any_float_comes_back(single: u32, double: u64) {
        let floats = (f32::from_bits(single), f64::from_bits(double));
        let (a, b): (f32, f64) = json::from_str(&json::to_string(&floats, &at(1)).unwrap(), &at(1)).unwrap();
        assert_eq!((a.to_bits(), b.to_bits()), (single, double));
    }
}

#[test]
fn strings_and_bytes() {
    both_ways::<Str>("02 a7 41", r#"{"$hex":"a741"}"#);
    both_ways::<Str>("07 1b 7f c2 9b e2 80 ae", r#""\u001b\u007f\u009b\u202e""#);
    both_ways::<Blob>("02 0a ff", r#""0aff""#);
    refuses::<String>(r#"{"$hex":"a7"}"#, "the string isn't UTF-8");
    refuses::<Blob>(r#""abc""#, r#"expected a string of hex, two digits for each byte, found "abc""#);
    refuses::<[u8; 2]>("[1]", "the length is 1, but must be 2");
}

#[derive(Wire)]
struct Twice(#[wire(optional, some(optional))] Option<Option<u8>>);

#[test]
fn nested_options_stay_apart() {
    both_ways::<Twice>("00", "null");
    both_ways::<Twice>("01 00", r#"{"$some":null}"#);
    both_ways::<Twice>("01 01 07", "7");
}

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Old {
    #[wire(tag = 0)]
    Idle,
    #[wire(other)]
    Other(u8, u16),
}

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum New {
    #[wire(tag = 0)]
    Idle,
    #[wire(tag = 1)]
    Wait(u16),
    #[wire(tag = 2, since = 2)]
    Stop,
    #[wire(tag = 3, magic(3u8))]
    Move { x: i8 },
}

#[derive(Wire)]
#[wire(oneof(tag = string), ignore_case)]
enum Easing {
    #[wire(tag = "in_quad")]
    InQuad,
    #[wire(other)]
    Other(Str),
}

bitflags::bitflags! {
    #[derive(Wire)]
    #[wire(flags(u8))]
    struct Keys: u8 {
        const UP = 1;
        const DOWN = 2;
    }
}

#[test]
fn variants_go_by_name_and_constants_are_no_fields() {
    both_ways::<New>("00", r#""Idle""#);
    both_ways::<New>("01 05 00", r#"{"Wait":5}"#);
    both_ways::<New>("03 03 ff", r#"{"Move":{"x":-1}}"#);
    refuses::<New>(r#""idel""#, r#"New: unknown New "idel"; did you mean "Idle"?"#);
    refuses::<New>(r#""Stop""#, "New: version 1 lacks the value `Stop`, which exists since 2");
    refuses::<New>("9", "New: unknown New tag 9");
}

#[test]
fn what_was_stored_as_unknown_is_read_once_it_has_a_name() {
    both_ways::<Old>("01 05 00", "[1,5]");
    reads::<New>("[1,5]", "01 05 00");
    reads::<New>("0", "00");
    both_ways::<Keys>("82", r#"["DOWN",128]"#);
    reads::<Keys>(r#"["UP",2]"#, "03");
}

#[test]
fn an_unknown_name_is_never_taken_for_a_variant() {
    both_ways::<Easing>("07 69 6e 5f 71 75 61 64", r#""in_quad""#);
    both_ways::<Easing>("06 49 6e 51 75 61 64", r#""InQuad""#);
    both_ways::<Easing>("01 a7", r#"{"$hex":"a7"}"#);
}

#[derive(Wire)]
struct Conditional {
    count: u8,
    #[wire(when = *count > 0)]
    first: u8,
    #[wire(count = count)]
    items: Vec<u8>,
    #[wire(count = count)]
    blob: Blob,
    #[wire(trailing)]
    last: u8,
}

#[derive(Wire)]
struct Boxed {
    #[wire(sized = u16)]
    inner: Conditional,
}

#[test]
fn the_decoder_checks_when_count_and_trailing() {
    both_ways::<Conditional>("00 09", r#"{"count":0,"items":[],"blob":"","last":9}"#);
    both_ways::<Boxed>(
        "0500 01 02 03 04 05",
        r#"{"inner":{"count":1,"first":2,"items":[3],"blob":"04","last":5}}"#,
    );
    let short = Inspector::of::<Conditional>(&at(1)).to_value(&[0]).unwrap();
    assert_eq!(short.to_string(), r#"{"count":0,"items":[],"blob":""}"#);

    refuses::<Boxed>(
        r#"{"inner":{"count":1,"items":[3],"blob":"04"}}"#,
        "Boxed.inner.first: the field is missing, and is needed when `*count > 0`",
    );
    let error = bytes_of::<Boxed>(r#"{"inner":{"first":2}}"#).unwrap_err();
    assert!(error.starts_with("Boxed.inner.first: the field is written only when `"), "{error}");
    refuses::<Conditional>(
        r#"{"count":1,"first":2,"items":[3,4],"blob":""}"#,
        "Conditional.items: the length isn't the one that the earlier fields give",
    );
}

#[test]
fn a_trailing_field_may_be_left_out_whether_or_not_its_condition_holds() {
    #[derive(Wire)]
    struct Short {
        kind: u8,
        #[wire(when = *kind == 1, trailing, default = 5)]
        extra: u8,
        #[wire(trailing, default = 6)]
        last: u8,
    }

    assert_eq!(Inspector::of::<Short>(&at(1)).to_value(&[1]).unwrap().to_string(), r#"{"kind":1}"#);
    reads::<Short>(r#"{"kind":1}"#, "01 05 06");
    reads::<Short>(r#"{"kind":0}"#, "00 06");
}

#[derive(Wire, Debug, PartialEq)]
struct Settings {
    speed: u8,
    name: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self { speed: 20, name: "a".into() }
    }
}

#[derive(Wire, Default)]
#[wire(oneof(tag = string))]
enum Mode {
    #[wire(tag = 0, tag = "off")]
    Off,
    #[default]
    #[wire(tag = 1, tag = "on")]
    On,
}

#[derive(Wire)]
struct NoDefault {
    id: u16,
    settings: Settings,
    #[wire(oneof(tag = u8))]
    mode: Mode,
    old: Old,
    #[wire(since = 2)]
    extra: u8,
}

#[test]
fn fields_left_out_take_the_default_of_their_type_or_zero() {
    reads::<Settings>(r#"{"name":""}"#, "14 00");
    reads::<NoDefault>("{}", "0000 14 01 61 01 00");
}

#[test]
fn mistakes_are_named_with_their_path() {
    refuses::<NoDefault>(
        r#"{"settings":{"sped":1}}"#,
        r#"NoDefault.settings: unknown field "sped"; did you mean "speed"?"#,
    );
    refuses::<NoDefault>(r#"{"id":1,"id":2}"#, "NoDefault.id: the key is given twice");
    refuses::<NoDefault>(
        r#"{"extra":1}"#,
        "NoDefault.extra: version 1 lacks the field, which exists since 2",
    );
    refuses::<Vec<Settings>>(r#"[{},{"name":3}]"#, "[1].name: expected a string, found 3");
    refuses::<Settings>("{", "invalid JSON: EOF while parsing an object at column 1");
}

/// Bytes up to a zero, under the schema `FORM`.
struct Terminated<const FORM: u8>(Vec<u8>);

impl<const FORM: u8> Encode for Terminated<FORM> {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_bytes(&self.0);
        writer.write(&0u8)
    }
}

impl<const FORM: u8> Decode<'_> for Terminated<FORM> {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let mut bytes = Vec::new();
        while let [byte @ 1..=u8::MAX] = reader.read::<[u8; 1]>()? {
            bytes.push(byte);
        }
        Ok(Self(bytes))
    }
}

impl<const FORM: u8> Describe for Terminated<FORM> {
    const SCHEMA: &'static Schema =
        if FORM == 0 { &Schema::Custom(&Custom::new("c string")) } else { u8::SCHEMA };
}

#[derive(Wire)]
struct HandWritten {
    #[wire(optional)]
    custom: Option<Terminated<0>>,
    misdescribed: Terminated<1>,
    after: u8,
}

#[test]
fn a_codec_that_its_schema_does_not_explain_is_hex() {
    both_ways::<HandWritten>(
        "01 61 00 62 00 07",
        r#"{"custom":{"$raw":"6100"},"misdescribed":{"$raw":"6200"},"after":7}"#,
    );
    both_ways::<Vec<Terminated<0>>>("02 00 61 00", r#"[{"$raw":"00"},{"$raw":"6100"}]"#);
}

#[test]
fn serde_gives_the_same_json() {
    let text = r#"[{"speed":3,"name":"b"}]"#;
    let parsed: Vec<Json<Settings>> = serde_json::from_str(text).unwrap();
    assert_eq!(parsed, [Json(Settings { speed: 3, name: "b".into() })]);
    assert_eq!(serde_json::to_string(&parsed).unwrap(), text);
    let error = serde_json::from_str::<Json<Settings>>(r#"{"speed":300}"#).unwrap_err();
    assert!(error.to_string().starts_with("Settings.speed: 300 is out of range"), "{error}");
}

#[test]
fn a_trailing_field_that_is_left_out_reads_as_it_would_if_the_input_ended() {
    #[derive(Wire, Debug, PartialEq)]
    struct Short {
        a: u8,
        #[wire(trailing, some)]
        b: Option<u8>,
        #[wire(trailing, default = 5)]
        c: u8,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Generic<T: Default>(#[wire(trailing, default = vec![T::default()])] Vec<T>);

    impl Default for Short {
        fn default() -> Self {
            Self { a: 1, b: Some(2), c: 3 }
        }
    }

    let short = Short { a: 7, b: None, c: 5 };
    assert_eq!(json::to_string(&short, &at(1)).unwrap(), r#"{"a":7}"#);
    assert_eq!(json::from_str::<Short>(r#"{"a":7}"#, &at(1)).unwrap(), short);
    reads::<Short>(r#"{"b":9}"#, "01 09 05");
    let cause = "the `trailing` field is left out, so the 1 byte after it would be read in its place";
    refuses::<Short>(r#"{"c":9}"#, &format!("Short: {cause}"));
    assert_eq!(json::from_str::<Generic<u8>>("{}", &at(1)).unwrap(), Generic(vec![0]));
}

#[test]
fn json_that_would_read_back_as_something_else_is_refused() {
    #[derive(Wire)]
    struct Tail(#[wire(rest)] Vec<u8>);

    reads::<Vec<Tail>>("[[1]]", "01 01");
    let error = bytes_of::<Vec<Tail>>("[[1],[2]]").unwrap_err();
    assert!(error.starts_with("the value runs to the end of the input"), "{error}");
}
