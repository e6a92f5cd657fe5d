//! Where the targets of offsets go.
//!
//! An offset is written before its target, so a value with targets is written more than once. Each pass gathers
//! *blocks*: the value's fixed part, and the bytes of each target without those of its own targets. Their lengths give
//! a [`Plan`], from which the next pass takes its offsets. The first pass that agrees with its plan is the last, and
//! that is nearly always the second.
//!
//! The encoder and the schema's writer both lay their targets out here.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::mem;

use bytes::Bytes;

use crate::{Error, ErrorKind, Result};

const MAX_PASSES: u32 = 16;

/// Where a target goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Placement {
    /// At an offset that the value keeps by hand.
    At(usize),
    /// At the next free multiple of `align`, after the targets of lower groups. Group 0 stands for that of the part
    /// that points to it.
    Free { align: usize, group: u8 },
}

impl Placement {
    pub(crate) const NEXT: Self = Self::Free { align: 1, group: 0 };

    fn group(self) -> u8 {
        if let Self::Free { group, .. } = self { group } else { 0 }
    }
}

/// What a pass has found out, for the next.
#[derive(Default)]
pub(crate) struct Plan {
    /// The offset of each block.
    starts: Vec<usize>,
    /// For a block and a position that the writer had in it, where that came to lie in the block.
    marks: BTreeMap<(usize, usize), usize>,
    /// Those of the `origin` types inside, in order. With them, each is written just once more.
    nested: Vec<Plan>,
    /// All the bytes, if a part has to be read back from them.
    image: Option<Bytes>,
    /// Whether those bytes may rest on a value that was not read back yet.
    is_provisional: bool,
    /// Why a block cannot lie where it does. The next pass fails there, which gives the error its path.
    refusal: Option<(usize, Error)>,
}

struct Block {
    placement: Placement,
    parent: usize,
    len: usize,
    /// Empty in a pass that cannot be the last.
    bytes: Vec<u8>,
    /// Whether no byte may follow it.
    is_last: bool,
    /// Each position that was asked for, and where it lies now. A size in front of it may have grown.
    marks: Vec<(usize, usize)>,
}

/// One pass over a value that offsets count from.
pub(crate) struct Layout {
    /// The writer's position at the start of the fixed part.
    pub(crate) start: usize,
    /// Whether each target comes before the part that points to it.
    is_backward: bool,
    passes: u32,
    plan: Plan,
    blocks: Vec<Block>,
    /// The block that is being written.
    open: usize,
    nested: Vec<Plan>,
    has_unknowns: bool,
    wants_image: bool,
    /// Whether what is read from the image goes into the bytes.
    is_fed_back: bool,
    /// Whether a reader takes all of its input for the value.
    pub(crate) takes_rest: bool,
    /// Whether some target only has a place for now, so that others may follow one that must be the last.
    pub(crate) is_draft: bool,
}

/// All the bytes of a pass, to read a part back from.
pub(crate) struct Image {
    pub(crate) bytes: Bytes,
    /// Where the part starts.
    pub(crate) offset: usize,
    /// Whether another pass will follow, so that a failure to read them means nothing yet.
    pub(crate) is_provisional: bool,
}

/// What came of a pass.
pub(crate) enum Outcome {
    /// The fixed part is right, and these bytes follow it.
    Settled(Bytes),
    Again,
}

impl Block {
    fn new(placement: Placement, parent: usize) -> Self {
        Self { placement, parent, len: 0, bytes: Vec::new(), is_last: false, marks: Vec::new() }
    }
}

impl Layout {
    /// `outer` is the layout of the value around this one.
    pub(crate) fn new(start: usize, is_backward: bool, outer: Option<&mut Self>) -> Self {
        let plan = outer.and_then(|outer| outer.plan.nested.get_mut(outer.nested.len())).map(mem::take);
        Self {
            start,
            is_backward,
            passes: 0,
            plan: plan.unwrap_or_default(),
            blocks: vec![Block::new(Placement::At(0), 0)],
            open: 0,
            nested: Vec::new(),
            has_unknowns: false,
            wants_image: false,
            is_fed_back: false,
            takes_rest: false,
            is_draft: false,
        }
    }

    /// Keeps the plan of a finished value inside this one.
    pub(crate) fn keep_plan(&mut self, inner: Self) {
        self.nested.push(inner.plan);
    }

    /// Whether an offset was asked for and isn't known yet, so that this pass only measures.
    pub(crate) fn is_measuring(&self) -> bool {
        self.has_unknowns
    }

    /// How many targets and positions have been asked for in the part that is being written.
    pub(crate) fn asked(&self) -> usize {
        self.blocks.len() - 1 + self.blocks.get(self.open).map_or(0, |block| block.marks.len())
    }

    /// Starts a target. Returns its block, and its offset if that is known.
    pub(crate) fn begin(&mut self, mut placement: Placement) -> Result<(usize, Option<usize>)> {
        let index = self.blocks.len();
        if let Some((_, error)) = self.plan.refusal.take_if(|(block, _)| *block == index) {
            return Err(error);
        }
        if let Placement::Free { group: group @ 0, .. } = &mut placement {
            *group = self.blocks.get(self.open).map_or(0, |parent| parent.placement.group());
        }
        self.blocks.push(Block::new(placement, mem::replace(&mut self.open, index)));
        let start = self.start_of(index);
        self.has_unknowns |= start.is_none();
        Ok((index, start))
    }

    /// Ends the target that was begun last. If it `is_last`, no byte may follow it.
    pub(crate) fn end(&mut self, bytes: Vec<u8>, is_last: bool) {
        let Some(block) = self.blocks.get_mut(self.open) else { return };
        self.open = block.parent;
        self.takes_rest |= is_last;
        block.len = bytes.len();
        block.is_last = is_last;
        block.bytes = if self.has_unknowns { Vec::new() } else { bytes };
    }

    pub(crate) fn bytes_of(&self, block: usize) -> &[u8] {
        self.blocks.get(block).map_or(&[], |block| &block.bytes)
    }

    fn start_of(&self, block: usize) -> Option<usize> {
        match self.blocks.get(block)?.placement {
            Placement::At(offset) => Some(offset),
            Placement::Free { .. } => self.plan.starts.get(block).copied(),
        }
    }

    /// Only the fixed part shares its writer with what lies before it.
    fn in_block(&self, position: usize) -> usize {
        if self.open == 0 { position.saturating_sub(self.start) } else { position }
    }

    /// The offset of a position of the writer, if it is known.
    pub(crate) fn offset_of(&mut self, position: usize) -> Option<usize> {
        let position = self.in_block(position);
        self.blocks.get_mut(self.open)?.marks.push((position, position));
        let moved = self.plan.marks.get(&(self.open, position));
        let offset = moved.zip(self.start_of(self.open)).map(|(moved, start)| start.saturating_add(*moved));
        self.has_unknowns |= offset.is_none();
        offset
    }

    /// An offset for a position that is right modulo `align`. The block is aligned for that, so that its length doesn't
    /// depend on where it lies.
    pub(crate) fn offset_to_align(&mut self, position: usize, align: usize) -> usize {
        let offset = self.offset_of(position);
        let start = match self.blocks.get_mut(self.open).map(|block| &mut block.placement) {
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
        let position = self.in_block(position);
        let marks = self.blocks.get_mut(self.open).into_iter().flat_map(|block| block.marks.iter_mut().rev());
        for (_, moved) in marks.take_while(|(_, moved)| *moved >= position) {
            *moved += by;
        }
    }

    /// The bytes of the last pass, if they are there yet. The caller `feeds_back` if it may write what it reads there.
    pub(crate) fn image_at(&mut self, position: usize, feeds_back: bool) -> Option<Image> {
        self.wants_image = true;
        self.is_fed_back |= feeds_back;
        let offset = self.offset_of(position)?;
        Some(Image { bytes: self.plan.image.clone()?, offset, is_provisional: self.plan.is_provisional })
    }

    /// Ends a pass. The value is padded to a multiple of `align`, and may have `max_zeros` between its blocks.
    pub(crate) fn finish(&mut self, fixed: &[u8], align: usize, max_zeros: usize) -> Result<Outcome> {
        let mut blocks = mem::replace(&mut self.blocks, vec![Block::new(Placement::At(0), 0)]);
        if let Some(first) = blocks.first_mut() {
            first.len = fixed.len();
        }
        for block in &mut blocks {
            block.is_last &= !self.is_draft;
        }
        let starts = self.place(&blocks);
        let mut marks = mem::take(&mut self.plan.marks);
        let mut is_settled = !self.has_unknowns;
        for (index, (block, start)) in blocks.iter().zip(&starts).enumerate() {
            let is_placed = matches!(block.placement, Placement::At(_));
            is_settled &= is_placed || self.plan.starts.get(index) == Some(start);
            for &(asked, moved) in &block.marks {
                is_settled &= marks.insert((index, asked), moved) == Some(moved);
            }
        }
        let mut plan = Plan { starts, marks, nested: mem::take(&mut self.nested), ..Plan::default() };
        let mut after_fixed = None;
        if is_settled {
            match assemble(fixed, blocks, &plan.starts, align, max_zeros) {
                Ok(image) => {
                    let is_same = self.plan.image.as_ref() == Some(&image);
                    let is_known = !self.wants_image || is_same && !self.plan.is_provisional;
                    plan.is_provisional = self.is_fed_back && !is_same;
                    after_fixed = is_known.then(|| image.slice(fixed.len()..));
                    plan.image = self.wants_image.then_some(image);
                }
                Err(refusal) => plan.refusal = Some(refusal),
            }
        }
        self.plan = plan;
        self.passes += 1;
        self.open = 0;
        self.has_unknowns = false;
        self.wants_image = false;
        self.is_fed_back = false;
        match after_fixed {
            Some(bytes) => Ok(Outcome::Settled(bytes)),
            None if self.passes < MAX_PASSES => Ok(Outcome::Again),
            None => {
                let message = "the offsets, lengths and checksums depend on each other, and don't settle";
                Err(Error::new(ErrorKind::Invalid, message))
            }
        }
    }

    /// The offset of each block. Those that aren't kept by hand come after all that are.
    fn place(&self, blocks: &[Block]) -> Vec<usize> {
        let mut starts = vec![0; blocks.len()];
        let mut free = 0;
        for (block, start) in blocks.iter().zip(&mut starts) {
            if let Placement::At(offset) = block.placement {
                *start = offset;
                free = offset.saturating_add(block.len).max(free);
            }
        }
        let mut order = if self.is_backward { parents_last(blocks) } else { (0..blocks.len()).collect() };
        // Fields that come last are the first target of their layout, and stay behind every group.
        let is_fields = |index: usize| self.is_backward && index == 1;
        order.sort_by_key(|&index| (is_fields(index), blocks.get(index).map(|it| it.placement.group())));
        for index in order {
            if let (Some(&Block { placement: Placement::Free { align, .. }, len, .. }), Some(start)) =
                (blocks.get(index), starts.get_mut(index))
            {
                *start = free.checked_next_multiple_of(align).unwrap_or(usize::MAX);
                free = start.saturating_add(len);
            }
        }
        starts
    }
}

fn common_multiple(first: usize, second: usize) -> usize {
    (1..=second).map(|times| first.saturating_mul(times)).find(|it| it % second == 0).unwrap_or(usize::MAX)
}

/// The indexes of the blocks, each after those of its own targets.
fn parents_last(blocks: &[Block]) -> Vec<usize> {
    let mut order = Vec::with_capacity(blocks.len());
    let mut open = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        while let Some(done) = open.pop_if(|last| *last != block.parent) {
            order.push(done);
        }
        open.push(index);
    }
    order.extend(open.into_iter().rev());
    order
}

/// Joins the blocks, or says which one cannot lie where it does.
fn assemble(
    fixed: &[u8],
    blocks: Vec<Block>,
    starts: &[usize],
    align: usize,
    max_zeros: usize,
) -> Result<Bytes, (usize, Error)> {
    let mut placed: Vec<_> = starts.iter().copied().zip(blocks).enumerate().skip(1).collect();
    placed.sort_by_key(|(_, (start, _))| *start);
    let ends = placed.iter().map(|(_, (start, block))| start.saturating_add(block.len));
    let len = ends.fold(fixed.len(), usize::max).checked_next_multiple_of(align).unwrap_or(usize::MAX);
    let filled = placed.iter().fold(fixed.len(), |sum, (_, (_, block))| sum + block.len);
    let mut image = Vec::with_capacity(len.min(filled));
    let mut zeros: usize = 0;
    image.extend_from_slice(fixed);
    for (index, (start, block)) in placed {
        let refuse = |kind, message| (index, Error::new(kind, message));
        zeros = zeros.saturating_add(start.saturating_sub(image.len()));
        if zeros > max_zeros {
            let message =
                format!("the offset {start} needs more than the limit of {max_zeros} zeros before it");
            return Err(refuse(ErrorKind::LimitExceeded, message));
        }
        if block.is_last && start + block.len < len {
            let message = "the target runs to the end of the input, but others follow it; give it a size";
            return Err(refuse(ErrorKind::Invalid, message.into()));
        }
        image.resize(image.len().max(start), 0);
        let shared = image.get(start..).unwrap_or_default();
        if let Some(at) = shared.iter().zip(&block.bytes).position(|(old, new)| old != new) {
            let at = start + at;
            let message = format!("the target at {start} overlaps another part, and differs from it at {at}");
            return Err(refuse(ErrorKind::Invalid, message));
        }
        image.extend_from_slice(block.bytes.get(shared.len()..).unwrap_or_default());
    }
    image.resize(len, 0);
    Ok(image.into())
}
