//! The keys of an encoding that cannot go together.

use super::encoding::{Encoding, Leaf, Length, key_of};
use super::item::{Keyed, conflict};
use super::text::Text;
use super::values::integer;
use crate::errors::Errors;

impl Encoding {
    pub(crate) fn check(&self, errors: &mut Errors) {
        self.check_context(errors);
        self.check_null(errors);
        self.check_bits(errors);
        self.check_text(errors);
        self.check_calls(errors);
        if let (Some(align), None) = (key_of(&self.align), &self.pointer) {
            errors.on(align, "`align` goes on a field, or beside a `pointer` for its target; move it there");
        }
        if let (Some(leaf), Some(sequence)) = (self.key_of_one_value(), self.sequence_keys().next()) {
            let fix = format!("to apply `{leaf}` to the items, move it into `each(..)`");
            conflict(leaf, sequence, &fix, errors);
        }
        if let (Some(each), Some(half)) = (key_of(&self.each), key_of(&self.key).or(key_of(&self.value))) {
            conflict(half, each, "`key` and `value` already describe the items", errors);
        }
        if let Some(some) = self.some.as_ref().filter(|some| some.value.keys().next().is_some()) {
            for key in self.keys().filter(|&key| key != "optional" && key != "null" && key != "some") {
                conflict(key, &some.key, "move it into `some(..)`", errors);
            }
        }
        let items = [&self.each, &self.key, &self.value].into_iter().flatten();
        for rest in items.filter_map(|item| item.value.unbounded_rest()) {
            errors.on(
                rest,
                "`rest` leaves nothing for the next item; add `sized = ..` beside it, or use `len`",
            );
        }
        if let (Some(repeat), Some(rest)) =
            (key_of(&self.repeat), key_of(&self.len).filter(|&key| key == "rest"))
        {
            conflict(rest, repeat, "the first copy would take all the bytes, so use `len`", errors);
        }
        if let Some(max) = self.max.as_ref().filter(|max| integer(&max.value).is_some_and(i128::is_negative))
        {
            errors.on(&max.value, "`max` cannot be negative; for no limit, remove it");
        }
        if let Some(repeat) =
            self.repeat.as_ref().filter(|repeat| integer(&repeat.value).is_some_and(|times| times < 1))
        {
            errors.on(&repeat.value, "`repeat` must be at least 1; to leave the field out, use `skip`");
        }
    }

    fn check_context(&self, errors: &mut Errors) {
        let takes_none = |leaf: &&Keyed<Leaf>| {
            !matches!(leaf.value, Leaf::OneOf(_) | Leaf::From(_) | Leaf::With(_) | Leaf::Functions(_))
        };
        if let (Some(pass), Some(leaf)) = (key_of(&self.pass), self.leaf.as_ref().filter(takes_none)) {
            conflict(
                pass,
                &leaf.key,
                "a context goes to the type's own encoding or to one of yours, so remove one",
                errors,
            );
        }
    }

    fn check_null(&self, errors: &mut Errors) {
        let inside = self.inside();
        if let Some(null) = key_of(&self.null) {
            let padding = key_of(&inside.pad_to).filter(|_| inside.pointer.is_none());
            let is_hidden = [key_of(&self.optional), padding, inside.bits_key()];
            for other in is_hidden.into_iter().flatten() {
                conflict(
                    null,
                    other,
                    "`null` must be the first whole number of the field, so remove one",
                    errors,
                );
            }
        }
    }

    fn check_bits(&self, errors: &mut Errors) {
        let inside = self.inside();
        if let Some(bits) = inside.bits_key() {
            let whole_bytes = [
                key_of(&self.optional),
                key_of(&inside.pointer),
                key_of(&inside.len).filter(|&key| key == "terminator"),
                key_of(&inside.pad_to),
                key_of(&inside.sized),
                key_of(&inside.repeat),
            ];
            for other in whole_bytes.into_iter().flatten() {
                conflict(
                    other,
                    bits,
                    "it works in whole bytes; for a presence bit, use `when` and `some`",
                    errors,
                );
            }
        }
        if let (Some(bits), Some(leaf)) = (&self.bits, &self.leaf) {
            match (bits.value, &leaf.value) {
                (Some(_), Leaf::Le) | (None, Leaf::From(_)) => {}
                (Some(_), Leaf::From(_)) => {
                    conflict(&bits.key, &leaf.key, "the tag has no bits here, so write just `bits`", errors);
                }
                _ => conflict(&leaf.key, &bits.key, "keep one of them", errors),
            }
        }
        let halves = [&self.key, &self.value].into_iter().flatten().flat_map(|half| half.value.all());
        let deeper = self.each.iter().flat_map(|each| each.value.all().skip(1));
        for bits in halves.chain(deeper).filter_map(|keys| key_of(&keys.bits)) {
            let fix = "make the item a struct with `#[wire(bits)]`, and write `each(bits)`";
            errors.on(bits, format!("`bits` goes on a field, or on the items of its list; {fix}"));
        }
    }

    fn check_text(&self, errors: &mut Errors) {
        let Some(Keyed { key, value: Leaf::Text(text) }) = &self.leaf else { return };
        let until = key_of(&self.len).filter(|&key| key == "until");
        for other in [key_of(&self.each), key_of(&self.key), key_of(&self.value), until].into_iter().flatten()
        {
            conflict(key, other, "to apply `as` to the items, move it into `each(..)`", errors);
        }
        if let (Text::Utf16(_), Some(range)) = (text, key_of(&self.range)) {
            conflict(range, key, "to bound the number of units, write `max = ..`", errors);
        }
    }

    /// A condition with state and an `index!()` count the items of one list, and cannot start over for another.
    fn check_calls(&self, errors: &mut Errors) {
        let counts_items = |keys: &&Self| {
            keys.is_indexed()
                || matches!(&keys.len, Some(Keyed { value: Length::Until(it), .. }) if !it.state.is_empty())
        };
        let items =
            [&self.each, &self.key, &self.value].into_iter().flatten().flat_map(|item| item.value.all());
        for keys in items.chain(self.repeat.as_ref().map(|_| self)).filter(counts_items) {
            let key = key_of(&keys.each).filter(|_| keys.is_indexed()).or(key_of(&keys.len));
            errors.on(
                key,
                "this list is read several times, so it cannot count its items; give it a struct of its own",
            );
        }
        let indexed = self.each.iter().filter(|_| self.is_indexed()).flat_map(|each| each.value.all());
        for key in indexed.filter_map(|keys| keys.function_key().or(key_of(&keys.bits))) {
            errors
                .on(key, format!("`{key}` cannot go with `index!()`; pass the index to a type that has it"));
        }
    }
}
