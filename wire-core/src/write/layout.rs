//! How the targets of offsets find their places.
//!
//! An offset is written before its target, so a value with targets is written more than once. Each pass gathers
//! [`Blocks`]. Their lengths give a [`Plan`], from which the next pass takes its offsets. The first pass that agrees
//! with its plan is the last, and that is nearly always the second.
//!
//! The encoder and the schema's writer both lay their targets out here.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use bytes::Bytes;

use super::blocks::{Blocks, Placement, Refusal};
use crate::{Error, ErrorKind, Result};

const MAX_PASSES: u32 = 16;

/// What a pass has found out, for the next. The *image* is all the bytes that it has made.
#[derive(Default)]
struct Plan {
    /// The offset of each target.
    starts: Vec<usize>,
    /// Whether no size has grown, so that each position of the writer stays where it is.
    is_still: bool,
    /// Otherwise, for a block and a position in it, where that came to lie in the block.
    marks: BTreeMap<(Option<usize>, usize), usize>,
    /// Those of the `origin` types inside, in order. With them, each is written just once more.
    nested: Vec<Plan>,
    /// There is one only if a part has to be read back from it.
    image: Option<Bytes>,
    /// Whether the image may rest on a value that was not read back yet.
    is_provisional: bool,
    /// The next pass fails at that block, which gives the error its path.
    refusal: Option<Refusal>,
}

impl Plan {
    #[inline]
    fn start(&self, block: usize, placement: Placement) -> Option<usize> {
        if let Placement::At(offset) = placement { Some(offset) } else { self.starts.get(block).copied() }
    }

    fn moved(&self, block: Option<usize>, position: usize) -> Option<usize> {
        if self.is_still { Some(position) } else { self.marks.get(&(block, position)).copied() }
    }

    /// Keeps where the marks of a pass lie, and tells whether they lie where that pass was told.
    fn adopt_marks(&mut self, pass: &Pass) -> bool {
        let marks = || pass.closed_marks.iter().chain(&pass.open_marks);
        let is_same =
            marks().all(|mark| self.moved(mark.block, mark.asked).is_none_or(|told| told == mark.moved));
        self.is_still = !pass.has_shifts;
        if pass.has_shifts {
            self.marks.extend(marks().map(|mark| ((mark.block, mark.asked), mark.moved)));
        }
        is_same
    }
}

/// A position whose offset was asked for.
struct Mark {
    /// `None` for the fixed part.
    block: Option<usize>,
    asked: usize,
    /// Where it lies now. A size in front of it may have grown.
    moved: usize,
}

/// Who has asked for the image in this pass.
#[derive(Default, PartialEq)]
enum Readers {
    #[default]
    None,
    /// Only a checksum, which leaves out its own bytes at these offsets.
    Checksum(Range<usize>),
    Others,
}

/// What one pass has come across.
#[derive(Default)]
struct Pass {
    /// The marks of the blocks that are open, innermost last.
    open_marks: Vec<Mark>,
    closed_marks: Vec<Mark>,
    has_shifts: bool,
    nested: Vec<Plan>,
    has_unknowns: bool,
    readers: Readers,
    /// Whether what is read from the image goes into the bytes.
    is_fed_back: bool,
    /// The end of the targets that have found their places as they were written.
    foreseen: usize,
}

/// The passes over a value that offsets count from.
pub(crate) struct Layout {
    /// The writer's position at the start of the fixed part.
    pub(crate) start: usize,
    passes: u32,
    plan: Plan,
    pass: Pass,
    blocks: Blocks,
    hope: Hope,
    /// Whether a reader takes all of its input for the value.
    pub(crate) takes_rest: bool,
    /// Whether some target only has a place for now, so that others may follow one that must be the last.
    pub(crate) is_draft: bool,
}

/// Whether a layout saves passes by using offsets and images that no pass has confirmed yet. The last pass always
/// confirms them. But an earlier one may fail on a wrong one, and the layout must then start again without hope.
#[derive(Clone, Copy, PartialEq)]
enum Hope {
    None,
    Unused,
    Used,
}

/// All the bytes of a pass, to read a part back from.
pub(crate) struct Image {
    pub(crate) bytes: Bytes,
    /// Where the part starts.
    pub(crate) offset: usize,
    /// Whether another pass will follow, so that a failure to read them means nothing yet.
    pub(crate) is_provisional: bool,
}

/// What a part of the value wants the image for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    /// Only the success of the encoder depends on what it reads.
    Check,
    /// Later bytes may depend on what it reads.
    FeedBack,
    /// It is a checksum of so many bytes, which covers all the others.
    Checksum(usize),
}

/// A target that is being written.
pub(crate) struct Begun {
    /// What its bytes are to be appended to.
    pub(crate) store: Vec<u8>,
    offset: Option<usize>,
}

/// A target that has been written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placed {
    pub(crate) block: Option<usize>,
    /// `None` while the pass only measures.
    pub(crate) offset: Option<usize>,
    pub(crate) len: usize,
}

impl Layout {
    /// `outer` is the layout of the value around this one.
    pub(crate) fn new(start: usize, is_backward: bool, outer: Option<&mut Self>) -> Self {
        let plan = outer.and_then(|outer| outer.plan.nested.get_mut(outer.pass.nested.len())).map(mem::take);
        Self {
            start,
            passes: 0,
            plan: plan.unwrap_or_default(),
            pass: Pass::default(),
            blocks: Blocks::new(is_backward),
            hope: Hope::None,
            takes_rest: false,
            is_draft: false,
        }
    }

    /// A layout with [`Hope`]. It is only for an outermost value, since each level that starts again doubles the work.
    pub(crate) fn hopeful(start: usize, is_backward: bool) -> Self {
        Self { hope: Hope::Unused, ..Self::new(start, is_backward, None) }
    }

    /// After a pass has failed, starts again if that may be the fault of [`Hope`], and tells whether it has.
    pub(crate) fn start_again(&mut self) -> bool {
        let has_hoped = self.hope == Hope::Used;
        if has_hoped {
            *self = Self::new(self.start, self.blocks.is_backward, None);
        }
        has_hoped
    }

    /// Tells whether the layout may hope, and notes that it has.
    fn use_hope(&mut self) -> bool {
        if self.hope == Hope::Unused {
            self.hope = Hope::Used;
        }
        self.hope == Hope::Used
    }

    /// Keeps the plan of a finished value inside this one.
    pub(crate) fn keep_plan(&mut self, inner: Self) {
        self.pass.nested.push(inner.plan);
    }

    /// Whether an offset was asked for and isn't known yet, so that this pass only measures.
    #[inline]
    pub(crate) fn is_measuring(&self) -> bool {
        self.pass.has_unknowns
    }

    /// A number that grows with each target or position that the open block asks for.
    #[inline]
    pub(crate) fn asked(&self) -> usize {
        self.blocks.len() + self.pass.open_marks.len()
    }

    /// Starts a target.
    #[inline]
    pub(crate) fn begin(&mut self, placement: Placement) -> Result<Begun> {
        let index = self.blocks.len();
        if let Some((_, error)) = self.plan.refusal.take_if(|(block, _)| *block == index) {
            return Err(error);
        }
        let (store, offset) = (self.blocks.begin(placement), self.plan.start(index, placement));
        if offset.is_none() && !self.can_foresee() {
            self.pass.has_unknowns = true;
        }
        Ok(Begun { store, offset })
    }

    /// Where targets come before the parts that point to them, each lies after those that have ended before it. That
    /// holds unless a later one has a group or is kept by hand.
    #[inline]
    fn can_foresee(&mut self) -> bool {
        self.blocks.is_backward && self.passes == 0 && !self.blocks.is_mixed() && self.use_hope()
    }

    /// Ends the target that was begun last. If it `is_last`, no byte may follow it.
    #[inline]
    pub(crate) fn end(&mut self, target: Begun, is_last: bool) -> Placed {
        let block = self.blocks.innermost();
        while let Some(mark) = self.pass.open_marks.pop_if(|mark| mark.block == block) {
            self.pass.closed_marks.push(mark);
        }
        self.takes_rest |= is_last;
        let len = self.blocks.end(target.store, is_last, !self.pass.has_unknowns);
        let offset = if self.pass.has_unknowns {
            target.offset
        } else {
            target.offset.or_else(|| self.foresee(block?))
        };
        Placed { block, offset, len }
    }

    /// The offset of a target that has just ended, if no plan is needed for that.
    fn foresee(&mut self, block: usize) -> Option<usize> {
        if !self.can_foresee() {
            self.pass.has_unknowns = true;
            return None;
        }
        let bytes = self.blocks.placed_after(self.pass.foreseen, block)?;
        self.pass.foreseen = bytes.end;
        Some(bytes.start)
    }

    pub(crate) fn bytes_of(&self, block: usize) -> &[u8] {
        self.blocks.bytes_of(block)
    }

    /// The offset of the block that is being written, if it is known.
    #[inline]
    fn open_start(&mut self) -> Option<usize> {
        let Some(index) = self.blocks.innermost() else { return Some(0) };
        self.plan.start(index, *self.blocks.open_placement()?)
    }

    /// Only the fixed part shares its writer with what lies before it.
    fn in_block(&self, position: usize) -> usize {
        if self.blocks.innermost().is_none() { position.saturating_sub(self.start) } else { position }
    }

    /// Has the passes find the offset of a position of the writer, and returns it if they have.
    fn mark(&mut self, position: usize) -> Option<usize> {
        let (block, position) = (self.blocks.innermost(), self.in_block(position));
        self.pass.open_marks.push(Mark { block, asked: position, moved: position });
        Some(self.open_start()?.saturating_add(self.plan.moved(block, position)?))
    }

    /// The offset of a position of the writer, if it is known.
    pub(crate) fn offset_of(&mut self, position: usize) -> Option<usize> {
        let offset = self.mark(position);
        self.pass.has_unknowns |= offset.is_none();
        offset
    }

    /// An offset for a position that is right modulo `align`. The block is aligned for that, so that its length doesn't
    /// depend on where it lies.
    pub(crate) fn offset_to_align(&mut self, position: usize, align: usize) -> usize {
        let offset = self.offset_of(position);
        let start = match self.blocks.open_placement() {
            Some(Placement::Free { align: own, .. }) => {
                *own = common_multiple(*own, align);
                0
            }
            Some(Placement::At(start)) => *start,
            None => 0,
        };
        offset.unwrap_or(start.saturating_add(self.in_block(position)))
    }

    /// Notes that the bytes from `position` on have moved, for a size that was put in front of them.
    pub(crate) fn shift(&mut self, position: usize, by: usize) {
        let (block, position) = (self.blocks.innermost(), self.in_block(position));
        self.pass.has_shifts = true;
        let marks = self.pass.open_marks.iter_mut().rev();
        for mark in marks.take_while(|mark| mark.block == block && mark.moved >= position) {
            mark.moved += by;
        }
    }

    /// The bytes of the last pass, if they are there yet.
    pub(crate) fn image_at(&mut self, position: usize, purpose: Purpose) -> Option<Image> {
        // With no image there is another pass anyway, and this one can still make the image for it.
        let offset = if self.plan.image.is_some() { self.offset_of(position) } else { self.mark(position) };
        self.pass.is_fed_back |= !matches!(purpose, Purpose::Check);
        self.pass.readers = match (&self.pass.readers, purpose, offset) {
            (Readers::None, Purpose::Checksum(len), Some(offset)) => {
                Readers::Checksum(offset..offset.saturating_add(len))
            }
            _ => Readers::Others,
        };
        Some(Image {
            offset: offset?,
            bytes: self.plan.image.clone()?,
            is_provisional: self.plan.is_provisional,
        })
    }

    /// Ends a pass, and tells whether it is the last. Then the `fixed` part is right, and [`targets`](Self::targets)
    /// has what follows it. The value is padded to a multiple of `align`, and may have `max_zeros` between its blocks.
    pub(crate) fn finish(&mut self, fixed: &[u8], align: usize, max_zeros: usize) -> Result<bool> {
        let mut pass = mem::take(&mut self.pass);
        let is_foreseen = self.passes == 0 && self.hope == Hope::Used;
        let is_placed = self.blocks.place(fixed.len(), &mut self.plan.starts) || is_foreseen;
        let is_settled = self.plan.adopt_marks(&pass) && is_placed && !pass.has_unknowns;
        self.plan.nested = mem::take(&mut pass.nested);
        let seen = self.plan.image.take();
        self.plan.refusal = None;
        if is_settled {
            match self.blocks.join(fixed, &self.plan.starts, align, max_zeros, self.is_draft) {
                Ok(()) if pass.readers == Readers::None || self.renew_image(fixed, seen, &pass) => {
                    return Ok(true);
                }
                Ok(()) => {}
                Err(refusal) => self.plan.refusal = Some(refusal),
            }
        }
        self.blocks.clear();
        self.passes += 1;
        if self.passes == MAX_PASSES {
            let message = "the offsets, lengths and checksums depend on each other, and don't settle";
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        Ok(false)
    }

    /// Makes the image for the next pass, and tells whether its readers have `seen` the same in this one.
    fn renew_image(&mut self, fixed: &[u8], seen: Option<Bytes>, pass: &Pass) -> bool {
        let mut image = fixed.to_vec();
        self.blocks.append_to(&mut image);
        let is_same = seen.as_deref() == Some(&image);
        let is_known = match (&pass.readers, &seen) {
            (Readers::Checksum(own), Some(seen)) => {
                seen.get(..own.start) == image.get(..own.start) && seen.get(own.end..) == image.get(own.end..)
            }
            _ => is_same && !self.plan.is_provisional,
        };
        self.plan.is_provisional = pass.is_fed_back && !is_same && !self.use_hope();
        self.plan.image = Some(image.into());
        is_known
    }

    /// The targets of the last pass.
    pub(crate) fn targets(&self) -> &Blocks {
        &self.blocks
    }
}

fn common_multiple(first: usize, second: usize) -> usize {
    (1..=second).map(|times| first.saturating_mul(times)).find(|it| it % second == 0).unwrap_or(usize::MAX)
}
