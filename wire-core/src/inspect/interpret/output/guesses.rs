//! Settles what depends on other fields. `when`, `count` and the like are Rust expressions over typed values, which a
//! schema cannot carry. So the bytes are written as the value has them, and compared with the decoder's trace.
//!
//! Where the two disagree, the value is refused. Only what a value cannot say is corrected: checksums, computed fields,
//! the place of a target whose offset is kept by hand, the byte order of `big_if`, and whether the `when` of reserved
//! bytes or of a left-out `trailing` field holds.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::Result;
use super::mistakes::{Mistake, Review};
use super::reserved::Precedents;
use crate::inspect::ValueError;
use crate::inspect::interpret::layout::Body;
use crate::quote::Sum;
use crate::read::trace::Note;
use crate::schema::{Enum, Field, Presence};
use crate::trace::Trace;

#[derive(Default)]
pub(super) struct Guesses {
    /// Those of this pass, in the order that a decoder comes to them.
    made: Vec<Guess>,
    /// The block that is being written.
    block: usize,
    /// The position and the index of the innermost list item that is being written in that block.
    pub(super) item: Option<(usize, usize)>,
    /// The byte order that was last taken, which is the guess for the next.
    is_big: bool,
    /// The indexes of the guesses that an earlier pass got the wrong way round.
    corrections: BTreeSet<usize>,
    precedents: Precedents,
    /// The values of computed fields and checksums, and the offsets that are kept by hand, by the same index.
    values: BTreeMap<usize, Sum>,
    /// The values that have been found for the next pass.
    next_values: Vec<(usize, Sum)>,
    /// Why the decoder disagrees with the guess at an index. The next pass fails there, which gives the error its path.
    refusal: Option<(usize, ValueError)>,
}

pub(super) struct Guess {
    /// 0 outside any target, and otherwise one more than the index of that target's own guess.
    pub(super) block: usize,
    /// It counts from the start of the block. It is empty for a note, and for a field that was not written.
    pub(super) range: Range<usize>,
    pub(super) about: About,
}

pub(super) enum About {
    Field {
        body: Body,
        field: &'static Field,
        is_written: bool,
        /// The index of the list item that starts where the field does. Only that tells items of no bytes apart.
        item: Option<usize>,
    },
    /// What the decoder should take from earlier fields.
    Note(Note),
    /// The number of the variant that the decoder should settle on, where it tries them in turn.
    Turn(&'static Enum, i128),
    /// The offset at which the decoder should look for the next target.
    Offset(usize, Aim),
    /// That the decoder should go to a target from here.
    Target,
}

/// Who chooses an offset that isn't a pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The writer does, and a computed field tells it.
    Computed,
    /// The value keeps it by hand.
    Kept,
    /// Nobody does, since the value is `None`.
    Null,
    /// The writer does, and the function of `origin(last = ..)` must find it.
    Last,
}

/// A point that a pass can go back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    made: usize,
    next_values: usize,
    is_big: bool,
}

/// The block and the list item around a target.
pub(super) struct Outer(usize, Option<(usize, usize)>);

impl Guesses {
    pub(super) fn start_pass(&mut self) {
        self.rewind(Checkpoint { made: 0, next_values: 0, is_big: false });
        self.precedents = Precedents::default();
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { made: self.made.len(), next_values: self.next_values.len(), is_big: self.is_big }
    }

    pub(super) fn rewind(&mut self, to: Checkpoint) {
        self.made.truncate(to.made);
        self.next_values.truncate(to.next_values);
        self.is_big = to.is_big;
    }

    pub(super) fn len(&self) -> usize {
        self.made.len()
    }

    pub(super) fn corrections(&self) -> usize {
        self.corrections.len()
    }

    pub(super) fn heap(&self) -> usize {
        size_of_val(self.made.as_slice())
    }

    /// Moves this block's guesses from the index `first` on, for bytes that were put before them.
    pub(super) fn shift(&mut self, first: usize, bytes: usize) {
        for guess in self.made.iter_mut().skip(first).filter(|guess| guess.block == self.block) {
            guess.shift(bytes);
        }
    }

    pub(super) fn shift_one(&mut self, index: usize, bytes: usize) {
        if let Some(guess) = self.made.get_mut(index) {
            guess.shift(bytes);
        }
    }

    /// Starts the block of a target that the decoder should go to from `position`.
    pub(super) fn enter_block(&mut self, position: usize) -> Result<Outer> {
        let index = self.push(position, About::Target)?;
        Ok(Outer(mem::replace(&mut self.block, index + 1), self.item.take()))
    }

    pub(super) fn leave_block(&mut self, Outer(block, item): Outer) {
        self.block = block;
        self.item = item;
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
        Ok((self.push_field(position, body, field, is_written)?, is_written))
    }

    /// As [`begin_field`](Self::begin_field), for reserved bytes with a `when`.
    pub(super) fn begin_reserved(
        &mut self,
        position: usize,
        body: Body,
        field: &'static Field,
        clue: String,
    ) -> Result<(usize, bool)> {
        let index = self.len();
        let is_written = self.precedents.decide(field, clue, index, self.corrections.contains(&index));
        Ok((self.push_field(position, body, field, is_written)?, is_written))
    }

    fn push_field(
        &mut self,
        position: usize,
        body: Body,
        field: &'static Field,
        is_written: bool,
    ) -> Result<usize> {
        let item = self.item.filter(|&(start, _)| start == position).map(|(_, index)| index);
        self.push(position, About::Field { body, field, is_written, item })
    }

    /// Returns the index of the new guess.
    pub(super) fn push(&mut self, position: usize, about: About) -> Result<usize> {
        let index = self.len();
        self.made.push(Guess { block: self.block, range: position..position, about });
        self.refusal.take_if(|(at, _)| *at == index).map_or(Ok(index), |(_, error)| Err(error))
    }

    pub(super) fn end_field(&mut self, index: usize, position: usize, may_be_left_out: bool) {
        if let Some(Guess { range, about: About::Field { is_written, .. }, .. }) = self.made.get_mut(index) {
            range.end = position;
            *is_written &= !(may_be_left_out && range.start == position);
        }
    }

    /// Notes what the decoder should take here, and returns the index of that guess.
    pub(super) fn claim(&mut self, position: usize, note: Note) -> Result<usize> {
        self.push(position, About::Note(note))
    }

    /// Completes a guess whose number is known only after the value is written.
    pub(super) fn settle(&mut self, index: usize, about: About) {
        if let Some(guess) = self.made.get_mut(index) {
            guess.about = about;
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

    /// The offset that an `at` gave in an earlier pass, if the value keeps it by hand.
    pub(super) fn kept_offset(&self, index: usize) -> Option<usize> {
        if let Sum::Int(offset) = self.value(index)? { (*offset).try_into().ok() } else { None }
    }

    pub(super) fn set_value(&mut self, index: usize, value: Sum) {
        if self.value(index) != Some(&value) {
            self.next_values.push((index, value));
        }
    }

    /// Takes on the values that were found, and returns whether any is new.
    pub(super) fn adopt_values(&mut self) -> bool {
        let has_new = !self.next_values.is_empty();
        self.values.extend(self.next_values.drain(..));
        has_new
    }

    /// Where the targets of the `at` fields really are, in the order that a decoder reads them.
    pub(super) fn guide(&self) -> Vec<usize> {
        let offset =
            |guess: &Guess| if let About::Offset(offset, _) = guess.about { Some(offset) } else { None };
        self.made.iter().filter_map(offset).collect()
    }

    /// The real sizes and the variants that have no tag, in the same order and each with its position.
    pub(super) fn hints(&self) -> VecDeque<(usize, Note)> {
        let hint = |guess: &Guess| match guess.about {
            About::Note(note @ Note::Size(_)) => Some((guess.range.start, note)),
            About::Turn(_, turn) => Some((guess.range.start, Note::Tag(turn))),
            _ => None,
        };
        self.made.iter().filter_map(hint).collect()
    }

    /// Takes what the decoder's trace corrects. Returns whether that calls for another pass.
    pub(super) fn learn(&mut self, trace: &Trace, verdict: &crate::Result<usize>) -> bool {
        let Review { kept_offsets, mistake, right_values, missed_target } =
            Review::new(&self.made, trace, verdict);
        // A mistake may come from a target that isn't in its place yet, so the places come first.
        for (index, offset) in kept_offsets {
            self.set_value(index, Sum::Int(offset as i128));
        }
        if self.adopt_values() {
            return true;
        }
        if let Some((index, mistake)) = mistake {
            // The later guesses may have other indexes now.
            self.corrections.split_off(&(index + 1));
            self.values.split_off(&(index + 1));
            match mistake {
                Mistake::Refused(error) => self.refusal = Some((index, error)),
                Mistake::Correctable => self.corrections = &self.corrections ^ &BTreeSet::from([index]),
            }
            return true;
        }
        for (index, right) in right_values {
            self.set_value(index, right);
        }
        if self.adopt_values() {
            return true;
        }
        // A decoder that failed may not have come to the check that would have corrected the offset.
        self.refusal = missed_target.filter(|_| verdict.is_ok());
        self.refusal.is_some()
    }
}

impl Guess {
    fn shift(&mut self, bytes: usize) {
        self.range = self.range.start + bytes..self.range.end + bytes;
    }
}
