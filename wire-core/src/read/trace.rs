//! Which bytes each field was read from.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::successors;
use core::mem::{ManuallyDrop, discriminant, replace};
use core::ops::Range;

use crate::error::{MAX_REPORTED, Site, Step, render_path};
use crate::quote::Sum;
use crate::{Error, Reader, Result};

/// What the decoder took from earlier fields, which a schema cannot work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    Size(usize),
    Count(usize),
    Tag(i128),
    IsBig(bool),
    /// The offset that an `at` gave.
    At(usize),
    /// The block of the target that is read from here.
    Target(usize),
    /// Where a value with `origin` ends, after its targets.
    End(usize),
    /// Whether the item that ends here meets the `until` of its list.
    IsLast(bool),
}

/// The fields and list items that a decode went through, outer before inner, up to its failure if it had
/// one. The heap budget doesn't cover it: it takes about 80 bytes for each field.
///
/// ```
/// use wire_core::{Config, Reader, Wire};
///
/// #[derive(Wire)]
/// struct Point { x: u16, y: u16 }
///
/// let (result, trace) = Reader::new(&[1, 0, 2], &Config::new()).traced(Reader::read::<Point>);
/// assert!(result.is_err());
/// let [x, y] = trace.spans() else { panic!() };
/// assert_eq!((trace.path(x).as_str(), x.range(), x.is_complete()), ("Point.x", 0..2, true));
/// assert_eq!((trace.path(y).as_str(), y.range(), y.is_complete()), ("Point.y", 2..2, false));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Trace {
    spans: Vec<Span>,
    open: Option<usize>,
    /// Recording stops at this many spans.
    limit: Option<usize>,
    /// Each with its block and its position, in the order that they were taken.
    notes: Vec<(usize, usize, Note)>,
    /// The targets, in the order that they began. The *block* of each is its index here plus one, and all else is in
    /// block 0. Within one block, the positions of spans and notes never go back.
    pub(crate) targets: Vec<TargetSpan>,
    block: usize,
    /// The offsets to read the `at` fields at, whatever those say, and how many of them are used.
    guide: Vec<usize>,
    guided: usize,
    /// The sizes to take, whatever the earlier fields say, and the variants to read without trying the others. Each
    /// has its position in its block.
    hints: VecDeque<(usize, Note)>,
    /// If there is a list, a wrong checksum is no error, and nor is any other field that the encoder fills in last. Its
    /// block, its position, its site and its right value go here.
    pub(crate) checksums: Option<Vec<(usize, usize, Site, Sum)>>,
    /// If there is a list, a value that is out of bounds is no error. The first few by offset go here.
    pub(crate) out_of_bounds: Option<Vec<Error>>,
}

/// One field or list item of a [`Trace`].
#[derive(Clone, Debug)]
pub struct Span {
    pub(crate) step: Step,
    pub(crate) parent: Option<usize>,
    #[cfg_attr(not(feature = "inspect"), allow(dead_code))]
    pub(crate) block: usize,
    range: Range<usize>,
    complete: bool,
}

/// One target of a [`Trace`].
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "inspect"), allow(dead_code))]
pub(crate) struct TargetSpan {
    /// The block and the position that the decoder came to it from.
    pub(crate) from: (usize, usize),
    pub(crate) start: usize,
    /// `None` if the decoder failed inside it.
    pub(crate) end: Option<usize>,
}

impl Trace {
    #[cfg(feature = "inspect")]
    pub(crate) fn with_limit(self, limit: usize) -> Self {
        Self { limit: Some(limit), spans: Vec::with_capacity(limit.min(64)), ..self }
    }

    #[cfg(feature = "inspect")]
    pub(crate) fn gathering_checksums(guide: Vec<usize>, hints: VecDeque<(usize, Note)>) -> Self {
        Self { checksums: Some(Vec::new()), guide, hints, ..Self::default() }
    }

    #[cfg(feature = "inspect")]
    pub(crate) fn gathering_out_of_bounds() -> Self {
        Self { out_of_bounds: Some(Vec::new()), ..Self::default() }
    }

    /// The position at which a block starts, if the decoder came to it.
    pub(crate) fn start_of(&self, block: usize) -> Option<usize> {
        block.checked_sub(1).map_or(Some(0), |index| Some(self.targets.get(index)?.start))
    }

    /// The position at which the target of a block ends, if the decoder read all of it.
    #[cfg(feature = "inspect")]
    pub(crate) fn end_of(&self, block: usize) -> Option<usize> {
        self.targets.get(block.checked_sub(1)?)?.end
    }

    /// The next note of the same kind as `like`, if it was taken at `position` in `block`. `next` keeps the place.
    #[cfg(feature = "inspect")]
    pub(crate) fn next_note(
        &self,
        next: &mut usize,
        block: usize,
        position: usize,
        like: Note,
    ) -> Option<Note> {
        let is_passed = |&(own, at, _): &(usize, usize, Note)| own > block || own == block && at < position;
        while self.notes.get(*next).is_some_and(is_passed) {
            *next += 1;
        }
        let later = self.notes.get(*next..).unwrap_or_default();
        let here = later.iter().take_while(|&&(own, at, _)| (own, at) == (block, position));
        let is_alike = |note: &Note| discriminant(note) == discriminant(&like);
        let (skipped, note) = here.map(|&(.., note)| note).enumerate().find(|(_, note)| is_alike(note))?;
        *next += skipped + 1;
        Some(note)
    }

    /// The spans, in the order that they began.
    #[must_use]
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The way to one of this trace's spans, as an [`Error`](crate::Error) would give it.
    #[must_use]
    pub fn path(&self, span: &Span) -> String {
        let outwards = successors(Some(span), |span| self.spans.get(span.parent?));
        render_path(outwards.map(|span| span.step).collect::<Vec<_>>().into_iter().rev())
    }
}

impl Span {
    /// The bytes that it took, or had taken when it failed.
    #[must_use]
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Whether it was read without an error.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl Reader<'_> {
    /// Runs `read` and records which bytes each field took.
    pub fn traced<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> (Result<T>, Trace) {
        self.traced_into(Trace::default(), read)
    }

    pub(crate) fn traced_into<T>(
        &mut self,
        trace: Trace,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> (Result<T>, Trace) {
        let outer = self.trace.replace(ManuallyDrop::new(Box::new(trace)));
        let was_exact = replace(&mut self.is_exact, true);
        let result = read(self);
        self.is_exact = was_exact;
        let trace = replace(&mut self.trace, outer);
        (result, trace.map(|trace| *ManuallyDrop::into_inner(trace)).unwrap_or_default())
    }

    #[inline]
    pub(crate) fn is_traced(&self) -> bool {
        self.trace.is_some()
    }

    #[inline]
    pub(crate) fn note(&mut self, note: Note) {
        let at = self.position();
        if let Some(trace) = self.trace.as_mut().filter(|trace| trace.limit != Some(trace.spans.len())) {
            let block = trace.block;
            trace.notes.push((block, at, note));
        }
    }

    /// Records the right value of a wrong checksum, and says so, if the trace is there to find those.
    pub(crate) fn note_checksum(&mut self, position: usize, site: Site, right: Sum) -> bool {
        let Some(Trace { block, checksums: Some(checksums), .. }) =
            self.trace.as_deref_mut().map(Box::as_mut)
        else {
            return false;
        };
        checksums.push((*block, position, site, right));
        true
    }

    /// Whether the trace is there to find wrong checksums.
    #[inline]
    pub(crate) fn is_gathering_checksums(&self) -> bool {
        self.trace.as_ref().is_some_and(|trace| trace.checksums.is_some())
    }

    /// The next hint of the trace, if it is for this position and of the same kind as `like`.
    #[inline]
    pub(crate) fn hint(&mut self, like: Note) -> Option<Note> {
        let at = self.position();
        self.trace.as_mut()?.take_hint(at, like)
    }

    /// Notes and returns the `size` that earlier fields `said`, unless the trace knows better.
    #[inline]
    pub(crate) fn given_size(&mut self, said: usize) -> usize {
        let size = if let Some(Note::Size(size)) = self.hint(Note::Size(said)) { size } else { said };
        self.note(Note::Size(size));
        size
    }

    /// Runs `read` for a target that starts here, and that the reader went to from the position `from`.
    #[inline]
    pub(super) fn in_block<T>(
        &mut self,
        from: usize,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let start = self.position();
        let outer = self.trace.as_mut().map(|trace| trace.enter_block(from, start));
        let value = read(self);
        let end = self.position();
        if let Some((trace, outer)) = self.trace.as_mut().zip(outer) {
            trace.leave_block(outer, value.is_ok().then_some(end));
        }
        value
    }

    /// Refuses a value that is outside its `range` or breaks its `rule`, unless the config is checking and the trace
    /// is there to find all such values.
    #[cold]
    pub(crate) fn out_of_bounds(&mut self, error: Error) -> Result<()> {
        let is_checking = self.config().is_checking();
        let Some(Trace { spans, open, out_of_bounds: Some(found), .. }) =
            self.trace.as_deref_mut().map(Box::as_mut).filter(|_| is_checking)
        else {
            return Err(error);
        };
        // A list's length is checked after its items, so a later error can have an earlier offset.
        let index = found.partition_point(|other| other.offset() <= error.offset());
        if index < MAX_REPORTED {
            let outwards = successors(open.and_then(|open| spans.get(open)), |span| spans.get(span.parent?));
            found.insert(index, error.within_steps(outwards.map(|span| span.step)));
            found.truncate(MAX_REPORTED);
        }
        Ok(())
    }

    /// Runs `read` and records nothing, for bytes that are read out of order.
    pub(crate) fn untraced<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let trace = self.trace.take();
        let result = read(self);
        self.trace = trace;
        result
    }

    /// Runs `read`, and forgets what it recorded if it fails.
    pub(crate) fn traced_if_ok<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.trace.as_ref().map(|trace| (trace.lengths(), trace.open, trace.guided));
        let (start, result) = (self.position(), read(self));
        if let (Err(_), Some(trace), Some(([spans, notes, targets, checksums], open, guided))) =
            (&result, &mut self.trace, before)
        {
            trace.spans.truncate(spans);
            trace.notes.truncate(notes);
            trace.targets.truncate(targets);
            trace.checksums.iter_mut().for_each(|wrong| wrong.truncate(checksums));
            trace.out_of_bounds.iter_mut().for_each(|found| found.retain(|it| it.offset() < Some(start)));
            trace.open = open;
            trace.guided = guided;
        }
        result
    }

    #[inline]
    pub(crate) fn enter_span(&mut self, step: Step) {
        let at = self.position();
        if let Some(trace) = &mut self.trace {
            trace.enter(step, at);
        }
    }

    #[inline]
    pub(crate) fn leave_span(&mut self, complete: bool) {
        let at = self.position();
        if let Some(trace) = &mut self.trace {
            trace.leave(complete, at);
        }
    }
}

impl Trace {
    fn lengths(&self) -> [usize; 4] {
        [self.spans.len(), self.notes.len(), self.targets.len(), self.checksums.as_ref().map_or(0, Vec::len)]
    }

    pub(super) fn next_guided(&mut self) -> Option<usize> {
        self.guided += 1;
        self.guide.get(self.guided - 1).copied()
    }

    #[cold]
    fn take_hint(&mut self, at: usize, like: Note) -> Option<Note> {
        let &(position, hint) = self.hints.front()?;
        if self.start_of(self.block)? + position != at || discriminant(&hint) != discriminant(&like) {
            return None;
        }
        self.hints.pop_front();
        Some(hint)
    }

    /// Returns the block that it leaves.
    #[cold]
    fn enter_block(&mut self, from: usize, start: usize) -> usize {
        if self.limit == Some(self.spans.len()) {
            return self.block;
        }
        self.targets.push(TargetSpan { from: (self.block, from), start, end: None });
        self.notes.push((self.block, from, Note::Target(self.targets.len())));
        replace(&mut self.block, self.targets.len())
    }

    #[cold]
    fn leave_block(&mut self, outer: usize, end: Option<usize>) {
        let block = replace(&mut self.block, outer);
        // A target that came after the limit has no block of its own.
        if block != outer
            && let Some(target) = self.targets.get_mut(block - 1)
        {
            target.end = end;
        }
    }

    #[cold]
    fn enter(&mut self, step: Step, at: usize) {
        if self.limit == Some(self.spans.len()) {
            self.open = None;
            return;
        }
        let parent = self.open.replace(self.spans.len());
        self.spans.push(Span { step, parent, block: self.block, range: at..at, complete: false });
    }

    #[cold]
    fn leave(&mut self, complete: bool, at: usize) {
        if let Some(span) = self.open.and_then(|open| self.spans.get_mut(open)) {
            span.range.end = at;
            span.complete = complete;
            self.open = span.parent;
        }
    }
}
