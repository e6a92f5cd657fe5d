//! The guard of a stored format.

/// A guard for the type `T` among some items, each of which derives `Wire`.
macro_rules! guard {
    ($($item:item)*) => {{
        $(#[derive(wire_core::Wire)] $item)*
        wire_core::inspect::Guard::of::<T>()
    }};
}

mod enums;
mod expressions;
mod fields;
mod files;
mod offsets;
mod packets;
mod types;

use std::path::{Path, PathBuf};
use std::{fs, panic, thread};

use wire_core::inspect::Guard;

/// A file of the running test's own.
fn path() -> PathBuf {
    let name = thread::current().name().unwrap().replace("::", "-");
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("wire")
}

/// What the guard says against a snapshot, if anything.
fn objection(snapshot: impl AsRef<[u8]>, guard: &Guard) -> Option<String> {
    fs::write(path(), snapshot).unwrap();
    let payload = panic::catch_unwind(panic::AssertUnwindSafe(|| guard.assert_compatible(path()))).err()?;
    Some(payload.downcast::<String>().unwrap().replace(path().to_str().unwrap(), "FILE"))
}

#[track_caller]
fn passes(old: &Guard, new: &Guard) {
    assert_eq!(objection(old.to_string(), new), None);
}

/// Checks that the change fails, and that the diff has `finding` as a line.
#[track_caller]
fn fails(old: &Guard, new: &Guard, finding: &str) {
    passes(old, old);
    let message = objection(old.to_string(), new).expect("the change passed");
    assert!(message.lines().any(|line| line == finding), "{message}");
}

/// Checks that no two of the guards pass for each other.
#[track_caller]
fn all_differ(guards: &[Guard]) {
    for (first, old) in guards.iter().enumerate() {
        for (second, new) in guards.iter().enumerate() {
            let message = objection(old.to_string(), new);
            let is_break = message.as_ref().map(|message| message.starts_with("stored bytes would now read"));
            assert_eq!(is_break, (first != second).then_some(true), "{old}{new}{message:?}");
        }
    }
}

/// Checks that each guard passes for the next, and not the other way.
#[track_caller]
fn each_is_looser(guards: &[Guard]) {
    for pair in guards.windows(2) {
        passes(&pair[0], &pair[1]);
        assert!(objection(pair[1].to_string(), &pair[0]).is_some(), "{}{}", pair[1], pair[0]);
    }
}
