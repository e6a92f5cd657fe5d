//! The parts of a value that has offsets, and the order in which they follow each other.
//!
//! A *block* is the bytes of one target, without those of its own targets. Blocks follow the value's fixed part. A target
//! is written in the middle of its parent, so each depth has a *store*, in which its blocks lie end to end.

use alloc::format;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use crate::{Error, ErrorKind};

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

struct Block {
    placement: Placement,
    parent: Option<usize>,
    /// The index of its store. A target of the fixed part has 0.
    depth: usize,
    /// Where its bytes lie in that store.
    bytes: Range<usize>,
    /// Whether no byte may follow it.
    is_last: bool,
}

/// So many zeros, and then bytes from a store.
struct Piece {
    zeros: usize,
    depth: usize,
    bytes: Range<usize>,
}

/// The targets of one pass, in the order in which they were begun. Their memory serves the next pass too.
#[derive(Default)]
pub(crate) struct Blocks {
    all: Vec<Block>,
    /// The index of the one that is being written.
    open: Option<usize>,
    stores: Vec<Vec<u8>>,
    /// Their indexes, as they lie in the value.
    order: Vec<usize>,
    /// Whether a target has a group or is kept by hand, so that they need sorting.
    is_mixed: bool,
    /// Whether each target comes before the part that points to it.
    pub(super) is_backward: bool,
    pieces: Vec<Piece>,
}

/// Why the block with this index cannot lie where it does.
pub(super) type Refusal = (usize, Error);

impl Blocks {
    pub(super) fn new(is_backward: bool) -> Self {
        Self { is_backward, ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.order.clear();
        self.stores.iter_mut().for_each(Vec::clear);
        self.is_mixed = false;
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    #[inline]
    pub(super) fn is_mixed(&self) -> bool {
        self.is_mixed
    }

    /// The index of the target that is being written.
    #[inline]
    pub(super) fn innermost(&self) -> Option<usize> {
        self.open
    }

    /// Where that target goes.
    #[inline]
    pub(super) fn open_placement(&mut self) -> Option<&mut Placement> {
        Some(&mut self.all.get_mut(self.open?)?.placement)
    }

    /// Starts a target, and lends the store that its bytes are to be appended to.
    #[inline]
    pub(super) fn begin(&mut self, mut placement: Placement) -> Vec<u8> {
        let parent = self.open.and_then(|index| self.all.get(index));
        match &mut placement {
            Placement::Free { group: group @ 0, .. } => *group = parent.map_or(0, |it| it.placement.group()),
            _ => self.is_mixed = true,
        }
        let (index, depth) = (self.all.len(), parent.map_or(0, |parent| parent.depth + 1));
        if depth == self.stores.len() {
            self.stores.push(Vec::new());
        }
        let store = self.stores.get_mut(depth).map(mem::take).unwrap_or_default();
        let (parent, bytes) = (self.open.replace(index), store.len()..store.len());
        self.all.push(Block { placement, parent, depth, bytes, is_last: false });
        if !self.is_backward {
            self.order.push(index);
        }
        store
    }

    /// Ends the innermost target, and returns its length. A pass that cannot be the last `keeps` no bytes.
    #[inline]
    pub(super) fn end(&mut self, mut store: Vec<u8>, is_last: bool, keeps: bool) -> usize {
        let Some(index) = self.open else { return 0 };
        let Some(block) = self.all.get_mut(index) else { return 0 };
        block.bytes.end = store.len();
        block.is_last = is_last;
        self.open = block.parent;
        let (depth, bytes) = (block.depth, block.bytes.clone());
        if !keeps {
            store.truncate(bytes.start);
        }
        if let Some(home) = self.stores.get_mut(depth) {
            *home = store;
        }
        if self.is_backward {
            self.order.push(index);
        }
        bytes.len()
    }

    fn stored(&self, depth: usize, bytes: &Range<usize>) -> &[u8] {
        self.stores.get(depth).and_then(|store| store.get(bytes.clone())).unwrap_or_default()
    }

    pub(super) fn bytes_of(&self, index: usize) -> &[u8] {
        self.all.get(index).map_or(&[], |block| self.stored(block.depth, &block.bytes))
    }

    /// Where a block lies if it goes to the first place from `free` on, unless it is kept by hand.
    #[inline]
    pub(super) fn placed_after(&self, free: usize, index: usize) -> Option<Range<usize>> {
        let block = self.all.get(index)?;
        let Placement::Free { align, .. } = block.placement else { return None };
        let start = aligned(free, align);
        Some(start..start.saturating_add(block.bytes.len()))
    }

    /// Puts the offset of each target in `starts`, and tells whether those that the encoder chooses were there already.
    /// They come after the `fixed_len` bytes and after all that are kept by hand.
    pub(super) fn place(&mut self, fixed_len: usize, starts: &mut Vec<usize>) -> bool {
        let mut is_same = true;
        let known = starts.len();
        starts.resize(self.all.len(), 0);
        let mut free = fixed_len;
        if self.is_mixed {
            for (block, start) in self.all.iter().zip(&mut *starts) {
                if let Placement::At(offset) = block.placement {
                    *start = offset;
                    free = offset.saturating_add(block.bytes.len()).max(free);
                }
            }
            // Fields that come last are the first target of their layout, and stay behind every group.
            let is_fields = |index: usize| self.is_backward && index == 0;
            self.order
                .sort_by_key(|&index| (is_fields(index), self.all.get(index).map(|it| it.placement.group())));
        }
        for &index in &self.order {
            if let (Some(bytes), Some(start)) = (self.placed_after(free, index), starts.get_mut(index)) {
                is_same &= (mem::replace(start, bytes.start) == bytes.start) & (index < known);
                free = bytes.end;
            }
        }
        is_same
    }

    /// Works out the [`pieces`](Self::pieces) that follow the `fixed` part. The whole is padded to a multiple of `align`,
    /// and may have `max_zeros` between its blocks. In a draft, others may follow a block that must be the last.
    pub(super) fn join(
        &mut self,
        fixed: &[u8],
        starts: &[usize],
        align: usize,
        max_zeros: usize,
        is_draft: bool,
    ) -> Result<(), Refusal> {
        if self.is_mixed {
            self.order.sort_unstable_by_key(|&index| (starts.get(index), index));
        }
        let placed =
            self.order.iter().filter_map(|&index| Some((index, *starts.get(index)?, self.all.get(index)?)));
        let ends = placed.clone().map(|(_, start, block)| start.saturating_add(block.bytes.len()));
        let len = aligned(ends.fold(fixed.len(), usize::max), align);
        let mut pieces = Vec::<Piece>::new();
        let (mut end, mut furthest, mut all_zeros) = (fixed.len(), None, 0_usize);
        for (index, start, block) in placed {
            let refuse = |kind, message| Err((index, Error::new(kind, message)));
            let zeros = start.saturating_sub(end);
            all_zeros = all_zeros.saturating_add(zeros);
            if all_zeros > max_zeros {
                let message =
                    format!("the offset {start} needs more than the limit of {max_zeros} zeros before it");
                return refuse(ErrorKind::LimitExceeded, message);
            }
            if block.is_last && !is_draft && start + block.bytes.len() < len {
                let message = "the target runs to the end of the input, but others follow it; give it a size";
                return refuse(ErrorKind::Invalid, message.into());
            }
            let mut bytes = block.bytes.clone();
            if start < end {
                // The earlier blocks agree with each other, so the one that reaches furthest speaks for them all.
                let earlier = furthest.map_or(fixed, |index| self.bytes_of(index));
                let shared = earlier.get(earlier.len() - (end - start)..).unwrap_or_default();
                if let Some(at) = shared.iter().zip(self.bytes_of(index)).position(|(old, new)| old != new) {
                    let at = start + at;
                    let message =
                        format!("the target at {start} overlaps another part, and differs from it at {at}");
                    return refuse(ErrorKind::Invalid, message);
                }
                bytes.start += shared.len();
                if bytes.is_empty() {
                    continue;
                }
            }
            (end, furthest) = (start + block.bytes.len(), Some(index));
            match pieces.last_mut() {
                Some(last) if (zeros, last.depth, last.bytes.end) == (0, block.depth, bytes.start) => {
                    last.bytes.end = bytes.end;
                }
                _ => pieces.push(Piece { zeros, depth: block.depth, bytes }),
            }
        }
        pieces.push(Piece { zeros: len - end, depth: 0, bytes: 0..0 });
        self.pieces = pieces;
        Ok(())
    }

    /// All that follows the fixed part, each piece as a number of zeros and the bytes after them.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (usize, &[u8])> {
        self.pieces.iter().map(|piece| (piece.zeros, self.stored(piece.depth, &piece.bytes)))
    }

    pub(crate) fn append_to(&self, fixed: &mut Vec<u8>) {
        fixed.reserve(self.pieces().map(|(zeros, bytes)| zeros + bytes.len()).sum());
        for (zeros, bytes) in self.pieces() {
            fixed.resize(fixed.len() + zeros, 0);
            fixed.extend_from_slice(bytes);
        }
    }
}

/// The first multiple of `align` from `offset` on.
#[inline]
fn aligned(offset: usize, align: usize) -> usize {
    if align == 1 { offset } else { offset.checked_next_multiple_of(align).unwrap_or(usize::MAX) }
}
