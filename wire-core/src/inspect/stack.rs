//! Finds the stack for a walk over deeply nested input.

use std::{panic, thread};

use crate::{Error, ErrorKind, Limits, Result};

/// How deep a walk may go on its caller's stack. Ordinary input stays below this.
const CALLERS_LEVELS: u32 = 32;
/// A level with two wrappers takes about 10 KiB in a debug build. What isn't used costs only address space.
const BYTES_PER_LEVEL: usize = 64 << 10;

/// How deep a value may nest. One level of a recursive type can be an enum, a struct, a list and a pair.
pub(super) fn max_nesting(limits: Limits) -> u32 {
    limits.depth().saturating_mul(4).saturating_add(64)
}

/// How many levels a walk may enter, and whether it has asked for more.
#[derive(Clone, Copy)]
pub(super) struct Room {
    levels: u32,
    is_exceeded: bool,
}

impl Room {
    pub(super) fn new(levels: u32) -> Self {
        Self { levels, is_exceeded: false }
    }

    pub(super) fn levels(self) -> u32 {
        self.levels
    }

    /// Whether the walk may go below `depth`. If it may not, it must fail.
    pub(super) fn allows(&mut self, depth: u32) -> bool {
        self.is_exceeded |= depth >= self.levels;
        depth < self.levels
    }
}

/// Runs a recursive `walk`, which keeps within the room that it is given and hands it back with its result.
///
/// The first try is on the caller's stack. A walk that runs out of room before [`max_nesting`] starts over on a thread
/// with a larger stack, so only deep input pays for a thread.
pub(super) fn with_stack<T: Send>(
    limits: Limits,
    mut walk: impl FnMut(Room) -> (T, Room) + Send,
) -> Result<T> {
    let (mut result, mut room) = walk(Room::new(CALLERS_LEVELS));
    while room.is_exceeded && room.levels < max_nesting(limits) {
        drop(result);
        let levels = room.levels.saturating_mul(128).min(max_nesting(limits));
        (result, room) = on_thread(levels, || walk(Room::new(levels)))?;
    }
    Ok(result)
}

fn on_thread<T: Send>(levels: u32, walk: impl FnOnce() -> T + Send) -> Result<T> {
    let builder = thread::Builder::new().stack_size((levels as usize).saturating_mul(BYTES_PER_LEVEL));
    thread::scope(|scope| match builder.spawn_scoped(scope, walk) {
        Ok(thread) => Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))),
        Err(error) => {
            let message = format_args!("no thread could be started for values that nest this deep: {error}");
            Err(Error::new(ErrorKind::LimitExceeded, message))
        }
    })
}
