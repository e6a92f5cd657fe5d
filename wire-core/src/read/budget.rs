//! How much of its [`Limits`](crate::Limits) a decode has used.

use crate::{Error, ErrorKind, Reader, Result};

/// A value takes one more level of the depth limit for each so many bytes of its size. A debug build has up to
/// 25 copies of it on the stack, so the default 128 levels fit 2 MiB.
const BYTES_PER_LEVEL: usize = 512;
/// How many times longer nested `repeat` fields may become when they are written back.
const MAX_REPEAT_GROWTH: u32 = 64;
/// How many times over an input may be read out of order, before that counts against the size of the heap limit.
const FREE_REREADS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Used {
    heap: usize,
    /// The bytes that were read at an offset, or by an attempt that failed.
    pub(super) reread: usize,
    /// The bytes of the target being read that were passed over, and so took no time.
    pub(super) skipped: usize,
    empty_items: u32,
    /// The most that any `repeat` field read so far grows when it is written back, as a factor. 0 if none does.
    repeat_growth: u32,
    pub(super) nesting: Nesting,
}

impl Used {
    pub(super) const NOTHING: Self = Self {
        heap: 0,
        reread: 0,
        skipped: 0,
        empty_items: 0,
        repeat_growth: 0,
        nesting: Nesting { depth: 0, heaviest: 0 },
    };
}

/// The lists and boxes that the value being read lies in.
#[derive(Clone, Copy)]
pub(crate) struct Nesting {
    depth: u32,
    /// The greatest [`weight`] of their items.
    heaviest: u32,
}

/// The levels that a `T` takes for its size, since each level of a recursion has its value on the stack.
#[allow(clippy::cast_possible_truncation, reason = "the number is capped first")]
const fn weight<T>() -> u32 {
    let levels = size_of::<T>() / BYTES_PER_LEVEL;
    if levels < u32::MAX as usize { levels as u32 } else { u32::MAX - 1 }
}

impl Reader<'_> {
    /// Takes `bytes` from the heap budget. Call it before allocating.
    ///
    /// # Errors
    ///
    /// If the budget has less left.
    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        self.try_charge(bytes).ok_or_else(|| self.over_budget(bytes))
    }

    #[inline]
    pub(crate) fn try_charge(&mut self, bytes: usize) -> Option<()> {
        (bytes <= self.config().limits().heap() - self.used.heap).then(|| self.used.heap += bytes)
    }

    pub(crate) fn heap_left(&self) -> usize {
        self.config().limits().heap() - self.used.heap
    }

    /// Counts bytes that may be read again, which bounds the time that a decode can take.
    #[inline]
    pub(super) fn count_reread(&mut self, bytes: usize) -> Result<()> {
        let free = self.whole.0.len().saturating_mul(FREE_REREADS);
        let limit = free.saturating_add(self.config().limits().heap());
        self.used.reread = self.used.reread.saturating_add(bytes);
        if self.used.reread > limit { Err(self.reread_too_much(limit)) } else { Ok(()) }
    }

    #[cold]
    fn reread_too_much(&self, limit: usize) -> Error {
        let total = self.used.reread;
        self.exceeded(format_args!(
            "{total} bytes that are read out of order exceed the limit of {limit}, which is {FREE_REREADS} times the \
             input plus the heap limit"
        ))
    }

    /// A number that grows with each byte that is read, in order or at an offset.
    #[inline]
    pub(crate) fn progress(&self) -> usize {
        self.progress_at(self.rest)
    }

    /// The same for the in-place decoder, which has the bytes `rest` left.
    #[inline]
    pub(crate) fn progress_at(&self, rest: &[u8]) -> usize {
        (self.end - rest.len()).wrapping_add(self.used.reread)
    }

    /// How many more levels the depth limit allows.
    #[inline]
    #[must_use]
    pub fn depth_left(&self) -> u32 {
        self.config().limits().depth() - self.used.nesting.depth
    }

    /// Runs `read` one level deeper, or more if `T` is [large](crate::Limits::with_depth). A codec that can call
    /// itself must go through here.
    ///
    /// # Errors
    ///
    /// Those of `read`, or if the depth limit is reached.
    #[inline]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.nested_for::<T, T>(read)
    }

    /// As [`nested`](Self::nested), where `read` has a `T` on the stack but returns it in a box or a list.
    #[inline]
    pub(crate) fn nested_for<T, R>(&mut self, read: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        let outer = self.descend::<T>()?;
        let result = read(self);
        self.ascend::<T>(outer);
        result
    }

    /// Enters a list or a box of `T`. Returns what [`ascend`](Self::ascend) needs to leave it.
    #[inline]
    fn descend<T>(&mut self) -> Result<Nesting> {
        self.try_descend::<T>().ok_or_else(|| self.too_deep(self.levels_for::<T>(), size_of::<T>()))
    }

    #[inline]
    pub(crate) fn try_descend<T>(&mut self) -> Option<Nesting> {
        let (outer, levels) = (self.used.nesting, self.levels_for::<T>());
        if levels > self.depth_left() {
            return None;
        }
        self.used.nesting.depth += levels;
        if const { weight::<T>() > 0 } {
            self.used.nesting.heaviest = outer.heaviest.max(weight::<T>());
        }
        Some(outer)
    }

    #[inline]
    pub(crate) fn ascend<T>(&mut self, outer: Nesting) {
        if const { weight::<T>() > 0 } {
            self.used.nesting = outer;
        } else {
            // The same result, without keeping `outer` in a register while the items are read.
            self.used.nesting.depth -= 1;
        }
    }

    /// The heaviest value on the way down is free: a program needs the stack for one of those whatever its input.
    #[inline]
    fn levels_for<T>(&self) -> u32 {
        1 + const { weight::<T>() }.min(self.used.nesting.heaviest)
    }

    /// Counts a list item that took no bytes.
    pub(crate) fn count_empty_item(&mut self) -> Result<()> {
        let limit = self.config().limits().empty_items();
        if self.used.empty_items >= limit {
            let seen = u64::from(limit) + 1;
            return Err(self.exceeded(format_args!(
                "{seen} list items of zero bytes exceed the empty-items limit of {limit}"
            )));
        }
        self.used.empty_items += 1;
        Ok(())
    }

    /// Runs `read` on the copies of a `repeat` field. It returns the last, and whether the copies differ.
    ///
    /// If they do, the last may be the only long one, and is then written back up to `times` as long as it came.
    /// Fields inside one another multiply those factors, which a type that contains itself could do without end.
    pub(crate) fn repeated<T>(
        &mut self,
        times: usize,
        read: impl FnOnce(&mut Self) -> Result<(T, bool)>,
    ) -> Result<T> {
        let (start, before) = (self.position(), core::mem::take(&mut self.used.repeat_growth));
        let (value, differ) = read(self)?;
        let inner = self.used.repeat_growth;
        let growth =
            if differ { inner.max(1).saturating_mul(times.try_into().unwrap_or(u32::MAX)) } else { inner };
        if differ && inner > 0 && growth > MAX_REPEAT_GROWTH {
            let message = format_args!(
                "repeated values that differ lie inside one another, and would be written back up to {growth} \
                 times as long; the limit is {MAX_REPEAT_GROWTH}"
            );
            return Err(Error::new(ErrorKind::LimitExceeded, message).at(start));
        }
        self.used.repeat_growth = before.max(growth);
        Ok(value)
    }

    #[cold]
    fn over_budget(&self, bytes: usize) -> Error {
        let (total, limit) = (self.used.heap.saturating_add(bytes), self.config().limits().heap());
        self.exceeded(format_args!("{total} bytes of heap exceed the heap limit of {limit}"))
    }

    #[cold]
    fn too_deep(&self, levels: u32, size: usize) -> Error {
        let depth = u64::from(self.used.nesting.depth) + u64::from(levels);
        let limit = self.config().limits().depth();
        let error = self.exceeded(format_args!("nesting of {depth} exceeds the depth limit of {limit}"));
        match levels {
            1 => error,
            _ => error.with_note(format_args!("a value of {size} bytes takes {levels} levels")),
        }
    }

    #[cold]
    fn exceeded(&self, message: core::fmt::Arguments<'_>) -> Error {
        Error::new(ErrorKind::LimitExceeded, message).at(self.position())
    }
}
