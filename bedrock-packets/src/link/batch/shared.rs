//! Working state that all the connections of a thread share, so that an idle one costs next to nothing and a busy
//! thread finds the state in its cache.

use std::cell::Cell;
use std::thread::LocalKey;

/// A thread's state, while nobody is using it.
pub(super) type Slot<T> = Cell<Option<Box<T>>>;

/// Runs `work` with the thread's state. It gets a new one the first time, and while the thread is ending.
pub(super) fn with<T: Default, R>(slot: &'static LocalKey<Slot<T>>, work: impl FnOnce(&mut T) -> R) -> R {
    let mut state = slot.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let result = work(&mut state);
    _ = slot.try_with(|slot| slot.set(Some(state)));
    result
}
