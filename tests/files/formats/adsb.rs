//! ADS-B's extended squitter: the 112 bits in which an aircraft says who and where it is.

use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
pub struct Squitter {
    #[wire(temp(downlink_format: u8 = 17, bits = 5), bits = 3)]
    pub capability: u8,
    #[wire(as = u24)]
    pub address: u32,
    #[wire(bits = 5, temp(parity: u32, checksum(with = crc24), as = u24, after))]
    pub message: Message,
}

fn crc24(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| if crc & 0x80_0000 == 0 { crc << 1 } else { (crc << 1) ^ 0x1ff_f409 };
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ (u32::from(byte) << 16), shift))
}

/// A type code of five bits, and 51 more.
#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8), bits)]
pub enum Message {
    #[wire(tag = 1..=4)]
    Identification {
        code: u8,
        #[wire(bits = 3)]
        category: u8,
        #[wire(each(bits))]
        call_sign: [Letter; 8],
    },
    #[wire(tag = 9..=18)]
    AirbornePosition {
        code: u8,
        #[wire(bits = 2)]
        status: u8,
        #[wire(bits = 1)]
        integrity_supplement: bool,
        #[wire(bits)]
        altitude: Altitude,
        #[wire(bits)]
        position: Position,
    },
    #[wire(tag = 19)]
    Velocity {
        #[wire(bits = 3)]
        speed: Speed,
        #[wire(bits = 1)]
        is_barometric: bool,
        #[wire(bits = 1)]
        is_sinking: bool,
        /// In steps of 64 feet a minute.
        #[wire(via(u16, read = known, write = sent), bits = 9)]
        vertical_rate: Option<u16>,
        #[wire(reserved(bits = 2), bits = 1)]
        is_below_barometer: bool,
        /// Between the satellites' height and the barometer's, in steps of 25 feet.
        #[wire(via(u16, read = known, write = sent), bits = 7)]
        height_difference: Option<u16>,
    },
    #[wire(other)]
    Other(u8, #[wire(bits = 51)] u64),
}

/// The low six bits of a capital letter, a digit or a space in ASCII.
#[derive(Wire, Debug, PartialEq)]
#[wire(via(u8, read = |low| Self(if low < 32 { low + 64 } else { low }), write = |letter| letter.0 & 63), bits = 6)]
pub struct Letter(pub u8);

/// If it `is_fine`, the two numbers together count steps of 25 feet from -1,000. Otherwise they are in Gillham's code.
#[derive(Wire, Debug, PartialEq)]
#[wire(bits)]
pub struct Altitude {
    #[wire(bits = 7)]
    pub high: u16,
    #[wire(bits = 1)]
    pub is_fine: bool,
    #[wire(bits = 4)]
    pub low: u16,
}

/// A place within a zone. An even and an odd position together tell which zone that is.
#[derive(Wire, Debug, PartialEq)]
#[wire(bits)]
pub struct Position {
    #[wire(bits = 1)]
    pub is_on_the_clock: bool,
    #[wire(bits = 1)]
    pub is_odd: bool,
    #[wire(bits = 17)]
    pub latitude: u32,
    #[wire(bits = 17)]
    pub longitude: u32,
}

/// Subtypes 1 and 3 count in knots, and 2 and 4 in steps of four knots.
#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8), bits)]
pub enum Speed {
    #[wire(tag = 1..=2)]
    Ground {
        subtype: u8,
        #[wire(bits = 5)]
        status: u8,
        #[wire(bits = 1)]
        is_westward: bool,
        #[wire(via(u16, read = known, write = sent), bits = 10)]
        east_or_west: Option<u16>,
        #[wire(bits = 1)]
        is_southward: bool,
        #[wire(via(u16, read = known, write = sent), bits = 10)]
        north_or_south: Option<u16>,
    },
    #[wire(tag = 3..=4)]
    Air {
        subtype: u8,
        #[wire(bits = 5)]
        status: u8,
        #[wire(bits = 1)]
        has_heading: bool,
        /// In 1,024ths of a turn.
        #[wire(bits = 10)]
        heading: u16,
        #[wire(bits = 1)]
        is_true_airspeed: bool,
        #[wire(via(u16, read = known, write = sent), bits = 10)]
        airspeed: Option<u16>,
    },
}

/// A measurement is sent as one more than it is, since zero says that it isn't known.
fn known(sent: u16) -> Option<u16> {
    sent.checked_sub(1)
}

fn sent(known: &Option<u16>) -> u16 {
    known.map_or(0, |known| known.saturating_add(1))
}
