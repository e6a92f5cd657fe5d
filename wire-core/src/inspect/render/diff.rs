//! What changed on the wire between two versions.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::style::{Ink, Style, from_fn};
use crate::Version;
use crate::inspect::interpret::layout::{
    Body, Identity, inner_forms, is_reserved, other_variant, range_text, rust_name, tag_text,
};
use crate::inspect::interpret::words::{field_type, origin_text, remarks, type_name};
use crate::schema::{Enum, Literal, Magic, Schema, TagForm, Variant};

/// What is shown of a type that is all new or all gone.
const SHORT_CHANGES: usize = 24;

/// The types that differ between two versions, each once.
///
/// ```
/// use wire_core::inspect::Diff;
/// use wire_core::{Describe, Wire};
///
/// #[derive(Wire)]
/// struct Ping {
///     id: u8,
///     #[wire(since = 2)]
///     urgent: bool,
/// }
///
/// let diff = Diff::new(&[Ping::SCHEMA], 1, 2);
/// assert_eq!(diff.to_string(), "Ping\n  + urgent: bool\n");
/// ```
#[derive(Clone, Debug)]
pub struct Diff {
    types: Vec<TypeDiff>,
}

/// The changes to one struct or enum.
#[derive(Clone, Debug)]
pub struct TypeDiff {
    name: &'static str,
    kind: ChangeKind,
    roots: BTreeSet<&'static str>,
    changes: Vec<Change>,
}

/// A field, a constant or an enum value that differs. It prints as `+ urgent: bool`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    kind: ChangeKind,
    member: String,
    detail: String,
}

/// How something differs in the second version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the second has it.
    Added,
    /// Only the first has it.
    Removed,
    /// The enum value has another number or name on the wire.
    Renumbered,
    /// The field or the type has another wire form.
    Reencoded,
}

/// The derived types that a version uses, each with the roots that lead to it.
type Reach = BTreeMap<Identity, (&'static Schema, BTreeSet<&'static str>)>;

impl Diff {
    /// Compares the `roots` and all the types inside them.
    #[must_use]
    pub fn new(roots: &[&'static Schema], from: impl Into<Version>, to: impl Into<Version>) -> Self {
        Self::between(roots, from, roots, to)
    }

    /// As [`new`](Self::new), for versions that have different roots, such as different sets of packets.
    #[must_use]
    pub fn between(
        old_roots: &[&'static Schema],
        from: impl Into<Version>,
        new_roots: &[&'static Schema],
        to: impl Into<Version>,
    ) -> Self {
        let (from, to) = (from.into(), to.into());
        let (before, after) = (reach_all(old_roots, from), reach_all(new_roots, to));
        let used = |reach: &Reach| reach.keys().cloned().map(Identity::of_any_tag).collect::<BTreeSet<_>>();
        let (used_before, used_after) = (used(&before), used(&after));
        let mut types = BTreeMap::new();
        for (identity, (schema, roots)) in before.into_iter().chain(after) {
            let (name, identity) = (identity.name, identity.of_any_tag());
            let versions = Versions {
                from: used_before.contains(&identity).then_some(from),
                to: used_after.contains(&identity).then_some(to),
            };
            let kind = match versions {
                Versions { from: None, .. } => ChangeKind::Added,
                Versions { to: None, .. } => ChangeKind::Removed,
                _ => ChangeKind::Reencoded,
            };
            let empty = TypeDiff { name, kind, roots: BTreeSet::new(), changes: Vec::new() };
            types.entry(identity).or_insert(empty).add(roots, versions.changes(schema));
        }
        let mut types: Vec<_> = types.into_values().filter(|ty| !ty.changes.is_empty()).collect();
        types.sort_by_key(|ty| (ty.kind != ChangeKind::Reencoded, ty.kind == ChangeKind::Removed));
        Self { types }
    }

    /// The changed types, then those that only the second version uses, then those that only the first does.
    #[must_use]
    pub fn types(&self) -> &[TypeDiff] {
        &self.types
    }

    /// Prints the changes in another style than the plain one.
    #[must_use]
    pub fn display(&self, style: Style) -> impl Display {
        from_fn(move |f| self.types.iter().try_for_each(|ty| ty.write(style, f)))
    }
}

impl Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Style::new()).fmt(f)
    }
}

fn reach_all(roots: &[&'static Schema], version: Version) -> Reach {
    let mut found = Reach::new();
    for root in roots {
        reach(root, rust_name(root).unwrap_or_default(), version, &mut found);
    }
    found
}

fn reach(schema: &'static Schema, root: &'static str, version: Version, found: &mut Reach) {
    let Some(identity) = Identity::of(schema, None) else {
        return inner_forms(schema).for_each(|inner| reach(inner, root, version, found));
    };
    if !found.entry(identity).or_insert((schema, BTreeSet::new())).1.insert(root) {
        return;
    }
    let bodies = match *schema {
        Schema::Struct(ty) => alloc::vec![Body::of_struct(ty)],
        Schema::Enum(form, ty) => {
            let at = Some(version);
            let known = ty
                .variants
                .iter()
                .filter(|it| it.tag(form, at).is_some() || range_text(it, form, at).is_some());
            known.chain(other_variant(ty, form)).map(|variant| Body::of_variant(ty, variant)).collect()
        }
        _ => Vec::new(),
    };
    for field in bodies.into_iter().flat_map(|body| body.fields_at(Some(version))) {
        reach(field.schema(Some(version)), root, version, found);
    }
}

/// `None` for a version that doesn't use the type.
#[derive(Clone, Copy)]
struct Versions {
    from: Option<Version>,
    to: Option<Version>,
}

impl Versions {
    fn changes(self, schema: &Schema) -> Vec<Change> {
        match *schema {
            Schema::Struct(ty) => self.body(Body::of_struct(ty), ""),
            Schema::Enum(form, ty) => {
                ty.variants.iter().flat_map(|variant| self.variant(form, ty, variant)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Compares what `describe` says at each version. `link` goes between the member and that.
    fn compare(
        self,
        member: String,
        link: &str,
        changed: ChangeKind,
        describe: impl Fn(Version) -> Option<String>,
    ) -> Option<Change> {
        let (kind, detail) = match (self.from.and_then(&describe), self.to.and_then(&describe)) {
            (None, Some(new)) => (ChangeKind::Added, new),
            (Some(old), None) => (ChangeKind::Removed, old),
            (Some(old), Some(new)) if old != new => (changed, format!("{old} -> {new}")),
            _ => return None,
        };
        Some(Change { kind, member, detail: format!("{link}{detail}") })
    }

    fn body(self, body: Body, prefix: &str) -> Vec<Change> {
        let mut changes: Vec<_> = self.constants(body.magic, prefix, "at the start").collect();
        let framing = [
            ("when", body.framing.when.map(|condition| format!("`{condition}`"))),
            ("origin", body.framing.origin.map(origin_text)),
            ("size", body.framing.size.map(|form| format!("{form}"))),
        ];
        for (what, text) in framing {
            changes.extend(
                self.compare(format!("{prefix}({what})"), ": ", ChangeKind::Reencoded, |_| text.clone()),
            );
        }
        for field in body.fields {
            changes.extend(self.constants(field.magic, prefix, &format!("before {}", field.name)));
            let name = match body.sole_field(None) {
                _ if is_reserved(field) => "(reserved)",
                Some(_) => "value",
                None => field.name,
            };
            let form = |at| {
                let described = || field_type(field, Some(at)) + &remarks(field, Some(at));
                field.versions.contains(at).then(described)
            };
            changes.extend(self.compare(format!("{prefix}{name}"), ": ", ChangeKind::Reencoded, form));
        }
        changes
    }

    fn constants(self, constants: &[Magic], prefix: &str, place: &str) -> impl Iterator<Item = Change> {
        let describe = |version| {
            let present = constants.iter().filter(|magic| magic.versions.contains(version));
            let all: Vec<_> =
                present.map(|magic| format!("{magic} as {}", type_name(magic.schema, None))).collect();
            (!all.is_empty()).then(|| all.join(", "))
        };
        self.compare(format!("{prefix}(constant {place})"), ": ", ChangeKind::Reencoded, describe).into_iter()
    }

    fn variant(self, form: TagForm, ty: &'static Enum, variant: &Variant) -> Vec<Change> {
        let tags = |version| {
            let applies = |(tag, range): &&(Literal, crate::VersionRange)| {
                matches!(tag, Literal::Name(_)) == (form == TagForm::Name) && range.contains(version)
            };
            let singles = variant.tags.iter().filter(applies).map(|&(tag, _)| tag_text(ty, tag));
            let all: Vec<_> = singles.chain(range_text(variant, form, Some(version))).collect();
            (!all.is_empty()).then(|| all.join(" or "))
        };
        let mut changes =
            Vec::from_iter(self.compare(variant.name.into(), " = ", ChangeKind::Renumbered, tags));
        let is_other = other_variant(ty, form).is_some_and(|other| other.name == variant.name);
        let has_it = |&version: &Version| is_other || tags(version).is_some();
        let versions = Self { from: self.from.filter(has_it), to: self.to.filter(has_it) };
        changes.extend(versions.body(Body::of_variant(ty, variant), &format!("{}.", variant.name)));
        changes
    }
}

impl TypeDiff {
    /// The Rust name of the type.
    #[must_use]
    pub fn name(&self) -> &str {
        self.name
    }

    /// `Added` or `Removed` if only one of the versions uses the type, and otherwise `Reencoded`.
    #[must_use]
    pub fn kind(&self) -> ChangeKind {
        self.kind
    }

    /// The changes, in the order that the type declares its fields or variants.
    #[must_use]
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    fn add(&mut self, roots: BTreeSet<&'static str>, mut changes: Vec<Change>) {
        changes.retain(|change| !self.changes.contains(change));
        self.changes.append(&mut changes);
        self.roots.extend(roots.into_iter().filter(|root| ![self.name, ""].contains(root)));
    }

    fn write(&self, style: Style, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (status, most) = match self.kind {
            ChangeKind::Added => (Some("new"), SHORT_CHANGES),
            ChangeKind::Removed => (Some("gone"), SHORT_CHANGES),
            _ => (None, usize::MAX),
        };
        let roots = match Vec::from_iter(self.roots.iter().copied()).as_slice() {
            [] => None,
            [a, b, c, more @ ..] if more.len() > 1 => {
                Some(format!("in {a}, {b}, {c} and {} more", more.len()))
            }
            all => Some(format!("in {}", all.join(", "))),
        };
        write!(f, "{}", style.paint(Ink::Strong, self.name))?;
        match status.into_iter().chain(roots.as_deref()).collect::<Vec<_>>().join(", ").as_str() {
            "" => writeln!(f)?,
            remarks => writeln!(f, "  {}", style.paint(Ink::Faint, format_args!("({remarks})")))?,
        }
        let shown = if style.full { usize::MAX } else { most };
        for change in self.changes.iter().take(shown) {
            let ink = match change.kind {
                ChangeKind::Added => Ink::Text,
                ChangeKind::Removed => Ink::Bad,
                ChangeKind::Renumbered | ChangeKind::Reencoded => Ink::Name,
            };
            writeln!(f, "  {}", style.paint(ink, change))?;
        }
        match self.changes.len().saturating_sub(shown) {
            0 => Ok(()),
            more => writeln!(f, "  {}", style.paint(Ink::Faint, format_args!("... {more} more"))),
        }
    }
}

impl Change {
    /// How it differs.
    #[must_use]
    pub fn kind(&self) -> ChangeKind {
        self.kind
    }

    /// What differs: `field`, `Variant` or `Variant.field`. A constant has no name, and is told by its place.
    #[must_use]
    pub fn member(&self) -> &str {
        &self.member
    }
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.kind {
            ChangeKind::Added => '+',
            ChangeKind::Removed => '-',
            ChangeKind::Renumbered | ChangeKind::Reencoded => '~',
        };
        write!(f, "{sign} {}{}", self.member, self.detail)
    }
}
