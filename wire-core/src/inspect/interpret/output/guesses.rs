//! Settles what depends on other fields. `when`, `count` and the like are Rust expressions over typed values, which a
//! schema cannot carry. So the bytes are written as the value has them, and compared with the decoder's trace.
//!
//! Where the two disagree, the value is refused. Only what a value cannot say is corrected: checksums, computed fields,
//! the byte order of `big_if`, and whether the `when` of a left-out `trailing` field holds.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::{Output, Result};
use crate::error::{ByteCount, Step};
use crate::inspect::interpret::layout::{Body, rust_name};
use crate::inspect::{Inspector, Value, ValueError};
use crate::quote::Sum;
use crate::read::trace::Note;
use crate::schema::{Field, Presence};
use crate::trace::Trace;
use crate::version::NO_VERSION;
use crate::{ErrorKind, Reader};

/// Each change of byte order costs one more pass, and so does each left-out `trailing` field whose `when` holds.
const MAX_CORRECTIONS: usize = 64;
/// Sizes and checksums that lie inside one another cost one too.
const MAX_PASSES: usize = 4 * MAX_CORRECTIONS;

#[derive(Default)]
pub(super) struct Guesses {
    /// Those of this pass, in wire order.
    made: Vec<Guess>,
    /// The byte order that was last taken, which is the guess for the next.
    is_big: bool,
    /// The indexes of the guesses that an earlier pass got the wrong way round.
    corrections: BTreeSet<usize>,
    /// The values of computed fields and checksums, by the same index.
    values: BTreeMap<usize, Sum>,
    has_new_values: bool,
    /// Why the decoder disagrees with the guess at an index. The next pass fails there, which gives the error its path.
    refusal: Option<(usize, ValueError)>,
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

enum Mistake {
    /// A choice between two that the value had no say in.
    Correctable,
    Refused(ValueError),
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
            verdict?;
            // The trace lets a wrong checksum through. If no guess accounts for one, the plain decoder reports it.
            if trace.checksums.is_some_and(|wrong| !wrong.is_empty()) {
                inspector.check(&mut Reader::new(&output.bytes, &config))?;
            }
            return Ok(output.bytes);
        }
        if output.guesses.corrections.len() == MAX_CORRECTIONS {
            let message = format_args!(
                "the byte order changes {MAX_CORRECTIONS} times or more, or that many `trailing` fields with a `when` \
                 are left out"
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
        let is_conditional = matches!(field.presence, Presence::When(_));
        let is_written = is_given || !is_conditional || self.corrections.contains(&self.len());
        Ok((self.push(position, About::Field { body, field, is_written })?, is_written))
    }

    fn push(&mut self, position: usize, about: About) -> Result<usize> {
        let index = self.len();
        self.made.push(Guess { range: position..position, about });
        self.refusal.take_if(|(at, _)| *at == index).map_or(Ok(index), |(_, error)| Err(error))
    }

    pub(super) fn end_field(&mut self, index: usize, position: usize, may_be_left_out: bool) {
        if let Some(Guess { range, about: About::Field { is_written, .. } }) = self.made.get_mut(index) {
            range.end = position;
            *is_written &= !(may_be_left_out && range.start == position);
        }
    }

    /// Notes what the decoder should take here, and returns the index of that guess.
    pub(super) fn claim(&mut self, position: usize, note: Note) -> Result<usize> {
        self.push(position, About::Note(note))
    }

    /// Completes a claim whose number is known only after the value is written.
    pub(super) fn settle(&mut self, index: usize, note: Note) {
        if let Some(guess) = self.made.get_mut(index) {
            guess.about = About::Note(note);
        }
    }

    /// Whether to write a field with `big_if` big-endian.
    pub(super) fn order(&mut self, position: usize) -> Result<bool> {
        self.is_big ^= self.corrections.contains(&self.len());
        self.claim(position, Note::IsBig(self.is_big)).map(|_| self.is_big)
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
        if let Some((index, mistake)) = self.first_mistake(trace, failure) {
            // The later guesses may have other indexes now.
            self.corrections.split_off(&(index + 1));
            self.values.split_off(&(index + 1));
            match mistake {
                Mistake::Refused(error) => self.refusal = Some((index, error)),
                Mistake::Correctable => self.corrections = &self.corrections ^ &BTreeSet::from([index]),
            }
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

    fn first_mistake(&self, trace: &Trace, failure: Option<usize>) -> Option<(usize, Mistake)> {
        let mut next_note = 0;
        let mut mistakes = self.made.iter().enumerate().filter_map(|(index, guess)| {
            let mistake = match guess.about {
                About::Field { body, field, is_written } => {
                    field_mistake(trace, failure, &guess.range, body, field, is_written)
                }
                About::Note(own) => {
                    note_mistake(own, trace.next_note(&mut next_note, guess.range.start, own)?)
                }
            };
            Some((index, mistake?, guess))
        });
        let (index, mistake, first) = mistakes.next()?;
        // A field whose length seems wrong may only have been read in the other byte order.
        let mut inside = mistakes.take_while(|(.., inner)| inner.range.start < first.range.end);
        let order = inside.find(|(.., inner)| matches!(inner.about, About::Note(Note::IsBig(_))));
        Some(order.map_or((index, mistake), |(index, mistake, _)| (index, mistake)))
    }
}

fn note_mistake(own: Note, taken: Note) -> Option<Mistake> {
    match (own, taken) {
        _ if own == taken => None,
        (Note::IsBig(_), _) => Some(Mistake::Correctable),
        (Note::Size(own), Note::Size(said)) => {
            refuse(format_args!("the value takes {}, but the earlier fields give {said}", ByteCount(own)))
        }
        (Note::Tag(own), Note::Tag(said)) => {
            refuse(format_args!("the variant's tag is {own}, but the earlier fields give {said}"))
        }
        _ => refuse(WRONG_LENGTH),
    }
}

fn field_mistake(
    trace: &Trace,
    failure: Option<usize>,
    &Range { start, end }: &Range<usize>,
    body: Body,
    field: &Field,
    is_written: bool,
) -> Option<Mistake> {
    let spans = trace.spans();
    let from_here = spans.iter().skip(spans.partition_point(|span| span.range().start < start));
    let span = from_here
        .take_while(|span| span.range().start == start)
        .find(|span| matches!(span.step, Step::Site(site) if body.has_site(field, site)));
    match (span, is_written, field.presence) {
        // Printed JSON leaves such a field out both where its `when` doesn't hold and where the input had ended.
        (Some(_), false, _) if field.is_trailing => Some(Mistake::Correctable),
        (Some(_), false, Presence::When(condition)) => {
            refuse(format_args!("the field is missing, and is needed when `{condition}`"))
        }
        (None, true, Presence::When(condition)) if failure.is_none_or(|at| at >= start) => {
            refuse(format_args!("the field is written only when `{condition}`"))
        }
        (Some(span), true, _) if span.is_complete() && span.range().end != end => refuse(WRONG_LENGTH),
        _ => None,
    }
}

const WRONG_LENGTH: &str = "the length isn't the one that the earlier fields give";

fn refuse(message: impl core::fmt::Display) -> Option<Mistake> {
    Some(Mistake::Refused(ValueError::new(ErrorKind::Invalid, message)))
}
