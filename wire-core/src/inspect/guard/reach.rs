//! Questions about a form that the types inside it have a say in, however deep they lie.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::bounds::is_same_word;
use super::forms::is_target;
use super::snapshot::{Line, LineKind, Snapshot, Term};
use crate::Version;

/// Whether the targets of offsets may follow the fields of a root, so that the input doesn't end after those.
pub(super) fn has_targets(snapshot: &Snapshot, root: &Line, version: Version) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting: Vec<&Term> = root.terms.iter().collect();
    while let Some(term) = waiting.pop() {
        if is_target(term) {
            return true;
        }
        waiting.extend(&term.parts);
        let Some(name) = term.type_name().filter(|name| seen.insert(*name)) else { continue };
        let lines = lines_at(snapshot, name, version);
        // A struct with `origin` keeps its targets inside itself.
        if !lines.iter().any(|line| line.kind == LineKind::Origin && line.owner.is_empty()) {
            waiting.extend(lines.iter().flat_map(|line| &line.terms));
        }
    }
    false
}

/// Whether two lists of lines accept just the same input. Each comes with the snapshot that has the types it names.
pub(super) fn accept_the_same<'a>(
    (old, old_lines): (&'a Snapshot, Vec<&'a Line>),
    (new, new_lines): (&'a Snapshot, Vec<&'a Line>),
    version: Version,
) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![(old_lines, new_lines)];
    while let Some((old_lines, new_lines)) = waiting.pop() {
        let mut types = Vec::new();
        let is_same = |(was, is): (&&'a Line, &&'a Line)| {
            was.kind == is.kind && same_terms(&was.terms, &is.terms, &mut types)
        };
        if old_lines.len() != new_lines.len() || !old_lines.iter().zip(&new_lines).all(is_same) {
            return false;
        }
        for (was, is) in types.into_iter().filter(|&pair| seen.insert(pair)) {
            waiting.push((lines_at(old, was, version), lines_at(new, is, version)));
        }
    }
    true
}

/// Whether terms are the same but for the names of types, which it adds to `types` in pairs.
fn same_terms<'a>(old: &'a [Term], new: &'a [Term], types: &mut Vec<(&'a str, &'a str)>) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|(was, is)| match was.type_name().zip(is.type_name()) {
            Some(names) => {
                types.push(names);
                true
            }
            None => is_same_word(&was.word, &is.word) && same_terms(&was.parts, &is.parts, types),
        })
}

fn lines_at<'a>(snapshot: &'a Snapshot, name: &str, version: Version) -> Vec<&'a Line> {
    let lines = snapshot.types.get(name).into_iter().flat_map(|ty| &ty.lines);
    lines.filter(|line| line.versions.contains(version)).collect()
}
