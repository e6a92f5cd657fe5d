//! The keys for whole files, around parts that are read back as something else.

use wire_core::Wire;

use super::dice::rolls;
use super::parts::{Counts, Kind};
use super::round_trip::{Model, require};

#[derive(Wire, Clone, Debug, PartialEq)]
pub struct Targets {
    #[wire(temp(offset: u16 = offset!(counts)), temp(size: u8 = size!(counts)))]
    #[wire(at(offset, group = 1), size = size, align = 2)]
    counts: Counts,
    #[wire(computed = counts.len)]
    len: u8,
    #[wire(len = u8, each(pointer(i16, relative)))]
    kinds: Vec<Kind>,
    #[wire(align(2, origin), null = 0, pointer = u16)]
    next: Option<Box<Targets>>,
}

rolls!(Targets = Targets { counts, len, kinds, next });

impl Model for Targets {
    fn read_back(self, version: u32) -> Option<Self> {
        let counts = self.counts.read_back(version)?;
        let next = match self.next {
            Some(next) => Some(Box::new(next.read_back(version)?)),
            None => None,
        };
        Some(Self { len: counts.len, counts, kinds: self.kinds.read_back(version)?, next })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(origin, align = 4)]
pub struct Scope(#[wire(reserved = 1, sized = varuint)] Targets);

rolls!(Scope = Scope { 0 });

impl Model for Scope {
    fn read_back(self, version: u32) -> Option<Self> {
        self.0.read_back(version).map(Self)
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(origin(rest))]
pub struct Summed {
    #[wire(temp(sum: u32, checksum(with = crc32fast::hash, origin)))]
    targets: Targets,
}

rolls!(Summed = Summed { targets });

impl Model for Summed {
    fn read_back(self, version: u32) -> Option<Self> {
        Some(Self { targets: self.targets.read_back(version)? })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
pub struct Functions {
    #[wire(via(u8, read = |half| half * 2, write = |len| len / 2))]
    len: u8,
    #[wire(count = len, each(as(octal, digits = 1)))]
    digits: Vec<u8>,
    #[wire(as = utf16, terminator = 0)]
    text: String,
    #[wire(when = *len == 0, until = |counts| counts.len == 0)]
    counts: Vec<Counts>,
}

rolls!(Functions = Functions { len, digits, text, counts });

impl Model for Functions {
    fn read_back(self, version: u32) -> Option<Self> {
        let len = self.len / 2 * 2;
        require(self.digits.len() == usize::from(len) && !self.text.contains('\0'))?;
        let counts = if len == 0 { self.counts.read_back(version)? } else { Vec::new() };
        let first_empty = counts.iter().position(|counts| counts.len == 0);
        require(len > 0 || first_empty.is_some_and(|index| index + 1 == counts.len()))?;
        Some(Self { len, counts, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(in_turn))]
pub enum Turn {
    #[wire(magic(1u8), since = 2)]
    Marked(u8),
    Counts(#[wire(reserved(1, after))] Counts),
}

rolls!(Turn = Turn::Marked { 0 } | Turn::Counts { 0 });

impl Model for Turn {
    fn read_back(self, version: u32) -> Option<Self> {
        match self {
            Self::Marked(_) => (version >= 2).then_some(self),
            Self::Counts(counts) if counts.mode == 1 && version >= 2 => None,
            Self::Counts(counts) => counts.read_back(version).map(Self::Counts),
        }
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(bits)]
pub struct Cell {
    #[wire(bits = 1, since = 2)]
    new: u8,
    #[wire(bits = 2)]
    level: u8,
}

rolls!(Cell = Cell { new, level });

impl Model for Cell {
    fn read_back(self, version: u32) -> Option<Self> {
        let new = if version >= 2 { self.new } else { 0 };
        (new < 2).then_some(Self { new, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(bits)]
pub struct Run {
    #[wire(bits)]
    first: Cell,
    #[wire(temp(count: u8 = cells.len(), bits = 2), count = count, each(bits))]
    cells: Vec<Cell>,
    #[wire(computed = first.new, bits = 1)]
    again: u8,
}

rolls!(Run = Run { first, cells, again });

impl Model for Run {
    fn read_back(self, version: u32) -> Option<Self> {
        let first = self.first.read_back(version)?;
        Some(Self { again: first.new, first, cells: self.cells.read_back(version)? })
    }
}

properties! {
    targets: Targets, waits = false;
    scopes: Vec<Scope>, waits = false;
    summed: Summed, waits = true;
    functions: Functions, waits = false;
    turns: Vec<Turn>, waits = false;
    runs: Run, waits = false;
}
