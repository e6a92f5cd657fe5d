//! Printing a tree in the style of SNBT.

use std::fmt::{self, Display, Formatter, Write};

use wire_core::Str;

use super::{Compound, Root, Tag, TagList};
use crate::types::quote::Quoted;

struct Printer<'a, 'f> {
    f: &'a mut Formatter<'f>,
    depth: usize,
}

impl Printer<'_, '_> {
    fn root(&mut self, root: &Root) -> fmt::Result {
        if !root.name.is_empty() {
            self.key(&root.name)?;
        }
        self.tag(&root.value)
    }

    fn tag(&mut self, tag: &Tag) -> fmt::Result {
        match tag {
            Tag::Byte(value) => write!(self.f, "{value}b"),
            Tag::Short(value) => write!(self.f, "{value}s"),
            Tag::Int(value) => write!(self.f, "{value}"),
            Tag::Long(value) => write!(self.f, "{value}L"),
            Tag::Float(value) => write!(self.f, "{value:?}f"),
            Tag::Double(value) => write!(self.f, "{value:?}d"),
            Tag::ByteArray(bytes) => self.array('B', bytes.iter().map(|byte| byte.cast_signed()), "b"),
            Tag::String(text) => self.quoted(text),
            Tag::List(list) => self.list(list),
            Tag::Compound(compound) => self.compound(compound),
            Tag::IntArray(items) => self.array('I', items.iter(), ""),
            Tag::LongArray(items) => self.array('L', items.iter(), "L"),
        }
    }

    fn compound(&mut self, compound: &Compound) -> fmt::Result {
        let is_broken = self.f.alternate() && !compound.is_empty();
        self.open('{')?;
        for (index, (key, value)) in compound.iter().enumerate() {
            self.separate(index, is_broken)?;
            self.key(key)?;
            self.tag(value)?;
        }
        self.close('}', is_broken)
    }

    fn list(&mut self, list: &TagList) -> fmt::Result {
        let is_broken = self.f.alternate() && matches!(list.first(), Some(Tag::Compound(_) | Tag::List(_)));
        self.open('[')?;
        for (index, item) in list.iter().enumerate() {
            self.separate(index, is_broken)?;
            self.tag(item)?;
        }
        self.close(']', is_broken)
    }

    fn array(&mut self, letter: char, items: impl Iterator<Item: Display>, suffix: &str) -> fmt::Result {
        write!(self.f, "[{letter};")?;
        for (index, item) in items.enumerate() {
            write!(self.f, "{} {item}{suffix}", if index == 0 { "" } else { "," })?;
        }
        self.f.write_char(']')
    }

    fn open(&mut self, bracket: char) -> fmt::Result {
        self.depth += 1;
        self.f.write_char(bracket)
    }

    fn separate(&mut self, index: usize, is_broken: bool) -> fmt::Result {
        if index > 0 {
            self.f.write_str(if is_broken { "," } else { ", " })?;
        }
        if is_broken { self.new_line() } else { Ok(()) }
    }

    fn close(&mut self, bracket: char, is_broken: bool) -> fmt::Result {
        self.depth -= 1;
        if is_broken {
            self.new_line()?;
        }
        self.f.write_char(bracket)
    }

    fn new_line(&mut self) -> fmt::Result {
        self.f.write_char('\n')?;
        (0..self.depth).try_for_each(|_| self.f.write_str("    "))
    }

    fn key(&mut self, key: &Str) -> fmt::Result {
        if !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.+".contains(&byte))
        {
            self.f.write_str(key)?;
        } else {
            self.quoted(key)?;
        }
        self.f.write_str(": ")
    }

    fn quoted(&mut self, text: &Str) -> fmt::Result {
        Quoted::whole(text.wire_bytes()).fmt(self.f)
    }
}

macro_rules! prints {
    ($($ty:ident => $method:ident),*) => {$(
        impl Display for $ty {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Printer { f, depth: 0 }.$method(self)
            }
        }

        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}
prints!(Root => root, Tag => tag, Compound => compound, TagList => list);
