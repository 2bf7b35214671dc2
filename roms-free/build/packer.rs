//! Fits the blocks into the gaps between the fixed addresses.

use std::cmp::Reverse;
use std::ops::Range;

use crate::Result;
use crate::blocks::Block;
use crate::source::Paging;

pub const BASIC: Range<usize> = 0xa000..0xc000;
pub const KERNAL: Range<usize> = 0xe000..0x1_0000;
pub const JUMP_SIZE: usize = 3;
const PAGE: usize = 0x100;

/// A `JMP` at an entry point whose routine lies elsewhere.
#[derive(Clone)]
pub struct Jump {
    pub from: usize,
    pub to: usize,
}

#[derive(Clone)]
pub struct Layout {
    /// Each block's address, in the order of the source.
    pub starts: Vec<usize>,
    pub jumps: Vec<Jump>,
    pub gaps: Vec<Range<usize>>,
}

pub fn pack(blocks: &[Block]) -> Result<Layout> {
    let mut layout = Layout {
        starts: vec![0; blocks.len()],
        jumps: Vec::new(),
        gaps: vec![BASIC, KERNAL],
    };
    let mut loose = layout.fix(blocks)?;
    loose.retain(|&index| !layout.seat(index, &blocks[index]));
    loose.sort_by_key(|&index| {
        let block = &blocks[index];
        Reverse((block.needs_kernal_image(), block.size))
    });
    for &index in &loose {
        layout.fit(index, &blocks[index])?;
    }
    for (block, &start) in blocks.iter().zip(&layout.starts) {
        let jumps = block.anchors.iter().map(|anchor| Jump {
            from: anchor.address,
            to: start + anchor.offset,
        });
        layout
            .jumps
            .extend(jumps.filter(|jump| jump.from != jump.to));
    }
    layout.gaps.sort_by_key(|gap| gap.start);
    Ok(layout)
}

impl Layout {
    pub fn bytes_left(&self) -> usize {
        self.gaps.iter().map(Range::len).sum()
    }

    /// Places the pinned blocks and sets room aside for a jump at every other entry point.
    /// Returns the blocks that are still loose.
    fn fix(&mut self, blocks: &[Block]) -> Result<Vec<usize>> {
        let mut loose = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            let pin = block.anchors.iter().find(|anchor| anchor.pinned);
            let start = pin.map(|pin| pin.address - pin.offset);
            match start {
                Some(start) if self.take(start, block.size) => self.starts[index] = start,
                Some(start) => return Err(format!("{block} has no room at ${start:04X}").into()),
                None => loose.push(index),
            }
            for anchor in &block.anchors {
                let in_place = start == Some(anchor.address - anchor.offset);
                if !in_place && (anchor.pinned || !self.take(anchor.address, JUMP_SIZE)) {
                    return Err(format!("{block} cannot have ${:04X}", anchor.address).into());
                }
            }
        }
        Ok(loose)
    }

    /// Tries to put a block where one of its entry points needs no jump.
    fn seat(&mut self, index: usize, block: &Block) -> bool {
        for anchor in &block.anchors {
            let start = anchor.address - anchor.offset;
            let mut trial = self.clone();
            for served in &block.anchors {
                if served.address == start + served.offset {
                    trial.release(served.address, JUMP_SIZE);
                }
            }
            if suits(block, start) && trial.take(start, block.size) {
                trial.starts[index] = start;
                *self = trial;
                return true;
            }
        }
        false
    }

    /// Puts a block in the smallest gap that holds it, at one end if it can. While there is room it
    /// keeps clear of page boundaries, so that a change elsewhere leaves its timing alone.
    fn fit(&mut self, index: usize, block: &Block) -> Result<()> {
        let place = |is_good: &dyn Fn(usize) -> bool| {
            let place_in = |gap: &Range<usize>| {
                let last = gap.start + gap.len().checked_sub(block.size)?;
                let mut starts = [gap.start, last].into_iter().chain(gap.start..last);
                let start = starts.find(|&start| suits(block, start) && is_good(start))?;
                Some((gap.len(), start))
            };
            self.gaps.iter().filter_map(place_in).min()
        };
        let Some((_, start)) =
            place(&|start| is_in_one_page(block, start)).or_else(|| place(&|_| true))
        else {
            let largest = self.gaps.iter().map(Range::len).max().unwrap_or(0);
            let left = self.bytes_left();
            let room = format!("{left} bytes are left, {largest} in the largest gap");
            return Err(format!("{block} does not fit: {room}").into());
        };
        self.take(start, block.size);
        self.starts[index] = start;
        Ok(())
    }

    /// Cuts a stretch out of the gaps, if it is free.
    fn take(&mut self, start: usize, size: usize) -> bool {
        let holds = |gap: &Range<usize>| gap.start <= start && start + size <= gap.end;
        let Some(index) = self.gaps.iter().position(holds) else {
            return false;
        };
        let gap = self.gaps.swap_remove(index);
        let rests = [gap.start..start, start + size..gap.end];
        self.gaps
            .extend(rests.into_iter().filter(|rest| !rest.is_empty()));
        true
    }

    /// Gives a stretch back, joined with the gaps beside it.
    fn release(&mut self, start: usize, size: usize) {
        let mut joined = start..start + size;
        let touches = |gap: &mut Range<usize>| gap.end == start || gap.start == start + size;
        for gap in self.gaps.extract_if(.., touches) {
            joined = joined.start.min(gap.start)..joined.end.max(gap.end);
        }
        self.gaps.push(joined);
    }
}

fn suits(block: &Block, start: usize) -> bool {
    let paging_holds = match block.paging {
        Paging::Any => true,
        Paging::SteadyBranches => is_steady(block, start),
        Paging::OnePage => is_in_one_page(block, start),
    };
    paging_holds && (KERNAL.contains(&start) || !block.needs_kernal_image())
}

fn is_steady(block: &Block, start: usize) -> bool {
    let page = |offset| (start + offset) / PAGE;
    let mut branches = block.branches.iter();
    branches.all(|branch| page(branch.from) == page(branch.to))
}

fn is_in_one_page(block: &Block, start: usize) -> bool {
    start % PAGE + block.size <= PAGE
}
