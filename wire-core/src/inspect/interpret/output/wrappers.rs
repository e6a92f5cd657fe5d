//! Writes the forms that go around another.

use alloc::vec::Vec;

use super::guesses::About;
use super::{Output, Result};
use crate::encoding::nullable::looks_null;
use crate::encoding::padding::{gap, too_long};
use crate::inspect::interpret::layout::may_fill_width;
use crate::inspect::value::{SOME, Value, scalars};
use crate::read::trace::Note;
use crate::schema::{Number, Schema, Sentinel};

/// The value inside an optional one, if it is there.
pub(super) fn inside(value: Option<&Value>) -> Option<&Value> {
    value.filter(|value| **value != Value::Null).map(|value| value.only(SOME).unwrap_or(value))
}

impl Output {
    pub(super) fn optional(&mut self, inner: &'static Schema, value: Option<&Value>) -> Result {
        self.bytes.push(u8::from(inside(value).is_some()));
        inside(value).map_or(Ok(()), |value| self.write(inner, value))
    }

    pub(super) fn nullable(
        &mut self,
        null: &Sentinel,
        inner: &'static Schema,
        value: Option<&Value>,
    ) -> Result {
        let Some(value) = inside(value) else {
            self.write_bytes(null.bytes());
            return Ok(());
        };
        let start = self.bytes.len();
        self.write(inner, value)?;
        match self.bytes.get(start..).and_then(|written| null.width_in(written)) {
            Some(_) => Err(looks_null(null).into()),
            None => Ok(()),
        }
    }

    pub(super) fn sized(&mut self, form: Number, write: impl FnOnce(&mut Self) -> Result) -> Result {
        // The size gets the fewest bytes that it can take, so that the offsets inside the value seldom have to move.
        let width = if form.is_varint() || form.rules().codec.is_some() { 1 } else { form.bits as usize / 8 };
        let first_guess = self.guesses.len();
        let start = self.bytes.len() + width;
        self.bytes.resize(start, 0);
        self.whole(write)?;
        let mut prefix = Vec::new();
        scalars::write_len(form, self.bytes.len() - start, &self.config, &mut prefix)?;
        if prefix.len() > width {
            self.guesses.shift(first_guess, prefix.len() - width);
            self.layout.shift(start, prefix.len() - width);
        }
        self.bytes.splice(start - width..start, prefix);
        Ok(())
    }

    pub(super) fn given_size(&mut self, inner: &'static Schema, value: Option<&Value>) -> Result {
        let (start, claim) = (self.bytes.len(), self.guesses.claim(self.bytes.len(), Note::Size(0))?);
        self.whole(|output| output.value(inner, value))?;
        let size = self.bytes.len() - start;
        self.guesses.settle(claim, About::Note(Note::Size(size)));
        self.found.given_size = Some(size);
        Ok(())
    }

    pub(super) fn padded(&mut self, size: usize, inner: &'static Schema, value: Option<&Value>) -> Result {
        let start = self.bytes.len();
        self.width_end = may_fill_width(inner).then_some(start + size);
        self.whole(|output| {
            output.value(inner, value)?;
            let len = output.bytes.len() - start;
            if len > size {
                return Err(too_long(len, size).into());
            }
            output.bytes.resize(start + size, 0);
            Ok(())
        })
    }

    /// Writes the padding up to a multiple of `align` in the struct or the variant.
    pub(super) fn align(&mut self, align: usize) {
        self.bytes.resize(self.bytes.len() + gap(self.bytes.len().saturating_sub(self.origin), align), 0);
    }

    pub(super) fn either_order(
        &mut self,
        big: &'static Schema,
        little: &'static Schema,
        value: Option<&Value>,
    ) -> Result {
        let is_big = self.guesses.order(self.bytes.len())?;
        self.value(if is_big { big } else { little }, value)
    }
}
