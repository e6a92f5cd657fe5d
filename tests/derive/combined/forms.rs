//! Byte orders that are handed down, odd widths, alternative tags, defaults from other fields and padded text.

use wire_core::Wire;

use super::dice::rolls;
use super::parts::Header;
use super::round_trip::{Model, require};

properties! {
    cascade: Cascading, waits = false;
    tags_and_defaults: Defaulted, waits = false;
    terminators: Terminated, waits = false;
}

/// It declares no byte order, so it takes that of the type which holds it.
#[derive(Wire, Clone, Debug, PartialEq)]
struct Stamp {
    #[wire(as = u48)]
    time: u64,
    #[wire(since = 3, as = i40le)]
    drift: i64,
    #[wire(checksum(with = |bytes| bytes[0] % 4))]
    lead: u8,
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Stamped(u16, Stamp);

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(big_if = header.n() == 1, cascade)]
struct Cascading {
    header: Header,
    stamped: Stamped,
    #[wire(count = stamped.1.lead)]
    words: Vec<u16>,
}

rolls!(Stamp = Stamp { time, drift, lead });
rolls!(Stamped = Stamped { 0, 1 });
rolls!(Cascading = Cascading { header, stamped, words });

impl Model for Cascading {
    fn read_back(mut self, version: u32) -> Option<Self> {
        let (header, stamp) = (self.header.read_back(version)?, &mut self.stamped.1);
        stamp.drift = if version >= 3 { stamp.drift } else { 0 };
        stamp.lead = stamp.time.to_le_bytes()[if header.n() == 1 { 5 } else { 0 }] % 4;
        require(stamp.time < 1 << 48 && (-(1 << 39)..1 << 39).contains(&stamp.drift))?;
        require(self.words.len() == usize::from(stamp.lead))?;
        Some(Self { header, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Report {
    #[wire(tag = 0 | 2..=3)]
    Known(u8, u16),
    #[wire(other)]
    Other(u8),
}

/// Its bounds are only advice, so no value is refused for them.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(advisory, context(base: u8))]
struct Loose {
    #[wire(range = 1..=2, rule = n != base)]
    n: u8,
    #[wire(since = 2, default = n / 2 + base)]
    late: u8,
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Defaulted {
    header: Header,
    #[wire(skip, default = header.n() * 2)]
    double: u8,
    #[wire(pass(*double))]
    loose: Loose,
    #[wire(when = loose.late % 2 == 1, default = Report::Other(loose.late))]
    report: Report,
}

rolls!(Report = Report::Known { 0, 1 } | Report::Other { 0 });
rolls!(Loose = Loose { n, late });
rolls!(Defaulted = Defaulted { header, double, loose, report });

impl Model for Defaulted {
    fn read_back(self, version: u32) -> Option<Self> {
        let header = self.header.read_back(version)?;
        let double = header.n() * 2;
        let late = if version >= 2 { self.loose.late } else { self.loose.n / 2 + double };
        let report = match self.report {
            _ if late % 2 == 0 => Report::Other(late),
            Report::Known(0 | 2 | 3, _) | Report::Other(1) => self.report,
            _ => return None,
        };
        Some(Self { header, double, loose: Loose { late, ..self.loose }, report })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(be)]
struct Terminated {
    #[wire(terminator = 0, pad_to = 3)]
    name: String,
    #[wire(terminator = 0, pad_to = 4)]
    words: Vec<u16>,
    #[wire(terminator = 0u16)]
    by_word: Vec<(u16, u8)>,
    #[wire(since = 3, terminator = 0u8)]
    by_byte: Vec<(u16, u8)>,
}

rolls!(Terminated = Terminated { name, words, by_word, by_byte });

impl Model for Terminated {
    fn read_back(self, version: u32) -> Option<Self> {
        let by_byte = if version >= 3 { self.by_byte } else { Vec::new() };
        require(self.name.len() <= 3 && !self.name.contains('\0'))?;
        require(self.words.len() <= 2 && !self.words.contains(&0))?;
        require(self.by_word.iter().all(|item| item.0 != 0) && by_byte.iter().all(|item| item.0 > 0xff))?;
        Some(Self { by_byte, ..self })
    }
}
