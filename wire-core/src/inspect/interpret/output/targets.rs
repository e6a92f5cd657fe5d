//! Writes the targets of offsets, which find their places in the encoder's own [`Layout`].
//!
//! Only the decoder can work out an `at` expression. So a target whose offset is kept by hand is first put anywhere,
//! and the decoder is guided to it. Its trace then tells the offset for the next pass.

use core::mem;

use super::guesses::{About, Aim};
use super::wrappers::inside;
use super::{Output, Result};
use crate::ErrorKind;
use crate::encoding::bits::Partial;
use crate::encoding::padding::gap;
use crate::encoding::targets::{some_at_null, stand_in};
use crate::inspect::value::{Value, ValueError};
use crate::schema::{Number, Offset, Schema, Target};
use crate::write::blocks::Placement;
use crate::write::end::Stop;
use crate::write::layout::{Layout, Placed};
use crate::write::targets::Origin;

impl Output {
    /// Writes the value that lies in no other, and its targets.
    pub(super) fn outermost(&mut self, schema: &'static Schema, value: &Value) -> Result {
        self.layout = Layout::new(0, false, None);
        self.until_settled(1, &mut |output| output.write(schema, value), true)
    }

    /// Runs `write` for the fields of a type with `origin`, and writes their targets.
    pub(super) fn with_origin(
        &mut self,
        origin: Origin,
        write: &mut dyn FnMut(&mut Self) -> Result,
    ) -> Result {
        let comes_last = origin.find_last.is_some();
        let layout = Layout::new(self.bytes.len(), comes_last, Some(&mut self.layout));
        let outer = mem::replace(&mut self.layout, layout);
        let mut fields =
            |output: &mut Self| if comes_last { output.last_fields(write) } else { write(output) };
        let written = self.until_settled(origin.align, &mut fields, false);
        let layout = mem::replace(&mut self.layout, outer);
        if origin.takes_rest || layout.takes_rest {
            self.end.stop_at(self.bytes.len(), Stop::Rest, None);
        }
        self.layout.keep_plan(layout);
        written
    }

    /// Runs `write` for a fixed part until the offsets in it are right, and adds the targets.
    fn until_settled(
        &mut self,
        align: usize,
        write: &mut dyn FnMut(&mut Self) -> Result,
        is_outermost: bool,
    ) -> Result {
        let start = self.bytes.len();
        let guesses = self.guesses.checkpoint();
        let set_aside = self.set_aside;
        let end = self.end;
        loop {
            write(self)?;
            // Most values have no offsets, and laying them out would only copy them.
            if is_outermost && self.layout.asked() == 0 {
                return Ok(());
            }
            self.set_aside = set_aside;
            let fixed = self.bytes.get(start..).unwrap_or_default();
            if self.layout.finish(fixed, align, self.config.limits().heap())? {
                self.layout.targets().append_to(&mut self.bytes);
                return Ok(());
            }
            self.bytes.truncate(start);
            self.guesses.rewind(guesses);
            self.end = end;
            self.bits = Partial::default();
        }
    }

    /// Writes the fields of a type with `origin(last = ..)`, which a decoder reaches as it does a target.
    fn last_fields(&mut self, write: &mut dyn FnMut(&mut Self) -> Result) -> Result {
        let guess = self.guesses.push(self.bytes.len(), About::Offset(0, Aim::Last))?;
        let placed = self.block(Placement::NEXT, write)?;
        self.guesses.settle(guess, About::Offset(placed.offset.unwrap_or(0), Aim::Last));
        Ok(())
    }

    pub(super) fn target(
        &mut self,
        target: &Target,
        inner: &'static Schema,
        value: Option<&Value>,
    ) -> Result {
        let placement = Placement::Free { align: target.align, group: target.group };
        match target.offset {
            Offset::Pointer { form, is_relative } => {
                let base = if is_relative { self.layout.offset_of(self.bytes.len()) } else { Some(0) };
                self.pointer(form, base, placement, &mut |output| output.value(inner, value))
            }
            Offset::Given { is_computed, null } => {
                let aim = if is_computed { Aim::Computed } else { Aim::Kept };
                match (null, inside(value)) {
                    (None, _) => self.at(aim, None, placement, &mut |output| output.value(inner, value)),
                    (Some(_), Some(value)) => {
                        self.at(aim, null, placement, &mut |output| output.write(inner, value))
                    }
                    (Some(null), None) => {
                        self.found.offset = is_computed.then_some(null);
                        self.guesses.push(self.bytes.len(), About::Offset(null, Aim::Null)).map(drop)
                    }
                }
            }
        }
    }

    /// `base` is the offset that the pointer counts from, if that is known.
    fn pointer(
        &mut self,
        form: Number,
        base: Option<usize>,
        placement: Placement,
        write: &mut dyn FnMut(&mut Self) -> Result,
    ) -> Result {
        let start = self.bytes.len();
        let guess = self.guesses.len();
        let placed = self.block(placement, write)?;
        let distance = placed.offset.zip(base).map(|(offset, base)| offset as i128 - base as i128);
        let offset = distance.unwrap_or(stand_in(form.bits));
        if !form.holds(offset) {
            let message = format_args!("the offset {offset} doesn't fit in {form}");
            return Err(ValueError::new(ErrorKind::OutOfRange, message));
        }
        self.number(form, offset)?;
        // The decoder goes to the target only after it has read the pointer.
        self.guesses.shift_one(guess, self.bytes.len() - start);
        Ok(())
    }

    /// Writes the target of an `at` field. It goes to `free` unless its offset is kept by hand, and is known.
    fn at(
        &mut self,
        aim: Aim,
        null: Option<usize>,
        free: Placement,
        write: &mut dyn FnMut(&mut Self) -> Result,
    ) -> Result {
        let guess = self.guesses.push(self.bytes.len(), About::Offset(0, aim))?;
        let kept = self.guesses.kept_offset(guess);
        let is_draft = aim != Aim::Computed && kept.is_none();
        self.layout.is_draft |= is_draft;
        let placed = self.block(kept.map_or(free, Placement::At), write)?;
        if let Some(null) = null.filter(|_| placed.offset == null && !is_draft) {
            return Err(some_at_null(null).into());
        }
        self.guesses.settle(guess, About::Offset(placed.offset.unwrap_or(0), aim));
        self.found.offset = placed.offset.filter(|_| aim == Aim::Computed);
        self.found.target_size = Some(placed.len);
        Ok(())
    }

    /// Runs `write` for a target, apart from the bytes so far.
    fn block(&mut self, placement: Placement, write: &mut dyn FnMut(&mut Self) -> Result) -> Result<Placed> {
        let mut target = self.layout.begin(placement)?;
        let outer_place = self.guesses.enter_block(self.bytes.len())?;
        let outer_bytes = mem::take(&mut self.bytes);
        let outer_bits = mem::take(&mut self.bits);
        self.set_aside += outer_bytes.len();
        let (written, end) = self.apart(|output| output.nested(write));

        self.set_aside -= outer_bytes.len();
        self.bits = outer_bits;
        self.guesses.leave_block(outer_place);
        let bytes = mem::replace(&mut self.bytes, outer_bytes);
        self.set_aside += bytes.len();
        target.store.extend(bytes);
        let placed = self.layout.end(target, end.must_be_last());
        written?;
        end.check(|| placed.len)?;
        Ok(placed)
    }

    pub(super) fn lazy(&mut self, inner: &'static Schema, value: Option<&Value>) -> Result {
        self.value(inner, value)?;
        self.end.stop_at(self.bytes.len(), Stop::Unread, None);
        self.layout.takes_rest = true;
        Ok(())
    }

    /// Writes the padding up to an offset that is a multiple of `align`.
    pub(super) fn gap(&mut self, align: usize) {
        let offset = self.layout.offset_to_align(self.bytes.len(), align);
        self.bytes.resize(self.bytes.len() + gap(offset, align), 0);
    }
}
