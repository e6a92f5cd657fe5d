//! Settles what depends on other fields. `when`, `count` and the like are Rust expressions over typed values, which a
//! schema cannot carry, so the bytes are written on a guess and the decoder's trace says where that was wrong.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::{Output, Result};
use crate::__private::version::NO_VERSION;
use crate::error::{ByteCount, Step};
use crate::inspect::interpret::layout::{Body, rust_name};
use crate::inspect::{Inspector, Value, ValueError};
use crate::quote::Sum;
use crate::read::trace::Note;
use crate::schema::{Field, Presence};
use crate::trace::Trace;
use crate::{ErrorKind, Reader};

/// Each left-out field that a `when` turns out to need costs one more pass, and so does each change of byte order.
const MAX_CORRECTIONS: usize = 64;
/// Sizes and checksums that lie inside one another cost one too.
const MAX_PASSES: usize = 4 * MAX_CORRECTIONS;

#[derive(Default)]
pub(super) struct Guesses {
    /// Those of this pass, in wire order.
    made: Vec<Guess>,
    /// The byte order that was last taken, which is the guess for the next.
    is_big: bool,
    /// From earlier passes, by the index of the guess.
    corrections: BTreeMap<usize, Correction>,
    /// The values of computed fields and checksums, by the same index.
    values: BTreeMap<usize, Sum>,
    has_new_values: bool,
}

struct Guess {
    /// Empty for a note, and for a field that was not written.
    range: Range<usize>,
    about: About,
}

enum About {
    Field {
        body: Body,
        field: &'static Field,
        is_written: bool,
    },
    /// What the decoder should take from earlier fields.
    Note(Note),
}

#[derive(Clone, Copy)]
enum Correction {
    Needed,
    Unwanted,
    WrongLength,
    /// What the decoder took.
    Other(Note),
}

/// Writes the value, and has the decoder check the bytes.
pub(crate) fn build(inspector: &Inspector<'_>, value: &Value) -> Result<Vec<u8>> {
    let (schema, config) = (inspector.schema, inspector.config);
    let mut output = Output::new(config);
    let at_root = |error: ValueError| {
        let needs_version = config.version().is_none() && error.kind() == ErrorKind::NotInVersion;
        let error =
            if needs_version { ValueError::new(ErrorKind::VersionRequired, NO_VERSION) } else { error };
        rust_name(schema).into_iter().fold(error, ValueError::within)
    };
    for _ in 0..MAX_PASSES {
        output.pass(schema, value).map_err(at_root)?;
        if output.guesses.made.is_empty() {
            inspector.check(&mut Reader::new(&output.bytes, &config))?;
            return Ok(output.bytes);
        }
        if mem::take(&mut output.guesses.has_new_values) {
            continue;
        }
        let (verdict, trace) = inspector.trace(&output.bytes, Trace::gathering_checksums());
        if !output.guesses.learn(&trace, verdict.as_ref().err().and_then(crate::Error::offset)) {
            // A checksum that no guess accounts for was let through, so only the plain decoder has the last word.
            verdict.and_then(|_| inspector.check(&mut Reader::new(&output.bytes, &config)))?;
            return Ok(output.bytes);
        }
        if output.guesses.corrections.len() == MAX_CORRECTIONS {
            let message = format_args!(
                "{MAX_CORRECTIONS} or more fields that their `when` needs are left out, or the byte order changes that \
                 often; give them"
            );
            return Err(at_root(ValueError::new(ErrorKind::LimitExceeded, message)));
        }
    }
    let message = format_args!("the sizes and checksums have not settled after {MAX_PASSES} passes");
    Err(at_root(ValueError::new(ErrorKind::LimitExceeded, message)))
}

impl Guesses {
    pub(super) fn start_pass(&mut self) {
        self.made.clear();
        self.is_big = false;
    }

    pub(super) fn len(&self) -> usize {
        self.made.len()
    }

    pub(super) fn heap(&self) -> usize {
        size_of_val(self.made.as_slice())
    }

    /// Moves the guesses from the index `first` on, for bytes that were put before them.
    pub(super) fn shift(&mut self, first: usize, bytes: usize) {
        for Guess { range, .. } in self.made.iter_mut().skip(first) {
            *range = range.start + bytes..range.end + bytes;
        }
    }

    /// Returns the index of the field's guess, and whether to write the field.
    pub(super) fn begin_field(
        &mut self,
        position: usize,
        body: Body,
        field: &'static Field,
        is_given: bool,
    ) -> Result<(usize, bool)> {
        let condition = if let Presence::When(condition) = field.presence { Some(condition) } else { None };
        let is_written = match self.corrections.get(&self.len()) {
            None | Some(Correction::Other(_)) => is_given || condition.is_none(),
            Some(Correction::Needed) => true,
            Some(Correction::Unwanted) => {
                return Err(invalid(format_args!(
                    "the field is written only when `{}`",
                    condition.unwrap_or("")
                )));
            }
            Some(Correction::WrongLength) => return Err(invalid(WRONG_LENGTH)),
        };
        self.made.push(Guess { range: position..position, about: About::Field { body, field, is_written } });
        Ok((self.len() - 1, is_written))
    }

    pub(super) fn end_field(&mut self, index: usize, position: usize, may_be_left_out: bool) {
        if let Some(Guess { range, about: About::Field { is_written, .. } }) = self.made.get_mut(index) {
            range.end = position;
            *is_written &= !(may_be_left_out && range.start == position);
        }
    }

    /// Notes that the decoder should take something of this kind here. [`settle`](Self::settle) says what.
    pub(super) fn claim(&mut self, position: usize, note: Note) -> usize {
        self.made.push(Guess { range: position..position, about: About::Note(note) });
        self.len() - 1
    }

    /// Fails if the decoder took something else in an earlier pass.
    pub(super) fn settle(&mut self, index: usize, note: Note) -> Result {
        self.made.get_mut(index).into_iter().for_each(|guess| guess.about = About::Note(note));
        let Some(&Correction::Other(taken)) = self.corrections.get(&index) else { return Ok(()) };
        Err(match (note, taken) {
            (Note::Size(own), Note::Size(said)) => invalid(format_args!(
                "the value takes {}, but the earlier fields give {said}",
                ByteCount(own)
            )),
            (Note::Tag(own), Note::Tag(said)) => {
                invalid(format_args!("the variant's tag is {own}, but the earlier fields give {said}"))
            }
            _ => invalid(WRONG_LENGTH),
        })
    }

    /// Whether to write a field with `big_if` big-endian.
    pub(super) fn order(&mut self, position: usize) -> bool {
        if let Some(&Correction::Other(Note::IsBig(is_big))) = self.corrections.get(&self.len()) {
            self.is_big = is_big;
        }
        self.claim(position, Note::IsBig(self.is_big));
        self.is_big
    }

    pub(super) fn value(&self, index: usize) -> Option<&Sum> {
        self.values.get(&index)
    }

    pub(super) fn set_value(&mut self, index: usize, value: Sum) {
        self.has_new_values |= self.value(index) != Some(&value);
        self.values.insert(index, value);
    }

    /// Takes what the decoder's trace corrects. Returns whether that calls for another pass.
    fn learn(&mut self, trace: &Trace, failure: Option<usize>) -> bool {
        if let Some((index, correction)) = self.first_mistake(trace, failure) {
            // The later guesses may have other indexes now.
            self.corrections.split_off(&index);
            self.values.split_off(&(index + 1));
            self.corrections.insert(index, correction);
            return true;
        }
        for (position, site, right) in trace.checksums.iter().flatten() {
            let first = self.made.partition_point(|guess| guess.range.start < *position);
            let is_checksum = |guess: &Guess| match guess.about {
                About::Field { body, field, .. } => body.has_site(field, site),
                About::Note(_) => false,
            };
            let mut here = self.made.iter().skip(first).take_while(|guess| guess.range.start == *position);
            if let Some(offset) = here.position(is_checksum) {
                self.set_value(first + offset, right.clone());
            }
        }
        mem::take(&mut self.has_new_values)
    }

    fn first_mistake(&self, trace: &Trace, failure: Option<usize>) -> Option<(usize, Correction)> {
        let mut next_note = 0;
        let mut mistakes = self.made.iter().enumerate().filter_map(|(index, guess)| {
            let correction = match guess.about {
                About::Field { body, field, is_written } => {
                    field_mistake(trace, failure, &guess.range, body, field, is_written)
                }
                About::Note(note) => trace
                    .next_note(&mut next_note, guess.range.start, note)
                    .filter(|taken| *taken != note)
                    .map(Correction::Other),
            };
            Some((index, correction?, guess.range.clone()))
        });
        let (index, correction, range) = mistakes.next()?;
        // A field whose length seems wrong may only have been read in the other byte order.
        let mut inside = mistakes.take_while(|(.., inner)| inner.start < range.end);
        let order = inside.find(|(_, inner, _)| {
            matches!((correction, inner), (Correction::WrongLength, Correction::Other(Note::IsBig(_))))
        });
        Some(order.map_or((index, correction), |(index, correction, _)| (index, correction)))
    }
}

fn field_mistake(
    trace: &Trace,
    failure: Option<usize>,
    &Range { start, end }: &Range<usize>,
    body: Body,
    field: &Field,
    is_written: bool,
) -> Option<Correction> {
    let spans = trace.spans();
    let from_here = spans.iter().skip(spans.partition_point(|span| span.range().start < start));
    let span = from_here
        .take_while(|span| span.range().start == start)
        .find(|span| matches!(span.step, Step::Site(site) if body.has_site(field, site)));
    let is_conditional = matches!(field.presence, Presence::When(_));
    match (span, is_written) {
        (Some(_), false) => Some(Correction::Needed),
        (None, true) if is_conditional && failure.is_none_or(|at| at >= start) => Some(Correction::Unwanted),
        (Some(span), true) if span.is_complete() && span.range().end != end => Some(Correction::WrongLength),
        _ => None,
    }
}

const WRONG_LENGTH: &str = "the length isn't the one that the earlier fields give";

fn invalid(message: impl core::fmt::Display) -> ValueError {
    ValueError::new(ErrorKind::Invalid, message)
}
