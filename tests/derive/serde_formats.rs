//! What `wire-core/docs/bincode-and-postcard.md` says about bytes, beside bincode and postcard themselves.

use std::collections::BTreeMap;
use std::fmt::Debug;

use bincode::config::{legacy, standard};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wire_core::encoding::{DecodeAs, DescribeAs, EncodeAs};
use wire_core::schema::{Custom, Schema};
use wire_core::{Config, Error, ErrorKind, Reader, Result, Wire, Writer, from_slice, to_vec};

/// bincode's varint, for integers of 16 to 64 bits.
struct Compact<const IS_SIGNED: bool>;

type Unsigned = Compact<false>;
type Signed = Compact<true>;

fn does_not_fit<E>(_: E) -> Error {
    Error::new(ErrorKind::OutOfRange, "the number doesn't fit its type")
}

impl<T: Copy + TryInto<i128>, const IS_SIGNED: bool> EncodeAs<T> for Compact<IS_SIGNED> {
    fn encode(value: &T, writer: &mut Writer<'_>) -> Result<()> {
        let value: i128 = (*value).try_into().map_err(does_not_fit)?;
        let number = if IS_SIGNED { (value << 1) ^ (value >> 127) } else { value };
        match u64::try_from(number).map_err(does_not_fit)? {
            number @ ..=250 => writer.write(&(number as u8)),
            number @ ..=0xffff => writer.write(&(251_u8, number as u16)),
            number @ ..=0xffff_ffff => writer.write(&(252_u8, number as u32)),
            number => writer.write(&(253_u8, number)),
        }
    }
}

impl<T: TryFrom<i128>, const IS_SIGNED: bool> DecodeAs<'_, T> for Compact<IS_SIGNED> {
    fn decode(reader: &mut Reader<'_>) -> Result<T> {
        let number: i128 = match reader.read::<u8>()? {
            byte @ ..=250 => byte.into(),
            251 => reader.read::<u16>()?.into(),
            252 => reader.read::<u32>()?.into(),
            253 => reader.read::<u64>()?.into(),
            marker => return Err(does_not_fit(marker)),
        };
        T::try_from(if IS_SIGNED { (number >> 1) ^ -(number & 1) } else { number }).map_err(does_not_fit)
    }
}

impl<T, const IS_SIGNED: bool> DescribeAs<T> for Compact<IS_SIGNED> {
    const SCHEMA: &'static Schema =
        &Schema::Custom(&Custom::new(if IS_SIGNED { "signed bincode varint" } else { "bincode varint" }));
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Legacy,
    Standard,
    Postcard,
}

impl Format {
    const ALL: [Self; 3] = [Self::Legacy, Self::Standard, Self::Postcard];

    fn write(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Legacy => bincode::serde::encode_to_vec(value, legacy()).unwrap(),
            Self::Standard => bincode::serde::encode_to_vec(value, standard()).unwrap(),
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
        }
    }

    fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Option<T> {
        match self {
            Self::Legacy => bincode::serde::decode_from_slice(bytes, legacy()).ok().map(|(value, _)| value),
            Self::Standard => {
                bincode::serde::decode_from_slice(bytes, standard()).ok().map(|(value, _)| value)
            }
            Self::Postcard => postcard::from_bytes(bytes).ok(),
        }
    }

    /// Checks that we write their bytes, and read them back.
    #[track_caller]
    fn agrees<T: Wire + Serialize + PartialEq + Debug>(self, value: &T) {
        let theirs = self.write(value);
        assert_eq!(to_vec(value).unwrap(), theirs, "{self:?}");
        assert_eq!(&from_slice::<T>(&theirs).unwrap(), value, "{self:?}");
    }
}

/// Numbers on both sides of each point where a varint grows, in either format and with either sign.
fn edges() -> impl Iterator<Item = u64> {
    let powers = (0..64).map(|shift| 1_u64 << shift);
    powers.chain([125, 251, u64::MAX]).flat_map(|edge| [edge - 1, edge, edge.wrapping_neg()])
}

/// Tests one column of the page's table. `config` is bincode's, whose own derive must give the same bytes.
macro_rules! column {
    (
        $test:ident, $format:ident, $(config $config:expr,)?
        unsigned($($unsigned:tt)*), signed($($signed:tt)*), usize($($usize:tt)*), isize($($isize:tt)*),
        length($($length:tt)*), tag($tag:ident)
    ) => {
        #[test]
        fn $test() {
            #[derive(Wire, Serialize, bincode::Encode, Debug, PartialEq)]
            struct Row {
                plain: (u8, i8, bool, f32, f64, [u8; 3], ()),
                #[wire($($unsigned)*)]
                short: u16,
                #[wire($($unsigned)*)]
                int: u32,
                #[wire($($unsigned)*)]
                long: u64,
                #[wire($($signed)*)]
                signed_short: i16,
                #[wire($($signed)*)]
                signed_int: i32,
                #[wire($($signed)*)]
                signed_long: i64,
                #[wire($($usize)*)]
                size: usize,
                #[wire($($isize)*)]
                offset: isize,
                #[wire($($length)*)]
                text: String,
                #[wire($($length)*, each($($unsigned)*))]
                list: Vec<u32>,
                #[wire(each($($signed)*))]
                array: [i32; 2],
                #[wire($($length)*, key($($length)*), value($($signed)*))]
                map: BTreeMap<String, i64>,
                #[wire(optional, $($unsigned)*)]
                option: Option<u32>,
                shapes: [Shape; 3],
            }

            #[derive(Wire, Serialize, bincode::Encode, Debug, PartialEq)]
            #[wire(oneof(tag = $tag))]
            enum Shape {
                #[wire(tag = 0)]
                Dot,
                #[wire(tag = 1)]
                Circle(f32),
                #[wire(tag = 2)]
                Square { side: u8 },
            }

            for number in edges() {
                let len = (number % 300) as usize;
                let row = Row {
                    plain: (255, -1, true, 1.5, -2.5, [1, 2, 3], ()),
                    short: number as u16,
                    int: number as u32,
                    long: number,
                    signed_short: number as i16,
                    signed_int: number as i32,
                    signed_long: number as i64,
                    size: number as usize,
                    offset: number as isize,
                    text: "é".repeat(len),
                    list: vec![number as u32; len],
                    array: [number as i32, -1],
                    map: [("a".into(), number as i64), ("b".into(), 0)].into(),
                    option: (number % 2 == 0).then_some(number as u32),
                    shapes: [Shape::Dot, Shape::Circle(1.0), Shape::Square { side: 9 }],
                };
                Format::$format.agrees(&row);
                $(assert_eq!(bincode::encode_to_vec(&row, $config).unwrap(), to_vec(&row).unwrap());)?
            }
        }
    };
}

column! {
    bincode_with_fixed_widths, Legacy, config legacy(),
    unsigned(le), signed(le), usize(as = u64), isize(as = i64), length(len = u64), tag(u32)
}

column! {
    bincode_with_its_varints, Standard, config standard(),
    unsigned(with = Unsigned), signed(with = Signed), usize(with = Unsigned), isize(with = Signed),
    length(len(with = Unsigned)), tag(u8)
}

column! {
    postcard_with_leb128, Postcard,
    unsigned(varuint), signed(varint), usize(as = varuint64), isize(as = varint64), length(len = varuint), tag(varuint)
}

#[test]
fn what_their_bytes_look_like() {
    let value = (300_u32, "hi");
    assert_eq!(Format::Legacy.write(&value), b"\x2c\x01\0\0\x02\0\0\0\0\0\0\0hi");
    assert_eq!(Format::Standard.write(&value), b"\xfb\x2c\x01\x02hi");
    assert_eq!(Format::Postcard.write(&value), b"\xac\x02\x02hi");
}

#[test]
fn some_types_need_no_key() {
    Format::Legacy.agrees(&(300_u16, -300_i32, u64::MAX, u128::MAX, i128::MIN));
    Format::Postcard.agrees(&("é".repeat(200), vec![7_u8; 200]));
}

#[test]
fn a_tag_is_the_position_and_not_the_discriminant() {
    #[derive(Wire, Serialize, bincode::Encode, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Level {
        Low = 10,
    }

    assert_eq!(to_vec(&Level::Low).unwrap(), [10]);
    assert_eq!(Format::ALL.map(|format| format.write(&Level::Low)), [vec![0; 4], vec![0], vec![0]]);
    assert_eq!(bincode::encode_to_vec(Level::Low, standard()).unwrap(), [0]);
}

#[test]
fn a_tag_of_bincode_is_one_byte_for_251_variants() {
    struct Variant(u32);

    impl Serialize for Variant {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_unit_variant("", self.0, "")
        }
    }

    assert_eq!(Format::Standard.write(&Variant(250)), [250]);
    assert_eq!(Format::Standard.write(&Variant(251)), [251, 251, 0]);
}

#[test]
fn chars_and_wide_varints_have_no_key() {
    assert_eq!(to_vec(&'é').unwrap(), [0xe9, 0, 0, 0]);
    assert_eq!(
        Format::ALL.map(|format| format.write(&'é')),
        [&b"\xc3\xa9"[..], b"\xc3\xa9", b"\x02\xc3\xa9"]
    );

    assert_eq!(Format::Standard.write(&u128::MAX), [&[254][..], &[255; 16]].concat());
    assert_eq!(Format::Standard.write(&-1_i128), [1]);
    assert_eq!(Format::Postcard.write(&-1_i128), [1]);
    assert_eq!(Format::Postcard.write(&u128::MAX), [&[255; 18][..], &[3]].concat());
}

#[test]
fn bytes_that_are_left_over_are_an_error_only_here() {
    assert_eq!(Format::ALL.map(|format| format.read::<u8>(&[1, 2])), [Some(1); 3]);
    assert!(from_slice::<u8>(&[1, 2]).is_err());
    assert_eq!(Config::new().decode_prefix::<u8>(&[1, 2]).unwrap().0, 1);
}

#[test]
fn a_bool_of_2_is_an_error_here_only_in_strict_mode() {
    assert_eq!(Format::ALL.map(|format| format.read::<bool>(&[2])), [None; 3]);
    assert!(from_slice::<bool>(&[2]).unwrap());
    assert!(Config::new().with_strict(true).decode_slice::<bool>(&[2]).is_err());
}

#[test]
fn a_duplicate_key_is_an_error_only_here() {
    let pairs = vec![(1_u8, 2_u8), (1, 3)];
    for format in Format::ALL {
        assert_eq!(format.read(&format.write(&pairs)), Some(BTreeMap::from([(1_u8, 3_u8)])));
    }
    assert!(from_slice::<BTreeMap<u8, u8>>(&Format::Postcard.write(&pairs)).is_err());
}

#[test]
fn old_bytes_open_once_a_field_is_behind_a_version() {
    #[derive(Wire, Deserialize, Debug, PartialEq)]
    struct Save(u8, #[wire(since = 1)] u8);

    for format in Format::ALL {
        let stored = format.write(&7_u8);
        assert_eq!(format.read::<Save>(&stored), None);
        assert_eq!(Config::new().with_version(0).decode_slice::<Save>(&stored).unwrap(), Save(7, 0));
    }
}
