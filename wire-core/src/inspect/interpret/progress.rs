//! How far the decoder came in each block of its trace.

use alloc::collections::{BTreeMap, BTreeSet};

use crate::Result;
use crate::trace::Trace;

/// What is known of block 0, and of the targets that a failure lies in. The trace itself has the ends of the others.
#[derive(Default)]
pub(super) struct Progress {
    /// The furthest position in each of those blocks.
    stops: BTreeMap<usize, usize>,
    /// The innermost of them, and the offset of the error.
    failure: Option<(usize, usize)>,
}

impl Progress {
    /// `verdict` has the position at which the decoder ended.
    pub(super) fn new(trace: &Trace, verdict: &Result<usize>) -> Self {
        let error = match verdict {
            Ok(end) => return Self { stops: BTreeMap::from([(0, *end)]), failure: None },
            Err(error) => error,
        };
        let mut stops = BTreeMap::from([(0, 0)]);
        let mut innermost = 0;
        let mut starts = BTreeSet::new();
        for (block, target) in (1..).zip(&trace.targets).filter(|(_, target)| target.end.is_none()) {
            innermost = block;
            // Offsets that go in a circle are followed until they exceed a limit. One round of that tells all.
            if starts.insert(target.start) || !error.is_over_budget() {
                stops.insert(block, target.start);
            }
        }
        let failure = (innermost, error.offset().unwrap_or(0));
        let completed = trace.spans().iter().filter(|span| span.is_complete());
        let ends = completed.map(|span| (span.block, span.range().end));
        for (block, position) in ends.chain(trace.targets.iter().map(|target| target.from)).chain([failure]) {
            if let Some(stop) = stops.get_mut(&block) {
                *stop = position.max(*stop);
            }
        }
        Self { stops, failure: Some(failure) }
    }

    /// The position that the decoder didn't go beyond in a block. It is `None` for a block that isn't worth showing.
    pub(super) fn stop(&self, trace: &Trace, block: usize) -> Option<usize> {
        trace.end_of(block).or_else(|| self.stops.get(&block).copied())
    }

    /// Whether the decoder came to a field that would start at `position` in `block`.
    pub(super) fn has_reached(&self, trace: &Trace, block: usize, position: usize) -> bool {
        match self.failure.filter(|_| trace.end_of(block).is_none()) {
            None => true,
            Some((innermost, offset)) if innermost == block && offset >= position => true,
            Some(_) => self.stops.get(&block).is_some_and(|&stop| stop > position),
        }
    }
}
