//! Compares recorded forms with today's, and pairs up the types in them. A type's name doesn't count, only its place.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;

use super::bounds::{implies, is_bound, reads_alike};
use super::forms::{TRAILING, depends_on_struct, ends_input, is_choice};
use super::snapshot::{Line, LineKind, MAX_DEPTH, Snapshot, Term, Type, TypeKind, rust_name};
use crate::Version;

/// A recorded type, and the type of the same kind that now reads its bytes.
pub(super) struct Pair<'a> {
    pub(super) name: &'a str,
    pub(super) old: &'a Type,
    pub(super) new: &'a Type,
    /// Whether the input ends after it.
    pub(super) is_last: bool,
}

pub(super) struct Pairing<'a> {
    old: &'a Snapshot,
    new: &'a Snapshot,
    version: Version,
    seen: BTreeSet<(&'a str, &'a str, bool)>,
    waiting: VecDeque<Pair<'a>>,
}

/// A form, with the bounds on its value.
struct Bounded<'a> {
    form: &'a Term,
    bounds: Vec<&'a Term>,
}

impl<'a> Bounded<'a> {
    fn new(form: &'a Term, beside: &'a [Term]) -> Self {
        Self { form, bounds: beside.iter().chain(&form.parts).filter(|term| is_bound(term)).collect() }
    }

    /// The form of a newtype's field, with the bounds of both.
    fn unwrapped(self, mut inner: Self) -> Self {
        inner.bounds.extend(self.bounds);
        inner
    }
}

impl<'a> Pairing<'a> {
    pub(super) fn new(old: &'a Snapshot, new: &'a Snapshot, version: Version) -> Self {
        Self { old, new, version, seen: BTreeSet::new(), waiting: VecDeque::new() }
    }

    /// A pair that is still to be compared. Each comes once, so recursive types come to an end.
    pub(super) fn next_pair(&mut self) -> Option<Pair<'a>> {
        self.waiting.pop_front()
    }

    /// Whether what `old` wrote reads the same as `new`, provided that it does for each pair of types in them.
    pub(super) fn lines_agree(&mut self, old: &'a Line, new: &'a Line, is_last: bool) -> bool {
        let (Some((old_form, old_rest)), Some((new_form, new_rest))) =
            (old.terms.split_first(), new.terms.split_first())
        else {
            return false;
        };
        let is_exact = |term: &&Term| !is_bound(term) && term.word != TRAILING;
        let old_keys: Vec<&Term> = old_rest.iter().filter(is_exact).collect();
        let new_keys: Vec<&Term> = new_rest.iter().filter(is_exact).collect();
        self.forms_agree(Bounded::new(old_form, old_rest), Bounded::new(new_form, new_rest), is_last, 0)
            && self.parts_agree(&old_keys, &new_keys, |_| false, 0)
            && (new.has(TRAILING) || !old.has(TRAILING))
    }

    fn forms_agree(&mut self, old: Bounded<'a>, new: Bounded<'a>, is_last: bool, depth: u32) -> bool {
        if depth == MAX_DEPTH {
            return false;
        }
        if let Some(inner) = self.extra_newtype((self.old, old.form), (self.new, new.form)) {
            return self.forms_agree(old.unwrapped(inner), new, is_last, depth + 1);
        }
        if let Some(inner) = self.extra_newtype((self.new, new.form), (self.old, old.form)) {
            return self.forms_agree(old, new.unwrapped(inner), is_last, depth + 1);
        }
        let is_no_tighter = new.bounds.iter().all(|new| old.bounds.iter().any(|old| implies(old, new)));
        if let (Some(old), Some(new)) = (old.form.type_name(), new.form.type_name()) {
            return self.pair(old, new, is_last) && is_no_tighter;
        }
        let old_parts: Vec<&Term> = old.form.parts.iter().filter(|part| !is_bound(part)).collect();
        let new_parts: Vec<&Term> = new.form.parts.iter().filter(|part| !is_bound(part)).collect();
        let is_last =
            |index| ends_input(old.form, is_last) && (index + 1 == old_parts.len() || is_choice(old.form));
        reads_alike(&old.form.word, &new.form.word)
            && self.parts_agree(&old_parts, &new_parts, is_last, depth + 1)
            && is_no_tighter
    }

    fn parts_agree(
        &mut self,
        old: &[&'a Term],
        new: &[&'a Term],
        is_last: impl Fn(usize) -> bool,
        depth: u32,
    ) -> bool {
        old.len() == new.len()
            && old.iter().zip(new).enumerate().all(|(index, (old, new))| {
                self.forms_agree(Bounded::new(old, &[]), Bounded::new(new, &[]), is_last(index), depth)
            })
    }

    /// Queues two types, unless they are of different kinds.
    fn pair(&mut self, name: &'a str, new_name: &'a str, is_last: bool) -> bool {
        let (Some(old), Some(new)) = (self.old.types.get(name), self.new.types.get(new_name)) else {
            return false;
        };
        if old.kind == new.kind && self.seen.insert((name, new_name, is_last)) {
            self.waiting.push_back(Pair { name, old, new, is_last });
        }
        old.kind == new.kind
    }

    /// What is inside `this`, if it is a newtype that `other` has no counterpart for.
    fn extra_newtype(&self, this: Side<'a>, other: Side<'a>) -> Option<Bounded<'a>> {
        let inner = self.newtype(this)?;
        let Some(other_name) = other.1.type_name() else { return Some(inner) };
        let is_named_alike = |name: &str| rust_name(name) == rust_name(other_name);
        let is_wrapper = !is_named_alike(this.1.type_name()?)
            && (is_named_alike(inner.form.type_name()?) || self.newtype(other).is_none());
        is_wrapper.then_some(inner)
    }

    /// The one field of a struct that adds nothing to it but bounds.
    fn newtype(&self, (snapshot, form): Side<'a>) -> Option<Bounded<'a>> {
        let ty = snapshot.types.get(form.type_name()?).filter(|ty| ty.kind == TypeKind::Struct)?;
        let [field] = *ty.lines_of("", self.version) else { return None };
        let (form, rest) = field.terms.split_first()?;
        let is_plain = field.kind == LineKind::Field && rest.iter().all(is_bound) && !depends_on_struct(form);
        is_plain.then(|| Bounded::new(form, rest))
    }
}

/// A form, and the snapshot that has the types which it names.
type Side<'a> = (&'a Snapshot, &'a Term);
