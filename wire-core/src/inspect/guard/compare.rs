//! Finds the lines of a recorded snapshot whose bytes would now read differently.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::bounds::has_tag;
use super::forms::{IGNORE_CASE, IN_TURN, OTHER, TRAILING};
use super::pairing::{Pair, Pairing};
use super::reach::{accept_the_same, has_targets};
use super::snapshot::{Line, LineKind, Snapshot, Term, Type, TypeKind, rust_name};
use crate::Version;

const REMOVED: &str = "is gone";
const ADDED: &str = "is new, and stored bytes lack it";
const CHANGED: &str = "has changed";
const MOVED: &str = "has moved";
const REPLACED: &str = "was replaced or renamed";
const TAKEN: &str = "takes a tag from `other`, which has other bytes after it";
const WIDENED: &str = "has changed, and may now take the bytes of a variant that is tried after it";

/// Each difference, with the versions that have it. It prints as a diff.
#[derive(Default)]
pub(super) struct Breaks(Vec<(Break, Vec<Version>)>);

#[derive(PartialEq, Eq)]
struct Break {
    place: String,
    cause: &'static str,
    old: Option<String>,
    new: Option<String>,
}

impl Breaks {
    pub(super) fn find(old: &Snapshot, new: &Snapshot, versions: impl Iterator<Item = Version>) -> Self {
        let mut breaks = Self::default();
        for version in versions {
            let pairing = Pairing::new(old, new, version);
            Comparison { old, new, pairing, version, place: String::new(), breaks: &mut breaks }.all();
        }
        breaks
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn may_be_renames(&self) -> bool {
        self.0.iter().any(|(it, _)| it.cause == REPLACED)
    }
}

impl Display for Breaks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (Break { place, cause, old, new }, versions) in &self.0 {
            let list: Vec<String> = versions.iter().map(ToString::to_string).collect();
            match versions.as_slice() {
                [only] if *only == Version::new(0) => writeln!(f, "{place} {cause}"),
                [only] => writeln!(f, "{place} {cause}, at version {only}"),
                _ => writeln!(f, "{place} {cause}, at versions {}", list.join(", ")),
            }?;
            old.iter().try_for_each(|line| writeln!(f, "  - {line}"))?;
            new.iter().try_for_each(|line| writeln!(f, "  + {line}"))?;
        }
        Ok(())
    }
}

/// The comparison at one version.
struct Comparison<'a, 'b> {
    old: &'a Snapshot,
    new: &'a Snapshot,
    pairing: Pairing<'a>,
    version: Version,
    /// The recorded name of the type that is being compared.
    place: String,
    breaks: &'b mut Breaks,
}

impl<'a> Comparison<'a, '_> {
    fn all(&mut self) {
        let Self { old, new, version, .. } = *self;
        let roots = |it: &'a Snapshot| it.roots.iter().filter(move |root| root.versions.contains(version));
        for root in roots(old) {
            match roots(new).find(|other| other.name == root.name) {
                Some(other) => self.lines(root, other, !has_targets(old, root, version)),
                None => self.report(REMOVED, Some(root), None),
            }
        }
        while let Some(Pair { name, old, new, is_last }) = self.pairing.next_pair() {
            self.place = name.into();
            match old.kind {
                TypeKind::Struct => self.bodies(old, new, "", is_last),
                TypeKind::Enum => self.variants(old, new, is_last),
                TypeKind::Flags => self.flags(old, new),
            }
        }
    }

    fn lines(&mut self, old: &'a Line, new: &'a Line, is_last: bool) {
        if !self.pairing.lines_agree(old, new, is_last) {
            self.report(CHANGED, Some(old), Some(new));
        }
    }

    /// Compares the parts of two structs or variants. `is_last` is whether the input ends after them.
    fn bodies(&mut self, old: &'a Type, new: &'a Type, owner: &str, is_last: bool) {
        let old = old.lines_of(owner, self.version);
        let new = new.lines_of(owner, self.version);
        let has = |kind| old.iter().any(|line| line.kind == kind);
        let is_last = is_last && !has(LineKind::Origin) || has(LineKind::Size);
        let mut old_rest = old.as_slice();
        let mut new_rest = new.as_slice();
        while let ([was, old_later @ ..], [is, new_later @ ..]) = (old_rest, new_rest) {
            let stays = new.iter().any(|line| is_same_part(was, line));
            let was_there = old.iter().any(|line| is_same_part(line, is));
            match (stays, was_there) {
                _ if have_changed_places(was, is, &old, &new) => self.report(MOVED, Some(was), Some(is)),
                _ if is_same_part(was, is) => self.lines(was, is, is_last && old_later.is_empty()),
                (true, true) => self.report(MOVED, Some(was), Some(is)),
                (false, false) => self.report(REPLACED, Some(was), Some(is)),
                (false, true) => {
                    self.report(REMOVED, Some(was), None);
                    old_rest = old_later;
                    continue;
                }
                (true, false) => {
                    self.report(ADDED, None, Some(is));
                    new_rest = new_later;
                    continue;
                }
            }
            old_rest = old_later;
            new_rest = new_later;
        }
        for line in old_rest {
            self.report(REMOVED, Some(line), None);
        }
        for line in new_rest.iter().filter(|line| !(is_last && line.has(TRAILING))) {
            self.report(ADDED, None, Some(line));
        }
    }

    fn variants(&mut self, old: &'a Type, new: &'a Type, is_last: bool) {
        let old_variants = old.lines_of("", self.version);
        let new_variants = new.lines_of("", self.version);
        let keeps_tags = |was: &Line, is: &Line| {
            let tags: Vec<&Term> = is.terms.iter().collect();
            was.terms.iter().all(|tag| has_tag(&tags, tag))
        };
        for (index, &was) in old_variants.iter().enumerate() {
            if self.counterpart(was, &new_variants, keeps_tags).is_none() {
                continue;
            }
            self.bodies(old, new, &was.name, is_last);
            if was.has(IN_TURN) && index + 1 < old_variants.len() {
                self.earlier_turn(old, new, was);
            }
        }
        let Some(other) = old_variants.iter().find(|variant| variant.has(OTHER)) else { return };
        let known: Vec<&Term> = old_variants.iter().flat_map(|variant| &variant.terms).collect();
        let body = |ty: &'a Type, variant: &Line, version| {
            ty.lines_of(&variant.name, version).into_iter().map(|line| (line.kind, &line.terms))
        };
        for is in new_variants {
            let takes_tag = is.terms.iter().any(|tag| tag.word != IGNORE_CASE && !has_tag(&known, tag));
            if takes_tag && body(old, other, self.version).ne(body(new, is, self.version)) {
                self.report(TAKEN, None, Some(is));
            }
        }
    }

    /// A variant that is tried before others must also refuse all that it did, so it cannot even become looser.
    fn earlier_turn(&mut self, old: &'a Type, new: &'a Type, variant: &Line) {
        let old = (self.old, old.lines_of(&variant.name, self.version));
        let new = (self.new, new.lines_of(&variant.name, self.version));
        if !accept_the_same(old, new, self.version) {
            self.report(WIDENED, Some(variant), None);
        }
    }

    fn flags(&mut self, old: &'a Type, new: &'a Type) {
        let flags = new.lines_of("", self.version);
        for was in old.lines_of("", self.version) {
            self.counterpart(was, &flags, |was, is| was.terms == is.terms);
        }
    }

    /// The variant or the flag that has the name of `was`. It is a break if there is none, or if it doesn't agree.
    fn counterpart(
        &mut self,
        was: &Line,
        candidates: &[&'a Line],
        agrees: impl Fn(&Line, &Line) -> bool,
    ) -> Option<&'a Line> {
        let same_name = candidates.iter().copied().find(|is| is.name == was.name);
        match same_name {
            Some(is) if agrees(was, is) => {}
            Some(is) => self.report(CHANGED, Some(was), Some(is)),
            None => match candidates.iter().find(|is| agrees(was, is)) {
                Some(is) => self.report(REPLACED, Some(was), Some(is)),
                None => self.report(REMOVED, Some(was), None),
            },
        }
        same_name
    }

    fn report(&mut self, cause: &'static str, old: Option<&Line>, new: Option<&Line>) {
        let Some(line) = old.or(new) else { return };
        let name = if line.kind.has_name() { &line.name } else { line.kind.keyword() };
        let path: Vec<&str> =
            [&self.place, &line.owner, name].into_iter().filter(|it| !it.is_empty()).collect();
        let place = if line.kind == LineKind::Root { format!("The root {name}") } else { path.join(".") };
        let found = Break { place, cause, old: old.map(Line::to_string), new: new.map(Line::to_string) };
        match self.breaks.0.iter_mut().find(|(known, _)| *known == found) {
            Some((_, versions)) if versions.contains(&self.version) => {}
            Some((_, versions)) => versions.push(self.version),
            None => self.breaks.0.push((found, [self.version].into())),
        }
    }
}

/// The number of a field says nothing, since a field of a later version may come before it.
fn is_same_part(old: &Line, new: &Line) -> bool {
    old.kind == new.kind && (old.name == new.name || old.is_numbered() || new.is_numbered())
}

/// Whether two numbered fields each have a type that another field had, as in `(Width, Height)` and `(Height, Width)`.
fn have_changed_places(was: &Line, is: &Line, old: &[&Line], new: &[&Line]) -> bool {
    fn type_of(line: &Line) -> Option<&str> {
        let form = line.terms.first().filter(|_| line.is_numbered())?;
        form.parts.last().unwrap_or(form).type_name().map(rust_name)
    }

    let holds = |lines: &[&Line], name| lines.iter().any(|line| type_of(line) == Some(name));
    type_of(was).zip(type_of(is)).is_some_and(|(was, is)| was != is && holds(new, was) && holds(old, is))
}
