//! Whether one bound, word or set of tags allows all that another did.

use alloc::string::String;
use core::cmp::Ordering;

use super::snapshot::Term;

/// Whether a term only refuses values, so that it can be dropped or loosened.
pub(super) fn is_bound(term: &Term) -> bool {
    matches!(term.word.as_str(), "max" | "range" | "rule")
}

/// Whether every value within the bound `old` is within `new`.
pub(super) fn implies(old: &Term, new: &Term) -> bool {
    let (Some((was, old_path)), Some((is, new_path))) = (old.parts.split_last(), new.parts.split_last())
    else {
        return false;
    };
    let is_looser = match old.word.as_str() {
        "max" => max(&was.word).zip(max(&is.word)).is_some_and(|(was, is)| was <= is),
        "range" => range(&was.word).zip(range(&is.word)).is_some_and(|(was, is)| is.holds(was)),
        _ => reads_alike(&was.word, &is.word),
    };
    old.word == new.word && old_path == new_path && is_looser
}

/// Whether what was written as the word `old` has the same value when it is read as `new`.
pub(super) fn reads_alike(old: &str, new: &str) -> bool {
    let is_wider = |prefix| {
        let bits = |word: &str| word.strip_prefix(prefix)?.parse::<u32>().ok();
        bits(old).zip(bits(new)).is_some_and(|(old, new)| old < new)
    };
    is_same_word(old, new) || is_wider("varuint") || is_wider("varint")
}

pub(super) fn is_same_word(old: &str, new: &str) -> bool {
    old == new || old.starts_with('`') && without_spaces(old) == without_spaces(new)
}

/// Releases of the derive may differ in where they print spaces. Those in a literal count.
fn without_spaces(code: &str) -> String {
    let mut kept = String::new();
    let mut is_in_string = false;
    for char in code.chars() {
        is_in_string ^= char == '"' && !kept.ends_with('\\');
        if is_in_string || char != ' ' || kept.ends_with('\'') {
            kept.push(char);
        }
    }
    kept
}

/// Whether `tags` have all of `tag`, which is a name, a number or a range of numbers.
pub(super) fn has_tag(tags: &[&Term], tag: &Term) -> bool {
    let Some((mut next, last)) = numbers(tag) else { return tags.contains(&tag) };
    let spans = tags.iter().filter_map(|tag| numbers(tag));
    while let Some((_, end)) = spans.clone().find(|&(start, end)| start <= next && next <= end) {
        if end >= last {
            return true;
        }
        next = end + 1;
    }
    false
}

fn numbers(tag: &Term) -> Option<(i128, i128)> {
    let (first, last) = tag.word.split_once("..=").unwrap_or((&tag.word, &tag.word));
    first.parse().ok().zip(last.parse().ok())
}

fn max(text: &str) -> Option<u64> {
    text.parse().ok()
}

#[derive(Clone, Copy)]
struct Range {
    low: End,
    high: End,
    is_inclusive: bool,
}

/// The float comes first in an order, and the integer tells apart two ends that round to the same float.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct End(f64, Option<i128>);

impl Range {
    fn holds(self, inner: Self) -> bool {
        let is_high_enough = |order: Ordering| order.then(self.is_inclusive.cmp(&inner.is_inclusive)).is_ge();
        self.low <= inner.low && self.high.partial_cmp(&inner.high).is_some_and(is_high_enough)
    }
}

fn range(text: &str) -> Option<Range> {
    let end = |text: &str, open| match text {
        "" => Some(End(open, None)),
        _ => Some(End(text.parse().ok()?, text.parse().ok())),
    };
    let (low, rest) = text.split_once("..")?;
    let high = rest.strip_prefix('=');
    Some(Range {
        low: end(low, f64::NEG_INFINITY)?,
        high: end(high.unwrap_or(rest), f64::INFINITY)?,
        is_inclusive: high.is_some(),
    })
}
