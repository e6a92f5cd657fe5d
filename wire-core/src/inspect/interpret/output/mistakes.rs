//! Compares the guesses of one pass with the decoder's trace.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt::Display;
use core::iter::successors;
use core::ops::Range;

use super::guesses::{About, Aim, Guess};
use crate::encoding::until;
use crate::error::{ByteCount, Step};
use crate::inspect::ValueError;
use crate::inspect::interpret::layout::{Body, is_reserved, known_variant};
use crate::inspect::interpret::progress::Progress;
use crate::quote::Sum;
use crate::read::trace::Note;
use crate::schema::{Enum, Field, Literal, Presence};
use crate::trace::{Span, Trace};
use crate::{ErrorKind, Result};

const WRONG_LENGTH: &str = "the length isn't the one that the earlier fields give";

pub(super) enum Mistake {
    /// A choice between two that the value had no say in.
    Correctable,
    Refused(ValueError),
}

/// What a trace says of the guesses. Each finding has the index of its guess.
#[derive(Default)]
pub(super) struct Review {
    /// What each `at` that is kept by hand gave, up to the mistake.
    pub(super) kept_offsets: Vec<(usize, usize)>,
    /// The first one.
    pub(super) mistake: Option<(usize, Mistake)>,
    /// The values of the checksums and the computed fields that were wrong.
    pub(super) right_values: Vec<(usize, Sum)>,
    /// The first offset that doesn't lead to its target. It is no mistake while computed fields are still wrong.
    pub(super) missed_target: Option<(usize, ValueError)>,
}

/// A block of the trace, and a position in the input.
type Spot = (usize, usize);

struct Reviewer<'a> {
    trace: &'a Trace,
    progress: Progress,
    /// The spans of fields, sorted by their spot and then by the list item that starts there.
    spans: Vec<(Spot, Option<usize>, &'a Span)>,
    /// The trace's number for each block of the guesses that the decoder came to.
    blocks: BTreeMap<usize, usize>,
    next_note: usize,
    review: Review,
}

impl Review {
    pub(super) fn new(guesses: &[Guess], trace: &Trace, verdict: &Result<usize>) -> Self {
        let fields = trace.spans().iter().filter(|span| matches!(span.step, Step::Site(_)));
        let mut spans: Vec<_> =
            fields.map(|span| ((span.block, span.range().start), item_at_start(trace, span), span)).collect();
        spans.sort_by_key(|&(spot, item, _)| (spot, item));
        let mut reviewer = Reviewer {
            trace,
            progress: Progress::new(trace, verdict),
            spans,
            blocks: BTreeMap::from([(0, 0)]),
            next_note: 0,
            review: Self::default(),
        };
        let mistake = reviewer.first_mistake(guesses);
        let right_values = reviewer.right_values(guesses);
        Self { mistake, right_values, ..reviewer.review }
    }
}

impl Reviewer<'_> {
    /// Where a guess starts, if the decoder came to its block.
    fn spot(&self, guess: &Guess) -> Option<Spot> {
        let block = *self.blocks.get(&guess.block)?;
        Some((block, self.trace.start_of(block)? + guess.range.start))
    }

    fn note(&mut self, (block, position): Spot, like: Note) -> Option<Note> {
        self.trace.next_note(&mut self.next_note, block, position, like)
    }

    fn first_mistake(&mut self, guesses: &[Guess]) -> Option<(usize, Mistake)> {
        let mut later = guesses.iter().enumerate();
        let (index, mistake, first) =
            later.find_map(|(index, guess)| Some((index, self.check(index, guess)?, guess)))?;
        // A field whose length seems wrong may only have been read in the other byte order.
        let mut orders = later
            .take_while(|(_, inner)| inner.block != first.block || inner.range.start < first.range.end)
            .filter(|(_, inner)| {
                inner.block == first.block && matches!(inner.about, About::Note(Note::IsBig(_)))
            });
        let order = orders.find_map(|(index, inner)| Some((index, self.check(index, inner)?)));
        Some(order.unwrap_or((index, mistake)))
    }

    fn check(&mut self, index: usize, guess: &Guess) -> Option<Mistake> {
        let spot = self.spot(guess)?;
        match guess.about {
            About::Field { body, field, is_written, item } => {
                let span = self.span(spot, item, is_written, body, field);
                let is_reached = self.progress.has_reached(self.trace, spot.0, spot.1);
                field_mistake(span, spot.1..spot.1 + guess.range.len(), field, is_written, is_reached)
            }
            About::Note(own) => note_mistake(own, self.note(spot, own)?),
            About::Turn(ty, own) => match self.note(spot, Note::Tag(own))? {
                Note::Tag(taken) if taken != own => turn_mistake(ty, taken),
                _ => None,
            },
            About::Offset(own, aim) => {
                if let Note::At(said) = self.note(spot, Note::At(own))? {
                    self.offset(index, own, said, aim);
                }
                None
            }
            About::Target => {
                if let Note::Target(block) = self.note(spot, Note::Target(0))? {
                    self.blocks.insert(index + 1, block);
                }
                None
            }
        }
    }

    fn span(
        &self,
        spot: Spot,
        item: Option<usize>,
        is_written: bool,
        body: Body,
        field: &Field,
    ) -> Option<&Span> {
        let is_field = |span: &&Span| matches!(span.step, Step::Site(site) if body.has_site(field, site));
        let from = |item| {
            let first = self.spans.partition_point(|&(at, own, _)| (at, own) < (spot, item));
            self.spans.iter().skip(first).take_while(|(at, ..)| *at == spot)
        };
        let in_item =
            from(item).take_while(|(_, own, _)| *own == item).map(|&(.., span)| span).find(is_field);
        // A hand-written list records no items.
        let unlisted =
            || from(None).take_while(|(_, own, _)| own.is_none()).map(|&(.., span)| span).find(is_field);
        in_item.or_else(|| unlisted().filter(|span| is_written && !span.range().is_empty()))
    }

    fn offset(&mut self, index: usize, own: usize, said: usize, aim: Aim) {
        let error = match aim {
            Aim::Kept => return self.review.kept_offsets.push((index, said)),
            _ if own == said || self.review.missed_target.is_some() => return,
            Aim::Computed => {
                invalid(format_args!("the target is written at offset {own}, but its `at` says {said}"))
            }
            Aim::Null => {
                invalid(format_args!("the value is null, but its `at` says {said}, and its `null` is {own}"))
            }
            Aim::Last => {
                invalid(format_args!("the fields lie at offset {own}, where `last` doesn't find them"))
            }
        };
        self.review.missed_target = Some((index, error));
    }

    fn right_values(&self, guesses: &[Guess]) -> Vec<(usize, Sum)> {
        let mut wrong: BTreeMap<Spot, Vec<_>> = BTreeMap::new();
        for (block, position, site, right) in self.trace.checksums.iter().flatten() {
            wrong.entry((*block, *position)).or_default().push((*site, right));
        }
        let right_value = |(index, guess): (usize, &Guess)| {
            let About::Field { body, field, is_written: true, .. } = guess.about else { return None };
            let here = wrong.get_mut(&self.spot(guess)?).filter(|_| field.source.is_some())?;
            let found = here.iter().position(|(site, _)| body.has_site(field, site))?;
            Some((index, here.remove(found).1.clone()))
        };
        guesses.iter().enumerate().filter_map(right_value).collect()
    }
}

/// The index of the innermost list item around a span, if that starts where the span does.
fn item_at_start(trace: &Trace, span: &Span) -> Option<usize> {
    successors(Some(span), |inner| trace.spans().get(inner.parent?))
        .take_while(|outer| outer.block == span.block && outer.range().start == span.range().start)
        .find_map(|outer| if let Step::Item(index) = outer.step { Some(index) } else { None })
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
        (Note::IsLast(true), _) => refuse(until::NEVER_ENDS),
        (Note::IsLast(false), _) => refuse(until::ENDS_EARLY),
        _ => refuse(WRONG_LENGTH),
    }
}

fn turn_mistake(ty: &'static Enum, taken: i128) -> Option<Mistake> {
    let variant = known_variant(ty, None, |tag| tag == Literal::Int(taken))?;
    refuse(format_args!("the value would be read as `{}`, which is tried sooner", variant.name))
}

fn field_mistake(
    span: Option<&Span>,
    written: Range<usize>,
    field: &Field,
    is_written: bool,
    is_reached: bool,
) -> Option<Mistake> {
    match (span, is_written, field.presence) {
        (Some(_), false, _) if is_reserved(field) => Some(Mistake::Correctable),
        (None, true, _) if is_reserved(field) && is_reached => Some(Mistake::Correctable),
        // Printed JSON leaves such a field out both where its `when` doesn't hold and where the input had ended.
        (Some(_), false, _) if field.is_trailing => Some(Mistake::Correctable),
        (Some(_), false, Presence::When(condition)) => {
            refuse(format_args!("the field is missing, and is needed when `{condition}`"))
        }
        (None, true, Presence::When(condition)) if is_reached => {
            refuse(format_args!("the field is written only when `{condition}`"))
        }
        (Some(span), true, _) if span.is_complete() && span.range() != written => refuse(WRONG_LENGTH),
        _ => None,
    }
}

fn invalid(message: impl Display) -> ValueError {
    ValueError::new(ErrorKind::Invalid, message)
}

fn refuse(message: impl Display) -> Option<Mistake> {
    Some(Mistake::Refused(invalid(message)))
}
