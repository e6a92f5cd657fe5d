//! Types that other types nest. Each can hold something else than what will be read back.

use wire_core::Wire;

use super::dice::rolls;
use super::round_trip::{Model, require};

#[derive(Wire, Clone, Debug, PartialEq)]
pub struct Counts {
    pub mode: u8,
    #[wire(since = 2)]
    pub new: u8,
    #[wire(when = *mode == 1, default = 1)]
    pub maybe: u8,
    #[wire(skip, default = 2)]
    pub cached: u8,
    #[wire(computed = items.len())]
    pub len: u8,
    #[wire(count = len)]
    pub items: Vec<u8>,
    #[wire(checksum(with = |bytes| bytes.iter().fold(0, |sum, byte| sum ^ byte)))]
    pub sum: u8,
}

rolls!(Counts = Counts { mode, new, maybe, cached, len, items, sum });

impl Model for Counts {
    fn read_back(self, version: u32) -> Option<Self> {
        let new = if version >= 2 { self.new } else { 0 };
        let (maybe, len) = ((self.mode == 1).then_some(self.maybe), self.items.len() as u8);
        let sum = self.items.iter().fold(self.mode ^ new ^ maybe.unwrap_or(0) ^ len, |sum, item| sum ^ item);
        Some(Self { new, maybe: maybe.unwrap_or(1), cached: 2, len, sum, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[wire(oneof(tag = u8))]
pub enum Kind {
    #[wire(tag = 0)]
    Plain,
    #[wire(tag = 2, since = 2)]
    New,
    #[wire(tag = 3)]
    Data(u8),
    #[wire(other)]
    Other(u8),
}

rolls!(Kind = Kind::Plain {} | Kind::New {} | Kind::Data { 0 } | Kind::Other { 0 });

impl Model for Kind {
    fn read_back(self, version: u32) -> Option<Self> {
        match self {
            Self::Other(0) => Some(Self::Plain),
            Self::Other(2) if version >= 2 => Some(Self::New),
            Self::Other(3) => None,
            Self::New if version < 2 => None,
            kind => Some(kind),
        }
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le)]
pub struct Header {
    pub choice: u16,
    #[wire(sized = u8)]
    pub counts: Counts,
    pub kind: Kind,
}

rolls!(Header = Header { choice, counts, kind });

impl Header {
    /// One of the numbers that can be stale, so that an expression which calls this meets every way to be so.
    pub fn n(&self) -> u8 {
        let Counts { new, maybe, cached, len, sum, .. } = self.counts;
        [new, maybe, cached, len, sum, u8::from(self.kind == Kind::Plain)][usize::from(self.choice % 6)]
    }
}

impl Model for Header {
    fn read_back(self, version: u32) -> Option<Self> {
        Some(Self { counts: self.counts.read_back(version)?, kind: self.kind.read_back(version)?, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(context(width: u8))]
pub struct Row {
    #[wire(count = width)]
    pub cells: Vec<u8>,
    #[wire(when = *width == 1)]
    pub extra: u8,
}

rolls!(Row = Row { cells, extra });

impl Row {
    pub fn read_back(self, width: u8) -> Option<Self> {
        require(self.cells.len() == usize::from(width))?;
        Some(Self { extra: if width == 1 { self.extra } else { 0 }, ..self })
    }
}
