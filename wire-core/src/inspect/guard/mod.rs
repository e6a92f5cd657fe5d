//! Compares wire forms with a snapshot in the user's repository.

mod bounds;
mod compare;
mod forms;
mod pairing;
mod parse;
mod reach;
mod snapshot;
mod take;

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use std::path::Path;
use std::{env, eprintln, fs, io};

use self::compare::Breaks;
use self::parse::{Damage, parse};
use self::snapshot::Snapshot;
use self::take::{Root, named_versions, take};
use crate::schema::Schema;
use crate::{Describe, Version, VersionRange};

const HOW_TO_RECORD: &str = "run the test with WIRE_SNAPSHOT=record and commit the file";

/// Fails a test if bytes that were stored earlier would now read differently.
///
/// ```no_run
/// use wire_core::Wire;
/// use wire_core::inspect::Guard;
///
/// #[derive(Wire)]
/// struct Save {
///     level: u8,
///     #[wire(since = 2)]
///     gold: u32,
/// }
///
/// Guard::of::<Save>().assert_compatible("tests/save.wire");
/// ```
///
/// It compares [schemas](Schema) with a snapshot, which is a text file that later releases will read. A new variant, a
/// field behind a new version, a looser bound, a newtype and a renamed type all pass. A renamed field, variant or flag
/// fails until you rename it in the snapshot too, since a rename looks just like giving old bytes a new meaning.
///
/// What a schema doesn't hold isn't guarded, such as the code of a hand-written codec, or the value of a constant that
/// an expression names. A guard prints as the snapshot that it would record first.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    roots: Vec<Root>,
    versions: BTreeSet<Version>,
}

impl Guard {
    /// Guards one type.
    #[must_use]
    pub fn of<T: Describe + ?Sized>() -> Self {
        Self::default().with_schema("value", T::SCHEMA, VersionRange::ALL)
    }

    /// Also guards a schema, at the versions that have it. Its name must stay the same, so put in it whatever chooses
    /// the schema, such as a packet's id.
    #[must_use]
    pub fn with_schema(
        mut self,
        name: impl Into<String>,
        schema: &'static Schema,
        versions: VersionRange,
    ) -> Self {
        self.roots.push(Root { name: name.into(), schema, versions });
        self
    }

    /// Adds versions that have been released. Only those are recorded, so any other can still change.
    ///
    /// With none, every version counts as released, up to the newest that a `since` or an `until` names when the
    /// snapshot is recorded. A version that has been recorded stays guarded in either case.
    #[must_use]
    pub fn with_versions(mut self, versions: impl IntoIterator<Item: Into<Version>>) -> Self {
        self.versions.extend(versions.into_iter().map(Into::into));
        self
    }

    /// Compares the schemas with the snapshot at `path`. Under `cargo test`, a relative path starts at the package.
    ///
    /// With `WIRE_SNAPSHOT=record` in the environment, it writes the snapshot if there is none, and otherwise adds
    /// compatible changes to it. It never records a break: to accept one, delete the file and record it again.
    ///
    /// # Panics
    ///
    /// With a diff, if stored bytes would read differently. Also if the snapshot is missing, damaged or cannot be
    /// written, if asked to record while `CI` is set, and if there is no schema or two have one name at one version.
    #[track_caller]
    #[expect(clippy::panic, reason = "it is an assertion for tests")]
    pub fn assert_compatible(&self, path: impl AsRef<Path>) {
        if let Err(message) = self.check(path.as_ref()) {
            panic!("{message}");
        }
    }

    fn check(&self, path: &Path) -> Result<(), String> {
        let file = path.display();
        let should_record = should_record()?;
        self.check_names()?;
        let recorded = read(path)?;
        let mut versions = self.released();
        versions.extend(recorded.iter().flat_map(|recorded| &recorded.versions));
        let current = take(&self.roots, &versions);
        if current.roots.is_empty() {
            return Err("the guard has no schema at any of its versions".into());
        }
        match &recorded {
            Some(recorded) => self.compare(recorded, &current, path)?,
            None if should_record => {}
            None => return Err(format!("there is no snapshot at {file}. To make it, {HOW_TO_RECORD}.")),
        }
        if recorded.as_ref() == Some(&current) {
            return Ok(());
        }
        if should_record {
            return write(path, &current).map_err(|error| format!("{file} cannot be written: {error}"));
        }
        eprintln!("{file} lacks some compatible changes. To guard them too, {HOW_TO_RECORD}.");
        Ok(())
    }

    fn check_names(&self) -> Result<(), String> {
        for (index, root) in self.roots.iter().enumerate() {
            let mut earlier = self.roots.iter().take(index);
            if earlier.any(|other| other.name == root.name && other.versions.overlaps(root.versions)) {
                return Err(format!("the guard has two schemas named `{}`", root.name));
            }
        }
        Ok(())
    }

    fn released(&self) -> BTreeSet<Version> {
        if self.versions.is_empty() { named_versions(&self.roots) } else { self.versions.clone() }
    }

    fn compare(&self, recorded: &Snapshot, current: &Snapshot, path: &Path) -> Result<(), String> {
        // Unless the released versions are listed, those between two recorded ones count as released too.
        let is_between =
            |version| recorded.versions.first() < Some(version) && Some(version) < recorded.versions.last();
        let is_guarded =
            |version| recorded.versions.contains(version) || self.versions.is_empty() && is_between(version);
        let guarded = current.versions.iter().filter(|&version| is_guarded(version));
        let breaks = Breaks::find(recorded, current, guarded.copied());
        if breaks.is_empty() {
            return Ok(());
        }
        let file = path.display();
        let renames = match breaks.may_be_renames() {
            true => "If you only renamed something, give it its new name in the snapshot too.\n",
            false => "",
        };
        Err(format!(
            "stored bytes would now read differently (- is {file}, + is the code):\n\n{breaks}\n\
             Undo the change, or put it behind a new version with `since`, `until` or `case`.\n{renames}\
             To accept the break, delete the snapshot, then {HOW_TO_RECORD}."
        ))
    }
}

impl fmt::Display for Guard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        take(&self.roots, &self.released()).fmt(f)
    }
}

fn should_record() -> Result<bool, String> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    match variable("WIRE_SNAPSHOT") {
        None => Ok(false),
        Some(mode) if mode != "record" => {
            Err(format!("WIRE_SNAPSHOT is `{}`, and can only be `record`", mode.display()))
        }
        Some(_) if variable("CI").is_some() => {
            Err("no snapshot is recorded while CI is set, since a missing one would then pass".into())
        }
        Some(_) => Ok(true),
    }
}

fn read(path: &Path) -> Result<Option<Snapshot>, String> {
    let file = path.display();
    match fs::read(path) {
        Ok(bytes) => parse(&bytes).map(Some).map_err(|Damage { line, cause }| {
            format!("{file}:{line}: {cause}. The snapshot cannot be read; mend it, or restore it from its history.")
        }),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("{file} cannot be read: {error}")),
    }
}

fn write(path: &Path, snapshot: &Snapshot) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, snapshot.to_string())
}
