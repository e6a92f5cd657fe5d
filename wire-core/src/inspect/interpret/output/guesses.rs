//! Settles `when` and `count`. They are Rust expressions over typed values, which a schema cannot carry, so the
//! bytes are written on a guess and the decoder's trace says where that was wrong.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Output, Result};
use crate::error::Step;
use crate::inspect::interpret::layout::{Body, rust_name};
use crate::inspect::{Inspector, Value, ValueError};
use crate::schema::{Field, Length, Presence, Schema};
use crate::trace::Trace;
use crate::write::End;
use crate::{ErrorKind, Reader};

/// Each left-out field that a `when` turns out to need costs one more pass.
const MAX_PASSES: usize = 64;

/// A field with a `when` or a `count`, which only the decoder can evaluate.
pub(super) struct Guess {
    body: Body,
    field: &'static Field,
    /// Empty if the field was not written.
    pub(super) range: Range<usize>,
    is_written: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Correction {
    Needed,
    Unwanted,
    WrongLength,
}

/// Writes the value, and has the decoder check the bytes.
pub(crate) fn build(inspector: &Inspector<'_>, value: &Value) -> Result<Vec<u8>> {
    let (schema, config) = (inspector.schema, inspector.config);
    let (defaults, corrections) = (BTreeMap::new(), BTreeMap::new());
    let (bytes, guesses) = (Vec::new(), Vec::new());
    let mut output = Output { bytes, config, depth: 0, end: End::ANYWHERE, defaults, guesses, corrections };
    let at_root = |error: ValueError| match rust_name(schema) {
        Some(name) => error.within(name),
        None => error,
    };
    for _ in 0..MAX_PASSES {
        output.bytes.clear();
        output.guesses.clear();
        output.whole(|output| output.write(schema, value)).map_err(at_root)?;
        if output.guesses.is_empty() {
            inspector.check(&mut Reader::new(&output.bytes, &config))?;
            return Ok(output.bytes);
        }
        let (verdict, trace) = inspector.trace(&output.bytes);
        let failure = verdict.as_ref().err().and_then(crate::Error::offset);
        let correct = |(index, guess): (usize, &Guess)| Some((index, guess.correction(&trace, failure)?));
        match output.guesses.iter().enumerate().find_map(correct) {
            Some((index, correction)) => output.corrections.insert(index, correction),
            None => return Ok(verdict.map(|_| output.bytes)?),
        };
    }
    let message = format_args!("{MAX_PASSES} or more fields that their `when` needs are left out; give them");
    Err(at_root(ValueError::new(ErrorKind::LimitExceeded, message)))
}

impl Guess {
    fn correction(&self, trace: &Trace, failure: Option<usize>) -> Option<Correction> {
        let (spans, Range { start, end }) = (trace.spans(), self.range.clone());
        let from_here = spans.iter().skip(spans.partition_point(|span| span.range().start < start));
        let span = from_here
            .take_while(|span| span.range().start == start)
            .find(|span| matches!(span.step, Step::Site(site) if self.body.has_site(self.field, site)));
        let is_conditional = matches!(self.field.presence, Presence::When(_));
        match (span, self.is_written) {
            (Some(_), false) => Some(Correction::Needed),
            (None, true) if is_conditional && failure.is_none_or(|at| at >= start) => {
                Some(Correction::Unwanted)
            }
            (Some(span), true) if span.is_complete() && span.range().end != end => {
                Some(Correction::WrongLength)
            }
            _ => None,
        }
    }
}

impl Output {
    pub(super) fn field(
        &mut self,
        body: Body,
        field: &'static Field,
        given: Option<&Value>,
        default: Option<&Value>,
    ) -> Result {
        let schema = field.schema(self.config.version());
        let write = |output: &mut Self| match given {
            None if field.is_trailing => output.absent(field),
            _ => output.value(schema, given.or(default)),
        };
        let condition = if let Presence::When(condition) = field.presence { Some(condition) } else { None };
        if condition.is_none() && !is_counted(schema) {
            return write(self);
        }
        let (index, start) = (self.guesses.len(), self.bytes.len());
        let is_written = match self.corrections.get(&index) {
            None => given.is_some() || condition.is_none(),
            Some(Correction::Needed) => true,
            Some(Correction::Unwanted) => {
                let condition = condition.unwrap_or("");
                let message = format_args!("the field is written only when `{condition}`");
                return Err(ValueError::new(ErrorKind::Invalid, message));
            }
            Some(Correction::WrongLength) => {
                let message = "the length isn't the one that the earlier fields give";
                return Err(ValueError::new(ErrorKind::Invalid, message));
            }
        };
        self.guesses.push(Guess { body, field, range: start..start, is_written });
        if is_written {
            write(self)?;
        }
        if let Some(guess) = self.guesses.get_mut(index) {
            guess.range.end = self.bytes.len();
            // If the output ends before a trailing field, the decoder will not come to it.
            let is_left_out = field.is_trailing && given.is_none() && guess.range.is_empty();
            guess.is_written &= !(is_left_out && self.end.is_reached());
        }
        Ok(())
    }
}

fn is_counted(schema: &Schema) -> bool {
    match *schema {
        Schema::String(length) | Schema::Bytes(length) | Schema::List(length, _) => length == Length::Given,
        Schema::Optional(value) | Schema::Sized(_, value) | Schema::Repeated(_, value) => is_counted(value),
        _ => false,
    }
}
