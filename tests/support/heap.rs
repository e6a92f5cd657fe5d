//! Measures the heap use of one thread. A test binary opts in with
//! `#[global_allocator] static HEAP: heap::Counting = heap::Counting;`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// The system allocator, counted.
#[derive(Debug)]
pub struct Counting;

/// What a closure allocated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub allocations: usize,
    /// The most bytes held at once, beyond those held at the start. A block that is being moved counts twice.
    pub peak: usize,
    /// The bytes that it allocated and didn't free, less those of earlier allocations that it freed.
    pub held: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, peak: 0, held: 0 }) };
}

// SAFETY: every call is passed on to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Usage { allocations, peak, held } = USAGE.get();
        let held = held + layout.size().cast_signed();
        USAGE.set(Usage { allocations: allocations + 1, peak: peak.max(held.max(0).cast_unsigned()), held });
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USAGE.set(Usage { held: USAGE.get().held - layout.size().cast_signed(), ..USAGE.get() });
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Runs `work` and reports what it allocated. Panics if [`Counting`] isn't the global allocator.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(Usage::default());
    drop(std::hint::black_box(Box::new(0_u8)));
    assert_eq!(USAGE.take().allocations, 1, "`Counting` must be the global allocator");
    let result = work();
    (result, USAGE.get())
}
