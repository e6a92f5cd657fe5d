//! A Java class file: a pool of constants, whose strings also say what each attribute holds.

use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
#[wire(be, cascade, magic(0xcafe_babe_u32))]
pub struct Class<'a> {
    pub minor_version: u16,
    pub major_version: u16,
    pub pool: Pool<'a>,
    pub access: u16,
    pub this: u16,
    pub superclass: u16,
    #[wire(len = u16)]
    pub interfaces: Vec<u16>,
    #[wire(len = u16, each(pass(pool)))]
    pub fields: Vec<Member<'a>>,
    #[wire(len = u16, each(pass(pool)))]
    pub methods: Vec<Member<'a>>,
    #[wire(len = u16, each(pass(pool)))]
    pub attributes: Vec<Attribute<'a>>,
}

/// The constants are numbered from 1, and the list ends where their numbers run out.
#[derive(Wire, Debug, PartialEq)]
pub struct Pool<'a> {
    #[wire(temp(end: u16 = 1 + constants.iter().map(Constant::numbers).sum::<usize>()))]
    #[wire(until = { let mut next = 1; move |constant| { next += constant.numbers(); next >= usize::from(*end) } })]
    pub constants: Vec<Constant<'a>>,
}

impl<'a> Pool<'a> {
    /// The string that has this number.
    pub fn text(&self, number: u16) -> Option<&'a [u8]> {
        let mut next = 1;
        for constant in &self.constants {
            match constant {
                Constant::Text(text) if next == usize::from(number) => return Some(text),
                _ => next += constant.numbers(),
            }
        }
        None
    }
}

/// Each `u16` is the number of another constant, unless it has a name that says otherwise.
#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
pub enum Constant<'a> {
    /// In Java's own variant of UTF-8.
    #[wire(tag = 1)]
    Text(#[wire(len = u16)] &'a [u8]),
    #[wire(tag = 3)]
    Integer(i32),
    /// This and `Double` keep their bits, so that a NaN equals itself.
    #[wire(tag = 4)]
    Float(u32),
    #[wire(tag = 5)]
    Long(i64),
    #[wire(tag = 6)]
    Double(u64),
    #[wire(tag = 7)]
    Class(u16),
    #[wire(tag = 8)]
    String(u16),
    #[wire(tag = 9)]
    Field(u16, u16),
    #[wire(tag = 10)]
    Method(u16, u16),
    #[wire(tag = 11)]
    InterfaceMethod(u16, u16),
    #[wire(tag = 12)]
    NameAndType(u16, u16),
    #[wire(tag = 15)]
    MethodHandle { kind: u8, member: u16 },
    #[wire(tag = 16)]
    MethodType(u16),
    #[wire(tag = 17)]
    Dynamic { bootstrap_method: u16, name_and_type: u16 },
    #[wire(tag = 18)]
    InvokeDynamic { bootstrap_method: u16, name_and_type: u16 },
    #[wire(tag = 19)]
    Module(u16),
    #[wire(tag = 20)]
    Package(u16),
}

impl Constant<'_> {
    /// How many numbers of the pool it takes.
    fn numbers(&self) -> usize {
        if matches!(self, Self::Long(_) | Self::Double(_)) { 2 } else { 1 }
    }
}

/// A field or a method.
#[derive(Wire, Debug, PartialEq)]
#[wire(context(pool: &Pool<'_>))]
pub struct Member<'a> {
    pub access: u16,
    pub name: u16,
    pub descriptor: u16,
    #[wire(len = u16, each(pass(pool)))]
    pub attributes: Vec<Attribute<'a>>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(context(pool: &Pool<'_>))]
pub struct Attribute<'a> {
    pub name: u16,
    #[wire(sized = u32, pass(pool.text(*name).unwrap_or_default(), pool))]
    pub body: Body<'a>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(in_turn), context(name: &[u8], pool: &Pool<'_>))]
pub enum Body<'a> {
    #[wire(when = *name == b"Code")]
    Code {
        max_stack: u16,
        max_locals: u16,
        #[wire(len = u32)]
        instructions: &'a [u8],
        #[wire(len = u16)]
        handlers: Vec<Handler>,
        #[wire(len = u16, each(pass(pool)))]
        attributes: Vec<Attribute<'a>>,
    },
    #[wire(when = *name != b"Code")]
    Other(#[wire(rest)] &'a [u8]),
}

/// The instructions from `start` up to `end` go to `target` if they throw a `class`.
#[derive(Wire, Debug, PartialEq)]
pub struct Handler {
    pub start: u16,
    pub end: u16,
    pub target: u16,
    pub class: u16,
}
