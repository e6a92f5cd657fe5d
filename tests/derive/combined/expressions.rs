//! Each key that takes an expression, with one that reaches into a nested value.

use wire_core::Wire;

use super::dice::rolls;
use super::parts::{Counts, Header, Kind, Row};
use super::round_trip::{Model, require};

properties! {
    count_and_size: Counted, waits = true;
    when: Conditional, waits = false;
    pass: Passing, waits = false;
    from: Selected, waits = false;
    big_if_and_computed: Summed, waits = false;
    rule_and_validate: Ruled, waits = false;
    validate_in_generic_types: Wrapped<Checked<u8>>, waits = false;
    through_collections: Collected, waits = false;
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Counted {
    header: Header,
    #[wire(count = header.counts.new)]
    counted: Vec<u8>,
    #[wire(size = header.n() * 2, rest)]
    sized: Vec<u16>,
    #[wire(rest)]
    tail: Vec<u8>,
}

rolls!(Counted = Counted { header, counted, sized, tail });

impl Model for Counted {
    fn read_back(self, version: u32) -> Option<Self> {
        let header = self.header.read_back(version)?;
        require(
            self.counted.len() == usize::from(header.counts.new)
                && self.sized.len() == usize::from(header.n()),
        )?;
        Some(Self { header, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Conditional {
    header: Header,
    #[wire(when = header.n() == 1, varuint, case(until = 3, be))]
    dropped: u16,
    #[wire(when = header.kind == Kind::Plain, some)]
    option: Option<u8>,
    #[wire(until = 3, when = header.counts.maybe == 1 && *dropped < 3, lossless, default = 1)]
    kept: u8,
}

rolls!(Conditional = Conditional { header, dropped, option, kept });

impl Model for Conditional {
    fn read_back(self, version: u32) -> Option<Self> {
        let header = self.header.read_back(version)?;
        let dropped = if header.n() == 1 { self.dropped } else { 0 };
        require(self.option.is_some() == (header.kind == Kind::Plain))?;
        require(version < 3 && header.counts.maybe == 1 && dropped < 3 || self.kept == 1)?;
        Some(Self { header, dropped, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Passing {
    header: Header,
    #[wire(len = u8, each(pass(header.n())))]
    rows: Vec<Row>,
    #[wire(when = rows.iter().any(|row| row.extra == 1))]
    flagged: u8,
}

rolls!(Passing = Passing { header, rows, flagged });

impl Model for Passing {
    fn read_back(self, version: u32) -> Option<Self> {
        let header = self.header.read_back(version)?;
        let rows: Vec<_> =
            self.rows.into_iter().map(|row| row.read_back(header.n())).collect::<Option<_>>()?;
        let flagged = if rows.iter().any(|row| row.extra == 1) { self.flagged } else { 0 };
        Some(Self { header, rows, flagged })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Body {
    #[wire(tag = 0)]
    Empty,
    #[wire(tag = 1, sized = u8)]
    Counts(Counts),
    #[wire(other)]
    Unknown(u8, Vec<u8>),
}

rolls!(Body = Body::Empty {} | Body::Counts { 0 } | Body::Unknown { 0, 1 });

impl Body {
    fn number(&self) -> u8 {
        match self {
            Self::Empty => 0,
            Self::Counts(_) => 1,
            Self::Unknown(tag, _) => *tag,
        }
    }
}

impl Model for Body {
    fn read_back(self, version: u32) -> Option<Self> {
        match self {
            Self::Counts(counts) => counts.read_back(version).map(Self::Counts),
            Self::Unknown(0 | 1, _) => None,
            body => Some(body),
        }
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Selected {
    header: Header,
    #[wire(computed = tag!(second))]
    tag: u8,
    #[wire(oneof(from = header.n()))]
    first: Body,
    #[wire(oneof(from = tag))]
    second: Body,
}

rolls!(Selected = Selected { header, tag, first, second });

impl Model for Selected {
    fn read_back(self, version: u32) -> Option<Self> {
        let header = self.header.read_back(version)?;
        let (first, second) = (self.first.read_back(version)?, self.second.read_back(version)?);
        require(first.number() == header.n())?;
        Some(Self { header, tag: second.number(), first, second })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Summed {
    #[wire(computed = header.counts.sum + header.n())]
    ahead: u8,
    header: Header,
    #[wire(align = 2, computed = size!(words))]
    size: u8,
    #[wire(size = size, big_if = header.n() == 1, rest)]
    words: Vec<u16>,
    #[wire(checksum(with = |bytes| bytes.first().unwrap_or(&9) ^ header.counts.len, over = words..=words))]
    sum: u8,
}

rolls!(Summed = Summed { ahead, header, size, words, sum });

impl Model for Summed {
    fn read_back(self, version: u32) -> Option<Self> {
        let header = self.header.read_back(version)?;
        let first = self.words.first().map_or(9, |word| word.to_le_bytes()[usize::from(header.n() == 1)]);
        let (ahead, sum) = (header.counts.sum + header.n(), first ^ header.counts.len);
        Some(Self { ahead, header, size: 2 * self.words.len() as u8, sum, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(validate = Self::is_short)]
struct Ruled {
    #[wire(rule = *least <= header.n())]
    least: u8,
    header: Header,
    #[wire(since = 2, range = 1..=2)]
    sides: u8,
    #[wire(computed = items.len())]
    len: u8,
    #[wire(count = len)]
    items: Vec<u8>,
}

rolls!(Ruled = Ruled { least, header, sides, len, items });

impl Ruled {
    fn is_short(&self) -> Result<(), &'static str> {
        if self.len <= 2 && self.header.counts.sum != 3 { Ok(()) } else { Err("it is too long") }
    }
}

impl Model for Ruled {
    fn read_back(self, version: u32) -> Option<Self> {
        let (header, len) = (self.header.read_back(version)?, self.items.len() as u8);
        require(self.least <= header.n() && len <= 2 && header.counts.sum != 3)?;
        require(version < 2 || (1..=2).contains(&self.sides))?;
        Some(Self { header, sides: if version < 2 { 0 } else { self.sides }, len, ..self })
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = u8), validate = Self::is_set)]
enum Mode {
    #[wire(tag = 0)]
    Unset,
    #[wire(tag = 1)]
    On,
    #[wire(other)]
    Other(u8),
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = u8), validate = Self::is_short)]
enum Checked<T> {
    #[wire(tag = 0)]
    Counts(Counts, T),
    #[wire(tag = 1)]
    Mode(#[wire(bits = 2)] u8, #[wire(bits = 6)] Mode),
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(validate = Self::is_not_two)]
struct Wrapped<T>(Header, T);

rolls!(Mode = Mode::Unset {} | Mode::On {} | Mode::Other { 0 });
rolls!(Checked<u8> = Checked::Counts { 0, 1 } | Checked::Mode { 0, 1 });
rolls!(Wrapped<Checked<u8>> = Wrapped { 0, 1 });

impl Mode {
    fn is_set(&self) -> Result<(), &'static str> {
        if *self == Self::Unset { Err("it is unset") } else { Ok(()) }
    }
}

impl<T> Checked<T> {
    fn is_short(&self) -> Result<(), &'static str> {
        if matches!(self, Self::Counts(Counts { len: 3.., .. }, _)) { Err("it is too long") } else { Ok(()) }
    }
}

impl<T> Wrapped<T> {
    fn is_not_two(&self) -> Result<(), &'static str> {
        if self.0.n() == 2 { Err("it is two") } else { Ok(()) }
    }
}

impl Model for Wrapped<Checked<u8>> {
    fn read_back(self, version: u32) -> Option<Self> {
        let header = self.0.read_back(version).filter(|header| header.n() != 2)?;
        let checked = match self.1 {
            Checked::Counts(counts, last) => {
                Checked::Counts(counts.read_back(version).filter(|counts| counts.len < 3)?, last)
            }
            Checked::Mode(_, Mode::Unset | Mode::Other(0)) => return None,
            Checked::Mode(first, Mode::Other(1)) => Checked::Mode(first, Mode::On),
            checked => checked,
        };
        Some(Self(header, checked))
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Collected {
    #[wire(optional)]
    boxed: Option<Box<Header>>,
    #[wire(terminator = 1)]
    kinds: Vec<Kind>,
    #[wire(count = boxed.as_ref().map_or(0, |header| header.n()) + u8::from(kinds.contains(&Kind::Plain)))]
    bodies: Vec<Body>,
}

rolls!(Collected = Collected { boxed, kinds, bodies });

impl Model for Collected {
    fn read_back(self, version: u32) -> Option<Self> {
        let boxed = match self.boxed {
            Some(header) => Some(Box::new(header.read_back(version)?)),
            None => None,
        };
        let (kinds, bodies) = (self.kinds.read_back(version)?, self.bodies.read_back(version)?);
        let count = boxed.as_ref().map_or(0, |header| header.n()) + u8::from(kinds.contains(&Kind::Plain));
        require(!kinds.contains(&Kind::Other(1)) && bodies.len() == usize::from(count))?;
        Some(Self { boxed, kinds, bodies })
    }
}
