//! Takes a snapshot of schemas.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ptr;

use super::forms::{self, Choice, Named, Refer};
use super::snapshot::{Line, LineKind, Snapshot, Term, Type, TypeKind, is_plain, spelled};
use crate::schema::{Enum, Field, Framing, Magic, Schema};
use crate::{Version, VersionRange};

/// A schema that a guard was given.
#[derive(Clone, Debug)]
pub(super) struct Root {
    pub(super) name: String,
    pub(super) schema: &'static Schema,
    pub(super) versions: VersionRange,
}

pub(super) fn take(roots: &[Root], versions: &BTreeSet<Version>) -> Snapshot {
    let mut walk = Walk::new(versions);
    let (roots, types) = walk.all(roots);
    let names = distinct_names(&types);
    let named = names.iter().zip(&types).map(|(name, (_, ty))| (name.clone(), with_names(ty, &names)));
    let roots = roots.iter().map(|line| line_with_names(line, &names)).collect();
    Snapshot { versions: versions.clone(), roots, types: named.collect() }
}

/// Version 0, and each version that a `since` or an `until` names.
pub(super) fn named_versions(roots: &[Root]) -> BTreeSet<Version> {
    let mut versions = BTreeSet::from([Version::new(0)]);
    // A type that only a later version has can name more versions.
    loop {
        let mut walk = Walk::new(&versions);
        walk.all(roots);
        let named = walk.named_versions;
        if named.is_subset(&versions) {
            return versions;
        }
        versions.extend(named);
    }
}

/// Turns types into lines, which refer to other types by their index in `found`.
struct Walk<'a> {
    versions: &'a BTreeSet<Version>,
    named_versions: BTreeSet<Version>,
    found: Vec<Named>,
    indexes: BTreeMap<(*const (), Option<Choice>), usize>,
    /// The lines of the current type, and the variant that they are being added to.
    lines: Vec<Line>,
    owner: String,
}

impl<'a> Walk<'a> {
    fn new(versions: &'a BTreeSet<Version>) -> Self {
        Self {
            versions,
            named_versions: BTreeSet::new(),
            found: Vec::new(),
            indexes: BTreeMap::new(),
            lines: Vec::new(),
            owner: String::new(),
        }
    }

    /// The lines of the roots, and each type that they reach. The walk is breadth first, so that the order in which
    /// types are first met doesn't depend on how many copies of a constant the compiler made.
    fn all(&mut self, roots: &[Root]) -> (Vec<Line>, Vec<(&'static str, Type)>) {
        for root in roots {
            self.add(LineKind::Root, &root.name, root.versions, |_, refer| {
                vec![forms::form(root.schema, refer)]
            });
        }
        let roots = core::mem::take(&mut self.lines);
        let mut types = Vec::new();
        while let Some(&named) = self.found.get(types.len()) {
            let (name, kind) = self.add_type(named);
            types.push((name, Type { kind, lines: core::mem::take(&mut self.lines) }));
        }
        (roots, types)
    }

    fn add_type(&mut self, named: Named) -> (&'static str, TypeKind) {
        match named {
            Named::Struct(ty) => {
                self.add_body(ty.magic, ty.framing, ty.fields);
                (ty.name, TypeKind::Struct)
            }
            Named::Enum(ty, choice) => {
                self.add_variants(ty, choice);
                (ty.name, TypeKind::Enum)
            }
            Named::Flags(ty) => {
                for (name, bits) in ty.flags().filter(|(name, _)| !name.is_empty()) {
                    self.add_constant(LineKind::Flag, name, &Term::word(format_args!("{bits:#x}")));
                }
                (ty.name, TypeKind::Flags)
            }
        }
    }

    fn add_variants(&mut self, ty: &Enum, choice: Choice) {
        for variant in ty.variants {
            self.note(variant.tags.iter().map(|&(_, versions)| versions));
            self.note(variant.tag_ranges.iter().map(|&(.., versions)| versions));
            let before = self.lines.len();
            self.add(LineKind::Variant, variant.name, VersionRange::ALL, |version, _| {
                forms::tags(ty, variant, choice, version)
            });
            if self.lines.len() > before {
                self.owner = spelled(variant.name);
                self.add_body(variant.magic, variant.framing, variant.fields);
                self.owner.clear();
            }
        }
    }

    fn add_body(&mut self, magic: &[Magic], framing: &Framing, fields: &[Field]) {
        if let Some(condition) = framing.when {
            self.add_constant(LineKind::When, "", &Term::rust(condition));
        }
        if let Some(origin) = framing.origin {
            self.add(LineKind::Origin, "", VersionRange::ALL, |_, _| forms::origin(origin));
        }
        self.add_magic(magic);
        if let Some(size) = framing.size {
            self.add_constant(LineKind::Size, "", &forms::number(size));
        }
        for field in fields {
            self.add_magic(field.magic);
            self.note(field.cases.iter().map(|case| case.versions));
            self.add(LineKind::Field, field.name, field.versions, |version, refer| {
                forms::field(field, version, refer)
            });
        }
        if framing.pads_bits {
            self.add_constant(LineKind::Align, "", &Term::word("byte"));
        }
        if framing.align > 1 {
            self.add_constant(LineKind::Align, "", &Term::word(framing.align));
        }
    }

    fn add_magic(&mut self, constants: &[Magic]) {
        for magic in constants {
            self.add(LineKind::Magic, "", magic.versions, |_, refer| forms::magic(magic, refer));
        }
    }

    fn add_constant(&mut self, kind: LineKind, name: &str, term: &Term) {
        self.add(kind, name, VersionRange::ALL, |_, _| vec![term.clone()]);
    }

    /// Adds a line for each run of versions inside `range` that have the same terms, unless they have none.
    fn add(
        &mut self,
        kind: LineKind,
        name: &str,
        range: VersionRange,
        terms_at: impl Fn(Version, Refer<'_>) -> Vec<Term>,
    ) {
        self.note([range]);
        let mut runs: Vec<(VersionRange, Vec<Term>)> = Vec::new();
        for &version in self.versions {
            let is_there = range.contains(version);
            let terms = if is_there { terms_at(version, &mut |named| self.refer(named)) } else { Vec::new() };
            match runs.last_mut() {
                Some((_, earlier)) if *earlier == terms => {}
                Some((earlier, _)) => {
                    *earlier = earlier.with_until(version);
                    runs.push((VersionRange::ALL.with_since(version), terms));
                }
                None => runs.push((VersionRange::ALL, terms)),
            }
        }
        let name = if kind.has_name() { spelled(name) } else { String::new() };
        for (versions, terms) in runs.into_iter().filter(|(_, terms)| !terms.is_empty()) {
            self.lines.push(Line { kind, owner: self.owner.clone(), name: name.clone(), terms, versions });
        }
    }

    fn note(&mut self, ranges: impl IntoIterator<Item = VersionRange>) {
        let ends = ranges.into_iter().flat_map(|range| [range.since(), range.until()]);
        self.named_versions.extend(ends.flatten());
    }

    fn refer(&mut self, named: Named) -> Term {
        let key = match named {
            Named::Struct(ty) => (ptr::from_ref(ty).cast(), None),
            Named::Enum(ty, choice) => (ptr::from_ref(ty).cast(), Some(choice)),
            Named::Flags(ty) => (ptr::from_ref(ty).cast(), None),
        };
        let index = *self.indexes.entry(key).or_insert(self.found.len());
        if index == self.found.len() {
            self.found.push(named);
        }
        Term::word(format_args!("@{index}"))
    }
}

/// A name for each type, which two share only if they are alike at every depth.
///
/// An address cannot tell that, since one constant may have several. So types of one Rust name start out as one, and
/// are split wherever their lines differ, until no more do.
fn distinct_names(types: &[(&str, Type)]) -> Vec<String> {
    let as_word = |name: &str| name.replace(|char| !is_plain(char) || char == '#', "_");
    let rust_names: Vec<String> =
        types.iter().map(|(name, _)| as_word(if name.is_empty() { "_" } else { name })).collect();
    let mut names = rust_names.clone();
    loop {
        let mut kinds: BTreeMap<&str, Vec<Type>> = BTreeMap::new();
        let mut split = Vec::new();
        for (name, (_, ty)) in rust_names.iter().zip(types) {
            let ty = with_names(ty, &names);
            let known = kinds.entry(name).or_default();
            let index = known.iter().position(|other| *other == ty).unwrap_or(known.len());
            if index == known.len() {
                known.push(ty);
            }
            split.push(if index == 0 { name.clone() } else { format!("{name}#{}", index + 1) });
        }
        if split == names {
            return names;
        }
        names = split;
    }
}

fn with_names(ty: &Type, names: &[String]) -> Type {
    Type { kind: ty.kind, lines: ty.lines.iter().map(|line| line_with_names(line, names)).collect() }
}

fn line_with_names(line: &Line, names: &[String]) -> Line {
    Line { terms: line.terms.iter().map(|term| term_with_names(term, names)).collect(), ..line.clone() }
}

fn term_with_names(term: &Term, names: &[String]) -> Term {
    match term.type_name().and_then(|index| names.get(index.parse::<usize>().ok()?)) {
        Some(name) => Term::word(format_args!("@{name}")),
        None => Term::new(&term.word, term.parts.iter().map(|part| term_with_names(part, names))),
    }
}
